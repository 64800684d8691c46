#include "app/gui/project/tile_editor.h"

#include "app/core/palettes.h"
#include "app/core/project.h"
#include "app/core/tile_sheet.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/pixel_view.h"
#include "engine/nes/nes.h"

#include <glib/gi18n-lib.h>

enum { PAGE_ROWS = 16, LARGEST_SIDE = 2 * TILE_SIDE, ACROSS = 16, MOST_UNDOS = 200 };
enum { NO_TILE_GREY = 0x2A2A2E, MASTER_COLOURS = 64 };

struct _ZpTileEditor {
    GtkBox parent_instance;
    AdwBin *canvas_place, *sheet_place, *palettes_place, *picker_place;
    GtkToggleButton *pencil, *fill, *large;
    GtkBox *ink_box;
    GtkSpinButton *page;
    GtkDropDown *tables;
    GtkMenuButton *colour_button;
    GtkLabel *caption, *palette_caption, *picker_caption;
    ZpPixelView *canvas, *overview, *palettes, *picker;
    GtkToggleButton *inks[PALETTE_SIZE];

    char *path, *home;
    GBytes *bytes; /* the file as it now is */
    TileSheet *sheet;
    GPtrArray *undos, *redos; /* GBytes */
    uint8_t colours[PALETTES_SIZE], copied[LARGEST_SIDE][LARGEST_SIDE];
    int colour_count, ink, copied_side;
    Cell pen;
};

G_DEFINE_FINAL_TYPE(ZpTileEditor, zp_tile_editor, GTK_TYPE_BOX)

static guint drawn_signal, colour_signal, table_signal;

static int page_top(ZpTileEditor *self) {
    return (gtk_spin_button_get_value_as_int(self->page) - 1) * PAGE_ROWS * TILE_SIDE;
}

static Square square_of(ZpTileEditor *self) {
    Cell tile = zp_pixel_view_get_cell(self->overview);
    return (Square){tile.column * TILE_SIDE, page_top(self) + tile.row * TILE_SIDE,
                    gtk_toggle_button_get_active(self->large) ? LARGEST_SIDE : TILE_SIDE};
}

static int colour_index(ZpTileEditor *self, int ink) {
    Cell cell = zp_pixel_view_get_cell(self->palettes);
    return ink ? cell.row * ACROSS + cell.column * PALETTE_SIZE + ink : 0;
}

static void paint(ZpTileEditor *self, ZpPixelView *view, Square square) {
    uint32_t rgb[] = {[NO_PIXEL] = NO_TILE_GREY}, *pixels = zp_pixel_view_edit(view);
    for (int ink = 0; ink < PALETTE_SIZE; ink++)
        rgb[ink] = nes_colour(self->colours[colour_index(self, ink)]);
    for (int y = 0; y < square.side; y++)
        for (int x = 0; x < square.side; x++)
            *pixels++ = rgb[tile_sheet_get(self->sheet, square.x + x, square.y + y)];
}

static void show_captions(ZpTileEditor *self, Square square) {
    bool is_line;
    int place = tile_sheet_place(self->sheet, square.x / TILE_SIDE, square.y / TILE_SIDE, &is_line);
    g_autofree char *tile = place < 0 ? g_strdup(_("No tile here"))
                            : is_line ? g_strdup_printf(_("Tile on line %d"), place)
                                      : g_strdup_printf(_("Tile $%02X"), place % 256);
    int index = colour_index(self, self->ink);
    bool editable = self->home && index < self->colour_count;
    g_autofree char *colour =
        editable ? g_strdup_printf(_("Colour %d is $%02X, in %s"), self->ink, self->colours[index],
                                   self->home)
        : project_file_kind(self->path) == FILE_ROM
            ? g_strdup(_("These are the running game’s colours"))
            : g_strdup(_("To edit colours, put them under a label such as “palette”"));
    gtk_label_set_text(self->caption, tile);
    gtk_label_set_text(self->palette_caption, colour);
    gtk_widget_set_sensitive(GTK_WIDGET(self->colour_button), editable);
}

static void refresh(ZpTileEditor *self) {
    if (!self->sheet)
        return;
    paint(self, self->canvas, square_of(self));
    paint(self, self->overview, (Square){0, page_top(self), SHEET_WIDTH});
    uint32_t *pixels = zp_pixel_view_edit(self->palettes);
    for (int i = 0; i < PALETTES_SIZE; i++)
        pixels[i] = nes_colour(self->colours[i % PALETTE_SIZE ? i : 0]);
    for (int ink = 0; ink < PALETTE_SIZE; ink++)
        gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(self->inks[ink])));
    show_captions(self, square_of(self));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tiles.undo", self->undos->len > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tiles.redo", self->redos->len > 0);
}

static void take(ZpTileEditor *self, GBytes *bytes) {
    g_bytes_unref(self->bytes);
    self->bytes = g_bytes_ref(bytes);
    g_clear_pointer(&self->sheet, tile_sheet_free);
    self->sheet = tile_sheet_read(self->path, bytes);
    int pages = self->sheet ? (self->sheet->rows + PAGE_ROWS - 1) / PAGE_ROWS : 1;
    gtk_spin_button_set_range(self->page, 1, pages);
    gtk_widget_set_visible(GTK_WIDGET(self->page), pages > 1);
    refresh(self);
}

/* Tile 0 is often left empty, and makes a poor first sight. */
static Cell first_drawn(const TileSheet *sheet) {
    for (int column = 0; sheet && column < SHEET_ACROSS; column++)
        for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++)
            if (tile_sheet_get(sheet, column * TILE_SIDE + i % TILE_SIDE, i / TILE_SIDE) % NO_PIXEL)
                return (Cell){column, 0};
    return (Cell){0};
}

bool zp_tile_editor_show(ZpTileEditor *self, const char *path, GBytes *bytes) {
    bool same_file = g_strcmp0(path, self->path) == 0;
    if (same_file && g_bytes_equal(bytes, self->bytes))
        return self->sheet != NULL;
    g_free(self->path);
    self->path = g_strdup(path);
    g_ptr_array_set_size(self->undos, 0);
    g_ptr_array_set_size(self->redos, 0);
    take(self, bytes);
    if (!same_file) {
        gtk_spin_button_set_value(self->page, 1);
        zp_pixel_view_set_cell(self->overview, first_drawn(self->sheet));
    }
    return self->sheet != NULL;
}

void zp_tile_editor_set_palettes(ZpTileEditor *self, const uint8_t *colours, int count,
                                 const char *home) {
    static const uint8_t greys[] = {0x0F, 0x00, 0x10, 0x30};
    uint8_t all[PALETTES_SIZE];
    for (int i = 0; i < PALETTES_SIZE; i++)
        all[i] = i < count ? colours[i] % MASTER_COLOURS : greys[i % PALETTE_SIZE];
    if (!memcmp(all, self->colours, sizeof all) && g_strcmp0(home, self->home) == 0)
        return;
    memcpy(self->colours, all, sizeof all);
    self->colour_count = count;
    g_free(self->home);
    self->home = g_strdup(home);
    refresh(self);
}

static void on_table_chosen(ZpTileEditor *self) {
    g_signal_emit(self, table_signal, 0, gtk_drop_down_get_selected(self->tables));
}

void zp_tile_editor_set_tables(ZpTileEditor *self, const char *const *names, guint chosen) {
    g_autoptr(GtkStringList) list = gtk_string_list_new(names);
    g_signal_handlers_block_by_func(self->tables, on_table_chosen, self);
    gtk_drop_down_set_model(self->tables, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(self->tables, chosen);
    g_signal_handlers_unblock_by_func(self->tables, on_table_chosen, self);
    gtk_widget_set_visible(GTK_WIDGET(self->tables), names[0] && names[1]);
}

static void end_stroke(ZpTileEditor *self) {
    g_autoptr(GBytes) bytes = tile_sheet_write(self->sheet);
    if (g_bytes_equal(bytes, self->bytes))
        return;
    if (self->undos->len == MOST_UNDOS)
        g_ptr_array_remove_index(self->undos, 0);
    g_ptr_array_add(self->undos, self->bytes);
    g_ptr_array_set_size(self->redos, 0);
    self->bytes = g_bytes_ref(bytes);
    refresh(self);
    g_signal_emit(self, drawn_signal, 0, bytes);
}

static void travel(ZpTileEditor *self, GPtrArray *from, GPtrArray *to) {
    g_autoptr(GBytes) bytes = g_ptr_array_steal_index(from, from->len - 1);
    g_ptr_array_add(to, g_bytes_ref(self->bytes));
    take(self, bytes);
    g_signal_emit(self, drawn_signal, 0, bytes);
}

/* The pointer may have passed over pixels since it was last reported. */
static void draw_on(ZpTileEditor *self) {
    Square square = square_of(self);
    Cell from = self->pen, to = self->pen = zp_pixel_view_get_cell(self->canvas);
    int steps = MAX(1, MAX(ABS(to.column - from.column), ABS(to.row - from.row)));
    if (gtk_toggle_button_get_active(self->fill))
        tile_sheet_fill(self->sheet, square, square.x + to.column, square.y + to.row, self->ink);
    else
        for (int i = 1; i <= steps; i++)
            tile_sheet_set(self->sheet,
                           square.x + from.column + (to.column - from.column) * i / steps,
                           square.y + from.row + (to.row - from.row) * i / steps, self->ink);
    refresh(self);
}

static void on_canvas_activated(ZpTileEditor *self, gboolean by_pointer) {
    self->pen = zp_pixel_view_get_cell(self->canvas);
    draw_on(self);
    if (!by_pointer)
        end_stroke(self);
}

static void on_drag_end(ZpTileEditor *self) {
    draw_on(self);
    end_stroke(self);
}

static void on_pick(ZpTileEditor *self) {
    Square square = square_of(self);
    Cell cell = zp_pixel_view_get_cell(self->canvas);
    uint8_t ink = tile_sheet_get(self->sheet, square.x + cell.column, square.y + cell.row);
    if (ink != NO_PIXEL)
        gtk_toggle_button_set_active(self->inks[ink], TRUE);
}

static gboolean on_canvas_key(ZpTileEditor *self, guint key, G_GNUC_UNUSED guint code,
                              GdkModifierType modifiers) {
    guint ink = gdk_keyval_to_unicode(key) - '0';
    if (ink >= PALETTE_SIZE || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    gtk_toggle_button_set_active(self->inks[ink], TRUE);
    on_canvas_activated(self, FALSE);
    return TRUE;
}

static void copy_or_paste(ZpTileEditor *self, Square square, bool paste) {
    int side = self->copied_side = paste ? self->copied_side : square.side;
    for (int y = 0; y < MIN(side, square.side); y++)
        for (int x = 0; x < MIN(side, square.side); x++)
            if (paste)
                tile_sheet_set(self->sheet, square.x + x, square.y + y, self->copied[y][x]);
            else
                self->copied[y][x] = tile_sheet_get(self->sheet, square.x + x, square.y + y);
}

static void on_action(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *target) {
    ZpTileEditor *self = ZP_TILE_EDITOR(widget);
    const char *name = action + strlen("tiles.");
    Square square = square_of(self);
    if (g_str_equal(name, "undo"))
        travel(self, self->undos, self->redos);
    else if (g_str_equal(name, "redo"))
        travel(self, self->redos, self->undos);
    else if (g_str_equal(name, "pencil") || g_str_equal(name, "fill"))
        gtk_toggle_button_set_active(g_str_equal(name, "fill") ? self->fill : self->pencil, TRUE);
    else if (g_str_equal(name, "copy") || g_str_equal(name, "paste"))
        copy_or_paste(self, square, g_str_equal(name, "paste"));
    else
        tile_sheet_turn(self->sheet, square,
                        g_str_equal(name, "rotate")      ? TURN_ROTATE
                        : g_str_equal(name, "flip-down") ? TURN_FLIP_DOWN
                                                         : TURN_FLIP_ACROSS);
    end_stroke(self);
}

static void draw_grid(cairo_t *canvas, int side, int step, double scale, double alpha) {
    for (int i = step; i < side; i += step) {
        cairo_rectangle(canvas, (int)(i * scale), 0, 1, side * scale);
        cairo_rectangle(canvas, 0, (int)(i * scale), side * scale, 1);
    }
    cairo_set_source_rgba(canvas, 0.5, 0.5, 0.5, alpha);
    cairo_fill(canvas);
}

static void over_canvas(void *self, cairo_t *canvas, double scale, G_GNUC_UNUSED double down) {
    draw_grid(canvas, square_of(self).side, 1, scale, 0.3);
    draw_grid(canvas, square_of(self).side, TILE_SIDE, scale, 0.9);
}

static void over_sheet(void *self, cairo_t *canvas, double scale, G_GNUC_UNUSED double down) {
    Square square = square_of(self);
    draw_grid(canvas, SHEET_WIDTH, TILE_SIDE, scale, 0.2);
    cairo_rectangle(canvas, square.x * scale, (square.y - page_top(self)) * scale,
                    square.side * scale, square.side * scale);
    canvas_stroke_outlined(canvas, 1, 1, 1);
}

static void on_size_toggled(ZpTileEditor *self) {
    int side = square_of(self).side;
    zp_pixel_view_set_layout(self->canvas,
                             (PixelLayout){side, side, 1, 1, false, over_canvas, self});
    refresh(self);
}

static void on_tile_activated(ZpTileEditor *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void on_ink_toggled(ZpTileEditor *self) {
    for (int ink = 0; ink < PALETTE_SIZE; ink++)
        self->ink = gtk_toggle_button_get_active(self->inks[ink]) ? ink : self->ink;
    refresh(self);
}

static void draw_ink(GtkDrawingArea *area, cairo_t *canvas, int width, int height, void *ink) {
    ZpTileEditor *self =
        ZP_TILE_EDITOR(gtk_widget_get_ancestor(GTK_WIDGET(area), zp_tile_editor_get_type()));
    uint32_t rgb = nes_colour(self->colours[colour_index(self, GPOINTER_TO_INT(ink))]);
    cairo_rectangle(canvas, 0, 0, width, height);
    cairo_set_source_rgb(canvas, (rgb >> 16 & 0xFF) / 255.0, (rgb >> 8 & 0xFF) / 255.0,
                         (rgb & 0xFF) / 255.0);
    cairo_fill_preserve(canvas);
    cairo_set_source_rgba(canvas, 0.5, 0.5, 0.5, 0.7);
    cairo_stroke(canvas);
}

static int picked_colour(ZpTileEditor *self) {
    Cell cell = zp_pixel_view_get_cell(self->picker);
    return cell.row * ACROSS + cell.column;
}

static void on_picker_shown(ZpTileEditor *self) {
    int colour = self->colours[colour_index(self, self->ink)];
    zp_pixel_view_set_cell(self->picker, (Cell){colour % ACROSS, colour / ACROSS});
}

static void on_picker_moved(ZpTileEditor *self) {
    g_autofree char *text = picked_colour(self) == 0x0D
                                ? g_strdup(_("$0D upsets some televisions; $0F is the safe black"))
                                : g_strdup_printf("$%02X", picked_colour(self));
    gtk_label_set_text(self->picker_caption, text);
}

static void on_picker_activated(ZpTileEditor *self) {
    g_signal_emit(self, colour_signal, 0, colour_index(self, self->ink), picked_colour(self));
    gtk_menu_button_popdown(self->colour_button);
}

static gboolean zp_tile_editor_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(ZP_TILE_EDITOR(widget)->overview));
}

static void zp_tile_editor_finalize(GObject *object) {
    ZpTileEditor *self = ZP_TILE_EDITOR(object);
    g_free(self->path);
    g_free(self->home);
    g_bytes_unref(self->bytes);
    g_clear_pointer(&self->sheet, tile_sheet_free);
    g_ptr_array_unref(self->undos);
    g_ptr_array_unref(self->redos);
    G_OBJECT_CLASS(zp_tile_editor_parent_class)->finalize(object);
}

static void zp_tile_editor_class_init(ZpTileEditorClass *class) {
    static const struct {
        const char *name;
        guint key;
        GdkModifierType modifiers;
    } actions[] = {
        {"tiles.undo", GDK_KEY_z, GDK_CONTROL_MASK},
        {"tiles.redo", GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
        {"tiles.copy", GDK_KEY_c, GDK_CONTROL_MASK},
        {"tiles.paste", GDK_KEY_v, GDK_CONTROL_MASK},
        {"tiles.flip-across", GDK_KEY_h, 0},
        {"tiles.flip-down", GDK_KEY_v, 0},
        {"tiles.pencil", GDK_KEY_p, 0},
        {"tiles.fill", GDK_KEY_f, 0},
        {"tiles.rotate", GDK_KEY_r, 0},
    };
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_tile_editor_finalize;
    widget->grab_focus = zp_tile_editor_grab_focus;
    drawn_signal = signal_new(class, "drawn", G_TYPE_BYTES);
    colour_signal = signal_new(class, "colour-chosen", G_TYPE_INT, G_TYPE_INT);
    table_signal = signal_new(class, "table-chosen", G_TYPE_INT);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        gtk_widget_class_install_action(widget, actions[i].name, NULL, on_action);
        gtk_widget_class_add_binding_action(widget, actions[i].key, actions[i].modifiers,
                                            actions[i].name, NULL);
    }
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/project/tile_editor.ui");
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, canvas_place);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, sheet_place);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, palettes_place);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, picker_place);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, pencil);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, fill);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, large);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, ink_box);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, page);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, tables);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, colour_button);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, caption);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, palette_caption);
    gtk_widget_class_bind_template_child(widget, ZpTileEditor, picker_caption);
}

static ZpPixelView *add_view(AdwBin *place, const char *name, PixelLayout layout) {
    ZpPixelView *view = zp_pixel_view_new(name, layout);
    adw_bin_set_child(place, GTK_WIDGET(view));
    return view;
}

static void add_inks(ZpTileEditor *self) {
    for (int ink = 0; ink < PALETTE_SIZE; ink++) {
        g_autofree char *name = g_strdup_printf(_("Colour %d"), ink);
        GtkDrawingArea *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 30, NULL);
        gtk_drawing_area_set_draw_func(swatch, draw_ink, GINT_TO_POINTER(ink), NULL);
        self->inks[ink] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", swatch, "tooltip-text",
                                       name, "group", self->inks[0], "focus-on-click", FALSE, NULL);
        widget_set_name(GTK_WIDGET(self->inks[ink]), name);
        gtk_box_append(self->ink_box, GTK_WIDGET(self->inks[ink]));
        signal_follow(self->inks[ink], "toggled", on_ink_toggled, self);
    }
    gtk_toggle_button_set_active(self->inks[PALETTE_SIZE - 1], TRUE);
}

static void listen_to_canvas(ZpTileEditor *self) {
    GtkGesture *drag = gtk_gesture_drag_new(), *pick = gtk_gesture_click_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(pick), GDK_BUTTON_SECONDARY);
    signal_follow(drag, "drag-update", draw_on, self);
    signal_follow(drag, "drag-end", on_drag_end, self);
    signal_follow(pick, "pressed", on_pick, self);
    signal_follow(keys, "key-pressed", on_canvas_key, self);
    signal_follow(self->canvas, "cell-activated", on_canvas_activated, self);
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), GTK_EVENT_CONTROLLER(pick));
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), keys);
}

static void zp_tile_editor_init(ZpTileEditor *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->undos = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    self->redos = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    self->canvas = add_view(self->canvas_place, _("Drawing"), (PixelLayout){1, 1});
    self->overview = add_view(
        self->sheet_place, _("Tile Sheet"),
        (PixelLayout){SHEET_WIDTH, SHEET_WIDTH, TILE_SIDE, TILE_SIDE, false, over_sheet, self});
    self->palettes = add_view(self->palettes_place, _("Palettes"),
                              (PixelLayout){ACROSS, PALETTES_SIZE / ACROSS, PALETTE_SIZE, 1, true});
    self->picker = add_view(self->picker_place, _("The Console’s Colours"),
                            (PixelLayout){ACROSS, MASTER_COLOURS / ACROSS, 1, 1, true});
    for (int colour = 0; colour < MASTER_COLOURS; colour++)
        zp_pixel_view_edit(self->picker)[colour] = nes_colour(colour);
    add_inks(self);
    listen_to_canvas(self);
    on_size_toggled(self);
    zp_tile_editor_set_palettes(self, NULL, 0, NULL);
    signal_follow(self->large, "toggled", on_size_toggled, self);
    signal_follow(self->tables, "notify::selected", on_table_chosen, self);
    signal_follow(self->page, "value-changed", refresh, self);
    signal_follow(self->overview, "cell-changed", refresh, self);
    signal_follow(self->overview, "cell-activated", on_tile_activated, self);
    signal_follow(self->palettes, "cell-changed", refresh, self);
    signal_follow(self->picker, "map", on_picker_shown, self);
    signal_follow(self->picker, "cell-changed", on_picker_moved, self);
    signal_follow(self->picker, "cell-activated", on_picker_activated, self);
}
