#include "app/gui/lesson/reference_page.h"

#include "app/gui/common/appearance.h"
#include "app/gui/lesson/document_view.h"
#include "content/reference.h"

#include <glib/gi18n-lib.h>

struct _ZpReferencePage {
    GtkBox parent_instance;
    ZpDocumentView *document;
    GtkWidget *index_button;
};

G_DEFINE_FINAL_TYPE(ZpReferencePage, zp_reference_page, GTK_TYPE_BOX)

static char *index_text(void) {
    static const char *const headings[] = {
        [REFERENCE_INSTRUCTION] = N_("Instructions"),
        [REFERENCE_REGISTER] = N_("The console’s registers"),
        [REFERENCE_DIRECTIVE] = N_("The assembler’s directives"),
    };
    size_t count;
    const Reference *entries = reference_all(&count);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# %s\n", _("Reference"));
    for (const Reference *entry = entries; entry < entries + count; entry++) {
        if (entry == entries || entry->kind != entry[-1].kind)
            g_string_append_printf(text, "\n## %s\n\n", _(headings[entry->kind]));
        g_string_append_printf(text, "- [**%s**](" REFERENCE_LINK "%s)  %s\n", entry->name,
                               entry->name, reference_title(entry));
    }
    return g_string_free(text, FALSE);
}

static char *entry_text(const Reference *entry) {
    g_autofree char *description = reference_describe(entry, TRUE);
    return g_strdup_printf("# %s\n\n### %s\n\n%s", entry->name, reference_title(entry),
                           description);
}

void zp_reference_page_show(ZpReferencePage *self, const char *name) {
    const Reference *entry = reference_find(name);
    g_autofree char *text = entry ? entry_text(entry) : index_text();
    zp_document_view_show_text(self->document, text);
    gtk_widget_set_visible(self->index_button, entry != NULL);
}

static gboolean zp_reference_page_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(ZP_REFERENCE_PAGE(widget)->document));
}

static void zp_reference_page_class_init(ZpReferencePageClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->grab_focus = zp_reference_page_grab_focus;
    g_type_ensure(ZP_TYPE_DOCUMENT_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/lesson/reference_page.ui");
    gtk_widget_class_bind_template_child(widget, ZpReferencePage, document);
    gtk_widget_class_bind_template_child(widget, ZpReferencePage, index_button);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "win.show-lesson", NULL);
}

static void zp_reference_page_init(ZpReferencePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
