/* The parts of a verdict that say what was checked. */
#pragma once

#include "engine/check/job.h"

/* Adds the branches that went one way only, and the code that never ran, of all that the routine
 * can reach. `seen` has SEEN_ bits for each address. */
void record_coverage(Verdict *verdict, const Subject *subject, const uint8_t *seen);

/* Adds the hashes, the domain, and what was and was not checked. `entry_state_settled` is false
 * when the hunt for a witness gave up. */
void record_audit(Verdict *verdict, const CheckRequest *request, bool entry_state_settled);
