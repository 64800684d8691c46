#include "content/generate/clauses.h"
#include "content/generate/links.h"
#include "content/generate/program.h"
#include "content/generate/words.h"
#include "content/zip.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { MOST_ROUTINES = 100 };

typedef struct {
    Pool *pool;
    const GenerateOptions *options;
    Generated *generated;
    Diagnostics *diagnostics;
    const Source *source;
    const Outline *outline;
    GPtrArray *routines; /* those that became lessons */
    GPtrArray *used;     /* the options for inputs and outputs that some routine took */
    GPtrArray *untaught; /* of Excerpt */
    WholeProgram *whole; /* NULL unless the source is one */
} Series;

void generated_add(Generated *generated, const char *name, const char *text) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    zip_entries_add(generated->files, name, bytes);
}

GBytes *generated_file(const Generated *generated, const char *name) {
    FOR_EACH (const ZipEntry, file, generated->files)
        if (g_str_equal(file->path, name))
            return file->bytes;
    return NULL;
}

void generated_free(Generated *generated) {
    g_ptr_array_unref(generated->files);
    pool_free(generated->pool);
    g_free(generated);
}

static bool is_cancelled(const Series *self) {
    return self->options->cancel && atomic_load(self->options->cancel);
}

/* Callees go before their callers. `seen` stops a circle. */
static void add_in_order(const Series *self, const char *name, GPtrArray *seen,
                         GPtrArray *excerpts) {
    if (list_has_text(seen, name))
        return;
    list_add(seen, name);
    const Excerpt *excerpt = outline_excerpt(self->outline, name);
    if (!self->options->routine)
        FOR_EACH (const char, callee, excerpt->calls)
            add_in_order(self, callee, seen, excerpts);
    if (self->options->routine || !notes_value(excerpt->notes, "skip"))
        list_add(excerpts, excerpt);
}

static int compare_excerpts(const void *one, const void *other) {
    const char *a = notes_value((*(Excerpt **)one)->notes, "order");
    const char *b = notes_value((*(Excerpt **)other)->notes, "order");
    if (!a || !b)
        return !a - !b;
    double first = g_ascii_strtod(a, NULL), second = g_ascii_strtod(b, NULL);
    return (first > second) - (first < second);
}

static GPtrArray *choose_excerpts(const Series *self) {
    const GPtrArray *names = outline_routines(self->outline);
    const char *wanted = self->options->routine;
    GPtrArray *excerpts = pool_list(self->pool), *seen = pool_list(self->pool);
    Span span = {self->options->source.path};
    if (!wanted && names->len > MOST_ROUTINES) {
        diagnostics_add(self->diagnostics, SEVERITY_ERROR, "limit", span,
                        _("this source is past the limit of %d routines; name one"), MOST_ROUTINES);
        return excerpts;
    }
    FOR_EACH (const char, name, names)
        if (!wanted || g_str_equal(name, wanted))
            add_in_order(self, name, seen, excerpts);
    g_ptr_array_sort(excerpts, compare_excerpts);
    if (!excerpts->len && wanted && names->len)
        diagnostics_add(self->diagnostics, SEVERITY_ERROR, "no-routine", span,
                        _("there is no routine `%s` at the top level; there is %s"), wanted,
                        pool_join(self->pool, names, ", "));
    else if (!excerpts->len)
        diagnostics_add(
            self->diagnostics, SEVERITY_ERROR, "no-routine", span,
            _("there is no routine here: one starts with a `.proc` or a label, outside any scope"));
    return excerpts;
}

/* In a series, an option is for the routines that have something of that name. */
static void add_option_notes(Series *self, Routine *routine, const char *key,
                             const char *const *values, bool alone) {
    for (; values && *values; values++) {
        const char *name = pool_match(self->pool, "^\\s*(\\w*)", *values);
        if (!alone && !program_symbol(routine->source->program, name))
            continue;
        Note *note = POOL_NEW(self->pool, Note);
        *note = (Note){key, pool_replace(self->pool, "\\s+", *values, " "), routine->excerpt->span};
        list_add(routine->notes, note);
        list_add(self->used, *values);
    }
}

static const char *choose_id(const Series *self, const Excerpt *excerpt) {
    static const char *const reserved[] = {"",        "audit", "exercises",    "games",
                                           "include", "po",    PROGRAM_LESSON, NULL};
    const char *stated = notes_value(excerpt->notes, "id");
    const char *id = words_id(self->pool, stated ? stated : excerpt->name);
    if (g_strv_contains(reserved, id) ||
        pool_match(self->pool, "-(?:predict|order|gaps|bug2?)$", id))
        id = words_id(self->pool, pool_print(self->pool, "%s-routine", id));
    FOR_EACH (const Routine, routine, self->routines)
        if (g_str_equal(routine->id, id))
            return pool_print(self->pool, "%s-%u", id, self->routines->len + 1);
    return id;
}

static bool make_lesson(Series *self, const Excerpt *excerpt, bool alone, Pool *runs,
                        Diagnostics *diagnostics) {
    Pool *pool = self->pool;
    const GenerateOptions *options = self->options;
    const char *title = notes_value(excerpt->notes, "title");
    guint32 seed =
        g_str_hash(pool_print(pool, "%s %s", excerpt->name, options->seed ? options->seed : ""));
    Routine *routine = POOL_NEW(pool, Routine);
    *routine = (Routine){
        pool,
        runs,
        options,
        self->generated,
        diagnostics,
        .random = POOL_KEEP(pool, g_rand_new_with_seed(seed), g_rand_free),
        .name = excerpt->name,
        .id = choose_id(self, excerpt),
        .title = title && *title ? title : words_title(pool, excerpt->name),
        .excerpt = excerpt,
        .preamble = self->routines->len ? NULL : outline_preamble(self->outline),
        .notes = pool_list(pool),
        .source = source_new(pool, excerpt->lines, diagnostics),
        .clauses = pool_list(pool),
        .made_up = pool_list(pool),
        .groups = pool_list(pool),
        .exercises = pool_list(pool),
    };
    if (!routine->source)
        return false;
    add_option_notes(self, routine, "in", options->inputs, alone);
    add_option_notes(self, routine, "out", options->outputs, alone);
    g_ptr_array_extend(routine->notes, excerpt->notes, NULL, NULL);
    if (!routine_draft(routine) || !routine_explore(routine) || !routine_group(routine) ||
        !routine_prove(routine))
        return false;
    if (self->whole)
        whole_program_take(self->whole, routine);
    if (!routine_write_exercises(routine)) {
        if (routine->game)
            whole_program_give_back(self->whole);
        return false;
    }
    routine_write_lesson(routine);
    list_add(self->routines, routine);
    list_add(self->generated->proofs, routine->proof);
    return true;
}

/* A series goes on without a routine that its author has stated nothing about. */
static void add_lesson(Series *self, const Excerpt *excerpt, bool alone) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    guint files = self->generated->files->len;
    Pool *runs = pool_new();
    bool made = make_lesson(self, excerpt, alone, runs, found);
    pool_free(runs);
    if (made || is_cancelled(self))
        return;
    g_ptr_array_set_size(self->generated->files, (int)files);
    list_add(self->untaught, excerpt);
    bool stated = false;
    FOR_EACH (const Note, note, excerpt->notes)
        stated |=
            pool_match(self->pool, "^(?:in|out|example|blank|group|given)$", note->key) != NULL;
    const Diagnostic *error = diagnostics_first_error(found);
    if (alone || stated || !error)
        diagnostics_append(self->diagnostics, found);
    else
        diagnostics_add(self->diagnostics, self->whole ? SEVERITY_NOTE : SEVERITY_WARNING,
                        "routine-left-out", error->span, _("`%s` gets no exercises: %s"),
                        excerpt->name, error->message)
            ->fix = g_strdup(error->fix);
}

static void refuse_unused(const Series *self, const char *const *values) {
    for (; values && *values; values++)
        if (!list_has_text(self->used, *values))
            diagnostics_add(
                self->diagnostics, SEVERITY_ERROR, "unused-option",
                (Span){self->options->source.path},
                _("`%s` is about no variable of these routines; for a register, name the routine"),
                *values);
}

static void add_outline(const Series *self) {
    Pool *pool = self->pool;
    const Routine *first = self->routines->pdata[0];
    const char *file =
        pool_match(pool, "([^/]*?)(?:\\.\\w*)?$",
                   pool_take(pool, g_filename_display_name(self->options->source.path)));
    const char *title = NULL;
    FOR_EACH (const Line, line, self->source->lines)
        title = title && *title ? title : notes_value(line->notes, "course");
    const char *id = words_id(pool, title ? title : self->routines->len > 1 ? file : first->id);
    title = title ? title : self->routines->len > 1 ? words_title(pool, file) : first->title;
    GString *text = pool_string(pool);
    /* Progress is kept by course, so a variant is a course of its own. */
    const char *seed = self->options->seed;
    g_string_append_printf(text, "[course]\nid = %s", *id ? id : first->id);
    if (seed && *seed)
        g_string_append_printf(text, "-%08x", g_str_hash(seed));
    g_string_append_printf(text, "\ntitle = %s\n\n[part lessons]\n", *title ? title : first->title);
    FOR_EACH (const Routine, routine, self->routines)
        g_string_append_printf(text, "lesson = %s\n", routine->id);
    if (self->whole) {
        whole_program_write(self->whole, *title ? title : first->title, self->untaught,
                            self->generated);
        g_string_append(text, "lesson = " PROGRAM_LESSON "\n");
    }
    generated_add(self->generated, "course.ini", text->str);
}

Generated *generate(const GenerateOptions *options, Diagnostics *diagnostics) {
    Pool *pool = pool_new();
    g_autoptr(Generated) generated = g_new(Generated, 1);
    *generated = (Generated){zip_entries_new(), pool_list(pool), pool};
    Series series = {pool,
                     options,
                     generated,
                     diagnostics,
                     .routines = pool_list(pool),
                     .used = pool_list(pool),
                     .untaught = pool_list(pool)};
    series.source =
        source_load(pool, options->source, options->reader, options->include_dirs, diagnostics);
    if (!series.source)
        return NULL;
    series.outline = outline_new(pool, series.source, options->routine);
    series.whole = whole_program_new(pool, series.source, "game");
    const GPtrArray *excerpts = choose_excerpts(&series);
    FOR_EACH (const Excerpt, excerpt, excerpts)
        if (!is_cancelled(&series))
            add_lesson(&series, excerpt, excerpts->len == 1);
    if (is_cancelled(&series) || diagnostics_first_error(diagnostics))
        return NULL;
    refuse_unused(&series, options->inputs);
    refuse_unused(&series, options->outputs);
    if (!series.routines->len)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "no-routine", (Span){options->source.path},
                        _("none of these routines can be made into a lesson"));
    if (diagnostics_first_error(diagnostics))
        return NULL;
    add_outline(&series);
    FOR_EACH (const Routine, routine, series.routines)
        routine_follow_links(routine, diagnostics);
    return g_steal_pointer(&generated);
}
