#include "content/translation.h"

#include "content/loader.h"
#include "content/markdown.h"
#include "content/po.h"
#include "content/prose.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

static GHashTable *read_catalogue(const Course *course, const char *path,
                                  Diagnostics *diagnostics) {
    g_autoptr(GBytes) bytes = loader_bytes(course, path, (Span){0}, diagnostics);
    return bytes ? po_parse(path, bytes, diagnostics) : NULL;
}

GHashTable *translation_load(const Course *course) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    for (const char *const *language = g_get_language_names(); *language; language++) {
        g_autofree char *path = g_strconcat(course->folder, "/po/", *language, ".po", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return read_catalogue(course, path, ignored);
        if (g_str_equal(*language, "en"))
            break;
    }
    return NULL;
}

static const char *look_up(void *catalogue, const char *text, G_GNUC_UNUSED int line) {
    return g_hash_table_lookup(catalogue, text);
}

void translation_apply_to_ini(GHashTable *catalogue, IniFile *file) {
    if (catalogue)
        prose_visit_ini(file, look_up, catalogue);
}

void translation_apply_to_markdown(GHashTable *catalogue, cmark_node *root, const char *text) {
    if (catalogue)
        prose_visit_markdown(root, text, look_up, catalogue);
}

/* A walk over the original text of a whole course. */
typedef struct Walk Walk;
struct Walk {
    const Course *course;
    void (*visit)(Walk *walk, const char *text, Span span);
    void *data;
    const char *path;
    GHashTable *seen;
    Diagnostics *diagnostics;
};

static const char *walk_piece(void *data, const char *text, int line) {
    Walk *walk = data;
    if (g_hash_table_add(walk->seen, g_strdup(text)))
        walk->visit(walk, text, (Span){walk->path, line});
    return NULL;
}

static void walk_ini(Walk *walk, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = files_read(walk->course->files, path, NULL);
    g_autoptr(IniFile) file = ini_file_parse(path, bytes, walk->diagnostics);
    walk->path = path;
    prose_visit_ini(file, walk_piece, walk);
}

static void walk_course(Walk walk) {
    const Course *course = walk.course;
    g_autoptr(GHashTable) seen = walk.seen =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk_ini(&walk, course->folder, "course.ini");
    for (guint i = 0; i < course->games->len; i++)
        walk_ini(&walk, ((const Game *)course->games->pdata[i])->folder, "game.ini");
    for (guint i = 0; i < course->lessons->len; i++) {
        const Lesson *lesson = course->lessons->pdata[i];
        g_autoptr(cmark_node) root = markdown_parse(lesson->text);
        walk.path = lesson->path;
        prose_visit_markdown(root, lesson->text, walk_piece, &walk);
        for (guint j = 0; j < lesson->exercises->len; j++)
            walk_ini(&walk, ((const Exercise *)lesson->exercises->pdata[j])->folder,
                     "exercise.ini");
    }
}

static void add_to_template(Walk *walk, const char *text, Span span) {
    PoMessage message = {g_strdup(text), path_within(walk->course->folder, span.file), span.line};
    g_array_append_val((GArray *)walk->data, message);
}

static void message_clear(void *data) {
    PoMessage *message = data;
    g_free(message->text);
    g_free(message->file);
}

bool translation_write_template(const Course *course, const char *path, GError **error) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(GArray) messages = g_array_new(FALSE, FALSE, sizeof(PoMessage));
    g_array_set_clear_func(messages, message_clear);
    walk_course((Walk){course, add_to_template, messages, .diagnostics = ignored});
    return po_write_template(messages, path, error);
}

/* Its placeholders, code spans and link targets, in an order that does not depend on grammar. */
static char *fixed_parts(const GRegex *pattern, const char *text) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(parts, g_strdelimit(g_match_info_fetch(match, 0), "\n", ' '));
    g_ptr_array_sort(parts, text_compare);
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(" ", (char **)parts->pdata);
}

typedef struct {
    const char *language;
    GHashTable *catalogue;
    GRegex *pattern;
    int count;
} Audit;

static void audit_message(Walk *walk, const char *text, Span span) {
    Audit *audit = walk->data;
    const char *translated = g_hash_table_lookup(audit->catalogue, text);
    if (!translated)
        return;
    audit->count++;
    g_autofree char *wanted = fixed_parts(audit->pattern, text);
    g_autofree char *actual = fixed_parts(audit->pattern, translated);
    if (!g_str_equal(wanted, actual))
        diagnostics_add(walk->diagnostics, SEVERITY_ERROR, "bad-translation", span,
                        _("in %s this text loses or gains a placeholder, a code span or a link"),
                        audit->language)
            ->fix =
            g_strdup_printf(_("the original has: %s\nthe translation has: %s"), wanted, actual);
}

int translation_verify(const Course *course, Diagnostics *diagnostics) {
    g_autofree char *folder = g_build_filename(course->folder, "po", NULL);
    g_auto(GStrv) names = folder_list(folder);
    g_autoptr(GRegex) pattern =
        g_regex_new("`[^`]*`|\\{[^{}]*\\}|\\]\\([^)]*\\)", G_REGEX_RAW, 0, NULL);
    int count = 0;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autoptr(GHashTable) catalogue = g_str_has_suffix(path, ".po") && **name != '.'
                                              ? read_catalogue(course, path, diagnostics)
                                              : NULL;
        Audit audit = {*name, catalogue, pattern};
        if (catalogue)
            walk_course((Walk){course, audit_message, &audit, .diagnostics = diagnostics});
        count += audit.count;
    }
    return count;
}
