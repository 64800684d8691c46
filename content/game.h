/* A game made of exercises' routines, in which a student's answers can stand for the course's. */
#pragma once

#include "engine/asm/program.h"

typedef struct Game {
    const struct Course *course;
    char *id, *title, *folder;
    char *controls; /* one line for the player */
    bool four_score;
    char *config;   /* a path */
    GStrv sources;  /* paths, in link order */
    GStrv routines; /* the ids of the exercises whose answers it takes */
} Game;

/* `answers` maps an exercise's id to the text (a GBytes) that replaces its solution; it
 * may be NULL. Returns NULL when `diagnostics` got an error. */
Program *game_build(const Game *game, GHashTable *answers, Diagnostics *diagnostics);

/* The file name that spans in a built game have for that exercise's answer. The caller frees it. */
char *game_answer_path(const Game *game, const char *exercise);

/* Writes the sources of a built game into a folder that is new or empty, with a Makefile that
 * builds the same ROM with stock ca65 and ld65. */
bool game_export(const Game *game, const Program *program, const char *folder, GError **error);
