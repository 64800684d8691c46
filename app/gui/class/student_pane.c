/* One student's mark, attempts, failures and source. */
#include "app/core/class/feedback.h"
#include "app/core/class/grading.h"
#include "app/core/class/report.h"
#include "app/gui/class/class_private.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/markup.h"
#include "app/gui/debug/workbench.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

/* An attempt on its way from the book. */
typedef struct {
    guint number;
    Class *class;
    const AnswerRecord *answer;
    bool to_debug;
    Attempt *work;
    Run *run;
    Verdict *verdict; /* to debug, as a run keeps no cases; or where there is no run */
    GError *error;
} Showing;

const AnswerRecord *student_pane_answer(const ZpClassWindow *self) {
    guint chosen = gtk_drop_down_get_selected(self->attempt_choice);
    return self->attempts && chosen < self->attempts->len ? self->attempts->pdata[chosen] : NULL;
}

static void showing_work(void *data) {
    Showing *showing = data;
    Gradebook *book = showing->class->book;
    showing->work = gradebook_work(book, showing->answer, &showing->error);
    showing->run = showing->work ? gradebook_run(book, showing->answer, &showing->error) : NULL;
    const Exercise *exercise = course_exercise(showing->class->course, showing->answer->exercise);
    if (!showing->run || !exercise || (showing->answer->run && !showing->to_debug))
        return;
    Answer answer = answer_from_work(showing->work);
    showing->verdict =
        exercise_grade(exercise, &answer, &(CheckRequest){.want_map = showing->to_debug});
    files_free(answer.files);
    run_free(showing->run);
    showing->run = run_of_verdict(showing->answer, exercise, showing->verdict);
}

static char *outcome_text(const Run *run) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < run->groups->len; i++) {
        const GroupRecord *group = &g_array_index(run->groups, GroupRecord, i);
        g_auto(GStrv) lines = g_strsplit(group->detail, "\n", -1);
        g_autofree char *joined = g_strjoinv("; ", lines);
        if (!group->passed)
            g_string_append_printf(text, "✗ %s: %s\n", group->title, joined);
        if (*group->explanation && !strstr(text->str, group->explanation))
            g_string_append_printf(text, "%s\n", group->explanation);
    }
    g_string_append_printf(text, "%s\n%s", run->summary, run->messages);
    return g_strstrip(g_string_free(text, FALSE));
}

static void on_edit(ZpClassWindow *self, const char *file, int line) {
    if (g_str_has_suffix(file, ANSWER_PATH))
        zp_editor_go_to(self->editor, line, 0);
}

/* The debugger's own jobs may outlive this window, and they use the course. */
static void open_debugger(ZpClassWindow *self, const Showing *showing, const char *source) {
    g_autofree char *key = g_strdup_printf("course %p", (void *)showing->class->course);
    GObject *application = G_OBJECT(g_application_get_default());
    if (!g_object_get_data(application, key))
        g_object_set_data_full(application, key, class_ref(showing->class),
                               (GDestroyNotify)class_unref);
    g_autofree char *title = g_strjoin(" · ", self->student->name, showing->answer->exercise, NULL);
    workbench_open_answer(
        &(DebugOrigin){GTK_WIDGET(self), title, G_CALLBACK(on_edit), .files = showing->work->files},
        course_exercise(showing->class->course, showing->answer->exercise), source,
        showing->verdict, NULL, showing->verdict->counterexample);
}

static void showing_done(void *owner, void *data) {
    ZpClassWindow *self = owner;
    Showing *showing = data;
    if (showing->number != self->showings)
        return;
    if (showing->error) {
        label_show(self->outcome, showing->error->message);
        return;
    }
    g_autofree char *outcome = outcome_text(showing->run);
    g_autofree char *source = text_from_bytes(showing->work->source);
    markup_show_message(GTK_WIDGET(self->outcome), outcome);
    zp_editor_load(self->editor, ANSWER_PATH, source);
    zp_editor_set_cursor(self->editor, MAX(showing->run->line, 1), 0);
    zp_editor_set_current_line(self->editor, showing->run->line);
    if (showing->to_debug)
        open_debugger(self, showing, source);
}

static void showing_free(void *data) {
    Showing *showing = data;
    g_clear_pointer(&showing->work, attempt_free);
    g_clear_pointer(&showing->run, run_free);
    g_clear_pointer(&showing->verdict, verdict_unref);
    g_clear_error(&showing->error);
    class_unref(showing->class);
    g_free(showing);
}

static void start_showing(ZpClassWindow *self, bool to_debug) {
    static const JobKind kind = {showing_work, showing_done, showing_free};
    Showing showing = {++self->showings, class_ref(self->class), student_pane_answer(self),
                       to_debug};
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&showing, sizeof showing));
}

void student_pane_debug(ZpClassWindow *self) {
    start_showing(self, true);
}

static void show_mark(ZpClassWindow *self, const AnswerRecord *answer) {
    Mark mark = class_mark(self->class, self->student, self->target);
    g_autofree char *score = mark.exists ? mark_text(&mark) : g_strdup(_("no answer"));
    g_autofree char *late = lateness_text(&mark);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("Mark: %s."), score);
    if (late)
        g_string_append_printf(text, " %s", late);
    const FileRecord *file = answer ? class_file_of(self->class, answer) : NULL;
    g_autofree char *name = file ? g_path_get_basename(file->path) : NULL;
    if (file)
        g_string_append_printf(
            g_string_append_c(text, ' '),
            file->timing == TIMING_LATE ? _("From %s, flagged late.") : _("From %s."), name);
    label_show(self->mark, text->str);
}

/* An assignment has no source to show, but has the marks that make it up. */
static void show_parts(ZpClassWindow *self) {
    const Assignment *assignment =
        self->student && self->target ? class_assignment(self->class, self->target) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; assignment && i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        Mark mark = class_part_mark(self->class, self->student, assignment, part);
        g_autofree char *score = mark_text(&mark), *weight = points_text(part->weight);
        g_string_append_printf(text, _("%s, with a weight of %s: %s\n"), part->exercise, weight,
                               mark.exists ? score : _("no answer"));
    }
    label_show(self->outcome, g_strchomp(text->str));
}

static void on_attempt(ZpClassWindow *self) {
    if (self->filling)
        return;
    const AnswerRecord *answer = student_pane_answer(self);
    self->showings++;
    class_actions_enable(self);
    if (self->student && self->target)
        show_mark(self, answer);
    gtk_widget_set_visible(GTK_WIDGET(self->editor), answer != NULL);
    gtk_widget_set_vexpand(GTK_WIDGET(self->outcome), !answer);
    if (answer)
        start_showing(self, false);
    else
        show_parts(self);
}

static void offer_attempts(ZpClassWindow *self) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    self->attempts =
        self->target ? g_hash_table_lookup(self->student->answers, self->target) : NULL;
    const AnswerRecord *counted =
        self->attempts ? class_mark(self->class, self->student, self->target).answer : NULL;
    guint chosen = 0;
    for (guint i = 0; self->attempts && i < self->attempts->len; i++) {
        const AnswerRecord *answer = self->attempts->pdata[i];
        chosen = answer == counted ? i : chosen;
        g_ptr_array_add(
            titles, g_strdup_printf(!answer->run        ? _("Attempt %u of %u")
                                    : answer == counted ? _("Attempt %u of %u: %d / %d, counts")
                                                        : _("Attempt %u of %u: %d / %d"),
                                    i + 1, self->attempts->len, answer->score, answer->max_score));
    }
    drop_down_fill(self->attempt_choice, titles, chosen);
}

static void show_remarks(ZpClassWindow *self) {
    for (guint i = 0; i < self->student->remarks->len; i++) {
        const Remark *remark = self->student->remarks->pdata[i];
        g_autofree char *text = remark_text(remark);
        GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        GtkWidget *button = gtk_button_new_with_label(_("Withdraw"));
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "x", remark->number);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "class.withdraw");
        gtk_widget_add_css_class(button, "small");
        gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
        gtk_widget_add_css_class(row, "hint");
        gtk_box_append(GTK_BOX(row), paragraph_new(text, NULL));
        gtk_box_append(GTK_BOX(row), button);
        gtk_box_append(self->remarks, row);
    }
}

/* The one asked for; or else the one on show; or else the first that the student has answered. */
static void offer_targets(ZpClassWindow *self, const char *target) {
    g_autoptr(GPtrArray) targets = class_targets(self->class);
    guint chosen = 0;
    const char *wanted = target ? target : self->target;
    if (!wanted || !g_ptr_array_find_with_equal_func(targets, wanted, g_str_equal, &chosen))
        for (guint i = targets->len; i-- > 0;)
            chosen = g_hash_table_contains(self->student->answers, targets->pdata[i]) ? i : chosen;
    g_free(self->target);
    self->target = targets->len ? g_strdup(targets->pdata[chosen]) : NULL;
    drop_down_fill(self->target_choice, targets, chosen);
}

void student_pane_show(ZpClassWindow *self, const Student *student, const char *target) {
    self->student = student;
    self->attempts = NULL;
    box_clear(self->remarks);
    label_show(self->mark, NULL);
    gtk_widget_set_sensitive(self->pane, student != NULL);
    gtk_label_set_text(self->student_name, student ? student->name : _("No student matches"));
    if (student) {
        g_free(self->student_id);
        self->student_id = g_strdup(student->id);
        self->filling = true;
        offer_targets(self, target);
        offer_attempts(self);
        self->filling = false;
        show_remarks(self);
    }
    on_attempt(self);
}

static void on_target(ZpClassWindow *self) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(self->target_choice);
    if (self->filling || !item || !self->student)
        return;
    g_free(self->target);
    self->target = g_strdup(gtk_string_object_get_string(item));
    self->filling = true;
    offer_attempts(self);
    self->filling = false;
    on_attempt(self);
}

void student_pane_init(ZpClassWindow *self) {
    gtk_label_set_yalign(self->outcome, 0);
    drop_down_set_name(self->target_choice, _("Exercise"));
    drop_down_set_name(self->attempt_choice, _("Attempt"));
    signal_follow(self->target_choice, "notify::selected", on_target, self);
    signal_follow(self->attempt_choice, "notify::selected", on_attempt, self);
}
