#include "app/gui/exercise/verdict_view.h"

#include "app/core/audit.h"
#include "app/core/verdict_text.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/column.h"
#include "app/gui/common/diagnostic_list.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/failure_map.h"

#include <glib/gi18n-lib.h>

enum { MOST_GAPS = 5 };

struct _ZpVerdictView {
    GtkBox parent_instance;
    ZpDiagnosticList *problems;
    GtkWidget *failure, *scope;
    GtkLabel *failure_title, *reason, *explanation, *unchecked;
    GtkButton *line_button;
    GtkWidget *debug_button;
    ZpFailureMap *map;
    ZpHintLadder *hints;
    GtkGrid *groups;

    const HintBook *book;
    const Verdict *verdict;
    const GroupResult *group;
    char *chosen; /* the id of the group that the student picked */
};

G_DEFINE_FINAL_TYPE(ZpVerdictView, zp_verdict_view, GTK_TYPE_BOX)

static guint line_signal, case_signal;

/* The count goes on the title's line where there is room, and otherwise whole on the next. */
static void show_title(ZpVerdictView *self, const char *title, const char *count) {
    g_autofree char *markup = g_markup_printf_escaped(
        "<b>%s</b>\u2003<span size='90%%' alpha='72%%' allow_breaks='false'>%s</span>", title,
        count);
    gtk_label_set_markup(self->failure_title, markup);
}

static void show_group(ZpVerdictView *self, const GroupResult *group) {
    self->group = group;
    gtk_widget_set_visible(self->failure, group != NULL);
    zp_hint_ladder_show(self->hints, self->book, group);
    const Counterexample *failure = group ? group->counterexample : NULL;
    bool has_case = failure && failure->has_case && exercise_is_code(self->book->exercise);
    zp_failure_map_show(self->map, has_case ? (Verdict *)self->verdict : NULL,
                        has_case ? &failure->which : NULL);
    gtk_widget_set_visible(self->debug_button, has_case || (failure && failure->scenario));
    if (!group)
        return;
    g_autofree char *count = group_summary(self->book->exercise, group);
    show_title(self, group->title, failure ? count : "");
    markup_show_message(GTK_WIDGET(self->reason), failure ? failure->reason : count);
    markup_show_message(GTK_WIDGET(self->explanation), failure ? failure->explanation : NULL);

    int line = failure && g_strcmp0(failure->file, ANSWER_PATH) == 0 ? failure->line : 0;
    g_autofree char *place = g_strdup_printf(_("Line %d"), line);
    gtk_button_set_label(self->line_button, place);
    gtk_widget_set_visible(GTK_WIDGET(self->line_button), line > 0);
}

static bool has_points(const GroupResult *group) {
    return group->passed && !group->note;
}

/* The student's choice for as long as it fails; otherwise the simplest failure. */
static const GroupResult *group_to_show(ZpVerdictView *self) {
    const GroupResult *chosen = self->chosen ? verdict_group(self->verdict, self->chosen) : NULL;
    const GroupResult *first = NULL;
    if (chosen && !has_points(chosen))
        return chosen;
    for (guint i = 0; self->verdict->kind == VERDICT_FAIL && i < self->verdict->groups->len; i++) {
        const GroupResult *group = self->verdict->groups->pdata[i];
        if (group->counterexample && group->counterexample == self->verdict->counterexample)
            return group;
        if (!first && !has_points(group))
            first = group;
    }
    return first;
}

static void on_group_clicked(GtkWidget *button, const GroupResult *group) {
    ZpVerdictView *self = ZP_VERDICT_VIEW(gtk_widget_get_ancestor(button, ZP_TYPE_VERDICT_VIEW));
    if (has_points(group))
        return;
    g_free(self->chosen);
    self->chosen = g_strdup(group->id);
    show_group(self, group);
    widget_reveal(GTK_WIDGET(self->failure_title));
}

static GtkWidget *group_row_new(const GroupResult *group, bool untouched) {
    Status status = untouched || (group->optional && !group->passed) ? STATUS_TODO
                    : has_points(group)                              ? STATUS_PASSED
                    : group->counterexample                          ? STATUS_FAILED
                                                                     : STATUS_TODO;
    g_autofree char *points = g_strdup_printf("%d/%d", group->score, group->max_score);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 7));
    gtk_box_append(row, status_image_new(status));
    gtk_box_append(row, zp_column_new(paragraph_new(group->title, NULL)));
    if (group->max_score > 0)
        gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", points, "css-classes",
                                         (const char *[]){"secondary", "numeric", NULL}, NULL));

    GtkWidget *child = g_object_new(GTK_TYPE_BUTTON, "child", row, "has-frame", FALSE, "valign",
                                    GTK_ALIGN_START, NULL);
    g_signal_connect(child, "clicked", G_CALLBACK(on_group_clicked), (void *)group);
    /* Translators: a group's title, a word such as "Passed", and its points. */
    g_autofree char *name = g_strdup_printf(_("%s. %s, %d of %d"), group->title,
                                            status_name(status), group->score, group->max_score);
    widget_set_name(child, name);
    return child;
}

static void show_scope(ZpVerdictView *self, const Verdict *verdict) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool passed = verdict && verdict->kind == VERDICT_PASS;
    for (guint i = 0; passed && i < verdict->unchecked->len; i++)
        g_string_append_printf(text, "%s\n", (char *)verdict->unchecked->pdata[i]);
    for (guint i = 0; passed && i < MIN(verdict->gaps->len, MOST_GAPS); i++) {
        g_autofree char *gap = gap_text(&g_array_index(verdict->gaps, CoverageGap, i));
        g_string_append_printf(text, "%s\n", gap);
    }
    markup_show_message(GTK_WIDGET(self->unchecked), g_strchomp(text->str));
    gtk_widget_set_visible(self->scope, text->len > 0);
}

void zp_verdict_view_show(ZpVerdictView *self, const HintBook *book, const Verdict *verdict,
                          bool untouched) {
    self->book = book;
    self->verdict = verdict;
    if (!verdict)
        g_clear_pointer(&self->chosen, g_free);
    zp_diagnostic_list_show(self->problems, verdict && !untouched ? verdict->diagnostics : NULL,
                            ANSWER_PATH);
    show_group(self, verdict && (!untouched || self->chosen) ? group_to_show(self) : NULL);
    show_scope(self, verdict);

    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->groups)));)
        gtk_grid_remove(self->groups, child);
    for (guint i = 0; verdict && verdict->kind != VERDICT_ERROR && i < verdict->groups->len; i++)
        gtk_grid_attach(self->groups, group_row_new(verdict->groups->pdata[i], untouched),
                        (int)i % 2, (int)i / 2, 1, 1);
}

const GroupResult *zp_verdict_view_get_group(ZpVerdictView *self) {
    return self->group;
}

bool zp_verdict_view_open_hint(ZpVerdictView *self) {
    if (self->verdict && !self->group)
        show_group(self, group_to_show(self));
    return zp_hint_ladder_open_next(self->hints);
}

static void on_line_activated(ZpVerdictView *self, const char *file, int line) {
    g_signal_emit(self, line_signal, 0, file, line);
}

static void on_case_activated(ZpVerdictView *self, const Case *which) {
    g_signal_emit(self, case_signal, 0, which);
}

static void on_line_clicked(ZpVerdictView *self) {
    on_line_activated(self, ANSWER_PATH, self->group->counterexample->line);
}

static void zp_verdict_view_finalize(GObject *object) {
    g_free(ZP_VERDICT_VIEW(object)->chosen);
    G_OBJECT_CLASS(zp_verdict_view_parent_class)->finalize(object);
}

static void zp_verdict_view_class_init(ZpVerdictViewClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_verdict_view_finalize;
    line_signal = signal_new(class, "line-activated", G_TYPE_STRING, G_TYPE_INT);
    case_signal = signal_new(class, "case-activated", G_TYPE_POINTER);

    g_type_ensure(ZP_TYPE_DIAGNOSTIC_LIST);
    g_type_ensure(ZP_TYPE_FAILURE_MAP);
    g_type_ensure(ZP_TYPE_HINT_LADDER);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/exercise/verdict_view.ui");
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, problems);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, failure);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, failure_title);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, reason);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, explanation);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, line_button);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, debug_button);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, map);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, hints);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, groups);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, scope);
    gtk_widget_class_bind_template_child(widget, ZpVerdictView, unchecked);
    gtk_widget_class_bind_template_callback(widget, on_line_activated);
    gtk_widget_class_bind_template_callback(widget, on_line_clicked);
    gtk_widget_class_bind_template_callback(widget, on_case_activated);
}

static void zp_verdict_view_init(ZpVerdictView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    zp_hint_ladder_lend_button(self->hints, GTK_BOX(gtk_widget_get_parent(self->debug_button)));
}
