#include "content/hunt.h"

#include "content/loader.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

static void routine_free(void *data) {
    BrokenRoutine *routine = data;
    g_free(routine->id);
    g_free(routine->title);
    g_free(routine->path);
    g_free(routine->source);
    g_strfreev(routine->hints);
    g_free(routine);
}

void hunt_free(Hunt *hunt) {
    g_ptr_array_unref(hunt->routines);
    g_free(hunt->subject_id);
    g_free((char *)hunt->span.file);
    g_free(hunt);
}

Hunt *hunt_load(Exercise *exercise, IniFile *file, IniSection *head, Diagnostics *diagnostics) {
    Hunt *hunt = g_new(Hunt, 1);
    *hunt = (Hunt){
        .most_cases = loader_number(head, "most", 1, 1000, 20, diagnostics),
        .routines = g_ptr_array_new_with_free_func(routine_free),
        .subject_id = g_strdup(ini_section_require(head, "subject", diagnostics)),
        .span = {g_strdup(head->span.file), head->span.line},
    };
    loader_section(file, "broken", diagnostics);
    guint cursor = 0;
    for (IniSection *section; (section = ini_file_next(file, "broken", &cursor));) {
        loader_check_id(section->name, section->span, diagnostics);
        const char *name = ini_section_require(section, "source", diagnostics);
        BrokenRoutine routine = {
            .id = g_strdup(section->name),
            .title = g_strdup(ini_section_value(section, "title", section->name)),
            .path = g_build_filename(exercise->folder, name, NULL),
            .source = loader_text(exercise->lesson->course, exercise->folder, name, section->span,
                                  diagnostics),
            .hints = loader_list(section, "hint"),
            .points = loader_number(section, "points", 1, 1000, 1, diagnostics),
        };
        g_ptr_array_add(hunt->routines, g_memdup2(&routine, sizeof routine));
        exercise->max_score += routine.points;
    }
    return hunt;
}

void hunt_find_subject(Hunt *hunt, const Course *course, Diagnostics *diagnostics) {
    hunt->subject = course_exercise(course, hunt->subject_id);
    if (!hunt->subject || !hunt->subject->contract || !contract_entry(hunt->subject->contract))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-subject", hunt->span,
                        _("the subject \"%s\" is not a routine's exercise in this course"),
                        hunt->subject_id);
}

static GArray *parse_cases(const Hunt *hunt, const char *answer, const char *path,
                           Diagnostics *diagnostics) {
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    int count = 0;
    for (int i = 0; lines[i]; i++) {
        lines[i][strcspn(lines[i], ";")] = '\0';
        if (!*g_strstrip(lines[i]))
            continue;
        Span span = {path, i + 1, 1, (int)g_utf8_strlen(lines[i], -1)};
        if (++count > hunt->most_cases) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "too-many-cases", span,
                            _("this case is past the limit of %d"), hunt->most_cases);
            break;
        }
        Case which;
        if (case_parse(hunt->subject->contract, lines[i], span, &which, diagnostics))
            g_array_append_val(cases, which);
    }
    return cases;
}

static bool is_caught(const Hunt *hunt, const BrokenRoutine *routine, const GArray *cases,
                      Diagnostics *diagnostics) {
    g_autoptr(GBytes) text = text_to_bytes(routine->source);
    for (guint i = 0; i < cases->len; i++) {
        /* The warnings about a broken routine would give it away. */
        g_autoptr(Diagnostics) found = diagnostics_new();
        g_autoptr(Trial) trial = exercise_try(hunt->subject, &(Answer){routine->path, text},
                                              &g_array_index(cases, Case, i), found);
        if (!trial)
            diagnostics_append(diagnostics, found);
        if (!trial || trial->failure)
            return trial != NULL;
    }
    return false;
}

void hunt_grade(const Hunt *hunt, const char *answer, const char *path, Verdict *verdict) {
    g_autoptr(GArray) cases = parse_cases(hunt, answer, path, verdict->diagnostics);
    for (guint i = 0; i < hunt->routines->len; i++) {
        const BrokenRoutine *routine = hunt->routines->pdata[i];
        GroupResult *group =
            verdict_add_group(verdict, routine->id, routine->title, routine->points);
        if (diagnostics_first_error(verdict->diagnostics))
            continue;
        group->passed = is_caught(hunt, routine, cases, verdict->diagnostics);
        if (group->passed)
            continue;
        group->counterexample = counterexample_new(
            "not-caught", g_strdup(_("This broken routine gets every one of your cases right.")));
        for (char **hint = routine->hints; *hint; hint++)
            g_ptr_array_add(group->hints, g_strdup(*hint));
    }
}
