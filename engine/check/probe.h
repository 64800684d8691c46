/* The names by which an expression looks into a console: registers, flags, a program's variables,
 * `ram[a]`, `vram[a]` and the rest. docs/scenarios.md lists them. */
#pragma once

#include "engine/asm/formula.h"
#include "engine/check/stage.h"

typedef struct {
    Nes *nes;
    const Program *program; /* may be NULL */
    const char *scope;      /* whose names are tried before the global ones, or NULL */
    GHashTable *symbols;    /* names to what probe_symbol gave for them, to save time; or NULL */
} Probe;

/* As formula_parse, with indexing. In `address[name]` and `word[name]` the name gets an `&` before
 * it, which asks for where it is and not for what it holds. */
Formula *probe_parse(const char *text, Span span, Diagnostics *diagnostics);

/* Whether the name means something with no program at all. */
bool probe_has_builtin(const char *name, bool indexed);

/* The program's symbol, or NULL. */
const ProgramSymbol *probe_symbol(const Probe *probe, const char *name);

/* Whether the symbol names a byte of RAM: a label there, or a constant such as `score = $10`. A
 * constant in capitals is taken for a number. */
bool probe_symbol_is_variable(const ProgramSymbol *symbol);

/* The symbol that an instruction names as an address, and not as a number; or NULL. */
const ProgramSymbol *probe_addressed_symbol(const ProgramRange *range);

/* A FormulaLookup whose data is a Probe. */
bool probe_read(void *probe, const char *name, const int64_t *index, int64_t *value);

/* Changes what probe_read would give. False when that is not something that can be set. */
bool probe_write(const Probe *probe, const char *name, const int64_t *index, int64_t value);

/* The CPU address that holds what probe_read gives, or the register through which the CPU sets it;
 * -1 for neither. */
int32_t probe_address(const Probe *probe, const char *name, const int64_t *index);

/* Parses and evaluates. False, with an error at `span`, when the text has no value. */
bool probe_evaluate(const Probe *probe, const char *text, Span span, int64_t *value,
                    Diagnostics *diagnostics);
