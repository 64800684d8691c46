#include "content/loader.h"
#include "content/markdown.h"
#include "content/translation.h"

#include <glib/gi18n-lib.h>

cmark_node *lesson_parse(const Lesson *lesson) {
    cmark_node *root = markdown_parse(lesson->text);
    translation_apply_to_markdown(lesson->course->translation, root, lesson->text);
    return root;
}

static void load_exercises(Lesson *lesson, cmark_node *root, Diagnostics *diagnostics) {
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_CODE_BLOCK));) {
        g_auto(GStrv) words = markdown_fence_words(node);
        if (g_strcmp0(words[0], "exercise") != 0)
            continue;
        const char *id = words[1] ? words[1] : "";
        if (lesson->course->only && !g_str_equal(id, lesson->course->only))
            continue;
        Span span = {lesson->path, cmark_node_get_start_line(node)};
        if (course_exercise(lesson->course, id)) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "repeated-exercise", span,
                            _("the exercise \"%s\" is already in the course"), id);
            continue;
        }
        Exercise *exercise = exercise_load(lesson, id, span, diagnostics);
        if (exercise) {
            g_ptr_array_add(lesson->exercises, exercise);
            g_ptr_array_add(lesson->course->exercises, exercise);
            g_hash_table_insert(lesson->course->exercises_by_id, exercise->id, exercise);
        }
    }
}

Lesson *lesson_load(Course *course, const IniEntry *entry, const char *part,
                    Diagnostics *diagnostics) {
    if (!loader_check_id(entry->value, entry->span, diagnostics))
        return NULL;
    g_autofree char *folder = g_build_filename(course->folder, entry->value, NULL);
    g_autofree char *text = loader_text(course, folder, "lesson.md", entry->span, diagnostics);
    g_autofree char *fence = course->only ? g_strconcat("exercise ", course->only, NULL) : NULL;
    if (!text || (fence && !strstr(text, fence)))
        return NULL;
    Lesson *lesson = g_new(Lesson, 1);
    *lesson = (Lesson){
        .course = course,
        .id = g_strdup(entry->value),
        .folder = g_strdup(folder),
        .path = g_build_filename(folder, "lesson.md", NULL),
        .part = g_strdup(part),
        .number = (int)course->lessons->len + 1,
        .text = g_steal_pointer(&text),
        .exercises = g_ptr_array_new(),
    };
    g_autoptr(cmark_node) root = markdown_parse(lesson->text);
    cmark_node *heading = markdown_next(root, NULL, CMARK_NODE_HEADING);
    if (heading) {
        translation_apply_to_markdown(course->translation, heading, lesson->text);
        lesson->title = markdown_plain(heading);
    } else {
        diagnostics_add(diagnostics, SEVERITY_ERROR, "no-title", (Span){lesson->path, 1},
                        _("a lesson starts with its title, as in `# Adding`"));
    }
    load_exercises(lesson, root, diagnostics);
    return lesson;
}

void lesson_free(Lesson *lesson) {
    g_ptr_array_unref(lesson->exercises);
    g_free(lesson->text);
    g_free(lesson->part);
    g_free(lesson->path);
    g_free(lesson->folder);
    g_free(lesson->title);
    g_free(lesson->id);
    g_free(lesson);
}

LinkKind lesson_follow(const Lesson *lesson, const char *url, char **target) {
    const char *scheme = g_uri_peek_scheme(url);
    if (scheme) {
        *target = g_strdup(url);
        const char *const web[] = {"http", "https", "mailto", NULL};
        return g_strv_contains(web, scheme) ? LINK_WEB : LINK_BROKEN;
    }
    g_autofree char *name = g_uri_unescape_segment(url, url + strcspn(url, "#"), NULL);
    *target = g_canonicalize_filename(!name ? url : *name ? name : "lesson.md", lesson->folder);
    const Course *course = lesson->course;
    g_autofree char *folder = g_path_get_dirname(*target);
    g_autofree char *id = g_path_get_basename(folder);
    const Lesson *other = course_lesson(course, id);
    if (other && g_str_equal(other->path, *target)) {
        g_free(*target);
        *target = g_steal_pointer(&id);
        return LINK_LESSON;
    }
    char *found = NULL;
    Reader reader = files_reader(course->files);
    g_autoptr(GBytes) bytes = reader.read(reader.data, *target, &found, NULL);
    if (!bytes)
        return LINK_BROKEN;
    g_free(*target);
    *target = found;
    return LINK_FILE;
}

void lesson_refuse_link(const Lesson *lesson, cmark_node *link, Diagnostics *diagnostics) {
    diagnostics_add(diagnostics, SEVERITY_ERROR, "broken-link",
                    (Span){lesson->path, cmark_node_get_start_line(link)},
                    _("\"%s\" is not a lesson or a file of this course"), cmark_node_get_url(link));
}
