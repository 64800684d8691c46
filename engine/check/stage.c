#include "engine/check/stage.h"

#include "engine/cpu/opcodes.h"

#include <string.h>

enum { TILES_SIZE = 0x2000, NMI_VECTOR = 0xFFFA, WARM_UP_FRAMES = 3 };

/* The misuse watch takes what is poked for set, so this is where variables are least likely. */
enum { BORROWED = 0x0100 };

static void append_tiles(GByteArray *file, const Program *program) {
    const uint8_t *output = g_bytes_get_data(program->output, NULL);
    guint end = file->len + TILES_SIZE;
    uint8_t *tiles = g_byte_array_set_size(file, end)->data + end - TILES_SIZE;
    memset(tiles, 0, TILES_SIZE);
    for (size_t i = 0; i < program->segment_count; i++) {
        const ProgramSegment *segment = &program->segments[i];
        if (!segment->on_cpu_bus && segment->file_offset > 0 && segment->size &&
            segment->address + segment->size <= TILES_SIZE)
            memcpy(tiles + segment->address, output + segment->file_offset, segment->size);
    }
}

static void load_cartridge(Nes *nes, const Program *program) {
    uint8_t header[NES_HEADER_SIZE] = {'N', 'E', 'S', 0x1A, 2, 1, 1};
    size_t size;
    const uint8_t *output = g_bytes_get_data(program->output, &size);
    NesCartridgeInfo own;
    if (nes_cartridge_inspect(output, size, &own) == NES_LOAD_OK)
        header[6] = own.mirroring == NES_MIRROR_VERTICAL;
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, header, sizeof header);
    g_byte_array_append(file, program->rom, PROGRAM_ROM_SIZE);
    append_tiles(file, program);
    NesLoadResult result = nes_load(nes, file->data, file->len, NULL);
    g_assert(result == NES_LOAD_OK);
}

static void poke_instruction(Nes *nes, uint16_t at, Mnemonic mnemonic, uint16_t operand) {
    nes_poke(nes, at, opcode_find(mnemonic, MODE_ABSOLUTE));
    nes_poke(nes, at + 1, operand & 0xFF);
    nes_poke(nes, at + 2, operand >> 8);
}

/* Borrows three bytes of RAM, since a cartridge need not have any of its own. */
static void run_instruction(Nes *nes, Mnemonic mnemonic, uint16_t operand, uint8_t a) {
    while (nes_next_step(nes) == NES_STEP_NMI || nes_next_step(nes) == NES_STEP_IRQ)
        nes_step(nes, NULL);
    NesRegisters registers = nes_registers(nes);
    uint8_t borrowed[3];
    memcpy(borrowed, nes_ram(nes) + BORROWED, sizeof borrowed);
    poke_instruction(nes, BORROWED, mnemonic, operand);
    nes_set_registers(nes, (NesRegisters){BORROWED, .a = a, .s = registers.s, .p = registers.p});
    nes_step(nes, NULL);
    nes_set_registers(nes, registers);
    for (size_t i = 0; i < sizeof borrowed; i++)
        nes_poke(nes, BORROWED + i, borrowed[i]);
}

void stage_write(Nes *nes, uint16_t address, uint8_t value) {
    run_instruction(nes, OP_STA, address, value);
}

void stage_load(Nes *nes, const Program *program, NesPower power) {
    load_cartridge(nes, program);
    nes_power_on(nes, power);
    poke_instruction(nes, STAGE_IDLE, OP_JMP, STAGE_IDLE);
    if (!program_range_at(program, NMI_VECTOR)) {
        /* A routine may turn NMIs on, as it would in a game that has a handler. */
        uint16_t handler = STAGE_IDLE + 3;
        nes_poke(nes, handler, opcode_find(OP_RTI, MODE_IMPLIED));
        nes_poke(nes, NMI_VECTOR, handler & 0xFF);
        nes_poke(nes, NMI_VECTOR + 1, handler >> 8);
    }
    nes_set_registers(nes,
                      (NesRegisters){.pc = STAGE_IDLE, .s = STAGE_STACK, .p = FLAG_U | FLAG_I});
    stage_write(nes, 0x4017, 0x40); /* no frame interrupt from the sound chip */
    for (int i = 0; i < WARM_UP_FRAMES; i++)
        nes_run_frame(nes);
    nes_step(nes, NULL);
    run_instruction(nes, OP_BIT, 0x2002, 0); /* so that turning NMIs on does not raise one */
}

static void enter(Nes *nes, uint16_t address, const uint8_t *pushed, size_t count, uint8_t flags) {
    NesRegisters registers = nes_registers(nes);
    for (size_t i = 0; i < count; i++)
        nes_poke(nes, 0x100 + registers.s--, pushed[i]);
    registers.pc = address;
    registers.p |= flags;
    nes_set_registers(nes, registers);
}

void stage_call(Nes *nes, uint16_t address) {
    uint16_t back = nes_registers(nes).pc - 1;
    enter(nes, address, (uint8_t[]){back >> 8, back & 0xFF}, 2, 0);
}

void stage_interrupt(Nes *nes, uint16_t address) {
    NesRegisters now = nes_registers(nes);
    enter(nes, address, (uint8_t[]){now.pc >> 8, now.pc & 0xFF, now.p}, 3, FLAG_I);
}

const ProgramRange *stage_range_at(const Nes *nes, const Program *program, uint16_t address) {
    if (!program)
        return NULL;
    int32_t offset = nes_file_offset(nes, address);
    bool banked = nes_cartridge(nes)->prg_size != PROGRAM_ROM_SIZE || nes_cartridge(nes)->mapper;
    return banked && offset >= 0 ? program_range_at_offset(program, offset)
                                 : program_range_at(program, address);
}
