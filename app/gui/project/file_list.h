/* A project's files, by folder. Signal: "file-chosen" (const char *path). */
#pragma once

#include "app/core/project.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpFileList, zp_file_list, ZP, FILE_LIST, AdwBin)

/* Those nearest to the project's first file come first. The same paths again change nothing. */
void zp_file_list_set_paths(ZpFileList *self, const Project *project, GPtrArray *paths);

/* Neither emits a signal. */
void zp_file_list_select(ZpFileList *self, const char *path);
void zp_file_list_set_edited(ZpFileList *self, const char *path, bool edited);
