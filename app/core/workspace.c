#include "app/core/workspace.h"

#include "app/core/lab.h"
#include "app/core/profiles.h"
#include "content/pack.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

Course *workspace_load_course(const Setup *setup, Diagnostics *diagnostics) {
    return workspace_load_course_for(setup, NULL, diagnostics);
}

Course *workspace_load_course_for(const Setup *setup, const char *exercise,
                                  Diagnostics *diagnostics) {
    diagnostics_append(diagnostics, lab_get()->diagnostics);
    if (diagnostics_first_error(lab_get()->diagnostics))
        return NULL;
    g_autofree char *folder = setup_course_folder(setup);
    g_autofree char *name = g_path_get_basename(folder), *parent = g_path_get_dirname(folder);
    if (g_str_equal(name, "course.ini"))
        return course_load_for(parent, exercise, diagnostics);
    if (!g_file_test(folder, G_FILE_TEST_IS_REGULAR))
        return course_load_for(folder, exercise, diagnostics);
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "zeropage", "packs", NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *unpacked = pack_unpack(folder, cache, &error);
    if (!unpacked)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "unreadable", (Span){0}, "%s", error->message);
    return unpacked ? course_load_for(unpacked, exercise, diagnostics) : NULL;
}

Profile *workspace_open_profile(const Setup *setup, const Course *course, GError **error) {
    return profiles_open(setup, course->id, error);
}

bool workspace_may_open_solution(const Exercise *exercise, Standing standing) {
    SolutionPolicy policy = lab_get()->solutions;
    return exercise->solution &&
           (policy == SOLUTIONS_ON_REQUEST || (policy == SOLUTIONS_AFTER_PASS && standing.passed));
}

/* `path` as an .include in `folder` would name it: down from there, or up first. */
static char *path_from(const char *folder, const char *path) {
    g_autofree char *ancestor = g_canonicalize_filename(folder, NULL);
    GString *name = g_string_new(NULL);
    char *down;
    while (!(down = path_within(ancestor, path))) {
        g_autofree char *child = ancestor;
        ancestor = g_path_get_dirname(child);
        g_string_append(name, "../");
    }
    g_string_append(name, down);
    g_free(down);
    return g_string_free(name, FALSE);
}

static void add_own_files(Attempt *attempt, const Exercise *exercise, const char *answer_path,
                          const Program *program) {
    const Course *course = exercise->lesson->course;
    g_autofree char *folder = g_path_get_dirname(answer_path);
    for (size_t i = 0; i < program->file_count; i++) {
        const ProgramFile *file = &program->files[i];
        g_autofree char *supplied = path_within(exercise->folder, file->path);
        g_autofree char *shared = path_within(course->include_folder, file->path);
        if (!supplied && !shared && !g_str_equal(file->path, answer_path) &&
            g_file_test(file->path, G_FILE_TEST_IS_REGULAR))
            g_hash_table_insert(attempt->files, path_from(folder, file->path),
                                g_bytes_ref(file->bytes));
    }
}

Attempt *workspace_attempt(const Exercise *exercise, const Answer *answer, const Verdict *verdict) {
    Attempt *attempt = attempt_new(exercise->id, answer->text);
    attempt->verdict = g_strdup(verdict_kind_name(verdict->kind));
    attempt->contract_hash = g_strdup(exercise->hash);
    attempt->engine = g_strdup(ZEROPAGE_VERSION);
    attempt->score = verdict->score;
    attempt->max_score = exercise->max_score;
    for (guint i = 0; i < verdict->groups->len; i++) {
        const GroupResult *result = verdict->groups->pdata[i];
        AttemptGroup group = {g_strdup(result->id),   g_strdup(result->title),
                              (int64_t)result->cases, (int64_t)result->failed,
                              result->score,          result->max_score};
        g_array_append_val(attempt->groups, group);
    }
    if (answer->files && answer->path && verdict->program)
        add_own_files(attempt, exercise, answer->path, verdict->program);
    return attempt;
}

bool workspace_record(Profile *profile, const Exercise *exercise, const Answer *answer,
                      const Verdict *verdict, GError **error) {
    g_autoptr(Attempt) attempt = workspace_attempt(exercise, answer, verdict);
    return profile_add_attempt(profile, attempt, error);
}

typedef enum { IN_ONE_FILE = 1, PASSED = 2 } Quality;

static const Attempt *latest(const GPtrArray *attempts, unsigned qualities) {
    for (guint i = 0; i < attempts->len; i++) {
        const Attempt *attempt = attempts->pdata[i];
        if ((!(qualities & IN_ONE_FILE) || !g_hash_table_size(attempt->files)) &&
            (!(qualities & PASSED) ||
             g_str_equal(attempt->verdict, verdict_kind_name(VERDICT_PASS))))
            return attempt;
    }
    return NULL;
}

char *workspace_resume_text(Profile *profile, const Exercise *exercise, GError **error) {
    g_autoptr(GPtrArray) drafts = profile_drafts(profile, exercise->id, 1, error);
    if (!drafts)
        return NULL;
    if (drafts->len)
        return g_strdup(((const Draft *)drafts->pdata[0])->text);
    g_autoptr(GPtrArray) attempts = profile_attempts(profile, exercise->id, error);
    if (!attempts)
        return NULL;
    const Attempt *attempt = latest(attempts, IN_ONE_FILE);
    return attempt ? text_from_bytes(attempt->source) : g_strdup(exercise->starter);
}

static void warn_left_out(const Game *game, const char *routine, const char *cause,
                          Diagnostics *diagnostics) {
    const Exercise *exercise = course_exercise(game->course, routine);
    diagnostics_add(diagnostics, SEVERITY_WARNING, WORKSPACE_LEFT_OUT, (Span){0},
                    _("your answer to \"%s\" passes, but is left out of the game"),
                    exercise ? exercise->title : routine)
        ->fix = g_strdup(cause);
}

GHashTable *workspace_game_answers(Profile *profile, const Game *game, Diagnostics *diagnostics,
                                   GError **error) {
    g_autoptr(GHashTable) answers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (char **routine = game->routines; profile && *routine; routine++) {
        g_autoptr(GPtrArray) attempts = profile_attempts(profile, *routine, error);
        if (!attempts)
            return NULL;
        const Attempt *attempt = latest(attempts, PASSED | IN_ONE_FILE);
        if (attempt)
            g_hash_table_insert(answers, g_strdup(*routine), g_bytes_ref(attempt->source));
        else if (latest(attempts, PASSED))
            warn_left_out(game, *routine,
                          _("copy the files that it includes into it, and check it again"),
                          diagnostics);
    }
    return g_steal_pointer(&answers);
}

/* Why the game does not build with those answers, which the caller frees; NULL if it does. */
static char *build_error(const Game *game, GHashTable *answers) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Program) program = game_build(game, answers, diagnostics);
    return program ? NULL : g_strdup(diagnostics_first_error(diagnostics)->message);
}

/* Returns whether any went. None does when the game cannot be built without them either. */
static bool drop_misfits(const Game *game, GHashTable *answers, const char *kept,
                         Diagnostics *diagnostics) {
    g_autoptr(GHashTable) fitting = g_hash_table_new(g_str_hash, g_str_equal);
    if (kept)
        g_hash_table_insert(fitting, (char *)kept, g_hash_table_lookup(answers, kept));
    g_autofree char *hopeless = build_error(game, fitting);
    guint count = g_hash_table_size(answers);
    for (char **routine = game->routines; !hopeless && *routine; routine++) {
        GBytes *answer = g_hash_table_lookup(answers, *routine);
        if (!answer || !g_hash_table_insert(fitting, *routine, answer))
            continue;
        g_autofree char *cause = build_error(game, fitting);
        if (!cause)
            continue;
        warn_left_out(game, *routine, cause, diagnostics);
        g_hash_table_remove(fitting, *routine);
        g_hash_table_remove(answers, *routine);
    }
    return g_hash_table_size(answers) < count;
}

Program *workspace_build_game(const Game *game, GHashTable *answers, const char *kept,
                              Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    Program *program = game_build(game, answers, found);
    if (!program && drop_misfits(game, answers, kept, diagnostics))
        return game_build(game, answers, diagnostics);
    diagnostics_append(diagnostics, found);
    return program;
}
