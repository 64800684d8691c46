/* gettext's PO files, as far as a course needs them. libgettextpo takes longer to read one than all
 * the rest of a course takes to load. */
#pragma once

#include "engine/base/diagnostic.h"

/* Each msgid -> its msgstr, without those that are empty, fuzzy, obsolete, plural or in a context.
 * Returns NULL, with an error, for text that is not a PO file. */
GHashTable *po_parse(const char *path, GBytes *bytes, Diagnostics *diagnostics);

/* Appends one message. */
void po_append(GString *po, const char *original, const char *translated);
