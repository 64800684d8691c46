/* Loading an exercise. Grading is in exercise_grade.c. */
#include "content/hunt.h"
#include "content/loader.h"
#include "content/quiz.h"

#include <glib/gi18n-lib.h>

static const char *const kind_names[] = {"write",   "complete", "repair", "reorder",
                                         "predict", "quiz",     "test",   NULL};

const char *exercise_kind_name(ExerciseKind kind) {
    return kind_names[kind];
}

bool exercise_is_code(const Exercise *exercise) {
    return exercise->kind <= EXERCISE_REORDER;
}

static bool read_kind(Exercise *exercise, IniSection *head, Diagnostics *diagnostics) {
    g_autofree char *choices = g_strjoinv(" ", (char **)kind_names);
    guint before = diagnostics->len;
    exercise->kind = ini_section_choice(head, "kind", choices, diagnostics);
    return diagnostics->len == before;
}

static void read_head(Exercise *exercise, IniSection *head, Diagnostics *diagnostics) {
    const IniEntry *id = ini_section_entry(head, "id");
    if (id && !g_str_equal(id->value, exercise->id))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "id-mismatch", id->span,
                        _("the id must be the folder's name, \"%s\""), exercise->id);
    exercise->title = g_strdup(ini_section_value(head, "title", exercise->id));
    exercise->task = g_strdup(ini_section_value(head, "task", ""));
    const IniEntry *game = ini_section_entry(head, "game");
    if (!game)
        return;
    exercise->game = course_game(exercise->lesson->course, game->value);
    if (!exercise->game || !g_strv_contains((const char **)exercise->game->routines, exercise->id))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "unknown-game", game->span,
                        _("there is no games/%s/game.ini with the line `routine = %s`"),
                        game->value, exercise->id);
}

/* A course that is handed out for marks has no solutions, unless grading needs one. */
static void read_sources(Exercise *exercise, Span asked_at, Diagnostics *diagnostics) {
    const Course *course = exercise->lesson->course;
    exercise->starter = loader_text(course, exercise->folder, "starter.s", asked_at, diagnostics);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    bool needed = exercise->contract && contract_needs_solution(exercise->contract);
    exercise->solution = loader_text(course, exercise->folder, "solution.s", asked_at,
                                     needed ? diagnostics : ignored);
}

static char *hash_entries(const IniFile *file) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (guint j = 0; j < section->entries->len; j++) {
            const IniEntry *entry = section->entries->pdata[j];
            g_autofree char *line =
                g_strjoin("\t", section->name, entry->key,
                          ini_entry_is_wording(section, entry) ? "" : entry->value, "\n", NULL);
            g_checksum_update(sum, (const guchar *)line, -1);
        }
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void read_body(Exercise *exercise, IniFile *file, IniSection *head,
                      Diagnostics *diagnostics) {
    if (exercise_is_code(exercise)) {
        exercise->contract = contract_parse(file, diagnostics);
        if (!exercise->contract)
            return;
        exercise->max_score = contract_max_score(exercise->contract);
        exercise->hash = g_strdup(contract_hash(exercise->contract));
    } else {
        if (exercise->kind == EXERCISE_TEST)
            exercise->hunt = hunt_load(exercise, file, head, diagnostics);
        else
            exercise->quiz = quiz_load(exercise, file, diagnostics);
        exercise->hash = hash_entries(file);
    }
    if (exercise->quiz)
        exercise->starter = g_strdup("");
    else
        read_sources(exercise, head->span, diagnostics);
    ini_file_refuse_unused(file, diagnostics);
}

Exercise *exercise_load(const Lesson *lesson, const char *id, Span asked_at,
                        Diagnostics *diagnostics) {
    if (!loader_check_id(id, asked_at, diagnostics))
        return NULL;
    Exercise *exercise = g_new(Exercise, 1);
    *exercise = (Exercise){
        .lesson = lesson,
        .id = g_strdup(id),
        .folder = g_build_filename(lesson->course->exercises_folder, id, NULL),
    };
    g_autoptr(IniFile) file =
        loader_ini(lesson->course, exercise->folder, "exercise.ini", asked_at, diagnostics);
    IniSection *head = loader_section(file, "exercise", diagnostics);
    if (head && read_kind(exercise, head, diagnostics)) {
        read_head(exercise, head, diagnostics);
        read_body(exercise, file, head, diagnostics);
    }
    return exercise;
}

void exercise_free(Exercise *exercise) {
    g_clear_pointer(&exercise->contract, contract_free);
    g_clear_pointer(&exercise->quiz, quiz_free);
    g_clear_pointer(&exercise->hunt, hunt_free);
    g_free(exercise->hash);
    g_free(exercise->solution);
    g_free(exercise->starter);
    g_free(exercise->task);
    g_free(exercise->folder);
    g_free(exercise->title);
    g_free(exercise->id);
    g_free(exercise);
}
