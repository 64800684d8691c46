/* A failed group's hints, which open one at a time. It is hidden when there are none. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

#define ZP_TYPE_HINT_LADDER (zp_hint_ladder_get_type())
G_DECLARE_FINAL_TYPE(ZpHintLadder, zp_hint_ladder, ZP, HINT_LADDER, GtkBox)

/* Whose hints they are. `opened` is as profile_hints gives it, and ladders keep it up to date. */
typedef struct {
    ZpSession *session;
    const Exercise *exercise;
    GHashTable *opened;
} HintBook;

/* Both must last until the next call. `group` may be NULL. */
void zp_hint_ladder_show(ZpHintLadder *self, const HintBook *book, const GroupResult *group);

/* Moves the button that opens a hint to the start of `row`, which must last as long. */
void zp_hint_ladder_lend_button(ZpHintLadder *self, GtkBox *row);

/* Opens one more, and returns whether there was one. */
bool zp_hint_ladder_open_next(ZpHintLadder *self);
