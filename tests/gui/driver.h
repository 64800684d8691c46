/* Drives the real window as a person would: keys and clicks go in through a private X server, and
 * what the window shows is read back as a screen reader reads it.
 *
 * Each function waits for what it needs, and when that never
 * comes it fails the test and prints all that the window shows. A widget is named by any part of
 * its accessible name or its text; a name that starts with "=" has to match whole. */
#pragma once

#include "tests/support/support.h"

#include <stdbool.h>
#include <stdint.h>

/* Call after g_test_init, in place of g_test_run: runs the tests on a display of their own. */
int driver_run_tests(void);

/* Starts `zeropage` with these arguments and waits for its window. It has no session bus and no
 * sound device, and its home is the same throughout one test. A critical warning is fatal to it. */
void driver_start(const char *const *arguments);
#define START(...) driver_start((const char *const[]){__VA_ARGS__, NULL})

/* The same without waiting for the main window, for a start that shows another first. */
void driver_launch(const char *const *arguments);
#define LAUNCH(...) driver_launch((const char *const[]){__VA_ARGS__, NULL})

/* Sets a variable for the starts that follow in this test. */
void driver_setenv(const char *name, const char *value);

/* The first closes the window from the keyboard; the second sends a signal. Unless that is SIGKILL,
 * the program must end with status 0. */
void driver_quit(void);
void driver_signal(int signal);

/* Keys are xdotool's names, parted by spaces: "ctrl+a Delete". These and driver_click return when
 * the program has handled the input, though not the jobs that it started. */
void driver_keys(const char *keys);
void driver_type(const char *text);

/* Waits for a window whose title matches a regular expression, and gives it the keys. When it
 * closes, the highest window has them. */
void driver_focus_window(const char *title);
void driver_resize(int width, int height);

void driver_wait_for(const char *name);
void driver_wait_until_gone(const char *name);
bool driver_shows(const char *name);

/* Waits until the widget with that name has the keyboard. */
void driver_wait_for_focus(const char *name);

/* Activates a button or menu item, once it is sensitive, and returns when that has been handled. */
void driver_press(const char *name);

/* Clicks in a widget of the main window, at fractions of its width and height. */
void driver_click(const char *name, double x, double y);

/* The text of an editor or an entry. The first waits until it can be edited. */
void driver_set_text(const char *name, const char *text);
const char *driver_text(const char *name);
void driver_wait_for_text(const char *name, const char *part);

/* A checksum of the pixels of a widget of the main window; and the one at its centre, 0xRRGGBB. */
uint32_t driver_picture(const char *name);
uint32_t driver_colour(const char *name);

/* Waits for a condition of the test's own, which `what` describes. */
void driver_wait_until(bool (*holds)(const void *data), const void *data, const char *what);

/* For a file that is written whole and then renamed, as file_write does. */
void driver_wait_for_file(const char *path);

/* Fails if a control that is on show has no accessible name. */
void driver_assert_all_named(void);

/* Fails unless Tab comes round to every button and text field that is on show. */
void driver_assert_all_reachable(void);

/* Waits until the widget's accessible description, which a screen reader speaks, has `part`. */
void driver_wait_for_description(const char *name, const char *part);

/* For the rest of this test, searches pass over what is inside the widgets with these exact names,
 * which makes them several times quicker in a real lesson. */
void driver_skip_inside(const char *const *names);

/* Answers the file chooser with that title. */
void driver_choose_file(const char *title, const char *path);

/* When ZEROPAGE_SCREENSHOTS names a folder, saves NAME.png there, with ImageMagick. */
void driver_screenshot(const char *name);
