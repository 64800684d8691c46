/* Cases as text. */
#include "engine/check/entry.h"
#include "engine/check/model.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const Contract *contract;
    Case *which;
    Span span;
    Diagnostics *diagnostics;
} CaseParse;

static Case case_lowest(const Contract *contract, int constants) {
    Case which = {.constants = constants, .entry = usual_entry_states[0]};
    for (int i = 0; i < contract->input_count; i++)
        which.values[i] = contract->models[constants].inputs[i].low;
    return which;
}

Case case_first(const Contract *contract) {
    return contract->examples->len ? g_array_index(contract->examples, Case, 0)
                                   : case_lowest(contract, 0);
}

G_GNUC_PRINTF(2, 3) static bool refuse(const CaseParse *parse, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(parse->diagnostics, SEVERITY_ERROR, "illegal-case", parse->span, format,
                           arguments);
    va_end(arguments);
    return false;
}

static bool pick_constants(const CaseParse *parse, const char *name) {
    for (int i = 0; i < parse->contract->model_count; i++)
        if (g_str_equal(parse->contract->models[i].name, name)) {
            *parse->which = case_lowest(parse->contract, i);
            return true;
        }
    return refuse(parse, _("there is no set of constants named `%s`"), name);
}

/* An input goes by its name, its label or its register. */
static int find_input(const Contract *contract, const char *name) {
    int found = contract_input(contract, name);
    for (int i = 0; i < contract->input_count && found < 0; i++) {
        const Variable *variable = contract->models[0].inputs[i].variable;
        if (g_str_equal(variable->label, name) ||
            (variable->place < PLACE_MEMORY &&
             g_ascii_strcasecmp(place_name(variable->place), name) == 0))
            found = i;
    }
    return found;
}

static bool set_input(const CaseParse *parse, int index, const char *text) {
    const Input *input = &parse->contract->models[parse->which->constants].inputs[index];
    int32_t *value = &parse->which->values[index];
    if (value_parse(input->variable, text, value) && input_index(input, *value) >= 0)
        return true;
    g_autofree char *values = input_format(input);
    return refuse(parse, _("`%s` takes %s, and not `%s`"), input->variable->name, values, text);
}

static bool set_entry_state(const CaseParse *parse, const char *name, const char *text) {
    EntryState *entry = &parse->which->entry;
    bool is_fill = g_str_equal(name, "fill");
    Source source = 0;
    if (!is_fill && !source_parse(name, &source))
        return refuse(parse, _("`%s` is not a swept input, a register, a flag or an address"),
                      name);
    int32_t value, lowest = is_fill ? INT8_MIN : source_lowest(source);
    if (!value_parse(NULL, text, &value) || value < lowest || value > source_highest(source))
        return refuse(parse, _("`%s` takes %d..%d, and not `%s`"), name, lowest,
                      source_highest(source), text);
    if (is_fill)
        entry->fill = (int16_t)value;
    return is_fill || entry_set(entry, source, value) ||
           refuse(parse, _("a case may set 8 addresses at most"));
}

static bool assign(const CaseParse *parse, const char *word) {
    g_auto(GStrv) sides = g_strsplit(word, "=", 2);
    if (!sides[1])
        return refuse(parse, _("`%s` is not of the form name=value"), word);
    int input = find_input(parse->contract, sides[0]);
    if (input >= 0)
        return set_input(parse, input, sides[1]);
    return g_str_equal(sides[0], "constants") || set_entry_state(parse, sides[0], sides[1]);
}

bool case_parse(const Contract *contract, const char *text, Span span, Case *result,
                Diagnostics *diagnostics) {
    CaseParse parse = {contract, result, span, diagnostics};
    if (!contract_has_cases(contract))
        return refuse(&parse, _("this exercise has scenarios, and no cases"));
    *result = case_lowest(contract, 0);
    g_auto(GStrv) words = split_assignments(text);
    for (char **word = words; *word; word++)
        if (g_str_has_prefix(*word, "constants=") &&
            !pick_constants(&parse, *word + sizeof "constants"))
            return false;
    for (char **word = words; *word; word++)
        if (!assign(&parse, *word))
            return false;
    const Model *model = &contract->models[result->constants];
    g_autofree int32_t *terms = terms_evaluate(&model->terms, result->values);
    return terms[model->legal] ||
           refuse(&parse, _("the contract's `legal` rule leaves this case out"));
}

static void format_source(GString *text, const EntryState *entry, Source source) {
    g_autofree char *name = source_name(source);
    g_string_append_printf(text, source_highest(source) == 1 ? " %s=%d" : " %s=$%02X", name,
                           entry_get(entry, source));
}

char *case_format(const Contract *contract, const Case *which) {
    const Model *model = &contract->models[which->constants];
    GString *text = g_string_new(NULL);
    if (which->constants)
        g_string_append_printf(text, " constants=%s", model->name);
    for (int i = 0; i < contract->input_count; i++) {
        g_autofree char *value = variable_format(model->inputs[i].variable, which->values[i]);
        g_string_append_printf(text, " %s=%s", model->inputs[i].variable->name, value);
    }
    const EntryState *entry = &which->entry, *usual = &usual_entry_states[0];
    for (Source source = SOURCE_A; source < SOURCE_END; source++) {
        g_autofree char *name = source_name(source);
        if (entry_get(entry, source) != entry_get(usual, source) && find_input(contract, name) < 0)
            format_source(text, entry, source);
    }
    if (entry->fill != usual->fill)
        g_string_append_printf(text, " fill=%d", entry->fill);
    for (int pin = 0; pin < entry->pin_count; pin++)
        format_source(text, entry, entry->pins[pin].address);
    return g_strchug(g_string_free(text, false));
}
