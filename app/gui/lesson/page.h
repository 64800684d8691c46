/* A text that is ready to draw: its Markdown parsed, and each fenced block worked out. It never
 * changes, and is shared by reference with the jobs that read it. */
#pragma once

#include "content/block.h"

typedef struct {
    const Lesson *lesson; /* NULL for a text that is not a lesson */
    cmark_node *root;
    GPtrArray *blocks;
} Page;

/* Reads files and runs traces, so it belongs on a thread. */
Page *page_new_for_lesson(const Lesson *lesson);
Page *page_new(const char *markdown);

Page *page_ref(Page *page);
void page_unref(Page *page);

/* What a code block of the page stands for. */
const Block *page_block(cmark_node *code_block);
