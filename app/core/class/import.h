/* Taking students' files into the gradebook. class_grade then grades them. */
#pragma once

#include "app/core/class/class.h"

typedef struct {
    const char *const *paths; /* hand-ins, sources, folders and zips; ends with NULL */
    const Exercise *exercise; /* what every plain source answers; NULL to tell from each */
    const char *student;      /* whose every file is; NULL to tell from each */
    const GArray *parts;      /* the AssignmentParts to take from a hand-in; NULL for all */
} ImportOptions;

typedef struct {
    int files, added;
} ImportCounts;

/* A file that is refused or has no place is stored with its reason, and is no failure. */
bool class_import(Class *class, const ImportOptions *options, const Progress *progress,
                  ImportCounts *counts, GError **error);
