#include "app/gui/common/status.h"

#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *name, *icon, *style;
} looks[] = {
    [STATUS_TODO] = {N_("To do"), "zp-todo-symbolic", "faint"},
    [STATUS_STARTED] = {N_("Started"), "zp-started-symbolic", "accent"},
    [STATUS_PASSED] = {N_("Passed"), "zp-pass-symbolic", "success"},
    [STATUS_FAILED] = {N_("Failed"), "zp-fail-symbolic", "error"},
    [STATUS_ERROR] = {N_("Has a problem"), "dialog-warning-symbolic", "warning"},
};

const char *status_name(Status status) {
    return _(looks[status].name);
}

void status_show(GtkImage *image, Status status) {
    static const char *const styles[] = {"faint", "accent", "success", "error", "warning", NULL};
    gtk_image_set_from_icon_name(image, looks[status].icon);
    widget_choose_style(GTK_WIDGET(image), styles, looks[status].style);
    widget_set_name(GTK_WIDGET(image), status_name(status));
}

GtkWidget *status_image_new(Status status) {
    GtkWidget *image = gtk_image_new();
    status_show(GTK_IMAGE(image), status);
    return image;
}

Status status_of_exercise(ZpSession *session, const Exercise *exercise) {
    Standing standing = zp_session_get_standing(session, exercise);
    return standing.passed ? STATUS_PASSED : standing.attempts ? STATUS_STARTED : STATUS_TODO;
}

static char *read_key(const Lesson *lesson) {
    return g_strconcat("read/", lesson->id, NULL);
}

Status status_of_lesson(ZpSession *session, const Lesson *lesson) {
    if (lesson->exercises->len == 0) {
        g_autofree char *key = read_key(lesson);
        return zp_session_get_number(session, key, 0) ? STATUS_PASSED : STATUS_TODO;
    }
    Status status = status_of_exercise(session, lesson->exercises->pdata[0]);
    for (guint i = 1; i < lesson->exercises->len; i++)
        if (status_of_exercise(session, lesson->exercises->pdata[i]) != status)
            return STATUS_STARTED;
    return status;
}

void status_mark_read(ZpSession *session, const Lesson *lesson) {
    g_autofree char *key = read_key(lesson);
    if (lesson->exercises->len == 0)
        zp_session_set_number(session, key, 1);
    g_signal_emit_by_name(session, "progress-changed");
}

guint status_count_own_routines(ZpSession *session, const Game *game) {
    guint count = 0;
    for (char **id = game->routines; *id; id++) {
        const Exercise *exercise = course_exercise(game->course, *id);
        count += exercise && zp_session_get_standing(session, exercise).passed;
    }
    return count;
}

char *status_describe_game(ZpSession *session, const Game *game) {
    guint own = status_count_own_routines(session, game);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u of %u routines is yours",
                                       "%u of %u routines are yours", own),
                           own, g_strv_length(game->routines));
}

static const char *kind_title(ExerciseKind kind) {
    static const char *const titles[] = {
        [EXERCISE_WRITE] = NC_("exercise kind", "Write"),
        [EXERCISE_COMPLETE] = NC_("exercise kind", "Complete"),
        [EXERCISE_REPAIR] = NC_("exercise kind", "Repair"),
        [EXERCISE_REORDER] = NC_("exercise kind", "Reorder"),
        [EXERCISE_PREDICT] = NC_("exercise kind", "Predict"),
        [EXERCISE_QUIZ] = NC_("exercise kind", "Quiz"),
        [EXERCISE_TEST] = NC_("exercise kind", "Test"),
    };
    return g_dpgettext2(GETTEXT_PACKAGE, "exercise kind", titles[kind]);
}

char *status_describe_exercise(ZpSession *session, const Exercise *exercise) {
    /* Translators: the first is a kind of exercise. */
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s · %d of %d point",
                                       "%s · %d of %d points", exercise->max_score),
                           kind_title(exercise->kind),
                           zp_session_get_standing(session, exercise).score, exercise->max_score);
}
