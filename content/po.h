/* gettext's PO files, through libgettextpo. Any thread may call these. */
#pragma once

#include "engine/base/diagnostic.h"

/* Each msgid -> its msgstr, without those that are empty, fuzzy or obsolete. A mistake in the
 * file adds an error, and the result is then what could be read, or NULL. */
GHashTable *po_parse(const char *path, GBytes *bytes, Diagnostics *diagnostics);

typedef struct {
    char *text, *file;
    int line;
} PoMessage;

/* Writes a list of PoMessage as a .pot file. */
bool po_write_template(const GArray *messages, const char *path, GError **error);
