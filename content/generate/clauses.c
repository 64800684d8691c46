#include "content/generate/clauses.h"

#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

bool routine_add_clause(Routine *routine, const char *section, const char *key, const char *value,
                        Span span) {
    if (routine_clause(routine, section, key))
        return false;
    Clause *clause = POOL_NEW(routine->pool, Clause);
    *clause = (Clause){section, key, value, span};
    list_add(routine->clauses, clause);
    return true;
}

const char *routine_clause(const Routine *routine, const char *section, const char *key) {
    FOR_EACH (const Clause, clause, routine->clauses)
        if (g_str_equal(clause->section, section) && (!key || g_str_equal(clause->key, key)))
            return clause->value;
    return NULL;
}

const char *item_name(Pool *pool, const SurveyItem *item) {
    return *item->name == '$' ? pool_print(pool, "ram_%s", item->name + 1)
                              : pool_replace(pool, "\\W+", item->name, "_");
}

bool clauses_cover(const Routine *routine, const char *section, const SurveyItem *item) {
    Pool *pool = routine->pool;
    const char *pattern = pool_print(pool, "\\b(?:in|at) +\\Q%s\\E\\b", item->name);
    FOR_EACH (const Clause, clause, routine->clauses) {
        const char *words = routine_clause(routine, "variables", clause->key);
        const char *range = routine_clause(routine, "inputs", clause->key);
        if (g_str_equal(clause->section, section) &&
            (g_str_equal(clause->key, item_name(pool, item)) ||
             pool_match(pool, pattern, words ? words : "") ||
             pool_match(pool, pattern, range ? range : "")))
            return true;
    }
    return false;
}

bool clauses_mention(const Routine *routine, const char *name) {
    Pool *pool = routine->pool;
    GPtrArray *texts = pool_list(pool);
    FOR_EACH (const Clause, clause, routine->clauses)
        if (!g_str_equal(clause->section, "exercise") && !g_str_equal(clause->key, "keeps"))
            list_add(texts, pool_replace(pool, "->.*", clause->value, ""));
    FOR_EACH (const Note, note, routine->notes)
        if (g_str_equal(note->key, "group"))
            list_add(texts, pool_replace(pool, "^.*:|^[^:]*$", note->value, ""));
    return list_has_text(pool_matches(pool, NAME_PATTERN, pool_join(pool, texts, " ")), name);
}

/* A range is read before any [let], so it gets the constants' values. */
static const char *with_numbers(const Routine *routine, const char *range) {
    GString *text = pool_string(routine->pool);
    const GPtrArray *pieces = pool_matches(routine->pool, "[$%]?\\w+|.", range);
    bool in_words = false;
    FOR_EACH (const char, piece, pieces) {
        const ProgramSymbol *symbol = program_symbol(routine->source->program, piece);
        in_words |= g_str_equal(piece, "in") || g_str_equal(piece, "at");
        if (symbol && !symbol->is_label && !in_words)
            g_string_append_printf(text, "%d", symbol->value);
        else
            g_string_append(text, piece);
    }
    return text->str;
}

static void read_assignment(Routine *routine, const Note *note, const char *section) {
    Pool *pool = routine->pool;
    const char *name = pool_match(pool, "^\\s*(\\w+)\\s*(?:=|$)", note->value);
    const char *value = pool_match(pool, "=\\s*(.+)", note->value);
    bool is_output = g_str_equal(section, "expect"), is_input = g_str_equal(section, "inputs");
    if (!name || (!value && !is_output)) {
        ROUTINE_REFUSE(routine, "bad-annotation", note->span,
                       _("write this as `%s NAME = ...`, and not `%s %s`"), note->key, note->key,
                       note->value);
        return;
    }
    if (is_input && pool_match(pool, "^[$\\d]\\w* *(?:-|–|to|:) *[$\\d]\\w*$", value)) {
        ROUTINE_REFUSE(routine, "bad-annotation", note->span,
                       _("write a range with two dots, as in `0..9`, and not `%s`"), value);
        return;
    }
    if (pool_match(pool, "^[axycznv]$", name) && !program_symbol(routine->source->program, name) &&
        (is_input || is_output) && !pool_match(pool, "\\b(?:in|at|unstored)\\b", note->value))
        name = pool_take(pool, g_ascii_strup(name, -1));
    value = !value ? "solution" : is_input ? with_numbers(routine, value) : value;
    routine_add_clause(routine, section, name, value, note->span);
}

static void read_table(Routine *routine, const Note *note) {
    Pool *pool = routine->pool;
    const char *name = pool_match(pool, "^(\\w+)(?: +at +\\S+)? *=", note->value);
    const char *at = pool_match(pool, "^\\w+ +at +([^\\s=]+)", note->value);
    if (!name) {
        ROUTINE_REFUSE(routine, "bad-annotation", note->span,
                       _("write this as `table NAME at $6000 = 1, 2, 3`"));
        return;
    }
    const char *section = pool_print(pool, "table %s", name);
    if (at)
        routine_add_clause(routine, section, "at", at, note->span);
    routine_add_clause(routine, section, "bytes", pool_match(pool, "=\\s*(.*)", note->value),
                       note->span);
}

static void read_note(Routine *routine, const Note *note) {
    static const char *const sections[][2] = {
        {"in", "inputs"},   {"out", "expect"}, {"var", "variables"},
        {"given", "given"}, {"let", "let"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (g_str_equal(note->key, sections[i][0]))
            read_assignment(routine, note, sections[i][1]);
    if (g_str_equal(note->key, "table"))
        read_table(routine, note);
    if (g_str_equal(note->key, "keeps") || g_str_equal(note->key, "legal"))
        routine_add_clause(routine, "rules", note->key, note->value, note->span);
    if (g_str_equal(note->key, "unchecked"))
        routine_add_clause(routine, "exercise", note->key, note->value, note->span);
    for (int n = 1; g_str_equal(note->key, "example"); n++)
        if (routine_add_clause(routine, "examples", pool_print(routine->pool, "example-%d", n),
                               note->value, note->span))
            break;
}

static void add_table(Routine *routine, const ProgramSymbol *label) {
    const Program *program = routine->source->program;
    GPtrArray *bytes = pool_list(routine->pool);
    for (int at = 0; at < program_label_extent(program, label); at++)
        list_add(bytes, pool_print(routine->pool, "%d",
                                   program->rom[label->value + at - PROGRAM_ROM_START]));
    if (bytes->len)
        routine_add_clause(routine, pool_print(routine->pool, "table %s", label->name), "bytes",
                           pool_join(routine->pool, bytes, ", "), routine->excerpt->span);
}

static bool is_variable(const Routine *routine, const char *name) {
    for (int i = 0; i < routine->survey->item_count; i++)
        if (g_str_equal(routine->survey->items[i].name, name))
            return true;
    return routine_clause(routine, "inputs", name) || routine_clause(routine, "given", name);
}

static void add_named_constants(Routine *routine) {
    const Program *program = routine->source->program;
    for (const ProgramSymbol *symbol = program->symbols;
         symbol < program->symbols + program->symbol_count; symbol++) {
        if (is_variable(routine, symbol->name) || !clauses_mention(routine, symbol->name) ||
            routine_clause(routine, "let", symbol->name))
            continue;
        if (symbol->segment && symbol->value >= PROGRAM_ROM_START) {
            add_table(routine, symbol);
        } else if (!symbol->segment) {
            Clause *clause = POOL_NEW(routine->pool, Clause);
            *clause = (Clause){"let", symbol->name, pool_print(routine->pool, "%d", symbol->value),
                               routine->excerpt->span};
            g_ptr_array_insert(routine->clauses, 0, clause);
        }
    }
}

bool clauses_from_notes(Routine *routine) {
    FOR_EACH (const Note, note, routine->notes)
        read_note(routine, note);
    add_named_constants(routine);
    return !diagnostics_first_error(routine->diagnostics);
}
