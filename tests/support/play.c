#include "tests/support/play.h"

#include "content/course.h"
#include "engine/nes/nes.h"

GBytes *play_build_game(const char *course_folder, const char *id) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = course_load(course_folder, diagnostics);
    const Game *game = course ? course_game(course, id) : NULL;
    g_autoptr(Program) program = game ? game_build(game, NULL, diagnostics) : NULL;
    if (!program)
        g_error("cannot build the game %s\n%s", id, diagnostics_format(diagnostics));
    return g_bytes_ref(program->output);
}

/* Start comes in pairs after the first, so that a pause is soon over. */
void play_pads(int frame, uint8_t pads[4]) {
    for (int pad = 0; pad < NES_PADS; pad++) {
        uint32_t random = (uint32_t)(frame / 13 * NES_PADS + pad) * 2654435761u;
        pads[pad] =
            frame < 30 ? 0 : (random ^ random >> 15) >> 8 & ~(NES_BUTTON_START | NES_BUTTON_SELECT);
        /* Nestopia, like a real pad, cannot press opposite directions. */
        pads[pad] &= ~((pads[pad] & (NES_BUTTON_UP | NES_BUTTON_LEFT)) >> 1);
    }
    if (frame % 400 / 2 == 30 || (frame > 400 && frame % 400 / 2 == 35))
        pads[0] |= NES_BUTTON_START;
}
