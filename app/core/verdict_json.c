#include "app/core/verdict_json.h"

static JsonObject *values_json(const GArray *values) {
    JsonObject *object = json_object_new();
    for (guint i = 0; i < values->len; i++) {
        const NamedValue *value = &g_array_index(values, NamedValue, i);
        json_object_set_int_member(object, value->name, value->value);
    }
    return object;
}

static void set_file(JsonObject *object, const char *path) {
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    json_object_set_string_member(object, "file", name);
}

static JsonObject *counterexample_json(const Counterexample *failure) {
    if (!failure)
        return NULL;
    JsonObject *object = json_object_new();
    json_object_set_object_member(object, "inputs", values_json(failure->inputs));
    json_object_set_object_member(object, "expected", values_json(failure->expected));
    json_object_set_object_member(object, "actual", values_json(failure->actual));
    json_object_set_object_member(object, "witness", values_json(failure->witness));
    json_object_set_string_member(object, "reason", failure->reason);
    json_object_set_string_member(object, "fault", failure->fault);
    json_object_set_string_member(object, "mistake", failure->mistake);
    json_object_set_string_member(object, "explanation", failure->explanation);
    set_file(object, failure->file);
    if (failure->line)
        json_object_set_int_member(object, "line", failure->line);
    else
        json_object_set_null_member(object, "line");
    return object;
}

static JsonObject *group_json(const GroupResult *group) {
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "id", group->id);
    json_object_set_string_member(object, "title", group->title);
    json_object_set_int_member(object, "cases", (gint64)group->cases);
    json_object_set_int_member(object, "failed", (gint64)group->failed);
    json_object_set_int_member(object, "score", group->score);
    json_object_set_int_member(object, "max_score", group->max_score);
    json_object_set_boolean_member(object, "passed", group->passed);
    json_object_set_string_member(object, "note", group->note);
    json_object_set_object_member(object, "counterexample",
                                  counterexample_json(group->counterexample));
    JsonArray *hints = json_array_new();
    for (guint i = 0; i < group->hints->len; i++)
        json_array_add_string_element(hints, group->hints->pdata[i]);
    json_object_set_array_member(object, "hints", hints);
    return object;
}

static JsonObject *diagnostic_json(const Diagnostic *diagnostic) {
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "severity", severity_name(diagnostic->severity));
    json_object_set_string_member(object, "id", diagnostic->id);
    set_file(object, diagnostic->span.file);
    json_object_set_int_member(object, "line", diagnostic->span.line);
    json_object_set_int_member(object, "column", diagnostic->span.column);
    json_object_set_string_member(object, "message", diagnostic->message);
    json_object_set_string_member(object, "fix", diagnostic->fix);
    return object;
}

JsonObject *verdict_json(const char *exercise, const Verdict *verdict) {
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "exercise", exercise);
    json_object_set_string_member(object, "verdict", verdict_kind_name(verdict->kind));
    json_object_set_boolean_member(object, "exhaustive", verdict->exhaustive);
    json_object_set_boolean_member(object, "stopped_early", verdict->stopped_early);
    json_object_set_int_member(object, "cases", (gint64)verdict->cases);
    json_object_set_int_member(object, "failed", (gint64)verdict->failed);
    json_object_set_int_member(object, "score", verdict->score);
    json_object_set_int_member(object, "max_score", verdict->max_score);
    json_object_set_int_member(object, "bytes", verdict->bytes);

    JsonObject *cycles = json_object_new();
    json_object_set_int_member(cycles, "min", verdict->min_cycles);
    json_object_set_int_member(cycles, "max", verdict->max_cycles);
    json_object_set_object_member(object, "cycles", cycles);

    JsonArray *groups = json_array_new();
    for (guint i = 0; i < verdict->groups->len; i++)
        json_array_add_object_element(groups, group_json(verdict->groups->pdata[i]));
    json_object_set_array_member(object, "groups", groups);
    json_object_set_object_member(object, "counterexample",
                                  counterexample_json(verdict->counterexample));

    JsonArray *diagnostics = json_array_new();
    for (guint i = 0; i < verdict->diagnostics->len; i++)
        json_array_add_object_element(diagnostics, diagnostic_json(verdict->diagnostics->pdata[i]));
    json_object_set_array_member(object, "diagnostics", diagnostics);
    return object;
}
