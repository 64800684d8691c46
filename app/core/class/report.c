#include "app/core/class/report.h"

#include "app/core/class/changes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

GPtrArray *class_targets(const Class *class) {
    GPtrArray *targets = g_ptr_array_new();
    for (guint i = 0; i < class->records->assignments->len; i++)
        g_ptr_array_add(targets,
                        (char *)g_array_index(class->records->assignments, Assignment, i).name);
    g_ptr_array_extend(targets, class->exercises, NULL, NULL);
    return targets;
}

void json_set_points(JsonObject *object, const char *name, double points) {
    points = round(points * 100) / 100;
    if (points == floor(points))
        json_object_set_int_member(object, name, (gint64)points);
    else
        json_object_set_double_member(object, name, points);
}

JsonObject *json_append_object(JsonObject *object, const char *name) {
    JsonObject *element = json_object_new();
    json_array_add_object_element(json_object_get_array_member(object, name), element);
    return element;
}

GBytes *json_object_bytes(JsonObject *object) {
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    char *text = json_to_string(root, TRUE);
    return g_bytes_new_take(text, strlen(text));
}

static void add_mark(JsonObject *parent, const Class *class, const Student *student,
                     const char *target) {
    Mark mark = class_mark(class, student, target);
    if (!mark.exists)
        return;
    bool is_assignment = class_assignment(class, target);
    JsonObject *object = json_append_object(parent, is_assignment ? "assignments" : "results");
    json_object_set_string_member(object, is_assignment ? "assignment" : "exercise", target);
    if (!is_assignment)
        json_object_set_string_member(object, "verdict",
                                      mark.answer ? mark.answer->verdict : "none");
    json_set_points(object, "score", mark.score);
    json_set_points(object, "max_score", mark.max_score);
    json_set_points(object, "adjustment", mark.adjustment);
    if (is_assignment) {
        json_object_set_int_member(object, "days_late", mark.days_late);
        json_set_points(object, "late_penalty", mark.late_penalty);
    } else if (mark.answer) {
        const FileRecord *file = class_file_of(class, mark.answer);
        const GPtrArray *answers = g_hash_table_lookup(student->answers, target);
        json_object_set_int_member(object, "attempts", answers->len);
        json_object_set_string_member(object, "path", file->path);
        json_object_set_boolean_member(object, "flagged_late", file->timing == TIMING_LATE);
    }
}

static void add_remark(JsonObject *parent, const Remark *remark) {
    JsonObject *object = json_append_object(parent, "remarks");
    g_autofree char *due = remark->due ? time_text(remark->due) : NULL;
    json_object_set_int_member(object, "number", remark->number);
    json_object_set_string_member(object, "target", remark->target);
    json_set_points(object, "points", remark->points);
    json_object_set_string_member(object, "due", due);
    json_object_set_string_member(object, "reason", remark->reason);
}

JsonObject *class_json(const Class *class) {
    JsonObject *root = json_object_new();
    g_autoptr(GPtrArray) targets = class_targets(class);
    json_object_set_array_member(root, "students", json_array_new());
    json_object_set_array_member(root, "unmatched", json_array_new());
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        JsonObject *object = json_append_object(root, "students");
        json_object_set_string_member(object, "id", student->id);
        json_object_set_string_member(object, "name", student->name);
        json_object_set_boolean_member(object, "on_roster", student->on_roster);
        json_object_set_array_member(object, "results", json_array_new());
        json_object_set_array_member(object, "assignments", json_array_new());
        json_object_set_array_member(object, "remarks", json_array_new());
        for (guint j = 0; j < targets->len; j++)
            add_mark(object, class, student, targets->pdata[j]);
        for (guint j = 0; j < student->remarks->len; j++)
            add_remark(object, student->remarks->pdata[j]);
    }
    for (guint i = 0; i < class->unplaced->len; i++) {
        const Unplaced *unplaced = &g_array_index(class->unplaced, Unplaced, i);
        JsonObject *object = json_append_object(root, "unmatched");
        json_object_set_string_member(object, "path", unplaced->file->path);
        json_object_set_string_member(object, "reason", unplaced->reason);
        json_object_set_int_member(object, "number", unplaced->file->number);
    }
    return root;
}

/* Quoted also for a semicolon or a tab, which some spreadsheets would split at. */
static void append_text(GString *csv, const char *text, const char *ending) {
    g_autofree char *defused = csv_defuse(text);
    const char *separator = strpbrk(defused, ";\t");
    csv_append(csv, defused, separator ? *separator : ',');
    g_string_append(csv, ending);
}

char *class_csv(const Class *class) {
    g_autoptr(GPtrArray) targets = class_targets(class);
    GString *csv = g_string_new("id,name");
    for (guint j = 0; j < targets->len; j++)
        append_text(g_string_append_c(csv, ','), targets->pdata[j], "");
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        append_text(g_string_append_c(csv, '\n'), student->id, ",");
        append_text(csv, student->name, "");
        for (guint j = 0; j < targets->len; j++) {
            Mark mark = class_mark(class, student, targets->pdata[j]);
            g_autofree char *score = points_text(mark.score);
            g_string_append_printf(csv, ",%s",
                                   mark.exists && (!mark.answer || mark.answer->run) ? score : "");
        }
    }
    return g_string_free(g_string_append_c(csv, '\n'), FALSE);
}

static void warn(GString *text, const char *format, int count) {
    if (count) {
        g_string_append_printf(text, format, count);
        g_string_append_c(text, '\n');
    }
}

static bool has_late_penalty(const Class *class, const char *exercise) {
    for (guint i = 0; i < class->records->assignments->len; i++) {
        const Assignment *assignment = &g_array_index(class->records->assignments, Assignment, i);
        if (assignment->due && assignment->late_percent > 0 &&
            parts_have(assignment->parts, exercise))
            return true;
    }
    return false;
}

/* Moodle's zip has no times. */
static int count_undated(const Class *class) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < class->records->answers->len; i++) {
        const AnswerRecord *answer = &g_array_index(class->records->answers, AnswerRecord, i);
        const FileRecord *file = class_file_of(class, answer);
        if (file->sender.from_lms && !file->dismissed && file->timing == TIMING_UNSAID &&
            !class_handed_at(class, file) && has_late_penalty(class, answer->exercise))
            g_hash_table_add(files, (void *)file);
    }
    return (int)g_hash_table_size(files);
}

char *class_warnings(const Class *class) {
    GString *text = g_string_new(NULL);
    int strangers = 0;
    for (guint i = 0; class->records->roster->len && i < class->students->len; i++)
        strangers += !((const Student *)class->students->pdata[i])->on_roster;
    warn(text, _("Answers that are not graded yet: %d. Import again, or regrade."), class->waiting);
    warn(text, _("Answers that were graded under another contract: %d. Regrade them."),
         class->stale);
    warn(
        text,
        _("Files that count as on time because nothing says when they came: %d. Read the grading worksheet, in English or Spanish."),
        count_undated(class));
    warn(text, _("Files that count for nobody: %d."), (int)class->unplaced->len);
    warn(text, _("Students who are not on the roster: %d."), strangers);
    return g_string_free(text, FALSE);
}
