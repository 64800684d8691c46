#include "engine/base/text.h"
#include "engine/debug/effect.h"
#include "engine/debug/inspect.h"
#include "engine/debug/pictures.h"
#include "engine/debug/timing.h"
#include "tests/support/support.h"

static GBytes *read_include(G_GNUC_UNUSED void *data, const char *path, char **found,
                            G_GNUC_UNUSED GError **error) {
    if (found)
        *found = g_strdup(path);
    return text_to_bytes(".macro bump place\ninc place\ninc place\n.endmacro\n");
}

static Program *assemble(const char *source) {
    g_autoptr(GBytes) text = text_to_bytes(source);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Program *program = asm_build(
        &(AsmOptions){.sources = (AsmSource[]){{"main.s", text}, {0}}, .reader = {read_include}},
        diagnostics);
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    g_assert_cmpstr(error ? error->message : NULL, ==, NULL);
    return program;
}

static Stop move(Debugger *debugger, Move how) {
    debugger_begin(debugger, how);
    Stop stop = STOP_NONE;
    for (int frames = 0; !stop && frames < 100; frames++)
        stop = debugger_advance(debugger);
    return stop;
}

static int next_line(const Debugger *debugger) {
    return debugger_next(debugger) ? debugger_next(debugger)->call_site.line : 0;
}

static int64_t value_of(const Debugger *debugger, const char *expression) {
    int64_t value;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(
        probe_evaluate(debugger_probe(debugger), expression, (Span){0}, &value, diagnostics));
    return value;
}

static int set_breakpoint(Debugger *debugger, const char *file, int line) {
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_vals(lines, &line, line > 0);
    debugger_set_breakpoints(debugger, file, lines);
    return line ? g_array_index(lines, int, 0) : 0;
}

static bool watch(Debugger *debugger, const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    return debugger_add_watchpoint(debugger, text, diagnostics);
}

static void test_effects(void) {
    static const struct {
        const char *code, *words, *changes;
    } cases[] = {
        {"lda #1\nsec\nsbc #2", "1 − 2 borrowed, so carry is clear. A wraps to 255.",
         "A = 255, C = 0, N = 1"},
        {"lda #5\nclc\nsbc #2", "5 − 2 − 1 = 2", "A = 2, C = 1"},
        {"lda #255\nsec\nadc #1", "255 + 1 + 1 from the carry = 257. That passes 255",
         "A = 1, N = 0"},
        {"lda #9\ncmp #8", "A is 9, more than 8, so carry is set", "C = 1"},
        {"ldx #2\nlda #7\nsta list,x", "list+2 gets 7 from A. It held 0.", "list+2 = 7"},
        {"lda #<list\nsta ptr\nlda #>list\nsta ptr+1\ninc list+1\nldy #1\nlda (ptr),y",
         "A gets 1 from list+1.", "A = 1"},
        {"dec ptr", "ptr wraps from 0 to 255.", "ptr = 255, N = 1"},
        {"lda #$81\nsta ptr\nsec\nror ptr", "from %10000001 to %11000000", "ptr = 192"},
        {"lda #$0C\nand #3", "%00001100 AND %00000011 leaves %00000000", "A = 0, Z = 1"},
        {"sec\nbcs there\nthere:", "Carry is set, so it branches to there.", ""},
        {"lda #0\nbne *", "Z is set, so it does not branch.", ""},
        {"lda #$3F\nsta $2006", "A sends $3F to PPUADDR.", "PPUADDR = 63"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strconcat(".zeropage\nptr: .res 2\n.bss\nlist: .res 4\n.code\n",
                                              cases[i].code, "\nbrk\n", NULL);
        g_autoptr(Program) program = assemble(source);
        g_autoptr(Trace) trace = trace_run(&(TraceOptions){program, 0x8000});
        g_assert_cmpint(trace->end, ==, TRACE_RAN_OUT);
        g_autofree char *words = effect_words(&trace->rows[trace->row_count - 1], program);
        g_autofree char *changes = effect_changes(&trace->rows[trace->row_count - 1], program);
        assert_contains(words, cases[i].words);
        g_assert_cmpstr(changes, ==, cases[i].changes);
    }
}

static void test_constants_as_variables(void) {
    g_autoptr(Program) program = assemble("speed = 2\nlives = 2\nlda #speed\nsta lives\nrts\n");
    g_autoptr(GArray) variables = inspect_variables(program);
    g_assert_cmpuint(variables->len, ==, 1);
    g_assert_cmpstr(g_array_index(variables, InspectedVariable, 0).name, ==, "lives");
    g_autofree char *name = trace_address_name(program, 2);
    g_assert_cmpstr(name, ==, "lives");
}

static void test_trace_ends(void) {
    g_autoptr(Program) program = assemble("jsr inner\nrts\ninner: rts\nspin: jmp spin\n");
    g_autoptr(Trace) returns = trace_run(&(TraceOptions){program, 0x8000});
    g_assert_cmpint(returns->end, ==, TRACE_RETURNED);
    g_assert_cmpint(returns->cycles, ==, 18);
    g_autofree char *code = trace_row_code(&returns->rows[0], program);
    g_assert_cmpstr(code, ==, "jsr inner");
    g_autoptr(Program) spelled = assemble("; é\r\nhere: LDA #2*3 ; six\r\n");
    g_autoptr(Trace) one = trace_run(&(TraceOptions){spelled, 0x8000});
    g_autofree char *text = trace_row_text(&one->rows[0], spelled);
    g_assert_cmpstr(text, ==, "LDA #2*3");
    g_autoptr(Trace) spins = trace_run(&(TraceOptions){program, 0x8005, 50});
    g_assert_cmpint(spins->end, ==, TRACE_TOO_LONG);
    g_assert_cmpuint(spins->row_count, ==, 50);
}

static const char routine[] = ".include \"bump.inc\"\n"
                              "total = $10\n"
                              "lda #5\n"       /* 3 */
                              "jsr double\n"   /* 4 */
                              "bump total\n"   /* 5 */
                              "; again\n"      /* 6 */
                              "jsr double\n"   /* 7 */
                              "rts\n"          /* 8 */
                              ".proc double\n" /* 9 */
                              "pha\n"          /* 10 */
                              "asl total\n"    /* 11 */
                              "pla\n"          /* 12 */
                              "rts\n"          /* 13 */
                              ".endproc\n";

static Debugger *open_routine(void) {
    g_autoptr(Program) program = assemble(routine);
    return debugger_new_routine(program, 0x8000);
}

static void test_steps(void) {
    static const struct {
        Move how;
        int line, total;
    } moves[] = {{MOVE_OVER, 4, 0},  {MOVE_OVER, 5, 0},  {MOVE_OVER, 7, 2},
                 {MOVE_IN, 10, 2},   {MOVE_IN, 11, 2},   {MOVE_OUT, 8, 4},
                 {MOVE_BACK, 13, 4}, {MOVE_BACK, 12, 4}, {MOVE_BACK, 11, 2}};
    g_autoptr(Debugger) debugger = open_routine();
    g_assert_cmpint(move(debugger, MOVE_BACK), ==, STOP_START);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_assert_cmpint(move(debugger, moves[i].how), ==, STOP_ARRIVED);
        g_assert_cmpint(next_line(debugger), ==, moves[i].line);
        g_assert_cmpint(value_of(debugger, "total"), ==, moves[i].total);
    }
    g_autoptr(GArray) stack = inspect_stack(debugger);
    g_assert_cmpuint(stack->len, ==, 3);
    g_assert_cmpstr(g_array_index(stack, StackEntry, 0).words, ==, "A, from PHA");
    g_assert_cmpstr(g_array_index(stack, StackEntry, 1).words, ==, "Where to return from double");
    g_assert_cmpint(g_array_index(stack, StackEntry, 1).source->span.line, ==, 7);

    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_END);
    g_autoptr(Timing) timing = timing_measure(debugger);
    const RoutineTime *slowest = &g_array_index(timing->routines, RoutineTime, 0);
    g_assert_cmpstr(slowest->name, ==, "double");
    g_assert_cmpint(slowest->calls, ==, 2);
    g_assert_cmpint(slowest->cycles, ==, 2 * (3 + 5 + 4 + 6));
    g_autoptr(GArray) variables = inspect_variables(debugger_program(debugger));
    g_assert_cmpuint(variables->len, ==, 1);

    g_assert_true(debugger_seek_line(debugger, "main.s", 5));
    g_assert_cmpint(next_line(debugger), ==, 7);
    g_assert_false(debugger_seek_line(debugger, "main.s", 6));
    g_assert_cmpint(next_line(debugger), ==, 7);
}

static void test_breakpoints(void) {
    g_autoptr(Debugger) debugger = open_routine();
    g_assert_cmpint(set_breakpoint(debugger, "main.s", 6), ==, 7);
    g_assert_cmpint(set_breakpoint(debugger, "main.s", 14), ==, 0);
    set_breakpoint(debugger, "main.s", 5);
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_BREAKPOINT);
    const char *macro_file = debugger_next(debugger)->span.file;
    assert_contains(macro_file, "bump.inc");
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_END);

    set_breakpoint(debugger, "main.s", 0);
    set_breakpoint(debugger, macro_file, 3);
    g_assert_cmpint(move(debugger, MOVE_BACK_RUN), ==, STOP_BREAKPOINT);
    g_assert_cmpint(value_of(debugger, "total"), ==, 1);
    g_assert_cmpint(move(debugger, MOVE_BACK_RUN), ==, STOP_START);
}

static void test_watchpoints(void) {
    g_autoptr(Debugger) debugger = open_routine();
    g_assert_false(watch(debugger, "nothing"));
    g_assert_false(watch(debugger, "total + 1"));
    g_assert_false(watch(debugger, "A"));
    g_assert_true(watch(debugger, "total >= 2"));
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_WATCHPOINT);
    g_assert_cmpstr(debugger_stopped_by(debugger), ==, "total >= 2");
    g_assert_cmpint(next_line(debugger), ==, 7);
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_END);

    debugger_remove_watchpoint(debugger, "total >= 2");
    g_assert_true(watch(debugger, "total"));
    for (int total = 4; total; total /= 2) {
        g_assert_cmpint(move(debugger, MOVE_BACK_RUN), ==, STOP_WATCHPOINT);
        g_assert_cmpint(value_of(debugger, "total"), ==, total);
    }

    debugger_remove_watchpoint(debugger, "total");
    g_autofree char *mirror =
        g_strdup_printf("%d", program_symbol(debugger_program(debugger), "total")->value + 0x800);
    g_assert_true(watch(debugger, mirror));
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_WATCHPOINT);
}

/* It adds up the pad's A button, shows one sprite, and writes to ROM in frame 50. */
static const char game[] =
    ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1, 1\n.zeropage\nframes: .res 1\nsum: .res 1\n.code\n"
    "reset: ldx #$FF\ntxs\n.repeat 3\n: bit $2002\nbpl :-\n.endrepeat\n"
    "txa\n: sta $200,x\ndex\nbne :-\nstx frames\nstx sum\nlda #40\nsta $200\nstx $201\n"
    "lda #$3F\nsta $2006\nstx $2006\n: stx $2007\ninx\ncpx #32\nbne :-\n"
    "lda #$80\nsta $2000\nlda #24\nsta $2005\nlda #0\nsta $2005\nlda #$1E\nsta $2001\n"
    "main: lda frames\n: cmp frames\nbeq :-\njsr read\nlda frames\ncmp #50\nbne main\n"
    "sta main\njmp main\n"
    "read: lda #1\nsta $4016\nlsr\nsta $4016\nlda $4016\nlsr\nbcc :+\ninc sum\n: rts\n"
    "nmi: pha\nlda #2\nsta $4014\ninc frames\npla\nrti\n"
    ".segment \"VECTORS\"\n.word nmi, reset, nmi\n.segment \"CHARS\"\n.byte $80\n";

static Debugger *play(int frames) {
    g_autoptr(Program) program = assemble(game);
    Debugger *debugger = debugger_new_console(program->output, program, NULL, NULL);
    for (int i = 0; i < frames; i++) {
        debugger_set_pads(debugger, (uint8_t[NES_PADS]){i % 20 < 3 ? NES_BUTTON_A : 0});
        g_assert_cmpint(move(debugger, MOVE_FRAME), ==, STOP_ARRIVED);
    }
    return debugger;
}

static void test_rewind_replays(void) {
    g_autoptr(Debugger) debugger = play(70);
    uint64_t end = debugger_moment(debugger);
    g_assert_cmpint(value_of(debugger, "sum"), ==, 9);
    for (int i = 0; i < 35; i++)
        g_assert_cmpint(move(debugger, MOVE_BACK_FRAME), ==, STOP_ARRIVED);
    g_assert_cmpuint(nes_time(debugger_probe(debugger)->nes).frame, ==, 35);
    g_assert_cmpint(value_of(debugger, "sum"), ==, 3);
    for (int i = 0; i < 35; i++) {
        debugger_set_pads(debugger, (uint8_t[NES_PADS]){0});
        move(debugger, MOVE_FRAME);
    }
    g_assert_cmpuint(debugger_moment(debugger), ==, end);
    g_assert_cmpint(value_of(debugger, "sum"), ==, 9);

    g_assert_true(watch(debugger, "sum"));
    g_assert_cmpint(move(debugger, MOVE_BACK_RUN), ==, STOP_WATCHPOINT);
    g_assert_cmpuint(nes_time(debugger_probe(debugger)->nes).frame, ==, 62);
    debugger_set_pads(debugger, (uint8_t[NES_PADS]){NES_BUTTON_B});
    g_assert_cmpuint(timeline_end(debugger_timeline(debugger)), ==, debugger_moment(debugger));
}

static void test_free_run_can_be_undone(void) {
    g_autoptr(Debugger) stepped = play(5);
    g_autoptr(Debugger) hurried = play(5);
    debugger_begin(hurried, MOVE_RUN);
    for (int i = 0; i < 20; i++) {
        move(stepped, MOVE_FRAME);
        g_assert_cmpint(debugger_advance(hurried), ==, STOP_NONE);
    }
    move(stepped, MOVE_BACK);
    g_assert_cmpint(move(hurried, MOVE_BACK), ==, STOP_ARRIVED);
    g_assert_cmpuint(debugger_moment(hurried), ==, debugger_moment(stepped));
    g_assert_cmpint(value_of(hurried, "frames"), ==, value_of(stepped, "frames"));
}

static void test_back_undoes_each_step(void) {
    g_autoptr(Debugger) debugger = play(21);
    const Nes *nes = debugger_probe(debugger)->nes;
    struct {
        uint64_t moment;
        uint16_t pc;
        uint8_t a, ram[NES_RAM_SIZE];
    } seen[30];
    for (size_t i = 0; i < G_N_ELEMENTS(seen); i++) {
        seen[i].moment = debugger_moment(debugger);
        seen[i].pc = nes_registers(nes).pc;
        seen[i].a = nes_registers(nes).a;
        memcpy(seen[i].ram, nes_ram(nes), NES_RAM_SIZE);
        move(debugger, MOVE_IN);
    }
    for (size_t i = G_N_ELEMENTS(seen); i--;) {
        move(debugger, MOVE_BACK);
        g_assert_cmpuint(debugger_moment(debugger), ==, seen[i].moment);
        g_assert_cmpuint(nes_registers(nes).pc, ==, seen[i].pc);
        g_assert_cmpuint(nes_registers(nes).a, ==, seen[i].a);
        g_assert_cmpmem(nes_ram(nes), NES_RAM_SIZE, seen[i].ram, NES_RAM_SIZE);
    }
}

static void test_frame_and_findings(void) {
    g_autoptr(Debugger) debugger = play(60);
    g_autoptr(Timing) timing = timing_measure(debugger);
    g_assert_true(timing->whole_frame);
    g_assert_cmpint(ABS(timing->cycles - 29781), <=, 4);
    g_assert_cmpint(ABS(timing->ppu_cycles - 535), <=, 6);
    g_assert_cmpint(timing->cycles_of[WORK_WAITING], >, 29000);
    g_assert_cmpstr(g_array_index(timing->routines, RoutineTime, 0).name, ==, "nmi");

    size_t count;
    const TraceRow *waited = debugger_trace(debugger, &count);
    g_assert_cmpuint(inspect_repeats_before(waited, count, count - 1), ==, 0);
    g_assert_cmpuint(inspect_repeats_before(waited, count, count - 2), >, 9000);

    const NesMisuse *found = nes_misuses(debugger_probe(debugger)->nes, &count);
    g_assert_cmpuint(count, ==, 1);
    g_assert_cmpint(found->kind, ==, NES_MISUSE_ROM_WRITE);
    g_assert_true(debugger_seek_misuse(debugger, 0));
    const TraceRow *rows = debugger_trace(debugger, &count);
    g_autofree char *code = trace_row_code(&rows[count - 1], debugger_program(debugger));
    g_assert_cmpstr(code, ==, "sta main");
}

static void test_rom_with_no_source(void) {
    g_autoptr(Program) program = assemble(game);
    g_autoptr(Debugger) debugger = debugger_new_console(program->output, NULL, NULL, NULL);
    uint16_t addresses[3];
    g_autofree char *text = inspect_disassembly(debugger_probe(debugger), 0x8000, 3, addresses);
    assert_contains(text, "bit PPUSTATUS        ; $8003");
    uint16_t read = program_symbol(program, "read")->value;
    debugger_set_breakpoint_at(debugger, read, true);
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_BREAKPOINT);
    g_assert_cmphex(value_of(debugger, "PC"), ==, read);
    g_assert_true(watch(debugger, "read $4016"));
    g_assert_cmpint(move(debugger, MOVE_OUT), ==, STOP_WATCHPOINT);
    g_autoptr(GBytes) junk = text_to_bytes("not a ROM");
    g_assert_null(debugger_new_console(junk, NULL, NULL, NULL));
}

static void test_pictures(void) {
    g_autoptr(Debugger) debugger = play(8);
    Nes *nes = debugger_probe(debugger)->nes;
    g_autofree uint32_t *pixels = g_new(uint32_t, NAMETABLES_WIDTH * NAMETABLES_HEIGHT);
    picture_patterns(nes, 1, pixels);
    g_assert_cmphex(pixels[0], ==, nes_colour(5));
    g_assert_cmphex(pixels[1], ==, nes_colour(16));

    nes_poke_ppu(nes, 0x2400 + 32 * 2 + 3, 0);
    nes_poke_ppu(nes, 0x27C0, 0x80);
    picture_nametables(nes, pixels);
    g_assert_cmphex(pixels[16 * NAMETABLES_WIDTH + 256 + 24], ==, nes_colour(9));
    g_assert_cmphex(picture_background_cell(nes, 35, 2).attribute_address, ==, 0x27C0);

    /* Sprite 0 has attributes $FF, so its one dot is flipped to the far corner. */
    picture_sprites(nes, pixels);
    g_assert_cmphex(pixels[(6 + 7) * SPRITES_WIDTH + 2 + 7], ==, nes_colour(29));
    g_assert_cmpint(picture_sprite(nes, 0).y, ==, 40);
    g_assert_true(picture_sprite(nes, 1).hidden);
}

static void test_scenario_replay(void) {
    g_autoptr(GBytes) script = text_to_bytes(
        "[scenario counts]\ntitle = Counts\nset n = 0\nrepeat i = 1..5\nset X = i\ncall = add\n"
        "frames = 1\nexpect = n < 6\nend = i\n");
    g_autoptr(GBytes) answer =
        text_to_bytes(".bss\nn: .res 1\n.code\nadd: txa\nclc\nadc n\nsta n\nrts\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) file = ini_file_parse("exercise.ini", script, diagnostics);
    g_autoptr(ScenarioSet) set = scenarios_parse(file, diagnostics);
    g_autoptr(Counterexample) failure = NULL;
    g_autoptr(Debugger) debugger = debugger_new_scenario(
        set, &(CheckRequest){.answer = {"answer.s", answer}}, "counts", 0, &failure, diagnostics);
    g_assert_cmpstr(failure->reason, ==, "With i = 3: `n` should be less than 6, and is 6.");
    g_assert_true(debugger_at_end(debugger));
    g_assert_true(debugger_seek_line(debugger, failure->file, failure->line));
    g_assert_cmpint(next_line(debugger), ==, 8);

    g_assert_cmpint(move(debugger, MOVE_BACK_RUN), ==, STOP_START);
    set_breakpoint(debugger, "answer.s", 4);
    for (int i = 2; i <= 3; i++) {
        g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_BREAKPOINT);
        g_assert_cmpint(value_of(debugger, "X"), ==, i);
    }
    g_assert_cmpint(move(debugger, MOVE_RUN), ==, STOP_END);
    g_assert_cmpint(value_of(debugger, "n"), ==, 6);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/debugger/effects", test_effects);
    g_test_add_func("/debugger/constants-as-variables", test_constants_as_variables);
    g_test_add_func("/debugger/trace-ends", test_trace_ends);
    g_test_add_func("/debugger/steps", test_steps);
    g_test_add_func("/debugger/breakpoints", test_breakpoints);
    g_test_add_func("/debugger/watchpoints", test_watchpoints);
    g_test_add_func("/debugger/rewind-replays", test_rewind_replays);
    g_test_add_func("/debugger/back-undoes-each-step", test_back_undoes_each_step);
    g_test_add_func("/debugger/frame-and-findings", test_frame_and_findings);
    g_test_add_func("/debugger/rom-with-no-source", test_rom_with_no_source);
    g_test_add_func("/debugger/free-run-can-be-undone", test_free_run_can_be_undone);
    g_test_add_func("/debugger/pictures", test_pictures);
    g_test_add_func("/debugger/scenario-replay", test_scenario_replay);
    return g_test_run();
}
