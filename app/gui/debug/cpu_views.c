/* The stack, the trace and raw memory. */
#include "app/core/verdict_text.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/rows.h"
#include "app/gui/debug/views.h"
#include "engine/debug/effect.h"
#include "engine/debug/inspect.h"

#include <glib/gi18n-lib.h>

enum { TRACE_ROWS = 50, STACK_ROWS = 50, BYTES_ACROSS = 16, PAGE_SIZE = 256 };

typedef struct {
    Rows *rows;
} Listing;

static char *line_number(const ProgramRange *range) {
    return range ? g_strdup_printf("%d", range->call_site.line) : NULL;
}

static GtkWidget *create_stack(void *state) {
    static const RowsColumn columns[] = {{N_("At"), 6, false, "code"},
                                         {N_("Bytes"), 9, false, "code"},
                                         {N_("Holds")},
                                         {N_("Line"), 4, true, "numeric"},
                                         {NULL}};
    Listing *view = state;
    view->rows = rows_new(_("What is on the stack"), columns, _("The stack is empty."));
    return view_column_new(rows_widget(view->rows), NULL);
}

static void show_stack(void *state, Debugger *debugger) {
    Listing *view = state;
    const TraceRow *last = view_last_row(debugger);
    g_autoptr(GArray) entries = inspect_stack(debugger);
    for (guint i = 0; i < MIN(entries->len, STACK_ROWS); i++) {
        const StackEntry *entry = &g_array_index(entries, StackEntry, i);
        g_autofree char *address = g_strdup_printf("$%04X", entry->address);
        g_autofree char *line = line_number(entry->source);
        g_autoptr(GString) bytes = g_string_new(NULL);
        for (int offset = 0; offset < entry->size; offset++)
            g_string_append_printf(
                bytes, "%s%02X", offset ? " " : "",
                nes_peek(debugger_probe(debugger)->nes, entry->address + offset));
        rows_add(view->rows, &(Row){{address, bytes->str, entry->words, line},
                                    i == 0 && last && last->after.s < last->before.s,
                                    entry->source ? "debug.show-line" : NULL,
                                    view_line_target(entry->source),
                                    entry->words});
    }
    rows_finish(view->rows);
}

const DebugView stack_view = {"stack",         N_("Stack"),  false,     false,
                              sizeof(Listing), create_stack, show_stack};

Rows *view_trace_new(void) {
    static const RowsColumn columns[] = {{N_("Line"), 4, true, "numeric"},
                                         {N_("Just Ran"), 0, false, "code"},
                                         {N_("Changed"), 0, false, "numeric"},
                                         {NULL}};
    return rows_new(_("Instructions that have run, the latest first"), columns,
                    _("Nothing has run yet."));
}

static void add_wait(Rows *table, uint64_t cycles) {
    g_autofree char *count = count_text(cycles);
    g_autofree char *words =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s cycle", "%s cycles", cycles), count);
    rows_add(table, &(Row){{"⋮", _("(round and round)"), words}});
}

void view_trace_show(Rows *table, const Debugger *debugger) {
    const Program *program = debugger_program(debugger);
    size_t count;
    const TraceRow *rows = debugger_trace(debugger, &count);
    for (size_t age = 0, index = count; age < TRACE_ROWS && index; age++) {
        const TraceRow *row = &rows[--index];
        g_autofree char *line = line_number(row->range);
        g_autofree char *code = trace_row_text(row, program);
        g_autofree char *changes = effect_changes(row, program);
        g_autofree char *words = effect_words(row, program);
        rows_add(table, &(Row){{line, code, changes},
                               age == 0,
                               "debug.seek",
                               g_variant_new_uint64(row->cycle + 1),
                               words});
        size_t repeats = inspect_repeats_before(rows, count, index);
        if (repeats)
            add_wait(table, row->cycle - rows[index - repeats].cycle);
        index -= repeats;
    }
    rows_finish(table);
}

static GtkWidget *create_trace(void *state) {
    Listing *view = state;
    view->rows = view_trace_new();
    return view_column_new(rows_widget(view->rows), NULL);
}

static void show_trace(void *state, Debugger *debugger) {
    view_trace_show(((Listing *)state)->rows, debugger);
}

const DebugView trace_view = {"trace",         N_("Trace"),  false,     false,
                              sizeof(Listing), create_trace, show_trace};

typedef struct {
    GtkWidget *entry;
    GtkLabel *bytes;
} Memory;

static GtkWidget *create_memory(void *state) {
    Memory *view = state;
    view->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                               _("Address or name, such as $0200"), NULL);
    widget_set_name(view->entry, _("Address to show"));
    g_signal_connect(view->entry, "search-changed", G_CALLBACK(view_refresh), NULL);
    view->bytes = g_object_new(GTK_TYPE_LABEL, "yalign", 0.0, "selectable", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(view->bytes), "memory-bytes");
    return view_column_new(
        view->entry,
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view->bytes, "vexpand", TRUE, NULL), NULL);
}

/* The place that was typed; -1 for none, and -2 for text that is not one. */
static int32_t typed_address(const Memory *view, const Probe *probe) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(view->entry));
    const ProgramSymbol *symbol = probe_symbol(probe, text);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    int64_t value = symbol ? symbol->value : -1;
    if (*text && !symbol && !probe_evaluate(probe, text, (Span){0}, &value, ignored))
        return -2;
    return *text ? value & 0xFFFF : -1;
}

static void show_memory(void *state, Debugger *debugger) {
    Memory *view = state;
    const Probe *probe = debugger_probe(debugger);
    const TraceRow *last = view_last_row(debugger);
    int32_t typed = typed_address(view, probe);
    int32_t used = last && (last->reads || last->writes) ? last->address : -1;
    widget_set_style(view->entry, "error", typed == -2);
    int page = MAX(typed, 0) / PAGE_SIZE * PAGE_SIZE;

    g_autoptr(GString) markup = g_string_new("<span alpha='65%'>     ");
    for (int column = 0; column < BYTES_ACROSS; column++)
        g_string_append_printf(markup, "  %X", column);
    g_string_append(markup, "</span>");
    for (int address = page; address < page + PAGE_SIZE; address++) {
        if (address % BYTES_ACROSS == 0)
            g_string_append_printf(markup, "\n<span alpha='65%%'>$%04X</span>", address);
        const char *format = address == used    ? " <span bgcolor='#3584e4' bgalpha='35%%' "
                                                  "weight='bold'>%02X</span>"
                             : address == typed ? " <u><b>%02X</b></u>"
                                                : " %02X";
        g_string_append_printf(markup, format, nes_peek(probe->nes, address));
    }
    gtk_label_set_markup(view->bytes, markup->str);
}

const DebugView memory_view = {"memory",       N_("Memory"),  false,      true,
                               sizeof(Memory), create_memory, show_memory};
