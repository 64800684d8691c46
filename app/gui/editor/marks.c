#include "app/gui/editor/marks.h"

#include "app/gui/common/markup.h"

/* More than this many marks slow the view down, and help nobody. */
enum { MOST_DIAGNOSTICS = 100 };

/* A mistake's mark and its underline tag both have its severity's name. */
static const char *const mistakes[] = {"error", "warning"};

static char *on_tooltip(G_GNUC_UNUSED GtkSourceMarkAttributes *attributes, GObject *mark) {
    return g_strdup(g_object_get_data(mark, "markup"));
}

static void define_mark(GtkSourceView *view, const char *kind, int priority, const GdkRGBA *tint) {
    g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
    g_autofree char *icon = g_strconcat("zp-mark-", kind, NULL);
    gtk_source_mark_attributes_set_icon_name(attributes, icon);
    if (tint)
        gtk_source_mark_attributes_set_background(attributes, tint);
    g_signal_connect(attributes, "query-tooltip-markup", G_CALLBACK(on_tooltip), NULL);
    gtk_source_view_set_mark_attributes(view, kind, attributes, priority);
}

void marks_attach(GtkSourceView *view) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    define_mark(view, "warning", 1, NULL);
    define_mark(view, "error", 2, &(GdkRGBA){0.93f, 0.2f, 0.23f, 0.09f});
    define_mark(view, MARK_BREAKPOINT, 3, NULL);
    define_mark(view, MARK_CURRENT, 4, &(GdkRGBA){0.96f, 0.83f, 0.18f, 0.28f});
    gtk_text_buffer_create_tag(buffer, "warning", "underline", PANGO_UNDERLINE_ERROR,
                               "underline-rgba", &(GdkRGBA){0.9f, 0.65f, 0.04f, 1}, NULL);
    gtk_text_buffer_create_tag(buffer, "error", "underline", PANGO_UNDERLINE_ERROR,
                               "underline-rgba", &(GdkRGBA){0.93f, 0.2f, 0.23f, 1}, NULL);
}

GtkTextIter marks_place(GtkTextBuffer *buffer, int line, int column) {
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &place, MAX(line, 1) - 1, MAX(column, 1) - 1);
    while (column == 0 && !gtk_text_iter_ends_line(&place) &&
           g_unichar_isspace(gtk_text_iter_get_char(&place)))
        gtk_text_iter_forward_char(&place);
    return place;
}

GtkTextMark *marks_add(GtkTextBuffer *buffer, const char *kind, int line) {
    GtkTextIter start = marks_place(buffer, line, 1);
    return GTK_TEXT_MARK(
        gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(buffer), NULL, kind, &start));
}

bool marks_remove(GtkTextBuffer *buffer, const char *kind, int line) {
    g_autoptr(GSList) marks =
        gtk_source_buffer_get_source_marks_at_line(GTK_SOURCE_BUFFER(buffer), line - 1, kind);
    for (GSList *mark = marks; mark; mark = mark->next)
        gtk_text_buffer_delete_mark(buffer, mark->data);
    return marks != NULL;
}

void marks_clear(GtkTextBuffer *buffer, const char *kind) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(buffer), &start, &end, kind);
}

GArray *marks_lines(GtkTextBuffer *buffer, const char *kind) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));
    GtkSourceBuffer *source = GTK_SOURCE_BUFFER(buffer);
    GtkTextIter place = marks_place(buffer, 1, 1);
    g_autoptr(GSList) first = gtk_source_buffer_get_source_marks_at_iter(source, &place, kind);
    for (bool found = first != NULL;
         found || gtk_source_buffer_forward_iter_to_source_mark(source, &place, kind);
         found = false) {
        int line = gtk_text_iter_get_line(&place) + 1;
        if (!lines->len || g_array_index(lines, int, lines->len - 1) != line)
            g_array_append_val(lines, line);
    }
    return lines;
}

static void show_diagnostic(GtkTextBuffer *buffer, const Diagnostic *diagnostic) {
    const char *kind = severity_name(diagnostic->severity);
    Span span = diagnostic->span;
    GtkTextIter start = marks_place(buffer, span.line, span.column);
    GtkTextIter end =
        marks_place(buffer, span.line, span.length ? span.column + span.length : G_MAXSHORT);
    /* Something that is missing at the end of a line has no text of its own to underline. */
    if (gtk_text_iter_equal(&start, &end))
        start = marks_place(buffer, span.line, 0);
    gtk_text_buffer_apply_tag_by_name(buffer, kind, &start, &end);

    g_autofree char *message = markup_from_message(diagnostic->message);
    g_autofree char *fix = diagnostic->fix ? markup_from_message(diagnostic->fix) : NULL;
    char *markup = g_strconcat("<b>", message, "</b>", fix ? "\n" : NULL, fix, NULL);
    g_object_set_data_full(G_OBJECT(marks_add(buffer, kind, span.line)), "markup", markup, g_free);
}

void marks_show_diagnostics(GtkTextBuffer *buffer, const char *path, const Diagnostics *list) {
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        GtkTextIter start, end;
        gtk_text_buffer_get_bounds(buffer, &start, &end);
        gtk_text_buffer_remove_tag_by_name(buffer, mistakes[i], &start, &end);
        marks_clear(buffer, mistakes[i]);
    }
    for (guint i = 0; list && i < MIN(list->len, MOST_DIAGNOSTICS); i++) {
        const Diagnostic *diagnostic = list->pdata[i];
        if (diagnostic->severity != SEVERITY_NOTE && diagnostic->span.line > 0 &&
            g_strcmp0(diagnostic->span.file, path) == 0)
            show_diagnostic(buffer, diagnostic);
    }
}

char *marks_describe(const GtkTextIter *place) {
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_iter_get_buffer(place));
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(
            buffer, gtk_text_iter_get_line(place), mistakes[i]);
        if (marks)
            return on_tooltip(NULL, marks->data);
    }
    return NULL;
}
