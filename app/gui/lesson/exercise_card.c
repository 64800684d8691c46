#include "app/gui/lesson/exercise_card.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

struct _ZpExerciseCard {
    GtkButton parent_instance;
    GtkImage *status;
    GtkLabel *kicker, *title;
    const Exercise *exercise;
};

G_DEFINE_FINAL_TYPE(ZpExerciseCard, zp_exercise_card, GTK_TYPE_BUTTON)

static void refresh(ZpExerciseCard *self, ZpSession *session) {
    Status status = status_of_exercise(session, self->exercise);
    g_autofree char *kicker = status_describe_exercise(session, self->exercise);
    /* Translators: an exercise's title, and a word such as "Passed". */
    g_autofree char *name =
        g_strdup_printf(_("Exercise: %s. %s"), self->exercise->title, status_name(status));
    status_show(self->status, status);
    gtk_label_set_text(self->kicker, kicker);
    widget_set_name(GTK_WIDGET(self), name);
}

GtkWidget *zp_exercise_card_new(ZpSession *session, const Exercise *exercise) {
    ZpExerciseCard *self = g_object_new(zp_exercise_card_get_type(), NULL);
    self->exercise = exercise;
    gtk_label_set_text(self->title, exercise->title);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "s", exercise->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self), "win.exercise");
    signal_follow(session, "progress-changed", refresh, self);
    refresh(self, session);
    return GTK_WIDGET(self);
}

static void zp_exercise_card_class_init(ZpExerciseCardClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/lesson/exercise_card.ui");
    gtk_widget_class_bind_template_child(widget, ZpExerciseCard, status);
    gtk_widget_class_bind_template_child(widget, ZpExerciseCard, kicker);
    gtk_widget_class_bind_template_child(widget, ZpExerciseCard, title);
}

static void zp_exercise_card_init(ZpExerciseCard *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
