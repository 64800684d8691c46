#include "content/withhold.h"

#include "content/block.h"
#include "content/markdown.h"
#include "content/zip.h"
#include "engine/base/text.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

/* A text shows a solution when it has this share of its runs of three instructions. A short
 * solution is so like any other code that the text must also name the routine. */
enum { SHOWN_PERCENT = 60, SHORT_SOLUTION = 6 };

/* A solution that is withheld. */
typedef struct {
    const Exercise *exercise;
    guint run_count;
} Secret;

typedef struct {
    const Course *course;
    GPtrArray *entries;
    GHashTable *packed;  /* paths within the course */
    GHashTable *holders; /* a run of instructions -> the Secrets that have it */
    Diagnostics *diagnostics;
} Pack;

static bool is_kept(const Exercise *exercise) {
    return exercise->kind == EXERCISE_WRITE;
}

/* Branch and jump targets are left out, so that renamed labels hide nothing. */
static GHashTable *instruction_runs(const char *text) {
    GHashTable *runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) pattern =
        g_regex_new("^[ \t|`]*(?:[@\\w]*:)?[ \t]*([a-z]{3})\\b[ \t]*([^;|`\\s]*)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *lowered = g_ascii_strdown(text, -1);
    for (g_regex_match(pattern, lowered, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *operand = g_match_info_fetch(match, 2);
        int mnemonic = mnemonic_find(name, 3);
        if (mnemonic < 0)
            continue;
        bool has_data = mnemonics[mnemonic].access != ACCESS_NONE;
        g_ptr_array_add(steps, g_strconcat(name, has_data ? operand : "", NULL));
        char **end = (char **)steps->pdata + steps->len;
        if (steps->len >= 3)
            g_hash_table_add(runs, g_strjoin(" ", end[-3], end[-2], end[-1], NULL));
    }
    return runs;
}

static void add_secret(Pack *pack, Secret *secret, const Exercise *exercise) {
    g_autoptr(GHashTable) runs = instruction_runs(exercise->solution);
    g_autoptr(GList) list = g_hash_table_get_keys(runs);
    *secret = (Secret){exercise, g_hash_table_size(runs)};
    for (const GList *run = list; run; run = run->next) {
        if (!g_hash_table_contains(pack->holders, run->data))
            g_hash_table_insert(pack->holders, g_strdup(run->data), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(pack->holders, run->data), secret);
    }
}

/* An exercise whose solution the text shows, or NULL. */
static const Exercise *shown_in(const Pack *pack, const char *text) {
    g_autoptr(GHashTable) runs = instruction_runs(text);
    g_autoptr(GList) list = g_hash_table_get_keys(runs);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (const GList *run = list; run; run = run->next) {
        const GPtrArray *holders = g_hash_table_lookup(pack->holders, run->data);
        for (guint i = 0; holders && i < holders->len; i++) {
            Secret *secret = holders->pdata[i];
            guint found = GPOINTER_TO_UINT(g_hash_table_lookup(counts, secret)) + 1;
            g_hash_table_insert(counts, secret, GUINT_TO_POINTER(found));
            const char *entry = contract_entry(secret->exercise->contract);
            if (100 * found >= SHOWN_PERCENT * secret->run_count &&
                (secret->run_count >= SHORT_SOLUTION || (entry && strstr(text, entry))))
                return secret->exercise;
        }
    }
    return NULL;
}

static void add_bytes(Pack *pack, const char *path, GBytes *bytes) {
    char *name = path_within(pack->course->folder, path);
    if (g_hash_table_add(pack->packed, name))
        zip_entries_add(pack->entries, name, bytes);
}

/* Whether the file may go to students: it is no kept exercise's answer, and shows none. */
static bool is_safe(const Pack *pack, const char *path, const Exercise **shown) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *id = path_within(pack->course->exercises_folder, folder);
    *shown = course_exercise(pack->course, id);
    if (*shown && is_kept(*shown) && exercise_withholds(name))
        return false;
    g_autoptr(GBytes) bytes = files_read(pack->course->files, path, NULL);
    g_autofree char *text = bytes ? text_from_bytes(bytes) : NULL;
    *shown = text ? shown_in(pack, text) : NULL;
    return !*shown;
}

static void add_file(Pack *pack, const char *path) {
    const Exercise *shown;
    g_autoptr(GBytes) bytes = files_read(pack->course->files, path, NULL);
    if (!is_safe(pack, path, &shown))
        diagnostics_add(pack->diagnostics, SEVERITY_ERROR, "shows-solution", (Span){path, 1},
                        _("students would get this file, and it shows the solution of %s"),
                        shown->id)
            ->fix = g_strdup(_("Take that code out. If a lesson links to the file, put the link "
                               "between <!-- solution --> and <!-- /solution -->."));
    else if (bytes)
        add_bytes(pack, path, bytes);
}

static void add_exercise(Pack *pack, const Exercise *exercise) {
    g_autoptr(GPtrArray) paths = folder_walk(exercise->folder);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        if (!exercise_withholds(name) && !g_str_has_prefix(name, "audit."))
            add_file(pack, paths->pdata[i]);
    }
}

static bool is_included(const Pack *pack, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *quoted = g_strconcat(name, "\"", NULL);
    for (guint i = 0; i < pack->entries->len; i++) {
        g_autofree char *text = text_from_bytes(((const ZipEntry *)pack->entries->pdata[i])->bytes);
        if (strcasestr(text, quoted))
            return true;
    }
    return false;
}

/* One that shows a solution is left out, which is an error only if an exercise or a game needs it.
 */
static void add_shared_includes(Pack *pack) {
    g_autoptr(GPtrArray) paths = folder_walk(pack->course->include_folder);
    g_autoptr(GPtrArray) unsafe = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++)
        if (is_safe(pack, paths->pdata[i], &(const Exercise *){0}))
            add_file(pack, paths->pdata[i]);
        else
            g_ptr_array_add(unsafe, paths->pdata[i]);
    for (guint i = 0; i < unsafe->len; i++)
        if (is_included(pack, unsafe->pdata[i]))
            add_file(pack, unsafe->pdata[i]);
}

static bool add_screen(Pack *pack, const Block *block) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Program) program = block_program(block, ignored);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (size_t i = 0; program && i < program->file_count; i++) {
        g_autofree char *name = path_within(pack->course->folder, program->files[i].path);
        if (name && !is_safe(pack, program->files[i].path, &(const Exercise *){0}))
            return false;
        if (name)
            g_ptr_array_add(paths, (char *)program->files[i].path);
    }
    for (guint i = 0; i < paths->len; i++)
        add_file(pack, paths->pdata[i]);
    return program != NULL;
}

/* Packs what the block needs, or returns false when it has to go. */
static bool add_block(Pack *pack, const Lesson *lesson, cmark_node *node) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Block) block = block_new(lesson, node, ignored);
    if (block->kind == BLOCK_EXERCISE)
        return is_kept(block->exercise);
    if (block->kind == BLOCK_SCREEN)
        return add_screen(pack, block);
    if (!block->source)
        return !shown_in(pack, block->text);
    g_autofree char *in_exercises = path_within(pack->course->exercises_folder, block->source);
    if (in_exercises || !is_safe(pack, block->source, &(const Exercise *){0}))
        return false;
    add_file(pack, block->source);
    return true;
}

/* An opening mark that is mistyped would let its part through, so a closing one alone is refused.
 */
static char *without_marked_parts(const Lesson *lesson, Diagnostics *diagnostics) {
    g_autoptr(GRegex) mark =
        g_regex_new("<!--\\s*(/?)\\s*solution\\s*-->", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) pieces = g_regex_split(mark, lesson->text, 0); /* text, "" or "/", text ... */
    g_autoptr(GString) shown = g_string_new(pieces[0]);
    bool is_open = false;
    for (char **piece = pieces + 1; piece[0] && piece[1]; piece += 2) {
        bool closes = **piece == '/';
        if (closes && !is_open)
            diagnostics_add(diagnostics, SEVERITY_ERROR, "unopened-solution", (Span){lesson->path},
                            _("a <!-- /solution --> has no <!-- solution --> before it"));
        if (closes)
            g_string_append(shown, piece[1]);
        is_open = !closes;
    }
    return markdown_without_comments(shown->str);
}

static void add_lesson(Pack *pack, const Lesson *lesson) {
    g_autofree char *text = without_marked_parts(lesson, pack->diagnostics);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = (int)g_strv_length(lines);
    g_autoptr(cmark_node) root = markdown_parse(text);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));) {
        g_autofree char *target = NULL;
        const char *url = cmark_node_get_url(node);
        if (url && lesson_follow(lesson, url, &target) == LINK_FILE)
            add_file(pack, target);
        if (cmark_node_get_type(node) != CMARK_NODE_CODE_BLOCK || add_block(pack, lesson, node))
            continue;
        for (int i = cmark_node_get_start_line(node);
             i <= MIN(cmark_node_get_end_line(node), count); i++)
            *lines[i - 1] = '\0';
    }
    g_autofree char *rest = g_strjoinv("\n", lines);
    const Exercise *shown = shown_in(pack, rest);
    if (shown)
        diagnostics_add(pack->diagnostics, SEVERITY_ERROR, "shows-solution",
                        (Span){lesson->path, 1},
                        _("put together, this lesson's code shows the solution of %s"), shown->id)
            ->fix = g_strdup(_("Put that part between <!-- solution --> and <!-- /solution -->."));
    g_autoptr(GBytes) bytes = text_to_bytes(rest);
    add_bytes(pack, lesson->path, bytes);
}

/* A routine whose exercise is dropped stays in the game as ordinary source. */
static void add_game(Pack *pack, const Game *game) {
    g_autofree char *path = g_build_filename(game->folder, "game.ini", NULL);
    g_autoptr(GBytes) original = files_read(pack->course->files, path, NULL);
    g_autofree char *text = text_from_bytes(original);
    for (char **routine = game->routines; *routine; routine++) {
        const Exercise *exercise = course_exercise(pack->course, *routine);
        if (!exercise || is_kept(exercise))
            continue;
        g_autofree char *line = g_strdup_printf("^routine\\s*[=:]\\s*%s *$", exercise->id);
        g_autoptr(GRegex) pattern =
            g_regex_new(line, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_literal(pattern, before, -1, 0, "", 0, NULL);
    }
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    add_bytes(pack, path, bytes);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Program) program = game_build(game, NULL, ignored);
    for (size_t i = 0; program && i < program->file_count; i++) {
        g_autofree char *name = path_within(pack->course->exercises_folder, program->files[i].path);
        g_autofree char *id = name ? g_path_get_dirname(name) : NULL;
        const Exercise *owner = course_exercise(pack->course, id);
        if (!owner || !is_kept(owner))
            add_file(pack, program->files[i].path);
    }
}

GPtrArray *course_withhold_solutions(const Course *course, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) entries = zip_entries_new();
    g_autoptr(GHashTable) packed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) holders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autofree Secret *secrets = g_new(Secret, course->exercises->len);
    Pack pack = {course, entries, packed, holders, diagnostics};
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        g_autofree char *path = g_build_filename(exercise->folder, "exercise.ini", NULL);
        if (is_kept(exercise) && contract_needs_solution(exercise->contract))
            diagnostics_add(diagnostics, SEVERITY_ERROR, "needs-formula", (Span){path, 1},
                            _("a graded pack has no solution to compare with, so each output of %s "
                              "needs a formula"),
                            exercise->id);
        if (is_kept(exercise) && exercise->solution)
            add_secret(&pack, &secrets[i], exercise);
    }
    g_autofree char *outline = g_build_filename(course->folder, "course.ini", NULL);
    add_file(&pack, outline);
    for (guint i = 0; i < course->games->len; i++)
        add_game(&pack, course->games->pdata[i]);
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        if (is_kept(exercise))
            add_exercise(&pack, exercise);
    }
    add_shared_includes(&pack);
    for (guint i = 0; i < course->lessons->len; i++)
        add_lesson(&pack, course->lessons->pdata[i]);
    return diagnostics_first_error(diagnostics) ? NULL : g_steal_pointer(&entries);
}
