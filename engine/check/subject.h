/* An answer made ready to run: assembled under one set of constants, bound to the contract's
 * variables, and decoded. Threads may share it. */
#pragma once

#include "engine/check/check.h"
#include "engine/check/model.h"
#include "engine/cpu/opcodes.h"

enum {
    ADDRESSES = 0x10000,
    RAM_SIZE = 0x800,
    RAM_MIRRORS_END = 0x2000,
    HARDWARE_END = 0x4020,
    STACK_START = 0x100,
    PAD_PORT = 0x4016,
    PAD_OPEN_BUS = 0x40, /* the bits of a read that the pad does not drive */

    /* The caller's jsr pushed this byte twice. Nothing is mapped there, so an rts that takes either
     * copy for half of its address goes astray at once. */
    RETURN_BYTE = 0x5F,
    RETURN_ADDRESS = RETURN_BYTE * 0x101 + 1,

    NOT_CONSTANT = 0x100,
};

typedef struct {
    uint8_t mnemonic, mode;
    uint8_t cycles; /* 0 where there is nothing that may be run */
    bool page_cycle;
    uint8_t live;     /* the flags that anything can read before they are next set */
    uint16_t operand; /* of a branch, its target */
    uint16_t next;
} Instruction;

typedef struct {
    const Contract *contract;
    const Model *model;
    Program *program;
    uint16_t entry;
    int cycle_limit;
    uint16_t addresses[MAX_VARIABLES]; /* of the variables in memory */

    Instruction code[ADDRESSES];
    GArray *code_addresses;
    uint16_t constants[ADDRESSES]; /* the bytes of ROM and tables, and elsewhere NOT_CONSTANT */
    bool writable[RAM_SIZE];       /* apart from the stack */
    GArray *kept;                  /* the addresses of the input bytes that must not change */
} Subject;

/* Assembles `source` as the request says. Returns NULL when it is cancelled or adds an error. */
Program *subject_assemble(const CheckRequest *request, const Model *model, AsmSource source,
                          Diagnostics *diagnostics);

/* Returns NULL, with errors, when the program lacks a symbol or has one in the wrong place. */
Subject *subject_new(const Contract *contract, const Model *model, Program *program,
                     const char *path, Diagnostics *diagnostics);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

static inline uint16_t subject_address(const Subject *subject, const Variable *variable,
                                       int element) {
    return subject->addresses[variable - subject->contract->variables] + element * variable->width;
}

/* The contract's variable that has this byte, or NULL. */
const Variable *subject_variable_at(const Subject *subject, uint16_t address);

/* The line of the instruction or data at an address, for a message about it; zeros for none. */
Span subject_span(const Subject *subject, uint16_t address);

/* Warns of each instruction that ran, by `seen`, and reaches one of the contract's variables only
 * because the linker happened to put it at the number in the operand. */
void subject_warn_of_bare_addresses(const Subject *subject, const uint8_t *seen,
                                    Diagnostics *diagnostics);

/* Fills in `code` and `code_addresses`. */
void subject_decode(Subject *subject);

/* Whether it may go to its operand, and whether it may go on to the next. */
bool instruction_jumps(const Instruction *instruction);
bool instruction_goes_on(const Instruction *instruction);

/* The instruction that the bytes at `address` spell. */
Instruction instruction_decode(const uint8_t *bytes, uint16_t address);

/* The size of the code and tables in ROM, without a header, vectors or tiles. */
int program_code_size(const Program *program);
