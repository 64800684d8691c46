/* Contracts of every shape, the rules, and the named mistakes, on small domains. */
#include "engine/check/survey.h"
#include "tests/engine/check/grading.h"
#include "tests/support/support.h"

#define ADD                                                                                        \
    "[inputs]\namount = 0..255\nA = 0..255\n[expect]\nA = A + amount\n[rules]\nkeeps = X Y\n"
#define FLOOR "[inputs]\namount = 0..255\nA = 0..255\n[expect]\nA = .max(A - amount, 0)\n"
#define BIG "[inputs]\nA = 0..255\n[expect]\nC = A >= 200\n"
#define EIGHTH "[inputs]\nA = 0..255\n[expect]\nA = A / 8\n"
#define FILL                                                                                       \
    "[variables]\nbuffer = 16 bytes\n[inputs]\nX = 0..16\nA = 0..255\n[given]\nbuffer = ~A\n[expect]\nbuffer = if(i < X, A, buffer[i])\n"
#define HIDE                                                                                       \
    "[variables]\noam = 256 bytes at $0200\n[expect]\noam = if(i .mod 4 = 0, between($EF, $FF), any)\n"
#define WORDS "[inputs]\nleft = 0..$FFFF\nright = 0..$FFFF as hex\n[expect]\nleft = left + right\n"
#define SIGNED "[inputs]\nA = -128..127\n[expect]\nA = -A\nN = A > 0 || A = -128\n"
#define PAD "[inputs]\nheld = 0..255 in pad1\n[expect]\nbuttons = held\n"
#define PEEK                                                                                       \
    "[table near]\nat = $60F0\nsize = 256\nformula = i * 3\n[table far]\nat = $7000\nsize = 256\nformula = random(i)\n[inputs]\nptr = near, far as hex\nY = 0..255\n[expect]\nA = peek(ptr + Y)\n"
#define SUM                                                                                        \
    "[variables]\nlist = 4 bytes\n[inputs]\nseed = 0..999 unstored\n[given]\nlist = random(seed, i)\n[expect]\nA = sum(k, 0, 3, list[k])\n"
#define READ_PAD "ldx #8 / : lda $4016 / lsr / rol buttons / dex / bne :- / rts"
#define ADD_WORDS(carry)                                                                           \
    "clc / lda left / adc right / sta left / " carry "lda left+1 / adc right+1 / sta left+1 / rts"

typedef struct {
    const char *name, *contract, *variables, *code;
    const char *fault, *mistake; /* NULL for a right answer, and where none is named */
    int line;                    /* counted in `code` */
    const char *words;
} Row;

static const Row rows[] = {
    {"plain", ADD, "amount", "clc / adc amount / rts"},
    {"equated-scratch", ADD, "amount",
     "temp = $40 / sta temp+1 / clc / lda temp+1 / adc amount / rts"},
    {"defined-scratch", ADD, "amount",
     ".define temp $40 / sta temp / clc / lda temp / adc amount / rts"},
    {"enumerated-variables", ADD, "",
     ".enum / spare = $20 / amount / .endenum / sta spare / clc / adc amount / rts"},
    {"struct-at-an-address", ADD, "",
     ".struct Ram / .org $0400 / given .byte / spare .word / .endstruct / amount = Ram::given / sta Ram::spare+1 / clc / adc amount / rts"},
    {"variables-by-org", ADD, "",
     "sta spare+1 / clc / adc amount / rts / .bss / .org $0500 / amount: .res 1 / spare: .res 2 / .reloc"},
    {"equated-buffer-by-pointer", ADD, "amount ptr:2 saved",
     "room = $0600 / sty saved / ldy #<room / sty ptr / ldy #>room / sty ptr+1 / ldy amount / sta (ptr),y / tya / clc / adc (ptr),y / ldy saved / rts"},
    {"label-equates", ADD, "",
     "amount := $0300 / spare := $0301 / sta spare / clc / adc amount / rts"},
    {"kept-flag", "[inputs]\nA = 0..255\n[expect]\nA = A + 1\n[rules]\nkeeps = C V\n", "",
     "php / clc / adc #1 / plp / rts"},
    {"input-restored", ADD, "amount", "inc amount / dec amount / clc / adc amount / rts"},
    {"counts-in-x-and-back", ADD, "amount", "inx / inx / clc / adc amount / dex / dex / rts"},
    {"swaps-by-eor", ADD, "amount temp", "clc / adc amount / stx temp / eor temp / eor temp / rts"},
    {"three-eors-cancel", ADD, "amount junk:3",
     "eor junk / eor junk+1 / eor junk+2 / eor junk+1 / eor junk / eor junk+2 / clc / adc amount / rts"},
    {"three-sums-cancel", ADD, "amount junk:3",
     "clc / adc junk / sec / adc junk+1 / clc / adc junk+2 / sec / sbc junk / clc / sbc junk+2 / sec / sbc junk+1 / clc / adc amount / rts"},
    {"mixture-cancels", ADD, "amount junk:3 given",
     "sta given / lda junk / and junk+1 / adc junk+2 / sta junk / eor given / eor junk / clc / adc amount / rts"},
    {"registers-kept-as-one-mixture", ADD, "amount junk both given",
     "sta given / sty both / txa / eor both / eor junk / sta both / tya / eor junk / ldx #0 / eor both / tax / lda given / clc / adc amount / rts"},
    {"junk-within-the-range", HIDE, "",
     "ldx #0 / : lda $0200,x / ora #$F0 / sta $0200,x / inx / inx / inx / inx / bne :- / rts"},
    {"foot-of-the-stack-page", ADD, "amount",
     "temp = $0100 / sta temp / lda amount / clc / adc temp / rts"},
    {"stirs-a-seed", ADD, "amount seed:2",
     "pha / lda seed / .repeat 8 / asl / rol seed+1 / bcc :+ / eor #$39 / : / .endrepeat / sta seed / pla / clc / adc amount / rts"},
    {"returns-the-carry-that-it-tested", BIG, "junk:3",
     "cmp #200 / bcc :+ / lda junk / adc junk+1 / adc junk+2 / bcs :+ / sec / : rts"},
    {"reads-anywhere", ADD, "amount ptr:2", "pha / lda (ptr),y / pla / clc / adc amount / rts"},
    {"either-carry", ADD, "amount", "bcc :+ / sbc #1 / sec / : adc amount / rts"},
    {"returns-by-rti", ADD, "amount low",
     "clc / adc amount / sta low / pla / clc / adc #1 / pha / php / lda low / rti"},
    {"frame-on-stack", ADD, "amount saved",
     "stx saved / pha / tsx / lda amount / clc / adc $0101,x / inx / txs / ldx saved / rts"},
    {"all-of-the-stack", ADD, "amount",
     ".repeat 32 / pha / .endrepeat / .repeat 32 / pla / .endrepeat / clc / adc amount / rts"},
    {"buffer", FILL, "buffer:16", "jmp :++ / : sta buffer,x / : dex / bpl :-- / rts"},
    {"range-and-any", HIDE, "", "ldx #0 / lda #$F0 / : sta $0200,x / inx / inx / bne :- / rts"},
    {"words", WORDS, "left:2 right:2", ADD_WORDS("")},
    {"signed", SIGNED, "", "eor #$FF / clc / adc #1 / rts"},
    {"pad", PAD, "buttons", "ldx #1 / stx $4016 / dex / stx $4016 / " READ_PAD},
    {"pointer", PEEK, "ptr:2", "lda (ptr),y / rts"},
    {"sum", SUM, "list:4", "lda #0 / ldx #3 / : clc / adc list,x / dex / bpl :- / rts"},

    {"brk", ADD, "amount", "nop / brk", "brk", NULL, 2},
    {"jam", ADD, "amount", ".setcpu \"6502X\" / jam", "jam", NULL, 2},
    {"unofficial", ADD, "amount", ".setcpu \"6502X\" / lax amount / rts", "unofficial-opcode", NULL,
     2},
    {"data", ADD, "amount", "clc / adc amount / .byte $EA, $60", "runs-into-data", NULL, 3},
    {"no-rts", ADD, "amount", "clc / adc amount", "runs-off-the-end", NULL, 2},
    {"empty", ADD, "amount", "", "runs-off-the-end", NULL, 0},
    {"into-ram", ADD, "amount", "jmp amount", "bad-jump", NULL, 1, "in RAM"},
    {"left-pushed", ADD, "amount", "pha / rts", "stack-unbalanced", NULL, 2,
     "1 pushed byte is still"},
    {"over-pulled", ADD, "amount", "pla / pla / rts", "stack-unbalanced", NULL, 3, "pulls more"},
    {"rti", ADD, "amount", "rti", "stack-unbalanced", NULL, 1, "RTI"},
    {"recursion", ADD, "amount", "jsr routine", "stack-overflow", NULL, 1, "32 bytes"},
    {"assumes-the-stack", ADD, "amount saved",
     "clc / adc amount / stx saved / ldx #$F9 / txs / ldx saved / rts", "stack-unbalanced", NULL, 7,
     "S = "},
    {"spin", ADD, "amount", "nop / : bne :- / beq :-", "too-slow", NULL, 2, "2000 cycles"},
    {"slow", FLOOR, "amount",
     "ldx amount / beq :++ / : tay / beq :+ / dey / tya / nop / dex / bne :- / : rts", "too-slow",
     NULL, 9, "returns only after"},
    {"callers-stack", ADD, "amount saved",
     "STACK = $0100 / stx saved / tsx / sta STACK+3,x / ldx saved / clc / adc amount / rts",
     "stray-write", NULL, 4, "caller's part"},
    {"in-some-callers-stack", ADD, "amount", "temp = $01B0 / sta temp / clc / adc amount / rts",
     "stray-write", NULL, 2, "S = "},
    {"modifies-itself", ADD, "amount", "pha / lda amount / sta :+ + 1 / pla / clc / : adc #0 / rts",
     "stray-write", NULL, 3, "its own code"},
    {"waits-for-vblank", ADD, "amount", ": bit $2002 / bpl :- / clc / adc amount / rts", "too-slow",
     "stray-read", 1, "$2002 = "},
    {"trusts-a-register-to-hold-still", ADD, "amount",
     "eor $2002 / eor $2002 / clc / adc amount / rts", "entry-state-unsettled", "stray-read", 1},
    {"junk-past-the-range", HIDE, "",
     "ldx #0 / : lda $0200,x / ora #$EE / sta $0200,x / inx / inx / inx / inx / bne :- / rts",
     "wrong-output", "unset-variable", 2},
    {"stray", ADD, "amount", "sta $40 / clc / adc amount / rts", "stray-write", NULL, 1, "$0040"},
    {"past-an-equated-input", ADD, "", "amount = $10 / sta amount+1 / rts", "stray-write", NULL, 2,
     "$0011"},
    {"flag-by-luck", "[inputs]\nA = 0..9\n[expect]\nA = A\n[rules]\nkeeps = C\n", "", "clc / rts",
     "lost-register", NULL, 1, "C must"},
    {"stray-increment", ADD, "amount", "inc $0700 / dec $0700 / rts", "stray-write", NULL, 1},
    {"hardware", ADD, "amount", "sta $2000 / rts", "stray-write", NULL, 1, "hardware"},
    {"overrun", FILL, "buffer:16", ": sta buffer,x / dex / bpl :- / rts", "wrong-output", NULL, 1,
     "wanted buffer[0] = 255, got 0"},
    {"past-the-buffer", FILL, "buffer:16", ": dex / sta buffer,x / bne :- / rts", "stray-write",
     NULL, 2, "$00FF"},
    {"table-written", PEEK, "ptr:2", "lda (ptr),y / sta (ptr),y / rts", "stray-write", NULL, 2,
     "read-only"},
    {"changed-input", ADD, "amount", "clc / adc amount / sta amount / rts", "changed-input", NULL,
     3, "`amount` from 0 to 1"},
    {"y-by-luck", ADD, "amount", "ldy #$3D / clc / adc amount / rts", "lost-register", NULL, 1,
     "Y must"},
    {"x-for-one-value", ADD, "amount", "cpx #77 / bne :+ / inx / : clc / adc amount / rts",
     "lost-register", NULL, 3, "came in as 77"},
    {"out-of-range", HIDE, "", "ldx #0 / lda #$EE / : sta $0200,x / inx / inx / bne :- / rts",
     "wrong-output", NULL, 3, "wanted oam[0] = 239..255, got 238"},
    {"shows-a-short-buffer", SUM, "list:4", "lda list / rts", "wrong-output", NULL, 1,
     "at list = ["},
    {"no-strobe", PAD, "buttons", READ_PAD, "wrong-output", NULL, 4, "with no button held"},
    {"shown-signed", SIGNED, "", "eor #$FF / rts", "wrong-output", NULL, 1,
     "at A = -128: wanted -128, got 127"},

    {"entry-carry", ADD, "amount", "adc amount / rts", "wrong-output", "stale-carry", 1,
     "C = 1 on entry"},
    {"carry-set-for-some", ADD, "amount temp",
     "sta temp / eor #200 / beq :+ / lda #0 / pha / plp / : lda temp / adc amount / rts",
     "wrong-output", "stale-carry", 8, "A = 200, and C = 1"},
    {"entry-borrow", FLOOR, "amount", "sbc amount / bcs :+ / lda #0 / : rts", "wrong-output",
     "stale-borrow", 1},
    {"entry-decimal", ADD, "amount temp",
     "sta temp / php / pla / and #8 / clc / adc temp / adc amount / rts", "wrong-output", NULL, 7,
     "D = 1 on entry"},
    {"carry-from-cmp", ADD, "amount", "cmp #0 / adc amount / rts", "wrong-output", "stale-carry",
     2},
    {"data-is-unset", ADD, "amount",
     "clc / adc zero / clc / adc amount / rts / .data / zero: .byte 0", "wrong-output",
     "unset-variable", 2},
    {"wraps", FLOOR, "amount", "sec / sbc amount / rts", "wrong-output", "carry-ignored", 2},
    {"signed-branch", FLOOR, "amount", "sec / sbc amount / bpl :+ / lda #0 / : rts", "wrong-output",
     "signed-branch", 3},
    {"reversed", FLOOR, "amount", "sec / sbc amount / bcc :+ / lda #0 / : rts", "wrong-output",
     "branch-reversed", 3},
    {"stray-hash", ADD, "amount", "clc / adc #amount / rts", "wrong-output", "stray-hash", 2},
    {"off-by-one", BIG, "", "cmp #201 / rts", "wrong-output", "off-by-one", 1,
     "at A = 200: wanted the carry set"},
    {"flag-not-set", BIG, "", "rts", "wrong-output", "output-not-set", 1},
    {"rotate", EIGHTH, "", "lsr / lsr / ror / rts", "wrong-output", "rotate-for-shift", 3},
    {"four-shifts", EIGHTH, "", "lsr / lsr / lsr / lsr / rts", "wrong-output", "shift-count", 1},
    {"sampled-carry", WORDS, "left:2 right:2", ADD_WORDS("clc / "), "wrong-output", NULL, 8},
};

static Verdict *grade(const Contract *contract, const char *variables, const char *code) {
    CheckRequest request = request_for_text(contract, routine_text(variables, code));
    return check_answer(&request);
}

static void test_row(const void *data) {
    const Row *row = data;
    g_autoptr(Contract) contract = contract_with(row->contract);
    g_autoptr(Verdict) verdict = grade(contract, row->variables, row->code);
    const Counterexample *failure = verdict->counterexample;
    g_assert_null(diagnostics_first_error(verdict->diagnostics));
    g_assert_cmpstr(failure ? failure->fault : NULL, ==, row->fault);
    g_assert_cmpint(verdict->score, ==, row->fault ? 0 : 10);
    if (!failure)
        return;
    g_assert_cmpstr(failure->mistake, ==, row->mistake);
    g_assert_cmpint(failure->line - 10, ==, row->line);
    assert_contains(failure->reason, row->words ?: "");

    if (!verdict->failed)
        return;

    /* The case can be written out, typed in again, and fails the same way. */
    g_autofree char *text = case_format(contract, &failure->which);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Case typed;
    g_assert_true(case_parse(contract, text, (Span){0}, &typed, diagnostics));
    CheckRequest request = request_for_text(contract, routine_text(row->variables, row->code));
    g_autoptr(Trial) trial = check_case(&request, &typed, diagnostics);
    g_assert_cmpstr(trial->failure->reason, ==, failure->reason);
}

static void test_refusals(void) {
    static const struct {
        const char *lines;
        int line;
        const char *words;
    } refusals[] = {
        {"[inputs]\nA = 0..255\n[expect]\nA = amuont", 4, "`amuont` is not an input"},
        {BIG "[rules]\nkepes = X", 6, "`kepes` is not a key"},
        {BIG "[rulse]", 5, "rulse"},
        {BIG "[examples]\nedge = A=199 -> C=1", 6, "the formula gives 0"},
        {BIG "[examples]\nedge = A=256 -> C=1", 6, "`A` takes 0..255"},
        {BIG "[group never]\ntitle = t\nwhen = A > 255\n[group rest]\ntitle = t", 5,
         "no case is in"},
        {BIG "[group all]\ntitle = t\n[group shadowed]\ntitle = t\nwhen = A = 1", 7, "`shadowed`"},
        {BIG "[group some]\ntitle = t\nwhen = A < 9", -1, "`A=9` is in no group"},
        {BIG "[group all]\ntitle = t\nhint.1 = {b}", 7, "`b` is not"},
        {BIG "[group all]\ntitle = t\nhint.2 = second", 7, "hint.2"},
        {BIG "[group all]\ntitle = t\nneeds = other", 5, "`other`"},
        {BIG "[let]\nunused = 1 +", 6, ""},
        {BIG "[let]\nfirst = second\nsecond = first", 6, "defined above"},
        {BIG "[rules]\nkeeps = C", 6, "is an output"},
        {BIG "[table low]\nat = $0300\nbytes = 1", 6, "$6000"},
        {"[inputs]\nA = 0..256\n[expect]\nA = 0", 2, "do not fit"},
        {"[inputs]\nA = 9..1\n[expect]\nA = 0", 2, "rising"},
        {"[inputs]\nA = 0..9 as hexx\n[expect]\nA = 0", 2, "`as hexx`"},
        {"[inputs]\nA = 0..9\nA = 1\n[expect]\nA = 0", 3, "already"},
        {"[expect]\nA = X", 2, "no value on entry"},
        {"[expect]\nA = sum(k, 0, 2000000000, k)", 2, "too large"},
        {"format = 2\n" BIG, -1, "newer version"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *text =
            g_strconcat("[exercise]\nentry = routine\n", refusals[i].lines, NULL);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Contract) contract = contract_try(text, diagnostics);
        if (contract) {
            g_assert_false(check_contract(contract, diagnostics));
            g_autoptr(Verdict) verdict = grade(contract, "", "cmp #200 / rts");
            g_assert_cmpint(verdict->kind, ==, VERDICT_ERROR);
        }
        const Diagnostic *error = diagnostics_first_error(diagnostics);
        assert_contains(error->message, refusals[i].words);
        g_assert_cmpint(error->span.line - 2, ==, refusals[i].line);
    }
}

static void test_misplaced_symbols(void) {
    static const char *const answers[][3] = {
        {"left:2", "rts", "a variable named `right`"},
        {"left right:2", "rts", "share the address"},
        {"left:2", "rts / right: .word 0", "not in RAM"},
    };
    g_autoptr(Contract) contract = contract_with(WORDS);
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autoptr(Verdict) verdict = grade(contract, answers[i][0], answers[i][1]);
        g_assert_cmpint(verdict->kind, ==, VERDICT_ERROR);
        g_assert_cmpint(verdict->max_score, ==, 10);
        assert_contains(diagnostics_first_error(verdict->diagnostics)->message, answers[i][2]);
    }
}

static void test_counts(void) {
    g_autoptr(Contract) words = contract_with(WORDS);
    g_autoptr(Verdict) sampled = grade(words, "left:2 right:2", "rts");
    g_assert_false(sampled->exhaustive);
    g_assert_cmpuint(sampled->cases, >, 1000000);

    g_autoptr(Contract) ordered = contract_with(FLOOR "[rules]\nlegal = amount <= A\n");
    g_autoptr(Verdict) verdict =
        grade(ordered, "amount", "sec / sbc amount / bcs :+ / lda #0 / nop / : rts");
    g_assert_true(verdict->exhaustive);
    g_assert_cmpuint(verdict->cases, ==, 256 * 257 / 2);
    g_assert_cmpint(verdict->bytes, ==, 9);
    g_assert_cmpint(verdict->min_cycles, ==, 14);
    g_assert_cmpint(verdict->max_cycles, ==, 14);
    const CoverageGap *gaps = (const CoverageGap *)verdict->gaps->data;
    g_assert_cmpuint(verdict->gaps->len, ==, 2);
    g_assert_true(gaps[0].kind == GAP_ALWAYS_TAKEN && gaps[0].span.line == 13);
    g_assert_true(gaps[1].kind == GAP_NEVER_RUN && gaps[1].span.line == 14);
}

/* A byte ANDed with its inverse is 0, which the grader can only find out by trying. */
static void test_too_much_junk_to_try(void) {
    g_autoptr(Contract) contract = contract_with(
        "[inputs]\nY = 0..1\n[expect]\nC = 0\n[group plain]\ntitle = t\nwhen = Y = 0\n[group junk]\ntitle = t\n");
    g_autoptr(Verdict) verdict = grade(
        contract, "junk:5",
        "tya / beq :+ / lda junk / eor #$FF / clc / adc junk+1 / adc junk+2 / sta junk+3 / eor #$FF / and junk+3 / : cmp #1 / rts");
    g_assert_cmpint(verdict->kind, ==, VERDICT_FAIL);
    g_assert_cmpuint(verdict->failed, ==, 0);
    g_assert_true(verdict_group(verdict, "plain")->passed);
    g_assert_cmpint(verdict->score, ==, 1);
    g_assert_cmpstr(verdict->counterexample->fault, ==, "entry-state-unsettled");
    g_assert_cmpstr(verdict->counterexample->mistake, ==, "unset-variable");
    assert_contains(verdict->counterexample->reason, "at Y = 1");
    assert_contains(verdict->unchecked->pdata[0], "not all of their combinations");
}

static void test_budget_in_every_entry_state(void) {
    g_autoptr(Contract) contract =
        contract_with(BIG "[group right]\ntitle = t\n[group quick]\ntitle = t\ncycles = 16\n");
    g_autoptr(Verdict) verdict =
        grade(contract, "", "cpx #7 / bne :+ / nop / nop / nop / : cmp #200 / rts");
    g_assert_true(verdict_group(verdict, "right")->passed);
    g_assert_cmpstr(verdict->counterexample->fault, ==, "over-budget");
    g_assert_cmpint(verdict->counterexample->which.entry.x, ==, 7);
}

static void test_bare_address(void) {
    g_autoptr(Contract) contract = contract_with(ADD);
    g_autoptr(Verdict) lucky = grade(contract, "amount", "OFFSET = 0 / clc / adc OFFSET / rts");
    g_assert_cmpint(lucky->kind, ==, VERDICT_PASS);
    g_assert_cmpuint(lucky->diagnostics->len, ==, 1);
    g_assert_cmpint(((Diagnostic *)lucky->diagnostics->pdata[0])->span.line, ==, 13);
    g_autoptr(Verdict) named =
        grade(contract, "spare amount", "OFFSET = 0 / clc / adc OFFSET + amount / rts");
    g_assert_cmpuint(named->diagnostics->len, ==, 0);
}

static void test_scores(void) {
    g_autoptr(Contract) contract = contract_with(
        FLOOR
        "[group unchanged]\ntitle = Unchanged\nwhen = amount = 0\nneeds = rest\n[group rest]\ntitle = Rest\npoints = 2\n"
        "[group quick]\ntitle = Quick\ncycles = 15\npoints = 4\n[group small]\ntitle = Small\nbytes = 7\npoints = 0\n");
    g_autoptr(Verdict) nothing = grade(contract, "amount", "rts");
    g_assert_cmpint(nothing->score, ==, 0);
    assert_contains(verdict_group(nothing, "unchanged")->note, "Rest");

    g_autoptr(Verdict) quick =
        grade(contract, "amount", "sec / sbc amount / bcs :+ / lda #0 / : rts");
    g_assert_cmpint(quick->kind, ==, VERDICT_PASS);
    assert_contains(verdict_group(quick, "small")->counterexample->reason, "8 bytes");

    g_autoptr(Verdict) slow =
        grade(contract, "amount", "sec / sbc amount / bcs :+ / nop / lda #0 / : rts");
    g_assert_cmpint(slow->kind, ==, VERDICT_FAIL);
    g_assert_cmpint(slow->score, ==, 3);
    g_assert_cmpuint(slow->failed, ==, 255 * 256 / 2);
    assert_contains(slow->counterexample->reason,
                    "at amount = 1, A = 0: the result is right, but it takes 17 cycles");
}

static void test_solution_as_oracle(void) {
    g_autoptr(Contract) contract = contract_with(
        "[inputs]\nA = 0..255\n[expect]\nA = solution\n[examples]\nsix = A=3 -> A=6\n");
    static const char *const pairs[][3] = {
        {"asl / rts", "clc / rol / rts", "pass"},
        {"asl / rts", "rol / rts", "fail"},
        {"lsr / rts", "lsr / rts", "error"},
        {"asl / brk", "asl / rts", "error"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        CheckRequest request = request_for_text(contract, routine_text("", pairs[i][1]));
        request.solution = request_for_text(contract, routine_text("", pairs[i][0])).answer;
        g_autoptr(Verdict) verdict = check_answer(&request);
        g_assert_cmpstr(verdict_kind_name(verdict->kind), ==, pairs[i][2]);
        g_assert_nonnull(verdict->solution_hash);
    }
}

static void test_other_constants(void) {
    g_autoptr(Contract) contract = contract_with(
        "constants = step.inc\n[constants usual]\nSTEP = 1\n[constants long]\nSTEP = 9\n[inputs]\nA = STEP..99\n[expect]\nA = A + STEP\n");
    g_autoptr(Verdict) right = grade(contract, "", ".include \"step.inc\" / clc / adc #STEP / rts");
    g_assert_cmpint(right->kind, ==, VERDICT_PASS);
    g_assert_cmpuint(right->cases, ==, 99 + 91);
    g_autoptr(Verdict) fixed = grade(contract, "", "clc / adc #1 / rts");
    g_assert_cmpstr(fixed->counterexample->reason, ==,
                    "under the `long` constants, at A = 9: wanted 18, got 10");
}

static void test_hash_ignores_wording(void) {
    g_autoptr(Contract) one = contract_with(BIG "[group all]\ntitle = One\nhint.1 = a");
    g_autoptr(Contract) other = contract_with(BIG "; a comment\r\n[GROUP all]\r\ntitle = Other");
    g_autoptr(Contract) dearer = contract_with(BIG "[group all]\ntitle = One\npoints = 2");
    g_assert_cmpstr(contract_hash(one), ==, contract_hash(other));
    g_assert_cmpstr(contract_hash(one), !=, contract_hash(dearer));
}

/* Lists the items that `outputs` depend on, and marks pointers and those that the routine changes.
 */
static void assert_survey(const char *path, const char *text, const char *entry,
                          const char *outputs, const char *wanted) {
    CheckRequest request =
        path ? request_for_file(NULL, support_source(path)) : request_for_text(NULL, text);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Program) program =
        asm_build(&(AsmOptions){(AsmSource[]){request.answer, {0}}, request.reader}, diagnostics);
    g_autoptr(Survey) survey = survey_routine(program, program_symbol(program, entry)->value);
    g_auto(GStrv) names = g_strsplit(outputs, " ", -1);
    uint64_t output_bits = 0;
    for (int i = 0; i < survey->item_count; i++)
        output_bits |= (uint64_t)g_strv_contains((const char **)names, survey->items[i].name) << i;
    g_autoptr(GString) found = g_string_new(NULL);
    for (const SurveyItem *item = survey->items; item < survey->items + survey->item_count; item++)
        if (item->affects & output_bits ||
            (item->changed && (item->place == PLACE_X || item->place == PLACE_Y)))
            g_string_append_printf(found, "%s:%d%s%s ", item->name,
                                   item->is_pointer ? item->reach : item->size,
                                   item->is_pointer ? "*" : "", item->changed ? "!" : "");
    g_assert_cmpstr(found->str, ==, wanted);
}

static void test_survey(void) {
    assert_survey("tests/engine/check/answers/move-player/right-loop.s", NULL, "move_player",
                  "player_x player_y", "player_x:1! player_y:1! buttons:1 ");
    assert_survey("tests/engine/check/answers/pipe-collision/right-mask.s", NULL, "pipe_collision",
                  "C", "Y:1! scroll_pos:1 bird_x:1 bird_y:1 ptr_previous:8* ptr_active:8* ");
    assert_survey(NULL, routine_text("buttons", "ldx #1 / stx $4016 / dex / stx $4016 / " READ_PAD),
                  "routine", "buttons", "X:1! pad1:1 ");
    assert_survey(NULL,
                  routine_text("", "list = $0300 / ldy #5 / : eor list,y / dey / bpl :- / rts"),
                  "routine", "A", "A:1! Y:1! list:6 ");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strconcat(rows[i].fault ? "/contract/wrong/" : "/contract/right/",
                                            rows[i].name, NULL);
        g_test_add_data_func(path, &rows[i], test_row);
    }
    g_test_add_func("/contract/budget-in-every-entry-state", test_budget_in_every_entry_state);
    g_test_add_func("/contract/refusals", test_refusals);
    g_test_add_func("/contract/misplaced-symbols", test_misplaced_symbols);
    g_test_add_func("/contract/counts", test_counts);
    g_test_add_func("/contract/too-much-junk-to-try", test_too_much_junk_to_try);
    g_test_add_func("/contract/bare-address", test_bare_address);
    g_test_add_func("/contract/scores", test_scores);
    g_test_add_func("/contract/solution-as-oracle", test_solution_as_oracle);
    g_test_add_func("/contract/other-constants", test_other_constants);
    g_test_add_func("/contract/hash-ignores-wording", test_hash_ignores_wording);
    g_test_add_func("/contract/survey", test_survey);
    return g_test_run();
}
