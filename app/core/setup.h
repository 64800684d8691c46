/* What both programs settle as they start: the language, and where the course and the work are. */
#pragma once

#include <glib.h>

/* The options that both programs take. NULL stands for the lab's setting, or the default. */
typedef struct {
    char *data_dir, *profile, *course;
} Setup;

Setup setup_copy(const Setup *setup);
void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* Sets the locale and the message catalogue. Call it first in main. The language is the one that
 * the user chose, or else the lab's, or else the environment's. */
void setup_language(void);

/* The code of the language that the user chose, such as "es"; "" for none. The caller frees it. */
char *setup_chosen_language(void);

/* Remembers it for this login. It holds from the next start. */
gboolean setup_choose_language(const char *code, GError **error);

/* Adds --data-dir, --profile and --course, which fill `setup`, to a context with a main group. */
void setup_add_options(Setup *setup, GOptionContext *context);

/* `name` under the `share` folder beside the running program's own, so any prefix works. The caller
 * frees the paths that these functions return. */
char *setup_installed_path(const char *name);

char *setup_course_folder(const Setup *setup);
char *setup_data_folder(const Setup *setup);

/* Where a file of the user's own looks for includes: in `given`, which may be NULL, and then among
 * the course's. */
GStrv setup_include_folders(const Setup *setup, GStrv given);

const char *setup_profile_name(const Setup *setup);

/* The profile's file. Makes the folders on the way to it. */
char *setup_profile_path(const Setup *setup, GError **error);
