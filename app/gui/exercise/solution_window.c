#include "app/gui/exercise/solution_window.h"

#include "app/core/lab.h"
#include "app/core/verdict_text.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/editor.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

struct _ZpSolutionWindow {
    AdwWindow parent_instance;
    AdwWindowTitle *title;
    ZpEditor *own, *model;
    GtkLabel *own_cost, *model_cost;
};

G_DEFINE_FINAL_TYPE(ZpSolutionWindow, zp_solution_window, ADW_TYPE_WINDOW)

typedef struct {
    const Exercise *exercise;
    GBytes *text;
    ZpEditor *editor;
    GtkLabel *cost;
    Verdict *verdict;
} Side;

static void side_work(void *data) {
    Side *side = data;
    side->verdict = exercise_grade(side->exercise, &(Answer){.text = side->text}, NULL);
}

static void side_done(G_GNUC_UNUSED void *window, void *data) {
    Side *side = data;
    g_autofree char *headline = verdict_headline(side->verdict);
    g_autofree char *cost = verdict_summary(side->exercise, side->verdict);
    gtk_label_set_text(side->cost, *cost ? cost : headline);
    zp_editor_set_program(side->editor, side->verdict->program);
}

static void side_free(void *data) {
    Side *side = data;
    g_bytes_unref(side->text);
    verdict_unref(side->verdict);
    g_free(side);
}

static void show_side(ZpSolutionWindow *self, Side side, const char *text, const char *name) {
    static const JobKind kind = {side_work, side_done, side_free};
    GtkSourceView *view = zp_editor_get_view(side.editor);
    zp_editor_load(side.editor, ANSWER_PATH, text);
    g_object_set(view, "editable", FALSE, "highlight-current-line", FALSE, "show-line-marks", FALSE,
                 NULL);
    widget_set_name(GTK_WIDGET(view), name);
    side.text = text_to_bytes(text);
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&side, sizeof side));
}

typedef struct {
    GtkWindow *parent;
    ZpSession *session;
    const Exercise *exercise;
    char answer[];
} Request;

static void present(const Request *request) {
    const Exercise *exercise = request->exercise;
    ZpSolutionWindow *self =
        g_object_new(zp_solution_window_get_type(), "transient-for", request->parent, NULL);
    adw_window_title_set_subtitle(self->title, exercise->title);
    show_side(self, (Side){exercise, .editor = self->own, .cost = self->own_cost}, request->answer,
              _("Your code"));
    show_side(self, (Side){exercise, .editor = self->model, .cost = self->model_cost},
              exercise->solution, _("The model’s code"));
    zp_session_open_solution(request->session, exercise);
    gtk_window_present(GTK_WINDOW(self));
}

void zp_solution_window_offer(GtkWindow *parent, ZpSession *session, const Exercise *exercise,
                              const char *answer) {
    Standing standing = zp_session_get_standing(session, exercise);
    if (!workspace_may_open_solution(exercise, standing)) {
        widget_alert(
            GTK_WIDGET(parent), _("The Solution Is Closed"),
            lab_get()->solutions == SOLUTIONS_NEVER
                ? _("Model solutions are turned off on this computer.")
                : _("On this computer a model solution opens once you have passed its exercise."));
        return;
    }

    size_t size = strlen(answer) + 1;
    g_autofree Request *request = g_malloc(sizeof *request + size);
    *request = (Request){parent, session, exercise};
    memcpy(request->answer, answer, size);
    if (standing.passed || standing.solution_opened) {
        present(request);
        return;
    }
    AdwMessageDialog *dialog = widget_ask(
        GTK_WIDGET(parent), _("Open the Model Solution?"),
        _("You have not passed this exercise yet, and a hint may be all that you need. Your "
          "profile will record that the solution was opened."),
        _("_Keep Trying"));
    adw_message_dialog_add_response(dialog, "open", _("_Open It"));
    g_signal_connect_swapped(dialog, "response::open", G_CALLBACK(present), request);
    g_object_set_data_full(G_OBJECT(dialog), "request", g_steal_pointer(&request), g_free);
}

static void zp_solution_window_class_init(ZpSolutionWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    g_type_ensure(ZP_TYPE_EDITOR);
    gtk_widget_class_set_template_from_resource(widget,
                                                RESOURCE_PATH "/exercise/solution_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpSolutionWindow, title);
    gtk_widget_class_bind_template_child(widget, ZpSolutionWindow, own);
    gtk_widget_class_bind_template_child(widget, ZpSolutionWindow, model);
    gtk_widget_class_bind_template_child(widget, ZpSolutionWindow, own_cost);
    gtk_widget_class_bind_template_child(widget, ZpSolutionWindow, model_cost);
}

static void zp_solution_window_init(ZpSolutionWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
