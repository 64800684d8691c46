/* The listing, the map and the label file. */
#include "engine/asm/linker.h"

enum { BYTES_A_ROW = 4, TEXT_COLUMN = 24 };

static void append_row_start(GString *out, const char *address, int depth) {
    g_string_append_printf(out, "%-7s %c  ", address, depth < 10 ? '0' + depth : '+');
}

static void end_row(GString *out, size_t row_start, const char *text, size_t length) {
    while (length && g_ascii_isspace(text[length - 1]))
        length--;
    if (length)
        g_string_append_printf(out, "%*s%.*s", (int)(TEXT_COLUMN - (out->len - row_start)), "",
                               (int)length, text);
    while (out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

/* One line of source, with the bytes of the pieces from `piece` up to `end`. */
static void append_line(GString *out, const Passage *passage, const char *text, size_t length,
                        const Piece *piece, const Piece *end) {
    size_t row_start = out->len;
    int count = 0;
    if (piece == end)
        append_row_start(out, "", passage->depth);
    for (; piece != end; piece = piece->next)
        for (uint32_t i = 0; i < piece->size && count < passage->most_bytes; i++, count++) {
            if (count && count % BYTES_A_ROW == 0) {
                end_row(out, row_start, text, length);
                length = 0;
                row_start = out->len;
            }
            if (count % BYTES_A_ROW == 0) {
                char address[12];
                g_snprintf(address, sizeof address, "%06X", piece_address(piece) + i);
                append_row_start(out, address, passage->depth);
            }
            g_string_append_printf(out, piece->flags & PIECE_BLANK ? "xx " : "%02X ",
                                   piece->section->bytes[piece->offset + i]);
        }
    end_row(out, row_start, text, length);
}

/* The pieces of a passage go to their lines in order. Those of a .repeat's later rounds lie behind
 * the line that has been reached, and so stay on it. */
static void append_passage(GString *out, const Passage *passage, const Piece *piece,
                           const Piece *end) {
    const SourceFile *file = passage->file;
    for (uint32_t position = passage->start; position < passage->end;) {
        const char *text = file->text + (position - file->start);
        size_t length =
            (const char *)memchr(text, '\n', file->size - (position - file->start)) - text;
        position += length + 1;
        const Piece *first = piece;
        for (; piece != end; piece = piece->next) {
            uint32_t call = place_of_call(piece->place).position;
            if (call >= position && call < passage->end)
                break;
        }
        append_line(out, passage, text, length, first, piece);
    }
}

static const Piece *piece_after(const Module *module, const Piece *piece) {
    return piece ? piece->next : module->pieces;
}

char *program_listing(const Program *program) {
    const Linker *linker = program_linker(program);
    GString *out = g_string_new(NULL);
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        Passage **passages = (Passage **)module->passages.items;
        if (module->index >= 0)
            g_string_append_printf(out, "%sMain file   : %s\n\n", i ? "\n" : "",
                                   module->file->path);
        for (uint32_t j = 0; j + 1 < module->passages.count; j++)
            if (!passages[j]->hidden)
                append_passage(out, passages[j], piece_after(module, passages[j]->before),
                               piece_after(module, passages[j + 1]->before));
    }
    return g_string_free(out, FALSE);
}

static void append_heading(GString *out, const char *title) {
    g_autofree char *rule = g_strnfill(strlen(title), '-');
    g_string_append_printf(out, "%s%s\n%s\n", out->len ? "\n\n" : "", title, rule);
}

static void append_modules(GString *out, const Linker *linker) {
    append_heading(out, "Modules list:");
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        g_string_append_printf(out, "%s:\n", module->file->path);
        for (uint32_t j = 0; j < module->sections.count; j++) {
            const Section *section = module->sections.items[j];
            if (section->size)
                g_string_append_printf(out,
                                       "    %-17s Offs=%06X  Size=%06X  Align=%05X  Fill=%04X\n",
                                       section->entry.name->text, section->segment_offset,
                                       section->size, section->alignment, section->padding);
        }
    }
}

static int compare_segments(const void *first, const void *second) {
    const Segment *a = *(void *const *)first, *b = *(void *const *)second;
    return a->address != b->address ? (a->address < b->address ? -1 : 1)
                                    : strcmp(a->entry.name->text, b->entry.name->text);
}

static void append_segments(GString *out, const Linker *linker) {
    append_heading(out, "Segment list:");
    g_string_append(out, "Name                   Start     End    Size  Align\n"
                         "----------------------------------------------------\n");
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (uint32_t i = 0; i < linker->segments.count; i++)
        g_ptr_array_add(sorted, linker->segments.items[i]);
    g_ptr_array_sort(sorted, compare_segments);
    for (guint i = 0; i < sorted->len; i++) {
        const Segment *segment = sorted->pdata[i];
        if (segment->size)
            g_string_append_printf(
                out, "%-20s  %06X  %06X  %06X  %05X\n", segment->entry.name->text, segment->address,
                segment->address + segment->size - 1, segment->size, segment->alignment);
    }
}

/* Without its scopes, as other modules and other tools know it. */
static const char *short_name(const ProgramSymbol *symbol) {
    const char *colon = strrchr(symbol->name, ':');
    return colon ? colon + 1 : symbol->name;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(short_name(*(void *const *)first), short_name(*(void *const *)second));
}

static int compare_values(const void *first, const void *second) {
    const ProgramSymbol *a = *(void *const *)first, *b = *(void *const *)second;
    return a->value != b->value ? (a->value < b->value ? -1 : 1) : compare_names(first, second);
}

static void append_exports(GString *out, const Program *program, const char *title,
                           GCompareFunc order) {
    append_heading(out, title);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < program->symbol_count; i++)
        if (program->symbols[i].exported)
            g_ptr_array_add(sorted, (void *)&program->symbols[i]);
    g_ptr_array_sort(sorted, order);
    for (guint i = 0; i < sorted->len; i++) {
        const ProgramSymbol *symbol = sorted->pdata[i];
        g_string_append_printf(out, "%-25s %06X %c\n", short_name(symbol), (unsigned)symbol->value,
                               symbol->is_label ? 'L' : 'E');
    }
}

static void append_imports(GString *out, const Linker *linker) {
    append_heading(out, "Imports list:");
    LineCursor cursor = {0};
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        for (uint32_t j = 0; j < module->symbols.count; j++) {
            const Symbol *symbol = module->symbols.items[j], *export = symbol->entry.name->export;
            if (!(symbol->flags & SYMBOL_IMPORT) || !(symbol->flags & SYMBOL_REFERENCED))
                continue;
            Span span = source_span(linker->build, &cursor, symbol->place);
            const SourceFile *from = export->scope ? export->scope->module->file : linker->config;
            g_string_append_printf(out, "%s (%s):\n    %-25s %s(%d)\n", symbol->entry.name->text,
                                   from->path, module->file->path, span.file, span.line);
        }
    }
}

/* Tools parse the headings, so they are never translated. */
char *program_map(const Program *program) {
    const Linker *linker = program_linker(program);
    GString *out = g_string_new(NULL);
    append_modules(out, linker);
    append_segments(out, linker);
    append_exports(out, program, "Exports list by name:", compare_names);
    append_exports(out, program, "Exports list by value:", compare_values);
    append_imports(out, linker);
    return g_string_free(out, FALSE);
}

char *program_labels(const Program *program) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if ((symbol->is_label || symbol->exported) && !strchr(short_name(symbol), '#'))
            g_string_append_printf(out, "al %06X .%s\n", (unsigned)symbol->value,
                                   short_name(symbol));
    }
    return g_string_free(out, FALSE);
}
