#include "engine/nes/recording.h"

#include <stdlib.h>
#include <string.h>

/* How many inputs come before `frame`. */
static size_t count_before(const NesRecording *recording, uint64_t frame) {
    size_t low = 0, high = recording->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (recording->inputs[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void nes_recording_clear(NesRecording *recording) {
    free(recording->inputs);
    *recording = (NesRecording){0};
}

void nes_recording_add(NesRecording *recording, NesInput input) {
    size_t index = count_before(recording, (uint64_t)input.frame + 1);
    if (recording->count == recording->capacity) {
        recording->capacity = 2 * recording->capacity + 64;
        NesInput *inputs = realloc(recording->inputs, recording->capacity * sizeof input);
        if (!inputs)
            abort();
        recording->inputs = inputs;
    }
    NesInput *place = recording->inputs + index;
    memmove(place + 1, place, (recording->count++ - index) * sizeof input);
    *place = input;
}

void nes_recording_truncate(NesRecording *recording, uint32_t frame) {
    recording->count = count_before(recording, frame);
}

static uint8_t recorded_buttons(const NesRecording *recording, uint32_t frame, int pad) {
    for (size_t i = count_before(recording, (uint64_t)frame + 1); i-- > 0;)
        if (recording->inputs[i].pad == pad)
            return recording->inputs[i].buttons;
    return 0;
}

void nes_recording_capture(NesRecording *recording, const Nes *nes) {
    uint32_t frame = nes_time(nes).frame;
    for (int pad = 0; pad < NES_PADS; pad++)
        if (nes_pad(nes, pad) != recorded_buttons(recording, frame, pad))
            nes_recording_add(recording, (NesInput){frame, pad, nes_pad(nes, pad)});
}

void nes_recording_apply(const NesRecording *recording, Nes *nes) {
    uint32_t frame = nes_time(nes).frame;
    for (size_t i = count_before(recording, frame);
         i < recording->count && recording->inputs[i].frame == frame; i++) {
        const NesInput *input = &recording->inputs[i];
        if (input->pad == NES_INPUT_RESET)
            nes_reset(nes);
        else
            nes_set_pad(nes, input->pad, input->buttons);
    }
}
