/* The proof that a course says nothing false. docs/authoring.md lists what is checked. */
#pragma once

#include "content/course.h"

/* How many of each thing were checked. */
typedef struct {
    int lessons, exercises, answers, snippets, pictures, links, games, translations;
} VerifyCounts;

/* Checks one lesson with its exercises or, when `only` is NULL, the whole course, on every core.
 * Whatever does not hold is an error in `diagnostics`, in the course's order. */
VerifyCounts course_verify(const Course *course, const Lesson *only, Diagnostics *diagnostics);
