/* What tests share: scratch folders, files, and running programs. Any failure fails the test. */
#pragma once

#include <gio/gio.h>
#include <string.h>

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_ = (text), *part_ = (part);                                              \
        if (!whole_ || !strstr(whole_, part_))                                                     \
            g_error("%s: expected \"%s\" in:\n%s", G_STRLOC, part_, whole_ ? whole_ : "NULL");     \
    } while (0)

/* A new empty folder, removed when the test ends. The strings that the `support_` functions return
 * as const last as long. */
const char *support_folder(void);

/* `name` under `folder`; a path in the source tree; a path in the build tree. */
const char *support_path(const char *folder, const char *name);
const char *support_source(const char *name);
const char *support_built(const char *name);

/* Writes `name` under `folder`, with the folders on the way, and returns its path. */
const char *support_write(const char *folder, const char *name, const char *text);
const char *support_read(const char *path);

typedef struct {
    int status; /* the exit status */
    const char *out, *err;
} Outcome;

/* Runs a program, found on PATH if need be, to its end. */
Outcome support_run(const char *const *arguments);
#define RUN(...) support_run((const char *const[]){__VA_ARGS__, NULL})
#define CLI(...) RUN(support_built("app/cli/zeropage-cli"), __VA_ARGS__)

/* The document that Chromium has made of an HTML file, once any script in it has run. */
const char *support_browse(const char *path);
