/* The sound processor: its registers and frame counter (apu.c), and its waves (apu_waves.c). */
#pragma once

#include "engine/nes/console.h"

/* Offsets from $4000. Each voice has four registers, from four times its number. */
enum {
    VOICE_CONTROL,
    VOICE_SWEEP,
    VOICE_PERIOD,
    VOICE_LENGTH,
    DMC_CONTROL = 0x10,
    DMC_LEVEL,
    DMC_ADDRESS,
    DMC_LENGTH,
    CHANNEL_ENABLES = 0x15,
    FRAME_COUNTER = 0x17,
};

static inline uint8_t voice_register(const NesApuState *apu, int channel, int which) {
    return apu->registers[4 * channel + which];
}

void apu_power_on(Nes *nes);
void apu_reset(Nes *nes);

/* Runs through `cycle`. */
void apu_run(Nes *nes, uint64_t cycle);

/* The next cycle in which the APU might raise an IRQ or ask for a sample byte. */
uint64_t apu_next_event(const Nes *nes);

/* `offset` is from $4000. */
void apu_write(Nes *nes, int offset, uint8_t value);

/* $4015, with and without the side effect of reading it. */
uint8_t apu_read_status(Nes *nes);
uint8_t apu_status(const Nes *nes);

/* Starts DMA if the DMC has room for a byte and one is left; and takes the byte that DMA read. */
void apu_request_sample(Nes *nes);
void apu_deliver_sample(Nes *nes, uint8_t value);

/* Each runs its channels' timers through `end`. No setting has changed since it last returned. */
void waves_run_pulses(Nes *nes, uint64_t end);
void waves_run_others(Nes *nes, uint64_t end);

/* The period that a pulse channel's sweep is heading for. */
int waves_sweep_target(const NesApuState *apu, int channel);

NesChannel waves_channel(const NesApuState *apu, int channel);
