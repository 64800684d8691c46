#include "app/core/audit.h"
#include "app/core/generation.h"
#include "app/core/verdict_text.h"
#include "content/generate/words.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

static const char *text_of(Pool *pool, const Generated *generated, const char *folder,
                           const char *name) {
    GBytes *bytes = generated_file(generated, pool_print(pool, "%s/%s", folder, name));
    return bytes ? pool_take(pool, text_from_bytes(bytes)) : NULL;
}

static IniFile *ini_of(Pool *pool, const Generated *generated, const char *id) {
    g_autoptr(Diagnostics) none = diagnostics_new();
    const char *path = pool_print(pool, "exercises/%s/exercise.ini", id);
    return POOL_KEEP(pool, ini_file_parse(path, generated_file(generated, path), none),
                     ini_file_free);
}

static const char *title_of(Pool *pool, IniSection *section) {
    return words_escape(pool, NULL, ini_section_value(section, "title", ""));
}

static void append_exercise(Pool *pool, const Generated *generated, const char *id, GString *text) {
    IniFile *file = ini_of(pool, generated, id);
    IniSection *section = ini_file_section(file, "exercise");
    g_string_append_printf(text, "## %s\n\n%s\n\n", title_of(pool, section),
                           ini_section_value(section, "task", ""));
    for (guint cursor = 0; (section = ini_file_next(file, "question", &cursor));)
        g_string_append_printf(text, "1. %s\n", ini_section_value(section, "ask", ""));
    const char *starter =
        text_of(pool, generated, pool_print(pool, "exercises/%s", id), "starter.s");
    g_string_append(text, starter ? pool_print(pool, "```ca65\n%s```\n\n", starter) : "\n");
}

static void append_items(Pool *pool, GString *text, const char *heading, const GPtrArray *items) {
    if (items->len)
        g_string_append_printf(text, "## %s\n\n", heading);
    FOR_EACH (const char, item, items)
        g_string_append_printf(text, "- %s\n", words_escape(pool, NULL, item));
    g_string_append_c(text, '\n');
}

static char *proof_text(Pool *pool, const Proof *proof) {
    const Verdict *verdict = proof->verdict;
    GPtrArray *results = pool_list(pool), *groups = pool_list(pool);
    list_add(results, pool_take(pool, verdict_summary(&proof->exercise, verdict)));
    list_add(results, pool_print(pool, _("Mutants caught: %u of %u."),
                                 audit_count_caught(proof->mutants), proof->mutants->len));
    FOR_EACH (const GroupResult, group, verdict->groups)
        list_add(groups, pool_print(pool,
                                    g_dngettext(GETTEXT_PACKAGE, "%s: %d point", "%s: %d points",
                                                group->max_score),
                                    group->title, group->max_score));
    GString *text = g_string_new(NULL);
    append_items(pool, text, _("Contract"), pool_matches(pool, ".+", proof->summary));
    append_items(pool, text, _("Proof"), results);
    append_items(pool, text, _("Groups"), groups);
    append_items(pool, text, _("Not checked"), verdict->unchecked);
    return g_string_free(text, false);
}

/* A block that needs the course's folder becomes plain code, or the title of what it stands for. */
static LessonPreview *preview_of(Pool *pool, const Generated *generated, const Proof *proof) {
    const char *id = proof->exercise.id, *text = text_of(pool, generated, id, "lesson.md");
    GString *exercises = g_string_new(NULL);
    FOR_EACH (const char, exercise, proof->exercises) {
        append_exercise(pool, generated, exercise, exercises);
        const char *title =
            title_of(pool, ini_file_section(ini_of(pool, generated, exercise), "exercise"));
        g_auto(GStrv) sides =
            g_strsplit(text, pool_print(pool, "```exercise %s\n```\n", exercise), 2);
        text = pool_take(pool, g_strjoinv(pool_print(pool, "- %s\n", title), sides));
    }
    text = pool_replace(pool, "```ca65 run", text, "```ca65");
    text = pool_replace(pool, "```(?:listing|screen) (\\S+).*\\n```", text, "`\\1`");
    GBytes *diagram = generated_file(generated, pool_print(pool, "%s/flow.svg", id));
    LessonPreview *preview = g_new(LessonPreview, 1);
    *preview = (LessonPreview){g_strdup(id),
                               g_strdup(proof->exercise.title),
                               g_strdup(text),
                               g_string_free(exercises, false),
                               proof_text(pool, proof),
                               diagram ? g_bytes_ref(diagram) : NULL};
    return preview;
}

static void preview_free(void *data) {
    LessonPreview *preview = data;
    g_free(preview->id);
    g_free(preview->title);
    g_free(preview->text);
    g_free(preview->exercises);
    g_free(preview->proof);
    g_bytes_unref(preview->diagram);
    g_free(preview);
}

GPtrArray *generation_preview(const Generated *generated) {
    Pool *pool = pool_new();
    GPtrArray *previews = g_ptr_array_new_with_free_func(preview_free);
    FOR_EACH (const Proof, proof, generated->proofs)
        list_add(previews, preview_of(pool, generated, proof));
    pool_free(pool);
    return previews;
}
