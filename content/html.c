#include "content/html.h"

#include "content/markdown.h"
#include "content/page_style.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

void html_append(GString *html, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, escaped);
}

static const char *class_of(const char *token) {
    if (*token == ';')
        return "comment";
    if (*token == '"' || *token == '\'')
        return "string";
    if (*token == '.')
        return "directive";
    if (g_ascii_isdigit(*token) || (strchr("$%", *token) && token[1]))
        return "number";
    if (g_str_has_suffix(token, ":") && (g_ascii_isalpha(*token) || strchr("@_", *token)))
        return "label";
    return mnemonic_find(token, strlen(token)) >= 0 ? "mnemonic" : NULL;
}

static void append_line(GString *html, const GRegex *tokens, const char *line) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(tokens, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *token = g_match_info_fetch(match, 0);
        const char *class = class_of(token);
        if (class)
            html_append(html, "<span class=\"%s\">%s</span>", class, token);
        else
            html_append(html, "%s", token);
    }
}

void html_append_code(GString *html, const char *source, int marked) {
    /* Raw, because GRegex otherwise checks the rest of the line's UTF-8 again for each token. */
    g_autoptr(GRegex) tokens = g_regex_new(
        ";.*|\"[^\"]*\"|'.'|[$%][0-9A-Fa-f]+|[.@]?[0-9A-Za-z_]+(?::(?![:=+-]))?|[ \\x80-\\xFF]+|.",
        G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autofree char *valid = g_strchomp(g_utf8_make_valid(source, -1));
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    html_append(html, "<pre class=\"%s\"><code>", marked ? "numbered" : "code");
    for (int i = 0; lines[i]; i++) {
        html_append(html, "<span class=\"%s\">", i + 1 == marked ? "line marked" : "line");
        append_line(html, tokens, lines[i]);
        g_string_append(html, "</span>\n");
    }
    g_string_append(html, "</code></pre>\n");
}

cmark_node *html_replace_node(cmark_node *block, const char *html) {
    cmark_node *made = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
    cmark_node_set_on_enter(made, html);
    cmark_node_replace(block, made);
    cmark_node_free(block);
    return made;
}

/* Puts the words of each link and image in its place. */
static void unwrap_links(cmark_node *parent) {
    for (cmark_node *node = cmark_node_first_child(parent), *next; node; node = next) {
        next = cmark_node_next(node);
        unwrap_links(node);
        if (!cmark_node_get_url(node))
            continue;
        for (cmark_node *child; (child = cmark_node_first_child(node));)
            cmark_node_insert_before(node, child);
        cmark_node_free(node);
    }
}

static char *render(cmark_node *root) {
    unwrap_links(root);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_CODE_BLOCK));) {
        if (!g_str_equal(cmark_node_get_fence_info(node), "table"))
            continue;
        g_autoptr(GPtrArray) rows = markdown_table(cmark_node_get_literal(node));
        g_autoptr(GString) table = g_string_new(NULL);
        html_append_table(table, rows);
        node = html_replace_node(node, table->str);
    }
    return cmark_render_html(root, CMARK_OPT_DEFAULT);
}

void html_append_markdown(GString *html, const char *markdown) {
    g_autoptr(cmark_node) root = markdown_parse(markdown);
    g_autofree char *rendered = render(root);
    g_string_append(html, rendered);
}

void html_append_inline(GString *html, const char *markdown) {
    g_autoptr(cmark_node) root = markdown_parse_inline(markdown);
    g_autofree char *rendered = render(root);
    g_string_append_len(html, rendered + strlen("<p>"),
                        (gssize)(strlen(rendered) - strlen("<p></p>\n")));
}

void html_append_table(GString *html, const GPtrArray *rows) {
    g_string_append(html, "<div class=\"wide\"><table>\n");
    for (guint i = 0; i < rows->len; i++) {
        g_string_append(html, "<tr>");
        for (char **cell = rows->pdata[i]; *cell; cell++) {
            g_string_append(html, i ? "<td>" : "<th>");
            html_append_inline(html, *cell);
            g_string_append(html, i ? "</td>" : "</th>");
        }
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table></div>\n");
}

char *html_page(const char *title, const char *body) {
    GString *html = g_string_new(NULL);
    html_append(html,
                "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>%s</title>\n",
                C_("the code of this translation's language", "en"), title);
    g_string_append_printf(html, "<style>\n%s</style>\n</head>\n<body>\n%s</body>\n</html>\n",
                           page_style, body);
    return g_string_free(html, FALSE);
}
