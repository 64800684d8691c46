/* A scenario's failures, in words. */
#include "engine/check/scenario_run.h"

#include <glib/gi18n-lib.h>
#include <string.h>

bool scenario_look_parse(const char *word, Variable *look) {
    static const char *const words[] = {[DISPLAY_DECIMAL] = "signed",
                                        [DISPLAY_HEX] = "hex",
                                        [DISPLAY_BINARY] = "binary",
                                        [DISPLAY_PAD] = "pad"};
    for (Display display = 0; display < G_N_ELEMENTS(words); display++) {
        if (g_str_equal(word, words[display])) {
            *look = (Variable){.display = display, .is_signed = display == DISPLAY_DECIMAL};
            return true;
        }
    }
    return false;
}

static char *show(Variable look, int64_t value) {
    if (look.is_signed && value >= 0x80 && value <= 0xFF)
        value -= 0x100;
    if (look.display == DISPLAY_DECIMAL || value < 0 || value > 0xFFFF)
        return g_strdup_printf("%" G_GINT64_FORMAT, value);
    look.width = value > 0xFF ? 2 : 1;
    return variable_format(&look, value);
}

char *scenario_message_fill(const char *message,
                            char *(*fill)(void *data, const char *expression, const char *look),
                            void *data) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *open, *close; (open = strchr(message, '{')) && (close = strchr(open, '}'));
         message = close + 1) {
        g_autofree char *inside = g_strndup(open + 1, close - open - 1);
        char *colon = strrchr(inside, ':');
        bool has_look = colon && colon > inside && colon[-1] != ':';
        if (has_look)
            *colon = '\0';
        g_autofree char *value =
            fill(data, g_strstrip(inside), has_look ? g_strstrip(colon + 1) : NULL);
        if (!value)
            return NULL;
        g_string_append(g_string_append_len(text, message, open - message), value);
    }
    return g_strconcat(text->str, message, NULL);
}

static char *fill_placeholder(void *data, const char *expression, const char *word) {
    Run *run = data;
    int own = scenario_find_name(run->scenario, expression);
    Variable look = own >= 0 ? run->scenario->names[own].look : (Variable){0};
    if (word)
        scenario_look_parse(word, &look);
    bool actual = g_str_equal(expression, "actual");
    if (actual || g_str_equal(expression, "expected"))
        return run->compared ? show(look, actual ? run->actual : run->expected) : NULL;
    g_autoptr(Diagnostics) none = diagnostics_new();
    g_autoptr(Formula) formula = probe_parse(expression, (Span){0}, none);
    int64_t value;
    return run_evaluate(run, formula, &value) ? show(look, value) : NULL;
}

char *run_message(Run *run, const char *message) {
    return scenario_message_fill(message, fill_placeholder, run);
}

static char *list_inputs(const Run *run, GArray *inputs) {
    GString *list = g_string_new(NULL);
    for (int i = 0; i < run->scenario->name_count; i++) {
        const ScenarioName *name = &run->scenario->names[i];
        if (!name->tells_runs || !run->state.bound[i])
            continue;
        char *text = show(name->look, run->state.values[i]);
        g_string_append_printf(list, "%s%s = %s", list->len ? ", " : "", name->name, text);
        named_values_add(inputs, name->name, run->state.values[i], text);
    }
    return g_string_free(list, FALSE);
}

bool run_fail(Run *run, const char *fault, int32_t pc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Counterexample *failure = counterexample_new(fault, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    g_autofree char *inputs = list_inputs(run, failure->inputs);
    if (*inputs) {
        g_autofree char *sentence = failure->reason;
        /* Translators: the values of a run, such as "held = Right"; then a whole sentence. */
        failure->reason = g_strdup_printf(_("With %s: %s"), inputs, sentence);
    }
    if (pc >= PROGRAM_ROM_START && run->rom_use[pc - PROGRAM_ROM_START] == ROM_ANSWER_CODE) {
        const ProgramRange *range = program_range_at(run->probe.program, pc);
        failure->file = g_strdup(range->call_site.file);
        failure->line = range->call_site.line;
    }
    failure->scenario = g_strdup(run->scenario->id);
    run->failure = failure;
    return false;
}

static bool is_operation(const Formula *formula, Operator first, Operator last) {
    return formula->kind == FORMULA_BINARY && formula->operation >= first &&
           formula->operation <= last;
}

static const Formula *first_false_part(Run *run, const Formula *condition) {
    while (is_operation(condition, OPERATOR_AND, OPERATOR_AND))
        condition = run_value(run, condition->left) ? condition->right : condition->left;
    return condition;
}

/* "score", "oam[4]" or "vram[$2041]"; NULL for an expression that is not one place. */
static char *name_place(Run *run, const Formula *place) {
    if (place->kind == FORMULA_NAME && *place->name != '&')
        return g_strdup(place->name);
    if (place->kind != FORMULA_INDEX)
        return NULL;
    if (place->left->kind == FORMULA_NAME && *place->left->name == '&')
        return g_strdup(place->left->name + 1);
    int index = run_value(run, place->left);
    if (g_str_equal(place->name, "pixel"))
        return g_strdup_printf("pixel[%d + 256 * %d]", index % NES_WIDTH, index / NES_WIDTH);
    return g_strdup_printf(index > 0xFF ? "%s[$%04X]" : "%s[%d]", place->name, index);
}

/* The instruction that last wrote the first place in the expression, or -1. */
static int32_t last_writer(Run *run, const Formula *formula) {
    while (formula->kind == FORMULA_UNARY || formula->kind == FORMULA_BINARY)
        formula = formula->left;
    if (formula->kind == FORMULA_NUMBER)
        return -1;
    int64_t index = formula->left ? run_value(run, formula->left) : 0;
    bool of_writes = g_str_equal(formula->name, "written") || g_str_equal(formula->name, "writes");
    int slot = run_slot(
        of_writes ? index
                  : probe_address(&run->probe, formula->name, formula->left ? &index : NULL));
    return slot >= 0 && run->state.last[slot].written ? run->state.last[slot].pc : -1;
}

static char *describe_comparison(const Run *run, Operator operation, const char *place) {
    static const char *const sentences[] = {
        [OPERATOR_EQUAL] = N_("`%s` should be %s, and is %s."),
        [OPERATOR_NOT_EQUAL] = N_("`%s` should be anything but %s, and is %s."),
        [OPERATOR_LESS] = N_("`%s` should be less than %s, and is %s."),
        [OPERATOR_GREATER] = N_("`%s` should be more than %s, and is %s."),
        [OPERATOR_LESS_EQUAL] = N_("`%s` should be at most %s, and is %s."),
        [OPERATOR_GREATER_EQUAL] = N_("`%s` should be at least %s, and is %s."),
    };
    g_autofree char *expected = show((Variable){0}, run->expected);
    g_autofree char *actual = show((Variable){0}, run->actual);
    if (g_str_has_prefix(place, "written[") && run->actual < 0)
        return g_strdup_printf(_("Nothing was written to %.*s."), (int)strlen(place) - 9,
                               place + 8);
    return g_strdup_printf(_(sentences[operation]), place, expected, actual);
}

static char *describe(const Run *run, const ScenarioStep *step, const Formula *condition,
                      const char *place) {
    if (step->kind == STEP_WAIT)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                           "`%s` had not come true after %d frame.",
                                           "`%s` had not come true after %d frames.", step->frames),
                               step->text, step->frames);
    if (place)
        return describe_comparison(run, condition->operation, place);
    return g_strdup_printf(_("`%s` should be true, and is not."), step->text);
}

bool run_fail_condition(Run *run, const ScenarioStep *step) {
    const Formula *condition = first_false_part(run, step->value);
    run->compared = is_operation(condition, OPERATOR_EQUAL, OPERATOR_GREATER_EQUAL);
    g_autofree char *place = NULL;
    if (run->compared) {
        run->actual = run_value(run, condition->left);
        run->expected = run_value(run, condition->right);
        place = name_place(run, condition->left);
    }
    g_autofree char *words = step->message ? run_message(run, step->message) : NULL;
    if (!words)
        words = describe(run, step, condition, place);
    if (step->kind == STEP_WAIT)
        return run_fail(run, "timeout", run->state.blamed, "%s", words);
    run_fail(run, "wrong-output", last_writer(run, condition), "%s", words);
    if (place && condition->operation == OPERATOR_EQUAL) {
        named_values_add(run->failure->expected, place, run->expected,
                         show((Variable){0}, run->expected));
        named_values_add(run->failure->actual, place, run->actual,
                         show((Variable){0}, run->actual));
    }
    return false;
}
