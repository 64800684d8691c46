/* The program's life: its options, the course, the first window, and an end that loses nothing. */
#pragma once

#include "app/gui/profile/sign_in.h"

#include <adwaita.h>

#define APPLICATION_ID "org.zeropage.ZeroPage"

G_DECLARE_FINAL_TYPE(ZpApplication, zp_application, ZP, APPLICATION, AdwApplication)

/* Runs until the last window has closed and all work is stored, and returns the exit status.
 * With the path of a `project`, that is opened in place of the course. */
int zp_application_run(const Setup *setup, Bookmark place, const char *project);
