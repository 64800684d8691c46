/* One exercise of a course, and the grading of an answer to it. Every answer is text. */
#pragma once

#include "content/files.h"
#include "engine/check/check.h"
#include "engine/debug/debugger.h"

typedef enum {
    /* The answer is a ca65 file, graded against `contract`. */
    EXERCISE_WRITE,
    EXERCISE_COMPLETE,
    EXERCISE_REPAIR,
    EXERCISE_REORDER,
    /* The answer replies to the questions of `quiz`; see quiz.h. */
    EXERCISE_PREDICT,
    EXERCISE_QUIZ,
    /* The answer lists cases, one a line, that must catch each of some broken routines. */
    EXERCISE_TEST,
} ExerciseKind;

typedef struct Exercise {
    const struct Lesson *lesson;
    const struct Game *game; /* the game that Play puts the answer in, or NULL */
    ExerciseKind kind;
    char *id, *title, *folder;
    char *task;     /* what to do, as Markdown; may be "" */
    char *starter;  /* "" for a quiz */
    char *solution; /* NULL where there is none to show */
    int max_score;
    char *hash; /* of its exercise.ini */
    /* One of these, by its kind: */
    Contract *contract;
    struct Quiz *quiz;
    struct Hunt *hunt;
} Exercise;

/* Whether the answer is a ca65 file. */
bool exercise_is_code(const Exercise *exercise);

/* "write", "quiz" and so on, as in exercise.ini. */
const char *exercise_kind_name(ExerciseKind kind);

typedef struct {
    const char *path; /* its name in messages; NULL for ANSWER_PATH */
    GBytes *text;
    Files *files; /* the student's other files, for .include and .incbin; may be NULL */
} Answer;

#define ANSWER_PATH "answer.s"

/* Grades an answer of any kind. `options` may be NULL; only its settings for how to run matter,
 * since the contract and the files come from here. The answer sees its own files and what the
 * exercise supplies, never a solution. Returns NULL when cancelled. Any thread may call this. */
Verdict *exercise_grade(const Exercise *exercise, const Answer *answer,
                        const CheckRequest *options);

/* Runs one case of a code exercise, as check_case does. */
Trial *exercise_try(const Exercise *exercise, const Answer *answer, const Case *which,
                    Diagnostics *diagnostics);

/* Opens one run of one of its scenarios, as debugger_new_scenario does. */
Debugger *exercise_replay(const Exercise *exercise, const Answer *answer, const char *scenario,
                          int run, Counterexample **failure, Diagnostics *diagnostics);

/* Only assembles a code exercise's answer, as exercise_grade would. NULL on an error. */
Program *exercise_assemble(const Exercise *exercise, const Answer *answer,
                           Diagnostics *diagnostics);

/* Whether a file of that name in an exercise's folder gives the answer away. */
bool exercise_withholds(const char *name);
