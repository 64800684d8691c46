#include "app/gui/editor/cost_gutter.h"

#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

typedef struct {
    int bytes, cycles;
    bool varies; /* a branch taken or a page crossed takes longer */
} Cost;

struct _ZpCostGutter {
    GtkSourceGutterRendererText parent_instance;
    Cost *costs; /* by line, from 0 */
    int line_count;
};

G_DEFINE_FINAL_TYPE(ZpCostGutter, zp_cost_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT)

static int lines_in_buffer(ZpCostGutter *self) {
    return gtk_text_buffer_get_line_count(
        GTK_TEXT_BUFFER(gtk_source_gutter_renderer_get_buffer(GTK_SOURCE_GUTTER_RENDERER(self))));
}

static char *format_cost(Cost cost) {
    /* Translators: B is for bytes and c for cycles, in a narrow column. Keep both one letter. */
    g_autofree char *bytes = g_strdup_printf(_("%dB"), cost.bytes);
    g_autofree char *cycles = g_strdup_printf(_("%dc"), cost.cycles);
    return g_markup_printf_escaped("<span size='90%%'>%s %2s%s</span>", bytes,
                                   cost.cycles ? cycles : "", cost.varies ? "+" : " ");
}

static void query_data(GtkSourceGutterRenderer *renderer, G_GNUC_UNUSED GtkSourceGutterLines *lines,
                       guint line) {
    ZpCostGutter *self = ZP_COST_GUTTER(renderer);
    bool known = self->line_count == lines_in_buffer(self) && self->costs[line].bytes;
    g_autofree char *markup = known ? format_cost(self->costs[line]) : NULL;
    gtk_source_gutter_renderer_text_set_markup(GTK_SOURCE_GUTTER_RENDERER_TEXT(self),
                                               markup ? markup : "", -1);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                    int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline) {
    g_autofree char *widest = format_cost((Cost){.bytes = 888, .cycles = 8});
    *minimum = 0;
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        gtk_source_gutter_renderer_text_measure_markup(GTK_SOURCE_GUTTER_RENDERER_TEXT(widget),
                                                       widest, minimum, NULL);
    *natural = *minimum;
}

void zp_cost_gutter_set_program(ZpCostGutter *self, const Program *program, const char *path) {
    g_free(self->costs);
    self->line_count = lines_in_buffer(self);
    self->costs = g_new0(Cost, self->line_count);
    for (size_t i = 0; program && i < program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i];
        Span site = range->call_site;
        if (site.line < 1 || site.line > self->line_count || g_strcmp0(site.file, path) != 0)
            continue;
        Cost *cost = &self->costs[site.line - 1];
        cost->bytes += (int)range->size;
        if (range->kind == BYTES_INSTRUCTION && range->bytes) {
            const Opcode *opcode = &opcodes[range->bytes[0]];
            cost->cycles += opcode->cycles;
            cost->varies |= opcode->page_cycle || opcode->mode == MODE_RELATIVE;
        }
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

ZpCostGutter *zp_cost_gutter_attach(GtkSourceView *view) {
    ZpCostGutter *self =
        g_object_new(zp_cost_gutter_get_type(), "xalign", 1.0, "yalign", 0.5, "alignment-mode",
                     GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "costs");
    gtk_widget_set_tooltip_text(
        GTK_WIDGET(self), _("Bytes (B) and cycles (c). A plus means that it can take longer."));
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(self), 0);
    return self;
}

static void zp_cost_gutter_finalize(GObject *object) {
    g_free(ZP_COST_GUTTER(object)->costs);
    G_OBJECT_CLASS(zp_cost_gutter_parent_class)->finalize(object);
}

static void zp_cost_gutter_class_init(ZpCostGutterClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_cost_gutter_finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->query_data = query_data;
}

static void zp_cost_gutter_init(G_GNUC_UNUSED ZpCostGutter *self) {
}
