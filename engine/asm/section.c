/* Where bytes go: segments, the program counter, and the pieces that statements emit. */
#include "engine/asm/assembler.h"

enum { MOST_SEGMENTS = 4096, LARGEST_ALIGNMENT = 0x10000 };

static const char *const standard_names[] = {"CODE", "RODATA", "BSS", "DATA", "ZEROPAGE", "NULL"};
enum {
    STANDARD_CODE,
    STANDARD_RODATA,
    STANDARD_BSS,
    STANDARD_DATA,
    STANDARD_ZERO_PAGE,
    STANDARD_NULL
};

static Section *section_new(Assembler *as, Name *name, Width width) {
    Build *build = as->build;
    if (as->module->sections.count == MOST_SEGMENTS)
        BUILD_FAIL(build, build->statement, "limit", NULL, _("there are more than %d segments"),
                   MOST_SEGMENTS);
    Section *section = BUILD_NEW(build, Section);
    *section = (Section){.entry.name = name, .module = as->module, .width = width, .alignment = 1};
    entry_add(build, &as->module->section_table, &section->entry);
    pointer_list_add(build, &as->module->sections, section);
    return section;
}

void section_begin(Assembler *as) {
    for (int i = 0; i < (int)G_N_ELEMENTS(standard_names); i++)
        section_new(as, name_of(as->build, standard_names[i]),
                    i == STANDARD_ZERO_PAGE ? WIDTH_ZERO_PAGE : WIDTH_ABSOLUTE);
    as->section = as->module->sections.items[STANDARD_CODE];
}

/* After .org one counter runs on through every segment, unless each is to have its own. */
static Counter *counter_of(Assembler *as) {
    return as->syntax & SYNTAX_ORG_PER_SEGMENT ? &as->section->counter : &as->counter;
}

Expr section_here(Assembler *as) {
    const Counter *counter = counter_of(as);
    if (counter->absolute)
        return expr_number(counter->address);
    return (Expr){EXPR_ADDRESS, .offset = (int32_t)as->section->size, .section = as->section};
}

void section_set_origin(Assembler *as, int64_t address) {
    *counter_of(as) = (Counter){true, address};
}

/* The rounds of a .repeat around one line of data make one piece. */
static bool continues_last_piece(const Assembler *as, BytesKind kind) {
    const Piece *last = as->module->last_piece;
    const Place *place = &as->build->statement;
    return last && kind == BYTES_DATA && last->kind == BYTES_DATA && !as->labelled &&
           last->place.position == place->position && last->place.origin == place->origin &&
           last->section == as->section && !(last->flags & PIECE_ORIGIN) && !as->counter.absolute;
}

static void begin_piece(Assembler *as, BytesKind kind) {
    Module *module = as->module;
    const Counter *counter = counter_of(as);
    Piece *piece = as->piece = BUILD_NEW(as->build, Piece);
    piece->section = as->section;
    piece->place = as->build->statement;
    piece->offset = as->section->size;
    piece->origin = counter->address;
    piece->kind = kind;
    piece->flags = (counter->absolute ? PIECE_ORIGIN : 0) | (as->labelled ? PIECE_LABELLED : 0);
    as->labelled = false;
    *(module->last_piece ? &module->last_piece->next : &module->pieces) = piece;
    module->last_piece = piece;
    module->piece_count++;
    if (!as->section->place.position)
        as->section->place = piece->place;
}

uint8_t *section_emit(Assembler *as, BytesKind kind, int64_t size) {
    Build *build = as->build;
    Section *section = as->section;
    if ((build->emitted += size) > LIMIT_OUTPUT)
        BUILD_FAIL(build, build->statement, "limit", NULL,
                   _("the program is larger than the limit of %d MiB"), LIMIT_OUTPUT >> 20);
    if (section->size + size >= section->capacity)
        section->bytes =
            build_grow(build, section->bytes, 1, &section->capacity, section->size + size + 64);
    if (size == 0)
        return section->bytes;
    if (!as->piece && continues_last_piece(as, kind))
        as->piece = as->module->last_piece;
    else if (!as->piece)
        begin_piece(as, kind);
    as->piece->size += size;
    section->size += size;
    counter_of(as)->address += size;
    return section->bytes + section->size - size;
}

void section_emit_field(Assembler *as, Expr value, int size, FieldKind kind, Place place) {
    section_emit(as, BYTES_DATA, size);
    Field field = {NULL, as->piece, value, place.position, place.length, as->section->size - size,
                   size, kind};
    int64_t number;
    if (expr_is_plain(value, &number)) {
        field_store(as->build, &field, number);
        return;
    }
    Module *module = as->module;
    Field *kept = BUILD_NEW(as->build, Field);
    *kept = field;
    *(module->last_field ? &module->last_field->next : &module->fields) = kept;
    module->last_field = kept;
}

static void open_section(Assembler *as, Section *section) {
    as->section = section;
    if (!section->place.position)
        section->place = stream_place_since(as, as->build->statement);
}

static bool is_segment_name(const Name *name) {
    return name->length && !g_ascii_isdigit(name->text[0]) &&
           strspn(name->text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_") == name->length;
}

static void run_segment(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    Place place = stream_place(as);
    Name *name = stream_expect_string(as);
    Width width = parse_optional_width(as);
    Section *section = entry_find(&as->module->section_table, NULL, name);
    if (!is_segment_name(name))
        STATEMENT_FAIL(as, place, "syntax", _("use letters, digits and `_`, with no digit first"),
                       _("\"%s\" cannot be the name of a segment"), name->text);
    if (section && width && width != section->width)
        STATEMENT_FAIL(as, place, "segment-conflict", NULL,
                       _("segment \"%s\" is declared both in and outside the zero page"),
                       name->text);
    open_section(as, section ? section : section_new(as, name, width ? width : WIDTH_ABSOLUTE));
}

static void run_standard(Assembler *as, int which) {
    stream_advance(as);
    open_section(as, as->module->sections.items[which]);
}

static void run_push(Assembler *as, G_GNUC_UNUSED int argument) {
    pointer_list_add(as->build, &as->section_stack, as->section);
    stream_advance(as);
}

static void run_pop(Assembler *as, G_GNUC_UNUSED int argument) {
    if (!as->section_stack.count)
        STATEMENT_FAIL(as, stream_place(as), "unopened-block", NULL,
                       _("`%s` has no `%s` to go with"), ".popseg", ".pushseg");
    as->section = as->section_stack.items[--as->section_stack.count];
    stream_advance(as);
}

static void run_org(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    section_set_origin(as, parse_constant_in(as, 0, 0xFFFFFF));
}

static void run_reloc(Assembler *as, G_GNUC_UNUSED int argument) {
    counter_of(as)->absolute = false;
    stream_advance(as);
}

uint64_t alignment_combine(uint64_t first, uint64_t second) {
    uint64_t divisor = first;
    for (uint64_t rest = second, next; rest; divisor = rest, rest = next)
        next = divisor % rest;
    return first / divisor * second;
}

void section_reserve(Assembler *as, int64_t size, unsigned flags) {
    bool blank = !stream_accept(as, TOKEN_COMMA);
    int value = blank ? 0 : (int)parse_constant_in(as, 0, 0xFF);
    memset(section_emit(as, BYTES_RESERVED, size), value, size);
    if (as->piece)
        as->piece->flags |= flags | (blank ? PIECE_BLANK : 0);
}

/* The padding goes by the offset in the section, even after .org. */
static void run_align(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    Section *section = as->section;
    int64_t alignment = parse_constant_in(as, 1, LARGEST_ALIGNMENT);
    uint64_t combined = alignment_combine(section->alignment, alignment);
    if (combined > LARGEST_ALIGNMENT)
        STATEMENT_FAIL(as, as->build->statement, "range", NULL,
                       _("this segment's alignments cannot all be met within 65,536 bytes"));
    section->alignment = combined;
    section->aligned_at = stream_place_since(as, as->build->statement);
    section_reserve(as, alignment_padding(section->size, alignment), PIECE_PADDING);
}

const Keyword section_keywords[] = {
    {".segment", TOKEN_DIRECTIVE, 0, run_segment},
    {".code", TOKEN_DIRECTIVE, STANDARD_CODE, run_standard},
    {".rodata", TOKEN_DIRECTIVE, STANDARD_RODATA, run_standard},
    {".bss", TOKEN_DIRECTIVE, STANDARD_BSS, run_standard},
    {".data", TOKEN_DIRECTIVE, STANDARD_DATA, run_standard},
    {".zeropage", TOKEN_DIRECTIVE, STANDARD_ZERO_PAGE, run_standard},
    {".null", TOKEN_DIRECTIVE, STANDARD_NULL, run_standard},
    {".pushseg", TOKEN_DIRECTIVE, 0, run_push},
    {".popseg", TOKEN_DIRECTIVE, 0, run_pop},
    {".org", TOKEN_STORAGE, STORAGE_ORG, run_org},
    {".reloc", TOKEN_DIRECTIVE, 0, run_reloc},
    {".align", TOKEN_DIRECTIVE, 0, run_align},
    {0},
};
