#include "app/gui/play/devices.h"

#include "engine/nes/nes.h"

#include <SDL.h>
#include <glib.h>
#include <stdatomic.h>

enum { DEVICE_SAMPLES = 512, QUEUE_MILLISECONDS = 50, STICK_THRESHOLD = 16000 };

static GThread *opener;
static atomic_bool ready; /* the opener has handed the rest over to the UI thread */
static SDL_AudioDeviceID speaker;
static Uint32 queue_goal; /* in bytes */
static SDL_GameController *gamepads[PLAYER_COUNT];

static void *open_devices(void *sample_rate) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, g_get_application_name());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_AudioSpec format = {.freq = GPOINTER_TO_INT(sample_rate),
                            .format = AUDIO_S16SYS,
                            .channels = 1,
                            .samples = DEVICE_SAMPLES};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (speaker)
        SDL_PauseAudioDevice(speaker, 0);
    queue_goal = format.freq * QUEUE_MILLISECONDS / 1000 * sizeof(int16_t);
    ready = true;
    return NULL;
}

void devices_open(int sample_rate) {
    if (!opener)
        opener = g_thread_new("devices", open_devices, GINT_TO_POINTER(sample_rate));
}

bool devices_are_open(void) {
    return ready;
}

void devices_close(void) {
    /* A sound server that never answered must not keep the program from ending. */
    if (!ready)
        return;
    g_thread_join(g_steal_pointer(&opener));
    SDL_Quit();
    ready = false;
    speaker = 0;
    memset(gamepads, 0, sizeof gamepads);
}

void devices_play(const int16_t *samples, size_t count) {
    if (!ready || !speaker || count == 0)
        return;
    Uint32 queued = SDL_GetQueuedAudioSize(speaker);
    if (queued > 4 * queue_goal)
        return;
    if (queued == 0) {
        /* One gap now, at the level that the sound has, is kinder than a crackle each frame. */
        g_autofree int16_t *lead_in = g_malloc(queue_goal);
        for (size_t i = 0; i < queue_goal / sizeof *lead_in; i++)
            lead_in[i] = samples[0];
        SDL_QueueAudio(speaker, lead_in, queue_goal);
    }
    SDL_QueueAudio(speaker, samples, count * sizeof *samples);
}

void devices_hush(void) {
    if (ready && speaker)
        SDL_ClearQueuedAudio(speaker);
}

double devices_pace(void) {
    Uint32 queued = ready && speaker ? SDL_GetQueuedAudioSize(speaker) : 0;
    if (queued == 0)
        return 1;
    double excess = (double)queued / queue_goal - 1;
    return 1 + 0.01 * CLAMP(excess, -1, 1);
}

static void plug_in(int device) {
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return;
    for (int player = 0; player < PLAYER_COUNT; player++)
        if (!gamepads[player]) {
            gamepads[player] = SDL_GameControllerOpen(device);
            return;
        }
}

static uint8_t read_stick(SDL_GameController *gamepad, SDL_GameControllerAxis axis, uint8_t less,
                          uint8_t more) {
    int tilt = SDL_GameControllerGetAxis(gamepad, axis);
    return tilt < -STICK_THRESHOLD ? less : tilt > STICK_THRESHOLD ? more : 0;
}

static uint8_t read_gamepad(SDL_GameController *gamepad) {
    static const uint8_t meaning[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = NES_BUTTON_A,
        [SDL_CONTROLLER_BUTTON_Y] = NES_BUTTON_A,
        [SDL_CONTROLLER_BUTTON_B] = NES_BUTTON_B,
        [SDL_CONTROLLER_BUTTON_X] = NES_BUTTON_B,
        [SDL_CONTROLLER_BUTTON_BACK] = NES_BUTTON_SELECT,
        [SDL_CONTROLLER_BUTTON_START] = NES_BUTTON_START,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = NES_BUTTON_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = NES_BUTTON_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = NES_BUTTON_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = NES_BUTTON_RIGHT,
    };
    uint8_t held =
        read_stick(gamepad, SDL_CONTROLLER_AXIS_LEFTX, NES_BUTTON_LEFT, NES_BUTTON_RIGHT) |
        read_stick(gamepad, SDL_CONTROLLER_AXIS_LEFTY, NES_BUTTON_UP, NES_BUTTON_DOWN);
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (SDL_GameControllerGetButton(gamepad, button))
            held |= meaning[button];
    return held;
}

int devices_read_gamepads(uint8_t pads[PLAYER_COUNT]) {
    if (!ready)
        return 0;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_CONTROLLERDEVICEADDED)
            plug_in(event.cdevice.which);

    int count = 0;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        if (gamepads[player] && !SDL_GameControllerGetAttached(gamepads[player]))
            g_clear_pointer(&gamepads[player], SDL_GameControllerClose);
        if (gamepads[player]) {
            pads[player] |= read_gamepad(gamepads[player]);
            count++;
        }
    }
    return count;
}
