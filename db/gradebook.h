/* A class, in one SQLite file. It holds facts as they came: who sent what, what the rosters said,
 * and how each answer was graded. Who is who, and the marks, are worked out from those whenever it
 * is read, so the order in which they came does not matter.
 *
 * Any thread may call these, and each is one transaction. Times are microseconds since 1970, UTC,
 * and 0 is unknown. No string in a record is NULL unless its comment says so. */
#pragma once

#include "db/profile.h"

#define GRADEBOOK_SUFFIX ".zpclass"

typedef struct Gradebook Gradebook;

/* Makes the file if it is missing. */
Gradebook *gradebook_open(const char *path, GError **error);
void gradebook_close(Gradebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_close)

/* The id of its course and where that was last found; both NULL in a new book. The caller frees
 * them. */
bool gradebook_course(Gradebook *book, char **id, char **folder, GError **error);

/* A change of course forgets the files that answered nothing in the old one. */
bool gradebook_set_course(Gradebook *book, const char *id, const char *folder, GError **error);

/* Whether it holds no more than a roster and such files. False if it cannot be read. */
bool gradebook_is_unused(Gradebook *book);

/* Whose a file is said to be. Either part may be "". */
typedef struct {
    const char *id, *name;
    bool from_lms; /* the LMS or the instructor says so, and not the student */
} Sender;

typedef struct {
    Sender person;
    const char *aliases; /* logins, addresses and other ids, one on each line */
    int64_t submitted_at;
} RosterRecord;

/* Stored in the file, so the values never change. */
typedef enum { TIMING_UNSAID, TIMING_ON_TIME, TIMING_LATE } Timing;

/* A file that was imported. */
typedef struct {
    int64_t number;
    const char *path;
    Sender sender;
    Timing timing; /* as the LMS flagged it */
    int64_t handed_at;
    const char *reason; /* why it is not an answer, or NULL */
    bool by_hand;       /* the instructor set `handed_at` */
    bool dismissed;
} FileRecord;

typedef struct {
    int64_t file; /* FileRecord.number */
    const char *exercise;
    int64_t work; /* its source and included files; equal answers share one */
    int64_t made_at;
    /* Its latest run, or 0 while it waits for one: */
    int64_t run;
    const char *verdict, *contract_hash;
    int score, max_score;
} AnswerRecord;

typedef struct {
    const char *exercise;
    double weight; /* the points that it is worth in the assignment */
} AssignmentPart;

typedef struct {
    const char *name;
    int64_t due;
    double late_percent; /* taken off for each day late, or part of one */
    GArray *parts;       /* AssignmentPart */
} Assignment;

/* An instructor's word on one student's exercise or assignment: points to add, a later due date, or
 * with neither of them a comment. */
typedef struct {
    int64_t number;
    const char *student, *target, *reason;
    double points;
    int64_t due;
} Remark;

/* All that the book holds but the sources and the runs' details. It owns its strings. */
typedef struct {
    GArray *roster, *files, *answers, *assignments, *remarks; /* of the structs above */
    GStringChunk *strings;
} Records;

Records *gradebook_read(Gradebook *book, GError **error);
void records_free(Records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_free)

/* Adds RosterRecords. One with an id that is already there replaces it. */
bool gradebook_add_roster(Gradebook *book, const GArray *roster, GError **error);

/* A file to import, with its Attempts. Source that answers no known exercise is an Attempt at "".
 */
typedef struct {
    FileRecord file;
    const char *name; /* with the sender and the answers, this tells a file that came before */
    GPtrArray *answers;
} Delivery;

/* Adds an array of Delivery, and counts the new ones. One that came before changes only if it had
 * no place and has one now, or was late and is not now. */
bool gradebook_add_files(Gradebook *book, const GArray *deliveries, int *added, GError **error);

/* What the instructor says of a file. NULL and 0 leave a thing as it is. */
typedef struct {
    const Sender *sender;
    const char *exercise;
    int64_t handed_at;
    bool dismiss; /* it does not count and is not listed, until the next correction */
} Correction;

bool gradebook_correct(Gradebook *book, int64_t file, const Correction *correction, GError **error);

/* The source and files of an answer. */
Attempt *gradebook_work(Gradebook *book, const AnswerRecord *answer, GError **error);

typedef struct {
    const char *group, *title;
    bool passed;
    int score, max_score;
    const char *detail;                /* how it failed, in sentences */
    const char *mistake, *explanation; /* the recognised cause */
} GroupRecord;

/* One grading of one answer. It owns its strings. */
typedef struct {
    AnswerRecord answer;
    const char *summary, *messages; /* the assembler's, one on each line */
    int line;                       /* of the first failure in the answer's own source, or 0 */
    GArray *groups;                 /* GroupRecord */
    GStringChunk *strings;
} Run;

Run *run_new(const AnswerRecord *answer);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

bool gradebook_add_runs(Gradebook *book, const GPtrArray *runs, GError **error);
Run *gradebook_run(Gradebook *book, const AnswerRecord *answer, GError **error);

/* Replaces the assignment of that name. One with no parts is removed. */
bool gradebook_set_assignment(Gradebook *book, const Assignment *assignment, GError **error);

bool gradebook_add_remark(Gradebook *book, const Remark *remark, GError **error);
bool gradebook_remove_remark(Gradebook *book, int64_t number, GError **error);
