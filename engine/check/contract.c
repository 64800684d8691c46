#include "engine/check/sections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

void *contract_own(Contract *contract, void *memory) {
    g_ptr_array_add(contract->owned, memory);
    return memory;
}

const char *contract_keep(Contract *contract, const char *text) {
    return contract_own(contract, g_strdup(text));
}

Span contract_keep_span(Contract *contract, Span span) {
    span.file = contract->span.file;
    return span;
}

bool parse_failed(const ContractParse *parse) {
    return diagnostics_first_error(parse->diagnostics);
}

void parse_refuse(ContractParse *parse, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parse_failed(parse))
        diagnostics_add_valist(parse->diagnostics, SEVERITY_ERROR, "contract", span, format,
                               arguments);
    va_end(arguments);
}

int parse_integer(ContractParse *parse, IniSection *section, const char *key, int low, int high,
                  int otherwise) {
    const IniEntry *entry = ini_section_entry(section, key);
    int32_t value = otherwise;
    if (!entry || (value_parse(NULL, entry->value, &value) && value >= low && value <= high))
        return value;
    parse_refuse(parse, entry->span,
                 low == TABLES_START ? _("`%s` takes an address from $%04X to $%04X")
                                     : _("`%s` takes a whole number from %d to %d"),
                 key, low, high);
    return otherwise;
}

static char *hash_file(const IniFile *file) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];

        g_string_append_printf(text, "[%s %s]\n", section->kind, section->name);
        for (guint at = 0; at < section->entries->len; at++) {
            const IniEntry *entry = section->entries->pdata[at];
            if (!ini_entry_is_wording(section, entry))
                g_string_append_printf(text, "%s=%s\n", entry->spelled, entry->value);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

static void parse_models(ContractParse *parse, IniSection *exercise) {
    Contract *contract = parse->contract;
    guint cursor = 0;
    IniSection *set = ini_file_next(parse->file, "constants", &cursor);
    if (set)
        contract->constants_file =
            contract_keep(contract, ini_section_require(exercise, "constants", parse->diagnostics));
    do {
        if (set && contract->model_count == MAX_CONSTANT_SETS)
            parse_refuse(parse, set->span, _("a contract may have 16 sets of constants at most"));
        if (parse_failed(parse))
            return;
        parse_model(parse, &contract->models[contract->model_count++], set);
    } while ((set = ini_file_next(parse->file, "constants", &cursor)));
}

static void parse_routine(ContractParse *parse, IniSection *exercise) {
    parse_variables(parse);
    parse_rules(parse);
    parse_groups(parse);
    parse_models(parse, exercise);
    if (parse_failed(parse))
        return;
    parse_examples(parse);
    parse_map(parse);
}

Contract *contract_parse(IniFile *file, Diagnostics *diagnostics) {
    g_autoptr(Contract) contract = g_new0(Contract, 1);
    contract->owned = g_ptr_array_new_with_free_func(g_free);
    contract->examples = g_array_new(false, false, sizeof(Case));
    contract->claims = g_array_new(false, false, sizeof(Claim));
    contract->keeps_group = contract->map.x = contract->map.y = -1;

    g_autoptr(Diagnostics) found = diagnostics_new();
    ContractParse parse = {contract, file, found};
    IniSection *exercise = ini_file_section(file, "exercise");
    contract->span =
        (Span){contract_keep(contract, file->path), exercise ? exercise->span.line : 1, 1};
    contract->hash = contract_own(contract, hash_file(file));
    contract->entry = contract_keep(contract, ini_section_value(exercise, "entry", NULL));
    contract->unchecked = contract_keep(contract, ini_section_value(exercise, "unchecked", ""));
    if (parse_integer(&parse, exercise, "format", 1, G_MAXINT, 1) > FORMAT_VERSION)
        parse_refuse(&parse, contract->span, _("this contract needs a newer version of Zero Page"));
    else
        contract->scenarios = scenarios_parse(file, found);

    /* Scenarios may name the routine too, so that its symbol tells what a file answers. */
    bool has_cases = !contract->scenarios || ini_file_section(file, "expect");
    if (has_cases && contract->entry && *contract->entry)
        parse_routine(&parse, exercise);
    else if (has_cases)
        parse_refuse(&parse, contract->span, _("[exercise] needs `entry`, the routine's label"));
    diagnostics_append(diagnostics, found);
    return parse_failed(&parse) ? NULL : g_steal_pointer(&contract);
}

void contract_free(Contract *contract) {
    for (Model *model = contract->models; model < contract->models + contract->model_count;
         model++) {
        g_string_free(model->include, true);
        terms_clear(&model->terms);
        g_array_unref(model->loads);
        g_array_unref(model->expectations);
        g_hash_table_unref(model->named);
    }
    for (int i = 0; i < contract->group_count; i++) {
        g_strfreev(contract->groups[i].needs);
        g_ptr_array_unref(contract->groups[i].hints);
    }
    g_array_unref(contract->examples);
    g_array_unref(contract->claims);
    g_clear_pointer(&contract->scenarios, scenarios_free);
    g_ptr_array_unref(contract->owned);
    g_free(contract);
}

const char *contract_entry(const Contract *contract) {
    return contract->entry;
}

bool contract_has_cases(const Contract *contract) {
    return contract->model_count > 0;
}

const ScenarioSet *contract_scenarios(const Contract *contract) {
    return contract->scenarios;
}

const char *contract_hash(const Contract *contract) {
    return contract->hash;
}

int contract_max_score(const Contract *contract) {
    int score = 0;
    for (int i = 0; i < contract->group_count; i++)
        score += contract->groups[i].points;
    return score + scenarios_points(contract->scenarios);
}

bool contract_needs_solution(const Contract *contract) {
    return contract->needs_solution;
}

bool contract_has_group(const Contract *contract, const char *id) {
    for (int i = 0; i < contract->group_count; i++)
        if (g_str_equal(contract->groups[i].id, id))
            return true;
    return scenarios_has(contract->scenarios, id);
}

const Variable *contract_variables(const Contract *contract, size_t *count) {
    *count = contract->variable_count;
    return contract->variables;
}

const Variable *contract_variable(const Contract *contract, const char *name) {
    for (int i = 0; i < contract->variable_count; i++)
        if (g_str_equal(contract->variables[i].name, name))
            return &contract->variables[i];
    return NULL;
}

const Input *contract_inputs(const Contract *contract, int constants, size_t *count) {
    *count = contract->input_count;
    return contract->models[constants].inputs;
}

int contract_input(const Contract *contract, const char *name) {
    for (int i = 0; i < contract->input_count; i++)
        if (g_str_equal(contract->models[0].inputs[i].variable->name, name))
            return i;
    return -1;
}

const Case *contract_examples(const Contract *contract, size_t *count) {
    *count = contract->examples->len;
    return (const Case *)contract->examples->data;
}
