/* A short reference to the 6502, the console's registers and ca65's common directives. */
#pragma once

#include <glib.h>

typedef enum { REFERENCE_INSTRUCTION, REFERENCE_REGISTER, REFERENCE_DIRECTIVE } ReferenceKind;

typedef struct {
    ReferenceKind kind;
    const char *name;  /* "adc", "PPUCTRL", ".res" */
    int address;       /* of a register */
    const char *title; /* untranslated; use reference_title */
    const char *text;
} Reference;

/* Every entry, grouped by kind. */
const Reference *reference_all(size_t *count);

/* By name in any letter case, or a register by its address, as in "$2000". NULL if none. */
const Reference *reference_find(const char *word);

/* "Add with carry", in the user's language. */
const char *reference_title(const Reference *reference);

/* What it does, as Markdown; for an instruction, the flags that it changes too. With `whole`, an
 * instruction's table of forms, bytes and cycles follows. The caller frees it. */
char *reference_describe(const Reference *reference, gboolean whole);
