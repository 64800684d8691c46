#include "app/gui/profile/sign_in.h"

#include "app/core/profiles.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "app/gui/profile/picker.h"
#include "app/gui/project/project_window.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Setup setup;
    Bookmark place;
    char *news;
    bool recover; /* first set the damaged file aside, and put `copy` in its place */
    char *copy;
    GDateTime *copied_at;
    ZpSession *session;
    GError *error;
} Entry;

static ZpWindow *window;
static ZpPicker *picker;

static GtkApplication *application(void) {
    return GTK_APPLICATION(g_application_get_default());
}

ZpWindow *sign_in_window(void) {
    return window;
}

static void entry_free(void *data) {
    Entry *entry = data;
    setup_clear(&entry->setup);
    g_free(entry->news);
    g_free(entry->copy);
    g_clear_pointer(&entry->copied_at, g_date_time_unref);
    g_clear_object(&entry->session);
    g_clear_error(&entry->error);
    g_free(entry);
}

static Entry *entry_new(const Setup *setup, Bookmark place) {
    return g_memdup2(&(Entry){setup_copy(setup), place}, sizeof(Entry));
}

static bool is_damage(const GError *error) {
    return g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED);
}

static void entry_work(void *data) {
    Entry *entry = data;
    if (entry->recover) {
        g_autofree char *aside = profiles_recover(&entry->setup, entry->copy, &entry->error);
        if (!aside)
            return;
        g_autofree char *name = g_filename_display_basename(aside);
        entry->news = g_strdup_printf(_("The damaged file is kept as “%s”"), name);
        g_clear_pointer(&entry->copy, g_free);
    }
    entry->session = zp_session_open(&entry->setup, entry->place.course, &entry->error);
    if (is_damage(entry->error))
        entry->copy = profiles_last_good_copy(&entry->setup, &entry->copied_at);
}

static void start(Entry *entry);

static void on_recover(GObject *dialog) {
    start(g_object_steal_data(dialog, "entry"));
}

static void offer_recovery(const Entry *failed) {
    /* Translators: a date and time, as g_date_time_format takes them. */
    g_autofree char *when =
        failed->copy ? g_date_time_format(failed->copied_at, _("%-d %b %Y, %H:%M")) : NULL;
    g_autofree char *body =
        when
            ? g_strdup_printf(_("There is a good copy from %s. The damaged file will be set aside, "
                                "not deleted."),
                              when)
            : g_strdup(_("There is no good copy of it. The damaged file will be set aside, not "
                         "deleted."));
    AdwMessageDialog *dialog =
        widget_ask(GTK_WIDGET(picker), _("This Profile Is Damaged"), body, _("_Cancel"));
    adw_message_dialog_add_response(dialog, "recover",
                                    when ? _("_Use the Copy") : _("_Start Afresh"));
    adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);

    Entry *entry = entry_new(&failed->setup, failed->place);
    entry->recover = true;
    entry->copy = g_strdup(failed->copy);
    g_object_set_data_full(G_OBJECT(dialog), "entry", entry, entry_free);
    g_signal_connect(dialog, "response::recover", G_CALLBACK(on_recover), NULL);
}

/* A disk that is full or missing may come right, so the student can begin, under the save banner.
 * One who has just picked a place is better told to pick another. */
static bool can_begin(const Entry *entry) {
    const GError *error = entry->error;
    bool refused =
        error && ((error->domain == DATABASE_ERROR && error->code != DATABASE_ERROR_FAILED) ||
                  g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_INVAL));
    return entry->session && !refused && !(error && picker);
}

static void open_window(const Entry *entry) {
    ZpWindow *old = window;
    g_set_weak_pointer(&window, zp_window_new(application(), entry->session, entry->place.lesson,
                                              entry->place.exercise));
    gtk_window_present(GTK_WINDOW(window));
    if (entry->news)
        adw_toast_set_timeout(widget_toast(GTK_WIDGET(window), "%s", entry->news), 0);
    if (picker)
        gtk_window_destroy(GTK_WINDOW(picker));
    zp_project_window_end_others(application(), entry->session);
    if (old)
        gtk_window_close(GTK_WINDOW(old));
}

static void entry_done(void *owner, void *data) {
    Entry *entry = data;
    if (can_begin(entry)) {
        open_window(entry);
    } else {
        sign_in_ask(&entry->setup, entry->place);
        if (is_damage(entry->error))
            offer_recovery(entry);
        else
            widget_alert(GTK_WIDGET(picker), _("This Profile Cannot Be Opened"),
                         entry->error->message);
    }
    g_application_release(owner);
}

static void start(Entry *entry) {
    static const JobKind kind = {entry_work, entry_done, entry_free};
    /* The disk lane keeps order, so the new window sees all that the old one did. */
    if (window)
        zp_window_save(window);
    g_application_hold(G_APPLICATION(application()));
    job_start(LANE_DISK, &kind, application(), entry);
}

void sign_in(const Setup *setup, Bookmark place, const char *news) {
    Entry *entry = entry_new(setup, place);
    entry->news = g_strdup(news);
    start(entry);
}

static void on_chosen(GObject *source, const Setup *setup) {
    sign_in(setup, *(Bookmark *)g_object_get_data(source, "place"), NULL);
}

void sign_in_ask(const Setup *setup, Bookmark place) {
    if (picker)
        return;
    g_set_weak_pointer(&picker, zp_picker_present(application(), GTK_WINDOW(window), setup));
    g_object_set_data_full(G_OBJECT(picker), "place", g_memdup2(&place, sizeof place), g_free);
    g_signal_connect(picker, "chosen", G_CALLBACK(on_chosen), NULL);
}
