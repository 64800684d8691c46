/* Segments into memory areas, and memory areas into files. */
#include "engine/asm/linker.h"

enum { HIGHEST_ADDRESS = 0x1000000, LARGEST_ALIGNMENT = 0x10000 };

static uint32_t value_of(Linker *linker, Attribute attribute, int64_t lowest, int64_t highest) {
    linker->build->statement = attribute.place;
    int64_t value = attribute.given ? linker_evaluate(linker, attribute.expr) : lowest;
    if (value < lowest || value > highest)
        BUILD_FAIL(linker->build, attribute.place, "range", NULL,
                   _("this is %lld, but must be from %lld to %lld"), (long long)value,
                   (long long)lowest, (long long)highest);
    return value;
}

static void refuse_unknown_segment(Linker *linker, const Section *section) {
    Build *build = linker->build;
    const char *name = section->entry.name->text;
    Speller speller = {name};
    GString *known = g_string_new(NULL);
    for (uint32_t i = 0; i < linker->segments.count && known->len < 400; i++) {
        const char *other = ((Segment *)linker->segments.items[i])->entry.name->text;
        speller_offer(&speller, other);
        g_string_append_printf(known, "%s%s", i ? ", " : "", other);
    }
    const char *list = build_adopt(build, g_string_free(known, FALSE));
    const char *fix = speller_fix(build, &speller, _("use one of those, or add it to the config"));
    BUILD_ERROR(build, section->place, "unknown-segment", fix,
                _("the memory layout has no segment \"%s\"; it has %s"), name, list);
}

static void add_section(Linker *linker, Section *section) {
    Build *build = linker->build;
    Segment *segment = entry_find(&linker->segment_table, NULL, section->entry.name);
    if (!segment) {
        segment = BUILD_NEW(build, Segment);
        *segment = (Segment){.entry.name = section->entry.name, .placed = true};
        entry_add(build, &linker->segment_table, &segment->entry);
    }
    if (!segment->load && section->size && !segment->size)
        refuse_unknown_segment(linker, section);
    if (segment->sections.count && ((Section *)segment->sections.items[0])->width != section->width)
        BUILD_ERROR(build, section->place, "segment-conflict",
                    _("write `: zeropage` after its name in every file, or in none"),
                    _("segment \"%s\" is declared both in and outside the zero page"),
                    section->entry.name->text);
    uint64_t alignment = alignment_combine(MAX(segment->alignment, 1), section->alignment);
    if (alignment > LARGEST_ALIGNMENT)
        BUILD_FAIL(build, section->aligned_at, "range", NULL,
                   _("this segment's alignments cannot all be met within 65,536 bytes"));
    segment->alignment = alignment;
    section->segment = segment;
    section->padding = alignment_padding(segment->size, section->alignment);
    section->segment_offset = segment->size + section->padding;
    segment->size = section->segment_offset + section->size;
    pointer_list_add(build, &segment->sections, section);
}

/* The statement whose bytes reach `offset` in a segment, or else its config entry. */
static Place place_at(const Segment *segment, int64_t offset) {
    for (uint32_t i = 0; i < segment->sections.count; i++) {
        const Section *section = segment->sections.items[i];
        for (const Piece *piece = section->module->pieces; piece; piece = piece->next)
            if (piece->section == section &&
                section->segment_offset + piece->offset + piece->size > offset)
                return piece->place;
    }
    return segment->place;
}

static void refuse_overflow(Linker *linker, const Area *area, const Segment *segment,
                            int64_t address, int64_t end) {
    Build *build = linker->build;
    int64_t excess = address + segment->size - end, room = MAX(end - address, 0);
    const char *fix = _("make it smaller, or move some of it to another segment");
    if (segment->kind == SEGMENT_ZERO_PAGE)
        fix = area->address + area->length < 0x100
                  ? _("this layout gives only part of the zero page: use a config that gives all "
                      "256 bytes, or move some variables to \"BSS\"")
                  : _("keep pointers here, and move other variables to \"BSS\"");
    BUILD_ERROR(
        build, place_at(segment, room), "segment-overflow", fix,
        g_dngettext(
            GETTEXT_PACKAGE,
            "segment \"%s\" is %lld byte too large: it needs %u, and `%s` has room for %lld",
            "segment \"%s\" is %lld bytes too large: it needs %u, and `%s` has room for %lld",
            excess),
        segment->entry.name->text, (long long)excess, segment->size, area->entry.name->text,
        (long long)room);
    if (!linker->config->built_in)
        build_note(build, area->place, _("it is defined here"));
    build_stop(build);
}

static void define(Linker *linker, const Entry *owner, Place place, const char *what,
                   int64_t value) {
    Name *name =
        name_of(linker->build, build_format(linker->build, "__%s_%s__", owner->name->text, what));
    linker_export(linker, linker_define(linker, name, expr_number(value), place));
}

static void check_alignment(Linker *linker, const Segment *segment) {
    for (uint32_t i = 0; i < segment->sections.count; i++) {
        const Section *section = segment->sections.items[i];
        if (segment->address % section->alignment)
            BUILD_WARN(linker->build, section->aligned_at, "misaligned-segment",
                       build_format(linker->build,
                                    _("give the segment `align = %u` in the linker config"),
                                    segment->alignment),
                       _(".align counts from the start of segment \"%s\", which is at $%04X"),
                       segment->entry.name->text, segment->address);
    }
}

/* Where the segment goes in this area, when what came before it ends at `next`. */
static int64_t choose_address(Linker *linker, const Area *area, const Segment *segment,
                              const Segment *before, int64_t next) {
    if (segment->run != area)
        return next +
               alignment_padding(next, value_of(linker, segment->align_load, 1, LARGEST_ALIGNMENT));
    if (!segment->start.given && !segment->offset.given)
        return next +
               alignment_padding(next, value_of(linker, segment->align, 1, LARGEST_ALIGNMENT));
    int64_t address = segment->start.given
                          ? value_of(linker, segment->start, 0, HIGHEST_ADDRESS)
                          : value_of(linker, segment->offset, 0, HIGHEST_ADDRESS) + area->address;
    if (address < area->address)
        BUILD_FAIL(linker->build, segment->place, "config", NULL,
                   _("this segment starts before its memory area `%s`"), area->entry.name->text);
    if (address < next && before && !segment->overwrites)
        refuse_overflow(linker, area, before, next - before->size, address);
    return address;
}

static void settle(Linker *linker, const Area *area, Segment *segment, uint32_t address,
                   uint32_t file_offset) {
    if (segment->run == area) {
        segment->address = address;
        segment->run_offset = file_offset;
        segment->placed = true;
        check_alignment(linker, segment);
    }
    if (segment->load == area) {
        segment->load_address = address;
        segment->load_offset = file_offset;
        segment->fill =
            segment->fill_value.given ? value_of(linker, segment->fill_value, 0, 0xFF) : area->fill;
    }
    if (segment->defines && segment->load == area)
        define(linker, &segment->entry, segment->place, "LOAD", address);
    if (segment->defines && segment->run == area) {
        define(linker, &segment->entry, segment->place, "RUN", address);
        define(linker, &segment->entry, segment->place, "SIZE", segment->size);
    }
}

/* A file gets what has bytes, with the gap before it. Only `fill` adds the rest. */
static void place_segments(Linker *linker, Area *area) {
    int64_t next = area->address;
    const Segment *before = NULL;
    for (uint32_t i = 0; i < area->segments.count; i++) {
        Segment *segment = area->segments.items[i];
        int64_t address = choose_address(linker, area, segment, before, next);
        if (address + segment->size > area->address + area->length)
            refuse_overflow(linker, area, segment, address, area->address + area->length);
        uint32_t offset = area->file_size;
        if (segment->overwrites) {
            offset = address - area->address;
            area->file_size = MAX(area->file_size, offset + segment->size);
        } else if (area->filled || (segment_has_bytes(segment) && segment->load == area)) {
            offset += address - next;
            area->file_size = offset + segment->size;
        }
        settle(linker, area, segment, address, area->file_offset + offset);
        next = address + segment->size;
        before = segment->size || address > area->address + area->used ? segment : before;
        area->used = next - area->address;
    }
    if (area->filled)
        area->file_size += area->length - area->used;
}

static void place_area(Linker *linker, Area *area) {
    area->address = value_of(linker, area->start, 0, INT32_MAX);
    if (area->defines)
        define(linker, &area->entry, area->place, "START", area->address);
    area->length = value_of(linker, area->size, 0, INT32_MAX);
    area->fill = value_of(linker, area->fill_value, 0, 0xFF);
    area->file_offset = area->file->size;
    place_segments(linker, area);
    if (area->file->path->length && (uint64_t)area->file->size + area->file_size > LIMIT_OUTPUT)
        BUILD_FAIL(linker->build, area->place, "limit", NULL,
                   _("the program is larger than the limit of %d MiB"), LIMIT_OUTPUT >> 20);
    area->file->size += area->file_size;
    if (area->defines) {
        define(linker, &area->entry, area->place, "SIZE", area->length);
        define(linker, &area->entry, area->place, "LAST", area->address + area->used);
        define(linker, &area->entry, area->place, "FILEOFFS", area->file_offset);
    }
}

void layout_place(Linker *linker) {
    Build *build = linker->build;
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        for (uint32_t j = 0; j < module->sections.count; j++)
            add_section(linker, module->sections.items[j]);
    }
    for (uint32_t i = 0; i < linker->segments.count; i++) {
        Segment *segment = linker->segments.items[i];
        if (segment->sections.count)
            pointer_list_add(build, &segment->run->segments, segment);
        if (segment->sections.count && segment->load != segment->run)
            pointer_list_add(build, &segment->load->segments, segment);
    }
    for (uint32_t i = 0; i < linker->areas.count; i++)
        place_area(linker, linker->areas.items[i]);
}

static void write_area(const Area *area) {
    uint8_t *bytes = area->file->bytes;
    memset(bytes + area->file_offset, area->fill, area->file_size);
    for (uint32_t i = 0; i < area->segments.count; i++) {
        const Segment *segment = area->segments.items[i];
        bool copied = segment_has_bytes(segment) && segment->load == area;
        uint32_t offset = segment->load == area ? segment->load_offset : segment->run_offset;
        if (copied || area->filled)
            memset(bytes + offset, segment->fill, segment->size);
        for (uint32_t j = 0; copied && j < segment->sections.count; j++) {
            const Section *section = segment->sections.items[j];
            if (section->size)
                memcpy(bytes + offset + section->segment_offset, section->bytes, section->size);
        }
    }
}

static void fill_blanks(Linker *linker, const Module *module) {
    for (const Piece *piece = module->pieces; piece; piece = piece->next) {
        const Segment *segment = piece->section->segment;
        uint8_t *bytes = piece->section->bytes + piece->offset;
        if (piece->flags & PIECE_BLANK) {
            memset(bytes, segment->fill, piece->size);
        } else if (!segment_has_bytes(segment) && !piece->section->warned &&
                   (bytes[0] || memcmp(bytes, bytes + 1, piece->size - 1) != 0)) {
            piece->section->warned = true;
            BUILD_WARN(
                linker->build, piece->place, "data-in-ram",
                piece->kind == BYTES_INSTRUCTION
                    ? _("put `.segment \"CODE\"` above the code")
                    : _("reserve the room with .res, and store the first value in your code; "
                        "constant data goes in \"RODATA\""),
                _("segment \"%s\" is RAM, so these bytes are not in the ROM and nothing loads them"),
                segment->entry.name->text);
        }
    }
}

void layout_write(Linker *linker) {
    for (uint32_t i = 0; i < linker->modules.count; i++)
        fill_blanks(linker, linker->modules.items[i]);
    for (uint32_t i = 0; i < linker->areas.count; i++) {
        const Area *area = linker->areas.items[i];
        if (!area->file->path->length)
            continue;
        if (!area->file->bytes)
            area->file->bytes = build_allocate(linker->build, area->file->size);
        write_area(area);
    }
}
