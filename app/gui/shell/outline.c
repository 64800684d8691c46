#include "app/gui/shell/outline.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

/* Laying out hundreds of titles would hold up the first frame, so far rows come a frame at a time.
 */
enum { ROWS_AT_ONCE = 20 };

struct _ZpOutline {
    GtkBox parent_instance;
    GtkLabel *tally;
    GtkProgressBar *progress;
    GtkListBox *lessons, *games;
    const Course *course;
    guint shown; /* the rows before `shown` are all visible */
};

G_DEFINE_FINAL_TYPE(ZpOutline, zp_outline, GTK_TYPE_BOX)

static GtkWidget *row_at(GtkListBox *list, guint index) {
    return GTK_WIDGET(gtk_list_box_get_row_at_index(list, (int)index));
}

static void *part_of(GtkWidget *row, const char *name) {
    return g_object_get_data(G_OBJECT(row), name);
}

static void refresh_lesson(GtkWidget *row, ZpSession *session, const Lesson *lesson) {
    Status status = status_of_lesson(session, lesson);
    /* Translators: a lesson's number, its title, and a word such as "Passed". */
    g_autofree char *name =
        g_strdup_printf(_("Lesson %d: %s. %s"), lesson->number, lesson->title, status_name(status));
    status_show(part_of(row, "status"), status);
    widget_set_name(row, name);
}

static void refresh_game(GtkWidget *row, ZpSession *session, const Game *game) {
    g_autofree char *share = status_describe_game(session, game);
    /* Translators: a game's title, and how much of it is the student's. */
    g_autofree char *name = g_strdup_printf(_("Play %s. %s"), game->title, share);
    gtk_label_set_text(part_of(row, "share"), share);
    widget_set_name(row, name);
}

static void refresh(ZpOutline *self, ZpSession *session) {
    const Course *course = self->course;
    guint passed = 0, total = course->exercises->len;
    for (guint i = 0; i < total; i++)
        passed += zp_session_get_standing(session, course->exercises->pdata[i]).passed;
    g_autofree char *tally =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u of %u exercise passed",
                                    "%u of %u exercises passed", total),
                        passed, total);
    gtk_label_set_text(self->tally, tally);
    gtk_progress_bar_set_fraction(self->progress, (double)passed / MAX(total, 1));

    for (guint i = 0; i < course->lessons->len; i++)
        refresh_lesson(row_at(self->lessons, i), session, course->lessons->pdata[i]);
    for (guint i = 0; i < course->games->len; i++)
        refresh_game(row_at(self->games, i), session, course->games->pdata[i]);
}

static GtkWidget *row_new(GtkWidget *content, const char *action, const char *id) {
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), action);
    return row;
}

static GtkWidget *label_new(const char *text, const char *style) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *lesson_row_new(const Lesson *lesson) {
    g_autofree char *number = g_strdup_printf("%d", lesson->number);
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkWidget *status = gtk_image_new(), *title = label_new(lesson->title, NULL);
    g_object_set(title, "wrap", TRUE, "lines", 2, NULL);
    gtk_box_append(content, g_object_new(GTK_TYPE_LABEL, "label", number, "width-chars", 2,
                                         "xalign", 1.0, "css-classes",
                                         (const char *[]){"secondary", "numeric", NULL}, NULL));
    gtk_box_append(content, title);
    gtk_box_append(content, status);
    GtkWidget *row = row_new(GTK_WIDGET(content), "win.lesson", lesson->id);
    g_object_set_data(G_OBJECT(row), "status", status);
    gtk_widget_hide(row);
    return row;
}

static GtkWidget *game_row_new(const Game *game) {
    GtkBox *words = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *share = label_new(NULL, "secondary");
    gtk_box_append(words, label_new(game->title, "heading"));
    gtk_box_append(words, share);
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));
    gtk_box_append(content, gtk_image_new_from_icon_name("input-gaming-symbolic"));
    gtk_box_append(content, GTK_WIDGET(words));
    GtkWidget *row = row_new(GTK_WIDGET(content), "win.play-game", game->id);
    g_object_set_data(G_OBJECT(row), "share", share);
    return row;
}

static void head_parts(GtkListBoxRow *row, G_GNUC_UNUSED GtkListBoxRow *before, void *lessons) {
    Lesson **lesson = (Lesson **)((GPtrArray *)lessons)->pdata + gtk_list_box_row_get_index(row);
    bool first = lesson[0]->number == 1 || !g_str_equal(lesson[0]->part, lesson[-1]->part);
    if (first && *lesson[0]->part && !gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, label_new(lesson[0]->part, "part"));
}

/* With the lessons that come next. */
static void reveal_selected(ZpOutline *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->lessons);
    if (!row)
        return;
    guint later = gtk_list_box_row_get_index(row) + 2;
    widget_reveal(row_at(self->lessons, MIN(later, self->course->lessons->len - 1)));
    widget_reveal(GTK_WIDGET(row));
}

static void show_rows(ZpOutline *self, guint first, guint count) {
    for (guint i = first; i < MIN(first + count, self->course->lessons->len); i++)
        gtk_widget_show(row_at(self->lessons, i));
}

static gboolean show_more(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                          G_GNUC_UNUSED void *data) {
    ZpOutline *self = ZP_OUTLINE(widget);
    show_rows(self, self->shown, ROWS_AT_ONCE);
    reveal_selected(self);
    self->shown += ROWS_AT_ONCE;
    return self->shown < self->course->lessons->len;
}

ZpOutline *zp_outline_new(ZpSession *session) {
    ZpOutline *self = g_object_new(zp_outline_get_type(), NULL);
    const Course *course = self->course = zp_session_get_course(session);
    for (guint i = 0; i < course->lessons->len; i++)
        gtk_list_box_append(self->lessons, lesson_row_new(course->lessons->pdata[i]));
    gtk_list_box_set_header_func(self->lessons, head_parts, course->lessons, NULL);
    for (guint i = 0; i < course->games->len; i++)
        gtk_list_box_append(self->games, game_row_new(course->games->pdata[i]));
    gtk_widget_set_visible(GTK_WIDGET(self->games), course->games->len > 0);
    signal_follow(session, "progress-changed", refresh, self);
    refresh(self, session);
    gtk_widget_add_tick_callback(GTK_WIDGET(self), show_more, NULL, NULL);
    return self;
}

void zp_outline_select(ZpOutline *self, const Lesson *lesson) {
    show_rows(self, MAX(lesson->number - ROWS_AT_ONCE, 0), 2 * ROWS_AT_ONCE);
    gtk_list_box_select_row(self->lessons,
                            GTK_LIST_BOX_ROW(row_at(self->lessons, lesson->number - 1)));
    reveal_selected(self);
}

static gboolean zp_outline_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(
        GTK_WIDGET(gtk_list_box_get_selected_row(ZP_OUTLINE(widget)->lessons)));
}

static void zp_outline_class_init(ZpOutlineClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->grab_focus = zp_outline_grab_focus;
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/shell/outline.ui");
    gtk_widget_class_bind_template_child(widget, ZpOutline, tally);
    gtk_widget_class_bind_template_child(widget, ZpOutline, progress);
    gtk_widget_class_bind_template_child(widget, ZpOutline, lessons);
    gtk_widget_class_bind_template_child(widget, ZpOutline, games);
}

static void zp_outline_init(ZpOutline *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
