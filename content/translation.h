/* A course in another language: po/LANGUAGE.po in its folder, with one message for each paragraph,
 * heading, table cell and piece of wording in an INI file. Code is never a message. */
#pragma once

#include "content/course.h"

/* English -> the user's language; NULL when the course has no such translation. Mistakes in one
 * are left to translation_verify, so that they keep no student out. */
GHashTable *translation_load(const Course *course);

/* These replace what has a translation, and leave the rest. `catalogue` may be NULL. `text` is the
 * Markdown that `root` was parsed from. */
void translation_apply_to_ini(GHashTable *catalogue, IniFile *file);
void translation_apply_to_markdown(GHashTable *catalogue, cmark_node *root, const char *text);

/* Writes every message of the course as a .pot file, for gettext's tools. */
bool translation_write_template(const Course *course, const char *path, GError **error);

/* Adds an error for each translated message, in any language, that does not keep the placeholders,
 * code spans and links of the original. Returns how many it checked. */
int translation_verify(const Course *course, Diagnostics *diagnostics);
