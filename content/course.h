/* A course, loaded from its folder; docs/authoring.md has the format.
 *
 * A Course never changes, so threads may share it. It owns everything that it points to. */
#pragma once

#include "content/exercise.h"
#include "content/game.h"

#include <cmark.h>

typedef struct Lesson {
    struct Course *course;
    char *id, *title;
    char *folder, *path;  /* of lesson.md */
    char *part;           /* the title of the part of the course that it is in; may be "" */
    int number;           /* from 1 */
    char *text;           /* its Markdown */
    GPtrArray *exercises; /* Exercise, in the order of the text */
} Lesson;

typedef struct Course {
    char *id, *title, *folder;
    char *include_folder, *exercises_folder;
    Files *files;            /* sees its folder, and nothing else */
    GHashTable *translation; /* see translation.h */
    const char *only;        /* while course_load_for runs, the exercise that it wants */
    GPtrArray *lessons;      /* Lesson, in order */
    GPtrArray *exercises;    /* Exercise, in order */
    GPtrArray *games;        /* Game */
    GHashTable *lessons_by_id, *exercises_by_id;
} Course;

/* Returns NULL when `diagnostics` got an error. Its id is "unreadable" for a file that is missing.
 */
Course *course_load(const char *folder, Diagnostics *diagnostics);
/* The same, but much sooner, for a caller that needs one exercise: other lessons and exercises may
 * be left out, and their errors with them. Where there is no such exercise, nothing is left out. */
Course *course_load_for(const char *folder, const char *exercise, Diagnostics *diagnostics);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

/* These return NULL for an id that the course does not have. */
const Lesson *course_lesson(const Course *course, const char *id);
const Exercise *course_exercise(const Course *course, const char *id);
const Game *course_game(const Course *course, const char *id);

/* The lesson's text as a tree, in the user's language. The caller frees it with cmark_node_free. */
cmark_node *lesson_parse(const Lesson *lesson);

typedef enum { LINK_BROKEN, LINK_LESSON, LINK_FILE, LINK_WEB } LinkKind;

/* Where a link or an image in a lesson leads. `*target`, which the caller frees, is a lesson's id
 * (for `../ID/lesson.md`), the path of a file inside the course, or the web address. */
LinkKind lesson_follow(const Lesson *lesson, const char *url, char **target);

/* Adds the error for a link or an image that does not lead where it may. */
void lesson_refuse_link(const Lesson *lesson, cmark_node *link, Diagnostics *diagnostics);
