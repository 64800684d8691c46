/* A CSV file as cells that remember where they lie, so that some can change and no other byte. */
#pragma once

#include "app/core/class/words.h"

typedef struct {
    const char *text;  /* unquoted, and without the space around it */
    size_t start, end; /* in the file, quotes included */
} Cell;

typedef struct {
    int line;
    guint first, count; /* in Sheet.cells */
} SheetRow;

typedef struct {
    GBytes *bytes;
    char separator;
    GArray *rows, *cells;
    GStringChunk *strings;
    int unclosed_line; /* where a quote opens that never closes, or 0 */
} Sheet;

Sheet *sheet_parse(GBytes *bytes, char separator);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

const SheetRow *sheet_row(const Sheet *sheet, int row);

/* "" for a cell that is not there, as with any row or column below 0. */
const char *sheet_text(const Sheet *sheet, int row, int column);

typedef struct {
    int row, column;
    const char *text;
} SheetEdit;

/* The file with an array of SheetEdit made, which must be in the file's order. */
GBytes *sheet_edit(const Sheet *sheet, const GArray *edits);

/* Appends one cell, in quotes if it needs them. */
void csv_append(GString *csv, const char *text, char separator);

/* The text with a mark before it if a spreadsheet would run it as a formula. The caller frees it.
 */
char *csv_defuse(const char *text);
