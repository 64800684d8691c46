#include "app/cli/commands.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static JsonObject *lesson_json(const Lesson *lesson) {
    JsonArray *exercises = json_array_new();
    for (guint i = 0; i < lesson->exercises->len; i++) {
        const Exercise *exercise = lesson->exercises->pdata[i];
        JsonObject *item = json_object_new();
        json_object_set_string_member(item, "id", exercise->id);
        json_object_set_string_member(item, "kind", exercise_kind_name(exercise->kind));
        json_object_set_string_member(item, "title", exercise->title);
        json_array_add_object_element(exercises, item);
    }
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "id", lesson->id);
    json_object_set_string_member(object, "title", lesson->title);
    json_object_set_array_member(object, "exercises", exercises);
    return object;
}

static void print_lesson(const Lesson *lesson) {
    printf("%2d. %s (%s)\n", lesson->number, lesson->title, lesson->id);
    for (guint i = 0; i < lesson->exercises->len; i++) {
        const Exercise *exercise = lesson->exercises->pdata[i];
        printf("      %-24s %-9s %s\n", exercise->id, exercise_kind_name(exercise->kind),
               exercise->title);
    }
}

Status command_list(Invocation *invocation) {
    gboolean json = FALSE;
    bool parsed = cli_parse(invocation, (GOptionEntry[]){CLI_JSON_OPTION(&json), {0}}, 0, 0);
    g_autoptr(Course) course = parsed ? cli_load_course(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(JsonObject) root = json_object_new();
    JsonArray *lessons = json_array_new();
    json_object_set_array_member(root, "lessons", lessons);
    for (guint i = 0; i < course->lessons->len; i++)
        if (json)
            json_array_add_object_element(lessons, lesson_json(course->lessons->pdata[i]));
        else
            print_lesson(course->lessons->pdata[i]);
    if (json)
        cli_print_json(root);
    return STATUS_SUCCESS;
}
