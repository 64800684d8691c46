/* What every stage of one build shares: its memory, names, files, messages and limits.
 *
 * All memory comes from one arena and is freed with the build. That is what lets a mistake or a
 * limit leave any depth of the parser by longjmp, so code here holds no other memory across a call
 * that may report. */
#pragma once

#include "engine/asm/asm.h"
#include "engine/base/speller.h"

#include <glib/gi18n-lib.h>
#include <setjmp.h>
#include <string.h>

enum {
    LIMIT_MEMORY = 384 << 20,
    LIMIT_STEPS = 100 * 1000 * 1000, /* tokens expanded and operators evaluated */
    LIMIT_OUTPUT = 16 << 20,
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_NESTING = 256, /* of each of: macros and repeats, conditionals, scopes, parentheses */
    LIMIT_EXPRESSION_DEPTH = 5000,
    LIMIT_STRING = 65535,
    LIMIT_ERRORS = 50,
    LIMIT_DIAGNOSTICS = 1000,
};

typedef struct Keyword Keyword;
typedef struct Macro Macro;
typedef struct Symbol Symbol;
typedef struct SourceFile SourceFile;
typedef struct Token Token;

/* An identifier, directive or string. Equal texts are one Name, so pointers compare them, and what
 * a word means is one load away. */
typedef struct Name Name;
struct Name {
    Name *next_in_bucket;
    const Keyword *keyword;
    Macro *macro;
    Symbol *export;
    Symbol *recent;   /* the last that it stood for, in whatever scope */
    SourceFile *file; /* where the name is a path that has been tried */
    uint32_t hash, length;
    uint32_t local_serial; /* not 0 for a name that .local made, which equals no other */
    int16_t mnemonic;      /* a Mnemonic, or -1 */
    bool reported;         /* an error already says that it is unknown */
    char text[];
};

/* The files of a build lie end to end, so one number is a position in any of them. 0 is nowhere. */
struct SourceFile {
    const char *path;
    GBytes *bytes;       /* NULL when it could not be read */
    const char *trouble; /* why, unless it simply is not there */
    bool forgiven;       /* the reader found it under another letter case */
    bool built_in, used;
    const char *text; /* ends with a newline; NULL until it is opened as text */
    uint32_t start, size;
    uint32_t *lines; /* the offset of each line, and then the size */
    uint32_t line_count;
    bool ascii, lexed;
    const Token *tokens; /* as `token_syntax` has them; kept once it is read a second time */
    uint32_t token_syntax;
};

typedef struct Origin Origin;
typedef struct {
    uint32_t position, length;
    const Origin *origin;
} Place;

/* The macro call, or with no `macro` the .include, through which a place was reached. */
struct Origin {
    Place place;
    const Name *macro;
};

/* A hash table from an owner and a name to whatever struct begins with an Entry. */
typedef struct Entry Entry;
struct Entry {
    Entry *next_in_bucket;
    const void *owner;
    Name *name;
};
typedef struct {
    Entry **buckets;
    uint32_t count, capacity;
} EntryTable;

typedef struct {
    void **items;
    uint32_t count, capacity;
} PointerList;

typedef struct {
    const AsmOptions *options;
    Diagnostics *diagnostics;
    jmp_buf stop;
    Place statement; /* what is being worked on, for a limit to blame */

    char *free_start, *free_end;
    GPtrArray *blocks;
    size_t allocated;
    int64_t fuel, steps;
    size_t emitted;

    Name **names;
    uint32_t name_count, name_capacity;

    PointerList files, texts; /* SourceFile: all that were read; those with text, by position */
    uint32_t next_position;
    bool has_built_in_macros;

    int errors;
    guint first_diagnostic;
    bool last_dropped;
} Build;

/* build.c */

Build *build_new(const AsmOptions *options, Diagnostics *diagnostics);
void build_free(Build *build);

/* Counts memory that the build holds. Leaves the build past LIMIT_MEMORY. */
void build_account(Build *build, size_t size);

void *build_allocate_block(Build *build, size_t size);

/* Zeroed memory that lasts as long as the build. */
static inline void *build_allocate(Build *build, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= (size_t)(build->free_end - build->free_start))
        return build_allocate_block(build, size);
    build->free_start += size;
    return build->free_start - size;
}
#define BUILD_NEW(build, type) ((type *)build_allocate(build, sizeof(type)))

/* A copy of an array that has room for `needed` items, and at least twice what it had. */
void *build_grow(Build *build, const void *items, size_t item_size, uint32_t *capacity,
                 size_t needed);

const char *build_format(Build *build, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Frees `text`, and returns a copy that the build owns. */
const char *build_adopt(Build *build, char *text);

void build_refuel(Build *build);

/* Counts work. Leaves the build when it is cancelled or past LIMIT_STEPS. */
static inline void build_charge(Build *build, int64_t steps) {
    if ((build->fuel -= steps) < 0)
        build_refuel(build);
}

static inline uint32_t name_hash_step(uint32_t hash, char c) {
    return hash * 33 + (uint8_t)c;
}
Name *name_intern_hashed(Build *build, const char *text, size_t length, uint32_t hash);
Name *name_intern(Build *build, const char *text, size_t length);
Name *name_of(Build *build, const char *text);

/* A name with the same text that is equal to no other. */
Name *name_fresh(Build *build, const Name *like, uint32_t serial);

void *entry_find(const EntryTable *table, const void *owner, const Name *name);
void entry_add(Build *build, EntryTable *table, Entry *entry);
void pointer_list_add(Build *build, PointerList *list, void *item);

/* source.c */

/* The file at `path`, read once. Its `bytes` are NULL when the reader has none. */
SourceFile *source_read(Build *build, const char *path);
SourceFile *source_from_bytes(Build *build, const char *path, GBytes *bytes);
SourceFile *source_built_in(Build *build, const char *path, const char *text);

/* Gives a file its text and positions. Stops the build, blaming `place`, when it is not text. */
void source_open_text(Build *build, SourceFile *file, Place place);

/* Remembers a line, so that looking up nearby positions in turn takes no search. Start it at 0. */
typedef struct {
    const SourceFile *file;
    uint32_t line; /* from 0 */
} LineCursor;

void source_seek(const Build *build, LineCursor *cursor, uint32_t position);
Span source_span(const Build *build, LineCursor *cursor, Place place);

/* The source from a position on. */
const char *source_at(const Build *build, uint32_t position);

/* What is written at a place, for quoting: one line, and cut short when long. */
const char *source_quote(Build *build, Place place);

/* The place itself, or the call that led to it where it lies in a built-in macro. */
Place source_visible_place(const Build *build, Place place);

/* report.c */

/* Adds a diagnostic, with its excerpt and the macro calls and includes that led there. `fix` may be
 * NULL. One that repeats the severity, id and position of an earlier one is dropped. */
void build_report(Build *build, Severity severity, Place place, const char *id, const char *fix,
                  const char *format, ...) G_GNUC_PRINTF(6, 7);
#define BUILD_ERROR(build, ...) build_report(build, SEVERITY_ERROR, __VA_ARGS__)
#define BUILD_WARN(build, ...) build_report(build, SEVERITY_WARNING, __VA_ARGS__)

/* Points to another place that has a part in the last report. */
void build_note(Build *build, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Leaves the build. */
_Noreturn void build_stop(Build *build);
#define BUILD_FAIL(build, ...) (BUILD_ERROR(build, __VA_ARGS__), build_stop(build))

/* "did you mean ...?", or `otherwise` when nothing came close. */
const char *speller_fix(Build *build, const Speller *speller, const char *otherwise);

/* builtin.c */

/* The config of a target, or the text of an include file that comes with ca65; else NULL. */
const char *builtin_config(const char *target);
const char *builtin_include(const char *name);

/* keyword.c */

/* The keyword that a word with a leading dot spells in any letter case, or NULL. */
const Keyword *keyword_find(const char *text);
void keyword_offer_all(Speller *speller);
