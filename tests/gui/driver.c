#include "tests/gui/driver.h"

#include "tests/gui/display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <atspi/atspi.h>
#include <signal.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiAccessible, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiAction, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiComponent, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiEditableText, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiStateSet, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiText, g_object_unref)

#define MAIN_TITLE "Zero Page"

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 20000, SETTLE_MICROSECONDS = 300000 };

static GSubprocessLauncher *launcher; /* lasts for one test */
static GSubprocess *program;
static AtspiAccessible *application;
static const char *const *skipped;

/* The tree of accessible widgets. */

typedef bool (*Visitor)(AtspiAccessible *widget, int depth, const void *data);

static bool has_state(AtspiAccessible *widget, AtspiStateType state) {
    g_autoptr(AtspiStateSet) states = atspi_accessible_get_state_set(widget);
    return states && atspi_state_set_contains(states, state);
}

/* Returns a reference to the first widget for which `visit` is true. Errors are left unread: they
 * mean that a widget went away under the walk, and every caller tries again. */
static AtspiAccessible *walk(AtspiAccessible *widget, int depth, Visitor visit, const void *data) {
    AtspiRole role = atspi_accessible_get_role(widget, NULL);
    if (visit(widget, depth, data))
        return g_object_ref(widget);
    /* Each question is a round trip, and these say all that they have to in their names. */
    bool whole = role == ATSPI_ROLE_LABEL || role == ATSPI_ROLE_IMAGE ||
                 role == ATSPI_ROLE_TABLE_CELL || role == ATSPI_ROLE_SCROLL_BAR;
    if (skipped && (role == ATSPI_ROLE_TEXT || role == ATSPI_ROLE_LIST)) {
        g_autofree char *name = atspi_accessible_get_name(widget, NULL);
        whole = name && g_strv_contains(skipped, name);
    }
    int count = whole ? 0 : atspi_accessible_get_child_count(widget, NULL);
    for (int i = 0; i < count; i++) {
        g_autoptr(AtspiAccessible) child = atspi_accessible_get_child_at_index(widget, i, NULL);
        AtspiAccessible *found = child ? walk(child, depth + 1, visit, data) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

void driver_skip_inside(const char *const *names) {
    skipped = names;
}

static char *text_of(AtspiAccessible *widget) {
    g_autoptr(AtspiText) text = atspi_accessible_get_text_iface(widget);
    return text ? atspi_text_get_text(text, 0, atspi_text_get_character_count(text, NULL), NULL)
                : NULL;
}

static bool is_named(AtspiAccessible *widget, G_GNUC_UNUSED int depth, const void *data) {
    const char *wanted = data;
    g_autofree char *name = atspi_accessible_get_name(widget, NULL);
    return name && (*wanted == '=' ? g_str_equal(name, wanted + 1) : strstr(name, wanted) != NULL);
}

static bool is_pressable(AtspiAccessible *widget, int depth, const void *name) {
    if (!is_named(widget, depth, name))
        return false;
    AtspiRole role = atspi_accessible_get_role(widget, NULL);
    g_autoptr(AtspiAction) action = atspi_accessible_get_action_iface(widget);
    g_autofree char *verb = action ? atspi_action_get_action_name(action, 0, NULL) : NULL;
    return (role == ATSPI_ROLE_MENU_ITEM || g_strcmp0(verb, "click") == 0) &&
           has_state(widget, ATSPI_STATE_SENSITIVE);
}

static bool is_text(AtspiAccessible *widget, int depth, const void *name) {
    return is_named(widget, depth, name) &&
           atspi_accessible_get_role(widget, NULL) == ATSPI_ROLE_TEXT;
}

static bool is_focused(AtspiAccessible *widget, int depth, const void *name) {
    return is_named(widget, depth, name) && has_state(widget, ATSPI_STATE_FOCUSED);
}

static bool print_widget(AtspiAccessible *widget, int depth, G_GNUC_UNUSED const void *data) {
    g_autofree char *role = atspi_accessible_get_role_name(widget, NULL);
    g_autofree char *name = atspi_accessible_get_name(widget, NULL);
    g_printerr("%*s%s: %s\n", depth, "", role, name);
    return false;
}

static void fail(const char *what) {
    if (application)
        walk(application, 0, print_widget, NULL);
    driver_screenshot("failure");
    g_error("gave up on: %s", what);
}

void driver_wait_until(bool (*holds)(const void *data), const void *data, const char *what) {
    int64_t deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    while (!holds(data)) {
        if (g_get_monotonic_time() > deadline || (program && !g_subprocess_get_identifier(program)))
            fail(what);
        g_usleep(POLL_MICROSECONDS);
        while (g_main_context_iteration(NULL, FALSE)) {
        }
    }
}

typedef struct {
    Visitor matches;
    const void *name;
    AtspiAccessible **found;
} Search;

static bool search_finds(const void *data) {
    const Search *search = data;
    *search->found = walk(application, 0, search->matches, search->name);
    return *search->found != NULL;
}

static AtspiAccessible *await(Visitor matches, const char *name) {
    AtspiAccessible *found = NULL;
    driver_wait_until(search_finds, &(Search){matches, name, &found}, name);
    return found;
}

bool driver_shows(const char *name) {
    g_autoptr(AtspiAccessible) found = walk(application, 0, is_named, name);
    return found != NULL;
}

static bool is_gone(const void *name) {
    return !driver_shows(name);
}

void driver_wait_for(const char *name) {
    g_object_unref(await(is_named, name));
}

void driver_wait_until_gone(const char *name) {
    driver_wait_until(is_gone, name, name);
}

void driver_wait_for_focus(const char *name) {
    g_object_unref(await(is_focused, name));
}

void driver_press(const char *name) {
    g_autoptr(AtspiAccessible) widget = await(is_pressable, name);
    g_autoptr(AtspiAction) action = atspi_accessible_get_action_iface(widget);
    g_assert_true(atspi_action_do_action(action, 0, NULL));
}

static void set_text(Visitor matches, const char *name, const char *text) {
    g_autoptr(AtspiAccessible) widget = await(matches, name);
    g_autoptr(AtspiEditableText) editable = atspi_accessible_get_editable_text_iface(widget);
    g_assert_true(atspi_editable_text_set_text_contents(editable, text, NULL));
}

void driver_set_text(const char *name, const char *text) {
    set_text(is_text, name, text);
}

const char *driver_text(const char *name) {
    g_autoptr(AtspiAccessible) widget = await(is_text, name);
    char *text = text_of(widget);
    g_test_queue_free(text);
    return text;
}

static bool text_has(const void *data) {
    const char *const *name_and_part = data;
    const char *text = driver_text(name_and_part[0]);
    return text && strstr(text, name_and_part[1]);
}

void driver_wait_for_text(const char *name, const char *part) {
    driver_wait_until(text_has, (const char *[]){name, part}, part);
}

static bool is_described(AtspiAccessible *widget, int depth, const void *data) {
    const char *const *name_and_part = data;
    if (!is_named(widget, depth, name_and_part[0]))
        return false;
    g_autofree char *description = atspi_accessible_get_description(widget, NULL);
    return description && strstr(description, name_and_part[1]);
}

void driver_wait_for_description(const char *name, const char *part) {
    AtspiAccessible *found = NULL;
    driver_wait_until(search_finds, &(Search){is_described, (const char *[]){name, part}, &found},
                      part);
    g_object_unref(found);
}

/* GTK names a widget that has no name after its class. */
static bool is_unnamed_control(AtspiAccessible *widget, G_GNUC_UNUSED int depth,
                               G_GNUC_UNUSED const void *data) {
    AtspiRole role = atspi_accessible_get_role(widget, NULL);
    if (role != ATSPI_ROLE_PUSH_BUTTON && role != ATSPI_ROLE_TEXT && role != ATSPI_ROLE_ENTRY &&
        role != ATSPI_ROLE_CHECK_BOX && role != ATSPI_ROLE_COMBO_BOX)
        return false;
    g_autofree char *name = atspi_accessible_get_name(widget, NULL);
    g_autoptr(AtspiAccessible) parent = atspi_accessible_get_parent(widget, NULL);
    bool part_of_control = parent && atspi_accessible_get_role(parent, NULL) == role;
    return name && !part_of_control && g_regex_match_simple("^(Gtk|Adw|Zp|$)", name, 0, 0);
}

void driver_assert_all_named(void) {
    g_autoptr(AtspiAccessible) unnamed = walk(application, 0, is_unnamed_control, NULL);
    if (unnamed) {
        print_widget(unnamed, 0, NULL);
        fail("a name for every control");
    }
}

static bool list_control(AtspiAccessible *widget, G_GNUC_UNUSED int depth, const void *names) {
    /* A window manager has keys of its own for these. */
    static const char *const window_buttons[] = {"Minimize", "Maximize", "Close", NULL};
    AtspiRole role = atspi_accessible_get_role(widget, NULL);
    if ((role != ATSPI_ROLE_PUSH_BUTTON && role != ATSPI_ROLE_TEXT) ||
        !has_state(widget, ATSPI_STATE_SENSITIVE))
        return false;
    g_autofree char *name = atspi_accessible_get_name(widget, NULL);
    if (name && !g_strv_contains(window_buttons, name) &&
        !(skipped && g_strv_contains(skipped, name)))
        g_hash_table_add((GHashTable *)names, g_steal_pointer(&name));
    return false;
}

static bool focus_in_text; /* where Tab would type an indent */

static void strike_off(AtspiEvent *event, void *names) {
    if (event->detail1)
        focus_in_text = has_state(event->source, ATSPI_STATE_EDITABLE) &&
                        has_state(event->source, ATSPI_STATE_MULTI_LINE);
    g_autofree char *name = atspi_accessible_get_name(event->source, NULL);
    if (name)
        g_hash_table_remove(names, name);
    g_boxed_free(ATSPI_TYPE_EVENT, event);
}

static bool tabs_reach_all(const void *names) {
    g_autofree const char **left =
        (const char **)g_hash_table_get_keys_as_array((GHashTable *)names, NULL);
    if (*left) {
        g_autofree char *all = g_strjoinv(", ", (char **)left);
        g_test_message("not yet reached: %s", all);
        driver_keys(focus_in_text ? "ctrl+Tab" : "Tab");
    }
    return *left == NULL;
}

void driver_assert_all_reachable(void) {
    const char *focus = "object:state-changed:focused";
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AtspiEventListener *listener = atspi_event_listener_new(strike_off, names, NULL);
    walk(application, 0, list_control, names);
    g_assert_cmpuint(g_hash_table_size(names), >, 0);
    focus_in_text = true;
    atspi_event_listener_register(listener, focus, NULL);
    driver_wait_until(tabs_reach_all, names, "a way to every control from the keyboard");
    atspi_event_listener_deregister(listener, focus, NULL);
    g_object_unref(listener);
}

/* Keys, clicks and pixels. */

#define XDOTOOL(...) g_assert_cmpint(RUN("xdotool", __VA_ARGS__).status, ==, 0)

static const char *number(int value) {
    char *text = g_strdup_printf("%d", value);
    g_test_queue_free(text);
    return text;
}

void driver_keys(const char *keys) {
    g_autofree char *command = g_strconcat("xdotool key ", keys, NULL);
    g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
    g_assert_cmpint(support_run((const char *const *)arguments).status, ==, 0);
}

void driver_type(const char *text) {
    /* xdotool types a newline as the Linefeed key, which few keyboards have. */
    g_autofree char *typed = g_strdelimit(g_strdup(text), "\n", '\r');
    XDOTOOL("type", "--delay", "2", "--", typed);
}

static const char *find_window(const char *title) {
    Outcome found = RUN("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title);
    return found.status == 0 ? number((int)strtol(found.out, NULL, 10)) : NULL;
}

static bool window_exists(const void *title) {
    return find_window(title) != NULL;
}

void driver_focus_window(const char *title) {
    driver_wait_until(window_exists, title, title);
    XDOTOOL("windowfocus", "--sync", find_window(title));
}

static bool is_path_entry(AtspiAccessible *widget, int depth, G_GNUC_UNUSED const void *data) {
    return is_text(widget, depth, "GtkFileChooserEntry") || is_text(widget, depth, "Name");
}

/* It ignores Enter until it has looked the path up. It then gets time to close, since an Enter too
 * many would go to whatever opens next. */
static bool chooser_takes_enter(const void *title) {
    g_usleep(SETTLE_MICROSECONDS);
    if (window_exists(title))
        driver_keys("Return");
    for (int look = 0; look < 10 && window_exists(title); look++)
        g_usleep(SETTLE_MICROSECONDS);
    return !window_exists(title);
}

void driver_choose_file(const char *title, const char *path) {
    driver_focus_window(title);
    driver_keys("ctrl+l");
    /* Typed, the path would race with the entry's own completion. */
    set_text(is_path_entry, "the file chooser's entry", path);
    driver_wait_until(chooser_takes_enter, title, title);
}

void driver_resize(int width, int height) {
    XDOTOOL("windowsize", "--sync", find_window(MAIN_TITLE), number(width), number(height));
}

/* The main window lies at the screen's corner, so its coordinates are the screen's. */
static AtspiRect extents_of(const char *name) {
    g_autoptr(AtspiAccessible) widget = await(is_named, name);
    g_autoptr(AtspiComponent) component = atspi_accessible_get_component_iface(widget);
    g_autofree AtspiRect *extents =
        atspi_component_get_extents(component, ATSPI_COORD_TYPE_WINDOW, NULL);
    return *extents;
}

static bool is_laid_out(const void *name) {
    AtspiRect before = extents_of(name), now = extents_of(name);
    return now.width > 0 && memcmp(&before, &now, sizeof now) == 0;
}

static AtspiRect await_extents(const char *name) {
    driver_wait_until(is_laid_out, name, name);
    return extents_of(name);
}

void driver_click(const char *name, double x, double y) {
    AtspiRect area = await_extents(name);
    XDOTOOL("mousemove", number(area.x + (int)(x * area.width)),
            number(area.y + (int)(y * area.height)), "click", "1");
}

static GBytes *read_pixels(AtspiRect area) {
    Display *display = XOpenDisplay(NULL);
    XImage *image = XGetImage(display, DefaultRootWindow(display), area.x, area.y, area.width,
                              area.height, AllPlanes, ZPixmap);
    GBytes *pixels = g_bytes_new(image->data, (size_t)image->bytes_per_line * image->height);
    XDestroyImage(image);
    XCloseDisplay(display);
    return pixels;
}

uint32_t driver_picture(const char *name) {
    g_autoptr(GBytes) pixels = read_pixels(await_extents(name));
    return g_bytes_hash(pixels);
}

uint32_t driver_colour(const char *name) {
    AtspiRect area = await_extents(name);
    g_autoptr(GBytes) pixel =
        read_pixels((AtspiRect){area.x + area.width / 2, area.y + area.height / 2, 1, 1});
    return *(const uint32_t *)g_bytes_get_data(pixel, NULL) & 0xFFFFFF;
}

void driver_screenshot(const char *name) {
    const char *folder = g_getenv("ZEROPAGE_SCREENSHOTS");
    if (!folder)
        return;
    /* Only for the eye: no test depends on transitions having ended. */
    g_usleep(G_USEC_PER_SEC / 2);
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    RUN("import", "-window", "root", support_path(folder, file));
}

/* The program's life. */

static void end_test(G_GNUC_UNUSED void *data) {
    g_assert_null(program);
    g_clear_object(&launcher);
    skipped = NULL;
}

static void begin_test(void) {
    const char *home = support_folder();
    launcher = display_launcher(G_SUBPROCESS_FLAGS_NONE);
    g_test_queue_destroy(end_test, NULL);
    g_subprocess_launcher_set_cwd(launcher, home);
    driver_setenv("HOME", home);
    driver_setenv("XDG_DATA_HOME", support_path(home, "data"));
    driver_setenv("XDG_CONFIG_HOME", support_path(home, "config"));
    driver_setenv("XDG_CACHE_HOME", support_built("tests/gui/cache"));
    driver_setenv("XDG_RUNTIME_DIR", home);
    driver_setenv("GSETTINGS_BACKEND", "memory");
    driver_setenv("GDK_BACKEND", "x11");
    driver_setenv("G_DEBUG", "fatal-criticals");
    driver_setenv("SDL_AUDIODRIVER", "none");
    /* GLib and GtkSourceView leak a little, and telling that from ours takes an unwinder that is
     * ten times slower. So the window runs under every sanitizer but the one for leaks. */
    driver_setenv("LSAN_OPTIONS", "detect_leaks=0");
    support_write(home, "config/gtk-4.0/settings.ini",
                  "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
                  "gtk-font-name=Cantarell 11\n");
}

void driver_setenv(const char *name, const char *value) {
    if (!launcher)
        begin_test();
    g_subprocess_launcher_setenv(launcher, name, value, TRUE);
}

static bool application_appears(G_GNUC_UNUSED const void *data) {
    g_autoptr(AtspiAccessible) desktop = atspi_get_desktop(0);
    atspi_accessible_set_cache_mask(desktop, ATSPI_CACHE_NONE);
    for (int i = atspi_accessible_get_child_count(desktop, NULL) - 1; i >= 0; i--) {
        g_autoptr(AtspiAccessible) child = atspi_accessible_get_child_at_index(desktop, i, NULL);
        if (child && g_strcmp0(number((int)atspi_accessible_get_process_id(child, NULL)),
                               g_subprocess_get_identifier(program)) == 0) {
            application = g_steal_pointer(&child);
            atspi_accessible_set_cache_mask(application, ATSPI_CACHE_ROLE);
            return true;
        }
    }
    return false;
}

void driver_launch(const char *const *arguments) {
    if (!launcher)
        begin_test();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, support_built("app/gui/zeropage"));
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    program = g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &error);
    g_assert_no_error(error);

    driver_wait_until(application_appears, NULL, "the program's start");
}

void driver_start(const char *const *arguments) {
    driver_launch(arguments);
    driver_focus_window(MAIN_TITLE);
}

static bool has_ended(const void *process) {
    return g_subprocess_get_identifier((GSubprocess *)process) == NULL;
}

static void await_end(bool cleanly) {
    g_autoptr(GSubprocess) ending = g_steal_pointer(&program);
    driver_wait_until(has_ended, ending, "the program's end");
    g_clear_object(&application);
    if (cleanly)
        g_assert_true(g_subprocess_get_successful(ending));
}

void driver_quit(void) {
    driver_focus_window(MAIN_TITLE);
    driver_keys("ctrl+q");
    await_end(true);
}

void driver_signal(int signal) {
    g_subprocess_send_signal(program, signal);
    await_end(signal != SIGKILL);
}

static void ignore_warning(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data) {
}

int driver_run_tests(void) {
    /* libatspi warns of each widget that goes away while it is being read. */
    g_log_set_always_fatal(G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL);
    g_log_set_handler("dbind", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
    display_start();
    atspi_init();
    atspi_set_timeout(PATIENCE_SECONDS * 1000, -1);
    int status = g_test_run();

    display_stop();
    return status;
}
