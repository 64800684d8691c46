#include "app/gui/class/form.h"

#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *owner, *inputs[FORM_MOST_FIELDS + 1];
    FormAccepted accepted;
    GtkLabel *refusal;
} Inputs;

void drop_down_set_name(GtkDropDown *choice, const char *name) {
    widget_set_name(GTK_WIDGET(choice), name);
    widget_set_name(gtk_widget_get_first_child(GTK_WIDGET(choice)), name);
}

static GtkWidget *input_new(const Field *field) {
    if (!field->choices)
        return g_object_new(GTK_TYPE_ENTRY, "text", field->value ? field->value : "",
                            "placeholder-text", field->example, "activates-default", TRUE, NULL);
    GtkStringList *list = gtk_string_list_new(field->choices);
    if (field->value && !g_strv_contains(field->choices, field->value))
        gtk_string_list_splice(list, 0, 0, (const char *[]){field->value, NULL});
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(list), NULL);
    drop_down_set_name(GTK_DROP_DOWN(choice), field->label);
    for (guint i = 0; field->choices[i]; i++)
        if (g_strcmp0(field->choices[i], field->value) == 0)
            gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), i);
    return choice;
}

static char *value_of(GtkWidget *input) {
    if (GTK_IS_ENTRY(input))
        return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(input))));
    GtkStringObject *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(input));
    return g_strdup(item ? gtk_string_object_get_string(item) : "");
}

static void on_response(GtkWindow *dialog, const char *response, const Inputs *inputs) {
    if (g_str_equal(response, "close")) {
        gtk_window_destroy(dialog);
        return;
    }
    g_auto(GStrv) values = g_new0(char *, FORM_MOST_FIELDS + 1);
    for (int i = 0; inputs->inputs[i]; i++)
        values[i] = value_of(inputs->inputs[i]);
    inputs->accepted(inputs->owner, dialog, (const char **)values);
}

GtkWindow *form_present(GtkWidget *owner, const Form *form) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    Inputs *inputs = g_new0(Inputs, 1);
    inputs->owner = owner;
    inputs->accepted = form->accepted;
    for (int i = 0; form->fields[i].label; i++) {
        GtkWidget *label = paragraph_new(form->fields[i].label, "secondary");
        gtk_widget_set_margin_top(label, i ? 6 : 0);
        inputs->inputs[i] = input_new(&form->fields[i]);
        widget_set_name(inputs->inputs[i], form->fields[i].label);
        gtk_box_append(GTK_BOX(box), label);
        gtk_box_append(GTK_BOX(box), inputs->inputs[i]);
    }
    inputs->refusal = GTK_LABEL(paragraph_new("", "error"));
    gtk_widget_hide(GTK_WIDGET(inputs->refusal));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(inputs->refusal));
    gtk_widget_set_size_request(box, 380, -1);

    AdwMessageDialog *dialog = widget_ask(owner, form->heading, form->body, _("_Cancel"));
    adw_message_dialog_set_extra_child(dialog, box);
    adw_message_dialog_add_response(dialog, "accept", form->accept);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    g_object_set(dialog, "hide-on-close", TRUE, "destroy-with-parent", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(dialog), "inputs", inputs, g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), inputs);
    /* Enter accepts the form from an entry, and would only open a choice. */
    for (int i = FORM_MOST_FIELDS - 1; i >= 0; i--)
        if (GTK_IS_ENTRY(inputs->inputs[i]))
            gtk_widget_grab_focus(inputs->inputs[i]);
    return GTK_WINDOW(dialog);
}

void form_refuse(GtkWindow *dialog, const char *cause) {
    const Inputs *inputs = g_object_get_data(G_OBJECT(dialog), "inputs");
    label_show(inputs->refusal, cause);
    gtk_window_present(dialog);
}

void details_present(GtkWidget *widget, const char *heading, char *details) {
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", paragraph_new(g_strchomp(details), NULL),
                     "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                     "max-content-height", 320, "width-request", 440, NULL);
    adw_message_dialog_set_extra_child(widget_ask(widget, heading, NULL, _("_Close")), scroller);
}
