/* The program's variables by name, and the watchpoints. */
#include "app/gui/common/widgets.h"
#include "app/gui/debug/rows.h"
#include "app/gui/debug/views.h"
#include "engine/debug/inspect.h"

#include <glib/gi18n-lib.h>

enum { MOST_ROWS = 48, MOST_BYTES = 4, FEW_VARIABLES = 12, FEW_ROWS = 10 };

typedef struct {
    GtkWidget *search;
    Rows *rows;
    GtkLabel *more;
    Rows *trace; /* in the room that a short list leaves */
} Variables;

static GtkWidget *create_variables(void *state) {
    static const RowsColumn columns[] = {
        {N_("Name"), 0, false, "code"},   {N_("Decimal"), 7, true, "code"},
        {N_("Hex"), 5, true, "code"},     {N_("Signed"), 6, true, "code"},
        {N_("Binary"), 10, true, "code"}, {NULL},
    };
    Variables *view = state;
    view->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Find a variable"), NULL);
    widget_set_name(view->search, _("Find a variable"));
    g_signal_connect(view->search, "search-changed", G_CALLBACK(view_refresh), NULL);
    view->rows = rows_new(_("Variables by name"), columns, _("There are no variables to show."));
    view->more = GTK_LABEL(paragraph_new("", "caption"));
    view->trace = view_trace_new();
    return view_column_new(view->search, rows_widget(view->rows), view->more,
                           rows_widget(view->trace), NULL);
}

/* Modules may share a name, and then only the address tells which variable is meant. */
static char *watch_text(const Probe *probe, const InspectedVariable *variable, int offset) {
    const ProgramSymbol *named = probe_symbol(probe, variable->name);
    if (!named || named->value != variable->address || probe_has_builtin(variable->name, false))
        return g_strdup_printf("$%04X", variable->address + offset);
    return variable->size > 1 ? g_strdup_printf("%s[%d]", variable->name, offset)
                              : g_strdup(variable->name);
}

static void add_byte(Variables *view, Debugger *debugger, const InspectedVariable *variable,
                     int offset) {
    const Probe *probe = debugger_probe(debugger);
    const TraceRow *last = view_last_row(debugger);
    uint16_t address = variable->address + offset;
    uint8_t value = nes_peek(probe->nes, address);
    g_autofree char *watch = watch_text(probe, variable, offset);
    g_autofree char *own_name = variable->size > 1
                                    ? g_strdup_printf("%s+%d", variable->name, offset)
                                    : g_strdup(variable->name);
    bool watched = debugger_has_watchpoint(debugger, watch);
    g_autofree char *name = g_strconcat(watched ? "● " : "", own_name, NULL);
    g_autofree char *decimal = g_strdup_printf("%d", value);
    g_autofree char *hex = g_strdup_printf("$%02X", value);
    g_autofree char *signed_value = g_strdup_printf("%d", (value ^ 0x80) - 0x80);
    g_autofree char *binary =
        variable_format(&(Variable){.width = 1, .display = DISPLAY_BINARY}, value);
    g_autofree char *tooltip = g_strdup_printf(
        watched ? _("%s is at $%04X. Click to stop watching it.")
                : _("%s is at $%04X. Click to stop the program whenever it is written."),
        own_name, address);
    rows_add(view->rows, &(Row){{name, decimal, hex, signed_value, binary},
                                last && last->writes && last->address == address,
                                "debug.toggle-watchpoint",
                                g_variant_new_string(watch),
                                tooltip});
}

static void add_word(Variables *view, const Nes *nes, const InspectedVariable *variable) {
    int value = nes_peek(nes, variable->address) | nes_peek(nes, variable->address + 1) << 8;
    g_autofree char *decimal = g_strdup_printf("%d", value);
    g_autofree char *hex = g_strdup_printf("$%04X", value);
    g_autofree char *signed_value = g_strdup_printf("%d", (value ^ 0x8000) - 0x8000);
    rows_add(view->rows, &(Row){{_("  as a word"), decimal, hex, signed_value}});
}

/* Of a long buffer it shows the start, and the byte that was last used. Returns how many rows. */
static int add_variable(Variables *view, Debugger *debugger, const InspectedVariable *variable) {
    int count = MIN(variable->size, MOST_BYTES);
    for (int offset = 0; offset < count; offset++)
        add_byte(view, debugger, variable, offset);
    if (variable->size == 2)
        add_word(view, debugger_probe(debugger)->nes, variable);
    size_t row_count;
    const TraceRow *rows = debugger_trace(debugger, &row_count);
    for (size_t i = row_count; variable->size > MOST_BYTES && i--;) {
        int offset = rows[i].address - variable->address;
        if (!(rows[i].reads || rows[i].writes) || offset < 0 || offset >= variable->size)
            continue;
        if (offset >= MOST_BYTES)
            add_byte(view, debugger, variable, offset);
        break;
    }
    return count + (variable->size == 2 || variable->size > MOST_BYTES);
}

static void show_variables(void *state, Debugger *debugger) {
    Variables *view = state;
    g_autoptr(GArray) variables = inspect_variables(debugger_program(debugger));
    bool many = variables->len > FEW_VARIABLES;
    const char *wanted = many ? gtk_editable_get_text(GTK_EDITABLE(view->search)) : "";
    const ProgramRange *next = debugger_next(debugger);
    int shown = 0, left_out = 0;
    /* Those of the module that is running come first. */
    for (guint i = 0, count = variables->len; i < 2 * count; i++) {
        const InspectedVariable *variable =
            &g_array_index(variables, InspectedVariable, i < count ? i : i - count);
        bool near = next && next->module == variable->module;
        if (near != (i < count) || !strcasestr(variable->name, wanted))
            continue;
        if (shown < MOST_ROWS)
            shown += add_variable(view, debugger, variable);
        else
            left_out++;
    }
    rows_finish(view->rows);
    g_autofree char *more =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d more variable can be found by name.",
                                    "%d more variables can be found by name.", left_out),
                        left_out);
    label_show(view->more, left_out ? more : NULL);
    gtk_widget_set_visible(view->search, many);

    /* The choice must not change from step to step, so it counts the most rows there can be. */
    int most = 0;
    for (guint i = 0; i < variables->len; i++) {
        int size = g_array_index(variables, InspectedVariable, i).size;
        most += MIN(size, MOST_BYTES) + (size == 2 || size > MOST_BYTES);
    }
    bool roomy = most <= FEW_ROWS && !debugger_is_live(debugger);
    rows_set_fills(view->rows, !roomy);
    gtk_widget_set_visible(rows_widget(view->rows), most || !roomy);
    gtk_widget_set_visible(rows_widget(view->trace), roomy);
    if (roomy)
        view_trace_show(view->trace, debugger);
}

const DebugView variables_view = {"variables",       N_("Variables"),  false,         true,
                                  sizeof(Variables), create_variables, show_variables};

typedef struct {
    Rows *rows;
} Watches;

static void on_watch_typed(GtkEntry *entry) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    if (!*text)
        return;
    gtk_widget_activate_action(GTK_WIDGET(entry), "debug.toggle-watchpoint", "s", text);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
}

static GtkWidget *create_watches(void *state) {
    static const RowsColumn columns[] = {
        {N_("Stop On"), 0, false, "code"}, {"", 8, true, "secondary"}, {NULL}};
    Watches *view = state;
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Add a watchpoint"), NULL);
    widget_set_name(entry, _("Add a watchpoint"));
    g_signal_connect(entry, "activate", G_CALLBACK(on_watch_typed), NULL);
    view->rows = rows_new(
        _("Watchpoints"), columns,
        _("A watchpoint stops Run, forwards or backwards. Type a variable or an address to stop when it is written, “read $4016” to stop when that is read, or a condition such as “X\u00a0=\u00a03” to stop when it becomes true."));
    return view_column_new(entry, rows_widget(view->rows), NULL);
}

static void show_watches(void *state, Debugger *debugger) {
    Watches *view = state;
    const char *text;
    for (size_t i = 0; (text = debugger_watchpoint(debugger, i)); i++)
        rows_add(view->rows, &(Row){{text, _("Remove")},
                                    .action = "debug.toggle-watchpoint",
                                    g_variant_new_string(text)});
    rows_finish(view->rows);
}

const DebugView watch_view = {"watch",         N_("Watch"),    false,       false,
                              sizeof(Watches), create_watches, show_watches};
