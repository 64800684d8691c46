/* The bundled games: built as stock ca65 builds them, played to their ends here and in Nestopia,
 * and open to answers in any style. Programs that read the games' variables hold the pads. */
#include "content/course.h"
#include "engine/nes/facts.h"
#include "engine/nes/nes.h"
#include "tests/support/nestopia.h"
#include "tests/support/support.h"

enum { PLAYERS = 4, BOOT_FRAMES = 20, LONG_FLIGHT = 10000 };
enum { FIREFLY_TITLE, FIREFLY_PLAY, FIREFLY_WON, FIREFLY_LOST };
enum { FLOCK_LOBBY, FLOCK_FLIGHT, FLOCK_PAUSED, FLOCK_RESULT };

static Course *course;

typedef struct {
    uint8_t pads[PLAYERS];
} Pads;

typedef struct {
    Program *program;
    Nes *nes;
    bool four_score;
    GArray *inputs; /* Pads, one for each frame so far */
} Play;

static Program *build(const char *id, GHashTable *answers) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Program *program = game_build(course_game(course, id), answers, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return program;
}

static int address(const Play *play, const char *name) {
    const ProgramSymbol *symbol = program_symbol(play->program, name);
    if (!symbol)
        g_error("the game has no symbol %s", name);
    return symbol->value;
}

static int byte_at(const Play *play, int at) {
    return nes_peek(play->nes, (uint16_t)at);
}

static int element(const Play *play, const char *name, int index) {
    return byte_at(play, address(play, name) + index);
}

static int variable(const Play *play, const char *name) {
    return element(play, name, 0);
}

static int score(const Play *play, int player) {
    return 100 * element(play, "hundreds", player) + 10 * element(play, "tens", player) +
           element(play, "ones", player);
}

static void step(Play *play, Pads input) {
    for (int pad = 0; pad < PLAYERS; pad++)
        nes_set_pad(play->nes, pad, input.pads[pad]);
    nes_run_frame(play->nes);
    g_array_append_val(play->inputs, input);
    if (play->inputs->len > BOOT_FRAMES) {
        g_assert_false(nes_frame_facts(play->nes)->lag);
        g_assert_cmpint(nes_frame_facts(play->nes)->vblank_cycles, <=, NES_VBLANK_CYCLES);
    }
}

static void hold(Play *play, Pads input, int frames) {
    for (int i = 0; i < frames; i++)
        step(play, input);
}

static void press(Play *play, int pad, uint8_t button) {
    Pads input = {0};
    input.pads[pad] = button;
    hold(play, input, 2);
    hold(play, (Pads){0}, 2);
}

/* Powers a game on with junk in its RAM, and runs it to the title. Takes the program. */
static Play play_new(Program *program, bool four_score) {
    Play play = {program, nes_new(), four_score, g_array_new(false, false, sizeof(Pads))};
    size_t size = 0;
    const uint8_t *rom = g_bytes_get_data(program->output, &size);
    nes_set_options(play.nes, (NesOptions){.watch = true, .no_picture = true, .no_sound = true});
    g_assert_cmpint(nes_load(play.nes, rom, size, NULL), ==, NES_LOAD_OK);
    nes_set_four_score(play.nes, four_score);
    nes_power_on(play.nes, (NesPower){.seed = 198});
    hold(&play, (Pads){0}, BOOT_FRAMES);
    return play;
}

static void play_clear(Play *play) {
    program_unref(play->program);
    nes_free(play->nes);
    g_array_unref(play->inputs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Play, play_clear)

static void assert_clean(const Play *play) {
    size_t count = 0;
    const NesMisuse *misuses = nes_misuses(play->nes, &count);
    if (count)
        g_error("misuse of kind %d at $%04X in frame %u", misuses->kind, misuses->place.pc,
                misuses->frame);
    g_assert_cmpint(variable(play, "lag_frames"), ==, 0);
}

/* Nestopia, given the same pads, must end with the same value in each of the game's variables. */
static void assert_nestopia_agrees(const Play *play) {
    if (!nestopia_available()) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    nestopia_start(play->program->output, play->four_score, false);
    for (guint frame = 0; frame < play->inputs->len; frame++)
        nestopia_run_frame(g_array_index(play->inputs, Pads, frame).pads);
    static const char *const names[] = {"GAME_ZEROPAGE", "GAME_BSS", "GAME_OAM"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const ProgramSegment *segment = program_segment(play->program, names[i]);
        g_assert_cmpmem(nestopia_ram() + segment->address, segment->size,
                        nes_ram(play->nes) + segment->address, segment->size);
    }
    nestopia_stop();
}

/* Firefly */

static uint8_t towards_spark(const Play *play) {
    int best_x = 0, best_y = 0, best = INT_MAX;
    for (int i = 0; i < 3; i++) {
        int x = element(play, "sparks_x", i) - variable(play, "hero_x");
        int y = element(play, "sparks_y", i) - variable(play, "hero_y");
        if (element(play, "sparks_x", i) && MAX(abs(x), abs(y)) < best) {
            best = MAX(abs(x), abs(y));
            best_x = x;
            best_y = y;
        }
    }
    return (best_x < -3 ? NES_BUTTON_LEFT : 0) | (best_x > 3 ? NES_BUTTON_RIGHT : 0) |
           (best_y < -3 ? NES_BUTTON_UP : 0) | (best_y > 3 ? NES_BUTTON_DOWN : 0);
}

/* Looks into the future, and comes back. */
static bool is_safe(const Play *play, uint8_t buttons) {
    g_autofree NesState *now = g_memdup2(nes_state(play->nes), sizeof *now);
    int hearts = variable(play, "hearts");
    nes_set_pad(play->nes, 0, buttons);
    for (int i = 0; i < 8; i++)
        nes_run_frame(play->nes);
    bool safe = variable(play, "hearts") == hearts;
    nes_restore(play->nes, now);
    return safe;
}

static void gather_sparks(Play *play, int leaving) {
    while (variable(play, "game_state") == FIREFLY_PLAY &&
           variable(play, "sparks_left") > leaving) {
        uint8_t buttons = towards_spark(play);
        for (uint8_t other = 1; other <= 10 && !is_safe(play, buttons); other++)
            buttons = other;
        hold(play, (Pads){{buttons}}, 4);
        g_assert_cmpint(play->inputs->len, <, 6000);
    }
}

static void wait_for_state(Play *play, int state) {
    for (int i = 0; i < 3000 && variable(play, "game_state") != state; i++)
        step(play, (Pads){0});
    g_assert_cmpint(variable(play, "game_state"), ==, state);
}

static void test_firefly(void) {
    g_auto(Play) play = play_new(build("collector", NULL), false);
    g_assert_cmpint(variable(&play, "game_state"), ==, FIREFLY_TITLE);
    press(&play, 0, NES_BUTTON_START);
    gather_sparks(&play, 0);
    hold(&play, (Pads){0}, 90);
    g_assert_cmpint(variable(&play, "game_state"), ==, FIREFLY_WON);
    g_assert_cmpint(score(&play, 0), >=, 30 * 7);

    press(&play, 0, NES_BUTTON_START);
    g_assert_cmpint(score(&play, 0), ==, 0);
    g_assert_cmpint(variable(&play, "hearts"), ==, 3);
    gather_sparks(&play, 12);
    wait_for_state(&play, FIREFLY_LOST);
    hold(&play, (Pads){0}, 90);
    assert_clean(&play);
    assert_nestopia_agrees(&play);
}

/* Flock */

typedef struct {
    int top, bottom;
} Gap;

/* The gap of the slot that holds a pixel, counted from the left edge of the left layout. */
static Gap gap_at(const Play *play, int world) {
    const char *layout = world < 256 ? "left_layout" : "right_layout";
    int pair = element(play, layout, 0) + 256 * element(play, layout, 1) + world % 256 / 64 * 2;
    return (Gap){byte_at(play, pair), byte_at(play, pair + 1)};
}

/* Flaps at the last moment before the lower of this pipe and the next, if there is headroom. */
static bool wants_flap(const Play *play, int player) {
    int world = variable(play, "camera_x") + element(play, "birds_x", player);
    int y = element(play, "birds_y", player);
    Gap here = gap_at(play, world), next = gap_at(play, world + 64);
    int lowest = MIN(MIN(here.bottom, next.bottom), 190) - 16;
    return y + 4 > lowest && y - 25 > here.top && !element(play, "pads_held", player);
}

static void fly(Play *play, int birds, int frames) {
    for (int i = 0; i < frames; i++) {
        Pads input = {0};
        for (int player = 0; player < PLAYERS; player++)
            if (birds >> player & 1 && wants_flap(play, player))
                input.pads[player] = NES_BUTTON_A;
        step(play, input);
    }
}

static void join_and_start(Play *play, int players) {
    for (int pad = 1; pad < players; pad++)
        press(play, pad, NES_BUTTON_A);
    press(play, 0, NES_BUTTON_START);
    g_assert_cmpint(variable(play, "game_state"), ==, FLOCK_FLIGHT);
    g_assert_cmpint(variable(play, "playing"), ==, (1 << players) - 1);
}

static void test_flock(gconstpointer data) {
    int players = GPOINTER_TO_INT(data), everyone = (1 << players) - 1, last = 1 << (players - 1);
    g_auto(Play) play = play_new(build("flappy", NULL), players > 2);
    join_and_start(&play, players);
    fly(&play, everyone, 700);
    g_assert_cmpint(variable(&play, "flying"), ==, everyone);

    press(&play, players - 1, NES_BUTTON_START);
    int camera = variable(&play, "camera_x");
    hold(&play, (Pads){0}, 30);
    g_assert_cmpint(variable(&play, "game_state"), ==, FLOCK_PAUSED);
    g_assert_cmpint(variable(&play, "camera_x"), ==, camera);
    step(&play, (Pads){{NES_BUTTON_START}});

    fly(&play, last, 100);
    wait_for_state(&play, FLOCK_RESULT);
    hold(&play, (Pads){0}, 120);
    g_assert_cmpint(variable(&play, "champions"), ==, last);
    g_assert_cmpint(score(&play, players - 1), >=, 3);

    press(&play, 0, NES_BUTTON_START);
    wait_for_state(&play, FLOCK_LOBBY);
    press(&play, 0, NES_BUTTON_START);
    g_assert_cmpint(variable(&play, "flying"), ==, everyone);
    g_assert_cmpint(score(&play, players - 1), ==, 0);
    wait_for_state(&play, FLOCK_RESULT);
    hold(&play, (Pads){0}, 120);
    assert_clean(&play);
    assert_nestopia_agrees(&play);
}

static void test_high_scores(void) {
    g_auto(Play) play = play_new(build("flappy", NULL), true);
    join_and_start(&play, PLAYERS);
    for (int player = 0; player < PLAYERS; player++)
        nes_poke(play.nes, (uint16_t)(address(&play, "hundreds") + player), 1);
    hold(&play, (Pads){0}, 3);
    int digits = 0;
    for (const uint8_t *sprite = nes_oam(play.nes); sprite < nes_oam(play.nes) + 256; sprite += 4)
        digits += sprite[0] < NES_HEIGHT && g_ascii_isdigit(sprite[1]);
    g_assert_cmpint(digits, ==, 3 * PLAYERS);
    assert_clean(&play);
}

/* A tile on the screen is part of a pipe exactly when the table of gaps says so. */
static void assert_pipes_match_gaps(const Play *play) {
    enum { MARGIN = 2, GROUND_ROW = 26 };
    int camera = variable(play, "camera_x"), first_tile = address(play, "TILE_PIPE");
    /* The newest column may still be in the queue. */
    for (int world = camera / 8 * 8; world < camera + 248; world += 8) {
        Gap gap = gap_at(play, world);
        int page = (variable(play, "camera_page") + world / 256) % 2;
        for (int row = 0; row < GROUND_ROW; row++) {
            int at = 0x2000 + 0x400 * page + 32 * row + world % 256 / 8;
            int tile = nes_peek_ppu(play->nes, (uint16_t)at);
            bool solid = 8 * row + 7 <= gap.top + MARGIN || 8 * row >= gap.bottom - MARGIN;
            g_assert_cmpint(tile >= first_tile && tile < first_tile + 8, ==, world & 32 && solid);
        }
    }
}

static void test_long_flight(void) {
    g_auto(Play) play = play_new(build("flappy", NULL), true);
    g_autoptr(GHashTable) layouts = g_hash_table_new(NULL, NULL);
    int pipes = 0;
    join_and_start(&play, PLAYERS);
    for (int frame = 0; frame < LONG_FLIGHT; frame += 64) {
        int world = variable(&play, "camera_x") + 48;
        pipes += gap_at(&play, world).top != 0;
        fly(&play, 0xF, 64);
        g_assert_cmpint(variable(&play, "flying"), ==, 0xF);
        assert_pipes_match_gaps(&play);
        int layout = variable(&play, "left_layout") + 256 * element(&play, "left_layout", 1);
        g_hash_table_add(layouts, GINT_TO_POINTER(layout));
    }
    g_assert_cmpint(g_hash_table_size(layouts), ==, 9 + 1); /* and the title */
    g_assert_cmpint(score(&play, 0), ==, pipes);
    assert_clean(&play);
}

/* Building */

static void test_stock_tools(gconstpointer id) {
    const Game *game = course_game(course, id);
    const char *folder = support_folder(), *rom = support_path(folder, "game.nes");
    g_autoptr(GStrvBuilder) link = g_strv_builder_new();
    g_strv_builder_add_many(link, "ld65", "-C", game->config, "-o", rom, NULL);
    for (int i = 0; game->sources[i]; i++) {
        g_autofree char *object = g_strdup_printf("%s/%d.o", folder, i);
        Outcome assembled = RUN("ca65", "-I", course->include_folder, "-I",
                                course->exercises_folder, game->sources[i], "-o", object);
        g_assert_cmpstr(assembled.err, ==, "");
        g_strv_builder_add(link, object);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(link);
    g_assert_cmpstr(support_run((const char *const *)arguments).err, ==, "");

    g_autoptr(GFile) file = g_file_new_for_path(rom);
    g_autoptr(GBytes) theirs = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(Program) ours = build(id, NULL);
    g_assert_true(g_bytes_equal(ours->output, theirs));
}

static GHashTable *answers_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static void answers_add(GHashTable *answers, const char *exercise, const char *text) {
    g_hash_table_insert(answers, g_strdup(exercise), g_bytes_new(text, strlen(text)));
}

static Program *build_with(const char *id, const char *exercise, const char *answer) {
    g_autoptr(GHashTable) answers = answers_new();
    answers_add(answers, exercise, answer);
    return build(id, answers);
}

/* It has no clamp, and spoils X and Y. */
#define CARELESS_MOVE                                                                              \
    "move_player: ldx #$99\n ldy #$99\n lda buttons\n and #2\n beq done\n"                         \
    " dec player_x\n dec player_x\ndone: rts\n"

static void test_answer_styles(void) {
    static const char *const answers[] = {
        ".zeropage\nbuttons: .res 1\nplayer_y: .res 1\nplayer_x: .res 1\n.code\n" CARELESS_MOVE,
        "player_x = $00\nplayer_y = $01\nbuttons = $0300\n" CARELESS_MOVE,
        CARELESS_MOVE ".bss\nplayer_x: .res 1\n.data\nplayer_y: .res 1\nbuttons: .res 1\n",
        /* The game's own names, exports, and directives that reach to the end of the file. */
        ".include \"nes.inc\"\n.export move_player\n.exportzp player_x, buttons\n"
        ".define name 1\n.zeropage\nplayer_x: .res 1\nplayer_y: .res 1\nbuttons: .res 1\n"
        "hero_x: .res 1\nwrapper_a: .res 1\ncall_move_player: .res 64\n"
        ".segment \"STARTUP\"\n" CARELESS_MOVE ".end\n",
        /* A whole program. */
        ".segment \"HEADER\"\n.byte \"NES\", 26, 2, 1\n.segment \"OAM\"\n.res 256\n"
        ".segment \"VECTORS\"\n.addr done, done, done\n.segment \"CHARS\"\n.res 8192, 255\n"
        ".zeropage\nplayer_x: .res 1\nplayer_y: .res 1\nbuttons: .res 1\n.code\n" CARELESS_MOVE,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_auto(Play) play = play_new(build_with("collector", "move-player", answers[i]), false);
        press(&play, 0, NES_BUTTON_START);
        hold(&play, (Pads){{NES_BUTTON_LEFT}}, 64);
        step(&play, (Pads){0});
        g_assert_cmpint(nes_oam(play.nes)[3], ==, 256 + 124 - 2 * 64);
        assert_clean(&play);
    }
}

static void test_fixed_address(void) {
    g_autoptr(GHashTable) answers = answers_new();
    answers_add(answers, "to-tile", ".org $8000\nto_tile: rts\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(game_build(course_game(course, "collector"), answers, diagnostics));
    assert_contains(diagnostics_first_error(diagnostics)->message, ".org line out of to_tile");
}

/* Play works from an exercise's first moment, so a starter must declare all that a wrapper names.
 */
static void test_starters_build(void) {
    for (guint i = 0; i < course->games->len; i++) {
        const Game *game = course->games->pdata[i];
        g_autoptr(GHashTable) answers = answers_new();
        for (char **routine = game->routines; *routine; routine++) {
            const char *folder = support_path(course->exercises_folder, *routine);
            answers_add(answers, *routine, support_read(support_path(folder, "starter.s")));
        }
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Program) program = game_build(game, answers, diagnostics);
        if (!program)
            g_error("%s", diagnostics_format(diagnostics));
    }
}

static int birds_left_along_the_ceiling(Program *program) {
    g_auto(Play) play = play_new(program, false);
    join_and_start(&play, 1);
    for (int i = 0; i < 150; i++)
        press(&play, 0, NES_BUTTON_A);
    return variable(&play, "flying");
}

#define COLLISION_HEAD                                                                             \
    ".zeropage\nscroll_pos: .res 1\nbird_x: .res 1\nbird_y: .res 1\n"                              \
    "ptr_previous: .res 2\nptr_active: .res 2\n.code\npipe_collision:\n"

/* The contract allows 2,000 cycles a call, and the game makes four calls a frame. */
static void test_slow_answer(void) {
    const char *slow = COLLISION_HEAD ".repeat 1000\n nop\n.endrepeat\n clc\n rts\n";
    g_auto(Play) play = play_new(build_with("flappy", "pipe-collision", slow), true);
    join_and_start(&play, PLAYERS);
    fly(&play, 0xF, 600);
    g_assert_cmpint(variable(&play, "flying"), ==, 0xF);
    assert_clean(&play);
}

static void test_wrong_collision(void) {
    const char *never = COLLISION_HEAD " clc\n rts\n";
    g_assert_cmpint(birds_left_along_the_ceiling(build("flappy", NULL)), ==, 0);
    g_assert_cmpint(birds_left_along_the_ceiling(build_with("flappy", "pipe-collision", never)), ==,
                    1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "lessons", NULL);
    g_autoptr(Course) loaded = course_load(folder, diagnostics);
    g_assert_nonnull(loaded);
    course = loaded;

    g_test_add_data_func("/games/stock-tools/firefly", "collector", test_stock_tools);
    g_test_add_data_func("/games/stock-tools/flock", "flappy", test_stock_tools);
    g_test_add_func("/games/firefly/won-and-lost", test_firefly);
    g_test_add_data_func("/games/flock/one-pad", GINT_TO_POINTER(1), test_flock);
    g_test_add_data_func("/games/flock/two-pads", GINT_TO_POINTER(2), test_flock);
    g_test_add_data_func("/games/flock/four-pads", GINT_TO_POINTER(4), test_flock);
    g_test_add_func("/games/flock/high-scores", test_high_scores);
    g_test_add_func("/games/flock/long-flight", test_long_flight);
    g_test_add_func("/games/answers/styles", test_answer_styles);
    g_test_add_func("/games/answers/fixed-address", test_fixed_address);
    g_test_add_func("/games/answers/starters", test_starters_build);
    g_test_add_func("/games/answers/slow", test_slow_answer);
    g_test_add_func("/games/answers/wrong-collision", test_wrong_collision);
    return g_test_run();
}
