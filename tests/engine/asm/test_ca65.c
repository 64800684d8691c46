/* The real ca65 and ld65 as a second opinion: the same bytes, and the same refusals. */
#include "content/files.h"
#include "engine/base/ini_file.h"
#include "engine/cpu/opcodes.h"
#include "tests/engine/asm/harness.h"
#include "tests/support/support.h"

static void add_each(GStrvBuilder *words, const char *option, const char *const *values) {
    for (; values && *values; values++)
        g_strv_builder_add_many(words, option, *values, NULL);
}

static bool succeeds(GStrvBuilder *words) {
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    return support_run((const char *const *)arguments).status == 0;
}

/* What ca65 and ld65 make of the same options, or NULL. */
static GBytes *build_with_peer(const char *scratch, const AsmOptions *options) {
    const char *output = support_path(scratch, "peer.bin");
    g_autoptr(GStrvBuilder) link = g_strv_builder_new();
    g_strv_builder_add_many(link, "ld65", "-o", output, options->target ? "-t" : "-C",
                            options->target ? options->target : options->config, NULL);
    for (int i = 0; options->sources[i].path; i++) {
        g_autofree char *object = g_strdup_printf("%s/%d.o", scratch, i);
        g_autoptr(GStrvBuilder) words = g_strv_builder_new();
        g_strv_builder_add_many(words, "ca65", options->sources[i].path, "-o", object, NULL);
        add_each(words, "-t", (const char *[]){options->target, NULL});
        add_each(words, "-I", options->include_dirs);
        add_each(words, "-D", options->defines);
        if (!succeeds(words))
            return NULL;
        g_strv_builder_add(link, object);
    }
    return succeeds(link) ? file_read(output, NULL) : NULL;
}

/* Returns whether it builds. `what` is shown when the two disagree. */
static bool compare(const char *what, const char *const *paths, AsmOptions options) {
    const char *scratch = support_folder();
    g_autofree AsmSource *sources = g_new0(AsmSource, g_strv_length((char **)paths) + 1);
    for (int i = 0; paths[i]; i++)
        sources[i].path = paths[i];
    g_autoptr(Files) files = files_new_unconfined();
    options.sources = sources;
    options.reader = files_reader(files);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Program) ours = asm_build(&options, diagnostics);
    if (!options.config)
        options.config = support_write(scratch, "default.cfg", asm_default_config());
    g_autoptr(GBytes) theirs = build_with_peer(scratch, &options);
    if (!ours != !theirs || (ours && !g_bytes_equal(ours->output, theirs)))
        g_error("ca65 %s, and we %s:\n%s\n%s", theirs ? "builds it" : "refuses it",
                !ours ? "refuse it" : "give other bytes", what, diagnostics_format(diagnostics));
    return ours;
}

static bool compare_project(const char *project, AsmOptions options) {
    const char *folder = support_folder();
    g_auto(GStrv) modules = write_project(project, folder);
    if (strstr(project, "\n@@ test.cfg\n"))
        options.config = support_path(folder, "test.cfg");
    return compare(project, (const char *const *)modules, options);
}

/* A file of projects, each after a line of `=====` and its title. */
static void compare_cases(const char *name, bool builds) {
    g_auto(GStrv) cases = g_strsplit(support_read(support_source(name)), "\n===== ", -1);
    g_assert_cmpuint(g_strv_length(cases), >, 10);
    for (char **text = cases + 1; *text; text++) {
        g_autofree char *project = g_strconcat("; ", *text, "\n", NULL);
        if (compare_project(project, (AsmOptions){0}) != builds)
            g_error("both %s:\n%s", builds ? "refuse" : "build", project);
    }
}

static void test_language(void) {
    compare_cases("tests/engine/asm/language.txt", true);
}

static void test_refusals(void) {
    compare_cases("tests/engine/asm/refusals.txt", false);
}

static void test_every_opcode(void) {
    static const char *const operands[MODE_COUNT] = {"",       "a",      "#1",    "2",     "3,x",
                                                     "4,y",    "*",      "(5,x)", "(6),y", "$700",
                                                     "$800,x", "$900,y", "($A00)"};
    g_autoptr(GString) source = g_string_new(".setcpu \"6502X\"\n");
    for (int code = 0; code < 256; code++)
        g_string_append_printf(source, "%s %s\n", mnemonics[opcodes[code].mnemonic].name,
                               operands[opcodes[code].mode]);
    g_assert_true(compare_project(source->str, (AsmOptions){0}));
}

static void test_long_comment_read_twice(void) {
    g_autofree char *comment = g_strnfill(70000, 'x');
    g_autofree char *project = g_strconcat(".include \"a.inc\"\n.include \"a.inc\"\n"
                                           "@@ a.inc\n.byte 1 ;",
                                           comment, "\n.byte 2\n", NULL);
    g_assert_true(compare_project(project, (AsmOptions){0}));
}

static void test_targets_and_definitions(void) {
    const char *source = ".import __BSS_RUN__, __CONSTRUCTOR_TABLE__\n"
                         ".constructor start\n.segment \"STARTUP\"\n"
                         "start: .word __BSS_RUN__, __CONSTRUCTOR_TABLE__, ZERO, HEX, OCTAL, v, d\n"
                         ".byte .defined(__NES__)\n.zeropage\nv: .res 1\n.data\nd: .byte 1\n";
    const char *const defines[] = {"ZERO", "HEX=$1F", "OCTAL=010", NULL};
    g_assert_true(compare_project(source, (AsmOptions){.target = "nes", .defines = defines}));
    g_assert_true(compare_project(source, (AsmOptions){.target = "none", .defines = defines}));
}

static void test_random_programs(void) {
    int count = g_test_thorough() ? 4000 : 100, built = 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 65);
    for (int i = 0; i < count; i++) {
        g_autofree char *project = random_program(random);
        built += compare_project(project, (AsmOptions){0});
    }
    g_test_message("%d of %d built", built, count);
    g_assert_cmpint(built, >, count / 2);
}

static void compare_game(const char *folder, AsmOptions options) {
    const char *path = support_path(folder, "game.ini");
    g_autoptr(GBytes) text = file_read(path, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(IniFile) ini = ini_file_parse(path, text, diagnostics);
    IniSection *game = ini_file_section(ini, "game");
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    guint cursor = 0;
    for (IniEntry *entry; (entry = ini_section_next(game, "source", &cursor));)
        g_ptr_array_add(paths, (char *)support_path(folder, entry->value));
    g_ptr_array_add(paths, NULL);
    const char *config = ini_section_value(game, "config", NULL);
    options.config = config ? support_path(folder, config) : NULL;
    g_assert_true(compare(path, (const char *const *)paths->pdata, options));
}

/* Returns how many builds it compared. A game's modules are built together, by its game.ini. */
static int compare_folder(const char *folder, bool in_games, AsmOptions options) {
    int count = 0;
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name; name++) {
        const char *path = support_path(folder, *name);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            count += compare_folder(path, in_games || g_str_equal(*name, "games"), options);
        } else if (g_str_equal(*name, "game.ini")) {
            compare_game(folder, options);
            count++;
        } else if (g_str_has_suffix(*name, ".s") && !in_games) {
            count += compare(path, (const char *[]){path, NULL}, options);
        }
    }
    return count;
}

static void test_lessons(void) {
    const char *const folders[] = {support_source("lessons/include"),
                                   support_source("lessons/exercises"), NULL};
    int count =
        compare_folder(support_source("lessons"), false, (AsmOptions){.include_dirs = folders});
    g_test_message("%d builds are identical", count);
    g_assert_cmpint(count, >, 30);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asm/ca65/language", test_language);
    g_test_add_func("/asm/ca65/refusals", test_refusals);
    g_test_add_func("/asm/ca65/every-opcode", test_every_opcode);
    g_test_add_func("/asm/ca65/long-comment-read-twice", test_long_comment_read_twice);
    g_test_add_func("/asm/ca65/targets-and-definitions", test_targets_and_definitions);
    g_test_add_func("/asm/ca65/random-programs", test_random_programs);
    g_test_add_func("/asm/ca65/lessons", test_lessons);
    return g_test_run();
}
