#include "app/gui/shell/save_banner.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

struct _ZpSaveBanner {
    AdwBin parent_instance;
    GtkLabel *cause;
    ZpSession *session;
};

G_DEFINE_FINAL_TYPE(ZpSaveBanner, zp_save_banner, ADW_TYPE_BIN)

static void refresh(ZpSaveBanner *self) {
    const char *trouble = zp_session_get_trouble(self->session);
    label_show(self->cause, trouble);
    gtk_widget_set_visible(GTK_WIDGET(self), trouble != NULL);
}

static void on_retry(ZpSaveBanner *self) {
    zp_session_sync(self->session, self, NULL);
}

static void confirm_move(void *owner) {
    ZpSession *session = ZP_SAVE_BANNER(owner)->session;

    g_autofree char *path = setup_profile_path(zp_session_get_setup(session), NULL);
    if (!path || zp_session_get_trouble(session))
        return;
    g_autofree char *shown = g_filename_display_name(path);
    g_autofree char *body = g_strdup_printf(
        _("What you do until this window closes is kept in %s. When the usual place works again, "
          "bring it back with Merge Work, in the main menu."),
        shown);
    widget_alert(owner, _("Your Work Is Saved"), body);
}

static void move_to(GtkWidget *widget, const char *folder) {
    zp_session_move(ZP_SAVE_BANNER(widget)->session, folder);
    zp_session_sync(ZP_SAVE_BANNER(widget)->session, widget, confirm_move);
}

static void on_elsewhere(ZpSaveBanner *self) {
    widget_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Keep Work in This Folder"), NULL, move_to);
}

static void destroy_window(ZpSaveBanner *self) {
    zp_session_back_up(self->session);
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void close_or_ask(void *owner) {
    ZpSaveBanner *self = owner;
    if (!zp_session_has_unsaved_work(self->session)) {
        destroy_window(self);
        return;
    }
    AdwMessageDialog *dialog =
        widget_ask(owner, _("Some Work Is Not Saved"), zp_session_get_trouble(self->session),
                   _("_Keep Working"));
    adw_message_dialog_add_responses(dialog, "discard", _("Close _Anyway"), "elsewhere",
                                     _("_Save Elsewhere…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "elsewhere", ADW_RESPONSE_SUGGESTED);
    signal_follow(dialog, "response::discard", destroy_window, self);
    signal_follow(dialog, "response::elsewhere", on_elsewhere, self);
}

void zp_save_banner_close_window(ZpSaveBanner *self) {
    zp_session_sync(self->session, self, close_or_ask);
}

ZpSaveBanner *zp_save_banner_new(ZpSession *session) {
    ZpSaveBanner *self = g_object_new(zp_save_banner_get_type(), NULL);
    self->session = session;
    signal_follow(session, "trouble-changed", refresh, self);
    refresh(self);
    return self;
}

static void zp_save_banner_class_init(ZpSaveBannerClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_ALERT);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/shell/save_banner.ui");
    gtk_widget_class_bind_template_child(widget, ZpSaveBanner, cause);
    gtk_widget_class_bind_template_callback(widget, on_retry);
    gtk_widget_class_bind_template_callback(widget, on_elsewhere);
}

static void zp_save_banner_init(ZpSaveBanner *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
