/* Where the time goes, and what the misuse watch has found. */
#include "app/core/verdict_text.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/rows.h"
#include "app/gui/debug/views.h"
#include "engine/check/misuse_report.h"
#include "engine/debug/timing.h"

#include <glib/gi18n-lib.h>

enum { BAR_HEIGHT = 34, MOST_SPANS = 64, MOST_ROUTINES = 40 };

static const char *const work_colours[WORK_KINDS] = {"#e66100", "#3584e4", "#9a9996"};

typedef struct {
    GtkWidget *bar;
    GtkLabel *summary, *legend;
    Rows *rows;
    WorkSpan spans[MOST_SPANS];
    int span_count, cycles;
} TimingView;

static void set_colour(cairo_t *canvas, const char *name) {
    GdkRGBA colour;
    gdk_rgba_parse(&colour, name);
    gdk_cairo_set_source_rgba(canvas, &colour);
}

/* The frame from left to right, under a bracket that is as long as vertical blank. */
static void draw_bar(GtkDrawingArea *area, cairo_t *canvas, int width, int height, void *data) {
    enum { TOP = 14 };
    const TimingView *view = data;
    double scale = (double)width / MAX(view->cycles, 1);
    for (int i = 0; i < view->span_count; i++) {
        set_colour(canvas, work_colours[view->spans[i].kind]);
        double left = view->spans[i].start * scale;
        cairo_rectangle(canvas, left, TOP, width - left, height - TOP);
        cairo_fill(canvas);
    }
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
    gdk_cairo_set_source_rgba(canvas, &ink);
    double end = (int)(NES_VBLANK_CYCLES * scale);
    cairo_move_to(canvas, 1, height);
    cairo_line_to(canvas, 1, TOP / 2.0);
    cairo_line_to(canvas, end, TOP / 2.0);
    cairo_line_to(canvas, end, height);
    cairo_stroke(canvas);
    g_autoptr(PangoLayout) words =
        gtk_widget_create_pango_layout(GTK_WIDGET(area), _("Vertical blank"));
    cairo_move_to(canvas, end + 6, -1);
    pango_cairo_show_layout(canvas, words);
}

static GtkWidget *create_timing(void *state) {
    static const RowsColumn columns[] = {
        {N_("Routine"), 0, false, "code"}, {N_("In"), 5},
        {N_("Calls"), 5, true, "numeric"}, {N_("Cycles"), 6, true, "numeric"},
        {N_("Share"), 6, true, "numeric"}, {NULL}};
    TimingView *view = state;
    view->summary = GTK_LABEL(paragraph_new("", NULL));
    view->legend = GTK_LABEL(paragraph_new("", "caption"));
    view->bar = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT, "accessible-role",
                             GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_widget_add_css_class(view->bar, "caption");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view->bar), draw_bar, view, NULL);
    view->rows = rows_new(_("Time by routine"), columns, _("Nothing has run yet."));
    return view_column_new(GTK_WIDGET(view->summary), view->bar, view->legend,
                           rows_widget(view->rows), NULL);
}

static char *summarise(const Timing *timing) {
    g_autofree char *count = count_text(timing->whole_frame ? timing->ppu_cycles : timing->cycles);
    if (!timing->whole_frame)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s cycle so far. A frame has 29,781.",
                                           "%s cycles so far. A frame has 29,781.", timing->cycles),
                               count);
    if (!timing->ppu_cycles)
        return g_strdup(_("In the last frame, no NMI wrote to the PPU."));
    if (timing->ppu_cycles > NES_VBLANK_CYCLES)
        return g_strdup_printf(
            _("The NMI’s last write to the PPU came after %s cycles, but vertical blank ends after 2,273."),
            count);
    return g_strdup_printf(
        _("The NMI was done with the PPU after %s of vertical blank’s 2,273 cycles."), count);
}

static void show_frame(TimingView *view, const Timing *timing) {
    static const char *const names[WORK_KINDS] = {N_("NMI"), N_("Main loop"), N_("Waiting")};
    g_autoptr(GString) legend = g_string_new(NULL);
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        g_autofree char *cycles = count_text(timing->cycles_of[kind]);
        g_autofree char *key =
            g_markup_printf_escaped("<span bgcolor='%s'>\u2003</span>\u00a0%s:\u00a0%s    ",
                                    work_colours[kind], _(names[kind]), cycles);
        g_string_append(legend, key);
    }
    gtk_label_set_markup(view->legend, legend->str);
    view->cycles = timing->cycles;
    view->span_count = MIN(timing->spans->len, MOST_SPANS);
    for (int i = 0; i < view->span_count; i++)
        view->spans[i] = g_array_index(timing->spans, WorkSpan, i);
    gtk_widget_set_visible(view->bar, timing->whole_frame);
    gtk_widget_set_visible(GTK_WIDGET(view->legend), timing->whole_frame);
    gtk_widget_queue_draw(view->bar);
}

static void show_timing(void *state, Debugger *debugger) {
    TimingView *view = state;
    g_autoptr(Timing) timing = timing_measure(debugger);
    g_autofree char *summary = summarise(timing);
    gtk_label_set_text(view->summary, summary);
    show_frame(view, timing);
    for (guint i = 0; i < MIN(timing->routines->len, MOST_ROUTINES); i++) {
        const RoutineTime *routine = &g_array_index(timing->routines, RoutineTime, i);
        g_autofree char *calls = routine->calls ? g_strdup_printf("%d", routine->calls) : NULL;
        g_autofree char *cycles = count_text(routine->cycles);
        g_autofree char *share =
            g_strdup_printf("%.1f%%", 100.0 * routine->cycles / timing->cycles);
        rows_add(view->rows,
                 &(Row){{routine->name ? routine->name : _("(waiting)"),
                         routine->kind == WORK_NMI ? _("NMI") : NULL, calls, cycles, share},
                        .action = routine->source ? "debug.show-line" : NULL,
                        view_line_target(routine->source)});
    }
    rows_finish(view->rows);
}

const DebugView timing_view = {"time",        N_("Time"), false, false, sizeof(TimingView),
                               create_timing, show_timing};

typedef struct {
    GtkBox *list;
} Findings;

static GtkWidget *create_findings(void *state) {
    Findings *view = state;
    view->list = GTK_BOX(view_column_new(NULL, NULL));
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view->list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

static GtkWidget *finding_new(const Debugger *debugger, const NesMisuse *misuse, guint index) {
    g_autoptr(Diagnostics) report = diagnostics_new();
    misuse_report(misuse, debugger_program(debugger), report);
    const Diagnostic *finding = report->pdata[0];
    g_autofree char *file = g_path_get_basename(finding->span.file ? finding->span.file : "");
    g_autofree char *place =
        finding->span.line
            ? g_strdup_printf(_("Line %d of %s, in frame %u"), finding->span.line, file,
                              misuse->frame)
            : g_strdup_printf(_("At $%04X, in frame %u"), misuse->place.pc, misuse->frame);
    GtkBox *words = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    gtk_box_append(words, paragraph_new(place, "heading"));
    gtk_box_append(words, markup_show_message(paragraph_new("", NULL), finding->message));
    if (finding->fix)
        gtk_box_append(words, markup_show_message(paragraph_new("", "secondary"), finding->fix));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", words, "tooltip-text",
                                     _("Go back to the moment when this happened"), NULL);
    gtk_widget_add_css_class(button, "finding");
    g_autofree char *name = g_strdup_printf("%s: %s", place, finding->message);
    widget_set_name(button, name);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "debug.seek-misuse");
    return button;
}

static void show_findings(void *state, Debugger *debugger) {
    Findings *view = state;
    size_t count;
    const Nes *nes = debugger_probe(debugger)->nes;
    const NesMisuse *misuses = nes_misuses(nes, &count);
    box_clear(view->list);
    for (size_t i = 0; i < count; i++)
        gtk_box_append(view->list, finding_new(debugger, &misuses[i], i));
    if (!count)
        gtk_box_append(
            view->list,
            paragraph_new(
                nes_options(nes).watch
                    ? _("So far, nothing was found that would go wrong on a real console.")
                    : _("A ROM with no source is not watched for mistakes."),
                "secondary"));
}

const DebugView findings_view = {"warnings",       N_("Warnings"),  true,         false,
                                 sizeof(Findings), create_findings, show_findings};
