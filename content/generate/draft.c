/* Completes a routine's contract from what it was seen to do. */
#include "content/generate/clauses.h"

#include <glib/gi18n-lib.h>

/* The more cases there are, and the longer the buffers, the fewer patterns are tried. */
enum { BYTES_TO_A_CASE = 8, MOST_BUFFER = 256, FEW_CASES = 1 << 12, MANY_CASES = 1 << 20 };

/* Where the bytes behind a pointer go. The first two cross a page. */
static const uint16_t pointer_targets[] = {0x04FC, 0x05FE, 0x0700};

typedef struct {
    Routine *routine;
    Pool *pool;
    const SurveyItem *items;
    int count;
    Span span;
    uint64_t outputs; /* a bit for each item */
    double cases;
    guint pointers;
    bool narrowed;
} Draft;

static bool is_output(const Draft *self, int index) {
    return self->outputs >> index & 1;
}

static void add(Draft *self, const char *section, const char *key, const char *value) {
    routine_add_clause(self->routine, section, key, value, self->span);
}

static void add_unchecked(Draft *self, const char *sentence) {
    add(self, "exercise", "unchecked", "");
    FOR_EACH (Clause, clause, self->routine->clauses)
        if (g_str_equal(clause->section, "exercise") && !strstr(clause->value, sentence))
            clause->value = g_strchug(pool_print(self->pool, "%s\n%s", clause->value, sentence));
}

/* What the routine's heading says that it returns, as in "Out: A = the remainder". */
static bool is_said_to_return(const Draft *self, const SurveyItem *item) {
    static const char *const flags[] = {
        [PLACE_C] = "C|[Cc]arry", [PLACE_Z] = "Z|zero flag", [PLACE_N] = "N", [PLACE_V] = "V"};
    const char *name = item->place > PLACE_Y && item->place <= PLACE_V
                           ? flags[item->place]
                           : item_name(self->pool, item);
    const char *pattern = pool_print(
        self->pool,
        "(?i:\\b(?:out|outputs?|exit)\\s*:|\\b(?:returns?|results?|leaves)\\b|->|=>)"
        "(?:(?!(?i:keep|preserv|clobber|destroy|chang|trash|spoil|uses|scratch|unchanged|\\bin\\s*:|"
        "\\binputs?\\b|\\bof\\b|\\bif\\b|\\bwhen\\b)|\\.\\s).)*?(?<![\\w$])(?:%s)\\b",
        name);
    const char *heading = pool_join(self->pool, self->routine->excerpt->heading, " ");
    if (!pool_match(self->pool, "\\w", heading) && self->routine->preamble)
        heading = pool_join(self->pool, self->routine->preamble, " ");
    const char *placed = pool_print(
        self->pool, "%s in %s\\b", item->affects ? "(?i:remainder|quotient|sum|answer)" : "", name);
    return pool_match(self->pool, pattern, heading) ||
           (item->place <= PLACE_Y && pool_match(self->pool, placed, heading));
}

static bool is_scratch(const Draft *self, const SurveyItem *item) {
    return item->is_pointer || (strchr(item->name, ':') && !item->affects) ||
           pool_match(self->pool, "(?i)te?mp|scratch", item->name);
}

static bool is_result(const Draft *self, int index) {
    const SurveyItem *item = &self->items[index];
    if (!item->changed || is_scratch(self, item))
        return false;
    if (item->place != PLACE_MEMORY)
        return item->place <= PLACE_C && item->left_unused && item->varies;
    if (item->affects >> index & 1)
        return item->varies;
    return item->left_unused && (item->varies || (!item->read_back && !item->affects));
}

/* Where nothing looks like a result, it is whatever comes out differently. */
static void choose_any_output(Draft *self) {
    for (int i = PLACE_MEMORY; i < self->count; i++)
        if (self->items[i].changed && self->items[i].varies && !is_scratch(self, &self->items[i]))
            self->outputs |= UINT64_C(1) << i;
    static const Place likeliest[] = {PLACE_X, PLACE_Y, PLACE_A, PLACE_C, PLACE_Z};
    for (size_t i = 0; i < G_N_ELEMENTS(likeliest) && !self->outputs; i++)
        if (self->items[likeliest[i]].changed && self->items[likeliest[i]].varies)
            self->outputs |= UINT64_C(1) << likeliest[i];
    for (int i = PLACE_A; i < self->count && !self->outputs; i++)
        if (self->items[i].changed)
            self->outputs |= UINT64_C(1) << i;
}

static void choose_outputs(Draft *self) {
    bool stated = routine_clause(self->routine, "expect", NULL), writes_through = false;
    for (int i = 0; i < self->count; i++) {
        const SurveyItem *item = &self->items[i];
        writes_through |= item->writes_through;
        if (stated ? clauses_cover(self->routine, "expect", item)
                   : is_result(self, i) || (item->changed && is_said_to_return(self, item)))
            self->outputs |= UINT64_C(1) << i;
    }
    if (!stated && !self->outputs && !writes_through)
        choose_any_output(self);
}

static bool is_buffer(const SurveyItem *item) {
    return item->size > 2 || (item->size == 2 && item->indexed);
}

/* Hexadecimal shows a word's two bytes, which matters unless the word is only a total. */
static bool reads_best_in_hex(const Draft *self, const SurveyItem *item, const char *range) {
    if (range)
        return strchr(range, '$');
    FOR_EACH (const Clause, clause, self->routine->clauses)
        if (g_str_equal(clause->section, "inputs") && strstr(clause->value, "$FFFF"))
            return true;
    return item->is_pointer || pool_match(self->pool, "(?i)ptr|point|addr", item->name);
}

static void declare(Draft *self, const SurveyItem *item) {
    Pool *pool = self->pool;
    const char *name = item_name(pool, item);
    const char *range = routine_clause(self->routine, "inputs", name);
    GPtrArray *words = pool_list(pool);
    if (is_buffer(item) && !range)
        list_add(words, pool_print(pool, "%d bytes", item->size));
    else if (item->size == 2)
        list_add(words, reads_best_in_hex(self, item, range) ? "word as hex" : "word");
    else if (item->place == PLACE_MEMORY && !range &&
             routine_clause(self->routine, "inputs", "pad1"))
        list_add(words, "as binary");
    if (item->place == PLACE_MEMORY && !g_str_equal(name, item->name))
        list_add(words, pool_print(pool, "at $%04X", item->address));
    if (item->place == PLACE_PAD_1 || item->place == PLACE_PAD_2)
        list_add(words, pool_print(pool, "in %s", item->name));
    if (words->len)
        add(self, "variables", name, pool_join(pool, words, " "));
}

/* A byte whose bits are tested one by one is shown as bits, or as the buttons that they are. */
static const char *display_of(const Draft *self, const SurveyItem *item) {
    static const char *const directions[] = {"right", "left", "down", "up"};
    const Program *program = self->routine->source->program;
    int tested = 0, named = 0;
    for (size_t i = 0; i + 1 < program->range_count; i++) {
        const ProgramRange *load = &program->ranges[i], *test = load + 1;
        if (load->kind != BYTES_INSTRUCTION || test->kind != BYTES_INSTRUCTION || !test->bytes ||
            !load->operand_symbol || load->operand_symbol->value != item->address ||
            test->bytes[0] != opcode_find(OP_AND, MODE_IMMEDIATE) ||
            __builtin_popcount(test->bytes[1]) != 1)
            continue;
        tested |= test->bytes[1];
        size_t bit = __builtin_ctz(test->bytes[1]);
        if (test->operand_symbol && bit < G_N_ELEMENTS(directions) &&
            strcasestr(test->operand_symbol->name, directions[bit]))
            named++;
    }
    return item->place != PLACE_MEMORY ? ""
           : named > 1                 ? " as pad"
           : tested & (tested - 1)     ? " as binary"
                                       : "";
}

/* Some patterns crowd the ends of the range, where carries and ties are. A search for a zero needs
 * one to find, and is the usual reason that a run does not end. */
static void fill_buffer(Draft *self, const char *name, int size, int low, int high) {
    Routine *routine = self->routine;
    Pool *pool = self->pool;
    MadeUp *buffer = POOL_NEW(pool, MadeUp);
    *buffer = (MadeUp){name, low, high,
                       routine->survey->returned < routine->survey->runs && !self->narrowed};
    list_add(routine->made_up, buffer);
    self->cases *= MAX(size / BYTES_TO_A_CASE, 1);
    const char *pattern = routine->pattern;
    const char *byte = pool_print(pool, "random(%s, i, %u)", pattern, routine->made_up->len);
    const char *usual =
        high - low == UINT8_MAX
            ? pool_print(pool, "%s & pick(%s .mod 4, 255, 3, 127, 31)", byte, pattern)
            : pool_print(pool, "%d + %s .mod %d", low, byte, high - low + 1);
    add(self, "given", name,
        pool_print(pool, "if(%s%s = %d, %d, %s = %d, %d,\n%s .mod 8 = 6, %d - (%s & 1),\n%s)",
                   buffer->ends_with_zero ? pool_print(pool, "i = %d, 0, ", size - 1) : "", pattern,
                   PATTERN_LOWEST, low, pattern, PATTERN_HIGHEST, high, pattern, high, byte,
                   usual));
}

/* Whether a clause gives an input one range of plain numbers. */
static bool read_range(const Draft *self, const Clause *clause, int32_t *low, int32_t *high) {
    const char *first = pool_match(self->pool, "^([^\\s.]+) *\\.\\. *[^\\s.]+$", clause->value);
    return g_str_equal(clause->section, "inputs") && first && value_parse(NULL, first, low) &&
           value_parse(NULL, pool_match(self->pool, "[^\\s.]+$", clause->value), high);
}

/* The range that an author gives to a buffer is that of each of its bytes. */
static void take_buffer_range(Draft *self, const SurveyItem *item) {
    const char *name = item_name(self->pool, item);
    int32_t low, high;
    FOR_EACH (Clause, clause, self->routine->clauses)
        if (g_str_equal(clause->key, name) && read_range(self, clause, &low, &high) && low >= 0 &&
            low < high && high <= UINT8_MAX) {
            g_ptr_array_remove(self->routine->clauses, clause);
            fill_buffer(self, name, item->size, low, high);
            return;
        }
}

static void give_pointer(Draft *self, const SurveyItem *item) {
    Pool *pool = self->pool;
    const char *name = item_name(pool, item), *bytes = pool_print(pool, "%s_bytes", name);
    if (self->pointers == G_N_ELEMENTS(pointer_targets)) {
        ROUTINE_REFUSE(self->routine, "needs-table", self->span,
                       _("say what `%s` points at, with `;@table` and `;@given`"), name);
        return;
    }
    int target = pointer_targets[self->pointers++], size = MIN(item->reach, MOST_BUFFER);
    add(self, "given", name, pool_print(pool, "$%04X", target));
    add(self, "variables", bytes, pool_print(pool, "%d bytes at $%04X", size, target));
    fill_buffer(self, bytes, size, 0, UINT8_MAX);
    add_unchecked(self, pool_print(pool, _("%s always points at $%04X."), name, target));
    if (item->writes_through)
        add(self, "expect", bytes, "solution");
}

static void add_range(Draft *self, const SurveyItem *item, bool matters) {
    Pool *pool = self->pool;
    const char *name = item_name(pool, item);
    int high = item->size == 2 ? UINT16_MAX : item->high;
    if (!matters) {
        add(self, "inputs", name, item->size == 2 ? "0, $FFFF" : "0, 255");
        return;
    }
    add(self, "inputs", name,
        item->size == 2 ? "$0000..$FFFF"
                        : pool_print(pool, "%d..%d%s", item->low, high, display_of(self, item)));
    self->cases *= high - item->low + 1;
    if (item->low || item->high < UINT8_MAX) {
        self->narrowed = true;
        add_unchecked(
            self,
            pool_print(
                pool,
                _("%s is kept to %d..%d: just outside that, a run went past the end of a table or did not return."),
                name, item->low, high));
    }
}

static bool all_have_formulas(const Routine *routine) {
    FOR_EACH (const Clause, clause, routine->clauses)
        if (g_str_equal(clause->section, "expect") && g_str_equal(clause->value, "solution"))
            return false;
    return routine_clause(routine, "expect", NULL);
}

static bool matters(const Draft *self, const SurveyItem *item) {
    uint64_t results = self->outputs;
    for (int i = 0; i < self->count; i++)
        results |= (uint64_t)self->items[i].writes_through << i;
    bool is_flag = item->place > PLACE_Y && item->place <= PLACE_V;
    bool holds_data = item->is_pointer || is_buffer(item);
    /* What no formula names cannot matter, and the proof will say so if it does. */
    return clauses_mention(self->routine, item_name(self->pool, item)) ||
           (item->affects & results && !is_flag &&
            (holds_data || !all_have_formulas(self->routine)));
}

/* An output that is not always set must be given, so that it can be seen to stay as it was. */
static void add_input(Draft *self, int index) {
    const SurveyItem *item = &self->items[index];
    const char *name = item_name(self->pool, item);
    bool may_stay = is_output(self, index) && !item->always_written &&
                    !all_have_formulas(self->routine) &&
                    (item->place <= PLACE_Y || item->place == PLACE_MEMORY);
    if (item->size > 2 && item->indexed)
        take_buffer_range(self, item);
    if (clauses_cover(self->routine, "inputs", item) ||
        clauses_cover(self->routine, "given", item) || !(may_stay || matters(self, item)))
        return;
    if (item->is_pointer && item->size == 2)
        give_pointer(self, item);
    else if (is_buffer(item))
        fill_buffer(self, name, item->size, 0, UINT8_MAX);
    else if (item->place > PLACE_Y && item->place <= PLACE_V)
        add(self, "inputs", name, "0..1");
    else
        add_range(self, item, matters(self, item));
}

static void add_inputs(Draft *self) {
    bool is_taken = program_symbol(self->routine->source->program, "pattern") ||
                    routine_clause(self->routine, "inputs", "pattern");
    self->routine->pattern = is_taken ? "made_up_pattern" : "pattern";
    g_autoptr(GPtrArray) stated = g_ptr_array_copy(self->routine->clauses, NULL, NULL);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < self->count; i++)
            if ((is_buffer(&self->items[i]) || self->items[i].is_pointer) == pass)
                add_input(self, i);
    int32_t low, high;
    FOR_EACH (const Clause, clause, self->routine->clauses)
        if (g_str_equal(clause->section, "inputs") && g_ptr_array_find(stated, clause, NULL))
            self->cases *= read_range(self, clause, &low, &high) ? high - low + 1 : 128;
    if (self->routine->made_up->len)
        add(self, "inputs", self->routine->pattern,
            self->cases <= FEW_CASES    ? "0..255 unstored"
            : self->cases <= MANY_CASES ? "0..15 unstored"
                                        : "0, 1, 4, 5 unstored");
    /* A sweep is quickest when what steers the routine changes slowest. */
    FOR_EACH (const Clause, clause, self->routine->clauses)
        if (!g_ptr_array_find(stated, clause, NULL) &&
            pool_match(self->pool, " (?:as pad|as binary|unstored)$", clause->value))
            g_ptr_array_insert(self->routine->clauses, 0,
                               g_ptr_array_steal_index(self->routine->clauses, clause_index));
}

static void add_rules(Draft *self) {
    GPtrArray *keeps = pool_list(self->pool), *changes = pool_list(self->pool);
    for (int i = 0; i < self->count; i++) {
        const SurveyItem *item = &self->items[i];
        const char *name = item_name(self->pool, item);
        bool is_input = routine_clause(self->routine, "inputs", name) ||
                        routine_clause(self->routine, "given", name);
        if (is_input || routine_clause(self->routine, "expect", name))
            declare(self, item);
        if (is_output(self, i))
            continue;
        if (item->place <= PLACE_Y && !item->changed && (item->place != PLACE_A || item->written))
            list_add(keeps, name);
        if (item->place == PLACE_MEMORY && item->changed && is_input)
            list_add(changes, name);
    }
    if (keeps->len)
        add(self, "rules", "keeps", pool_join(self->pool, keeps, " "));
    if (changes->len)
        add(self, "rules", "changes", pool_join(self->pool, changes, " "));
    if (self->routine->survey->max_stack > 16)
        add(self, "rules", "stack", "96");
}

static bool refuse_hardware(Routine *routine, uint16_t address, Span span) {
    ROUTINE_REFUSE(routine, "uses-hardware", span,
                   _("`%s` uses the register at $%04X, so it has no result that a sweep can check"),
                   routine->name, address);
    return false;
}

/* Its code is read first, since a routine that waits for the PPU is slow to give up on. */
static bool take_survey(Routine *routine) {
    const Program *program = routine->source->program;
    for (size_t i = 0; i < program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i];
        if (range->kind != BYTES_INSTRUCTION || !range->bytes)
            continue;
        Instruction instruction = instruction_decode(range->bytes, range->address);
        if (instruction.mode >= MODE_ABSOLUTE && instruction.operand >= RAM_MIRRORS_END &&
            instruction.operand < PAD_PORT)
            return refuse_hardware(routine, instruction.operand,
                                   source_line_at(routine->source, range->address)->origin);
    }
    const ProgramSymbol *entry = program_symbol(program, routine->name);
    const Survey *survey = routine->survey =
        POOL_KEEP(routine->runs, survey_routine(program, entry ? entry->value : 0), survey_free);
    if (survey->hardware)
        return refuse_hardware(routine, survey->hardware, routine->excerpt->span);
    if (!survey->returned)
        ROUTINE_REFUSE(
            routine, "never-returns", routine->excerpt->span,
            _("`%s` never returned to its caller, or always ran past the end of a table"),
            routine->name);
    return survey->returned;
}

bool routine_draft(Routine *routine) {
    if (!take_survey(routine) || !clauses_from_notes(routine))
        return false;
    const Survey *survey = routine->survey;
    Draft draft = {
        routine,   routine->pool, survey->items, survey->item_count, routine->excerpt->span,
        .cases = 1};
    choose_outputs(&draft);
    for (int i = 0; i < survey->item_count; i++)
        if (is_output(&draft, i) && !clauses_cover(routine, "expect", &survey->items[i]))
            add(&draft, "expect", item_name(routine->pool, &survey->items[i]), "solution");
    add_inputs(&draft);
    add_rules(&draft);
    if (!routine_clause(routine, "expect", NULL))
        ROUTINE_REFUSE(routine, "no-output", draft.span, _("`%s` changes nothing"), routine->name);
    return !diagnostics_first_error(routine->diagnostics);
}
