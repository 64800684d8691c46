/* Markdown as authors write it, as a cmark tree that is safe and simple to walk. */
#pragma once

#include <cmark.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)

/* Front matter is dropped, a pipe table becomes a code block with the info string `table`, and
 * there are no HTML nodes: `<label>` is text, as is what is nested past 32 deep. Line numbers are
 * those of `text`. */
cmark_node *markdown_parse(const char *text);

/* The same for text that is one paragraph, even if it starts as a list or a heading would. */
cmark_node *markdown_parse_inline(const char *text);

/* The text without its HTML comments, wherever they stand. The caller frees it. */
char *markdown_without_comments(const char *text);

/* The text of a node and all under it, with no markup. The caller frees it. */
char *markdown_plain(cmark_node *node);

/* Each call gives the next node of that type under `root`, in reading order; start with `after`
 * NULL. CMARK_NODE_NONE matches every node. Returns NULL at the end. */
cmark_node *markdown_next(cmark_node *root, cmark_node *after, cmark_node_type type);

/* The rows of a pipe table, header first, without its rule. Each row is a GStrv of cells in
 * Markdown, and all have the same length. */
GPtrArray *markdown_table(const char *text);

/* The words of a code block's info string, the first in lower case. The caller frees them. */
GStrv markdown_fence_words(cmark_node *code_block);
