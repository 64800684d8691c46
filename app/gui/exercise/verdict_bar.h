/* A verdict in two lines, beside the buttons for what to do next. */
#pragma once

#include "content/exercise.h"

#include <gtk/gtk.h>

#define ZP_TYPE_VERDICT_BAR (zp_verdict_bar_get_type())
G_DECLARE_FINAL_TYPE(ZpVerdictBar, zp_verdict_bar, ZP, VERDICT_BAR, GtkBox)

/* Says how to begin. */
void zp_verdict_bar_invite(ZpVerdictBar *self, const Exercise *exercise);

/* Says that grading is under way. */
void zp_verdict_bar_wait(ZpVerdictBar *self);

void zp_verdict_bar_show(ZpVerdictBar *self, const Exercise *exercise, const Verdict *verdict,
                         bool recorded);

const char *zp_verdict_bar_get_headline(ZpVerdictBar *self);
