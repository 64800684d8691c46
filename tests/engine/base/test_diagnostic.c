#include "engine/base/diagnostic.h"
#include "tests/support/support.h"

static void test_caret_follows_tabs_and_accents(void) {
    g_autoptr(Diagnostics) list = diagnostics_new();
    Diagnostic *diagnostic =
        diagnostics_add(list, SEVERITY_ERROR, "x", (Span){"a.s", 7, 4, 3}, "no %s", "lad");
    diagnostic->excerpt = g_strdup("é\t\033lad #1");
    diagnostic->fix = g_strdup("write\nlda");
    g_autofree char *text = diagnostics_format(list);
    g_assert_cmpstr(text, ==,
                    "a.s:7:4: error: no lad\n"
                    "    7 | é\t lad #1\n"
                    "      |  \t ^~~\n"
                    "      = write\n"
                    "        lda\n");
}

static void test_first_error_skips_warnings(void) {
    g_autoptr(Diagnostics) list = diagnostics_new();
    g_autoptr(Diagnostics) copy = diagnostics_new();
    diagnostics_add(list, SEVERITY_WARNING, "w", (Span){0}, "careful");
    g_assert_null(diagnostics_first_error(list));
    diagnostics_add(list, SEVERITY_ERROR, "e", (Span){"b.s"}, "wrong");
    diagnostics_append(copy, list);
    g_assert_cmpstr(diagnostics_first_error(copy)->id, ==, "e");
    g_autofree char *text = diagnostics_format(copy);
    g_assert_cmpstr(text, ==, "warning: careful\nb.s: error: wrong\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diagnostic/caret", test_caret_follows_tabs_and_accents);
    g_test_add_func("/diagnostic/first-error", test_first_error_skips_warnings);
    return g_test_run();
}
