/* A routine's lesson.md. All that shows the solution stands between the marks that a graded pack
 * drops, and that includes the source's plain comments. */
#include "content/generate/call.h"
#include "content/generate/parts.h"
#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

enum { FEWEST_EXAMPLES = 3, MOST_EXAMPLES = 6 };

static void append_secret(const Routine *routine, GString *text, const char *secret) {
    if (*secret)
        g_string_append_printf(text, "<!-- solution -->\n\n%s<!-- /solution -->\n\n",
                               pool_replace(routine->pool, "<!--", secret, "<! --"));
}

/* The Markdown above the routine's code: the part before `;@after`, or the part after it. */
static const char *heading_text(const Routine *routine, bool after) {
    GString *text = pool_string(routine->pool);
    const Line *first = NULL;
    FOR_EACH (const Line, line, routine->source->lines)
        if (line->own && !first)
            first = line;
    bool is_after = false, in_steps = false;
    FOR_EACH (const Note, note, routine->notes) {
        bool in_code = false;
        FOR_EACH (const Line, line, routine->source->lines)
            in_code |= line->own && line != first && g_ptr_array_find(line->notes, note, NULL);
        is_after |= g_str_equal(note->key, "after");
        in_steps |= g_str_equal(note->key, "step") && !is_after;
        if (g_str_equal(note->key, "text") && !in_code && is_after == after &&
            (is_after || !in_steps))
            g_string_append_printf(text, "%s\n", note->value);
    }
    return g_string_append(text, text->len ? "\n" : "")->str;
}

static const char *range_words(const Routine *routine, const Input *input) {
    Pool *pool = routine->pool;
    const Variable *variable = input->variable;
    if (variable->display == DISPLAY_PAD && input->count == 256)
        return _("any buttons");
    if (input->values)
        return pool_replace(pool, "\\.\\.", pool_take(pool, input_format(input)), "–");
    return pool_print(pool, _("%s to %s"), pool_take(pool, variable_format(variable, input->low)),
                      pool_take(pool, variable_format(variable, input->high)));
}

static const char *name_words(const Routine *routine, const Variable *variable) {
    Pool *pool = routine->pool;
    if (variable->place <= PLACE_V && !g_str_equal(variable->name, place_name(variable->place)))
        return pool_print(pool, _("`%s`, in %s"), variable->name, place_name(variable->place));
    const char *words = variable->count ? pool_print(pool, _("`%s`, %d bytes"), variable->name,
                                                     variable_size(variable))
                        : variable->width == 2 ? pool_print(pool, _("`%s`, a word"), variable->name)
                                               : pool_print(pool, "`%s`", variable->name);
    return variable->place == PLACE_MEMORY && !variable->symbol
               ? pool_print(pool, "%s ($%04X)", words, variable->offset)
               : words;
}

static const char *given_words(const Routine *routine, const Variable *variable) {
    size_t count;
    const Input *inputs = contract_inputs(routine->contract, 0, &count);
    for (size_t i = 0; i < count; i++)
        if (inputs[i].variable == variable)
            return range_words(routine, &inputs[i]);
    FOR_EACH (const MadeUp, buffer, routine->made_up)
        if (g_str_equal(buffer->name, variable->name))
            return pool_print(routine->pool, _("many sets of made-up values from %d to %d"),
                              buffer->low, buffer->high);
    const char *formula = routine_clause(routine, "given", variable->name);
    return strstr(formula, "random(") ? _("many sets of made-up values")
                                      : pool_print(routine->pool, "`%s`", formula);
}

static void append_row(const Routine *routine, GString *text, const char *role, const char *name,
                       const char *value) {
    g_string_append_printf(text, "| %s | %s | %s |\n", role, name,
                           pool_replace(routine->pool, "\\|", value, "\\\\|"));
}

static void append_terms(const Routine *routine, GString *text) {
    Pool *pool = routine->pool;
    size_t count;
    const Variable *variables = contract_variables(routine->contract, &count);
    g_string_append_printf(text, "| %s | %s | %s |\n|---|---|---|\n", _("Role"), _("Name"),
                           _("Value"));
    for (const Variable *variable = variables; variable < variables + count; variable++)
        if (variable->is_input &&
            !(routine->made_up->len && g_str_equal(variable->name, routine->pattern)))
            append_row(routine, text, variable->place == PLACE_NOWHERE ? _("Choice") : _("Input"),
                       name_words(routine, variable), given_words(routine, variable));
    FOR_EACH (const Clause, clause, routine->clauses) {
        if (g_str_equal(clause->section, "let"))
            append_row(routine, text, _("Shorthand"), pool_print(pool, "`%s`", clause->key),
                       pool_print(pool, "`%s`", clause->value));
        if (g_str_has_prefix(clause->section, "table ") && g_str_equal(clause->key, "bytes") &&
            strlen(clause->value) < 100)
            append_row(routine, text, _("Table"),
                       pool_print(pool, "`%s`", clause->section + strlen("table ")), clause->value);
    }
    for (int i = 0; i < routine->contract->output_count; i++) {
        const Variable *output = routine->contract->outputs[i];
        const char *formula = routine_clause(routine, "expect", output->name);
        append_row(routine, text, _("Output"), name_words(routine, output),
                   g_str_equal(formula, "solution") ? _("as the code below leaves it")
                                                    : pool_print(pool, "`%s`", formula));
    }
    const GPtrArray *kept = routine_kept(routine);
    FOR_EACH (const char, name, kept)
        append_row(routine, text, _("Kept"), pool_print(pool, "`%s`", name), _("as it came"));
    if (routine_clause(routine, "rules", "legal"))
        append_row(routine, text, _("Only if"), "",
                   pool_print(pool, "`%s`", routine_clause(routine, "rules", "legal")));
    g_string_append_c(text, '\n');
}

static void add_example(const Routine *routine, GPtrArray *rows, const Case *which) {
    const Call *call = call_whole(routine, which, PATTERN_HIGHEST);
    const char *row =
        call ? pool_print(routine->pool, "| %s | %s |\n", data_text(routine, call->given),
                          data_text(routine, call->results))
             : NULL;
    if (row && !list_has_text(rows, row))
        list_add(rows, row);
}

static void append_examples(const Routine *routine, GString *text) {
    size_t count;
    const Case *examples = contract_examples(routine->contract, &count);
    GPtrArray *rows = pool_list(routine->pool);
    const GArray *explored = routine->exploration->cases;
    if (explored->len)
        add_example(routine, rows, &g_array_index(explored, Case, 0));
    for (size_t i = 0; i < count && rows->len < MOST_EXAMPLES; i++)
        add_example(routine, rows, &examples[i]);
    for (guint i = 1; i < MIN(explored->len, MOST_EXAMPLES) && rows->len < FEWEST_EXAMPLES; i++)
        add_example(routine, rows, &g_array_index(explored, Case, i));
    if (rows->len)
        g_string_append_printf(text, "%s\n\n| %s | %s |\n|---|---|\n%s\n",
                               _("Here are some calls, and what each one leaves."), _("Given"),
                               _("Leaves"), pool_join(routine->pool, rows, ""));
}

static void append_snippet(const Routine *routine, GString *text) {
    const GArray *cases = routine->exploration->cases;
    const Call *call =
        cases->len ? call_whole(routine, &g_array_index(cases, Case, 0), PATTERN_HIGHEST) : NULL;
    const char *snippet = call ? call_snippet(routine, call, true) : NULL;
    if (snippet)
        g_string_append_printf(
            text, "%s\n\n```ca65 run\n%s```\n\n",
            _("Run this call. Then change a value, say what will come out, and run it again."),
            snippet);
}

/* Grouped with commas whatever the locale, so that a lesson is the same on every machine. */
static const char *count_words(Pool *pool, uint64_t count) {
    return pool_replace(pool, "\\B(?=(\\d{3})+$)", pool_print(pool, "%" G_GUINT64_FORMAT, count),
                        ",");
}

static void append_cost(const Routine *routine, GString *text) {
    const Verdict *verdict = routine->proof->verdict;
    const char *cases = count_words(routine->pool, verdict->cases);
    g_string_append_printf(text, "## %s\n\n", _("What it costs"));
    g_string_append_printf(text, _("With all that it uses, `%s` takes %d bytes of ROM."),
                           routine->name, verdict->bytes);
    g_string_append_c(text, ' ');
    if (verdict->min_cycles == verdict->max_cycles)
        g_string_append_printf(text, _("Each call takes %d cycles, counting the `rts`."),
                               verdict->max_cycles);
    else
        g_string_append_printf(text, _("A call takes from %d to %d cycles, counting the `rts`."),
                               verdict->min_cycles, verdict->max_cycles);
    g_string_append_c(text, ' ');
    if (verdict->cases > 1)
        g_string_append_printf(text,
                               verdict->exhaustive
                                   ? _("That was measured on all %s cases.")
                                   : _("That was measured on a sample of %s cases."),
                               cases);
    g_string_append(text, "\n\n");
}

static void append_flow(const Routine *routine, GString *text) {
    const char *diagram = flow_diagram(routine);
    if (!diagram)
        return;
    generated_add(routine->generated, pool_print(routine->pool, "%s/flow.svg", routine->id),
                  diagram);
    g_string_append_printf(
        text, "## %s\n\n%s", _("The paths through it"),
        _("Each box runs straight through. An arrow at the side is a branch, marked with the flag that sends it that way."));
    if (strstr(diagram, "stroke-dasharray"))
        g_string_append_printf(text, " %s", _("No case goes along a dashed arrow."));
    g_string_append_printf(text, "\n\n![%s](flow.svg)\n\n",
                           _("The code above as boxes, joined by an arrow for each branch"));
}

static void append_exercises(const Routine *routine, GString *text) {
    g_string_append_printf(
        text, "## %s\n\n%s\n\n", _("Your turn"),
        pool_print(
            routine->pool,
            _("Code is graded by what it does, so any answer that works within %s cycles will pass."),
            count_words(routine->pool, routine->contract->cycle_limit)));
    if (routine->game)
        g_string_append_printf(
            text, "%s\n\n",
            _("In the last exercise, Play runs the whole program with your routine in it."));
    FOR_EACH (const char, id, routine->exercises)
        g_string_append_printf(text, "```exercise %s\n```\n\n", id);
}

void routine_write_lesson(Routine *routine) {
    Pool *pool = routine->pool;
    const Program *program = routine->source->program;
    GString *text = pool_string(pool), *secret = pool_string(pool);
    const char *opening = heading_text(routine, false);
    g_string_append_printf(text, "# %s\n\n%s", words_escape(pool, NULL, routine->title), opening);
    if (!*opening)
        g_string_append_printf(
            text, "%s\n\n",
            pool_print(
                pool,
                _("This lesson is about the routine `%s`. By its end you will have written your own."),
                routine->name));
    append_secret(routine, text,
                  pool_print(pool, "%s%s",
                             routine->preamble && !*opening
                                 ? words_prose(pool, program, routine->preamble)
                                 : "",
                             words_prose(pool, program, routine->excerpt->heading)));
    g_string_append_printf(text, "## %s\n\n", _("What it must do"));
    append_terms(routine, text);
    append_examples(routine, text);
    append_snippet(routine, secret);
    append_walk(routine, secret);
    append_flow(routine, secret);
    append_traces(routine, secret);
    append_cost(routine, secret);
    append_secret(routine, text, secret->str);
    append_exercises(routine, text);
    g_string_append(text, heading_text(routine, true));
    generated_add(
        routine->generated, pool_print(pool, "%s/lesson.md", routine->id),
        pool_replace(pool, "\\n+\\z", pool_replace(pool, "\\n{3,}", text->str, "\n\n"), "\n"));
}
