/* asm: ca65 and ld65 in one step. */
#include "app/cli/commands.h"

#include "content/files.h"
#include "engine/asm/asm.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

typedef enum { REPORT_LISTING, REPORT_MAP, REPORT_LABELS, REPORT_DEBUG_INFO, REPORT_COUNT } Report;

typedef struct {
    char *output, *config, *target, *cpu, *reports[REPORT_COUNT];
    char **include_dirs, **binary_include_dirs, **defines, **features;
    gboolean ignore_case, auto_import, debug_info;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    g_free(arguments->output);
    g_free(arguments->config);
    g_free(arguments->target);
    g_free(arguments->cpu);
    for (int i = 0; i < REPORT_COUNT; i++)
        g_free(arguments->reports[i]);
    g_strfreev(arguments->include_dirs);
    g_strfreev(arguments->binary_include_dirs);
    g_strfreev(arguments->defines);
    g_strfreev(arguments->features);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* ca65 and ld65 take `-Ln FILE` and `-DNAME`; GOption needs `--labels FILE` and `-D NAME`. */
static GPtrArray *respell(const Invocation *invocation) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    bool options_ended = false;
    for (int i = 0; i < invocation->argc; i++) {
        const char *word = invocation->argv[i];
        options_ended |= g_str_equal(word, "--");
        if (!options_ended && g_str_equal(word, "-Ln")) {
            word = "--labels";
        } else if (!options_ended && word[0] == '-' && word[1] && strchr("oCtIDlm", word[1]) &&
                   word[2]) {
            g_ptr_array_add(words, g_strndup(word, 2));
            word += 2;
        }
        g_ptr_array_add(words, g_strdup(word));
    }
    g_ptr_array_add(words, NULL);
    return words;
}

static bool parse_arguments(Invocation *invocation, Arguments *to) {
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output, N_("Write the ROM to FILE"),
         N_("FILE")},
        {"config", 'C', 0, G_OPTION_ARG_FILENAME, &to->config, N_("Link by this ld65 config"),
         N_("FILE")},
        {"target", 't', 0, G_OPTION_ARG_STRING, &to->target,
         N_("Link as ld65 does for nes, or none"), N_("NAME")},
        {"include-dir", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &to->include_dirs,
         N_("Look here for .include"), N_("DIR")},
        {"bin-include-dir", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->binary_include_dirs,
         N_("Look here for .incbin"), N_("DIR")},
        {"define", 'D', 0, G_OPTION_ARG_STRING_ARRAY, &to->defines, N_("Define a constant"),
         N_("NAME[=VALUE]")},
        {"feature", 0, 0, G_OPTION_ARG_STRING_ARRAY, &to->features, N_("Turn on a .feature"),
         N_("NAME")},
        {"cpu", 0, 0, G_OPTION_ARG_STRING, &to->cpu,
         N_("6502, or 6502X for unofficial instructions"), N_("NAME")},
        {"ignore-case", 'i', 0, G_OPTION_ARG_NONE, &to->ignore_case,
         N_("Ignore the letter case of names")},
        {"auto-import", 'U', 0, G_OPTION_ARG_NONE, &to->auto_import,
         N_("Import every undefined name")},
        {"debug-info", 'g', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &to->debug_info},
        {"listing", 'l', 0, G_OPTION_ARG_FILENAME, &to->reports[REPORT_LISTING],
         N_("Write a listing"), N_("FILE")},
        {"mapfile", 'm', 0, G_OPTION_ARG_FILENAME, &to->reports[REPORT_MAP], N_("Write a map"),
         N_("FILE")},
        {"labels", 0, 0, G_OPTION_ARG_FILENAME, &to->reports[REPORT_LABELS],
         N_("Write a label file; also -Ln"), N_("FILE")},
        {"dbgfile", 0, 0, G_OPTION_ARG_FILENAME, &to->reports[REPORT_DEBUG_INFO],
         N_("Write a debug file for Mesen"), N_("FILE")},
        {0},
    };
    return cli_parse(invocation, options, 1, G_MAXINT) && cli_has_output(to->output);
}

static bool is_an_input(const Program *program, const char *path) {
    GStatBuf target, input;
    if (!path || g_stat(path, &target) != 0 || !S_ISREG(target.st_mode))
        return false;
    for (size_t i = 0; i < program->file_count; i++)
        if (g_stat(program->files[i].path, &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino) {
            cli_trouble(_("%s is one of the inputs, so nothing is written"), path);
            return true;
        }
    return false;
}

static bool write_bytes(const char *path, GBytes *bytes, GError **error) {
    return file_overwrite(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static Status write_outputs(const Program *program, const Arguments *arguments) {
    static char *(*const writers[REPORT_COUNT])(const Program *) = {
        program_listing, program_map, program_labels, program_debug_info};
    bool clash = is_an_input(program, arguments->output);
    for (int i = 0; i < REPORT_COUNT; i++)
        clash = clash || is_an_input(program, arguments->reports[i]);
    for (size_t i = 0; i < program->other_output_count; i++)
        clash = clash || is_an_input(program, program->other_outputs[i].path);
    if (clash)
        return STATUS_TROUBLE;

    g_autoptr(GError) error = NULL;
    bool written = write_bytes(arguments->output, program->output, &error);
    for (size_t i = 0; written && i < program->other_output_count; i++)
        written =
            write_bytes(program->other_outputs[i].path, program->other_outputs[i].bytes, &error);
    for (int i = 0; written && i < REPORT_COUNT; i++) {
        g_autofree char *text = arguments->reports[i] ? writers[i](program) : NULL;
        written = !text || file_overwrite(arguments->reports[i], text, strlen(text), &error);
    }
    return written ? STATUS_SUCCESS : cli_error(error);
}

Status command_asm(Invocation *invocation) {
    g_autoptr(GPtrArray) words = respell(invocation);
    g_autofree char **argv = g_memdup2(words->pdata, words->len * sizeof *argv);
    invocation->argv = argv;
    invocation->argc = (int)words->len - 1;
    g_auto(Arguments) arguments = {0};
    if (!parse_arguments(invocation, &arguments))
        return STATUS_TROUBLE;

    g_autofree AsmSource *sources = g_new0(AsmSource, invocation->argc);
    for (int i = 1; i < invocation->argc; i++)
        sources[i - 1].path = invocation->argv[i];
    g_autoptr(Files) files = files_new_unconfined();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    const AsmOptions options = {
        .sources = sources,
        .reader = files_reader(files),
        .config = arguments.config,
        .target = arguments.target,
        .include_dirs = (const char *const *)arguments.include_dirs,
        .binary_include_dirs = (const char *const *)arguments.binary_include_dirs,
        .defines = (const char *const *)arguments.defines,
        .features = (const char *const *)arguments.features,
        .cpu = arguments.cpu,
        .ignore_case = arguments.ignore_case,
        .auto_import = arguments.auto_import,
        .output = arguments.output,
        .rom = true,
    };
    g_autoptr(Program) program = asm_build(&options, diagnostics);
    cli_print_diagnostics(diagnostics);
    if (program)
        return write_outputs(program, &arguments);
    bool bad_usage = g_str_equal(diagnostics_first_error(diagnostics)->id, "bad-option");
    return bad_usage ? STATUS_TROUBLE : cli_status_of(diagnostics);
}
