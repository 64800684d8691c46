/* Packing a course for students, as both front ends do it. */
#pragma once

#include "app/core/workspace.h"

/* Verifies the course that `setup` named, and writes its pack to `path`. On failure, either
 * `diagnostics` has an error or `error` is set. */
bool packing_write(const Setup *setup, const Course *course, bool graded, const char *path,
                   Diagnostics *diagnostics, GError **error);
