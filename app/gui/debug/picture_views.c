/* The screen, and the PPU's memories as pictures. */
#include "app/gui/common/widgets.h"
#include "app/gui/debug/pixel_view.h"
#include "app/gui/debug/views.h"
#include "app/gui/play/keymap.h"
#include "app/gui/play/screen.h"
#include "engine/debug/pictures.h"

#include <glib/gi18n-lib.h>

/* A picture, over a line or two about the cell that is chosen in it. */
typedef struct {
    ZpPixelView *picture;
    GtkLabel *detail;
} Viewer;

static void viewer_init(Viewer *viewer, const char *name, PixelLayout layout) {
    viewer->picture = zp_pixel_view_new(name, layout);
    gtk_widget_set_vexpand(GTK_WIDGET(viewer->picture), TRUE);
    g_signal_connect(viewer->picture, "cell-changed", G_CALLBACK(view_refresh), NULL);
    /* Its lines do not wrap, so that the picture keeps its size as the pointer moves. */
    viewer->detail = g_object_new(GTK_TYPE_LABEL, "justify", GTK_JUSTIFY_CENTER, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(viewer->detail), "numeric");
}

G_GNUC_PRINTF(2, 3) static void viewer_say(const Viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gtk_label_set_text(viewer->detail, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(viewer->picture),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

/* The screen */

typedef struct {
    ZpScreen *screen;
    GtkWidget *pad;
    GtkToggleButton *buttons[BUTTON_COUNT];
} ScreenView;

static void on_button_toggled(GtkWidget *button, const ScreenView *view) {
    guint held = 0;
    for (int bit = 0; bit < BUTTON_COUNT; bit++)
        held |= gtk_toggle_button_get_active(view->buttons[bit]) << bit;
    gtk_widget_activate_action(button, "debug.hold", "u", held);
}

static void on_screen_pressed(GtkWidget *screen) {
    gtk_widget_activate_action(screen, "debug.take-pad", NULL);
}

static GtkWidget *create_screen(void *state) {
    static const char *const arrows[] = {"→", "←", "↓", "↑"};
    static const int order[] = {BUTTON_LEFT,   BUTTON_UP,    BUTTON_DOWN, BUTTON_RIGHT,
                                BUTTON_SELECT, BUTTON_START, BUTTON_B,    BUTTON_A};
    ScreenView *view = state;
    view->screen = g_object_new(ZP_TYPE_SCREEN, "vexpand", TRUE, NULL);
    widget_set_name(GTK_WIDGET(view->screen), _("The picture as far as it is drawn"));
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_screen_pressed), view->screen);
    gtk_widget_add_controller(GTK_WIDGET(view->screen), GTK_EVENT_CONTROLLER(click));

    view->pad = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "css-classes",
                             (const char *[]){"linked", "debug-pad", NULL}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        int bit = order[i];
        GtkWidget *button = gtk_toggle_button_new_with_label(
            bit <= BUTTON_UP ? arrows[bit] : keymap_button_name(bit));
        g_autofree char *name = g_strdup_printf(_("Hold %s"), keymap_button_name(bit));
        gtk_widget_set_tooltip_text(button, name);
        widget_set_name(button, name);
        g_signal_connect(button, "toggled", G_CALLBACK(on_button_toggled), view);
        gtk_box_append(GTK_BOX(view->pad), button);
        view->buttons[bit] = GTK_TOGGLE_BUTTON(button);
    }
    return view_column_new(GTK_WIDGET(view->screen), view->pad, NULL);
}

static void show_screen(void *state, Debugger *debugger) {
    ScreenView *view = state;
    zp_screen_show(view->screen, nes_rgb(debugger_probe(debugger)->nes));
    gtk_widget_set_visible(view->pad, debugger_is_live(debugger));
}

const DebugView screen_view = {"screen",           N_("Screen"),  true,       true,
                               sizeof(ScreenView), create_screen, show_screen};

/* Sprites */

typedef struct {
    Viewer viewer;
    ZpPixelView *screen;
    Sprite chosen;
} SpritesView;

static void mark_sprite(void *data, cairo_t *canvas, double scale_x, double scale_y) {
    const Sprite *sprite = &((SpritesView *)data)->chosen;
    if (sprite->hidden)
        return;
    cairo_rectangle(canvas, sprite->x * scale_x - 2, (sprite->y + 1) * scale_y - 2, 8 * scale_x + 4,
                    sprite->height * scale_y + 4);
    canvas_stroke_outlined(canvas, 1, 1, 1);
}

static GtkWidget *create_sprites(void *state) {
    SpritesView *view = state;
    viewer_init(
        &view->viewer, _("The 64 sprites"),
        (PixelLayout){SPRITES_WIDTH, SPRITES_HEIGHT, SPRITE_CELL_WIDTH, SPRITE_CELL_HEIGHT});
    g_object_set(view->viewer.picture, "vexpand", FALSE, "height-request", 2 * SPRITES_HEIGHT,
                 NULL);
    view->screen = zp_pixel_view_new(
        _("Where the sprite is on the screen"),
        (PixelLayout){NES_WIDTH, NES_HEIGHT, .overlay = mark_sprite, .data = view});
    g_object_set(view->screen, "vexpand", TRUE, "focusable", FALSE, NULL);
    return view_column_new(GTK_WIDGET(view->viewer.picture), view->viewer.detail, view->screen,
                           NULL);
}

static void show_sprites(void *state, Debugger *debugger) {
    static const char *const flips[] = {N_("Not flipped"), N_("Flipped across"),
                                        N_("Flipped upside down"), N_("Flipped both ways")};
    SpritesView *view = state;
    const Nes *nes = debugger_probe(debugger)->nes;
    picture_sprites(nes, zp_pixel_view_edit(view->viewer.picture));
    memcpy(zp_pixel_view_edit(view->screen), nes_rgb(nes), sizeof(uint32_t[NES_HEIGHT][NES_WIDTH]));
    Cell cell = zp_pixel_view_get_cell(view->viewer.picture);
    int index = cell.row * SPRITES_ACROSS + cell.column;
    Sprite sprite = view->chosen = picture_sprite(nes, index);
    viewer_say(&view->viewer, _("Sprite %d: x %d, y %d, tile $%02X, palette %d\n%s · %s"), index,
               sprite.x, sprite.y, sprite.tile, sprite.palette,
               _(flips[sprite.flip_x + 2 * sprite.flip_y]),
               sprite.hidden   ? _("Hidden below the screen")
               : sprite.behind ? _("Behind the background")
                               : _("In front of the background"));
}

const DebugView sprites_view = {"sprites",           N_("Sprites"),  true,        true,
                                sizeof(SpritesView), create_sprites, show_sprites};

/* The background */

typedef struct {
    Viewer viewer;
    int scroll_x, scroll_y;
} BackgroundView;

/* The window wraps round both edges, so it is drawn in each place where a part of it may be. */
static void mark_scroll(void *data, cairo_t *canvas, double scale_x, double scale_y) {
    const BackgroundView *view = data;
    for (int wraps = 0; wraps < 4; wraps++)
        cairo_rectangle(canvas, (view->scroll_x - wraps % 2 * NAMETABLES_WIDTH) * scale_x + 1,
                        (view->scroll_y - (wraps > 1) * NAMETABLES_HEIGHT) * scale_y + 1,
                        NES_WIDTH * scale_x - 2, NES_HEIGHT * scale_y - 2);
    canvas_stroke_outlined(canvas, 1, 0.85, 0.2);
}

static GtkWidget *create_background(void *state) {
    BackgroundView *view = state;
    viewer_init(&view->viewer, _("The four nametables"),
                (PixelLayout){NAMETABLES_WIDTH, NAMETABLES_HEIGHT, 8, 8, false, mark_scroll, view});
    return view_column_new(GTK_WIDGET(view->viewer.picture), view->viewer.detail, NULL);
}

static void show_background(void *state, Debugger *debugger) {
    BackgroundView *view = state;
    const Nes *nes = debugger_probe(debugger)->nes;
    picture_nametables(nes, zp_pixel_view_edit(view->viewer.picture));
    view->scroll_x = nes_video(nes).frame_scroll_x;
    view->scroll_y = nes_video(nes).frame_scroll_y;
    Cell at = zp_pixel_view_get_cell(view->viewer.picture);
    BackgroundCell cell = picture_background_cell(nes, at.column, at.row);
    viewer_say(
        &view->viewer,
        _("Column %d, row %d at $%04X: tile $%02X, palette %d from $%04X\nThe yellow frame is the screen, scrolled to %d, %d"),
        at.column % 32, at.row % 30, cell.address, cell.tile, cell.palette, cell.attribute_address,
        view->scroll_x, view->scroll_y);
}

const DebugView background_view = {"background",           N_("Background"),  true,           true,
                                   sizeof(BackgroundView), create_background, show_background};

/* Tiles and palettes */

typedef struct {
    Viewer tiles, palettes;
} TilesView;

static void mark_palettes(G_GNUC_UNUSED void *data, cairo_t *canvas, double scale_x,
                          double scale_y) {
    for (int palette = 0; palette < 8; palette++)
        cairo_rectangle(canvas, palette % 4 * 4 * scale_x, (palette > 3) * scale_y, 4 * scale_x,
                        scale_y);
    cairo_set_source_rgb(canvas, 0.5, 0.5, 0.5);
    cairo_stroke(canvas);
}

static void part_tables(G_GNUC_UNUSED void *data, cairo_t *canvas, double scale_x, double scale_y) {
    cairo_rectangle(canvas, PATTERNS_WIDTH * scale_x / 2 - 1, 0, 2, PATTERNS_HEIGHT * scale_y);
    cairo_set_source_rgb(canvas, 0.5, 0.5, 0.5);
    cairo_fill(canvas);
}

static GtkWidget *create_tiles(void *state) {
    TilesView *view = state;
    viewer_init(&view->tiles, _("The two pattern tables"),
                (PixelLayout){PATTERNS_WIDTH, PATTERNS_HEIGHT, 8, 8, false, part_tables});
    viewer_init(&view->palettes, _("The eight palettes"),
                (PixelLayout){PALETTES_WIDTH, PALETTES_HEIGHT, 1, 1, false, mark_palettes});
    g_object_set(view->palettes.picture, "vexpand", FALSE, "height-request", 48, NULL);
    return view_column_new(GTK_WIDGET(view->tiles.picture), view->tiles.detail,
                           view->palettes.picture, view->palettes.detail, NULL);
}

/* The tiles are drawn in the palette of the colour that is chosen. */
static void show_tiles(void *state, Debugger *debugger) {
    TilesView *view = state;
    const Nes *nes = debugger_probe(debugger)->nes;
    Cell colour = zp_pixel_view_get_cell(view->palettes.picture);
    int entry = colour.row * PALETTES_WIDTH + colour.column;
    picture_palettes(nes, zp_pixel_view_edit(view->palettes.picture));
    picture_patterns(nes, entry / 4, zp_pixel_view_edit(view->tiles.picture));
    viewer_say(&view->palettes,
               colour.row ? _("Sprite palette %d, colour %d at $%04X: $%02X")
                          : _("Background palette %d, colour %d at $%04X: $%02X"),
               colour.column / 4, entry % 4, 0x3F00 + entry,
               nes_peek_ppu(nes, 0x3F00 + entry) & 0x3F);
    Cell tile = zp_pixel_view_get_cell(view->tiles.picture);
    int table = tile.column / 16, number = tile.row * 16 + tile.column % 16;
    viewer_say(&view->tiles, _("Tile $%02X of pattern table %d, at $%04X"), number, table,
               table * 0x1000 + number * 16);
}

const DebugView tiles_view = {"tiles",           N_("Tiles"),  true,      true,
                              sizeof(TilesView), create_tiles, show_tiles};
