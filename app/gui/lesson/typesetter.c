#include "app/gui/lesson/typesetter.h"

#include "app/gui/common/appearance.h"
#include "app/gui/lesson/exercise_card.h"
#include "app/gui/lesson/figure.h"
#include "app/gui/lesson/inset.h"
#include "app/gui/lesson/snippet_card.h"
#include "app/gui/lesson/table.h"
#include "content/markdown.h"

/* In pixels: the gap after a block, the padding of a panel, and one level of a list. */
enum { GAP = 14, PADDING = 12, INDENT = 26, DEEPEST = 4 };

typedef struct {
    int start, end;
    const char *url;
} Link;

struct Typesetter {
    GtkTextView *view;
    GtkTextBuffer *text;
    /* Code is coloured here and copied over. The two share their tags, so it follows the theme. */
    GtkSourceBuffer *scratch;
    GArray *links;

    /* For the block being set. */
    ZpSession *session;
    Page *page;
    int depth, indent;
};

static void create_tags(GtkTextBuffer *text) {
#define TAG(...) gtk_text_buffer_create_tag(text, __VA_ARGS__, NULL)
    TAG("paragraph", "pixels-below-lines", GAP, "pixels-inside-wrap", 4);
    TAG("tight", "pixels-below-lines", 6);
    TAG("kicker", "scale", 0.81, "weight", PANGO_WEIGHT_BOLD, "pixels-below-lines", 2);
    TAG("heading-1", "scale", 1.8, "weight", PANGO_WEIGHT_ULTRABOLD, "pixels-below-lines", GAP);
    TAG("heading-2", "scale", 1.3, "weight", PANGO_WEIGHT_ULTRABOLD, "pixels-above-lines", GAP,
        "pixels-below-lines", 8);
    TAG("heading-3", "scale", 1.08, "weight", PANGO_WEIGHT_BOLD, "pixels-above-lines", 6,
        "pixels-below-lines", 6);
    TAG("caption", "scale", 0.81, "pixels-below-lines", 4);
    TAG("emphasis", "style", PANGO_STYLE_ITALIC);
    TAG("strong", "weight", PANGO_WEIGHT_BOLD);
    TAG("literal", "family", "monospace", "scale", 0.9, "insert-hyphens", FALSE, "background-rgba",
        &(GdkRGBA){0.5f, 0.5f, 0.5f, 0.11f});
    TAG("link", "underline", PANGO_UNDERLINE_SINGLE);
    TAG("item", "indent", -INDENT + 8);
    TAG("note", "accumulative-margin", TRUE, "left-margin", PADDING, "right-margin", PADDING);
    TAG("code", "accumulative-margin", TRUE, "left-margin", PADDING, "right-margin", 6, "family",
        "monospace", "scale", 0.9, "pixels-below-lines", 2, "indent", -2 * INDENT, "insert-hyphens",
        FALSE);
    TAG("line-end");
    TAG("panel-top", "pixels-above-lines", PADDING);
    TAG("panel-bottom", "pixels-below-lines", PADDING + GAP);
    for (int depth = 0; depth < DEEPEST; depth++) {
        g_autofree char *bullet = g_strdup_printf("bullet-%d", depth);
        g_autofree char *body = g_strdup_printf("body-%d", depth);
        TAG(bullet, "accumulative-margin", TRUE, "left-margin", 8);
        TAG(body, "accumulative-margin", TRUE, "left-margin", INDENT);
    }
#undef TAG
}

static GtkTextTag *tag_named(Typesetter *setter, const char *name) {
    return gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(setter->text), name);
}

void typesetter_recolour(Typesetter *setter) {
    GdkRGBA accent = appearance_colour(GTK_WIDGET(setter->view), "accent_color");
    GdkRGBA dim = appearance_colour(GTK_WIDGET(setter->view), "view_fg_color");
    dim.alpha = 0.7f;
    g_object_set(tag_named(setter, "link"), "foreground-rgba", &accent, NULL);
    g_object_set(tag_named(setter, "kicker"), "foreground-rgba", &accent, NULL);
    g_object_set(tag_named(setter, "caption"), "foreground-rgba", &dim, NULL);
}

Typesetter *typesetter_new(GtkTextView *view) {
    Typesetter *setter = g_new0(Typesetter, 1);
    setter->view = view;
    setter->text = gtk_text_view_get_buffer(view);
    setter->links = g_array_new(FALSE, FALSE, sizeof(Link));
    gtk_text_buffer_set_enable_undo(setter->text, FALSE);
    create_tags(setter->text);
    setter->scratch = gtk_source_buffer_new(gtk_text_buffer_get_tag_table(setter->text));
    gtk_text_buffer_set_enable_undo(GTK_TEXT_BUFFER(setter->scratch), FALSE);
    gtk_source_buffer_set_highlight_matching_brackets(setter->scratch, FALSE);
    appearance_colour_source(setter->scratch);
    typesetter_recolour(setter);
    return setter;
}

void typesetter_free(Typesetter *setter) {
    g_object_unref(setter->scratch);
    g_array_unref(setter->links);
    g_free(setter);
}

void typesetter_clear(Typesetter *setter) {
    g_array_set_size(setter->links, 0);
    gtk_text_buffer_set_text(setter->text, "", 0);
}

/* Setting text. Places are offsets, which outlast insertions after them. */

static int here(Typesetter *setter) {
    return gtk_text_buffer_get_char_count(setter->text);
}

static GtkTextIter at(Typesetter *setter, int offset) {
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_offset(setter->text, &place, offset);
    return place;
}

static int line_start(Typesetter *setter, int offset) {
    GtkTextIter place = at(setter, offset);
    return offset - gtk_text_iter_get_line_offset(&place);
}

static void add(Typesetter *setter, const char *text) {
    GtkTextIter end = at(setter, -1);
    gtk_text_buffer_insert(setter->text, &end, text, -1);
}

static void tag(Typesetter *setter, const char *name, int from, int to) {
    GtkTextIter start = at(setter, from), end = at(setter, to);
    gtk_text_buffer_apply_tag_by_name(setter->text, name, &start, &end);
}

static void end_line(Typesetter *setter, const char *style) {
    int start = line_start(setter, here(setter));
    add(setter, "\n");
    tag(setter, style, start, here(setter));
}

static void add_line(Typesetter *setter, const char *text, const char *style) {
    add(setter, text);
    end_line(setter, style);
}

void typesetter_add_kicker(Typesetter *setter, const char *text) {
    add_line(setter, text, "kicker");
}

static void add_inset(Typesetter *setter, GtkWidget *widget) {
    GtkTextIter end = at(setter, -1);
    zp_inset_insert(setter->view, &end, widget, setter->indent);
}

void typesetter_add_widget(Typesetter *setter, GtkWidget *widget) {
    add_inset(setter, widget);
    end_line(setter, "paragraph");
}

/* The tag stops short of the last newline, so that two panels in a row stay two. */
static void make_panel(Typesetter *setter, const char *style, int start) {
    if (start == here(setter))
        return;
    tag(setter, style, start, here(setter) - 1);
    tag(setter, "panel-top", start, start + 1);
    tag(setter, "panel-bottom", line_start(setter, here(setter) - 1), here(setter));
}

static void add_inlines(Typesetter *setter, cmark_node *parent) {
    for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node)) {
        int start = here(setter);
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)
            add(setter, cmark_node_get_literal(node));
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            add(setter, type == CMARK_NODE_SOFTBREAK ? " " : "\u2028");
        else if (type == CMARK_NODE_IMAGE)
            add_inset(setter, figure_new_for_image(setter->page->lesson, node));
        else
            add_inlines(setter, node);

        const char *style = type == CMARK_NODE_CODE     ? "literal"
                            : type == CMARK_NODE_EMPH   ? "emphasis"
                            : type == CMARK_NODE_STRONG ? "strong"
                            : type == CMARK_NODE_LINK   ? "link"
                                                        : NULL;
        if (style)
            tag(setter, style, start, here(setter));
        if (type == CMARK_NODE_LINK)
            g_array_append_vals(setter->links,
                                &(Link){start, here(setter), cmark_node_get_url(node)}, 1);
    }
}

static void add_code(Typesetter *setter, const char *source, bool coloured) {
    g_autofree char *text = g_strchomp(g_strdup(source));
    int start = here(setter);
    if (coloured) {
        GtkTextIter from, to, end = at(setter, -1);
        gtk_text_buffer_set_text(GTK_TEXT_BUFFER(setter->scratch), text, -1);
        gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(setter->scratch), &from, &to);
        gtk_source_buffer_ensure_highlight(setter->scratch, &from, &to);
        gtk_text_buffer_insert_range(setter->text, &end, &from, &to);
    } else {
        add(setter, text);
    }
    add(setter, "\n");
    make_panel(setter, "code", start);
}

static void add_fenced(Typesetter *setter, const Block *block) {
    if (block->caption && block->kind != BLOCK_SCREEN)
        add_line(setter, block->caption, "caption");
    if (block->kind == BLOCK_TEXT || block->kind == BLOCK_CODE || block->kind == BLOCK_TRACE)
        add_code(setter, block->text, block->kind != BLOCK_TEXT);

    if (block->kind == BLOCK_TRACE || block->kind == BLOCK_TABLE)
        typesetter_add_widget(setter, table_new(block->rows));
    else if (block->kind == BLOCK_SNIPPET)
        typesetter_add_widget(setter, zp_snippet_card_new(block->lesson->course, block->text));
    else if (block->kind == BLOCK_EXERCISE)
        typesetter_add_widget(setter, zp_exercise_card_new(setter->session, block->exercise));
    else if (block->kind == BLOCK_SCREEN)
        typesetter_add_widget(setter, figure_new_for_screen(setter->page, block));
}

static void add_block(Typesetter *setter, cmark_node *node);

static void add_children(Typesetter *setter, cmark_node *parent, int indent) {
    setter->indent += indent;
    for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node))
        add_block(setter, node);
    setter->indent -= indent;
}

/* An item's first line hangs from its marker, and the rest is indented to match. */
static void add_item(Typesetter *setter, cmark_node *item, const char *marker, bool tight) {
    int start = here(setter), depth = MIN(setter->depth, DEEPEST - 1);
    add(setter, marker);
    if (cmark_node_get_type(cmark_node_first_child(item)) != CMARK_NODE_PARAGRAPH)
        add(setter, "\n");
    setter->depth++;
    add_children(setter, item, INDENT);
    setter->depth--;

    GtkTextIter second_line = at(setter, start);
    gtk_text_iter_forward_line(&second_line);
    int rest = gtk_text_iter_get_offset(&second_line);
    g_autofree char *bullet = g_strdup_printf("bullet-%d", depth);
    g_autofree char *body = g_strdup_printf("body-%d", depth);
    tag(setter, bullet, start, rest);
    tag(setter, "item", start, rest);
    tag(setter, body, rest, here(setter));
    if (tight && cmark_node_next(item))
        tag(setter, "tight", start, rest);
}

static void add_list(Typesetter *setter, cmark_node *list) {
    int number = cmark_node_get_list_start(list);
    for (cmark_node *item = cmark_node_first_child(list); item; item = cmark_node_next(item)) {
        g_autofree char *marker = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST
                                      ? g_strdup_printf("%d.\t", number++)
                                      : g_strdup("•\t");
        add_item(setter, item, marker, cmark_node_get_list_tight(list));
    }
}

static void add_block(Typesetter *setter, cmark_node *node) {
    static const char *const headings[] = {"paragraph", "heading-1", "heading-2", "heading-3"};
    int start = here(setter);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_CODE_BLOCK: add_fenced(setter, page_block(node)); break;
    case CMARK_NODE_LIST: add_list(setter, node); break;
    case CMARK_NODE_THEMATIC_BREAK:
        typesetter_add_widget(setter, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        break;
    case CMARK_NODE_BLOCK_QUOTE:
        add_children(setter, node, 2 * PADDING);
        make_panel(setter, "note", start);
        break;
    default:
        add_inlines(setter, node);
        end_line(setter, headings[MIN(cmark_node_get_heading_level(node), 3)]);
    }
}

/* GTK 4.8 draws a line that starts with no change of tags in the style of the last line that it had
 * to lay out, wherever that was. A tag on each newline gives every line such a change. */
static void tag_line_ends(Typesetter *setter, int from) {
    GtkTextIter line = at(setter, from);
    while (!gtk_text_iter_is_end(&line)) {
        gtk_text_iter_forward_line(&line);
        int next = gtk_text_iter_get_offset(&line);
        tag(setter, "line-end", next - 1, next);
    }
}

void typesetter_add_block(Typesetter *setter, ZpSession *session, Page *page, cmark_node *node) {
    setter->session = session;
    setter->page = page;
    int start = here(setter);
    add_block(setter, node);
    tag_line_ends(setter, start);
}

const char *typesetter_link_at(Typesetter *setter, const GtkTextIter *place) {
    int offset = gtk_text_iter_get_offset(place);
    for (guint i = 0; i < setter->links->len; i++) {
        const Link *link = &g_array_index(setter->links, Link, i);
        if (link->start <= offset && offset < link->end)
            return link->url;
    }
    return NULL;
}

/* Drawing panels. */

/* Worked out from the tags, because asking GTK 4.8 where a character is, ahead of its own layout,
 * can leave the next line in the wrong style. */
static int left_edge(Typesetter *setter, const GtkTextIter *place, const GtkTextTag *panel) {
    int edge = gtk_text_view_get_left_margin(setter->view);
    g_autoptr(GSList) tags = gtk_text_iter_get_tags(place);
    for (GSList *link = tags; link; link = link->next) {
        int margin;
        g_object_get(link->data, "left-margin", &margin, NULL);
        edge += link->data == panel ? 0 : margin;
    }
    return edge;
}

static void draw_panels(Typesetter *setter, GtkSnapshot *snapshot, const char *style,
                        GdkRGBA colour) {
    GtkTextTag *panel = tag_named(setter, style);
    GdkRectangle seen;
    GtkTextIter start, end;
    gtk_text_view_get_visible_rect(setter->view, &seen);
    gtk_text_view_get_line_at_y(setter->view, &end, seen.y, NULL);
    if (gtk_text_iter_has_tag(&end, panel) && !gtk_text_iter_starts_tag(&end, panel))
        gtk_text_iter_backward_to_tag_toggle(&end, panel);

    while (gtk_text_iter_starts_tag(&end, panel) ||
           gtk_text_iter_forward_to_tag_toggle(&end, panel)) {
        int top, last, height;
        start = end;
        gtk_text_iter_forward_to_tag_toggle(&end, panel);
        gtk_text_view_get_line_yrange(setter->view, &start, &top, NULL);
        if (top > seen.y + seen.height)
            break;
        gtk_text_view_get_line_yrange(setter->view, &end, &last, &height);
        int left = left_edge(setter, &start, panel);
        int right = seen.width - gtk_text_view_get_right_margin(setter->view);
        GskRoundedRect shape;
        gsk_rounded_rect_init_from_rect(
            &shape, &GRAPHENE_RECT_INIT(left, top, right - left, last + height - GAP - top), 9);
        gtk_snapshot_push_rounded_clip(snapshot, &shape);
        gtk_snapshot_append_color(snapshot, &colour, &shape.bounds);
        gtk_snapshot_pop(snapshot);
    }
}

void typesetter_draw_panels(Typesetter *setter, GtkSnapshot *snapshot) {
    draw_panels(setter, snapshot, "note", (GdkRGBA){0.21f, 0.52f, 0.89f, 0.12f});
    draw_panels(setter, snapshot, "code", (GdkRGBA){0.5f, 0.5f, 0.5f, 0.09f});
}
