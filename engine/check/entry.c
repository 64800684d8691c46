#include "engine/check/entry.h"

#include "engine/check/model.h"
#include "engine/cpu/opcodes.h"

const EntryState usual_entry_states[USUAL_ENTRY_STATES] = {
    {0x6B, 0xA7, 0x3D, FLAG_I, 0xF9, -1},
    {0xFF, 0xFF, 0xFF, FLAG_ALL, 0xFD, 0xFF},
    {0x00, 0x00, 0x00, 0, 0xE2, 0x00},
    {0x94, 0x58, 0xC2, FLAG_C | FLAG_N, 0x9B, -2},
};

static const struct {
    char name[2];
    uint8_t flag;
} registers[] = {{"A"},         {"X"},         {"Y"},         {"C", FLAG_C}, {"Z", FLAG_Z},
                 {"N", FLAG_N}, {"V", FLAG_V}, {"D", FLAG_D}, {"I", FLAG_I}, {"S"}};

static uint8_t flag_of(Source source) {
    return source >= SOURCE_A ? registers[source - SOURCE_A].flag : 0;
}

static int find_pin(const EntryState *entry, Source source) {
    int pin = 0;
    while (pin < entry->pin_count && entry->pins[pin].address != source)
        pin++;
    return pin;
}

uint8_t entry_get(const EntryState *entry, Source source) {
    switch (source) {
    case SOURCE_A: return entry->a;
    case SOURCE_X: return entry->x;
    case SOURCE_Y: return entry->y;
    case SOURCE_STACK: return entry->stack_pointer;
    default: break;
    }
    if (flag_of(source))
        return (entry->status & flag_of(source)) != 0;
    int pin = find_pin(entry, source);
    if (pin < entry->pin_count)
        return entry->pins[pin].value;
    if (entry->fill >= 0)
        return entry->fill;
    return scramble(source + ((uint32_t)-entry->fill << 16));
}

bool entry_set(EntryState *entry, Source source, uint8_t value) {
    switch (source) {
    case SOURCE_A: entry->a = value; return true;
    case SOURCE_X: entry->x = value; return true;
    case SOURCE_Y: entry->y = value; return true;
    case SOURCE_STACK: entry->stack_pointer = value; return true;
    default: break;
    }
    uint8_t flag = flag_of(source);
    if (flag) {
        entry->status = (entry->status & ~flag) | (value ? flag : 0);
        return true;
    }
    int pin = find_pin(entry, source);
    if (pin == ENTRY_MAX_PINS)
        return false;
    entry->pins[pin].address = source;
    entry->pins[pin].value = value;
    entry->pin_count = MAX(entry->pin_count, pin + 1);
    return true;
}

int source_lowest(Source source) {
    return source == SOURCE_STACK ? LOWEST_ENTRY_STACK : 0;
}

int source_highest(Source source) {
    return source == SOURCE_STACK ? HIGHEST_ENTRY_STACK : flag_of(source) ? 1 : 0xFF;
}

char *source_name(Source source) {
    return source >= SOURCE_A ? g_strdup(registers[source - SOURCE_A].name)
                              : g_strdup_printf("$%04X", source);
}

bool source_parse(const char *name, Source *source) {
    for (*source = SOURCE_A; *source < SOURCE_END; ++*source)
        if (g_ascii_strcasecmp(name, registers[*source - SOURCE_A].name) == 0)
            return true;
    int32_t address;
    if (*name != '$' || !value_parse(NULL, name, &address) || address >> 16)
        return false;
    *source = address;
    return true;
}
