/* A private X server and accessibility bus, which end with this process. There is no window
 * manager, so the little of one that tests need is here. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Starts both, and points this process's environment at them. */
void display_start(void);
void display_stop(void);

/* A launcher whose children die with this process, even if it aborts. The caller unrefs it. */
GSubprocessLauncher *display_launcher(GSubprocessFlags flags);

/* An X window's id; 0 is none. */
typedef unsigned long WindowId;

/* The highest window on show whose title matches a regular expression. A menu is no window. */
WindowId display_find_window(const char *title);

/* Raises a window and gives it the keyboard. False if it has gone. */
bool display_focus(WindowId window);

/* If the window that had the keyboard has gone, the highest one gets it. */
void display_keep_focus(void);

/* Asks the program that has the keyboard to answer once it has handled all the input so far. The
 * second is true when it has, or when it has ended. */
void display_ping(void);
bool display_has_answered(void);

/* 0xRRGGBB words, which the caller unrefs; NULL for an area that is not all on the screen. */
GBytes *display_read_pixels(int x, int y, int width, int height);
