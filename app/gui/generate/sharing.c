#include "app/gui/generate/sharing.h"

#include "app/core/lab.h"
#include "app/core/packing.h"
#include "app/core/site.h"
#include "app/gui/class/form.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "content/pack.h"

#include <glib/gi18n-lib.h>

typedef enum { SHARE_PACK, SHARE_GRADED_PACK, SHARE_SITE } Share;

typedef struct {
    Share form;
    Setup setup;
    char *path;
    Diagnostics *diagnostics;
    AdwToast *waiting;
    GError *error;
} Sharing;

/* The course is loaded afresh, as its author may have edited it since the window opened. */
static void sharing_work(void *data) {
    Sharing *sharing = data;
    g_autoptr(Course) course = workspace_load_course(&sharing->setup, sharing->diagnostics);
    if (course && sharing->form == SHARE_SITE)
        site_export(course, sharing->path, sharing->diagnostics, &sharing->error);
    else if (course)
        packing_write(&sharing->setup, course, sharing->form == SHARE_GRADED_PACK, sharing->path,
                      sharing->diagnostics, &sharing->error);
}

static void sharing_done(void *window, void *data) {
    const Sharing *sharing = data;
    g_autofree char *name = g_filename_display_basename(sharing->path);
    g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
    adw_toast_dismiss(sharing->waiting);
    g_autofree char *details = sharing->error ? g_strdup(sharing->error->message)
                                              : diagnostics_format(sharing->diagnostics);
    bool failed = sharing->error || diagnostics_first_error(sharing->diagnostics);
    if (*details)
        details_present(window, failed ? _("Could Not Share the Course") : saved, details);
    else
        widget_toast(window, "%s", saved);
}

static void sharing_free(void *data) {
    Sharing *sharing = data;
    setup_clear(&sharing->setup);
    g_free(sharing->path);
    g_ptr_array_unref(sharing->diagnostics);
    g_object_unref(sharing->waiting);
    g_clear_error(&sharing->error);
    g_free(sharing);
}

static ZpSession *session_of(GtkWidget *window) {
    return zp_window_get_session(ZP_WINDOW(window));
}

static void share(GtkWidget *window, const char *path) {
    static const JobKind kind = {sharing_work, sharing_done, sharing_free};
    Sharing sharing = {GPOINTER_TO_INT(g_object_get_data(G_OBJECT(window), "form to share")),
                       setup_copy(zp_session_get_setup(session_of(window))), g_strdup(path),
                       diagnostics_new()};
    sharing.waiting = g_object_ref(widget_toast(window, "%s", _("Checking the course…")));
    job_start(LANE_ENGINE, &kind, window, g_memdup2(&sharing, sizeof sharing));
}

static void on_share(G_GNUC_UNUSED GSimpleAction *action, GVariant *target, void *window) {
    const char *word = g_variant_get_string(target, NULL);
    Share form = g_str_equal(word, "site")     ? SHARE_SITE
                 : g_str_equal(word, "graded") ? SHARE_GRADED_PACK
                                               : SHARE_PACK;
    g_object_set_data(window, "form to share", GINT_TO_POINTER(form));
    g_autofree char *name = g_strconcat(zp_session_get_course(session_of(window))->id,
                                        form == SHARE_SITE ? "-site" : PACK_SUFFIX, NULL);
    widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_SAVE,
                       form == SHARE_SITE ? _("Name the Site’s Folder") : _("Save the Pack"), name,
                       share);
}

/* A pack or a site would show what a lab keeps from its students. */
void sharing_actions_add(ZpWindow *window) {
    static const GActionEntry action = {"share", on_share, "s"};
    if (lab_get()->solutions == SOLUTIONS_ON_REQUEST)
        g_action_map_add_action_entries(G_ACTION_MAP(window), &action, 1, window);
}
