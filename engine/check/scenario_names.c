/* What the names in a scenario's expressions stand for, beyond those of probe.h. */
#include "engine/check/scenario_run.h"

typedef enum {
    METER_CYCLES,
    METER_FRAMES,
    METER_NMIS,
    METER_LAG,
    METER_VBLANK_CYCLES,
    METER_ROM_SIZE,
    METER_SPARE,
    /* The rest take an index. */
    METER_READS,
    METER_WRITES,
    METER_WRITTEN,
    METER_HEADER,
    METER_RANDOM,
    METER_NONE,
} Meter;

static Meter find_meter(const char *name, bool indexed) {
    static const char *const names[METER_NONE] = {
        "cycles", "frames_run", "nmi_count", "lag_frames", "vblank_cycles", "rom_size",
        "spare",  "reads",      "writes",    "written",    "header",        "random",
    };
    for (Meter meter = indexed ? METER_READS : 0; meter < (indexed ? METER_NONE : METER_READS);
         meter++)
        if (*name == *names[meter] && g_str_equal(name, names[meter]))
            return meter;
    return METER_NONE;
}

bool scenario_has_meter(const char *name, bool indexed) {
    return find_meter(name, indexed) != METER_NONE;
}

int scenario_spare_page(const Program *program) {
    uint32_t end = 0x300;
    for (size_t i = 0; i < program->segment_count; i++) {
        const ProgramSegment *segment = &program->segments[i];
        if (segment->on_cpu_bus && segment->address < NES_RAM_SIZE && segment->size)
            end = MAX(end, segment->address + segment->size);
    }
    /* A variable may also be placed by a constant, as in `buffer = $0300`. */
    for (size_t i = 0; i < program->range_count; i++) {
        const ProgramSymbol *symbol = probe_addressed_symbol(&program->ranges[i]);
        if (symbol && symbol->value > 0 && symbol->value < NES_RAM_SIZE)
            end = MAX(end, (uint32_t)symbol->value + 1);
    }
    return (end + 0xFF) & ~0xFFU;
}

static uint8_t scramble(uint64_t number) {
    number = (number + 1) * 0x9E3779B97F4A7C15U;
    return (number ^ number >> 29) * 0xBF58476D1CE4E5B9U >> 56;
}

static int64_t read_meter(const Run *run, Meter meter, int64_t index) {
    const RunState *state = &run->state;
    size_t rom_size;
    const uint8_t *rom = g_bytes_get_data(run->probe.program->output, &rom_size);
    int slot = run_slot(index);
    switch (meter) {
    case METER_CYCLES: return state->cycles;
    case METER_FRAMES: return state->frames;
    case METER_NMIS: return state->nmis;
    case METER_LAG: return state->lag_frames;
    case METER_VBLANK_CYCLES: return state->vblank_cycles;
    case METER_ROM_SIZE: return rom_size;
    case METER_SPARE: return run->spare;
    case METER_READS: return slot < 0 ? 0 : state->counts.reads[slot];
    case METER_WRITES: return slot < 0 ? 0 : state->counts.writes[slot];
    case METER_WRITTEN:
        return slot >= 0 && state->last[slot].written ? state->last[slot].value : -1;
    case METER_HEADER: return (uint64_t)index < rom_size ? rom[index] : -1;
    default: return scramble(index);
    }
}

static bool look_up(void *data, const char *name, const int64_t *index, int64_t *value) {
    Run *run = data;
    const char *plain = name + (*name == '&');
    int own = index ? -1 : scenario_find_name(run->scenario, plain);
    if (own >= 0 && run->state.bound[own]) {
        *value = run->state.values[own];
        return true;
    }
    if (run->in_pad && !index && nes_button_named(name)) {
        *value = nes_button_named(name);
        return true;
    }
    Meter meter = find_meter(plain, index);
    if (meter == METER_NONE)
        return probe_read(&run->probe, name, index, value);
    *value = read_meter(run, meter, index ? *index : 0);
    return true;
}

bool run_evaluate(Run *run, const Formula *formula, int64_t *value) {
    return formula_evaluate(formula, look_up, run, value);
}

int64_t run_value(Run *run, const Formula *formula) {
    int64_t value;
    return run_evaluate(run, formula, &value) ? value : 0;
}
