#include "engine/debug/cartridge_report.h"

#include <glib/gi18n-lib.h>

enum { MAPPER_NUMBERS = 4096 };

static char *mapper_text(int mapper) {
    const char *name = nes_mapper_name(mapper);
    return name ? g_strdup_printf("%d (%s)", mapper, name) : g_strdup_printf("%d", mapper);
}

static void refuse_mapper(Span span, int mapper, Diagnostics *diagnostics) {
    g_autoptr(GString) supported = g_string_new(NULL);
    for (int number = 0; number < MAPPER_NUMBERS; number++) {
        if (!nes_mapper_is_supported(number))
            continue;
        g_autofree char *text = mapper_text(number);
        g_string_append_printf(supported, "%s%s", supported->len ? ", " : "", text);
    }
    g_autofree char *wanted = mapper_text(mapper);
    Diagnostic *error =
        diagnostics_add(diagnostics, SEVERITY_ERROR, "rom-mapper", span,
                        _("this ROM needs mapper %s, which is not supported"), wanted);
    error->fix = g_strdup_printf(_("The console has these mappers: %s."), supported->str);
}

static void refuse_sizes(Span span, const NesCartridgeInfo *info, Diagnostics *diagnostics) {
    g_autofree char *mapper = mapper_text(info->mapper);
    diagnostics_add(
        diagnostics, SEVERITY_ERROR, "rom-size", span,
        _("the header's sizes do not fit mapper %s: %zu bytes of PRG ROM, %zu of CHR ROM, %zu of PRG RAM and %zu of CHR RAM"),
        mapper, info->prg_size, info->chr_size, info->prg_ram_size, info->chr_ram_size);
}

void cartridge_report(const char *path, size_t size, NesLoadResult result,
                      const NesCartridgeInfo *info, Diagnostics *diagnostics) {
    Span span = {path};
    switch (result) {
    case NES_LOAD_OK:
        if (info->pal)
            diagnostics_add(
                diagnostics, SEVERITY_WARNING, "rom-pal", span,
                _("this is a PAL ROM, and the console is NTSC: it will run too fast, and may glitch"));
        break;
    case NES_LOAD_NOT_A_ROM:
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "rom-header", span,
            _("this is not an NES ROM: it does not start with the iNES header, \"NES\" and $1A"));
        break;
    case NES_LOAD_CUT_OFF:
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "rom-cut-off", span,
            _("the ROM is cut off (truncated): its header calls for %zu bytes, and it has %zu"),
            info->file_size, size);
        break;
    case NES_LOAD_NO_PROGRAM:
        diagnostics_add(diagnostics, SEVERITY_ERROR, "rom-empty", span,
                        _("the ROM's header gives it no PRG ROM, so there is no program to run"));
        break;
    case NES_LOAD_UNKNOWN_MAPPER: refuse_mapper(span, info->mapper, diagnostics); break;
    case NES_LOAD_BAD_SIZE: refuse_sizes(span, info, diagnostics); break;
    case NES_LOAD_OTHER_CONSOLE:
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "rom-console", span,
            _("this ROM is for the Vs. System or another relative of the NES, which is not supported"));
        break;
    }
}

bool cartridge_start_warm(const char *path, GBytes *rom, Diagnostics *diagnostics) {
    if (!nes_needs_warm_start(g_bytes_get_data(rom, NULL), g_bytes_get_size(rom)))
        return false;
    diagnostics_add(
        diagnostics, SEVERITY_WARNING, "rom-warm-up", (Span){path},
        _("this ROM writes to the PPU before its warm-up, and hangs on an NES; it is started as on a Famicom instead"));
    return true;
}
