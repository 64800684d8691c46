/* Times the console against Nestopia, with every frame drawn to RGB and every sample mixed.
 *
 *     bench-console COURSE-FOLDER [ROM]...
 *
 * It plays the course's games, and any ROMs given. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "content/course.h"
#include "engine/nes/nes.h"
#include "tests/support/nestopia.h"
#include "tests/support/play.h"

enum { ROUNDS = 30, FRAMES_A_ROUND = 60, FRAMES = ROUNDS * FRAMES_A_ROUND, SKIPPED = 77 };

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Runs Nestopia when `nes` is NULL. */
static double time_round(Nes *nes, int round) {
    double start = cpu_seconds();
    for (int frame = round * FRAMES_A_ROUND; frame < (round + 1) * FRAMES_A_ROUND; frame++) {
        uint8_t pads[NES_PADS];
        play_pads(frame, pads);
        if (!nes) {
            nestopia_run_frame(pads);
            continue;
        }
        for (int pad = 0; pad < NES_PADS; pad++)
            nes_set_pad(nes, pad, pads[pad]);
        nes_run_frame(nes);
    }
    return cpu_seconds() - start;
}

static double compare(const char *name, GBytes *rom, bool four_score) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(rom, &size);
    Nes *nes = nes_new();
    if (nes_load(nes, bytes, size, NULL) != NES_LOAD_OK)
        g_error("cannot load %s", name);
    nes_set_four_score(nes, four_score);
    /* As Nestopia starts, so that both do the same work. */
    nes_power_on(nes, (NesPower){.filled = true, .warm = true});
    nestopia_start(rom, four_score, false);
    double ours = 0, theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ours += time_round(nes, round);
        theirs += time_round(NULL, round);
    }
    nestopia_stop();
    nes_free(nes);
    printf("%-24s %6.0f frames/s, Nestopia %5.0f: %5.2fx\n", name, FRAMES / ours, FRAMES / theirs,
           theirs / ours);
    return theirs / ours;
}

int main(int argc, char **argv) {
    if (argc < 2 || !nestopia_available()) {
        puts("skipped: this needs a course folder, and libretro-nestopia");
        return SKIPPED;
    }
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = course_load(argv[1], diagnostics);
    if (!course)
        g_error("%s", diagnostics_format(diagnostics));
    double logarithms = 0;
    for (guint i = 0; i < course->games->len; i++) {
        const Game *game = course->games->pdata[i];
        g_autoptr(GBytes) rom = play_build_game(argv[1], game->id);
        logarithms += log(compare(game->id, rom, game->four_score));
    }
    for (int i = 2; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) rom = file_read(argv[i], &error);
        g_assert_no_error(error);
        g_autofree char *name = g_path_get_basename(argv[i]);
        logarithms += log(compare(name, rom, false));
    }
    printf("geometric mean: %.2fx\n", exp(logarithms / (course->games->len + argc - 2)));
    return 0;
}
