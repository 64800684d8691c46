/* Work that must not hold up the UI thread. */
#pragma once

#include <glib-object.h>

typedef enum {
    LANE_DISK,   /* one at a time, in the order given: a read sees every write before it */
    LANE_ENGINE, /* several at once: grading and building */
} Lane;

typedef struct {
    void (*work)(void *data);              /* on a thread; it must not touch the owner */
    void (*done)(void *owner, void *data); /* then on the UI thread, if the owner is still there */
    GDestroyNotify free;                   /* last, on the UI thread */
} JobKind;

/* `kind` must last until the job has ended. `owner` is a GObject, which is not kept alive. */
void job_start(Lane lane, const JobKind *kind, void *owner, void *data);

/* Runs the main loop until no job is left. For the end of the program. */
void jobs_finish(void);
