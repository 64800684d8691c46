/* The lanes against second opinions, on seeded random programs and formulas. */
#include "engine/check/job.h"
#include "engine/check/replay.h"
#include "engine/check/stage.h"
#include "tests/engine/check/grading.h"
#include "tests/support/support.h"

#include <stdlib.h>

enum { PROGRAMS = 40, JUNK_PROGRAMS = 150, FORMULAS = 60, PAGE = 0x300, TABLE_SIZE = 768 };

typedef struct {
    GRand *random;
    GString *text;
    int labels, zero_page; /* the bytes of it that operands name */
} Writer;

static int roll(Writer *writer, int sides) {
    return g_rand_int_range(writer->random, 0, sides);
}

#define EMIT(...) g_string_append_printf(writer->text, __VA_ARGS__)

/* Pointers are first aimed at the page of RAM or at the table, at a place that differs by lane. */
static void write_access(Writer *writer, const Opcode *opcode) {
    const char *name = mnemonics[opcode->mnemonic].name;
    bool in_rom = opcode->access == ACCESS_READ && roll(writer, 2);
    const char *base = in_rom ? "table" : "page";
    const char *aim = in_rom ? "lda #>table\nadc #0" : "lda #>page";
    int near = roll(writer, writer->zero_page), any = roll(writer, 256);
    switch (opcode->mode) {
    case MODE_IMMEDIATE: EMIT("%s #%d\n", name, any); break;
    case MODE_ZERO_PAGE: EMIT("%s zero+%d\n", name, near); break;
    case MODE_ZERO_PAGE_X: EMIT("%s zero+%d,x\n", name, near); break;
    case MODE_ZERO_PAGE_Y: EMIT("%s zero+%d,y\n", name, near); break;
    case MODE_ABSOLUTE: EMIT("%s %s+%d\n", name, base, near); break;
    case MODE_ABSOLUTE_X: EMIT("%s %s+%d,x\n", name, base, any); break;
    case MODE_ABSOLUTE_Y: EMIT("%s %s+%d,y\n", name, base, any); break;
    case MODE_INDIRECT_X:
        EMIT("pha\ntxa\nand #2\ntax\n%s\nsta $%02X\nsta $%02X\npla\n%s ($%02X,x)\n", aim,
             (uint8_t)(any + 1), (uint8_t)(any + 3), name, any);
        break;
    case MODE_INDIRECT_Y:
        EMIT("pha\n%s\nsta $%02X\npla\n%s ($%02X),y\n", aim, (uint8_t)(any + 1), name, any);
        break;
    default: EMIT("%s\n", name); break;
    }
}

static void write_block(Writer *writer, int length, int depth);

/* Whatever moves the program counter or the stack is wrapped round a block, so that it ends well.
 */
static void write_instruction(Writer *writer, const Opcode *opcode, int depth) {
    int label = writer->labels++;
    g_autofree char *after = NULL;
    switch (opcode->mode == MODE_RELATIVE ? OP_BNE : opcode->mnemonic) {
    case OP_BRK: return;
    case OP_BNE:
        EMIT("%s l%d\n", mnemonics[opcode->mnemonic].name, label);
        after = g_strdup_printf("l%d:\n", label);
        break;
    case OP_JMP:
        EMIT(
            "lda #<l%d\nadc #0\nsta page+$FF\nlda #>l%d\nadc #0\nsta page\njmp (page+$FF)\nl%d: nop\n",
            label, label, label);
        break;
    case OP_JSR:
    case OP_RTS:
        EMIT("jsr l%d\njmp m%d\nl%d:\n", label, label, label);
        after = g_strdup_printf("rts\nm%d:\n", label);
        break;
    case OP_RTI:
        EMIT("lda #>l%d\npha\nlda #<l%d\npha\ntya\npha\nrti\nl%d:\n", label, label, label);
        break;
    case OP_PHA:
    case OP_PHP:
    case OP_PLA:
    case OP_PLP:
        EMIT(roll(writer, 2) ? "pha\n" : "php\n");
        after = g_strdup(roll(writer, 2) ? "pla\n" : "plp\n");
        break;
    case OP_TSX:
    case OP_TXS:
        EMIT("pha\ntsx\ninc $0101,x\nbcc l%d\ndex\nl%d: txs\nbcc m%d\npla\nm%d: pla\n", label,
             label, label, label);
        break;
    case OP_NOP:
        EMIT("and #3\nl%d: pha\n", label);
        after = g_strdup_printf("pla\nsec\nsbc #1\nbcs l%d\n", label);
        break;
    default: write_access(writer, opcode); break;
    }
    if (after) {
        write_block(writer, depth < 2 ? 2 : 0, depth + 1);
        EMIT("%s", after);
    }
}

static void write_block(Writer *writer, int length, int depth) {
    while (length > 0) {
        const Opcode *opcode = &opcodes[roll(writer, 256)];
        if (opcode->official) {
            write_instruction(writer, opcode, depth);
            length--;
        }
    }
}

static const char *random_program(guint32 seed, int length, int zero_page) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer *writer = &(Writer){random, g_string_new(NULL), 0, zero_page};
    EMIT(".zeropage\nzero: .res 256\n.bss\npage: .res 512\n.code\n.res %d\ntable:\n",
         roll(writer, 256));
    EMIT(".repeat %d, i\n.byte <(i * i * 7 / 3 + %u)\n.endrepeat\nroutine:\n", TABLE_SIZE, seed);
    write_block(writer, length, 0);
    EMIT("rts\n");
    g_test_queue_free(writer->text->str);
    return g_string_free(writer->text, false);
}

#define VARIABLES                                                                                  \
    "[variables]\nzero = 256 bytes\npage = 512 bytes\n[inputs]\nseed = 0..255 unstored\n"
#define GIVEN                                                                                      \
    "[given]\nA = random(seed, 1)\nY = random(seed, 2)\nZ = seed & 1\nN = seed & 2\npage = random(seed, 3, i)\n"
#define OUTPUTS                                                                                    \
    "[expect]\nA = any\nY = any\nC = any\nZ = any\nN = any\nV = any\nzero = any\npage = any\n"

static void start_job(Job *job, const CheckRequest *request) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    if (!job_init(job, request, 0, NULL, diagnostics))
        g_error("%s", diagnostics_format(diagnostics));
}

static const Expectation *expectation_at(const Job *job, guint index) {
    return &g_array_index(job->model->expectations, Expectation, index);
}

/* Returns the cycles that the whole console took. */
static int run_on_console(Nes *nes, const Trial *trial, bool *opcodes_run) {
    for (int address = 0; address < PAGE + 512; address++)
        nes_poke(nes, address, trial->memory[address]);
    nes_set_registers(nes, (NesRegisters){trial->pc, trial->a, trial->x, trial->y,
                                          trial->stack_pointer, trial->status});
    int cycles = 0;
    for (NesStep step; nes_registers(nes).pc != trial->return_address; cycles += step.cycles) {
        nes_step(nes, &step);
        opcodes_run[step.opcode] = true;
    }
    return cycles;
}

static void assert_lane_is_console(const Job *job, Bench *bench, int lane, const Nes *nes) {
    NesRegisters end = nes_registers(nes);
    for (guint i = 0; i < job->model->expectations->len; i++) {
        const Expectation *output = expectation_at(job, i);
        Place place = output->variable->place;
        int wanted =
            place == PLACE_MEMORY
                ? nes_ram(nes)[subject_address(job->answer, output->variable, output->element)]
                : registers_get(&(Registers){end.a, end.x, end.y, end.p}, place);
        g_assert_cmpint(job->kernel->output(bench, false, output, lane, &(int32_t){0}), ==, wanted);
    }
}

/* A lane's cycles show in whether it breaks each of two limits. */
static void assert_cycles(const Job *job, Bench *bench, LaneSet all, int lane, int cycles) {
    for (int over = 0; over < 2; over++) {
        LaneOutcome outcome;
        job->answer->cycle_limit = cycles - over;
        job->kernel->run(bench, all, &(Start){job->states[0]}, &outcome);
        g_assert_cmpint(lanes_has(&outcome.broke, lane), ==, over);
    }
    job->answer->cycle_limit = job->contract->cycle_limit;
}

static void compare_program(const CheckRequest *request, Nes *nes, int first_lane,
                            bool *opcodes_run) {
    g_auto(Job) job;
    start_job(&job, request);
    stage_load(nes, job.answer->program, (NesPower){0});
    Bench *bench = job_open_bench(&job);
    LaneSet all = job.kernel->load(bench, 0)->legal;
    g_autofree Trial *trial = g_new0(Trial, 1);
    for (int lane = first_lane; lane < LANES; lane += PROGRAMS) {
        Case which = job_case(&job, 0, lane, &job.states[0]);
        g_autofree int32_t *terms = terms_evaluate(&job.model->terms, which.values);
        trial_prepare(trial, job.answer, &which, terms);
        assert_cycles(&job, bench, all, lane, run_on_console(nes, trial, opcodes_run));
        LaneOutcome outcome;
        job.kernel->run(bench, all, &(Start){which.entry, true}, &outcome);
        g_assert_false(lanes_any(outcome.failed));
        assert_lane_is_console(&job, bench, lane, nes);
    }
    job.kernel->close(bench);
}

static bool skips(InstructionSet set) {
    if (!instruction_set_available(set))
        g_test_skip("this processor lacks the instruction set");
    return g_test_failed() || !instruction_set_available(set);
}

static void test_against_the_console(const void *data) {
    InstructionSet set = GPOINTER_TO_INT(data);
    if (skips(set))
        return;
    g_autoptr(Contract) contract = contract_with(
        VARIABLES GIVEN
        "X = random(seed, 4)\nC = seed & 4\nV = seed & 8\nzero = random(seed, 5, i)\n" OUTPUTS
        "X = any\n[rules]\ncycles = 20000");
    g_autoptr(Nes) nes = nes_new();
    nes_set_options(nes, (NesOptions){.no_picture = true, .no_sound = true});
    bool opcodes_run[256] = {0};
    for (int i = 0; i < PROGRAMS; i++) {
        CheckRequest request = request_for_text(contract, random_program(set * 1000 + i, 60, 256));
        request.instruction_set = set;
        compare_program(&request, nes, i, opcodes_run);
    }
    for (int code = 1; code < 256; code++)
        g_assert_cmpint(opcodes_run[code], ==, opcodes[code].official);
}

typedef struct {
    int32_t value, known;
} Output;

/* Returns how many outputs were partly unknown in a lane that was cleared of doubt. */
static int compare_entry_states(const Job *job, Bench *bench, int lane, Proof proof) {
    LaneSet all = job->kernel->load(bench, 0)->legal;
    LaneOutcome first, other;
    job->kernel->run(bench, all, &(Start){job->states[0], true, .proof = proof}, &first);
    if (lanes_has(&first.doubts[DOUBT_ALL].lanes, lane) || first.forks)
        return 0;
    guint count = job->model->expectations->len;
    g_autofree Output *outputs = g_new(Output, count);
    int partly_known = 0;
    for (guint i = 0; i < count; i++) {
        outputs[i].value =
            job->kernel->output(bench, false, expectation_at(job, i), lane, &outputs[i].known);
        partly_known += outputs[i].known != 0 && outputs[i].known != 0xFF;
    }
    for (int state = 1; state < job->state_count; state++) {
        job->kernel->run(bench, all, &(Start){job->states[state]}, &other);
        if (!lanes_has(&first.doubts[DOUBT_KEEPS].lanes, lane))
            g_assert_cmpint(lanes_has(&other.lost, lane), ==, lanes_has(&first.lost, lane));
        for (guint i = 0; i < count; i++) {
            int32_t value =
                job->kernel->output(bench, false, expectation_at(job, i), lane, &(int32_t){0});
            g_assert_cmphex(value & outputs[i].known, ==, outputs[i].value & outputs[i].known);
        }
    }
    return partly_known;
}

/* Whatever a run calls known is the same in every entry state. */
static void test_known_bits(void) {
    g_autoptr(Contract) contract = contract_with(VARIABLES GIVEN OUTPUTS "[rules]\nkeeps = X");
    int partly_known = 0;
    for (int i = 0; i < JUNK_PROGRAMS; i++) {
        CheckRequest request = request_for_text(contract, random_program(i, 3 + i % 8, 2));
        g_auto(Job) job;
        start_job(&job, &request);
        Bench *bench = job_open_bench(&job);
        for (int lane = i % 100; lane < LANES; lane += 100)
            partly_known += compare_entry_states(&job, bench, lane, i % 3);
        job.kernel->close(bench);
    }
    g_assert_cmpint(partly_known, >, JUNK_PROGRAMS / 4);
}

/* Junk is folded into A in one order and taken out in another, with now and then a slip. */
static const char *mixing_program(guint32 seed) {
    static const char *const forms[][2] = {
        {"eor", "eor"}, {"clc\nadc", "sec\nsbc"}, {"clc\nsbc", "sec\nadc"}};
    static const char *const slips[] = {"eor #3",
                                        "clc\nadc #1",
                                        "asl",
                                        "and #$7F",
                                        "adc zero+1",
                                        "inc zero",
                                        "sta zero+2",
                                        "eor page",
                                        "tax",
                                        "txa",
                                        "cpy #99\nbcc *+4\neor zero",
                                        "bit zero\nbvc *+4\ninc zero+1",
                                        "bit zero\nbmi *+3\ntay"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer *writer = &(Writer){random, g_string_new(NULL)};
    EMIT(".zeropage\nzero: .res 256\n.bss\npage: .res 512\n.code\nroutine:\n");
    int form = roll(writer, 3), turn = roll(writer, 3);
    for (int step = 0; step < 6; step++) {
        EMIT("%s zero+%d\n", forms[roll(writer, 12) ? form : roll(writer, 3)][step / 3],
             (step + step / 3 * turn) % 3);
        if (!roll(writer, 5))
            EMIT("%s\n", slips[roll(writer, G_N_ELEMENTS(slips))]);
    }
    EMIT("rts\n");
    g_test_queue_free(writer->text->str);
    return g_string_free(writer->text, false);
}

static void test_mixtures(void) {
    g_autoptr(Contract) contract = contract_with(VARIABLES GIVEN OUTPUTS "[rules]\nkeeps = X");
    int programs = g_test_thorough() ? 5000 : JUNK_PROGRAMS, cancelled = 0;
    for (int i = 0; i < programs; i++) {
        CheckRequest request = request_for_text(contract, mixing_program(i));
        g_auto(Job) job;
        start_job(&job, &request);
        Bench *bench = job_open_bench(&job);
        compare_entry_states(&job, bench, i % LANES, PROOF_BY_SKIPPING);
        int32_t known;
        job.kernel->run(bench, lanes_only(0),
                        &(Start){job.states[0], true, .proof = PROOF_BY_SKIPPING},
                        &(LaneOutcome){0});
        job.kernel->output(bench, false, expectation_at(&job, 0), 0, &known);
        cancelled += known == 0xFF;
        job.kernel->close(bench);
    }
    g_assert_cmpint(cancelled, >, programs / 8);
}

static const char *branching_program(guint32 seed) {
    static const char *const lines[] = {
        "lda %s",   "lda %s",   "sta %s", "sta %s",   "eor %s",        "eor %s",   "and %s",
        "ora %s",   "adc %s",   "sbc %s", "cmp %s",   "bit %s",        "inc %s",   "lsr %s",
        "rol %s",   "ldy %s",   "clc",    "sec",      "asl",           "ror",      "tya",
        "and #$81", "ora #$F0", "lda #7", "cmp #$80", "lda routine,y", "pha\nplp", "php\npla",
        "bcc :+",   "bcs :+",   "beq :+", "bne :+",   "bmi :+",        "bvc :+",   ":",
        ":",        ":",        ":",      ":"};
    static const char *const names[] = {"first", "second", "given", "spare"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer *writer = &(Writer){random, g_string_new("sta spare\nsta given\ntay\n")};
    for (int length = 3 + roll(writer, 10); length > 0; length--) {
        EMIT(lines[roll(writer, G_N_ELEMENTS(lines))], names[roll(writer, G_N_ELEMENTS(names))]);
        EMIT("\n");
    }
    g_autofree char *code = g_string_free(g_string_append(writer->text, ": rts\n.res 256"), false);
    return routine_text("first second given spare", code);
}

/* Each program is its own oracle, so it passes just when its junk does not matter. */
static void test_passes_hold(void) {
    g_autoptr(Contract) contract = contract_with(
        "[inputs]\nA = 0, 1, 127, 200\n[expect]\nA = solution\nC = solution\nspare = solution\n"
        "[group a]\ntitle = t\noutputs = A\n[group c]\ntitle = t\noutputs = C\n[group s]\ntitle = t\n");
    int programs = g_test_thorough() ? 5000 : JUNK_PROGRAMS, passes = 0;
    for (int i = 0; i < programs; i++) {
        CheckRequest request = request_for_text(contract, branching_program(i));
        request.solution = request.answer;
        g_autoptr(Verdict) verdict = check_answer(&request);
        g_assert_cmpint(verdict->kind, !=, VERDICT_ERROR);
        g_auto(Job) job;
        start_job(&job, &request);
        Bench *bench = job_open_bench(&job);
        const Batch *batch = job.kernel->load(bench, 0);
        for (uint32_t state = 0; state < 1024; state++) {
            Start start = {.entry = {.status = scramble(state), .stack_pointer = 0xF0}};
            entry_set(&start.entry, state / 256 % 2, state);
            entry_set(&start.entry, 1 - state / 256 % 2, state < 512 ? scramble(~state) : state);
            LaneOutcome outcome;
            job.kernel->run(bench, batch->legal, &start, &outcome);
            for (int group = 0; group < contract->group_count; group++)
                if (lanes_any(job_group_failures(&job, batch, &outcome, group)))
                    g_assert_false(((GroupResult *)verdict->groups->pdata[group])->passed);
        }
        job.kernel->close(bench);
        passes += verdict->score;
    }
    g_assert_cmpint(passes, >, programs);
}

static void write_formula(Writer *writer, int depth) {
    static const char *const leaves[] = {"outer", "middle", "inner", "inner",    "0",
                                         "-1",    "7",      "300",   "$80000000"};
    static const char *const forms[] = {"(@ + @)",
                                        "(@ - @)",
                                        "(@ * @)",
                                        "(@ / (@ + inner))",
                                        "(@ .mod (@ + middle))",
                                        "(@ & @)",
                                        "(@ | @)",
                                        "(@ ^ @)",
                                        "(@ << @)",
                                        "(@ >> @)",
                                        "(@ = @)",
                                        "(@ <> @)",
                                        "(@ < @)",
                                        "(@ > @)",
                                        "(@ <= @)",
                                        "(@ >= @)",
                                        "(@ && @)",
                                        "(@ || @)",
                                        "(@ .xor @)",
                                        ".min(@, @)",
                                        ".max(@, @)",
                                        "if(@, @, @)",
                                        "random(@)",
                                        "few[@]",
                                        "(>@)",
                                        "(~@)",
                                        "abs(@)"};
    const char *form = depth ? forms[roll(writer, G_N_ELEMENTS(forms))]
                             : leaves[roll(writer, G_N_ELEMENTS(leaves))];
    for (; *form; form++)
        if (*form == '@')
            write_formula(writer, roll(writer, depth));
        else
            EMIT("%c", *form);
}

static void compare_batch(const Job *job, Bench *bench, uint64_t number) {
    const Batch *batch = job->kernel->load(bench, number);
    int lane;
    FOR_EACH_LANE (lane, batch->legal) {
        Case which = job_case(job, number, lane, &job->states[0]);
        g_autofree int32_t *terms = terms_evaluate(&job->model->terms, which.values);
        for (int i = 0; i < job->contract->subset_count; i++)
            g_assert_cmpint(lanes_has(&batch->subsets[i], lane), ==,
                            terms[job->model->subset_when[i]] != 0);
    }
}

/* A batch's columns, which are updated only where they change, against each case worked alone. */
static void test_columns(const void *data) {
    InstructionSet set = GPOINTER_TO_INT(data);
    if (skips(set))
        return;
    g_autoptr(GRand) random = g_rand_new_with_seed(set);
    for (int i = 0; i < FORMULAS; i++) {
        g_autoptr(GString) text = g_string_new(
            "[table few]\nbytes = 3, -4, 200\n[inputs]\nouter = -1..1\nmiddle = -2, 0, 31, 32, 1000\ninner = -35..35\n[expect]\nA = 0\n");
        Writer *writer = &(Writer){random, text};
        for (int subset = 0; subset < MAX_SUBSETS; subset++) {
            EMIT("[subset s%d]\ntitle = s\nwhen = 1 & random(", subset);
            write_formula(writer, 4);
            EMIT(")\n");
        }
        g_autoptr(Contract) contract = contract_with(text->str);
        CheckRequest request = {contract, .instruction_set = set};
        Job job = job_for_contract(&request, 0);
        Bench *bench = job_open_bench(&job);
        for (uint64_t step = 0; step < job.domain.batch_count; step++)
            compare_batch(&job, bench, step * 5 % job.domain.batch_count);
        job.kernel->close(bench);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    static const char *const names[] = {[LANES_PORTABLE] = "portable", "avx2", "avx512"};
    for (InstructionSet set = LANES_PORTABLE; set <= LANES_AVX512; set++) {
        g_autofree char *console = g_strconcat("/lanes/against-the-console/", names[set], NULL);
        g_autofree char *columns = g_strconcat("/lanes/columns/", names[set], NULL);
        g_test_add_data_func(console, GINT_TO_POINTER(set), test_against_the_console);
        g_test_add_data_func(columns, GINT_TO_POINTER(set), test_columns);
    }
    g_test_add_func("/lanes/known-bits", test_known_bits);
    g_test_add_func("/lanes/mixtures", test_mixtures);
    g_test_add_func("/lanes/passes-hold", test_passes_hold);
    return g_test_run();
}
