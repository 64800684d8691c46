/* What the grader's tests and its benchmark share: contracts and answers from text or files. */
#pragma once

#include "engine/check/check.h"

/* NULL, with errors in `diagnostics`, for text that is refused. */
Contract *contract_try(const char *text, Diagnostics *diagnostics);

/* A contract with the entry `routine` and these further lines. A refusal fails the test. */
Contract *contract_with(const char *lines);

/* The contract of a bundled exercise. */
Contract *contract_bundled(const char *exercise);

/* A request to grade `text`, which sees the disk and the course's includes. */
CheckRequest request_for_text(const Contract *contract, const char *text);
CheckRequest request_for_file(const Contract *contract, const char *path);

/* A whole file from short forms: "first second:2" declares variables, and " / " parts the lines of
 * `code`, which start on line 11. The text lasts as long as the test. */
const char *routine_text(const char *variables, const char *code);

/* Everything in a verdict that may not depend on threads or instruction sets. The caller frees it.
 */
char *verdict_digest(const Verdict *verdict);
