/* A private X server and accessibility bus, which end with this process. */
#pragma once

#include <gio/gio.h>

/* Starts both, and points this process's environment at them. */
void display_start(void);
void display_stop(void);

/* A launcher whose children die with this process, even if it aborts. The caller unrefs it. */
GSubprocessLauncher *display_launcher(GSubprocessFlags flags);
