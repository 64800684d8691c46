/* Building the project, and what becomes of a build: the game, its battery, and exports. */
#include "app/core/battery.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/launch.h"
#include "app/gui/project/project_private.h"
#include "content/files.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Project *project;
    GHashTable *unsaved;
    char *export_folder;
    ProjectBuild *build;
    GPtrArray *palettes;
    GBytes *rom, *battery; /* for a project that is only a ROM */
    GError *error;
} Building;

static void read_battery(Building *building) {
    g_autofree char *path = battery_path(building->project->first);
    Nes *nes = nes_new();
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(building->rom, &size);
    NesCartridgeInfo info;
    if (nes_load(nes, bytes, size, &info) == NES_LOAD_OK &&
        battery_load(nes, path, &building->error))
        building->battery = battery_copy(nes);
    nes_free(nes);
}

static void build(void *data) {
    Building *building = data;
    if (building->rom) {
        read_battery(building);
        return;
    }
    building->build = project_build(building->project, building->unsaved);
    if (!building->build->program)
        return;
    building->palettes = palettes_find(building->build->program);
    if (building->export_folder)
        project_export(building->build, building->export_folder, &building->error);
}

static void building_free(void *data) {
    Building *building = data;
    project_unref(building->project);
    g_clear_pointer(&building->unsaved, g_hash_table_unref);
    g_free(building->export_folder);
    g_clear_pointer(&building->build, project_build_free);
    g_clear_pointer(&building->palettes, g_ptr_array_unref);
    g_bytes_unref(building->rom);
    g_bytes_unref(building->battery);
    g_clear_error(&building->error);
    g_free(building);
}

static void reveal_game(ZpProjectWindow *self) {
    /* Left to itself, the divider would move with each file that is shown. */
    GtkWidget *halves = gtk_widget_get_parent(GTK_WIDGET(self->play));
    if (!gtk_widget_get_visible(GTK_WIDGET(self->play)) && !self->project->rom_only)
        gtk_paned_set_position(GTK_PANED(halves), gtk_widget_get_width(halves) * 56 / 100);
    gtk_widget_show(GTK_WIDGET(self->play));
    gtk_widget_grab_focus(GTK_WIDGET(self->play));
}

static void play_rom(ZpProjectWindow *self, Building *building) {
    g_autofree char *title = g_filename_display_basename(self->project->first);
    *strrchr(title, '.') = '\0';
    /* The console's own RAM is newer than the file that was just read. */
    Nes *nes = zp_play_view_get_nes(self->play);
    g_autoptr(GBytes) running = nes ? battery_copy(nes) : NULL;
    if (!nes) {
        g_bytes_unref(self->battery);
        self->battery = g_steal_pointer(&building->battery);
    }
    if (!nes && building->error)
        widget_alert(GTK_WIDGET(self), _("This Game Will Not Be Saved"), building->error->message);
    zp_play_view_start(self->play, &(Cartridge){.title = title,
                                                .rom = building->rom,
                                                .battery = nes ? running : self->battery});
}

static void play_program(ZpProjectWindow *self) {
    const ProjectSettings *settings = self->build->settings;
    Program *program = self->build->program;
    Cartridge cartridge = {.title = gtk_window_get_title(GTK_WINDOW(self)),
                           .controls = settings ? settings->controls : NULL,
                           .four_score = settings && settings->four_score,
                           .program = program};
    bool on_show = gtk_widget_get_visible(GTK_WIDGET(self->play));
    bool running = zp_play_view_get_nes(self->play);
    if (!program && (self->start_wanted || (on_show && !running)))
        zp_play_view_refuse(self->play, &cartridge, self->build->diagnostics);
    else if (program && (self->start_wanted || (on_show && (self->restart_wanted || !running))))
        zp_play_view_start(self->play, &cartridge);
    else if (program && on_show)
        zp_play_view_update(self->play, program);
}

static void show_outcome(ZpProjectWindow *self) {
    const ProjectBuild *build = self->build;
    g_autofree char *size =
        build->program
            ? g_format_size_full(g_bytes_get_size(build->program->output), G_FORMAT_SIZE_IEC_UNITS)
            : NULL;
    g_autofree char *text =
        size ? g_strdup_printf(_("Builds · %s"), size) : g_strdup(_("Does not build"));
    gtk_label_set_text(self->outcome, text);
    status_show(self->outcome_icon, size ? STATUS_PASSED : STATUS_FAILED);
    gtk_widget_set_visible(self->problems, build->diagnostics->len > 0);
    if (self->shown && self->shown->editor)
        documents_mark(self, self->shown);
    else
        zp_diagnostic_list_show(self->diagnostics, build->diagnostics, NULL);
}

static void finish_exports(ZpProjectWindow *self, const Building *building) {
    GtkWidget *widget = GTK_WIDGET(self);
    const Program *program = self->build ? self->build->program : NULL;
    GBytes *rom = program ? program->output : building->rom;
    bool rom_wanted = self->rom_wanted && !self->build_again;
    self->rom_wanted &= !rom_wanted;
    if (!rom && (rom_wanted || building->export_folder)) {
        widget_alert(widget, _("Could Not Export"), _("The project has to build first."));
    } else if (building->export_folder && building->error) {
        widget_alert(widget, _("Could Not Export"), building->error->message);
    } else if (building->export_folder) {
        widget_toast(widget, _("Exported. Run make there to build it with ca65."));
    } else if (rom_wanted) {
        const char *title = gtk_window_get_title(GTK_WINDOW(self));
        g_autofree char *name = g_strconcat(title, program ? ".nes" : "", NULL);
        widget_save_bytes(widget, _("Export ROM"), name, rom);
    }
}

static void on_built(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    Building *building = data;
    self->building = false;
    if (self->ended)
        return;
    if (building->build) {
        g_clear_pointer(&self->build, project_build_free);
        self->build = g_steal_pointer(&building->build);
        if (building->palettes)
            colours_take_tables(self, building->palettes);
        project_window_refresh(self);
        show_outcome(self);
    }
    finish_exports(self, building);
    if (self->build_again) {
        play_build(self);
        return;
    }
    if (building->rom)
        play_rom(self, building);
    else
        play_program(self);
    if (self->start_wanted)
        reveal_game(self);
    self->start_wanted = false;
    self->restart_wanted &= self->settle_timer != 0;
}

void play_build(ZpProjectWindow *self) {
    static const JobKind kind = {build, on_built, building_free};
    self->build_again = self->building;
    if (self->building || (self->project->rom_only && !self->shown))
        return;
    documents_collect(self);
    Building *building = g_new(Building, 1);
    *building = (Building){
        project_ref(self->project),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        g_steal_pointer(&self->export_folder),
        .rom = self->project->rom_only ? g_bytes_ref(self->shown->file->bytes) : NULL};
    for (guint i = 0; i < self->documents->len; i++) {
        const ProjectFile *file = ((Document *)self->documents->pdata[i])->file;
        g_hash_table_insert(building->unsaved, g_strdup(file->path), g_bytes_ref(file->bytes));
    }
    self->building = true;
    job_start(LANE_ENGINE, &kind, self, building);
}

static void on_export_chosen(GtkWidget *widget, const char *path) {
    ZpProjectWindow *self = ZP_PROJECT_WINDOW(widget);
    g_free(self->export_folder);
    self->export_folder = g_strdup(path);
    play_build(self);
}

void play_ask_export(ZpProjectWindow *self) {
    g_autofree char *name = g_strconcat(gtk_window_get_title(GTK_WINDOW(self)), "-ca65", NULL);
    launch_ask_for_folder(GTK_WIDGET(self), _("Name a Folder for the Sources"), name,
                          on_export_chosen);
}

static void write_battery(void *data) {
    Building *job = data;
    g_autofree char *path = battery_path(job->project->first);
    file_write_bytes(path, job->battery, &job->error);
}

static void on_battery_written(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    const GError *error = ((Building *)data)->error;
    if (!error || self->ended || !self->battery)
        return;
    g_clear_pointer(&self->battery, g_bytes_unref);
    widget_alert(owner, _("This Game Will Not Be Saved"), error->message);
}

void play_keep_battery(ZpProjectWindow *self) {
    static const JobKind kind = {write_battery, on_battery_written, building_free};
    Nes *nes = self->battery ? zp_play_view_get_nes(self->play) : NULL;
    g_autoptr(GBytes) ram = nes ? battery_copy(nes) : NULL;
    if (!ram || g_bytes_equal(ram, self->battery))
        return;
    g_bytes_unref(self->battery);
    self->battery = g_bytes_ref(ram);
    Building *job = g_new(Building, 1);
    *job = (Building){project_ref(self->project), .battery = g_steal_pointer(&ram)};
    job_start(LANE_DISK, &kind, self, job);
}
