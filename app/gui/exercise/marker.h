/* Grades one answer after another off the UI thread, and records those that count: each that is
 * submitted, and an exercise's first pass.
 *
 * Signals: "graded" (Verdict *, gboolean recorded), only for the latest answer; "slow", when that
 * one is taking long enough to say so. */
#pragma once

#include "app/gui/common/session.h"

G_DECLARE_FINAL_TYPE(ZpMarker, zp_marker, ZP, MARKER, GObject)

ZpMarker *zp_marker_new(ZpSession *session);

void zp_marker_grade(ZpMarker *self, const Exercise *exercise, const char *text, bool submitted);

/* Forgets the latest answer. One that was submitted is still graded and recorded, as it is when the
 * marker itself goes. */
void zp_marker_drop(ZpMarker *self);
