#include "app/gui/lesson/figure.h"

#include "app/gui/common/column.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "app/gui/play/screen.h"
#include "app/gui/shell/window.h"
#include "content/markdown.h"

#include <glib/gi18n-lib.h>

enum { WIDEST_DRAWING = 1400 };

typedef struct {
    char *path, *description;
    GdkPixbuf *pixels;
    int width;
} Image;

static void image_work(void *data) {
    Image *image = data;
    GdkPixbufFormat *format = gdk_pixbuf_get_file_info(image->path, &image->width, NULL);
    if (!format)
        return;
    /* A drawing is made at twice its size, to stay sharp when it is shrunk to fit. */
    int width = image->width * (gdk_pixbuf_format_is_scalable(format) ? 2 : 1);
    image->pixels =
        gdk_pixbuf_new_from_file_at_size(image->path, MIN(width, WIDEST_DRAWING), -1, NULL);
}

/* Not a texture, which GTK's cairo renderer converts again for every frame of the window. */
static GdkPaintable *paintable_new(const GdkPixbuf *pixels) {
    graphene_rect_t area =
        GRAPHENE_RECT_INIT(0, 0, gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels));
    GtkSnapshot *snapshot = gtk_snapshot_new();
    cairo_t *canvas = gtk_snapshot_append_cairo(snapshot, &area);
    gdk_cairo_set_source_pixbuf(canvas, pixels, 0, 0);
    cairo_paint(canvas);
    cairo_destroy(canvas);
    return gtk_snapshot_free_to_paintable(snapshot, &area.size);
}

static void image_done(void *clamp, void *data) {
    Image *image = data;
    if (!image->pixels)
        return;
    g_autoptr(GdkPaintable) paintable = paintable_new(image->pixels);
    GtkWidget *picture = gtk_picture_new_for_paintable(paintable);
    widget_set_name(picture, image->description);
    gtk_widget_set_overflow(picture, GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(picture, "figure");
    g_object_set(clamp, "child", picture, "maximum-size", image->width, "tightening-threshold",
                 image->width, NULL);
}

static void image_free(void *data) {
    Image *image = data;
    g_free(image->path);
    g_free(image->description);
    g_clear_object(&image->pixels);
    g_free(image);
}

GtkWidget *figure_new_for_image(const Lesson *lesson, cmark_node *node) {
    static const JobKind kind = {image_work, image_done, image_free};
    Image *image = g_new0(Image, 1);
    image->description = markdown_plain(node);
    GtkWidget *clamp =
        g_object_new(ADW_TYPE_CLAMP, "child", paragraph_new(image->description, "secondary"), NULL);
    if (lesson && lesson_follow(lesson, cmark_node_get_url(node), &image->path) == LINK_FILE)
        job_start(LANE_ENGINE, &kind, clamp, image);
    else
        image_free(image);
    return clamp;
}

typedef struct {
    Page *page;
    const Block *block;
    GBytes *picture;
    Program *program;
} Shot;

static void shot_free(void *data) {
    Shot *shot = data;
    page_unref(shot->page);
    g_clear_pointer(&shot->picture, g_bytes_unref);
    g_clear_pointer(&shot->program, program_unref);
    g_free(shot);
}

static void start_shot(const JobKind *kind, GtkWidget *owner, Page *page, const Block *block) {
    job_start(LANE_ENGINE, kind, owner, g_memdup2(&(Shot){page_ref(page), block}, sizeof(Shot)));
}

static void picture_work(void *data) {
    Shot *shot = data;
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    shot->picture = block_picture(shot->block, ignored);
}

static void picture_done(void *screen, void *data) {
    Shot *shot = data;
    if (shot->picture)
        zp_screen_show(screen, g_bytes_get_data(shot->picture, NULL));
}

static void program_work(void *data) {
    Shot *shot = data;
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    shot->program = block_program(shot->block, ignored);
}

static char *title_of(const Block *block) {
    return block->game ? g_strdup(block->game->title) : g_path_get_basename(block->source);
}

static void program_done(void *button, void *data) {
    Shot *shot = data;
    g_autofree char *title = title_of(shot->block);
    if (!gtk_widget_get_root(button))
        return;
    if (shot->program)
        zp_window_play_program(ZP_WINDOW(gtk_widget_get_root(button)), title, shot->program);
    else
        widget_toast(button, _("“%s” does not assemble"), title);
}

static void on_play(GtkWidget *button, const Block *block) {
    static const JobKind kind = {program_work, program_done, shot_free};
    if (block->game)
        gtk_widget_activate_action(button, "win.play-game", "s", block->game->id);
    else
        start_shot(&kind, button, g_object_get_data(G_OBJECT(button), "page"), block);
}

static GtkWidget *play_button_new(Page *page, const Block *block, const char *title) {
    GtkWidget *content = g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name",
                                      "media-playback-start-symbolic", "label", _("Play"), NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "halign", GTK_ALIGN_START, NULL);
    g_autofree char *tip = g_strdup_printf(_("Play %s"), title);
    gtk_widget_set_tooltip_text(button, tip);
    g_object_set_data_full(G_OBJECT(button), "page", page_ref(page), (GDestroyNotify)page_unref);
    g_signal_connect(button, "clicked", G_CALLBACK(on_play), (void *)block);
    return button;
}

GtkWidget *figure_new_for_screen(Page *page, const Block *block) {
    static const JobKind kind = {picture_work, picture_done, shot_free};
    g_autofree char *title = title_of(block);
    g_autofree char *moment =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The screen after %d frame",
                                    "The screen after %d frames", block->frames),
                        block->frames);
    GtkWidget *screen = g_object_new(ZP_TYPE_SCREEN, NULL);
    widget_set_name(screen, moment);
    start_shot(&kind, screen, page, block);

    GtkBox *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 9, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_box_append(words, paragraph_new(title, "heading"));
    gtk_box_append(words, paragraph_new(block->game ? block->game->controls : moment, "secondary"));
    gtk_box_append(words, play_button_new(page, block, title));

    GtkBox *card = g_object_new(GTK_TYPE_BOX, "spacing", 18, NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(card), (const char *[]){"panel", "shot", NULL});
    gtk_box_append(card, screen);
    gtk_box_append(card, zp_column_new(GTK_WIDGET(words)));
    return GTK_WIDGET(card);
}
