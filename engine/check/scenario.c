/* Builds an answer for its scenarios, and makes their runs. */
#include "engine/base/text.h"
#include "engine/check/inquest.h"
#include "engine/check/misuse_report.h"
#include "engine/check/scenario_run.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HARNESS_SCOPE "harness"

/* The last two are for a program that reads its junk, and might mind only a 0 or an $FF. */
enum { FILL_JUNK, FILL_FLIPPED, FILL_ZEROS, FILL_ONES, FILLS };
enum { JUNK_SEED = 6502 };

static const Scenario *scenario_at(const ScenarioSet *set, size_t index) {
    return set && index < set->scenarios->len ? set->scenarios->pdata[index] : NULL;
}

static const Scenario *find_scenario(const ScenarioSet *set, const char *id) {
    const Scenario *scenario;
    for (size_t i = 0; (scenario = scenario_at(set, i)); i++)
        if (g_str_equal(scenario->id, id))
            break;
    return scenario;
}

int scenarios_points(const ScenarioSet *set) {
    int points = 0;
    for (size_t i = 0; scenario_at(set, i); i++)
        points += scenario_at(set, i)->points;
    return points;
}

bool scenarios_has(const ScenarioSet *set, const char *id) {
    return find_scenario(set, id);
}

const char *scenarios_id(const ScenarioSet *set, size_t index) {
    return scenario_at(set, index) ? scenario_at(set, index)->id : NULL;
}

const char *scenarios_title(const ScenarioSet *set, size_t index) {
    return scenario_at(set, index) ? scenario_at(set, index)->title : NULL;
}

/* Building */

typedef struct {
    Program *program; /* with the harness */
    Probe probe;      /* with no console */
    uint8_t rom_use[PROGRAM_ROM_SIZE];
} Build;

static void build_free(Build *built) {
    program_unref(built->program);
    g_hash_table_unref(built->probe.symbols);
    g_free(built);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

static Program *assemble(const ScenarioSet *set, const CheckRequest *request, GBytes *text,
                         bool whole, Diagnostics *diagnostics) {
    bool rom = false;
    for (size_t i = 0; whole && scenario_at(set, i); i++)
        rom |= scenario_at(set, i)->power_on;
    return asm_build(
        &(AsmOptions){
            .sources = (AsmSource[]){{request->answer.path, text}, {0}},
            .reader = request->reader,
            .include_dirs = request->include_dirs,
            .binary_include_dirs = request->include_dirs,
            .rom = rom,
            .cancel = request->cancel,
        },
        diagnostics);
}

static Program *build_alone(const ScenarioSet *set, const CheckRequest *request,
                            Diagnostics *diagnostics) {
    return assemble(set, request, request->answer.text, !set->harness, diagnostics);
}

static GBytes *answer_text(const Program *alone, const char *path) {
    for (size_t i = 0; i < alone->file_count; i++)
        if (g_str_equal(alone->files[i].path, path))
            return alone->files[i].bytes;
    g_assert_not_reached();
}

/* The harness goes after the answer's last line, so that the answer's lines keep their numbers. The
 * jam between them stops code that runs off its end. */
static Program *build_with_harness(const ScenarioSet *set, const CheckRequest *request,
                                   const Program *alone, Diagnostics *diagnostics) {
    g_autofree char *answer = text_from_bytes(answer_text(alone, request->answer.path));
    /* `.end` would hide the harness too. */
    g_auto(GStrv) parts = g_regex_split_simple("^[ \\t]*\\.end[ \\t]*(?:;|$)", answer,
                                               G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
    g_autofree char *joined = g_strdup_printf(
        "%s\n.segment \"CODE\"\n.byte $02\n.scope " HARNESS_SCOPE "\n.include \"%s\"\n.endscope\n",
        *parts ? *parts : "", set->harness);
    g_autoptr(GBytes) text = text_to_bytes(joined);
    g_autoptr(Diagnostics) found = diagnostics_new();
    Program *program = assemble(set, request, text, true, found);
    if (!program)
        diagnostics_append(diagnostics, found);
    return program;
}

static bool find_names(const ScenarioSet *set, const CheckRequest *request, Probe *probe,
                       Diagnostics *diagnostics) {
    bool complete = true;
    for (guint i = 0; i < set->needed->len; i++) {
        const char *name = set->needed->pdata[i];
        const ProgramSymbol *symbol = probe_symbol(probe, name);
        g_hash_table_insert(probe->symbols, (char *)name, (ProgramSymbol *)symbol);
        if (symbol)
            continue;
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "missing-symbol", (Span){request->answer.path, 1, 1},
            _("this exercise needs a label or variable named `%s`, and there is none"), name);
        complete = false;
    }
    return complete;
}

static bool is_in_answer(const Program *alone, const char *file) {
    for (size_t i = 0; i < alone->file_count; i++)
        if (g_str_equal(alone->files[i].path, file))
            return true;
    return false;
}

static void map_rom(Build *built, const Program *alone) {
    const Program *program = built->program;
    for (size_t i = 0; i < program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i];
        if (!range->segment->on_cpu_bus || range->address < PROGRAM_ROM_START ||
            range->address + range->size > PROGRAM_ROM_START + PROGRAM_ROM_SIZE)
            continue;
        RomUse use = range->kind != BYTES_INSTRUCTION             ? ROM_DATA
                     : is_in_answer(alone, range->call_site.file) ? ROM_ANSWER_CODE
                                                                  : ROM_OTHER_CODE;
        memset(&built->rom_use[range->address - PROGRAM_ROM_START], use, range->size);
    }
}

static Build *build_new(const ScenarioSet *set, const CheckRequest *request, Program *alone,
                        Diagnostics *diagnostics) {
    g_autoptr(Program) program =
        set->harness ? build_with_harness(set, request, alone, diagnostics) : program_ref(alone);
    if (!program)
        return NULL;
    g_autoptr(Build) built = g_new0(Build, 1);
    built->program = g_steal_pointer(&program);
    built->probe = (Probe){NULL, built->program, set->harness ? HARNESS_SCOPE : NULL,
                           g_hash_table_new(g_str_hash, g_str_equal)};
    map_rom(built, alone);
    return find_names(set, request, &built->probe, diagnostics) ? g_steal_pointer(&built) : NULL;
}

/* Running */

/* With the second fill each bit of junk is the opposite of the first's. */
static void flip_junk(Nes *nes) {
    for (int address = 0; address < NES_RAM_SIZE; address++)
        nes_poke(nes, address, ~nes_peek(nes, address));
    for (int address = 0; address < 0x100; address++)
        nes_poke_oam(nes, address, ~nes_oam(nes)[address]);
    /* These two are different nametables under either mirroring. */
    for (int address = 0x2400; address < 0x2C00; address++)
        nes_poke_ppu(nes, address, ~nes_peek_ppu(nes, address));
    for (int entry = 0; entry < 32; entry++)
        if (entry < 16 || entry % 4)
            nes_poke_ppu(nes, 0x3F00 + entry, ~nes_peek_ppu(nes, 0x3F00 + entry) & 0x3F);
}

static void start_ready(Run *run, int fill, NesPower power) {
    Nes *nes = run->probe.nes;
    stage_load(nes, run->probe.program, power);
    NesRegisters registers = nes_registers(nes);
    uint8_t flip = fill % 2 ? 0xFF : 0;
    registers.a = 0xA7 ^ flip;
    registers.x = 0x4B ^ flip;
    registers.y = 0xD2 ^ flip;
    registers.p |= (FLAG_C | FLAG_Z | FLAG_V | FLAG_N) & flip;
    nes_set_registers(nes, registers);
}

static bool start(Run *run, int fill) {
    Nes *nes = run->probe.nes;
    bool shown = run->scenario->needs_picture || run->observer;
    nes_set_options(nes, (NesOptions){.no_picture = !shown, .no_sound = true, .watch = true});
    memset(&run->state, 0, sizeof run->state);
    run->edited = true;
    NesPower power = {JUNK_SEED, .filled = fill >= FILL_ZEROS,
                      .fill = fill == FILL_ONES ? 0xFF : 0};
    size_t size;
    const uint8_t *rom = g_bytes_get_data(run->probe.program->output, &size);
    bool loaded = run->scenario->power_on && nes_load(nes, rom, size, NULL) == NES_LOAD_OK;
    if (loaded)
        nes_power_on(nes, power);
    else
        start_ready(run, fill, power);
    if (fill == FILL_FLIPPED)
        flip_junk(nes);
    if (run->observer)
        run->observer->begin(run->observer->data, nes, (Program *)run->probe.program);
    return loaded || !run->scenario->power_on ||
           run_fail(
               run, "cartridge", -1,
               _("No console can load this ROM. Its header must start with \"NES\" and $1A, and give the sizes that the ROM has: 2 banks of program and 1 of tiles."));
}

static Run *run_new(const CheckRequest *request, const Build *built, Nes *nes) {
    Run *run = g_new0(Run, 1);
    run->request = request;
    run->probe = built->probe;
    run->probe.nes = nes;
    run->rom_use = built->rom_use;
    run->spare = scenario_spare_page(built->program);
    run->least_cycles = UINT64_MAX;
    return run;
}

/* Keeps the failure of the earliest run, with its hints. */
static void keep_failure(Run *run, int fill, GroupResult *group) {
    g_autoptr(Counterexample) failure = g_steal_pointer(&run->failure);
    failure->run = run->index * FILLS + fill;
    if (!group->counterexample || failure->run < group->counterexample->run) {
        g_clear_pointer(&group->counterexample, counterexample_free);
        group->counterexample = g_steal_pointer(&failure);
        g_ptr_array_set_size(group->hints, 0);
        for (guint i = 0; i < run->scenario->hints->len; i++) {
            char *hint = run_message(run, run->scenario->hints->pdata[i]);
            if (hint)
                g_ptr_array_add(group->hints, hint);
        }
    }
    run->compared = false;
}

static guint count_shared_steps(const Scenario *scenario) {
    guint count = 0;
    while (count < scenario->steps->len &&
           g_array_index(scenario->steps, ScenarioStep, count).kind != STEP_FOR)
        count++;
    return count;
}

/* Marks each run that fails. Returns false when runaway code made it give up. */
static bool run_fill(Run *run, int fill, bool *failed, GroupResult *group) {
    const Scenario *scenario = run->scenario;
    /* A snapshot has no picture, so a scenario that looks at pixels starts each run afresh. */
    guint shared = scenario->needs_picture ? 0 : count_shared_steps(scenario);
    run->index = 0;
    if (!start(run, fill) || !run_steps(run, 0, shared)) {
        memset(failed, true, scenario->runs);
        if (run->failure)
            keep_failure(run, fill, group);
        return true;
    }
    g_autofree NesState *console = g_memdup2(nes_state(run->probe.nes), sizeof *console);
    g_autofree RunState *state = g_memdup2(&run->state, sizeof *state);
    for (; run->index < scenario->runs && !request_cancelled(run->request); run->index++) {
        if (failed[run->index])
            continue;
        nes_restore(run->probe.nes, console);
        run->state = *state;
        if (run_steps(run, shared, scenario->steps->len) || !run->failure)
            continue;
        failed[run->index] = true;
        bool runaway = g_str_equal(run->failure->fault, "too-slow") ||
                       g_str_equal(run->failure->fault, "timeout");
        keep_failure(run, fill, group);
        if (runaway)
            return scenario->runs == 1;
    }
    return true;
}

static void grade_scenario(Run *run, GroupResult *group, Verdict *verdict) {
    g_autofree bool *failed = g_new0(bool, run->scenario->runs);
    bool finished = true;
    run->read_junk = false;
    for (int fill = 0; fill < (run->read_junk ? FILLS : FILL_ZEROS) && finished &&
                       !(run->scenario->runs == 1 && *failed);
         fill++)
        finished = run_fill(run, fill, failed, group);
    group->cases = finished ? run->scenario->runs : run->index + 1;
    for (uint64_t i = 0; i < group->cases; i++)
        group->failed += failed[i];
    group->passed = !group->failed && !request_cancelled(run->request);
    verdict->cases += group->cases;
    verdict->failed += group->failed;
    verdict->stopped_early |= !finished;
}

/* What to do about a broken rule, or NULL. The caller frees it. */
static char *rule_hint(const char *fault) {
    for (NesMisuseKind kind = 0; kind < NES_MISUSE_KINDS; kind++) {
        if (g_str_equal(fault, misuse_name(kind))) {
            g_autoptr(Diagnostics) report = diagnostics_new();
            misuse_report(&(NesMisuse){kind}, NULL, report);
            return g_strdup(((Diagnostic *)report->pdata[0])->fix);
        }
    }
    if (g_str_equal(fault, "wrong-return"))
        return g_strdup(_(
            "JSR pushes two bytes, which RTS pulls. An interrupt also pushes the flags, and only RTI pulls all three."));
    return g_strdup(fault_hint(fault));
}

/* A rule that breaks in several scenarios is not what any one of them is about, so their own hints
 * would mislead. */
static void add_rule_hints(GroupResult **groups, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Counterexample *failure = groups[i]->counterexample;
        char *hint = failure ? rule_hint(failure->fault) : NULL;
        if (!hint)
            continue;
        for (size_t j = 0; j < count; j++)
            if (j != i && groups[j]->counterexample &&
                g_str_equal(groups[j]->counterexample->fault, failure->fault))
                g_ptr_array_set_size(groups[i]->hints, 0);
        g_ptr_array_insert(groups[i]->hints, 0, hint);
    }
}

void scenarios_grade(const ScenarioSet *set, const CheckRequest *request, Verdict *verdict) {
    if (!set)
        return;
    bool alone = !verdict->program;
    if (alone && !diagnostics_first_error(verdict->diagnostics))
        verdict->program = build_alone(set, request, verdict->diagnostics);
    g_autoptr(Build) built = NULL;
    if (verdict->program && !diagnostics_first_error(verdict->diagnostics))
        built = build_new(set, request, verdict->program, verdict->diagnostics);
    g_autoptr(Nes) nes = nes_new();
    g_autofree Run *run = built ? run_new(request, built, nes) : NULL;
    for (size_t i = 0; scenario_at(set, i); i++) {
        const Scenario *scenario = scenario_at(set, i);
        GroupResult *group =
            verdict_add_group(verdict, scenario->id, scenario->title, scenario->points);
        if (run) {
            run->scenario = scenario;
            grade_scenario(run, group, verdict);
        }
    }
    size_t count = set->scenarios->len;
    add_rule_hints((GroupResult **)verdict->groups->pdata + verdict->groups->len - count, count);
    if (!run || !alone)
        return;
    verdict->bytes = program_code_size(verdict->program);
    verdict->min_cycles = MIN(run->least_cycles, run->most_cycles);
    verdict->max_cycles = run->most_cycles;
}

bool scenario_replay(const ScenarioSet *set, const CheckRequest *request, const char *id,
                     int number, Nes *nes, const ScenarioObserver *observer,
                     Counterexample **failure, Diagnostics *diagnostics) {
    g_autoptr(Program) alone = build_alone(set, request, diagnostics);
    g_autoptr(Build) built = alone ? build_new(set, request, alone, diagnostics) : NULL;
    if (!built)
        return false;
    g_autofree Run *run = run_new(request, built, nes);
    run->scenario = find_scenario(set, id);
    g_assert(run->scenario);
    run->observer = observer;
    run->index = number / FILLS;
    if (start(run, number % FILLS))
        run_steps(run, 0, run->scenario->steps->len);
    observer->state(observer->data, nes, run->edited);
    *failure = run->failure;
    return true;
}
