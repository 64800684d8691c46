#include "engine/base/text.h"

#include <stdbool.h>
#include <string.h>

char *text_from_bytes(GBytes *bytes) {
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    char *text = g_utf8_make_valid(size ? data : "", size);
    bool marked = g_str_has_prefix(text, "\xEF\xBB\xBF");
    char *to = marked ? text : strchrnul(text, '\r');
    for (const char *from = marked ? text + 3 : to; *from; from++)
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
