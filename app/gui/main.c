/* zeropage: the course in a window. */
#include "app/core/project.h"
#include "app/core/workspace.h"
#include "app/gui/class/class_window.h"
#include "app/gui/common/widgets.h"
#include "app/gui/shell/application.h"
#include "app/gui/shell/desktop.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

enum { STATUS_USAGE = 2 };

/* A terminal or a script's pipe; a desktop gives a log's socket or file. */
static bool is_read(int descriptor) {
    struct stat status;
    return isatty(descriptor) || (fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode));
}

/* A program that was started from a menu has no terminal, so the window says it too. */
static int refuse_course(const Diagnostics *diagnostics) {
    g_autofree char *text = diagnostics_format(diagnostics);
    g_printerr("%s", text);
    if (is_read(STDERR_FILENO) || !gtk_init_check())
        return STATUS_USAGE;
    adw_init();
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    g_autofree char *cause =
        g_strdup_printf("%s\n%s", first->span.file ? first->span.file : "", first->message);
    widget_alert(NULL, _("The Course Cannot Be Opened"), cause);
    while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0)
        g_main_context_iteration(NULL, TRUE);
    return STATUS_USAGE;
}

static int refuse(const char *format, const char *detail) {
    g_autofree char *message = g_strdup_printf(format, detail);
    g_printerr("zeropage: %s\n", message);
    return STATUS_USAGE;
}

static bool is_course(const char *path) {
    g_autofree char *outline = g_build_filename(path, "course.ini", NULL);
    return g_regex_match_simple("(?i:\\.zpcourse)$|(^|/)course\\.ini$", path, G_REGEX_RAW, 0) ||
           g_file_test(outline, G_FILE_TEST_EXISTS);
}

static int run(const Setup *setup, const char *lesson_id, const char *exercise_id,
               const char *class_file, const char *project) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = workspace_load_course(setup, diagnostics);
    if (!course)
        return refuse_course(diagnostics);
    const Lesson *lesson = lesson_id ? course_lesson(course, lesson_id) : NULL;
    const Exercise *exercise = exercise_id ? course_exercise(course, exercise_id) : NULL;
    if (lesson_id && !lesson)
        return refuse(_("the course has no lesson \"%s\"; zeropage-cli list names them"),
                      lesson_id);
    if (exercise_id && !exercise)
        return refuse(_("the course has no exercise \"%s\"; zeropage-cli list names them"),
                      exercise_id);
    if (!gtk_init_check())
        return refuse("%s", _("there is no display to open a window on; zeropage-cli needs none"));
    return zp_application_run(setup, (Bookmark){course, lesson, exercise, .class_file = class_file},
                              project);
}

int main(int count, char **arguments) {
    desktop_prepare();
    setup_language();
    gtk_disable_setlocale();
    g_set_application_name(_("Zero Page"));

    g_auto(Setup) setup = {0};
    g_autofree char *lesson = NULL, *exercise = NULL;
    gboolean version = FALSE;
    const GOptionEntry entries[] = {
        {"lesson", 0, 0, G_OPTION_ARG_STRING, &lesson, N_("Open this lesson"), N_("ID")},
        {"exercise", 0, 0, G_OPTION_ARG_STRING, &exercise, N_("Open this exercise"), N_("ID")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Print the version"), NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(_("[FILE]"));
    g_autoptr(GError) error = NULL;
    g_option_context_set_summary(context, _("Learn NES programming in 6502 assembly."));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    setup_add_options(&setup, context);
    if (!g_option_context_parse(context, &count, &arguments, &error))
        return refuse("%s", error->message);
    if (count > 2)
        return refuse(_("unexpected argument \"%s\""), arguments[2]);
    const char *file = arguments[1], *class_file = NULL, *project = NULL;
    if (file && zp_class_window_opens(file)) {
        class_file = file;
    } else if (file && is_course(file)) {
        g_free(setup.course);
        setup.course = g_strdup(file);
    } else {
        project = file;
    }
    if (project && !g_file_test(project, G_FILE_TEST_EXISTS))
        return refuse(_("there is no file `%s`"), project);
    if (project && !g_file_test(project, G_FILE_TEST_IS_DIR) &&
        project_file_kind(project) == FILE_OTHER)
        return refuse(_("\"%s\" is not a kind of file that this program opens"), project);
    if (version) {
        g_print("zeropage %s\n", ZEROPAGE_VERSION);
        return 0;
    }
    return run(&setup, lesson, exercise, class_file, project);
}
