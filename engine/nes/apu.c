#include "engine/nes/apu.h"

enum { VOICES = 4, FRAME_STEPS = 6 };
enum { FRAME_IRQ_INHIBIT = 0x40, FRAME_FIVE_STEPS = 0x80, DMC_LOOP = 0x40, DMC_IRQ = 0x80 };

/* The frame counter, in cycles from the start of its sequence. Steps 0, 1, 2 and 4 clock the
 * envelopes, 1 and 4 the lengths, and in the shorter sequence the last three raise the IRQ. */
static const uint16_t step_cycles[2][FRAME_STEPS] = {
    {7457, 14913, 22371, 29828, 29829, 29830},
    {7457, 14913, 22371, 29829, 37281, 37282},
};

static const uint8_t lengths[32] = {10, 254, 20,  2,  40, 4,  80, 6,  160, 8,  60,
                                    10, 14,  12,  26, 14, 12, 16, 24, 18,  48, 20,
                                    96, 22,  192, 24, 72, 26, 16, 28, 32,  30};

static void clock_envelope(NesEnvelope *envelope, uint8_t control) {
    if (!envelope->restart && envelope->divider > 0) {
        envelope->divider--;
        return;
    }
    envelope->divider = control & 15;
    if (envelope->restart || (envelope->level == 0 && control & 0x20))
        envelope->level = 15;
    else if (envelope->level > 0)
        envelope->level--;
    envelope->restart = false;
}

static void clock_linear_counter(NesVoice *triangle, uint8_t control) {
    if (triangle->reload)
        triangle->counter = control & 0x7F;
    else if (triangle->counter > 0)
        triangle->counter--;
    if (!(control & 0x80))
        triangle->reload = false;
}

static void clock_sweep(NesApuState *apu, int channel) {
    NesVoice *pulse = &apu->voices[channel];
    uint8_t sweep = voice_register(apu, channel, VOICE_SWEEP);
    int target = waves_sweep_target(apu, channel);
    if (pulse->counter == 0 && sweep & 0x80 && sweep & 7 && pulse->period >= 8 && target <= 0x7FF)
        pulse->period = target;
    pulse->counter = pulse->counter == 0 || pulse->reload ? sweep >> 4 & 7 : pulse->counter - 1;
    pulse->reload = false;
}

/* A clock that counts down wins over a reload in the same cycle. */
static void clock_length(NesLengthCounter *length) {
    if (length->count > 0 && !length->halted) {
        length->count--;
        length->reload = 0;
    }
}

static void settle_length(NesLengthCounter *length) {
    if (length->reload)
        length->count = length->reload;
    length->reload = 0;
    length->halted = length->next_halted;
}

static void clock_voices(NesApuState *apu, bool half_frame) {
    apu->clocked_cycle = apu->cycle;
    for (int channel = 0; channel < VOICES; channel++) {
        NesVoice *voice = &apu->voices[channel];
        uint8_t control = voice_register(apu, channel, VOICE_CONTROL);
        if (channel == NES_TRIANGLE)
            clock_linear_counter(voice, control);
        else
            clock_envelope(&voice->envelope, control);
        if (half_frame)
            clock_length(&voice->length);
        if (half_frame && channel <= NES_PULSE_2)
            clock_sweep(apu, channel);
    }
}

static uint64_t next_step_cycle(const NesApuState *apu) {
    return apu->sequence_began + step_cycles[apu->five_steps][apu->step];
}

static uint64_t next_sequencer_cycle(const NesApuState *apu) {
    return LESSER(next_step_cycle(apu), apu->restart_cycle ? apu->restart_cycle : NEVER);
}

/* With the IRQ inhibited, the flag still shows for two cycles. */
static void raise_frame_flag(Nes *nes) {
    NesApuState *apu = &nes->state.apu;
    if (!(apu->registers[FRAME_COUNTER] & FRAME_IRQ_INHIBIT))
        nes->state.cpu.irq |= IRQ_FRAME;
    else if (apu->step < FRAME_STEPS - 1)
        apu->flag_until = apu->cycle + 1;
}

static void run_sequencer(Nes *nes) {
    NesApuState *apu = &nes->state.apu;
    if (apu->cycle == next_step_cycle(apu)) {
        if (apu->step >= 3 && !apu->five_steps)
            raise_frame_flag(nes);
        if (apu->step != 3 && apu->step != 5)
            clock_voices(apu, apu->step % 3 == 1);
        if (++apu->step == FRAME_STEPS)
            apu->step = 0, apu->sequence_began = apu->cycle;
    }
    if (apu->cycle == apu->restart_cycle) {
        apu->restart_cycle = 0;
        apu->step = 0, apu->sequence_began = apu->cycle;
        apu->five_steps = apu->registers[FRAME_COUNTER] & FRAME_FIVE_STEPS;
        /* Two clocks within one APU cycle are one. */
        if (apu->five_steps && apu->cycle > apu->clocked_cycle + 1)
            clock_voices(apu, true);
    }
    for (int channel = 0; channel < VOICES; channel++)
        settle_length(&apu->voices[channel].length);
}

/* A fetch that has been asked for is dropped, unless it is past the cycle that halts the CPU. */
static void stop_sample(Nes *nes) {
    nes->state.apu.dmc.stop_cycle = nes->state.apu.dmc.bytes_left = 0;
    nes->state.dma.dmc &= !nes->state.dma.dmc_dummy;
    nes->state.dma.halt &= nes->state.dma.oam;
}

void apu_run(Nes *nes, uint64_t cycle) {
    NesApuState *apu = &nes->state.apu;
    for (bool more = true; more;) {
        uint64_t sequencer_cycle = next_sequencer_cycle(apu);
        more = sequencer_cycle <= cycle;
        apu->cycle = more ? sequencer_cycle : cycle;
        waves_run_pulses(nes, apu->cycle);
        waves_run_others(nes, apu->cycle);
        if (more)
            run_sequencer(nes);
    }
    if (apu->dmc.stop_cycle && apu->dmc.stop_cycle <= cycle)
        stop_sample(nes);
    if (apu->dmc.start_cycle && apu->dmc.start_cycle <= cycle) {
        apu->dmc.start_cycle = 0;
        apu_request_sample(nes);
    }
}

/* Enough for a register access: the frame counter and the DMC's requests are then up to date. */
static void run_due_events(Nes *nes) {
    if (nes->state.cpu.cycle >= nes->apu_event)
        apu_run(nes, nes->state.cpu.cycle);
}

uint64_t apu_next_event(const Nes *nes) {
    const NesApuState *apu = &nes->state.apu;
    const NesDmcState *dmc = &apu->dmc;
    uint64_t cycle = next_sequencer_cycle(apu);
    if (dmc->start_cycle)
        cycle = LESSER(cycle, dmc->start_cycle);
    if (dmc->stop_cycle)
        cycle = LESSER(cycle, dmc->stop_cycle);
    if (dmc->bytes_left > 0) {
        uint64_t empty =
            dmc->next + (uint64_t)(dmc->bits_left - 1) * waves_channel(apu, NES_DMC).period;
        cycle = LESSER(cycle, empty);
    }
    return cycle;
}

static void rewind_sample(NesApuState *apu) {
    apu->dmc.address = 0xC000 + 64 * apu->registers[DMC_ADDRESS];
    apu->dmc.bytes_left = 16 * apu->registers[DMC_LENGTH] + 1;
}

void apu_request_sample(Nes *nes) {
    const NesDmcState *dmc = &nes->state.apu.dmc;
    NesDmaState *dma = &nes->state.dma;
    if (!dmc->buffer_full && dmc->bytes_left > 0 && !dmc->start_cycle && !dma->dmc)
        dma->dmc = dma->halt = dma->dmc_dummy = true;
}

void apu_deliver_sample(Nes *nes, uint8_t value) {
    NesApuState *apu = &nes->state.apu;
    NesDmcState *dmc = &apu->dmc;
    run_due_events(nes);
    waves_run_others(nes, nes->state.cpu.cycle);
    if (dmc->bytes_left == 0)
        return;
    dmc->buffer = value;
    dmc->buffer_full = true;
    dmc->address = (dmc->address + 1) | PRG_ROM_START;
    if (--dmc->bytes_left > 0)
        return;
    if (apu->registers[DMC_CONTROL] & DMC_LOOP)
        rewind_sample(apu);
    else if (apu->registers[DMC_CONTROL] & DMC_IRQ)
        nes->state.cpu.irq |= IRQ_DMC;
    /* A sample that ends just before the buffer empties starts a fetch, and drops it at once. */
    if (dmc->bytes_left == 0 && dmc->bits_left == 1 && dmc->next <= nes->state.cpu.cycle + 2) {
        dmc->bytes_left = 1;
        dmc->stop_cycle = nes->state.cpu.cycle + 3;
    }
    schedule_apu_event(nes);
}

static void write_voice(NesApuState *apu, int channel, int which, uint8_t value) {
    NesVoice *voice = &apu->voices[channel];
    bool pulse = channel <= NES_PULSE_2;
    if (which == VOICE_CONTROL) {
        voice->length.next_halted = value & (channel == NES_TRIANGLE ? 0x80 : 0x20);
    } else if (which == VOICE_SWEEP) {
        voice->reload |= pulse;
    } else if (which == VOICE_PERIOD) {
        voice->period = (voice->period & 0x700) | value;
    } else {
        voice->period = (voice->period & 0xFF) | (value & 7) << 8;
        voice->envelope.restart = true;
        voice->reload |= channel == NES_TRIANGLE;
        if (pulse)
            voice->phase = 0;
        if (voice->length.enabled)
            voice->length.reload = lengths[value >> 3];
    }
    if (next_sequencer_cycle(apu) != apu->cycle + 1)
        settle_length(&voice->length);
}

static void write_enables(Nes *nes, uint8_t value) {
    NesApuState *apu = &nes->state.apu;
    for (int channel = 0; channel < VOICES; channel++) {
        NesLengthCounter *length = &apu->voices[channel].length;
        length->enabled = value >> channel & 1;
        if (!length->enabled)
            length->count = 0;
    }
    nes->state.cpu.irq &= ~IRQ_DMC;
    if (!(value >> NES_DMC & 1)) {
        if (!apu->dmc.stop_cycle)
            apu->dmc.stop_cycle = apu->cycle + 2 + apu->cycle % 2;
    } else if (apu->dmc.bytes_left == 0) {
        rewind_sample(apu);
        apu->dmc.start_cycle = apu->cycle + 2 + apu->cycle % 2;
    }
}

void apu_write(Nes *nes, int offset, uint8_t value) {
    NesApuState *apu = &nes->state.apu;
    run_due_events(nes);
    apu->cycle = nes->state.cpu.cycle;
    bool for_pulses = offset < 4 * NES_TRIANGLE;
    if (for_pulses || offset == CHANNEL_ENABLES)
        waves_run_pulses(nes, apu->cycle);
    if (!for_pulses)
        waves_run_others(nes, apu->cycle);
    apu->registers[offset] = value;
    if (offset < DMC_CONTROL) {
        write_voice(apu, offset / 4, offset % 4, value);
        return;
    }
    if (offset == DMC_LEVEL) {
        apu->dmc.level = value & 0x7F;
        return;
    }
    if (offset == DMC_CONTROL && !(value & DMC_IRQ)) {
        nes->state.cpu.irq &= ~IRQ_DMC;
    } else if (offset == CHANNEL_ENABLES) {
        write_enables(nes, value);
    } else if (offset == FRAME_COUNTER) {
        apu->restart_cycle = apu->cycle + 3 + apu->cycle % 2;
        if (value & FRAME_IRQ_INHIBIT)
            nes->state.cpu.irq &= ~IRQ_FRAME;
    }
    schedule_apu_event(nes);
}

uint8_t apu_status(const Nes *nes) {
    const NesApuState *apu = &nes->state.apu;
    uint8_t status = (apu->dmc.bytes_left > 0) << NES_DMC;
    for (int channel = 0; channel < VOICES; channel++)
        status |= (apu->voices[channel].length.count > 0) << channel;
    int flags = nes->state.cpu.irq | (nes->state.cpu.cycle < apu->flag_until ? IRQ_FRAME : 0);
    return status | (flags & (IRQ_FRAME | IRQ_DMC)) << 6;
}

/* A read clears the frame flag as the next get cycle begins. */
uint8_t apu_read_status(Nes *nes) {
    NesCpuState *cpu = &nes->state.cpu;
    run_due_events(nes);
    uint8_t status = apu_status(nes);
    if (cpu->irq & IRQ_FRAME)
        nes->state.apu.flag_until = cpu->cycle + 1 + cpu->cycle % 2;
    cpu->irq &= ~IRQ_FRAME;
    return status;
}

/* Reset silences the channels, and acts as if the frame counter's last mode had been written
 * ten cycles before the first instruction. */
void apu_reset(Nes *nes) {
    NesApuState *apu = &nes->state.apu;
    apu_write(nes, CHANNEL_ENABLES, 0);
    apu_write(nes, FRAME_COUNTER, apu->registers[FRAME_COUNTER] & FRAME_FIVE_STEPS);
    apu->restart_cycle -= 2;
    apu_write(nes, DMC_LEVEL, apu->dmc.level & 1);
    apu->voices[NES_TRIANGLE].phase = 0;
    nes->state.cpu.irq &= ~IRQ_FRAME;
}

void apu_power_on(Nes *nes) {
    NesApuState *apu = &nes->state.apu;
    for (int channel = 0; channel < VOICES; channel++)
        apu->voices[channel].next = 1;
    apu->voices[NES_NOISE].phase = 1;
    apu->dmc.bits_left = 8;
    apu->dmc.next = 1; /* it ticks on get cycles */
}
