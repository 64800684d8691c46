/* Junk that is added and taken away again, or EORed in twice, drops out. A proving run sees that by
 * keeping count of what each tagged value is made of. */
#pragma once

#include "engine/check/lanes/machine.h"

/* Whether it was noted for all these lanes, and with this value unless that is NULL. */
static bool mixture_holds(const Mixture *mixture, LaneSet lanes, const Plane *value) {
    LaneSet same =
        value ? lanes_and(mixture->lanes, lanes_equal(&mixture->value, value)) : mixture->lanes;
    return !lanes_any(lanes_without(lanes, same));
}

/* What `cell` is made of in the running lanes, as far as the ledger tells; and else just itself.
 * NULL when its lanes have no one tag, or the ledger is full. */
static const Mixture *look_up(Machine *machine, Ledger *ledger, const Cell *cell, bool by_value) {
    static const Mixture nothing;
    LaneSet lanes = machine->party.lanes;
    uint8_t tag;
    if (!lanes_meet(lanes, lanes_nonzero(cell->unknown)))
        return &nothing;
    if (!is_shared(machine, cell->tag, &tag) || !tag)
        return NULL;
    for (const Mixture *old = ledger->entries; old < ledger->entries + ledger->count; old++)
        if (old->tag == tag && mixture_holds(old, lanes, by_value ? cell->value : NULL))
            return old;
    if (ledger->count == MAX_MIXTURES)
        return NULL;
    Mixture *plain = &ledger->entries[ledger->count];
    *plain = (Mixture){*cell->value, lanes, tag};
    plain->parts[ledger->count++] = 1;
    return plain;
}

/* The tag for `value`, the result of an EOR, ADC or SBC with a known carry: 0 for no junk at all,
 * that of an earlier value made of the same parts, or else `fresh`. */
static uint8_t mix(Machine *machine, Mnemonic mnemonic, const Cell *a, const Cell *m,
                   const Plane *value, uint8_t fresh) {
    /* A tag holds whatever known amount is added, but not whatever is EORed in. */
    bool by_value = mnemonic == OP_EOR;
    Ledger *ledger = &machine->ledgers[by_value];
    const Mixture *one = look_up(machine, ledger, a, by_value);
    const Mixture *other = look_up(machine, ledger, m, by_value);
    if (!one || !other)
        return fresh;
    Mixture made = {*value, machine->party.lanes, fresh};
    uint8_t any = 0;
    for (int i = 0; i < MAX_MIXTURES; i++)
        any |= made.parts[i] = mnemonic == OP_EOR   ? one->parts[i] ^ other->parts[i]
                               : mnemonic == OP_ADC ? one->parts[i] + other->parts[i]
                                                    : one->parts[i] - other->parts[i];
    if (!any)
        return 0;
    for (const Mixture *old = ledger->entries; old < ledger->entries + ledger->count; old++)
        if (memcmp(old->parts, made.parts, sizeof made.parts) == 0 &&
            mixture_holds(old, made.lanes, by_value ? value : NULL))
            return old->tag;
    if (ledger->count < MAX_MIXTURES)
        ledger->entries[ledger->count++] = made;
    return fresh;
}
