/* What a course keeps when it is handed out for marks. docs/authoring.md has the rules. */
#pragma once

#include "content/course.h"

/* The course's files as a list of ZipEntry, without its solutions or anything that shows one.
 * Returns NULL, with errors, when something that the course needs cannot be left out. */
GPtrArray *course_withhold_solutions(const Course *course, Diagnostics *diagnostics);
