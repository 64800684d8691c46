/* A course as one file, a zip of its folder, for students to open. */
#pragma once

#include "content/course.h"

#define PACK_SUFFIX ".zpcourse"

/* With `graded`, solutions are withheld. NULL when `diagnostics` got an error. */
GBytes *pack_write(const Course *course, bool graded, Diagnostics *diagnostics);

/* Unpacks the file at `path` into a folder of its own under `cache`, unless it is there already,
 * and returns that folder. The caller frees it. */
char *pack_unpack(const char *path, const char *cache, GError **error);
