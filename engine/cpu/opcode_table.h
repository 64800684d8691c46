/* The 6502's instruction set as X-macros. Include opcodes.h, which gives the names their meaning.
 */
#pragma once

/* X(NAME, "name", ACCESS, flags read, flags written). Unofficial ones follow TYA, as ca65 spells
 * them. */
#define MNEMONIC_TABLE(X)                                                                          \
    X(ADC, "adc", READ, FLAG_C, FLAG_N | FLAG_V | FLAG_Z | FLAG_C)                                 \
    X(AND, "and", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(ASL, "asl", MODIFY, 0, FLAG_N | FLAG_Z | FLAG_C)                                             \
    X(BCC, "bcc", NONE, FLAG_C, 0)                                                                 \
    X(BCS, "bcs", NONE, FLAG_C, 0)                                                                 \
    X(BEQ, "beq", NONE, FLAG_Z, 0)                                                                 \
    X(BIT, "bit", READ, 0, FLAG_N | FLAG_V | FLAG_Z)                                               \
    X(BMI, "bmi", NONE, FLAG_N, 0)                                                                 \
    X(BNE, "bne", NONE, FLAG_Z, 0)                                                                 \
    X(BPL, "bpl", NONE, FLAG_N, 0)                                                                 \
    X(BRK, "brk", NONE, FLAG_ALL, FLAG_I)                                                          \
    X(BVC, "bvc", NONE, FLAG_V, 0)                                                                 \
    X(BVS, "bvs", NONE, FLAG_V, 0)                                                                 \
    X(CLC, "clc", NONE, 0, FLAG_C)                                                                 \
    X(CLD, "cld", NONE, 0, FLAG_D)                                                                 \
    X(CLI, "cli", NONE, 0, FLAG_I)                                                                 \
    X(CLV, "clv", NONE, 0, FLAG_V)                                                                 \
    X(CMP, "cmp", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(CPX, "cpx", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(CPY, "cpy", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(DEC, "dec", MODIFY, 0, FLAG_N | FLAG_Z)                                                      \
    X(DEX, "dex", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(DEY, "dey", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(EOR, "eor", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(INC, "inc", MODIFY, 0, FLAG_N | FLAG_Z)                                                      \
    X(INX, "inx", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(INY, "iny", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(JMP, "jmp", NONE, 0, 0)                                                                      \
    X(JSR, "jsr", NONE, 0, 0)                                                                      \
    X(LDA, "lda", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(LDX, "ldx", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(LDY, "ldy", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(LSR, "lsr", MODIFY, 0, FLAG_N | FLAG_Z | FLAG_C)                                             \
    X(NOP, "nop", READ, 0, 0)                                                                      \
    X(ORA, "ora", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(PHA, "pha", NONE, 0, 0)                                                                      \
    X(PHP, "php", NONE, FLAG_ALL, 0)                                                               \
    X(PLA, "pla", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(PLP, "plp", NONE, 0, FLAG_ALL)                                                               \
    X(ROL, "rol", MODIFY, FLAG_C, FLAG_N | FLAG_Z | FLAG_C)                                        \
    X(ROR, "ror", MODIFY, FLAG_C, FLAG_N | FLAG_Z | FLAG_C)                                        \
    X(RTI, "rti", NONE, 0, FLAG_ALL)                                                               \
    X(RTS, "rts", NONE, 0, 0)                                                                      \
    X(SBC, "sbc", READ, FLAG_C, FLAG_N | FLAG_V | FLAG_Z | FLAG_C)                                 \
    X(SEC, "sec", NONE, 0, FLAG_C)                                                                 \
    X(SED, "sed", NONE, 0, FLAG_D)                                                                 \
    X(SEI, "sei", NONE, 0, FLAG_I)                                                                 \
    X(STA, "sta", WRITE, 0, 0)                                                                     \
    X(STX, "stx", WRITE, 0, 0)                                                                     \
    X(STY, "sty", WRITE, 0, 0)                                                                     \
    X(TAX, "tax", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(TAY, "tay", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(TSX, "tsx", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(TXA, "txa", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(TXS, "txs", NONE, 0, 0)                                                                      \
    X(TYA, "tya", NONE, 0, FLAG_N | FLAG_Z)                                                        \
    X(ALR, "alr", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(ANC, "anc", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(ANE, "ane", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(ARR, "arr", READ, FLAG_C, FLAG_N | FLAG_V | FLAG_Z | FLAG_C)                                 \
    X(AXS, "axs", READ, 0, FLAG_N | FLAG_Z | FLAG_C)                                               \
    X(DCP, "dcp", MODIFY, 0, FLAG_N | FLAG_Z | FLAG_C)                                             \
    X(ISC, "isc", MODIFY, FLAG_C, FLAG_N | FLAG_V | FLAG_Z | FLAG_C)                               \
    X(JAM, "jam", NONE, 0, 0)                                                                      \
    X(LAS, "las", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(LAX, "lax", READ, 0, FLAG_N | FLAG_Z)                                                        \
    X(RLA, "rla", MODIFY, FLAG_C, FLAG_N | FLAG_Z | FLAG_C)                                        \
    X(RRA, "rra", MODIFY, FLAG_C, FLAG_N | FLAG_V | FLAG_Z | FLAG_C)                               \
    X(SAX, "sax", WRITE, 0, 0)                                                                     \
    X(SHA, "sha", WRITE, 0, 0)                                                                     \
    X(SHX, "shx", WRITE, 0, 0)                                                                     \
    X(SHY, "shy", WRITE, 0, 0)                                                                     \
    X(SLO, "slo", MODIFY, 0, FLAG_N | FLAG_Z | FLAG_C)                                             \
    X(SRE, "sre", MODIFY, 0, FLAG_N | FLAG_Z | FLAG_C)                                             \
    X(TAS, "tas", WRITE, 0, 0)

/* X(code, NAME, MODE, cycles, official) */
#define OPCODE_TABLE(X)                                                                            \
    X(0x00, BRK, IMPLIED, 7, true)                                                                 \
    X(0x01, ORA, INDIRECT_X, 6, true)                                                              \
    X(0x02, JAM, IMPLIED, 2, false)                                                                \
    X(0x03, SLO, INDIRECT_X, 8, false)                                                             \
    X(0x04, NOP, ZERO_PAGE, 3, false)                                                              \
    X(0x05, ORA, ZERO_PAGE, 3, true)                                                               \
    X(0x06, ASL, ZERO_PAGE, 5, true)                                                               \
    X(0x07, SLO, ZERO_PAGE, 5, false)                                                              \
    X(0x08, PHP, IMPLIED, 3, true)                                                                 \
    X(0x09, ORA, IMMEDIATE, 2, true)                                                               \
    X(0x0A, ASL, ACCUMULATOR, 2, true)                                                             \
    X(0x0B, ANC, IMMEDIATE, 2, false)                                                              \
    X(0x0C, NOP, ABSOLUTE, 4, false)                                                               \
    X(0x0D, ORA, ABSOLUTE, 4, true)                                                                \
    X(0x0E, ASL, ABSOLUTE, 6, true)                                                                \
    X(0x0F, SLO, ABSOLUTE, 6, false)                                                               \
    X(0x10, BPL, RELATIVE, 2, true)                                                                \
    X(0x11, ORA, INDIRECT_Y, 5, true)                                                              \
    X(0x12, JAM, IMPLIED, 2, false)                                                                \
    X(0x13, SLO, INDIRECT_Y, 8, false)                                                             \
    X(0x14, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0x15, ORA, ZERO_PAGE_X, 4, true)                                                             \
    X(0x16, ASL, ZERO_PAGE_X, 6, true)                                                             \
    X(0x17, SLO, ZERO_PAGE_X, 6, false)                                                            \
    X(0x18, CLC, IMPLIED, 2, true)                                                                 \
    X(0x19, ORA, ABSOLUTE_Y, 4, true)                                                              \
    X(0x1A, NOP, IMPLIED, 2, false)                                                                \
    X(0x1B, SLO, ABSOLUTE_Y, 7, false)                                                             \
    X(0x1C, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0x1D, ORA, ABSOLUTE_X, 4, true)                                                              \
    X(0x1E, ASL, ABSOLUTE_X, 7, true)                                                              \
    X(0x1F, SLO, ABSOLUTE_X, 7, false)                                                             \
    X(0x20, JSR, ABSOLUTE, 6, true)                                                                \
    X(0x21, AND, INDIRECT_X, 6, true)                                                              \
    X(0x22, JAM, IMPLIED, 2, false)                                                                \
    X(0x23, RLA, INDIRECT_X, 8, false)                                                             \
    X(0x24, BIT, ZERO_PAGE, 3, true)                                                               \
    X(0x25, AND, ZERO_PAGE, 3, true)                                                               \
    X(0x26, ROL, ZERO_PAGE, 5, true)                                                               \
    X(0x27, RLA, ZERO_PAGE, 5, false)                                                              \
    X(0x28, PLP, IMPLIED, 4, true)                                                                 \
    X(0x29, AND, IMMEDIATE, 2, true)                                                               \
    X(0x2A, ROL, ACCUMULATOR, 2, true)                                                             \
    X(0x2B, ANC, IMMEDIATE, 2, false)                                                              \
    X(0x2C, BIT, ABSOLUTE, 4, true)                                                                \
    X(0x2D, AND, ABSOLUTE, 4, true)                                                                \
    X(0x2E, ROL, ABSOLUTE, 6, true)                                                                \
    X(0x2F, RLA, ABSOLUTE, 6, false)                                                               \
    X(0x30, BMI, RELATIVE, 2, true)                                                                \
    X(0x31, AND, INDIRECT_Y, 5, true)                                                              \
    X(0x32, JAM, IMPLIED, 2, false)                                                                \
    X(0x33, RLA, INDIRECT_Y, 8, false)                                                             \
    X(0x34, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0x35, AND, ZERO_PAGE_X, 4, true)                                                             \
    X(0x36, ROL, ZERO_PAGE_X, 6, true)                                                             \
    X(0x37, RLA, ZERO_PAGE_X, 6, false)                                                            \
    X(0x38, SEC, IMPLIED, 2, true)                                                                 \
    X(0x39, AND, ABSOLUTE_Y, 4, true)                                                              \
    X(0x3A, NOP, IMPLIED, 2, false)                                                                \
    X(0x3B, RLA, ABSOLUTE_Y, 7, false)                                                             \
    X(0x3C, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0x3D, AND, ABSOLUTE_X, 4, true)                                                              \
    X(0x3E, ROL, ABSOLUTE_X, 7, true)                                                              \
    X(0x3F, RLA, ABSOLUTE_X, 7, false)                                                             \
    X(0x40, RTI, IMPLIED, 6, true)                                                                 \
    X(0x41, EOR, INDIRECT_X, 6, true)                                                              \
    X(0x42, JAM, IMPLIED, 2, false)                                                                \
    X(0x43, SRE, INDIRECT_X, 8, false)                                                             \
    X(0x44, NOP, ZERO_PAGE, 3, false)                                                              \
    X(0x45, EOR, ZERO_PAGE, 3, true)                                                               \
    X(0x46, LSR, ZERO_PAGE, 5, true)                                                               \
    X(0x47, SRE, ZERO_PAGE, 5, false)                                                              \
    X(0x48, PHA, IMPLIED, 3, true)                                                                 \
    X(0x49, EOR, IMMEDIATE, 2, true)                                                               \
    X(0x4A, LSR, ACCUMULATOR, 2, true)                                                             \
    X(0x4B, ALR, IMMEDIATE, 2, false)                                                              \
    X(0x4C, JMP, ABSOLUTE, 3, true)                                                                \
    X(0x4D, EOR, ABSOLUTE, 4, true)                                                                \
    X(0x4E, LSR, ABSOLUTE, 6, true)                                                                \
    X(0x4F, SRE, ABSOLUTE, 6, false)                                                               \
    X(0x50, BVC, RELATIVE, 2, true)                                                                \
    X(0x51, EOR, INDIRECT_Y, 5, true)                                                              \
    X(0x52, JAM, IMPLIED, 2, false)                                                                \
    X(0x53, SRE, INDIRECT_Y, 8, false)                                                             \
    X(0x54, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0x55, EOR, ZERO_PAGE_X, 4, true)                                                             \
    X(0x56, LSR, ZERO_PAGE_X, 6, true)                                                             \
    X(0x57, SRE, ZERO_PAGE_X, 6, false)                                                            \
    X(0x58, CLI, IMPLIED, 2, true)                                                                 \
    X(0x59, EOR, ABSOLUTE_Y, 4, true)                                                              \
    X(0x5A, NOP, IMPLIED, 2, false)                                                                \
    X(0x5B, SRE, ABSOLUTE_Y, 7, false)                                                             \
    X(0x5C, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0x5D, EOR, ABSOLUTE_X, 4, true)                                                              \
    X(0x5E, LSR, ABSOLUTE_X, 7, true)                                                              \
    X(0x5F, SRE, ABSOLUTE_X, 7, false)                                                             \
    X(0x60, RTS, IMPLIED, 6, true)                                                                 \
    X(0x61, ADC, INDIRECT_X, 6, true)                                                              \
    X(0x62, JAM, IMPLIED, 2, false)                                                                \
    X(0x63, RRA, INDIRECT_X, 8, false)                                                             \
    X(0x64, NOP, ZERO_PAGE, 3, false)                                                              \
    X(0x65, ADC, ZERO_PAGE, 3, true)                                                               \
    X(0x66, ROR, ZERO_PAGE, 5, true)                                                               \
    X(0x67, RRA, ZERO_PAGE, 5, false)                                                              \
    X(0x68, PLA, IMPLIED, 4, true)                                                                 \
    X(0x69, ADC, IMMEDIATE, 2, true)                                                               \
    X(0x6A, ROR, ACCUMULATOR, 2, true)                                                             \
    X(0x6B, ARR, IMMEDIATE, 2, false)                                                              \
    X(0x6C, JMP, INDIRECT, 5, true)                                                                \
    X(0x6D, ADC, ABSOLUTE, 4, true)                                                                \
    X(0x6E, ROR, ABSOLUTE, 6, true)                                                                \
    X(0x6F, RRA, ABSOLUTE, 6, false)                                                               \
    X(0x70, BVS, RELATIVE, 2, true)                                                                \
    X(0x71, ADC, INDIRECT_Y, 5, true)                                                              \
    X(0x72, JAM, IMPLIED, 2, false)                                                                \
    X(0x73, RRA, INDIRECT_Y, 8, false)                                                             \
    X(0x74, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0x75, ADC, ZERO_PAGE_X, 4, true)                                                             \
    X(0x76, ROR, ZERO_PAGE_X, 6, true)                                                             \
    X(0x77, RRA, ZERO_PAGE_X, 6, false)                                                            \
    X(0x78, SEI, IMPLIED, 2, true)                                                                 \
    X(0x79, ADC, ABSOLUTE_Y, 4, true)                                                              \
    X(0x7A, NOP, IMPLIED, 2, false)                                                                \
    X(0x7B, RRA, ABSOLUTE_Y, 7, false)                                                             \
    X(0x7C, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0x7D, ADC, ABSOLUTE_X, 4, true)                                                              \
    X(0x7E, ROR, ABSOLUTE_X, 7, true)                                                              \
    X(0x7F, RRA, ABSOLUTE_X, 7, false)                                                             \
    X(0x80, NOP, IMMEDIATE, 2, false)                                                              \
    X(0x81, STA, INDIRECT_X, 6, true)                                                              \
    X(0x82, NOP, IMMEDIATE, 2, false)                                                              \
    X(0x83, SAX, INDIRECT_X, 6, false)                                                             \
    X(0x84, STY, ZERO_PAGE, 3, true)                                                               \
    X(0x85, STA, ZERO_PAGE, 3, true)                                                               \
    X(0x86, STX, ZERO_PAGE, 3, true)                                                               \
    X(0x87, SAX, ZERO_PAGE, 3, false)                                                              \
    X(0x88, DEY, IMPLIED, 2, true)                                                                 \
    X(0x89, NOP, IMMEDIATE, 2, false)                                                              \
    X(0x8A, TXA, IMPLIED, 2, true)                                                                 \
    X(0x8B, ANE, IMMEDIATE, 2, false)                                                              \
    X(0x8C, STY, ABSOLUTE, 4, true)                                                                \
    X(0x8D, STA, ABSOLUTE, 4, true)                                                                \
    X(0x8E, STX, ABSOLUTE, 4, true)                                                                \
    X(0x8F, SAX, ABSOLUTE, 4, false)                                                               \
    X(0x90, BCC, RELATIVE, 2, true)                                                                \
    X(0x91, STA, INDIRECT_Y, 6, true)                                                              \
    X(0x92, JAM, IMPLIED, 2, false)                                                                \
    X(0x93, SHA, INDIRECT_Y, 6, false)                                                             \
    X(0x94, STY, ZERO_PAGE_X, 4, true)                                                             \
    X(0x95, STA, ZERO_PAGE_X, 4, true)                                                             \
    X(0x96, STX, ZERO_PAGE_Y, 4, true)                                                             \
    X(0x97, SAX, ZERO_PAGE_Y, 4, false)                                                            \
    X(0x98, TYA, IMPLIED, 2, true)                                                                 \
    X(0x99, STA, ABSOLUTE_Y, 5, true)                                                              \
    X(0x9A, TXS, IMPLIED, 2, true)                                                                 \
    X(0x9B, TAS, ABSOLUTE_Y, 5, false)                                                             \
    X(0x9C, SHY, ABSOLUTE_X, 5, false)                                                             \
    X(0x9D, STA, ABSOLUTE_X, 5, true)                                                              \
    X(0x9E, SHX, ABSOLUTE_Y, 5, false)                                                             \
    X(0x9F, SHA, ABSOLUTE_Y, 5, false)                                                             \
    X(0xA0, LDY, IMMEDIATE, 2, true)                                                               \
    X(0xA1, LDA, INDIRECT_X, 6, true)                                                              \
    X(0xA2, LDX, IMMEDIATE, 2, true)                                                               \
    X(0xA3, LAX, INDIRECT_X, 6, false)                                                             \
    X(0xA4, LDY, ZERO_PAGE, 3, true)                                                               \
    X(0xA5, LDA, ZERO_PAGE, 3, true)                                                               \
    X(0xA6, LDX, ZERO_PAGE, 3, true)                                                               \
    X(0xA7, LAX, ZERO_PAGE, 3, false)                                                              \
    X(0xA8, TAY, IMPLIED, 2, true)                                                                 \
    X(0xA9, LDA, IMMEDIATE, 2, true)                                                               \
    X(0xAA, TAX, IMPLIED, 2, true)                                                                 \
    X(0xAB, LAX, IMMEDIATE, 2, false)                                                              \
    X(0xAC, LDY, ABSOLUTE, 4, true)                                                                \
    X(0xAD, LDA, ABSOLUTE, 4, true)                                                                \
    X(0xAE, LDX, ABSOLUTE, 4, true)                                                                \
    X(0xAF, LAX, ABSOLUTE, 4, false)                                                               \
    X(0xB0, BCS, RELATIVE, 2, true)                                                                \
    X(0xB1, LDA, INDIRECT_Y, 5, true)                                                              \
    X(0xB2, JAM, IMPLIED, 2, false)                                                                \
    X(0xB3, LAX, INDIRECT_Y, 5, false)                                                             \
    X(0xB4, LDY, ZERO_PAGE_X, 4, true)                                                             \
    X(0xB5, LDA, ZERO_PAGE_X, 4, true)                                                             \
    X(0xB6, LDX, ZERO_PAGE_Y, 4, true)                                                             \
    X(0xB7, LAX, ZERO_PAGE_Y, 4, false)                                                            \
    X(0xB8, CLV, IMPLIED, 2, true)                                                                 \
    X(0xB9, LDA, ABSOLUTE_Y, 4, true)                                                              \
    X(0xBA, TSX, IMPLIED, 2, true)                                                                 \
    X(0xBB, LAS, ABSOLUTE_Y, 4, false)                                                             \
    X(0xBC, LDY, ABSOLUTE_X, 4, true)                                                              \
    X(0xBD, LDA, ABSOLUTE_X, 4, true)                                                              \
    X(0xBE, LDX, ABSOLUTE_Y, 4, true)                                                              \
    X(0xBF, LAX, ABSOLUTE_Y, 4, false)                                                             \
    X(0xC0, CPY, IMMEDIATE, 2, true)                                                               \
    X(0xC1, CMP, INDIRECT_X, 6, true)                                                              \
    X(0xC2, NOP, IMMEDIATE, 2, false)                                                              \
    X(0xC3, DCP, INDIRECT_X, 8, false)                                                             \
    X(0xC4, CPY, ZERO_PAGE, 3, true)                                                               \
    X(0xC5, CMP, ZERO_PAGE, 3, true)                                                               \
    X(0xC6, DEC, ZERO_PAGE, 5, true)                                                               \
    X(0xC7, DCP, ZERO_PAGE, 5, false)                                                              \
    X(0xC8, INY, IMPLIED, 2, true)                                                                 \
    X(0xC9, CMP, IMMEDIATE, 2, true)                                                               \
    X(0xCA, DEX, IMPLIED, 2, true)                                                                 \
    X(0xCB, AXS, IMMEDIATE, 2, false)                                                              \
    X(0xCC, CPY, ABSOLUTE, 4, true)                                                                \
    X(0xCD, CMP, ABSOLUTE, 4, true)                                                                \
    X(0xCE, DEC, ABSOLUTE, 6, true)                                                                \
    X(0xCF, DCP, ABSOLUTE, 6, false)                                                               \
    X(0xD0, BNE, RELATIVE, 2, true)                                                                \
    X(0xD1, CMP, INDIRECT_Y, 5, true)                                                              \
    X(0xD2, JAM, IMPLIED, 2, false)                                                                \
    X(0xD3, DCP, INDIRECT_Y, 8, false)                                                             \
    X(0xD4, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0xD5, CMP, ZERO_PAGE_X, 4, true)                                                             \
    X(0xD6, DEC, ZERO_PAGE_X, 6, true)                                                             \
    X(0xD7, DCP, ZERO_PAGE_X, 6, false)                                                            \
    X(0xD8, CLD, IMPLIED, 2, true)                                                                 \
    X(0xD9, CMP, ABSOLUTE_Y, 4, true)                                                              \
    X(0xDA, NOP, IMPLIED, 2, false)                                                                \
    X(0xDB, DCP, ABSOLUTE_Y, 7, false)                                                             \
    X(0xDC, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0xDD, CMP, ABSOLUTE_X, 4, true)                                                              \
    X(0xDE, DEC, ABSOLUTE_X, 7, true)                                                              \
    X(0xDF, DCP, ABSOLUTE_X, 7, false)                                                             \
    X(0xE0, CPX, IMMEDIATE, 2, true)                                                               \
    X(0xE1, SBC, INDIRECT_X, 6, true)                                                              \
    X(0xE2, NOP, IMMEDIATE, 2, false)                                                              \
    X(0xE3, ISC, INDIRECT_X, 8, false)                                                             \
    X(0xE4, CPX, ZERO_PAGE, 3, true)                                                               \
    X(0xE5, SBC, ZERO_PAGE, 3, true)                                                               \
    X(0xE6, INC, ZERO_PAGE, 5, true)                                                               \
    X(0xE7, ISC, ZERO_PAGE, 5, false)                                                              \
    X(0xE8, INX, IMPLIED, 2, true)                                                                 \
    X(0xE9, SBC, IMMEDIATE, 2, true)                                                               \
    X(0xEA, NOP, IMPLIED, 2, true)                                                                 \
    X(0xEB, SBC, IMMEDIATE, 2, false)                                                              \
    X(0xEC, CPX, ABSOLUTE, 4, true)                                                                \
    X(0xED, SBC, ABSOLUTE, 4, true)                                                                \
    X(0xEE, INC, ABSOLUTE, 6, true)                                                                \
    X(0xEF, ISC, ABSOLUTE, 6, false)                                                               \
    X(0xF0, BEQ, RELATIVE, 2, true)                                                                \
    X(0xF1, SBC, INDIRECT_Y, 5, true)                                                              \
    X(0xF2, JAM, IMPLIED, 2, false)                                                                \
    X(0xF3, ISC, INDIRECT_Y, 8, false)                                                             \
    X(0xF4, NOP, ZERO_PAGE_X, 4, false)                                                            \
    X(0xF5, SBC, ZERO_PAGE_X, 4, true)                                                             \
    X(0xF6, INC, ZERO_PAGE_X, 6, true)                                                             \
    X(0xF7, ISC, ZERO_PAGE_X, 6, false)                                                            \
    X(0xF8, SED, IMPLIED, 2, true)                                                                 \
    X(0xF9, SBC, ABSOLUTE_Y, 4, true)                                                              \
    X(0xFA, NOP, IMPLIED, 2, false)                                                                \
    X(0xFB, ISC, ABSOLUTE_Y, 7, false)                                                             \
    X(0xFC, NOP, ABSOLUTE_X, 4, false)                                                             \
    X(0xFD, SBC, ABSOLUTE_X, 4, true)                                                              \
    X(0xFE, INC, ABSOLUTE_X, 7, true)                                                              \
    X(0xFF, ISC, ABSOLUTE_X, 7, false)
