#include "app/gui/shell/window_private.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/shell/preferences.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(ZpWindow, zp_window, ADW_TYPE_APPLICATION_WINDOW)

ZpSession *zp_window_get_session(ZpWindow *self) {
    return self->session;
}

void zp_window_show_tool(ZpWindow *self, GtkWidget *tool) {
    bool changes = (tool != NULL) != (adw_bin_get_child(self->tool) != NULL);
    gtk_stack_set_visible_child(self->pages, tool ? GTK_WIDGET(self->tool) : self->study);
    adw_bin_set_child(self->tool, tool);
    window_fold_outline_away(self);
    if (changes && !adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap,
                                 !tool && zp_session_get_number(self->session, "outline", 1));
}

static void put_on_stage(ZpWindow *self, GtkWidget *page) {
    if (!gtk_widget_get_parent(page))
        gtk_stack_add_child(self->stage, page);
    gtk_stack_set_visible_child(self->stage, page);
    zp_window_show_tool(self, NULL);
    if (page != GTK_WIDGET(self->game_page) && gtk_window_is_fullscreen(GTK_WINDOW(self)))
        gtk_window_unfullscreen(GTK_WINDOW(self));
}

void window_show_lesson(ZpWindow *self) {
    put_on_stage(self, self->lesson_page);
}

void window_show_reference(ZpWindow *self, const char *name) {
    if (!self->reference_page)
        self->reference_page = g_object_new(ZP_TYPE_REFERENCE_PAGE, NULL);
    put_on_stage(self, GTK_WIDGET(self->reference_page));
    zp_reference_page_show(self->reference_page, name);
}

static void go_to_line(ZpWindow *self, int line) {
    zp_editor_go_to(zp_exercise_pane_get_editor(self->exercise_pane), line, 0);
}

ZpGamePage *window_show_game(ZpWindow *self) {
    if (!self->game_page) {
        self->game_page = zp_game_page_new(self->session);
        signal_follow(self->game_page, "line-activated", go_to_line, self);
    }
    put_on_stage(self, GTK_WIDGET(self->game_page));
    return self->game_page;
}

void zp_window_play_program(ZpWindow *self, const char *title, Program *program) {
    zp_game_page_play_program(window_show_game(self), title, program);
}

static void on_assembled(ZpWindow *self) {
    g_autofree char *answer = zp_exercise_pane_dup_answer(self->exercise_pane);
    if (self->game_page && gtk_widget_get_mapped(GTK_WIDGET(self->game_page)))
        zp_game_page_follow(self->game_page, zp_exercise_pane_get_exercise(self->exercise_pane),
                            answer);
}

static const Exercise *first_to_do(ZpWindow *self, const Lesson *lesson) {
    for (guint i = 0; i < lesson->exercises->len; i++)
        if (!zp_session_get_standing(self->session, lesson->exercises->pdata[i]).passed)
            return lesson->exercises->pdata[i];
    return lesson->exercises->len > 0 ? lesson->exercises->pdata[0] : NULL;
}

static void enable(ZpWindow *self, const char *action, bool enabled) {
    g_object_set(g_action_map_lookup_action(G_ACTION_MAP(self), action), "enabled", enabled, NULL);
}

void window_open(ZpWindow *self, const Lesson *lesson, const Exercise *exercise, int line) {
    const Exercise *open = zp_exercise_pane_get_exercise(self->exercise_pane);
    if (!exercise)
        exercise = lesson == self->lesson ? open : first_to_do(self, lesson);
    if (lesson != self->lesson || line > 0)
        zp_document_view_show_lesson(self->document, self->session, lesson, line);
    self->lesson = lesson;
    window_show_lesson(self);
    zp_exercise_pane_open(self->exercise_pane, exercise);
    gtk_widget_set_visible(GTK_WIDGET(self->exercise_pane), exercise != NULL);
    zp_outline_select(self->outline, lesson);

    guint count = lesson->course->lessons->len;
    g_autofree char *place = g_strdup_printf(_("Lesson %d of %u"), lesson->number, count);
    g_autofree char *title = g_strdup_printf("%s – %s", lesson->title, g_get_application_name());
    adw_window_title_set_title(self->title, lesson->title);
    adw_window_title_set_subtitle(self->title, place);
    gtk_window_set_title(GTK_WINDOW(self), title);
    enable(self, "previous-lesson", lesson->number > 1);
    enable(self, "next-lesson", lesson->number < (int)count);
    enable(self, "play", exercise && exercise->game);
    zp_session_set(self->session, "lesson", lesson->id);
    zp_session_set(self->session, "exercise", exercise ? exercise->id : "");
    zp_session_set_number(self->session, "line", zp_document_view_get_line(self->document));
}

void window_fold_outline_away(ZpWindow *self) {
    if (adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
}

static void on_found(ZpWindow *self, const SearchHit *hit) {
    if (hit->lesson)
        window_open(self, hit->lesson, NULL, MAX(hit->line, 1));
    else
        window_show_reference(self, hit->reference->name);
}

static void stop_search(ZpWindow *self) {
    gtk_toggle_button_set_active(self->search_button, FALSE);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-stage", NULL);
}

static void on_search_toggled(ZpWindow *self) {
    if (!self->search_panel) {
        self->search_panel = zp_search_panel_new(zp_session_get_course(self->session));
        signal_follow(self->search_panel, "found", on_found, self);
        signal_follow(self->search_panel, "stopped", stop_search, self);
        gtk_stack_add_child(self->sidebar, GTK_WIDGET(self->search_panel));
    }
    bool searching = gtk_toggle_button_get_active(self->search_button);
    GtkWidget *page = searching ? GTK_WIDGET(self->search_panel) : GTK_WIDGET(self->outline);
    gtk_stack_set_visible_child(self->sidebar, page);
    if (searching)
        gtk_widget_grab_focus(page);
}

/* The outline comes back when there is room for it, unless the student had put it away. */
static void on_folded(ZpWindow *self) {
    if (self->session)
        adw_flap_set_reveal_flap(
            self->flap, !adw_flap_get_folded(self->flap) && !adw_bin_get_child(self->tool) &&
                            !gtk_window_is_fullscreen(GTK_WINDOW(self)) &&
                            zp_session_get_number(self->session, "outline", 1));
}

/* Only a game fills the screen, and then it has it to itself. */
static void on_fullscreen(ZpWindow *self) {
    bool alone = gtk_window_is_fullscreen(GTK_WINDOW(self)) && self->game_page &&
                 gtk_widget_get_mapped(GTK_WIDGET(self->game_page));
    gtk_widget_set_visible(self->header, !alone);
    gtk_widget_set_visible(GTK_WIDGET(self->exercise_pane),
                           !alone && zp_exercise_pane_get_exercise(self->exercise_pane));
    if (self->game_page)
        zp_play_view_set_bare(zp_game_page_get_view(self->game_page), alone);
    on_folded(self);
}

void zp_window_save(ZpWindow *self) {
    zp_exercise_pane_save(self->exercise_pane);
    zp_session_set_number(self->session, "line", zp_document_view_get_line(self->document));
    preferences_keep_size(GTK_WINDOW(self), self->session);
}

static gboolean zp_window_close_request(GtkWindow *window) {
    zp_window_save(ZP_WINDOW(window));
    zp_save_banner_close_window(ZP_WINDOW(window)->banner);
    return TRUE;
}

static void resume(ZpWindow *self, const Lesson *lesson, const Exercise *exercise) {
    const Course *course = zp_session_get_course(self->session);
    const Lesson *last = course_lesson(course, zp_session_get(self->session, "lesson", ""));
    bool to_read = lesson && !exercise;
    if (!lesson && !exercise) {
        lesson = last ? last : course->lessons->pdata[0];
        exercise = course_exercise(course, zp_session_get(self->session, "exercise", ""));
    }
    lesson = exercise ? exercise->lesson : lesson;
    g_assert(lesson);
    window_open(self, lesson, exercise,
                lesson == last && !to_read ? zp_session_get_number(self->session, "line", 0) : 0);
    if (to_read || !gtk_widget_grab_focus(GTK_WIDGET(self->exercise_pane)))
        gtk_widget_grab_focus(GTK_WIDGET(self->document));
}

ZpWindow *zp_window_new(GtkApplication *application, ZpSession *session, const Lesson *lesson,
                        const Exercise *exercise) {
    ZpWindow *self = g_object_new(zp_window_get_type(), "application", application, NULL);
    self->session = g_object_ref(session);
    preferences_attach(GTK_APPLICATION_WINDOW(self), session);
    self->outline = zp_outline_new(session);
    self->banner = zp_save_banner_new(session);
    self->exercise_pane = zp_exercise_pane_new(session);
    gtk_stack_add_child(self->sidebar, GTK_WIDGET(self->outline));
    adw_bin_set_child(self->banner_place, GTK_WIDGET(self->banner));
    gtk_paned_set_end_child(GTK_PANED(self->study), GTK_WIDGET(self->exercise_pane));
    signal_follow(self->exercise_pane, "assembled", on_assembled, self);
    const char *profile = setup_profile_name(zp_session_get_setup(session));
    g_autofree char *owner = g_filename_display_name(profile);
    if (!g_str_equal(profile, setup_profile_name(&(Setup){0})))
        adw_window_title_set_subtitle(self->owner, owner);
    window_add_actions(self);
    on_folded(self);
    resume(self, lesson, exercise);
    return self;
}

static void zp_window_finalize(GObject *object) {
    g_clear_object(&ZP_WINDOW(object)->session);
    G_OBJECT_CLASS(zp_window_parent_class)->finalize(object);
}

static void zp_window_class_init(ZpWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = zp_window_close_request;

    g_type_ensure(ZP_TYPE_DOCUMENT_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/shell/window.ui");
    gtk_widget_class_bind_template_child(widget, ZpWindow, flap);
    gtk_widget_class_bind_template_child(widget, ZpWindow, sidebar);
    gtk_widget_class_bind_template_child(widget, ZpWindow, pages);
    gtk_widget_class_bind_template_child(widget, ZpWindow, stage);
    gtk_widget_class_bind_template_child(widget, ZpWindow, search_button);
    gtk_widget_class_bind_template_child(widget, ZpWindow, header);
    gtk_widget_class_bind_template_child(widget, ZpWindow, study);
    gtk_widget_class_bind_template_child(widget, ZpWindow, lesson_page);
    gtk_widget_class_bind_template_child(widget, ZpWindow, title);
    gtk_widget_class_bind_template_child(widget, ZpWindow, owner);
    gtk_widget_class_bind_template_child(widget, ZpWindow, languages);
    gtk_widget_class_bind_template_child(widget, ZpWindow, banner_place);
    gtk_widget_class_bind_template_child(widget, ZpWindow, tool);
    gtk_widget_class_bind_template_child(widget, ZpWindow, document);
    gtk_widget_class_bind_template_callback(widget, on_search_toggled);
    gtk_widget_class_bind_template_callback(widget, on_folded);
    gtk_widget_class_bind_template_callback(widget, on_fullscreen);
}

static void zp_window_init(ZpWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
