#include "engine/check/survey_results.h"

static bool is_read_after(const Replay *replay, int index, Place place) {
    for (int i = index + 1; i < (int)replay->steps->len; i++) {
        const Opcode *opcode = replay_step(replay, i)->opcode;
        if (opcode_reads(opcode, place))
            return true;
        if (opcode_sets(opcode, place))
            break;
    }
    return false;
}

static bool is_index(const Replay *replay, Place place) {
    for (int i = 0; i < (int)replay->steps->len; i++) {
        const Opcode *opcode = replay_step(replay, i)->opcode;
        if (opcode->mode > MODE_ZERO_PAGE && opcode->mode != MODE_ABSOLUTE &&
            opcode_reads(opcode, place))
            return true;
    }
    return false;
}

/* Most instructions set flags in passing, so only one that sets nothing else leaves a flag as a
 * result. And a load that is made for its flags has been used. */
static bool leaves_unused(const Replay *replay, int index, Place place) {
    const Opcode *opcode = replay_step(replay, index)->opcode;
    if (place == PLACE_X || place == PLACE_Y)
        return !is_read_after(replay, index, place) &&
               !(opcode_reads(opcode, place) && is_index(replay, place));
    for (Place other = PLACE_A; other <= PLACE_V; other++)
        if (opcode_sets(opcode, other) &&
            (is_read_after(replay, index, other) || (place > PLACE_Y && other <= PLACE_Y)))
            return false;
    return opcode->access != ACCESS_MODIFY || opcode->mode == MODE_ACCUMULATOR;
}

static void note_value(Results *results, SurveyItem *item, int at, uint8_t value) {
    if (!results->left[at])
        results->left[at] = (int16_t)(value + 1);
    item->varies |= results->left[at] != value + 1;
}

static void add_registers(Results *results, Survey *survey, const Replay *replay) {
    for (Place place = PLACE_A; place <= PLACE_V; place++) {
        int last = replay_last_setter(replay, (int)replay->steps->len, place);
        note_value(results, &survey->items[place], RAM_SIZE + place,
                   registers_get(&replay->registers, place));
        results->set[place] += last >= 0;
        results->bytes_set[place] += last >= 0;
        results->unused[place] += last >= 0 && leaves_unused(replay, last, place);
    }
}

void results_add_run(Results *results, Survey *survey, const int *item_at, const Replay *replay) {
    results->runs++;
    add_registers(results, survey, replay);
    bool written[RAM_SIZE] = {0}, unread[RAM_SIZE] = {0};
    for (int i = 0; i < (int)replay->steps->len; i++) {
        const ReplayStep *step = replay_step(replay, i);
        const uint16_t reads[] = {step->address, step->pointer, step->pointer + 1};
        for (size_t k = 0; k < G_N_ELEMENTS(reads); k++)
            if (reads[k] < RAM_SIZE && step_reads(step, reads[k]))
                unread[reads[k]] = false;
        if (step->address < RAM_SIZE && step_writes(step, step->address))
            written[step->address] = unread[step->address] = true;
    }
    uint64_t set = 0, unused = 0;
    for (int address = 0; address < RAM_SIZE; address++) {
        int index = item_at[address];
        if (!written[address] || index < 0)
            continue;
        note_value(results, &survey->items[index], address, replay->memory[address]);
        results->bytes_set[index]++;
        set |= UINT64_C(1) << index;
        unused |= (uint64_t)unread[address] << index;
    }
    for (int i = 0; i < survey->item_count; i++) {
        results->set[i] += (int)(set >> i & 1);
        results->unused[i] += (int)(unused >> i & 1);
    }
}

void results_settle(const Results *results, Survey *survey) {
    for (int i = 0; i < survey->item_count; i++) {
        SurveyItem *item = &survey->items[i];
        /* A flag that answers a question is often set on purpose for one of the answers only. */
        int one_in = item->place <= PLACE_Y ? 2 : item->place <= PLACE_V ? 20 : 4;
        item->always_written = results->bytes_set[i] == results->runs * item->size;
        item->left_unused = results->unused[i] && results->unused[i] * one_in >= results->set[i];
    }
}
