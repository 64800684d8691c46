/* A course as a pack and as a site. */
#include "content/files.h"
#include "content/zip.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#define STEPS "sta secret\nasl\nasl\nclc\nadc secret\neor #$5A\neor #$5A\nrts\n"
#define CONTRACT "[inputs]\nA = 0..255\n[expect]\nA = 5 * A\n"

static const char *const sample[][2] = {
    {"course.ini", "[course]\nid = s\ntitle = <script>document.write('RAN' + 'IT')</script>\n"
                   "[part]\nlesson = one\nlesson = two\n"},
    {"one/lesson.md",
     "# Five times\r\n\r\nJump to <label>, or [on](../two/lesson.md). ![A dot](a%20dot.svg)\r\n\r\n"
     "<img src=x onerror=\"document.write('RAN' + 'IT')\">\r\n\r\n"
     "| Step | `a \\| b` |\r\n|---|---|\r\n| - one | <b>two</b> |\r\n\r\n"
     "```listing ../exercises/five/solution.s\r\n```\r\n\r\n```ca65\r\n" STEPS "```\r\n\r\n"
     "<!-- solution -->\r\nKeep it in secret. ![Its flow](flow.svg)\r\n<!-- /solution -->\r\n\r\n"
     "```ca65 run\r\nlda #1 ; </code><script>document.write('RAN' + 'IT')</script>\r\n```\r\n\r\n"
     "```exercise five\r\n```\r\n\r\n```exercise mend\r\n```\r\n"},
    {"one/a dot.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>"},
    {"one/flow.svg", "<svg>secret</svg>"},
    {"one/notes.txt", "The secret is to shift twice."},
    {"two/lesson.md", "# The end\n"},
    {"include/helpers.inc", ".macro helper\n" STEPS ".endmacro\n"},
    {"exercises/five/exercise.ini", "[exercise]\nentry = five\n" CONTRACT},
    {"exercises/five/starter.s", "five: rts\n"},
    {"exercises/five/solution.s", ".zeropage\nsecret: .res 1\n.code\nfive: " STEPS},
    {"exercises/five/wrong-four.s", "; Fails all: no secret is added.\nfive: asl\nasl\nrts\n"},
    {"exercises/mend/exercise.ini", "[exercise]\nkind = repair\nentry = five\n" CONTRACT},
    {"exercises/mend/starter.s", ".zeropage\nsecret: .res 1\n.code\nfive: lsr\n" STEPS},
    {"exercises/mend/solution.s", ".zeropage\nsecret: .res 1\n.code\nfive: " STEPS},
};

static const char *write_sample(void) {
    const char *folder = support_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(sample); i++)
        support_write(folder, sample[i][0], sample[i][1]);
    g_setenv("XDG_CACHE_HOME", support_folder(), TRUE);
    return folder;
}

static int count_files_with(const char *pack, const char *word) {
    g_autoptr(GBytes) zip = file_read(pack, NULL);
    g_autoptr(GPtrArray) entries = zip_read(zip, pack, FILES_SIZE_LIMIT, FILES_SIZE_LIMIT, NULL);
    int count = 0;
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        g_autofree char *text = text_from_bytes(entry->bytes);
        count += strstr(text, word) || strstr(entry->path, word);
    }
    return count;
}

static void test_a_pack_is_the_whole_course(void) {
    const char *course = write_sample(), *pack = support_path(course, "s.zpcourse");
    g_assert_cmpint(CLI("course", "pack", course, "-o", pack).status, ==, 0);
    g_assert_cmpint(count_files_with(pack, "secret"), ==, 8);
    g_assert_cmpstr(CLI("course", "verify", pack).out, ==, CLI("course", "verify", course).out);
}

static void test_a_graded_pack_has_no_solution(void) {
    const char *course = write_sample(), *pack = support_path(support_folder(), "s.zpcourse");
    g_assert_cmpint(CLI("course", "pack", course, "--graded", "-o", pack).status, ==, 0);
    g_assert_cmpint(count_files_with(pack, "secret"), ==, 0);
    g_assert_cmpint(count_files_with(pack, "$5A"), ==, 0);
    g_assert_cmpint(count_files_with(pack, "lda #1"), ==, 1);
    g_assert_cmpint(CLI("course", "verify", pack).status, ==, 0);
    const char *answer = support_path(course, "exercises/five/solution.s");
    g_assert_cmpint(CLI("check", "five", answer, "--course", pack, "--no-save").status, ==, 0);
    g_assert_cmpint(CLI("check", "mend", answer, "--course", pack, "--no-save").status, ==, 2);
}

static void test_a_graded_pack_is_refused_where_it_would_leak(void) {
    const char *const leaks[][3] = {
        {"exercises/five/starter.s", ".include \"helpers.inc\"\nfive: rts\n",
         "helpers.inc:1:1: error: students would get"},
        {"two/lesson.md", "# Two\n[Look](../exercises/five/solution.s)\n",
         "solution.s:1:1: error:"},
        {"two/lesson.md",
         "# Two\n```ca65\nsta secret\nasl\nasl\nclc\n```\nThen:\n```ca65\nadc secret\neor #$5A\n"
         "eor #$5A\n```\n",
         "lesson.md:1:1: error: put together"},
        {"exercises/five/exercise.ini",
         "[exercise]\nentry = five\n[inputs]\nA = 0..255\n[expect]\nA = solution\n",
         "needs a formula"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(leaks); i++) {
        const char *course = write_sample(), *pack = support_path(course, "s.zpcourse");
        support_write(course, leaks[i][0], leaks[i][1]);
        Outcome outcome = CLI("course", "pack", course, "--graded", "-o", pack);
        g_assert_cmpint(outcome.status, ==, 1);
        assert_contains(outcome.err, leaks[i][2]);
        g_assert_false(g_file_test(pack, G_FILE_TEST_EXISTS));
    }
}

static void test_a_pack_cannot_reach_outside(void) {
    const char *folder = write_sample(), *pack = support_path(folder, "bad.zpcourse");
    const char *outside = support_write(folder, "outside.txt", "; private\n");
    g_autofree char *listing =
        g_strdup_printf("# One\n```listing ../../../../../../../..%s\n```\n", outside);
    const char *const files[][2] = {{"course.ini", "[course]\nid=a\ntitle=A\n[part]\nlesson=one\n"},
                                    {"one/lesson.md", listing},
                                    {"../../escaped", ""}};
    g_autoptr(GPtrArray) entries = zip_entries_new();
    const char *const messages[] = {"lesson.md", "No such file", "its path leads out of the zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GBytes) bytes = text_to_bytes(files[i][1]);
        zip_entries_add(entries, files[i][0], bytes);
        g_autoptr(GBytes) zip = zip_write(entries);
        g_assert_true(file_write_bytes(pack, zip, NULL));
        Outcome outcome = CLI("course", "verify", pack);
        g_assert_cmpint(outcome.status, !=, 0);
        assert_contains(outcome.err, messages[i]);
    }
    assert_contains(CLI("list", "--course", outside).err, "is not a course: give a .zpcourse file");
}

static void test_the_site_in_a_browser(void) {
    const char *site = support_folder();
    g_assert_cmpint(CLI("course", "export", write_sample(), "-o", site).status, ==, 0);
    const char *page = support_browse(support_path(site, "lessons/one.html"));
    g_assert_null(strstr(page, "RANIT"));
    g_assert_null(strstr(page, "<script"));
    assert_contains(page, "Jump to &lt;label&gt;, or <a href=\"two.html\">on</a>");
    assert_contains(page, "<th><code>a | b</code></th>");
    assert_contains(page, "<td>- one</td><td>&lt;b&gt;two&lt;/b&gt;</td>");
    assert_contains(page, "<span class=\"mnemonic\">eor</span> #<span class=\"number\">$5A</span>");
    assert_contains(page, "<img src=\"../files/one/a%20dot.svg\" alt=\"A dot\">");
    assert_contains(support_read(support_path(site, "files/one/a dot.svg")), "<svg");
    assert_contains(support_read(support_path(site, "index.html")), "<h1>&lt;script&gt;");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/whole", test_a_pack_is_the_whole_course);
    g_test_add_func("/pack/graded", test_a_graded_pack_has_no_solution);
    g_test_add_func("/pack/leaks", test_a_graded_pack_is_refused_where_it_would_leak);
    g_test_add_func("/pack/confined", test_a_pack_cannot_reach_outside);
    g_test_add_func("/site/browser", test_the_site_in_a_browser);
    return g_test_run();
}
