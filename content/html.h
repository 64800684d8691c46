/* Pieces of web pages that need no script, no network and no other file. Text stays text in all. */
#pragma once

#include <cmark.h>
#include <glib.h>

/* Appends `format` as it is, with its arguments escaped. */
void html_append(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends ca65 source, highlighted, as a <pre>. With `marked` above 0 its lines are numbered and
 * that one stands out; below 0 they are only numbered. */
void html_append_code(GString *html, const char *source, int marked);

/* Appends Markdown, as blocks or as the inside of one paragraph. Its links are shown as text. */
void html_append_markdown(GString *html, const char *markdown);
void html_append_inline(GString *html, const char *markdown);

/* Appends rows as markdown_table gives them. */
void html_append_table(GString *html, const GPtrArray *rows);

/* Frees a block of a tree, and returns the node in its place, which cmark renders as `html`. */
cmark_node *html_replace_node(cmark_node *block, const char *html);

/* A whole page, in light and dark and fit to print. content/page.css has the classes. The caller
 * frees it. */
char *html_page(const char *title, const char *body);
