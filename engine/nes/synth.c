#include "engine/nes/synth.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { PHASES = 1 << SYNTH_PHASE_BITS, FULL_SCALE = 32767 };

/* As a share of the sample rate. */
static const double cutoff = 0.40;

/* The capacitor at the output lets a steady level fade away. */
static const double high_pass_hz = 37;

typedef float Floats __attribute__((vector_size(16)));

void synth_init(Synth *synth) {
    for (int phase = 0; phase < PHASES; phase++) {
        double taps[SYNTH_TAPS], total = 0;
        for (int tap = 0; tap < SYNTH_TAPS; tap++) {
            double x = tap + 1 - SYNTH_TAPS / 2.0 - (phase + 0.5) / PHASES;
            double turn = 2 * M_PI * x / SYNTH_TAPS;
            double blackman = 0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn);
            taps[tap] = sin(2 * M_PI * cutoff * x) / x * blackman;
            total += taps[tap];
        }
        for (int tap = 0; tap < SYNTH_TAPS; tap++)
            synth->kernel[phase][tap] = (float)(taps[tap] / total);
    }
}

static uint64_t position_of(const Synth *synth, uint64_t cycle) {
    uint64_t position = synth->origin_position + (cycle - synth->origin) * synth->step;
    assert(position >> 32 <= SYNTH_CAPACITY);
    return position;
}

void synth_restart(Synth *synth, uint64_t cycle) {
    synth->origin = cycle;
    synth->origin_position = 0;
    synth->sum = 0;
    synth->count = 0;
    memset(synth->changes, 0, sizeof synth->changes);
}

void synth_set_rate(Synth *synth, uint64_t cycle, int rate) {
    synth->origin_position = position_of(synth, cycle);
    synth->origin = cycle;
    synth->step = ((uint64_t)rate << 32) / NES_CPU_HZ;
    synth->leak = (float)exp(-2 * M_PI * high_pass_hz / rate);
}

void synth_set_level(Synth *synth, SynthInput input, uint64_t cycle, float level) {
    float change = level - synth->levels[input];
    if (change == 0)
        return;
    synth->levels[input] = level;
    uint64_t position = position_of(synth, cycle);
    const float *kernel = synth->kernel[(uint32_t)position >> (32 - SYNTH_PHASE_BITS)];
    float *out = synth->changes + (position >> 32);
    for (int tap = 0; tap < SYNTH_TAPS; tap += 4) {
        Floats shape, sum;
        memcpy(&shape, kernel + tap, sizeof shape);
        memcpy(&sum, out + tap, sizeof sum);
        sum += shape * change;
        memcpy(out + tap, &sum, sizeof sum);
    }
}

void synth_end_frame(Synth *synth, uint64_t cycle) {
    uint64_t position = position_of(synth, cycle);
    size_t count = position >> 32;
    float sum = synth->sum, leak = synth->leak;
    for (size_t i = 0; i < count; i++) {
        sum = sum * leak + synth->changes[i];
        int sample = (int)(sum * FULL_SCALE);
        sample = sample > FULL_SCALE ? FULL_SCALE : sample;
        synth->samples[i] = (int16_t)(sample < -FULL_SCALE ? -FULL_SCALE : sample);
    }
    /* Left to fade, the sum would become a denormal number, which is slow. */
    synth->sum = fabsf(sum) < 1e-6f ? 0 : sum;
    memmove(synth->changes, synth->changes + count, SYNTH_TAPS * sizeof(float));
    memset(synth->changes + SYNTH_TAPS, 0, count * sizeof(float));
    synth->count = count;
    synth->origin = cycle;
    synth->origin_position = (uint32_t)position;
}
