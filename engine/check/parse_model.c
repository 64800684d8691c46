/* Compiles a contract's ranges, tables and formulas under one set of constants. */
#include "engine/check/sections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { LOWEST_VALUE = -0x8000, HIGHEST_VALUE = 0xFFFF };
static const double most_combinations = 0x1p62;

typedef struct {
    ContractParse *parse;
    Contract *contract;
    Model *model;
    Scope *scope;
} ModelParse;

/* The pieces of `text` between the commas that are outside brackets. */
static char **split_list(const char *text, size_t length) {
    g_autoptr(GStrvBuilder) pieces = g_strv_builder_new();
    int depth = 0;
    for (size_t start = 0, at = 0; at <= length; at++) {
        depth += (text[at] == '(') - (text[at] == ')');
        if (at < length && (depth > 0 || (text[at] != ',' && text[at] != '\n')))
            continue;
        g_autofree char *piece = g_strstrip(g_strndup(text + start, at - start));
        if (*piece)
            g_strv_builder_add(pieces, piece);
        start = at + 1;
    }
    return g_strv_builder_end(pieces);
}

static const IniEntry *entry_spelled(IniSection *section, const char *name) {
    const IniEntry *entry;
    for (guint cursor = 0; (entry = ini_section_next(section, NULL, &cursor));)
        if (g_str_equal(entry->spelled, name))
            break;
    return entry;
}

static void define_constants(ModelParse *self, IniSection *set) {
    IniSection *first = ini_file_section(self->parse->file, "constants");
    const IniEntry *entry;
    for (guint cursor = 0; (entry = ini_section_next(set, NULL, &cursor));)
        if (!entry_spelled(first, entry->spelled) || entry_spelled(set, entry->spelled) != entry)
            parse_refuse(self->parse, entry->span,
                         _("`%s` is repeated, or is not in the first set of constants"),
                         entry->spelled);
    for (guint cursor = 0; (entry = ini_section_next(first, NULL, &cursor));) {
        const IniEntry *own = entry_spelled(set, entry->spelled) ?: entry;
        int32_t value = compile_constant(self->scope, own->value, own->span, NO_ELEMENT);
        scope_define_term(self->scope, own->spelled, own->span,
                          term_constant(&self->model->terms, value));
        g_string_append_printf(self->model->include, "%s = %d\n", own->spelled, value);
    }
}

static GArray *table_values(ModelParse *self, IniSection *section) {
    GArray *values = g_array_new(false, false, sizeof(int32_t));
    const IniEntry *bytes = ini_section_entry(section, "bytes");
    const IniEntry *formula = ini_section_entry(section, "formula");
    int size = parse_integer(self->parse, section, "size", 1, TABLES_SIZE, 0);
    g_auto(GStrv) listed = bytes ? split_list(bytes->value, strlen(bytes->value)) : NULL;
    if (bytes && *listed && !formula && !size) {
        for (char **text = listed; *text; text++) {
            int32_t value = compile_constant(self->scope, *text, bytes->span, NO_ELEMENT);
            if (value < INT8_MIN || value > UINT8_MAX)
                parse_refuse(self->parse, bytes->span, _("%d does not fit in a byte"), value);
            g_array_append_val(values, value);
        }
    } else if (formula && size && !bytes) {
        for (int element = 0; element < size; element++) {
            int32_t value = compile_constant(self->scope, formula->value, formula->span, element);
            value = value >= INT8_MIN && value < 0 ? value : value & 0xFF;
            g_array_append_val(values, value);
        }
    } else {
        parse_refuse(self->parse, section->span,
                     _("a table has either `bytes`, or a `size` and a `formula`"));
    }
    return values;
}

static void define_table(ModelParse *self, IniSection *section) {
    GArray *values = table_values(self, section);
    int address =
        parse_integer(self->parse, section, "at", TABLES_START, TABLES_START + TABLES_SIZE - 1, 0);
    for (guint i = 0; address && i < values->len; i++) {
        guint offset = address - TABLES_START + i;
        if (offset >= TABLES_SIZE ||
            g_array_index(self->model->table_memory, int32_t, offset) >= 0) {
            parse_refuse(self->parse, section->span,
                         _("this table overlaps another, or runs past $7FFF"));
            break;
        }
        g_array_index(self->model->table_memory, int32_t, offset) =
            g_array_index(values, int32_t, i) & 0xFF;
    }
    scope_define_table(self->scope, section->name, section->span,
                       terms_add_table(&self->model->terms, values), address);
}

static void add_range(ModelParse *self, GArray *values, const char *text, Span span) {
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    int32_t low = compile_constant(self->scope, ends[0], span, NO_ELEMENT);
    int32_t high = ends[1] ? compile_constant(self->scope, ends[1], span, NO_ELEMENT) : low;
    if (low > high || low < LOWEST_VALUE || high > HIGHEST_VALUE || values->len > HIGHEST_VALUE)
        parse_refuse(self->parse, span, _("`%s` is not a rising range that fits in two bytes"),
                     text);
    if (parse_failed(self->parse))
        return;
    guint start = values->len;
    int32_t *added = (int32_t *)g_array_set_size(values, start + high - low + 1)->data + start;
    for (int32_t value = low; value <= high; value++)
        *added++ = value;
}

static int compare_values(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
}

static void fit_variable(ModelParse *self, Variable *variable, const Input *input, Span span) {
    variable->is_signed |= input->low < 0;
    bool fits = variable_wrap(variable, input->low) == input->low &&
                variable_wrap(variable, input->high) == input->high;
    if (fits)
        return;
    if (variable->width == 1 && variable->place >= PLACE_MEMORY) {
        variable->width = 2;
        fit_variable(self, variable, input, span);
    } else {
        parse_refuse(self->parse, span, _("these values do not fit in `%s`"), variable->name);
    }
}

static void define_input(ModelParse *self, const IniEntry *entry, int index) {
    Contract *contract = self->contract;
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(int32_t));
    g_auto(GStrv) ranges = split_list(entry->value, input_values_length(entry->value));
    for (char **range = ranges; *range; range++)
        add_range(self, values, *range, entry->span);
    if (g_strv_length(ranges) > 1)
        g_array_sort(values, compare_values);
    const int32_t *list = (const int32_t *)values->data;
    for (guint i = 1; i < values->len; i++)
        if (list[i] == list[i - 1])
            parse_refuse(self->parse, entry->span, _("%d is listed twice"), list[i]);
    if (!values->len)
        parse_refuse(self->parse, entry->span, _("an input needs values, such as 0..255"));
    if (parse_failed(self->parse))
        return;

    const Variable *variable = contract_variable(contract, entry->spelled);
    Input *input = &self->model->inputs[index];
    *input = (Input){variable, list[0], list[values->len - 1], NULL, values->len};
    if (input->high - input->low >= (int32_t)input->count)
        input->values = contract_own(contract, g_memdup2(list, values->len * sizeof *list));
    fit_variable(self, &contract->variables[variable - contract->variables], input, entry->span);

    contract->pad_inputs |= (uint32_t)(variable->display == DISPLAY_PAD) << index;

    Load load = {variable, 0, term_input(&self->model->terms, index)};
    scope_define_term(self->scope, variable->name, entry->span, load.value);
    g_array_append_val(self->model->loads, load);
}

static void define_inputs(ModelParse *self) {
    int index = 0;
    double combinations = 1;
    FOR_EACH_ENTRY (entry, self->parse, "inputs") {
        define_input(self, entry, index);
        combinations *= self->model->inputs[index++].count;
        if (combinations > most_combinations)
            parse_refuse(
                self->parse, entry->span,
                _("the inputs have more than 2^62 combinations: give some of them by random()"));
    }
}

/* [let] and [given] may use each other, so their names are defined in the file's order. */
static void define_formulas(ModelParse *self) {
    const IniSection *lets = ini_file_section(self->parse->file, "let");
    const IniSection *givens = ini_file_section(self->parse->file, "given");
    bool lets_first = lets && givens && lets->span.line < givens->span.line;
    for (int turn = 0; turn < 2; turn++) {
        bool given = turn == lets_first;
        FOR_EACH_ENTRY (entry, self->parse, given ? "given" : "let")
            scope_define_formula(self->scope, entry,
                                 given ? contract_variable(self->contract, entry->spelled) : NULL);
    }
}

/* Swept inputs are loaded last, so that one can stand for a byte of a given buffer. */
static void compile_givens(ModelParse *self) {
    guint position = 0;
    FOR_EACH_ENTRY (entry, self->parse, "given") {
        const Variable *variable = contract_variable(self->contract, entry->spelled);
        for (int element = 0; element < MAX(variable->count, 1); element++) {
            Load load = {
                variable, element,
                compile_given(self->scope, variable, variable->count ? element : NO_ELEMENT)};
            g_array_insert_val(self->model->loads, position++, load);
        }
    }
}

static void compile_expectations(ModelParse *self) {
    int output = 0;
    FOR_EACH_ENTRY (entry, self->parse, "expect") {
        const Variable *variable = self->contract->outputs[output];
        bool from_solution = g_str_equal(entry->value, "solution");
        self->contract->needs_solution |= from_solution;
        for (int element = 0; element < MAX(variable->count, 1); element++) {
            Expectation expectation = {
                variable, element, output, from_solution,
                compile_accepted(self->scope, from_solution ? "0" : entry->value, entry->span,
                                 variable, variable->count ? element : NO_ELEMENT)};
            g_array_append_val(self->model->expectations, expectation);
        }
        output++;
    }
}

static TermId compile_key(ModelParse *self, IniSection *section, const char *key, int otherwise) {
    const IniEntry *entry = ini_section_entry(section, key);
    return entry ? compile_term(self->scope, entry->value, entry->span, NO_ELEMENT)
                 : term_constant(&self->model->terms, otherwise);
}

static void compile_hint(ModelParse *self, const IniEntry *hint) {
    for (const char *open = hint->value; (open = strchr(open, '{')) && strchr(open, '}'); open++) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        if (g_str_equal(name, "actual") || g_str_equal(name, "expected"))
            continue;
        Named named = {contract_variable(self->contract, name),
                       compile_term(self->scope, name, hint->span, NO_ELEMENT)};
        g_hash_table_insert(self->model->named, g_strdelimit(g_steal_pointer(&name), "\n", ' '),
                            g_memdup2(&named, sizeof named));
    }
}

static void compile_conditions(ModelParse *self) {
    IniFile *file = self->parse->file;
    Model *model = self->model;
    model->legal = compile_key(self, ini_file_section(file, "rules"), "legal", 1);
    model->behind = compile_key(self, ini_file_section(file, "map"), "behind", 0);
    guint cursor = 0;
    for (int i = 0; i < self->contract->group_count; i++) {
        IniSection *section = ini_file_next(file, "group", &cursor);
        model->group_when[i] = compile_key(self, section, "when", 1);
        for (guint at = 0; section && at < section->entries->len; at++) {
            const IniEntry *entry = section->entries->pdata[at];
            if (g_str_has_prefix(entry->key, "hint."))
                compile_hint(self, entry);
        }
    }
    cursor = 0;
    for (int i = 0; i < self->contract->subset_count; i++)
        model->subset_when[i] =
            compile_key(self, ini_file_next(file, "subset", &cursor), "when", 1);
}

void parse_model(ContractParse *parse, Model *model, IniSection *constants) {
    *model = (Model){
        .name = contract_keep(parse->contract, constants ? constants->name : ""),
        .include = g_string_new(NULL),
        .loads = g_array_new(false, false, sizeof(Load)),
        .expectations = g_array_new(false, false, sizeof(Expectation)),
        .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .table_memory = g_array_new(false, false, sizeof(int32_t)),
    };
    terms_init(&model->terms);
    if (ini_file_section(parse->file, "table")) {
        g_array_set_size(model->table_memory, TABLES_SIZE);
        memset(model->table_memory->data, 0xFF, TABLES_SIZE * sizeof(int32_t));
    }
    terms_add_table(&model->terms, model->table_memory); /* number 0, which peek() reads */

    g_autoptr(Scope) scope = scope_new(parse->contract, model, parse->diagnostics);
    ModelParse self = {parse, parse->contract, model, scope};
    define_constants(&self, constants);
    IniSection *table;
    for (guint cursor = 0; (table = ini_file_next(parse->file, "table", &cursor));)
        define_table(&self, table);
    define_inputs(&self);
    define_formulas(&self);
    compile_givens(&self);
    compile_expectations(&self);
    compile_conditions(&self);
    scope_check_unused(scope);
}
