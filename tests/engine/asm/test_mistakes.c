/* What the assembler says of wrong input, and that it survives any. */
#include "tests/engine/asm/harness.h"
#include "tests/support/support.h"

static GStrv read_cases(const char *name) {
    return g_strsplit(support_read(support_source(name)), "\n===== ", -1);
}

/* The diagnostic at `*index` with its notes, and `*index` moved past them. */
static Diagnostics *take_diagnostic(const Diagnostics *all, guint *index) {
    Diagnostics *group = g_ptr_array_new();
    do
        g_ptr_array_add(group, all->pdata[(*index)++]);
    while (*index < all->len && ((Diagnostic *)all->pdata[*index])->severity == SEVERITY_NOTE);
    return group;
}

static void check_case(const char *text) {
    const char *wanted = strchr(text, '\n') + 1, *source = wanted;
    while (g_str_has_prefix(source, "; "))
        source = strchr(source, '\n') + 1;
    g_autofree char *project = g_strconcat(*source == '@' ? "\n" : "", source, "\n", NULL);
    g_auto(Built) built = build_project(project, (AsmOptions){0});
    guint index = 0;
    for (; wanted < source && index < built.diagnostics->len; wanted = strchr(wanted, '\n') + 1) {
        g_autoptr(Diagnostics) group = take_diagnostic(built.diagnostics, &index);
        const Diagnostic *first = group->pdata[0];
        g_autofree char *shown = diagnostics_format(group);
        g_autofree char *head =
            g_strdup_printf("; %d:%d %s %s: ", first->span.line, first->span.column,
                            severity_name(first->severity), first->id);
        if (!g_str_has_prefix(wanted, head))
            break;
        g_autofree char *words =
            g_strndup(wanted + strlen(head), strcspn(wanted, "\n") - strlen(head));
        if (!strstr(shown, words))
            break;
    }
    if (wanted < source || index < built.diagnostics->len) {
        g_printerr("%s\ngave:\n%s\n", text, built.messages);
        g_test_fail();
    }
    g_assert_true(!built.program == !!diagnostics_first_error(built.diagnostics));
}

static void test_mistakes(void) {
    g_auto(GStrv) cases = read_cases("tests/engine/asm/mistakes.txt");
    g_assert_cmpuint(g_strv_length(cases), >, 50);
    for (char **text = cases + 1; *text; text++)
        check_case(*text);
}

static void test_whole_rom(void) {
    g_auto(Built) routine = build_project("rts", (AsmOptions){0});
    g_assert_cmpstr(routine.messages, ==, "");
    g_auto(Built) bare = build_project("rts", (AsmOptions){.rom = true});
    assert_contains(bare.messages, "no iNES header");
    assert_contains(bare.messages, "reset vector at $FFFC holds $0000");
    const char *game = ".segment \"HEADER\"\n.byte \"NES\", $1A, BANKS, 1\n.code\nreset: rts\n"
                       ".segment \"VECTORS\"\n.word 0, reset, 0";
    g_auto(Built) whole = build_project(
        game, (AsmOptions){.rom = true, .defines = (const char *[]){"BANKS=2", NULL}});
    g_assert_cmpstr(whole.messages, ==, "");
    g_auto(Built) halved = build_project(
        game, (AsmOptions){.rom = true, .defines = (const char *[]){"BANKS=1", NULL}});
    assert_contains(halved.messages, "true number of 16 KiB banks");
}

static void test_files_as_saved(void) {
    static const char *const forms[] = {
        "\xEF\xBB\xBFlda #1\n.byte \"\xE9\"\n",
        "lda #1\r\n.byte \"\xE9\"\r\n",
        "lda #1 ; caf\xE9\r.byte \"\xE9\"\r",
        "\n\f\n\tLDA\t#1 ; \xFF\xFE\n.BYTE \"\xE9\"",
        ".include \"a\\b.inc\"\n@@ a/b.inc\n\xEF\xBB\xBFlda #1\n.byte \"\xE9\"",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(Built) built = build_project(forms[i], (AsmOptions){0});
        g_assert_cmpstr(built.messages, ==, "");
        g_assert_cmpmem(built.program->rom, 4, "\xA9\x01\xE9", 4);
    }
}

static void test_not_source(void) {
    static const char *const samples[][2] = {{"\xFF\xFE;\0\n\0p\0", "UTF-16"},
                                             {"Uzna\x11\0\0\0", "object files"},
                                             {"NES\x1A\2\1\0\0", ".incbin"}};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(samples[i][0], 8);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_assert_null(asm_build(&(AsmOptions){(AsmSource[]){{"x.s", bytes}, {0}}}, diagnostics));
        g_assert_cmpuint(diagnostics->len, ==, 1);
        g_assert_cmpstr(diagnostics_first_error(diagnostics)->span.file, ==, "x.s");
        assert_contains(diagnostics_first_error(diagnostics)->fix, samples[i][1]);
    }
}

static char *repeat_text(const char *head, const char *part, int count) {
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++)
        g_string_append(text, part);
    return g_string_free(text, FALSE);
}

static void assert_limit(const char *source, const char *words) {
    g_auto(Built) built = build_project(source, (AsmOptions){0});
    assert_contains(built.messages, words);
    const Diagnostic *error = diagnostics_first_error(built.diagnostics);
    g_assert_cmpstr(error->id, ==, "limit");
    g_assert_cmpint(error->span.line, >, 0);
    g_assert_cmpuint(built.diagnostics->len, <, 10);
}

static void test_limits(void) {
    assert_limit(".macro again\nagain\n.endmacro\nagain", "nested more than 256");
    assert_limit(".define again again\nagain", "nested more than 256");
    assert_limit(".include \"main.s\"", "includes itself");
    assert_limit(".repeat 2000000000\n\n.endrepeat", "million steps");
    assert_limit(".repeat 60000\n.repeat 60000\nnop\n.endrepeat\n.endrepeat", "limit of");
    assert_limit(".repeat 1000\n.res 65535\n.endrepeat", "16 MiB");
    assert_limit(".macro grow s\ngrow .concat(s, s)\n.endmacro\ngrow \"a\"", "string is longer");
    assert_limit(
        "nop\n@@ test.cfg\nMEMORY { M: start 0 size $7000000 fill yes; }\nSEGMENTS { CODE: load M; }",
        "16 MiB");
    static const char *const nests[][2] = {{".byte ", "("},        {".byte ", "-"},
                                           {".byte ", ".string("}, {"", ".if 1\n"},
                                           {"", ".scope\n"},       {"v: .word v", "+v"}};
    for (size_t i = 0; i < G_N_ELEMENTS(nests); i++) {
        g_autofree char *source = repeat_text(nests[i][0], nests[i][1], 20000);
        assert_limit(source, "deep");
    }
}

static void test_many_errors(void) {
    g_autofree char *source = repeat_text("", "lda #256\n", 1000);
    g_auto(Built) built = build_project(source, (AsmOptions){0});
    g_assert_cmpuint(built.diagnostics->len, ==, 51);
    assert_contains(built.messages, "stopping here");
}

static void test_long_chain_of_symbols(void) {
    g_autoptr(GString) source = g_string_new("v0: nop\n");
    for (int i = 1; i <= 5000; i++)
        g_string_append_printf(source, "v%d = v%d + 1\n", i, i - 1);
    g_auto(Built) built = build_project(source->str, (AsmOptions){0});
    g_assert_cmpint(program_symbol(built.program, "v5000")->value, ==, 0x8000 + 5000);
}

static GBytes *read_and_cancel(void *cancel, G_GNUC_UNUSED const char *path,
                               G_GNUC_UNUSED char **found, G_GNUC_UNUSED GError **error) {
    static const char text[] = "lda #256\n.repeat 1000000\nnop\n.endrepeat\n";
    atomic_store((atomic_bool *)cancel, true);
    return g_bytes_new_static(text, sizeof text - 1);
}

static void test_cancel(void) {
    atomic_bool cancel = false;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    AsmOptions options = {
        (AsmSource[]){{"main.s"}, {0}}, {read_and_cancel, &cancel}, .cancel = &cancel};
    g_assert_null(asm_build(&options, diagnostics));
    g_assert_cmpuint(diagnostics->len, ==, 0);
}

static void mutate(GRand *random, GString *text, const char *donor) {
    int at = g_rand_int_range(random, 0, (int)text->len + 1),
        length = g_rand_int_range(random, 1, 12);
    switch (g_rand_int_range(random, 0, 4)) {
    case 0: g_string_erase(text, at, MIN(length, (int)text->len - at)); break;
    case 1: g_string_insert_c(text, at, (char)g_rand_int_range(random, 1, 256)); break;
    case 2: at = (int)strcspn(text->str + at, " \n") + at; G_GNUC_FALLTHROUGH;
    default:
        donor += g_rand_int_range(random, 0, (int)strlen(donor));
        donor += strcspn(donor, " \n");
        g_string_insert_len(text, at, donor, (gssize)strnlen(donor, 3 * length));
    }
}

static void exercise_reports(const Program *program) {
    g_free(program_listing(program));
    g_free(program_map(program));
    g_free(program_labels(program));
    g_free(program_debug_info(program));
}

/* Under the sanitizers this also finds any overrun or leak. `-m thorough` runs it for longer. */
static void test_mutated_sources(void) {
    g_auto(GStrv) right = read_cases("tests/engine/asm/language.txt");
    g_auto(GStrv) wrong = read_cases("tests/engine/asm/mistakes.txt");
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 6502);
    int builds = 0;
    for (int round = 0; round < (g_test_thorough() ? 100000 : 2500); round++) {
        char **cases = round % 3 ? right : wrong;
        g_autoptr(GString) text = g_string_new("; ");
        g_string_append(text, cases[g_rand_int_range(random, 1, (int)g_strv_length(cases))]);
        for (int i = g_rand_int_range(random, 1, 4); i > 0; i--)
            mutate(random, text, right[g_rand_int_range(random, 1, (int)g_strv_length(right))]);
        g_auto(Built) built = build_project(text->str, (AsmOptions){.rom = true});
        if (!built.program == !diagnostics_first_error(built.diagnostics))
            g_error("%s\ngave:\n%s", text->str, built.messages);
        if (built.program)
            exercise_reports(built.program);
        builds += built.program != NULL;
    }
    g_assert_cmpint(builds, >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asm/mistakes/cases", test_mistakes);
    g_test_add_func("/asm/mistakes/whole-rom", test_whole_rom);
    g_test_add_func("/asm/mistakes/files-as-saved", test_files_as_saved);
    g_test_add_func("/asm/mistakes/not-source", test_not_source);
    g_test_add_func("/asm/mistakes/limits", test_limits);
    g_test_add_func("/asm/mistakes/many-errors", test_many_errors);
    g_test_add_func("/asm/mistakes/long-chain-of-symbols", test_long_chain_of_symbols);
    g_test_add_func("/asm/mistakes/cancel", test_cancel);
    g_test_add_func("/asm/mistakes/mutated-sources", test_mutated_sources);
    return g_test_run();
}
