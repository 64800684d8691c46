#include "engine/base/text.h"
#include "engine/check/scenario.h"
#include "tests/support/support.h"

#define ONE "[scenario one]\ntitle = One\n"

static const char *harness_text;

static GBytes *read_harness(G_GNUC_UNUSED void *data, const char *path, char **found,
                            GError **error) {
    if (!harness_text || !g_str_equal(path, "/course/harness.s")) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "no such file");
        return NULL;
    }
    if (found)
        *found = g_strdup(path);
    return text_to_bytes(harness_text);
}

static ScenarioSet *parse(const char *text, Diagnostics *diagnostics) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    g_autoptr(IniFile) file = ini_file_parse("/course/exercise.ini", bytes, diagnostics);
    ScenarioSet *set = scenarios_parse(file, diagnostics);
    ini_file_refuse_unused(file, diagnostics);
    return set;
}

static Verdict *grade(const char *script, const char *answer) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(ScenarioSet) set = parse(script, diagnostics);
    g_autofree char *errors = diagnostics_format(diagnostics);
    g_assert_cmpstr(errors, ==, "");
    g_autoptr(GBytes) text = text_to_bytes(answer);
    Verdict *verdict = verdict_new();
    scenarios_grade(set, &(CheckRequest){.answer = {"answer.s", text}, .reader = {read_harness}},
                    verdict);
    verdict_settle(verdict);
    return verdict;
}

static void assert_passes(const char *script, const char *answer) {
    g_autoptr(Verdict) verdict = grade(script, answer);
    const Diagnostic *error = diagnostics_first_error(verdict->diagnostics);
    g_assert_cmpstr(error ? error->message : NULL, ==, NULL);
    g_assert_cmpstr(verdict->counterexample ? verdict->counterexample->reason : NULL, ==, NULL);
    g_assert_cmpint(verdict->kind, ==, VERDICT_PASS);
}

static void assert_fails(const char *script, const char *answer, const char *fault, int line,
                         const char *words) {
    g_autoptr(Verdict) verdict = grade(script, answer);
    g_assert_cmpint(verdict->kind, ==, VERDICT_FAIL);
    assert_contains(verdict->counterexample->reason, words);
    g_assert_cmpstr(verdict->counterexample->fault, ==, fault);
    g_assert_cmpint(verdict->counterexample->line, ==, line);
    g_assert_cmpint(verdict->score, ==, 0);
}

static const char read_pad_script[] =
    ONE "points = 3\nkeeps = Y\nfor held = 0..255 as pad\npad 1 = held\ncall = read_pad\n"
        "expect = buttons = held\n"
        "else = `buttons` should be {expected:binary}, and is {actual:binary}.\n"
        "expect = reads[$4016] = 8\nhint.1 = You read {buttons:pad} for {held}.\n";

#define READ_PAD(shift)                                                                            \
    ".zeropage\nbuttons: .res 1\n.code\nread_pad: lda #1\nsta $4016\nlsr\nsta $4016\nldx #8\n"     \
    ": lda $4016\nlsr\n" shift " buttons\ndex\nbne :-\nrts\n"

static void test_pad(void) {
    assert_passes(read_pad_script, READ_PAD("rol"));
    assert_passes(read_pad_script, "buttons = $10\nread_pad: lda #1\nsta $4016\nsta buttons\nlsr\n"
                                   "sta $4016\n: lda $4016\nlsr\nrol buttons\nbcc :-\nrts\n");

    g_autoptr(Verdict) verdict = grade(read_pad_script, READ_PAD("ror"));
    const GroupResult *group = verdict_group(verdict, "one");
    g_assert_cmpuint(group->cases, ==, 256);
    g_assert_cmpuint(group->failed, ==, 256 - 16); /* 16 bytes read the same both ways */
    g_assert_cmpint(group->max_score, ==, 3);
    g_assert_cmpstr(group->counterexample->reason, ==,
                    "With held = Right: `buttons` should be %00000001, and is %10000000.");
    g_assert_cmpint(group->counterexample->line, ==, 11);
    g_assert_cmpstr(group->hints->pdata[0], ==, "You read A for Right.");
    g_assert_cmpint(verdict->min_cycles, ==, 2 + 4 + 2 + 4 + 2 + 8 * 16 - 1 + 6);
}

static void test_four_score(void) {
    static const char script[] =
        ONE "for plugged = 0..1\nfour-score = plugged\npad 1 = A\npad 3 = Start + Left\n"
            "call = read\nexpect = pads[0] = $80\nexpect = pads[1] = $12 || plugged = 0\n"
            "expect = pads[2] = $10 * plugged + $FF * (1 - plugged)\n";
    assert_passes(script, ".bss\npads: .res 3\n.code\nread: ldx #1\nstx $4016\ndex\nstx $4016\n"
                          ": ldy #8\n: lda $4016\nlsr\nrol pads,x\ndey\nbne :-\ninx\ncpx #3\n"
                          "bne :--\nrts\n");
}

static void test_entry_state_is_junk(void) {
    static const char script[] = ONE "set n = 5\ncall = go\nexpect = n = 6\n";
#define WITH_N ".bss\nn: .res 1\nscratch: .res 1\n.code\ngo: "
    assert_passes(script, WITH_N "lda n\nclc\nadc #1\nsta n\nrts\n");
    assert_fails(script, WITH_N "lda n\nadc #1\nsta n\nrts\n", "wrong-output", 7,
                 "`n` should be 6, and is 7.");
    for (int branch = 0; branch < 2; branch++)
        assert_fails(script,
                     branch ? WITH_N "lda scratch\nbmi :+\ninc n\n: rts\n"
                            : WITH_N "lda scratch\nbpl :+\ninc n\n: rts\n",
                     "wrong-output", 0, "`n` should be 6, and is 5.");
    assert_fails(script, "spare = $01\n" WITH_N "lda spare\nbeq :+\ninc n\n: rts\n", "wrong-output",
                 0, "is 5.");
    assert_fails(script, WITH_N "ldx scratch\ninx\nbeq :+\ninc n\n: rts\n", "wrong-output", 0,
                 "is 5.");
}

/* `reads` has the second script take every turn of the loops that the first skips. */
static void test_idle_turns(void) {
    static const char answer[] =
        ".bss\nn: .res 1\n.code\ngo: lda #0\nsta n\n: bit $2002\nbpl :-\nlda #$80\nsta $2000\n"
        ": lda n\ncmp #3\nbne :-\nrts\nnmi: inc n\nrti\n.segment \"VECTORS\"\n.word nmi, go, go\n";
#define TIMED ONE "limit = 200000\ncall = go\nwait = scanline = 100\nexpect = nmi_count = 3\n"
    g_autoptr(Verdict) quick = grade(TIMED, answer);
    g_autoptr(Verdict) slow = grade(TIMED "expect = reads[0] = 0\n", answer);
    g_assert_true(quick->kind == VERDICT_PASS && slow->kind == VERDICT_PASS);
    g_assert_cmpint(quick->max_cycles, >, 3 * 29780);
    g_assert_cmpint(quick->max_cycles, ==, slow->max_cycles);
}

static void test_rules(void) {
    static const char script[] = ONE "keeps = X\nlimit = 500\ncall = go\nexpect = 1\n";
    assert_passes(script, "go: txa\npha\nldx #0\npla\ntax\nrts\n");
    assert_passes(script, "go: lda #>(on-1)\npha\nlda #<(on-1)\npha\nrts\non: rts\n");
    assert_passes(script, "go: .byte $2C\nlda #0\nrts\n");
    assert_fails(script, "go: ldx #0\nrts\n", "lost-register", 1, "must keep X");
    assert_fails(script, "go: nop\njmp *\n", "too-slow", 2, "after 500 cycles");
    assert_fails(script, "go: nop\nbrk\n", "brk", 2, "stops it");
    assert_fails(script, "go: nop\nnop\n", "runs-off-the-end", 2, "past the end");
    assert_fails(script, "go: pha\nrts\n", "stack-unbalanced", 2, "each push");
    assert_fails(script, "go: pla\nrts\n", "stack-unbalanced", 2, "each push");
    assert_fails(script, "go: rti\n", "wrong-return", 1, "must end with RTS");
    assert_fails(script, "go: jmp $9000\n", "bad-jump", 1, "$9000");
    assert_fails(script, "go: nop\nsta go\nrts\n", "rom-write", 2, "real console");
    assert_fails(script, "go:\n", "runs-off-the-end", 0, "no code at `go`");
}

static void test_hints_fit_the_fault(void) {
#define HINTED(id) "[scenario " id "]\ntitle = T\nkeeps = X\ncall = go\nexpect = 1\nhint.1 = Own.\n"
    g_autoptr(Verdict) shared = grade(HINTED("one") HINTED("two"), "go: inx\nrts\n");
    const GPtrArray *hints = verdict_group(shared, "one")->hints;
    g_assert_cmpuint(hints->len, ==, 1);
    assert_contains(hints->pdata[0], "Save the register");

    g_autoptr(Verdict) alone = grade(HINTED("one"), "go: sta go\nrts\n");
    hints = verdict_group(alone, "one")->hints;
    g_assert_cmpuint(hints->len, ==, 2);
    assert_contains(hints->pdata[0], "RAM");
    g_assert_cmpstr(hints->pdata[1], ==, "Own.");
}

static void test_runaway_stops_early(void) {
    g_autoptr(Verdict) verdict =
        grade(ONE "for a = 0..65535\ncall = go\nexpect = 1\n", "go: jmp go\n");
    g_assert_true(verdict->stopped_early);
    g_assert_cmpuint(verdict->cases, ==, 1);
}

static void test_palette(void) {
    static const char script[] =
        ONE "for half = 0..1\nrepeat n = 1..half\nwrite $2006 = $21\nend = n\n"
            "set ram[spare + $F0 + i] = i + 1 for i = 0..31\nset word[from] = spare + $F0\n"
            "call = load\nexpect = ppu_palette[i] = i + 1 + 16 * (i & $13 = 0) for i = 0..31\n";
#define LOAD(first)                                                                                \
    ".zeropage\nfrom: .res 2\n.code\nload: " first "\nlda #$3F\nsta $2006\nldy #0\nsty $2006\n"    \
    ": lda (from),y\nsta $2007\niny\ncpy #32\nbne :-\nrts\n"
    assert_passes(script, LOAD("bit $2002"));
    assert_fails(script, LOAD("nop"), "wrong-output", 10, "With half = 1: `ppu_palette[0]`");
}

static void test_spare_ram(void) {
    static const char script[] = ONE "expect = spare = $500\n";
    assert_passes(script, ".bss\n.res 257\n");
    assert_passes(script, "buffer = $0400\nsta buffer,x\n");
}

static void test_interrupt(void) {
    static const char script[] =
        ONE "set ram[$200 + i] = random[i] & $E3 for i = 0..255\nlet before = frame\n"
            "interrupt = nmi\nexpect = ppu_oam[i] = ram[$200 + i] for i = 0..255\n"
            "expect = frame = (before + 1) & 255\nexpect = vblank_cycles <= 2273\n";
#define NMI(first, last)                                                                           \
    ".zeropage\nframe: .res 1\n.code\nnmi: " first "\nlda #2\nsta $4014\ninc frame\n" last "\n"
    assert_passes(script, NMI("pha", "pla\nrti"));
    assert_fails(script, NMI("nop", "rti"), "lost-register", 5, "must keep A");
    assert_fails(script, NMI("pha", "pla\nrts"), "wrong-return", 9, "must end with RTI");
    assert_fails(script, NMI("pha\nlda #0\n: nop\nclc\nadc #1\nbne :-", "pla\nrti"), "wrong-output",
                 0, "`vblank_cycles` should be at most 2273");
}

static void test_sound(void) {
    static const char script[] = ONE "set A = 99\ncall = blip\nexpect = written[$4002] = 99\n"
                                     "frames = 1\nexpect = sounding[0]\n"
                                     "wait = !sounding[0] within 30\n";
#define BLIP(volume)                                                                               \
    "blip: ldx #1\nstx $4015\nldx #" volume "\nstx $4000\nldx #8\nstx $4001\nsta $4002\n"          \
    "ldx #$10\nstx $4003\nrts\n"
    assert_passes(script, BLIP("$83"));
    assert_fails(script, BLIP("$BF"), "timeout", 10, "after 30 frames");
    assert_fails(script, "blip: rts\n", "wrong-output", 0, "Nothing was written to $4002.");
}

#define CARTRIDGE(waits, work)                                                                      \
    ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1\n.zeropage\nready: .res 1\nspot: .res 1\n"       \
    ".code\nreset: ldx #$FF\ntxs\nbit $2002\n.repeat " waits "\n: bit $2002\nbpl :-\n.endrepeat\n"  \
    "lda #$3F\nsta $2006\nlda #0\nsta spot\nsta $2006\nldx #$21\nstx $2007\nsta $2005\nsta $2005\n" \
    "lda #$80\nsta $2000\nlda #$0A\nsta $2001\n"                                                    \
    "main: inc spot\n" work "\nlda #1\nsta ready\n: lda ready\nbne :-\njmp main\n"                  \
    "nmi: pha\nlda #0\nsta ready\npla\nrti\n.segment \"VECTORS\"\n.word nmi, reset, nmi\n"

static void test_whole_rom(void) {
    static const char script[] =
        ONE "start = power-on\nexpect = header[4] = 2\nwait = PC = main within 5\n"
            "expect = S = $FF\nalways = lag_frames = 0\nframes = 6\n"
            "expect = pixel[100 + 256 * 100] = $21\nexpect = spot >= 5\npress = reset\n"
            "wait = PC = main within 5\nexpect = spot = 0\n";
    assert_passes(script, CARTRIDGE("2", ""));
    assert_fails(script, CARTRIDGE("1", ""), "before-warm-up", 15, "real console");
    assert_fails(script, CARTRIDGE("2", "ldy #30\n: dex\nbne :-\ndey\nbne :-"), "wrong-output", 0,
                 "`lag_frames` should be 0, and is 1.");
    assert_fails(script, ".bss\nspot: .res 1\n.code\nmain: jmp main\n", "cartridge", 0, "header");
}

static void test_harness(void) {
    static const char script[] = "[scenarios]\nharness = harness.s\n" ONE
                                 "call = twice\nexpect = total = table[1] + LIMIT\n";
    harness_text = "LIMIT = 7\ntwice: lda #0\nsta total\njsr add\njmp add\ntable: .byte 1, 3\n";
    assert_passes(script,
                  ".bss\ntotal: .res 1\n.code\nLIMIT = 5\ntwice = 9\n"
                  "add: lda total\nclc\nadc #LIMIT\nsta total\nrts\n  .END ; here\nnot assembled");
    assert_fails(script, ".bss\ntotal: .res 1\n.code\nadd: inc total\n", "runs-off-the-end", 4,
                 "past the end");
    harness_text = NULL;
}

static void test_answer_errors(void) {
    g_autoptr(Verdict) lacking = grade(read_pad_script, "read_pad: rts\n");
    g_assert_cmpint(lacking->kind, ==, VERDICT_ERROR);
    assert_contains(diagnostics_first_error(lacking->diagnostics)->message, "`buttons`");
    g_assert_cmpint(lacking->max_score, ==, 3);
    g_autoptr(Verdict) broken = grade(read_pad_script, "\nlda #\n");
    g_assert_cmpint(diagnostics_first_error(broken->diagnostics)->span.line, ==, 2);
    assert_fails(ONE "set n = 1\nexpect = 1\n", "n: .byte 0\n", "symbol", 0, "in RAM");
}

static void test_bad_scripts(void) {
    static const struct {
        const char *steps;
        int line;
        const char *words;
    } scripts[] = {
        {"call = go\n", 1, "no `expect`"},
        {"expect = 1\nexpcet = 1\n", 4, "`expcet`"},
        {"expect n = 1\n", 3, "`expect = n = 1`"},
        {"expect = 1 +\n", 3, ""},
        {"else = Why?\nexpect = 1\n", 3, "straight after"},
        {"expect = 1\nelse = {n:octal}\n", 4, "`octal`"},
        {"repeat i = 1..2\nexpect = 1\n", 3, "no `end`"},
        {"expect = 1\nend = i\n", 4, "innermost"},
        {"for a = 0..255\nfor b = 0..256\nexpect = 1\n", 4, "65,536"},
        {"for a = 3..1\nexpect = 1\n", 3, "low to high"},
        {"for a = 1,\nexpect = 1\n", 3, ""},
        {"for A = 0..1\nexpect = 1\n", 3, "cannot be the name"},
        {"set 3 = 1\nexpect = 1\n", 3, "can be set"},
        {"wait = 1 within soon\n", 3, "`soon`"},
        {"allow = everything\nexpect = 1\n", 3, "`everything`"},
        {"start = later\nexpect = 1\n", 3, "power-on"},
        {"expect = 1\nhint.2 = No first.\n", 4, "hint.2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autofree char *text = g_strconcat(ONE, scripts[i].steps, NULL);
        scenarios_free(parse(text, diagnostics));
        const Diagnostic *error = diagnostics_first_error(diagnostics);
        assert_contains(error ? error->message : NULL, scripts[i].words);
        g_assert_cmpint(error ? error->span.line : 0, ==, scripts[i].line);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scenario/pad", test_pad);
    g_test_add_func("/scenario/four-score", test_four_score);
    g_test_add_func("/scenario/entry-state-is-junk", test_entry_state_is_junk);
    g_test_add_func("/scenario/rules", test_rules);
    g_test_add_func("/scenario/runaway-stops-early", test_runaway_stops_early);
    g_test_add_func("/scenario/palette", test_palette);
    g_test_add_func("/scenario/spare-ram", test_spare_ram);
    g_test_add_func("/scenario/hints-fit-the-fault", test_hints_fit_the_fault);
    g_test_add_func("/scenario/interrupt", test_interrupt);
    g_test_add_func("/scenario/sound", test_sound);
    g_test_add_func("/scenario/whole-rom", test_whole_rom);
    g_test_add_func("/scenario/harness", test_harness);
    g_test_add_func("/scenario/answer-errors", test_answer_errors);
    g_test_add_func("/scenario/bad-scripts", test_bad_scripts);
    g_test_add_func("/scenario/idle-turns", test_idle_turns);
    return g_test_run();
}
