#include "app/core/setup.h"

#include "app/core/lab.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

Setup setup_copy(const Setup *setup) {
    return (Setup){g_strdup(setup->data_dir), g_strdup(setup->profile), g_strdup(setup->course)};
}

void setup_clear(Setup *setup) {
    g_free(setup->data_dir);
    g_free(setup->profile);
    g_free(setup->course);
}

void setup_add_options(Setup *setup, GOptionContext *context) {
    const GOptionEntry entries[] = {
        {"data-dir", 0, 0, G_OPTION_ARG_FILENAME, &setup->data_dir, N_("Keep work in this folder"),
         N_("DIR")},
        {"profile", 0, 0, G_OPTION_ARG_FILENAME, &setup->profile, N_("Work as this profile"),
         N_("NAME")},
        {"course", 0, 0, G_OPTION_ARG_FILENAME, &setup->course,
         N_("Use this course in place of the bundled one"), N_("DIR")},
        {0},
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

char *setup_installed_path(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename("..", "..", "share", name, NULL);
    return g_canonicalize_filename(path, program);
}

char *setup_course_folder(const Setup *setup) {
    const char *folder = setup->course ? setup->course : lab_get()->course;
    return folder ? g_strdup(folder) : setup_installed_path("zeropage/lessons");
}

GStrv setup_include_folders(const Setup *setup, GStrv given) {
    g_autofree char *course = setup_course_folder(setup);
    g_autofree char *include = g_build_filename(course, "include", NULL);
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    if (given)
        g_strv_builder_addv(folders, (const char **)given);
    g_strv_builder_add(folders, include);
    return g_strv_builder_end(folders);
}

char *setup_data_folder(const Setup *setup) {
    const char *folder = setup->data_dir ? setup->data_dir : lab_get()->data_dir;
    return folder ? g_strdup(folder) : g_build_filename(g_get_user_data_dir(), "zeropage", NULL);
}

const char *setup_profile_name(const Setup *setup) {
    return setup->profile ? setup->profile : "default";
}

char *setup_profile_path(const Setup *setup, GError **error) {
    /* With a mistake in the lab's settings, work could land in a folder that is wiped. */
    const Diagnostic *mistake = diagnostics_first_error(lab_get()->diagnostics);
    if (mistake) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s:%d: %s", mistake->span.file,
                    mistake->span.line, mistake->message);
        return NULL;
    }
    const char *name = setup_profile_name(setup);
    if (!*name || *name == '.' || strpbrk(name, "/\\") || strlen(name) > 100) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("\"%s\" cannot name a profile: use 1 to 100 bytes, with no slash and no dot "
                      "at the start"),
                    name);
        return NULL;
    }
    g_autofree char *data = setup_data_folder(setup);
    g_autofree char *folder = g_build_filename(data, "profiles", NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        int code = errno;
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                    _("cannot make the folder %s: %s"), folder, g_strerror(code));
        return NULL;
    }
    return g_strconcat(folder, "/", name, ".db", NULL);
}
