#include "app/gui/editor/typing.h"

#include "app/gui/editor/marks.h"
#include "engine/cpu/opcodes.h"

G_DECLARE_FINAL_TYPE(ZpIndenter, zp_indenter, ZP, INDENTER, GObject)

struct _ZpIndenter {
    GObject parent_instance;
};

static char *text_before(const GtkTextIter *place) {
    GtkTextIter start = *place;
    gtk_text_iter_set_line_offset(&start, 0);
    return gtk_text_iter_get_text(&start, place);
}

static gboolean is_trigger(G_GNUC_UNUSED GtkSourceIndenter *self, G_GNUC_UNUSED GtkSourceView *view,
                           G_GNUC_UNUSED const GtkTextIter *place, GdkModifierType state,
                           guint key) {
    return !(state & GDK_CONTROL_MASK) && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter);
}

static char *line_text(GtkTextBuffer *buffer, int line) {
    GtkTextIter end = marks_place(buffer, line, G_MAXSHORT);
    return text_before(&end);
}

/* What comes before the line's statement, with a label turned to spaces; or NULL for a line whose
 * statement is at the margin, or is only a label. */
static char *indent_of(const char *line) {
    size_t label = strcspn(line, " \t;:");
    size_t start = line[label] == ':' ? label + 1 : 0, end = start + strspn(line + start, " \t");
    if (end == 0 || (start > 0 && (!line[end] || line[end] == ';')))
        return NULL;
    char *indent = g_strndup(line, end);
    memset(indent, ' ', start);
    return indent;
}

/* The indent of the nearest line above that has one. */
static char *usual_indent(GtkSourceView *view, int line) {
    enum { FARTHEST = 20 };
    for (int above = line - 1; above >= MAX(line - FARTHEST, 1); above--) {
        g_autofree char *text = line_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), above);
        char *indent = indent_of(text);
        if (indent)
            return indent;
    }
    return g_strnfill(gtk_source_view_get_tab_width(view), ' ');
}

/* Moves an indented label to the margin. A statement after it takes the label's column, if that
 * leaves room. */
static void outdent_label(GtkTextBuffer *buffer, int line) {
    g_autofree char *text = line_text(buffer, line);
    if (!g_regex_match_simple("^ +([@A-Za-z_][A-Za-z0-9_]*)?:( |$)", text, 0, 0))
        return;
    int margin = (int)strspn(text, " "), colon = (int)strcspn(text, ":") + 1;
    int statement = colon + (int)strspn(text + colon, " ");
    GtkTextIter start = marks_place(buffer, line, statement + 1);
    g_autofree char *gap = g_strnfill(MAX(2 * margin - statement, 0), ' ');
    if (text[statement])
        gtk_text_buffer_insert(buffer, &start, gap, -1);
    start = marks_place(buffer, line, 1);
    GtkTextIter label = marks_place(buffer, line, 0);
    gtk_text_buffer_delete(buffer, &start, &label);
}

/* Called with `place` at the start of the line that Return has just made. */
static void indent(G_GNUC_UNUSED GtkSourceIndenter *self, GtkSourceView *view, GtkTextIter *place) {
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(place);
    int ended = gtk_text_iter_get_line(place);
    outdent_label(buffer, ended);
    *place = marks_place(buffer, ended + 1, 1);
    g_autofree char *line = line_text(buffer, ended);
    g_autofree char *spaces = indent_of(line);
    bool at_margin = mnemonic_find(line, strcspn(line, " \t;")) >= 0;
    if (!spaces && (at_margin || g_regex_match_simple("^([@\\w]*:|\\.(proc|macro)\\b)", line,
                                                      G_REGEX_CASELESS, 0)))
        spaces = usual_indent(view, ended);
    if (!spaces)
        return;
    if (at_margin) {
        GtkTextIter start = marks_place(buffer, ended, 1);
        gtk_text_buffer_insert(buffer, &start, spaces, -1);
        *place = marks_place(buffer, ended + 1, 1);
    }
    gtk_text_buffer_insert(buffer, place, spaces, -1);
}

static void indenter_init(GtkSourceIndenterInterface *interface) {
    interface->is_trigger = is_trigger;
    interface->indent = indent;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ZpIndenter, zp_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_init))

static void zp_indenter_class_init(G_GNUC_UNUSED ZpIndenterClass *class) {
}

static void zp_indenter_init(G_GNUC_UNUSED ZpIndenter *self) {
}

void typing_attach(GtkSourceView *view) {
    g_autoptr(GtkSourceIndenter) indenter = g_object_new(zp_indenter_get_type(), NULL);
    gtk_source_view_set_indenter(view, indenter);
}

static bool is_blank_or_comment(GtkTextBuffer *buffer, int line) {
    GtkTextIter word = marks_place(buffer, line, 0);
    return gtk_text_iter_ends_line(&word) || gtk_text_iter_get_char(&word) == ';';
}

static void uncomment(GtkTextBuffer *buffer, GtkTextIter *word) {
    GtkTextIter end = *word;
    gtk_text_iter_forward_char(&end);
    if (gtk_text_iter_get_char(&end) == ' ')
        gtk_text_iter_forward_char(&end);
    gtk_text_buffer_delete(buffer, word, &end);
}

void typing_toggle_comment(GtkSourceView *view) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter start, end;
    if (!gtk_text_view_get_editable(GTK_TEXT_VIEW(view)))
        return;
    if (gtk_text_buffer_get_selection_bounds(buffer, &start, &end) &&
        gtk_text_iter_starts_line(&end))
        gtk_text_iter_backward_char(&end);
    int first = gtk_text_iter_get_line(&start) + 1, last = gtk_text_iter_get_line(&end) + 1;

    bool commented = true;
    for (int line = first; line <= last; line++)
        commented &= is_blank_or_comment(buffer, line);

    gtk_text_buffer_begin_user_action(buffer);
    for (int line = first; line <= last; line++) {
        GtkTextIter word = marks_place(buffer, line, 0);
        if (gtk_text_iter_ends_line(&word))
            continue;
        if (commented)
            uncomment(buffer, &word);
        else
            gtk_text_buffer_insert(buffer, &word, "; ", -1);
    }
    gtk_text_buffer_end_user_action(buffer);
}
