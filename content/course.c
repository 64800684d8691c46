#include "content/hunt.h"
#include "content/loader.h"
#include "content/translation.h"

#include <glib/gi18n-lib.h>

const Lesson *course_lesson(const Course *course, const char *id) {
    return id ? g_hash_table_lookup(course->lessons_by_id, id) : NULL;
}

const Exercise *course_exercise(const Course *course, const char *id) {
    return id ? g_hash_table_lookup(course->exercises_by_id, id) : NULL;
}

const Game *course_game(const Course *course, const char *id) {
    for (guint i = 0; i < course->games->len; i++)
        if (g_strcmp0(((const Game *)course->games->pdata[i])->id, id) == 0)
            return course->games->pdata[i];
    return NULL;
}

static void load_games(Course *course, Diagnostics *diagnostics) {
    g_autofree char *games = g_build_filename(course->folder, "games", NULL);
    g_auto(GStrv) names = folder_list(games);
    for (char **name = names; *name; name++) {
        g_autofree char *folder = g_build_filename(games, *name, NULL);
        g_autofree char *path = g_build_filename(folder, "game.ini", NULL);
        Game *game =
            g_file_test(path, G_FILE_TEST_EXISTS) ? game_load(course, folder, diagnostics) : NULL;
        if (game)
            g_ptr_array_add(course->games, game);
    }
}

static void load_part(Course *course, IniSection *part, Diagnostics *diagnostics) {
    const char *title = ini_section_value(part, "title", "");
    guint cursor = 0;
    for (const IniEntry *entry; (entry = ini_section_next(part, "lesson", &cursor));) {
        if (course_lesson(course, entry->value)) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "repeated-lesson", entry->span,
                            _("the lesson \"%s\" is already in the course"), entry->value);
            continue;
        }
        Lesson *lesson = lesson_load(course, entry, title, diagnostics);
        if (lesson) {
            g_ptr_array_add(course->lessons, lesson);
            g_hash_table_insert(course->lessons_by_id, lesson->id, lesson);
        }
    }
}

static void load(Course *course, Diagnostics *diagnostics) {
    g_autoptr(IniFile) file =
        loader_ini(course, course->folder, "course.ini", (Span){0}, diagnostics);
    IniSection *head = loader_section(file, "course", diagnostics);
    if (!head)
        return;
    course->id = g_strdup(ini_section_require(head, "id", diagnostics));
    course->title = g_strdup(ini_section_require(head, "title", diagnostics));
    load_games(course, diagnostics);
    guint cursor = 0;
    for (IniSection *part; (part = ini_file_next(file, "part", &cursor));)
        load_part(course, part, diagnostics);
    ini_file_refuse_unused(file, diagnostics);
    if (diagnostics_first_error(diagnostics))
        return;
    if (!course->lessons->len)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "empty-course", head->span,
                        _("the course has no lesson: add a [part] with `lesson = ID`"));
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        if (exercise->hunt)
            hunt_find_subject(exercise->hunt, course, diagnostics);
    }
}

static Course *load_some(const char *folder, const char *only, Diagnostics *diagnostics) {
    g_autoptr(Course) course = g_new0(Course, 1);
    course->only = only;
    course->folder = g_canonicalize_filename(folder, NULL);
    course->include_folder = g_build_filename(course->folder, "include", NULL);
    course->exercises_folder = g_build_filename(course->folder, "exercises", NULL);
    course->files = files_new();
    files_allow(course->files, course->folder);
    files_remember(course->files);
    course->lessons = g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free);
    course->exercises = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    course->games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);
    course->lessons_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    course->exercises_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    course->translation = translation_load(course);
    g_autoptr(Diagnostics) found = diagnostics_new();
    load(course, found);
    course->only = NULL;
    diagnostics_append(diagnostics, found);
    return diagnostics_first_error(found) ? NULL : g_steal_pointer(&course);
}

Course *course_load(const char *folder, Diagnostics *diagnostics) {
    return load_some(folder, NULL, diagnostics);
}

/* An exercise that rests on another does not load alone, and so takes the whole course too. */
Course *course_load_for(const char *folder, const char *exercise, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Course) part = exercise ? load_some(folder, exercise, ignored) : NULL;
    return part && part->exercises->len ? g_steal_pointer(&part) : course_load(folder, diagnostics);
}

void course_free(Course *course) {
    g_hash_table_unref(course->exercises_by_id);
    g_hash_table_unref(course->lessons_by_id);
    g_ptr_array_unref(course->games);
    g_ptr_array_unref(course->exercises);
    g_ptr_array_unref(course->lessons);
    files_free(course->files);
    g_clear_pointer(&course->translation, g_hash_table_unref);
    g_free(course->exercises_folder);
    g_free(course->include_folder);
    g_free(course->folder);
    g_free(course->title);
    g_free(course->id);
    g_free(course);
}
