#include "app/gui/editor/words.h"

#include "app/gui/common/markup.h"

#include <glib/gi18n-lib.h>

static gboolean ends_word(gunichar character, G_GNUC_UNUSED void *data) {
    return !g_unichar_isalnum(character) && character != '_';
}

static bool starts_word(gunichar character) {
    return character == '.' || character == '@' || character == '$' || character == '%';
}

char *word_at(GtkTextIter *start, GtkTextIter *end) {
    if (starts_word(gtk_text_iter_get_char(start)))
        gtk_text_iter_forward_char(start);
    *end = *start;
    if (!ends_word(gtk_text_iter_get_char(end), NULL))
        gtk_text_iter_forward_find_char(end, ends_word, NULL, NULL);
    if (gtk_text_iter_backward_find_char(start, ends_word, NULL, NULL) &&
        !starts_word(gtk_text_iter_get_char(start)))
        gtk_text_iter_forward_char(start);

    GtkTextIter margin = *start;
    gtk_text_iter_set_line_offset(&margin, 0);
    g_autofree char *before = gtk_text_iter_get_text(&margin, start);
    if (strchr(before, ';') || gtk_text_iter_equal(start, end))
        return NULL;
    return gtk_text_iter_get_text(start, end);
}

const char *symbol_short_name(const ProgramSymbol *symbol) {
    const char *colon = strrchr(symbol->name, ':');
    return colon ? colon + 1 : symbol->name;
}

const ProgramSymbol *symbol_named(const Program *program, const char *path, int line,
                                  const char *word) {
    const ProgramSymbol *nearest = NULL;
    int least = G_MAXINT;
    for (size_t i = 0; program && i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if (!g_str_equal(symbol_short_name(symbol), word))
            continue;
        int distance =
            g_strcmp0(symbol->span.file, path) == 0 ? abs(symbol->span.line - line) : G_MAXINT - 1;
        if (distance < least) {
            least = distance;
            nearest = symbol;
        }
    }
    return nearest;
}

char *symbol_summary(const ProgramSymbol *symbol) {
    if (!symbol->is_label)
        return g_strdup_printf(_("constant: %d, or $%02X"), symbol->value, symbol->value);
    if (symbol->segment && symbol->segment->kind == SEGMENT_ZERO_PAGE)
        return g_strdup_printf(_("zero-page variable at $%02X"), symbol->value);
    if (symbol->segment && symbol->segment->kind != SEGMENT_READ_ONLY)
        return g_strdup_printf(_("variable at $%04X"), symbol->value);
    return g_strdup_printf(_("label at $%04X"), symbol->value);
}

static char *describe_symbol(const ProgramSymbol *symbol) {
    g_autofree char *summary = symbol_summary(symbol);
    g_autofree char *file = g_path_get_basename(symbol->span.file ? symbol->span.file : "");
    g_autofree char *place =
        g_strdup_printf(_("Defined on line %d of %s"), symbol->span.line, file);
    return g_markup_printf_escaped("<b><tt>%s</tt></b>  %s\n<small>%s</small>", symbol->name,
                                   summary, place);
}

static char *describe_reference(const Reference *reference) {
    g_autofree char *title = g_markup_printf_escaped("<b><tt>%s</tt>  %s</b>", reference->name,
                                                     reference_title(reference));
    g_autofree char *text = reference_describe(reference, FALSE);
    g_autofree char *body = markup_from_markdown(text);
    return g_strconcat(title, "\n", body, NULL);
}

static char *describe_number(const char *word) {
    guint base = *word == '$' ? 16 : *word == '%' ? 2 : 10;
    guint64 value;
    if (!g_ascii_string_to_unsigned(word + (base != 10), base, 0, 0xFFFF, &value, NULL))
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "<tt>%d = $%02X = %%", (int)value, (int)value);
    for (int bit = value > 0xFF ? 15 : 7; bit >= 0; bit--)
        g_string_append_c(text, value >> bit & 1 ? '1' : '0');
    return g_string_free(g_string_append(text, "</tt>"), FALSE);
}

static char *describe_cpu_register(const char *word) {
    const char *text = NULL;
    if (g_ascii_strcasecmp(word, "a") == 0)
        text = _("A is the accumulator: the one register that arithmetic and logic work on.");
    else if (g_ascii_strcasecmp(word, "x") == 0 || g_ascii_strcasecmp(word, "y") == 0)
        text = _("X and Y are the index registers. After a comma, one is added to the address.");
    return text ? g_markup_escape_text(text, -1) : NULL;
}

char *word_describe(const char *word, const ProgramSymbol *symbol) {
    const Reference *reference = reference_find(word);
    if (reference)
        return describe_reference(reference);
    if (symbol)
        return describe_symbol(symbol);
    char *number = describe_number(word);
    return number ? number : describe_cpu_register(word);
}
