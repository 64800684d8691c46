/* What a build tells of its program, the reports and the command that writes them, and formulas. */
#include "content/files.h"
#include "engine/asm/formula.h"
#include "tests/engine/asm/harness.h"
#include "tests/support/support.h"

static const char project[] = ".include \"twice.inc\"\n"
                              ".export update\n"
                              "TEMP = $10\n"
                              ".segment \"HEADER\"\n"
                              ".byte \"NES\", $1A\n"
                              ".zeropage\n"
                              "score: .res 2\n"
                              ".code\n"
                              ".proc update\n"
                              "@again: twice inc score+1\n"
                              "        sta TEMP+1\n"
                              ".endproc\n"
                              "table: .byte 1, 2, 3, 4, 5\n"
                              "@@ twice.inc\n"
                              ".macro twice statement\n"
                              "    nop\n"
                              "    statement\n"
                              ".endmacro\n"
                              "\n@@ other.s\n"
                              ".import update\n"
                              "score: jmp update\n";

static void test_symbols(void) {
    g_auto(Built) built = build_project(project, (AsmOptions){0});
    const Program *program = built.program;
    const ProgramSymbol *score = program_symbol(program, "score");
    g_assert_true(score->is_label && !score->exported && score->value == 0 && score->size == 2);
    g_assert_true(score->segment == program_segment(program, "ZEROPAGE"));
    g_assert_cmpint(score->span.line, ==, 7);
    g_assert_cmpint(program_module_symbol(program, 1, "score")->value, ==, 0x800A);
    g_assert_cmpint(program_symbol(program, "update")->size, ==, 5);
    g_assert_true(program_symbol(program, "update")->exported);
    g_assert_cmpint(program_symbol(program, "update::@again")->value, ==, 0x8000);
    g_assert_false(program_symbol(program, "TEMP")->is_label);
    g_assert_null(program_module_symbol(program, 1, "update"));
    g_assert_cmpstr(program_label_at(program, 0x8007)->name, ==, "table");
    g_assert_null(program_label_at(program, 0x700));
    g_assert_cmpuint(program->file_count, ==, 3);
}

static void test_line_map(void) {
    g_auto(Built) built = build_project(project, (AsmOptions){0});
    const Program *program = built.program;
    const ProgramRange *nop = program_range_at(program, 0x8000);
    g_assert_cmpstr(nop->span.file, ==, "twice.inc");
    g_assert_true(nop->span.line == 2 && nop->span.column == 5 && nop->call_site.line == 10);
    g_assert_cmpstr(program_range_at(program, 0x8002)->operand_symbol->name, ==, "score");
    g_assert_cmpstr(program_range_at(program, 0x8003)->operand_symbol->name, ==, "TEMP");
    g_assert_true(program_range_at(program, 0x800A)->operand_symbol ==
                  program_symbol(program, "update"));
    g_assert_cmpint(program_range_at(program, 0x8009)->kind, ==, BYTES_DATA);
    g_assert_cmpint(program_range_at(program, 1)->kind, ==, BYTES_RESERVED);
    g_assert_null(program_range_at(program, 2)); /* the header is not on the CPU's bus */
    g_assert_cmpint(program_range_at_offset(program, 2)->span.line, ==, 5);
    size_t cursor = 0;
    g_assert_true(program_next_range_on_line(program, "main.s", 10, &cursor) == nop);
    g_assert_cmpmem(program_next_range_on_line(program, "main.s", 10, &cursor)->bytes, 2,
                    "\xE6\x01", 2);
    g_assert_null(program_next_range_on_line(program, "main.s", 10, &cursor));
}

static void test_defined_operands(void) {
    g_auto(Built) built = build_project(".define temp $10\nsta temp+1\nsta $10", (AsmOptions){0});
    g_assert_true(built.program->ranges[0].operand_is_define);
    g_assert_false(built.program->ranges[1].operand_is_define);
}

static void test_small_rom_shows_twice(void) {
    g_auto(Built) built = build_project(
        "rts\n@@ test.cfg\nMEMORY { P: start $C000 size $4000 fill yes; } SEGMENTS { CODE: load P; }",
        (AsmOptions){0});
    g_assert_true(built.program->rom[0] == 0x60 && built.program->rom[0x4000] == 0x60);
}

static void *build_often(G_GNUC_UNUSED void *data) {
    for (int i = 0; i < 50; i++) {
        g_auto(Built) built = build_project(project, (AsmOptions){0});
        g_assert_cmpmem(built.program->rom, 5, "\xEA\xE6\x01\x85\x11", 5);
    }
    return NULL;
}

static void test_threads(void) {
    GThread *other = g_thread_new("build", build_often, NULL);
    build_often(NULL);
    g_thread_join(other);
}

static void test_command_writes_reports(void) {
    const char *folder = support_folder();
    g_auto(GStrv) modules = write_project(project, folder);
    const char *rom = support_path(folder, "a.nes"), *listing = support_path(folder, "a.lst"),
               *map = support_path(folder, "a.map"), *labels = support_path(folder, "a.lbl"),
               *debug = support_path(folder, "a.dbg");
    Outcome outcome = CLI("asm", modules[0], modules[1], "-o", rom, "-l", listing, "-m", map, "-Ln",
                          labels, "--dbgfile", debug, "-DLEVEL=3", "-g");
    g_assert_cmpint(outcome.status, ==, 0);
    g_autoptr(GBytes) bytes = file_read(rom, NULL);
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, 16 + 0x8000 + 0x2000);
    assert_contains(support_read(listing), "        2               .endmacro\n");
    assert_contains(support_read(listing), "008000  1  EA E6 01     @again: twice inc score+1\n");
    assert_contains(support_read(listing), "5\n008009  1  05\n");
    assert_contains(support_read(map), "CODE                  008000  00800C  00000D  00001\n");
    assert_contains(support_read(labels), "al 008005 .table\n");
    const char *text = support_read(debug);
    assert_contains(text,
                    "name=\"CODE\",start=0x008000,size=0x000D,addrsize=absolute,type=ro,oname=");
    assert_contains(text, "line\tid=2,file=0,line=10,span=2+3\n");
    assert_contains(text, "line\tid=3,file=1,line=2,type=2,count=1,span=2\n");
    assert_contains(text, "name=\"LEVEL\",addrsize=zeropage,scope=0,val=0x3,type=equ\n");
}

static void test_command_status(void) {
    const char *folder = support_folder(), *out = support_path(folder, "out.nes");
    const char *good = support_write(folder, "good.s", "rts\n");
    Outcome wrong = CLI("asm", support_write(folder, "bad.s", "\n lad #1\n"), "-o", out);
    g_assert_cmpint(wrong.status, ==, 1);
    assert_contains(wrong.err, "bad.s:2:2: error: ");
    g_assert_cmpint(CLI("asm", support_path(folder, "absent.s"), "-o", out).status, ==, 2);
    g_assert_cmpint(
        CLI("asm", support_write(folder, "loop.s", ".include \"loop.s\""), "-o", out).status, ==,
        2);
    g_assert_cmpint(CLI("asm", good, "-t", "c64", "-o", out).status, ==, 2);
    g_assert_cmpint(CLI("asm", good).status, ==, 2);
    g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
    g_assert_cmpint(CLI("asm", good, "-o", good).status, ==, 2);
    g_assert_cmpstr(support_read(good), ==, "rts\n");
}

static void test_command_writes_other_files(void) {
    const char *folder = support_folder();
    const char *config =
        support_write(folder, "two.cfg",
                      "MEMORY { A: start 0 size 9; B: start 0 size 9 file \"%O.chr\"; }"
                      "SEGMENTS { CODE: load A; RODATA: load B; }");
    const char *source = support_write(folder, "two.s", ".byte \"one\"\n.rodata\n.byte \"two\"\n");
    g_assert_cmpint(CLI("asm", source, "-C", config, "-o", support_path(folder, "out")).status, ==,
                    0);
    g_assert_cmpstr(support_read(support_path(folder, "out")), ==, "one");
    g_assert_cmpstr(support_read(support_path(folder, "out.chr")), ==, "two");
}

static void test_command_forgives_paths(void) {
    const char *folder = support_folder();
    support_write(folder, "inc/Rules.inc", "LIVES = 3\n");
    const char *source =
        support_write(folder, "main.s", ".include \"INC\\rules.inc\"\nlda #LIVES\n");
    Outcome outcome = CLI("asm", source, "-o", support_path(folder, "out"));
    g_assert_cmpint(outcome.status, ==, 0);
    assert_contains(outcome.err, "main.s:1:10: warning: the real name of this file is");
    assert_contains(outcome.err, "inc/Rules.inc`");
}

/* A name is worth its length, and an index adds itself. */
static bool look_up(G_GNUC_UNUSED void *data, const char *name, const int64_t *index,
                    int64_t *value) {
    *value = (int64_t)strlen(name) + (index ? *index : 0);
    return !g_str_equal(name, "unknown");
}

static void test_formulas(void) {
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {{"1 + 2 * abc", 7},        {"abc & 2 <> 0", 1},      {"!a && 0", 1},
                 {".max(x - 5, 0)", 0},     {".min(y,\n 9) - 2", -1}, {"Bird::y + ppu.ctrl", 15},
                 {"row[a + $10] >> 1", 10}, {"a / (a - 1)", 0},       {">(abc << 8) + 'A'", 68}};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Formula) formula =
            formula_parse(cases[i].text, FORMULA_ALLOW_INDEX, (Span){0}, diagnostics);
        int64_t value;
        g_assert_true(formula_evaluate(formula, look_up, NULL, &value));
        g_assert_cmpint(value, ==, cases[i].value);
    }
    g_autoptr(Formula) call =
        formula_parse("pick(a, unknown)", FORMULA_ALLOW_CALL, (Span){0}, diagnostics);
    g_assert_true(call->kind == FORMULA_CALL && call->left->right->right == NULL);
    int64_t value;
    g_assert_false(formula_evaluate(call->left->right->left, look_up, NULL, &value));
}

static void test_wrong_formulas(void) {
    static const char *const texts[] = {"",       "1 +",  "(a",          "a b",   "a[1]",
                                        "f(1)",   "*",    ":+",          "1 ; 2", ".sizeof(a)",
                                        "a == 1", "\xFF", ".left(1, a)", "1/0",   ".addrsize(a)"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_assert_null(formula_parse(texts[i], FORMULA_PLAIN, (Span){"a.ini", 7}, diagnostics));
        g_assert_cmpuint(diagnostics->len, ==, 1);
        g_assert_cmpint(diagnostics_first_error(diagnostics)->span.line, ==, 7);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asm/program/symbols", test_symbols);
    g_test_add_func("/asm/program/line-map", test_line_map);
    g_test_add_func("/asm/program/small-rom-shows-twice", test_small_rom_shows_twice);
    g_test_add_func("/asm/program/defined-operands", test_defined_operands);
    g_test_add_func("/asm/program/threads", test_threads);
    g_test_add_func("/asm/command/reports", test_command_writes_reports);
    g_test_add_func("/asm/command/status", test_command_status);
    g_test_add_func("/asm/command/other-files", test_command_writes_other_files);
    g_test_add_func("/asm/command/paths", test_command_forgives_paths);
    g_test_add_func("/asm/formula/values", test_formulas);
    g_test_add_func("/asm/formula/mistakes", test_wrong_formulas);
    return g_test_run();
}
