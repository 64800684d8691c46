#include "app/cli/commands.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static void print_json(const Course *course, GHashTable *standings) {
    JsonArray *exercises = json_array_new();
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        Standing standing = standing_of(standings, exercise->id);
        JsonObject *item = json_object_new();
        json_object_set_string_member(item, "id", exercise->id);
        json_object_set_int_member(item, "attempts", standing.attempts);
        json_object_set_boolean_member(item, "passed", standing.passed);
        json_object_set_int_member(item, "score", standing.score);
        json_object_set_int_member(item, "max_score", exercise->max_score);
        json_object_set_int_member(item, "hints_opened", standing.hints_opened);
        json_object_set_boolean_member(item, "solution_opened", standing.solution_opened);
        json_array_add_object_element(exercises, item);
    }
    g_autoptr(JsonObject) root = json_object_new();
    json_object_set_array_member(root, "exercises", exercises);
    cli_print_json(root);
}

static void print_table(const Course *course, GHashTable *standings) {
    int passed = 0, score = 0, max_score = 0;
    const Exercise *next = NULL;
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        Standing standing = standing_of(standings, exercise->id);
        passed += standing.passed;
        score += standing.score;
        max_score += exercise->max_score;
        if (!next && !standing.passed)
            next = exercise;
        if (!standing.attempts)
            continue;
        printf("%s %-24s %3d/%-3d ", standing.passed ? "✓" : "✗", exercise->id, standing.score,
               exercise->max_score);
        printf(g_dngettext(GETTEXT_PACKAGE, "%d attempt\n", "%d attempts\n", standing.attempts),
               standing.attempts);
    }
    printf(_("Exercises passed: %d of %u. Points: %d of %d.\n"), passed, course->exercises->len,
           score, max_score);
    if (next)
        printf(_("Next: %s, in lesson %d.\n"), next->id, next->lesson->number);
}

Status command_progress(Invocation *invocation) {
    gboolean json = FALSE;
    bool parsed = cli_parse(invocation, (GOptionEntry[]){CLI_JSON_OPTION(&json), {0}}, 0, 0);
    g_autoptr(Course) course = parsed ? cli_load_course(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile = cli_open_profile(&invocation->setup, course->id);
    if (!profile)
        return STATUS_TROUBLE;
    g_autoptr(GHashTable) standings = profile_standings(profile, &error);
    if (!standings)
        return cli_error(error);
    (json ? print_json : print_table)(course, standings);
    return STATUS_SUCCESS;
}
