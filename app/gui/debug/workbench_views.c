/* The right half of the workbench: a list of views, of which one is on show. */
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"
#include "app/gui/debug/workbench_private.h"

#include <glib/gi18n-lib.h>

enum { FRAMES_BETWEEN_VIEWS = 6 };

/* The failure map is the one view that is of a verdict and not of a debugger. */
static const DebugView map_view = {"map", N_("Map")};

static const DebugView *const views[] = {
    &variables_view, &trace_view,  &stack_view,   &memory_view,     &watch_view, &timing_view,
    &map_view,       &screen_view, &sprites_view, &background_view, &tiles_view, &findings_view,
};

static GtkListBoxRow *row_of(ZpWorkbench *self, const DebugView *view) {
    int index = 0;
    while (views[index] != view)
        index++;
    return gtk_list_box_get_row_at_index(self->view_list, index);
}

static const DebugView *chosen_view(ZpWorkbench *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->view_list);
    return views[row ? gtk_list_box_row_get_index(row) : 0];
}

static void show_monitor(ZpWorkbench *self) {
    const Nes *nes = debugger_probe(self->debugger)->nes;
    size_t count;
    nes_misuses(nes, &count);
    g_autofree char *title =
        count ? g_strdup_printf(_("Warnings (%zu)"), count) : g_strdup(_(findings_view.title));
    GtkLabel *label = GTK_LABEL(gtk_list_box_row_get_child(row_of(self, &findings_view)));
    if (!g_str_equal(title, gtk_label_get_text(label)))
        gtk_label_set_text(label, title);
    memcpy(zp_pixel_view_edit(self->monitor), nes_rgb(nes),
           sizeof(uint32_t[NES_HEIGHT][NES_WIDTH]));
}

void workbench_show_view(ZpWorkbench *self) {
    const DebugView *view = chosen_view(self);
    if (!self->debugger)
        return;
    GtkWidget *page = gtk_stack_get_child_by_name(self->views, view->name);
    if (!page) {
        void *state = g_malloc0(view->state_size);
        page = view->create(state);
        g_object_set_data_full(G_OBJECT(page), "state", state, g_free);
        gtk_stack_add_named(self->views, page, view->name);
    }
    if (view->show)
        view->show(g_object_get_data(G_OBJECT(page), "state"), self->debugger);
    gtk_stack_set_visible_child(self->views, page);
    show_monitor(self);
}

void workbench_show_play(ZpWorkbench *self) {
    const DebugView *view = chosen_view(self);
    bool due = ++self->frames_shown % FRAMES_BETWEEN_VIEWS == 0;
    if (view == &screen_view || (due && view->follows_play))
        workbench_show_view(self);
    else
        show_monitor(self);
    if (due)
        workbench_show_clock(self);
}

void workbench_offer_views(ZpWorkbench *self, bool afresh) {
    bool has_map = gtk_widget_get_visible(GTK_WIDGET(self->map));
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        gtk_widget_set_visible(GTK_WIDGET(row_of(self, views[i])),
                               views[i] == &map_view ? has_map
                                                     : !views[i]->needs_console ||
                                                           debugger_has_console(self->debugger));
    if (afresh || !gtk_widget_get_visible(GTK_WIDGET(row_of(self, chosen_view(self)))))
        gtk_list_box_select_row(
            self->view_list,
            row_of(self, debugger_is_live(self->debugger) ? &screen_view : &variables_view));
}

void workbench_turn_view(ZpWorkbench *self, int way) {
    int count = G_N_ELEMENTS(views);
    GtkListBoxRow *row = row_of(self, chosen_view(self));
    do
        row = row_of(self, views[(gtk_list_box_row_get_index(row) + way + count) % count]);
    while (!gtk_widget_get_visible(GTK_WIDGET(row)));
    gtk_list_box_select_row(self->view_list, row);
    gtk_widget_grab_focus(GTK_WIDGET(row));
}

void workbench_init_views(ZpWorkbench *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(views[i]->title), "xalign", 0.0,
                                        "width-chars", 11, NULL);
        gtk_list_box_append(self->view_list, label);
        widget_set_name(gtk_widget_get_parent(label), _(views[i]->title));
    }
    gtk_list_box_row_set_header(row_of(self, &screen_view),
                                gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    signal_follow(self->view_list, "row-selected", workbench_show_view, self);
    zp_failure_map_make_large(self->map);

    self->monitor = zp_pixel_view_new(_("Game screen, which takes the keys"),
                                      (PixelLayout){NES_WIDTH, NES_HEIGHT});
    gtk_widget_set_size_request(GTK_WIDGET(self->monitor), NES_WIDTH * 3 / 8, NES_HEIGHT * 3 / 8);
    gtk_widget_add_css_class(GTK_WIDGET(self->monitor), "monitor");
    adw_bin_set_child(self->monitor_place, GTK_WIDGET(self->monitor));
}
