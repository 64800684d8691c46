/* The instructions that compute: their values, and which bits of those the entry state can reach.
 */
#pragma once

#include "engine/check/lanes/mixtures.h"

typedef struct {
    Plane result, n, v, z, c;
} Computed;

/* `a` is the register and `m` the operand. An instruction that modifies has only `m`. */
INLINE byte compute_vector(Mnemonic mnemonic, AluFlags *flags, byte a, byte m) {
    switch (mnemonic) {
    case OP_AND: return alu_load(flags, a & m);
    case OP_ORA: return alu_load(flags, a | m);
    case OP_EOR: return alu_load(flags, a ^ m);
    case OP_ADC: return alu_add(flags, a, m);
    case OP_SBC: return alu_subtract(flags, a, m);
    case OP_CMP: return alu_compare(flags, a, m);
    case OP_BIT: alu_bit(flags, a, m); return flags->z;
    case OP_INC: return alu_load(flags, m + 1);
    case OP_DEC: return alu_load(flags, m - 1);
    case OP_ASL: return alu_shift_left(flags, m);
    case OP_LSR: return alu_shift_right(flags, m);
    case OP_ROL: return alu_rotate_left(flags, m);
    case OP_ROR: return alu_rotate_right(flags, m);
    default: g_assert_not_reached();
    }
}

/* A value with the bits of it that are unknown. */
typedef struct {
    byte value, unknown, tag;
} Doubtful;

INLINE Doubtful doubtful(const Cell *cell, int v) {
    return (Doubtful){cell->value->vectors[v], cell->unknown->vectors[v], cell->tag->vectors[v]};
}

/* A bit of a sum is known where it is in both addends, and the least and the greatest sums that
 * they allow agree on it. */
INLINE byte unknown_of_sum(AluFlags *unknown, Doubtful a, Doubtful m, Doubtful carry) {
    AluFlags least = {.c = carry.value & ~carry.unknown}, most = {.c = carry.value | carry.unknown};
    byte differs = alu_add(&least, a.value & ~a.unknown, m.value & ~m.unknown) ^
                   alu_add(&most, a.value | a.unknown, m.value | m.unknown);
    unknown->c = (least.c ^ most.c) & 0x80;
    unknown->v = alu_load(unknown, differs | a.unknown | m.unknown);
    return unknown->v;
}

/* Returns the result's unknown bits, and sets those of the flags and the result's tag. */
INLINE byte unknown_of(Mnemonic mnemonic, AluFlags *unknown, byte *tag, Doubtful a, Doubtful m,
                       Doubtful carry) {
    if (mnemonic == OP_EOR || mnemonic == OP_SBC || mnemonic == OP_CMP) {
        /* Whatever a value is, it cancels itself. */
        byte differ = WHERE(a.tag == 0) | WHERE(a.tag != m.tag) | WHERE(a.value != m.value);
        a.unknown &= differ;
        m.unknown &= differ;
    }
    byte sure_carry = WHERE((carry.unknown & 0x80) == 0);
    byte both = a.unknown & m.unknown;
    byte of_and = both | (a.unknown & m.value) | (m.unknown & a.value);
    Doubtful inverse = {~m.value, m.unknown}, one = {splat(0x80)}, none = {0};
    *tag = splat(0);
    switch (mnemonic) {
    case OP_AND: return alu_load(unknown, of_and);
    case OP_ORA: return alu_load(unknown, both | (a.unknown & ~m.value) | (m.unknown & ~a.value));
    case OP_EOR: return alu_load(unknown, a.unknown | m.unknown);
    case OP_BIT: alu_bit(unknown, m.unknown, m.unknown); return unknown->z = of_and;
    case OP_ADC:
        *tag = sure_carry & ((a.tag & WHERE(m.unknown == 0)) | (m.tag & WHERE(a.unknown == 0)));
        return unknown_of_sum(unknown, a, m, carry);
    case OP_SBC:
        *tag = sure_carry & a.tag & WHERE(m.unknown == 0) & WHERE(a.unknown != 0);
        return unknown_of_sum(unknown, a, inverse, carry);
    case OP_CMP: return unknown_of_sum(unknown, a, inverse, one);
    case OP_INC: *tag = m.tag; return unknown_of_sum(unknown, m, none, one);
    case OP_DEC: *tag = m.tag; return unknown_of_sum(unknown, m, (Doubtful){splat(0xFF)}, none);
    default:
        unknown->c = carry.unknown;
        return compute_vector(mnemonic, unknown, a.unknown, m.unknown);
    }
}

INLINE bool reads_carry(Mnemonic mnemonic) {
    return mnemonic == OP_ADC || mnemonic == OP_SBC || mnemonic == OP_ROL || mnemonic == OP_ROR;
}

INLINE void keep_vector(Computed *computed, int v, byte result, const AluFlags *flags) {
    computed->result.vectors[v] = result;
    computed->n.vectors[v] = flags->n;
    computed->v.vectors[v] = flags->v;
    computed->z.vectors[v] = flags->z;
    computed->c.vectors[v] = flags->c;
}

static void write_flag_shadows(Machine *machine, uint8_t live, const Computed *unknown,
                               Source blame) {
    Cell *registers = machine->registers;
    if (live & FLAG_N)
        write_shadow(machine, &registers[PLACE_N], &unknown->n, ZEROS, blame);
    if (live & FLAG_V)
        write_shadow(machine, &registers[PLACE_V], &unknown->v, ZEROS, blame);
    if (live & FLAG_Z)
        write_shadow(machine, &registers[PLACE_Z], &unknown->z, ZEROS, blame);
    if (live & FLAG_C)
        write_shadow(machine, &registers[PLACE_C], &unknown->c, ZEROS, blame);
}

/* Gives a proving run's result a tag in every lane where it is unknown, or finds that it is known.
 */
static void follow_mixture(Machine *machine, Mnemonic mnemonic, const Cell *a, const Cell *m,
                           Computed *unknown, Plane *tag) {
    const Cell *carry = &machine->registers[PLACE_C];
    uint8_t fresh = new_tag(machine), found = fresh;
    if (!fresh)
        return;
    bool adds = (mnemonic == OP_ADC || mnemonic == OP_SBC) &&
                !lanes_meet(machine->party.lanes, LANES_WHERE(v, carry->unknown->vectors[v]));
    if (adds || mnemonic == OP_EOR) {
        Plane value;
        for (int v = 0; v < VECTORS; v++)
            value.vectors[v] = compute_vector(mnemonic, &(AluFlags){.c = carry->value->vectors[v]},
                                              a->value->vectors[v], m->value->vectors[v]);
        found = mix(machine, mnemonic, a, m, &value, fresh);
    }
    if (!found)
        unknown->result = unknown->n = unknown->z = *ZEROS;
    for (int v = 0; v < VECTORS; v++) {
        byte own = tag->vectors[v];
        tag->vectors[v] =
            WHERE(unknown->result.vectors[v] != 0) & (own | (WHERE(own == 0) & splat(found)));
    }
}

/* Sets the shadows of what an instruction writes, before it has changed any value. */
static void spread_doubt(Machine *machine, Mnemonic mnemonic, uint8_t live, Cell *to, const Cell *a,
                         const Cell *m) {
    const Cell *carry = &machine->registers[PLACE_C];
    Computed unknown;
    Plane tag;
    for (int v = 0; v < VECTORS; v++) {
        AluFlags flags = {0};
        byte result = unknown_of(mnemonic, &flags, &tag.vectors[v], doubtful(a, v), doubtful(m, v),
                                 doubtful(carry, v));
        keep_vector(&unknown, v, result, &flags);
    }
    if (to && machine->start.proof)
        follow_mixture(machine, mnemonic, a, m, &unknown, &tag);
    /* A flag has the fewest values to try. */
    Source blame = (reads_carry(mnemonic) && is_tainted(carry) ? carry
                    : is_tainted(m)                            ? m
                                                               : a)
                       ->blame;
    if (to)
        write_shadow(machine, to, &unknown.result, &tag, blame);
    write_flag_shadows(machine, live, &unknown, blame);
}

INLINE void write_result(const Machine *machine, Cell *cell, const Plane *value, bool is_sure) {
    write_plane(machine, &cell->value, &storage_of(cell)->value, value);
    if (is_sure)
        clear_shadow(machine, cell);
}

INLINE void write_flags(Machine *machine, uint8_t live, const Computed *computed, bool is_sure) {
    Cell *registers = machine->registers;
    if (live & FLAG_N)
        write_result(machine, &registers[PLACE_N], &computed->n, is_sure);
    if (live & FLAG_V)
        write_result(machine, &registers[PLACE_V], &computed->v, is_sure);
    if (live & FLAG_Z)
        write_result(machine, &registers[PLACE_Z], &computed->z, is_sure);
    if (live & FLAG_C)
        write_result(machine, &registers[PLACE_C], &computed->c, is_sure);
}

INLINE uint8_t flags_set_by(Mnemonic mnemonic) {
#define FLAGS_CASE(name, text, access, read, written) [OP_##name] = (written),
    static const uint8_t flags[] = {MNEMONIC_TABLE(FLAGS_CASE)};
#undef FLAGS_CASE
    return flags[mnemonic];
}

INLINE void write_splat(Cell *cell, byte value) {
    cell->value = &splats[value[0]];
    cell->unknown = cell->tag = ZEROS;
}

/* What is made only of inputs that do not run across the lanes is the same in all of them. */
INLINE void compute_once(Machine *machine, Mnemonic mnemonic, uint8_t live, Cell *to,
                         const Plane *a, const Plane *m) {
    Cell *registers = machine->registers;
    AluFlags flags = {.c = registers[PLACE_C].value->vectors[0]};
    byte result = compute_vector(mnemonic, &flags, a->vectors[0], m->vectors[0]);
    if (to)
        write_splat(to, result);
    if (live & FLAG_N)
        write_splat(&registers[PLACE_N], flags.n);
    if (live & FLAG_V)
        write_splat(&registers[PLACE_V], flags.v);
    if (live & FLAG_Z)
        write_splat(&registers[PLACE_Z], flags.z);
    if (live & FLAG_C)
        write_splat(&registers[PLACE_C], flags.c);
}

/* `to` is NULL for an instruction that sets only flags. */
INLINE void compute(Machine *machine, Mnemonic mnemonic, uint8_t live, Cell *to, const Cell *a,
                    const Cell *m) {
    const Cell *carry = &machine->registers[PLACE_C];
    live &= flags_set_by(mnemonic);
    bool is_sure =
        !is_tainted(a) && !is_tainted(m) && !(reads_carry(mnemonic) && is_tainted(carry));
    if (G_UNLIKELY(!is_sure))
        spread_doubt(machine, mnemonic, live, to, a, m);
    const Plane *first = a->value, *second = m->value, *third = carry->value;
    if (is_sure && machine->alone && is_splat(first) && is_splat(second) &&
        (!reads_carry(mnemonic) || is_splat(third))) {
        compute_once(machine, mnemonic, live, to, first, second);
        return;
    }
    Computed computed;
    FOR_EACH_VECTOR (v) {
        AluFlags flags = {.c = third->vectors[v]};
        byte result = compute_vector(mnemonic, &flags, first->vectors[v], second->vectors[v]);
        keep_vector(&computed, v, result, &flags);
    }
    if (to)
        write_result(machine, to, &computed.result, is_sure);
    write_flags(machine, live, &computed, is_sure);
}

/* A load or a transfer. */
static void move(Machine *machine, uint8_t live, Cell *to, const Cell *from) {
    copy_cell(machine, to, from);
    if (!live)
        return;
    Cell untagged = {from->value, from->unknown, ZEROS, .blame = from->blame};
    if (live & FLAG_N)
        copy_cell(machine, &machine->registers[PLACE_N], &untagged);
    if (live & FLAG_Z)
        copy_cell(machine, &machine->registers[PLACE_Z], &untagged);
}

/* In bit 7: whether a flag is set, and whether that is unknown. */
INLINE byte flag_is_set(const Cell *flag, Place place, int v) {
    return place == PLACE_Z ? WHERE(flag->value->vectors[v] == 0) : flag->value->vectors[v];
}

INLINE byte flag_is_unknown(const Cell *flag, Place place, int v) {
    byte unknown = flag->unknown->vectors[v];
    return place == PLACE_Z ? WHERE(unknown != 0) & WHERE((flag->value->vectors[v] & ~unknown) == 0)
                            : unknown;
}

/* The byte that php pushes, in `cell`. */
static void pack_status(Machine *machine, Cell *cell) {
    const Cell *registers = machine->registers;
    const Cell *n = &registers[PLACE_N], *overflow = &registers[PLACE_V], *z = &registers[PLACE_Z];
    const Cell *c = &registers[PLACE_C], *modes = &registers[MODES];
    Storage *own = storage_of(cell);
    set_known(cell, &own->value);
    for (int v = 0; v < VECTORS; v++) {
        AluFlags flags = {n->value->vectors[v], overflow->value->vectors[v], z->value->vectors[v],
                          c->value->vectors[v]};
        AluFlags unknown = {n->unknown->vectors[v], overflow->unknown->vectors[v],
                            ~flag_is_unknown(z, PLACE_Z, v), c->unknown->vectors[v]};
        own->value.vectors[v] = alu_pack(&flags) | modes->value->vectors[v] | FLAG_B | FLAG_U;
        own->unknown.vectors[v] = alu_pack(&unknown) | modes->unknown->vectors[v];
    }
    for (const Cell *flag = modes; flag >= c; flag--)
        if (is_tainted(flag)) {
            cell->unknown = &own->unknown;
            cell->blame = flag->blame;
        }
}

static void unpack_status(Machine *machine, const Cell *from) {
    Computed values, unknown;
    for (int v = 0; v < VECTORS; v++) {
        AluFlags flags;
        byte status = from->value->vectors[v], doubt = from->unknown->vectors[v];
        alu_unpack(&flags, status);
        keep_vector(&values, v, status & (FLAG_D | FLAG_I), &flags);
        flags = (AluFlags){doubt & 0x80, (doubt + doubt) & 0x80, doubt & FLAG_Z, doubt << 7};
        keep_vector(&unknown, v, doubt & (FLAG_D | FLAG_I), &flags);
    }
    write_flags(machine, FLAG_ALL, &values, !is_tainted(from));
    write_result(machine, &machine->registers[MODES], &values.result, !is_tainted(from));
    if (!is_tainted(from))
        return;
    write_flag_shadows(machine, FLAG_ALL, &unknown, from->blame);
    write_shadow(machine, &machine->registers[MODES], &unknown.result, ZEROS, from->blame);
}

static void set_mode(Machine *machine, uint8_t flag, bool on) {
    Cell *modes = &machine->registers[MODES];
    Plane value, unknown;
    for (int v = 0; v < VECTORS; v++) {
        value.vectors[v] = (modes->value->vectors[v] & splat(~flag)) | splat(on ? flag : 0);
        unknown.vectors[v] = modes->unknown->vectors[v] & splat(~flag);
    }
    write_result(machine, modes, &value, false);
    write_shadow(machine, modes, &unknown, ZEROS, modes->blame);
}
