/* A verdict in the JSON of `check --json`, whose fields docs/command-line.md fixes. */
#pragma once

#include "engine/check/verdict.h"

#include <json-glib/json-glib.h>

/* The caller unrefs it. */
JsonObject *verdict_json(const char *exercise, const Verdict *verdict);
