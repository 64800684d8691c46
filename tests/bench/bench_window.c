/* The window's speed on a display with no GPU, against its targets. Each part runs the real
 * application in a child process, and steps it through a script from inside its main loop. Times
 * are CPU time, so that a busy machine changes them little. */
#include "app/core/workspace.h"
#include "app/gui/debug/workbench_private.h"
#include "app/gui/project/launch.h"
#include "app/gui/shell/application.h"
#include "app/gui/shell/desktop.h"
#include "app/gui/shell/window_private.h"
#include "engine/asm/asm.h"
#include "engine/base/text.h"
#include "tests/gui/display.h"
#include "tests/support/support.h"

#include <sys/resource.h>

enum { LONG_FILE = 10000, PLAYED_FRAMES = 2400 };

static ZpWindow *window;
static const Course *course;
static const char *scratch;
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
    g_print("%-56s %7.1f %-3s (target %g)%s\n", what, value, unit, target,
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

/* Of everything since the last one. */
G_GNUC_PRINTF(1, 2) static void report_stall(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report(what, stall, "ms", 50);
    stall = 0;
}

/* What the script itself has just spent is no stall of the product's. */
static void forget_stalls(void) {
    stall = 0;
    woke = milliseconds(CLOCK_THREAD_CPUTIME_ID);
}

/* Runs the main loop until it has had nothing to do for a while. */
static void settle(void) {
    double before;
    do {
        before = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        run_for(400);
    } while (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - before > 25);
}

static void measure_start(void) {
    struct rusage usage;
    report("first frame", milliseconds(CLOCK_PROCESS_CPUTIME_ID), "ms", 500);
    forget_stalls();
    run_for(1000);
    report_stall("longest stall in the next second");
    getrusage(RUSAGE_SELF, &usage);
    report("peak memory a second later", (double)usage.ru_maxrss / 1024, "MB", 80);
}

static void measure_lessons(void) {
    GtkTextBuffer *text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(window->document));
    double slowest = 0, total = 0, slowest_whole = 0;
    settle();
    forget_stalls();
    for (guint i = course->lessons->len; i-- > 0;) {
        double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        window_open(window, course->lessons->pdata[i], NULL, 0);
        await_signal(text, "changed");
        await_frame();
        double taken = milliseconds(CLOCK_THREAD_CPUTIME_ID) - before;
        slowest = MAX(slowest, taken);
        total += taken;
        run_for(400);
        slowest_whole = MAX(slowest_whole, milliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
    }
    report("a lesson opens, mean", total / course->lessons->len, "ms", 50);
    report("a lesson opens, slowest", slowest, "ms", 50);
    report("all of it set and its exercise shown, slowest", slowest_whole, "ms", 400);
    report_stall("longest stall while lessons open");
}

/* Routines that fill most of a cartridge, and as many comments in each as make up the lines. */
static void append_routines(GString *text, int lines) {
    enum { ROUTINES = 400, ROUTINE_LINES = 20 };
    for (int i = 0; i < ROUTINES; i++) {
        g_string_append_printf(text, ".bss\ncount_%d: .res 1\n.code\n.proc routine_%d\n", i, i);
        for (int line = ROUTINE_LINES; line < lines / ROUTINES; line++)
            g_string_append(text, "    ; Counts up in steps, and stops at the top.\n");
        for (int step = 1; step <= 2; step++)
            g_string_append_printf(text,
                                   "    lda count_%d ; where it has got to\n    clc\n    adc #%d\n"
                                   "    bcc :+\n    lda #0\n:   sta count_%d\n",
                                   i, step, i);
        g_string_append(text, "    rts\n.endproc\n\n");
    }
    g_string_append(text, ".proc call_all\n");
    for (int i = 0; i < ROUTINES; i++)
        g_string_append_printf(text, "    jsr routine_%d\n", i);
    g_string_append(text, "    rts\n.endproc\n");
}

static void type(ZpEditor *editor, const char *text) {
    for (const char *key = text; *key; key++) {
        g_signal_emit_by_name(zp_editor_get_view(editor), "insert-at-cursor", (char[]){*key, 0});
        run_for(g_ascii_isspace(*key) ? 600 : 60);
    }
}

static void measure_editing_in(int lines) {
    const Exercise *exercise = course_exercise(course, "move-player");
    ZpEditor *editor = zp_exercise_pane_get_editor(window->exercise_pane);
    window_open(window, exercise->lesson, exercise, 0);
    settle();
    g_autoptr(GString) text = g_string_new(exercise->solution);
    append_routines(text, lines);
    forget_stalls();
    zp_editor_replace(editor, text->str);
    settle();
    report_stall("longest stall as %d lines are pasted", lines);
    zp_editor_go_to(editor, lines / 2, 1);
    type(editor, "\n lda count_12\n sta nowhere\n");
    report_stall("longest stall typing in them, with grading");
}

static void measure_editing(void) {
    measure_editing_in(LONG_FILE / 10);
    measure_editing_in(LONG_FILE);
}

static char *long_game_text(int lines) {
    GString *text = g_string_new(
        ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1\n.res 10\n.code\n"
        "reset: ldx #$FF\n    txs\nloop: bit $2002\n    bpl loop\n    jsr call_all\n    jmp loop\n"
        ".segment \"VECTORS\"\n.word reset, reset, reset\n.segment \"CHARS\"\n.res $2000\n");
    append_routines(text, lines);
    return g_string_free(text, FALSE);
}

static void measure_project(void) {
    g_autofree char *text = long_game_text(LONG_FILE);
    g_autofree char *path = g_build_filename(scratch, "long.s", NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    settle();
    forget_stalls();
    launch_open(GTK_WIDGET(window), window->session, path);
    settle();
    report_stall("longest stall as a project of %d lines opens", LONG_FILE);
}

static void debug(ZpWorkbench *workbench, const char *action, int times) {
    while (times--) {
        gtk_widget_activate_action(GTK_WIDGET(workbench), action, NULL);
        do
            await_frame();
        while (workbench->running);
    }
}

static void measure_moves(ZpWorkbench *workbench) {
    static const char *const moves[] = {"debug.step", "debug.back", "debug.over", "debug.frame",
                                        "debug.back-frame"};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        debug(workbench, moves[i], 10);
        report_stall("  %s", moves[i]);
    }
    const Timeline *timeline = debugger_timeline(workbench->debugger);
    uint64_t start = timeline_start(timeline), length = timeline_end(timeline) - start;
    for (int tenth = 1; tenth <= 10; tenth++) {
        workbench_seek(workbench, start + length * tenth / 10);
        await_frame();
    }
    report_stall("  the slider");
}

static void measure_views(ZpWorkbench *workbench) {
    GtkListBoxRow *first = gtk_list_box_get_selected_row(workbench->view_list);
    do {
        workbench_turn_view(workbench, 1);
        await_frame();
        debug(workbench, "debug.back", 3);
        debug(workbench, "debug.frame", 3);
        report_stall("  the view %s, with moves",
                     gtk_stack_get_visible_child_name(workbench->views));
    } while (gtk_list_box_get_selected_row(workbench->view_list) != first);
}

/* It opens on a game that has been played for as long as the debugger can look back. */
static void measure_debugging(const char *title, Program *program) {
    g_autoptr(Debugger) played = debugger_new_console(program->output, program, NULL, NULL);
    debugger_begin(played, MOVE_RUN);
    for (int frame = 0; frame < PLAYED_FRAMES; frame++)
        debugger_advance(played);
    forget_stalls();
    workbench_open(&(DebugOrigin){GTK_WIDGET(window->exercise_pane), title},
                   debugger_new_console(program->output, program, debugger_probe(played)->nes,
                                        debugger_timeline(played)));
    settle();
    report_stall("longest stall as the debugger opens on %s", title);
    ZpWorkbench *workbench = ZP_WORKBENCH(adw_bin_get_child(window->tool));
    measure_moves(workbench);
    measure_views(workbench);

    double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    gtk_widget_activate_action(GTK_WIDGET(workbench), "debug.toggle-watchpoint", "s", "$6000");
    debug(workbench, "debug.back-run", 1);
    report_stall("  running back 40 s with a watchpoint");
    report("  all of that run", (milliseconds(CLOCK_THREAD_CPUTIME_ID) - before) / 1e3, "s", 40);
    gtk_widget_activate_action(GTK_WIDGET(workbench), "debug.close", NULL);
    settle();
}

static void measure_debugger(void) {
    const Game *game = course->games->pdata[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *text = long_game_text(LONG_FILE);
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    g_autoptr(Program) usual = game_build(game, NULL, diagnostics);
    g_autoptr(Program) large =
        asm_build(&(AsmOptions){.sources = (AsmSource[]){{"long.s", bytes}, {0}}}, diagnostics);
    g_assert_true(usual && large);
    settle();
    measure_debugging(game->title, usual);
    measure_debugging("10000 lines", large);
}

/* A still picture is not drawn again, so this makes every frame cost what a moving one does. */
static gboolean redraw(GtkWidget *screen, G_GNUC_UNUSED GdkFrameClock *clock,
                       G_GNUC_UNUSED void *data) {
    gtk_widget_queue_draw(screen);
    return G_SOURCE_CONTINUE;
}

static void measure_game(const Game *game) {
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

static void measure_play(void) {
    for (guint i = 0; i < course->games->len; i++)
        measure_game(course->games->pdata[i]);
}

typedef struct {
    const char *path;
    void (*measure)(void);
} Part;

static const Part parts[] = {
    {"/window/start", measure_start},       {"/window/lessons", measure_lessons},
    {"/window/editing", measure_editing},   {"/window/project", measure_project},
    {"/window/debugger", measure_debugger}, {"/window/play", measure_play},
};

static gboolean run_script(void *part) {
    while (!(window = sign_in_window()))
        g_main_context_iteration(NULL, TRUE);
    g_main_context_set_poll_func(NULL, timed_poll);
    await_frame();
    ((const Part *)part)->measure();
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "quit", NULL);
    return G_SOURCE_REMOVE;
}

static int run_application(const Part *part, Setup setup) {
    desktop_prepare();
    setup_language();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) loaded = workspace_load_course(&setup, diagnostics);
    g_assert_nonnull(loaded);
    g_autofree char *styles =
        g_build_filename(setup.course, "..", "app", "gui", "editor", "styles", NULL);
    gtk_source_style_scheme_manager_prepend_search_path(
        gtk_source_style_scheme_manager_get_default(), styles);
    course = loaded;
    scratch = setup.data_dir;
    g_idle_add_full(G_PRIORITY_HIGH, run_script, (void *)part, NULL);
    return zp_application_run(&setup, (Bookmark){loaded}, NULL);
}

static const char *program;

static void measure_in_child(const void *part) {
    Outcome outcome =
        RUN(program, ((const Part *)part)->path, support_folder(), support_source("lessons"));
    g_print("%s%s", outcome.out, outcome.err);
    g_assert_cmpint(outcome.status, ==, 0);
}

int main(int count, char **arguments) {
    for (const Part *part = parts; count == 4 && part < parts + G_N_ELEMENTS(parts); part++)
        if (g_str_equal(arguments[1], part->path))
            return run_application(part, (Setup){.data_dir = arguments[2], .course = arguments[3]});
    program = arguments[0];
    g_test_init(&count, &arguments, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_test_add_data_func(parts[i].path, &parts[i], measure_in_child);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    display_start();
    int status = g_test_run();
    display_stop();
    return status;
}
