#include "app/core/class/grading.h"

#include "app/core/class/handing_in.h"
#include "app/core/verdict_text.h"

#include <glib/gi18n-lib.h>

/* No such folders exist. Their depth gives `.include "../x"` somewhere to go. */
#define OWN_ROOT "/hand-in"
#define OWN_FOLDER OWN_ROOT "/of/a/student"
#define OWN_PATH OWN_FOLDER "/" ANSWER_PATH

enum { MOST_MESSAGES = 20 };
static const int64_t STORE_EVERY = 200 * G_TIME_SPAN_MILLISECOND;

/* A file that claimed a path beside the solution could be included by the solution. */
Answer answer_from_work(const Attempt *work) {
    Answer answer = {OWN_PATH, work->source, files_new()};
    GHashTableIter files;
    void *name, *bytes;
    g_hash_table_iter_init(&files, work->files);
    while (g_hash_table_iter_next(&files, &name, &bytes)) {
        g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
        g_autofree char *path = g_canonicalize_filename(slashed, OWN_FOLDER);
        if (g_str_has_prefix(path, OWN_ROOT "/"))
            files_put(answer.files, path, bytes);
    }
    return answer;
}

/* Takes over the text, which may be NULL. */
static const char *keep(Run *run, char *text) {
    g_autofree char *taken = text;
    g_autofree char *valid = g_utf8_make_valid(taken ? taken : "", -1);
    return g_string_chunk_insert(run->strings, g_strstrip(valid));
}

/* Files go by their last names, so that feedback shows none of the instructor's folders. */
static char *messages_text(const Diagnostics *diagnostics) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(diagnostics->len, MOST_MESSAGES); i++) {
        const Diagnostic *message = diagnostics->pdata[i];
        g_autofree char *file = g_path_get_basename(message->span.file ? message->span.file : "");
        if (message->span.line)
            g_string_append_printf(text, "%s:%d: ", file, message->span.line);
        g_string_append_printf(text, "%s: %s\n", severity_name(message->severity),
                               message->message);
    }
    g_string_replace(text, OWN_FOLDER "/", "", 0);
    return g_string_free(text, FALSE);
}

static void add_group(Run *run, const Exercise *exercise, const GroupResult *result) {
    const Counterexample *failure = result->counterexample;
    g_autofree char *summary = group_summary(exercise, result);
    GroupRecord group = {
        keep(run, g_strdup(result->id)),
        keep(run, g_strdup(result->title)),
        result->passed && !result->note,
        result->score,
        result->max_score,
        keep(run, g_strjoin("\n", summary, failure ? failure->reason : NULL, NULL)),
        keep(run, g_strdup(failure ? failure->mistake : NULL)),
        keep(run, g_strdup(failure ? failure->explanation : NULL)),
    };
    g_array_append_val(run->groups, group);
}

Run *run_of_verdict(const AnswerRecord *answer, const Exercise *exercise, const Verdict *verdict) {
    Run *run = run_new(answer);
    run->answer.verdict = verdict_kind_name(verdict->kind);
    run->answer.contract_hash = exercise->hash;
    run->answer.score = verdict->score;
    run->answer.max_score = exercise->max_score;
    run->summary = keep(run, verdict_summary(exercise, verdict));
    run->messages = keep(run, messages_text(verdict->diagnostics));
    const Diagnostic *mistake = diagnostics_first_error(verdict->diagnostics);
    const Counterexample *failure = verdict->counterexample;
    Span place = mistake   ? mistake->span
                 : failure ? (Span){failure->file, failure->line}
                           : (Span){0};
    run->line = g_strcmp0(place.file, OWN_PATH) == 0 ? place.line : 0;
    for (guint i = 0; verdict->kind != VERDICT_ERROR && i < verdict->groups->len; i++)
        add_group(run, exercise, verdict->groups->pdata[i]);
    return run;
}

typedef struct {
    const Class *class;
    const Progress *progress;
    CheckRequest request;
    atomic_bool stop;
    GAsyncQueue *finished; /* Job */
    guint done;            /* in all rounds */
    GError *failure;
} Batch;

typedef struct {
    const AnswerRecord *answer;
    Run *run;
    GError *error;
} Job;

static void grade_one(void *data, void *user_data) {
    Job *job = data;
    Batch *batch = user_data;
    const Exercise *exercise = course_exercise(batch->class->course, job->answer->exercise);
    g_autoptr(Attempt) work =
        batch->stop ? NULL : gradebook_work(batch->class->book, job->answer, &job->error);
    if (work) {
        Answer answer = answer_from_work(work);
        g_autoptr(Files) files = answer.files;
        g_autoptr(Verdict) verdict = exercise_grade(exercise, &answer, &batch->request);
        job->run = verdict ? run_of_verdict(job->answer, exercise, verdict) : NULL;
    }
    g_async_queue_push(batch->finished, job);
}

/* The latest `depth` waiting answers of each file to each exercise; or with 0, all that have been
 * graded. `later` gets how many more wait. */
static GArray *list_jobs(const Class *class, guint depth, guint *later) {
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counts = answer_table_new();
    *later = 0;
    for (guint i = class->records->answers->len; i--;) {
        AnswerRecord *answer = &g_array_index(class->records->answers, AnswerRecord, i);
        bool is_due = !depth && answer->run && course_exercise(class->course, answer->exercise);
        if (class_awaits(class, answer)) {
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, answer)) + 1;
            g_hash_table_insert(counts, answer, GUINT_TO_POINTER(count));
            is_due = count <= depth;
            *later += count == depth + 1;
        }
        if (is_due && g_hash_table_add(listed, g_strdup_printf("%" G_GINT64_FORMAT " %s",
                                                               answer->work, answer->exercise)))
            g_array_append_val(jobs, (Job){answer});
    }
    return jobs;
}

/* Stores what finishes in a short while, in one transaction, and returns how many jobs that was. */
static guint store_some(Batch *batch, guint left) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    int64_t end = g_get_monotonic_time() + STORE_EVERY, wait;
    guint count = 0;
    Job *job;
    while (count < left && (wait = end - g_get_monotonic_time()) > 0 &&
           (job = g_async_queue_timeout_pop(batch->finished, wait))) {
        count++;
        if (job->run)
            g_ptr_array_add(runs, job->run);
        if (job->error)
            g_propagate_error(batch->failure ? NULL : &batch->failure, job->error);
    }
    if (runs->len && !batch->failure)
        gradebook_add_runs(batch->class->book, runs, &batch->failure);
    return count;
}

static bool should_stop(Batch *batch) {
    batch->stop = batch->failure || (batch->progress->cancel && *batch->progress->cancel);
    return atomic_load(&batch->stop);
}

static void grade_round(Batch *batch, guint depth) {
    guint later, cores = g_get_num_processors();
    g_autoptr(GArray) jobs = list_jobs(batch->class, depth, &later);
    batch->request.jobs = jobs->len >= cores;
    GThreadPool *pool = g_thread_pool_new(grade_one, batch, (int)cores, FALSE, NULL);
    for (guint i = 0; i < jobs->len; i++)
        g_thread_pool_push(pool, &g_array_index(jobs, Job, i), NULL);
    for (guint end = batch->done + jobs->len; batch->done < end;) {
        batch->done += store_some(batch, end - batch->done);
        if (!should_stop(batch) && batch->progress->show)
            batch->progress->show(batch->progress->data, (double)batch->done / (end + later));
    }
    g_thread_pool_free(pool, FALSE, TRUE);
}

static bool has_waiting(const Class *class) {
    for (guint i = 0; i < class->records->answers->len; i++)
        if (class_awaits(class, &g_array_index(class->records->answers, AnswerRecord, i)))
            return true;
    return false;
}

/* A student's last attempt is usually their best, so each round goes twice as far back. */
Class *class_grade(Class *class, bool again, const Progress *progress, GError **error) {
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Batch batch = {.progress = progress, .request.cancel = &batch.stop, .finished = finished};
    for (guint depth = !again; depth <= HAND_IN_MOST_ANSWERS; depth = MAX(2 * depth, 1)) {
        g_autoptr(Class) now = class_read_again(class, &batch.failure);
        if (should_stop(&batch) || (depth && !has_waiting(now)))
            break;
        batch.class = now;
        grade_round(&batch, depth);
        if (batch.stop)
            break;
    }
    if (!batch.failure)
        return class_read_again(class, error);
    g_propagate_error(error, batch.failure);
    return NULL;
}

GStrv class_moved_marks(const Class *before, const Class *after) {
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (guint i = 0; i < after->students->len; i++) {
        const Student *student = after->students->pdata[i];
        const Student *earlier = class_student_with_id(before, student->id);
        for (guint j = 0; earlier && j < after->exercises->len; j++) {
            const char *exercise = after->exercises->pdata[j];
            Mark old = class_mark(before, earlier, exercise);
            Mark new = class_mark(after, student, exercise);
            g_autofree char *from = mark_text(&old), *to = mark_text(&new);
            if (!old.answer || !old.answer->run || g_str_equal(from, to))
                continue;
            g_autofree char *line = g_strdup_printf(_("%s (%s), %s: from %s to %s"), student->name,
                                                    student->id, exercise, from, to);
            g_strv_builder_add(lines, line);
        }
    }
    return g_strv_builder_end(lines);
}
