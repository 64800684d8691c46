#include "app/gui/common/markup.h"

#include "app/gui/common/widgets.h"
#include "content/markdown.h"

#define CODE_START "<span face='monospace' size='90%' insert_hyphens='false'>"

static void append_text(GString *markup, const char *before, cmark_node *node, const char *after) {
    g_autofree char *text = g_markup_escape_text(cmark_node_get_literal(node), -1);
    g_string_append_printf(markup, "%s%s%s", before, text, after);
}

static void append_node(GString *markup, cmark_node *node, bool entering) {
    bool starts_block = entering && cmark_node_previous(node);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT: append_text(markup, "", node, ""); break;
    case CMARK_NODE_CODE: append_text(markup, CODE_START, node, "</span>"); break;
    case CMARK_NODE_CODE_BLOCK:
        append_text(markup, starts_block ? "\n<tt>" : "<tt>", node, "</tt>");
        break;
    case CMARK_NODE_SOFTBREAK: g_string_append_c(markup, ' '); break;
    case CMARK_NODE_LINEBREAK: g_string_append_c(markup, '\n'); break;
    case CMARK_NODE_EMPH: g_string_append(markup, entering ? "<i>" : "</i>"); break;
    case CMARK_NODE_STRONG: g_string_append(markup, entering ? "<b>" : "</b>"); break;
    case CMARK_NODE_ITEM:
        g_string_append(markup, starts_block ? "\n• " : entering ? "• " : "");
        break;
    case CMARK_NODE_PARAGRAPH:
    case CMARK_NODE_LIST: g_string_append(markup, starts_block ? "\n" : ""); break;
    default: break;
    }
}

char *markup_from_markdown(const char *markdown) {
    /* Most table cells are like this, and "-" or "1." alone must not become a list. */
    if (!strpbrk(markdown, "`*_[\\&\n") || !markdown[1])
        return g_markup_escape_text(markdown, -1);

    g_autoptr(cmark_node) root = markdown_parse(markdown);
    GString *markup = g_string_new(NULL);
    cmark_iter *walk = cmark_iter_new(root);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        append_node(markup, cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER);
    cmark_iter_free(walk);
    return g_string_free(markup, FALSE);
}

char *markup_from_message(const char *message) {
    g_autofree char *text = g_markup_escape_text(message, -1);
    g_autoptr(GRegex) code = g_regex_new("`([^`]+)`", 0, 0, NULL);
    return g_regex_replace(code, text, -1, 0, CODE_START "\\1</span>", 0, NULL);
}

GtkWidget *markup_show_message(GtkWidget *label, const char *message) {
    g_autofree char *markup = markup_from_message(message ? message : "");
    gtk_label_set_markup(GTK_LABEL(label), markup);
    gtk_widget_set_visible(label, *markup != 0);
    return label;
}

GtkWidget *markup_paragraph_new(const char *markdown, const char *style) {
    g_autofree char *markup = markup_from_markdown(markdown);
    GtkWidget *label = paragraph_new(NULL, style);
    gtk_label_set_markup(GTK_LABEL(label), markup);
    return label;
}
