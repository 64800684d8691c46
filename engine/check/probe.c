#include "engine/check/probe.h"

#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef enum {
    NAME_A,
    NAME_X,
    NAME_Y,
    NAME_S,
    NAME_P,
    NAME_PC,
    NAME_FLAG,
    NAME_CONTROL,
    NAME_MASK,
    NAME_PPU_ADDRESS,
    NAME_LATCH,
    NAME_SCROLL_X,
    NAME_SCROLL_Y,
    NAME_SCANLINE,
    NAME_VBLANK,
    /* The rest take an index. */
    NAME_RAM,
    NAME_WORD,
    NAME_SIGNED,
    NAME_VRAM,
    NAME_PALETTE,
    NAME_OAM,
    NAME_PIXEL,
    NAME_SOUNDING,
} BuiltinKind;

typedef struct {
    const char *name;
    BuiltinKind kind;
    uint16_t port; /* the register that sets it */
    uint8_t flag;
} Builtin;

static const Builtin builtins[] = {
    {"PC", NAME_PC},
    {"A", NAME_A},
    {"X", NAME_X},
    {"Y", NAME_Y},
    {"S", NAME_S},
    {"P", NAME_P},
    {"C", NAME_FLAG, .flag = FLAG_C},
    {"Z", NAME_FLAG, .flag = FLAG_Z},
    {"I", NAME_FLAG, .flag = FLAG_I},
    {"D", NAME_FLAG, .flag = FLAG_D},
    {"V", NAME_FLAG, .flag = FLAG_V},
    {"N", NAME_FLAG, .flag = FLAG_N},
    {"ppu_ctrl", NAME_CONTROL, 0x2000},
    {"ppu_mask", NAME_MASK, 0x2001},
    {"ppu_address", NAME_PPU_ADDRESS, 0x2006},
    {"ppu_latch", NAME_LATCH},
    {"scroll_x", NAME_SCROLL_X, 0x2005},
    {"scroll_y", NAME_SCROLL_Y, 0x2005},
    {"scanline", NAME_SCANLINE},
    {"vblank", NAME_VBLANK},
    {"ram", NAME_RAM},
    {"word", NAME_WORD},
    {"signed", NAME_SIGNED},
    {"vram", NAME_VRAM, 0x2007},
    {"ppu_palette", NAME_PALETTE, 0x2007},
    {"ppu_oam", NAME_OAM, 0x4014},
    {"pixel", NAME_PIXEL},
    {"sounding", NAME_SOUNDING},
};

static const Builtin *find_builtin(const char *name, bool indexed) {
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (*name == *builtins[i].name && g_str_equal(name, builtins[i].name))
            return indexed == (builtins[i].kind >= NAME_RAM) ? &builtins[i] : NULL;
    return NULL;
}

bool probe_has_builtin(const char *name, bool indexed) {
    return find_builtin(name, indexed);
}

static void mark_addresses(Formula *formula) {
    if (!formula)
        return;
    mark_addresses(formula->left);
    mark_addresses(formula->right);
    if (formula->kind != FORMULA_INDEX || !formula->left || formula->left->kind != FORMULA_NAME)
        return;
    bool address = g_str_equal(formula->name, "address");
    if (!address && !g_str_equal(formula->name, "word"))
        return;
    Formula *named = address ? formula : formula->left;
    char *marked = g_strconcat("&", formula->left->name, NULL);
    g_free(named->name);
    named->name = marked;
    if (address) {
        formula->kind = FORMULA_NAME;
        g_clear_pointer(&formula->left, formula_free);
    }
}

Formula *probe_parse(const char *text, Span span, Diagnostics *diagnostics) {
    Formula *formula = formula_parse(text, FORMULA_ALLOW_INDEX, span, diagnostics);
    mark_addresses(formula);
    return formula;
}

const ProgramSymbol *probe_symbol(const Probe *probe, const char *name) {
    const ProgramSymbol *known = probe->symbols ? g_hash_table_lookup(probe->symbols, name) : NULL;
    if (known || !probe->program)
        return known;
    g_autofree char *scoped = probe->scope ? g_strconcat(probe->scope, "::", name, NULL) : NULL;
    const ProgramSymbol *symbol = scoped ? program_symbol(probe->program, scoped) : NULL;
    return symbol ? symbol : program_symbol(probe->program, name);
}

bool probe_symbol_is_variable(const ProgramSymbol *symbol) {
    if (symbol->value < 0 || (symbol->segment && !symbol->segment->on_cpu_bus))
        return false;
    if (symbol->is_label)
        return symbol->value < 0x2000 || (symbol->value >= 0x6000 && symbol->value < 0x8000);
    const char *scope_end = strrchr(symbol->name, ':');
    return symbol->value < NES_RAM_SIZE &&
           strpbrk(scope_end ? scope_end : symbol->name, "abcdefghijklmnopqrstuvwxyz");
}

const ProgramSymbol *probe_addressed_symbol(const ProgramRange *range) {
    bool addresses = range->kind == BYTES_INSTRUCTION && range->bytes &&
                     opcodes[range->bytes[0]].mode > MODE_IMMEDIATE;
    return addresses ? range->operand_symbol : NULL;
}

static int64_t read_video(const Nes *nes, BuiltinKind kind) {
    NesVideo video = nes_video(nes);
    switch (kind) {
    case NAME_CONTROL: return video.control;
    case NAME_MASK: return video.mask;
    case NAME_PPU_ADDRESS: return video.address;
    case NAME_LATCH: return video.second_write;
    case NAME_SCROLL_X: return video.scroll_x;
    default: return video.scroll_y;
    }
}

static int64_t read_builtin(const Nes *nes, const Builtin *builtin, uint64_t index) {
    switch (builtin->kind) {
    case NAME_A: return nes_registers(nes).a;
    case NAME_X: return nes_registers(nes).x;
    case NAME_Y: return nes_registers(nes).y;
    case NAME_S: return nes_registers(nes).s;
    case NAME_P: return nes_registers(nes).p;
    case NAME_PC: return nes_registers(nes).pc;
    case NAME_FLAG: return (nes_registers(nes).p & builtin->flag) != 0;
    case NAME_SCANLINE: return nes_time(nes).scanline;
    case NAME_VBLANK: return nes_time(nes).scanline >= 241 && nes_time(nes).scanline <= 260;
    case NAME_RAM: return nes_peek(nes, index);
    case NAME_WORD: return nes_peek(nes, index) | nes_peek(nes, index + 1) << 8;
    case NAME_SIGNED: return (int64_t)((index & 0xFF) ^ 0x80) - 0x80;
    case NAME_VRAM: return nes_peek_ppu(nes, index & 0x3FFF);
    case NAME_PALETTE: return nes_peek_ppu(nes, 0x3F00 + index % 32) & 0x3F;
    case NAME_OAM: return nes_oam(nes)[index & 0xFF];
    case NAME_PIXEL: return index < NES_WIDTH * NES_HEIGHT ? nes_pixels(nes)[index] : -1;
    case NAME_SOUNDING: return index < NES_CHANNELS && nes_sound(nes).channels[index].sounding;
    default: return read_video(nes, builtin->kind);
    }
}

static uint16_t symbol_address(const ProgramSymbol *symbol, const int64_t *index) {
    return (uint64_t)symbol->value + (index ? *index : 0);
}

bool probe_read(void *probe, const char *name, const int64_t *index, int64_t *value) {
    const Nes *nes = ((const Probe *)probe)->nes;
    bool where = *name == '&';
    const Builtin *builtin = find_builtin(name + where, index);
    if (builtin) {
        *value = read_builtin(nes, builtin, index ? *index : 0);
        return true;
    }
    const ProgramSymbol *symbol = probe_symbol(probe, name + where);
    if (!symbol)
        return false;
    bool holds = !where && (index || probe_symbol_is_variable(symbol));
    *value = holds ? nes_peek(nes, symbol_address(symbol, index)) : symbol->value;
    return true;
}

int32_t probe_address(const Probe *probe, const char *name, const int64_t *index) {
    const Builtin *builtin = find_builtin(name, index);
    if (builtin && index && (builtin->kind == NAME_RAM || builtin->kind == NAME_WORD))
        return *index & 0xFFFF;
    if (builtin)
        return builtin->port ? builtin->port : -1;
    const ProgramSymbol *symbol = probe_symbol(probe, name);
    return symbol && probe_symbol_is_variable(symbol) ? symbol_address(symbol, index) : -1;
}

static bool write_register(Nes *nes, const Builtin *builtin, int64_t value) {
    NesRegisters cpu = nes_registers(nes);
    switch (builtin->kind) {
    case NAME_A: cpu.a = value; break;
    case NAME_X: cpu.x = value; break;
    case NAME_Y: cpu.y = value; break;
    case NAME_S: cpu.s = value; break;
    case NAME_P: cpu.p = (value & FLAG_ALL) | FLAG_U; break;
    case NAME_PC: cpu.pc = value; break;
    case NAME_FLAG: cpu.p = value ? cpu.p | builtin->flag : cpu.p & ~builtin->flag; break;
    default: return false;
    }
    nes_set_registers(nes, cpu);
    return true;
}

bool probe_write(const Probe *probe, const char *name, const int64_t *index, int64_t value) {
    Nes *nes = probe->nes;
    const Builtin *builtin = find_builtin(name, index);
    if (builtin && !index)
        return write_register(nes, builtin, value);
    int32_t address = probe_address(probe, name, index);
    switch (builtin ? builtin->kind : NAME_RAM) {
    case NAME_VRAM: nes_poke_ppu(nes, *index & 0x3FFF, value); return true;
    case NAME_PALETTE: nes_poke_ppu(nes, 0x3F00 + (*index & 31), value); return true;
    case NAME_OAM: nes_poke_oam(nes, *index, value); return true;
    case NAME_WORD: nes_poke(nes, address + 1, value >> 8); break;
    default: break;
    }
    if (address >= 0)
        nes_poke(nes, address, value);
    return address >= 0;
}

typedef struct {
    Probe probe;
    const char *unknown;
} Evaluation;

static bool read_or_note(void *data, const char *name, const int64_t *index, int64_t *value) {
    Evaluation *evaluation = data;
    evaluation->unknown = name + (*name == '&');
    return probe_read(&evaluation->probe, name, index, value);
}

bool probe_evaluate(const Probe *probe, const char *text, Span span, int64_t *value,
                    Diagnostics *diagnostics) {
    g_autoptr(Formula) formula = probe_parse(text, span, diagnostics);
    Evaluation evaluation = {*probe};
    if (!formula)
        return false;
    if (formula_evaluate(formula, read_or_note, &evaluation, value))
        return true;
    diagnostics_add(diagnostics, SEVERITY_ERROR, "unknown-name", span,
                    _("`%s` is not a register, a flag or a name in the program"),
                    evaluation.unknown);
    return false;
}
