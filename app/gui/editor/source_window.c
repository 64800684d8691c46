#include "app/gui/editor/source_window.h"

#include "app/gui/common/appearance.h"
#include "app/gui/editor/editor.h"
#include "engine/base/text.h"

struct _ZpSourceWindow {
    AdwWindow parent_instance;
    ZpEditor *editor;
};

G_DEFINE_FINAL_TYPE(ZpSourceWindow, zp_source_window, ADW_TYPE_WINDOW)

void zp_source_window_present(GtkWidget *widget, Program *program, const char *path, int line) {
    for (size_t i = 0; program && i < program->file_count; i++) {
        if (g_strcmp0(program->files[i].path, path) != 0)
            continue;
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *text = text_from_bytes(program->files[i].bytes);
        ZpSourceWindow *self = g_object_new(zp_source_window_get_type(), "title", name,
                                            "transient-for", gtk_widget_get_root(widget), NULL);
        zp_editor_load(self->editor, path, text);
        zp_editor_set_program(self->editor, program);
        zp_editor_go_to(self->editor, line, 0);
        gtk_window_present(GTK_WINDOW(self));
        return;
    }
}

static void zp_source_window_class_init(ZpSourceWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(ZP_TYPE_EDITOR);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/editor/source_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpSourceWindow, editor);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void zp_source_window_init(ZpSourceWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_text_view_set_editable(GTK_TEXT_VIEW(zp_editor_get_view(self->editor)), FALSE);
}
