#include "engine/base/diagnostic.h"

static void diagnostic_free(void *data) {
    Diagnostic *diagnostic = data;
    g_free((char *)diagnostic->span.file);
    g_free(diagnostic->message);
    g_free(diagnostic->fix);
    g_free(diagnostic->excerpt);
    g_free(diagnostic);
}

Diagnostics *diagnostics_new(void) {
    return g_ptr_array_new_with_free_func(diagnostic_free);
}

Diagnostic *diagnostics_add_valist(Diagnostics *list, Severity severity, const char *id, Span span,
                                   const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    span.file = g_strdup(span.file);
    *diagnostic = (Diagnostic){severity, id, span, g_utf8_make_valid(message, -1)};
    g_ptr_array_add(list, diagnostic);
    return diagnostic;
}

Diagnostic *diagnostics_add(Diagnostics *list, Severity severity, const char *id, Span span,
                            const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diagnostics_add_valist(list, severity, id, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void diagnostics_append(Diagnostics *list, const Diagnostics *from) {
    for (guint i = 0; i < from->len; i++) {
        const Diagnostic *old = from->pdata[i];
        Diagnostic *copy =
            diagnostics_add(list, old->severity, old->id, old->span, "%s", old->message);
        copy->fix = g_strdup(old->fix);
        copy->excerpt = g_strdup(old->excerpt);
    }
}

const Diagnostic *diagnostics_first_error(const Diagnostics *list) {
    for (guint i = 0; i < list->len; i++) {
        const Diagnostic *diagnostic = list->pdata[i];
        if (diagnostic->severity == SEVERITY_ERROR)
            return diagnostic;
    }
    return NULL;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

/* Control characters would act on the terminal, so they show as blanks. Tabs are repeated in the
 * caret's line, which keeps it under the place at any tab width. */
static void append_excerpt(GString *out, const Diagnostic *diagnostic) {
    const Span *span = &diagnostic->span;
    g_autofree char *text = g_utf8_make_valid(diagnostic->excerpt, -1);
    g_autoptr(GString) indent = g_string_new(NULL);
    g_string_append_printf(out, "%5d | ", span->line);
    int column = 1;
    for (const char *p = text; *p; p = g_utf8_next_char(p), column++) {
        gunichar c = g_utf8_get_char(p);
        g_string_append_unichar(out, c != '\t' && g_unichar_iscntrl(c) ? ' ' : c);
        if (column < span->column)
            g_string_append_c(indent, c == '\t' ? '\t' : ' ');
    }
    g_string_append_c(out, '\n');
    if (span->column == 0)
        return;
    g_autofree char *tail = g_strnfill(MAX(span->length - 1, 0), '~');
    g_string_append_printf(out, "      | %s^%s\n", indent->str, tail);
}

static void append_diagnostic(GString *out, const Diagnostic *diagnostic) {
    const Span *span = &diagnostic->span;
    if (span->file && span->line)
        g_string_append_printf(out, "%s:%d:%d: ", span->file, span->line, MAX(span->column, 1));
    else if (span->file)
        g_string_append_printf(out, "%s: ", span->file);
    g_string_append_printf(out, "%s: %s\n", severity_name(diagnostic->severity),
                           diagnostic->message);
    if (diagnostic->excerpt)
        append_excerpt(out, diagnostic);
    if (diagnostic->fix) {
        g_auto(GStrv) lines = g_strsplit(diagnostic->fix, "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(out, "      %c %s\n", line == lines ? '=' : ' ', *line);
    }
}

char *diagnostics_format(const Diagnostics *list) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++)
        append_diagnostic(out, list->pdata[i]);
    return g_string_free(out, FALSE);
}
