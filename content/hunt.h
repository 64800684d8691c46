/* An exercise of the kind `test`: the student picks a few cases that catch some broken routines. */
#pragma once

#include "content/course.h"

typedef struct {
    char *id, *title;
    char *path, *source;
    GStrv hints;
    int points;
} BrokenRoutine;

typedef struct Hunt {
    const Exercise *subject; /* whose contract judges each case */
    int most_cases;
    GPtrArray *routines; /* BrokenRoutine */
    char *subject_id;
    Span span;
} Hunt;

/* For loading. The subject may come later in the course, so it is found once all is loaded. */
Hunt *hunt_load(Exercise *exercise, IniFile *file, IniSection *head, Diagnostics *diagnostics);
void hunt_find_subject(Hunt *hunt, const Course *course, Diagnostics *diagnostics);
void hunt_free(Hunt *hunt);

/* For exercise_grade: adds a group for each broken routine. */
void hunt_grade(const Hunt *hunt, const char *answer, const char *path, Verdict *verdict);
