#include "tests/support/nestopia.h"

#include <dlfcn.h>
#include <string.h>

#include "engine/nes/nes.h"

/* The part of libretro.h that is needed. */
typedef struct {
    const char *path;
    const void *data;
    size_t size;
    const char *meta;
} GameInfo;

typedef struct {
    const char *key, *value;
} Variable;

enum { SYSTEM_DIRECTORY = 9, PIXEL_FORMAT = 10, GET_VARIABLE = 15, LOG_INTERFACE = 27 };
enum { SYSTEM_RAM = 2, JOYPAD = 1, GAMEPAD = 257 };

static struct {
    void *library;
    void (*run)(void);
    bool colour_numbers;
    uint8_t pads[NES_PADS];
    const uint8_t *screen;
    size_t pitch;
} peer;

static void *symbol(const char *name) {
    void *address = dlsym(peer.library, name);
    g_assert_nonnull(address);
    return address;
}
#define CORE(result, name, ...) ((result(*)(__VA_ARGS__))symbol("retro_" #name))

static const char *option(const char *key) {
    if (g_str_has_prefix(key, "nestopia_overscan"))
        return "disabled";
    if (g_str_equal(key, "nestopia_favored_system"))
        return "ntsc";
    if (g_str_equal(key, "nestopia_palette"))
        return peer.colour_numbers ? "raw" : "canonical";
    if (g_str_equal(key, "nestopia_blargg_ntsc_filter"))
        return "disabled";
    return NULL;
}

static void on_log(int level, const char *format, ...) {
    (void)level, (void)format;
}

static bool on_environment(unsigned command, void *data) {
    Variable *variable = data;
    switch (command) {
    case SYSTEM_DIRECTORY: *(const char **)data = "."; return true;
    case PIXEL_FORMAT: return true;
    case LOG_INTERFACE: *(void (**)(int, const char *, ...))data = on_log; return true;
    case GET_VARIABLE: return (variable->value = option(variable->key));
    default: return false;
    }
}

static void on_video(const void *data, unsigned width, unsigned height, size_t pitch) {
    g_assert_true(width == NES_WIDTH && height == NES_HEIGHT);
    peer.screen = data;
    peer.pitch = pitch;
}

static size_t on_samples(const int16_t *samples, size_t count) {
    (void)samples;
    return count;
}

static void on_poll(void) {
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const uint8_t buttons[] = {NES_BUTTON_B,      0,
                                      NES_BUTTON_SELECT, NES_BUTTON_START,
                                      NES_BUTTON_UP,     NES_BUTTON_DOWN,
                                      NES_BUTTON_LEFT,   NES_BUTTON_RIGHT,
                                      NES_BUTTON_A};
    return port < NES_PADS && device == JOYPAD && index == 0 && id < sizeof buttons &&
           peer.pads[port] & buttons[id];
}

bool nestopia_available(void) {
    if (!peer.library)
        peer.library = dlopen(NESTOPIA_CORE, RTLD_NOW);
    return peer.library;
}

void nestopia_start(GBytes *rom, bool four_score, bool colour_numbers) {
    g_assert_true(nestopia_available());
    peer.colour_numbers = colour_numbers;
    CORE(void, set_environment, void *)(on_environment);
    CORE(void, init, void)();
    CORE(void, set_video_refresh, void *)(on_video);
    CORE(void, set_audio_sample_batch, void *)(on_samples);
    CORE(void, set_input_poll, void *)(on_poll);
    CORE(void, set_input_state, void *)(on_input);
    GameInfo game = {"game.nes", g_bytes_get_data(rom, NULL), g_bytes_get_size(rom)};
    g_assert_true(CORE(bool, load_game, GameInfo *)(&game));
    for (unsigned port = 0; port < (four_score ? NES_PADS : 2); port++)
        CORE(void, set_controller_port_device, unsigned, unsigned)
    (port, four_score ? GAMEPAD : JOYPAD);
    peer.run = CORE(void, run, void);
}

void nestopia_stop(void) {
    CORE(void, unload_game, void)();
    CORE(void, deinit, void)();
}

void nestopia_run_frame(const uint8_t pads[4]) {
    memcpy(peer.pads, pads, sizeof peer.pads);
    peer.run();
}

const uint8_t *nestopia_ram(void) {
    return CORE(void *, get_memory_data, unsigned)(SYSTEM_RAM);
}

/* The raw palette has the hue in red and the brightness in green. */
uint8_t nestopia_pixel(int x, int y) {
    const uint8_t *pixel = peer.screen + y * peer.pitch + 4 * x;
    return (pixel[1] + 42) / 85 << 4 | (pixel[2] + 8) / 17;
}
