/* How a contract reports: [group], [subset], [examples] and [map]. Their formulas are compiled with
 * each model. */
#include "engine/check/sections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { DEFAULT_POINTS = 10, MAX_AXIS = 256 };

static Group *add_group(Contract *contract, const char *id, const char *title, Span span) {
    Group *group = &contract->groups[contract->group_count++];
    *group = (Group){
        .id = contract_keep(contract, id),
        .title = contract_keep(contract, title),
        .outputs = (uint32_t)((UINT64_C(1) << contract->output_count) - 1),
        .hints = g_ptr_array_new_with_free_func(g_free),
        .span = contract_keep_span(contract, span),
    };
    return group;
}

static uint32_t parse_outputs(ContractParse *parse, const IniEntry *entry) {
    const Contract *contract = parse->contract;
    g_auto(GStrv) names = split_words(entry->value);
    uint32_t outputs = 0;
    for (char **name = names; *name; name++) {
        int index = 0;
        while (index < contract->output_count &&
               !g_str_equal(contract->outputs[index]->name, *name))
            index++;
        if (index < contract->output_count)
            outputs |= 1U << index;
        else
            parse_refuse(parse, entry->span, _("`%s` is not an output"), *name);
    }
    return outputs;
}

static void parse_group_kind(ContractParse *parse, IniSection *section, Group *group) {
    Contract *contract = parse->contract;
    const IniEntry *rule = ini_section_entry(section, "rule");
    const IniEntry *outputs = ini_section_entry(section, "outputs");
    int bytes = parse_integer(parse, section, "bytes", 1, 0x8000, 0);
    int cycles = parse_integer(parse, section, "cycles", 1, contract->cycle_limit, 0);
    bool of_cases = outputs || ini_section_entry(section, "when");
    if (of_cases + !!rule + !!bytes + !!cycles > 1)
        parse_refuse(
            parse, section->span,
            _("`rule`, `bytes` and `cycles` each need a group of their own, with no `when` or `outputs`"));
    group->kind = rule ? GROUP_KEEPS : bytes ? GROUP_BYTES : cycles ? GROUP_CYCLES : GROUP_CASES;
    group->budget = bytes + cycles;
    if (outputs)
        group->outputs = parse_outputs(parse, outputs);
    if (group->kind != GROUP_CASES)
        group->outputs = 0;
    if (!rule)
        return;
    if (!g_str_equal(rule->value, "keeps") || !contract->keeps || contract->keeps_group >= 0)
        parse_refuse(parse, rule->span,
                     _("one group may have `rule = keeps`, where [rules] has `keeps`"));
    contract->keeps_group = contract->group_count - 1;
}

static void parse_group(ContractParse *parse, IniSection *section) {
    Contract *contract = parse->contract;
    if (contract->group_count == MAX_GROUPS) {
        parse_refuse(parse, section->span, _("a contract may have 32 groups at most"));
        return;
    }
    if (!*section->name || contract_has_group(contract, section->name))
        parse_refuse(parse, section->span, _("a group needs an id of its own: [group left-edge]"));
    Group *group =
        add_group(contract, section->name,
                  ini_section_require(section, "title", parse->diagnostics), section->span);
    group->points = parse_integer(parse, section, "points", 0, 1000, 1);
    group->needs = split_words(ini_section_value(section, "needs", ""));
    parse_group_kind(parse, section, group);
    for (;;) {
        g_autofree char *key = g_strdup_printf("hint.%u", group->hints->len + 1);
        const char *hint = ini_section_value(section, key, NULL);
        if (!hint)
            break;
        g_ptr_array_add(group->hints, g_strdelimit(g_strdup(hint), "\n", ' '));
    }
}

static void parse_subset(ContractParse *parse, IniSection *section) {
    Contract *contract = parse->contract;
    ini_section_require(section, "when", parse->diagnostics);
    const char *title = ini_section_require(section, "title", parse->diagnostics);
    if (contract->subset_count == MAX_SUBSETS)
        parse_refuse(parse, section->span, _("a contract may have 4 subsets at most"));
    else
        contract->subsets[contract->subset_count++] =
            (Subset){contract_keep(contract, section->name), contract_keep(contract, title)};
}

void parse_groups(ContractParse *parse) {
    Contract *contract = parse->contract;
    IniSection *section;
    for (guint cursor = 0; (section = ini_file_next(parse->file, "group", &cursor));)
        parse_group(parse, section);
    if (!contract->group_count) {
        Group *all = add_group(contract, "all", _("Right in every case"), contract->span);
        all->points = DEFAULT_POINTS;
        all->needs = split_words("");
    }
    for (const Group *group = contract->groups; group < contract->groups + contract->group_count;
         group++)
        for (char **needed = group->needs; *needed; needed++)
            if (!contract_has_group(contract, *needed) || g_str_equal(*needed, group->id))
                parse_refuse(parse, group->span,
                             _("this group needs `%s`, which is not another group"), *needed);
    for (guint cursor = 0; (section = ini_file_next(parse->file, "subset", &cursor));)
        parse_subset(parse, section);
}

/* The index of the expectation for "name" or "name[element]", or -1. */
static int find_expectation(const Model *model, const char *name) {
    for (guint i = 0; i < model->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(model->expectations, Expectation, i);
        g_autofree char *own =
            element_name(expectation->variable->name, expectation->variable, expectation->element);
        if (g_str_equal(own, name))
            return (int)i;
    }
    return -1;
}

static void parse_claim(ContractParse *parse, const Model *model, const int32_t *terms,
                        const char *text, Span span) {
    Contract *contract = parse->contract;
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    Claim claim = {(int)contract->examples->len, find_expectation(model, sides[0]),
                   .span = contract_keep_span(contract, span)};
    if (claim.expectation < 0) {
        parse_refuse(parse, span, _("`%s` is not an output"), sides[0]);
        return;
    }
    const Expectation *expectation =
        &g_array_index(model->expectations, Expectation, claim.expectation);
    const Variable *variable = expectation->variable;
    if (!sides[1] || !value_parse(variable, sides[1], &claim.value) ||
        claim.value != variable_wrap(variable, claim.value)) {
        parse_refuse(parse, span, _("`%s` does not give the output a value that it can hold"),
                     text);
    } else if (expectation->from_solution) {
        g_array_append_val(contract->claims, claim);
    } else if (!expectation_accepts(expectation, terms, claim.value)) {
        g_autofree char *value =
            variable_format(variable, variable_wrap(variable, terms[expectation->accepted.value]));
        parse_refuse(parse, span, _("this example says %s, but the formula gives %s"), text, value);
    }
}

static void parse_example(ContractParse *parse, const IniEntry *entry) {
    Contract *contract = parse->contract;
    g_auto(GStrv) sides = g_strsplit(entry->value, "->", 2);
    if (!sides[0] || !sides[1]) {
        parse_refuse(parse, entry->span, _("an example is written as: inputs -> outputs"));
        return;
    }
    Case example;
    if (!case_parse(contract, sides[0], entry->span, &example, parse->diagnostics))
        return;
    const Model *model = &contract->models[example.constants];
    g_autofree int32_t *terms = terms_evaluate(&model->terms, example.values);
    g_auto(GStrv) claims = split_assignments(sides[1]);
    for (char **claim = claims; *claim; claim++)
        parse_claim(parse, model, terms, *claim, entry->span);
    g_array_append_val(contract->examples, example);
}

void parse_examples(ContractParse *parse) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_ENTRY (entry, parse, "examples") {
        if (!g_hash_table_add(names, entry->key))
            parse_refuse(parse, entry->span, _("there is already an example named `%s`"),
                         entry->spelled);
        parse_example(parse, entry);
    }
}

static bool can_be_axis(const Contract *contract, int input) {
    for (int i = 0; i < contract->model_count; i++)
        if (contract->models[i].inputs[input].values ||
            contract->models[i].inputs[input].count > MAX_AXIS)
            return false;
    return true;
}

static int parse_axis(ContractParse *parse, const IniEntry *entry) {
    if (!entry)
        return -1;
    int input = contract_input(parse->contract, entry->value);
    if (input < 0 || !can_be_axis(parse->contract, input) || input == parse->contract->map.x)
        parse_refuse(parse, entry->span,
                     _("each axis is an input of its own, with one range of at most 256 values"));
    return input;
}

static void choose_axes(Contract *contract) {
    for (int input = contract->input_count - 1; input >= 0 && contract->map.y < 0; input--)
        if (can_be_axis(contract, input) &&
            contract->models[0].inputs[input].variable->place != PLACE_NOWHERE)
            *(contract->map.x < 0 ? &contract->map.x : &contract->map.y) = input;
}

void parse_map(ContractParse *parse) {
    Contract *contract = parse->contract;
    MapLayout *map = &contract->map;
    IniSection *section = ini_file_section(parse->file, "map");
    if (!section) {
        choose_axes(contract);
        return;
    }
    ini_section_require(section, "x", parse->diagnostics);
    map->x = parse_axis(parse, ini_section_entry(section, "x"));
    map->y = parse_axis(parse, ini_section_entry(section, "y"));
    if (ini_section_entry(section, "behind"))
        map->behind_title = contract_keep(
            contract, ini_section_require(section, "behind.title", parse->diagnostics));
    const IniEntry *same = ini_section_entry(section, "same");
    g_auto(GStrv) names = split_words(same ? same->value : "");
    for (char **name = names; same && *name; name++) {
        int input = contract_input(contract, *name);
        if (input < 0 || input == map->x || input == map->y)
            parse_refuse(parse, same->span, _("`%s` is not an input, or is an axis"), *name);
        else
            map->same |= 1U << input;
    }
}
