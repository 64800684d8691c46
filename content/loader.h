/* What the files that load a course share. Each loader adds its errors to `diagnostics` and goes
 * on, so that an author sees them all; what it returns is then only fit to be freed. */
#pragma once

#include "content/course.h"

/* These read a file of the course, or return NULL with an error at `asked_at`. */
GBytes *loader_bytes(const Course *course, const char *path, Span asked_at,
                     Diagnostics *diagnostics);
char *loader_text(const Course *course, const char *folder, const char *name, Span asked_at,
                  Diagnostics *diagnostics);
IniFile *loader_ini(const Course *course, const char *folder, const char *name, Span asked_at,
                    Diagnostics *diagnostics);

/* The section, which must be there: NULL comes with an error. */
IniSection *loader_section(IniFile *file, const char *kind, Diagnostics *diagnostics);

/* A whole number from `least` to `most`, or `otherwise` where the key is absent. */
int loader_number(IniSection *section, const char *key, int least, int most, int otherwise,
                  Diagnostics *diagnostics);

/* Every value of a key that may repeat. The caller frees it. */
GStrv loader_list(IniSection *section, const char *key);

/* Whether `id` is fit to name a folder and to be stored. If not, adds an error. */
bool loader_check_id(const char *id, Span span, Diagnostics *diagnostics);

/* Each of these may return NULL. */
Lesson *lesson_load(Course *course, const IniEntry *entry, const char *part,
                    Diagnostics *diagnostics);
void lesson_free(Lesson *lesson);

Exercise *exercise_load(const Lesson *lesson, const char *id, Span asked_at,
                        Diagnostics *diagnostics);
void exercise_free(Exercise *exercise);

Game *game_load(const Course *course, const char *folder, Diagnostics *diagnostics);
void game_free(Game *game);
