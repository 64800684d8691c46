/* How far something has got, shown by shape and by word as well as by colour. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

typedef enum { STATUS_TODO, STATUS_STARTED, STATUS_PASSED, STATUS_FAILED, STATUS_ERROR } Status;

/* "Passed" and so on, translated. */
const char *status_name(Status status);

void status_show(GtkImage *image, Status status);
GtkWidget *status_image_new(Status status);

Status status_of_exercise(ZpSession *session, const Exercise *exercise);

/* A lesson with no exercise is passed once the student has gone on from it. */
Status status_of_lesson(ZpSession *session, const Lesson *lesson);
void status_mark_read(ZpSession *session, const Lesson *lesson);

/* How many of a game's routines the student has passed; and that in words, which the caller frees.
 */
guint status_count_own_routines(ZpSession *session, const Game *game);
char *status_describe_game(ZpSession *session, const Game *game);

/* "Repair · 3 of 10 points". The caller frees it. */
char *status_describe_exercise(ZpSession *session, const Exercise *exercise);
