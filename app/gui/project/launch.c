#include "app/gui/project/launch.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/project_window.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *asker; /* weak */
    ZpSession *session;
    char *path;
    const char *template; /* with this or the next, the project is made first */
    const Game *game;
    GHashTable *answers;
    Diagnostics *diagnostics; /* of the game's build */
    Project *project;
    GError *error;
} Launch;

static void copy_game(Launch *launch) {
    g_autoptr(Program) program =
        workspace_build_game(launch->game, launch->answers, NULL, launch->diagnostics);
    if (program)
        project_start_from_game(launch->game, program, launch->path, &launch->error);
    else
        g_set_error_literal(&launch->error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            diagnostics_first_error(launch->diagnostics)->message);
}

static void open_project(void *data) {
    Launch *launch = data;
    if (launch->template)
        project_start_from_template(launch->template, launch->path, &launch->error);
    else if (launch->answers)
        copy_game(launch);
    if (!launch->error)
        launch->project = project_open(launch->path, &launch->error);
}

/* The first of a game's routines, from `*routine` on, that is the course's and not the student's.
 */
static const Exercise *next_borrowed(ZpSession *session, char ***routine) {
    while (**routine) {
        const Exercise *exercise = course_exercise(zp_session_get_course(session), *(*routine)++);
        if (exercise && status_of_exercise(session, exercise) != STATUS_PASSED)
            return exercise;
    }
    return NULL;
}

static void show_project(void *application, void *data) {
    Launch *launch = data;
    if (!launch->project) {
        widget_alert(launch->asker, _("Could Not Open the Project"), launch->error->message);
        return;
    }
    char **routine = launch->game ? launch->game->routines : NULL;
    for (const Exercise *lent; routine && (lent = next_borrowed(launch->session, &routine));)
        zp_session_open_solution(launch->session, lent);
    GtkWidget *window = zp_project_window_present(application, launch->session, launch->project);
    for (guint i = 0; i < launch->diagnostics->len; i++) {
        const Diagnostic *diagnostic = launch->diagnostics->pdata[i];
        if (g_str_equal(diagnostic->id, WORKSPACE_LEFT_OUT))
            adw_toast_set_timeout(widget_toast(window, "%s", diagnostic->message), 0);
    }
}

static void launch_free(void *data) {
    Launch *launch = data;
    g_clear_weak_pointer(&launch->asker);
    g_object_unref(launch->session);
    g_free(launch->path);
    g_clear_pointer(&launch->answers, g_hash_table_unref);
    g_ptr_array_unref(launch->diagnostics);
    g_clear_pointer(&launch->project, project_unref);
    g_clear_error(&launch->error);
    g_free(launch);
    g_application_release(g_application_get_default());
}

static Launch *launch_new(GtkWidget *asker, ZpSession *session, const char *path) {
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){
        .session = g_object_ref(session), .path = g_strdup(path), .diagnostics = diagnostics_new()};
    g_set_weak_pointer(&launch->asker, asker);
    g_application_hold(g_application_get_default());
    return launch;
}

static void start(Launch *launch) {
    static const JobKind kind = {open_project, show_project, launch_free};
    job_start(LANE_ENGINE, &kind, g_application_get_default(), launch);
}

void launch_open(GtkWidget *asker, ZpSession *session, const char *path) {
    start(launch_new(asker, session, path));
}

static ZpSession *session_of(void *window) {
    return g_object_get_data(window, "launch-session");
}

static void on_chosen(GtkWidget *window, const char *path) {
    launch_open(window, session_of(window), path);
}

static void *read_answers(Profile *profile, const void *subject) {
    Launch *launch = (Launch *)subject;
    launch->answers =
        workspace_game_answers(profile, launch->game, launch->diagnostics, &launch->error);
    return NULL;
}

static void on_answers(G_GNUC_UNUSED void *owner, const void *launch, G_GNUC_UNUSED void *result) {
    start((Launch *)launch);
}

static void on_place_chosen(GtkWidget *window, const char *path) {
    static const SessionQuery query = {read_answers, on_answers, g_free};
    Launch *launch = launch_new(window, session_of(window), path);
    launch->template = g_object_get_data(G_OBJECT(window), "launch-template");
    launch->game = g_object_get_data(G_OBJECT(window), "launch-game");
    if (launch->game)
        zp_session_query(launch->session, &query, launch->session, launch);
    else
        start(launch);
}

/* The chooser starts in the current folder, and would enter one that has the name already. */
void launch_ask_for_folder(GtkWidget *widget, const char *title, const char *name,
                           FileChosen chosen) {
    g_autofree char *unused = g_strdup(name);
    for (int number = 2; g_file_test(unused, G_FILE_TEST_EXISTS); number++) {
        g_free(unused);
        unused = g_strdup_printf("%s %d", name, number);
    }
    widget_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SAVE, title, unused, chosen);
}

static void on_row_activated(GObject *row, GtkWindow *dialog) {
    GObject *window = G_OBJECT(gtk_window_get_transient_for(dialog));
    const Game *game = g_object_get_data(row, "game");
    g_object_set_data(window, "launch-game", (void *)game);
    g_object_set_data(window, "launch-template", g_object_get_data(row, "template"));
    gtk_window_destroy(dialog);
    launch_ask_for_folder(GTK_WIDGET(window), _("Name the Project’s Folder"),
                          game ? game->title : _("My Game"), on_place_chosen);
}

static GObject *add_row(GtkBuilder *builder, const char *group, const char *title,
                        const char *subtitle) {
    g_autofree char *name = g_markup_escape_text(title, -1);
    g_autofree char *words = g_markup_escape_text(subtitle, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", name, "subtitle", words, NULL);
    GtkWidget *go = g_object_new(GTK_TYPE_BUTTON, "icon-name", "go-next-symbolic", "valign",
                                 GTK_ALIGN_CENTER, "has-frame", FALSE, "focusable", FALSE, NULL);
    g_autofree char *purpose = g_strdup_printf(_("Start from %s"), title);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), go);
    adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), go);
    widget_set_name(go, purpose);
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(go), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(gtk_builder_get_object(builder, group)), row);
    g_signal_connect(go, "clicked", G_CALLBACK(on_row_activated),
                     gtk_builder_get_object(builder, "dialog"));
    return G_OBJECT(go);
}

static void add_game(GtkBuilder *builder, ZpSession *session, const Game *game) {
    bool allowed = true;
    char **routine = game->routines;
    for (const Exercise *lent; (lent = next_borrowed(session, &routine));)
        allowed &= workspace_may_open_solution(lent, zp_session_get_standing(session, lent));
    g_autofree char *share = status_describe_game(session, game);
    GObject *button =
        add_row(builder, "games", game->title, allowed ? share : _("Pass all its routines first"));
    g_object_set_data(button, "game", (void *)game);
    gtk_widget_set_sensitive(GTK_WIDGET(button), allowed);
}

static void offer_starts(GtkWindow *window) {
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/project/new_project.ui");
    for (const ProjectTemplate *template = project_templates; template->id; template ++)
        g_object_set_data(
            add_row(builder, "templates", _(template->title), _(template->description)), "template",
            (void *)template->id);
    const GPtrArray *games = zp_session_get_course(session_of(window))->games;
    for (guint i = 0; i < games->len; i++)
        add_game(builder, session_of(window), games->pdata[i]);
    g_object_set(gtk_builder_get_object(builder, "games"), "visible", games->len > 0, NULL);
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
    gtk_window_set_transient_for(dialog, window);
    gtk_window_present(dialog);
}

static void on_action(GSimpleAction *action, G_GNUC_UNUSED GVariant *target, void *window) {
    const char *name = g_action_get_name(G_ACTION(action));
    if (g_str_equal(name, "new-project"))
        offer_starts(window);
    else if (g_str_equal(name, "open-file"))
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Source File or a ROM"),
                           NULL, on_chosen);
    else
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                           _("Open a Project’s Folder"), NULL, on_chosen);
}

void launch_add_actions(GtkApplicationWindow *window, ZpSession *session) {
    static const GActionEntry actions[] = {
        {"new-project", on_action}, {"open-file", on_action}, {"open-folder", on_action}};
    g_object_set_data(G_OBJECT(window), "launch-session", session);
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
