/* Files as text. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with no byte-order mark and LF line ends. The caller frees it. */
char *text_from_bytes(GBytes *bytes);

/* The bytes after any byte-order mark, which stock ca65 refuses. */
GBytes *text_without_mark(GBytes *bytes);

/* A copy of the string, without its terminator. */
GBytes *text_to_bytes(const char *text);

/* Orders two elements of an array of strings, for a sort. */
int text_compare(const void *a, const void *b);
