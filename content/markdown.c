#include "content/markdown.h"

#include <stdbool.h>
#include <string.h>

cmark_node *markdown_next(cmark_node *root, cmark_node *after, cmark_node_type type) {
    cmark_node *node = after ? after : root;
    do {
        cmark_node *next = cmark_node_first_child(node);
        for (; !next && node != root; node = cmark_node_parent(node))
            next = cmark_node_next(node);
        node = next;
    } while (node && type != CMARK_NODE_NONE && cmark_node_get_type(node) != type);
    return node;
}

char *markdown_plain(cmark_node *node) {
    GString *text = g_string_new(cmark_node_get_literal(node));
    for (cmark_node *part = NULL; (part = markdown_next(node, part, CMARK_NODE_NONE));) {
        const char *literal = cmark_node_get_literal(part);
        cmark_node_type type = cmark_node_get_type(part);
        if (type <= CMARK_NODE_LAST_BLOCK || type == CMARK_NODE_SOFTBREAK ||
            type == CMARK_NODE_LINEBREAK)
            g_string_append_c(text, ' ');
        if (literal)
            g_string_append(text, literal);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static bool is_table_rule(const char *line) {
    return strchr(line, '|') && strchr(line, '-') && !line[strspn(line, "|-: \t")];
}

/* Splits at each `|` that has no backslash before it. */
static GStrv split_cells(const char *line) {
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    for (const char *p = trimmed + (*trimmed == '|'); *p; p += *p == '|') {
        g_autoptr(GString) cell = g_string_new(NULL);
        for (; *p && *p != '|'; p++) {
            p += p[0] == '\\' && p[1] == '|';
            g_string_append_c(cell, *p);
        }
        g_strv_builder_add(cells, g_strstrip(cell->str));
    }
    return g_strv_builder_end(cells);
}

GPtrArray *markdown_table(const char *text) {
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint width = 0;
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !(line == lines + 1 && is_table_rule(*line))) {
            GStrv cells = split_cells(*line);
            width = MAX(width, g_strv_length(cells));
            g_ptr_array_add(rows, cells);
        }
    for (guint i = 0; i < rows->len; i++) {
        guint count = g_strv_length(rows->pdata[i]);
        GStrv cells = rows->pdata[i] = g_renew(char *, rows->pdata[i], width + 1);
        for (; count < width; count++)
            cells[count] = g_strdup("");
        cells[width] = NULL;
    }
    return rows;
}

/* Blanks the lines in place, so that later ones keep their numbers. */
static void blank_front_matter(char **lines) {
    if (!lines[0] || !g_str_equal(lines[0], "---"))
        return;
    char **end = lines + 1;
    while (*end && !g_str_equal(*end, "---") && !g_str_equal(*end, "..."))
        end++;
    for (char **line = lines; *end && line <= end; line++)
        **line = '\0';
}

/* cmark sees a pipe table as a paragraph; this gives a code block for one. Only the parser can give
 * a node its line numbers, so the block comes from a document that has a fence on the same lines.
 */
static cmark_node *table_for(cmark_node *paragraph, char **lines) {
    int first = cmark_node_get_start_line(paragraph) - 1, end = cmark_node_get_end_line(paragraph);
    if (end - first < 2 || !is_table_rule(lines[first + 1] + strspn(lines[first + 1], "> \t")))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = first; i < end && lines[i]; i++)
        g_string_append_printf(text, "%s\n", lines[i] + strspn(lines[i], "> \t"));
    g_autofree char *padding = g_strnfill(first, '\n');
    g_autofree char *inside = g_strnfill(end - first - 1, '\n');
    g_autofree char *fence = g_strconcat(padding, "```table", inside, "```\n", NULL);
    g_autoptr(cmark_node) holder = cmark_parse_document(fence, strlen(fence), CMARK_OPT_DEFAULT);
    cmark_node *table = cmark_node_first_child(holder);
    cmark_node_unlink(table);
    cmark_node_set_literal(table, text->str);
    return table;
}

static cmark_node *text_for(cmark_node *html) {
    cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
    g_autofree char *literal = g_strdelimit(g_strdup(cmark_node_get_literal(html)), "\n", ' ');
    bool comment = g_str_has_prefix(literal, "<!--");
    cmark_node_set_literal(text, comment ? "" : g_strchomp(literal));
    if (cmark_node_get_type(html) == CMARK_NODE_HTML_INLINE)
        return text;
    cmark_node *paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
    cmark_node_append_child(paragraph, text);
    return paragraph;
}

cmark_node *markdown_parse(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    blank_front_matter(lines);
    g_autofree char *body = g_strjoinv("\n", lines);
    cmark_node *root = cmark_parse_document(body, strlen(body), CMARK_OPT_VALIDATE_UTF8);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));) {
        cmark_node_type type = cmark_node_get_type(node);
        cmark_node *better = NULL;
        if (type == CMARK_NODE_PARAGRAPH)
            better = table_for(node, lines);
        else if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE)
            better = text_for(node);
        if (better) {
            cmark_node_replace(node, better);
            cmark_node_free(node);
            node = better;
        }
    }
    return root;
}

GStrv markdown_fence_words(cmark_node *code_block) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit_set(cmark_node_get_fence_info(code_block), " \t", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(words, *part);
    return g_strv_builder_end(words);
}

cmark_node *markdown_parse_inline(const char *text) {
    g_autofree char *line = g_strdelimit(g_strconcat("&#32;", text, NULL), "\n", ' ');
    cmark_node *root = markdown_parse(line);
    cmark_node *first = cmark_node_first_child(cmark_node_first_child(root));
    g_autofree char *rest = g_strdup(cmark_node_get_literal(first) + 1);
    cmark_node_set_literal(first, rest);
    return root;
}
