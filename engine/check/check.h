/* The grader: assembles an answer, runs it on every legal input, and says what it found.
 *
 *     g_autoptr(Verdict) verdict = check_answer(&(CheckRequest){
 *         .contract = contract,
 *         .answer = {.path = "answer.s", .text = text},
 *         .reader = reader,
 *     });
 *
 * There is no global state: any number of checks may run at once. */
#pragma once

#include "engine/asm/asm.h"
#include "engine/check/verdict.h"

typedef enum { LANES_BEST, LANES_PORTABLE, LANES_AVX2, LANES_AVX512 } InstructionSet;

/* Whether this machine can run it. The verdict is the same on each. */
bool instruction_set_available(InstructionSet set);

typedef struct {
    const Contract *contract;
    AsmSource answer;
    AsmSource solution; /* read only where contract_needs_solution() */
    Reader reader;
    const char *const *include_dirs; /* ends with NULL, and may be NULL */

    int jobs; /* threads; 0 for one on each core */
    InstructionSet instruction_set;
    bool want_map; /* the failure map takes a second run of the cases that failed */
    const atomic_bool *cancel;

    /* Each may be NULL, and is called on the caller's thread. `first_failure` is called at most
     * once, within milliseconds, when a quick look at the examples and edges finds a failure: a
     * real one, though the verdict may hold a simpler. Its argument lasts only for the call. */
    void (*progress)(void *data, double fraction);
    void (*first_failure)(void *data, const Counterexample *failure);
    void *data;
} CheckRequest;

static inline bool request_cancelled(const CheckRequest *request) {
    return request->cancel && atomic_load_explicit(request->cancel, memory_order_relaxed);
}

/* Blocks until it has the verdict, which the caller unrefs. Returns NULL only when cancelled. */
Verdict *check_answer(const CheckRequest *request);

/* Sweeps the contract alone. Returns false, with errors at its lines, when a group is empty or a
 * case is in no group. check_answer() gives the same errors. */
bool check_contract(const Contract *contract, Diagnostics *diagnostics);

/* One case, ready to step: the machine just after the caller's jsr. */
typedef struct {
    Program *program; /* assembled under the case's constants */

    /* All that the CPU sees: RAM to $07FF, the contract's tables from $6000, the ROM from $8000. */
    uint8_t memory[0x10000];
    uint8_t a, x, y, status, stack_pointer;
    uint8_t pads[2];
    uint16_t pc;
    uint16_t return_address; /* the call is over when PC gets here */
    int cycle_limit;

    /* How the call ends. Arrays of NamedValue, for all the outputs. */
    GArray *expected, *actual;
    Counterexample *failure; /* NULL when the case passes */
    int cycles;
} Trial;

/* Assembles the answer, and runs and judges one case. Returns NULL, with errors in `diagnostics`,
 * where check_answer() would give VERDICT_ERROR. */
Trial *check_case(const CheckRequest *request, const Case *which, Diagnostics *diagnostics);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
