/* The tables of colours in a project's files: a .pal file, or in a source the numbers that have
 * "pal" in their label or the shape of a set of palettes. A file's tables count from 0. */
#pragma once

#include "engine/asm/program.h"

enum { PALETTE_SIZE = 4, PALETTES_SIZE = 32 };

typedef struct {
    char *path, *name; /* the name is its label, or else its file's */
    int number, count; /* which of the file's tables it is, and how many colours it has */
} PaletteTable;

/* PaletteTable: all of a program's, the longest first. The caller unrefs it. */
GPtrArray *palettes_find(const Program *program);

/* Returns how many colours the table has: a multiple of PALETTE_SIZE, and 0 if it is not there. */
int palettes_read(const char *path, GBytes *bytes, int number, uint8_t colours[PALETTES_SIZE]);

/* The file with one colour changed. The first of each palette is the one backdrop, so those change
 * together. */
GBytes *palettes_write(const char *path, GBytes *bytes, int number, int index, uint8_t colour);
