/* The entry state, as a set of sources that can each be read and set. */
#pragma once

#include "engine/check/contract.h"

/* One thing that the caller leaves unset: an address, or one of these. */
typedef uint32_t Source;
enum {
    SOURCE_A = 0x10000, /* in the order of Place */
    SOURCE_X,
    SOURCE_Y,
    SOURCE_C,
    SOURCE_Z,
    SOURCE_N,
    SOURCE_V,
    SOURCE_D,
    SOURCE_I,
    SOURCE_STACK,
    SOURCE_END,
};

/* A caller leaves room for the routine's stack, and has pushed at least the return address. */
enum { LOWEST_ENTRY_STACK = 0x90, HIGHEST_ENTRY_STACK = 0xFD };

/* Every case is run in the first. The others are tried where an answer seems to depend on it. */
enum { USUAL_ENTRY_STATES = 4 };
extern const EntryState usual_entry_states[USUAL_ENTRY_STATES];

/* A flag is 0 or 1. */
uint8_t entry_get(const EntryState *entry, Source source);

/* Returns false when no more addresses can be pinned. */
bool entry_set(EntryState *entry, Source source, uint8_t value);

/* The values that a source may have on entry. */
int source_lowest(Source source);
int source_highest(Source source);

/* "C", "S" or "$0004". The caller frees it. */
char *source_name(Source source);

/* The inverse of source_name(). Returns false for text that names no source. */
bool source_parse(const char *name, Source *source);
