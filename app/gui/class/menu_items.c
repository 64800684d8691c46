#include "app/gui/class/menu_items.h"

#include "app/core/class/handing_in.h"
#include "app/core/class/words.h"
#include "app/core/lab.h"
#include "app/gui/class/class_window.h"
#include "app/gui/class/form.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "db/gradebook.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Setup setup;
    const Course *course;
    char *id, *name, *path;
    guint exercises;
    GError *error;
} Handing;

static void handing_free(void *data) {
    Handing *handing = data;
    setup_clear(&handing->setup);
    g_free(handing->id);
    g_free(handing->name);
    g_free(handing->path);
    g_clear_error(&handing->error);
    g_free(handing);
}

static void write_hand_in(void *data) {
    Handing *handing = data;
    GError **error = &handing->error;
    g_autoptr(Profile) profile = workspace_open_profile(&handing->setup, handing->course, error);
    g_autoptr(HandIn) hand_in = profile ? hand_in_gather(profile, handing->course, &handing->setup,
                                                         handing->id, handing->name, error)
                                        : NULL;
    if (hand_in && hand_in_save(hand_in, profile, handing->path, error))
        handing->exercises = hand_in_exercise_count(hand_in);
}

static void report(void *window, void *data) {
    const Handing *handing = data;
    g_autofree char *path = g_filename_display_name(handing->path);
    g_autofree char *body =
        g_strdup_printf(_("It is at %s. Exercises answered: %u."), path, handing->exercises);
    if (handing->error)
        widget_alert(window, _("Could Not Hand In"), handing->error->message);
    else if (zp_session_has_unsaved_work(zp_window_get_session(window)))
        widget_alert(window, _("Some Work Is Missing from the Hand-in"),
                     _("Your latest work could not be saved. Mend that, and hand in again."));
    else
        widget_alert(window, _("Your Hand-in Is Saved"), body);
}

/* The disk lane keeps order, so the text in the editor is stored first. */
static void hand_in_to(GtkWidget *window, const char *path) {
    static const JobKind kind = {write_hand_in, report, handing_free};
    ZpSession *session = zp_window_get_session(ZP_WINDOW(window));
    Handing handing = {setup_copy(zp_session_get_setup(session)), zp_session_get_course(session),
                       g_strdup(zp_session_get(session, HAND_IN_ID_SETTING, "")),
                       g_strdup(zp_session_get(session, HAND_IN_NAME_SETTING, "")), g_strdup(path)};
    zp_window_save(ZP_WINDOW(window));
    job_start(LANE_DISK, &kind, window, g_memdup2(&handing, sizeof handing));
}

static void on_hand_in(GtkWidget *window, GtkWindow *dialog, const char *const *value) {
    if (!*value[0] && !*value[1]) {
        form_refuse(dialog, _("Give your name or your id, so that the work counts for you."));
        return;
    }
    ZpSession *session = zp_window_get_session(ZP_WINDOW(window));
    zp_session_set(session, HAND_IN_NAME_SETTING, value[0]);
    zp_session_set(session, HAND_IN_ID_SETTING, value[1]);
    /* The time keeps one hand-in from replacing another in a folder that a class shares. */
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autofree char *who = plain_key(*value[1] ? value[1] : value[0]);
    g_autofree char *name = g_strconcat(who, "-", time, HAND_IN_SUFFIX, NULL);
    g_autofree char *path = g_build_filename(lab_get()->hand_in_dir, name, NULL);
    if (value[2] && !g_str_equal(value[2], _("Another Place…")))
        hand_in_to(window, path);
    else
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Your Hand-in"), name,
                           hand_in_to);
    gtk_window_destroy(dialog);
}

static void ask_hand_in(GtkWidget *window) {
    ZpSession *session = zp_window_get_session(ZP_WINDOW(window));
    const char *folder = lab_get()->hand_in_dir;
    g_autofree char *shown = folder ? g_filename_display_name(folder) : NULL;
    form_present(
        window,
        &(Form){
            _("Hand In Your Work"),
            _("One file holds all your attempts and your latest drafts. Your best answer to each exercise counts."),
            _("_Hand In"),
            on_hand_in,
            {{_("Your name"), NULL, zp_session_get(session, HAND_IN_NAME_SETTING, NULL)},
             {_("Your student id or login"), NULL,
              zp_session_get(session, HAND_IN_ID_SETTING, NULL)},
             {folder ? _("Where") : NULL, NULL, NULL,
              (const char *[]){shown, _("Another Place…"), NULL}}}});
}

static void open_class(GtkWidget *window, const char *path) {
    zp_class_window_present(zp_session_get_setup(zp_window_get_session(ZP_WINDOW(window))), path);
}

static void on_action(GSimpleAction *action, G_GNUC_UNUSED GVariant *target, void *window) {
    const char *name = g_action_get_name(G_ACTION(action));
    if (g_str_equal(name, "hand-in"))
        ask_hand_in(window);
    else if (g_str_equal(name, "new-class"))
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_SAVE, _("Name the Class’s Gradebook"),
                           "class" GRADEBOOK_SUFFIX, open_class);
    else
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Gradebook or a Hand-in"),
                           NULL, open_class);
}

void class_menu_items_add(ZpWindow *window) {
    static const GActionEntry actions[] = {
        {"hand-in", on_action}, {"new-class", on_action}, {"open-class", on_action}};
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
