#include "app/core/class/sheet.h"

#include "engine/base/text.h"

#include <csv.h>

typedef struct {
    Sheet *sheet;
    size_t at, cell_start;
    int line;
    SheetRow row;
} Parse;

static void end_cell(void *text, size_t length, void *data) {
    Parse *parse = data;
    g_autofree char *copy = g_strndup(length ? text : "", length);
    g_autoptr(GString) clean = g_string_new(copy);
    g_string_replace(clean, "\u00A0", " ", 0);
    Cell cell = {g_string_chunk_insert(parse->sheet->strings, g_strstrip(clean->str)),
                 parse->cell_start, parse->at};
    g_array_append_val(parse->sheet->cells, cell);
    parse->row.count++;
    parse->cell_start = parse->at + 1;
}

static void end_row(G_GNUC_UNUSED int ending, void *data) {
    Parse *parse = data;
    if (parse->row.count)
        g_array_append_val(parse->sheet->rows, parse->row);
    parse->row = (SheetRow){parse->line, parse->sheet->cells->len};
    parse->cell_start = parse->at + 1;
}

/* libcsv tells no offsets, so it is fed a byte at a time. */
Sheet *sheet_parse(GBytes *bytes, char separator) {
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){g_bytes_ref(bytes), separator, g_array_new(FALSE, FALSE, sizeof(SheetRow)),
                     g_array_new(FALSE, FALSE, sizeof(Cell)), g_string_chunk_new(4096)};
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GBytes) text = text_without_mark(bytes);
    size_t start = size - g_bytes_get_size(text);
    Parse parse = {sheet, start, start, 1, {.line = 1}};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_STRICT_FINI);
    csv_set_delim(&parser, separator);
    for (; parse.at < size; parse.at++) {
        const char *next = data + parse.at;
        parse.line += *next == '\n' || (*next == '\r' && (parse.at + 1 == size || next[1] != '\n'));
        csv_parse(&parser, next, 1, end_cell, end_row, &parse);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, end_cell, end_row, &parse) != 0)
        sheet->unclosed_line = parse.row.line;
    csv_free(&parser);
    return sheet;
}

void sheet_free(Sheet *sheet) {
    g_bytes_unref(sheet->bytes);
    g_array_unref(sheet->rows);
    g_array_unref(sheet->cells);
    g_string_chunk_free(sheet->strings);
    g_free(sheet);
}

const SheetRow *sheet_row(const Sheet *sheet, int row) {
    return &g_array_index(sheet->rows, SheetRow, row);
}

static const Cell *cell_at(const Sheet *sheet, const SheetRow *row, int column) {
    return &g_array_index(sheet->cells, Cell, row->first + column);
}

const char *sheet_text(const Sheet *sheet, int row, int column) {
    if (row < 0 || row >= (int)sheet->rows->len || column < 0 ||
        column >= (int)sheet_row(sheet, row)->count)
        return "";
    return cell_at(sheet, sheet_row(sheet, row), column)->text;
}

static void append_quoted(GString *csv, const char *text) {
    size_t length = strlen(text), start = csv->len, size = csv_write(NULL, 0, text, length);
    g_string_set_size(csv, start + size);
    csv_write(csv->str + start, size, text, length);
}

void csv_append(GString *csv, const char *text, char separator) {
    if (strchr(text, separator) || strpbrk(text, "\"\r\n"))
        append_quoted(csv, text);
    else
        g_string_append(csv, text);
}

char *csv_defuse(const char *text) {
    const char *first = text + strspn(text, " ");
    return g_strconcat(*first && strchr("=+-@\t\r\n", *first) ? "'" : "", text, NULL);
}

GBytes *sheet_edit(const Sheet *sheet, const GArray *edits) {
    size_t size, copied = 0;
    const char *data = g_bytes_get_data(sheet->bytes, &size);
    GString *csv = g_string_new(NULL);
    for (guint i = 0; i < edits->len; i++) {
        const SheetEdit *edit = &g_array_index(edits, SheetEdit, i);
        const SheetRow *row = sheet_row(sheet, edit->row);
        /* Some programs leave out the empty cells at the end of a row. */
        int reached = MIN(edit->column, (int)row->count - 1);
        const Cell *cell = cell_at(sheet, row, reached);
        size_t start = reached == edit->column ? cell->start : cell->end;
        g_string_append_len(csv, data + copied, (gssize)(start - copied));
        if (i && edit[-1].row == edit->row)
            reached = MAX(reached, edit[-1].column);
        for (; reached < edit->column; reached++)
            g_string_append_c(csv, sheet->separator);
        if (start < cell->end && data[start] == '"')
            append_quoted(csv, edit->text);
        else
            csv_append(csv, edit->text, sheet->separator);
        copied = cell->end;
    }
    g_string_append_len(csv, data + copied, (gssize)(size - copied));
    return g_string_free_to_bytes(csv);
}
