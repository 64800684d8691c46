#include "app/gui/exercise/verdict_bar.h"

#include "app/core/verdict_text.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

struct _ZpVerdictBar {
    GtkBox parent_instance;
    GtkImage *status;
    GtkLabel *headline, *summary;
    GtkWidget *recorded, *play, *check, *next;
};

G_DEFINE_FINAL_TYPE(ZpVerdictBar, zp_verdict_bar, GTK_TYPE_BOX)

static void say(ZpVerdictBar *self, Status status, const char *headline, const char *summary) {
    status_show(self->status, status);
    gtk_label_set_text(self->headline, headline);
    label_show(self->summary, summary);
    gtk_widget_hide(self->recorded);
    widget_set_name(GTK_WIDGET(self), headline);
    /* A screen reader speaks a new description of whatever has the focus. */
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->check), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   headline, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->next), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   headline, -1);
    widget_set_style(GTK_WIDGET(self), "passed", status == STATUS_PASSED);
}

/* Once a pass is on record, the way on takes the place of Check. */
static void offer(ZpVerdictBar *self, const Exercise *exercise, bool done) {
    bool follow = done && gtk_widget_is_focus(self->check);
    gtk_widget_set_visible(self->play, exercise->game != NULL);
    gtk_widget_set_visible(self->next, done);
    if (follow)
        gtk_widget_grab_focus(self->next);
    gtk_widget_set_visible(self->check, !done);
}

void zp_verdict_bar_invite(ZpVerdictBar *self, const Exercise *exercise) {
    if (exercise->quiz)
        say(self, STATUS_TODO, _("Your turn"), _("Answer each question, then press Check."));
    else
        say(self, STATUS_TODO, _("Your turn"), _("What you type is checked as you go."));
    offer(self, exercise, false);
}

void zp_verdict_bar_wait(ZpVerdictBar *self) {
    say(self, STATUS_STARTED, _("Checking…"), _("Your code is being run on each case."));
}

void zp_verdict_bar_show(ZpVerdictBar *self, const Exercise *exercise, const Verdict *verdict,
                         bool recorded) {
    static const Status statuses[] = {[VERDICT_PASS] = STATUS_PASSED,
                                      [VERDICT_FAIL] = STATUS_FAILED,
                                      [VERDICT_ERROR] = STATUS_ERROR};
    g_autofree char *headline = verdict_headline(verdict);
    g_autofree char *summary = verdict_summary(exercise, verdict);
    say(self, statuses[verdict->kind], headline, summary);
    gtk_widget_set_visible(self->recorded, recorded);
    offer(self, exercise, verdict->kind == VERDICT_PASS);
}

const char *zp_verdict_bar_get_headline(ZpVerdictBar *self) {
    return gtk_label_get_text(self->headline);
}

static void zp_verdict_bar_class_init(ZpVerdictBarClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_STATUS);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/exercise/verdict_bar.ui");
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, status);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, headline);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, summary);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, recorded);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, play);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, check);
    gtk_widget_class_bind_template_child(widget, ZpVerdictBar, next);
}

static void zp_verdict_bar_init(ZpVerdictBar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
