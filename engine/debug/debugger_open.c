/* The ways into a debugger. */
#include "engine/cpu/opcodes.h"
#include "engine/debug/debugger_private.h"

enum { SNIPPET_CYCLES = 2000000, CARTRIDGE_RAM = 0x6000 };

Debugger *debugger_allocate(void) {
    Debugger *debugger = g_new0(Debugger, 1);
    debugger->probe.nes = nes_new();
    debugger->timeline = timeline_new();
    debugger->rows = g_array_new(FALSE, FALSE, sizeof(TraceRow));
    debugger->hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    debugger->watchpoints = g_ptr_array_new_with_free_func(watchpoint_free);
    debugger->stack_top = 0xFF;
    return debugger;
}

void debugger_set_program(Debugger *debugger, Program *program) {
    debugger->probe.program = debugger->program = program ? program_ref(program) : NULL;
    debugger->range_breaks = program ? g_new0(bool, 2 * program->range_count) : NULL;
}

void debugger_free(Debugger *debugger) {
    if (!debugger)
        return;
    nes_free(debugger->probe.nes);
    g_clear_pointer(&debugger->program, program_unref);
    timeline_free(debugger->timeline);
    g_array_unref(debugger->rows);
    g_array_unref(debugger->hits);
    g_ptr_array_unref(debugger->watchpoints);
    g_free(debugger->range_breaks);
    g_free(debugger);
}

/* Runs the call once, so that the timeline has all of it and ends where it does. For the first
 * `sure_cycles` it is known to go on, even through code that is written as data. */
static void record_call(Debugger *debugger, uint16_t return_address, int sure_cycles,
                        int cycle_limit) {
    Nes *nes = debugger->probe.nes;
    debugger->stack_top = nes_registers(nes).s;
    timeline_note_edit(debugger->timeline, nes);
    uint64_t start = nes_time(nes).cycle;
    for (int taken = 0; nes_registers(nes).pc != return_address && taken <= cycle_limit &&
                        (taken < sure_cycles || trace_can_go_on(&debugger->probe));
         taken = nes_time(nes).cycle - start) {
        nes_step(nes, NULL);
        timeline_follow(debugger->timeline, nes);
    }
}

Debugger *debugger_new_routine(Program *program, uint16_t entry) {
    Debugger *debugger = debugger_allocate();
    debugger_set_program(debugger, program);
    stage_load(debugger->probe.nes, program, (NesPower){.filled = true});
    stage_call(debugger->probe.nes, entry);
    record_call(debugger, STAGE_IDLE, 0, SNIPPET_CYCLES);
    debugger_seek(debugger, 0);
    return debugger;
}

Debugger *debugger_new_trial(const Trial *trial) {
    Debugger *debugger = debugger_allocate();
    Nes *nes = debugger->probe.nes;
    debugger_set_program(debugger, trial->program);
    stage_load(nes, trial->program, (NesPower){.filled = true});
    for (int address = 0; address < PROGRAM_ROM_START; address++)
        if (address < NES_RAM_SIZE || address >= CARTRIDGE_RAM)
            nes_poke(nes, address, trial->memory[address]);
    for (size_t pad = 0; pad < G_N_ELEMENTS(trial->pads); pad++)
        nes_set_pad(nes, pad, trial->pads[pad]);
    nes_set_registers(nes,
                      (NesRegisters){trial->pc, trial->a, trial->x, trial->y, trial->stack_pointer,
                                     (trial->status & FLAG_ALL) | FLAG_U});
    record_call(debugger, trial->return_address, trial->failure ? 0 : trial->cycles,
                trial->cycle_limit);
    debugger_seek(debugger, UINT64_MAX);
    return debugger;
}

static void begin_replay(void *data, const Nes *nes, Program *program) {
    Debugger *debugger = data;
    debugger_set_program(debugger, program);
    if (nes_registers(nes).pc == STAGE_IDLE)
        debugger->stack_top = STAGE_STACK;
}

static void follow_replay(void *data, const Nes *nes, bool edited) {
    Debugger *debugger = data;
    (edited ? timeline_note_edit : timeline_follow)(debugger->timeline, nes);
}

Debugger *debugger_new_scenario(const ScenarioSet *set, const CheckRequest *request, const char *id,
                                int run, Counterexample **failure, Diagnostics *diagnostics) {
    g_autoptr(Debugger) debugger = debugger_allocate();
    ScenarioObserver observer = {begin_replay, follow_replay, debugger};
    if (!scenario_replay(set, request, id, run, debugger->probe.nes, &observer, failure,
                         diagnostics))
        return NULL;
    debugger->has_console = true;
    debugger_seek(debugger, UINT64_MAX);
    return g_steal_pointer(&debugger);
}

Debugger *debugger_new_console(GBytes *rom, Program *program, const Nes *from,
                               const Timeline *past) {
    g_autoptr(Debugger) debugger = debugger_allocate();
    Nes *nes = debugger->probe.nes;
    nes_set_options(nes, from ? nes_options(from) : (NesOptions){.watch = program});
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(rom, &size);
    if (nes_load(nes, bytes, size, NULL) != NES_LOAD_OK)
        return NULL;
    debugger_set_program(debugger, program);
    debugger->live = debugger->has_console = true;
    if (from)
        nes_restore(nes, nes_state(from));
    if (from && past) {
        timeline_free(debugger->timeline);
        debugger->timeline = timeline_copy(past);
    }
    timeline_note_edit(debugger->timeline, nes);
    debugger_seek(debugger, UINT64_MAX);
    return g_steal_pointer(&debugger);
}
