/* An exercise's answer in the workbench: one of its cases or scenarios, and how that came out. */
#include "app/core/class/grading.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/workbench_private.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    guint number;
    const Exercise *exercise;
    GBytes *text;
    GHashTable *files;
    Case which;
    char *scenario; /* or NULL, for the case */
    int run;

    Debugger *debugger;
    Counterexample *failure;
    char *outputs; /* of a case that passes */
    Diagnostics *diagnostics;
} Opening;

static char *list_values(const GArray *values) {
    enum { MOST = 6 };
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(values->len, MOST); i++) {
        const NamedValue *value = &g_array_index(values, NamedValue, i);
        g_string_append_printf(list, "%s%s = %s", i ? ", " : "", value->name, value->text);
    }
    return g_string_free(g_string_append(list, values->len > MOST ? ", …" : ""), FALSE);
}

static void open_work(void *data) {
    Opening *opening = data;
    Answer answer = {.text = opening->text};
    if (opening->files)
        answer = answer_from_work(&(Attempt){.source = opening->text, .files = opening->files});
    g_autoptr(Files) files G_GNUC_UNUSED = answer.files;
    if (opening->scenario) {
        opening->debugger = exercise_replay(opening->exercise, &answer, opening->scenario,
                                            opening->run, &opening->failure, opening->diagnostics);
        return;
    }
    g_autoptr(Trial) trial =
        exercise_try(opening->exercise, &answer, &opening->which, opening->diagnostics);
    if (!trial)
        return;
    opening->debugger = debugger_new_trial(trial);
    opening->failure = g_steal_pointer(&trial->failure);
    opening->outputs = list_values(trial->actual);
}

static void show_outcome(ZpWorkbench *self, const Opening *opening) {
    const Counterexample *failure = opening->failure;
    status_show(self->outcome_icon, failure ? STATUS_FAILED : STATUS_PASSED);
    widget_choose_style(self->outcome, (const char *[]){"failed", "passed", NULL},
                        failure ? "failed" : "passed");
    g_autofree char *passes = opening->scenario
                                  ? g_strdup(_("This run of the scenario passes."))
                                  : g_strdup_printf(_("This case passes: %s"), opening->outputs);
    markup_show_message(GTK_WIDGET(self->reason), failure ? failure->reason : passes);
    markup_show_message(GTK_WIDGET(self->explanation), failure ? failure->explanation : NULL);
    g_autofree char *line = g_strdup_printf(_("Go to Line %d"), failure ? failure->line : 0);
    gtk_button_set_label(self->blame_button, line);
    gtk_widget_set_visible(GTK_WIDGET(self->blame_button), failure && failure->file);
    gtk_widget_show(self->outcome);
    gtk_widget_hide(self->case_error);
}

static void show_choices(ZpWorkbench *self, const Opening *opening) {
    const Contract *contract = opening->exercise->contract;
    const ScenarioSet *scenarios = contract_scenarios(contract);
    g_autoptr(GMenu) menu = g_menu_new();
    gtk_menu_button_set_label(self->scenarios_button, _("Scenarios"));
    for (size_t i = 0; scenarios_id(scenarios, i); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(scenarios_title(scenarios, i), NULL);
        g_menu_item_set_action_and_target(item, "debug.scenario", "s", scenarios_id(scenarios, i));
        g_menu_append_item(menu, item);
        if (g_strcmp0(opening->scenario, scenarios_id(scenarios, i)) == 0)
            gtk_label_set_text(self->subject, scenarios_title(scenarios, i));
    }
    gtk_menu_button_set_menu_model(self->scenarios_button, G_MENU_MODEL(menu));
    gtk_widget_set_visible(GTK_WIDGET(self->scenarios_button),
                           scenarios_id(scenarios, 1) ||
                               (scenarios && contract_has_cases(contract)));

    g_autofree char *text = opening->scenario ? NULL : case_format(contract, &opening->which);
    gtk_editable_set_text(GTK_EDITABLE(self->case_entry), text ? text : "");
    gtk_widget_set_visible(self->case_box, contract_has_cases(contract));
    gtk_widget_set_visible(GTK_WIDGET(self->subject), !contract_has_cases(contract));
    zp_failure_map_show(self->map, opening->scenario ? NULL : self->answer.verdict,
                        &opening->which);
}

static void open_done(void *owner, void *data) {
    ZpWorkbench *self = owner;
    Opening *opening = data;
    if (opening->number != self->openings || !self->origin || !gtk_widget_get_root(self->origin))
        return;
    if (!opening->debugger) {
        widget_toast(self->origin, _("The code cannot run yet: %s"),
                     diagnostics_first_error(opening->diagnostics)->message);
        return;
    }
    show_outcome(self, opening);
    show_choices(self, opening);
    workbench_begin(self, g_steal_pointer(&opening->debugger), g_steal_pointer(&opening->failure));
}

static void opening_free(void *data) {
    Opening *opening = data;
    g_bytes_unref(opening->text);
    g_clear_pointer(&opening->files, g_hash_table_unref);
    g_free(opening->scenario);
    debugger_free(opening->debugger);
    g_clear_pointer(&opening->failure, counterexample_free);
    g_free(opening->outputs);
    g_ptr_array_unref(opening->diagnostics);
    g_free(opening);
}

static void start_opening(ZpWorkbench *self, const Case *which, const char *scenario, int run) {
    static const JobKind kind = {open_work, open_done, opening_free};
    Opening opening = {
        .number = ++self->openings,
        .exercise = self->answer.exercise,
        .text = g_bytes_ref(self->answer.text),
        .files = self->answer.files ? g_hash_table_ref(self->answer.files) : NULL,
        .which = which ? *which : (Case){0},
        .scenario = g_strdup(scenario),
        .run = run,
        .diagnostics = diagnostics_new(),
    };
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&opening, sizeof opening));
}

static void open_case(ZpWorkbench *self, const Case *which) {
    start_opening(self, which, NULL, 0);
}

static void on_case_typed(ZpWorkbench *self) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Case which;
    if (case_parse(self->answer.exercise->contract,
                   gtk_editable_get_text(GTK_EDITABLE(self->case_entry)), (Span){0}, &which,
                   diagnostics)) {
        open_case(self, &which);
        return;
    }
    g_autofree char *error =
        g_strdup_printf(_("That is not a case: %s"), diagnostics_first_error(diagnostics)->message);
    markup_show_message(self->case_error, error);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    if (g_str_equal(action, "debug.try-case")) {
        on_case_typed(self);
    } else if (g_str_equal(action, "debug.type-case")) {
        if (gtk_widget_get_visible(self->case_box))
            gtk_widget_grab_focus(GTK_WIDGET(self->case_entry));
    } else {
        const char *id = g_variant_get_string(parameter, NULL);
        const GroupResult *group =
            self->answer.verdict ? verdict_group(self->answer.verdict, id) : NULL;
        start_opening(self, NULL, id,
                      group && group->counterexample ? group->counterexample->run : 0);
    }
}

void workbench_forget_answer(ZpWorkbench *self) {
    self->openings++;
    self->answer.exercise = NULL;
    g_clear_pointer(&self->answer.text, g_bytes_unref);
    g_clear_pointer(&self->answer.files, g_hash_table_unref);
    g_clear_pointer(&self->answer.verdict, verdict_unref);
}

void workbench_open_answer(const DebugOrigin *origin, const Exercise *exercise, const char *answer,
                           Verdict *verdict, const Case *which, const Counterexample *failure) {
    ZpWorkbench *self = workbench_for(origin);
    const Contract *contract = exercise->contract;
    self->answer =
        (DebuggedAnswer){exercise, text_to_bytes(answer), verdict ? verdict_ref(verdict) : NULL,
                         origin->files ? g_hash_table_ref(origin->files) : NULL};
    if (which || (failure && failure->has_case)) {
        open_case(self, which ? which : &failure->which);
    } else if (failure && failure->scenario) {
        start_opening(self, NULL, failure->scenario, failure->run);
    } else if (contract_has_cases(contract)) {
        Case first = case_first(contract);
        open_case(self, &first);
    } else {
        start_opening(self, NULL, scenarios_id(contract_scenarios(contract), 0), 0);
    }
}

void workbench_install_answer(GtkWidgetClass *class) {
    gtk_widget_class_install_action(class, "debug.try-case", NULL, on_action);
    gtk_widget_class_install_action(class, "debug.type-case", NULL, on_action);
    gtk_widget_class_install_action(class, "debug.scenario", "s", on_action);
}

void workbench_init_answer(ZpWorkbench *self) {
    signal_follow(self->case_entry, "activate", on_case_typed, self);
    signal_follow(self->map, "case-activated", open_case, self);
}
