/* What the players did, frame by frame. With a power-on or a snapshot it gives the same run again.
 *
 * To record, set the pads and call nes_recording_capture before each frame. To replay, call
 * nes_recording_apply before each frame; when stepping, after each step that ends a frame. */
#pragma once

#include "engine/nes/nes.h"

enum { NES_INPUT_RESET = NES_PADS };

/* A change that takes effect when `frame` frames have ended. */
typedef struct {
    uint32_t frame;
    uint8_t pad; /* 0 to 3, or NES_INPUT_RESET */
    uint8_t buttons;
} NesInput;

/* In order of frame. All zero is an empty recording. */
typedef struct {
    NesInput *inputs;
    size_t count, capacity;
} NesRecording;

/* Frees the inputs and leaves the recording empty. */
void nes_recording_clear(NesRecording *recording);

/* Adds an input after all those of the same or an earlier frame. */
void nes_recording_add(NesRecording *recording, NesInput input);

/* Forgets the inputs of `frame` and later, for playing on from a rewind. */
void nes_recording_truncate(NesRecording *recording, uint32_t frame);

/* Adds each of the console's pads that differs from what the recording has at this frame. */
void nes_recording_capture(NesRecording *recording, const Nes *nes);

/* Makes the changes, resets included, that belong to the console's present frame. */
void nes_recording_apply(const NesRecording *recording, Nes *nes);
