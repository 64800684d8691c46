#include "app/gui/lesson/snippet_card.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/diagnostic_list.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/workbench.h"
#include "app/gui/editor/editor.h"
#include "app/gui/lesson/table.h"
#include "content/snippet.h"

#include <glib/gi18n-lib.h>

struct _ZpSnippetCard {
    GtkBox parent_instance;
    ZpEditor *editor;
    GtkWidget *reset, *outcome;
    GtkLabel *summary;
    GtkToggleButton *show_trace;
    AdwBin *trace;
    ZpDiagnosticList *problems;
    const Course *course;
    char *original;
    Snippet *snippet;
    guint run; /* counts runs, so that a late one is dropped */
};

G_DEFINE_FINAL_TYPE(ZpSnippetCard, zp_snippet_card, GTK_TYPE_BOX)

typedef struct {
    guint number;
    const Course *course;
    char *source;
    Diagnostics *diagnostics;
    Snippet *snippet;
} Run;

static void refresh_trace(ZpSnippetCard *self) {
    bool shown = self->snippet && gtk_toggle_button_get_active(self->show_trace);
    adw_bin_set_child(self->trace, shown ? table_new(self->snippet->rows) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->trace), shown);
}

static void run_work(void *data) {
    Run *run = data;
    run->snippet = snippet_run(run->course, run->source, run->diagnostics);
}

static void run_done(void *owner, void *data) {
    ZpSnippetCard *self = owner;
    Run *run = data;
    if (run->number != self->run)
        return;
    g_clear_pointer(&self->snippet, snippet_free);
    self->snippet = g_steal_pointer(&run->snippet);
    zp_editor_set_diagnostics(self->editor, run->diagnostics);
    zp_editor_set_program(self->editor, self->snippet ? self->snippet->program : NULL);
    zp_diagnostic_list_show(self->problems, run->diagnostics, SNIPPET_PATH);

    g_autofree char *summary = markup_from_markdown(self->snippet ? self->snippet->summary : "");
    gtk_label_set_markup(self->summary, summary);
    gtk_widget_set_visible(GTK_WIDGET(self->summary), self->snippet != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->show_trace), self->snippet != NULL);
    gtk_widget_remove_css_class(self->outcome, "stale");
    gtk_widget_show(self->outcome);
    refresh_trace(self);
}

static void run_free(void *data) {
    Run *run = data;
    g_free(run->source);
    g_ptr_array_unref(run->diagnostics);
    g_clear_pointer(&run->snippet, snippet_free);
    g_free(run);
}

static void on_run(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                   G_GNUC_UNUSED GVariant *parameter) {
    static const JobKind kind = {run_work, run_done, run_free};
    ZpSnippetCard *self = ZP_SNIPPET_CARD(widget);
    Run run = {++self->run, self->course, zp_editor_dup_text(self->editor), diagnostics_new()};
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&run, sizeof run));
}

static void on_edited(ZpSnippetCard *self) {
    g_autofree char *text = zp_editor_dup_text(self->editor);
    gtk_widget_set_visible(self->reset, !g_str_equal(text, self->original));
    gtk_widget_add_css_class(self->outcome, "stale");
}

static void on_reset(ZpSnippetCard *self) {
    zp_editor_replace(self->editor, self->original);
    gtk_widget_hide(self->outcome);
}

static void on_line_activated(ZpSnippetCard *self, G_GNUC_UNUSED const char *file, int line) {
    zp_editor_go_to(self->editor, line, 0);
}

typedef struct {
    Program *program;
    uint16_t entry;
    Debugger *debugger;
} Recording;

static void record(void *data) {
    Recording *recording = data;
    recording->debugger = debugger_new_routine(recording->program, recording->entry);
}

static void recording_done(void *card, void *data) {
    if (gtk_widget_get_root(card))
        workbench_open(&(DebugOrigin){card, _("Example"), G_CALLBACK(on_line_activated)},
                       g_steal_pointer(&((Recording *)data)->debugger));
}

static void recording_free(void *data) {
    Recording *recording = data;
    program_unref(recording->program);
    debugger_free(recording->debugger);
    g_free(recording);
}

/* An example may loop for ever, and is then run for two million cycles. */
static void on_debug(ZpSnippetCard *self) {
    static const JobKind kind = {record, recording_done, recording_free};
    Recording recording = {program_ref(self->snippet->program), self->snippet->entry};
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&recording, sizeof recording));
}

GtkWidget *zp_snippet_card_new(const Course *course, const char *source) {
    ZpSnippetCard *self = g_object_new(zp_snippet_card_get_type(), NULL);
    self->course = course;
    self->original = g_strchomp(g_strdup(source));
    zp_editor_load(self->editor, SNIPPET_PATH, self->original);
    return GTK_WIDGET(self);
}

static void zp_snippet_card_finalize(GObject *object) {
    ZpSnippetCard *self = ZP_SNIPPET_CARD(object);
    g_free(self->original);
    g_clear_pointer(&self->snippet, snippet_free);
    G_OBJECT_CLASS(zp_snippet_card_parent_class)->finalize(object);
}

static void zp_snippet_card_class_init(ZpSnippetCardClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_snippet_card_finalize;
    gtk_widget_class_install_action(widget, "snippet.run", NULL, on_run);

    g_type_ensure(ZP_TYPE_EDITOR);
    g_type_ensure(ZP_TYPE_DIAGNOSTIC_LIST);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/lesson/snippet_card.ui");
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, editor);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, reset);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, outcome);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, summary);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, show_trace);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, trace);
    gtk_widget_class_bind_template_child(widget, ZpSnippetCard, problems);
    gtk_widget_class_bind_template_callback(widget, on_debug);
    gtk_widget_class_bind_template_callback(widget, on_edited);
    gtk_widget_class_bind_template_callback(widget, on_reset);
    gtk_widget_class_bind_template_callback(widget, on_line_activated);
    gtk_widget_class_bind_template_callback(widget, refresh_trace);
}

static void zp_snippet_card_init(ZpSnippetCard *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_set_name(GTK_WIDGET(zp_editor_get_view(self->editor)), _("Example"));
}
