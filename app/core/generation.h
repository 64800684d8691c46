/* The generator as both front ends use it: with its audit record, and a report in words. */
#pragma once

#include "content/generate/generate.h"

/* As generate(), and the files include audit.json and audit.html. */
Generated *generation_run(const GenerateOptions *options, Diagnostics *diagnostics);

/* For each lesson, the contract that was drafted and what was proved. The caller frees it. */
char *generation_report(const Generated *generated);

/* A lesson as Markdown that needs no course round it. */
typedef struct {
    char *id, *title;
    char *text, *exercises, *proof;
    GBytes *diagram; /* SVG, or NULL */
} LessonPreview;

/* A LessonPreview for each lesson. The caller unrefs it. */
GPtrArray *generation_preview(const Generated *generated);
