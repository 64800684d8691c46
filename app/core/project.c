#include "app/core/project.h"

#include "content/files.h"
#include "engine/asm/asm.h"
#include "engine/base/ini_file.h"
#include "engine/base/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>

enum { DEEPEST = 5, MOST_VISITED = 4000, FARTHEST_SETTINGS = 4, PATTERN_TABLES_SIZE = 8192 };

FileKind project_file_kind(const char *path) {
    static const char *const endings[] = {
        [FILE_SOURCE] = " s asm a65 s65 ca65 6502 ",
        [FILE_TEXT] = " inc h i mac cfg x ld ini txt md sh bat mk ",
        [FILE_TILES] = " chr ",
        [FILE_PALETTE] = " pal ",
        [FILE_ROM] = " nes ",
    };
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    if (!dot)
        return g_ascii_strcasecmp(name, "Makefile") == 0 ? FILE_TEXT : FILE_OTHER;
    g_autofree char *ending = g_ascii_strdown(dot + 1, -1);
    g_autofree char *word = g_strconcat(" ", ending, " ", NULL);
    for (FileKind kind = FILE_SOURCE; kind <= FILE_ROM; kind++)
        if (strstr(endings[kind], word))
            return kind;
    return FILE_OTHER;
}

static void walk(const char *folder, int depth, int *visits, GPtrArray *paths) {
    g_auto(GStrv) names = folder_list(folder);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name && ++*visits < MOST_VISITED; name++) {
        if (**name == '.')
            continue;
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        FileKind kind = project_file_kind(path);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(folders, g_steal_pointer(&path));
        else if (kind != FILE_OTHER && kind != FILE_ROM &&
                 g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    for (guint i = 0; i < folders->len && depth < DEEPEST && *visits < MOST_VISITED; i++)
        walk(folders->pdata[i], depth + 1, visits, paths);
}

GPtrArray *project_list(const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    int visits = 0;
    walk(folder, 0, &visits, paths);
    return paths;
}

/* A free place for a file that project_list will show, with the folders on the way made. */
static GFile *place_for(const char *folder, const char *name, GError **error) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *inside = path_within(folder, path), *parent = g_path_get_dirname(path);
    FileKind kind = project_file_kind(path);
    if (!inside || *inside == '.' || strstr(inside, "/.") || kind == FILE_OTHER || kind == FILE_ROM)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("Give a name inside the project that ends in .s, .inc, .cfg or .chr."));
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, _("The project already has “%s”."),
                    inside);
    else if (folder_make(parent, error))
        return g_file_new_for_path(path);
    return NULL;
}

bool project_add_file(const char *folder, const char *name, GError **error) {
    static const char blank[PATTERN_TABLES_SIZE];
    size_t size = project_file_kind(name) == FILE_TILES ? sizeof blank : 0;
    g_autoptr(GFile) file = place_for(folder, name, error);
    g_autoptr(GFileOutputStream) stream =
        file ? g_file_create(file, G_FILE_CREATE_NONE, NULL, error) : NULL;
    return stream &&
           g_output_stream_write_all(G_OUTPUT_STREAM(stream), blank, size, NULL, NULL, error) &&
           g_output_stream_close(G_OUTPUT_STREAM(stream), NULL, error);
}

bool project_rename_file(const char *folder, const char *path, const char *name, GError **error) {
    g_autoptr(GFile) from = g_file_new_for_path(path), to = place_for(folder, name, error);
    return to && g_file_move(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

bool project_trash_file(const char *path, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_trash(file, NULL, error);
}

static GBytes *read_settings(const char *folder) {
    g_autofree char *path = g_build_filename(folder, PROJECT_SETTINGS, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, NULL) : NULL;
}

/* The nearest folder with settings; or else the file's own, unless that only holds the sources. */
static char *folder_of(const char *file) {
    g_autofree char *own = g_path_get_dirname(file);
    g_autofree char *folder = g_strdup(own);
    for (int up = 0; up < FARTHEST_SETTINGS; up++) {
        g_autoptr(GBytes) settings = read_settings(folder);
        /* Other tools have files of that name too. */
        g_autofree char *text = settings ? text_from_bytes(settings) : NULL;
        if (text &&
            g_regex_match_simple("^source\\s*=", text, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0))
            return g_steal_pointer(&folder);
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    bool nested = g_str_has_suffix(own, "/src") || g_str_has_suffix(own, "/source");
    return nested ? g_path_get_dirname(own) : g_steal_pointer(&own);
}

static void settle(Project *project) {
    g_autoptr(GBytes) text = read_settings(project->folder);
    g_autoptr(GPtrArray) paths = project_list(project->folder);
    if (!text) {
        project->guess = project_guess(project->folder, paths, project->first);
        text = text_to_bytes(project->guess);
    }
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(ProjectSettings) settings = project_settings_parse(project->folder, text, ignored);
    if (!project->first && settings && g_file_test(*settings->sources, G_FILE_TEST_IS_REGULAR))
        project->first = g_strdup(*settings->sources);
    if (!project->first && paths->len)
        project->first = g_strdup(paths->pdata[0]);
}

Project *project_open(const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    int code = real ? EINVAL : errno;
    bool is_folder = real && g_file_test(real, G_FILE_TEST_IS_DIR);
    if (!real || (!is_folder && !g_file_test(real, G_FILE_TEST_IS_REGULAR))) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot read %s: %s"),
                    path, g_strerror(code));
        return NULL;
    }
    Project *project = g_atomic_rc_box_new0(Project);
    project->rom_only = !is_folder && project_file_kind(real) == FILE_ROM;
    project->folder = is_folder           ? g_strdup(real)
                      : project->rom_only ? g_path_get_dirname(real)
                                          : folder_of(real);
    project->first = is_folder ? NULL : g_strdup(real);
    if (!project->rom_only)
        settle(project);
    return project;
}

Project *project_ref(Project *project) {
    return g_atomic_rc_box_acquire(project);
}

static void project_clear(void *data) {
    Project *project = data;
    g_free(project->folder);
    g_free(project->first);
    g_free(project->guess);
}

void project_unref(Project *project) {
    g_atomic_rc_box_release_full(project, project_clear);
}

static char *path_from(const char *folder, const char *name) {
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    return g_canonicalize_filename(slashed, folder);
}

/* They are paths when there is a `folder`. */
static GStrv values_of(IniSection *section, const char *key, const char *folder) {
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    guint cursor = 0;
    for (IniEntry *entry; (entry = ini_section_next(section, key, &cursor));) {
        g_autofree char *path = folder ? path_from(folder, entry->value) : NULL;
        g_strv_builder_add(values, path ? path : entry->value);
    }
    return g_strv_builder_end(values);
}

ProjectSettings *project_settings_parse(const char *folder, GBytes *text,
                                        Diagnostics *diagnostics) {
    g_autofree char *path = g_build_filename(folder, PROJECT_SETTINGS, NULL);
    g_autofree char *name = g_filename_display_basename(folder);
    g_autoptr(IniFile) file = ini_file_parse(path, text, diagnostics);
    if (!file)
        return NULL;
    IniSection *head = ini_file_section(file, "project");
    const char *config = ini_section_value(head, "config", NULL);
    g_autoptr(ProjectSettings) settings = g_new(ProjectSettings, 1);
    *settings = (ProjectSettings){
        .title = g_strdup(ini_section_value(head, "title", name)),
        .controls = g_strdup(ini_section_value(head, "controls", "")),
        .config = config ? path_from(folder, config) : NULL,
        .target = g_strdup(ini_section_value(head, "target", NULL)),
        .cpu = g_strdup(ini_section_value(head, "cpu", NULL)),
        .sources = values_of(head, "source", folder),
        .include_dirs = values_of(head, "include", folder),
        .defines = values_of(head, "define", NULL),
        .features = values_of(head, "feature", NULL),
        .ignore_case = ini_section_choice(head, "ignore-case", "no yes", diagnostics),
        .auto_import = ini_section_choice(head, "auto-import", "no yes", diagnostics),
        .four_score = ini_section_choice(head, "four-score", "no yes", diagnostics),
    };
    ini_section_choice(head, "format", "1", diagnostics);
    ini_file_refuse_unused(file, diagnostics);
    if (!*settings->sources)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "no-source", (Span){.file = path},
                        _("the project has no source file"))
            ->fix = g_strdup(_("add a file, and name it under `[project]` in the project's "
                               "settings, as in `source = main.s`"));
    return diagnostics_first_error(diagnostics) ? NULL : g_steal_pointer(&settings);
}

void project_settings_free(ProjectSettings *settings) {
    g_free(settings->title);
    g_free(settings->controls);
    g_free(settings->config);
    g_free(settings->target);
    g_free(settings->cpu);
    g_strfreev(settings->sources);
    g_strfreev(settings->include_dirs);
    g_strfreev(settings->defines);
    g_strfreev(settings->features);
    g_free(settings);
}

typedef struct {
    Files *disk;
    GHashTable *unsaved, *misspelled;
} Reading;

static GBytes *read_file(void *data, const char *path, char **found, GError **error) {
    Reading *reading = data;
    g_autofree char *spelled = NULL;
    g_autofree char *asked = g_canonicalize_filename(path, NULL);
    GBytes *bytes = files_reader(reading->disk).read(reading->disk, path, &spelled, NULL);
    char *real = g_canonicalize_filename(bytes ? spelled : path, NULL);
    GBytes *edited = reading->unsaved ? g_hash_table_lookup(reading->unsaved, real) : NULL;
    if (edited) {
        g_bytes_unref(bytes);
        bytes = g_bytes_ref(edited);
    }
    if (bytes && !g_str_equal(asked, real))
        g_hash_table_insert(reading->misspelled, g_steal_pointer(&asked), g_bytes_ref(bytes));
    if (bytes && found)
        *found = real;
    else
        g_free(real);
    return bytes ? bytes : files_read(reading->disk, path, error);
}

static Program *assemble(const ProjectBuild *build, Reading *reading) {
    const ProjectSettings *settings = build->settings;
    g_autofree AsmSource *sources = g_new0(AsmSource, g_strv_length(settings->sources) + 1);
    for (int i = 0; settings->sources[i]; i++)
        sources[i].path = settings->sources[i];
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_strv_builder_addv(folders, (const char **)settings->include_dirs);
    g_strv_builder_add(folders, build->folder);
    g_auto(GStrv) search = g_strv_builder_end(folders);
    AsmOptions options = {
        .sources = sources,
        .reader = {read_file, reading},
        .config = settings->config,
        .target = settings->target,
        .include_dirs = (const char *const *)search,
        .binary_include_dirs = (const char *const *)search,
        .defines = (const char *const *)settings->defines,
        .features = (const char *const *)settings->features,
        .cpu = settings->cpu,
        .ignore_case = settings->ignore_case,
        .auto_import = settings->auto_import,
        .rom = true,
    };
    return asm_build(&options, build->diagnostics);
}

ProjectBuild *project_build(const Project *project, GHashTable *unsaved) {
    ProjectBuild *build = g_new(ProjectBuild, 1);
    *build = (ProjectBuild){
        .folder = g_strdup(project->folder),
        .diagnostics = diagnostics_new(),
        .misspelled =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
    };
    g_autoptr(Files) disk = files_new_unconfined();
    files_remember(disk);
    Reading reading = {disk, unsaved, build->misspelled};
    g_autofree char *path = g_build_filename(project->folder, PROJECT_SETTINGS, NULL);
    g_autoptr(GBytes) text = read_file(&reading, path, NULL, NULL);
    bool guessed = !text;
    if (guessed)
        text = text_to_bytes(project->guess ? project->guess : "");
    build->settings = project_settings_parse(project->folder, text, build->diagnostics);
    build->program = build->settings ? assemble(build, &reading) : NULL;
    if (guessed && build->settings && !build->program)
        diagnostics_add(build->diagnostics, SEVERITY_NOTE, "guessed", (Span){path, 1},
                        _("Zero Page guessed how this folder is built"))
            ->fix = g_strdup(_("if the code is right, correct `source`, `config`, `include` or "
                               "`define` in the project's settings"));
    return build;
}

void project_build_free(ProjectBuild *build) {
    g_free(build->folder);
    g_ptr_array_unref(build->diagnostics);
    g_clear_pointer(&build->settings, project_settings_free);
    g_clear_pointer(&build->program, program_unref);
    g_hash_table_unref(build->misspelled);
    g_free(build);
}
