/* ld65's debug file, version 2.0, which Mesen loads. Records refer to each other by id, and the ids
 * of a kind count up from 0. */
#include "engine/asm/linker.h"

/* What a debugger takes for data: an array of one byte. */
#define BYTE_TYPE "800120"

typedef struct {
    const SourceFile *file;
    uint32_t number;
    bool in_macro;
    GString *spans;
} Line;

typedef struct {
    const Program *program;
    const Linker *linker;
    GString *spans, *scopes, *symbols;
    guint span_count, scope_count, symbol_count;
    GPtrArray *lines;
    GHashTable *line_ids; /* the position where a line starts, twice over, plus in_macro */
    GHashTable *file_ids;
} Writer;

static void line_free(void *line) {
    g_string_free(((Line *)line)->spans, TRUE);
    g_free(line);
}

static guint line_id(Writer *writer, Place place, bool in_macro) {
    const Build *build = writer->linker->build;
    LineCursor cursor = {0};
    source_seek(build, &cursor, source_visible_place(build, place).position);
    void *key =
        GUINT_TO_POINTER((cursor.file->start + cursor.file->lines[cursor.line]) * 2 + in_macro);
    void *id;
    if (g_hash_table_lookup_extended(writer->line_ids, key, NULL, &id))
        return GPOINTER_TO_UINT(id);
    Line line = {cursor.file, cursor.line + 1, in_macro, g_string_new(NULL)};
    g_hash_table_insert(writer->line_ids, key, GUINT_TO_POINTER(writer->lines->len));
    g_ptr_array_add(writer->lines, g_memdup2(&line, sizeof line));
    return writer->lines->len - 1;
}

static int segment_id(const Writer *writer, const ProgramSegment *segment) {
    return (int)(segment - writer->program->segments);
}

static guint add_span(Writer *writer, const Section *section, uint32_t offset, uint32_t size,
                      bool data) {
    g_string_append_printf(writer->spans, "span\tid=%u,seg=%d,start=%u,size=%u%s\n",
                           writer->span_count, segment_id(writer, section->segment->listed),
                           section->segment_offset + offset, size, data ? ",type=0" : "");
    return writer->span_count++;
}

static void add_to_line(Writer *writer, Place place, bool in_macro, guint span) {
    guint id = line_id(writer, place, in_macro);
    GString *spans = ((Line *)writer->lines->pdata[id])->spans;
    g_string_append_printf(spans, "%s%u", spans->len ? "+" : ",span=", span);
}

static void add_pieces(Writer *writer, const Module *module) {
    for (const Piece *piece = module->pieces; piece; piece = piece->next) {
        guint span =
            add_span(writer, piece->section, piece->offset, piece->size, piece->kind == BYTES_DATA);
        Place call = place_of_call(piece->place);
        add_to_line(writer, call, false, span);
        if (source_visible_place(writer->linker->build, piece->place).position != call.position)
            add_to_line(writer, piece->place, true, span);
    }
}

/* A symbol's id is its index in the program. */
static int symbol_id(const Writer *writer, const Symbol *symbol) {
    return (int)(symbol->listed - writer->program->symbols);
}

static void add_scope(Writer *writer, const Scope *scope) {
    static const char *const types[] = {"file", "scope", "scope", "struct", "enum"};
    GString *out = writer->scopes;
    g_string_append_printf(out, "scope\tid=%u,name=\"%s\",mod=%d",
                           writer->scope_count + scope->index,
                           scope->entry.name ? scope->entry.name->text : "", scope->module->index);
    if (scope->parent)
        g_string_append_printf(out, ",type=%s,parent=%u", types[scope->kind],
                               writer->scope_count + scope->parent->index);
    if (scope->size)
        g_string_append_printf(out, ",size=%u", scope->size);
    if (scope->label)
        g_string_append_printf(out, ",sym=%d", symbol_id(writer, scope->label));
    if (scope->size && scope->kind <= SCOPE_BLOCK)
        g_string_append_printf(out, ",span=%u",
                               add_span(writer, scope->section, scope->start, scope->size, false));
    g_string_append_c(out, '\n');
}

static void add_symbol(Writer *writer, const Symbol *symbol) {
    const ProgramSymbol *listed = symbol->listed;
    const Name *name = symbol->entry.name;
    GString *out = writer->symbols;
    g_string_append_printf(out, "sym\tid=%u,name=\"%s", writer->symbol_count++, name->text);
    if (name->local_serial)
        g_string_append_printf(out, "_%u", name->local_serial);
    g_string_append_printf(out, "\",addrsize=%s",
                           symbol->width == WIDTH_ZERO_PAGE ? "zeropage" : "absolute");
    if (listed->size)
        g_string_append_printf(out, ",size=%u", listed->size);
    if (symbol->flags & SYMBOL_CHEAP)
        g_string_append_printf(out, ",parent=%d", symbol_id(writer, symbol->entry.owner));
    else
        g_string_append_printf(out, ",scope=%u", writer->scope_count + symbol->scope->index);
    if (symbol->place.position)
        g_string_append_printf(out, ",def=%u", line_id(writer, symbol->place, false));
    g_string_append_printf(out, ",val=0x%X", (unsigned)listed->value);
    if (listed->segment)
        g_string_append_printf(out, ",seg=%d", segment_id(writer, listed->segment));
    g_string_append_printf(out, ",type=%s\n", symbol->flags & SYMBOL_LABEL ? "lab" : "equ");
}

static void add_module(Writer *writer, const Module *module) {
    add_pieces(writer, module);
    for (uint32_t i = 0; i < module->scopes.count; i++)
        add_scope(writer, module->scopes.items[i]);
    for (uint32_t i = 0; i < module->symbols.count; i++)
        if (((Symbol *)module->symbols.items[i])->listed)
            add_symbol(writer, module->symbols.items[i]);
    writer->scope_count += module->scopes.count;
}

static guint file_id(const Writer *writer, const SourceFile *file) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->file_ids, file));
}

/* A file belongs to the first module that read it. */
static void append_files(GString *out, Writer *writer, const Module *module) {
    for (uint32_t i = 0; i < module->passages.count; i++) {
        const SourceFile *file = ((Passage *)module->passages.items[i])->file;
        guint id = g_hash_table_size(writer->file_ids);
        if (file->built_in || g_hash_table_contains(writer->file_ids, file))
            continue;
        g_hash_table_insert(writer->file_ids, (void *)file, GUINT_TO_POINTER(id));
        g_string_append_printf(out, "file\tid=%u,name=\"%s\",size=%zu,mtime=0x00000000,mod=%d\n",
                               id, file->path, g_bytes_get_size(file->bytes), module->index);
    }
}

static void append_lines(GString *out, const Writer *writer) {
    for (guint i = 0; i < writer->lines->len; i++) {
        const Line *line = writer->lines->pdata[i];
        g_string_append_printf(out, "line\tid=%u,file=%u,line=%u%s%s\n", i,
                               file_id(writer, line->file), line->number,
                               line->in_macro ? ",type=2,count=1" : "", line->spans->str);
    }
}

static void append_segments(GString *out, const Writer *writer) {
    const Linker *linker = writer->linker;
    for (uint32_t i = 0; i < linker->segments.count; i++) {
        const Segment *segment = linker->segments.items[i];
        if (!segment->listed)
            continue;
        bool narrow = ((Section *)segment->sections.items[0])->width == WIDTH_ZERO_PAGE;
        g_string_append_printf(
            out, "seg\tid=%d,name=\"%s\",start=0x%06X,size=0x%04X,addrsize=%s,type=%s",
            segment_id(writer, segment->listed), segment->entry.name->text, segment->address,
            segment->size, narrow ? "zeropage" : "absolute",
            segment->kind == SEGMENT_READ_ONLY ? "ro" : "rw");
        if (segment_has_bytes(segment) && segment->load->file->path->length)
            g_string_append_printf(out, ",oname=\"%s\",ooffs=%u", segment->load->file->path->text,
                                   segment->load_offset);
        g_string_append_c(out, '\n');
    }
}

char *program_debug_info(const Program *program) {
    const Linker *linker = program_linker(program);
    g_autoptr(GString) files = g_string_new(NULL), modules = g_string_new(NULL);
    g_autoptr(GString) spans = g_string_new(NULL), scopes = g_string_new(NULL);
    g_autoptr(GString) symbols = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(line_free);
    g_autoptr(GHashTable) line_ids = g_hash_table_new(NULL, NULL),
                          file_ids = g_hash_table_new(NULL, NULL);
    Writer writer = {program,
                     linker,
                     spans,
                     scopes,
                     symbols,
                     .lines = lines,
                     .line_ids = line_ids,
                     .file_ids = file_ids};
    uint32_t count = 0;
    for (; count < linker->modules.count; count++) {
        const Module *module = linker->modules.items[count];
        if (module->index < 0)
            break;
        append_files(files, &writer, module);
        g_string_append_printf(modules, "mod\tid=%u,name=\"%s\",file=%u\n", count,
                               module->file->path, file_id(&writer, module->file));
        add_module(&writer, module);
    }
    GString *out = g_string_new("version\tmajor=2,minor=0\n");
    g_string_append_printf(
        out, "info\tcsym=0,file=%u,lib=0,line=%u,mod=%u,scope=%u,seg=%zu,span=%u,sym=%u,type=1\n%s",
        g_hash_table_size(file_ids), lines->len, count, writer.scope_count, program->segment_count,
        writer.span_count, writer.symbol_count, files->str);
    append_lines(out, &writer);
    g_string_append(out, modules->str);
    append_segments(out, &writer);
    g_string_append_printf(out, "%s%s%stype\tid=0,val=\"" BYTE_TYPE "\"\n", spans->str, scopes->str,
                           symbols->str);
    return g_string_free(out, FALSE);
}
