/* What the generator's window and its dealings with files share. */
#pragma once

#include "app/gui/common/diagnostic_list.h"
#include "app/gui/editor/editor.h"
#include "app/gui/generate/generator_window.h"
#include "app/gui/generate/preview.h"

/* One run of the generator, on a copy of what the window held. It is reference-counted. */
typedef struct {
    char *path, *routine, *seed;
    GStrv ranges;
    GBytes *text;
    atomic_bool cancel;
    Diagnostics *diagnostics;
    Program *program;     /* of the text, for the editor; may be NULL */
    Generated *generated; /* NULL where it was refused */
    GPtrArray *previews;
} Generating;

void generating_unref(Generating *generating);

struct _ZpGeneratorWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *heading;
    ZpEditor *editor;
    GtkEditable *routine, *ranges, *seed;
    ZpDiagnosticList *problems;
    GtkLabel *status;
    GtkSpinner *spinner;
    ZpPreview *preview;

    Setup setup;        /* its course is the folder last written */
    Generating *latest; /* NULL between an edit and the run that follows it */
    guint pause;
    char *path;     /* of the source; NULL for the sample */
    GBytes *stored; /* the file, as it was last read or written */
    bool modified;
};

/* Starts on another source. `path` is NULL for one that is in no file. */
void generator_load(ZpGeneratorWindow *self, const char *path, GBytes *text);

/* Notes that the editor's text is now in that file. */
void generator_set_stored(ZpGeneratorWindow *self, const char *path, GBytes *text);

void generator_install_file_actions(GtkWidgetClass *class);

/* Asks about unsaved edits, if there are any, and returns whether it did. */
gboolean generator_confirm_close(ZpGeneratorWindow *self);
