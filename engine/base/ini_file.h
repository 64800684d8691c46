/* INI text as sections and entries that know their lines, so that a typo is refused with its place.
 *
 * A section is `[kind]` or `[kind name]`. Kinds and keys are folded to lower case. A line that
 * starts with `;` or `#` is a comment; there are no comments after a value. A line that is
 * indented further than the key above it continues that value, after a newline. */
#pragma once

#include "engine/base/diagnostic.h"

typedef struct {
    char *key;     /* folded to lower case */
    char *spelled; /* the key as written, for where it names a symbol */
    char *value;
    Span span;
    bool used;
} IniEntry;

typedef struct {
    char *kind;
    char *name; /* "" when there is none */
    Span span;
    GPtrArray *entries; /* IniEntry, in file order, repeated keys included */
    bool used;
} IniSection;

typedef struct {
    char *path;
    GPtrArray *sections; /* IniSection, in file order */
} IniFile;

/* Returns NULL, with errors in `diagnostics`, for text that is not INI or repeats a section. */
IniFile *ini_file_parse(const char *path, GBytes *text, Diagnostics *diagnostics);
void ini_file_free(IniFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IniFile, ini_file_free)

/* These three mark what they return as used. Each `next` returns the following match, or NULL at
 * the end; `*cursor` starts at 0. A NULL `key` matches every entry, and a NULL `section` has none.
 */
IniSection *ini_file_next(IniFile *file, const char *kind, guint *cursor);
IniEntry *ini_section_next(IniSection *section, const char *key, guint *cursor);
IniSection *ini_file_section(IniFile *file, const char *kind);

/* The first entry with that key, or NULL; and its value, or `otherwise`. */
IniEntry *ini_section_entry(IniSection *section, const char *key);
const char *ini_section_value(IniSection *section, const char *key, const char *otherwise);

/* The value of a key that must be there. Where it is not, adds an error and returns "". */
const char *ini_section_require(IniSection *section, const char *key, Diagnostics *diagnostics);

/* Which of `choices`, words with spaces between them, the key's value is in any letter case. It is
 * 0 where the key is absent, and where another value adds an error. */
int ini_section_choice(IniSection *section, const char *key, const char *choices,
                       Diagnostics *diagnostics);

/* Whether the entry is words for people, such as a title or a hint. It may be translated, and no
 * verdict depends on it. */
bool ini_entry_is_wording(const IniSection *section, const IniEntry *entry);

/* Adds an error for each section and key that nobody asked for: unknown, or repeated. Call it once
 * every reader of the file has had its turn. */
void ini_file_refuse_unused(const IniFile *file, Diagnostics *diagnostics);
