/* The public face of a finished link, and the look-ups in it. */
#include "engine/asm/linker.h"

enum { ADDRESS_SPACE = 0x10000, END_OF_CHR = 0x2000 };

typedef struct {
    Program public;
    gatomicrefcount references;
    Linker linker;
    /* One more than the index of the range at each address, and at each offset; made on demand. */
    uint32_t *by_address, *by_offset;
} Whole;

static bool is_in_output(const Linker *linker, const Segment *segment) {
    return segment_has_bytes(segment) && segment->load->file == linker->files.items[0];
}

/* Data that runs where it is stored, at an address that is RAM for the CPU, is the header or CHR.
 * Instructions there overrule that, as their ranges are listed. */
static void list_segments(Linker *linker, Program *program) {
    ProgramSegment *list = build_allocate(linker->build, linker->segments.count * sizeof *list);
    for (uint32_t i = 0; i < linker->segments.count; i++) {
        Segment *segment = linker->segments.items[i];
        if (!segment->sections.count)
            continue;
        bool stored = segment_has_bytes(segment) && segment->load->file->path->length;
        segment->listed = &list[program->segment_count++];
        *segment->listed = (ProgramSegment){
            .name = segment->entry.name->text,
            .kind = segment->kind,
            .address = segment->address,
            .size = segment->size,
            .load_address = segment->load_address,
            .file_offset = is_in_output(linker, segment) ? (int32_t)segment->load_offset : -1,
            .on_cpu_bus =
                !stored || segment->run != segment->load || segment->run->address >= END_OF_CHR};
    }
    program->segments = list;
}

static void list_symbols_of(Linker *linker, const PointerList *symbols, int module,
                            Program *program) {
    Build *build = linker->build;
    LineCursor cursor = {0};
    for (uint32_t i = 0; i < symbols->count; i++) {
        Symbol *symbol = symbols->items[i];
        if (!symbol_is_own(symbol) ||
            (symbol->scope ? !symbol->entry.owner : !(symbol->flags & SYMBOL_EXPORT)))
            continue;
        build->statement = symbol->place;
        const Section *section = expr_section(build, expr_symbol(symbol));
        ProgramSymbol *listed = (ProgramSymbol *)&program->symbols[program->symbol_count++];
        int64_t value = symbol->flags & SYMBOL_VARIABLE
                            ? symbol->latest
                            : linker_evaluate(linker, expr_symbol(symbol));
        *listed = (ProgramSymbol){
            .name = symbol_full_name(build, symbol),
            .value = (int32_t)value,
            .is_label = section || symbol->flags & SYMBOL_LABEL,
            .exported = symbol->flags & SYMBOL_EXPORT,
            .size = symbol->size,
            .segment = section ? section->segment->listed : NULL,
            .module = module,
            .span = source_span(build, &cursor, source_visible_place(build, symbol->place))};
        symbol->listed = listed;
    }
}

static size_t count_own_symbols(const PointerList *symbols) {
    size_t count = 0;
    for (uint32_t i = 0; i < symbols->count; i++)
        count += symbol_is_own(symbols->items[i]);
    return count;
}

static void list_symbols(Linker *linker, Program *program) {
    Module **modules = (Module **)linker->modules.items;
    size_t count = linker->symbols.count;
    for (uint32_t i = 0; i < linker->modules.count; i++)
        count += count_own_symbols(&modules[i]->symbols);
    program->symbols = build_allocate(linker->build, count * sizeof *program->symbols);
    linker->lenient = true;
    for (uint32_t i = 0; i < linker->modules.count; i++)
        list_symbols_of(linker, &modules[i]->symbols, modules[i]->index, program);
    list_symbols_of(linker, &linker->symbols, -1, program);
}

/* .org is believed, except where it only contradicts the linker about a place in ROM. */
uint32_t piece_address(const Piece *piece) {
    uint32_t linked =
        piece->section->segment->address + piece->section->segment_offset + piece->offset;
    bool both_in_rom = linked >= PROGRAM_ROM_START && piece->origin >= PROGRAM_ROM_START;
    return piece->flags & PIECE_ORIGIN && !both_in_rom ? piece->origin : linked;
}

Place place_of_call(Place place) {
    while (place.origin && place.origin->macro)
        place = place.origin->place;
    return place;
}

static void list_ranges(Linker *linker, Program *program) {
    Build *build = linker->build;
    Module **modules = (Module **)linker->modules.items;
    for (uint32_t i = 0; i < linker->modules.count; i++)
        program->range_count += modules[i]->piece_count;
    ProgramRange *range = build_allocate(build, program->range_count * sizeof *range);
    program->ranges = range;
    LineCursor cursor = {0}, macro_cursor = {0};
    for (uint32_t i = 0; i < linker->modules.count; i++)
        for (const Piece *piece = modules[i]->pieces; piece; piece = piece->next, range++) {
            const Segment *segment = piece->section->segment;
            Place call = place_of_call(piece->place);
            range->kind = piece->kind;
            range->address = piece_address(piece);
            range->size = piece->size;
            range->bytes =
                segment_has_bytes(segment) ? piece->section->bytes + piece->offset : NULL;
            range->file_offset = segment->listed->file_offset;
            if (range->file_offset >= 0)
                range->file_offset += (int32_t)(piece->section->segment_offset + piece->offset);
            range->segment = segment->listed;
            range->operand_symbol = piece->symbol ? linker_resolve(piece->symbol)->listed : NULL;
            range->operand_is_define = piece->flags & PIECE_NAMED_NUMBER;
            range->module = modules[i]->index;
            range->span = range->call_site = source_span(build, &cursor, call);
            if (call.position != piece->place.position)
                range->span =
                    source_span(build, &macro_cursor, source_visible_place(build, piece->place));
            segment->listed->on_cpu_bus |= piece->kind == BYTES_INSTRUCTION;
        }
}

static void list_files(Linker *linker, Program *program) {
    Build *build = linker->build;
    ProgramFile *files = build_allocate(build, build->files.count * sizeof *files);
    for (uint32_t i = 0; i < build->files.count; i++) {
        const SourceFile *file = build->files.items[i];
        if (file->used && !file->built_in)
            files[program->file_count++] = (ProgramFile){file->path, file->bytes, !file->text};
    }
    program->files = files;
    program->other_outputs = build_allocate(build, linker->files.count * sizeof(ProgramOutput));
}

static void map_rom(Linker *linker, Program *program) {
    enum { HALF = PROGRAM_ROM_SIZE / 2 };
    uint8_t *rom = build_allocate(linker->build, PROGRAM_ROM_SIZE);
    bool low = false, high = false;
    for (uint32_t i = 0; i < linker->areas.count; i++) {
        const Area *area = linker->areas.items[i];
        uint32_t start = MAX(area->address, PROGRAM_ROM_START);
        uint32_t end = MIN((uint64_t)area->address + area->file_size, ADDRESS_SPACE);
        if (area->file != linker->files.items[0] || start >= end)
            continue;
        memcpy(rom + start - PROGRAM_ROM_START,
               area->file->bytes + area->file_offset + (start - area->address), end - start);
        low |= start < PROGRAM_ROM_START + HALF;
        high |= area->address + area->length > PROGRAM_ROM_START + HALF;
    }
    if (low != high)
        memcpy(rom + (low ? HALF : 0), rom + (low ? 0 : HALF), HALF);
    program->rom = rom;
}

Program *program_assemble(Linker *linker) {
    Whole *whole = BUILD_NEW(linker->build, Whole);
    Program *program = &whole->public;
    list_segments(linker, program);
    list_symbols(linker, program);
    list_ranges(linker, program);
    list_files(linker, program);
    map_rom(linker, program);
    whole->linker = *linker;
    return program;
}

void program_adopt_build(Program *program) {
    Whole *whole = (Whole *)program;
    g_atomic_ref_count_init(&whole->references);
    whole->linker.build->options = NULL;
    whole->linker.build->diagnostics = NULL;
    for (uint32_t i = 0; i < whole->linker.files.count; i++) {
        const OutputFile *file = whole->linker.files.items[i];
        if (i == 0)
            program->output = g_bytes_new(file->bytes, file->size);
        else if (file->path->length)
            ((ProgramOutput *)program->other_outputs)[program->other_output_count++] =
                (ProgramOutput){file->path->text, g_bytes_new(file->bytes, file->size)};
    }
}

const Linker *program_linker(const Program *program) {
    return &((const Whole *)program)->linker;
}

Program *program_ref(Program *program) {
    g_atomic_ref_count_inc(&((Whole *)program)->references);
    return program;
}

void program_unref(Program *program) {
    Whole *whole = (Whole *)program;
    if (!g_atomic_ref_count_dec(&whole->references))
        return;
    g_bytes_unref(program->output);
    for (size_t i = 0; i < program->other_output_count; i++)
        g_bytes_unref(program->other_outputs[i].bytes);
    g_free(whole->by_address);
    g_free(whole->by_offset);
    build_free(whole->linker.build);
}

const ProgramSegment *program_segment(const Program *program, const char *name) {
    for (size_t i = 0; i < program->segment_count; i++)
        if (g_str_equal(program->segments[i].name, name))
            return &program->segments[i];
    return NULL;
}

const ProgramSymbol *program_symbol(const Program *program, const char *name) {
    const ProgramSymbol *found = NULL;
    for (size_t i = 0; i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if ((!found || (symbol->exported && !found->exported)) && g_str_equal(symbol->name, name))
            found = symbol;
    }
    return found;
}

const ProgramSymbol *program_module_symbol(const Program *program, int module, const char *name) {
    for (size_t i = 0; i < program->symbol_count; i++)
        if (program->symbols[i].module == module && g_str_equal(program->symbols[i].name, name))
            return &program->symbols[i];
    return NULL;
}

static uint32_t *index_ranges(const Program *program, bool by_address, size_t size) {
    uint32_t *index = g_new0(uint32_t, size + 1);
    for (size_t i = 0; i < program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i];
        if (by_address ? !range->segment->on_cpu_bus : range->file_offset < 0)
            continue;
        size_t start = by_address ? range->address : (size_t)range->file_offset;
        for (size_t at = start; at < MIN(start + range->size, size); at++)
            if (!index[at] || program->ranges[index[at] - 1].segment <= range->segment)
                index[at] = i + 1;
    }
    return index;
}

static const ProgramRange *find_range(const Program *program, bool by_address, size_t at) {
    Whole *whole = (Whole *)program;
    uint32_t **index = by_address ? &whole->by_address : &whole->by_offset;
    size_t size = by_address ? ADDRESS_SPACE : g_bytes_get_size(program->output);
    if (g_once_init_enter(index))
        g_once_init_leave(index, index_ranges(program, by_address, size));
    return at < size && (*index)[at] ? &program->ranges[(*index)[at] - 1] : NULL;
}

const ProgramRange *program_range_at(const Program *program, uint16_t address) {
    return find_range(program, true, address);
}

const ProgramRange *program_range_at_offset(const Program *program, uint32_t file_offset) {
    return find_range(program, false, file_offset);
}

const ProgramSymbol *program_label_at(const Program *program, uint16_t address) {
    const ProgramRange *range = program_range_at(program, address);
    const ProgramSymbol *found = NULL;
    for (size_t i = 0; i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        bool fits =
            range ? symbol->segment == range->segment && symbol->value <= address
                  : symbol->value == address && (!symbol->segment || symbol->segment->on_cpu_bus);
        if (fits && symbol->is_label && (!found || symbol->value > found->value))
            found = symbol;
    }
    return found;
}

static bool is_on_line(Span span, const char *file, int line) {
    return span.line == line && g_strcmp0(span.file, file) == 0;
}

const ProgramRange *program_next_range_on_line(const Program *program, const char *file, int line,
                                               size_t *cursor) {
    while (*cursor < program->range_count) {
        const ProgramRange *range = &program->ranges[(*cursor)++];
        if (is_on_line(range->span, file, line) || is_on_line(range->call_site, file, line))
            return range;
    }
    return NULL;
}
