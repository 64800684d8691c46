/* The main window's actions. Their keys are in application.c. */
#include "app/gui/project/launch.h"
#include "app/gui/shell/window_private.h"

#include "app/gui/class/menu_items.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/generate/sharing.h"
#include "app/gui/profile/profile_actions.h"

#include <glib/gi18n-lib.h>

static const Course *course_of(ZpWindow *self) {
    return zp_session_get_course(self->session);
}

static void focus_stage(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    GtkWidget *page = gtk_stack_get_visible_child(self->stage);
    window_fold_outline_away(self);
    gtk_widget_grab_focus(page == self->lesson_page ? GTK_WIDGET(self->document)
                          : page == GTK_WIDGET(self->game_page)
                              ? GTK_WIDGET(zp_game_page_get_view(self->game_page))
                              : page);
}

static void focus_answer(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    zp_window_show_tool(self, NULL);
    if (gtk_window_is_fullscreen(GTK_WINDOW(self)))
        gtk_window_unfullscreen(GTK_WINDOW(self));
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->exercise_pane));
}

static void show_lesson(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    window_show_lesson(self);
    focus_stage(self, NULL);
}

static void go_to_lesson(ZpWindow *self, const Lesson *lesson) {
    window_open(self, lesson, NULL, 0);
    focus_stage(self, NULL);
}

static void open_lesson(ZpWindow *self, const char *id) {
    const Lesson *lesson = course_lesson(course_of(self), id);
    if (lesson)
        go_to_lesson(self, lesson);
}

static void open_exercise(ZpWindow *self, const char *id) {
    const Exercise *exercise = course_exercise(course_of(self), id);
    if (!exercise)
        return;
    window_open(self, exercise->lesson, exercise, 0);
    focus_answer(self, NULL);
}

static void previous_lesson(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    go_to_lesson(self, course_of(self)->lessons->pdata[self->lesson->number - 2]);
}

static void next_lesson(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    status_mark_read(self->session, self->lesson);
    go_to_lesson(self, course_of(self)->lessons->pdata[self->lesson->number]);
}

/* On to the lesson's next exercise that is not passed, or else to the next lesson. */
static void go_on(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    GPtrArray *exercises = self->lesson->exercises;
    guint current = 0;
    g_ptr_array_find(exercises, zp_exercise_pane_get_exercise(self->exercise_pane), &current);
    for (guint i = current + 1; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (zp_session_get_standing(self->session, exercise).passed)
            continue;
        open_exercise(self, exercise->id);
        zp_document_view_read_on(self->document, exercises->pdata[i - 1]);
        return;
    }
    if (self->lesson->number < (int)course_of(self)->lessons->len)
        next_lesson(self, NULL);
    else
        widget_toast(self->study, _("That was the last exercise of the course"));
}

static void open_reference(ZpWindow *self, const char *name) {
    window_show_reference(self, name);
    focus_stage(self, NULL);
}

static void play(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    const Exercise *exercise = zp_exercise_pane_get_exercise(self->exercise_pane);
    g_autofree char *answer = zp_exercise_pane_dup_answer(self->exercise_pane);
    if (answer)
        zp_game_page_play(window_show_game(self), exercise->game, exercise, answer);
}

static void play_game(ZpWindow *self, const char *id) {
    const Game *game = course_game(course_of(self), id);
    if (game)
        zp_game_page_play(window_show_game(self), game, NULL, NULL);
}

/* The same key runs the lesson's example that has the focus. */
static void check(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (!focus || !gtk_widget_activate_action(focus, "snippet.run", NULL))
        gtk_widget_activate_action(GTK_WIDGET(self), "exercise.check", NULL);
}

static void toggle_outline(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    bool shown = !adw_flap_get_reveal_flap(self->flap);
    adw_flap_set_reveal_flap(self->flap, shown);
    if (!adw_flap_get_folded(self->flap))
        zp_session_set_number(self->session, "outline", shown);
    if (shown)
        gtk_widget_grab_focus(gtk_stack_get_visible_child(self->sidebar));
}

static void focus_outline(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    adw_flap_set_reveal_flap(self->flap, TRUE);
    gtk_toggle_button_set_active(self->search_button, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->outline));
}

static void search(ZpWindow *self, G_GNUC_UNUSED const char *target) {
    adw_flap_set_reveal_flap(self->flap, TRUE);
    gtk_toggle_button_set_active(self->search_button, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->search_panel));
}

typedef struct {
    const char *name;
    void (*run)(ZpWindow *self, const char *target);
    bool has_target;
} Action;

static const Action actions[] = {
    {"lesson", open_lesson, true},
    {"exercise", open_exercise, true},
    {"reference", open_reference, true},
    {"play-game", play_game, true},
    {"previous-lesson", previous_lesson},
    {"next-lesson", next_lesson},
    {"next", go_on},
    {"play", play},
    {"check", check},
    {"search", search},
    {"toggle-outline", toggle_outline},
    {"show-lesson", show_lesson},
    {"focus-outline", focus_outline},
    {"focus-stage", focus_stage},
    {"focus-answer", focus_answer},
    {"leave-game", focus_answer},
};

static void on_activate(GAction *action, GVariant *target, ZpWindow *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, g_action_get_name(action)))
            actions[i].run(self, target ? g_variant_get_string(target, NULL) : NULL);
}

void window_add_actions(ZpWindow *self) {
    launch_add_actions(GTK_APPLICATION_WINDOW(self), self->session);
    profile_actions_add(self, self->languages);
    class_menu_items_add(self);
    sharing_actions_add(self);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(
            actions[i].name, actions[i].has_target ? G_VARIANT_TYPE_STRING : NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "exercise",
                                   zp_exercise_pane_get_actions(self->exercise_pane));
}
