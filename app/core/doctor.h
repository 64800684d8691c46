/* Checks that a machine is ready for students, and says what to mend. */
#pragma once

#include "app/core/setup.h"
#include "engine/base/diagnostic.h"

/* One finding for each thing looked at: a note where it is well, and otherwise a warning or an
 * error with its fix. It leaves nothing behind but the data folder. */
void doctor_examine(const Setup *setup, Diagnostics *findings);
