/* What a program did, one instruction a row.
 *
 *     g_autoptr(Trace) trace = trace_run(&(TraceOptions){.program = program, .entry = 0x8000});
 *     for (size_t i = 0; i < trace->row_count; i++) {
 *         g_autofree char *code = trace_row_code(&trace->rows[i], program);
 *         g_autofree char *words = effect_words(&trace->rows[i], program);
 *     }
 *     probe_evaluate(&trace->end_state, "total + 1", span, &value, diagnostics);
 */
#pragma once

#include "engine/check/probe.h"

typedef struct {
    uint64_t cycle; /* the console's count before the step */
    NesStepKind kind;
    NesRegisters before, after;
    const ProgramRange *range; /* its source, or NULL */
    uint8_t bytes[3];
    int cycles;
    bool frame_ended;

    /* The operand in memory, or the byte pushed or pulled. A return address does not count. */
    bool reads, writes;
    uint16_t address;
    uint8_t old_value, value; /* what was there; and what is there now, or was read */
} TraceRow;

/* Runs one step of the console, and tells what it did. `program` may be NULL here and below. */
TraceRow trace_step(Nes *nes, const Program *program);

/* The instruction as ca65 text, with the operand's name where it has one: "sta player_x". The
 * caller frees it. */
char *trace_row_code(const TraceRow *row, const Program *program);

/* The instruction as it was written, "sbc #SPEED"; in a macro or with no source, as above. */
char *trace_row_text(const TraceRow *row, const Program *program);

/* "player_x", "oam+4", "PPUDATA" or "$0345". The caller frees it. */
char *trace_address_name(const Program *program, uint16_t address);

/* A label of code without its scopes, or else the address. The caller frees it. */
char *trace_label_name(const Program *program, uint16_t address);

bool trace_is_in_macro(const ProgramRange *range);

/* Whether the CPU is at an instruction of the source, and one that does not stop it. */
bool trace_can_go_on(const Probe *probe);

typedef struct {
    const Program *program;
    uint16_t entry;
    size_t row_limit; /* 0 for 10,000 */
    /* May be NULL. Sets the inputs, with probe_write; until then RAM, A, X and Y hold 0. */
    void (*prepare)(void *data, const Probe *probe);
    void *data;
} TraceOptions;

typedef enum {
    TRACE_RETURNED, /* by the RTS that is the last row */
    TRACE_RAN_OUT,  /* it reached BRK, a jam, or a byte that is not an instruction of the source */
    TRACE_TOO_LONG,
} TraceEnd;

typedef struct Trace {
    TraceRow *rows;
    size_t row_count;
    TraceEnd end;
    int cycles;
    Probe end_state; /* the trace owns its console */
} Trace;

/* Calls the routine on a console that is ready for it (see stage.h). The program must outlast the
 * result. */
Trace *trace_run(const TraceOptions *options);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
