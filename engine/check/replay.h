/* One case on the console's CPU, instruction by instruction: the second opinion on a failure, and
 * the record that its explanation is drawn from. */
#pragma once

#include "engine/check/subject.h"

typedef struct {
    uint8_t a, x, y, status, stack_pointer;
} Registers;

typedef struct {
    uint16_t pc;
    const Opcode *opcode;
    Registers before, after;
    uint16_t address; /* of its operand in memory */
    uint16_t pointer; /* where an indirect mode found that address */
    uint8_t operand;  /* as read */
    uint8_t result;   /* as written */
} ReplayStep;

typedef struct {
    uint8_t memory[ADDRESSES];
    Registers entry, registers;
    uint16_t pc;
    int cycles;
    GArray *steps;
} Replay;

/* Sets the trial's memory, pads and registers. `terms` are the model's values for the case. */
void trial_prepare(Trial *trial, const Subject *subject, const Case *which, const int32_t *terms);

/* Turns a prepared trial into another case with the same entry state. */
void trial_give_inputs(Trial *trial, const Subject *subject, const int32_t *terms);

/* Runs that many instructions from the trial's state, or until it leaves the ROM. */
Replay *replay_new(const Trial *trial, bool has_pads, uint32_t steps);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

static inline const ReplayStep *replay_step(const Replay *replay, int index) {
    return &g_array_index(replay->steps, ReplayStep, index);
}

/* A register, or a flag as 0 or 1. */
uint8_t registers_get(const Registers *registers, Place place);

/* A variable's value at the end. */
int32_t replay_value(const Replay *replay, const Subject *subject, const Variable *variable,
                     int element);

/* Whether an instruction reads, or sets, a register or flag. */
bool opcode_reads(const Opcode *opcode, Place place);
bool opcode_sets(const Opcode *opcode, Place place);

/* The last step before `index` that set a register or flag, or -1. */
int replay_last_setter(const Replay *replay, int index, Place place);

/* Whether a step reads, or writes, a byte of memory. Pointers count; the stack does not. */
bool step_reads(const ReplayStep *step, uint16_t address);
bool step_writes(const ReplayStep *step, uint16_t address);
