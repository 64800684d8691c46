/* A mistake in something that a person wrote, with its place and its cause. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

/* Lines and columns count from 1, columns and lengths in characters. 0 stands for unknown. */
typedef struct {
    const char *file;
    int line, column, length;
} Span;

typedef struct {
    Severity severity;
    const char *id; /* a static, stable name for the kind of mistake, such as "branch-range" */
    Span span;      /* owns its file name */
    char *message;  /* the cause, in the user's language */
    char *fix;      /* what to do about it, or NULL */
    char *excerpt;  /* the text of the line, for the caret, or NULL */
} Diagnostic;

/* A list of Diagnostic in the order found. A note belongs to the warning or error before it. */
typedef GPtrArray Diagnostics;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, g_ptr_array_unref)

Diagnostics *diagnostics_new(void);

/* The list owns the result. The caller may go on to give it a `fix` and an `excerpt`. */
Diagnostic *diagnostics_add(Diagnostics *list, Severity severity, const char *id, Span span,
                            const char *format, ...) G_GNUC_PRINTF(5, 6);
Diagnostic *diagnostics_add_valist(Diagnostics *list, Severity severity, const char *id, Span span,
                                   const char *format, va_list arguments) G_GNUC_PRINTF(5, 0);

/* Appends a copy of everything in `from`. */
void diagnostics_append(Diagnostics *list, const Diagnostics *from);

/* The first error, or NULL. */
const Diagnostic *diagnostics_first_error(const Diagnostics *list);

/* "note", "warning" or "error". Scripts match these, so they are never translated. */
const char *severity_name(Severity severity);

/* Each as `file:line:column: error: text`, then its excerpt, caret and fix. The caller frees it. */
char *diagnostics_format(const Diagnostics *list);
