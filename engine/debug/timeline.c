#include "engine/debug/timeline.h"

enum {
    LONGEST_FRAME = 30400, /* cycles, with an OAM DMA that runs over its end */
    SNAPSHOT_INTERVAL = 15 * 29781,
    MAX_SNAPSHOTS = 170,
};

typedef struct {
    uint64_t moment;
    bool edited;
    NesState state;
} Snapshot;

struct Timeline {
    GPtrArray *snapshots; /* oldest first, each in a GRcBox */
    uint64_t end;
};

Timeline *timeline_new(void) {
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->snapshots = g_ptr_array_new_with_free_func(g_atomic_rc_box_release);
    return timeline;
}

Timeline *timeline_copy(const Timeline *timeline) {
    Timeline *copy = timeline_new();
    copy->end = timeline->end;
    for (guint i = 0; i < timeline->snapshots->len; i++)
        g_ptr_array_add(copy->snapshots, g_atomic_rc_box_acquire(timeline->snapshots->pdata[i]));
    return copy;
}

void timeline_free(Timeline *timeline) {
    if (timeline)
        g_ptr_array_unref(timeline->snapshots);
    g_free(timeline);
}

void timeline_restart(Timeline *timeline, const Nes *nes) {
    g_ptr_array_set_size(timeline->snapshots, 0);
    timeline_note_edit(timeline, nes);
}

static const Snapshot *snapshot_at(const Timeline *timeline, guint index) {
    return timeline->snapshots->pdata[index];
}

static void take_snapshot(Timeline *timeline, const Nes *nes, bool edited) {
    if (timeline->snapshots->len == MAX_SNAPSHOTS)
        g_ptr_array_remove_index(timeline->snapshots, 0);
    Snapshot *snapshot = g_atomic_rc_box_new(Snapshot);
    snapshot->moment = timeline->end = nes_time(nes).cycle;
    snapshot->edited = edited;
    snapshot->state = *nes_state(nes);
    g_ptr_array_add(timeline->snapshots, snapshot);
}

void timeline_note_edit(Timeline *timeline, const Nes *nes) {
    guint kept = timeline->snapshots->len;
    while (kept && snapshot_at(timeline, kept - 1)->moment >= nes_time(nes).cycle)
        kept--;
    g_ptr_array_set_size(timeline->snapshots, kept);
    take_snapshot(timeline, nes, true);
}

void timeline_follow(Timeline *timeline, const Nes *nes) {
    uint64_t now = nes_time(nes).cycle;
    guint count = timeline->snapshots->len;
    timeline->end = MAX(timeline->end, now);
    if (!count || now >= snapshot_at(timeline, count - 1)->moment + SNAPSHOT_INTERVAL)
        take_snapshot(timeline, nes, false);
}

void timeline_set_pads(Timeline *timeline, Nes *nes, const uint8_t pads[NES_PADS]) {
    bool changed = false;
    for (int pad = 0; pad < NES_PADS; pad++) {
        changed |= nes_pad(nes, pad) != pads[pad];
        nes_set_pad(nes, pad, pads[pad]);
    }
    if (changed)
        timeline_note_edit(timeline, nes);
}

uint64_t timeline_start(const Timeline *timeline) {
    return snapshot_at(timeline, 0)->moment;
}

uint64_t timeline_end(const Timeline *timeline) {
    return timeline->end;
}

void timeline_rewind(const Timeline *timeline, Nes *nes, uint64_t moment) {
    guint index = timeline->snapshots->len - 1;
    while (index && snapshot_at(timeline, index)->moment > moment)
        index--;
    nes_restore(nes, &snapshot_at(timeline, index)->state);
    while (nes_time(nes).cycle + LONGEST_FRAME <= moment)
        nes_run_frame(nes);
}

uint64_t timeline_next_edit(const Timeline *timeline, uint64_t moment) {
    for (guint i = 0; i < timeline->snapshots->len; i++)
        if (snapshot_at(timeline, i)->edited && snapshot_at(timeline, i)->moment > moment)
            return snapshot_at(timeline, i)->moment;
    return UINT64_MAX;
}
