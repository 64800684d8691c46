/* What a student is told: their own marks, failures and source, and the remarks on them. It holds
 * no hint, no solution and nothing of another student's. */
#pragma once

#include "app/core/class/class.h"

/* Writes ID.html for each student. */
bool feedback_write_pages(const Class *class, const char *folder, GError **error);

/* One line of HTML for an LMS's comment field. The caller frees it. */
char *feedback_comment(const Class *class, const Student *student, const char *target,
                       GError **error);

/* "2 days late: 1.5 points off", or NULL for a mark that is not late. The caller frees it. */
char *lateness_text(const Mark *mark);
