#include "app/gui/profile/profile_actions.h"

#include "app/core/profiles.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "app/gui/profile/sign_in.h"
#include "app/gui/shell/desktop.h"

#include <glib/gi18n-lib.h>

static const Setup *setup_of(void *window) {
    return zp_session_get_setup(zp_window_get_session(window));
}

static Bookmark place_of(void *window) {
    return (Bookmark){zp_session_get_course(zp_window_get_session(window))};
}

/* Work on its way to or from a file. */
typedef struct {
    Setup setup;
    const Course *course;
    char *path;
    MergeCounts added;
    GError *error;
} Transfer;

static void transfer_free(void *data) {
    Transfer *transfer = data;
    setup_clear(&transfer->setup);
    g_free(transfer->path);
    g_clear_error(&transfer->error);
    g_free(transfer);
}

static void start_transfer(GtkWidget *window, const JobKind *kind, const char *path) {
    Transfer transfer = {setup_copy(setup_of(window)), place_of(window).course, g_strdup(path)};
    zp_window_save(ZP_WINDOW(window));
    job_start(LANE_DISK, kind, window, g_memdup2(&transfer, sizeof transfer));
}

static void export_work(void *data) {
    Transfer *transfer = data;
    profiles_export(&transfer->setup, transfer->path, &transfer->error);
}

static void export_done(void *window, void *data) {
    Transfer *transfer = data;
    g_autofree char *name = g_filename_display_basename(transfer->path);
    if (transfer->error)
        widget_alert(window, _("Could Not Export"), transfer->error->message);
    else
        widget_toast(window, _("Saved “%s”"), name);
}

static void export_to(GtkWidget *window, const char *path) {
    static const JobKind kind = {export_work, export_done, transfer_free};
    start_transfer(window, &kind, path);
}

static void merge_work(void *data) {
    Transfer *transfer = data;
    g_autoptr(Profile) profile =
        workspace_open_profile(&transfer->setup, transfer->course, &transfer->error);
    if (profile)
        profiles_merge_file(profile, transfer->path, &transfer->added, &transfer->error);
}

static void merge_done(void *window, void *data) {
    Transfer *transfer = data;
    g_autofree char *news = g_strdup_printf(_("Merged. New drafts: %d. New attempts: %d."),
                                            transfer->added.drafts, transfer->added.attempts);
    if (transfer->error)
        widget_alert(window, _("Could Not Merge"), transfer->error->message);
    else
        sign_in(&transfer->setup, place_of(window), news);
}

static void merge_from(GtkWidget *window, const char *path) {
    static const JobKind kind = {merge_work, merge_done, transfer_free};
    start_transfer(window, &kind, path);
}

static void open_course(GtkWidget *window, const char *path) {
    g_autoptr(GError) error = NULL;
    Setup setup = *setup_of(window);
    setup.course = (char *)path;
    if (!desktop_launch(&setup, &error))
        widget_alert(window, _("The Course Cannot Be Opened"), error->message);
}

static void on_action(GSimpleAction *action, G_GNUC_UNUSED GVariant *target, void *window) {
    const char *name = g_action_get_name(G_ACTION(action));
    g_autofree char *file = g_strconcat(setup_profile_name(setup_of(window)), ".db", NULL);
    if (g_str_equal(name, "switch-profile"))
        sign_in_ask(setup_of(window), place_of(window));
    else if (g_str_equal(name, "export-work"))
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Your Work"), file,
                           export_to);
    else if (g_str_equal(name, "merge-work"))
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN, _("Merge Exported Work"), NULL,
                           merge_from);
    else
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN,
                           _("Open a Course Pack, or a course.ini"), NULL, open_course);
}

static void relaunch(void *window) {
    g_autoptr(GError) error = NULL;
    if (desktop_launch(setup_of(window), &error))
        gtk_window_close(window);
    else
        widget_alert(window, _("Could Not Restart"), error->message);
}

static void on_restart(ZpWindow *window) {
    zp_window_save(window);
    zp_session_sync(zp_window_get_session(window), window, relaunch);
}

static void on_language(GSimpleAction *action, GVariant *code, void *window) {
    g_autoptr(GError) error = NULL;
    if (!setup_choose_language(g_variant_get_string(code, NULL), &error)) {
        widget_alert(window, _("Could Not Save"), error->message);
        return;
    }
    g_simple_action_set_state(action, code);
    AdwToast *toast = widget_toast(window, _("The language changes at the next start"));
    adw_toast_set_button_label(toast, _("_Restart"));
    adw_toast_set_timeout(toast, 0);
    g_signal_connect_object(toast, "button-clicked", G_CALLBACK(on_restart), window,
                            G_CONNECT_SWAPPED);
}

static void add_language(GMenu *menu, const char *name, const char *code) {
    g_autoptr(GMenuItem) item = g_menu_item_new(name, NULL);
    g_menu_item_set_action_and_target(item, "win.language", "s", code);
    g_menu_append_item(menu, item);
}

/* Each language is named in itself, for one who cannot read the present one. */
static void list_languages(GMenu *menu) {
    static const char *const names[][2] = {{"es", "Español"}};
    g_autofree char *folder = setup_installed_path("locale");
    g_auto(GStrv) codes = folder_list(folder);
    add_language(menu, _("The Computer’s Language"), "");
    add_language(menu, "English", "en");
    for (char **code = codes; *code; code++) {
        g_autofree char *catalogue =
            g_build_filename(folder, *code, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
        const char *name = *code;
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            name = g_str_equal(*code, names[i][0]) ? names[i][1] : name;
        if (g_file_test(catalogue, G_FILE_TEST_EXISTS))
            add_language(menu, name, *code);
    }
}

void profile_actions_add(ZpWindow *window, GMenu *languages) {
    static const GActionEntry actions[] = {
        {"switch-profile", on_action},
        {"export-work", on_action},
        {"merge-work", on_action},
        {"open-course", on_action},
        {"language", NULL, "s", "''", on_language},
    };
    g_autofree char *chosen = setup_chosen_language();
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), "language")),
        g_variant_new_take_string(g_utf8_make_valid(chosen, -1)));
    list_languages(languages);
}
