/* What a contract's variables are, and where they live: [variables], and the names in [inputs],
 * [given] and [expect]. Also [rules]. */
#include "engine/check/sections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MAX_BUFFER = 1024, RAM_END = 0x800 };

static bool is_name(const char *text) {
    return *text && !g_ascii_isdigit(*text) &&
           !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
}

static Variable *declare(ContractParse *parse, const IniEntry *entry) {
    Contract *contract = parse->contract;
    const Variable *known = contract_variable(contract, entry->spelled);
    if (known)
        return &contract->variables[known - contract->variables];
    if (!is_name(entry->spelled) || contract->variable_count == MAX_VARIABLES) {
        parse_refuse(parse, entry->span,
                     is_name(entry->spelled) ? _("`%s` is past the limit of 64 variables")
                                             : _("`%s` is not a name: give it one in [variables]"),
                     entry->spelled);
        return NULL;
    }
    Variable *variable = &contract->variables[contract->variable_count++];
    const char *name = contract_keep(contract, entry->spelled);
    Place place = place_named(name);
    *variable = (Variable){
        .name = name,
        .label = name,
        .place = place,
        .symbol = place == PLACE_MEMORY ? name : NULL,
        .width = 1,
        .span = contract_keep_span(contract, entry->span),
    };
    return variable;
}

static bool put_in(Variable *variable, const char *name) {
    variable->symbol = NULL;
    for (Place place = PLACE_A; place <= PLACE_PAD_2; place++)
        if (g_ascii_strcasecmp(name, place_name(place)) == 0)
            variable->place = place;
    if (variable->place == PLACE_PAD_1 || variable->place == PLACE_PAD_2)
        variable->display = DISPLAY_PAD;
    return variable->place != PLACE_MEMORY;
}

static bool put_at(Contract *contract, Variable *variable, const char *text) {
    g_autofree char *symbol = g_strndup(text, strcspn(text, "+"));
    const char *rest = text + strlen(symbol);
    variable->symbol = is_name(symbol) ? contract_keep(contract, symbol) : NULL;
    if (variable->symbol && !*rest)
        return true;
    return value_parse(NULL, variable->symbol ? rest : text, &variable->offset) &&
           variable->offset >= 0 && variable->offset < RAM_END;
}

static bool show_as(Variable *variable, const char *name) {
    static const char *const names[] = {"decimal", "hex", "binary", "pad"};
    for (Display display = 0; display < G_N_ELEMENTS(names); display++)
        if (g_ascii_strcasecmp(name, names[display]) == 0) {
            variable->display = display;
            return true;
        }
    variable->is_signed = true;
    return g_ascii_strcasecmp(name, "signed") == 0;
}

static bool is_word(const char *word, const char *wanted) {
    return g_ascii_strcasecmp(word, wanted) == 0;
}

/* Returns how many words it took, or 0 for none that it knows. */
static int describe_step(Contract *contract, Variable *variable, char **words) {
    if (is_word(words[0], "byte"))
        return 1;
    if (is_word(words[0], "word")) {
        variable->width = 2;
        return 1;
    }
    if (is_word(words[0], "signed")) {
        variable->is_signed = true;
        return 1;
    }
    if (is_word(words[0], "unstored")) {
        variable->place = PLACE_NOWHERE;
        variable->symbol = NULL;
        return 1;
    }
    if (!words[1])
        return 0;
    if (is_word(words[0], "in"))
        return put_in(variable, words[1]) ? 2 : 0;
    if (is_word(words[0], "at"))
        return variable->place == PLACE_MEMORY && put_at(contract, variable, words[1]) ? 2 : 0;
    if (is_word(words[0], "as"))
        return show_as(variable, words[1]) ? 2 : 0;
    if (is_word(words[0], "called")) {
        variable->label = contract_own(contract, g_strjoinv(" ", words + 1));
        return (int)g_strv_length(words);
    }
    if (is_word(words[1], "words"))
        variable->width = 2;
    else if (!is_word(words[1], "bytes"))
        return 0;
    return value_parse(NULL, words[0], &variable->count) && variable->count > 0 &&
                   variable->count <= MAX_BUFFER / variable->width
               ? 2
               : 0;
}

static void describe(ContractParse *parse, Variable *variable, const char *text, Span span) {
    g_auto(GStrv) words = split_words(text);
    for (char **word = words; *word;) {
        int taken = describe_step(parse->contract, variable, word);
        if (!taken) {
            g_autofree char *rest = g_strjoinv(" ", word);
            parse_refuse(parse, span, _("`%s` does not describe a variable"), rest);
            return;
        }
        word += taken;
    }
    if (variable->place < PLACE_MEMORY && variable_size(variable) > 1)
        parse_refuse(parse, span, _("a register holds only one byte"));
    if (variable->place == PLACE_MEMORY && variable->offset + variable_size(variable) > RAM_END)
        parse_refuse(parse, span, _("`%s` runs past the end of RAM, which is $07FF"),
                     variable->name);
}

size_t input_values_length(const char *text) {
    static GRegex *first_word;
    if (g_once_init_enter(&first_word))
        g_once_init_leave(&first_word,
                          g_regex_new("\\s(byte|word|signed|unstored|in|at|as|called)(\\s|$)",
                                      G_REGEX_CASELESS, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    return g_regex_match(first_word, text, 0, &match) &&
                   g_match_info_fetch_pos(match, 0, &start, NULL)
               ? (size_t)start
               : strlen(text);
}

static Variable *declare_input(ContractParse *parse, const IniEntry *entry) {
    Variable *variable = declare(parse, entry);
    if (!variable)
        return NULL;
    if (variable->is_input)
        parse_refuse(parse, entry->span, _("`%s` is already an input"), variable->name);
    variable->is_input = true;
    return variable;
}

static void declare_swept(ContractParse *parse, const IniEntry *entry) {
    Variable *variable = declare_input(parse, entry);
    if (!variable)
        return;
    describe(parse, variable, entry->value + input_values_length(entry->value), entry->span);
    if (variable->count)
        parse_refuse(parse, entry->span, _("a buffer cannot be swept: fill it in [given]"));
    if (++parse->contract->input_count > CONTRACT_MAX_INPUTS)
        parse_refuse(parse, entry->span, _("a contract may have 16 swept inputs at most"));
}

static void declare_output(ContractParse *parse, const IniEntry *entry) {
    Contract *contract = parse->contract;
    Variable *variable = declare(parse, entry);
    if (!variable)
        return;
    if (variable->is_output)
        parse_refuse(parse, entry->span, _("`%s` is already an output"), variable->name);
    else if (variable->place > PLACE_V && variable->place != PLACE_MEMORY)
        parse_refuse(parse, entry->span, _("a routine cannot write to `%s`"), variable->name);
    else if (contract->output_count == MAX_OUTPUTS)
        parse_refuse(parse, entry->span, _("a contract may have 32 outputs at most"));
    else
        contract->outputs[contract->output_count++] = variable;
    variable->is_output = true;
}

static void check_variable(ContractParse *parse, const Variable *variable) {
    Contract *contract = parse->contract;
    if (!variable->is_input && !variable->is_output)
        parse_refuse(parse, variable->span, _("`%s` is not in [inputs], [given] or [expect]"),
                     variable->name);
    for (const Variable *other = contract->variables; other < variable; other++)
        if (variable->place < PLACE_MEMORY && other->place == variable->place && other->is_input &&
            variable->is_input)
            parse_refuse(parse, variable->span, _("`%s` and `%s` are both given in %s"),
                         other->name, variable->name, place_name(variable->place));
    contract->given_places |= (uint32_t)variable->is_input << variable->place;
    contract->has_pads |= variable->place == PLACE_PAD_1 || variable->place == PLACE_PAD_2;
}

void parse_variables(ContractParse *parse) {
    Contract *contract = parse->contract;
    FOR_EACH_ENTRY (entry, parse, "variables") {
        if (contract_variable(contract, entry->spelled))
            parse_refuse(parse, entry->span, _("`%s` is already described"), entry->spelled);
        Variable *variable = declare(parse, entry);
        if (variable)
            describe(parse, variable, entry->value, entry->span);
    }
    FOR_EACH_ENTRY (entry, parse, "inputs")
        declare_swept(parse, entry);
    FOR_EACH_ENTRY (entry, parse, "given")
        declare_input(parse, entry);
    FOR_EACH_ENTRY (entry, parse, "expect")
        declare_output(parse, entry);
    for (int i = 0; i < contract->variable_count; i++)
        check_variable(parse, &contract->variables[i]);
    if (!contract->output_count)
        parse_refuse(parse, contract->span, _("the contract needs an output in [expect]"));
}

static void parse_keeps(ContractParse *parse, const IniEntry *entry) {
    Contract *contract = parse->contract;
    g_autofree char *capitals = g_ascii_strup(entry->value, -1);
    g_auto(GStrv) names = split_words(capitals);
    for (char **name = names; *name; name++) {
        Place place = place_named(*name);
        if (place == PLACE_MEMORY)
            parse_refuse(
                parse, entry->span,
                _("`keeps` takes A, X, Y, C, Z, N and V; inputs in memory are kept anyway"));
        for (int i = 0; i < contract->output_count; i++)
            if (contract->outputs[i]->place == place)
                parse_refuse(parse, entry->span, _("%s is an output, so it cannot be kept"), *name);
        contract->keeps |= 1U << place;
    }
}

static void parse_changes(ContractParse *parse, const IniEntry *entry) {
    g_auto(GStrv) names = split_words(entry->value);
    for (char **name = names; *name; name++) {
        const Variable *variable = contract_variable(parse->contract, *name);
        if (variable && variable->is_input)
            parse->contract->changes |= UINT64_C(1) << (variable - parse->contract->variables);
        else
            parse_refuse(parse, entry->span, _("`%s` is not an input"), *name);
    }
}

void parse_rules(ContractParse *parse) {
    IniSection *rules = ini_file_section(parse->file, "rules");
    parse->contract->cycle_limit = parse_integer(parse, rules, "cycles", 6, 60000, 2000);
    parse->contract->stack_limit = parse_integer(parse, rules, "stack", 0, 96, 32);
    const IniEntry *keeps = ini_section_entry(rules, "keeps");
    const IniEntry *changes = ini_section_entry(rules, "changes");
    if (keeps)
        parse_keeps(parse, keeps);
    if (changes)
        parse_changes(parse, changes);
}
