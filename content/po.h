/* gettext's PO files, through libgettextpo. Any thread may call these. */
#pragma once

#include "engine/base/diagnostic.h"

/* Each msgid -> its msgstr, without those that are empty, fuzzy or obsolete. Returns NULL, with an
 * error, for a file that is not PO. */
GHashTable *po_read(const char *path, Diagnostics *diagnostics);

typedef struct {
    char *text, *file;
    int line;
} PoMessage;

/* Writes a list of PoMessage as a .pot file. */
bool po_write_template(const GArray *messages, const char *path, GError **error);
