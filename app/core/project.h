/* A folder of ca65 sources that builds one cartridge; docs/projects.md has its format.
 *
 * Paths are absolute. Every call here waits for the disk, and any thread may make it. */
#pragma once

#include "content/game.h"

#define PROJECT_SETTINGS "project.ini"

/* Where a project is. It never changes, so threads may share it. */
typedef struct {
    char *folder;
    char *first;   /* the file to show first, or NULL */
    char *guess;   /* the settings that were worked out, for as long as the folder has none */
    bool rom_only; /* `first` is a .nes file, and nothing else belongs to the project */
} Project;

/* Takes a folder, a file in one, or a ROM. */
Project *project_open(const char *path, GError **error);
Project *project_ref(Project *project);
void project_unref(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_unref)

typedef enum { FILE_OTHER, FILE_SOURCE, FILE_TEXT, FILE_TILES, FILE_PALETTE, FILE_ROM } FileKind;

/* By its name alone. */
FileKind project_file_kind(const char *path);

/* The paths of the files that can be edited, each folder's before those of its sub-folders. The
 * walk gives up on a very large or deep folder. */
GPtrArray *project_list(const char *folder);

/* Settings, as text, with which `paths` make a cartridge; or else the likeliest. `chosen` is the
 * file that was asked for, or NULL. The caller frees it. */
char *project_guess(const char *folder, const GPtrArray *paths, const char *chosen);

typedef struct {
    char *title, *controls;
    char *config, *target, *cpu; /* each may be NULL */
    GStrv sources, include_dirs, defines, features;
    bool ignore_case, auto_import, four_score;
} ProjectSettings;

/* Returns NULL when `diagnostics` got an error. */
ProjectSettings *project_settings_parse(const char *folder, GBytes *text, Diagnostics *diagnostics);
void project_settings_free(ProjectSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectSettings, project_settings_free)

typedef struct {
    char *folder;
    Diagnostics *diagnostics;
    ProjectSettings *settings; /* NULL when they have a mistake */
    Program *program;          /* NULL when it does not build */
    GHashTable *misspelled;    /* path -> GBytes, for files that only Windows would find so */
} ProjectBuild;

/* `unsaved`, which may be NULL, maps paths to the GBytes that stand for what the disk holds. */
ProjectBuild *project_build(const Project *project, GHashTable *unsaved);
void project_build_free(ProjectBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectBuild, project_build_free)

/* These three write into a folder that is new or empty. An export has every file that the build
 * read, and a Makefile with which stock ca65 and ld65 make the same ROM. */
bool project_export(const ProjectBuild *build, const char *folder, GError **error);
bool project_start_from_template(const char *template, const char *folder, GError **error);
bool project_start_from_game(const Game *game, const Program *program, const char *folder,
                             GError **error);

/* The title and the description are for gettext. The list ends with a NULL id. */
typedef struct {
    const char *id, *title, *description;
} ProjectTemplate;
extern const ProjectTemplate project_templates[];

/* Makes a file that is not there yet: 8 KiB of blank tiles for a .chr, and otherwise empty. */
bool project_add_file(const char *folder, const char *name, GError **error);

/* Neither replaces a file, nor destroys one. */
bool project_rename_file(const char *folder, const char *path, const char *name, GError **error);
bool project_trash_file(const char *path, GError **error);
