#include "engine/base/ini_file.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

static IniFile *parse(const char *text, Diagnostics *diagnostics) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    return ini_file_parse("a.ini", bytes, diagnostics);
}

static void test_as_people_save_it(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) file = parse("\xEF\xBB\xBF[Group  left-edge]\r\n\r\n; note\r\n"
                                    "Title\u00A0=\u00A0One ; two\r\n  [three]\r\n[empty]",
                                    diagnostics);
    IniSection *group = ini_file_section(file, "group");
    g_assert_cmpstr(group->name, ==, "left-edge");
    g_assert_cmpstr(ini_section_value(group, "title", NULL), ==, "One ; two\n[three]");
    g_assert_cmpint(ini_section_entry(group, "title")->span.line, ==, 4);
    g_assert_cmpint(ini_file_section(file, "empty")->span.line, ==, 6);
    ini_file_refuse_unused(file, diagnostics);
    g_assert_cmpuint(diagnostics->len, ==, 0);
}

static void test_indented_keys(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) file =
        parse("[a]\n  one = 1\n  two =\n    2\n    = 3\n  [b]\n\tc = 4\n", diagnostics);
    g_assert_cmpstr(ini_section_value(ini_file_section(file, "a"), "one", NULL), ==, "1");
    g_assert_cmpstr(ini_section_value(ini_file_section(file, "a"), "two", NULL), ==, "2\n= 3");
    g_assert_cmpstr(ini_section_value(ini_file_section(file, "b"), "c", NULL), ==, "4");
}

static void test_large_files(void) {
    g_autoptr(GString) text = g_string_new("[a]\nk = 1\n");
    for (int i = 0; i < 5000; i++)
        g_string_append(text, " 2\n");
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(text, "[b %d]\n", i);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) file = parse(text->str, diagnostics);
    g_assert_cmpuint(file->sections->len, ==, 5001);
    g_assert_cmpuint(strlen(ini_section_value(file->sections->pdata[0], "k", "")), ==, 10001);

    while (text->len <= 1 << 20)
        g_string_append(text, "; padding\n");
    g_assert_null(parse(text->str, diagnostics));
    g_assert_cmpstr(diagnostics_first_error(diagnostics)->id, ==, "limit");
}

static void test_unused_is_refused(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) file = parse("[a]\nkey = 1\nkey = 2\nkye = 3\n[b]\n", diagnostics);
    g_assert_cmpstr(ini_section_require(ini_file_section(file, "a"), "key", diagnostics), ==, "1");
    ini_file_refuse_unused(file, diagnostics);
    g_autofree char *text = diagnostics_format(diagnostics);
    assert_contains(text, "a.ini:3:1: error: `key` is already set");
    assert_contains(text, "a.ini:4:1: error: `kye` is not a key of [a]");
    assert_contains(text, "a.ini:5:1: error: this file has no use for a [b]");
}

static void test_syntax_errors_have_a_line(void) {
    g_autofree char *filler = g_strnfill(9000, 'x');
    g_autofree char *too_long = g_strconcat("[a]\nk = ", filler, NULL);
    const char *texts[] = {"[a]\nwords\nk = 1\n", "\nk = 1\n", "[a]\n[a]\n", "[a]\n[b\n", too_long};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_assert_null(parse(texts[i], diagnostics));
        g_assert_cmpint(diagnostics_first_error(diagnostics)->span.line, ==, 2);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ini/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/ini/indented-keys", test_indented_keys);
    g_test_add_func("/ini/large-files", test_large_files);
    g_test_add_func("/ini/unused", test_unused_is_refused);
    g_test_add_func("/ini/syntax", test_syntax_errors_have_a_line);
    return g_test_run();
}
