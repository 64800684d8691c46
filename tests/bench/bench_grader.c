/* The grader against cc65's sim65 running the same answer on every input, in CPU time for each
 * case. sim65 compares only the outputs. Name further answers as EXERCISE FILE pairs. */
#include "tests/engine/check/grading.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <sys/resource.h>

enum { REPEATS = 3, TURNS = 8 };

typedef struct {
    const char *exercise, *path;
} Answer;

static double cpu_seconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static const char *build_peer(const Answer *answer, const char *path) {
    const char *folder = support_folder(), *program = support_path(folder, "sweep");
    g_autofree char *sweep = g_strdup_printf("tests/bench/sim65/%s-sweep.s", answer->exercise);
    support_write(folder, "answer.s", support_read(path));
    const char *main_file = support_write(folder, "main.c",
                                          "extern unsigned long failed;\nvoid sweep(void);\n"
                                          "int main(void) { sweep(); return failed != 0; }\n");
    Outcome built = RUN("cl65", "-t", "sim6502", "-o", program, main_file,
                        support_write(folder, "sweep.s", support_read(support_source(sweep))));
    g_assert_cmpstr(built.err, ==, "");
    return program;
}

/* The least of a few gradings, by the processor's clock or the wall's. */
static double time_grading(const CheckRequest *request, bool by_wall, uint64_t *cases) {
    double least = G_MAXDOUBLE;
    for (int i = 0; i < REPEATS; i++) {
        double start = by_wall ? (double)g_get_monotonic_time() / 1e6 : cpu_seconds(RUSAGE_SELF);
        g_autoptr(Verdict) verdict = check_answer(request);
        double end = by_wall ? (double)g_get_monotonic_time() / 1e6 : cpu_seconds(RUSAGE_SELF);
        least = MIN(least, end - start);
        *cases = verdict->cases;
    }
    return least;
}

static void race(const void *data) {
    const Answer *answer = data;
    const char *path =
        g_path_is_absolute(answer->path) ? answer->path : support_source(answer->path);
    g_autoptr(Contract) contract = contract_bundled(answer->exercise);
    CheckRequest request = request_for_file(contract, path);
    const char *peer = build_peer(answer, path);
    double start = cpu_seconds(RUSAGE_CHILDREN);
    g_assert_cmpint(RUN("sim65", peer).status, ==, 0);
    double peer_seconds = cpu_seconds(RUSAGE_CHILDREN) - start;
    double peer_cases = g_str_equal(answer->exercise, "move-player") ? 14342400 : 1 << 24;
    printf("# sim65 %.2f s", peer_seconds);

    static const char *const names[] = {[LANES_PORTABLE] = "portable", "AVX2", "AVX-512"};
    uint64_t cases;
    for (InstructionSet set = LANES_AVX512; set >= LANES_PORTABLE; set--) {
        if (!instruction_set_available(set))
            continue;
        request.instruction_set = set;
        double seconds = time_grading(&request, false, &cases);
        printf(", %s %.0f ms %.0fx", names[set], 1e3 * seconds,
               peer_seconds / peer_cases / (seconds / (double)cases));
    }
    request.instruction_set = LANES_BEST;
    double walls[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        request.jobs = 1 + turn % 2;
        double seconds = time_grading(&request, true, &cases);
        walls[turn % 2] = MIN(walls[turn % 2], seconds);
    }
    printf(", second core %.2fx\n", walls[0] / walls[1]);
}

static void note_time(void *data, G_GNUC_UNUSED const Counterexample *failure) {
    *(double *)data = cpu_seconds(RUSAGE_SELF);
}

static void time_broken_code(void) {
    static const char *const routines[] = {
        "rts", "jmp routine", "jsr routine", ": inc temp / ldx player_x / lda routine,x / jmp :-",
        "ldx player_x / : inx / cpx #100 / bne :- / dec player_x / ldy player_x / cpy #99 / : beq :- / rts"};
    g_autoptr(Contract) contract = contract_bundled("move-player");
    for (size_t i = 0; i < G_N_ELEMENTS(routines); i++) {
        g_autofree char *code = g_strconcat("move_player: / ", routines[i], NULL);
        CheckRequest request =
            request_for_text(contract, routine_text("player_x player_y buttons temp", code));
        double first = 0, start = cpu_seconds(RUSAGE_SELF);
        request.first_failure = note_time;
        request.data = &first;
        g_autoptr(Verdict) verdict = check_answer(&request);
        printf("# first failure %.1f ms, verdict %.0f ms: %s\n", 1e3 * (first - start),
               1e3 * (cpu_seconds(RUSAGE_SELF) - start), routines[i]);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("# most memory %.1f MB\n", (double)usage.ru_maxrss / 1024);
}

static void add_race(const char *exercise, const char *path) {
    static Answer answers[64];
    static size_t count;
    g_assert_cmpuint(count, <, G_N_ELEMENTS(answers));
    answers[count] = (Answer){exercise, path};
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *name = g_strdup_printf("/grader/%s/%s", exercise, file);
    g_test_add_data_func(name, &answers[count++], race);
}

#define ADD_RACE(exercise, name)                                                                   \
    add_race(exercise, "tests/engine/check/answers/" exercise "/right-" name ".s")

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *peer = g_find_program_in_path("sim65");
    if (!peer) {
        fprintf(stderr, "The benchmark needs sim65, from cc65.\n");
        return 77;
    }
    for (int i = 1; i + 1 < argc; i += 2)
        add_race(argv[i], argv[i + 1]);
    if (argc == 1) {
        ADD_RACE("move-player", "compare-first");
        ADD_RACE("move-player", "loop");
        ADD_RACE("move-player", "subroutines");
        ADD_RACE("move-player", "tables");
        ADD_RACE("pipe-collision", "mask");
        ADD_RACE("pipe-collision", "two-probes");
        ADD_RACE("pipe-collision", "lookup");
        g_test_add_func("/grader/broken-code", time_broken_code);
    }
    return g_test_run();
}
