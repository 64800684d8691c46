#include "content/loader.h"

#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

Game *game_load(const Course *course, const char *folder, Diagnostics *diagnostics) {
    g_autoptr(IniFile) file = loader_ini(course, folder, "game.ini", (Span){0}, diagnostics);
    IniSection *head = loader_section(file, "game", diagnostics);
    if (!head)
        return NULL;
    Game *game = g_new(Game, 1);
    *game = (Game){
        .course = course,
        .id = g_path_get_basename(folder),
        .title = g_strdup(ini_section_require(head, "title", diagnostics)),
        .folder = g_strdup(folder),
        .controls = g_strdup(ini_section_value(head, "controls", "")),
        .four_score = ini_section_choice(head, "four-score", "no yes", diagnostics),
        .config = g_canonicalize_filename(ini_section_require(head, "config", diagnostics), folder),
        .sources = loader_list(head, "source"),
        .routines = loader_list(head, "routine"),
    };
    ini_section_require(head, "source", diagnostics);
    for (char **source = game->sources; *source; source++) {
        g_autofree char *name = *source;
        *source = g_canonicalize_filename(name, folder);
    }
    ini_file_refuse_unused(file, diagnostics);
    return game;
}

void game_free(Game *game) {
    g_free(game->id);
    g_free(game->title);
    g_free(game->folder);
    g_free(game->controls);
    g_free(game->config);
    g_strfreev(game->sources);
    g_strfreev(game->routines);
    g_free(game);
}

char *game_answer_path(const Game *game, const char *exercise) {
    return g_build_filename(game->course->exercises_folder, exercise, "solution.s", NULL);
}

Program *game_build(const Game *game, GHashTable *answers, Diagnostics *diagnostics) {
    const Course *course = game->course;
    g_autoptr(Files) files = files_new_over(course->files);
    bool whole = true;
    for (char **routine = game->routines; *routine; routine++) {
        GBytes *text = answers ? g_hash_table_lookup(answers, *routine) : NULL;
        const Exercise *exercise = course_exercise(course, *routine);
        g_autofree char *path = game_answer_path(game, *routine);
        if (text)
            files_put(files, path, text);
        if (text || !exercise || exercise->solution)
            continue;
        diagnostics_add(diagnostics, SEVERITY_ERROR, "routine-withheld", (Span){0},
                        _("%s needs your own answer to \"%s\" first"), game->title,
                        exercise->title);
        whole = false;
    }
    if (!whole)
        return NULL;
    g_autofree AsmSource *sources = g_new0(AsmSource, g_strv_length(game->sources) + 1);
    for (int i = 0; game->sources[i]; i++)
        sources[i].path = game->sources[i];
    AsmOptions options = {
        .sources = sources,
        .reader = files_reader(files),
        .config = game->config,
        .include_dirs = (const char *[]){course->include_folder, course->exercises_folder, NULL},
        .rom = true,
    };
    return asm_build(&options, diagnostics);
}

/* A course's file names go into a Makefile, and so to a shell. */
static char *plain_name(const Game *game, const char *path, GError **error) {
    char *name = path_within(game->course->folder, path);
    if (name && *name != '-' && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./")])
        return name;
    g_free(name);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                _("a Makefile cannot name %s: use only letters, digits, -, _ and ."), path);
    return NULL;
}

static char *makefile_for(const Game *game, GError **error) {
    g_autofree char *config = plain_name(game, game->config, error);
    g_autofree char *home = config ? plain_name(game, game->folder, error) : NULL;
    if (!home)
        return NULL;
    g_autoptr(GString) text = g_string_new("SOURCES =");
    for (char **source = game->sources; *source; source++) {
        g_autofree char *name = plain_name(game, *source, error);
        if (!name)
            return NULL;
        g_string_append_printf(text, " \\\n\t%s", name);
    }
    g_string_append_printf(
        text,
        "\n\n%s.nes: $(SOURCES:=.o)\n\tld65 -C %s -o $@ $^\n\n"
        "$(SOURCES:=.o): %%.o: %% FORCE\n\tca65 -I include -I exercises -o $@ $<\n\nFORCE:\n",
        game->id, config);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

bool game_export(const Game *game, const Program *program, const char *folder, GError **error) {
    if (!folder_require_empty(folder, error))
        return false;
    g_autofree char *makefile = makefile_for(game, error);
    g_autoptr(GBytes) rules = makefile ? text_to_bytes(makefile) : NULL;
    bool written = rules && file_write_under(folder, "Makefile", rules, error);
    for (size_t i = 0; written && i < program->file_count; i++) {
        const ProgramFile *file = &program->files[i];
        g_autofree char *name = path_within(game->course->folder, file->path);
        g_autoptr(GBytes) bytes =
            file->binary ? g_bytes_ref(file->bytes) : text_without_mark(file->bytes);
        written = !name || file_write_under(folder, name, bytes, error);
    }
    return written;
}
