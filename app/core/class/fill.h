/* Marks into the instructor's own LMS export. */
#pragma once

#include "app/core/class/class.h"
#include "app/core/class/roster.h"

typedef struct {
    const char *target;
    const char *column; /* its title; NULL to find it */
    const char *points; /* possible; NULL for the export's own */
    bool comments;      /* also fill Moodle's empty feedback cells */
} FillOptions;

/* The export with the grade cells filled, and every other byte as it was. `class` must have been
 * opened with the export's students as its roster. `notes` gets a line for each thing that the
 * instructor should know, and last what was filled. */
GBytes *class_fill(const Class *class, const Roster *export, const FillOptions *options,
                   GString *notes, GError **error);

/* The titles of the columns that could take marks. The caller frees them. */
GStrv fill_columns(const Roster *export);

/* The title of the one column that is plainly for `target`, or NULL. It belongs to `export`. */
const char *fill_guess_column(const Roster *export, const char *target);
