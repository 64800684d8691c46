#include "app/gui/play/game_page.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/source_window.h"
#include "app/gui/project/launch.h"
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
    GHashTable *answers; /* those that the game began with; NULL until it has */
    bool building, stale;
    guint play; /* counts the starts, so that a late build is dropped */
};

G_DEFINE_FINAL_TYPE(ZpGamePage, zp_game_page, ADW_TYPE_BIN)

static guint line_signal;

typedef struct {
    guint play;
    const Game *game;
    const char *edited; /* the exercise's id, or NULL */
    GBytes *text;
    GHashTable *answers; /* only the one build that is under way touches it */
    Diagnostics *diagnostics;
    Program *program;
} Build;

static void build_work(void *data) {
    Build *build = data;
    if (build->edited)
        g_hash_table_insert(build->answers, g_strdup(build->edited), g_bytes_ref(build->text));
    build->program =
        workspace_build_game(build->game, build->answers, build->edited, build->diagnostics);
}

/* How the game includes an answer, and what it warns of, is nothing that the student needs. */
static void keep_what_matters(Diagnostics *diagnostics) {
    for (guint i = diagnostics->len; i-- > 0;) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity != SEVERITY_ERROR &&
            !g_str_equal(diagnostic->id, WORKSPACE_LEFT_OUT))
            g_ptr_array_remove_index(diagnostics, i);
    }
}

static char *answer_path(ZpGamePage *self) {
    return self->exercise ? game_answer_path(self->game, self->exercise->id) : NULL;
}

static void show_build(ZpGamePage *self, const Build *build) {
    g_autofree char *share = status_describe_game(self->session, self->game);
    g_autofree char *home = answer_path(self);
    Cartridge cartridge = {.title = self->game->title,
                           .subtitle = self->exercise ? _("With the code in your editor") : share,
                           .controls = self->game->controls,
                           .home = home,
                           .program = build->program,
                           .warnings = build->diagnostics,
                           .four_score = self->game->four_score};
    if (!build->program)
        zp_play_view_refuse(self->view, &cartridge, build->diagnostics);
    else if (self->answers && zp_play_view_get_nes(self->view))
        zp_play_view_update(self->view, build->program);
    else
        zp_play_view_start(self->view, &cartridge);
    /* Play takes the keyboard; a build that follows an edit leaves it in the editor. */
    if (build->program && !self->answers)
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "game.export", build->program != NULL);
}

static void rebuild(ZpGamePage *self);

static void build_done(void *owner, void *data) {
    ZpGamePage *self = owner;
    Build *build = data;
    if (build->play != self->play)
        return;
    keep_what_matters(build->diagnostics);
    show_build(self, build);
    if (!self->answers)
        self->answers = g_hash_table_ref(build->answers);
    self->building = false;
    if (self->stale)
        rebuild(self);
}

static void build_clear(void *data) {
    Build *build = data;
    g_bytes_unref(build->text);
    g_clear_pointer(&build->answers, g_hash_table_unref);
    g_ptr_array_unref(build->diagnostics);
    g_clear_pointer(&build->program, program_unref);
}

static void build_free(void *build) {
    g_rc_box_release_full(build, build_clear);
}

static Build *build_new(ZpGamePage *self) {
    self->building = true;
    self->stale = false;
    Build build = {self->play, self->game, .diagnostics = diagnostics_new()};
    if (self->exercise) {
        build.edited = self->exercise->id;
        build.text = g_bytes_ref(self->text);
    }
    return g_rc_box_dup(sizeof build, &build);
}

static void build_start(ZpGamePage *self, Build *build) {
    static const JobKind kind = {build_work, build_done, build_free};
    job_start(LANE_ENGINE, &kind, self, build);
}

static void rebuild(ZpGamePage *self) {
    Build *build = build_new(self);
    build->answers = g_hash_table_ref(self->answers);
    build_start(self, build);
}

/* A profile that cannot be read leaves the course's own routines. */
static void *read_answers(Profile *profile, const void *subject) {
    Build *build = (Build *)subject;
    build->answers = workspace_game_answers(profile, build->game, build->diagnostics, NULL);
    if (!build->answers)
        build->answers = workspace_game_answers(NULL, build->game, build->diagnostics, NULL);
    return build;
}

static void on_answers(void *owner, G_GNUC_UNUSED const void *subject, void *build) {
    build_start(owner, g_rc_box_acquire(build));
}

static void take_text(ZpGamePage *self, const char *text) {
    g_bytes_unref(self->text);
    self->text = text ? text_to_bytes(text) : NULL;
    self->stale = true;
}

static void choose(ZpGamePage *self, const Game *game, const Exercise *exercise) {
    self->game = game;
    self->exercise = exercise;
    self->play++;
    g_clear_pointer(&self->answers, g_hash_table_unref);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "game.export", FALSE);
}

void zp_game_page_play(ZpGamePage *self, const Game *game, const Exercise *exercise,
                       const char *text) {
    static const SessionQuery query = {read_answers, on_answers, build_free};
    choose(self, game, exercise);
    take_text(self, text);
    zp_session_query(self->session, &query, self, build_new(self));
}

void zp_game_page_follow(ZpGamePage *self, const Exercise *exercise, const char *text) {
    if (exercise != self->exercise)
        return;
    take_text(self, text);
    if (!self->building)
        rebuild(self);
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
    launch_ask_for_folder(widget, _("Export Sources to a New Folder"),
                          ZP_GAME_PAGE(widget)->game->title, export_to);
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
    g_clear_pointer(&ZP_GAME_PAGE(object)->answers, g_hash_table_unref);
    G_OBJECT_CLASS(zp_game_page_parent_class)->finalize(object);
}

static void zp_game_page_class_init(ZpGamePageClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_game_page_finalize;
    line_signal = signal_new(class, "line-activated", G_TYPE_INT);
    gtk_widget_class_install_action(widget, "game.export", NULL, on_export);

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
