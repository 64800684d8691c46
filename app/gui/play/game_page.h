/* Play, in the course: builds a game from the student's routines, and keeps it up with their edits.
 *
 * Signal: "line-activated" (int line), for a finding in the answer that is being edited. */
#pragma once

#include "app/gui/common/session.h"
#include "app/gui/play/play_view.h"

#define ZP_TYPE_GAME_PAGE (zp_game_page_get_type())
G_DECLARE_FINAL_TYPE(ZpGamePage, zp_game_page, ZP, GAME_PAGE, AdwBin)

/* The session must outlive the page. */
ZpGamePage *zp_game_page_new(ZpSession *session);
ZpPlayView *zp_game_page_get_view(ZpGamePage *self);

/* Starts the game with every answer that has passed, and with `text` for `exercise`, which may be
 * NULL. */
void zp_game_page_play(ZpGamePage *self, const Game *game, const Exercise *exercise,
                       const char *text);

/* Puts new text for that exercise into the game, if it is the one that is playing. */
void zp_game_page_follow(ZpGamePage *self, const Exercise *exercise, const char *text);

/* Starts a lesson's example. */
void zp_game_page_play_program(ZpGamePage *self, const char *title, Program *program);
