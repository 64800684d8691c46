/* The window's speed on a display with no GPU, against its targets. It runs the real application in
 * a child process, and steps it through a script from inside its main loop. Times are CPU time,
 * so that a busy machine does not change them. */
#include "app/core/workspace.h"
#include "app/gui/shell/application.h"
#include "app/gui/shell/desktop.h"
#include "app/gui/shell/window_private.h"
#include "tests/gui/display.h"
#include "tests/support/support.h"

#include <sys/resource.h>

enum { LONG_FILE_LINES = 10000, KEYSTROKES = 20 };

static ZpWindow *window;
static double stall, woke;

static double milliseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* A stall is the time from one poll of the main loop to the next. */
static int timed_poll(GPollFD *descriptors, guint count, int timeout) {
    stall = MAX(stall, milliseconds(CLOCK_THREAD_CPUTIME_ID) - woke);
    int result = g_poll(descriptors, count, timeout);
    woke = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    return result;
}

static void report(const char *what, double value, const char *unit, double target) {
    g_print("%-44s %7.1f %-3s (target %g)%s\n", what, value, unit, target,
            value < target ? "" : "  MISSED");
}

static void raise_flag(bool *flag) {
    *flag = true;
}

static gboolean on_timeout(void *flag) {
    raise_flag(flag);
    return G_SOURCE_REMOVE;
}

static void run_until(const bool *flag) {
    while (!*flag)
        g_main_context_iteration(NULL, TRUE);
}

static void run_for(guint duration) {
    bool over = false;
    g_timeout_add(duration, on_timeout, &over);
    run_until(&over);
}

static void await_signal(void *source, const char *name) {
    bool emitted = false;
    gulong handler = g_signal_connect_swapped(source, name, G_CALLBACK(raise_flag), &emitted);
    run_until(&emitted);
    g_signal_handler_disconnect(source, handler);
}

static void await_frame(void) {
    gtk_widget_queue_draw(GTK_WIDGET(window));
    await_signal(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint");
}

static void measure_start(void) {
    struct rusage usage;
    await_frame();
    report("first frame", milliseconds(CLOCK_PROCESS_CPUTIME_ID), "ms", 500);
    run_for(1000);
    getrusage(RUSAGE_SELF, &usage);
    report("peak memory a second later", (double)usage.ru_maxrss / 1024, "MB", 80);
}

static void measure_lessons(const Course *course) {
    GtkTextBuffer *text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(window->document));
    double slowest = 0, total = 0;
    stall = 0;
    for (guint i = course->lessons->len; i-- > 0;) {
        double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        window_open(window, course->lessons->pdata[i], NULL, 0);
        await_signal(text, "changed");
        await_frame();
        double taken = milliseconds(CLOCK_THREAD_CPUTIME_ID) - before;
        slowest = MAX(slowest, taken);
        total += taken;
        run_for(400);
    }
    report("a lesson opens, mean", total / course->lessons->len, "ms", 50);
    report("a lesson opens, slowest", slowest, "ms", 50);
    report("longest stall while lessons open", stall, "ms", 50);
}

static void measure_editing(const Exercise *exercise) {
    ZpEditor *editor = zp_exercise_pane_get_editor(window->exercise_pane);
    window_open(window, exercise->lesson, exercise, 0);
    run_for(500);
    g_autoptr(GString) text = g_string_new(exercise->solution);
    for (int line = 0; line < LONG_FILE_LINES; line++)
        g_string_append_printf(text, "label_%d: lda #%d ; a comment\n", line, line % 256);
    stall = 0;
    zp_editor_replace(editor, text->str);
    run_for(1500);
    report("longest stall as 10,000 lines are pasted", stall, "ms", 50);

    stall = 0;
    zp_editor_go_to(editor, LONG_FILE_LINES / 2, 1);
    for (int key = 0; key < KEYSTROKES; key++) {
        g_signal_emit_by_name(zp_editor_get_view(editor), "insert-at-cursor", key % 2 ? "\n" : " ");
        run_for(key % 5 ? 60 : 600);
    }
    report("longest stall typing in them, with grading", stall, "ms", 50);
}

/* A still picture is not drawn again, so this makes every frame cost what a moving one does. */
static gboolean redraw(GtkWidget *screen, G_GNUC_UNUSED GdkFrameClock *clock,
                       G_GNUC_UNUSED void *data) {
    gtk_widget_queue_draw(screen);
    return G_SOURCE_CONTINUE;
}

static void measure_play(const Game *game) {
    ZpGamePage *page = window_show_game(window);
    ZpPlayView *view = zp_game_page_get_view(page);
    zp_game_page_play(page, game, NULL, NULL);
    adw_flap_set_reveal_flap(window->flap, FALSE);
    gtk_widget_hide(window->header);
    gtk_widget_hide(GTK_WIDGET(window->exercise_pane));
    zp_play_view_set_bare(view, true);
    run_for(1500);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(view)) / NES_HEIGHT, ==, 3);

    GtkWidget *screen = gtk_window_get_focus(GTK_WINDOW(window));
    guint redrawing = gtk_widget_add_tick_callback(screen, redraw, NULL, NULL);
    double cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID), wall = milliseconds(CLOCK_MONOTONIC);
    uint32_t frame = nes_time(zp_play_view_get_nes(view)).frame;
    run_for(4000);
    gtk_widget_remove_tick_callback(screen, redrawing);
    wall = milliseconds(CLOCK_MONOTONIC) - wall;
    g_autofree char *what =
        g_strdup_printf("playing %s at 3x, %.1f frames a second", game->title,
                        (nes_time(zp_play_view_get_nes(view)).frame - frame) / wall * 1e3);
    report(what, (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu) / wall * 100, "%", 20);
}

static gboolean run_script(void *data) {
    const Course *course = data;
    while (!(window = sign_in_window()))
        g_main_context_iteration(NULL, TRUE);
    g_main_context_set_poll_func(NULL, timed_poll);
    measure_start();
    measure_lessons(course);
    measure_editing(course_exercise(course, "move-player"));
    for (guint i = 0; i < course->games->len; i++)
        measure_play(course->games->pdata[i]);
    gtk_window_close(GTK_WINDOW(window));
    return G_SOURCE_REMOVE;
}

static int run_application(Setup setup) {
    desktop_prepare();
    setup_language();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = workspace_load_course(&setup, diagnostics);
    g_assert_nonnull(course);
    g_idle_add_full(G_PRIORITY_HIGH, run_script, course, NULL);
    return zp_application_run(&setup, (Bookmark){course}, NULL);
}

static const char *program;

static void measure_in_child(void) {

    g_print("%s", RUN(program, "--child", support_folder(), support_source("lessons")).out);
}

int main(int count, char **arguments) {
    if (count == 4 && g_str_equal(arguments[1], "--child")) {

        return run_application((Setup){.data_dir = arguments[2], .course = arguments[3]});
    }
    program = arguments[0];
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/window/speed", measure_in_child);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    display_start();
    int status = g_test_run();
    display_stop();
    return status;
}
