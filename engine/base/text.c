#include "engine/base/text.h"

#include <string.h>

char *text_from_bytes(GBytes *bytes) {
    g_autoptr(GBytes) unmarked = text_without_mark(bytes);
    gsize size;
    const char *data = g_bytes_get_data(unmarked, &size);
    char *text = g_utf8_make_valid(size ? data : "", size);
    char *to = strchrnul(text, '\r');
    for (const char *from = to; *from; from++)
        if (*from != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
    return text;
}

GBytes *text_without_mark(GBytes *bytes) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    size_t mark = size >= 3 && !memcmp(data, "\xEF\xBB\xBF", 3) ? 3 : 0;
    return g_bytes_new_from_bytes(bytes, mark, size - mark);
}

GBytes *text_to_bytes(const char *text) {
    return g_bytes_new(text, strlen(text));
}

int text_compare(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}
