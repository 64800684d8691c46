#include "app/core/project_art.h"

#include "app/core/project.h"

#include <string.h>

enum { TILE_BYTES = 16, TILE_PIXELS = 64, MOST_TILES = 1 << 15, LAST_COLOUR = 0x3F };
static const char inks[] = ".:o#";

/* Where a byte is spelled in a file. A radix of 0 stands for the byte itself. */
typedef struct {
    uint32_t offset;
    uint8_t length, radix, value;
} Number;

typedef struct {
    int column, row, line;
    bool drawn; /* as text, with a place for the start of each row of pixels */
    Number places[TILE_BYTES];
} Tile;

/* Walks the statements of a source. */
typedef struct {
    const char *start, *next, *stop;
    const char *at, *end; /* what is left of the line */
    const char *label;    /* on this line, or NULL */
    size_t label_length;
    int line;
} Scanner;

static Scanner scanner_for(GBytes *bytes) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return (Scanner){.start = data, .next = data, .stop = size ? data + size : data};
}

static bool is_done(Scanner *scanner) {
    while (scanner->at < scanner->end && (*scanner->at == ' ' || *scanner->at == '\t'))
        scanner->at++;
    return scanner->at == scanner->end || *scanner->at == ';';
}

static size_t word_length(const Scanner *scanner) {
    const char *at = scanner->at;
    while (at < scanner->end && (g_ascii_isalnum(*at) || (*at && strchr("_.@", *at))))
        at++;
    return at - scanner->at;
}

static bool next_line(Scanner *scanner) {
    if (scanner->next == scanner->stop)
        return false;
    const char *end = scanner->at = scanner->next;
    while (end < scanner->stop && *end != '\n' && *end != '\r')
        end++;
    scanner->end = end;
    end += scanner->stop - end >= 2 && end[0] == '\r' && end[1] == '\n';
    scanner->next = end + (end < scanner->stop);
    scanner->line++;
    size_t length = is_done(scanner) ? 0 : word_length(scanner);
    bool labelled = length && scanner->at + length < scanner->end && scanner->at[length] == ':';
    scanner->label = labelled ? scanner->at : NULL;
    scanner->label_length = length;
    scanner->at += labelled ? length + 1 : 0;
    return true;
}

static bool take_word(Scanner *scanner, const char *word) {
    size_t length = is_done(scanner) ? 0 : word_length(scanner);
    if (length != strlen(word) || g_ascii_strncasecmp(scanner->at, word, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static bool take_character(Scanner *scanner, char character) {
    bool taken = !is_done(scanner) && *scanner->at == character;
    scanner->at += taken;
    return taken;
}

static bool mentions(const char *text, size_t length, const char *word) {
    g_autofree char *folded = g_ascii_strdown(text, (gssize)length);
    return strstr(folded, word);
}

/* Appends a `.byte` line's numbers. Returns false for any other line, and for one with a formula.
 */
static bool take_numbers(Scanner *scanner, GArray *numbers) {
    if (!take_word(scanner, ".byte") && !take_word(scanner, ".byt") && !take_word(scanner, ".db"))
        return false;
    do {
        uint8_t radix = take_character(scanner, '$') ? 16 : take_character(scanner, '%') ? 2 : 10;
        size_t length = word_length(scanner);
        g_autofree char *digits = g_strndup(scanner->at, length);
        guint64 value;
        if (length > TILE_SIDE || !g_ascii_string_to_unsigned(digits, radix, 0, 255, &value, NULL))
            return false;
        Number number = {scanner->at - scanner->start, length, radix, value};
        g_array_append_val(numbers, number);
        scanner->at += length;
    } while (take_character(scanner, ','));
    return is_done(scanner);
}

/* A longer number moves all that follows, so a file is respelled from its end. */
static void respell(GString *file, Number number, uint8_t value) {
    char digits[TILE_SIDE + 1] = {(char)value};
    if (value == number.value)
        return;
    for (int bit = 0; number.radix == 2 && bit < TILE_SIDE; bit++)
        digits[bit] = value << bit & 0x80 ? '1' : '0';
    if (number.radix > 2)
        g_snprintf(digits, sizeof digits, number.radix == 16 ? "%02X" : "%d", value);
    gssize length = number.radix ? (gssize)strlen(digits) : 1;
    if (length == number.length)
        g_string_overwrite_len(file, number.offset, digits, length);
    else
        g_string_insert_len(g_string_erase(file, number.offset, number.length), number.offset,
                            digits, length);
}

static GString *copy_of(GBytes *bytes) {
    return g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* Pictures go side by side on shelves. The one in hand is tiles[first...], placed from 0, 0. */
typedef struct {
    TileSheet *sheet;
    guint first;
    int width, height;
    int shelf_column, shelf_row;
} Shelves;

static void shelve(Shelves *shelves) {
    TileSheet *sheet = shelves->sheet;
    if (shelves->shelf_column + shelves->width > SHEET_ACROSS) {
        shelves->shelf_column = 0;
        shelves->shelf_row = sheet->rows;
    }
    for (; shelves->first < sheet->tiles->len; shelves->first++) {
        Tile *tile = &g_array_index(sheet->tiles, Tile, shelves->first);
        tile->column += shelves->shelf_column;
        tile->row += shelves->shelf_row;
        sheet->rows = MAX(sheet->rows, tile->row + 1);
    }
    shelves->shelf_column += shelves->width;
    shelves->width = shelves->height = 0;
}

static void add_row(Shelves *shelves, Tile *tiles, int count) {
    for (int i = 0; i < count && shelves->sheet->tiles->len < MOST_TILES; i++) {
        tiles[i].column = i % SHEET_ACROSS;
        tiles[i].row = shelves->height + i / SHEET_ACROSS;
        g_array_append_val(shelves->sheet->tiles, tiles[i]);
    }
    shelves->width = MAX(shelves->width, MIN(count, SHEET_ACROSS));
    shelves->height += (count + SHEET_ACROSS - 1) / SHEET_ACROSS;
}

/* Notes row `y` of each tile of a `pixels` line, and returns how many tiles it has. */
static int take_pixels(Scanner *scanner, GArray *row, int y) {
    int x = 0;
    if (!take_character(scanner, '"'))
        return 0;
    for (; scanner->at < scanner->end && *scanner->at != '"'; scanner->at++) {
        if (*scanner->at == ' ')
            continue;
        if (!*scanner->at || !strchr(inks, *scanner->at))
            return 0;
        if (x % TILE_SIDE == 0) {
            g_array_set_size(row, MAX(row->len, (guint)x / TILE_SIDE + 1));
            Tile *tile = &g_array_index(row, Tile, x / TILE_SIDE);
            tile->places[y].offset = scanner->at - scanner->start;
            tile->line = y ? tile->line : scanner->line;
            tile->drawn = true;
        }
        x++;
    }
    return x % TILE_SIDE ? 0 : x / TILE_SIDE;
}

static void add_tile(Shelves *shelves, Tile tile) {
    add_row(shelves, &tile, 1);
    shelve(shelves);
}

static void read_drawn(Shelves *shelves) {
    Scanner scanner = scanner_for(shelves->sheet->bytes);
    g_autoptr(GArray) row = g_array_new(FALSE, TRUE, sizeof(Tile));
    int y = 0, across = 0;
    while (next_line(&scanner)) {
        if (!take_word(&scanner, "pixels")) {
            if (take_word(&scanner, "art_at")) {
                shelve(shelves);
                y = 0;
            }
            continue;
        }
        int count = take_pixels(&scanner, row, y);
        across = y ? MIN(across, count) : count;
        y = (y + 1) % TILE_SIDE;
        if (!y)
            add_row(shelves, (Tile *)row->data, across);
    }
    shelve(shelves);
}

static bool names_tile_segment(Scanner *scanner) {
    size_t length = take_character(scanner, '"') ? word_length(scanner) : 0;
    return mentions(scanner->at, length, "chr") || mentions(scanner->at, length, "chars") ||
           mentions(scanner->at, length, "tiles");
}

static void end_row(Shelves *shelves, GArray *row) {
    add_row(shelves, (Tile *)row->data, (int)row->len);
    g_array_set_size(row, 0);
}

/* `art_at` begins a picture, in which each block of lines is a row. Other tiles stand alone. */
static void read_numbers(Shelves *shelves) {
    Scanner scanner = scanner_for(shelves->sheet->bytes);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(Number));
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(Tile));
    bool in_tiles = false, in_picture = false;
    int line = 0;
    while (next_line(&scanner)) {
        bool segment = take_word(&scanner, ".segment"), picture = take_word(&scanner, "art_at");
        if (segment || picture || is_done(&scanner))
            end_row(shelves, row);
        if (segment || picture) {
            shelve(shelves);
            in_picture = picture;
            in_tiles = picture || names_tile_segment(&scanner);
        }
        if (!in_tiles || is_done(&scanner))
            continue;
        line = numbers->len ? line : scanner.line;
        if (!take_numbers(&scanner, numbers))
            g_array_set_size(numbers, 0);
        while (numbers->len >= TILE_BYTES) {
            Tile tile = {.line = line};
            memcpy(tile.places, numbers->data, sizeof tile.places);
            g_array_remove_range(numbers, 0, TILE_BYTES);
            if (in_picture)
                g_array_append_val(row, tile);
            else
                add_tile(shelves, tile);
            line = scanner.line;
        }
    }
    end_row(shelves, row);
    shelve(shelves);
}

static void read_binary(Shelves *shelves, bool is_rom) {
    enum { HEADER = 16, TRAINER = 512, PRG_BANK = 16384, CHR_BANK = 8192 };
    size_t size, at = 0;
    const uint8_t *data = g_bytes_get_data(shelves->sheet->bytes, &size);
    if (is_rom && (size < HEADER || memcmp(data, "NES\x1A", 4) != 0))
        return;
    if (is_rom) {
        at = HEADER + (data[6] & 4 ? TRAINER : 0) + (size_t)data[4] * PRG_BANK;
        size = MIN(size, at + (size_t)data[5] * CHR_BANK);
    }
    for (; at + TILE_BYTES <= size && shelves->first < MOST_TILES; at += TILE_BYTES) {
        Tile tile = {0};
        for (int i = 0; i < TILE_BYTES; i++)
            tile.places[i] = (Number){at + i, 1, 0, data[at + i]};
        add_tile(shelves, tile);
    }
}

static uint8_t *row_of(const TileSheet *sheet, const Tile *tile, int y) {
    return &sheet->pixels[(tile->row * TILE_SIDE + y) * SHEET_WIDTH + tile->column * TILE_SIDE];
}

static void decode(const TileSheet *sheet, const Tile *tile) {
    const char *file = g_bytes_get_data(sheet->bytes, NULL);
    for (int y = 0; y < TILE_SIDE; y++) {
        const char *at = file + tile->places[y].offset;
        int low = tile->places[y].value, high = tile->places[y + TILE_SIDE].value;
        for (int x = 0; x < TILE_SIDE; x++) {
            at += tile->drawn ? strspn(at, " ") : 0;
            row_of(sheet, tile, y)[x] = tile->drawn
                                            ? strchr(inks, *at++) - inks
                                            : (low >> (7 - x) & 1) | (high >> (7 - x) & 1) << 1;
        }
    }
}

static int compare_tiles(const void *a, const void *b) {
    return (int)((const Tile *)a)->places[0].offset - (int)((const Tile *)b)->places[0].offset;
}

TileSheet *tile_sheet_read(const char *path, GBytes *bytes) {
    g_autoptr(TileSheet) sheet = g_new(TileSheet, 1);
    *sheet =
        (TileSheet){.bytes = g_bytes_ref(bytes), .tiles = g_array_new(FALSE, FALSE, sizeof(Tile))};
    Shelves shelves = {sheet};
    FileKind kind = project_file_kind(path);
    if (kind == FILE_TILES || kind == FILE_ROM) {
        read_binary(&shelves, kind == FILE_ROM);
    } else {
        read_drawn(&shelves);
        read_numbers(&shelves);
        g_array_sort(sheet->tiles, compare_tiles);
    }
    if (!sheet->rows)
        return NULL;
    size_t count = (size_t)sheet->rows * SHEET_ACROSS * TILE_PIXELS;
    sheet->pixels = memset(g_malloc(count), NO_PIXEL, count);
    for (guint i = 0; i < sheet->tiles->len; i++)
        decode(sheet, &g_array_index(sheet->tiles, Tile, i));
    return g_steal_pointer(&sheet);
}

void tile_sheet_free(TileSheet *sheet) {
    g_free(sheet->pixels);
    g_bytes_unref(sheet->bytes);
    g_array_unref(sheet->tiles);
    g_free(sheet);
}

static void encode(const TileSheet *sheet, const Tile *tile, GString *file) {
    for (int i = tile->drawn ? TILE_SIDE : TILE_BYTES; i-- > 0;) {
        const uint8_t *row = row_of(sheet, tile, i % TILE_SIDE);
        char *at = file->str + tile->places[i].offset;
        uint8_t plane = 0;
        for (int x = 0; x < TILE_SIDE; x++) {
            plane = plane << 1 | (row[x] >> i / TILE_SIDE & 1);
            if (tile->drawn) {
                at += strspn(at, " ");
                *at++ = inks[row[x]];
            }
        }
        if (!tile->drawn)
            respell(file, tile->places[i], plane);
    }
}

GBytes *tile_sheet_write(const TileSheet *sheet) {
    GString *file = copy_of(sheet->bytes);
    for (guint i = sheet->tiles->len; i-- > 0;)
        encode(sheet, &g_array_index(sheet->tiles, Tile, i), file);
    return g_string_free_to_bytes(file);
}

int tile_sheet_place(const TileSheet *sheet, int column, int row, bool *is_line) {
    for (guint i = 0; i < sheet->tiles->len; i++) {
        const Tile *tile = &g_array_index(sheet->tiles, Tile, i);
        *is_line = tile->line > 0;
        if (tile->column == column && tile->row == row)
            return *is_line ? tile->line : (int)i;
    }
    return -1;
}

uint8_t tile_sheet_get(const TileSheet *sheet, int x, int y) {
    bool inside = x >= 0 && x < SHEET_WIDTH && y >= 0 && y < sheet->rows * TILE_SIDE;
    return inside ? sheet->pixels[y * SHEET_WIDTH + x] : NO_PIXEL;
}

void tile_sheet_set(TileSheet *sheet, int x, int y, uint8_t colour) {
    if (tile_sheet_get(sheet, x, y) != NO_PIXEL)
        sheet->pixels[y * SHEET_WIDTH + x] = colour % NO_PIXEL;
}

static void flood(TileSheet *sheet, Square square, int x, int y, uint8_t from, uint8_t to) {
    if (x < square.x || x >= square.x + square.side || y < square.y ||
        y >= square.y + square.side || tile_sheet_get(sheet, x, y) != from)
        return;
    tile_sheet_set(sheet, x, y, to);
    flood(sheet, square, x - 1, y, from, to);
    flood(sheet, square, x + 1, y, from, to);
    flood(sheet, square, x, y - 1, from, to);
    flood(sheet, square, x, y + 1, from, to);
}

void tile_sheet_fill(TileSheet *sheet, Square square, int x, int y, uint8_t colour) {
    uint8_t from = tile_sheet_get(sheet, x, y);
    if (from != colour && from != NO_PIXEL)
        flood(sheet, square, x, y, from, colour);
}

void tile_sheet_turn(TileSheet *sheet, Square square, Turn turn) {
    int side = square.side, last = side - 1;
    g_autofree uint8_t *before = g_malloc0_n(side, side);
    for (int i = 0; i < side * side; i++)
        before[i] = tile_sheet_get(sheet, square.x + i % side, square.y + i / side);
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        int from = turn == TURN_FLIP_ACROSS ? y * side + last - x
                   : turn == TURN_FLIP_DOWN ? (last - y) * side + x
                                            : (last - x) * side + y;
        tile_sheet_set(sheet, square.x + x, square.y + y, before[from]);
    }
}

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

/* Takes the table in hand for the best, if it is one of colours and longer. */
static void end_table(GArray *table, bool named, GArray *best) {
    guint count = 0;
    while (count < MIN(table->len, PALETTES_SIZE) &&
           g_array_index(table, Number, count).value <= LAST_COLOUR)
        count++;
    count -= count % PALETTE_SIZE;
    if (count > best->len &&
        (named || (count == table->len && looks_like_colours((Number *)table->data, count))))
        g_array_append_vals(g_array_set_size(best, 0), table->data, count);
    g_array_set_size(table, 0);
}

static GArray *find_colours(const char *path, GBytes *bytes) {
    GArray *best = g_array_new(FALSE, FALSE, sizeof(Number));
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(Number));
    Scanner scanner = scanner_for(bytes);
    FileKind kind = project_file_kind(path);
    for (size_t i = 0; kind == FILE_PALETTE && i < MIN(g_bytes_get_size(bytes), PALETTES_SIZE); i++)
        g_array_append_vals(table, &(Number){i, 1, 0, scanner.start[i]}, 1);
    bool named = true, inside = false;
    while ((kind == FILE_SOURCE || kind == FILE_TEXT) && next_line(&scanner)) {
        if (scanner.label) {
            /* The sprites' palettes often follow the background's, under a label of their own. */
            bool next_named = mentions(scanner.label, scanner.label_length, "pal");
            if (!inside || !named || !next_named)
                end_table(table, named, best);
            named = next_named;
            inside = true;
        }
        if (inside && !is_done(&scanner))
            inside = take_numbers(&scanner, table) && table->len <= PALETTES_SIZE;
    }
    end_table(table, named, best);
    return best;
}

int palettes_read(const char *path, GBytes *bytes, uint8_t colours[PALETTES_SIZE]) {
    g_autoptr(GArray) numbers = find_colours(path, bytes);
    for (guint i = 0; i < numbers->len; i++)
        colours[i] = g_array_index(numbers, Number, i).value;
    return (int)numbers->len;
}

GBytes *palettes_write(const char *path, GBytes *bytes, int index, uint8_t colour) {
    g_autoptr(GArray) numbers = find_colours(path, bytes);
    GString *file = copy_of(bytes);
    for (int i = (int)numbers->len; i-- > 0;)
        if (i == index || (i % PALETTE_SIZE == 0 && index % PALETTE_SIZE == 0))
            respell(file, g_array_index(numbers, Number, i), colour);
    return g_string_free_to_bytes(file);
}

const char *palettes_find(const Program *program) {
    const char *best = NULL;
    int most = 0;
    for (size_t i = 0; i < program->file_count; i++) {
        uint8_t colours[PALETTES_SIZE];
        int count = palettes_read(program->files[i].path, program->files[i].bytes, colours);
        best = count > most ? program->files[i].path : best;
        most = MAX(most, count);
    }
    return best;
}
