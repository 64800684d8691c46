#include "app/gui/debug/source_pane.h"

#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"
#include "app/gui/editor/editor.h"
#include "engine/debug/inspect.h"

#include <glib/gi18n-lib.h>

enum { DISASSEMBLED = 80, FEW_FILES = 10 };

struct _ZpSourcePane {
    GtkBox parent_instance;
    GtkDropDown *chooser;
    ZpEditor *editor;

    char *home;
    Debugger *debugger;
    Diagnostics *blame;
    GPtrArray *files;        /* the paths that the chooser lists; they are the program's */
    GHashTable *breakpoints; /* path -> GArray of lines */
    const char *file;        /* the one on show; NULL for a disassembly, or for nothing */
    bool disassembled;
    uint16_t addresses[DISASSEMBLED];
};

G_DEFINE_FINAL_TYPE(ZpSourcePane, zp_source_pane, GTK_TYPE_BOX)

static void mark_breakpoints(ZpSourcePane *self, const GArray *lines, bool set) {
    for (guint i = 0; lines && i < lines->len; i++)
        if (g_array_index(lines, int, i))
            zp_editor_set_breakpoint(self->editor, g_array_index(lines, int, i), set);
}

static void on_breakpoints_changed(ZpSourcePane *self) {
    g_autoptr(GArray) lines = zp_editor_dup_breakpoints(self->editor);
    if (self->file) {
        mark_breakpoints(self, lines, false);
        debugger_set_breakpoints(self->debugger, self->file, lines);
        mark_breakpoints(self, lines, true);
        g_hash_table_insert(self->breakpoints, g_strdup(self->file), g_steal_pointer(&lines));
    } else if (self->disassembled) {
        for (int i = 0; i < DISASSEMBLED; i++)
            debugger_set_breakpoint_at(self->debugger, self->addresses[i], false);
        for (guint i = 0; i < lines->len; i++)
            if (g_array_index(lines, int, i) <= DISASSEMBLED)
                debugger_set_breakpoint_at(self->debugger,
                                           self->addresses[g_array_index(lines, int, i) - 1], true);
    }
}

static bool show_file(ZpSourcePane *self, const char *file) {
    guint index;
    if (g_strcmp0(file, self->file) == 0)
        return true;
    if (!g_ptr_array_find_with_equal_func(self->files, file, g_str_equal, &index))
        return false;
    Program *program = debugger_program(self->debugger);
    g_autofree char *text = inspect_source(program, file);
    self->file = self->files->pdata[index];
    self->disassembled = false;
    zp_editor_load(self->editor, file, text ? text : "");
    zp_editor_set_program(self->editor, program);
    zp_editor_set_diagnostics(self->editor, self->blame);
    mark_breakpoints(self, g_hash_table_lookup(self->breakpoints, file), true);
    gtk_drop_down_set_selected(self->chooser, index);
    return true;
}

static void show_arrow(ZpSourcePane *self) {
    const ProgramRange *next = debugger_next(self->debugger);
    int line = 0;
    if (next && g_strcmp0(next->span.file, self->file) == 0)
        line = next->span.line;
    else if (next && g_strcmp0(next->call_site.file, self->file) == 0)
        line = next->call_site.line;
    zp_editor_set_current_line(self->editor, line);
}

static void on_file_chosen(ZpSourcePane *self) {
    guint index = gtk_drop_down_get_selected(self->chooser);
    if (!self->debugger || index >= self->files->len || self->files->pdata[index] == self->file)
        return;
    show_file(self, self->files->pdata[index]);
    show_arrow(self);
}

static int disassembly_line(const ZpSourcePane *self, uint16_t address) {
    for (int i = 0; self->disassembled && i < DISASSEMBLED; i++)
        if (self->addresses[i] == address)
            return i + 1;
    return 0;
}

static void show_disassembly(ZpSourcePane *self) {
    const Probe *probe = debugger_probe(self->debugger);
    uint16_t pc = nes_registers(probe->nes).pc;
    uint16_t first = disassembly_line(self, pc) ? self->addresses[0] : pc;
    g_autofree char *text = inspect_disassembly(probe, first, DISASSEMBLED, self->addresses);
    g_autofree char *shown = zp_editor_dup_text(self->editor);
    self->file = NULL;
    self->disassembled = true;
    if (!g_str_equal(text, shown)) {
        zp_editor_load(self->editor, "", text);
        for (int i = 0; i < DISASSEMBLED; i++)
            if (debugger_has_breakpoint_at(self->debugger, self->addresses[i]))
                zp_editor_set_breakpoint(self->editor, i + 1, true);
    }
    zp_editor_set_cursor(self->editor, disassembly_line(self, pc), 0);
    zp_editor_set_current_line(self->editor, disassembly_line(self, pc));
}

void zp_source_pane_show_line(ZpSourcePane *self, const char *file, int line) {
    if (!show_file(self, file))
        return;
    show_arrow(self);
    zp_editor_set_cursor(self->editor, line, 0);
}

/* Between a scenario's calls, and at the end, the line of interest is the last one that ran. */
static const ProgramRange *latest_source(const Debugger *debugger) {
    size_t count;
    const TraceRow *rows = debugger_trace(debugger, &count);
    while (count && !rows[count - 1].range)
        count--;
    return count ? rows[count - 1].range : NULL;
}

void zp_source_pane_follow(ZpSourcePane *self) {
    const ProgramRange *range = debugger_next(self->debugger);
    bool idle = nes_registers(debugger_probe(self->debugger)->nes).pc == STAGE_IDLE;
    if (!range && (idle || debugger_at_end(self->debugger)))
        range = latest_source(self->debugger);
    if (range)
        zp_source_pane_show_line(self, range->span.file, range->span.line);
    else if (!idle || !self->files->len)
        show_disassembly(self);
    else if (show_file(self, self->file ? self->file : self->files->pdata[0]))
        show_arrow(self);
}

void zp_source_pane_hide_arrow(ZpSourcePane *self) {
    zp_editor_set_current_line(self->editor, 0);
}

Span zp_source_pane_get_cursor(ZpSourcePane *self) {
    GtkTextBuffer *buffer =
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(zp_editor_get_view(self->editor)));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return (Span){self->file, gtk_text_iter_get_line(&cursor) + 1};
}

/* A file goes by its name and, in a program that has two of that name, its folder's. */
static char *short_name(const GPtrArray *paths, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < paths->len; i++) {
        if (paths->pdata[i] != path && g_str_has_suffix(paths->pdata[i], ending)) {
            g_autofree char *parent = g_path_get_dirname(path);
            g_autofree char *folder = g_path_get_basename(parent);
            return g_strconcat(folder, ending, NULL);
        }
    }
    return g_steal_pointer(&name);
}

static void list_files(ZpSourcePane *self, const Program *program) {
    g_ptr_array_set_size(self->files, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; program && i < 2 * program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i / 2];
        void *file = (void *)(i % 2 ? range->span.file : range->call_site.file);
        if (range->segment->on_cpu_bus && g_hash_table_add(seen, file))
            g_ptr_array_insert(self->files, g_strcmp0(file, self->home) == 0 ? 0 : -1, file);
    }
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; i < self->files->len; i++)
        gtk_string_list_take(names, g_strcmp0(self->files->pdata[i], self->home) == 0
                                        ? g_strdup(_("Your answer"))
                                        : short_name(self->files, self->files->pdata[i]));
    gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(names));
    gtk_drop_down_set_enable_search(self->chooser, self->files->len > FEW_FILES);
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), self->files->len > 1);
}

void zp_source_pane_open(ZpSourcePane *self, Debugger *debugger, const Counterexample *failure) {
    self->debugger = NULL;
    self->file = NULL;
    self->disassembled = false;
    zp_editor_load(self->editor, "", "");
    list_files(self, debugger ? debugger_program(debugger) : NULL);
    self->debugger = debugger;
    g_ptr_array_set_size(self->blame, 0);
    if (failure && failure->file)
        diagnostics_add(self->blame, SEVERITY_WARNING, failure->fault,
                        (Span){failure->file, failure->line}, "%s",
                        failure->explanation ? failure->explanation : failure->reason);
    for (guint i = 0; i < self->files->len; i++) {
        GArray *lines = g_hash_table_lookup(self->breakpoints, self->files->pdata[i]);
        if (lines)
            debugger_set_breakpoints(debugger, self->files->pdata[i], lines);
    }
}

void zp_source_pane_set_up(ZpSourcePane *self, const char *home, GHashTable *breakpoints) {
    self->breakpoints = g_hash_table_ref(breakpoints);
    self->home = g_strdup(home);
}

static gboolean zp_source_pane_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(ZP_SOURCE_PANE(widget)->editor));
}

static void zp_source_pane_finalize(GObject *object) {
    ZpSourcePane *self = ZP_SOURCE_PANE(object);
    g_free(self->home);
    g_ptr_array_unref(self->blame);
    g_ptr_array_unref(self->files);
    g_hash_table_unref(self->breakpoints);
    G_OBJECT_CLASS(zp_source_pane_parent_class)->finalize(object);
}

static void zp_source_pane_class_init(ZpSourcePaneClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_source_pane_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = zp_source_pane_grab_focus;
}

static void zp_source_pane_init(ZpSourcePane *self) {
    self->blame = diagnostics_new();
    self->files = g_ptr_array_new();
    self->chooser = g_object_new(GTK_TYPE_DROP_DOWN, "halign", GTK_ALIGN_START, "tooltip-text",
                                 _("File"), NULL);
    GtkExpression *text = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
    gtk_drop_down_set_expression(self->chooser, text);
    gtk_expression_unref(text);
    widget_set_name(GTK_WIDGET(self->chooser), _("File"));
    widget_set_name(gtk_widget_get_first_child(GTK_WIDGET(self->chooser)), _("File"));
    gtk_widget_add_css_class(GTK_WIDGET(self->chooser), "file-chooser");
    self->editor = g_object_new(ZP_TYPE_EDITOR, NULL);
    GtkSourceView *view = zp_editor_get_view(self->editor);
    g_object_set(view, "editable", FALSE, "accepts-tab", FALSE, NULL);
    widget_set_name(GTK_WIDGET(view), _("Code being debugged"));
    zp_editor_allow_breakpoints(self->editor);

    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->chooser));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->editor));
    signal_follow(self->editor, "breakpoints-changed", on_breakpoints_changed, self);
    signal_follow(self->chooser, "notify::selected", on_file_chosen, self);
}
