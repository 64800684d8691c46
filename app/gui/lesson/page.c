#include "app/gui/lesson/page.h"

#include "content/markdown.h"

/* Without a lesson there is nothing to run or to list. */
static Block *plain_block_new(cmark_node *node) {
    Block *block = g_new0(Block, 1);
    const char *info = cmark_node_get_fence_info(node);
    block->text = g_strdup(cmark_node_get_literal(node));
    block->kind = g_str_equal(info, "table")  ? BLOCK_TABLE
                  : g_str_equal(info, "ca65") ? BLOCK_CODE
                                              : BLOCK_TEXT;
    if (block->kind == BLOCK_TABLE)
        block->rows = markdown_table(block->text);
    return block;
}

static Page *page_of(const Lesson *lesson, cmark_node *root) {
    Page *page = g_atomic_rc_box_new(Page);
    *page = (Page){lesson, root, g_ptr_array_new_with_free_func((GDestroyNotify)block_free)};
    /* A block that is wrong is shown as text; telling its author why is `course verify`'s job. */
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_CODE_BLOCK));) {
        Block *block = lesson ? block_new(lesson, node, ignored) : plain_block_new(node);
        cmark_node_set_user_data(node, block);
        g_ptr_array_add(page->blocks, block);
    }
    return page;
}

Page *page_new_for_lesson(const Lesson *lesson) {
    return page_of(lesson, lesson_parse(lesson));
}

Page *page_new(const char *markdown) {
    return page_of(NULL, markdown_parse(markdown));
}

Page *page_ref(Page *page) {
    return g_atomic_rc_box_acquire(page);
}

static void page_clear(void *data) {
    Page *page = data;
    g_ptr_array_unref(page->blocks);
    cmark_node_free(page->root);
}

void page_unref(Page *page) {
    g_atomic_rc_box_release_full(page, page_clear);
}

const Block *page_block(cmark_node *code_block) {
    return cmark_node_get_user_data(code_block);
}
