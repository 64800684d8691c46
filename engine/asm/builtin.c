/* The layouts and include files that need no file. */
#include "engine/asm/build.h"

const char *asm_default_config(void) {
    return "# NROM: 32 KiB of program and 8 KiB of tiles.\n"
           "MEMORY {\n"
           "    ZP:     start = $0000, size = $0100, file = \"\";\n"
           "    OAM:    start = $0200, size = $0100, file = \"\";\n"
           "    RAM:    start = $0300, size = $0500, file = \"\";\n"
           "    HEADER: start = $0000, size = $0010, file = %O, fill = yes;\n"
           "    PRG:    start = $8000, size = $8000, file = %O, fill = yes;\n"
           "    CHR:    start = $0000, size = $2000, file = %O, fill = yes;\n"
           "}\n"
           "SEGMENTS {\n"
           "    HEADER:   load = HEADER, type = ro,  optional = yes;\n"
           "    ZEROPAGE: load = ZP,     type = zp,  optional = yes;\n"
           "    OAM:      load = OAM,    type = bss, optional = yes;\n"
           "    BSS:      load = RAM,    type = bss, optional = yes;\n"
           "    DATA:     load = RAM,    type = bss, optional = yes;\n"
           "    STARTUP:  load = PRG,    type = ro,  optional = yes;\n"
           "    CODE:     load = PRG,    type = ro,  optional = yes;\n"
           "    RODATA:   load = PRG,    type = ro,  optional = yes;\n"
           "    VECTORS:  load = PRG,    type = ro,  optional = yes, start = $FFFA;\n"
           "    CHARS:    load = CHR,    type = ro,  optional = yes;\n"
           "    CHR:      load = CHR,    type = ro,  optional = yes;\n"
           "    TILES:    load = CHR,    type = ro,  optional = yes;\n"
           "}\n";
}

#define ROUTINE_TABLE(type, name, segment, more)                                                   \
    "CONDES: type " type " segment " segment " label __" name "_TABLE__ count __" name             \
    "_COUNT__ " more ";"
#define ROUTINE_TABLES                                                                             \
    ROUTINE_TABLE("constructor", "CONSTRUCTOR", "ONCE", "")                                        \
    ROUTINE_TABLE("destructor", "DESTRUCTOR", "RODATA", "")                                        \
    ROUTINE_TABLE("interruptor", "INTERRUPTOR", "RODATA", "import __CALLIRQ__")

/* The addresses and names are those of ld65's targets, which leave most RAM to a C runtime. */
static const char nes_config[] =
    "SYMBOLS { __STACKSIZE__: type weak value $300; }"
    "MEMORY {"
    " ZP: start 2 size 26 file \"\" define yes;"
    " HEADER: start 0 size 16 fill yes;"
    " ROM0: start $8000 size $7FFA fill yes define yes;"
    " ROMV: start $FFFA size 6 fill yes;"
    " ROM2: start 0 size $2000 fill yes;"
    " SRAM: start $500 size __STACKSIZE__ file \"\" define yes;"
    " RAM: start $6000 size $2000 file \"\" define yes;"
    "} SEGMENTS {"
    " ZEROPAGE: load ZP type zp; HEADER: load HEADER type ro;"
    " STARTUP: load ROM0 type ro define yes; LOWCODE: load ROM0 type ro; ONCE: load ROM0 type ro;"
    " CODE: load ROM0 type ro define yes; RODATA: load ROM0 type ro define yes;"
    " DATA: load ROM0 run RAM define yes; VECTORS: load ROMV; CHARS: load ROM2;"
    " BSS: load RAM type bss define yes;"
    "} FEATURES {" ROUTINE_TABLES "}";

static const char plain_config[] =
    "FEATURES { STARTADDRESS: default $1000;" ROUTINE_TABLES "}"
    "SYMBOLS {"
    " __STACKSIZE__: type weak value $800; __STACKSTART__: type weak value $8000;"
    " __ZPSTART__: type weak value $80;"
    "} MEMORY {"
    " ZP: start __ZPSTART__ size 31 file \"\" define yes;"
    " MAIN: start %S size __STACKSTART__ - __STACKSIZE__ - %S;"
    "} SEGMENTS {"
    " ZEROPAGE: load ZP type zp; STARTUP: load MAIN type ro; LOWCODE: load MAIN type ro;"
    " ONCE: load MAIN type ro; CODE: load MAIN; RODATA: load MAIN; DATA: load MAIN;"
    " BSS: load MAIN type bss define yes;"
    "}";

const char *builtin_config(const char *target) {
    if (g_ascii_strcasecmp(target, "nes") == 0)
        return nes_config;
    return g_ascii_strcasecmp(target, "none") == 0 ? plain_config : NULL;
}

#define MACRO(head, body) ".macro " head "\n" body "\n.endmacro\n"
#define WITH_CARRY(name, carry, operation)                                                         \
    MACRO(name " value, index", carry "\n.ifblank index\n" operation " value\n.else\n" operation   \
                                      " value, index\n.endif")
#define BRANCH(name, body) MACRO(name " target", body " target")

static const char generic_macros[] = WITH_CARRY("add", "clc", "adc") //
    WITH_CARRY("sub", "sec", "sbc")                                  //
    BRANCH("bge", "bcs") BRANCH("blt", "bcc")                        //
    BRANCH("bnz", "bne") BRANCH("bze", "beq")                        //
    BRANCH("ble", "beq target\nbcc")                                 //
    MACRO("bgt target", ".local equal\nbeq equal\nbcs target\nequal:");

/* The short form is for a label that is already known to be near, behind the branch. */
#define LONG_BRANCH(condition, opposite)                                                           \
    MACRO("j" condition " target",                                                                 \
          ".if !.match(target, 0)\n"                                                               \
          ".if .defined(target) && .const(* - (target)) && * - (target) < 126\n"                   \
          "b" condition " target\n.exitmacro\n.endif\n.endif\n"                                    \
          "b" opposite " * + 5\njmp target")
#define LONG_BRANCHES(first, second) LONG_BRANCH(first, second) LONG_BRANCH(second, first)

static const char long_branch_macros[] = LONG_BRANCHES("eq", "ne") LONG_BRANCHES("mi", "pl")
    LONG_BRANCHES("cs", "cc") LONG_BRANCHES("vs", "vc");

#define CPU(name, own, all) "CPU_ISET_" name " = " own "\nCPU_" name " = " all "\n"

static const char cpu_constants[] =
    CPU("NONE", "$01", "$01") CPU("6502", "$02", "$02") CPU("6502X", "$04", "$06")
        CPU("65SC02", "$08", "$0A") CPU("65C02", "$10", "$1A") CPU("65816", "$20", "$2A")
            CPU("SWEET16", "$40", "$40") CPU("HUC6280", "$80", "$9A") CPU("4510", "$200", "$21A");

/* The hardware registers under cc65's names for them. */
static const char nes_registers[] =
    ".enum\nPPU_CTRL1 = $2000\nPPU_CTRL2\nPPU_STATUS\nPPU_SPR_ADDR\nPPU_SPR_IO\n"
    "PPU_VRAM_ADDR1\nPPU_VRAM_ADDR2\nPPU_VRAM_IO\n"
    "APU_PULSE1CTRL = $4000\nAPU_PULSE1RAMP\nAPU_PULSE1FTUNE\nAPU_PULSE1CTUNE\n"
    "APU_PULSE2CTRL\nAPU_PULSE2RAMP\nAPU_PULSE2FTUNE\nAPU_PULSE2STUNE\n"
    "APU_TRICTRL1\nAPU_TRICTRL2\nAPU_TRIFREQ1\nAPU_TRIFREQ2\nAPU_NOISECTRL\n"
    "APU_NOISEFREQ1 = $400E\nAPU_NOISEFREQ2\nAPU_MODCTRL\nAPU_MODDA\nAPU_MODADDR\nAPU_MODLEN\n"
    "APU_SPR_DMA\nAPU_CHANCTRL\nAPU_PAD1\nAPU_PAD2\n.endenum\n";

/* The zero page of cc65's C runtime. */
static const char runtime_variables[] =
    ".globalzp sp, sreg, regsave, regbank, ptr1, ptr2, ptr3, ptr4, tmp1, tmp2, tmp3, tmp4\n"
    "regbanksize = 6\nzpspace = 26\nzpsavespace = 20\n";

const char *builtin_include(const char *name) {
    static const char *const files[][2] = {{"generic.mac", generic_macros},
                                           {"longbranch.mac", long_branch_macros},
                                           {"cpu.mac", cpu_constants},
                                           {"nes.inc", nes_registers},
                                           {"zeropage.inc", runtime_variables}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (g_str_equal(files[i][0], name))
            return files[i][1];
    return NULL;
}
