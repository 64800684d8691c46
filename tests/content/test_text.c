/* The parts of content/ that need no course: files, Markdown, PO, listings and the reference. */
#include "content/files.h"
#include "content/listing.h"
#include "content/markdown.h"
#include "content/po.h"
#include "content/reference.h"
#include "engine/base/text.h"
#include "engine/cpu/opcodes.h"
#include "tests/support/support.h"

#include <unistd.h>

static void assert_reads(Files *files, const char *path, const char *expected) {
    g_autoptr(GBytes) bytes = files_read(files, path, NULL);
    g_autofree char *text = bytes ? text_from_bytes(bytes) : NULL;
    g_assert_cmpstr(text, ==, expected);
}

static void test_files_stay_in_their_folder(void) {
    const char *root = support_folder(), *inside = support_path(root, "in");
    const char *secret = support_write(root, "in-too/secret", "secret");
    support_write(inside, "open", "open");
    const char *hidden = support_write(inside, "hidden", "hidden");
    g_assert_no_errno(symlink(secret, support_path(inside, "link")));
    g_assert_no_errno(symlink(hidden, support_path(inside, "alias")));
    g_assert_no_errno(symlink(support_path(root, "in-too"), support_path(inside, "door")));
    g_autoptr(Files) files = files_new();
    files_allow(files, inside);
    files_put(files, hidden, NULL);
    assert_reads(files, support_path(inside, "open"), "open");
    const char *refused[] = {"../in-too/secret", "link",  "hidden", "HIDDEN",
                             "./hidden",         "alias", ".",      "door/secret"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_reads(files, support_path(inside, refused[i]), NULL);
    assert_reads(files, secret, NULL);
}

static void test_files_forgive_windows_paths(void) {
    const char *root = support_folder(), *real = support_write(root, "Inc/Rules.inc", "rules");
    g_autoptr(Files) disk = files_new_unconfined();
    g_autoptr(Files) files = files_new_over(disk);
    Reader reader = files_reader(files);
    g_autofree char *found = NULL;
    g_autoptr(GBytes) bytes =
        reader.read(files, support_path(root, "inc\\RULES.INC"), &found, NULL);
    g_assert_cmpstr(found, ==, real);
    g_autoptr(GBytes) other = text_to_bytes("other");
    files_put(files, real, other);
    assert_reads(files, support_path(root, "inc\\rules.inc"), "other");
    assert_reads(files, "/dev/zero", NULL);
}

static void test_an_endless_file_is_refused(void) {
    g_autoptr(GError) error = NULL;
    g_assert_null(file_read("/dev/zero", &error));
    assert_contains(error->message, "limit of 16 MiB");
}

static void test_markdown_as_authors_write_it(void) {
    g_autoptr(cmark_node) root = markdown_parse("---\ntitle: x\n---\n# Title\n\n"
                                                "Jump to <label>.<!-- note -->\n\n"
                                                "> | a | b |\n> |---|:-:|\n> | `x \\| y` |\n\n"
                                                "<script>go()</script>\n");
    g_autofree char *heading = markdown_plain(markdown_next(root, NULL, CMARK_NODE_HEADING));
    g_assert_cmpstr(heading, ==, "Title");
    g_autofree char *prose = markdown_plain(markdown_next(root, NULL, CMARK_NODE_PARAGRAPH));
    g_assert_cmpstr(prose, ==, "Jump to <label>.");
    g_assert_null(markdown_next(root, NULL, CMARK_NODE_HTML_BLOCK));
    g_assert_null(markdown_next(root, NULL, CMARK_NODE_HTML_INLINE));

    cmark_node *table = markdown_next(root, NULL, CMARK_NODE_CODE_BLOCK);
    g_assert_cmpstr(cmark_node_get_fence_info(table), ==, "table");
    g_assert_cmpint(cmark_node_get_start_line(table), ==, 8);
    g_autoptr(GPtrArray) rows = markdown_table(cmark_node_get_literal(table));
    g_assert_cmpuint(rows->len, ==, 2);
    g_assert_cmpstrv(rows->pdata[0], ((const char *[]){"a", "b", NULL}));
    g_assert_cmpstrv(rows->pdata[1], ((const char *[]){"`x | y`", "", NULL}));
}

static void test_text_beside_a_comment_stays(void) {
    g_autoptr(cmark_node) root = markdown_parse("<!-- note --> Read <!-- a -->this.\n");
    g_autofree char *text = markdown_plain(root);
    g_assert_cmpstr(text, ==, "Read this.");
}

static void test_markdown_has_bounds(void) {
    g_autofree char *quotes = g_strnfill(100000, '>'), *bars = g_strnfill(100000, '|');
    g_autofree char *text = g_strconcat(quotes, "deep", NULL);
    g_autoptr(cmark_node) root = markdown_parse(text);
    cmark_node *words = markdown_next(root, NULL, CMARK_NODE_TEXT);
    g_assert_cmpstr(cmark_node_get_literal(words), ==, "deep");
    int depth = 0;
    for (; words != root; words = cmark_node_parent(words))
        depth++;
    g_assert_cmpint(depth, <, 40);
    g_autoptr(GPtrArray) rows = markdown_table(bars);
    g_assert_cmpuint(g_strv_length(rows->pdata[0]), ==, 32);
}

static void test_a_mistake_in_a_po_file_is_named(void) {
    g_autoptr(GBytes) bytes = text_to_bytes("\xEF\xBB\xBF"
                                            "msgid \"a\"\r\nmsgstr \"b\"\r\n"
                                            "msgid \"c\"\r\nmsgstr \"say \"d\"\"\r\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GHashTable) catalogue = po_parse("es.po", bytes, diagnostics);
    g_assert_cmpstr(g_hash_table_lookup(catalogue, "a"), ==, "b");
    g_assert_cmpint(diagnostics_first_error(diagnostics)->span.line, ==, 4);
}

static void test_listings(void) {
    const char *source = "x1 = 1\n\n; Draws.\n.PROC draw\n.proc inner\n.endproc\n\nrts\n.endproc\n"
                         "table: .byte 1\n  .byte 2\n\n.macro draw_all\n.endmacro\n";
    const char *expected[][2] = {
        {"draw", "; Draws.\n.PROC draw\n.proc inner\n.endproc\n\nrts\n.endproc\n"},
        {"table", "table: .byte 1\n  .byte 2\n"},
        {"draw_all", ".macro draw_all\n.endmacro\n"},
        {"x.", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *text = listing_extract(source, expected[i][0]);
        g_assert_cmpstr(text, ==, expected[i][1]);
    }
}

static void test_reference(void) {
    for (Mnemonic mnemonic = 0; mnemonic_is_official(mnemonic); mnemonic++)
        g_assert_nonnull(reference_find(mnemonics[mnemonic].name));
    g_assert_true(reference_find("$2006") == reference_find("ppuaddr"));
    g_assert_null(reference_find("$0000"));
    g_autofree char *text = reference_describe(reference_find("CMP"), TRUE);
    assert_contains(text, "Flags changed: N, Z, C.");
    assert_contains(text, "| `cmp ($10),y` | $D1 | 2 | 5, +1 across a page |");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/confined", test_files_stay_in_their_folder);
    g_test_add_func("/files/windows-paths", test_files_forgive_windows_paths);
    g_test_add_func("/files/limit", test_an_endless_file_is_refused);
    g_test_add_func("/markdown/as-written", test_markdown_as_authors_write_it);
    g_test_add_func("/markdown/comments", test_text_beside_a_comment_stays);
    g_test_add_func("/markdown/bounds", test_markdown_has_bounds);
    g_test_add_func("/po/broken", test_a_mistake_in_a_po_file_is_named);
    g_test_add_func("/listing/extract", test_listings);
    g_test_add_func("/reference/entries", test_reference);
    return g_test_run();
}
