/* Grading a class's answers, with the instructor's contracts. */
#pragma once

#include "app/core/class/class.h"

/* A stored answer as the grader takes it. It sees its own files and no others. The caller frees
 * `files`; the text is `work`'s. */
Answer answer_from_work(const Attempt *work);

/* A verdict in words, as the book keeps it. */
Run *run_of_verdict(const AnswerRecord *answer, const Exercise *exercise, const Verdict *verdict);

/* Grades each distinct answer that waits, and with `again` each that has a run, on all cores. Runs
 * are stored as they come, so after a cancel or a crash the rest are still waiting. Returns the
 * class as it then is, also when cancelled. */
Class *class_grade(Class *class, bool again, const Progress *progress, GError **error);

/* A line for each mark that differs between two readings of a book. The caller frees it. */
GStrv class_moved_marks(const Class *before, const Class *after);
