/* A verdict in detail: errors, one failing case with its hints, and the groups with their points.
 *
 * Signals: "line-activated" (const char *file, int line); "case-activated" (const Case *). */
#pragma once

#include "app/gui/exercise/hint_ladder.h"

#define ZP_TYPE_VERDICT_VIEW (zp_verdict_view_get_type())
G_DECLARE_FINAL_TYPE(ZpVerdictView, zp_verdict_view, ZP, VERDICT_VIEW, GtkBox)

/* Both must last until the next call, and `verdict` may be NULL. For an answer that is `untouched`
 * the groups are shown as things to do, not as failures. */
void zp_verdict_view_show(ZpVerdictView *self, const HintBook *book, const Verdict *verdict,
                          bool untouched);

/* The group whose failure is on show, or NULL. */
const GroupResult *zp_verdict_view_get_group(ZpVerdictView *self);

/* Returns whether that group had another hint. */
bool zp_verdict_view_open_hint(ZpVerdictView *self);
