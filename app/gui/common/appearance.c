#include "app/gui/common/appearance.h"

#include "app/core/setup.h"
#include "app/gui/common/column.h"
#include "app/gui/common/signals.h"

static GtkCssProvider *zoom_style;
static int zoom = ZOOM_NORMAL;

/* Just above GtkSourceView's own style sheet. */
static void add_style(GtkCssProvider *style) {
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

void appearance_init(void) {
    g_autofree char *styles = setup_installed_path("zeropage/styles");
    gtk_source_language_manager_prepend_search_path(gtk_source_language_manager_get_default(),
                                                    "resource://" RESOURCE_PATH "/editor/");
    gtk_source_style_scheme_manager_prepend_search_path(
        gtk_source_style_scheme_manager_get_default(), styles);

    g_type_ensure(ZP_TYPE_COLUMN);
    zoom_style = gtk_css_provider_new();
    add_style(zoom_style);

    /* Without a compositor, whatever a popover leaves transparent is drawn black. */
    if (!gdk_display_is_composited(gdk_display_get_default())) {
        g_autoptr(GtkCssProvider) opaque = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(opaque, RESOURCE_PATH "/style-opaque.css");
        add_style(opaque);
    }
}

static void follow_style(GtkSourceBuffer *buffer) {
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                   gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "zeropage-dark" : "zeropage-light"));
}

void appearance_colour_source(GtkSourceBuffer *buffer) {
    gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                               gtk_source_language_manager_get_default(), "ca65"));
    follow_style(buffer);
    signal_follow(adw_style_manager_get_default(), "notify::dark", follow_style, buffer);
}

void appearance_set_zoom(int percent) {
    percent = CLAMP(percent, ZOOM_LEAST, ZOOM_MOST);
    if (percent == zoom)
        return;
    zoom = percent;
    g_autofree char *rule = g_strdup_printf(".zoomable { font-size: %d%%; }", zoom);
    gtk_css_provider_load_from_data(zoom_style, rule, -1);
}

int appearance_get_zoom(void) {
    return zoom;
}

GdkRGBA appearance_colour(GtkWidget *widget, const char *name) {
    GdkRGBA colour = {0};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    return colour;
}

int appearance_step_zoom(const char *way) {
    int step = g_str_equal(way, "in") ? ZOOM_STEP : -ZOOM_STEP;
    appearance_set_zoom(g_str_equal(way, "reset") ? ZOOM_NORMAL : appearance_get_zoom() + step);
    return appearance_get_zoom();
}

void appearance_set_style(const char *style) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                       : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}
