/* An exercise's place in its lesson: how it stands, and the way to it. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ZpExerciseCard, zp_exercise_card, ZP, EXERCISE_CARD, GtkButton)

GtkWidget *zp_exercise_card_new(ZpSession *session, const Exercise *exercise);
