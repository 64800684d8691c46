/* The pages beside the table: what the class fails, answers that are alike, files with no place. */
#include "app/core/class/changes.h"
#include "app/core/class/insight.h"
#include "app/gui/class/class_private.h"
#include "app/gui/common/jobs.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

/* The command line lists them all. */
enum { MOST_BARS = 40, MOST_PAIRS = 100, MOST_ROWS = 40 };

typedef struct {
    Class *class;
    GArray *stumbles, *pairs;
    Likeness pair; /* where only its two sources are wanted */
    char *sources[2];
    GError *error;
} Looking;

static void looking_free(void *data) {
    Looking *looking = data;
    g_clear_pointer(&looking->stumbles, g_array_unref);
    g_clear_pointer(&looking->pairs, g_array_unref);
    g_free(looking->sources[0]);
    g_free(looking->sources[1]);
    g_clear_error(&looking->error);
    class_unref(looking->class);
    g_free(looking);
}

static GtkWidget *row_new(const char *title, const char *subtitle) {
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2,
                                  "subtitle-lines", 2, NULL);
    g_object_set(row, "title", title, "subtitle", subtitle, NULL);
    return row;
}

static GtkWidget *bar_new(const Stumble *stumble) {
    g_autofree char *title = g_strdup_printf(
        stumble->is_mistake ? _("%s · mistake: %s") : "%s · %s", stumble->exercise, stumble->title);
    g_autofree char *count = g_strdup_printf(_("%d of %d"), stumble->students, stumble->out_of);
    const char *last_line = strrchr(stumble->example, '\n');
    GtkWidget *row = row_new(title, last_line ? last_line + 1 : stumble->example);
    GtkWidget *bar =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", (double)stumble->students / stumble->out_of,
                     "width-request", 280, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(bar, stumble->is_mistake ? "mistake-bar" : "group-bar");
    widget_set_name(bar, count);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), bar);
    adw_action_row_add_suffix(
        ADW_ACTION_ROW(row),
        g_object_new(GTK_TYPE_LABEL, "label", count, "width-chars", 11, "xalign", 1.0, NULL));
    return row;
}

/* A hundred action rows would hold up the window. */
static GtkWidget *pair_row_new(const Likeness *pair) {
    g_autofree char *likeness = g_strdup_printf(_("%s: %d%% alike"), pair->exercise, pair->percent);
    g_autofree char *markup = g_markup_printf_escaped(
        "%s · %s\n<small>%s</small>", pair->first->name, pair->second->name, likeness);
    return g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign", 0.0,
                        "ellipsize", PANGO_ELLIPSIZE_END, "margin-top", 4, "margin-bottom", 4,
                        NULL);
}

static void look(void *data) {
    Looking *looking = data;
    looking->stumbles = class_stumbles(looking->class, &looking->error);
    looking->pairs = looking->stumbles ? class_likenesses(looking->class, &looking->error) : NULL;
}

static void show_what_was_found(void *owner, void *data) {
    ZpClassWindow *self = owner;
    Looking *looking = data;
    if (self->looked_at != looking->class)
        return;
    if (looking->error) {
        label_show(self->stumbles_note, looking->error->message);
        label_show(self->likenesses_note, looking->error->message);
        return;
    }
    self->pairs = g_steal_pointer(&looking->pairs);
    label_show(
        self->stumbles_note,
        looking->stumbles->len
            ? _("How many students fail each group of cases, or make each named mistake, with one example.")
            : _("Nobody fails anything."));
    label_show(self->likenesses_note,
               self->pairs->len ? likeness_caution() : _("No two answers are unusually alike."));
    gtk_widget_set_visible(GTK_WIDGET(self->stumbles), looking->stumbles->len);
    for (guint i = 0; i < MIN(looking->stumbles->len, MOST_BARS); i++)
        gtk_list_box_append(self->stumbles, bar_new(&g_array_index(looking->stumbles, Stumble, i)));
    for (guint i = 0; i < MIN(self->pairs->len, MOST_PAIRS); i++)
        gtk_list_box_append(self->likenesses,
                            pair_row_new(&g_array_index(self->pairs, Likeness, i)));
    gtk_list_box_select_row(self->likenesses, gtk_list_box_get_row_at_index(self->likenesses, 0));
}

/* Comparing assembles every answer, so it waits until someone looks. */
static void look_if_shown(ZpClassWindow *self) {
    static const JobKind kind = {look, show_what_was_found, looking_free};
    const char *page = adw_view_stack_get_visible_child_name(self->pages);
    if (self->filling || !self->class || self->looked_at ||
        (g_strcmp0(page, "failures") != 0 && g_strcmp0(page, "alike") != 0))
        return;
    self->looked_at = self->class;
    job_start(LANE_ENGINE, &kind, self,
              g_memdup2(&(Looking){class_ref(self->class)}, sizeof(Looking)));
}

static void read_sources(void *data) {
    Looking *looking = data;
    const Student *students[] = {looking->pair.first, looking->pair.second};
    for (int i = 0; i < 2 && !looking->error; i++) {
        Mark mark = class_mark(looking->class, students[i], looking->pair.exercise);
        g_autoptr(Attempt) work =
            gradebook_work(looking->class->book, mark.answer, &looking->error);
        looking->sources[i] = work ? text_from_bytes(work->source) : NULL;
    }
}

static void show_sources(void *owner, void *data) {
    ZpClassWindow *self = owner;
    const Looking *looking = data;
    if (self->looked_at != looking->class || looking->error)
        return;
    gtk_label_set_text(self->first_name, looking->pair.first->name);
    gtk_label_set_text(self->second_name, looking->pair.second->name);
    zp_editor_load(self->first_source, ANSWER_PATH, looking->sources[0]);
    zp_editor_load(self->second_source, ANSWER_PATH, looking->sources[1]);
}

static void on_pair(ZpClassWindow *self, GtkListBoxRow *row) {
    static const JobKind kind = {read_sources, show_sources, looking_free};
    if (self->filling)
        return;
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->first_name)), row != NULL);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->second_name)), row != NULL);
    if (!row)
        return;
    Looking looking = {class_ref(self->class),
                       .pair =
                           g_array_index(self->pairs, Likeness, gtk_list_box_row_get_index(row))};
    job_start(LANE_DISK, &kind, self, g_memdup2(&looking, sizeof looking));
}

static void add_button(GtkWidget *row, const char *label, const char *action, int64_t file) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "x", file);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
}

static void show_unplaced(ZpClassWindow *self) {
    const GArray *unplaced = self->class->unplaced;
    list_box_clear(self->unplaced);
    for (guint i = 0; i < MIN(unplaced->len, MOST_ROWS); i++) {
        const Unplaced *one = &g_array_index(unplaced, Unplaced, i);
        GtkWidget *row = row_new(one->file->path, one->reason);
        if (!one->file->reason || class_file_is_source(self->class, one->file))
            add_button(row, _("Assign…"), "class.assign", one->file->number);
        add_button(row, _("Dismiss"), "class.dismiss", one->file->number);
        gtk_list_box_append(self->unplaced, row);
    }
    g_autofree char *more =
        g_strdup_printf(_("More files, shown as these are settled: %u"), unplaced->len - MOST_ROWS);
    if (unplaced->len > MOST_ROWS)
        gtk_list_box_append(self->unplaced, row_new(more, ""));
    gtk_widget_set_visible(GTK_WIDGET(self->unplaced), unplaced->len);
    adw_view_stack_page_set_badge_number(self->unplaced_page, unplaced->len);
}

static void show_dismissed(ZpClassWindow *self) {
    const GArray *files = self->class->records->files;
    int count = 0;
    list_box_clear(self->dismissed);
    for (guint i = files->len; i-- && count < MOST_ROWS;) {
        const FileRecord *file = &g_array_index(files, FileRecord, i);
        if (!file->dismissed)
            continue;
        GtkWidget *row = row_new(file->path, _("You dismissed this file."));
        add_button(row, _("Restore"), "class.restore", file->number);
        gtk_widget_add_css_class(row, "secondary");
        gtk_list_box_append(self->dismissed, row);
        count++;
    }
    gtk_widget_set_visible(GTK_WIDGET(self->dismissed), count);
}

void findings_show(ZpClassWindow *self) {
    gtk_list_box_unselect_all(self->likenesses);
    on_pair(self, NULL);
    list_box_clear(self->stumbles);
    list_box_clear(self->likenesses);
    g_clear_pointer(&self->pairs, g_array_unref);
    label_show(self->stumbles_note, _("Looking through the answers…"));
    label_show(self->likenesses_note, _("Looking through the answers…"));
    show_unplaced(self);
    show_dismissed(self);
    look_if_shown(self);
}

void findings_init(ZpClassWindow *self) {
    signal_follow(self->pages, "notify::visible-child", look_if_shown, self);
    signal_follow(self->likenesses, "row-selected", on_pair, self);
}
