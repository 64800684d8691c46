/* The words and values of an ld65 config. */
#pragma once

#include "engine/asm/linker.h"

enum { CONFIG_END = 0, CONFIG_NAME = 256, CONFIG_STRING, CONFIG_NUMBER };

typedef struct {
    Linker *linker;
    const SourceFile *file;
    const char *cursor;
    int nesting;

    int kind; /* one of the above, or else a sign's character */
    Name *name;
    int64_t number;
    Place place;
} ConfigLexer;

/* All of these stop the build at a mistake. */
void config_advance(ConfigLexer *lexer);
bool config_accept(ConfigLexer *lexer, int kind);
void config_expect(ConfigLexer *lexer, char sign);

/* Takes a CONFIG_NAME or a CONFIG_STRING. */
Name *config_expect_text(ConfigLexer *lexer, int kind);

/* Takes one of `words`, which end with NULL, in any letter case; returns which. */
int config_expect_word(ConfigLexer *lexer, const char *const *words);

Expr config_expression(ConfigLexer *lexer);
