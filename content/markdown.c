#include "content/markdown.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_COLUMNS = 32, DEEPEST = 32 };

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

/* Splits at each `|` that has no backslash before it. The last column takes all that is left. */
static GStrv split_cells(const char *line) {
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    int count = 0;
    for (const char *p = trimmed + (*trimmed == '|'); *p; p += *p == '|') {
        g_autoptr(GString) cell = g_string_new(NULL);
        bool is_last = ++count == MOST_COLUMNS;
        for (; *p && (*p != '|' || (is_last && p[1])); p++) {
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

static bool is_line(const char *line, const char *text) {
    return g_str_has_prefix(line, text) && !line[strlen(text) + strspn(line + strlen(text), " \t")];
}

/* Blanks the lines in place, so that later ones keep their numbers. */
static void blank_front_matter(char **lines) {
    if (!lines[0] || !is_line(lines[0], "---"))
        return;
    char **end = lines + 1;
    while (*end && !is_line(*end, "---") && !is_line(*end, "..."))
        end++;
    for (char **line = lines; *end && line <= end; line++)
        **line = '\0';
}

static void replace(cmark_node *old, cmark_node *new) {
    cmark_node_replace(old, new);
    cmark_node_free(old);
}

static const char *without_indent(const char *line) {
    return line + strspn(line, "> \t");
}

/* cmark sees a pipe table as a paragraph; this puts a code block in its place. Only the parser can
 * give a node its line numbers, so the blocks come from a document with fences on the same lines.
 */
static void replace_tables(cmark_node *root, char **lines) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autoptr(GString) fences = g_string_new(NULL);
    int count = (int)g_strv_length(lines), line = 1;
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_PARAGRAPH));) {
        int first = cmark_node_get_start_line(node), last = cmark_node_get_end_line(node);
        if (first < line || last <= first || last > count ||
            !is_table_rule(without_indent(lines[first])))
            continue;
        for (; line <= last; line++)
            g_string_append(fences, line == first ? "```table\n" : line == last ? "```\n" : "\n");
        g_ptr_array_add(tables, node);
    }
    g_autoptr(cmark_node) holder =
        tables->len ? cmark_parse_document(fences->str, fences->len, CMARK_OPT_DEFAULT) : NULL;
    for (guint i = 0; i < tables->len; i++) {
        cmark_node *paragraph = tables->pdata[i], *table = cmark_node_first_child(holder);
        g_autoptr(GString) text = g_string_new(NULL);
        for (int at = cmark_node_get_start_line(paragraph);
             at <= cmark_node_get_end_line(paragraph); at++)
            g_string_append_printf(text, "%s\n", without_indent(lines[at - 1]));
        cmark_node_set_literal(table, text->str);
        replace(paragraph, table);
    }
}

char *markdown_without_comments(const char *text) {
    GString *rest = g_string_new(NULL);
    for (const char *open, *close;
         (open = strstr(text, "<!--")) && (close = strstr(open + strlen("<!"), "-->"));
         text = close + strlen("-->"))
        g_string_append_len(rest, text, open - text);
    return g_string_free(g_string_append(rest, text), FALSE);
}

/* Puts plain words in a node's place, and returns the node that holds them. */
static cmark_node *replace_with_text(cmark_node *node, char *words) {
    cmark_node *text = cmark_node_new(CMARK_NODE_TEXT), *whole = text;
    cmark_node_set_literal(text, g_strstrip(g_strdelimit(words, "\n", ' ')));
    g_free(words);
    if (cmark_node_get_type(node) <= CMARK_NODE_LAST_BLOCK) {
        whole = cmark_node_new(CMARK_NODE_PARAGRAPH);
        cmark_node_append_child(whole, text);
    }
    replace(node, whole);
    return whole;
}

/* Makes text of HTML, and of what is nested too deep for a renderer that calls itself. */
static void simplify(cmark_node *parent, int depth) {
    for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE)
            node = replace_with_text(node, markdown_without_comments(cmark_node_get_literal(node)));
        else if (depth >= DEEPEST && type != CMARK_NODE_ITEM && cmark_node_first_child(node))
            node = replace_with_text(node, markdown_plain(node));
        else
            simplify(node, depth + 1);
    }
}

cmark_node *markdown_parse(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    blank_front_matter(lines);
    g_autofree char *body = g_strjoinv("\n", lines);
    cmark_node *root = cmark_parse_document(body, strlen(body), CMARK_OPT_VALIDATE_UTF8);
    simplify(root, 1);
    replace_tables(root, lines);
    return root;
}

GStrv markdown_fence_words(cmark_node *code_block) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit_set(cmark_node_get_fence_info(code_block), " \t", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(words, *part);
    GStrv list = g_strv_builder_end(words);
    for (char *letter = list[0]; letter && *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return list;
}

cmark_node *markdown_parse_inline(const char *text) {
    g_autofree char *line = g_strdelimit(g_strconcat("&#32;", text, NULL), "\r\n", ' ');
    cmark_node *root = markdown_parse(line);
    cmark_node *first = cmark_node_first_child(cmark_node_first_child(root));
    g_autofree char *rest = g_strdup(cmark_node_get_literal(first) + 1);
    cmark_node_set_literal(first, rest);
    return root;
}
