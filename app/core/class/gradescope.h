/* Grading on Gradescope. `parts` is an array of AssignmentPart. */
#pragma once

#include "app/core/class/report.h"

/* The autograder: the course, and the source of zeropage-cli, which Gradescope builds for its own
 * system. It holds solutions, so it is not for students. */
GBytes *gradescope_zip(const Course *course, const GArray *parts, GError **error);

/* Grades the files of one student's folder, and gives results.json. The caller unrefs it. */
JsonObject *gradescope_results(const Setup *setup, const char *folder, const GArray *parts,
                               GError **error);
