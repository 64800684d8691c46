#include "content/block.h"

#include "content/listing.h"
#include "content/loader.h"
#include "content/markdown.h"
#include "content/snippet.h"

#include <glib/gi18n-lib.h>

enum { MOST_FRAMES = 3600 };

/* Each takes the words after the first, and returns false when they are not what it needs. */
typedef bool (*BlockReader)(Block *block, char **words, Diagnostics *diagnostics);

static bool read_code(Block *block, char **words, G_GNUC_UNUSED Diagnostics *diagnostics) {
    block->kind = words[0] ? BLOCK_SNIPPET : BLOCK_CODE;
    return !words[0] || (g_str_equal(words[0], "run") && !words[1]);
}

static bool read_table(Block *block, char **words, G_GNUC_UNUSED Diagnostics *diagnostics) {
    block->kind = BLOCK_TABLE;
    block->rows = markdown_table(block->text);
    return !words[0] && block->rows->len;
}

static bool read_exercise(Block *block, char **words, G_GNUC_UNUSED Diagnostics *diagnostics) {
    block->kind = BLOCK_EXERCISE;
    block->exercise = course_exercise(block->lesson->course, words[0]);
    return block->exercise && !words[1];
}

static bool read_trace(Block *block, char **words, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Snippet) snippet = snippet_run(block->lesson->course, block->text, found);
    snippet_relocate(found, block->span);
    if (snippet) {
        block->kind = BLOCK_TRACE;
        block->rows = g_ptr_array_ref(snippet->rows);
    }
    if (diagnostics_first_error(found))
        diagnostics_append(diagnostics, found);
    return !words[0];
}

static bool read_listing(Block *block, char **words, Diagnostics *diagnostics) {
    if (g_strv_length(words) != 1)
        return false;
    const Lesson *lesson = block->lesson;
    g_auto(GStrv) place = g_strsplit(words[0], "#", 2);
    g_autofree char *source =
        loader_text(lesson->course, lesson->folder, place[0], block->span, diagnostics);
    if (!source)
        return true;
    char *text = place[1] ? listing_extract(source, place[1]) : g_steal_pointer(&source);
    if (!text) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-listing", block->span,
                        _("%s does not define `%s`"), place[0], place[1]);
        return true;
    }
    block->source = g_canonicalize_filename(place[0], lesson->folder);
    g_free(block->text);
    block->kind = BLOCK_CODE;
    block->text = text;
    block->caption = path_within(lesson->course->folder, block->source);
    return true;
}

static bool read_screen(Block *block, char **words, G_GNUC_UNUSED Diagnostics *diagnostics) {
    guint64 frames;
    if (g_strv_length(words) != 2 ||
        !g_ascii_string_to_unsigned(words[1], 10, 1, MOST_FRAMES, &frames, NULL))
        return false;
    block->kind = BLOCK_SCREEN;
    block->frames = (int)frames;
    block->game = course_game(block->lesson->course, words[0]);
    block->source = block->game ? NULL : g_canonicalize_filename(words[0], block->lesson->folder);
    block->caption = block->game ? g_strdup(block->game->title) : g_path_get_basename(words[0]);
    return true;
}

static const struct {
    const char *word, *usage;
    BlockReader read;
} readers[] = {
    {"ca65", "ca65 [run]", read_code},
    {"asm", "asm [run]", read_code},
    {"table", "table", read_table},
    {"exercise", "exercise ID", read_exercise},
    {"trace", "trace", read_trace},
    {"listing", "listing PATH[#NAME]", read_listing},
    {"screen", "screen PATH|GAME 1..3600", read_screen},
};

Block *block_new(const Lesson *lesson, cmark_node *code_block, Diagnostics *diagnostics) {
    Block *block = g_new(Block, 1);
    *block = (Block){
        .lesson = lesson,
        .span = {lesson->path, cmark_node_get_start_line(code_block)},
        .text = g_strdup(cmark_node_get_literal(code_block)),
    };
    g_auto(GStrv) words = markdown_fence_words(code_block);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_strcmp0(words[0], readers[i].word) == 0 &&
            !readers[i].read(block, words + 1, diagnostics)) {
            block->kind = BLOCK_TEXT;
            diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-block", block->span,
                            _("write this block's first line as ```%s"), readers[i].usage);
        }
    return block;
}

void block_free(Block *block) {
    g_free(block->text);
    g_free(block->caption);
    g_free(block->source);
    g_clear_pointer(&block->rows, g_ptr_array_unref);
    g_free(block);
}
