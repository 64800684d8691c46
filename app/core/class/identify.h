/* Which exercise a plain file answers, from the symbols that it defines. It need not assemble. */
#pragma once

#include "content/course.h"

typedef struct Identifier Identifier;

/* The course must outlive it. */
Identifier *identifier_new(const Course *course);
void identifier_free(Identifier *identifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Identifier, identifier_free)

/* The Exercises that `text` answers, which is several only for a file with unrelated routines. With
 * none, `*reason` says why, and the caller frees it. `stem` is the file's name without its suffix:
 * it only settles what the text cannot. */
GPtrArray *identify(const Identifier *identifier, const char *text, const char *stem,
                    char **reason);

/* Whether a file's or a folder's name is an exercise's id or its routine's, in any spelling. */
bool identifier_knows(const Identifier *identifier, const char *name);
