/* The window's logic that needs no display. */
#include "app/core/line_diff.h"
#include "app/core/live_edit.h"
#include "app/gui/common/markup.h"
#include "app/gui/play/keymap.h"
#include "engine/asm/asm.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#include <SDL.h>

static void assert_diff(const char *from, const char *to, const char *wanted) {
    g_autofree char *diff = line_diff(from, to);
    g_assert_cmpstr(diff, ==, wanted);
}

static void test_line_diff(void) {
    assert_diff("", "", "");
    assert_diff("a\n", "a", "  a\n");
    assert_diff("", "a\n", "+ a\n");
    assert_diff("a\na\n", "a\n", "  a\n- a\n");
    assert_diff("a\nb\nc\nd\ne\n", "a\nx\nc\ne\nf\n", "  a\n- b\n+ x\n  c\n- d\n  e\n+ f\n");
}

static void test_markup_keeps_text(void) {
    static const char *const samples[][2] = {
        {"a <b> & `<i>`", "a <b> & <i>"},
        {"**bold** and *thin*", "bold and thin"},
        {"-", "-"},
        {"*", "*"},
        {"player_x <span", "player_x <span"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *markup = markup_from_markdown(samples[i][0]), *text = NULL;
        g_assert_true(pango_parse_markup(markup, -1, 0, NULL, &text, NULL, NULL));
        g_assert_cmpstr(text, ==, samples[i][1]);
    }
}

static void test_keymap(void) {
    int player, button;
    keymap_load("not a map");
    for (int i = 0; i < PLAYER_COUNT * BUTTON_COUNT; i++) {
        g_assert_true(
            keymap_find(keymap_get(i / BUTTON_COUNT, i % BUTTON_COUNT), &player, &button));
        g_assert_cmpint(player * BUTTON_COUNT + button, ==, i);
    }
    keymap_set(3, BUTTON_A, GDK_KEY_x);
    g_autofree char *saved = keymap_save();
    keymap_load(NULL);
    keymap_load(saved);
    g_assert_cmpuint(keymap_get(3, BUTTON_A), ==, GDK_KEY_x);
    g_assert_cmpuint(keymap_get(0, BUTTON_A), ==, 0);
}

static void test_gamepads(void) {
    g_setenv("SDL_AUDIODRIVER", "none", TRUE);
    devices_open(NES_DEFAULT_SAMPLE_RATE);
    while (!devices_are_open())
        g_usleep(1000);
    g_assert_cmpfloat(devices_pace(), ==, 1);
    if (SDL_NumJoysticks() > 0) {
        g_test_skip("a real gamepad is plugged in");
        devices_close();
        return;
    }

    SDL_Joystick *sticks[PLAYER_COUNT];
    uint8_t pads[PLAYER_COUNT] = {0};
    for (int i = 0; i < PLAYER_COUNT; i++)
        sticks[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                               SDL_CONTROLLER_AXIS_MAX,
                                                               SDL_CONTROLLER_BUTTON_MAX, 0));
    g_assert_cmpint(devices_read_gamepads(pads), ==, PLAYER_COUNT);
    SDL_JoystickSetVirtualButton(sticks[0], SDL_CONTROLLER_BUTTON_START, 1);
    SDL_JoystickSetVirtualAxis(sticks[2], SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualButton(sticks[3], SDL_CONTROLLER_BUTTON_A, 1);
    devices_read_gamepads(pads);
    const uint8_t held[] = {NES_BUTTON_START, 0, NES_BUTTON_LEFT, NES_BUTTON_A};
    g_assert_cmpmem(pads, sizeof pads, held, sizeof held);

    memset(pads, 0, sizeof pads);
    SDL_JoystickDetachVirtual(0);
    g_assert_cmpint(devices_read_gamepads(pads), ==, PLAYER_COUNT - 1);
    g_assert_cmpint(pads[0], ==, 0);
    g_assert_cmpint(pads[3], ==, NES_BUTTON_A);
    devices_close();
}

/* Each frame it waits in a subroutine, reads through a pointer, and calls `step`, which comes first
 * so that an edit to it moves all the rest. */
static Program *counter_new(const char *variables, const char *step, const char *wait) {
    g_autofree char *source = g_strdup_printf(
        ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1\n.res 10\n"
        ".zeropage\ncount: .res 1\nseen: .res 1\npointer: .res 2\n%s\n"
        ".code\nstep: %s\nrts\n"
        "wait: %s\nrts\n"
        "reset: ldy #0\nsty count\nlda #<table\nsta pointer\nlda #>table\nsta pointer+1\n"
        "loop: jsr wait\nlda (pointer),y\nsta seen\njsr step\njmp loop\n"
        "table: .byte 77\n"
        ".segment \"VECTORS\"\n.word reset, reset, reset\n.segment \"CHARS\"\n.res $2000\n",
        variables, step, wait);
    g_autoptr(GBytes) text = text_to_bytes(source);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Program *program =
        asm_build(&(AsmOptions){.sources = (AsmSource[]){{"counter.s", text}, {0}}}, diagnostics);
    g_assert_nonnull(program);
    return program;
}

static void run_until_waiting(Nes *nes, const Program *program, int count) {
    while (nes_ram(nes)[0] != count ||
           nes_registers(nes).pc != program_symbol(program, "wait")->value) {
        nes_step(nes, NULL);
        g_assert_cmpuint(nes_time(nes).frame, <, 30);
    }
}

static void test_live_edit(void) {
    const char *wait = "bit $2002\nbpl wait";
    g_autoptr(Program) slow = counter_new("", "inc count", wait);
    g_autoptr(Program) fast = counter_new("", "inc count\ninc count", wait);
    g_autoptr(Program) more_variables = counter_new("extra: .res 1", "inc count", wait);
    g_autoptr(Program) other_wait = counter_new("", "inc count", "lda $2002\nbpl wait");
    Nes *nes = nes_new();
    g_assert_cmpint(
        nes_load(nes, g_bytes_get_data(slow->output, NULL), g_bytes_get_size(slow->output), NULL),
        ==, NES_LOAD_OK);
    run_until_waiting(nes, slow, 3);

    g_assert_false(live_edit(nes, slow, more_variables));
    g_assert_false(live_edit(nes, slow, other_wait));
    g_assert_true(live_edit(nes, slow, fast));
    run_until_waiting(nes, fast, 7); /* only steps of 2 from 3 reach an odd count */
    g_assert_cmpint(nes_ram(nes)[1], ==, 77);
    nes_free(nes);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/parts/line-diff", test_line_diff);
    g_test_add_func("/parts/markup-keeps-text", test_markup_keeps_text);
    g_test_add_func("/parts/keymap", test_keymap);
    g_test_add_func("/parts/gamepads", test_gamepads);
    g_test_add_func("/parts/live-edit", test_live_edit);
    return g_test_run();
}
