/* Makes a course from a ca65 source that works; docs/generator.md is its guide.
 *
 * The same options always give the same bytes. Nothing is written: see output.h. */
#pragma once

#include "content/exercise.h"

/* Each list ends with NULL, and may itself be NULL. */
typedef struct {
    AsmSource source;
    Reader reader;
    const char *const *include_dirs;
    const char *routine;        /* NULL for every routine of the source */
    const char *const *inputs;  /* "NAME=LOW..HIGH", each in place of that name's annotation */
    const char *const *outputs; /* "NAME" or "NAME=FORMULA", likewise */
    const char *seed;           /* any text picks a variant; NULL or "" picks the usual one */
    const atomic_bool *cancel;
} GenerateOptions;

/* What a lesson's proof rests on. */
typedef struct {
    Exercise exercise; /* its `write` exercise: only the id, title and contract are set */
    Verdict *verdict;  /* of the solution */
    GPtrArray *mutants;
    GPtrArray *exercises; /* the ids of the lesson's */
    const char *summary;  /* the contract, a line for each input, output and rule */
} Proof;

typedef struct {
    GPtrArray *files;  /* of ZipEntry, named from the course's folder */
    GPtrArray *proofs; /* of Proof, in the lessons' order */
    struct Pool *pool;
} Generated;

/* Returns NULL, with errors at the source's lines, when it refuses; and with none when cancelled.
 * A routine that a series leaves out gets a warning. */
Generated *generate(const GenerateOptions *options, Diagnostics *diagnostics);
void generated_free(Generated *generated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generated, generated_free)

/* NULL when it has no file of that name. */
GBytes *generated_file(const Generated *generated, const char *name);

void generated_add(Generated *generated, const char *name, const char *text);
