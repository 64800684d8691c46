/* One run of a scenario, in progress. For the scenario_*.c files only. */
#pragma once

#include "engine/check/scenario_script.h"

/* A slot for each byte of RAM, each PPU register, and each of $4000 to $401F. */
enum { RUN_SLOTS = NES_RAM_SIZE + 8 + 32 };

/* What a run has counted, and all else about it that the console's state does not hold. */
typedef struct {
    struct {
        uint32_t reads[RUN_SLOTS], writes[RUN_SLOTS];
    } counts; /* in the last step that ran the CPU */
    struct {
        bool written;
        uint8_t value;
        uint16_t pc;
    } last[RUN_SLOTS];
    uint64_t cycles, nmi_began;
    int frames, nmis, lag_frames, vblank_cycles;
    bool in_nmi;
    WaitLoop loop;
    int commotion; /* in the loop's present turn: 1 for each read of $2002, more for other doings */
    bool idle; /* it has just come round with nothing changed, as it will until something does */
    size_t misuses_seen;
    uint16_t changed_by[3]; /* the last instruction of a call to change A, X and Y */
    uint16_t blamed;        /* the answer's latest instruction */

    int64_t values[SCENARIO_MAX_NAMES];
    bool bound[SCENARIO_MAX_NAMES];
    int turns;     /* of `repeat` loops */
    guint reached; /* each `always` before this step is in force */
} RunState;

typedef enum { ROM_UNUSED, ROM_DATA, ROM_OTHER_CODE, ROM_ANSWER_CODE } RomUse;

typedef struct {
    const Scenario *scenario;
    const CheckRequest *request;
    const ScenarioObserver *observer; /* may be NULL */
    Probe probe;
    const uint8_t *rom_use; /* a RomUse for each byte from $8000 */
    int spare;              /* scenario_spare_page */
    int index;              /* which values the `for` steps take */
    bool in_pad;            /* the buttons' names are in force */
    bool edited;            /* the console has been changed since the observer last saw it */
    bool read_junk;         /* some run of this scenario has read RAM that nothing wrote */
    RunState state;

    /* Of `call` and `interrupt`, over all runs. */
    uint64_t least_cycles, most_cycles;

    /* NULL until the run fails. */
    Counterexample *failure;
    bool compared; /* the failure has two sides */
    int64_t actual, expected;
} Run;

/* scenario_cpu.c. Each of these returns false when the run has failed or is cancelled. */
bool run_call(Run *run, const char *name, uint16_t address, bool interrupt);
bool run_wait(Run *run, const ScenarioStep *step);
bool run_frames(Run *run, int64_t count);
bool run_instructions(Run *run, int64_t count);

/* The slot of a CPU address, or -1. */
int run_slot(int64_t address);

/* scenario_steps.c */
bool run_steps(Run *run, guint first, guint end);
bool run_check_always(Run *run);

/* scenario_names.c. A name that has no value yet counts as 0, and makes run_evaluate false. */
bool run_evaluate(Run *run, const Formula *formula, int64_t *value);
int64_t run_value(Run *run, const Formula *formula);

/* The address of the first page of RAM above the program's variables. */
int scenario_spare_page(const Program *program);

/* scenario_words.c. The `fail` functions end the run, and return false. `pc` is the instruction to
 * blame, or -1; `fault` is a static string. */
bool run_fail(Run *run, const char *fault, int32_t pc, const char *format, ...) G_GNUC_PRINTF(4, 5);
bool run_fail_condition(Run *run, const ScenarioStep *step);

/* A message with the run's values in it, or NULL where one is missing. The caller frees it. */
char *run_message(Run *run, const char *message);
