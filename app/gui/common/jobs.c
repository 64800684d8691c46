#include "app/gui/common/jobs.h"

typedef struct {
    const JobKind *kind;
    GWeakRef owner;
    void *data;
} Job;

static GThreadPool *lanes[LANE_ENGINE + 1];
static int unfinished;

static gboolean finish(void *data) {
    Job *job = data;
    g_autoptr(GObject) owner = g_weak_ref_get(&job->owner);
    if (owner && job->kind->done)
        job->kind->done(owner, job->data);
    if (job->kind->free)
        job->kind->free(job->data);
    g_weak_ref_clear(&job->owner);
    g_free(job);
    unfinished--;
    return G_SOURCE_REMOVE;
}

static void work(void *data, G_GNUC_UNUSED void *pool_data) {
    Job *job = data;
    job->kind->work(job->data);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, job, NULL);
}

void job_start(Lane lane, const JobKind *kind, void *owner, void *data) {
    if (!lanes[lane])
        lanes[lane] = g_thread_pool_new(work, NULL, lane == LANE_DISK ? 1 : 4, FALSE, NULL);
    Job *job = g_new(Job, 1);
    *job = (Job){.kind = kind, .data = data};
    g_weak_ref_init(&job->owner, owner);
    unfinished++;
    g_thread_pool_push(lanes[lane], job, NULL);
}

void jobs_finish(void) {
    while (unfinished > 0)
        g_main_context_iteration(NULL, TRUE);
}
