/* From a profile's name to its window, by way of the picker and of recovery where they are needed.
 * The application has one main window at a time. */
#pragma once

#include "app/gui/shell/window.h"

/* Where the window is to open, as zp_window_new takes it. */
typedef struct {
    const Course *course;
    const Lesson *lesson;
    const Exercise *exercise;
    const char *class_file; /* a gradebook or a hand-in, to open in place of the main window */
} Bookmark;

/* Opens that profile's window, in place of the present one, with a toast if `news` is not NULL. */
void sign_in(const Setup *setup, Bookmark place, const char *news);

/* Asks who is working, and signs them in. */
void sign_in_ask(const Setup *setup, Bookmark place);

/* The main window, or NULL while there is none. */
ZpWindow *sign_in_window(void);
