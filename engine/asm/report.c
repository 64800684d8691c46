/* Diagnostics with their excerpts and backtraces. */
#include "engine/asm/build.h"

enum { LONGEST_EXCERPT = 400, LONGEST_BACKTRACE = 6 };

static Diagnostic *add(Build *build, Severity severity, const char *id, Place place,
                       const char *format, va_list arguments) {
    LineCursor cursor = {0};
    Span span = source_span(build, &cursor, place);
    Diagnostic *diagnostic =
        diagnostics_add_valist(build->diagnostics, severity, id, span, format, arguments);
    if (cursor.file) {
        const uint32_t *line = &cursor.file->lines[cursor.line];
        if (line[1] - line[0] <= LONGEST_EXCERPT)
            diagnostic->excerpt =
                g_strchomp(g_utf8_make_valid(cursor.file->text + line[0], line[1] - line[0]));
    }
    return diagnostic;
}

void build_note(Build *build, Place place, const char *format, ...) {
    if (build->last_dropped || !place.position)
        return;
    va_list arguments;
    va_start(arguments, format);
    add(build, SEVERITY_NOTE, "note", source_visible_place(build, place), format, arguments);
    va_end(arguments);
}

/* Of a long chain, the innermost steps and the outermost tell the most. */
static void add_backtrace(Build *build, const Origin *origin) {
    for (int depth = 1; origin; origin = origin->place.origin, depth++) {
        if (depth >= LONGEST_BACKTRACE && origin->place.origin)
            continue;
        if (origin->macro)
            build_note(build, origin->place, _("in the macro `%s`, used here"),
                       origin->macro->text);
        else
            build_note(build, origin->place, _("in the file included here"));
    }
}

static bool is_repeat(const Build *build, Severity severity, const char *id, Place place) {
    Span span = source_span(build, &(LineCursor){0}, place);
    for (guint i = build->first_diagnostic; span.file && i < build->diagnostics->len; i++) {
        const Diagnostic *old = build->diagnostics->pdata[i];
        if (old->span.line == span.line && old->span.column == span.column &&
            old->severity == severity && g_str_equal(old->id, id) &&
            g_str_equal(old->span.file, span.file))
            return true;
    }
    return false;
}

void build_report(Build *build, Severity severity, Place place, const char *id, const char *fix,
                  const char *format, ...) {
    guint count = build->diagnostics->len - build->first_diagnostic;
    place = source_visible_place(build, place);
    build->fuel -= count / 4 + 50;
    build->errors += severity == SEVERITY_ERROR;
    build->last_dropped = (severity != SEVERITY_ERROR && count >= LIMIT_DIAGNOSTICS) ||
                          (severity != SEVERITY_NOTE && is_repeat(build, severity, id, place));
    if (!build->last_dropped) {
        va_list arguments;
        va_start(arguments, format);
        Diagnostic *diagnostic = add(build, severity, id, place, format, arguments);
        va_end(arguments);
        diagnostic->fix = fix ? g_utf8_make_valid(fix, -1) : NULL;
        if (severity != SEVERITY_NOTE)
            add_backtrace(build, place.origin);
    }
    if (build->errors >= LIMIT_ERRORS) {
        build_note(build, place, _("stopping here, after %d errors"), LIMIT_ERRORS);
        build_stop(build);
    }
}

void build_stop(Build *build) {
    longjmp(build->stop, 1);
}

const char *speller_fix(Build *build, const Speller *speller, const char *otherwise) {
    if (!speller->best)
        return otherwise;
    if (g_ascii_strcasecmp(speller->best, speller->wanted) == 0)
        return build_format(build, _("did you mean `%s`? Letter case matters"), speller->best);
    return build_format(build, _("did you mean `%s`?"), speller->best);
}
