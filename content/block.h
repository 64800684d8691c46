/* What a lesson's fenced code blocks stand for. The window, the site and `course verify` all ask
 * here, and docs/authoring.md lists the info strings. */
#pragma once

#include "content/course.h"

typedef enum {
    BLOCK_TEXT,     /* text: shown as it is */
    BLOCK_CODE,     /* text: ca65 source to highlight; with a caption where it is a listing */
    BLOCK_SNIPPET,  /* text: ca65 source that the student edits and runs, with snippet_run */
    BLOCK_TRACE,    /* text: ca65 source; rows: what the engine saw it do */
    BLOCK_TABLE,    /* rows */
    BLOCK_EXERCISE, /* exercise */
    BLOCK_SCREEN,   /* a program to picture and play: block_program and block_picture */
} BlockKind;

typedef struct {
    BlockKind kind;
    const Lesson *lesson;
    Span span; /* of its fence */
    char *text;
    char *caption;   /* plain text, or NULL */
    GPtrArray *rows; /* as markdown_table gives them */
    const Exercise *exercise;
    /* For a screen, one of these two; `text` is then its input script. */
    const Game *game;
    char *source; /* a path; a listing has one too */
    int frames;
} Block;

/* Never NULL: a block that is wrong adds an error to `diagnostics` and is shown as text. */
Block *block_new(const Lesson *lesson, cmark_node *code_block, Diagnostics *diagnostics);
void block_free(Block *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_free)

/* Builds a screen's ROM. NULL when `diagnostics` got an error. */
Program *block_program(const Block *block, Diagnostics *diagnostics);

/* Runs a screen's program, and gives its last frame: 256 x 240 uint32_t, each 0x00RRGGBB. This
 * takes tens of milliseconds, so the window does it off its UI thread. NULL on an error, but
 * for that of a false claim in its script. */
GBytes *block_picture(const Block *block, Diagnostics *diagnostics);
