/* A source view's hover help and completion. */
#pragma once

#include "engine/asm/program.h"

#include <gtksourceview/gtksource.h>

G_DECLARE_FINAL_TYPE(ZpAssistant, zp_assistant, ZP, ASSISTANT, GObject)

/* Adds itself to the view. Without `popovers` its help is a tooltip, and it completes nothing. The
 * caller unrefs it. */
ZpAssistant *zp_assistant_new(GtkSourceView *view, bool popovers);

/* Takes a reference to the program, which may be NULL. `path` is the view's file in it. */
void zp_assistant_set_program(ZpAssistant *self, Program *program, const char *path);
Program *zp_assistant_get_program(ZpAssistant *self);

/* NULL when the word there is not a symbol. */
const ProgramSymbol *zp_assistant_symbol_at(ZpAssistant *self, const GtkTextIter *place);

/* The hover help for a place, as a new widget; NULL when there is nothing to say. */
GtkWidget *zp_assistant_help_new(ZpAssistant *self, const GtkTextIter *place);
