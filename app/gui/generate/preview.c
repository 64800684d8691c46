#include "app/gui/generate/preview.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/lesson/document_view.h"

struct _ZpPreview {
    GtkBox parent_instance;
    GtkDropDown *choice;
    ZpDocumentView *lesson, *exercises, *proof;
    GtkPicture *diagram;
    GtkStackPage *diagram_page;
    GPtrArray *lessons; /* of LessonPreview */
    GQuark shown;       /* its id: a new version of that lesson keeps the reader's place */
};

G_DEFINE_FINAL_TYPE(ZpPreview, zp_preview, GTK_TYPE_BOX)

static void show_diagram(ZpPreview *self, GBytes *svg) {
    g_autoptr(GInputStream) stream = svg ? g_memory_input_stream_new_from_bytes(svg) : NULL;
    g_autoptr(GdkPixbuf) pixels = stream ? gdk_pixbuf_new_from_stream(stream, NULL, NULL) : NULL;
    gtk_picture_set_pixbuf(self->diagram, pixels);
    gtk_stack_page_set_visible(self->diagram_page, pixels != NULL);
}

static void show_chosen(ZpPreview *self) {
    guint index = gtk_drop_down_get_selected(self->choice);
    if (!self->lessons || index >= self->lessons->len)
        return;
    const LessonPreview *chosen = self->lessons->pdata[index];
    GQuark id = g_quark_from_string(chosen->id);
    void (*show)(ZpDocumentView *, const char *) =
        id == self->shown ? zp_document_view_revise_text : zp_document_view_show_text;
    self->shown = id;
    show(self->lesson, chosen->text);
    show(self->exercises, chosen->exercises);
    show(self->proof, chosen->proof);
    show_diagram(self, chosen->diagram);
}

void zp_preview_show(ZpPreview *self, GPtrArray *lessons) {
    guint chosen = gtk_drop_down_get_selected(self->choice);
    g_clear_pointer(&self->lessons, g_ptr_array_unref);
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    for (guint i = 0; i < lessons->len; i++)
        gtk_string_list_append(titles, ((LessonPreview *)lessons->pdata[i])->title);
    gtk_drop_down_set_model(self->choice, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->choice, chosen < lessons->len ? chosen : 0);
    gtk_widget_set_visible(GTK_WIDGET(self->choice), lessons->len > 1);
    self->lessons = lessons;
    show_chosen(self);
}

static void zp_preview_dispose(GObject *object) {
    g_clear_pointer(&ZP_PREVIEW(object)->lessons, g_ptr_array_unref);
    G_OBJECT_CLASS(zp_preview_parent_class)->dispose(object);
}

static void zp_preview_class_init(ZpPreviewClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_preview_dispose;
    g_type_ensure(ZP_TYPE_DOCUMENT_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/generate/preview.ui");
    gtk_widget_class_bind_template_child(widget, ZpPreview, choice);
    gtk_widget_class_bind_template_child(widget, ZpPreview, lesson);
    gtk_widget_class_bind_template_child(widget, ZpPreview, exercises);
    gtk_widget_class_bind_template_child(widget, ZpPreview, proof);
    gtk_widget_class_bind_template_child(widget, ZpPreview, diagram);
    gtk_widget_class_bind_template_child(widget, ZpPreview, diagram_page);
}

static void zp_preview_init(ZpPreview *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    signal_follow(self->choice, "notify::selected", show_chosen, self);
}
