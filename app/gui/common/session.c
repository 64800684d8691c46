#include "app/gui/common/session.h"

#include "app/core/profiles.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "engine/base/text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

typedef enum { CHANGE_DRAFT, CHANGE_ATTEMPT, CHANGE_HINT, CHANGE_SOLUTION, CHANGE_SETTING } Kind;

typedef struct {
    Kind kind;
    const Exercise *exercise;
    char *key, *text;
    int rung;
    bool milestone;
    Verdict *verdict;
} Change;

struct _ZpSession {
    GObject parent_instance;
    Setup setup;
    const Course *course;
    GHashTable *settings, *standings, *drafts;
    char *trouble;
    bool unsaved_work;

    /* Only for the disk lane. */
    Setup disk_setup;
    Profile *profile;
    GQueue backlog; /* Change */
};

G_DEFINE_FINAL_TYPE(ZpSession, zp_session, G_TYPE_OBJECT)

static guint progress_signal, trouble_signal;

static void change_free(void *data) {
    Change *change = data;
    g_free(change->key);
    g_free(change->text);
    g_clear_pointer(&change->verdict, verdict_unref);
    g_free(change);
}

static bool change_store(const Change *change, Profile *profile, GError **error) {
    const char *id = change->exercise ? change->exercise->id : NULL;
    switch (change->kind) {
    case CHANGE_DRAFT:
        return profile_save_draft(profile, id, change->text, change->milestone, error);
    case CHANGE_HINT: return profile_open_hint(profile, id, change->key, change->rung, error);
    case CHANGE_SOLUTION: return profile_open_solution(profile, id, error);
    case CHANGE_SETTING: return profile_set(profile, change->key, change->text, error);
    case CHANGE_ATTEMPT: break;
    }
    g_autoptr(GBytes) text = text_to_bytes(change->text);
    return workspace_record(profile, change->exercise, &(Answer){.text = text}, change->verdict,
                            error);
}

/* One visit to the disk: it adds its change, if any, to the backlog and stores all that it can. */
typedef struct {
    ZpSession *session;
    Change *change;
    char *data_dir; /* to move to first, or NULL */
    bool back_up;
    void (*then)(void *owner);
    GError *error;
    bool unsaved_work;
} Visit;

static void visit_disk(void *data) {
    Visit *visit = data;
    ZpSession *self = visit->session;
    if (visit->change)
        g_queue_push_tail(&self->backlog, visit->change);
    if (visit->data_dir) {
        g_clear_pointer(&self->profile, profile_close);
        g_free(self->disk_setup.data_dir);
        self->disk_setup.data_dir = visit->data_dir;
    }
    if (!self->profile)
        self->profile = workspace_open_profile(&self->disk_setup, self->course, &visit->error);
    while (self->profile && self->backlog.head &&
           change_store(self->backlog.head->data, self->profile, &visit->error))
        change_free(g_queue_pop_head(&self->backlog));

    if (visit->back_up && !visit->error)
        profiles_back_up(&self->disk_setup, NULL);

    /* A drive that was pulled and put back is a new file to the system. */
    if (visit->error)
        g_clear_pointer(&self->profile, profile_close);
    for (GList *link = self->backlog.head; link; link = link->next)
        visit->unsaved_work |= ((Change *)link->data)->kind <= CHANGE_ATTEMPT;
}

static void take_outcome(const Visit *visit) {
    ZpSession *self = visit->session;
    const char *trouble = visit->error ? visit->error->message : NULL;
    self->unsaved_work = visit->unsaved_work;
    if (g_strcmp0(trouble, self->trouble) == 0)
        return;
    g_free(self->trouble);
    self->trouble = g_strdup(trouble);
    g_signal_emit(self, trouble_signal, 0);
}

static void visit_done(void *owner, void *data) {
    Visit *visit = data;
    take_outcome(visit);
    if (visit->then)
        visit->then(owner);
}

static void visit_free(void *data) {
    Visit *visit = data;
    g_clear_error(&visit->error);
    g_object_unref(visit->session);
    g_free(visit);
}

static void start_visit(void *owner, Visit visit) {
    static const JobKind kind = {visit_disk, visit_done, visit_free};
    g_object_ref(visit.session);
    job_start(LANE_DISK, &kind, owner, g_memdup2(&visit, sizeof visit));
}

static void store(ZpSession *self, Change change) {
    start_visit(self, (Visit){.session = self, .change = g_memdup2(&change, sizeof change)});
}

void zp_session_sync(ZpSession *self, void *owner, void (*then)(void *owner)) {
    start_visit(owner, (Visit){.session = self, .then = then});
}

void zp_session_back_up(ZpSession *self) {
    start_visit(self, (Visit){.session = self, .back_up = true});
}

void zp_session_move(ZpSession *self, const char *data_dir) {
    g_free(self->setup.data_dir);
    self->setup.data_dir = g_strdup(data_dir);
    start_visit(self, (Visit){.session = self, .data_dir = g_strdup(data_dir)});
    GHashTableIter drafts;
    void *id, *text;
    g_hash_table_iter_init(&drafts, self->drafts);
    while (g_hash_table_iter_next(&drafts, &id, &text))
        store(self,
              (Change){CHANGE_DRAFT, course_exercise(self->course, id), .text = g_strdup(text)});
}

typedef struct {
    ZpSession *session;
    const SessionQuery *query;
    const void *subject;
    void *result;
} Reading;

static void reading_work(void *data) {
    Reading *reading = data;
    ZpSession *self = reading->session;
    if (!self->profile)
        self->profile = workspace_open_profile(&self->disk_setup, self->course, NULL);
    reading->result = reading->query->read(self->profile, reading->subject);
}

static void reading_done(void *owner, void *data) {
    Reading *reading = data;
    reading->query->done(owner, reading->subject, reading->result);
}

static void reading_free(void *data) {
    Reading *reading = data;
    if (reading->result)
        reading->query->free(reading->result);
    g_object_unref(reading->session);
    g_free(reading);
}

void zp_session_query(ZpSession *self, const SessionQuery *query, void *owner,
                      const void *subject) {
    static const JobKind kind = {reading_work, reading_done, reading_free};
    Reading reading = {g_object_ref(self), query, subject};
    job_start(LANE_DISK, &kind, owner, g_memdup2(&reading, sizeof reading));
}

static GHashTable *string_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

ZpSession *zp_session_open(const Setup *setup, const Course *course, GError **error) {
    ZpSession *self = g_object_new(zp_session_get_type(), NULL);
    GError *trouble = NULL;
    self->setup = setup_copy(setup);
    self->disk_setup = setup_copy(setup);
    self->course = course;
    self->drafts = string_table_new();
    if ((self->profile = workspace_open_profile(setup, course, &trouble)) &&
        (self->settings = profile_settings(self->profile, &trouble)))
        self->standings = profile_standings(self->profile, &trouble);
    self->settings = self->settings ? self->settings : string_table_new();
    self->standings = self->standings ? self->standings : string_table_new();
    if (trouble) {
        self->trouble = g_strdup(trouble->message);
        g_propagate_error(error, trouble);
    }
    return self;
}

const Course *zp_session_get_course(ZpSession *self) {
    return self->course;
}

const Setup *zp_session_get_setup(ZpSession *self) {
    return &self->setup;
}

const char *zp_session_get_trouble(ZpSession *self) {
    return self->trouble;
}

bool zp_session_has_unsaved_work(ZpSession *self) {
    return self->unsaved_work;
}

char *zp_session_rescue(ZpSession *self, const char *parent, GError **error) {
    g_autofree char *folder = g_build_filename(parent, "zeropage-drafts-XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno),
                    _("Cannot make a folder in “%s”: %s"), parent, g_strerror(errno));
        return NULL;
    }
    GHashTableIter drafts;
    void *id, *text;
    g_hash_table_iter_init(&drafts, self->drafts);
    while (g_hash_table_iter_next(&drafts, &id, &text)) {
        g_autofree char *path = g_strconcat(folder, G_DIR_SEPARATOR_S, id, ".s", NULL);
        if (!file_write(path, text, strlen(text), error))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

const char *zp_session_get(ZpSession *self, const char *key, const char *otherwise) {
    const char *value = g_hash_table_lookup(self->settings, key);
    return value ? value : otherwise;
}

int zp_session_get_number(ZpSession *self, const char *key, int otherwise) {
    gint64 value = otherwise;
    g_ascii_string_to_signed(zp_session_get(self, key, ""), 10, 0, G_MAXSHORT, &value, NULL);
    return (int)value;
}

void zp_session_set(ZpSession *self, const char *key, const char *value) {
    if (g_strcmp0(value, zp_session_get(self, key, NULL)) == 0)
        return;
    store(self, (Change){CHANGE_SETTING, .key = g_strdup(key), .text = g_strdup(value)});
    g_hash_table_insert(self->settings, g_strdup(key), g_strdup(value));
}

void zp_session_set_number(ZpSession *self, const char *key, int value) {
    g_autofree char *text = g_strdup_printf("%d", value);
    zp_session_set(self, key, text);
}

Standing zp_session_get_standing(ZpSession *self, const Exercise *exercise) {
    return standing_of(self->standings, exercise->id);
}

static void set_standing(ZpSession *self, const Exercise *exercise, Standing standing) {
    g_hash_table_insert(self->standings, g_strdup(exercise->id),
                        g_memdup2(&standing, sizeof standing));
    g_signal_emit(self, progress_signal, 0);
}

const char *zp_session_get_draft(ZpSession *self, const Exercise *exercise) {
    return g_hash_table_lookup(self->drafts, exercise->id);
}

void zp_session_save_draft(ZpSession *self, const Exercise *exercise, const char *text,
                           bool milestone) {
    store(self, (Change){CHANGE_DRAFT, exercise, .text = g_strdup(text), .milestone = milestone});
    g_hash_table_insert(self->drafts, g_strdup(exercise->id), g_strdup(text));
}

void zp_session_record(ZpSession *self, const Exercise *exercise, const char *text,
                       Verdict *verdict) {
    store(self, (Change){CHANGE_ATTEMPT, exercise, .text = g_strdup(text),
                         .verdict = verdict_ref(verdict)});
    Standing standing = zp_session_get_standing(self, exercise);
    standing.attempts++;
    standing.passed |= verdict->kind == VERDICT_PASS;
    standing.score = MAX(standing.score, verdict->score);
    set_standing(self, exercise, standing);
}

void zp_session_open_hint(ZpSession *self, const Exercise *exercise, const char *group, int rung) {
    store(self, (Change){CHANGE_HINT, exercise, .key = g_strdup(group), .rung = rung});
}

void zp_session_open_solution(ZpSession *self, const Exercise *exercise) {
    store(self, (Change){CHANGE_SOLUTION, exercise});
    Standing standing = zp_session_get_standing(self, exercise);
    standing.solution_opened = true;
    set_standing(self, exercise, standing);
}

static void zp_session_finalize(GObject *object) {
    ZpSession *self = ZP_SESSION(object);
    g_queue_clear_full(&self->backlog, change_free);
    g_clear_pointer(&self->profile, profile_close);
    g_hash_table_unref(self->settings);
    g_hash_table_unref(self->standings);
    g_hash_table_unref(self->drafts);
    g_free(self->trouble);
    setup_clear(&self->setup);
    setup_clear(&self->disk_setup);
    G_OBJECT_CLASS(zp_session_parent_class)->finalize(object);
}

static void zp_session_class_init(ZpSessionClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_session_finalize;
    progress_signal = signal_new(class, "progress-changed");
    trouble_signal = signal_new(class, "trouble-changed");
}

static void zp_session_init(G_GNUC_UNUSED ZpSession *self) {
}
