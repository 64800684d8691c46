#include "app/gui/editor/assistant.h"

#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/marks.h"
#include "app/gui/editor/proposal.h"
#include "app/gui/editor/words.h"

struct _ZpAssistant {
    GObject parent_instance;
    Program *program;
    char *path;
};

const ProgramSymbol *zp_assistant_symbol_at(ZpAssistant *self, const GtkTextIter *place) {
    GtkTextIter start = *place, end;
    g_autofree char *word = word_at(&start, &end);
    return word ? symbol_named(self->program, self->path, gtk_text_iter_get_line(place) + 1, word)
                : NULL;
}

GtkWidget *zp_assistant_help_new(ZpAssistant *self, const GtkTextIter *place) {
    GtkTextIter start = *place, end;
    g_autofree char *word = word_at(&start, &end);
    g_autofree char *markup = marks_describe(place);
    if (!markup && word)
        markup = word_describe(word, zp_assistant_symbol_at(self, place));
    if (!markup)
        return NULL;
    GtkWidget *label = paragraph_new(NULL, "help");
    gtk_label_set_markup(GTK_LABEL(label), markup);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 52);
    return label;
}

static gboolean populate_hover(GtkSourceHoverProvider *provider, GtkSourceHoverContext *context,
                               GtkSourceHoverDisplay *display, GError **error) {
    GtkTextIter place;
    GtkWidget *help = gtk_source_hover_context_get_iter(context, &place)
                          ? zp_assistant_help_new(ZP_ASSISTANT(provider), &place)
                          : NULL;
    if (help)
        gtk_source_hover_display_append(display, help);
    else
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "no help");
    return help != NULL;
}

static char *word_being_typed(GtkSourceCompletionContext *context, GtkTextIter *start,
                              GtkTextIter *cursor) {
    GtkTextIter end;
    gtk_source_completion_context_get_bounds(context, start, cursor);
    g_autofree char *word = word_at(start, &end);
    return word ? gtk_text_iter_get_text(start, cursor) : NULL;
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *model) {
    GtkTextIter start, cursor;
    g_autofree char *typed = word_being_typed(context, &start, &cursor);
    bool asked = gtk_source_completion_context_get_activation(context) ==
                 GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
    g_list_store_remove_all(G_LIST_STORE(model));
    if (asked || (typed && strlen(typed) >= 2))
        proposals_fill(G_LIST_STORE(model), ZP_ASSISTANT(provider)->program, &start,
                       typed ? typed : "", asked);
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, G_GNUC_UNUSED GError **error) {
    GListModel *model = G_LIST_MODEL(g_list_store_new(zp_proposal_get_type()));
    refilter(provider, context, model);
    return model;
}

static void display(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                    G_GNUC_UNUSED GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell) {
    GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column(cell);
    gtk_source_completion_cell_set_text(
        cell, column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT ? ZP_PROPOSAL(proposal)->word
              : column == GTK_SOURCE_COMPLETION_COLUMN_AFTER    ? ZP_PROPOSAL(proposal)->meaning
                                                                : NULL);
}

static void activate(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *context, GtkSourceCompletionProposal *proposal) {
    GtkTextIter start, cursor;
    g_free(word_being_typed(context, &start, &cursor));
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(&start);
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &cursor);
    gtk_text_buffer_insert(buffer, &start, ZP_PROPOSAL(proposal)->word, -1);
    gtk_text_buffer_end_user_action(buffer);
}

static void hover_init(GtkSourceHoverProviderInterface *interface) {
    interface->populate = populate_hover;
}

static void completion_init(GtkSourceCompletionProviderInterface *interface) {
    interface->populate = populate;
    interface->refilter = refilter;
    interface->display = display;
    interface->activate = activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ZpAssistant, zp_assistant, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_HOVER_PROVIDER, hover_init)
                                  G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                        completion_init))

static gboolean on_query_tooltip(ZpAssistant *self, int x, int y,
                                 G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip,
                                 GtkTextView *view) {
    GtkTextIter place;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    GtkWidget *help = gtk_text_view_get_iter_at_location(view, &place, x, y)
                          ? zp_assistant_help_new(self, &place)
                          : NULL;
    gtk_tooltip_set_custom(tooltip, help);
    return help != NULL;
}

ZpAssistant *zp_assistant_new(GtkSourceView *view, bool popovers) {
    ZpAssistant *self = g_object_new(zp_assistant_get_type(), NULL);
    if (!popovers) {
        gtk_widget_set_has_tooltip(GTK_WIDGET(view), TRUE);
        signal_follow(view, "query-tooltip", on_query_tooltip, self);
        return self;
    }
    gtk_source_hover_add_provider(gtk_source_view_get_hover(view), GTK_SOURCE_HOVER_PROVIDER(self));
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(self));
    g_object_set(completion, "show-icons", FALSE, "page-size", 6, NULL);
    return self;
}

void zp_assistant_set_program(ZpAssistant *self, Program *program, const char *path) {
    Program *old = self->program;
    self->program = program ? program_ref(program) : NULL;
    g_clear_pointer(&old, program_unref);
    g_free(self->path);
    self->path = g_strdup(path);
}

Program *zp_assistant_get_program(ZpAssistant *self) {
    return self->program;
}

static void zp_assistant_finalize(GObject *object) {
    zp_assistant_set_program(ZP_ASSISTANT(object), NULL, NULL);
    G_OBJECT_CLASS(zp_assistant_parent_class)->finalize(object);
}

static void zp_assistant_class_init(ZpAssistantClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_assistant_finalize;
}

static void zp_assistant_init(G_GNUC_UNUSED ZpAssistant *self) {
}
