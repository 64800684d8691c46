#include "app/gui/exercise/quiz_view.h"

#include "app/gui/common/column.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/editor.h"
#include "content/quiz.h"

#include <glib/gi18n-lib.h>

typedef struct {
    ZpQuizView *view;
    const Question *question;
    char *reply;
    GtkWidget *control; /* the entry, or the choice that is picked or first */
    GtkWidget *feedback;
    GtkImage *mark;
    GtkLabel *words;
    ZpHintLadder *hints;
} Form;

struct _ZpQuizView {
    GtkBox parent_instance;
    const HintBook *book;
    GPtrArray *forms; /* Form, one a question */
};

G_DEFINE_FINAL_TYPE(ZpQuizView, zp_quiz_view, GTK_TYPE_BOX)

static guint edited_signal;

static void form_free(void *data) {
    g_free(((Form *)data)->reply);
    g_free(data);
}

static void set_reply(Form *form, const char *reply) {
    g_free(form->reply);
    form->reply = g_strdup(reply);
    gtk_widget_hide(form->feedback);
    zp_hint_ladder_show(form->hints, form->view->book, NULL);
    g_signal_emit(form->view, edited_signal, 0);
}

static void on_choice_toggled(GtkCheckButton *choice, Form *form) {
    if (gtk_check_button_get_active(choice))
        set_reply(form, gtk_widget_get_name(GTK_WIDGET(choice)));
}

static void on_number_changed(GtkEditable *entry, Form *form) {
    set_reply(form, gtk_editable_get_text(entry));
}

static void on_number_activated(GtkWidget *entry) {
    gtk_widget_activate_action(entry, "exercise.check", NULL);
}

static void add_choices(GtkBox *card, Form *form) {
    GtkCheckButton *first = NULL;
    for (guint i = 0; i < form->question->choices->len; i++) {
        const Choice *choice = form->question->choices->pdata[i];
        const char letter[] = {(char)('a' + i), 0};
        GtkWidget *words = markup_paragraph_new(choice->text, NULL);
        GtkCheckButton *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", zp_column_new(words),
                                              "name", letter, "group", first, NULL);
        first = first ? first : button;
        widget_set_name(GTK_WIDGET(button), gtk_label_get_text(GTK_LABEL(words)));
        gtk_check_button_set_active(button, g_ascii_tolower(*form->reply) == *letter);
        if (!form->control || gtk_check_button_get_active(button))
            form->control = GTK_WIDGET(button);
        g_signal_connect(button, "toggled", G_CALLBACK(on_choice_toggled), form);
        gtk_box_append(card, GTK_WIDGET(button));
    }
}

static GtkWidget *number_entry_new(Form *form, const char *name) {
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", form->reply, "placeholder-text", _("12, $0C or %1100"),
                     "halign", GTK_ALIGN_START, "max-length", 40, NULL);
    widget_set_name(entry, name);
    form->control = entry;
    g_signal_connect(entry, "changed", G_CALLBACK(on_number_changed), form);
    g_signal_connect(entry, "activate", G_CALLBACK(on_number_activated), NULL);
    return entry;
}

static GtkWidget *code_new(const char *code) {
    ZpEditor *editor =
        g_object_new(ZP_TYPE_EDITOR, "inline", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    g_autofree char *text = g_strchomp(g_strdup(code));
    zp_editor_load(editor, "", text);
    g_object_set(zp_editor_get_view(editor), "editable", FALSE, "focusable", FALSE, NULL);
    widget_set_name(GTK_WIDGET(zp_editor_get_view(editor)), _("The question’s code"));
    gtk_widget_add_css_class(GTK_WIDGET(editor), "snippet");
    return GTK_WIDGET(editor);
}

static GtkWidget *feedback_new(Form *form) {
    form->mark = g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, "margin-top", 2, NULL);
    form->words = GTK_LABEL(paragraph_new(NULL, NULL));
    form->feedback = g_object_new(GTK_TYPE_BOX, "spacing", 9, "visible", FALSE, "margin-top", 3,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
    gtk_box_append(GTK_BOX(form->feedback), GTK_WIDGET(form->mark));
    gtk_box_append(GTK_BOX(form->feedback), zp_column_new(GTK_WIDGET(form->words)));
    return form->feedback;
}

static GtkWidget *card_new(Form *form) {
    GtkBox *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                "css-classes", (const char *[]){"card", "question", NULL}, NULL);
    GtkWidget *ask = markup_paragraph_new(form->question->ask, "ask");
    gtk_box_append(card, ask);
    if (form->question->code)
        gtk_box_append(card, code_new(form->question->code));
    if (form->question->choices->len > 0)
        add_choices(card, form);
    else
        gtk_box_append(card, number_entry_new(form, gtk_label_get_text(GTK_LABEL(ask))));
    gtk_box_append(card, feedback_new(form));
    form->hints = g_object_new(ZP_TYPE_HINT_LADDER, NULL);
    gtk_box_append(card, GTK_WIDGET(form->hints));
    return GTK_WIDGET(card);
}

void zp_quiz_view_clear(ZpQuizView *self) {
    box_clear(GTK_BOX(self));
    g_ptr_array_set_size(self->forms, 0);
}

void zp_quiz_view_load(ZpQuizView *self, const HintBook *book, const char *answer) {
    const GPtrArray *questions = book->exercise->quiz->questions;
    self->book = book;
    zp_quiz_view_clear(self);
    for (guint i = 0; i < questions->len; i++) {
        Form *form = g_new(Form, 1);
        *form = (Form){self, questions->pdata[i], quiz_reply(answer, questions->pdata[i])};
        g_ptr_array_add(self->forms, form);
        gtk_box_append(GTK_BOX(self), card_new(form));
    }
}

char *zp_quiz_view_dup_answer(ZpQuizView *self) {
    g_autofree const char **replies = g_new0(const char *, self->forms->len + 1);
    for (guint i = 0; i < self->forms->len; i++)
        replies[i] = ((Form *)self->forms->pdata[i])->reply;
    return quiz_answer(self->book->exercise->quiz, replies);
}

static const char *praise(const Form *form) {
    guint index = g_ascii_tolower(*form->reply) - 'a';
    const GPtrArray *choices = form->question->choices;
    const Choice *choice = index < choices->len ? choices->pdata[index] : NULL;
    return choice && *choice->why ? choice->why : _("That is right.");
}

void zp_quiz_view_mark(ZpQuizView *self, const Verdict *verdict) {
    bool revealed = false;
    for (guint i = 0; i < self->forms->len; i++) {
        Form *form = self->forms->pdata[i];
        const GroupResult *group = verdict_group(verdict, form->question->id);
        bool judged = group && (group->passed || group->counterexample);
        gtk_widget_set_visible(form->feedback, judged);
        zp_hint_ladder_show(form->hints, self->book, group);
        if (!judged)
            continue;
        g_autofree char *markup =
            markup_from_markdown(group->passed ? praise(form) : group->counterexample->reason);
        gtk_label_set_markup(form->words, markup);
        status_show(form->mark, group->passed ? STATUS_PASSED : STATUS_FAILED);
        if (!group->passed && !revealed)
            widget_reveal(gtk_widget_get_parent(form->feedback));
        revealed |= !group->passed;
    }
}

bool zp_quiz_view_open_hint(ZpQuizView *self) {
    for (guint i = 0; i < self->forms->len; i++)
        if (zp_hint_ladder_open_next(((Form *)self->forms->pdata[i])->hints))
            return true;
    return false;
}

static gboolean zp_quiz_view_grab_focus(GtkWidget *widget) {
    GPtrArray *forms = ZP_QUIZ_VIEW(widget)->forms;
    return forms->len > 0 && gtk_widget_grab_focus(((Form *)forms->pdata[0])->control);
}

static void zp_quiz_view_finalize(GObject *object) {
    g_ptr_array_unref(ZP_QUIZ_VIEW(object)->forms);
    G_OBJECT_CLASS(zp_quiz_view_parent_class)->finalize(object);
}

static void zp_quiz_view_class_init(ZpQuizViewClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_quiz_view_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = zp_quiz_view_grab_focus;
    edited_signal = signal_new(class, "edited");
}

static void zp_quiz_view_init(ZpQuizView *self) {
    self->forms = g_ptr_array_new_with_free_func(form_free);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
}
