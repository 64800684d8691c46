/* A file's bytes as an editor's text, and back with no change but the edit. */
#include "app/core/project_file.h"

#include "engine/base/text.h"

#include <string.h>

typedef struct {
    char *text;
    const char *end;
} Line;

typedef struct {
    GArray *lines; /* Line; the last has an empty end */
    char *storage;
    const char *usual_end;
    size_t mark; /* the length of its byte-order mark */
    bool eight_bit;
} Text;

static void text_clear(Text *text) {
    g_clear_pointer(&text->lines, g_array_unref);
    g_free(text->storage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

static bool text_split(GBytes *whole, Text *text) {
    g_autoptr(GBytes) bytes = text_without_mark(whole);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size && memchr(data, 0, size))
        return false;
    *text = (Text){.lines = g_array_new(FALSE, FALSE, sizeof(Line)),
                   .mark = g_bytes_get_size(whole) - size,
                   .eight_bit = size && !g_utf8_validate_len(data, size, NULL)};
    text->storage = text->eight_bit
                        ? g_convert(data, (gssize)size, "UTF-8", "ISO-8859-1", NULL, NULL, NULL)
                        : g_strndup(size ? data : "", size);
    for (char *at = text->storage; at;) {
        char *stop = at + strcspn(at, "\r\n");
        Line line = {at, !*stop ? "" : *stop == '\n' ? "\n" : stop[1] == '\n' ? "\r\n" : "\r"};
        at = *stop ? stop + strlen(line.end) : NULL;
        *stop = '\0';
        g_array_append_val(text->lines, line);
    }
    text->usual_end = text->lines->len > 1 ? g_array_index(text->lines, Line, 0).end : "\n";
    return true;
}

char *project_file_text(const ProjectFile *file) {
    g_auto(Text) text = {0};
    if (!text_split(file->bytes, &text))
        return NULL;
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < text.lines->len; i++) {
        const Line *line = &g_array_index(text.lines, Line, i);
        g_string_append(g_string_append(joined, line->text), *line->end ? "\n" : "");
    }
    return g_string_free(joined, FALSE);
}

/* What Latin-1 cannot hold is written as UTF-8, so that it is not lost. */
static void append_eight_bit(GString *bytes, const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character <= 0xFF)
            g_string_append_c(bytes, (char)character);
        else
            g_string_append_unichar(bytes, character);
    }
}

/* The old line that `line` continues: the next, or one a little further on past deleted lines, or
 * else the one that it replaces. */
static const Line *find_old(const Text *old, guint *next, const Line *line, guint lines_left) {
    enum { REACH = 64 };
    const Line *lines = (const Line *)old->lines->data;
    guint left = old->lines->len - *next;
    guint deleted = left > lines_left ? left - lines_left : 0;
    for (guint skip = 0; skip < MIN(left, *line->text ? REACH : 1); skip++)
        if (g_str_equal(lines[*next + skip].text, line->text))
            return &lines[(*next += skip + 1) - 1];
    if (left && g_str_equal(lines[*next + deleted].text, line->text))
        return &lines[(*next += deleted + 1) - 1];
    return left >= lines_left ? &lines[(*next)++] : NULL;
}

void project_file_set_text(ProjectFile *file, const char *text) {
    g_autoptr(GBytes) typed = g_bytes_new_static(text, strlen(text));
    g_auto(Text) old = {0}, new = {0};
    GBytes *model = file->base && text_split(file->base, &old) ? file->base : file->bytes;
    if (!old.lines && !text_split(model, &old))
        return;
    if (!text_split(typed, &new))
        g_assert_not_reached();
    GString *bytes = g_string_new_len(g_bytes_get_data(model, NULL), (gssize)old.mark);
    for (guint i = 0, next = 0; i < new.lines->len; i++) {
        const Line *line = &g_array_index(new.lines, Line, i);
        const Line *before = find_old(&old, &next, line, new.lines->len - i);
        if (old.eight_bit)
            append_eight_bit(bytes, line->text);
        else
            g_string_append(bytes, line->text);
        if (*line->end)
            g_string_append(bytes, before && *before->end ? before->end : old.usual_end);
    }
    g_bytes_unref(file->bytes);
    file->bytes = g_string_free_to_bytes(bytes);
}
