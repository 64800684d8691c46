#include "app/cli/commands.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "app/core/battery.h"
#include "app/core/capture.h"
#include "content/files.h"
#include "engine/asm/asm.h"
#include "engine/base/text.h"
#include "engine/check/misuse_report.h"
#include "engine/debug/cartridge_report.h"
#include "engine/debug/input_script.h"

/* The sound is held in memory, and an hour of it is 350 MB. */
enum { DEFAULT_FRAMES = 600, MOST_WAV_FRAMES = 216000, ADDRESSES = 0x10000 };

typedef struct {
    unsigned address, length;
} Peek;

typedef struct {
    const char *path;
    char *frames_text, *seed_text, *input, *screenshot, *wav, *save, *config, *target;
    GStrv peek_texts, include_dirs, defines;
    gboolean four_score, misuse, warm;

    guint64 frames, seed;
    GArray *peeks;
    NesRecording recording;
    Program *program; /* NULL for a ROM */
    Nes *nes;
} Run;

static void run_clear(Run *run) {
    char *strings[] = {run->frames_text, run->seed_text, run->input,  run->screenshot,
                       run->wav,         run->save,      run->config, run->target};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_strfreev(run->peek_texts);
    g_strfreev(run->include_dirs);
    g_strfreev(run->defines);
    g_array_unref(run->peeks);
    nes_recording_clear(&run->recording);
    g_clear_pointer(&run->program, program_unref);
    nes_free(run->nes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static bool parse_options(Invocation *invocation, Run *run) {
    const GOptionEntry options[] = {
        {"frames", 0, 0, G_OPTION_ARG_STRING, &run->frames_text, N_("Run this many frames (600)"),
         "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &run->input, N_("Press buttons as this script says"),
         N_("FILE")},
        {"four-score", 0, 0, G_OPTION_ARG_NONE, &run->four_score, N_("Plug in a Four Score"), NULL},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &run->screenshot, N_("Write the last frame"),
         "PNG"},
        {"wav", 0, 0, G_OPTION_ARG_FILENAME, &run->wav, N_("Write the sound"), N_("FILE")},
        {"peek", 0, 0, G_OPTION_ARG_STRING_ARRAY, &run->peek_texts,
         N_("Print memory after the last frame"), "ADDR[:LEN]"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &run->save, N_("Keep the battery's RAM in this file"),
         N_("FILE")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &run->seed_text,
         N_("Choose the junk in RAM at power-on (0)"), "N"},
        {"warm", 0, 0, G_OPTION_ARG_NONE, &run->warm,
         N_("Start with the PPU warmed up, as on a Famicom"), NULL},
        {"misuse", 0, 0, G_OPTION_ARG_NONE, &run->misuse,
         N_("Watch a ROM for misuse, as source always is"), NULL},
        {"config", 'C', 0, G_OPTION_ARG_FILENAME, &run->config,
         N_("Link source with this ld65 config"), N_("FILE")},
        {"target", 't', 0, G_OPTION_ARG_STRING, &run->target, N_("Link source for this target"),
         N_("NAME")},
        {"include-dir", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &run->include_dirs,
         N_("Look here for includes"), N_("DIR")},
        {"define", 'D', 0, G_OPTION_ARG_STRING_ARRAY, &run->defines, N_("Define a symbol"),
         N_("NAME[=VALUE]")},
        {0},
    };
    return cli_parse(invocation, options, 1, 1);
}

static bool parse_peek(const char *text, Peek *peek) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    guint64 address = 0, length = 1;
    if (!parts[0])
        return false;
    size_t prefix = g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : text[0] == '$';
    if (!g_ascii_string_to_unsigned(parts[0] + prefix, 16, 0, ADDRESSES - 1, &address, NULL) ||
        (parts[1] &&
         !g_ascii_string_to_unsigned(parts[1], 10, 1, ADDRESSES - address, &length, NULL)))
        return false;
    *peek = (Peek){address, length};
    return true;
}

static Status parse_numbers(Run *run) {
    if (run->frames_text &&
        !g_ascii_string_to_unsigned(run->frames_text, 10, 0, G_MAXINT32, &run->frames, NULL))
        return cli_trouble(_("--frames takes a whole number from 0 to %d, not \"%s\""), G_MAXINT32,
                           run->frames_text);
    if (run->seed_text &&
        !g_ascii_string_to_unsigned(run->seed_text, 10, 0, G_MAXINT32, &run->seed, NULL))
        return cli_trouble(_("--seed takes a whole number from 0 to %d, not \"%s\""), G_MAXINT32,
                           run->seed_text);
    if (run->wav && run->frames > MOST_WAV_FRAMES)
        return cli_trouble(_("--wav records at most %d frames, which is an hour"), MOST_WAV_FRAMES);
    for (char **text = run->peek_texts; text && *text; text++) {
        Peek peek;
        if (!parse_peek(*text, &peek))
            return cli_trouble(
                _("--peek takes a hexadecimal address and a decimal length that end by FFFF, such as 6000:4, not \"%s\""),
                *text);
        g_array_append_val(run->peeks, peek);
    }
    return STATUS_SUCCESS;
}

/* Prints the list, and gives the status that it calls for. */
static Status conclude(const Diagnostics *diagnostics) {
    cli_print_diagnostics(diagnostics);
    return diagnostics_first_error(diagnostics) ? cli_status_of(diagnostics) : STATUS_SUCCESS;
}

static Status read_input(Run *run) {
    if (!run->input)
        return STATUS_SUCCESS;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = file_read(run->input, &error);
    if (!bytes)
        return cli_error(error);
    g_autofree char *text = text_from_bytes(bytes);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    input_script_parse(text, (Span){run->input}, &run->recording, diagnostics);
    return conclude(diagnostics);
}

static bool is_source(const char *path, GBytes *bytes) {
    NesCartridgeInfo info;
    return nes_cartridge_inspect(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &info) ==
               NES_LOAD_NOT_A_ROM &&
           g_regex_match_simple("\\.(s|asm|a65|s65|ca65)$", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

static Program *assemble(const Invocation *invocation, const Run *run, GBytes *text,
                         Diagnostics *diagnostics) {
    g_auto(GStrv) folders = setup_include_folders(&invocation->setup, run->include_dirs);
    g_autoptr(Files) files = files_new_unconfined();
    const AsmOptions options = {
        .sources = (AsmSource[]){{run->path, text}, {0}},
        .reader = files_reader(files),
        .config = run->config,
        .target = run->target,
        .include_dirs = (const char *const *)folders,
        .defines = (const char *const *)run->defines,
        .rom = true,
    };
    return asm_build(&options, diagnostics);
}

static Status insert_cartridge(const Invocation *invocation, Run *run) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = file_read(run->path, &error);
    if (!file)
        return cli_error(error);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    if (is_source(run->path, file)) {
        run->program = assemble(invocation, run, file, diagnostics);
        if (!run->program)
            return conclude(diagnostics);
    }
    size_t size = 0;
    const uint8_t *rom = g_bytes_get_data(run->program ? run->program->output : file, &size);
    NesCartridgeInfo info;
    run->nes = nes_new();
    nes_set_options(run->nes, (NesOptions){.watch = run->program || run->misuse});
    cartridge_report(run->path, size, nes_load(run->nes, rom, size, &info), &info, diagnostics);
    if (!run->program && !run->misuse && !run->warm)
        run->warm = cartridge_start_warm(run->path, file, diagnostics);
    return conclude(diagnostics);
}

static void print_peeks(const Run *run) {
    for (guint i = 0; i < run->peeks->len; i++) {
        Peek peek = g_array_index(run->peeks, Peek, i);
        printf("%04X:", peek.address);
        for (unsigned offset = 0; offset < peek.length; offset++)
            printf(" %02X", nes_peek(run->nes, peek.address + offset));
        putchar('\n');
    }
}

static void print_misuses(const Run *run) {
    size_t count = 0;
    const NesMisuse *misuses = nes_misuses(run->nes, &count);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    for (size_t i = 0; i < count; i++)
        misuse_report(&misuses[i], run->program, diagnostics);
    cli_print_diagnostics(diagnostics);
}

static Status play(Run *run) {
    Nes *nes = run->nes;
    g_autoptr(GError) error = NULL;
    if (run->save && !nes_cartridge(nes)->battery)
        return cli_trouble(
            _("--save needs a cartridge with a battery, and this one's header gives it none"));
    if (run->save && !battery_load(nes, run->save, &error))
        return cli_error(error);
    bool four_score = run->four_score || nes_cartridge(nes)->four_score;
    if (!four_score && input_script_needs_four_score(&run->recording))
        fprintf(stderr, "%s: warning: %s\n", run->input,
                _("pads 3 and 4 are not heard without --four-score"));
    nes_set_four_score(nes, four_score);
    nes_power_on(nes, (NesPower){.seed = (uint32_t)run->seed, .warm = run->warm});

    g_autoptr(GByteArray) sound = capture_sound_new();
    for (guint64 frame = 0; frame < run->frames; frame++) {
        nes_recording_apply(&run->recording, nes);
        nes_run_frame(nes);
        if (run->wav)
            capture_sound_add(sound, nes);
    }
    print_misuses(run);
    print_peeks(run);
    if ((run->save && !battery_save(nes, run->save, &error)) ||
        (run->screenshot && !capture_write_png(run->screenshot, nes_rgb(nes), &error)) ||
        (run->wav && !capture_write_wav(run->wav, sound, NES_DEFAULT_SAMPLE_RATE, &error)))
        return cli_error(error);
    return STATUS_SUCCESS;
}

Status command_run(Invocation *invocation) {
    g_auto(Run) run = {.frames = DEFAULT_FRAMES, .peeks = g_array_new(FALSE, FALSE, sizeof(Peek))};
    if (!parse_options(invocation, &run))
        return STATUS_TROUBLE;
    run.path = invocation->argv[1];
    Status status = parse_numbers(&run);
    if (status == STATUS_SUCCESS)
        status = read_input(&run);
    if (status == STATUS_SUCCESS)
        status = insert_cartridge(invocation, &run);
    return status == STATUS_SUCCESS ? play(&run) : status;
}
