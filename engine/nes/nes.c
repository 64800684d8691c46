/* A console's life: cartridges, power, frames and snapshots. */
#include "engine/nes/nes.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/nes/apu.h"
#include "engine/nes/bus.h"
#include "engine/nes/cpu.h"
#include "engine/nes/mapper.h"
#include "engine/nes/misuse.h"
#include "engine/nes/ppu.h"

enum { TRAINER_OFFSET = 0x1000 };

/* Any junk would do, but one public test ROM counts from $0224 without clearing it. Seed 0 is
 * chosen to have a 0 there, and in no byte below. */
enum { FIRST_SEED = 3414 };

/* What one real console's palette was found to hold at power-on. */
static const uint8_t power_on_palette[32] = {
    0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08, 0x24, 0x00, 0x00, 0x04, 0x2C,
    0x09, 0x01, 0x34, 0x03, 0x00, 0x04, 0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08,
};

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory)
        abort();
    return memory;
}

Nes *nes_new(void) {
    Nes *nes = allocate(sizeof *nes);
    picture_init(&nes->picture);
    synth_init(&nes->synth);
    nes_set_options(nes, (NesOptions){0});
    return nes;
}

void nes_free(Nes *nes) {
    if (nes)
        free(nes->file);
    free(nes);
}

/* Forgets all that was worked out from the state. */
static void forget_predictions(Nes *nes) {
    nes->picture.mixed = 0;
    nes->sprite_index.valid = false;
    nes->steady_until = 0;
    schedule_ppu_event(nes);
    schedule_apu_event(nes);
}

void nes_set_options(Nes *nes, NesOptions options) {
    int rate = options.sample_rate > 0 ? options.sample_rate : NES_DEFAULT_SAMPLE_RATE;
    if (options.no_sound || nes->options.no_sound)
        synth_restart(&nes->synth, nes->state.apu.cycle);
    synth_set_rate(&nes->synth, nes->state.apu.cycle, LESSER(rate, NES_MAX_SAMPLE_RATE));
    if (options.watch && !nes->options.watch && nes->state.cpu.cycle > CPU_RESET_CYCLES)
        misuse_start_late(nes);
    nes->options = options;
    forget_predictions(nes);
}

NesOptions nes_options(const Nes *nes) {
    return nes->options;
}

static void insert(Nes *nes, const uint8_t *bytes, const NesCartridgeInfo *info) {
    uint8_t *file = memcpy(allocate(info->file_size), bytes, info->file_size);
    free(nes->file);
    nes->file = file;
    nes->cartridge = *info;
    nes->mapper = mapper_find(info->mapper);
    nes->watches_a12 = nes->mapper->a12_rose;
    nes->prg = file + info->prg_offset;
    nes->chr = info->chr_size ? nes->prg + info->prg_size : nes->state.chr_ram;
}

NesLoadResult nes_load(Nes *nes, const uint8_t *bytes, size_t size, NesCartridgeInfo *info) {
    NesCartridgeInfo unwanted;
    info = info ? info : &unwanted;
    NesLoadResult result = nes_cartridge_inspect(bytes, size, info);
    if (result != NES_LOAD_OK)
        return result;
    insert(nes, bytes, info);
    memset(nes->state.prg_ram, 0, sizeof nes->state.prg_ram);
    nes->state.pads.four_score = info->four_score;
    nes_power_on(nes, (NesPower){0});
    return result;
}

bool nes_swap_cartridge(Nes *nes, const uint8_t *bytes, size_t size) {
    NesCartridgeInfo info;
    const NesCartridgeInfo *old = &nes->cartridge;
    if (nes_cartridge_inspect(bytes, size, &info) != NES_LOAD_OK || info.mapper != old->mapper ||
        info.prg_size != old->prg_size || info.chr_size != old->chr_size)
        return false;
    insert(nes, bytes, &info);
    mapper_map_all(nes);
    forget_predictions(nes);
    return true;
}

static void fill_memory(uint8_t *memory, size_t size, NesPower power, uint64_t *random) {
    if (power.filled) {
        memset(memory, power.fill, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        *random = *random * 6364136223846793005u + 1442695040888963407u;
        memory[i] = *random >> 56;
    }
}

/* Between calls from outside, the PPU and the APU are level with the CPU. */
static void catch_up(Nes *nes) {
    ppu_run(nes, nes->state.cpu.cycle * DOTS_PER_CYCLE);
    apu_run(nes, nes->state.cpu.cycle);
}

void nes_power_on(Nes *nes, NesPower power) {
    NesState *state = &nes->state;
    bool four_score = state->pads.four_score;
    memset(state, 0, offsetof(NesState, prg_ram));
    state->pads.four_score = four_score;
    state->frame.facts.lag = true;

    uint64_t random = (uint64_t)power.seed + FIRST_SEED;
    fill_memory(state->ram, sizeof state->ram, power, &random);
    fill_memory(state->ppu.vram, sizeof state->ppu.vram, power, &random);
    fill_memory(state->ppu.oam, sizeof state->ppu.oam, power, &random);
    fill_memory(state->chr_ram, nes->cartridge.chr_ram_size, power, &random);
    if (!nes->cartridge.battery)
        fill_memory(state->prg_ram, nes->cartridge.prg_ram_size, power, &random);
    if (nes->cartridge.trainer)
        memcpy(state->prg_ram + TRAINER_OFFSET, nes->file + NES_HEADER_SIZE, NES_TRAINER_SIZE);
    for (int address = 0; address < 256; address++)
        nes_poke_oam(nes, address, state->ppu.oam[address]);
    memcpy(state->ppu.palette, power_on_palette, sizeof power_on_palette);

    apu_power_on(nes);
    misuse_power_on(nes);
    if (nes->mapper->power_on)
        nes->mapper->power_on(nes);
    mapper_map_all(nes);
    synth_restart(&nes->synth, 0);
    state->ppu.starts_warm = power.warm;
    nes_reset(nes);
}

/* The cartridge has no reset line, so the mapper carries on. */
void nes_reset(Nes *nes) {
    nes->state.dma = (NesDmaState){0};
    ppu_reset(nes);
    forget_predictions(nes);
    apu_reset(nes);
    misuse_reset(nes);
    cpu_reset(nes);
    catch_up(nes);
    synth_restart(&nes->synth, nes->state.apu.cycle);
}

uint8_t *nes_battery_ram(Nes *nes, size_t *size) {
    *size = nes->cartridge.battery ? nes->cartridge.prg_ram_size : 0;
    return *size ? nes->state.prg_ram : NULL;
}

static void end_frame(Nes *nes) {
    NesFrameState *frame = &nes->state.frame;
    nes->state.ppu.frame_done = false;
    if (nes->options.watch)
        misuse_frame_ends(nes);
    frame->count++;
    frame->last_facts = frame->facts;
    frame->facts = (NesFrameFacts){.lag = true};
    if (!nes->options.no_sound)
        synth_end_frame(&nes->synth, nes->state.apu.cycle);
}

void nes_run_frame(Nes *nes) {
    while (!nes->state.ppu.frame_done) {
        cpu_hurry(nes);
        cpu_step(nes, NULL);
    }
    catch_up(nes);
    end_frame(nes);
}

void nes_step(Nes *nes, NesStep *step) {
    cpu_step(nes, step);
    catch_up(nes);
    if (step)
        step->frame_ended = nes->state.ppu.frame_done;
    if (nes->state.ppu.frame_done)
        end_frame(nes);
}

int nes_hurry(Nes *nes) {
    uint64_t began = nes->state.cpu.cycle;
    cpu_hurry(nes);
    catch_up(nes);
    return (int)(nes->state.cpu.cycle - began);
}

/* The first frame at whose end rendering is on, or 0 if there is none in the first second. */
static int first_picture(Nes *nes, NesPower power) {
    nes_power_on(nes, power);
    for (int frame = 1; frame <= 60; frame++) {
        nes_run_frame(nes);
        if (ppu_is_enabled(&nes->state.ppu))
            return frame;
    }
    return 0;
}

/* A picture in the first frame comes from an ignored write itself, which is no hang. */
bool nes_needs_warm_start(const uint8_t *bytes, size_t size) {
    Nes *nes = nes_new();
    nes_set_options(nes, (NesOptions){.no_picture = true, .no_sound = true});
    bool needed = nes_load(nes, bytes, size, NULL) == NES_LOAD_OK &&
                  first_picture(nes, (NesPower){0}) == 0 &&
                  first_picture(nes, (NesPower){.warm = true}) > 1;
    nes_free(nes);
    return needed;
}

void nes_set_pad(Nes *nes, int pad, uint8_t buttons) {
    assert(pad >= 0 && pad < NES_PADS);
    nes->state.pads.buttons[pad] = buttons;
}

void nes_set_four_score(Nes *nes, bool plugged_in) {
    nes->state.pads.four_score = plugged_in;
}

void nes_restore(Nes *nes, const NesState *state) {
    nes->state = *state;
    mapper_map_all(nes);
    forget_predictions(nes);
    synth_restart(&nes->synth, nes->state.apu.cycle);
}
