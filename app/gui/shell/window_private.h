/* What window.c shares with window_actions.c. */
#pragma once

#include "app/gui/exercise/exercise_pane.h"
#include "app/gui/lesson/document_view.h"
#include "app/gui/lesson/reference_page.h"
#include "app/gui/play/game_page.h"
#include "app/gui/shell/outline.h"
#include "app/gui/shell/save_banner.h"
#include "app/gui/shell/search_panel.h"
#include "app/gui/shell/window.h"

struct _ZpWindow {
    AdwApplicationWindow parent_instance;
    AdwFlap *flap;
    GtkStack *sidebar, *pages, *stage;
    GtkToggleButton *search_button;
    GtkWidget *header, *study, *lesson_page;
    AdwWindowTitle *title, *owner;
    GMenu *languages;
    AdwBin *banner_place, *tool;
    ZpDocumentView *document;

    ZpSession *session;
    const Lesson *lesson;
    ZpOutline *outline;
    ZpSaveBanner *banner;
    ZpExercisePane *exercise_pane;
    /* Each of these is NULL until it is first wanted. */
    ZpSearchPanel *search_panel;
    ZpReferencePage *reference_page;
    ZpGamePage *game_page;
};

/* With a NULL exercise, the lesson's first that is not passed. `line` is of the lesson's source; 0
 * leaves a lesson that is already open where it is. */
void window_open(ZpWindow *self, const Lesson *lesson, const Exercise *exercise, int line);

/* Each brings that page to the stage, beside the exercise. */
void window_show_lesson(ZpWindow *self);
void window_show_reference(ZpWindow *self, const char *name);
ZpGamePage *window_show_game(ZpWindow *self);

/* Puts the outline away where it lies over the lesson. */
void window_fold_outline_away(ZpWindow *self);

void window_add_actions(ZpWindow *self);
