#include "app/core/tile_sheet.h"

#include "app/core/art_scanner.h"
#include "app/core/project.h"

#include <string.h>

enum { TILE_BYTES = 16, TILE_PIXELS = 64, MOST_TILES = 1 << 15, TALLEST_PICTURE = 8 };
static const char inks[] = ".:o#";

typedef struct {
    int column, row, line;
    bool drawn; /* as text, with a place for the start of each row of pixels */
    Number places[TILE_BYTES];
} Tile;

/* Each picture goes as high on the sheet as it can, and then as far left.
 * The one in hand is tiles[first...], placed from 0, 0. */
typedef struct {
    TileSheet *sheet;
    guint first;
    int width, height;
    int depths[SHEET_ACROSS]; /* the first free row of each column */
} Shelves;

static int depth_at(const Shelves *shelves, int column) {
    int depth = 0;
    for (int i = 0; i < shelves->width; i++)
        depth = MAX(depth, shelves->depths[column + i]);
    return depth;
}

static void shelve(Shelves *shelves) {
    TileSheet *sheet = shelves->sheet;
    int column = 0, row = depth_at(shelves, 0);
    for (int other = 1; other + shelves->width <= SHEET_ACROSS; other++)
        if (depth_at(shelves, other) < row)
            row = depth_at(shelves, column = other);
    for (; shelves->first < sheet->tiles->len; shelves->first++) {
        Tile *tile = &g_array_index(sheet->tiles, Tile, shelves->first);
        tile->column += column;
        tile->row += row;
        sheet->rows = MAX(sheet->rows, tile->row + 1);
    }
    for (int i = 0; i < shelves->width; i++)
        shelves->depths[column + i] = row + shelves->height;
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
    /* A long strip goes on in the next column, and not on the next page. */
    if (shelves->height >= TALLEST_PICTURE)
        shelve(shelves);
}

/* Notes row `y` of each tile of a `pixels` line, and returns how many tiles it has. */
static int take_pixels(Scanner *scanner, GArray *row, int y) {
    int x = 0;
    if (!scanner_take_character(scanner, '"'))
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
    while (scanner_next_line(&scanner)) {
        if (!scanner_take_word(&scanner, "pixels")) {
            if (scanner_take_word(&scanner, "art_at")) {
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
    size_t length = scanner_take_character(scanner, '"') ? scanner_word_length(scanner) : 0;
    return name_mentions(scanner->at, length, "chr") ||
           name_mentions(scanner->at, length, "chars") ||
           name_mentions(scanner->at, length, "tiles");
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
    while (scanner_next_line(&scanner)) {
        bool segment = scanner_take_word(&scanner, ".segment"),
             picture = scanner_take_word(&scanner, "art_at");
        if (segment || picture || scanner_is_done(&scanner))
            end_row(shelves, row);
        if (segment || picture) {
            shelve(shelves);
            in_picture = picture;
            in_tiles = picture || names_tile_segment(&scanner);
        }
        if (!in_tiles || scanner_is_done(&scanner))
            continue;
        line = numbers->len ? line : scanner.line;
        if (!scanner_take_numbers(&scanner, numbers))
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
            number_respell(file, tile->places[i], plane);
    }
}

GBytes *tile_sheet_write(const TileSheet *sheet) {
    GString *file = string_from_bytes(sheet->bytes);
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
