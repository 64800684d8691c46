/* A word that completion offers. */
#pragma once

#include "engine/asm/program.h"

#include <gtksourceview/gtksource.h>

G_DECLARE_FINAL_TYPE(ZpProposal, zp_proposal, ZP, PROPOSAL, GObject)

struct _ZpProposal {
    GObject parent_instance;
    char *word, *meaning;
};

/* Adds the words that start with `typed` and fit at `start`: instructions first on a line, symbols
 * after them, directives after a dot. Unless the student `asked`, a word that is already whole gets
 * none, so that nothing pops up over ordinary typing. `program` may be NULL. */
void proposals_fill(GListStore *store, const Program *program, const GtkTextIter *start,
                    const char *typed, bool asked);
