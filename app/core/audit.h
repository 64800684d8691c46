/* The audit record: what a verdict rests on, and what it does not cover. It holds no time and no
 * path, so grading the same answer again gives the same record. */
#pragma once

#include "content/exercise.h"

#include <json-glib/json-glib.h>

/* All of `check --json`, and the fields that docs/grader.md lists. `mutants` is from
 * check_mutants(), or NULL. The caller unrefs it. */
JsonObject *audit_json(const Exercise *exercise, const Verdict *verdict, const GPtrArray *mutants);

/* A record as the text of a file. It takes over `record`, and the caller frees the result. */
char *audit_json_text(JsonObject *record);

guint audit_count_caught(const GPtrArray *mutants);

/* The record as a web page. The caller frees it. */
char *audit_page(const Exercise *exercise, const Verdict *verdict, const GPtrArray *mutants);

/* "The branch on line 12 is never taken." The caller frees it. */
char *gap_text(const CoverageGap *gap);

/* Whether the name ends in .json or .html. No other is written, so a slip cannot replace a source.
 */
bool audit_accepts_path(const char *path);

/* Writes the JSON or the page, by the name's ending. */
gboolean audit_write(const char *path, const Exercise *exercise, const Verdict *verdict,
                     const GPtrArray *mutants, GError **error);
