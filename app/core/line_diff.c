#include "app/core/line_diff.h"

#include <stdint.h>

/* A changed stretch with more pairs of lines than this is shown as replaced whole. */
enum { MOST_PAIRS = 1 << 20 };

typedef struct {
    char **at;
    size_t count;
} Lines;

static void append(GString *diff, char mark, char **lines, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(diff, "%c %s\n", mark, lines[i]);
}

/* Keeps the longest common subsequence. */
static void append_changed(GString *diff, Lines from, Lines to) {
    size_t i = 0, j = 0, stride = to.count + 1;
    if ((from.count + 1) * stride <= MOST_PAIRS) {
        g_autofree uint16_t *kept = g_new0(uint16_t, (from.count + 1) * stride);
        for (size_t row = from.count; row-- > 0;)
            for (size_t column = to.count; column-- > 0;) {
                uint16_t *cell = &kept[row * stride + column];
                *cell = g_str_equal(from.at[row], to.at[column]) ? cell[stride + 1] + 1
                                                                 : MAX(cell[stride], cell[1]);
            }
        while (i < from.count && j < to.count) {
            if (g_str_equal(from.at[i], to.at[j])) {
                append(diff, ' ', &from.at[i++], 1);
                j++;
            } else if (kept[(i + 1) * stride + j] >= kept[i * stride + j + 1]) {
                append(diff, '-', &from.at[i++], 1);
            } else {
                append(diff, '+', &to.at[j++], 1);
            }
        }
    }
    append(diff, '-', from.at + i, from.count - i);
    append(diff, '+', to.at + j, to.count - j);
}

/* A newline ends the last line; it does not start another. */
static size_t count_lines(char **lines) {
    size_t count = g_strv_length(lines);
    return count > 0 && !*lines[count - 1] ? count - 1 : count;
}

char *line_diff(const char *from, const char *to) {
    g_auto(GStrv) old = g_strsplit(from, "\n", -1);
    g_auto(GStrv) new = g_strsplit(to, "\n", -1);
    size_t old_count = count_lines(old), new_count = count_lines(new), head = 0, tail = 0;
    size_t shared = MIN(old_count, new_count);
    while (head < shared && g_str_equal(old[head], new[head]))
        head++;
    while (head + tail < shared &&
           g_str_equal(old[old_count - 1 - tail], new[new_count - 1 - tail]))
        tail++;

    GString *diff = g_string_new(NULL);
    append(diff, ' ', old, head);
    append_changed(diff, (Lines){old + head, old_count - head - tail},
                   (Lines){new + head, new_count - head - tail});
    append(diff, ' ', old + old_count - tail, tail);
    return g_string_free(diff, FALSE);
}
