#include "app/gui/exercise/exercise_pane.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/workbench.h"
#include "app/gui/editor/source_window.h"
#include "app/gui/exercise/exercise_tabs.h"
#include "app/gui/exercise/history_window.h"
#include "app/gui/exercise/marker.h"
#include "app/gui/exercise/quiz_view.h"
#include "app/gui/exercise/solution_window.h"
#include "app/gui/exercise/verdict_bar.h"
#include "app/gui/exercise/verdict_view.h"

#include <glib/gi18n-lib.h>

/* Grading waits for a pause in the typing. Saving does not, or steady typing would never be saved.
 */
enum { GRADE_MILLISECONDS = 300, SAVE_MILLISECONDS = 1000, UNDO_SECONDS = 30 };

struct _ZpExercisePane {
    GtkBox parent_instance;
    GtkLabel *kicker, *title, *task;
    GtkToggleButton *show_task;
    GtkBox *tabs;
    GtkStack *forms;
    ZpEditor *editor;
    ZpQuizView *quiz;
    ZpVerdictBar *bar;
    GtkWidget *details;
    ZpVerdictView *verdict_view;

    GSimpleActionGroup *actions;
    ZpMarker *marker;
    HintBook book; /* has the session and the exercise */
    Verdict *verdict;
    bool loaded, submitted, edited;
    bool focus_owed; /* to a quiz that was not yet loaded */
    guint grade_timer, save_timer;
};

G_DEFINE_FINAL_TYPE(ZpExercisePane, zp_exercise_pane, GTK_TYPE_BOX)

static guint assembled_signal;

char *zp_exercise_pane_dup_answer(ZpExercisePane *self) {
    if (!self->loaded)
        return NULL;
    return self->book.exercise->quiz ? zp_quiz_view_dup_answer(self->quiz)
                                     : zp_editor_dup_text(self->editor);
}

static void save(ZpExercisePane *self, bool milestone) {
    g_autofree char *answer = zp_exercise_pane_dup_answer(self);
    g_clear_handle_id(&self->save_timer, g_source_remove);
    zp_session_save_draft(self->book.session, self->book.exercise, answer, milestone);
}

void zp_exercise_pane_save(ZpExercisePane *self) {
    if (self->save_timer)
        save(self, false);
}

static void grade(ZpExercisePane *self, bool submitted) {
    g_autofree char *answer = zp_exercise_pane_dup_answer(self);
    g_clear_handle_id(&self->grade_timer, g_source_remove);
    self->submitted = submitted;
    zp_marker_grade(self->marker, self->book.exercise, answer, submitted);
}

static gboolean on_save_timer(void *self) {
    save(self, false);
    return G_SOURCE_REMOVE;
}

static gboolean on_grade_timer(void *self) {
    grade(self, false);
    return G_SOURCE_REMOVE;
}

static void on_edited(ZpExercisePane *self) {
    if (!self->loaded)
        return;
    self->edited = true;
    zp_marker_drop(self->marker);
    if (!self->save_timer)
        self->save_timer = g_timeout_add(SAVE_MILLISECONDS, on_save_timer, self);
    g_clear_handle_id(&self->grade_timer, g_source_remove);
    /* A quiz that was marked at each click would give its answers away. */
    if (self->book.exercise->quiz)
        zp_verdict_bar_invite(self->bar, self->book.exercise);
    else
        self->grade_timer = g_timeout_add(GRADE_MILLISECONDS, on_grade_timer, self);
}

/* Nobody has failed before they have begun; but a routine to mend starts from its fault. */
static bool is_untouched(ZpExercisePane *self) {
    const Exercise *exercise = self->book.exercise;
    g_autofree char *answer = zp_exercise_pane_dup_answer(self);
    return !self->submitted && exercise->kind != EXERCISE_REPAIR && self->verdict->score == 0 &&
           self->verdict->kind == VERDICT_FAIL && g_str_equal(answer, exercise->starter);
}

static void on_graded(ZpExercisePane *self, Verdict *verdict, gboolean recorded) {
    const Exercise *exercise = self->book.exercise;
    g_autoptr(Verdict) previous G_GNUC_UNUSED = self->verdict;
    self->verdict = verdict_ref(verdict);
    bool untouched = is_untouched(self);
    if (untouched)
        zp_verdict_bar_invite(self->bar, exercise);
    else
        zp_verdict_bar_show(self->bar, exercise, verdict, recorded);
    if (exercise->quiz) {
        zp_quiz_view_mark(self->quiz, verdict);
        return;
    }
    /* The details are about to be rebuilt, from under the focus. */
    if (gtk_widget_get_state_flags(self->details) & GTK_STATE_FLAG_FOCUS_WITHIN)
        gtk_widget_grab_focus(GTK_WIDGET(self->editor));
    zp_verdict_view_show(self->verdict_view, &self->book, verdict, untouched);
    zp_editor_set_diagnostics(self->editor, untouched ? NULL : verdict->diagnostics);
    zp_editor_set_program(self->editor, verdict->program);
    gtk_accessible_update_property(GTK_ACCESSIBLE(zp_editor_get_view(self->editor)),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   zp_verdict_bar_get_headline(self->bar), -1);
    if (verdict->program && self->edited)
        g_signal_emit(self, assembled_signal, 0);
    self->edited = false;
}

static void on_slow(ZpExercisePane *self) {
    zp_verdict_bar_wait(self->bar);
}

static void on_line_activated(ZpExercisePane *self, const char *file, int line) {
    if (g_str_equal(file, ANSWER_PATH))
        zp_editor_go_to(self->editor, line, 0);
    else if (self->verdict && self->verdict->program)
        zp_source_window_present(GTK_WIDGET(self), self->verdict->program, file, line);
}

/* With no case, it debugs the failure that is on show. */
static void debug(ZpExercisePane *self, const Case *which) {
    const Exercise *exercise = self->book.exercise;
    const GroupResult *group = zp_verdict_view_get_group(self->verdict_view);
    g_autofree char *answer = zp_exercise_pane_dup_answer(self);
    workbench_open_answer(
        &(DebugOrigin){GTK_WIDGET(self), exercise->title, G_CALLBACK(on_line_activated)}, exercise,
        answer, self->verdict, which, group ? group->counterexample : NULL);
}

static void show_standing(ZpExercisePane *self) {
    if (!self->book.exercise)
        return;
    g_autofree char *kicker = status_describe_exercise(self->book.session, self->book.exercise);
    gtk_label_set_text(self->kicker, kicker);
    exercise_tabs_fill(self->tabs, self->book.session, self->book.exercise);
}

static void enable_actions(ZpExercisePane *self) {
    const Exercise *exercise = self->book.exercise;
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self->actions));
    for (char **name = names; *name; name++) {
        bool for_quiz = g_str_equal(*name, "check") || g_str_equal(*name, "hint");
        bool enabled = self->loaded && (for_quiz || !exercise->quiz) &&
                       (exercise->solution || !g_str_equal(*name, "solution")) &&
                       (exercise_is_code(exercise) || !g_str_equal(*name, "debug"));
        g_object_set(g_action_map_lookup_action(G_ACTION_MAP(self->actions), *name), "enabled",
                     enabled, NULL);
    }
    gtk_text_view_set_editable(GTK_TEXT_VIEW(zp_editor_get_view(self->editor)), self->loaded);
}

/* What the profile holds for one exercise. */
typedef struct {
    char *text;
    GHashTable *hints;
} Work;

static void *work_read(Profile *profile, const void *subject) {
    const Exercise *exercise = subject;
    Work *work = g_new0(Work, 1);
    work->text = profile ? workspace_resume_text(profile, exercise, NULL) : NULL;
    work->hints = profile ? profile_hints(profile, exercise->id, NULL) : NULL;
    if (!work->hints)
        work->hints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return work;
}

static void work_free(void *data) {
    Work *work = data;
    g_free(work->text);
    g_hash_table_unref(work->hints);
    g_free(work);
}

/* The first gap after a comment in the routine, where a starter leaves room for the answer; or else
 * the routine's first line of code. A list of cases goes on at its end. */
static int line_to_start_on(const Exercise *exercise, const char *text) {
    if (!exercise_is_code(exercise))
        return G_MAXSHORT;
    const char *entry = contract_entry(exercise->contract);
    g_autofree char *name = g_regex_escape_string(entry ? entry : "", -1);
    g_autofree char *pattern = g_strdup_printf(
        "^ *(\\.proc +%s\\b|%s:).*\\n((.*\\n){0,30}? *;.*\\n(?= *\\n)|( *;.*\\n)*)", name, name);
    g_autoptr(GRegex) routine = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int line = 1, end = 0;
    if (entry && g_regex_match(routine, text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    for (int i = 0; i < end; i++)
        line += text[i] == '\n';
    return line;
}

static void work_done(void *owner, const void *subject, void *result) {
    ZpExercisePane *self = owner;
    const Exercise *exercise = subject;
    Work *work = result;
    if (exercise != self->book.exercise || self->loaded)
        return;
    const char *text = zp_session_get_draft(self->book.session, exercise);
    text = text ? text : work->text ? work->text : exercise->starter;
    self->book.opened = g_hash_table_ref(work->hints);
    if (exercise->quiz) {
        zp_quiz_view_load(self->quiz, &self->book, text);
        if (self->focus_owed)
            gtk_widget_grab_focus(GTK_WIDGET(self->quiz));
    } else {
        zp_editor_load(self->editor, ANSWER_PATH, text);
        zp_editor_set_cursor(self->editor, line_to_start_on(exercise, text), 0);
    }
    self->loaded = true;
    enable_actions(self);
    if (!exercise->quiz || zp_session_get_standing(self->book.session, exercise).passed)
        grade(self, false);
}

static void read_work(GtkWidget *widget) {
    static const SessionQuery query = {work_read, work_done, work_free};
    ZpExercisePane *self = ZP_EXERCISE_PANE(widget);
    if (self->book.exercise)
        zp_session_query(self->book.session, &query, self, self->book.exercise);
}

static void close_exercise(ZpExercisePane *self) {
    zp_exercise_pane_save(self);
    g_clear_handle_id(&self->grade_timer, g_source_remove);
    zp_marker_drop(self->marker);
    self->loaded = self->edited = self->focus_owed = false;
    g_clear_pointer(&self->verdict, verdict_unref);
    g_clear_pointer(&self->book.opened, g_hash_table_unref);
}

void zp_exercise_pane_open(ZpExercisePane *self, const Exercise *exercise) {
    if (exercise == self->book.exercise)
        return;
    zp_verdict_view_show(self->verdict_view, &self->book, NULL, false);
    zp_quiz_view_clear(self->quiz);
    close_exercise(self);
    self->book.exercise = exercise;
    enable_actions(self);
    if (!exercise)
        return;

    g_autofree char *task = markup_from_markdown(exercise->task);
    gtk_label_set_text(self->title, exercise->title);
    gtk_label_set_markup(self->task, task);
    gtk_widget_set_visible(GTK_WIDGET(self->show_task), *task != 0);
    gtk_toggle_button_set_active(self->show_task, *task != 0);
    gtk_stack_set_visible_child_name(self->forms, exercise->quiz ? "quiz" : "code");
    gtk_widget_set_visible(self->details, !exercise->quiz);
    zp_editor_load(self->editor, ANSWER_PATH, "");
    zp_verdict_bar_invite(self->bar, exercise);
    show_standing(self);
    /* A quiz's cards are slow to make, and must not hold up the text of a lesson that is opening.
     */
    if (exercise->quiz)
        widget_after_layout(GTK_WIDGET(self), read_work);
    else
        read_work(GTK_WIDGET(self));
}

static void undo_replacement(ZpExercisePane *self, AdwToast *toast) {
    const char *text = g_object_get_data(G_OBJECT(toast), "text");
    if (self->loaded && self->book.exercise == g_object_get_data(G_OBJECT(toast), "exercise"))
        zp_editor_replace(self->editor, text);
    else
        zp_session_save_draft(self->book.session, g_object_get_data(G_OBJECT(toast), "exercise"),
                              text, true);
}

static void replace_answer(ZpExercisePane *self, const char *text, const char *message) {
    AdwToast *toast = widget_toast(GTK_WIDGET(self), "%s", message);
    adw_toast_set_button_label(toast, _("_Undo"));
    adw_toast_set_timeout(toast, UNDO_SECONDS);
    g_object_set_data_full(G_OBJECT(toast), "text", zp_editor_dup_text(self->editor), g_free);
    g_object_set_data(G_OBJECT(toast), "exercise", (void *)self->book.exercise);
    signal_follow(toast, "button-clicked", undo_replacement, self);

    zp_exercise_pane_save(self);
    zp_editor_replace(self->editor, text);
    save(self, true);
}

static void on_restore(ZpExercisePane *self, const char *text) {
    replace_answer(self, text, _("Restored the earlier version"));
}

static void on_action(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, void *data) {
    ZpExercisePane *self = data;
    const char *name = g_action_get_name(G_ACTION(action));
    const Exercise *exercise = self->book.exercise;
    g_autofree char *answer = zp_exercise_pane_dup_answer(self);
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    zp_exercise_pane_save(self);
    if (g_str_equal(name, "check"))
        grade(self, true);
    else if (g_str_equal(name, "debug"))
        debug(self, NULL);
    else if (g_str_equal(name, "reset"))
        replace_answer(self, exercise->starter, _("Back to the starter"));
    else if (g_str_equal(name, "solution"))
        zp_solution_window_offer(window, self->book.session, exercise, answer);
    else if (g_str_equal(name, "history"))
        signal_follow(zp_history_window_present(window, self->book.session, exercise, answer),
                      "restore", on_restore, self);
    else if (!(exercise->quiz ? zp_quiz_view_open_hint(self->quiz)
                              : zp_verdict_view_open_hint(self->verdict_view)))
        widget_toast(GTK_WIDGET(self), _("There are no more hints for this"));
}

const Exercise *zp_exercise_pane_get_exercise(ZpExercisePane *self) {
    return self->book.exercise;
}

ZpEditor *zp_exercise_pane_get_editor(ZpExercisePane *self) {
    return self->editor;
}

GActionGroup *zp_exercise_pane_get_actions(ZpExercisePane *self) {
    return G_ACTION_GROUP(self->actions);
}

ZpExercisePane *zp_exercise_pane_new(ZpSession *session) {
    ZpExercisePane *self = g_object_new(ZP_TYPE_EXERCISE_PANE, NULL);
    self->book.session = session;
    self->marker = zp_marker_new(session);
    signal_follow(self->marker, "graded", on_graded, self);
    signal_follow(self->marker, "slow", on_slow, self);
    signal_follow(session, "progress-changed", show_standing, self);
    enable_actions(self);
    return self;
}

static gboolean zp_exercise_pane_grab_focus(GtkWidget *widget) {
    ZpExercisePane *self = ZP_EXERCISE_PANE(widget);
    if (!self->book.exercise)
        return FALSE;
    if (!self->book.exercise->quiz)
        return gtk_widget_grab_focus(GTK_WIDGET(self->editor));
    self->focus_owed = !gtk_widget_grab_focus(GTK_WIDGET(self->quiz));
    return TRUE;
}

static void zp_exercise_pane_dispose(GObject *object) {
    ZpExercisePane *self = ZP_EXERCISE_PANE(object);
    if (self->marker)
        close_exercise(self);
    self->book.exercise = NULL;
    g_clear_object(&self->marker);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(zp_exercise_pane_parent_class)->dispose(object);
}

static void zp_exercise_pane_class_init(ZpExercisePaneClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_exercise_pane_dispose;
    widget->grab_focus = zp_exercise_pane_grab_focus;
    assembled_signal = signal_new(class, "assembled");

    g_type_ensure(ZP_TYPE_EDITOR);
    g_type_ensure(ZP_TYPE_QUIZ_VIEW);
    g_type_ensure(ZP_TYPE_VERDICT_BAR);
    g_type_ensure(ZP_TYPE_VERDICT_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/exercise/exercise_pane.ui");
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, kicker);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, title);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, task);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, show_task);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, tabs);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, forms);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, editor);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, quiz);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, bar);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, details);
    gtk_widget_class_bind_template_child(widget, ZpExercisePane, verdict_view);
    gtk_widget_class_bind_template_callback(widget, debug);
    gtk_widget_class_bind_template_callback(widget, on_edited);
    gtk_widget_class_bind_template_callback(widget, on_line_activated);
}

static void zp_exercise_pane_init(ZpExercisePane *self) {
    static const GActionEntry actions[] = {{"check", on_action}, {"debug", on_action},
                                           {"hint", on_action},  {"history", on_action},
                                           {"reset", on_action}, {"solution", on_action}};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                    self);
}
