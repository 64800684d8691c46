/* A cartridge to play: the screen, its controls, and what the misuse watch finds. It runs while it
 * is on show and not paused, and must be inside an AdwToastOverlay. Its window has the
 * actions leave-game and fullscreen.
 *
 * Signal: "line-activated" (const char *file, int line), from a finding. Property: "muted". */
#pragma once

#include "engine/asm/program.h"
#include "engine/nes/nes.h"

#include <adwaita.h>

#define ZP_TYPE_PLAY_VIEW (zp_play_view_get_type())
G_DECLARE_FINAL_TYPE(ZpPlayView, zp_play_view, ZP, PLAY_VIEW, GtkBox)

typedef struct {
    const char *title;    /* also the name that the ROM is saved under */
    const char *subtitle; /* may be NULL */
    const char *controls; /* a line for the player; may be NULL */
    const char *home;     /* the file that is in the editor, for findings; may be NULL */
    Program *program;     /* or NULL, for a ROM with no source, which is not watched for misuse */
    GBytes *rom;          /* only where there is no program */
    GBytes *battery;      /* what its battery has kept; may be NULL */
    const Diagnostics *warnings; /* to show under the screen; may be NULL */
    bool four_score;
} Cartridge;

/* Powers on with it. A cartridge that the console refuses is explained in place of the screen. */
void zp_play_view_start(ZpPlayView *self, const Cartridge *cartridge);

/* Goes on with a new build of the same program, or restarts where it cannot. */
void zp_play_view_update(ZpPlayView *self, Program *program);

/* Shows a build's errors in place of the screen. Only the cartridge's words are used. */
void zp_play_view_refuse(ZpPlayView *self, const Cartridge *cartridge,
                         const Diagnostics *diagnostics);

/* These belong to the view, and are NULL when nothing is playing. */
Nes *zp_play_view_get_nes(ZpPlayView *self);
Program *zp_play_view_get_program(ZpPlayView *self);

/* A bare view has only the screen. */
void zp_play_view_set_bare(ZpPlayView *self, bool bare);

/* The owner's additions: a widget at the start or the end of the toolbar, and a section of its
 * menu. */
void zp_play_view_pack(ZpPlayView *self, GtkWidget *widget, GtkPackType end);
void zp_play_view_add_menu(ZpPlayView *self, GMenuModel *section);
