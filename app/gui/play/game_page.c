#include "app/gui/play/game_page.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/source_window.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

struct _ZpGamePage {
    AdwBin parent_instance;
    ZpPlayView *view;
    GtkWidget *back;
    GMenuModel *game_menu;

    ZpSession *session;
    const Game *game;         /* NULL for an example */
    const Exercise *exercise; /* the one being edited, or NULL */
    GBytes *text;
    bool started;
    guint build; /* counts builds, so that a late one is dropped */
};

G_DEFINE_FINAL_TYPE(ZpGamePage, zp_game_page, ADW_TYPE_BIN)

static guint line_signal;

typedef struct {
    guint number;
    const Game *game;
    GHashTable *answers;
    Diagnostics *diagnostics;
    Program *program;
} Build;

static void build_work(void *data) {
    Build *build = data;
    build->program = game_build(build->game, build->answers, build->diagnostics);
    /* How the game includes an answer is nothing that the student needs to know. */
    for (guint i = build->diagnostics->len; i-- > 0;)
        if (((Diagnostic *)build->diagnostics->pdata[i])->severity == SEVERITY_NOTE)
            g_ptr_array_remove_index(build->diagnostics, i);
}

static char *answer_path(ZpGamePage *self) {
    return self->exercise ? game_answer_path(self->game, self->exercise->id) : NULL;
}

static void build_done(void *owner, void *data) {
    ZpGamePage *self = owner;
    Build *build = data;
    if (build->number != self->build)
        return;
    g_autofree char *share = status_describe_game(self->session, self->game);
    g_autofree char *home = answer_path(self);
    Cartridge cartridge = {.title = self->game->title,
                           .subtitle = self->exercise ? _("With the code in your editor") : share,
                           .controls = self->game->controls,
                           .home = home,
                           .program = build->program,
                           .four_score = self->game->four_score};
    if (!build->program)
        zp_play_view_refuse(self->view, &cartridge, build->diagnostics);
    else if (self->started)
        zp_play_view_update(self->view, build->program);
    else
        zp_play_view_start(self->view, &cartridge);
    /* Play takes the keyboard; a build that follows an edit leaves it in the editor. */
    if (build->program && !self->started)
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
    self->started = true;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "game.export", build->program != NULL);
}

static void build_free(void *data) {
    Build *build = data;
    g_hash_table_unref(build->answers);
    g_ptr_array_unref(build->diagnostics);
    g_clear_pointer(&build->program, program_unref);
    g_free(build);
}

static void *read_answers(Profile *profile, const void *game) {
    GHashTable *answers = profile ? workspace_game_answers(profile, game, NULL) : NULL;
    return answers ? answers
                   : g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)g_bytes_unref);
}

static void on_answers(void *owner, const void *game, void *answers) {
    static const JobKind kind = {build_work, build_done, build_free};
    ZpGamePage *self = owner;
    if (game != self->game)
        return;
    Build build = {++self->build, game, g_hash_table_ref(answers), diagnostics_new()};
    if (self->exercise)
        g_hash_table_insert(answers, g_strdup(self->exercise->id), g_bytes_ref(self->text));
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&build, sizeof build));
}

static void rebuild(ZpGamePage *self, const char *text) {
    static const SessionQuery query = {read_answers, on_answers,
                                       (GDestroyNotify)g_hash_table_unref};
    g_clear_pointer(&self->text, g_bytes_unref);
    self->text = text ? text_to_bytes(text) : NULL;
    zp_session_query(self->session, &query, self, self->game);
}

static void choose(ZpGamePage *self, const Game *game, const Exercise *exercise) {
    self->game = game;
    self->exercise = exercise;
    self->started = false;
    self->build++;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "game.export", FALSE);
}

void zp_game_page_play(ZpGamePage *self, const Game *game, const Exercise *exercise,
                       const char *text) {
    choose(self, game, exercise);
    rebuild(self, text);
}

void zp_game_page_follow(ZpGamePage *self, const Exercise *exercise, const char *text) {
    if (exercise == self->exercise)
        rebuild(self, text);
}

void zp_game_page_play_program(ZpGamePage *self, const char *title, Program *program) {
    choose(self, NULL, NULL);
    zp_play_view_start(self->view, &(Cartridge){.title = title, .program = program});
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

ZpPlayView *zp_game_page_get_view(ZpGamePage *self) {
    return self->view;
}

typedef struct {
    const Game *game;
    Program *program;
    char *folder;
    GError *error;
} Export;

static void export_work(void *data) {
    Export *export = data;
    game_export(export->game, export->program, export->folder, &export->error);
}

static void export_done(void *owner, void *data) {
    Export *export = data;
    g_autofree char *name = g_filename_display_basename(export->folder);
    if (export->error)
        widget_alert(owner, _("Could Not Export"), export->error->message);
    else
        widget_toast(owner, _("Exported the sources to “%s”"), name);
}

static void export_free(void *data) {
    Export *export = data;
    program_unref(export->program);
    g_free(export->folder);
    g_clear_error(&export->error);
    g_free(export);
}

static void export_to(GtkWidget *widget, const char *folder) {
    static const JobKind kind = {export_work, export_done, export_free};
    ZpGamePage *self = ZP_GAME_PAGE(widget);
    Program *program = zp_play_view_get_program(self->view);
    if (!program || !self->game)
        return;
    Export export = {self->game, program_ref(program), g_strdup(folder)};
    job_start(LANE_DISK, &kind, self, g_memdup2(&export, sizeof export));
}

static void on_export(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                      G_GNUC_UNUSED GVariant *parameter) {
    widget_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Sources to a New Folder"),
                       ZP_GAME_PAGE(widget)->game->id, export_to);
}

static void on_line_activated(ZpGamePage *self, const char *file, int line) {
    g_autofree char *answer = answer_path(self);
    if (g_strcmp0(file, answer) == 0)
        g_signal_emit(self, line_signal, 0, line);
    else
        zp_source_window_present(GTK_WIDGET(self), zp_play_view_get_program(self->view), file,
                                 line);
}

static void on_muted(ZpGamePage *self) {
    gboolean muted;
    g_object_get(self->view, "muted", &muted, NULL);
    zp_session_set_number(self->session, "muted", muted);
}

ZpGamePage *zp_game_page_new(ZpSession *session) {
    ZpGamePage *self = g_object_new(ZP_TYPE_GAME_PAGE, NULL);
    self->session = session;
    g_object_set(self->view, "muted", zp_session_get_number(session, "muted", 0) != 0, NULL);
    signal_follow(self->view, "notify::muted", on_muted, self);
    return self;
}

static void zp_game_page_finalize(GObject *object) {
    g_clear_pointer(&ZP_GAME_PAGE(object)->text, g_bytes_unref);
    G_OBJECT_CLASS(zp_game_page_parent_class)->finalize(object);
}

static void zp_game_page_class_init(ZpGamePageClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_game_page_finalize;
    line_signal = signal_new(class, "line-activated", G_TYPE_INT);
    gtk_widget_class_install_action(widget, "game.export", NULL, on_export);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "win.focus-answer", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F11, 0, "win.fullscreen", NULL);

    g_type_ensure(ZP_TYPE_PLAY_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/play/game_page.ui");
    gtk_widget_class_bind_template_child(widget, ZpGamePage, view);
    gtk_widget_class_bind_template_child(widget, ZpGamePage, back);
    gtk_widget_class_bind_template_child(widget, ZpGamePage, game_menu);
    gtk_widget_class_bind_template_callback(widget, on_line_activated);
}

static void zp_game_page_init(ZpGamePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    zp_play_view_pack(self->view, self->back, GTK_PACK_START);
    zp_play_view_add_menu(self->view, self->game_menu);
}
