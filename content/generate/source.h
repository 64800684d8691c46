/* A ca65 file as lines, with its includes written in and its annotations taken out. */
#pragma once

#include "content/generate/pool.h"
#include "engine/asm/asm.h"

#define SOLUTION_PATH "solution.s"

/* A name in code or in a formula, but not a part of a number, a directive or a cheap label. */
#define NAME_PATTERN "(?<![\\w$@.])[A-Za-z_]\\w*"

/* `;@key value`. A line of Markdown, `;> value`, has the key "text". */
typedef struct {
    const char *key, *value;
    Span span;
    int length; /* of a `blank`: the lines of code up to its `end`, or 0 where it has none */
} Note;

typedef struct {
    const char *text;
    const char *label;     /* without its colon; "" for an unnamed one; NULL for none */
    const char *statement; /* may be "" */
    const char *comment;   /* after its semicolon, or NULL */
    int column;            /* where the statement starts, in bytes from 0 */
    Span origin;
    GPtrArray *notes; /* of Note: those on it, and above it since the last line of code */

    const ProgramRange *range; /* the first of its bytes, or NULL */
    int bytes;
    bool own;     /* it is a part of the lesson's routine, and not of something that this uses */
    bool is_code; /* it is a part of any routine */
    bool is_code_macro; /* it is a part of a macro that no declaration needs */
} Line;

typedef struct {
    GPtrArray *lines; /* of Line */
    GBytes *text;
    const Program *program;
} Source;

/* Reads and assembles a file. NULL, with errors, if ca65 would refuse it or a note is unknown. */
Source *source_load(Pool *pool, AsmSource file, Reader reader, const char *const *include_dirs,
                    Diagnostics *diagnostics);

/* Assembles copies of `lines`, as SOLUTION_PATH. NULL on an error. */
Source *source_new(Pool *pool, const GPtrArray *lines, Diagnostics *diagnostics);

/* Moves each diagnostic that is about the source's text to where its line came from. */
void source_relocate(const Source *source, Diagnostics *diagnostics);

/* The line whose bytes include that address, or NULL. */
Line *source_line_at(const Source *source, uint16_t address);

Line *line_new(Pool *pool, const char *text, Span origin);

/* A line with the same label, and another statement and comment. The comment may be NULL. */
Line *line_rewrite(Pool *pool, const Line *line, const char *statement, const char *comment);

/* Whether it has a label or a statement; and whether its bytes start with an instruction. */
bool line_has_code(const Line *line);
static inline bool line_runs(const Line *line) {
    return line->range && line->range->kind == BYTES_INSTRUCTION && line->range->bytes;
}

/* Whether its statement starts with one of `directives`, such as "if|else". */
bool line_is(Pool *pool, const Line *line, const char *directives);

char *lines_text(Pool *pool, const GPtrArray *lines);

/* The value of the first note with that key, or NULL. */
const char *notes_value(const GPtrArray *notes, const char *key);
