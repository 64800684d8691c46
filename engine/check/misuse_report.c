#include "engine/check/misuse_report.h"

#include <glib/gi18n-lib.h>

#include "engine/base/text.h"

/* Each message has at most one %s, for the finding's detail. */
static const struct {
    const char *name, *message, *fix;
} kinds[NES_MISUSE_KINDS] = {
    [NES_MISUSE_UNSET_RAM] =
        {"unset-ram", N_("this reads uninitialized RAM: nothing has written %s since power-on"),
         N_("A real console starts with junk in RAM. Store a value first, or clear RAM at reset.")},
    [NES_MISUSE_UNSET_SPRITES] =
        {"unset-sprites",
         N_("OAM DMA copies uninitialized RAM, first at %s, so junk sprites can appear"),
         N_("Hide each unused sprite by storing $FF in its Y byte.")},
    [NES_MISUSE_VRAM_WHILE_RENDERING] =
        {"vram-while-rendering",
         N_("VRAM is accessed through %s outside vblank, while the PPU is rendering"),
         N_("This garbles the picture. Do it early in the NMI handler, or turn rendering off first.")},
    [NES_MISUSE_OAM_WHILE_RENDERING] =
        {"oam-while-rendering",
         N_("OAM is written through %s outside vblank, while the PPU is rendering"),
         N_("The sprites do not arrive. Start OAM DMA early in the NMI handler.")},
    [NES_MISUSE_BEFORE_WARM_UP] =
        {"before-warm-up",
         N_("the PPU ignores this write to %s, which comes before its warm-up has ended"),
         N_("After reset, wait for two vblanks before setting up the PPU.")},
    [NES_MISUSE_SCROLL_NOT_RESTORED] =
        {"scroll-not-restored",
         N_("this write to $2006 moves the scroll, and %s is not written before the picture begins"),
         N_("After the last VRAM access, write $2000 once and $2005 twice.")},
    [NES_MISUSE_NMI_OVERRUN] =
        {"nmi-overrun",
         N_("the NMI handler overruns vblank: it reaches %s while the PPU is rendering"),
         N_("Vblank lasts about 2,270 cycles. Put OAM, VRAM and scroll writes first, and other work after.")},
    [NES_MISUSE_NMI_NEVER_RETURNS] = {"nmi-never-returns",
                                      N_("the NMI handler at %s never returns"),
                                      N_("End every path through it with RTI, within one frame.")},
    [NES_MISUSE_STACK_OVERFLOW] =
        {"stack-overflow",
         N_("stack overflow: this push wraps past $0100 and overwrites the oldest bytes"),
         N_("Match each JSR with an RTS, each push with a pull, and each interrupt with an RTI.")},
    [NES_MISUSE_STACK_UNDERFLOW] =
        {"stack-underflow", N_("stack underflow: this returns with no return address on the stack"),
         N_("Reach a subroutine with JSR, and do not let other code run on into it.")},
    [NES_MISUSE_ROM_WRITE] =
        {"rom-write", N_("this write to %s is lost, because the address is in ROM"),
         N_("Reserve variables with .res in a RAM segment, such as ZEROPAGE or BSS.")},
    [NES_MISUSE_JAM] =
        {"jam", N_("the CPU jams on opcode %s, and stops until reset"),
         N_("It has probably run into data. Look for a missing RTS, RTI or JMP before this place.")},
    [NES_MISUSE_TOO_MANY_SPRITES] =
        {"too-many-sprites",
         N_("more than eight sprites are on one scanline: the PPU draws only the first 8 of %s"),
         N_("Spread them out, or change their order in OAM on each frame so that they take turns.")},
};

const char *misuse_name(NesMisuseKind kind) {
    return kinds[kind].name;
}

/* With the variable's name, where the address is in one. */
static char *ram_text(uint16_t address, const Program *program) {
    bool in_variable = program && program_range_at(program, address);
    const ProgramSymbol *label = in_variable ? program_label_at(program, address) : NULL;
    if (!label)
        return g_strdup_printf("$%04X", address);
    if (label->value == address)
        return g_strdup_printf("%s ($%04X)", label->name, address);
    return g_strdup_printf("%s+%d ($%04X)", label->name, address - label->value, address);
}

static char *detail_text(const NesMisuse *misuse, const Program *program) {
    switch (misuse->kind) {
    case NES_MISUSE_UNSET_RAM:
    case NES_MISUSE_UNSET_SPRITES: return ram_text(misuse->detail, program);
    case NES_MISUSE_TOO_MANY_SPRITES: return g_strdup_printf("%d", misuse->detail);
    case NES_MISUSE_JAM: return g_strdup_printf("$%02X", misuse->detail);
    default: return g_strdup_printf("$%04X", misuse->detail);
    }
}

static char *words(const NesMisuse *misuse, const Program *program) {
    g_autofree char *detail = detail_text(misuse, program);
    return g_strdup_printf(_(kinds[misuse->kind].message), detail);
}

char *misuse_words(const NesMisuse *misuse) {
    return words(misuse, NULL);
}

static char *source_line(const Program *program, Span span) {
    for (size_t i = 0; i < program->file_count; i++) {
        if (g_strcmp0(program->files[i].path, span.file) != 0 || span.line < 1)
            continue;
        g_autofree char *text = text_from_bytes(program->files[i].bytes);
        g_auto(GStrv) lines = g_strsplit(text, "\n", span.line + 1);
        return (int)g_strv_length(lines) >= span.line ? g_strdup(lines[span.line - 1]) : NULL;
    }
    return NULL;
}

static const ProgramRange *range_of(const Program *program, NesPlace place) {
    if (!program)
        return NULL;
    return place.file_offset >= 0 ? program_range_at_offset(program, place.file_offset)
                                  : program_range_at(program, place.pc);
}

void misuse_report(const NesMisuse *misuse, const Program *program, Diagnostics *diagnostics) {
    const ProgramRange *range = range_of(program, misuse->place);
    const char *id = misuse_name(misuse->kind);
    g_autofree char *message = words(misuse, program);
    Diagnostic *warning = diagnostics_add(diagnostics, SEVERITY_WARNING, id,
                                          range ? range->span : (Span){0}, "%s", message);
    warning->fix = g_strdup(_(kinds[misuse->kind].fix));
    if (!range) {
        diagnostics_add(diagnostics, SEVERITY_NOTE, id, (Span){0},
                        _("at the instruction at $%04X, in frame %u"), misuse->place.pc,
                        misuse->frame);
        return;
    }
    warning->excerpt = source_line(program, range->span);
    if (range->call_site.line != range->span.line ||
        g_strcmp0(range->call_site.file, range->span.file) != 0)
        diagnostics_add(diagnostics, SEVERITY_NOTE, id, range->call_site,
                        _("in the macro used here"));
}
