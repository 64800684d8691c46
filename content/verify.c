#include "content/verify.h"

#include "content/block.h"
#include "content/markdown.h"
#include "content/quiz.h"
#include "content/snippet.h"
#include "content/translation.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

/* One lesson's text, one exercise or one game. */
typedef struct Task Task;
struct Task {
    void (*run)(Task *task);
    const void *subject;
    Diagnostics *diagnostics;
    VerifyCounts *counts;
};

#define REFUSE(task, id, span, ...)                                                                \
    diagnostics_add((task)->diagnostics, SEVERITY_ERROR, id, span, __VA_ARGS__)

static void verify_snippet(Task *task, const Block *block) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Snippet) snippet = snippet_run(block->lesson->course, block->text, found);
    if (!diagnostics_first_error(found))
        snippet_check_claims(snippet, block->text, found);
    snippet_relocate(found, block->span);
    /* A snippet may show a mistake on purpose, so its warnings alone are not reported. */
    if (diagnostics_first_error(found))
        diagnostics_append(task->diagnostics, found);
    g_atomic_int_inc(&task->counts->snippets);
}

static void verify_block(Task *task, const Lesson *lesson, cmark_node *node) {
    g_autoptr(Block) block = block_new(lesson, node, task->diagnostics);
    if (block->kind == BLOCK_SNIPPET || block->kind == BLOCK_TRACE)
        verify_snippet(task, block);
    bool is_only_shown = block->kind == BLOCK_TEXT || (block->kind == BLOCK_CODE && !block->source);
    if (is_only_shown && strstr(block->text, "; =>"))
        diagnostics_add(
            task->diagnostics, SEVERITY_WARNING, "unchecked-claim", block->span,
            _("this block states a result but is never run; start it with ```ca65 run"));
    if (block->kind != BLOCK_SCREEN)
        return;
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(GBytes) picture = block_picture(block, found);
    if (!picture)
        REFUSE(task, "bad-screen", block->span, _("this picture cannot be made"));
    if (diagnostics_first_error(found))
        diagnostics_append(task->diagnostics, found);
    g_atomic_int_inc(&task->counts->pictures);
}

static void verify_link(Task *task, const Lesson *lesson, cmark_node *node) {
    const char *url = cmark_node_get_url(node);
    Span span = {lesson->path, cmark_node_get_start_line(node)};
    g_autofree char *target = NULL;
    LinkKind kind = lesson_follow(lesson, url, &target);
    bool image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (image ? kind != LINK_FILE : kind == LINK_BROKEN)
        lesson_refuse_link(lesson, node, task->diagnostics);
    else if (image && !cmark_node_first_child(node))
        REFUSE(task, "no-alt-text", span, _("say what this image shows, between its brackets"));
    g_atomic_int_inc(&task->counts->links);
}

static void verify_text(Task *task) {
    const Lesson *lesson = task->subject;
    g_autoptr(cmark_node) root = lesson_parse(lesson);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_CODE_BLOCK)
            verify_block(task, lesson, node);
        else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE)
            verify_link(task, lesson, node);
    }
    g_atomic_int_inc(&task->counts->lessons);
}

/* NULL, with its errors reported, for an answer that cannot be run. */
static Verdict *grade(Task *task, const char *path, const char *text) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    g_autoptr(Verdict) verdict =
        exercise_grade(task->subject, &(Answer){path, bytes}, &(CheckRequest){.jobs = 1});
    g_atomic_int_inc(&task->counts->answers);
    if (verdict->kind != VERDICT_ERROR)
        return g_steal_pointer(&verdict);
    diagnostics_append(task->diagnostics, verdict->diagnostics);
    return NULL;
}

static void verify_solution(Task *task, const Exercise *exercise) {
    g_autofree char *path = g_build_filename(exercise->folder, "solution.s", NULL);
    g_autoptr(Verdict) verdict = grade(task, path, exercise->solution);
    if (!verdict)
        return;
    const Counterexample *failure = verdict->counterexample;
    if (verdict->kind != VERDICT_PASS)
        REFUSE(task, "solution-fails", ((Span){path, failure ? failure->line : 0}),
               _("the solution fails: %s"), failure ? failure->reason : "");
    if (verdict->diagnostics->len) {
        REFUSE(task, "solution-warns", (Span){path}, _("a solution must draw no warning"));
        diagnostics_append(task->diagnostics, verdict->diagnostics);
    }
}

static void verify_starter(Task *task, const Exercise *exercise) {
    g_autofree char *path = g_build_filename(exercise->folder, "starter.s", NULL);
    g_autoptr(Verdict) verdict = grade(task, path, exercise->starter);
    if (verdict && verdict->kind == VERDICT_PASS) {
        REFUSE(task, "starter-passes", ((Span){path, 1}), _("the starter passes as it stands"));
        return;
    }
    for (guint i = 0; verdict && i < verdict->groups->len; i++) {
        const GroupResult *group = verdict->groups->pdata[i];
        if (group->score)
            REFUSE(task, "starter-scores", ((Span){path, 1}),
                   _("the starter scores in the group \"%s\"; it must score 0"), group->id);
    }
}

static void verify_wrong_answer(Task *task, const Exercise *exercise, const char *name) {
    g_autofree char *path = g_build_filename(exercise->folder, name, NULL);
    Span span = {path, 1};
    g_autoptr(GBytes) bytes = files_read(exercise->lesson->course->files, path, NULL);
    g_autofree char *text = bytes ? text_from_bytes(bytes) : g_strdup("");
    static const char claim[] = "; Fails ";
    if (g_ascii_strncasecmp(text, claim, strlen(claim)) != 0) {
        REFUSE(task, "no-claim", span,
               _("a known-wrong answer starts with `; Fails GROUP-ID: why`"));
        return;
    }
    g_autofree char *id = g_strndup(text + strlen(claim), strcspn(text + strlen(claim), ": \n"));
    g_autoptr(Verdict) verdict = grade(task, path, text);
    const GroupResult *group = verdict ? verdict_group(verdict, id) : NULL;
    if (verdict && !group)
        REFUSE(task, "unknown-group", span, _("the exercise has no group \"%s\""), id);
    else if (group && group->passed)
        REFUSE(task, "wrong-passes", span, _("this answer passes the group \"%s\""), id);
}

static void verify_exercise(Task *task) {
    const Exercise *exercise = task->subject;
    g_atomic_int_inc(&task->counts->exercises);
    for (guint i = 0; exercise->quiz && i < exercise->quiz->questions->len; i++) {
        const Question *question = exercise->quiz->questions->pdata[i];
        if (question->value)
            question_value(exercise, question, &(int64_t){0}, task->diagnostics);
    }
    if (exercise->quiz ||
        (exercise->contract && !check_contract(exercise->contract, task->diagnostics)))
        return;
    if (exercise->solution)
        verify_solution(task, exercise);
    else
        diagnostics_add(task->diagnostics, SEVERITY_WARNING, "no-solution",
                        (Span){exercise->folder},
                        _("with no solution.s, nothing shows that this exercise can be passed"));
    verify_starter(task, exercise);
    g_auto(GStrv) names = folder_list(exercise->folder);
    for (char **name = names; *name; name++)
        if (g_pattern_match_simple("wrong-*.s", *name))
            verify_wrong_answer(task, exercise, *name);
}

static void verify_game(Task *task) {
    const Game *game = task->subject;
    g_autofree char *path = g_build_filename(game->folder, "game.ini", NULL);
    bool whole = true;
    for (char **routine = game->routines; *routine; routine++) {
        const Exercise *exercise = course_exercise(game->course, *routine);
        whole &= !exercise || exercise->solution;
        if (!exercise || !exercise_is_code(exercise))
            REFUSE(task, "unknown-routine", (Span){path},
                   _("no lesson has the code exercise \"%s\""), *routine);
    }
    if (!whole)
        return;
    Program *program = game_build(game, NULL, task->diagnostics);
    g_clear_pointer(&program, program_unref);
    g_atomic_int_inc(&task->counts->games);
}

static void verify_translations(Task *task) {
    task->counts->translations = translation_verify(task->subject, task->diagnostics);
}

/* Names each folder under `parent` that has a file `name`, but is not one of `used`. */
static void warn_of_strays(Task *task, const char *parent, const char *name, GHashTable *used,
                           const char *advice) {
    g_auto(GStrv) ids = folder_list(parent);
    for (char **id = ids; *id; id++) {
        g_autofree char *path = g_build_filename(parent, *id, name, NULL);
        if (!g_hash_table_contains(used, *id) && g_file_test(path, G_FILE_TEST_EXISTS))
            diagnostics_add(task->diagnostics, SEVERITY_WARNING, "not-in-course", (Span){path},
                            advice, *id);
    }
}

static void verify_nothing_is_left_out(Task *task) {
    const Course *course = task->subject;
    warn_of_strays(task, course->folder, "lesson.md", course->lessons_by_id,
                   _("students cannot reach this lesson; add `lesson = %s` to course.ini"));
    warn_of_strays(
        task, course->exercises_folder, "exercise.ini", course->exercises_by_id,
        _("students cannot reach this exercise; add a block ```exercise %s to a lesson"));
}

static void add_task(GArray *tasks, void (*run)(Task *task), const void *subject) {
    Task task = {run, subject, diagnostics_new()};
    g_array_append_val(tasks, task);
}

static void run_task(void *data, void *counts) {
    Task *task = data;
    task->counts = counts;
    task->run(task);
}

VerifyCounts course_verify(const Course *course, const Lesson *only, Diagnostics *diagnostics) {
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    for (guint i = 0; i < course->lessons->len; i++) {
        const Lesson *lesson = course->lessons->pdata[i];
        if (only && lesson != only)
            continue;
        add_task(tasks, verify_text, lesson);
        for (guint j = 0; j < lesson->exercises->len; j++)
            add_task(tasks, verify_exercise, lesson->exercises->pdata[j]);
    }
    for (guint i = 0; !only && i < course->games->len; i++)
        add_task(tasks, verify_game, course->games->pdata[i]);
    if (!only) {
        add_task(tasks, verify_translations, course);
        add_task(tasks, verify_nothing_is_left_out, course);
    }

    VerifyCounts counts = {0};
    GThreadPool *pool =
        g_thread_pool_new(run_task, &counts, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < tasks->len; i++)
        g_thread_pool_push(pool, &g_array_index(tasks, Task, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    for (guint i = 0; i < tasks->len; i++) {
        g_autoptr(Diagnostics) found = g_array_index(tasks, Task, i).diagnostics;
        diagnostics_append(diagnostics, found);
    }
    return counts;
}
