#include "app/gui/play/player.h"

/* After a longer stall the game goes on from where it was, and does not rush to catch up. */
enum { MOST_FRAMES_BEHIND = 6 };

struct Player {
    GSource source;
    PlayerHooks hooks;
    Keyboard *keyboard;
    double due; /* when the next frame is, by the monotonic clock */
    bool running, muted;
};

static void run_frame(Player *player) {
    uint8_t pads[PLAYER_COUNT] = {0};
    keyboard_read(player->keyboard, pads);
    devices_read_gamepads(pads);
    const Nes *nes = player->hooks.run_frame(player->hooks.data, pads);
    size_t count;
    const int16_t *samples = nes_samples(nes, &count);
    if (player->running && !player->muted)
        devices_play(samples, count);
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                         G_GNUC_UNUSED void *data) {
    Player *player = (Player *)source;
    double now = (double)g_get_monotonic_time();
    double period = G_USEC_PER_SEC / NES_FRAMES_PER_SECOND * devices_pace();
    if (now - player->due > MOST_FRAMES_BEHIND * period)
        player->due = now;
    do {
        run_frame(player);
        player->due += period;
    } while (player->running && player->due <= now);
    player->hooks.show(player->hooks.data);

    /* A machine that cannot keep up must still get to draw. */
    gint64 next = MAX((gint64)player->due, g_get_monotonic_time() + G_TIME_SPAN_MILLISECOND);
    g_source_set_ready_time(source, player->running ? next : -1);
    return G_SOURCE_CONTINUE;
}

Player *player_new(GtkWidget *widget, PlayerHooks hooks) {
    static GSourceFuncs functions = {.dispatch = dispatch};
    Player *player = (Player *)g_source_new(&functions, sizeof *player);
    player->hooks = hooks;
    player->keyboard = keyboard_attach(widget);
    g_source_attach(&player->source, NULL);
    return player;
}

void player_free(Player *player) {
    player_set_running(player, false);
    g_source_destroy(&player->source);
    g_source_unref(&player->source);
}

void player_set_running(Player *player, bool running) {
    if (running == player->running)
        return;
    player->running = running;
    player->due = (double)g_get_monotonic_time();
    g_source_set_ready_time(&player->source, running ? 0 : -1);
    if (running)
        devices_open(NES_DEFAULT_SAMPLE_RATE);
    else
        devices_hush();
}

void player_set_muted(Player *player, bool muted) {
    player->muted = muted;
}
