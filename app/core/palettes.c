#include "app/core/palettes.h"

#include "app/core/art_scanner.h"
#include "app/core/project.h"

enum { LAST_COLOUR = 0x3F };

typedef struct {
    const char *label; /* in the file's bytes; NULL for a whole file */
    size_t label_length;
    guint count;
    Number colours[PALETTES_SIZE];
} Table;

/* With no name to go by: four palettes or more, in hex, that all start with one backdrop. */
static bool looks_like_colours(const Number *numbers, guint count) {
    bool varied = false;
    for (guint i = 0; i < count; i++) {
        if (numbers[i].radix != 16 || (i % PALETTE_SIZE == 0 && numbers[i].value != numbers->value))
            return false;
        varied |= numbers[i].value != numbers->value;
    }
    return varied && (count == PALETTES_SIZE || count == PALETTES_SIZE / 2);
}

static bool is_named(const char *label, size_t length) {
    return !label || name_mentions(label, length, "pal");
}

/* Adds the table in hand, if its numbers are colours. */
static void end_table(Table table, GArray *numbers, GArray *tables) {
    while (table.count < MIN(numbers->len, PALETTES_SIZE) &&
           g_array_index(numbers, Number, table.count).value <= LAST_COLOUR) {
        table.colours[table.count] = g_array_index(numbers, Number, table.count);
        table.count++;
    }
    table.count -= table.count % PALETTE_SIZE;
    if (table.count &&
        (is_named(table.label, table.label_length) ||
         (table.count == numbers->len && looks_like_colours(table.colours, table.count))))
        g_array_append_val(tables, table);
    g_array_set_size(numbers, 0);
}

static GArray *find_tables(const char *path, GBytes *bytes) {
    GArray *tables = g_array_new(FALSE, FALSE, sizeof(Table));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(Number));
    Scanner scanner = scanner_for(bytes);
    FileKind kind = project_file_kind(path);
    for (size_t i = 0; kind == FILE_PALETTE && i < MIN(g_bytes_get_size(bytes), PALETTES_SIZE); i++)
        g_array_append_vals(numbers, &(Number){i, 1, 0, scanner.start[i]}, 1);
    Table table = {0};
    bool inside = false;
    while ((kind == FILE_SOURCE || kind == FILE_TEXT) && scanner_next_line(&scanner)) {
        /* The sprites' palettes often follow the background's, under a label of their own. */
        if (scanner.label &&
            !(inside && numbers->len < PALETTES_SIZE && is_named(table.label, table.label_length) &&
              is_named(scanner.label, scanner.label_length))) {
            end_table(table, numbers, tables);
            table = (Table){scanner.label, scanner.label_length};
            inside = true;
        }
        if (inside && !scanner_is_done(&scanner))
            inside = scanner_take_numbers(&scanner, numbers) && numbers->len <= PALETTES_SIZE;
    }
    end_table(table, numbers, tables);
    return tables;
}

static Table table_at(const char *path, GBytes *bytes, int number) {
    g_autoptr(GArray) tables = find_tables(path, bytes);
    return (guint)number < tables->len ? g_array_index(tables, Table, number) : (Table){0};
}

int palettes_read(const char *path, GBytes *bytes, int number, uint8_t colours[PALETTES_SIZE]) {
    Table table = table_at(path, bytes, number);
    for (guint i = 0; i < table.count; i++)
        colours[i] = table.colours[i].value;
    return (int)table.count;
}

GBytes *palettes_write(const char *path, GBytes *bytes, int number, int index, uint8_t colour) {
    Table table = table_at(path, bytes, number);
    GString *file = string_from_bytes(bytes);
    for (int i = (int)table.count; i-- > 0;)
        if (i == index || (i % PALETTE_SIZE == 0 && index % PALETTE_SIZE == 0))
            number_respell(file, table.colours[i], colour);
    return g_string_free_to_bytes(file);
}

static void palette_table_free(void *data) {
    PaletteTable *table = data;
    g_free(table->path);
    g_free(table->name);
    g_free(table);
}

static int compare_counts(const void *a, const void *b) {
    return (*(PaletteTable *const *)b)->count - (*(PaletteTable *const *)a)->count;
}

GPtrArray *palettes_find(const Program *program) {
    GPtrArray *all = g_ptr_array_new_with_free_func(palette_table_free);
    for (size_t i = 0; i < program->file_count; i++) {
        const ProgramFile *file = &program->files[i];
        g_autoptr(GArray) tables = find_tables(file->path, file->bytes);
        for (int number = 0; number < (int)tables->len; number++) {
            const Table *table = &g_array_index(tables, Table, number);
            PaletteTable found = {g_strdup(file->path),
                                  table->label ? g_strndup(table->label, table->label_length)
                                               : g_filename_display_basename(file->path),
                                  number, (int)table->count};
            g_ptr_array_add(all, g_memdup2(&found, sizeof found));
        }
    }
    g_ptr_array_sort(all, compare_counts);
    return all;
}
