/* Works out how a folder with no settings is built, by trying the likely ways. Its Makefile and
 * scripts are read for names, and never run. */
#include "app/core/project.h"

#include "content/files.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { MOST_CONFIGS = 6, MOST_PROGRAMS = 4, PATIENCE_SECONDS = 5 };

typedef struct {
    const char *folder;
    const GPtrArray *paths;
    GString *scripts;     /* the text of the files that build it elsewhere */
    GHashTable *included; /* names in lower case, without their folders */
    GPtrArray *modules;   /* these three borrow from `paths` */
    GPtrArray *programs;  /* the modules that seem to have an iNES header */
    GPtrArray *configs;
    GPtrArray *options; /* lines of settings */
    gint64 deadline;
    char *best;
    int best_score;
} Guess;

typedef enum { FAILS_TO_LINK, FAILS_IN_SOURCE, BUILDS, RUNS } Score;

static char *folded_name(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return g_ascii_strdown(name, -1);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

static char *path_line(const Guess *guess, const char *key, const char *path) {
    g_autofree char *name = path_within(guess->folder, path);
    return g_strdup_printf("%s = %s\n", key, name ? name : ".");
}

static void take_option(Guess *guess, char *line) {
    if (g_ptr_array_find_with_equal_func(guess->options, line, g_str_equal, NULL))
        g_free(line);
    else
        g_ptr_array_add(guess->options, line);
}

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void note_include(Guess *guess, const char *includer, const char *name) {
    g_autofree char *home = g_path_get_dirname(includer);
    g_hash_table_add(guess->included, folded_name(name));
    if (has_file(home, name) || has_file(guess->folder, name))
        return;
    g_autofree char *tried = NULL, *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < guess->paths->len; i++) {
        const char *path = guess->paths->pdata[i];
        g_autofree char *folder = g_str_has_suffix(path, ending)
                                      ? g_strndup(path, strlen(path) - strlen(ending))
                                      : g_path_get_dirname(path);
        if (g_strcmp0(folder, tried) != 0 && has_file(folder, name)) {
            take_option(guess, path_line(guess, "include", folder));
            return;
        }
        g_free(tried);
        tried = g_steal_pointer(&folder);
    }
}

static void survey_file(Guess *guess, const char *path, const GRegex *include) {
    FileKind kind = project_file_kind(path);
    g_autoptr(GBytes) bytes =
        kind == FILE_SOURCE || kind == FILE_TEXT ? file_read(path, NULL) : NULL;
    if (!bytes)
        return;
    g_autofree char *text = text_from_bytes(bytes);
    g_autofree char *home = g_path_get_dirname(path);
    if (matches("(makefile|\\.(sh|bat|mk))$", path)) {
        if (g_str_equal(home, guess->folder))
            g_string_append(guess->scripts, text);
    } else if (kind == FILE_TEXT && matches("^\\s*MEMORY\\s*\\{", text)) {
        g_ptr_array_add(guess->configs, (char *)path);
    } else if (kind == FILE_SOURCE) {
        g_ptr_array_add(guess->modules, (char *)path);
        if (matches("\"NES|\\$4E, *\\$45, *\\$53|segment\\s+\"(INES)?(HEADER|HDR)", text))
            g_ptr_array_add(guess->programs, (char *)path);
    }
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_strdelimit(g_match_info_fetch(match, 1), "\\", '/');
        note_include(guess, path, name);
    }
}

/* Where the scripts first name a file, with or without its ending; G_MAXINT if they do not. */
static int mention(const Guess *guess, const char *path) {
    g_autofree char *stem = g_path_get_basename(path);
    *strchrnul(stem, '.') = '\0';
    const char *text = guess->scripts->str;
    size_t length = strlen(stem);
    for (const char *at = text; length && (at = strstr(at, stem)); at++)
        if ((at == text || strchr(" \t\n/\\=\"", at[-1])) && strchr(" \t\n.\"", at[length]))
            return (int)(at - text);
    return G_MAXINT;
}

static int compare_mentions(const void *a, const void *b, void *guess) {
    return mention(guess, *(char *const *)a) - mention(guess, *(char *const *)b);
}

static void drop_included(const Guess *guess, GPtrArray *paths) {
    for (guint i = paths->len; i-- > 0;) {
        g_autofree char *name = folded_name(paths->pdata[i]);
        if (g_hash_table_contains(guess->included, name))
            g_ptr_array_remove_index(paths, i);
    }
}

static void survey(Guess *guess) {
    g_autoptr(GRegex) include =
        g_regex_new("^[^;\\n]*\\.inc(?:lude|bin)\\s*\"([^\"\\n]+)\"",
                    G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < guess->paths->len && g_get_monotonic_time() < guess->deadline; i++)
        survey_file(guess, guess->paths->pdata[i], include);
    drop_included(guess, guess->modules);
    drop_included(guess, guess->programs);
    g_ptr_array_sort_with_data(guess->modules, compare_mentions, guess);
    g_ptr_array_sort_with_data(guess->configs, compare_mentions, guess);
    if (matches("ca65.* (-U|--auto-import)\\b", guess->scripts->str))
        take_option(guess, g_strdup("auto-import = yes\n"));
}

static char *settings_text(const Guess *guess, char *const *sources, guint count,
                           const char *layout) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "; %s\n[project]\nformat = 1\n%s",
                    _("Keys: source, config, target, include, define, feature, cpu, title."),
                    layout);
    for (guint i = 0; i < guess->options->len; i++)
        g_string_append(text, guess->options->pdata[i]);
    for (guint i = 0; i < count; i++) {
        g_autofree char *line = path_line(guess, "source", sources[i]);
        g_string_append(text, line);
    }
    return g_string_free(text, FALSE);
}

static Score score_of(const ProjectBuild *build) {
    if (!build->program) {
        const Diagnostic *error = diagnostics_first_error(build->diagnostics);
        bool of_layout = !error || matches("segment|overflow|import|export|config", error->id);
        return of_layout ? FAILS_TO_LINK : FAILS_IN_SOURCE;
    }
    size_t size;
    const char *rom = g_bytes_get_data(build->program->output, &size);
    return size > 16 && !memcmp(rom, "NES\x1A", 4) ? RUNS : BUILDS;
}

static void try_layout(Guess *guess, char *const *sources, guint count, const char *layout) {
    if (guess->best && (guess->best_score == RUNS || g_get_monotonic_time() > guess->deadline))
        return;
    g_autofree char *text = settings_text(guess, sources, count, layout);
    Project project = {.folder = (char *)guess->folder, .guess = text};
    g_autoptr(ProjectBuild) build = project_build(&project, NULL);
    int score = score_of(build);
    /* A stray module that builds by itself says less than the likeliest way's own mistake. */
    if (!guess->best || score == RUNS || (score == FAILS_IN_SOURCE && guess->best_score < score)) {
        g_free(guess->best);
        guess->best = g_steal_pointer(&text);
        guess->best_score = score;
    }
}

static void try_sources(Guess *guess, char *const *sources, guint count) {
    g_autofree char *home = count ? g_path_get_dirname(sources[0]) : NULL;
    int tried = 0;
    for (int beside = 1; beside >= 0 && count; beside--) {
        for (guint i = 0; i < guess->configs->len && tried < MOST_CONFIGS; i++) {
            g_autofree char *folder = g_path_get_dirname(guess->configs->pdata[i]);
            if (g_str_equal(folder, home) != beside)
                continue;
            g_autofree char *line = path_line(guess, "config", guess->configs->pdata[i]);
            try_layout(guess, sources, count, line);
            tried++;
        }
    }
    if (matches("(-t|--target) +nes", guess->scripts->str))
        try_layout(guess, sources, count, "target = nes\n");
    try_layout(guess, sources, count, "");
    try_layout(guess, sources, count, "target = nes\n");
}

static void try_all(Guess *guess, char *chosen) {
    char **modules = (char **)guess->modules->pdata;
    guint named = 0, count = guess->modules->len;
    while (named < count && mention(guess, modules[named]) < G_MAXINT)
        named++;
    bool alone =
        chosen && (g_ptr_array_find_with_equal_func(guess->modules, chosen, g_str_equal, NULL) ||
                   project_file_kind(chosen) == FILE_OTHER);
    bool wanted = !alone || mention(guess, chosen) < G_MAXINT;
    if (named && wanted)
        try_sources(guess, modules, named);
    if (alone)
        try_sources(guess, &chosen, 1);
    if (!alone || guess->programs->len <= 1)
        try_sources(guess, modules, count);
    for (guint i = 0; !alone && i < MIN(guess->programs->len, MOST_PROGRAMS); i++)
        try_sources(guess, (char **)&guess->programs->pdata[i], 1);
}

char *project_guess(const char *folder, const GPtrArray *paths, const char *chosen) {
    g_autoptr(GString) scripts = g_string_new(NULL);
    g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) modules = g_ptr_array_new(), programs = g_ptr_array_new();
    g_autoptr(GPtrArray) configs = g_ptr_array_new();
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    Guess guess = {
        folder,   paths,   scripts,
        included, modules, programs,
        configs,  options, g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND};
    survey(&guess);
    try_all(&guess, (char *)chosen);
    return guess.best;
}
