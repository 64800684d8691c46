/* Where an exercise is done: its task, the editor or the questions, and the verdict. It saves the
 * draft and grades it as it changes.
 *
 * Signal: "assembled", when a changed answer has been graded and builds. */
#pragma once

#include "app/gui/common/session.h"
#include "app/gui/editor/editor.h"

#define ZP_TYPE_EXERCISE_PANE (zp_exercise_pane_get_type())
G_DECLARE_FINAL_TYPE(ZpExercisePane, zp_exercise_pane, ZP, EXERCISE_PANE, GtkBox)

/* The session must outlive the pane. */
ZpExercisePane *zp_exercise_pane_new(ZpSession *session);

/* Saves what it held, and opens this, which may be NULL. */
void zp_exercise_pane_open(ZpExercisePane *self, const Exercise *exercise);

/* Hands the session any edit that the autosave has not reached. */
void zp_exercise_pane_save(ZpExercisePane *self);

const Exercise *zp_exercise_pane_get_exercise(ZpExercisePane *self);
ZpEditor *zp_exercise_pane_get_editor(ZpExercisePane *self);

/* The answer as it stands, which the caller frees; NULL until it has been read from the disk. */
char *zp_exercise_pane_dup_answer(ZpExercisePane *self);

/* The actions check, debug, hint, history, reset and solution. The window inserts them as
 * "exercise", so that their keys work wherever the focus is. */
GActionGroup *zp_exercise_pane_get_actions(ZpExercisePane *self);
