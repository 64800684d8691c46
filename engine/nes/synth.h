/* Band-limited sound from steps in level: each step is added as a windowed sinc, so a square wave
 * has no harmonics above what the sample rate can carry. */
#pragma once

#include "engine/nes/nes.h"

enum { SYNTH_TAPS = 16, SYNTH_PHASE_BITS = 7, SYNTH_CAPACITY = NES_MAX_SAMPLE_RATE / 50 };

/* The APU's two pins, each of which mixes its channels in its own way. */
typedef enum { SYNTH_PULSES, SYNTH_OTHERS, SYNTH_INPUTS } SynthInput;

typedef struct {
    /* Cycle `origin` falls on sample `origin_position`. Positions have 32 bits of fraction. */
    uint64_t origin, origin_position, step;
    float levels[SYNTH_INPUTS];
    float sum, leak;
    float kernel[1 << SYNTH_PHASE_BITS][SYNTH_TAPS];
    float changes[SYNTH_CAPACITY + SYNTH_TAPS];
    size_t count;
    int16_t samples[SYNTH_CAPACITY];
} Synth;

void synth_init(Synth *synth);

/* Drops what has not been turned into samples, and goes on from `cycle` in silence. */
void synth_restart(Synth *synth, uint64_t cycle);

/* The rate from `cycle` on. */
void synth_set_rate(Synth *synth, uint64_t cycle, int rate);

/* A level runs from 0 to about 1. `cycle` is within a frame of the last synth_end_frame. */
void synth_set_level(Synth *synth, SynthInput input, uint64_t cycle, float level);

/* Replaces `samples` with those that are complete at `cycle`. */
void synth_end_frame(Synth *synth, uint64_t cycle);
