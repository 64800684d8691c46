/* A lesson or a page of the reference, to read. Its links and cards activate the window's actions:
 * win.lesson, win.exercise, win.reference and win.play-game, each with an id. */
#pragma once

#include "app/gui/common/session.h"
#include "app/gui/lesson/page.h"

#include <gtk/gtk.h>

#define ZP_TYPE_DOCUMENT_VIEW (zp_document_view_get_type())
G_DECLARE_FINAL_TYPE(ZpDocumentView, zp_document_view, ZP, DOCUMENT_VIEW, GtkTextView)

/* A link to an entry of the reference is this and the entry's name. */
#define REFERENCE_LINK "reference:"

/* Opens a lesson at the block on that line of its source. The session must outlive the view. */
void zp_document_view_show_lesson(ZpDocumentView *self, ZpSession *session, const Lesson *lesson,
                                  int line);
void zp_document_view_show_text(ZpDocumentView *self, const char *markdown);

/* The same for a new version of the text on show: it stays at the same line. */
void zp_document_view_revise_text(ZpDocumentView *self, const char *markdown);

/* Scrolls to the text that follows an exercise of the lesson on show. */
void zp_document_view_read_on(ZpDocumentView *self, const Exercise *exercise);

/* The source line of the block at the top of the view. */
int zp_document_view_get_line(ZpDocumentView *self);
