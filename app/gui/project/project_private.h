/* What the parts of the project window share. */
#pragma once

#include "app/core/palettes.h"
#include "app/core/project_file.h"
#include "app/gui/common/diagnostic_list.h"
#include "app/gui/editor/editor.h"
#include "app/gui/play/play_view.h"
#include "app/gui/project/file_list.h"
#include "app/gui/project/project_window.h"
#include "app/gui/project/tile_editor.h"

typedef struct {
    ProjectFile *file;
    ZpEditor *editor; /* once its text has been shown */
    bool typed;       /* the editor is ahead of `file` */
    bool wants_tiles;
} Document;

struct _ZpProjectWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    GtkStack *pages, *views, *editors;
    AdwBin *tool;
    GtkWidget *header, *work, *sidebar, *centre, *banner, *reload, *problems, *switcher,
        *sidebar_button;
    GtkToggleButton *code_button, *tiles_button;
    GtkLabel *file_name, *banner_text, *outcome;
    GtkImage *outcome_icon;
    ZpFileList *files;
    ZpTileEditor *tiles;
    ZpDiagnosticList *diagnostics;
    ZpPlayView *play;

    ZpSession *session;
    Project *project;
    char *drafts;         /* the folder that keeps unsaved work */
    GPtrArray *documents; /* Document: each file that has been opened */
    Document *shown, *conflict;
    GPtrArray *tables;         /* PaletteTable, of the last build that made a program */
    const PaletteTable *table; /* the one of those that the tiles are shown in */
    char *wanted;              /* the path that is to be shown once it is read */
    guint settle_timer, watch_timer;
    bool updating, ended;

    bool syncing, sync_again, save_wanted, closing, discarded, warned_of_drafts;
    gint64 next_listing; /* by the monotonic clock */
    guint64 stamp;       /* of the names, sizes and times of the files on disk */

    ProjectBuild *build;
    bool building, build_again, start_wanted, restart_wanted;
    char *export_folder; /* where the next build is to go */
    bool rom_wanted;
    GBytes *battery; /* what the save file holds; NULL when none may be written */
};

/* project_window.c */
void project_window_refresh(ZpProjectWindow *self);
bool project_window_has_edits(ZpProjectWindow *self);

/* project_documents.c */
enum { HIDDEN_LINE = -1 }; /* reads the file without showing it */
void documents_open(ZpProjectWindow *self, const char *path, int line);
Document *documents_find(ZpProjectWindow *self, const char *path);
void documents_show(ZpProjectWindow *self, Document *document);
void documents_collect(ZpProjectWindow *self); /* takes the typing from the editors */
void documents_reflect(ZpProjectWindow *self, Document *document); /* and the other way */
void documents_changed(ZpProjectWindow *self);
void documents_mark(ZpProjectWindow *self, Document *document);
void documents_change(ZpProjectWindow *self, Document *document, GBytes *bytes);
ProjectFile *documents_close(ZpProjectWindow *self, Document *document); /* the caller frees it */
void documents_init(ZpProjectWindow *self);

/* project_colours.c */
void colours_take_tables(ZpProjectWindow *self, GPtrArray *tables);
void colours_show(ZpProjectWindow *self);
void colours_init(ZpProjectWindow *self);

/* project_names.c */
void names_ask_for_new(ZpProjectWindow *self);
void names_ask_to_rename(ZpProjectWindow *self);
void names_ask_to_trash(ZpProjectWindow *self);

/* project_sync.c */
void sync_start(ZpProjectWindow *self);
void sync_restore_drafts(ZpProjectWindow *self);
void sync_leave(ZpProjectWindow *self);

/* project_play.c */
void play_build(ZpProjectWindow *self);
void play_keep_battery(ZpProjectWindow *self);
void play_ask_export(ZpProjectWindow *self);
