/* Search over a course's lessons and the reference. */
#pragma once

#include "content/course.h"
#include "content/reference.h"

typedef struct {
    const Lesson *lesson; /* where it is; or else */
    const Reference *reference;
    int line;      /* of the block in the lesson, as cmark_node_get_start_line gives it */
    char *title;   /* the heading above it, or the entry's name */
    char *excerpt; /* plain text round the match */
} SearchHit;

typedef struct Search Search;

/* Reads every lesson once. `course` must outlive it. */
Search *search_new(const Course *course);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* SearchHit, best first, at most `most`: the places that have every word of `query` at the start of
 * a word, whatever its case and accents. */
GPtrArray *search_find(const Search *search, const char *query, guint most);
