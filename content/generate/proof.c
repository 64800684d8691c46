/* A routine's contract as text, and the proof that the routine meets it. */
#include "content/generate/words.h"
#include "engine/base/text.h"
#include "engine/check/mutation.h"

#include <glib/gi18n-lib.h>

#define CONTRACT_PATH "exercise.ini"

enum { USUAL_CYCLE_LIMIT = 2000, MOST_CYCLES = 60000 };

typedef struct {
    const Routine *routine;
    GString *text;
    GPtrArray *origins; /* a Span for each line */
} Sheet;

static void put(Sheet *sheet, const Span *span, const char *text) {
    g_string_append_printf(sheet->text, "%s\n", text);
    list_add(sheet->origins, span);
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
        list_add(sheet->origins, span);
}

static void put_value(Sheet *sheet, const Span *span, const char *key, const char *value) {
    Pool *pool = sheet->routine->pool;
    if (value && *value)
        put(sheet, span,
            pool_print(pool, "%s = %s", key, pool_replace(pool, "\\n+", value, "\n  ")));
}

static void put_section(Sheet *sheet, const Span *span, const char *name) {
    put(sheet, span, "");
    put(sheet, span, pool_print(sheet->routine->pool, "[%s]", name));
}

static const char *kept_registers(const Routine *routine) {
    const char *keeps = routine_clause(routine, "rules", "keeps");
    return keeps && *keeps && g_ascii_strcasecmp(keeps, "none") != 0 ? keeps : NULL;
}

static void put_clauses(Sheet *sheet, const char *kind) {
    const char *open = "exercise";
    FOR_EACH (const Clause, clause, sheet->routine->clauses) {
        if (!g_str_has_prefix(clause->section, kind) ||
            (g_str_equal(clause->key, "keeps") && !kept_registers(sheet->routine)))
            continue;
        if (!g_str_equal(open, clause->section))
            put_section(sheet, &clause->span, open = clause->section);
        put_value(sheet, &clause->span, clause->key, clause->value);
    }
}

/* The group that a starter fails worst, of those that are about cases. */
static const char *needed_group(const Variant *variant) {
    const GroupResult *worst = NULL;
    FOR_EACH (const GroupResult, group, variant->verdict->groups)
        if (!group->passed && (!worst || (group->failed > worst->failed &&
                                          !g_str_equal(group->id, "keeps-registers"))))
            worst = group;
    return worst ? worst->id : NULL;
}

static void put_group(Sheet *sheet, const Variant *variant, const CaseGroup *group) {
    Pool *pool = sheet->routine->pool;
    const Span *span = &group->span;
    put_section(sheet, span, pool_print(pool, "group %s", group->id));
    put_value(sheet, span, "title", group->title);
    if (g_str_equal(group->id, "keeps-registers"))
        put_value(sheet, span, "rule", "keeps");
    put_value(sheet, span, "when", group->when);
    put_value(sheet, span, "outputs", group->outputs);
    put_value(sheet, span, "points", group->points);
    if (variant->verdict && verdict_group(variant->verdict, group->id)->passed)
        put_value(sheet, span, "needs", needed_group(variant));
    const GPtrArray *hints = variant->hints ? variant->hints : group->hints;
    FOR_EACH (const char, hint, hints)
        put_value(sheet, span, pool_print(pool, "hint.%u", hint_index + 1), hint);
}

static Sheet write_sheet(const Routine *routine, const Variant *variant) {
    static const char *const kinds[] = {"exercise", "table",  "variables", "inputs",  "given",
                                        "let",      "expect", "rules",     "examples"};
    Sheet sheet = {routine, pool_string(routine->pool), pool_list(routine->pool)};
    const Span *span = &routine->excerpt->span;
    put(&sheet, span, "[exercise]");
    put_value(&sheet, span, "kind", variant->title ? exercise_kind_name(variant->kind) : NULL);
    put_value(&sheet, span, "title", variant->title);
    put_value(&sheet, span, "task", variant->task);
    put_value(&sheet, span, "game",
              variant->title && variant->kind == EXERCISE_WRITE ? routine->game : NULL);
    put_value(&sheet, span, "entry", variant->entry);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        put_clauses(&sheet, kinds[i]);
    FOR_EACH (const CaseGroup, group, routine->groups)
        put_group(&sheet, variant, group);
    return sheet;
}

const char *routine_contract_text(const Routine *routine, const Variant *variant) {
    return write_sheet(routine, variant).text->str;
}

/* Passes diagnostics on, each at the line of the author's that caused it. */
static void report(Routine *routine, const Diagnostics *diagnostics) {
    Sheet sheet = write_sheet(routine, &(Variant){.entry = routine->name});
    g_autoptr(Diagnostics) moved = diagnostics_new();
    diagnostics_append(moved, diagnostics);
    source_relocate(routine->source, moved);
    FOR_EACH (Diagnostic, diagnostic, moved) {
        if (g_strcmp0(diagnostic->span.file, CONTRACT_PATH) != 0)
            continue;
        const Span *origin =
            sheet.origins->pdata[CLAMP(diagnostic->span.line, 1, (int)sheet.origins->len) - 1];
        g_free((char *)diagnostic->span.file);
        diagnostic->span = (Span){g_strdup(origin->file), origin->line};
        g_clear_pointer(&diagnostic->excerpt, g_free);
    }
    diagnostics_append(routine->diagnostics, moved);
}

static bool parse_contract(Routine *routine) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(GBytes) text =
        text_to_bytes(routine_contract_text(routine, &(Variant){.entry = routine->name}));
    g_autoptr(IniFile) file = ini_file_parse(CONTRACT_PATH, text, found);
    routine->contract =
        file ? POOL_KEEP(routine->pool, contract_parse(file, found), contract_free) : NULL;
    if (routine->contract)
        ini_file_refuse_unused(file, found);
    report(routine, found);
    return !diagnostics_first_error(found);
}

static CheckRequest request_for(const Routine *routine, GBytes *answer) {
    return (CheckRequest){routine->contract,
                          {SOLUTION_PATH, answer},
                          {SOLUTION_PATH, routine->source->text},
                          .cancel = routine->options->cancel};
}

Verdict *routine_grade(const Routine *routine, const char *answer) {
    g_autoptr(GBytes) text = text_to_bytes(answer);
    CheckRequest request = request_for(routine, text);
    return POOL_KEEP(routine->runs, check_answer(&request), verdict_unref);
}

bool routine_explore(Routine *routine) {
    if (!parse_contract(routine))
        return false;
    g_autoptr(Diagnostics) found = diagnostics_new();
    CheckRequest request = request_for(routine, routine->source->text);
    routine->exploration =
        POOL_KEEP(routine->runs, explore_boundaries(&request, found), exploration_free);
    if (!routine->exploration) {
        report(routine, found);
        return false;
    }
    /* A student's first attempt may well be a few times slower. */
    int limit = (3 * routine->exploration->max_cycles + 999) / 1000 * 1000;
    if (limit > USUAL_CYCLE_LIMIT)
        routine_add_clause(routine, "rules", "cycles",
                           pool_print(routine->pool, "%d", MIN(limit, MOST_CYCLES)),
                           routine->excerpt->span);
    return true;
}

static void refuse_failure(Routine *routine, const Counterexample *failure) {
    const GPtrArray *lines = routine->source->lines;
    Span span = failure->line > 0 && failure->line <= (int)lines->len
                    ? ((Line *)lines->pdata[failure->line - 1])->origin
                    : routine->excerpt->span;
    if (failure->witness->len) {
        const char *name = g_array_index(failure->witness, NamedValue, 0).name;
        ROUTINE_REFUSE(routine, "entry-state", span, _("`%s` depends on its entry state: %s"),
                       routine->name, failure->reason)
            ->fix = g_strdup_printf(
            _("Set %s before it is used. If it is an input, give it a range with --in or `;@in`."),
            name);
        return;
    }
    bool of_formula = g_str_equal(failure->fault, "wrong-output");
    ROUTINE_REFUSE(routine, "solution-fails", span,
                   of_formula ? _("`%s` fails its formula: %s") : _("`%s` breaks a rule: %s"),
                   routine->name, failure->reason)
        ->fix = g_strdup(
        _("If that input is not a legal one, leave it out with --in, `;@in` or `;@legal`."));
    FOR_EACH (const Clause, clause, routine->clauses)
        if (of_formula && failure->expected->len && clause->span.file &&
            g_str_equal(clause->section, "expect") &&
            g_str_equal(clause->key,
                        pool_match(routine->pool, "^\\w*",
                                   g_array_index(failure->expected, NamedValue, 0).name)))
            diagnostics_add(routine->diagnostics, SEVERITY_NOTE, "solution-fails", clause->span,
                            _("the formula is here"));
}

/* The grader will not compare with a solution that breaks a rule, so ask about the rules alone. */
static const Verdict *grade_rules(Routine *routine) {
    FOR_EACH (Clause, clause, routine->clauses)
        if (g_str_equal(clause->section, "expect") && g_str_equal(clause->value, "solution"))
            clause->value = "any";
    return parse_contract(routine)
               ? routine_grade(routine, lines_text(routine->pool, routine->source->lines))
               : NULL;
}

static bool accept_verdict(Routine *routine, const Verdict *verdict) {
    const Diagnostic *error = diagnostics_first_error(verdict->diagnostics);
    const Verdict *of_rules =
        error && g_str_equal(error->id, "contract-solution") ? grade_rules(routine) : NULL;
    if (of_rules && of_rules->counterexample)
        verdict = of_rules;
    if (verdict->counterexample)
        refuse_failure(routine, verdict->counterexample);
    report(routine, verdict->diagnostics);
    if (verdict->kind == VERDICT_PASS && verdict->diagnostics->len)
        ROUTINE_REFUSE(routine, "solution-warns", routine->excerpt->span,
                       _("`%s` draws a warning, and a lesson's solution may not"), routine->name);
    return verdict->kind == VERDICT_PASS && !verdict->diagnostics->len;
}

static const char *inputs_text(const Routine *routine, const Verdict *verdict) {
    Pool *pool = routine->pool;
    GPtrArray *inputs = pool_list(pool);
    FOR_EACH (const MadeUp, buffer, routine->made_up)
        list_add(inputs, pool_print(pool, _("%s = made-up bytes of %d..%d"), buffer->name,
                                    buffer->low, buffer->high));
    FOR_EACH (const char, range, verdict->domain)
        if ((int)range_index != routine_pattern(routine))
            list_add(inputs, range);
    return inputs->len ? pool_join(pool, inputs, "; ") : "-";
}

static const char *summarise(const Routine *routine, const Verdict *verdict) {
    Pool *pool = routine->pool;
    GPtrArray *outputs = pool_list(pool);
    FOR_EACH (const Clause, clause, routine->clauses)
        if (g_str_equal(clause->section, "expect"))
            list_add(outputs, g_str_equal(clause->value, "solution")
                                  ? pool_print(pool, _("%s (no formula)"), clause->key)
                                  : clause->key);
    GString *text = pool_string(pool);
    g_string_append_printf(text, _("Inputs: %s\n"), inputs_text(routine, verdict));
    g_string_append_printf(text, _("Outputs: %s\n"), pool_join(pool, outputs, ", "));
    if (kept_registers(routine))
        g_string_append_printf(text, _("Keeps: %s\n"), kept_registers(routine));
    if (routine_clause(routine, "exercise", "unchecked"))
        g_string_append_printf(text, "%s\n", routine_clause(routine, "exercise", "unchecked"));
    return text->str;
}

bool routine_prove(Routine *routine) {
    Verdict *verdict =
        parse_contract(routine)
            ? routine_grade(routine, lines_text(routine->pool, routine->source->lines))
            : NULL;
    if (!verdict || !accept_verdict(routine, verdict))
        return false;
    CheckRequest request = request_for(routine, routine->source->text);
    GPtrArray *mutants =
        POOL_KEEP(routine->pool, check_mutants(&request, routine->diagnostics), g_ptr_array_unref);
    routine->proof = POOL_NEW(routine->pool, Proof);
    *routine->proof = (Proof){
        {.id = (char *)routine->id,
         .title = (char *)routine->title,
         .contract = (Contract *)routine->contract},
        POOL_KEEP(routine->pool, verdict_ref(verdict), verdict_unref),
        mutants,
        routine->exercises,
        summarise(routine, verdict),
    };
    return mutants;
}
