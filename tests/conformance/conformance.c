/* Runs the public test ROMs that test-roms.tsv lists, and compares nestest's log.
 *
 *     conformance ROM-FOLDER [--no-shortcuts] [--watch] [--seed N] [--list FILE] [--only TEXT]
 *
 * The folder is a checkout of github.com/christopherpow/nes-test-roms. */
#include <glib.h>
#include <stdio.h>

#include "engine/nes/nes.h"

enum { SKIPPED = 77, STATUS = 0x6000, RUNNING = 0x80, WANTS_RESET = 0x81, RESET_DELAY_FRAMES = 10 };

static NesOptions options;
static NesPower power;

static Nes *load(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
    gsize size = 0;
    Nes *nes = nes_new();
    nes_set_options(nes, options);
    if (g_file_get_contents(path, &bytes, &size, NULL) &&
        nes_load(nes, (uint8_t *)bytes, size, NULL) == NES_LOAD_OK) {
        nes_power_on(nes, power);
        return nes;
    }
    nes_free(nes);
    return NULL;
}

/* The ROMs' fonts put each character at its ASCII code. */
static char *screen_text(const Nes *nes) {
    GString *text = g_string_new("");
    for (int address = 0x2000; address < 0x3000; address++) {
        char tile = (char)nes_peek_ppu(nes, address);
        if (address % 0x400 < 0x3C0 && g_ascii_isgraph(tile))
            g_string_append_c(text, tile);
        else if (text->len > 0 && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    return g_string_free(text, FALSE);
}

static bool passes_by_status(Nes *nes, int frames) {
    bool started = false;
    for (int frame = 0, waited = 0; frame < frames; frame++) {
        nes_run_frame(nes);
        if (nes_peek(nes, STATUS + 1) != 0xDE || nes_peek(nes, STATUS + 2) != 0xB0 ||
            nes_peek(nes, STATUS + 3) != 0x61)
            continue;
        uint8_t status = nes_peek(nes, STATUS);
        if (started && status < RUNNING)
            return status == 0;
        started |= status >= RUNNING;
        waited = status == WANTS_RESET ? waited + 1 : 0;
        if (waited % 60 == RESET_DELAY_FRAMES)
            nes_reset(nes);
    }
    return false;
}

/* `verdict` is "$6000", "$ADDRESS=1", or "screen:" and a regular expression. */
static bool passes(Nes *nes, const char *verdict, int frames) {
    if (g_str_equal(verdict, "$6000"))
        return passes_by_status(nes, frames);
    for (int frame = 0; frame < frames; frame++)
        nes_run_frame(nes);
    if (verdict[0] == '$')
        return nes_peek(nes, g_ascii_strtoull(verdict + 1, NULL, 16)) == 1;
    g_autofree char *text = screen_text(nes);
    return g_regex_match_simple(verdict + strlen("screen:"), text, 0, 0) &&
           !g_regex_match_simple("failed|error", text, G_REGEX_CASELESS, 0);
}

static bool run_rom(const char *folder, const char *name, const char *verdict, int frames) {
    Nes *nes = load(folder, name);
    bool passed = nes && passes(nes, verdict, frames + frames / 10 + 60);
    if (!passed) {
        g_autofree char *text = nes ? screen_text(nes) : g_strdup("it does not load");
        printf("FAIL %s: %.400s\n", name, text);
    }
    nes_free(nes);
    return passed;
}

/* Each line has the address, the instruction's bytes, the registers and the time before it. */
static bool nestest_matches(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "other/nestest.log", NULL), *log = NULL;
    Nes *nes = load(folder, "other/nestest.nes");
    bool same = nes && g_file_get_contents(path, &log, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(same ? g_strstrip(log) : "", "\n", -1);
    if (same) {
        nes_power_on(nes, (NesPower){.filled = true});
        nes_set_registers(nes, (NesRegisters){.pc = 0xC000, .s = 0xFD, .p = 0x24});
    }
    int count = 0;
    for (; same && lines[count]; count++) {
        NesRegisters r = nes_registers(nes);
        NesTime time = nes_time(nes);
        g_autofree char *start = g_strdup_printf("%04X  %02X", r.pc, nes_peek(nes, r.pc));
        g_autofree char *end =
            g_strdup_printf("A:%02X X:%02X Y:%02X P:%02X SP:%02X PPU:%3d,%3d CYC:%d", r.a, r.x, r.y,
                            r.p, r.s, time.scanline, time.dot, (int)time.cycle);
        same = g_str_has_prefix(lines[count], start) &&
               g_str_has_suffix(g_strchomp(lines[count]), end);
        if (!same)
            printf("wanted %s\ngot    %s ... %s\n", lines[count], start, end);
        nes_step(nes, NULL);
    }
    nes_free(nes);
    printf(same ? "nestest: all %d lines match\n" : "FAIL nestest, at line %d\n", count);
    return same;
}

int main(int argc, char **argv) {
    g_autofree char *list_path = NULL, *only = NULL, *list = NULL;
    gboolean no_shortcuts = FALSE, watch = FALSE;
    const GOptionEntry entries[] = {
        {"no-shortcuts", 0, 0, G_OPTION_ARG_NONE, &no_shortcuts, "Step every cycle and dot"},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &watch, "Run with the misuse watch on"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &power.seed, "Other junk in RAM at power-on", "N"},
        {"list", 0, 0, G_OPTION_ARG_FILENAME, &list_path, "Another list of ROMs", "FILE"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Only paths that contain this", "TEXT"},
        {NULL},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("ROM-FOLDER");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error) ||
        !g_file_get_contents(list_path ? list_path : ROM_LIST, &list, NULL, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    if (argc < 2) {
        puts("skipped: no folder of test ROMs was given");
        return SKIPPED;
    }
    options = (NesOptions){.no_shortcuts = no_shortcuts, .watch = watch};

    int count = 0, passed = 0;
    g_auto(GStrv) rows = g_strsplit(list, "\n", -1);
    for (guint row = 1; row < g_strv_length(rows); row++) {
        g_auto(GStrv) cells = g_strsplit(rows[row], "\t", -1);
        if (g_strv_length(cells) < 4 || (only && !strstr(cells[0], only)))
            continue;
        count++;
        passed += run_rom(argv[1], cells[0], cells[2], (int)g_ascii_strtoll(cells[3], NULL, 10));
    }
    printf("%d of %d ROMs pass\n", passed, count);
    return nestest_matches(argv[1]) && passed == count ? 0 : 1;
}
