/* A made-up class, for the tests and the benchmark of grading. */
#pragma once

#include "tests/support/support.h"

/* The text of one of the bundled `move-player` answers, such as "solution.s". */
const char *classroom_answer(const char *name);

/* Writes a zip of paths and their texts, which end with NULL, and returns its path. */
const char *classroom_zip(const char *path, const char *const *files);
#define ZIP(path, ...) classroom_zip(path, (const char *const[]){__VA_ARGS__, NULL})

/* Writes a Canvas download in which every answer to `move-player` is different machine code, and
 * every sixth runs away. Student n has the id 1001 + n. */
const char *classroom_download(const char *path, int students);
