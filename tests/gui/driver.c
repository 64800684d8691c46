#include "tests/gui/driver.h"

#include "tests/gui/display.h"

#include <atspi/atspi.h>
#include <signal.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiAccessible, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiAction, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiComponent, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiEditableText, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiStateSet, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtspiText, g_object_unref)

#define MAIN_TITLE "Zero Page"

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 10000, STEADY_MICROSECONDS = 100000 };
enum { CLICK_MICROSECONDS = 250000 };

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
    for (;;) {
        /* What is awaited may be the last thing that the program does. */
        bool last_look =
            g_get_monotonic_time() > deadline || (program && !g_subprocess_get_identifier(program));
        if (holds(data))
            return;
        if (last_look)
            fail(what);
        g_usleep(POLL_MICROSECONDS);
        while (g_main_context_iteration(NULL, FALSE)) {
        }
    }
}

static bool has_answered(G_GNUC_UNUSED const void *data) {
    return display_has_answered();
}

static void await_answer(void) {
    display_ping();
    driver_wait_until(has_answered, NULL, "the program's handling of input");
}

static bool file_exists(const void *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

void driver_wait_for_file(const char *path) {
    driver_wait_until(file_exists, path, path);
}

typedef struct {
    Visitor visit;
    const void *data;
} Search;

static bool search_finds(const void *data) {
    const Search *search = data;
    g_autoptr(AtspiAccessible) found = walk(application, 0, search->visit, search->data);
    return found != NULL;
}

/* A walk can miss a widget when an earlier one goes from under it, so it takes two. */
static bool search_fails(const void *search) {
    for (int i = 0; i < 2; i++)
        if (search_finds(search))
            return false;
    return true;
}

/* A widget may go at any moment, so what is to be done with one is done by the visitor, whose
 * failure means another search. */
static void await(Visitor visit, const void *data, const char *what) {
    driver_wait_until(search_finds, &(Search){visit, data}, what);
}

bool driver_shows(const char *name) {
    return !search_fails(&(Search){is_named, name});
}

void driver_wait_for(const char *name) {
    await(is_named, name, name);
}

void driver_wait_until_gone(const char *name) {
    driver_wait_until(search_fails, &(Search){is_named, name}, name);
}

void driver_wait_for_focus(const char *name) {
    await(is_focused, name, name);
}

static bool press(AtspiAccessible *widget, int depth, const void *name) {
    if (!is_pressable(widget, depth, name))
        return false;
    g_autoptr(AtspiAction) action = atspi_accessible_get_action_iface(widget);
    return action && atspi_action_do_action(action, 0, NULL);
}

void driver_press(const char *name) {
    await(press, name, name);
    /* GTK shows a button pressed for this long before it clicks it. */
    g_usleep(CLICK_MICROSECONDS);
    await_answer();
}

typedef struct {
    const char *name, *text;
} NamedText;

static bool set_text(AtspiAccessible *widget, int depth, const void *data) {
    const NamedText *wanted = data;
    if (!is_text(widget, depth, wanted->name) || !has_state(widget, ATSPI_STATE_EDITABLE))
        return false;
    g_autoptr(AtspiEditableText) editable = atspi_accessible_get_editable_text_iface(widget);
    return editable && atspi_editable_text_set_text_contents(editable, wanted->text, NULL);
}

void driver_set_text(const char *name, const char *text) {
    await(set_text, &(NamedText){name, text}, name);
}

static bool read_text(AtspiAccessible *widget, int depth, const void *data) {
    NamedText *found = (NamedText *)data;
    found->text = is_text(widget, depth, found->name) ? text_of(widget) : NULL;
    g_test_queue_free((char *)found->text);
    return found->text != NULL;
}

const char *driver_text(const char *name) {
    NamedText found = {name};
    await(read_text, &found, name);
    return found.text;
}

static bool has_text(AtspiAccessible *widget, int depth, const void *data) {
    const NamedText *wanted = data;
    g_autofree char *text = is_text(widget, depth, wanted->name) ? text_of(widget) : NULL;
    return text && strstr(text, wanted->text);
}

void driver_wait_for_text(const char *name, const char *part) {
    await(has_text, &(NamedText){name, part}, part);
}

static bool is_described(AtspiAccessible *widget, int depth, const void *data) {
    const NamedText *wanted = data;
    if (!is_named(widget, depth, wanted->name))
        return false;
    g_autofree char *description = atspi_accessible_get_description(widget, NULL);
    return description && strstr(description, wanted->text);
}

void driver_wait_for_description(const char *name, const char *part) {
    await(is_described, &(NamedText){name, part}, part);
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
    driver_wait_until(search_fails, &(Search){is_unnamed_control}, "a name for every control");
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

static const char *number(int value) {
    char *text = g_strdup_printf("%d", value);
    g_test_queue_free(text);
    return text;
}

/* Input goes through the X server and all else through the bus, so a question could overtake it. */
static void send_input(const char *const *command) {
    display_keep_focus();
    g_assert_cmpint(support_run(command).status, ==, 0);
    await_answer();
}
#define XDOTOOL(...) send_input((const char *const[]){"xdotool", __VA_ARGS__, NULL})

void driver_keys(const char *keys) {
    g_autofree char *command = g_strconcat("xdotool key ", keys, NULL);
    g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
    send_input((const char *const *)arguments);
}

void driver_type(const char *text) {
    /* xdotool types a newline as the Linefeed key, which few keyboards have. */
    g_autofree char *typed = g_strdelimit(g_strdup(text), "\n", '\r');
    XDOTOOL("type", "--delay", "2", "--", typed);
}

static bool takes_focus(const void *title) {
    return display_focus(display_find_window(title));
}

void driver_focus_window(const char *title) {
    driver_wait_until(takes_focus, title, title);
}

static bool enter_path(AtspiAccessible *widget, int depth, const void *path) {
    return set_text(widget, depth, &(NamedText){"GtkFileChooserEntry", path}) ||
           set_text(widget, depth, &(NamedText){"Name:", path});
}

/* Unlike Enter, this cannot go to whatever opens next. */
static bool accept_dialog(AtspiAccessible *widget, int depth, const void *title) {
    if (depth != 1 || !is_named(widget, depth, title))
        return false;
    g_autoptr(AtspiAction) action = atspi_accessible_get_action_iface(widget);
    for (int i = action ? atspi_action_get_n_actions(action, NULL) : 0; i-- > 0;) {
        g_autofree char *verb = atspi_action_get_action_name(action, i, NULL);
        if (g_strcmp0(verb, "default.activate") == 0)
            return atspi_action_do_action(action, i, NULL);
    }
    return false;
}

/* It does nothing until it has looked the path up, and each try makes it look again. */
static bool chooser_closes(const void *title) {
    search_finds(&(Search){accept_dialog, title});
    for (int look = 0; look < 100 && display_find_window(title); look++)
        g_usleep(POLL_MICROSECONDS);
    return !display_find_window(title);
}

void driver_choose_file(const char *title, const char *path) {
    driver_focus_window(title);
    driver_keys("ctrl+l");
    /* Typed, the path would race with the entry's own completion. */
    await(enter_path, path, "the file chooser's entry");
    driver_wait_until(chooser_closes, title, title);
}

void driver_resize(int width, int height) {
    XDOTOOL("windowsize", "--sync", number((int)display_find_window(MAIN_TITLE)), number(width),
            number(height));
}

typedef struct {
    const char *name;
    AtspiRect area; /* a window lies at the screen's corner, so this is of the screen too */
    bool steady;
} Place;

static AtspiRect area_of(AtspiAccessible *widget) {
    g_autoptr(AtspiComponent) component = atspi_accessible_get_component_iface(widget);
    g_autofree AtspiRect *area =
        component ? atspi_component_get_extents(component, ATSPI_COORD_TYPE_WINDOW, NULL) : NULL;
    return area ? *area : (AtspiRect){0};
}

static bool locate(AtspiAccessible *widget, int depth, const void *data) {
    Place *place = (Place *)data;
    if (!is_named(widget, depth, place->name))
        return false;
    place->area = area_of(widget);
    /* A layout that is owed comes with the next frame, and a scroll with the one after. */
    for (int look = 0; place->steady && look < 3; look++) {
        g_usleep(STEADY_MICROSECONDS / 3);
        AtspiRect now = area_of(widget);
        if (memcmp(&now, &place->area, sizeof now) != 0)
            return false;
    }
    return place->area.width > 0;
}

void driver_click(const char *name, double x, double y) {
    Place place = {name, .steady = true};
    await(locate, &place, name);
    XDOTOOL("mousemove", number(place.area.x + (int)(x * place.area.width)),
            number(place.area.y + (int)(y * place.area.height)), "click", "1");
}

uint32_t driver_picture(const char *name) {
    Place place = {name};
    await(locate, &place, name);
    g_autoptr(GBytes) pixels =
        display_read_pixels(place.area.x, place.area.y, place.area.width, place.area.height);
    return pixels ? g_bytes_hash(pixels) : 0;
}

uint32_t driver_colour(const char *name) {
    Place place = {name};
    await(locate, &place, name);
    g_autoptr(GBytes) pixel = display_read_pixels(place.area.x + place.area.width / 2,
                                                  place.area.y + place.area.height / 2, 1, 1);
    return pixel ? *(const uint32_t *)g_bytes_get_data(pixel, NULL) : 0;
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
    /* Where the last test left it, the pointer could rest on something that has help. */
    g_assert_cmpint(RUN("xdotool", "mousemove", "0", "0").status, ==, 0);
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
