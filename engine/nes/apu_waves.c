/* The five channels' waves. They jump from one tick of a timer to the next, and a channel that
 * cannot be heard is not ticked at all. */
#include "engine/nes/apu.h"

static const uint8_t duty_cycles[4] = {0x02, 0x06, 0x1E, 0xF9};
static const uint16_t noise_periods[16] = {4,   8,   16,  32,  64,  96,   128,  160,
                                           202, 254, 380, 508, 762, 1016, 2034, 4068};
static const uint16_t dmc_periods[16] = {428, 380, 340, 320, 286, 254, 226, 214,
                                         190, 160, 142, 128, 106, 84,  72,  54};

/* The first pulse channel subtracts one more than the second. */
int waves_sweep_target(const NesApuState *apu, int channel) {
    uint8_t sweep = voice_register(apu, channel, VOICE_SWEEP);
    int period = apu->voices[channel].period, change = period >> (sweep & 7);
    return sweep & 8 ? period - change - (channel == NES_PULSE_1) : period + change;
}

static inline NesChannel describe(const NesApuState *apu, int channel) {
    bool enabled = apu->registers[CHANNEL_ENABLES] >> channel & 1;
    if (channel == NES_DMC) {
        const NesDmcState *dmc = &apu->dmc;
        return (NesChannel){enabled, dmc->playing || dmc->buffer_full || dmc->bytes_left > 0,
                            dmc->level, dmc_periods[apu->registers[DMC_CONTROL] & 15],
                            dmc->bytes_left};
    }
    const NesVoice *voice = &apu->voices[channel];
    uint8_t control = voice_register(apu, channel, VOICE_CONTROL);
    NesChannel status = {enabled, true, control & 0x10 ? control & 15 : voice->envelope.level,
                         voice->period, voice->length.count};
    if (channel == NES_TRIANGLE) {
        status.volume = 15;
        /* The two shortest periods are far above hearing. */
        status.sounding = voice->counter > 0 && voice->period >= 2;
    } else if (channel == NES_NOISE) {
        status.period = noise_periods[voice->period & 15];
    } else {
        status.sounding = voice->period >= 8 && waves_sweep_target(apu, channel) <= 0x7FF;
    }
    status.sounding &= status.length > 0 && status.volume > 0;
    return status;
}

NesChannel waves_channel(const NesApuState *apu, int channel) {
    return describe(apu, channel);
}

/* A voice over a stretch in which its settings hold. */
typedef struct {
    NesVoice *voice;
    int volume; /* 0 when silent */
    int cycles; /* from tick to tick */
} Wave;

/* Moves a silent voice's timer past `end`. A silent pulse keeps its place in the duty cycle. */
static inline Wave begin_wave(Nes *nes, int channel, uint64_t end) {
    NesChannel status = describe(&nes->state.apu, channel);
    Wave wave = {&nes->state.apu.voices[channel], status.volume, status.period};
    if (channel != NES_NOISE)
        wave.cycles = (status.period + 1) * (channel == NES_TRIANGLE ? 1 : 2);
    if (status.sounding && !nes->options.no_sound)
        return wave;
    wave.volume = 0;
    if (wave.voice->next <= end) {
        unsigned ticks = (unsigned)(end - wave.voice->next) / wave.cycles + 1;
        wave.voice->next += (uint64_t)ticks * wave.cycles;
        if (channel <= NES_PULSE_2)
            wave.voice->phase = (wave.voice->phase + ticks) % 8;
    }
    return wave;
}

void waves_run_pulses(Nes *nes, uint64_t end) {
    NesApuState *apu = &nes->state.apu;
    uint64_t cycle = apu->pulses_cycle;
    apu->pulses_cycle = end;
    Wave waves[2] = {begin_wave(nes, NES_PULSE_1, end), begin_wave(nes, NES_PULSE_2, end)};
    if (nes->options.no_sound)
        return;
    int last_sum = -1;
    for (;;) {
        int sum = 0;
        for (int channel = 0; channel < 2; channel++) {
            uint8_t duty = duty_cycles[voice_register(apu, channel, VOICE_CONTROL) >> 6];
            sum += (duty >> waves[channel].voice->phase & 1) * waves[channel].volume;
        }
        if (sum != last_sum)
            synth_set_level(&nes->synth, SYNTH_PULSES, cycle,
                            95.88f * sum / (8128.0f + 100.0f * sum));
        last_sum = sum;

        const Wave *wave = &waves[waves[1].voice->next < waves[0].voice->next];
        cycle = wave->voice->next;
        if (cycle > end)
            return;
        wave->voice->next += wave->cycles;
        wave->voice->phase = (wave->voice->phase + 1) % 8;
    }
}

static void tick_dmc(Nes *nes) {
    NesDmcState *dmc = &nes->state.apu.dmc;
    int level = dmc->level + (dmc->shift & 1 ? 2 : -2);
    if (dmc->playing && level >= 0 && level <= 127)
        dmc->level = level;
    dmc->shift >>= 1;
    if (--dmc->bits_left > 0)
        return;
    dmc->bits_left = 8;
    dmc->playing = dmc->buffer_full;
    dmc->shift = dmc->buffer;
    dmc->buffer_full = false;
    if (dmc->playing)
        apu_request_sample(nes);
}

void waves_run_others(Nes *nes, uint64_t end) {
    NesApuState *apu = &nes->state.apu;
    uint64_t cycle = apu->others_cycle;
    apu->others_cycle = end;
    Wave triangle = begin_wave(nes, NES_TRIANGLE, end), noise = begin_wave(nes, NES_NOISE, end);
    int dmc_cycles = describe(apu, NES_DMC).period, noise_tap = noise.voice->period & 0x80 ? 6 : 1;
    for (;;) {
        int phase = triangle.voice->phase, shift = noise.voice->phase;
        if (!nes->options.no_sound) {
            /* The triangle stops where it is, and so is never at rest at 0. */
            float sum = (phase < 16 ? 15 - phase : phase - 16) * (1 / 8227.0f) +
                        (~shift & 1) * noise.volume * (1 / 12241.0f) +
                        apu->dmc.level * (1 / 22638.0f);
            synth_set_level(&nes->synth, SYNTH_OTHERS, cycle, 159.79f * sum / (1 + 100 * sum));
        }

        cycle = LESSER(LESSER(triangle.voice->next, noise.voice->next), apu->dmc.next);
        if (cycle > end)
            return;
        if (cycle == noise.voice->next) {
            noise.voice->next += noise.cycles;
            noise.voice->phase = shift >> 1 | ((shift ^ shift >> noise_tap) & 1) << 14;
        } else if (cycle == triangle.voice->next) {
            triangle.voice->next += triangle.cycles;
            triangle.voice->phase = (phase + 1) % 32;
        } else {
            apu->dmc.next += dmc_cycles;
            tick_dmc(nes);
        }
    }
}
