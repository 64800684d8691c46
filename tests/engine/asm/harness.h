/* What the assembler's tests share. */
#pragma once

#include "engine/asm/asm.h"

typedef struct {
    Program *program;
    Diagnostics *diagnostics;
    char *messages; /* all of them, as the terminal shows them */
} Built;

void built_clear(Built *built);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)

/* Builds a project that is written as one string. The first file is main.s, and a line `@@ NAME`
 * begins another. Each NAME.s is a module, and test.cfg is the config. `options` adds the rest. */
Built build_project(const char *project, AsmOptions options);

/* Writes the project's files into a folder, and returns the paths of its modules. */
GStrv write_project(const char *project, const char *folder);

/* A short program that leans on ca65's odd corners. Most build; some are meant not to. */
char *random_program(GRand *random);
