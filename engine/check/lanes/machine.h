/* The state of 256 CPUs that run one program, and the order in which they take turns.
 *
 * Lanes with the same program counter and stack pointer form a party, and step together. A branch
 * may split a party. The deepest party, and then the one furthest back, goes first, which makes the
 * halves of an `if` or the stragglers of a loop meet again. */
#pragma once

#include "engine/check/lanes.h"
#include "engine/check/lanes/plane.h"

typedef struct {
    Plane value, unknown, tag;
} Storage;

/* A register, a flag or a byte of RAM. Its planes are borrowed until they are first written.
 *
 * `unknown` has the bits that may depend on the entry state, and is ZEROS when none do. A lane's
 * `tag`, unless 0, says that its value is one source's plus an amount that does not depend on that
 * state. That is how a register that was saved and restored is known to be kept. */
typedef struct {
    const Plane *value, *unknown, *tag;
    const Plane *initial;
    Storage *own;
    Source blame; /* one of the sources behind `unknown` */
    uint32_t run; /* the last one that used it */
} Cell;

/* As Place, and then the D and I flags, at their bits of the status register. */
enum { MODES = PLACE_V + 1, REGISTERS };
enum { TAG_STACK = REGISTERS + 1, TAG_FIRST_IN_RAM };

typedef struct {
    LaneSet lanes;
    uint32_t place; /* the stack pointer, above the program counter */
    int cycles;     /* each lane has taken these, and its own in `extra_cycles` */
    int slack;      /* at least the most of those */
} Party;

typedef struct {
    uint8_t held[2][LANES], shift[2][LANES], strobe[LANES];
} Pads;

enum { MAX_MIXTURES = 32 };

/* A tagged value as a sum, or an EOR, of earlier ones in its ledger and of something known. */
typedef struct {
    Plane value;
    LaneSet lanes;
    uint8_t tag, parts[MAX_MIXTURES]; /* how many times it has each */
} Mixture;

typedef struct {
    Mixture entries[MAX_MIXTURES];
    int count;
} Ledger;

typedef struct {
    Mask mask;             /* the lanes of `party`, unless `alone` */
    Plane extra_cycles[2]; /* low and high bytes */
    Party party;
    bool alone;          /* no other lane's state matters, so writes need no mask */
    uint32_t next_place; /* the party stops here, to let another go first */
    int waiting_count;
    LaneSet returned;

    const Subject *subject;
    const Instruction *instruction; /* the one being run */
    Start start;
    LaneOutcome *outcome;
    uint32_t run;
    int entry_stack, next_tag;
    bool stack_is_known, has_read_hardware;

    Cell registers[REGISTERS], fetched[2], ram[RAM_SIZE];
    uint16_t scattered[LANES]; /* an address for each lane */
    Party waiting[LANES + 1];  /* the next to go is last */
    Plane given_flags[4];
    Pads pads;
    Ledger ledgers[2]; /* of sums and of EORs */
    Sightings sightings;
} Machine;

INLINE uint16_t party_pc(const Party *party) {
    return party->place;
}

INLINE int party_stack(const Party *party) {
    return (int)(party->place >> 16);
}

INLINE void party_jump(Party *party, uint16_t pc) {
    party->place = (party->place & ~0xFFFFU) | pc;
}

INLINE bool is_tainted(const Cell *cell) {
    return cell->unknown != ZEROS;
}

INLINE Storage *storage_of(Cell *cell) {
    if (G_UNLIKELY(!cell->own))
        cell->own = g_aligned_alloc(1, sizeof(Storage), _Alignof(Storage));
    return cell->own;
}

/* Gives the running lanes of `*plane` their values from `source`. */
INLINE void write_plane(const Machine *machine, const Plane **plane, Plane *own,
                        const Plane *source) {
    const Plane *old = *plane;
    if (machine->alone) {
        FOR_EACH_VECTOR (v)
            own->vectors[v] = source->vectors[v];
    } else {
        FOR_EACH_VECTOR (v)
            own->vectors[v] = blend(&machine->mask, v, source->vectors[v], old->vectors[v]);
    }
    *plane = own;
}

/* The same, for a source that may be a splat. */
INLINE void assign_plane(const Machine *machine, const Plane **plane, Plane *own,
                         const Plane *source) {
    if (machine->alone && is_splat(source))
        *plane = source;
    else
        write_plane(machine, plane, own, source);
}

static void write_shadow(const Machine *machine, Cell *cell, const Plane *unknown, const Plane *tag,
                         Source blame) {
    Storage *own = storage_of(cell);
    assign_plane(machine, &cell->unknown, &own->unknown, unknown);
    if (cell->tag != tag)
        assign_plane(machine, &cell->tag, &own->tag, tag);
    if (unknown != ZEROS)
        cell->blame = blame;
    if (!is_splat(cell->unknown) && !lanes_any(lanes_nonzero(cell->unknown)))
        cell->unknown = cell->tag = ZEROS;
}

INLINE void clear_shadow(const Machine *machine, Cell *cell) {
    if (!is_tainted(cell))
        return;
    if (machine->alone)
        cell->unknown = cell->tag = ZEROS;
    else
        write_shadow(machine, cell, ZEROS, ZEROS, 0);
}

INLINE void write_known(const Machine *machine, Cell *cell, const Plane *value) {
    assign_plane(machine, &cell->value, &storage_of(cell)->value, value);
    clear_shadow(machine, cell);
}

INLINE void copy_cell(const Machine *machine, Cell *to, const Cell *from) {
    assign_plane(machine, &to->value, &storage_of(to)->value, from->value);
    if (is_tainted(from))
        write_shadow(machine, to, from->unknown, from->tag, from->blame);
    else
        clear_shadow(machine, to);
}

INLINE void set_known(Cell *cell, const Plane *value) {
    cell->value = cell->initial = value;
    cell->unknown = cell->tag = ZEROS;
}

INLINE void set_unset(const Machine *machine, Cell *cell, Source source, uint8_t value, int tag) {
    set_known(cell, &splats[value]);
    if (start_knows(&machine->start, source))
        return;
    cell->unknown = ONES;
    cell->tag = &splats[tag];
    cell->blame = source;
}

/* 0 when they have run out. */
INLINE uint8_t new_tag(Machine *machine) {
    return machine->next_tag <= UINT8_MAX ? machine->next_tag++ : 0;
}

static void first_use(Machine *machine, uint16_t address) {
    machine->ram[address].run = machine->run;
    set_unset(machine, &machine->ram[address], address, entry_get(&machine->start.entry, address),
              new_tag(machine));
}

INLINE Cell *ram_cell(Machine *machine, uint16_t address) {
    if (machine->ram[address].run != machine->run)
        first_use(machine, address);
    return &machine->ram[address];
}

/* A cell that every lane that matters is about to overwrite, so that its old value does not. */
INLINE Cell *ram_cell_to_write(Machine *machine, uint16_t address) {
    Cell *cell = &machine->ram[address];
    if (cell->run != machine->run && machine->alone) {
        cell->run = machine->run;
        set_known(cell, ZEROS);
    }
    return ram_cell(machine, address);
}

static void add_doubt(Machine *machine, int kind, LaneSet lanes, Source blame) {
    doubt_add(&machine->outcome->doubts[kind], lanes, blame);
    machine->outcome->unsure = lanes_or(machine->outcome->unsure, lanes);
}

/* Notes that what these lanes do next may depend on the entry state. */
INLINE void suspect(Machine *machine, LaneSet lanes, Source blame) {
    add_doubt(machine, DOUBT_ALL, lanes, blame);
}

INLINE void need_known(Machine *machine, const Cell *cell) {
    if (is_tainted(cell))
        suspect(machine, lanes_and(machine->party.lanes, lanes_nonzero(cell->unknown)),
                cell->blame);
}

/* Takes lanes out of the running party, which then yields so that its mask is made again. */
INLINE void leave(Machine *machine, LaneSet lanes) {
    machine->party.lanes = lanes_without(machine->party.lanes, lanes);
    machine->next_place = 0;
}

static void fail(Machine *machine, LaneSet lanes, Fault fault, uint16_t address) {
    if (!lanes_any(lanes))
        return;
    machine->outcome->broke = lanes_or(machine->outcome->broke, lanes);
    machine->outcome->fault = fault;
    machine->outcome->fault_address = address;
    leave(machine, lanes);
}

/* Whether the running lanes all have one value, which is then in `*value`. */
INLINE bool is_shared(const Machine *machine, const Plane *plane, uint8_t *value) {
    if (is_splat(plane)) {
        *value = plane->lanes[0];
        return true;
    }
    *value = plane->lanes[lanes_first(&machine->party.lanes)];
    return !lanes_any(lanes_without(machine->party.lanes, lanes_equal(plane, &splats[*value])));
}

/* `slack` is at least the most extra cycles that any of the lanes then has. */
INLINE void add_cycles(Machine *machine, const LaneSet *lanes, int cycles, int slack) {
    Mask mask;
    mask_set(&mask, lanes);
    Plane *low = &machine->extra_cycles[0], *high = &machine->extra_cycles[1];
    if (slack > UINT8_MAX) {
        FOR_EACH_VECTOR (v) {
            byte carry = WHERE((byte)(low->vectors[v] + splat(cycles)) < low->vectors[v]);
            high->vectors[v] += blend(&mask, v, splat(cycles >> 8) - carry, splat(0));
        }
    }
    FOR_EACH_VECTOR (v)
        low->vectors[v] += blend(&mask, v, splat(cycles), splat(0));
}

INLINE int lane_cycles(const Machine *machine, int lane) {
    return machine->party.cycles + machine->extra_cycles[0].lanes[lane] +
           (machine->extra_cycles[1].lanes[lane] << 8);
}

/* The running lanes that have taken more than `cycles`. */
INLINE LaneSet lanes_slower_than(const Machine *machine, int cycles) {
    int extra = cycles - machine->party.cycles;
    if (extra < 0 || extra >= machine->party.slack)
        return extra < 0 ? machine->party.lanes : (LaneSet){0};
    const Plane *low = &machine->extra_cycles[0], *high = &machine->extra_cycles[1];
    return lanes_and(machine->party.lanes,
                     LANES_WHERE(v, WHERE(high->vectors[v] > splat(extra >> 8)) |
                                        (WHERE(high->vectors[v] == splat(extra >> 8)) &
                                         WHERE(low->vectors[v] > splat(extra)))));
}

INLINE void merge(Machine *machine, Party *into, const Party *party) {
    int ahead = party->cycles - into->cycles;
    if (ahead > 0) {
        into->slack = MAX(into->slack, party->slack + ahead);
        add_cycles(machine, &party->lanes, ahead, into->slack);
    } else {
        into->slack = MAX(into->slack - ahead, party->slack);
        into->cycles = party->cycles;
        if (ahead)
            add_cycles(machine, &into->lanes, -ahead, into->slack);
    }
    into->lanes = lanes_or(into->lanes, party->lanes);
}

static void park(Machine *machine, const Party *party) {
    if (!lanes_any(party->lanes))
        return;
    Party *waiting = machine->waiting;
    int at = machine->waiting_count;
    while (at > 0 && waiting[at - 1].place < party->place)
        at--;
    if (at > 0 && waiting[at - 1].place == party->place) {
        merge(machine, &waiting[at - 1], party);
        return;
    }
    for (int i = machine->waiting_count++; i > at; i--)
        waiting[i] = waiting[i - 1];
    waiting[at] = *party;
}

/* Sends some of the running lanes to `pc`, to go on when it is their turn. */
INLINE void split_off(Machine *machine, LaneSet lanes, uint16_t pc, int more_cycles) {
    Party party = {lanes, machine->party.place, machine->party.cycles + more_cycles,
                   machine->party.slack};
    party_jump(&party, pc);
    park(machine, &party);
    leave(machine, lanes);
}

INLINE bool resume(Machine *machine) {
    if (!machine->waiting_count)
        return false;
    int others = --machine->waiting_count;
    machine->party = machine->waiting[others];
    machine->next_place = others ? machine->waiting[others - 1].place : UINT32_MAX;
    machine->alone = !others && !lanes_any(machine->returned);
    if (!machine->alone)
        mask_set(&machine->mask, &machine->party.lanes);
    return true;
}
