/* An assembler and linker in one call, in memory, that gives the same bytes as ca65 and ld65.
 *
 *     g_autoptr(Diagnostics) diagnostics = diagnostics_new();
 *     g_autoptr(Program) program = asm_build(&(AsmOptions){
 *         .sources = (AsmSource[]){{.path = "answer.s", .text = text}, {0}},
 *         .reader = reader,
 *     }, diagnostics);
 *
 * There is no global state: any number of builds may run at once. */
#pragma once

#include "engine/asm/program.h"
#include "engine/base/reader.h"

#include <stdatomic.h>

typedef struct {
    const char *path; /* its name in messages, and where its includes are looked for first */
    GBytes *text;     /* NULL to get it from the reader */
} AsmSource;

/* Each list of strings ends with NULL, and may itself be NULL. */
typedef struct {
    const AsmSource *sources; /* one module each, in link order; ends with a NULL path */
    Reader reader;            /* with no `read` function, no file can be opened */

    /* The memory layout: an ld65 config, or else a target ("nes"), or else the default NROM layout:
     * HEADER; ZEROPAGE; OAM ($0200); BSS and DATA ($0300); STARTUP, CODE and RODATA ($8000);
     * VECTORS ($FFFA); CHARS, CHR and TILES. */
    const char *config;
    const char *target;

    const char *const *include_dirs;
    const char *const *binary_include_dirs;
    const char *const *defines;  /* "NAME" or "NAME=VALUE", as ca65's -D */
    const char *const *features; /* as ca65's --feature */
    const char *cpu;             /* "6502", which is the default, or "6502X" */
    bool ignore_case;            /* as ca65's -i */
    bool auto_import;            /* as ca65's -U */

    const char *output; /* the name that `%O` has in a config, and the ROM has in debug files */
    bool rom;           /* the output is to run on a console: warn when it lacks what that takes */
    const atomic_bool *cancel;
} AsmOptions;

/* Assembles and links. Returns NULL when `diagnostics` got an error, and with no diagnostic at all
 * when cancelled. The caller unrefs the result, which does not refer to `options`.
 *
 * Three ids tell errors that are not mistakes in the source: "unreadable", for a file that the
 * reader cannot give, "bad-option" and "limit". */
Program *asm_build(const AsmOptions *options, Diagnostics *diagnostics);

/* The text of the default layout: a config with which stock ld65 gives the same ROM. */
const char *asm_default_config(void);

/* Every directive and built-in function, in lower case with its dot, for completion. The caller
 * frees the list with g_strfreev. */
char **asm_directive_names(void);
