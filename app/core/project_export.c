/* Writing whole projects: new ones, and exports for stock ca65. */
#include "app/core/project.h"

#include "app/core/setup.h"
#include "content/course.h"
#include "content/files.h"
#include "engine/asm/asm.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static bool write_text(const char *folder, const char *name, const char *text, GError **error) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    return file_write_under(folder, name, bytes, error);
}

const ProjectTemplate project_templates[] = {
    {"sprite", N_("Sprite and Text"), N_("A line of text, and a hero that the D-pad moves")},
    {"blank", N_("Blank Cartridge"), N_("The start-up, a frame loop, and an empty file of tiles")},
    {0},
};

static bool copy_file(const char *from, const char *name, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(from, name, NULL);
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (bytes && !g_bytes_get_size(bytes))
        return project_add_file(folder, name, error);
    return bytes && file_write_under(folder, name, bytes, error);
}

bool project_start_from_template(const char *template, const char *folder, GError **error) {
    static const char *const shared[] = {"include/nes.inc", "include/art.inc", "include/font.inc"};
    g_autofree char *course = setup_installed_path("zeropage/lessons");
    g_autofree char *templates = setup_installed_path("zeropage/templates");
    g_autofree char *own = g_build_filename(templates, template, NULL);
    g_autofree char *common = g_build_filename(templates, "common", NULL);
    g_auto(GStrv) names = folder_list(own);
    bool written = folder_require_empty(folder, error) &&
                   copy_file(common, "system.s", folder, error) &&
                   write_text(folder, "nrom.cfg", asm_default_config(), error);
    for (char **name = names; written && *name; name++)
        written = copy_file(own, *name, folder, error);
    for (size_t i = 0; written && i < G_N_ELEMENTS(shared); i++)
        written = copy_file(course, shared[i], folder, error);
    return written;
}

static void append_path(GString *text, const char *key, const char *folder, const char *path) {
    g_autofree char *name = path_within(folder, path);
    g_string_append_printf(text, "%s = %s\n", key, name);
}

bool project_start_from_game(const Game *game, const Program *program, const char *folder,
                             GError **error) {
    const Course *course = game->course;
    if (!game_export(game, program, folder, error))
        return false;
    /* It would fall behind the settings; an export writes one that agrees with them. */
    g_autofree char *makefile = g_build_filename(folder, "Makefile", NULL);
    g_remove(makefile);

    g_autofree char *controls = g_strdelimit(g_strdup(game->controls), "\n", ' ');
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[project]\nformat = 1\ncontrols = %s\nfour-score = %s\n", controls,
                    game->four_score ? "yes" : "no");
    append_path(text, "config", course->folder, game->config);
    append_path(text, "include", course->folder, course->include_folder);
    append_path(text, "include", course->folder, course->exercises_folder);
    for (char **source = game->sources; *source; source++)
        append_path(text, "source", course->folder, *source);
    return write_text(folder, PROJECT_SETTINGS, text->str, error);
}

/* The deepest folder that holds the project and all that it read. */
static char *common_folder(const ProjectBuild *build) {
    char *root = g_strdup(build->folder);
    for (size_t i = 0; i < build->program->file_count; i++) {
        const char *path = build->program->files[i].path;
        while (g_path_is_absolute(path)) {
            g_autofree char *name = path_within(root, path);
            if (name)
                break;
            g_autofree char *child = root;
            root = g_path_get_dirname(child);
        }
    }
    return root;
}

/* One word of a command, quoted for the shell and then for make. */
static void append_word(GString *command, const char *option, const char *word) {
    bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=")];
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    g_autoptr(GString) escaped = g_string_new(g_strdelimit(quoted, "\r\n", ' '));
    g_string_replace(escaped, "$", "$$", 0);
    g_string_append_printf(command, " %s%s%s", option, *option ? " " : "", escaped->str);
}

static void append_file(GString *command, const char *option, const char *root, const char *path) {
    g_autofree char *name = path_within(root, path);
    g_autofree char *safe = g_strconcat(name && *name == '-' ? "./" : "", name ? name : ".", NULL);
    append_word(command, option, safe);
}

static void append_search(GString *command, const char *root, const char *folder) {
    append_file(command, "-I", root, folder);
    append_file(command, "--bin-include-dir", root, folder);
}

static GString *assembler_command(const ProjectBuild *build, const char *root) {
    const ProjectSettings *settings = build->settings;
    GString *command = g_string_new("\tca65");
    for (char **folder = settings->include_dirs; *folder; folder++)
        append_search(command, root, *folder);
    append_search(command, root, build->folder);
    for (char **define = settings->defines; *define; define++)
        append_word(command, "-D", *define);
    for (char **feature = settings->features; *feature; feature++)
        append_word(command, "--feature", *feature);
    if (settings->cpu)
        append_word(command, "--cpu", settings->cpu);
    if (settings->target)
        append_word(command, "-t", settings->target);
    g_string_append(command, settings->ignore_case ? " -i" : "");
    g_string_append(command, settings->auto_import ? " -U" : "");
    return command;
}

static char *makefile_for(const ProjectBuild *build, const char *root) {
    const ProjectSettings *settings = build->settings;
    g_autoptr(GString) assemble = assembler_command(build, root);
    g_autoptr(GString) link = g_string_new("\tld65 -o game.nes");
    GString *text = g_string_new(".PHONY: game.nes\ngame.nes:\n");
    if (settings->config)
        append_file(link, "-C", root, settings->config);
    else
        append_word(link, settings->target ? "-t" : "-C",
                    settings->target ? settings->target : "default-layout.cfg");
    for (char **source = settings->sources; *source; source++) {
        g_autofree char *object = g_strconcat(*source, ".o", NULL);
        g_string_append(text, assemble->str);
        append_file(text, "-o", root, object);
        append_file(text, "", root, *source);
        g_string_append_c(text, '\n');
        append_file(link, "", root, object);
    }
    g_string_append_printf(text, "%s\n", link->str);
    return g_string_free(text, FALSE);
}

/* Stock ca65 on Linux takes no byte-order mark, no CR alone for a line's end, and no backslash in
 * an included name. */
static GBytes *portable(GBytes *source) {
    g_autoptr(GBytes) unmarked = text_without_mark(source);
    gsize size;
    char *text = g_bytes_unref_to_data(g_steal_pointer(&unmarked), &size);
    for (gsize at = 0; at < size; at++)
        if (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n'))
            text[at] = '\n';
    g_autoptr(GRegex) include = g_regex_new("\\.inc(?:lude|bin)\\s*\"([^\"\\n]+)\"",
                                            G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(include, size ? text : "", (gssize)size, 0, 0, &match, NULL);
    for (int at, end; g_match_info_matches(match); g_match_info_next(match, NULL))
        for (g_match_info_fetch_pos(match, 1, &at, &end); at < end; at++)
            if (text[at] == '\\')
                text[at] = '/';
    return g_bytes_new_take(text, size);
}

static bool export_file(const char *root, ProgramFile file, const char *folder, GError **error) {
    g_autofree char *name = g_path_is_absolute(file.path) ? path_within(root, file.path) : NULL;
    g_autoptr(GBytes) bytes = file.binary ? g_bytes_ref(file.bytes) : portable(file.bytes);
    return !name || file_write_under(folder, name, bytes, error);
}

bool project_export(const ProjectBuild *build, const char *folder, GError **error) {
    g_autofree char *root = common_folder(build);
    g_autofree char *makefile = makefile_for(build, root);
    bool written = folder_require_empty(folder, error);
    if (written && !build->settings->config && !build->settings->target)
        written = write_text(folder, "default-layout.cfg", asm_default_config(), error);
    for (size_t i = 0; written && i < build->program->file_count; i++)
        written = export_file(root, build->program->files[i], folder, error);
    GHashTableIter cursor;
    g_hash_table_iter_init(&cursor, build->misspelled);
    for (void *path, *bytes; written && g_hash_table_iter_next(&cursor, &path, &bytes);)
        written = export_file(root, (ProgramFile){path, bytes, false}, folder, error);
    /* Last, so that an export that was cut short builds nothing. */
    return written && write_text(folder, "Makefile", makefile, error);
}
