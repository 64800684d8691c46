#include <math.h>

#include "engine/nes/recording.h"
#include "tests/engine/nes/rig.h"
#include "tests/support/nestopia.h"
#include "tests/support/play.h"

enum { PIXELS = NES_WIDTH * NES_HEIGHT };

static uint32_t read_port(Nes *nes, int port) {
    uint32_t bits = 0;
    rig_write(nes, 0x4016, 1);
    rig_write(nes, 0x4016, 0);
    for (int i = 0; i < 32; i++)
        bits = bits << 1 | (rig_read(nes, 0x4016 + port) ^ 0x40);
    return bits;
}

static void test_pads(void) {
    g_autoptr(Nes) nes = rig_idle();
    for (int pad = 0; pad < NES_PADS; pad++)
        nes_set_pad(nes, pad, 0x81 + 0x11 * pad);
    g_assert_cmphex(read_port(nes, 0), ==, 0x81FFFFFF);
    g_assert_cmphex(read_port(nes, 1), ==, 0x92FFFFFF);
    nes_set_four_score(nes, true);
    g_assert_cmphex(read_port(nes, 0), ==, 0x81A310FF);
    g_assert_cmphex(read_port(nes, 1), ==, 0x92B420FF);
}

static void test_power_on(void) {
    g_autoptr(Nes) nes = rig_new("put $2000, $80", "inc $10");
    g_autofree uint8_t *junk = g_memdup2(nes_ram(nes), NES_RAM_SIZE);
    nes_power_on(nes, (NesPower){.seed = 1});
    g_assert_cmpint(memcmp(junk, nes_ram(nes), NES_RAM_SIZE), !=, 0);
    nes_power_on(nes, (NesPower){0});
    g_assert_cmpmem(junk, NES_RAM_SIZE, nes_ram(nes), NES_RAM_SIZE);

    for (int warm = 0; warm < 2; warm++) {
        nes_power_on(nes, (NesPower){.filled = true, .fill = 5, .warm = warm});
        rig_run(nes, 4);
        g_assert_cmpint(nes_peek(nes, 0x10), ==, warm ? 8 : 5);
    }
}

static bool needs_warm_start(const char *reset) {
    g_autoptr(Program) program = rig_assemble(reset, "inc $10");
    return nes_needs_warm_start(g_bytes_get_data(program->output, NULL),
                                g_bytes_get_size(program->output));
}

static void test_warm_start(void) {
    g_assert_true(needs_warm_start("put $2000, $80\n lda $10\n: cmp $10\n beq :-\n put $2001, 8"));
    g_assert_false(needs_warm_start("put $2000, $80\n put $2001, 8"));
    g_assert_false(needs_warm_start("warm_up\n put $2001, 8"));
}

static int pixel(const Nes *nes, int x, int y) {
    return nes_pixels(nes)[y * NES_WIDTH + x];
}

/* One background tile at (80, 40), in colour $21 on $0F; sprites are $16. */
static Nes *stage(void) {
    Nes *nes = rig_idle();
    nes_poke_ppu(nes, 0x3F10, 0x0F);
    nes_poke_ppu(nes, 0x3F01, 0x21);
    nes_poke_ppu(nes, 0x3F11, 0x16);
    nes_poke_ppu(nes, 0x2000 + 5 * 32 + 10, 1);
    for (int i = 0; i < 256; i++)
        nes_poke_oam(nes, i, 0xFF);
    rig_write(nes, 0x2001, 0x1E);
    return nes;
}

static void place_sprite(Nes *nes, int number, int x, int y, uint8_t attributes) {
    const uint8_t bytes[4] = {y - 1, 1, attributes, x};
    for (int i = 0; i < 4; i++)
        nes_poke_oam(nes, 4 * number + i, bytes[i]);
}

static void test_scroll_and_split(void) {
    g_autoptr(Nes) nes = stage();
    rig_write(nes, 0x2005, 3);
    rig_write(nes, 0x2005, 2);
    rig_step_to(nes, 41);
    rig_write(nes, 0x2005, 19);
    rig_run(nes, 1);
    const int edges[][3] = {{77, 38, 0x21}, {76, 38, 0x0F}, {77, 37, 0x0F}, {84, 41, 0x21},
                            {84, 42, 0x0F}, {61, 42, 0x21}, {68, 45, 0x21}, {68, 46, 0x0F}};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        g_assert_cmphex(pixel(nes, edges[i][0], edges[i][1]), ==, edges[i][2]);
    g_assert_cmpint(nes_video(nes).frame_scroll_x, ==, 3);
    g_assert_cmpint(nes_video(nes).scroll_x, ==, 19);
    g_assert_cmphex(nes_rgb(nes)[38 * NES_WIDTH + 77], ==, nes_colour(0x21));

    rig_write(nes, 0x2001, 0x3E);
    rig_run(nes, 1);
    g_assert_cmphex(nes_rgb(nes)[38 * NES_WIDTH + 61] & 0xFF, <, nes_colour(0x21) & 0xFF);
}

static void test_sprites(void) {
    g_autoptr(Nes) nes = stage();
    place_sprite(nes, 0, 84, 44, 0x20);
    place_sprite(nes, 1, 82, 42, 0);
    for (int i = 0; i < 9; i++)
        place_sprite(nes, 2 + i, 16 * i, 100, 0);
    const int flags[][2] = {{44, 0}, {45, 0x40}, {99, 0x40}, {100, 0x60}};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        rig_step_to(nes, flags[i][0]);
        g_assert_cmphex(nes_video(nes).status, ==, flags[i][1]);
    }
    rig_run(nes, 1);
    g_assert_cmphex(pixel(nes, 82, 42), ==, 0x16);
    g_assert_cmphex(pixel(nes, 85, 45), ==, 0x21); /* the sprite behind hides the one in front */
    g_assert_cmphex(pixel(nes, 91, 51), ==, 0x16);
    g_assert_cmphex(pixel(nes, 16 * 7, 100), ==, 0x16);
    g_assert_cmphex(pixel(nes, 16 * 8, 100), ==, 0x0F);
}

static void test_frame_facts(void) {
    g_autoptr(Nes) nes = rig_new(
        "warm_up\n put $2001, 8\n put $2000, $80",
        "put $4014, 2\n put $2005, 0\n burn 2\n bit $10\n bpl :+\n lda $4016\n sta $2007\n:");
    nes_poke(nes, 0x10, 0);
    rig_run(nes, 5);
    const NesFrameFacts *facts = nes_frame_facts(nes);
    g_assert_true(facts->lag);
    g_assert_cmpfloat_with_epsilon(facts->vblank_cycles, 3 + 7 + 6 + 514 + 6, 4);
    nes_poke(nes, 0x10, 0x80);
    rig_run(nes, 1);
    g_assert_false(facts->lag);
    g_assert_cmpint(facts->vblank_cycles, >, NES_VBLANK_CYCLES);
}

/* The size of one frequency in the next 20 frames, as a share of full scale. */
static double loudness(Nes *nes, double hz) {
    double cosine = 0, sine = 0, weight = 0;
    int at = 0;
    for (int frame = 0; frame < 20; frame++) {
        nes_run_frame(nes);
        size_t count = 0;
        const int16_t *samples = nes_samples(nes, &count);
        g_assert_cmpfloat_with_epsilon(count, NES_DEFAULT_SAMPLE_RATE / NES_FRAMES_PER_SECOND, 1.5);
        for (size_t i = 0; i < count; i++, at++) {
            double window = 1 - cos(2 * G_PI * at / 15974),
                   angle = 2 * G_PI * hz * at / NES_DEFAULT_SAMPLE_RATE;
            cosine += window * samples[i] * cos(angle), sine += window * samples[i] * sin(angle);
            weight += window;
        }
    }
    return 2 * hypot(cosine, sine) / weight / 32767;
}

static Nes *sounding(uint16_t first_register, const uint8_t values[4]) {
    Nes *nes = rig_idle();
    rig_write(nes, 0x4015, 0x0F);
    for (int i = 0; i < 4; i++)
        rig_write(nes, first_register + i, values[i]);
    rig_run(nes, 4);
    return nes;
}

static void test_pulse_and_triangle(void) {
    g_autoptr(Nes) quiet = rig_new("", "");
    for (int frame = 0; frame < 3; frame++) {
        size_t count = 0;
        nes_run_frame(quiet);
        const int16_t *samples = nes_samples(quiet, &count);
        for (size_t i = 0; i < count; i++)
            g_assert_cmpint(samples[i], ==, 0);
    }
    /* A square wave's first harmonic is 2/pi of its height, which here is 0.149. */
    g_autoptr(Nes) pulse = sounding(0x4000, (uint8_t[]){0xBF, 0x08, 253, 0});
    g_assert_cmpfloat_with_epsilon(loudness(pulse, NES_CPU_HZ / 16.0 / 254), 0.095, 0.003);
    g_assert_cmpfloat(loudness(pulse, NES_CPU_HZ / 8.0 / 254), <, 0.001);
    g_assert_true(nes_sound(pulse).channels[NES_PULSE_1].sounding);
    g_assert_cmphex(nes_sound(pulse).registers[2], ==, 253);

    /* The fifth harmonic of 8 kHz is past the limit, and must not come back as a lower tone. */
    g_autoptr(Nes) high = sounding(0x4004, (uint8_t[]){0xBF, 0x08, 14, 0});
    g_assert_cmpfloat(loudness(high, NES_DEFAULT_SAMPLE_RATE - 5 * NES_CPU_HZ / 16.0 / 15), <,
                      0.0002);

    g_autoptr(Nes) triangle = sounding(0x4008, (uint8_t[]){0xFF, 0, 253, 0});
    g_assert_cmpfloat_with_epsilon(loudness(triangle, NES_CPU_HZ / 32.0 / 254), 0.105, 0.005);
}

static void test_noise_and_samples(void) {
    /* Short noise repeats after 93 ticks. */
    g_autoptr(Nes) noise = sounding(0x400C, (uint8_t[]){0x3F, 0, 0x83, 0});
    double repeat_hz = NES_CPU_HZ / 32.0 / 93;
    g_assert_cmpfloat(loudness(noise, 3 * repeat_hz), >, 20 * loudness(noise, 3.5 * repeat_hz));

    g_autoptr(Nes) dmc = sounding(0x4010, (uint8_t[]){0x4F, 0x40, 0, 0});
    nes_poke(dmc, 0xC000, 0x0F);
    rig_write(dmc, 0x4015, 0x10);
    g_assert_cmpfloat(loudness(dmc, NES_CPU_HZ / 54.0 / 8), >, 0.01);
}

static void test_envelope_sweep_and_length(void) {
    g_autoptr(Nes) nes = sounding(0x4000, (uint8_t[]){0x03, 0xF2, 0x00, 0x11});
    NesChannel channel = nes_sound(nes).channels[NES_PULSE_1];
    g_assert_cmpint(channel.volume, ==, 15 - 3);
    g_assert_cmpint(channel.period, ==, 0x140);
    g_assert_cmpfloat_with_epsilon(channel.length, 20 - 8, 1.5);
    rig_run(nes, 7);
    g_assert_false(nes_sound(nes).channels[NES_PULSE_1].sounding);
    g_assert_cmphex(rig_read(nes, 0x4015) & 1, ==, 0);
}

static void test_swap_cartridge(void) {
    g_autoptr(Nes) nes = rig_new("warm_up\n put $10, 0\n put $2000, $80", "inc $10");
    g_autoptr(Program) rebuilt =
        rig_assemble("warm_up\n put $10, 0\n put $2000, $80", "inc $10\n inc $10");
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(rebuilt->output, &size);
    rig_run(nes, 5);
    int before = nes_peek(nes, 0x10);
    g_assert_false(nes_swap_cartridge(nes, bytes, size - 1));
    g_assert_true(nes_swap_cartridge(nes, bytes, size));
    rig_run(nes, 3);
    g_assert_cmpint(nes_peek(nes, 0x10), ==, before + 6);
}

static void play_frame(Nes *nes, uint8_t pads[NES_PADS]) {
    play_pads((int)nes_time(nes).frame, pads);
    for (int pad = 0; pad < NES_PADS; pad++)
        nes_set_pad(nes, pad, pads[pad]);
    nes_run_frame(nes);
}

static void test_replay(void) {
    g_autoptr(GBytes) rom = play_build_game(support_source("lessons"), "collector");
    g_autoptr(Nes) nes = rig_load(rom, (NesOptions){0});
    g_autofree NesState *snapshot = g_new(NesState, 1);
    NesRecording recording = {0};
    for (int frame = 0; frame < 200; frame++) {
        uint8_t pads[NES_PADS];
        play_pads(frame, pads);
        nes_set_pad(nes, 0, pads[0]);
        nes_recording_capture(&recording, nes);
        if (frame == 100)
            *snapshot = *nes_state(nes);
        nes_run_frame(nes);
    }
    g_assert_cmpuint(recording.count, <, 20);
    for (int from_snapshot = 0; from_snapshot < 2; from_snapshot++) {
        g_autoptr(Nes) again = rig_load(rom, (NesOptions){.no_sound = from_snapshot});
        if (from_snapshot)
            nes_restore(again, snapshot);
        while (nes_time(again).frame < 200) {
            nes_recording_apply(&recording, again);
            nes_run_frame(again);
        }
        g_assert_cmpuint(nes_time(again).cycle, ==, nes_time(nes).cycle);
        g_assert_cmpmem(nes_ram(again), NES_RAM_SIZE, nes_ram(nes), NES_RAM_SIZE);
        g_assert_cmpmem(nes_pixels(again), PIXELS, nes_pixels(nes), PIXELS);
    }
    nes_recording_truncate(&recording, 30);
    g_assert_cmpuint(recording.count, ==, 0);
    nes_recording_clear(&recording);
}

/* The stack page holds return addresses that depend on just where an NMI struck. */
static void test_game_against_nestopia(const void *id) {
    if (!nestopia_available()) {
        g_test_skip("libretro-nestopia is not installed");
        return;
    }
    g_autoptr(GBytes) rom = play_build_game(support_source("lessons"), id);
    g_autoptr(Nes) nes = rig_load(rom, (NesOptions){.watch = true});
    nes_set_four_score(nes, true);
    nestopia_start(rom, true, true);
    for (int frame = 0; frame < (g_test_thorough() ? 5000 : 700); frame++) {
        uint8_t pads[NES_PADS];
        play_frame(nes, pads);
        nestopia_run_frame(pads);
        if (frame < 20)
            continue;
        g_assert_cmpmem(nes_ram(nes), 0x100, nestopia_ram(), 0x100);
        g_assert_cmpmem(nes_ram(nes) + 0x200, 0x600, nestopia_ram() + 0x200, 0x600);
        for (int i = 0; (frame % 10 == 0 || g_test_thorough()) && i < PIXELS; i++)
            g_assert_cmphex(nes_pixels(nes)[i], ==, nestopia_pixel(i % NES_WIDTH, i / NES_WIDTH));
    }
    nestopia_stop();
    size_t findings = 0;
    nes_misuses(nes, &findings);
    g_assert_cmpuint(findings, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/console/pads", test_pads);
    g_test_add_func("/console/power-on", test_power_on);
    g_test_add_func("/console/warm-start", test_warm_start);
    g_test_add_func("/console/scroll-and-split", test_scroll_and_split);
    g_test_add_func("/console/sprites", test_sprites);
    g_test_add_func("/console/frame-facts", test_frame_facts);
    g_test_add_func("/console/pulse-and-triangle", test_pulse_and_triangle);
    g_test_add_func("/console/noise-and-samples", test_noise_and_samples);
    g_test_add_func("/console/envelope-sweep-and-length", test_envelope_sweep_and_length);
    g_test_add_func("/console/swap-cartridge", test_swap_cartridge);
    g_test_add_func("/console/replay", test_replay);
    g_test_add_data_func("/console/nestopia/collector", "collector", test_game_against_nestopia);
    g_test_add_data_func("/console/nestopia/flappy", "flappy", test_game_against_nestopia);
    return g_test_run();
}
