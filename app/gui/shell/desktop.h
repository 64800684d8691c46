/* The program's dealings with the desktop round it, which may be slow, broken or missing. */
#pragma once

#include "app/core/setup.h"

#include <stdbool.h>

/* Call first in main, before any thread. The user's own environment wins over what it sets. */
void desktop_prepare(void);

/* Call once GTK has started, before the first window. */
void desktop_join_accessibility_bus(void);

/* Starts another copy of the program, in the environment that this one was given. */
bool desktop_launch(const Setup *setup, GError **error);
