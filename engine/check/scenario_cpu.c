/* The steps that let the CPU run, and the rules that hold while it does. */
#include "engine/check/misuse_report.h"
#include "engine/check/scenario_run.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { PPU_STATUS = 0x2002, OAM_DMA = 0x4014, OAM_DMA_CYCLES = 514, MASK_RENDERING = 0x18 };

int run_slot(int64_t address) {
    if (address < 0 || address >= 0x4020)
        return -1;
    if (address < 0x2000)
        return address % NES_RAM_SIZE;
    return NES_RAM_SIZE + (address < 0x4000 ? address % 8 : 8 + address % 32);
}

static RomUse rom_use(const Run *run, uint16_t address) {
    return address >= PROGRAM_ROM_START ? run->rom_use[address - PROGRAM_ROM_START] : ROM_UNUSED;
}

static void count_accesses(Run *run, const NesStep *step) {
    RunState *state = &run->state;
    for (int i = 0; i < step->access_count; i++) {
        const NesAccess *access = &step->accesses[i];
        int slot = run_slot(access->address);
        if (access->kind == NES_ACCESS_WRITE || slot >= NES_RAM_SIZE)
            state->commotion +=
                access->address == PPU_STATUS && access->kind == NES_ACCESS_READ ? 1 : 2;
        if (slot >= 0 && access->kind == NES_ACCESS_READ)
            state->counts.reads[slot]++;
        if (slot < 0 || access->kind != NES_ACCESS_WRITE)
            continue;
        state->counts.writes[slot]++;
        state->last[slot].written = true;
        state->last[slot].value = access->value;
        state->last[slot].pc = step->pc;
        bool copies = access->address == OAM_DMA;
        if (state->in_nmi && (copies || access->address >> 13 == 1)) {
            int taken = nes_time(run->probe.nes).cycle - state->nmi_began + copies * OAM_DMA_CYCLES;
            state->vblank_cycles = MAX(state->vblank_cycles, taken);
        }
    }
}

static void follow_nmi(Run *run, const NesStep *step) {
    RunState *state = &run->state;
    const Nes *nes = run->probe.nes;
    if (step->kind == NES_STEP_NMI) {
        state->nmis++;
        state->lag_frames += !state->loop.waiting && nes_video(nes).mask & MASK_RENDERING;
        state->in_nmi = true;
        state->nmi_began = nes_time(nes).cycle - step->cycles;
    } else if (step->kind == NES_STEP_INSTRUCTION && opcodes[step->opcode].mnemonic == OP_RTI) {
        state->in_nmi = false;
    }
}

static void follow_loop(RunState *state, const NesStep *step, NesRegisters after) {
    uint8_t flags_at_top = state->loop.top.p;
    bool came_round = wait_loop_follow(&state->loop, step->pc, after);
    state->idle =
        came_round && state->loop.waiting && after.p == flags_at_top && state->commotion <= 1;
    state->commotion = came_round ? 0 : MIN(state->commotion, 2);
}

/* Most of a frame goes by in a loop that waits, and one turn of that shows all that the rest would.
 */
static void skip_idle_turns(Run *run) {
    if (run->state.idle && !run->scenario->counts_reads)
        run->state.cycles += nes_hurry(run->probe.nes);
}

static bool check_misuse(Run *run) {
    size_t count;
    const NesMisuse *found = nes_misuses(run->probe.nes, &count);
    while (run->state.misuses_seen < count) {
        const NesMisuse *misuse = &found[run->state.misuses_seen++];
        run->read_junk |= misuse->kind == NES_MISUSE_UNSET_RAM;
        if (!(run->scenario->allowed & 1U << misuse->kind)) {
            g_autofree char *words = misuse_words(misuse);
            return run_fail(run, misuse_name(misuse->kind), misuse->place.pc,
                            _("This would go wrong on a real console: %s."), words);
        }
    }
    return true;
}

/* Code may hide in `.byte` lines or be copied to RAM, so only a byte that nobody made is refused.
 */
static bool can_run(const Run *run, uint16_t pc) {
    if (pc >= PROGRAM_ROM_START)
        return rom_use(run, pc) != ROM_UNUSED;
    return pc >= 0x6000 || (pc < 0x2000 && run->state.last[run_slot(pc)].written);
}

static bool fail_lost(Run *run, Mnemonic last, uint16_t pc) {
    int32_t blamed = run->state.blamed;
    if (last == OP_RTS || last == OP_RTI)
        return run_fail(
            run, "stack-unbalanced", blamed,
            _("The return went to $%04X, where there is no code. Does each push have its pull?"),
            pc);
    if (last == OP_JMP || last == OP_JSR)
        return run_fail(run, "bad-jump", blamed,
                        _("The program jumped to $%04X, where there is no code."), pc);
    return run_fail(
        run, "runs-off-the-end", blamed,
        _("The CPU ran on past the end of the code. Is an RTS, an RTI or a JMP missing?"));
}

static bool check_next(Run *run, const NesStep *step, uint16_t pc) {
    Mnemonic next = opcodes[nes_peek(run->probe.nes, pc)].mnemonic;
    bool stops = next == OP_BRK || next == OP_JAM;
    if (can_run(run, pc) && !stops)
        return true;
    if (stops && rom_use(run, pc) >= ROM_OTHER_CODE)
        return run_fail(run, "brk", pc, _("The program reached an instruction that stops it."));
    if (step->kind != NES_STEP_INSTRUCTION)
        return run_fail(run, "vector", -1,
                        step->kind == NES_STEP_NMI
                            ? _("An NMI came, and its vector at $FFFA does not point to code.")
                            : _("An IRQ came, and its vector at $FFFE does not point to code."));
    return fail_lost(run, opcodes[step->opcode].mnemonic, pc);
}

static void show_observer(Run *run) {
    if (run->observer)
        run->observer->state(run->observer->data, run->probe.nes, run->edited);
    run->edited = false;
}

static bool end_frame(Run *run) {
    run->state.frames++;
    show_observer(run);
    return !request_cancelled(run->request) && run_check_always(run);
}

static bool take_step(Run *run, NesStep *step) {
    nes_step(run->probe.nes, step);
    run->state.cycles += step->cycles;
    if (rom_use(run, step->pc) == ROM_ANSWER_CODE)
        run->state.blamed = step->pc;
    count_accesses(run, step);
    follow_nmi(run, step);
    follow_loop(&run->state, step, nes_registers(run->probe.nes));
    return !step->frame_ended || end_frame(run);
}

static bool check_step(Run *run, const NesStep *step) {
    return check_next(run, step, nes_registers(run->probe.nes).pc) && check_misuse(run);
}

static bool advance(Run *run) {
    NesStep step;
    return take_step(run, &step) && check_step(run, &step);
}

static bool begin(Run *run) {
    memset(&run->state.counts, 0, sizeof run->state.counts);
    run->state.cycles = 0;
    run->state.idle = false;
    run->state.commotion = 2;
    if (run->edited)
        show_observer(run);
    return can_run(run, nes_registers(run->probe.nes).pc) ||
           run_fail(run, "vector", -1, _("The reset vector at $FFFC does not point to code."));
}

static void note_changes(Run *run, NesRegisters before) {
    NesRegisters after = nes_registers(run->probe.nes);
    const bool changed[] = {before.a != after.a, before.x != after.x, before.y != after.y};
    for (size_t i = 0; i < G_N_ELEMENTS(changed); i++)
        if (changed[i])
            run->state.changed_by[i] = before.pc;
}

static bool check_kept(Run *run, const char *name, const char *keeps, NesRegisters before) {
    NesRegisters after = nes_registers(run->probe.nes);
    const uint8_t was[] = {before.a, before.x, before.y}, now[] = {after.a, after.x, after.y};
    for (int i = 0; i < 3; i++)
        if (strchr(keeps, "AXY"[i]) && was[i] != now[i])
            return run_fail(run, "lost-register", run->state.changed_by[i],
                            _("`%s` must keep %c, and changed it from %d to %d."), name, "AXY"[i],
                            was[i], now[i]);
    return true;
}

/* A return with nothing of the routine's own on the stack is its last. */
static bool check_return(Run *run, const char *name, Mnemonic last, bool interrupt,
                         NesRegisters caller) {
    NesRegisters now = nes_registers(run->probe.nes);
    if (now.pc == caller.pc && now.s == caller.s)
        return check_misuse(run) &&
               check_kept(run, name, interrupt ? "AXY" : run->scenario->keeps, caller);
    if (interrupt != (last == OP_RTI))
        return run_fail(run, "wrong-return", run->state.blamed,
                        interrupt ? _("`%s` is an interrupt handler, so it must end with RTI.")
                                  : _("`%s` is called with JSR, so it must end with RTS."),
                        name);
    return run_fail(run, "stack-unbalanced", run->state.blamed,
                    _("`%s` did not return to its caller. Does each push have its pull?"), name);
}

bool run_call(Run *run, const char *name, uint16_t address, bool interrupt) {
    Nes *nes = run->probe.nes;
    if (rom_use(run, address) < ROM_DATA)
        return run_fail(run, "runs-off-the-end", -1, _("There is no code at `%s`."), name);
    NesRegisters caller = nes_registers(nes);
    (interrupt ? stage_interrupt : stage_call)(nes, address);
    uint8_t floor = nes_registers(nes).s;
    run->edited = true;
    run->state.in_nmi |= interrupt;
    if (interrupt)
        run->state.nmi_began = nes_time(nes).cycle;
    begin(run);
    while (run->state.cycles < (uint64_t)run->scenario->limit) {
        NesRegisters before = nes_registers(nes);
        int depth = floor - before.s;
        NesStep step;
        if (!take_step(run, &step))
            return false;
        note_changes(run, before);
        Mnemonic last = step.kind == NES_STEP_INSTRUCTION ? opcodes[step.opcode].mnemonic : OP_NOP;
        if (depth <= 0 && (last == OP_RTS || last == OP_RTI)) {
            run->least_cycles = MIN(run->least_cycles, run->state.cycles);
            run->most_cycles = MAX(run->most_cycles, run->state.cycles);
            return check_return(run, name, last, interrupt, caller);
        }
        if (!check_step(run, &step))
            return false;
        skip_idle_turns(run);
    }
    return run_fail(run, "too-slow", run->state.blamed, _("`%s` had not returned after %d cycles."),
                    name, run->scenario->limit);
}

/* Whether its value may change while the CPU is idle. */
static bool follows_the_clock(const Formula *formula) {
    static const char *const names[] = {"cycles",   "scanline", "vblank", "pixel", "ppu_address",
                                        "sounding", "ram",      "word",   NULL};
    return formula && ((formula->name && g_strv_contains(names, formula->name)) ||
                       follows_the_clock(formula->left) || follows_the_clock(formula->right));
}

bool run_wait(Run *run, const ScenarioStep *step) {
    int last_frame = run->state.frames + step->frames;
    bool going = begin(run), may_skip = !follows_the_clock(step->value);
    while (going && !run_value(run, step->value)) {
        if (run->state.frames >= last_frame)
            return run_fail_condition(run, step);
        if (may_skip)
            skip_idle_turns(run);
        going = advance(run);
    }
    return going;
}

bool run_frames(Run *run, int64_t count) {
    int first_frame = run->state.frames;
    bool going = begin(run);
    while (going && run->state.frames - first_frame < count) {
        skip_idle_turns(run);
        going = advance(run);
    }
    return going;
}

bool run_instructions(Run *run, int64_t count) {
    bool going = begin(run);
    for (int64_t i = 0; going && i < count; i++)
        going = advance(run);
    return going;
}
