#include "content/prose.h"

#include "content/markdown.h"

static bool has_words(const char *text) {
    bool in_code = false;
    for (; *text; text++) {
        in_code ^= *text == '`';
        if (!in_code && g_ascii_isalpha(text[0]) && g_ascii_islower(text[1]))
            return true;
    }
    return false;
}

void prose_visit_ini(IniFile *file, ProseVisitor visit, void *data) {
    for (guint i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (guint j = 0; j < section->entries->len; j++) {
            IniEntry *entry = section->entries->pdata[j];
            const char *other = ini_entry_is_wording(section, entry) && has_words(entry->value)
                                    ? visit(data, entry->value, entry->span.line)
                                    : NULL;
            if (other) {
                g_free(entry->value);
                entry->value = g_strdup(other);
            }
        }
    }
}

/* A block's own text, without the marks of the heading, list or quote that it is in. */
static char *source_of(cmark_node *block, char **lines, int count) {
    int first = cmark_node_get_start_line(block), last = MIN(cmark_node_get_end_line(block), count);
    GString *text = g_string_new(NULL);
    if (cmark_node_get_type(block) == CMARK_NODE_HEADING)
        last = first;
    for (int number = first; first && number <= last; number++) {
        const char *line = lines[number - 1];
        size_t skip =
            number == first ? (size_t)cmark_node_get_start_column(block) - 1 : strspn(line, "> \t");
        g_autofree char *own = g_strstrip(g_strdup(line + MIN(skip, strlen(line))));
        g_string_append_printf(text, "%s%s", text->len ? " " : "", own);
    }
    if (cmark_node_get_type(block) == CMARK_NODE_HEADING)
        g_string_erase(text, 0, (gssize)strspn(text->str, "# "));
    return g_string_free(text, FALSE);
}

static void replace_inlines(cmark_node *block, const char *markdown) {
    g_autoptr(cmark_node) holder = markdown_parse_inline(markdown);
    cmark_node *paragraph = cmark_node_first_child(holder);
    for (cmark_node *old; (old = cmark_node_first_child(block));)
        cmark_node_free(old);
    for (cmark_node *new; (new = cmark_node_first_child(paragraph));)
        cmark_node_append_child(block, new);
}

static void visit_table(cmark_node *table, ProseVisitor visit, void *data) {
    g_autoptr(GPtrArray) rows = markdown_table(cmark_node_get_literal(table));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        for (char **cell = rows->pdata[i]; *cell; cell++) {
            const char *other =
                has_words(*cell) ? visit(data, *cell, cmark_node_get_start_line(table)) : NULL;
            g_autoptr(GString) escaped = g_string_new(other ? other : *cell);
            g_string_replace(escaped, "|", "\\|", 0);
            g_string_append_printf(text, "| %s ", escaped->str);
        }
        g_string_append(text, i ? "|\n" : "|\n|-|\n");
    }
    cmark_node_set_literal(table, text->str);
}

void prose_visit_markdown(cmark_node *root, const char *text, ProseVisitor visit, void *data) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = (int)g_strv_length(lines);
    for (cmark_node *node = root; node; node = markdown_next(root, node, CMARK_NODE_NONE)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (g_strcmp0(cmark_node_get_fence_info(node), "table") == 0)
            visit_table(node, visit, data);
        if (type != CMARK_NODE_PARAGRAPH && type != CMARK_NODE_HEADING)
            continue;
        g_autofree char *source = source_of(node, lines, count);
        const char *other =
            has_words(source) ? visit(data, source, cmark_node_get_start_line(node)) : NULL;
        if (other)
            replace_inlines(node, other);
    }
}
