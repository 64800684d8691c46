#include "content/search.h"

#include "content/markdown.h"

enum { EXCERPT_BEFORE = 40, EXCERPT_LENGTH = 140 };

/* One paragraph, heading, code block or entry of the reference. */
typedef struct {
    SearchHit hit;       /* its excerpt is the whole text */
    char *words, *named; /* folded, of the text and of the title */
    int weight;
} Passage;

struct Search {
    GArray *passages;
};

/* Lower case with no accents, and a space for anything but a letter or digit: one character for
 * each of `text`, after a leading space. */
static char *fold(const char *text) {
    GString *folded = g_string_new(" ");
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar base;
        g_unichar_fully_decompose(g_unichar_tolower(g_utf8_get_char(text)), FALSE, &base, 1);
        g_string_append_unichar(folded, g_unichar_isalnum(base) ? base : ' ');
    }
    return g_string_free(folded, FALSE);
}

static void passage_clear(void *data) {
    Passage *passage = data;
    g_free(passage->hit.title);
    g_free(passage->hit.excerpt);
    g_free(passage->words);
    g_free(passage->named);
}

static void add(Search *search, SearchHit hit, int weight) {
    g_strdelimit(hit.excerpt, "\n\t", ' ');
    Passage passage = {hit, fold(hit.excerpt), fold(hit.title), weight};
    g_array_append_val(search->passages, passage);
}

static void add_lesson(Search *search, const Lesson *lesson) {
    g_autoptr(cmark_node) root = lesson_parse(lesson);
    g_autofree char *heading = g_strdup(lesson->title);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HEADING) {
            g_free(heading);
            heading = markdown_plain(node);
        } else if (type != CMARK_NODE_PARAGRAPH && type != CMARK_NODE_CODE_BLOCK) {
            continue;
        }
        SearchHit hit = {lesson, NULL, cmark_node_get_start_line(node), g_strdup(heading),
                         markdown_plain(node)};
        add(search, hit, type == CMARK_NODE_HEADING ? 4 : type == CMARK_NODE_PARAGRAPH ? 2 : 0);
    }
}

static void add_reference(Search *search, const Reference *reference) {
    g_autofree char *markdown = reference_describe(reference, FALSE);
    g_autoptr(cmark_node) root = markdown_parse(markdown);
    g_autofree char *text = markdown_plain(root);
    char *title = reference->address
                      ? g_strdup_printf("%s ($%04X)", reference->name, reference->address)
                      : g_strdup(reference->name);
    char *excerpt = g_strconcat(reference_title(reference), ". ", text, NULL);
    add(search, (SearchHit){NULL, reference, 0, title, excerpt}, 3);
}

Search *search_new(const Course *course) {
    Search *search = g_new(Search, 1);
    search->passages = g_array_new(FALSE, FALSE, sizeof(Passage));
    g_array_set_clear_func(search->passages, passage_clear);
    for (guint i = 0; i < course->lessons->len; i++)
        add_lesson(search, course->lessons->pdata[i]);
    size_t count;
    const Reference *references = reference_all(&count);
    for (size_t i = 0; i < count; i++)
        add_reference(search, &references[i]);
    return search;
}

void search_free(Search *search) {
    g_array_unref(search->passages);
    g_free(search);
}

typedef struct {
    const Passage *passage;
    int score;
    long offset; /* in characters, of the first word found in the text */
} Match;

/* `terms` each start with a space, so they match only at the start of a word. */
static bool match(const Passage *passage, GPtrArray *terms, Match *result) {
    *result = (Match){passage, passage->weight, -1};
    for (guint i = 0; i < terms->len; i++) {
        const char *in_text = strstr(passage->words, terms->pdata[i]);
        bool in_title = strstr(passage->named, terms->pdata[i]) != NULL;
        if (!in_text && !in_title)
            return false;
        result->score += in_title * (passage->hit.reference ? 8 : 3) + (in_text != NULL);
        if (in_text && result->offset < 0)
            result->offset = g_utf8_pointer_to_offset(passage->words, in_text);
    }
    return result->offset >= 0 || passage->hit.reference;
}

static int compare_matches(const void *a, const void *b) {
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

static char *excerpt_at(const char *text, long offset) {
    long length = g_utf8_strlen(text, -1), start = MAX(offset - EXCERPT_BEFORE, 0);
    while (start && start < offset && g_utf8_offset_to_pointer(text, start)[-1] != ' ')
        start++;
    long end = MIN(start + EXCERPT_LENGTH, length);
    g_autofree char *part = g_utf8_substring(text, start, end);
    return g_strconcat(start ? "…" : "", part, end < length ? "…" : "", NULL);
}

static void hit_free(void *data) {
    SearchHit *hit = data;
    g_free(hit->title);
    g_free(hit->excerpt);
    g_free(hit);
}

static gboolean same_section(const void *a, const void *b) {
    const SearchHit *one = a, *other = b;
    return one->lesson == other->lesson && g_str_equal(one->title, other->title);
}

GPtrArray *search_find(const Search *search, const char *query, guint most) {
    g_autofree char *folded = fold(query);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word; word++)
        if (**word)
            g_ptr_array_add(terms, g_strconcat(" ", *word, NULL));

    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (guint i = 0; terms->len && i < search->passages->len; i++) {
        Match found;
        if (match(&g_array_index(search->passages, Passage, i), terms, &found))
            g_array_append_val(matches, found);
    }
    g_array_sort(matches, compare_matches);

    GPtrArray *hits = g_ptr_array_new_with_free_func(hit_free);
    for (guint i = 0; i < matches->len && hits->len < most; i++) {
        const Match *found = &g_array_index(matches, Match, i);
        SearchHit hit = found->passage->hit;
        if (g_ptr_array_find_with_equal_func(hits, &hit, same_section, NULL))
            continue;
        hit.title = g_strdup(hit.title);
        hit.excerpt = excerpt_at(hit.excerpt, MAX(found->offset, 0));
        g_ptr_array_add(hits, g_memdup2(&hit, sizeof hit));
    }
    return hits;
}
