/* The entries of the reference. Bytes, cycles and flags come from the opcode table. */
#include "content/reference.h"

#include <glib/gi18n-lib.h>

#define PULSE_VOLUME                                                                               \
    N_("Bits 7 and 6 pick the duty. Bit 5 holds the note on. With bit 4 set, bits 3 to 0 are "     \
       "the volume; with it clear, they are how slowly the note fades.")
#define PULSE_SWEEP                                                                                \
    N_("Bends the pitch: bit 7 turns it on, bits 6 to 4 set how slowly, bit 3 bends upward and "   \
       "bits 2 to 0 set the step. Write $08 for no bend.")
#define PERIOD_LOW N_("The low eight bits of the period. A longer period is a lower note.")
#define PERIOD_HIGH                                                                                \
    N_("Bits 2 to 0 are the top of the period, and bits 7 to 3 pick a length. Writing it "         \
       "starts the note.")

static const Reference entries[] = {
    {REFERENCE_INSTRUCTION, "adc", 0, N_("Add with carry"),
     N_("Adds the operand and the carry to A. The carry is then set if the sum passed 255. Put "
        "`clc` before it, unless you are adding the higher byte of a longer number.")},
    {REFERENCE_INSTRUCTION, "and", 0, N_("Bitwise AND"),
     N_("Keeps only the bits of A that are also set in the operand. Z is set when none is left.")},
    {REFERENCE_INSTRUCTION, "asl", 0, N_("Shift left"),
     N_("Moves every bit one place up, which doubles the value. Bit 7 goes into the carry and "
        "bit 0 becomes 0.")},
    {REFERENCE_INSTRUCTION, "bcc", 0, N_("Branch if carry clear"),
     N_("Branches when the carry is clear: after `cmp`, when the register was less; after "
        "`sbc`, when it borrowed; after `adc`, when the sum fitted.")},
    {REFERENCE_INSTRUCTION, "bcs", 0, N_("Branch if carry set"),
     N_("Branches when the carry is set: after `cmp`, when the register was greater or equal; "
        "after `sbc`, when it did not borrow; after `adc`, when the sum passed 255.")},
    {REFERENCE_INSTRUCTION, "beq", 0, N_("Branch if equal"),
     N_("Branches when Z is set: the last result was 0, or the values compared were equal.")},
    {REFERENCE_INSTRUCTION, "bit", 0, N_("Test bits"),
     N_("Sets Z if A and the operand have no bit in common, and copies the operand's bits 7 and "
        "6 to N and V. A is left alone.")},
    {REFERENCE_INSTRUCTION, "bmi", 0, N_("Branch if minus"),
     N_("Branches when N is set: bit 7 of the last result was 1.")},
    {REFERENCE_INSTRUCTION, "bne", 0, N_("Branch if not equal"),
     N_("Branches when Z is clear: the last result was not 0, or the values compared differed.")},
    {REFERENCE_INSTRUCTION, "bpl", 0, N_("Branch if plus"),
     N_("Branches when N is clear: bit 7 of the last result was 0.")},
    {REFERENCE_INSTRUCTION, "brk", 0, N_("Break"),
     N_("Pushes a return address and the flags, and jumps through the IRQ vector. Its opcode is "
        "0, so code that runs into empty memory ends up here.")},
    {REFERENCE_INSTRUCTION, "bvc", 0, N_("Branch if overflow clear"),
     N_("Branches when V is clear: the last sum or difference fitted in −128 to 127.")},
    {REFERENCE_INSTRUCTION, "bvs", 0, N_("Branch if overflow set"),
     N_("Branches when V is set: the last sum or difference did not fit in −128 to 127.")},
    {REFERENCE_INSTRUCTION, "clc", 0, N_("Clear the carry"),
     N_("Makes the carry 0. Use it before `adc`.")},
    {REFERENCE_INSTRUCTION, "cld", 0, N_("Clear decimal mode"),
     N_("Makes D 0. The NES has no decimal mode, so this changes no sum.")},
    {REFERENCE_INSTRUCTION, "cli", 0, N_("Allow interrupts"),
     N_("Makes I 0, so that an IRQ can interrupt the program.")},
    {REFERENCE_INSTRUCTION, "clv", 0, N_("Clear overflow"), N_("Makes V 0.")},
    {REFERENCE_INSTRUCTION, "cmp", 0, N_("Compare with A"),
     N_("Works out A minus the operand, and keeps only the flags. The carry is set if A is "
        "greater or equal, and Z if they are equal. Whatever the carry held is lost.")},
    {REFERENCE_INSTRUCTION, "cpx", 0, N_("Compare with X"),
     N_("Works out X minus the operand, and keeps only the flags. The carry is set if X is "
        "greater or equal, and Z if they are equal.")},
    {REFERENCE_INSTRUCTION, "cpy", 0, N_("Compare with Y"),
     N_("Works out Y minus the operand, and keeps only the flags. The carry is set if Y is "
        "greater or equal, and Z if they are equal.")},
    {REFERENCE_INSTRUCTION, "dec", 0, N_("Decrement memory"),
     N_("Takes 1 from a byte of memory; 0 becomes 255. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "dex", 0, N_("Decrement X"),
     N_("Takes 1 from X; 0 becomes 255. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "dey", 0, N_("Decrement Y"),
     N_("Takes 1 from Y; 0 becomes 255. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "eor", 0, N_("Bitwise exclusive OR"),
     N_("Flips the bits of A that are set in the operand. `eor #$FF` flips them all.")},
    {REFERENCE_INSTRUCTION, "inc", 0, N_("Increment memory"),
     N_("Adds 1 to a byte of memory; 255 becomes 0. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "inx", 0, N_("Increment X"),
     N_("Adds 1 to X; 255 becomes 0. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "iny", 0, N_("Increment Y"),
     N_("Adds 1 to Y; 255 becomes 0. The carry is left alone.")},
    {REFERENCE_INSTRUCTION, "jmp", 0, N_("Jump"),
     N_("Goes on at another address, however far away. `jmp (pointer)` goes to the address that "
        "the pointer holds.")},
    {REFERENCE_INSTRUCTION, "jsr", 0, N_("Jump to subroutine"),
     N_("Pushes a two-byte return address and jumps. `rts` comes back to the next instruction.")},
    {REFERENCE_INSTRUCTION, "lda", 0, N_("Load A"),
     N_("Copies the operand into A. `lda #5` loads the number 5, and `lda 5` loads the byte at "
        "address 5.")},
    {REFERENCE_INSTRUCTION, "ldx", 0, N_("Load X"), N_("Copies the operand into X.")},
    {REFERENCE_INSTRUCTION, "ldy", 0, N_("Load Y"), N_("Copies the operand into Y.")},
    {REFERENCE_INSTRUCTION, "lsr", 0, N_("Shift right"),
     N_("Moves every bit one place down, which halves the value. Bit 0 goes into the carry and "
        "bit 7 becomes 0.")},
    {REFERENCE_INSTRUCTION, "nop", 0, N_("No operation"), N_("Does nothing, for two cycles.")},
    {REFERENCE_INSTRUCTION, "ora", 0, N_("Bitwise OR"),
     N_("Sets the bits of A that are set in the operand.")},
    {REFERENCE_INSTRUCTION, "pha", 0, N_("Push A"),
     N_("Saves A on the stack. Pull it again before the routine's `rts`.")},
    {REFERENCE_INSTRUCTION, "php", 0, N_("Push the flags"), N_("Saves the flags on the stack.")},
    {REFERENCE_INSTRUCTION, "pla", 0, N_("Pull A"),
     N_("Takes the last byte pushed off the stack, into A.")},
    {REFERENCE_INSTRUCTION, "plp", 0, N_("Pull the flags"),
     N_("Takes the last byte pushed off the stack, into the flags.")},
    {REFERENCE_INSTRUCTION, "rol", 0, N_("Rotate left"),
     N_("Moves every bit one place up. The carry comes in as bit 0, and bit 7 becomes the "
        "carry.")},
    {REFERENCE_INSTRUCTION, "ror", 0, N_("Rotate right"),
     N_("Moves every bit one place down. The carry comes in as bit 7, and bit 0 becomes the "
        "carry.")},
    {REFERENCE_INSTRUCTION, "rti", 0, N_("Return from interrupt"),
     N_("Pulls the flags and a return address. It ends an NMI or IRQ handler.")},
    {REFERENCE_INSTRUCTION, "rts", 0, N_("Return from subroutine"),
     N_("Pulls the address that `jsr` pushed, and goes on after that `jsr`.")},
    {REFERENCE_INSTRUCTION, "sbc", 0, N_("Subtract with borrow"),
     N_("Takes the operand from A, and 1 more if the carry is clear. The carry is then clear if "
        "it had to borrow. Put `sec` before it, unless you are subtracting the higher byte of "
        "a longer number.")},
    {REFERENCE_INSTRUCTION, "sec", 0, N_("Set the carry"),
     N_("Makes the carry 1. Use it before `sbc`.")},
    {REFERENCE_INSTRUCTION, "sed", 0, N_("Set decimal mode"),
     N_("Makes D 1. The NES has no decimal mode, so sums stay binary.")},
    {REFERENCE_INSTRUCTION, "sei", 0, N_("Block interrupts"),
     N_("Makes I 1, so that no IRQ can interrupt the program. The NMI still can.")},
    {REFERENCE_INSTRUCTION, "sta", 0, N_("Store A"), N_("Copies A to memory.")},
    {REFERENCE_INSTRUCTION, "stx", 0, N_("Store X"), N_("Copies X to memory.")},
    {REFERENCE_INSTRUCTION, "sty", 0, N_("Store Y"), N_("Copies Y to memory.")},
    {REFERENCE_INSTRUCTION, "tax", 0, N_("Transfer A to X"), N_("Copies A into X.")},
    {REFERENCE_INSTRUCTION, "tay", 0, N_("Transfer A to Y"), N_("Copies A into Y.")},
    {REFERENCE_INSTRUCTION, "tsx", 0, N_("Transfer the stack pointer to X"),
     N_("Copies the stack pointer into X.")},
    {REFERENCE_INSTRUCTION, "txa", 0, N_("Transfer X to A"), N_("Copies X into A.")},
    {REFERENCE_INSTRUCTION, "txs", 0, N_("Transfer X to the stack pointer"),
     N_("Copies X into the stack pointer. Start-up code does this once, with $FF.")},
    {REFERENCE_INSTRUCTION, "tya", 0, N_("Transfer Y to A"), N_("Copies Y into A.")},

    {REFERENCE_REGISTER, "PPUCTRL", 0x2000, N_("Picture control"),
     N_("Write only. Bit 7 turns the NMI on. Bit 5 makes sprites 8×16. Bits 4 and 3 pick the "
        "pattern tables of the background and the sprites. Bit 2 makes `PPUDATA` step by 32 "
        "instead of 1. Bits 1 and 0 pick the nametable at the top left.")},
    {REFERENCE_REGISTER, "PPUMASK", 0x2001, N_("What is drawn"),
     N_("Write only. Bits 4 and 3 show the sprites and the background, and bits 2 and 1 show "
        "them in the leftmost eight pixels too. Bit 0 is greyscale, and bits 7 to 5 tint blue, "
        "green and red.")},
    {REFERENCE_REGISTER, "PPUSTATUS", 0x2002, N_("Picture status"),
     N_("Read only. Bit 7 is set as vblank starts, bit 6 when sprite 0 meets the background, "
        "and bit 5 on sprite overflow. Reading clears bit 7, and makes the next write to "
        "`PPUSCROLL` or `PPUADDR` a first write.")},
    {REFERENCE_REGISTER, "OAMADDR", 0x2003, N_("Sprite memory address"),
     N_("Where in the sprite memory the next byte goes. Write 0 before `OAMDMA`.")},
    {REFERENCE_REGISTER, "OAMDATA", 0x2004, N_("Sprite memory data"),
     N_("Reads or writes one byte of the sprite memory. Games use `OAMDMA` instead.")},
    {REFERENCE_REGISTER, "PPUSCROLL", 0x2005, N_("Scroll position"),
     N_("Write twice: X, then Y. Set it after the last use of `PPUADDR` in a frame, which "
        "disturbs it.")},
    {REFERENCE_REGISTER, "PPUADDR", 0x2006, N_("Video memory address"),
     N_("Write twice: the high byte, then the low. Use it only in vblank or with rendering off, "
        "and set the scroll again afterwards.")},
    {REFERENCE_REGISTER, "PPUDATA", 0x2007, N_("Video memory data"),
     N_("Reads or writes the byte at `PPUADDR`, and steps the address. Use it only in vblank or "
        "with rendering off. Below the palette, a read gives the byte that the read before it "
        "fetched.")},
    {REFERENCE_REGISTER, "SQ1_VOL", 0x4000, N_("Pulse 1 tone and volume"), PULSE_VOLUME},
    {REFERENCE_REGISTER, "SQ1_SWEEP", 0x4001, N_("Pulse 1 sweep"), PULSE_SWEEP},
    {REFERENCE_REGISTER, "SQ1_LO", 0x4002, N_("Pulse 1 period, low"), PERIOD_LOW},
    {REFERENCE_REGISTER, "SQ1_HI", 0x4003, N_("Pulse 1 period, high, and length"), PERIOD_HIGH},
    {REFERENCE_REGISTER, "SQ2_VOL", 0x4004, N_("Pulse 2 tone and volume"), PULSE_VOLUME},
    {REFERENCE_REGISTER, "SQ2_SWEEP", 0x4005, N_("Pulse 2 sweep"), PULSE_SWEEP},
    {REFERENCE_REGISTER, "SQ2_LO", 0x4006, N_("Pulse 2 period, low"), PERIOD_LOW},
    {REFERENCE_REGISTER, "SQ2_HI", 0x4007, N_("Pulse 2 period, high, and length"), PERIOD_HIGH},
    {REFERENCE_REGISTER, "TRI_LINEAR", 0x4008, N_("Triangle duration"),
     N_("Bit 7 holds the note on, and bits 6 to 0 are its length in quarter frames. The "
        "triangle has no volume.")},
    {REFERENCE_REGISTER, "TRI_LO", 0x400A, N_("Triangle period, low"), PERIOD_LOW},
    {REFERENCE_REGISTER, "TRI_HI", 0x400B, N_("Triangle period, high, and length"), PERIOD_HIGH},
    {REFERENCE_REGISTER, "NOISE_VOL", 0x400C, N_("Noise volume"),
     N_("Bit 5 holds the sound on. With bit 4 set, bits 3 to 0 are the volume; with it clear, "
        "they are how slowly the sound fades.")},
    {REFERENCE_REGISTER, "NOISE_LO", 0x400E, N_("Noise pitch"),
     N_("Bits 3 to 0 pick the pitch, 0 being the highest. Bit 7 makes the sound metallic.")},
    {REFERENCE_REGISTER, "NOISE_HI", 0x400F, N_("Noise length"),
     N_("Bits 7 to 3 pick a length. Writing it starts the sound.")},
    {REFERENCE_REGISTER, "DMC_FREQ", 0x4010, N_("Sample control"),
     N_("Bit 7 asks for an IRQ at the sample's end, bit 6 loops it, and bits 3 to 0 pick its "
        "rate.")},
    {REFERENCE_REGISTER, "DMC_RAW", 0x4011, N_("Sample level"),
     N_("Sets the channel's output at once, from 0 to 127.")},
    {REFERENCE_REGISTER, "DMC_START", 0x4012, N_("Sample address"),
     N_("The sample starts at $C000 plus 64 times this.")},
    {REFERENCE_REGISTER, "DMC_LEN", 0x4013, N_("Sample length"),
     N_("The sample has 16 times this many bytes, plus one.")},
    {REFERENCE_REGISTER, "OAMDMA", 0x4014, N_("Sprite copy"),
     N_("Writing a page number copies that page's 256 bytes to the sprite memory. It stops the "
        "CPU for 513 or 514 cycles. Do it in vblank.")},
    {REFERENCE_REGISTER, "APUSTATUS", 0x4015, N_("Sound channels"),
     N_("Bits 0 to 4 turn on pulse 1, pulse 2, the triangle, the noise and the sample. Reading "
        "tells which are still playing.")},
    {REFERENCE_REGISTER, "JOYPAD1", 0x4016, N_("Pads 1 and 3"),
     N_("Write 1 and then 0 to latch every pad. Each read then gives one button in bit 0: A, B, "
        "Select, Start, Up, Down, Left, Right. With a Four Score, pad 3 and a signature "
        "follow.")},
    {REFERENCE_REGISTER, "JOYPAD2", 0x4017, N_("Pads 2 and 4, and the frame counter"),
     N_("Reads pad 2 as `JOYPAD1` reads pad 1. A write goes to the sound unit: $40 turns its "
        "IRQ off.")},

    {REFERENCE_DIRECTIVE, ".addr", 0, N_("Addresses"),
     N_("Puts 16-bit addresses in the program, low byte first.")},
    {REFERENCE_DIRECTIVE, ".align", 0, N_("Align"), N_("Skips to the next multiple of a number.")},
    {REFERENCE_DIRECTIVE, ".assert", 0, N_("Assertion"),
     N_("Stops the build unless a condition holds: `.assert size <= 256, error, \"too big\"`.")},
    {REFERENCE_DIRECTIVE, ".bss", 0, N_("The BSS segment"),
     N_("Short for `.segment \"BSS\"`: variables in ordinary RAM.")},
    {REFERENCE_DIRECTIVE, ".byte", 0, N_("Bytes"),
     N_("Puts bytes or text in the program: `.byte 1, $02, \"HI\"`.")},
    {REFERENCE_DIRECTIVE, ".code", 0, N_("The CODE segment"),
     N_("Short for `.segment \"CODE\"`: instructions, in ROM.")},
    {REFERENCE_DIRECTIVE, ".define", 0, N_("Text substitution"),
     N_("Replaces a name with other text wherever it appears. For a number, prefer `NAME = "
        "value`.")},
    {REFERENCE_DIRECTIVE, ".enum", 0, N_("Enumeration"),
     N_("Names the numbers 0, 1, 2 and so on, up to `.endenum`.")},
    {REFERENCE_DIRECTIVE, ".export", 0, N_("Export"),
     N_("Lets other modules import a symbol. `.exportzp` does it for the zero page.")},
    {REFERENCE_DIRECTIVE, ".if", 0, N_("Conditional assembly"),
     N_("Assembles the lines up to `.else` or `.endif` only if a constant is not 0.")},
    {REFERENCE_DIRECTIVE, ".import", 0, N_("Import"),
     N_("Uses a symbol that another module exports. `.importzp` does it for the zero page.")},
    {REFERENCE_DIRECTIVE, ".incbin", 0, N_("Include bytes"),
     N_("Puts a file's bytes in the program as they are.")},
    {REFERENCE_DIRECTIVE, ".include", 0, N_("Include source"),
     N_("Assembles another file as if its lines stood here.")},
    {REFERENCE_DIRECTIVE, ".local", 0, N_("Local label"),
     N_("Gives a macro a label of its own each time it is used.")},
    {REFERENCE_DIRECTIVE, ".macro", 0, N_("Macro"),
     N_("Names some lines, up to `.endmacro`. Each use of the name assembles them again, with "
        "its arguments filled in.")},
    {REFERENCE_DIRECTIVE, ".proc", 0, N_("Procedure"),
     N_("Starts a routine, up to `.endproc`. Its name is a label, and the labels inside it are "
        "its own.")},
    {REFERENCE_DIRECTIVE, ".repeat", 0, N_("Repeat"),
     N_("Assembles the lines up to `.endrepeat` several times. `.repeat 8, i` counts in `i` "
        "from 0.")},
    {REFERENCE_DIRECTIVE, ".res", 0, N_("Reserve"),
     N_("Sets aside bytes for a variable: `score: .res 2`. In RAM they hold junk until the "
        "program writes them.")},
    {REFERENCE_DIRECTIVE, ".rodata", 0, N_("The RODATA segment"),
     N_("Short for `.segment \"RODATA\"`: tables, in ROM.")},
    {REFERENCE_DIRECTIVE, ".scope", 0, N_("Scope"),
     N_("Keeps the names up to `.endscope` apart. From outside, write `Scope::name`.")},
    {REFERENCE_DIRECTIVE, ".segment", 0, N_("Segment"),
     N_("Says where the lines that follow go: `ZEROPAGE` and `BSS` for variables, `CODE` and "
        "`RODATA` for ROM.")},
    {REFERENCE_DIRECTIVE, ".sizeof", 0, N_("Size of"),
     N_("The size in bytes of a struct, a procedure or a label's data.")},
    {REFERENCE_DIRECTIVE, ".struct", 0, N_("Structure"),
     N_("Names the offsets of a record's fields, up to `.endstruct`. It takes no memory itself.")},
    {REFERENCE_DIRECTIVE, ".tag", 0, N_("Reserve a structure"),
     N_("Sets aside room for one struct: `player: .tag Player`.")},
    {REFERENCE_DIRECTIVE, ".word", 0, N_("Words"),
     N_("Puts 16-bit numbers in the program, low byte first.")},
    {REFERENCE_DIRECTIVE, ".zeropage", 0, N_("The ZEROPAGE segment"),
     N_("Short for `.segment \"ZEROPAGE\"`: variables in the first 256 bytes, which are the "
        "quickest to reach. Pointers must be here.")},
};

const Reference *reference_all(size_t *count) {
    *count = G_N_ELEMENTS(entries);
    return entries;
}
