#include "engine/check/misuse_report.h"
#include "tests/engine/nes/rig.h"

#define ON "put $2001, $1E\n put $2000, $80\n"
#define SCROLL "put $2000, $80\n put $2005, 0\n sta $2005\n"
#define POINT "put $2006, $25\n put $2006, $08\n"
#define HIDE "lda #$FF\n ldx #0\n: sta $200,x\n inx\n inx\n inx\n inx\n bne :-\n"
#define ROW(count, tile)                                                                           \
    ".repeat " #count ", i\n put $200+4*i, 50\n put $201+4*i, " #tile                              \
    "\n put $202+4*i, 0\n put $203+4*i, 9*i\n.endrepeat\n"

/* The line marked `;!` is the one to blame. A program with no `finding` is correct. */
typedef struct {
    const char *name, *reset, *nmi, *finding, *words;
} Case;

static const Case cases[] = {
    {"unset", ".bss\nlives: .res 2\n.code\n: lda lives+1 ;!\n ldx lives+1\n jmp :-", "",
     "unset-ram", "lives+1 ($0301)"},
    {"unset-pointer", "put $10, 0\n ldy #0\n lda ($10),y ;!", "", "unset-ram", "$0011"},
    {"seven-shifts", "ldx #7\n: rol $10\n dex\n bne :-\n lda $10 ;!", "", "unset-ram", "$0010"},
    {"eight-shifts", "ldx #8\n: rol $10\n dex\n bne :-\n lda $10", ""},
    {"set-through-mirror", "put $0810, 1\n lda $10", ""},
    {"dummy-reads", "put $0400, 1\n ldx #1\n lda $03FF,x\n sta $0500,x\n sta $20,x", ""},
    {"wait-for-change", "warm_up\n put $2000, $80\n: lda $10\n: cmp $10\n beq :-\n jmp :--",
     "inc $10"},
    {"unset-sprites", "warm_up\n" ON, "lda #2\n sta $4014 ;!", "unset-sprites", "$0200"},
    {"hidden-sprites", "warm_up\n" HIDE ON, "put $4014, 2"},

    {"vram", "warm_up\n put $2001, 8\n burn 5\n sta $2007 ;!", "", "vram-while-rendering", "$2007"},
    {"vram-unrendered", "warm_up\n burn 5\n" POINT "sta $2007\n" SCROLL ON, ""},
    {"oam", "warm_up\n put $2001, 8\n burn 5\n sta $2004 ;!", "", "oam-while-rendering", "$2004"},
    {"oam-dma", "warm_up\n" HIDE "put $2001, 8\n burn 5\n lda #2\n sta $4014 ;!", "",
     "oam-while-rendering", "$4014"},

    {"cold", "vblank\n lda #$1E\n sta $2001 ;!", "", "before-warm-up", "$2001"},
    {"cold-zeros", "put $2000, 0\n sta $2001\n warm_up\n" ON, ""},

    {"scroll", "warm_up\n" ON, "put $2006, $21\n sta $2006 ;!\n sta $2007", "scroll-not-restored",
     "$2005"},
    {"scroll-half", "warm_up\n" ON,
     "put $2006, $25\n sta $2006 ;!\n sta $2007\n put $2005, 0\n sta $2005", "scroll-not-restored",
     "$2000"},
    {"scroll-restored", "warm_up\n" ON, POINT "sta $2007\n" SCROLL},
    {"scroll-by-address", "warm_up\n" ON, POINT "sta $2007\n put $2006, 0\n sta $2006"},
    {"scroll-left-to-nmi", "warm_up\n" POINT "sta $2007\n" ON, SCROLL},

    {"overrun", "warm_up\n" ON, "burn 2\n sta $2007 ;!", "nmi-overrun", "$2007"},
    {"overrun-in-dma", "warm_up\n" HIDE ON,
     "burn 1\n ldx #150\n: dex\n bne :-\n lda #2\n sta $4014 ;!", "nmi-overrun", "$4014"},
    {"overrun-scroll", "warm_up\n" ON, "burn 3\n stx $2005 ;!\n stx $2005", "nmi-overrun", "$2005"},
    {"music-after-vblank", "warm_up\n" ON, SCROLL "burn 9\n sta $4000"},
    {"timed-split", "warm_up\n" ON, SCROLL "burn 9\n" SCROLL},

    {"no-rti", "warm_up\n" ON, "jmp forever ;!", "nmi-never-returns", "never returns"},
    {"rts", "warm_up\n" ON,
     "put $2000, 0\n put $1FD, <(forever-1)\n put $1FE, >(forever-1)\n rts ;!", "nmi-never-returns",
     "never returns"},
    {"stuck", "warm_up\n" ON, "lda #0 ;!\n sta $2000\n jmp forever", "nmi-never-returns",
     "never returns"},
    {"guarded", "warm_up\n put $10, 0\n" ON,
     "pha\n lda $10\n bne :+\n inc $10\n burn 60\n dec $10\n: pla"},
    {"stack-dropped", "warm_up\n" ON, "ldx #$FF\n txs\n jmp forever"},

    {"recursion", "warm_up\n: jsr :- ;!", "", "stack-overflow", "$0100"},
    {"deep", "warm_up\n: pha\n dex\n bne :-\n dex\n: pla\n dex\n bne :-", ""},
    {"underflow", "warm_up\n put $100, <(forever-1)\n put $101, >(forever-1)\n rts ;!", "",
     "stack-underflow", "return address"},
    {"rom", ": inc forever ;!\n jmp :-", "", "rom-write", "$8006"},
    {"jam", "nop\n .byte $02 ;!", "", "jam", "$02"},

    {"nine", "warm_up\n" HIDE ROW(9, 1) ON, "lda #2\n sta $4014 ;!", "too-many-sprites", "8 of 9"},
    {"eight", "warm_up\n" HIDE ROW(8, 1) ON, "put $4014, 2"},
    {"nine-blank", "warm_up\n" HIDE ROW(9, 0) ON, "put $4014, 2"},
};

static void test_case(const void *data) {
    const Case *wanted = data;
    g_autoptr(Program) program = rig_assemble(wanted->reset, wanted->nmi);
    g_autoptr(Nes) nes = rig_load(program->output, (NesOptions){.watch = true, .no_picture = true});
    rig_run(nes, 40);
    size_t count = 0;
    const NesMisuse *found = nes_misuses(nes, &count);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    for (size_t i = 0; i < count; i++)
        misuse_report(&found[i], program, diagnostics);
    g_autofree char *text = diagnostics_format(diagnostics);
    if (count != (wanted->finding != NULL))
        g_error("%zu findings:\n%s", count, text);
    if (!wanted->finding)
        return;
    const Diagnostic *warning = diagnostics->pdata[0];
    g_assert_cmpstr(warning->id, ==, wanted->finding);
    assert_contains(warning->message, wanted->words);
    assert_contains(warning->excerpt, ";!");

    nes_set_options(nes, (NesOptions){0});
    nes_power_on(nes, (NesPower){0});
    rig_run(nes, 5);
    nes_misuses(nes, &count);
    g_assert_cmpuint(count, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/misuse/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
