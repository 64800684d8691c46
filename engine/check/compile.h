/* Turns a contract's formulas into terms. */
#pragma once

#include "engine/check/model.h"

/* The names that formulas can use so far. */
typedef struct Scope Scope;

Scope *scope_new(Contract *contract, Model *model, Diagnostics *diagnostics);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

/* Each gives meaning to a new name, or adds an error when the name is taken. A formula is compiled
 * where it is used; that of a given `variable` is cut to its size. `address` is 0 for a table that
 * is not in memory. */
void scope_define_term(Scope *scope, const char *name, Span span, TermId term);
void scope_define_formula(Scope *scope, const IniEntry *entry, const Variable *variable);
void scope_define_table(Scope *scope, const char *name, Span span, int table, int address);

/* For where `i` has no meaning. */
enum { NO_ELEMENT = -1 };

/* After an error, which goes to the scope's diagnostics, these give the constant 0. */
TermId compile_term(Scope *scope, const char *text, Span span, int element);
Accepted compile_accepted(Scope *scope, const char *text, Span span, const Variable *variable,
                          int element);
int32_t compile_constant(Scope *scope, const char *text, Span span, int element);

/* The value on entry of a given variable, or of one of its elements. */
TermId compile_given(Scope *scope, const Variable *variable, int element);

/* Adds an error for a formula that nothing uses, if it has a fault. */
void scope_check_unused(Scope *scope);
