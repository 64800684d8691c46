/* The sentences that sum a verdict up, wherever it is shown. The caller frees each. */
#pragma once

#include "content/exercise.h"

/* "14,342,400", grouped as the user's language does. */
char *count_text(uint64_t count);

/* "Passed: 10 of 10 points" */
char *verdict_headline(const Verdict *verdict);

/* "Ran all 14,342,400 cases, and 57,600 failed. 81 bytes, 34 to 98 cycles." It is "" where no code
 * was run. */
char *verdict_summary(const Exercise *exercise, const Verdict *verdict);

/* "28,800 of 43,200 cases failed", or the group's note; "" where there is nothing to add. */
char *group_summary(const Exercise *exercise, const GroupResult *group);
