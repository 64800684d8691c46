#include "app/gui/common/diagnostic_list.h"

#include "app/gui/common/column.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

enum { MOST_SHOWN = 8 };

struct _ZpDiagnosticList {
    GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE(ZpDiagnosticList, zp_diagnostic_list, GTK_TYPE_BOX)

static guint line_signal;

static void on_go(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *parameter) {
    const char *file;
    int line;
    g_variant_get(parameter, "(&si)", &file, &line);
    g_signal_emit(widget, line_signal, 0, file, line);
}

static GtkWidget *place_button_new(Span span, const char *home) {
    g_autofree char *name = g_path_get_basename(span.file);
    g_autofree char *label = g_strcmp0(span.file, home) == 0
                                 ? g_strdup_printf(_("Line %d"), span.line)
                                 : g_strdup_printf("%s:%d", name, span.line);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(button, "small");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "(si)", span.file, span.line);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "diagnostic.go");
    return button;
}

static GtkWidget *row_new(const Diagnostic *diagnostic, const char *home) {
    static const struct {
        const char *icon, *name;
    } looks[] = {
        [SEVERITY_NOTE] = {"dialog-information-symbolic", N_("Note")},
        [SEVERITY_WARNING] = {"zp-mark-warning", N_("Warning")},
        [SEVERITY_ERROR] = {"zp-mark-error", N_("Error")},
    };
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name", looks[diagnostic->severity].icon,
                                   "valign", GTK_ALIGN_START, "margin-top", 3, NULL);
    widget_set_name(icon, _(looks[diagnostic->severity].name));

    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(words),
                   markup_show_message(paragraph_new(NULL, NULL), diagnostic->message));
    if (diagnostic->fix)
        gtk_box_append(GTK_BOX(words),
                       markup_show_message(paragraph_new(NULL, "secondary"), diagnostic->fix));

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
    gtk_box_append(GTK_BOX(row), icon);
    gtk_box_append(GTK_BOX(row), zp_column_new(words));
    if (diagnostic->span.file && diagnostic->span.line > 0)
        gtk_box_append(GTK_BOX(row), place_button_new(diagnostic->span, home));
    return row;
}

void zp_diagnostic_list_show(ZpDiagnosticList *self, const Diagnostics *list, const char *home) {
    guint count = list ? list->len : 0;
    box_clear(GTK_BOX(self));
    for (guint i = 0; i < MIN(count, MOST_SHOWN); i++)
        gtk_box_append(GTK_BOX(self), row_new(list->pdata[i], home));
    if (count > MOST_SHOWN) {
        guint more = count - MOST_SHOWN;
        g_autofree char *text = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "There is %u more.", "There are %u more.", more), more);
        gtk_box_append(GTK_BOX(self), paragraph_new(text, "secondary"));
    }
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

static void zp_diagnostic_list_class_init(ZpDiagnosticListClass *class) {
    line_signal = signal_new(class, "line-activated", G_TYPE_STRING, G_TYPE_INT);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "diagnostic.go", "(si)", on_go);
}

static void zp_diagnostic_list_init(ZpDiagnosticList *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 9, "visible", FALSE,
                 NULL);
}
