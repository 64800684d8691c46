/* The pieces of a course's files that are words for people, and so can be translated. */
#pragma once

#include "engine/base/ini_file.h"

#include <cmark.h>

/* Returns the text that replaces a piece, or NULL to leave it. */
typedef const char *(*ProseVisitor)(void *data, const char *text, int line);

/* Each title, task, hint, question and so on. */
void prose_visit_ini(IniFile *file, ProseVisitor visit, void *data);

/* Each paragraph, heading and table cell that has words outside code spans, as one line of the
 * Markdown `text` that `root` was parsed from. `root` may be one block of that text. */
void prose_visit_markdown(cmark_node *root, const char *text, ProseVisitor visit, void *data);
