#include "app/gui/exercise/marker.h"

#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "engine/base/text.h"

enum { SLOW_MILLISECONDS = 400 };

typedef struct {
    ZpMarker *marker; /* NULL once this is no longer its latest */
    ZpSession *session;
    const Exercise *exercise;
    char *text;
    bool submitted;
    atomic_bool cancel;
    Verdict *verdict;
} Grading;

struct _ZpMarker {
    GObject parent_instance;
    ZpSession *session;
    Grading *latest;
    guint slow_timer;
};

G_DEFINE_FINAL_TYPE(ZpMarker, zp_marker, G_TYPE_OBJECT)

static guint graded_signal, slow_signal;

static void grade(void *data) {
    Grading *grading = data;
    g_autoptr(GBytes) text = text_to_bytes(grading->text);
    grading->verdict =
        exercise_grade(grading->exercise, &(Answer){.text = text},
                       &(CheckRequest){.want_map = true, .cancel = &grading->cancel});
}

static void conclude(void *session, void *data) {
    Grading *grading = data;
    ZpMarker *marker = grading->marker;
    if (marker)
        zp_marker_drop(marker);
    if (!grading->verdict)
        return;
    bool counts =
        grading->submitted || (grading->verdict->kind == VERDICT_PASS &&
                               !zp_session_get_standing(session, grading->exercise).passed);
    if (counts)
        zp_session_record(session, grading->exercise, grading->text, grading->verdict);
    if (marker)
        g_signal_emit(marker, graded_signal, 0, grading->verdict, counts);
}

static void grading_free(void *data) {
    Grading *grading = data;
    g_object_unref(grading->session);
    g_free(grading->text);
    g_clear_pointer(&grading->verdict, verdict_unref);
    g_free(grading);
}

static gboolean on_slow(void *data) {
    ZP_MARKER(data)->slow_timer = 0;
    g_signal_emit(data, slow_signal, 0);
    return G_SOURCE_REMOVE;
}

void zp_marker_drop(ZpMarker *self) {
    g_clear_handle_id(&self->slow_timer, g_source_remove);
    if (!self->latest)
        return;
    self->latest->marker = NULL;
    self->latest->cancel = !self->latest->submitted;
    self->latest = NULL;
}

void zp_marker_grade(ZpMarker *self, const Exercise *exercise, const char *text, bool submitted) {
    static const JobKind kind = {grade, conclude, grading_free};
    if (self->latest && self->latest->exercise == exercise &&
        g_str_equal(self->latest->text, text)) {
        self->latest->submitted |= submitted;
        return;
    }
    zp_marker_drop(self);
    self->latest = g_new(Grading, 1);
    *self->latest =
        (Grading){self, g_object_ref(self->session), exercise, g_strdup(text), submitted};
    self->slow_timer = g_timeout_add(SLOW_MILLISECONDS, on_slow, self);
    job_start(LANE_ENGINE, &kind, self->session, self->latest);
}

ZpMarker *zp_marker_new(ZpSession *session) {
    ZpMarker *self = g_object_new(zp_marker_get_type(), NULL);
    self->session = session;
    return self;
}

static void zp_marker_dispose(GObject *object) {
    zp_marker_drop(ZP_MARKER(object));
    G_OBJECT_CLASS(zp_marker_parent_class)->dispose(object);
}

static void zp_marker_class_init(ZpMarkerClass *class) {
    G_OBJECT_CLASS(class)->dispose = zp_marker_dispose;
    graded_signal = signal_new(class, "graded", G_TYPE_POINTER, G_TYPE_BOOLEAN);
    slow_signal = signal_new(class, "slow");
}

static void zp_marker_init(G_GNUC_UNUSED ZpMarker *self) {
}
