/* The two main exercises, on whole answers. */
#include "engine/check/mutation.h"
#include "tests/engine/check/grading.h"
#include "tests/support/support.h"

typedef struct {
    const char *exercise, *file;
    bool on_every_set;
    int64_t failed; /* or ANY, where that depends on the layouts or the entry states */
    const char *fault, *mistake;
    int line;
    const char *reason;
} Answer;

enum { ANY = -1, MOVE_CASES = 14342400, PIPE_CASES = 2 << 24 };
#define MOVE "move-player"
#define PIPE "pipe-collision"

/* The first two counts are sim65's. */
static const Answer answers[] = {
    {MOVE, "wrong-cmp-after-sbc", true, 57600, "wrong-output", "carry-replaced", 36,
     "at x = 0 with Left held: wanted 0, got 254"},
    {MOVE, "wrong-drops-the-step", true, 14400, "wrong-output", NULL, 49,
     "at x = 247 with Right held: wanted 248, got 247"},
    {MOVE, "wrong-changes-x", true, MOVE_CASES, "lost-register", NULL, 50, "X must be kept"},
    {MOVE, "wrong-missing-hash", true, ANY, "wrong-output", "missing-hash", 21, "$0004 = "},
    {MOVE, "wrong-never-returns", true, 28800, "too-slow", NULL, 45, "x = 100 with Right held"},
    {MOVE, "wrong-one-case-one-byte", false, 1, "wrong-output", "unset-variable", 20,
     "at y = 77, x = 100 with B+Start held, and junk = 113 on entry"},
    {MOVE, "wrong-one-case-two-registers", false, 1, "wrong-output", "unset-register", 20,
     "Y = 99, X = 201 on entry"},
    {MOVE, "right-compare-first", true},
    {MOVE, "right-harmless-junk"},
    {MOVE, "right-jump-table"},
    {MOVE, "right-loop"},
    {MOVE, "right-subroutines"},
    {MOVE, "right-tables"},
    {MOVE, "right-whole-rom"},
    {PIPE, "wrong-five-shifts", true, ANY, "wrong-output", "shift-count", 30, "bird_x = 32"},
    {PIPE, "wrong-front-edge-only", true, ANY, "wrong-output", NULL, 46, "bird_x = 48"},
    {PIPE, "wrong-y-wraps", true, ANY, "wrong-output", "carry-replaced", 40,
     "bird_y = 240: wanted the carry set"},
    {PIPE, "right-mask", true},
    {PIPE, "right-lookup"},
    {PIPE, "right-two-probes"},
};

static const char *answer_path(const char *exercise, const char *file) {
    g_autofree char *name = g_strdup_printf("tests/engine/check/answers/%s/%s.s", exercise, file);
    return support_source(name);
}

static void assert_same_on_other_sets(CheckRequest request, const Verdict *verdict) {
    g_autofree char *wanted = verdict_digest(verdict);
    for (InstructionSet set = LANES_PORTABLE; set <= LANES_AVX2; set++) {
        if (!instruction_set_available(set))
            continue;
        request.instruction_set = set;
        request.jobs = 1 + (int)set;
        g_autoptr(Verdict) again = check_answer(&request);
        g_autofree char *digest = verdict_digest(again);
        g_assert_cmpstr(digest, ==, wanted);
    }
}

static void test_answer(const void *data) {
    const Answer *answer = data;
    g_autoptr(Contract) contract = contract_bundled(answer->exercise);
    CheckRequest request = request_for_file(contract, answer_path(answer->exercise, answer->file));
    g_autoptr(Verdict) verdict = check_answer(&request);
    g_assert_cmpint(verdict->kind, ==, answer->fault ? VERDICT_FAIL : VERDICT_PASS);
    g_assert_true(verdict->exhaustive);
    g_assert_cmpuint(verdict->cases, ==,
                     g_str_equal(answer->exercise, MOVE) ? MOVE_CASES : PIPE_CASES);
    if (answer->failed != ANY)
        g_assert_cmpint(verdict->failed, ==, answer->failed);
    g_assert_cmpint(verdict->score == verdict->max_score, ==, !answer->fault);
    if (answer->fault) {
        g_assert_cmpstr(verdict->counterexample->fault, ==, answer->fault);
        g_assert_cmpstr(verdict->counterexample->mistake, ==, answer->mistake);
        g_assert_cmpint(verdict->counterexample->line, ==, answer->line);
        assert_contains(verdict->counterexample->reason, answer->reason);
    } else {
        g_assert_cmpuint(verdict->diagnostics->len, ==, 0);
    }
    if (answer->on_every_set)
        assert_same_on_other_sets(request, verdict);
}

static void keep_reason(void *data, const Counterexample *failure) {
    g_assert_null(*(char **)data);
    *(char **)data = g_strdup(failure->reason);
}

static void test_groups_and_map(void) {
    g_autoptr(Contract) contract = contract_bundled(MOVE);
    CheckRequest request = request_for_file(contract, answer_path(MOVE, "wrong-cmp-after-sbc"));
    g_autofree char *first = NULL;
    request.want_map = true;
    request.first_failure = keep_reason;
    request.data = &first;
    g_autoptr(Verdict) verdict = check_answer(&request);
    assert_contains(first, "got 254");

    const GroupResult *left = verdict_group(verdict, "left-edge");
    g_assert_cmpuint(left->cases, ==, 3 * 225 * 64);
    g_assert_cmpuint(left->failed, ==, 2 * 225 * 64);
    assert_contains(left->hints->pdata[0], "From 0, a step left gave 254.");
    g_assert_cmpint(verdict->score, ==, 8);
    const SubsetResult *subset = verdict->subsets->pdata[0];
    g_assert_cmpuint(subset->cases, ==, 3984);
    g_assert_cmpuint(subset->failed, ==, 16);

    const FailureMap *map = verdict->map;
    g_assert_cmpint(map->x.size * map->y.size, ==, 249 * 225);
    for (int cell = 0; cell < 249 * 225; cell++)
        g_assert_cmpint(map->cells[cell], ==, cell % 249 < 2 ? MAP_FAILS : 0);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Case failing = failure_map_case(map, 1, 200), passing = failure_map_case(map, 2, 200);
    g_autoptr(Trial) failed = check_case(&request, &failing, diagnostics);
    g_assert_cmpstr(failed->failure->reason, ==,
                    "at y = 200, x = 1 with Left held: wanted x = 0, got 255");
    g_assert_cmpint(failed->memory[program_symbol(failed->program, "player_y")->value], ==, 200);
    g_autoptr(Trial) passed = check_case(&request, &passing, diagnostics);
    g_assert_null(passed->failure);
}

static void test_pipes_behind_the_map(void) {
    g_autoptr(Contract) contract = contract_bundled(PIPE);
    CheckRequest request = request_for_file(contract, answer_path(PIPE, "wrong-front-edge-only"));
    request.want_map = true;
    g_autoptr(Verdict) verdict = check_answer(&request);
    const uint8_t *top_row = verdict->map->cells, *in_the_gap = top_row + 120 * 256;
    for (int x = 0; x < 64; x++) {
        g_assert_cmpint(top_row[x], ==, (x >= 32 ? MAP_BEHIND : 0) | (x >= 48 ? MAP_FAILS : 0));
        g_assert_cmpint(in_the_gap[x], ==, 0);
    }
}

static void test_runaway_stops_early(void) {
    g_autoptr(Contract) contract = contract_bundled(MOVE);
    CheckRequest request = request_for_text(
        contract, routine_text("player_x player_y buttons", "move_player: jmp routine"));
    g_autoptr(Verdict) verdict = check_answer(&request);
    g_assert_true(verdict->stopped_early);
    g_assert_false(verdict->exhaustive);
    g_assert_cmpint(verdict->score, ==, 0);
    g_assert_cmpuint(verdict->cases, <, MOVE_CASES / 100);
    g_assert_cmpstr(verdict->counterexample->fault, ==, "too-slow");
    assert_same_on_other_sets(request, verdict);
}

static void cancel_on_progress(void *data, G_GNUC_UNUSED double fraction) {
    atomic_store((atomic_bool *)data, true);
}

static void test_cancel(void) {
    g_autoptr(Contract) contract = contract_bundled(PIPE);
    CheckRequest request = request_for_file(contract, answer_path(PIPE, "wrong-y-wraps"));
    atomic_bool cancel = false;
    request.cancel = request.data = &cancel;
    request.progress = cancel_on_progress;
    request.jobs = 2;
    g_assert_null(check_answer(&request));
}

/* Each mutant that is not listed fails. Those that are passed on every input, and in every entry
 * state: those with no comment exchange instructions that do not bear on each other. */
static void assert_survivors(const char *exercise, const char *wanted) {
    g_autoptr(Contract) contract = contract_bundled(exercise);
    g_autofree char *name = g_strdup_printf("lessons/exercises/%s/solution.s", exercise);
    CheckRequest request = request_for_file(contract, support_source(name));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GPtrArray) mutants = check_mutants(&request, diagnostics);
    g_assert_cmpuint(mutants->len, >, 100);
    g_autoptr(GString) survivors = g_string_new(NULL);
    for (guint i = 0; i < mutants->len; i++) {
        const Mutant *mutant = mutants->pdata[i];
        g_assert_cmpint(mutant->caught, ==, mutant->failing_share > 0);
        if (!mutant->caught)
            g_string_append_printf(survivors, "%s > %s\n", mutant->before, mutant->after);
    }
    g_assert_cmpstr(survivors->str, ==, wanted);
}

static void test_mutants(void) {
    assert_survivors(MOVE,
                     "lda player_y > sec\n"
                     "lda player_y > clc\n"
                     "cmp #MAX_Y > cmp #MAX_Y+1\n" /* at the bound, clamping changes nothing */
                     "lda player_x > sec\n"
                     "lda player_x > clc\n"
                     "cmp #MAX_X > cmp #MAX_X+1\n");
    assert_survivors(PIPE, "lda scroll_pos > clc\n"
                           "bcs active > lda ptr_previous\n"
                           "lsr > ror\n" /* the last: ASL throws that bit out again */
                           "bcs hit > iny\n"
                           "iny > lda bird_y\n"
                           "lda bird_y > clc\n"
                           "clc > \n"      /* BCS has just found it clear */
                           "bcc miss > \n" /* BNE then returns with the carry clear */
                           "bcc miss > bne hit\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autofree char *path =
            g_strdup_printf("/answers/%s/%s", answers[i].exercise, answers[i].file);
        g_test_add_data_func(path, &answers[i], test_answer);
    }
    g_test_add_func("/answers/groups-and-map", test_groups_and_map);
    g_test_add_func("/answers/pipes-behind-the-map", test_pipes_behind_the_map);
    g_test_add_func("/answers/runaway-stops-early", test_runaway_stops_early);
    g_test_add_func("/answers/cancel", test_cancel);
    g_test_add_func("/answers/mutants", test_mutants);
    return g_test_run();
}
