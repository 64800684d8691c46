/* What the workbench*.c files share. */
#pragma once

#include "app/gui/debug/failure_map.h"
#include "app/gui/debug/pixel_view.h"
#include "app/gui/debug/registers.h"
#include "app/gui/debug/source_pane.h"
#include "app/gui/debug/workbench.h"
#include "app/gui/play/player.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpWorkbench, zp_workbench, ZP, WORKBENCH, GtkBox)

typedef void (*LineEditor)(void *widget, const char *file, int line);

/* The answer that the debugger's case or scenario is of. */
typedef struct {
    const Exercise *exercise; /* NULL for a snippet or a game */
    GBytes *text;
    Verdict *verdict;  /* may be NULL */
    GHashTable *files; /* may be NULL */
} DebuggedAnswer;

struct _ZpWorkbench {
    GtkBox parent_instance;
    GtkWidget *frame_buttons, *reset_button, *case_box, *case_error, *outcome;
    GtkButton *blame_button;
    AdwButtonContent *run_content;
    GtkEntry *case_entry;
    GtkMenuButton *scenarios_button;
    GtkLabel *subject, *reason, *explanation, *ran, *effect, *clock;
    GtkImage *outcome_icon;
    GtkRange *scrubber;
    GtkStack *views;
    GtkListBox *view_list;
    AdwBin *monitor_place;
    ZpSourcePane *source;
    ZpRegisters *registers;
    ZpFailureMap *map;
    ZpPixelView *monitor;

    /* Where it was opened from. */
    GtkWidget *origin, *earlier_focus; /* weak pointers */
    LineEditor edit;

    Debugger *opened;        /* until it is shown */
    Debugger *debugger;      /* NULL while it is closed */
    Counterexample *failure; /* may be NULL */
    DebuggedAnswer answer;
    guint openings; /* counts them, so that a late one is dropped */

    Player *player;
    guint mover; /* the idle source of the opening, or of a move that is not play */
    bool running;
    Stop stop;
    uint8_t held; /* the first pad's buttons that are held on screen */
    guint frames_shown;
};

/* workbench.c */

/* A new workbench, which the origin's window owns and does not yet show. */
ZpWorkbench *workbench_for(const DebugOrigin *origin);

/* Takes over both, and shows itself. `failure` may be NULL. */
void workbench_begin(ZpWorkbench *self, Debugger *debugger, Counterexample *failure);

/* Shows the debugger's state again. */
void workbench_refresh(ZpWorkbench *self);
void workbench_show_clock(ZpWorkbench *self);

/* workbench_moves.c */
void workbench_install_moves(GtkWidgetClass *class);
void workbench_init_moves(ZpWorkbench *self);
void workbench_halt(ZpWorkbench *self);
void workbench_seek(ZpWorkbench *self, uint64_t moment);

/* workbench_views.c */
void workbench_init_views(ZpWorkbench *self);
void workbench_offer_views(ZpWorkbench *self, bool afresh);
void workbench_show_view(ZpWorkbench *self);
void workbench_turn_view(ZpWorkbench *self, int way);

/* Shows a frame of a game that is running. */
void workbench_show_play(ZpWorkbench *self);

/* workbench_answer.c */
void workbench_install_answer(GtkWidgetClass *class);
void workbench_init_answer(ZpWorkbench *self);
void workbench_forget_answer(ZpWorkbench *self);
