/* The model solution beside the student's answer, with the bytes and cycles of each. */
#pragma once

#include "app/gui/common/session.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpSolutionWindow, zp_solution_window, ZP, SOLUTION_WINDOW, AdwWindow)

/* Opens it and records that. Before a pass, it first asks whether the student is sure. */
void zp_solution_window_offer(GtkWindow *parent, ZpSession *session, const Exercise *exercise,
                              const char *answer);
