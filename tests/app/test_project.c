#include "app/core/palettes.h"
#include "app/core/project.h"
#include "app/core/project_file.h"
#include "app/core/tile_sheet.h"
#include "content/course.h"
#include "content/files.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

#define HEADER ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1\n"
#define VECTORS ".segment \"VECTORS\"\n.addr start, start, start\n"

static void assert_holds(GBytes *bytes, const char *text) {
    g_autofree char *held = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_assert_cmpstr(held, ==, text);
}

static ProjectBuild *build_at(const char *path) {
    g_autoptr(Project) project = project_open(path, NULL);
    return project_build(project, NULL);
}

static ProjectBuild *assert_exports(const char *path) {
    ProjectBuild *build = build_at(path);
    g_autofree char *messages = diagnostics_format(build->diagnostics);
    if (!build->program)
        g_error("%s does not build:\n%s", path, messages);
    const char *folder = support_folder();
    g_assert_true(project_export(build, folder, NULL));
    g_assert_false(project_export(build, folder, NULL));
    Outcome made = RUN("make", "-C", folder);
    if (made.status != 0)
        g_error("%s", made.err);
    g_autoptr(GBytes) rom = file_read(support_path(folder, "game.nes"), NULL);
    g_assert_true(g_bytes_equal(rom, build->program->output));
    return build;
}

static void test_templates(void) {
    for (const ProjectTemplate *template = project_templates; template->id; template ++) {
        const char *folder = support_folder();
        g_assert_true(project_start_from_template(template->id, folder, NULL));
        g_assert_false(project_start_from_template(template->id, folder, NULL));
        g_autoptr(ProjectBuild) build = assert_exports(folder);
        g_assert_cmpuint(build->diagnostics->len, ==, 0);
        g_autoptr(GPtrArray) tables = palettes_find(build->program);
        g_assert_cmpuint(tables->len, >, 0);
    }
}

static void assert_sheets_round_trip(const Program *program) {
    int sheets = 0;
    for (size_t i = 0; i < program->file_count; i++) {
        g_autoptr(TileSheet) sheet =
            tile_sheet_read(program->files[i].path, program->files[i].bytes);
        g_autoptr(GBytes) written = sheet ? tile_sheet_write(sheet) : NULL;
        g_assert_true(!sheet || g_bytes_equal(written, program->files[i].bytes));
        sheets += sheet != NULL;
    }
    g_assert_cmpint(sheets, >=, 2);
}

static void test_games(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = course_load(support_source("lessons"), diagnostics);
    for (guint i = 0; i < course->games->len; i++) {
        const Game *game = course->games->pdata[i];
        const char *folder = support_folder();
        g_autofree char *path = game_answer_path(game, game->routines[0]);
        g_autofree char *mine = g_strconcat("; Mine\n", support_read(path), NULL);
        g_autoptr(GBytes) answer = text_to_bytes(mine);
        g_autoptr(GHashTable) answers = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(answers, game->routines[0], answer);
        g_autoptr(Program) original = game_build(game, answers, diagnostics);
        g_assert_true(project_start_from_game(game, original, folder, NULL));
        g_autofree char *name = path_within(course->folder, path);
        g_assert_cmpstr(support_read(support_path(folder, name)), ==, mine);

        g_autoptr(ProjectBuild) build = assert_exports(folder);
        g_assert_true(g_bytes_equal(build->program->output, original->output));
        g_autoptr(GPtrArray) tables = palettes_find(build->program);
        g_assert_cmpuint(tables->len, >, 0);
        assert_sheets_round_trip(build->program);

        const char *bare = support_folder();
        g_assert_true(game_export(game, original, bare, NULL));
        g_autoptr(ProjectBuild) guessed = build_at(bare);
        g_assert_nonnull(guessed->program);
    }
}

static void test_guess(void) {
    const char *folder = support_folder();
    support_write(folder, "link/my $game.cfg",
                  "MEMORY { H: start 0 size 16 fill yes; P: start $8000 size $A000 fill yes; }\n"
                  "SEGMENTS { HEADER: load H; CODE: load P; OWN: load P;\n"
                  "VECTORS: load P start $FFFA; }\n");
    const char *main =
        support_write(folder, "src/main.s", "\xEF\xBB\xBF" HEADER ".import start\n" VECTORS);
    support_write(folder, "src/it's.s",
                  ".export start\n.include \"part.s\"\n.include \"DEEP\\Names.inc\"\n");
    support_write(folder, "parts/part.s", ".segment \"OWN\"\rstart: jmp start\r");
    support_write(folder, "src/deep/names.inc", "ANSWER = 42\n");
    project_build_free(assert_exports(folder));
    project_build_free(assert_exports(main));
    g_assert_false(g_file_test(support_path(folder, PROJECT_SETTINGS), G_FILE_TEST_EXISTS));
}

static void test_several_programs(void) {
    const char *folder = support_folder();
    support_write(folder, "a.s", HEADER ".code\nstart: jmp start\n" VECTORS);
    const char *second = support_write(folder, "b.s", HEADER ".code\nstart: brk\n" VECTORS);
    const char *broken = support_write(folder, "c.s", HEADER ".code\nstart: ldq\n" VECTORS);
    g_autoptr(ProjectBuild) build = assert_exports(second);
    g_assert_cmpstr(build->settings->sources[0], ==, second);
    g_autoptr(ProjectBuild) failed = build_at(broken);
    g_assert_cmpstr(diagnostics_first_error(failed->diagnostics)->span.file, ==, broken);

    g_autoptr(ProjectBuild) empty = build_at(support_folder());
    g_assert_cmpstr(diagnostics_first_error(empty->diagnostics)->id, ==, "no-source");
    support_write(folder, PROJECT_SETTINGS, "[project]\nsource = a.s\nsauce = b.s\n");
    g_autoptr(ProjectBuild) typo = build_at(folder);
    g_assert_cmpint(diagnostics_first_error(typo->diagnostics)->span.line, ==, 3);
    g_assert_false(project_add_file(folder, "a.s", NULL));
    g_assert_false(project_add_file(folder, "../out.s", NULL));
    g_assert_false(project_add_file(folder, "parts/.hidden.s", NULL));
    g_assert_false(project_rename_file(folder, second, "a.s", NULL));
    g_assert_true(project_rename_file(folder, second, "parts/b.s", NULL));
    assert_contains(support_read(support_path(folder, "parts/b.s")), "brk");
}

static void test_spelling_survives(void) {
    static const struct {
        const char *file, *shown, *typed, *saved;
    } cases[] = {
        {"", "", "a\n", "a\n"},
        {"a\r\nb", "a\nb", "a\nc\nb\n", "a\r\nc\r\nb\r\n"},
        {"\xEF\xBB\xBFx\r", "x\n", "y\nx\n", "\xEF\xBB\xBFy\rx\r"},
        {"a\nb\r\nc\nd\r\n", "a\nb\nc\nd\n", "a\nB\nc\nd\n", "a\nB\r\nc\nd\r\n"},
        {"a\nb\r\nc\nd\r\n", "a\nb\nc\nd\n", "b\nnew\nc\nd\n", "b\r\nnew\nc\nd\r\n"},
        {"; caf\xE9 \xFF\n", "; café ÿ\n", "ñ\n; café ÿ\n", "\xF1\n; caf\xE9 \xFF\n"},
        {"; café\n", "; café\n", "; café ñ\n", "; café ñ\n"},
    };
    const char *folder = support_folder(), *drafts = support_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = support_write(folder, "a.s", cases[i].file);
        g_autoptr(ProjectFile) file = project_file_load(path, drafts, NULL, NULL);
        g_autofree char *shown = project_file_text(file);
        g_assert_cmpstr(shown, ==, cases[i].shown);
        project_file_set_text(file, shown);
        g_assert_false(project_file_is_edited(file));
        project_file_set_text(file, cases[i].typed);
        g_assert_true(project_file_sync(file, drafts, true, NULL));
        g_assert_cmpstr(support_read(path), ==, cases[i].saved);
    }
}

static bool sync_copy(ProjectFile *file, const char *drafts, bool save) {
    g_autoptr(ProjectFile) copy = project_file_copy(file);
    g_assert_true(project_file_sync(copy, drafts, save, NULL));
    return project_file_merge(file, copy);
}

static void test_changed_on_disk(void) {
    const char *folder = support_folder(), *drafts = support_folder();
    const char *path = support_write(folder, "a.s", "one\n");
    g_autoptr(ProjectFile) file = project_file_load(path, drafts, NULL, NULL);
    support_write(folder, "a.s", "two\n");
    g_assert_true(sync_copy(file, drafts, false));
    assert_holds(file->bytes, "two\n");

    project_file_set_text(file, "mine\n");
    support_write(folder, "a.s", "theirs\n");
    g_assert_false(sync_copy(file, drafts, true));
    g_assert_true(project_file_in_conflict(file));
    project_file_keep_mine(file);
    support_write(folder, "a.s", "theirs again\n");
    sync_copy(file, drafts, true);
    g_assert_cmpstr(support_read(path), ==, "theirs again\n");

    g_autoptr(ProjectFile) revived = project_file_load(path, drafts, NULL, NULL);
    assert_holds(revived->bytes, "mine\n");
    g_assert_true(project_file_in_conflict(revived));
    project_file_keep_mine(revived);
    sync_copy(revived, drafts, true);
    g_assert_cmpstr(support_read(path), ==, "mine\n");
    g_autoptr(GPtrArray) left = project_file_list_drafts(drafts, folder);
    g_assert_cmpuint(left->len, ==, 0);

    g_remove(path);
    sync_copy(revived, drafts, false);
    g_assert_true(project_file_in_conflict(revived));
    assert_holds(revived->bytes, "mine\n");
}

static void test_no_room_for_drafts(void) {
    const char *folder = support_folder(), *path = support_write(folder, "a.s", "one\n");
    const char *drafts = support_path(path, "under-a-file");
    g_autoptr(ProjectFile) file = project_file_load(path, drafts, NULL, NULL);
    project_file_set_text(file, "mine\n");
    g_assert_false(project_file_sync(file, drafts, false, NULL));
    g_autofree char *rescued = project_file_leave(file, drafts, NULL);
    g_assert_cmpstr(support_read(rescued), ==, "mine\n");
    g_assert_cmpstr(support_read(path), ==, "one\n");
}

static GBytes *chr_of(const char *folder) {
    g_autoptr(ProjectBuild) build = build_at(folder);
    const ProgramSegment *chars = program_segment(build->program, "CHARS");
    return g_bytes_new_from_bytes(build->program->output, chars->file_offset, 16);
}

/* The assembler says what each spelling of a tile means. */
static void test_tiles(void) {
#define ROW "pixels \"... .....\" ; row\r\n"
    static const char *const spellings[] = {
        ".include \"art.inc\"\n" ROW ROW ROW ROW ROW ROW ROW ROW,
        "t: .byte 0,0, $0, %00000000 ; c\n.BYTE $00,0,0,0,0,0\n\n.byte 0,0,0,0,0,0",
        ".incbin \"a.chr\"\n",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const char *folder = support_folder();
        g_autofree char *source = g_strconcat(
            HEADER ".code\nstart: brk\n" VECTORS ".segment \"CHARS\"\n", spellings[i], NULL);
        support_write(folder, "art.inc", support_read(support_source("lessons/include/art.inc")));
        support_write(folder, "a.s", source);
        g_assert_true(project_add_file(folder, "a.chr", NULL));
        const char *path = support_path(folder, strstr(source, "incbin") ? "a.chr" : "a.s");
        g_autoptr(GBytes) before = file_read(path, NULL);
        g_autoptr(TileSheet) sheet = tile_sheet_read(path, before);
        uint8_t expected[16] = {0};
        for (int pixel = 0; pixel < 64; pixel++) {
            int x = pixel % 8, y = pixel / 8, colour = g_rand_int_range(random, 0, 4);
            tile_sheet_set(sheet, x, y, colour);
            expected[y] |= (colour & 1) << (7 - x);
            expected[y + 8] |= (colour >> 1) << (7 - x);
        }
        g_autoptr(GBytes) after = tile_sheet_write(sheet);
        file_write_bytes(path, after, NULL);
        g_autoptr(GBytes) chr = chr_of(folder);
        g_assert_cmpmem(g_bytes_get_data(chr, NULL), 16, expected, 16);
        g_autoptr(TileSheet) again = tile_sheet_read(path, after);
        g_assert_cmpmem(again->pixels, SHEET_WIDTH * 8, sheet->pixels, SHEET_WIDTH * 8);
    }
}

static void test_picture_of_numbers(void) {
#define SOLID(low, high) ".byte " low ",0,0,0,0,0,0,0, " high ",0,0,0,0,0,0,0\n"
    g_autoptr(GBytes) text = text_to_bytes("art_at 4\n" SOLID("0", "0") SOLID(
        "255", "0") "\n" SOLID("0", "255") SOLID("255", "255") "art_at 8\n" SOLID("255", "0"));
    g_autoptr(TileSheet) sheet = tile_sheet_read("art.s", text);
    for (int quarter = 0; quarter < 4; quarter++)
        g_assert_cmpint(tile_sheet_get(sheet, quarter % 2 * 8, quarter / 2 * 8), ==, quarter);
    g_assert_cmpint(tile_sheet_get(sheet, 16, 0), ==, 1);
    g_assert_cmpint(tile_sheet_get(sheet, 16, 8), ==, NO_PIXEL);
}

static void test_tools(void) {
    static const uint8_t blank[32];
    g_autoptr(GBytes) bytes = g_bytes_new_static(blank, sizeof blank);
    g_autoptr(TileSheet) sheet = tile_sheet_read("a.chr", bytes);
    Square first = {0, 0, TILE_SIDE};
    tile_sheet_set(sheet, 1, 0, 3);
    tile_sheet_turn(sheet, first, TURN_ROTATE);
    g_assert_cmpint(tile_sheet_get(sheet, 7, 1), ==, 3);
    tile_sheet_turn(sheet, first, TURN_FLIP_ACROSS);
    tile_sheet_turn(sheet, first, TURN_FLIP_DOWN);
    tile_sheet_fill(sheet, first, 4, 4, 1);
    g_assert_cmpint(tile_sheet_get(sheet, 0, 6), ==, 3);
    g_assert_cmpint(tile_sheet_get(sheet, 7, 7), ==, 1);
    g_assert_cmpint(tile_sheet_get(sheet, 8, 7), ==, 0);
    g_assert_cmpint(tile_sheet_get(sheet, 16, 0), ==, NO_PIXEL);
}

static void test_palettes(void) {
    g_autoptr(GBytes) text = text_to_bytes("speeds: .byte 1,2,3,4,5,6,7,8,9,10,11,12\n"
                                           "Palette:\r\n .byte $0F,$01, 2,3 ; sky\r\n"
                                           " .byte $0f,$11,$12,$13\r\nnext: .byte 1,2,3,4\n");
    uint8_t colours[PALETTES_SIZE];
    g_assert_cmpint(palettes_read("a.s", text, 0, colours), ==, 8);
    g_assert_cmpint(colours[5], ==, 0x11);
    g_autoptr(GBytes) one = palettes_write("a.s", text, 0, 2, 0x2A);
    g_autoptr(GBytes) both = palettes_write("a.s", one, 0, 0, 0x21);
    assert_holds(both, "speeds: .byte 1,2,3,4,5,6,7,8,9,10,11,12\n"
                       "Palette:\r\n .byte $21,$01, 42,3 ; sky\r\n"
                       " .byte $21,$11,$12,$13\r\nnext: .byte 1,2,3,4\n");

    g_autoptr(GBytes) two =
        text_to_bytes("day_pal: .byte 1,2,3,4\nrts\nnight_pal: .byte 5,6,7,8\n");
    g_autoptr(GBytes) night = palettes_write("a.s", two, 1, 1, 9);
    assert_holds(night, "day_pal: .byte 1,2,3,4\nrts\nnight_pal: .byte 5,9,7,8\n");
    g_assert_cmpint(palettes_read("a.s", two, 2, colours), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/templates", test_templates);
    g_test_add_func("/project/games", test_games);
    g_test_add_func("/project/guess", test_guess);
    g_test_add_func("/project/several-programs", test_several_programs);
    g_test_add_func("/project/spelling-survives", test_spelling_survives);
    g_test_add_func("/project/changed-on-disk", test_changed_on_disk);
    g_test_add_func("/project/no-room-for-drafts", test_no_room_for_drafts);
    g_test_add_func("/project/tiles", test_tiles);
    g_test_add_func("/project/picture-of-numbers", test_picture_of_numbers);
    g_test_add_func("/project/tools", test_tools);
    g_test_add_func("/project/palettes", test_palettes);
    return g_test_run();
}
