#include "engine/check/survey.h"

#include "engine/check/survey_results.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS = 400, MOST_STEPS = 20000, MOST_STEPS_IN_ALL = 4000000, ENTRY_STACK = 0xFD };
enum { FIRST_IN_RAM = PLACE_PAD_2 + 1, NO_ITEM = -1 };

typedef struct {
    const Program *program;
    Survey *survey;
    int item_at[RAM_SIZE];
    Trial trial;
    uint32_t seed;
    int steps;
    int *table_sizes; /* by symbol; 0 until it is needed */
    Results results;
} Surveyor;

static uint8_t roll(Surveyor *self) {
    return scramble(++self->seed);
}

/* Runs differ in style, so that small counts, extremes and equal values all turn up. */
static uint8_t draw(Surveyor *self, int run) {
    static const uint8_t edges[] = {0, 0, 1, 9, 0x7F, 0x80, 0xFE, 0xFF};
    switch (run % 5) {
    case 0: return roll(self) % 4;
    case 1: return edges[roll(self) % G_N_ELEMENTS(edges)];
    case 2: return scramble(run) + roll(self) % 8;
    default: return roll(self);
    }
}

static bool is_stack(uint16_t address) {
    return address >> 8 == STACK_START >> 8 && address > STACK_START + ENTRY_STACK / 2;
}

static void prepare(Surveyor *self, int run) {
    Trial *trial = &self->trial;
    for (int address = 0; address < RAM_SIZE; address++)
        trial->memory[address] = draw(self, run);
    for (int i = FIRST_IN_RAM; i < self->survey->item_count; i++) {
        const SurveyItem *item = &self->survey->items[i];
        for (int at = 1; item->is_pointer && at < item->size; at += 2)
            trial->memory[item->address + at] = (TABLES_START >> 8) + roll(self) % 16;
    }
    memset(&trial->memory[STACK_START + ENTRY_STACK + 1], RETURN_BYTE, 2);
    uint8_t *registers[] = {&trial->a, &trial->x, &trial->y, &trial->pads[0], &trial->pads[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(registers); i++)
        *registers[i] = draw(self, run);
    trial->status = roll(self);
}

int program_label_extent(const Program *program, const ProgramSymbol *label) {
    const ProgramSymbol *first = program_label_at(program, label->value);
    int end = label->value;
    for (const ProgramRange *range; end < ADDRESSES && (range = program_range_at(program, end)) &&
                                    range->kind != BYTES_INSTRUCTION &&
                                    program_label_at(program, end) == first;)
        end = (int)(range->address + range->size);
    return end - label->value;
}

/* A label on one byte may head a row of variables, so it says nothing of where they end. */
static bool strays(Surveyor *self, const ReplayStep *step) {
    AddressMode mode = step->opcode->mode;
    if (mode != MODE_ZERO_PAGE_X && mode != MODE_ZERO_PAGE_Y && mode != MODE_ABSOLUTE_X &&
        mode != MODE_ABSOLUTE_Y)
        return false;
    const ProgramRange *range = program_range_at(self->program, step->pc);
    const ProgramSymbol *table = range ? range->operand_symbol : NULL;
    if (!table || !table->segment)
        return false;
    int *size = &self->table_sizes[table - self->program->symbols];
    if (!*size)
        *size = program_label_extent(self->program, table);
    const ProgramRange *target = program_range_at(self->program, step->address);
    return !target || target->segment != table->segment || target->kind == BYTES_INSTRUCTION ||
           (*size > 1 && (step->address < table->value || step->address >= table->value + *size));
}

/* NULL for a run that does not return, or that strays. */
static Replay *run_once(Surveyor *self) {
    g_autoptr(Replay) replay = replay_new(&self->trial, true, MOST_STEPS);
    self->steps += (int)replay->steps->len;
    if (replay->pc != RETURN_ADDRESS || replay->registers.stack_pointer != ENTRY_STACK + 2)
        return NULL;
    for (int i = 0; i < (int)replay->steps->len; i++)
        if (strays(self, replay_step(replay, i)))
            return NULL;
    return g_steal_pointer(&replay);
}

/* The item that the instruction at `pc` means by `address`, made if need be. */
static int item_for(Surveyor *self, uint16_t pc, uint16_t address) {
    Survey *survey = self->survey;
    if (address >= RAM_SIZE || is_stack(address))
        return NO_ITEM;
    if (self->item_at[address] != NO_ITEM)
        return self->item_at[address];
    const ProgramRange *range = program_range_at(self->program, pc);
    const ProgramSymbol *symbol = range ? range->operand_symbol : NULL;
    if (!symbol || symbol->value > address ||
        (symbol->segment && !program_range_at(self->program, address)))
        symbol = NULL;
    if (program_range_at(self->program, address))
        symbol = program_label_at(self->program, address);
    uint16_t base = symbol                  ? symbol->value
                    : range && range->bytes ? instruction_decode(range->bytes, pc).operand
                                            : address;
    int index = FIRST_IN_RAM;
    while (index < survey->item_count && survey->items[index].address != base)
        index++;
    if (index == SURVEY_MAX_ITEMS || base > address)
        return NO_ITEM;
    SurveyItem *item = &survey->items[index];
    if (index == survey->item_count) {
        *item = (SurveyItem){
            symbol ? g_strdup(symbol->name) : g_strdup_printf("$%04X", base), PLACE_MEMORY, base,
            symbol && symbol->segment ? program_label_extent(self->program, symbol) : 0};
        survey->item_count++;
    }
    item->size = MAX(item->size, address - base + 1);
    return self->item_at[address] = index;
}

static bool is_indirect(const ReplayStep *step) {
    return step->opcode->mode == MODE_INDIRECT_X || step->opcode->mode == MODE_INDIRECT_Y;
}

/* The pointer may be a copy, so every word that came in with the same value is one too. */
static void note_pointer(Surveyor *self, const ReplayStep *step) {
    uint16_t target = step->address - (step->opcode->mode == MODE_INDIRECT_Y ? step->before.y : 0);
    int own = item_for(self, step->pc, step->pointer);
    if (own != NO_ITEM) { /* its high byte may have a name of its own */
        SurveyItem *item = &self->survey->items[own];
        item->size = MAX(item->size, step->pointer + 2 - item->address);
        self->item_at[step->pointer + 1] = own;
    }
    for (int i = FIRST_IN_RAM; i < self->survey->item_count; i++) {
        SurveyItem *item = &self->survey->items[i];
        const uint8_t *bytes = &self->trial.memory[item->address];
        bool is_source = item->size == 2 && (bytes[0] | bytes[1] << 8) == target &&
                         abs(bytes[0] - bytes[1]) > 8 && self->survey->runs % 5 > 2;
        if (i != own && !is_source)
            continue;
        item->is_pointer = true;
        item->reach = MAX(item->reach, (uint16_t)(step->address - target) + 1);
        item->writes_through |= step->opcode->access != ACCESS_READ;
    }
}

/* Notes what a step does to RAM. `written` is of this run so far. */
static void note_access(Surveyor *self, const ReplayStep *step, bool *written, GArray *read_first) {
    uint16_t reads[] = {step->address, step->pointer, (uint8_t)(step->pointer + 1)};
    bool direct = step->opcode->mode == MODE_ZERO_PAGE || step->opcode->mode == MODE_ABSOLUTE;
    if (is_indirect(step))
        note_pointer(self, step);
    for (int i = is_indirect(step); i < (is_indirect(step) ? 3 : 1); i++) {
        int index = step_reads(step, reads[i]) || step_writes(step, reads[i])
                        ? item_for(self, step->pc, reads[i])
                        : NO_ITEM;
        if (index == NO_ITEM)
            continue;
        SurveyItem *item = &self->survey->items[index];
        item->indexed |= !direct && !i;
        if (step_reads(step, reads[i]) && written[reads[i]])
            item->read_back |= step->opcode->access != ACCESS_MODIFY;
        else if (step_reads(step, reads[i]))
            g_array_append_val(read_first, reads[i]);
        if (!i && step_writes(step, reads[i]))
            item->written = written[reads[i]] = true;
    }
    uint16_t address = step->address;
    if (!is_indirect(step) && address >= RAM_MIRRORS_END && address < TABLES_START &&
        (address & ~1) != PAD_PORT)
        self->survey->hardware = address;
}

static uint32_t hash_of_writes_through(const Surveyor *self, const Replay *replay, int index) {
    uint32_t hash = 0;
    for (int i = 0; self->survey->items[index].writes_through && i < (int)replay->steps->len; i++) {
        const ReplayStep *step = replay_step(replay, i);
        if (is_indirect(step) && step->opcode->access != ACCESS_READ)
            hash = scramble(hash + (step->address << 8 | step->result));
    }
    return hash;
}

/* The items that two runs left differently. A source that both merely kept is not one. */
static uint64_t differences(const Surveyor *self, const Replay *one, const Replay *other,
                            int source, uint8_t first, uint8_t second, bool ignores_copies) {
    uint64_t items = 0;
    for (int at = 0; at < RAM_SIZE + PLACE_PAD_1; at++) {
        int index = at < RAM_SIZE ? self->item_at[at] : at - RAM_SIZE;
        uint8_t a = at < RAM_SIZE ? one->memory[at] : registers_get(&one->registers, index);
        uint8_t b = at < RAM_SIZE ? other->memory[at] : registers_get(&other->registers, index);
        if (index != NO_ITEM && a != b &&
            !((at == source || ignores_copies) && a == first && b == second))
            items |= UINT64_C(1) << index;
    }
    for (int i = FIRST_IN_RAM; i < self->survey->item_count; i++)
        if (hash_of_writes_through(self, one, i) != hash_of_writes_through(self, other, i))
            items |= UINT64_C(1) << i;
    return items;
}

static void vary_byte(Surveyor *self, const Replay *before, int index, int source, uint8_t *value) {
    uint8_t first = *value,
            second = *value ^= roll(self) % 2 ? 1 << roll(self) % 8 : roll(self) | 1;
    g_autoptr(Replay) after = run_once(self);
    *value = first;
    SurveyItem *item = &self->survey->items[index];
    /* A register that is borrowed and put back leaves copies about, and sets N and Z on return. */
    bool restored = index <= PLACE_Y && item->written && !item->changed;
    uint64_t noise = restored ? 1U << PLACE_N | 1U << PLACE_Z : 0;
    if (after)
        item->affects |= differences(self, before, after, source, first, second, restored) & ~noise;
}

static void vary_registers(Surveyor *self, const Replay *before) {
    Trial *trial = &self->trial;
    uint8_t *bytes[] = {[PLACE_A] = &trial->a,
                        &trial->x,
                        &trial->y,
                        [PLACE_PAD_1] = &trial->pads[0],
                        &trial->pads[1]};
    for (int place = PLACE_A; place <= PLACE_PAD_2; place++) {
        if (place <= PLACE_Y || place >= PLACE_PAD_1) {
            vary_byte(self, before, place, RAM_SIZE + place, bytes[place]);
            continue;
        }
        trial->status ^= place_flag(place);
        g_autoptr(Replay) after = run_once(self);
        trial->status ^= place_flag(place);
        uint8_t first = registers_get(&before->entry, place);
        if (after)
            self->survey->items[place].affects |=
                differences(self, before, after, RAM_SIZE + place, first, !first, false);
    }
}

static void study_run(Surveyor *self, const Replay *replay, bool varies) {
    Survey *survey = self->survey;
    bool written[RAM_SIZE] = {0};
    g_autoptr(GArray) read_first = g_array_new(false, false, sizeof(uint16_t));
    for (int i = 0; i < (int)replay->steps->len; i++) {
        const ReplayStep *step = replay_step(replay, i);
        note_access(self, step, written, read_first);
        survey->max_stack = MAX(survey->max_stack, ENTRY_STACK - step->after.stack_pointer);
        for (Place place = PLACE_A; place <= PLACE_V; place++)
            survey->items[place].written |= opcode_sets(step->opcode, place);
    }
    survey->returned++;
    survey->max_cycles = MAX(survey->max_cycles, replay->cycles);
    for (Place place = PLACE_A; place <= PLACE_V; place++)
        survey->items[place].changed |=
            registers_get(&replay->entry, place) != registers_get(&replay->registers, place);
    for (int address = 0; address < RAM_SIZE; address++)
        if (written[address] && replay->memory[address] != self->trial.memory[address])
            survey->items[self->item_at[address]].changed = true;
    if (!varies)
        return;
    results_add_run(&self->results, survey, self->item_at, replay);
    vary_registers(self, replay);
    for (guint i = 0; i < MIN(read_first->len, 8); i++) {
        uint16_t address =
            g_array_index(read_first, uint16_t, scramble(++self->seed) % read_first->len);
        vary_byte(self, replay, self->item_at[address], address, &self->trial.memory[address]);
    }
}

static int compare_items(const void *one, const void *other) {
    return ((const SurveyItem *)one)->address - ((const SurveyItem *)other)->address;
}

static void make_runs(Surveyor *self, bool varies) {
    memset(self->item_at, NO_ITEM, sizeof self->item_at);
    self->steps = 0;
    for (int run = 0; run < RUNS && self->steps < MOST_STEPS_IN_ALL; run++, self->survey->runs++) {
        prepare(self, self->survey->runs);
        g_autoptr(Replay) replay = run_once(self);
        if (replay)
            study_run(self, replay, varies);
    }
}

static void find_safe_range(Surveyor *self, SurveyItem *item, uint8_t *value) {
    int start = 0, longest = 0;
    for (int end = 0; end <= UINT8_MAX; end++) {
        *value = end;
        g_autoptr(Replay) replay = run_once(self);
        if (!replay) {
            start = end + 1;
        } else if (end - start >= longest) {
            longest = end - start + 1;
            item->low = start;
            item->high = end;
        }
    }
    *value = 1;
}

static void find_safe_ranges(Surveyor *self) {
    Trial *trial = &self->trial;
    uint8_t *registers[] = {&trial->a, &trial->x, &trial->y};
    trial->a = trial->x = trial->y = 1;
    for (int address = 0; address < RAM_SIZE; address++)
        if (!is_stack(address))
            trial->memory[address] = 1;
    SurveyItem *items = self->survey->items, *end = items + self->survey->item_count;
    for (const SurveyItem *item = items; item < end; item++)
        if (item->is_pointer)
            trial->memory[item->address + 1] = TABLES_START >> 8;
    for (SurveyItem *item = items; item < end; item++) {
        item->high = UINT8_MAX;
        if (item->affects && item->place <= PLACE_Y)
            find_safe_range(self, item, registers[item->place]);
        else if (item->affects && item->place == PLACE_MEMORY && item->size == 1)
            find_safe_range(self, item, &trial->memory[item->address]);
    }
}

Survey *survey_routine(const Program *program, uint16_t entry) {
    Survey *survey = g_new0(Survey, 1);
    for (Place place = PLACE_A; place <= PLACE_PAD_2; place++)
        survey->items[survey->item_count++] =
            (SurveyItem){g_strdup(place_name(place)), place, .size = 1};
    g_autofree Surveyor *self = g_new0(Surveyor, 1);
    self->program = program;
    self->survey = survey;
    g_autofree int *table_sizes = self->table_sizes = g_new0(int, program->symbol_count + 1);
    self->trial.pc = entry;
    self->trial.stack_pointer = ENTRY_STACK;
    for (int address = RAM_MIRRORS_END; address < PROGRAM_ROM_START; address++)
        self->trial.memory[address] = draw(self, address >> 8);
    memcpy(&self->trial.memory[PROGRAM_ROM_START], program->rom, PROGRAM_ROM_SIZE);

    /* The items are found and put in order first, since `affects` holds their indexes. */
    make_runs(self, false);
    qsort(survey->items + FIRST_IN_RAM, survey->item_count - FIRST_IN_RAM, sizeof(SurveyItem),
          compare_items);
    make_runs(self, true);
    results_settle(&self->results, survey);
    find_safe_ranges(self);
    return survey;
}

void survey_free(Survey *survey) {
    for (int i = 0; i < survey->item_count; i++)
        g_free(survey->items[i].name);
    g_free(survey);
}
