/* A gradebook with its course: what the `class` commands and the Class window both open.
 *
 * A Class is the book as it was when it was read, and never changes, so threads may share it. After
 * a change to the book, read it again. Everything here may wait for the disk. */
#pragma once

#include "app/core/class/words.h"
#include "app/core/workspace.h"
#include "db/gradebook.h"

/* How long work reports and is stopped. Each member may be NULL. */
typedef struct {
    void (*show)(void *data, double fraction); /* called on the caller's thread */
    void *data;
    const atomic_bool *cancel;
} Progress;

typedef struct {
    const char *id, *name;
    bool on_roster, from_lms;
    GHashTable *answers; /* exercise id -> GPtrArray of AnswerRecord, oldest first */
    GPtrArray *remarks;  /* Remark */
} Student;

/* A file that counts for nobody yet. */
typedef struct {
    const FileRecord *file;
    const char *reason;
    bool is_extra; /* its sender has answers in other files, as with a Makefile */
} Unplaced;

typedef struct {
    char *path;
    Gradebook *book;
    Course *course;
    Records *records;
    struct People *people;
    GPtrArray *students;  /* Student, by name */
    GPtrArray *exercises; /* the ids of those answered or assigned, in the course's order */
    GArray *unplaced;     /* Unplaced; the extra ones last */
    GHashTable *files;    /* number -> FileRecord */
    GHashTable *full;     /* the set of AnswerRecords with full marks, one for a file's exercise */
    int waiting;          /* answers that are not graded yet, and could count */
    int stale;            /* answers that were graded under another contract than the course has */
} Class;

typedef struct {
    bool create;          /* make the book if it is missing */
    const GArray *roster; /* RosterRecords, lent, to go by besides the book's own; or NULL */
} ClassOptions;

/* The course is the one that `setup` names. Where that is only the default, and the book is for
 * another, it is looked for where the book last found it. With `create`, a book in which nothing
 * counts yet takes up the course that is named. */
Class *class_open(const char *path, const Setup *setup, ClassOptions options, GError **error);
Class *class_ref(Class *class);
void class_unref(Class *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_unref)

/* The same book and course, as the book is now. */
Class *class_read_again(Class *class, GError **error);

/* By any id, login or address, or by a name that only one student has. */
const Student *class_student(const Class *class, const char *who, GError **error);

/* The student of a roster's row, or NULL. */
const Student *class_student_with_id(const Class *class, const char *id);

/* NULL when there is none. */
const Assignment *class_assignment(const Class *class, const char *name);

/* A target is what a mark is for: an exercise's id, or an assignment's name. */
bool class_has_target(const Class *class, const char *target, GError **error);

/* Whether an answer has no run and could count. One cannot when another in its file has full marks,
 * which spares most of a hand-in's attempts. */
bool class_awaits(const Class *class, const AnswerRecord *answer);

/* An empty table whose keys are AnswerRecords, equal where their file and exercise are. */
GHashTable *answer_table_new(void);

const FileRecord *class_file_of(const Class *class, const AnswerRecord *answer);

/* When a file was handed in, by the best evidence; 0 if there is none. */
int64_t class_handed_at(const Class *class, const FileRecord *file);

typedef struct {
    bool exists;                /* there is an answer, or an adjustment */
    const AnswerRecord *answer; /* for an exercise, the one that counts; may be NULL */
    double score, max_score;    /* after all of the below */
    double adjustment, late_penalty;
    int days_late;
} Mark;

/* The best answer counts, and the latest of equals. In an assignment that is the best after its
 * late penalty. */
Mark class_mark(const Class *class, const Student *student, const char *target);

/* The mark of the answer that counts for a part of an assignment, before its late penalty. */
Mark class_part_mark(const Class *class, const Student *student, const Assignment *assignment,
                     const AssignmentPart *part);

/* "7.5 / 10", or "" for no mark. The caller frees it. */
char *mark_text(const Mark *mark);

/* "+2 on move-player: why", and the like. The caller frees it. */
char *remark_text(const Remark *remark);

/* As file_write, but it refuses to write over the gradebook itself. */
bool class_write_file(const Class *class, const char *path, GBytes *bytes, GError **error);
