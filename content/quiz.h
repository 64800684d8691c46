/* Questions with choices, or with a number to predict. Each is a group of the verdict, by its id.
 *
 * An answer has a line `ID = REPLY` for each question: a choice's letter, or a number. */
#pragma once

#include "content/exercise.h"

typedef struct {
    char *text; /* Markdown */
    char *why;  /* said to one who picks it; may be "" */
    bool right;
} Choice;

typedef struct {
    char *id;
    char *ask;          /* Markdown */
    char *code;         /* ca65 source to show with it, or NULL */
    GPtrArray *choices; /* Choice, lettered from a; empty when the reply is a number */
    int points;
    /* For grading a number: */
    char *value; /* an expression, over the state in which `code` ends */
    GStrv hints;
    char *code_path;
} Question;

typedef struct Quiz {
    GPtrArray *questions; /* Question */
} Quiz;

/* The reply that `answer` gives to a question, or "". The caller frees it. */
char *quiz_reply(const char *answer, const Question *question);

/* An answer with no replies yet and the questions as comments, to fill in with any editor. The
 * caller frees it. */
char *quiz_sheet(const Quiz *quiz);

/* The answer that gives these replies, one for each question in order. The caller frees it. */
char *quiz_answer(const Quiz *quiz, const char *const *replies);

/* For exercise.c: reads the [question] sections, and adds their points to the exercise's. */
Quiz *quiz_load(Exercise *exercise, IniFile *file, Diagnostics *diagnostics);
void quiz_free(Quiz *quiz);

/* For exercise_grade: adds a group for each question. */
void quiz_grade(const Exercise *exercise, const char *answer, Verdict *verdict);

/* The number that a question with a `value` wants. False, with an error, if its code has none. */
bool question_value(const Exercise *exercise, const Question *question, int64_t *value,
                    Diagnostics *diagnostics);
