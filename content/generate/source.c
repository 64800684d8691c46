#include "content/generate/source.h"

#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { MOST_LINES = 50000, MOST_INCLUDE_DEPTH = 16, BYTES_IN_A_ROW = 12 };

static const char *const keys[] = {
    "course", "title", "id",    "order", "task",  "after",     "skip",    "in",    "out",
    "var",    "given", "let",   "table", "keeps", "legal",     "example", "group", "points",
    "hint",   "step",  "blank", "end",   "text",  "unchecked", NULL,
};

typedef struct {
    Pool *pool;
    const Program *program; /* of the file as it was written */
    GPtrArray *lines, *notes;
    GPtrArray *guards; /* the include guards that have been met */
    Diagnostics *diagnostics;
    Note *blank;     /* the latest */
    int since_blank; /* lines of code */
} Reading;

Line *line_new(Pool *pool, const char *text, Span origin) {
    Line *line = POOL_NEW(pool, Line);
    *line = (Line){g_strchomp(pool_take(pool, g_strdup(text))), .origin = origin,
                   .notes = pool_list(pool)};
    char *code = pool_match(pool, "^(?:[^;\"']++|\"[^\"]*\"?|'.'|')*+", line->text);
    if (line->text[strlen(code)])
        line->comment = line->text + strlen(code) + 1;
    const char *label = pool_match(pool, "^\\s*(?:@?\\w+\\s*)?:(?![:=+-])", code);
    if (label)
        line->label = pool_match(pool, "[@\\w]*(?=\\s*:)", label);
    line->column = label ? (int)strlen(label) : 0;
    line->column += (int)strspn(code + line->column, " \t");
    line->statement = g_strchomp(code + line->column);
    return line;
}

Line *line_rewrite(Pool *pool, const Line *line, const char *statement, const char *comment) {
    int width = line->comment ? (int)(line->comment - 1 - line->text) - line->column - 1 : 0;
    const char *text =
        comment ? pool_print(pool, "%.*s%-*s%s;%s", line->column, line->text,
                             *statement ? width : 0, statement, *statement ? " " : "", comment)
                : pool_print(pool, "%.*s%s", line->column, line->text, statement);
    return line_new(pool, text, line->origin);
}

bool line_has_code(const Line *line) {
    return line->label || *line->statement;
}

bool line_is(Pool *pool, const Line *line, const char *directives) {
    g_autofree char *pattern = g_strdup_printf("(?i)^\\.(?:%s)\\b", directives);
    return *line->statement == '.' && pool_match(pool, pattern, line->statement);
}

char *lines_text(Pool *pool, const GPtrArray *lines) {
    GString *text = pool_string(pool);
    FOR_EACH (const Line, line, lines)
        g_string_append_printf(text, "%s\n", line->text);
    return text->str;
}

const char *notes_value(const GPtrArray *notes, const char *key) {
    FOR_EACH (const Note, note, notes)
        if (g_str_equal(note->key, key))
            return note->value;
    return NULL;
}

static void read_note(Reading *self, const Line *line) {
    Pool *pool = self->pool;
    const char *comment = pool_replace(pool, "\\x{A0}", line->comment, " ");
    Span span = line->origin;
    Note *last = self->notes->len ? self->notes->pdata[self->notes->len - 1] : NULL;
    char *key = pool_match(pool, "^@(\\S*)", comment);
    const char *value = key ? comment + 1 + strlen(key) : comment + 1 + (comment[1] != '\0');
    if (key)
        value += strspn(value, " \t");
    if (key && !*key && last) {
        last->value = pool_print(pool, "%s %s", last->value, value);
        return;
    }
    Note *note = POOL_NEW(pool, Note);
    *note = (Note){key ? pool_take(pool, g_ascii_strdown(key, -1)) : "text", value, span};
    if (g_str_equal(note->key, "blank")) {
        self->blank = note;
        self->since_blank = 0;
    }
    if (g_str_equal(note->key, "end") && self->blank)
        self->blank->length = self->since_blank + line_has_code(line);
    else if (g_strv_contains(keys, note->key))
        list_add(self->notes, note);
    else
        diagnostics_add(self->diagnostics, SEVERITY_ERROR, "unknown-annotation", span,
                        _("`;@%s` is not an annotation"), key)
            ->fix = g_strdup_printf(_("Put a space after the semicolon, or use one of: %s"),
                                    pool_take(pool, g_strjoinv(", ", (char **)keys)));
}

/* The file that an .include or .incbin line read. One beside the including file comes first. */
static const ProgramFile *included_file(const Reading *self, const Line *line) {
    Pool *pool = self->pool;
    char *name = pool_match(pool, "\"([^\"]*)\"", line->statement);
    if (!name)
        return NULL;
    g_strdelimit(name, "\\", '/');
    const char *folder = pool_take(pool, g_path_get_dirname(line->origin.file));
    const char *beside =
        pool_take(pool, g_canonicalize_filename(pool_print(pool, "%s/%s", folder, name), NULL));
    const char *ending = pool_replace(pool, "^(\\.*/)*", name, "/");
    const ProgramFile *found = NULL;
    for (size_t i = 0; i < self->program->file_count; i++) {
        const ProgramFile *file = &self->program->files[i];
        const char *path = pool_take(pool, g_canonicalize_filename(file->path, NULL));
        size_t rest = strlen(path) - MIN(strlen(path), strlen(ending));
        if (g_ascii_strcasecmp(path, beside) == 0)
            return file;
        if (!found && g_ascii_strcasecmp(path + rest, ending) == 0)
            found = file;
    }
    return found;
}

static void add_line(Reading *self, Line *line) {
    if (line_has_code(line)) {
        self->since_blank++;
        line->notes = self->notes;
        self->notes = pool_list(self->pool);
    }
    list_add(self->lines, line);
}

static void add_binary(Reading *self, const Line *line) {
    const ProgramRange *range = program_next_range_on_line(self->program, line->origin.file,
                                                           line->origin.line, &(size_t){0});
    for (uint32_t at = 0; range && range->bytes && at < range->size; at += BYTES_IN_A_ROW) {
        GString *row = pool_string(self->pool);
        g_string_append(row, "        .byte ");
        for (uint32_t i = at; i < MIN(at + BYTES_IN_A_ROW, range->size); i++)
            g_string_append_printf(row, "%s$%02X", i > at ? "," : "", range->bytes[i]);
        add_line(self, line_new(self->pool, row->str, line->origin));
    }
}

/* Takes an include guard off a file's text, which is "" when it has been included already. */
static const char *unguarded(Reading *self, const char *text) {
    static const char opening[] =
        "(?i)\\A(?:\\s|;.*)*+\\.ifndef\\s+(\\w+)(?=(?:\\s|;.*)*+\\1\\s*=)";
    static const char closing[] = "(?i)\\.endif(?=(?:\\s|;.*)*+\\z)";
    const char *guard = pool_match(self->pool, opening, text);
    if (!guard || !pool_match(self->pool, closing, text))
        return text;
    if (list_has_text(self->guards, guard))
        return "";
    list_add(self->guards, guard);
    const char *first = pool_print(self->pool, "(?i)\\.ifndef[ \\t]+%s\\b", guard);
    return pool_replace(self->pool, closing, pool_replace(self->pool, first, text, ""), "");
}

static void read_file(Reading *self, const ProgramFile *file, int depth) {
    Pool *pool = self->pool;
    const char *text = pool_take(pool, text_from_bytes(file->bytes));
    g_auto(GStrv) texts = g_strsplit(depth ? unguarded(self, text) : text, "\n", -1);
    for (int i = 0; texts[i] && self->lines->len <= MOST_LINES; i++) {
        Line *line = line_new(pool, texts[i], (Span){file->path, i + 1});
        if (line->comment && pool_match(pool, "^(?:@|>(?:[ \\t\\x{A0}]|$))", line->comment)) {
            read_note(self, line);
            line = line_rewrite(pool, line, line->statement, NULL);
            if (!line_has_code(line))
                continue;
        }
        if (!line_is(pool, line, "include|incbin")) {
            add_line(self, line);
            continue;
        }
        const ProgramFile *included = included_file(self, line);
        add_line(self, line_rewrite(pool, line, "", NULL));
        if (line_is(pool, line, "incbin"))
            add_binary(self, line);
        else if (included && depth < MOST_INCLUDE_DEPTH)
            read_file(self, included, depth + 1);
    }
}

Source *source_load(Pool *pool, AsmSource file, Reader reader, const char *const *include_dirs,
                    Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    AsmOptions options = {(AsmSource[]){file, {0}}, reader, .include_dirs = include_dirs,
                          .binary_include_dirs = include_dirs};
    const Program *program = POOL_KEEP(pool, asm_build(&options, found), program_unref);
    if (!program) {
        diagnostics_append(diagnostics, found);
        return NULL;
    }
    Reading reading = {pool,       program, pool_list(pool), pool_list(pool), pool_list(pool),
                       diagnostics};
    for (size_t i = 0; i < program->file_count; i++)
        if (g_str_equal(program->files[i].path, file.path) && !reading.lines->len)
            read_file(&reading, &program->files[i], 0);
    if (reading.lines->len > MOST_LINES)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "limit", (Span){file.path},
                        _("with its includes, this source is past the limit of %d lines"),
                        MOST_LINES);
    Line *last = line_new(pool, "", (Span){file.path});
    last->notes = reading.notes;
    list_add(reading.lines, last);
    return diagnostics_first_error(diagnostics) ? NULL
                                                : source_new(pool, reading.lines, diagnostics);
}

Source *source_new(Pool *pool, const GPtrArray *lines, Diagnostics *diagnostics) {
    Source *source = POOL_NEW(pool, Source);
    source->lines = pool_list(pool);
    FOR_EACH (const Line, line, lines) {
        Line *copy = POOL_NEW(pool, Line);
        *copy = *line;
        copy->range = NULL;
        copy->bytes = 0;
        list_add(source->lines, copy);
    }
    source->text = POOL_KEEP(pool, text_to_bytes(lines_text(pool, lines)), g_bytes_unref);
    g_autoptr(Diagnostics) found = diagnostics_new();
    AsmOptions options = {(AsmSource[]){{SOLUTION_PATH, source->text}, {0}}};
    const Program *program = POOL_KEEP(pool, asm_build(&options, found), program_unref);
    if (!program) {
        source_relocate(source, found);
        diagnostics_append(diagnostics, found);
        return NULL;
    }
    source->program = program;
    for (const ProgramRange *range = program->ranges;
         range < program->ranges + program->range_count; range++) {
        Line *line = source->lines->pdata[range->call_site.line - 1];
        line->range = line->range ? line->range : range;
        line->bytes += (int)range->size;
    }
    return source;
}

void source_relocate(const Source *source, Diagnostics *diagnostics) {
    FOR_EACH (Diagnostic, diagnostic, diagnostics) {
        Span *span = &diagnostic->span;
        if (g_strcmp0(span->file, SOLUTION_PATH) != 0)
            continue;
        const Line *line = source->lines->pdata[CLAMP(span->line, 1, (int)source->lines->len) - 1];
        g_free((char *)span->file);
        span->file = g_strdup(line->origin.file);
        span->line = line->origin.line;
    }
}

Line *source_line_at(const Source *source, uint16_t address) {
    const ProgramRange *range = program_range_at(source->program, address);
    return range ? source->lines->pdata[range->call_site.line - 1] : NULL;
}
