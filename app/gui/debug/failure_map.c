#include "app/gui/debug/failure_map.h"

#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/pixel_view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

struct _ZpFailureMap {
    GtkBox parent_instance;
    ZpPixelView *picture;
    GtkLabel *position, *legend;
    Verdict *verdict;
    bool large;
};

G_DEFINE_FINAL_TYPE(ZpFailureMap, zp_failure_map, GTK_TYPE_BOX)

/* It stands for the console's screen, so it is dark in either style. */
static const uint32_t PASSES = 0xFF34456B, BEHIND = 0xFF2E7D5B, ILLEGAL = 0xFF15171C;
static const uint32_t FAILS = 0xFFFF8A5C;

enum {
    SMALL_WIDTH = 132,
    SMALL_HEIGHT = 104,
    STRIP_HEIGHT = 40,
    LEAST_MARK = 3, /* so that a single failing case shows at any size */
    SNAP_DISTANCE = 10,
};

static guint activated_signal;

static uint8_t cell_at(const FailureMap *map, int column, int row) {
    return map->cells[row * map->x.size + column];
}

/* The dots from `*first` up to `*end` that stand for a cell. A mark on an edge grows inwards. */
static void mark_extent(int cell, int cells, int dots, int *first, int *end) {
    int size = MIN(MAX(LEAST_MARK, (dots + cells - 1) / cells), dots);
    *first = cells > 1 ? cell * (dots - size) / (cells - 1) : 0;
    *end = *first + size;
}

static void draw_failures(void *data, cairo_t *canvas, double scale_x, double scale_y) {
    const FailureMap *map = ZP_FAILURE_MAP(data)->verdict->map;
    int width = (int)lround(map->x.size * scale_x), height = (int)lround(map->y.size * scale_y);
    cairo_surface_t *marks = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *dots = (uint32_t *)cairo_image_surface_get_data(marks);
    for (int i = 0; i < map->x.size * map->y.size; i++) {
        if (!(map->cells[i] & MAP_FAILS))
            continue;
        int left, right, top, bottom;
        mark_extent(i % map->x.size, map->x.size, width, &left, &right);
        mark_extent(i / map->x.size, map->y.size, height, &top, &bottom);
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++)
                dots[y * width + x] = FAILS;
    }
    cairo_surface_mark_dirty(marks);
    cairo_set_source_surface(canvas, marks, 0, 0);
    cairo_paint(canvas);
    cairo_surface_destroy(marks);
}

static void show_position(ZpFailureMap *self) {
    const FailureMap *map = self->verdict->map;
    Cell cell = zp_pixel_view_get_cell(self->picture);
    g_autoptr(GString) where = g_string_new(NULL);
    g_string_printf(where, "%s = %d", map->x.label, map->x.low + cell.column);
    if (map->y.input >= 0)
        g_string_append_printf(where, ", %s = %d", map->y.label, map->y.low + cell.row);
    uint8_t bits = cell_at(map, cell.column, cell.row);
    g_autofree char *text = g_strdup_printf(bits & MAP_FAILS     ? _("%s: fails")
                                            : bits & MAP_ILLEGAL ? _("%s: not a legal case")
                                                                 : _("%s: passes"),
                                            where->str);
    gtk_label_set_text(self->position, self->large ? text : where->str);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->picture),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static Cell nearest_failure(const FailureMap *map, Cell from, int reach) {
    Cell best = from;
    int least = reach * reach + 1;
    for (int row = 0; row < map->y.size; row++) {
        for (int column = 0; column < map->x.size; column++) {
            int across = column - from.column, down = row - from.row;
            if (cell_at(map, column, row) & MAP_FAILS && across * across + down * down < least) {
                least = across * across + down * down;
                best = (Cell){column, row};
            }
        }
    }
    return best;
}

/* A failure may be narrower than the pointer can aim, so a click that is near one means it. */
static void on_activated(ZpFailureMap *self, gboolean by_pointer) {
    const FailureMap *map = self->verdict->map;
    int reach = by_pointer ? (int)(SNAP_DISTANCE * zp_pixel_view_get_density(self->picture)) : 0;
    Cell cell = nearest_failure(map, zp_pixel_view_get_cell(self->picture), reach);
    zp_pixel_view_set_cell(self->picture, cell);
    if (cell_at(map, cell.column, cell.row) & MAP_ILLEGAL) {
        gtk_widget_error_bell(GTK_WIDGET(self));
        return;
    }
    Case which = failure_map_case(map, cell.column, cell.row);
    g_signal_emit(self, activated_signal, 0, &which);
}

static void append_key(GString *markup, uint32_t colour, const char *meaning) {
    g_autofree char *key =
        g_markup_printf_escaped("<span bgcolor='#%06X' bgalpha='100%%'>\u2003</span>\u00a0%s    ",
                                colour & 0xFFFFFF, meaning);
    g_string_append(markup, key);
}

static void append_axis(GString *markup, const char *format, const MapAxis *axis) {
    g_autofree char *words =
        g_markup_printf_escaped(format, axis->label, axis->low, axis->low + axis->size - 1);
    g_string_append_printf(markup, "%s ", words);
}

static void show_legend(ZpFailureMap *self, const FailureMap *map) {
    g_autoptr(GString) markup = g_string_new(NULL);
    append_key(markup, FAILS, _("Fails"));
    append_key(markup, PASSES, _("Passes"));
    if (map->behind_label)
        append_key(markup, BEHIND, map->behind_label);
    g_string_append_c(markup, '\n');
    append_axis(markup, _("Across: %s, %d to %d."), &map->x);
    if (map->y.input >= 0)
        append_axis(markup, _("Down: %s, %d to %d."), &map->y);
    g_autofree char *caption = g_markup_escape_text(map->caption ? map->caption : "", -1);
    gtk_label_set_markup(self->legend, g_string_append(markup, caption)->str);
    gtk_widget_set_tooltip_markup(GTK_WIDGET(self->picture), self->large ? NULL : markup->str);
}

static void show_picture(ZpFailureMap *self, const FailureMap *map) {
    bool strip = map->y.size == 1;
    zp_pixel_view_set_layout(
        self->picture, (PixelLayout){map->x.size, map->y.size, 1, 1, true, draw_failures, self});
    uint32_t *pixels = zp_pixel_view_edit(self->picture);
    for (int i = 0; i < map->x.size * map->y.size; i++)
        pixels[i] = map->cells[i] & MAP_ILLEGAL  ? ILLEGAL
                    : map->cells[i] & MAP_BEHIND ? BEHIND
                                                 : PASSES;
    gtk_widget_set_size_request(GTK_WIDGET(self->picture), SMALL_WIDTH,
                                strip ? STRIP_HEIGHT : SMALL_HEIGHT);
    gtk_widget_set_vexpand(GTK_WIDGET(self->picture), self->large && !strip);
}

void zp_failure_map_show(ZpFailureMap *self, Verdict *verdict, const Case *which) {
    g_autoptr(Verdict) old G_GNUC_UNUSED = self->verdict;
    self->verdict = verdict && verdict->map ? verdict_ref(verdict) : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), self->verdict != NULL);
    const FailureMap *map = verdict ? verdict->map : NULL;
    if (!map)
        return;
    if (!which)
        which = verdict->counterexample && verdict->counterexample->has_case
                    ? &verdict->counterexample->which
                    : &map->base;
    show_picture(self, map);
    show_legend(self, map);
    zp_pixel_view_set_cell(self->picture,
                           (Cell){which->values[map->x.input] - map->x.low,
                                  map->y.input < 0 ? 0 : which->values[map->y.input] - map->y.low});
}

void zp_failure_map_make_large(ZpFailureMap *self) {
    self->large = true;
    gtk_widget_remove_css_class(GTK_WIDGET(self->position), "caption");
    gtk_widget_show(GTK_WIDGET(self->legend));
}

static void zp_failure_map_finalize(GObject *object) {
    g_clear_pointer(&ZP_FAILURE_MAP(object)->verdict, verdict_unref);
    G_OBJECT_CLASS(zp_failure_map_parent_class)->finalize(object);
}

static void zp_failure_map_class_init(ZpFailureMapClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_failure_map_finalize;
    activated_signal = signal_new(class, "case-activated", G_TYPE_POINTER);
}

static void zp_failure_map_init(ZpFailureMap *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "visible", FALSE,
                 NULL);
    self->picture = zp_pixel_view_new(_("Map of the failing cases"), (PixelLayout){1, 1});
    self->position =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                     "css-classes", (const char *[]){"caption", "numeric", NULL}, NULL);
    self->legend =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "visible", FALSE,
                     "css-classes", (const char *[]){"caption", NULL}, NULL);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->picture), "pointer");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->picture));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->position));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->legend));
    signal_follow(self->picture, "cell-changed", show_position, self);
    signal_follow(self->picture, "cell-activated", on_activated, self);
}
