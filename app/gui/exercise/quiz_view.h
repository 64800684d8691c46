/* A quiz's questions, as a form whose content is the text of an answer.
 *
 * Signal: "edited". */
#pragma once

#include "app/gui/exercise/hint_ladder.h"

#define ZP_TYPE_QUIZ_VIEW (zp_quiz_view_get_type())
G_DECLARE_FINAL_TYPE(ZpQuizView, zp_quiz_view, ZP, QUIZ_VIEW, GtkBox)

/* Shows the questions of the book's exercise, which must last until the next call. */
void zp_quiz_view_load(ZpQuizView *self, const HintBook *book, const char *answer);
void zp_quiz_view_clear(ZpQuizView *self);

/* The caller frees it. */
char *zp_quiz_view_dup_answer(ZpQuizView *self);

/* Marks each question, until its reply is changed. `verdict` must last until the next call. */
void zp_quiz_view_mark(ZpQuizView *self, const Verdict *verdict);

/* Returns whether some question had another hint. */
bool zp_quiz_view_open_hint(ZpQuizView *self);
