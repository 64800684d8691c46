/* Warnings about a program that has built. Each must stay quiet on correct code, so each asks for
 * evidence from the whole program before it speaks. */
#include "engine/asm/linker.h"

#include "engine/cpu/opcodes.h"

enum {
    HEADER_SIZE = 16,
    BANK_SIZE = 0x4000,
    LAST_SIMPLE_MAPPER = 4,
    LONGEST_ARRAY = 32,
    LARGEST_STEP = 16
};

typedef struct {
    Linker *linker;
    Build *build;
    const Program *program;
    const uint8_t *header;    /* iNES, or NULL */
    uint32_t rom_size;        /* where the vectors are known to end it; else 0 */
    uint32_t plain_rom_size;  /* of a program that no mapper moves; else 0 */
    bool names_its_variables; /* it has labels in the zero page */
    bool written[256];        /* through a number or a constant, rather than a label */
    bool stores_in_decimal;   /* so a decimal address is its author's habit */
    bool warned_of_origin;
} Lint;

static const uint8_t *bytes_of(const Piece *piece) {
    return piece->section->bytes + piece->offset;
}

static const Opcode *opcode_of(const Piece *piece) {
    return &opcodes[*bytes_of(piece)];
}

static unsigned operand_of(const Piece *piece) {
    const uint8_t *bytes = bytes_of(piece);
    return piece->size == 3 ? bytes[1] | bytes[2] << 8 : piece->size == 2 ? bytes[1] : 0;
}

static const ProgramSymbol *symbol_of(const Piece *piece) {
    return piece->symbol ? linker_resolve(piece->symbol)->listed : NULL;
}

static bool stores(const Opcode *opcode) {
    return opcode->access >= ACCESS_WRITE && opcode->mode >= MODE_ZERO_PAGE &&
           opcode->mode != MODE_INDIRECT_X && opcode->mode != MODE_INDIRECT_Y;
}

/* An indexed store from 0 is the loop that clears RAM, and says nothing about any one byte. */
static void note_store(Lint *lint, const Piece *piece) {
    const Opcode *opcode = opcode_of(piece);
    unsigned address = operand_of(piece);
    if (address > 0xFF || !stores(opcode) || (symbol_of(piece) && symbol_of(piece)->segment))
        return;
    lint->stores_in_decimal |=
        (piece->flags & (PIECE_BARE_NUMBER | PIECE_HEXADECIMAL)) == PIECE_BARE_NUMBER && address;
    bool indexed = opcode->mode != MODE_ZERO_PAGE && opcode->mode != MODE_ABSOLUTE;
    unsigned count = !indexed ? 1 : address || piece->symbol ? LONGEST_ARRAY : 0;
    memset(lint->written + address, true, MIN(count, 0x100 - address));
}

static bool looks_like_a_value(const Lint *lint, const Piece *piece) {
    if (piece->flags & PIECE_BARE_NUMBER)
        return piece->flags & PIECE_HEXADECIMAL ? lint->names_its_variables
                                                : !lint->stores_in_decimal;
    const ProgramSymbol *symbol = symbol_of(piece);
    if (!(piece->flags & PIECE_BARE_SYMBOL) || !symbol || symbol->is_label)
        return false;
    const char *name = piece->symbol->entry.name->text;
    return !strpbrk(name, G_CSET_a_2_z) &&
           (lint->names_its_variables || linker_resolve(piece->symbol)->flags & SYMBOL_IMMEDIATE);
}

static void check_missing_hash(Lint *lint, const Piece *piece) {
    const Opcode *opcode = opcode_of(piece);
    unsigned address = operand_of(piece);
    if (opcode->mode != MODE_ZERO_PAGE || opcode->access != ACCESS_READ || !opcode->official ||
        opcode->mnemonic == OP_BIT || lint->written[address] || !looks_like_a_value(lint, piece))
        return;
    const char *value = piece->symbol ? piece->symbol->entry.name->text
                        : piece->flags & PIECE_HEXADECIMAL
                            ? build_format(lint->build, "$%02X", address)
                            : build_format(lint->build, "%u", address);
    BUILD_WARN(lint->build, piece->place, "missing-hash",
               build_format(lint->build, _("for the number itself, write `%s #%s`"),
                            mnemonics[opcode->mnemonic].name, value),
               _("with no `#`, this reads whatever is in RAM at address $%02X"), address);
}

/* A mapper's registers lie in ROM, so with a mapper only a store to reserved room is a mistake. */
static void check_store_to_rom(Lint *lint, const Piece *piece) {
    if (!stores(opcode_of(piece)) || operand_of(piece) < PROGRAM_ROM_START)
        return;
    const ProgramSymbol *symbol = symbol_of(piece);
    if (!symbol || !symbol->segment || symbol->segment->file_offset < 0 ||
        !(lint->header || lint->plain_rom_size))
        return;
    const Symbol *label = linker_resolve(piece->symbol);
    if (label->flags & SYMBOL_WARNED || !(lint->plain_rom_size || label->flags & SYMBOL_RESERVES))
        return;
    linker_resolve(piece->symbol)->flags |= SYMBOL_WARNED;
    BUILD_WARN(lint->build, piece->place, "store-to-rom",
               _("declare variables in the segment \"ZEROPAGE\" or \"BSS\""),
               _("`%s` is in ROM, so this store changes nothing"), label->entry.name->text);
    build_note(lint->build, label->place, _("it is defined here, in segment \"%s\""),
               symbol->segment->name);
}

static void check_indirect_jump(Lint *lint, const Piece *piece) {
    if (opcode_of(piece)->mode == MODE_INDIRECT && (operand_of(piece) & 0xFF) == 0xFF)
        BUILD_WARN(lint->build, piece->place, "jump-across-page", _("move the pointer by one byte"),
                   _("this pointer is at $%04X, and the 6502 takes its high byte from $%04X"),
                   operand_of(piece), operand_of(piece) & 0xFF00);
}

static void check_origin(Lint *lint, const Piece *piece) {
    const Segment *segment = piece->section->segment;
    if (!(piece->flags & PIECE_ORIGIN) || piece->origin < PROGRAM_ROM_START ||
        lint->warned_of_origin || !lint->plain_rom_size ||
        segment->listed->file_offset < HEADER_SIZE)
        return;
    uint32_t offset =
        segment->load_offset + piece->section->segment_offset + piece->offset - HEADER_SIZE;
    if (offset == (piece->origin - PROGRAM_ROM_START) % lint->plain_rom_size)
        return;
    lint->warned_of_origin = true;
    BUILD_WARN(lint->build, piece->place, "org-not-placement",
               _("remove the .org: in ca65, segments and the linker config say where bytes go"),
               _(".org gives this the address $%04X, but does not move it: it is at $%04X"),
               piece->origin, PROGRAM_ROM_START + offset);
}

/* What a straight run of instructions has left in the carry. */
typedef struct {
    const Piece *compare; /* whose carry nothing has used */
    bool tested;          /* a branch has used its other flags, so it was not for the carry */
    bool foregone;        /* it compared two constants */
} CarryWatch;

static bool is_compare(Mnemonic mnemonic) {
    return mnemonic == OP_CMP || mnemonic == OP_CPX || mnemonic == OP_CPY;
}

static bool compares_constants(const Piece *before, const Piece *piece) {
    Mnemonic compare = opcode_of(piece)->mnemonic;
    Mnemonic load = compare == OP_CMP ? OP_LDA : compare == OP_CPX ? OP_LDX : OP_LDY;
    return before && opcode_of(before)->mnemonic == load &&
           opcode_of(before)->mode == MODE_IMMEDIATE && opcode_of(piece)->mode == MODE_IMMEDIATE;
}

/* `lda total`, `adc #1`, `sta total`. */
static bool adds_in_place(const Piece *before, const Piece *piece) {
    const Piece *after = piece->next;
    return before && after && after->kind == BYTES_INSTRUCTION &&
           opcode_of(before)->mnemonic == OP_LDA && opcode_of(after)->mnemonic == OP_STA &&
           opcode_of(before)->mode == opcode_of(after)->mode &&
           operand_of(before) == operand_of(after) && opcode_of(piece)->mode == MODE_IMMEDIATE &&
           piece->flags & (PIECE_BARE_NUMBER | PIECE_BARE_SYMBOL) &&
           operand_of(piece) <= LARGEST_STEP;
}

/* Skilled code often leans on the carry of a comparison, so only two shapes count as stale. */
static void check_carry(Lint *lint, CarryWatch *watch, const Piece *before, const Piece *piece) {
    const Opcode *opcode = opcode_of(piece);
    const MnemonicInfo *info = &mnemonics[opcode->mnemonic];
    if (!before)
        *watch = (CarryWatch){0};
    if (opcode->mnemonic == OP_ADC && (opcode->mode != MODE_IMMEDIATE || operand_of(piece)) &&
        (watch->foregone || (watch->tested && adds_in_place(before, piece)))) {
        BUILD_WARN(lint->build, piece->place, "stale-carry", _("put `clc` before it"),
                   _("adc also adds the carry, and that is left over from a comparison"));
        build_note(lint->build, watch->compare->place, _("this sets the carry"));
    }
    if (is_compare(opcode->mnemonic))
        *watch = (CarryWatch){piece, false, compares_constants(before, piece)};
    else if ((info->flags_read | info->flags_written) & FLAG_C || opcode->mnemonic == OP_JSR ||
             opcode->mnemonic == OP_JMP || opcode->mnemonic == OP_RTS)
        *watch = (CarryWatch){0};
    else if (opcode->mode == MODE_RELATIVE)
        watch->tested = watch->compare;
}

static void check_instructions(Lint *lint, const Module *module) {
    CarryWatch watch = {0};
    const Piece *before = NULL;
    for (const Piece *piece = module->pieces; piece; piece = piece->next) {
        if (piece->kind != BYTES_INSTRUCTION) {
            before = NULL;
            continue;
        }
        if (piece->flags & PIECE_LABELLED || (before && before->section != piece->section))
            before = NULL;
        check_missing_hash(lint, piece);
        check_store_to_rom(lint, piece);
        check_indirect_jump(lint, piece);
        check_origin(lint, piece);
        check_carry(lint, &watch, before, piece);
        before = piece;
    }
}

static void check_widths(Lint *lint, const Module *module) {
    Build *build = lint->build;
    for (const Field *field = module->fields; field; field = field->next) {
        const Piece *piece = field->piece;
        if (!(piece->flags & PIECE_GUESSED_WIDTH) || !piece->symbol || operand_of(piece) > 0xFF)
            continue;
        Symbol *symbol = symbol_target(piece->symbol);
        if (symbol->flags & SYMBOL_WARNED ||
            expr_estimate(build, field->value).width != WIDTH_ZERO_PAGE)
            continue;
        symbol->flags |= SYMBOL_WARNED;
        const char *name = symbol->entry.name->text;
        if (piece->flags & PIECE_HIDDEN_WIDTH)
            BUILD_WARN(
                build, field_place(field), "zp-nested-scope",
                build_format(build, _("write `::%s`"), symbol_full_name(build, symbol)),
                _("`%s` is in the zero page, but ca65 loses sight of that in a nested scope: "
                  "this takes an extra byte and cycle"),
                name);
        else
            BUILD_WARN(build, field_place(field), "zp-forward",
                       build_format(build, _("declare `%s` above its first use"), name),
                       _("`%s` is in the zero page, but is declared further down: this takes an "
                         "extra byte and cycle"),
                       name);
    }
}

static void check_cartridge(Lint *lint, const OutputFile *output) {
    Build *build = lint->build;
    Place top = {((Module *)lint->linker->modules.items[0])->file->start};
    if (!lint->header && lint->plain_rom_size)
        BUILD_WARN(build, top, "missing-header",
                   _("add `.segment \"HEADER\"` and `.byte \"NES\", $1A, 2, 1, 0, 0`"),
                   _("this ROM has no iNES header, so no emulator will load it"));
    uint32_t end = HEADER_SIZE + lint->rom_size;
    if (!lint->rom_size || end > output->size)
        return;
    const uint8_t *reset = output->bytes + end - 4;
    unsigned address = reset[0] | reset[1] << 8;
    if (address < PROGRAM_ROM_START || address == 0xFFFF)
        BUILD_WARN(
            build, top, "missing-vectors",
            _("add `.segment \"VECTORS\"` and `.word nmi, reset, irq`; the header must give "
              "the true number of 16 KiB banks"),
            _("the reset vector at $FFFC holds $%04X, so the console will not start this program"),
            address);
}

/* Without a header, only the built-in layouts are known to make a cartridge. */
static void read_header(Lint *lint, const OutputFile *output) {
    int mapper = 0;
    if (output->size >= HEADER_SIZE && !memcmp(output->bytes, "NES\x1A", 4)) {
        lint->header = output->bytes;
        mapper = lint->header[6] >> 4 | (lint->header[7] & 0xF0);
        lint->rom_size = mapper <= LAST_SIMPLE_MAPPER ? lint->header[4] * BANK_SIZE : 0;
    } else if (lint->linker->config->built_in && output->size > PROGRAM_ROM_SIZE) {
        lint->rom_size = PROGRAM_ROM_SIZE;
    }
    lint->plain_rom_size = mapper == 0 && lint->rom_size <= PROGRAM_ROM_SIZE ? lint->rom_size : 0;
}

static void survey(Lint *lint) {
    Linker *linker = lint->linker;
    for (size_t i = 0; i < lint->program->segment_count; i++) {
        const ProgramSegment *segment = &lint->program->segments[i];
        lint->names_its_variables |= segment->kind == SEGMENT_ZERO_PAGE && segment->size;
    }
    for (uint32_t i = 0; i < linker->modules.count; i++)
        for (const Piece *piece = ((Module *)linker->modules.items[i])->pieces; piece;
             piece = piece->next)
            if (piece->kind == BYTES_INSTRUCTION)
                note_store(lint, piece);
}

void lint_program(Linker *linker, const Program *program) {
    Lint lint = {linker, linker->build, program};
    const OutputFile *output = linker->files.items[0];
    read_header(&lint, output);
    survey(&lint);
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        check_instructions(&lint, linker->modules.items[i]);
        check_widths(&lint, linker->modules.items[i]);
    }
    if (linker->build->options->rom && linker->modules.count)
        check_cartridge(&lint, output);
}
