#include "content/listing.h"

#include <glib.h>

static gboolean is_blank(const char *line) {
    return !line[strspn(line, " \t")];
}

/* The line after the one that closes the block which `lines` opens. */
static char **end_of_block(char **lines, const char *directive) {
    g_autofree char *opens = g_strdup_printf("^\\s*\\.%s\\b", directive);
    g_autofree char *closes = g_strdup_printf("^\\s*\\.end%.3s", directive);
    int depth = 0;
    do {
        depth += g_regex_match_simple(opens, *lines, G_REGEX_CASELESS, 0);
        depth -= g_regex_match_simple(closes, *lines, G_REGEX_CASELESS, 0);
    } while (*++lines && depth);
    return lines;
}

char *listing_extract(const char *source, const char *name) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "^\\s*(?:\\.((?i)proc|macro|struct|scope|enum)\\s+%s\\b|%s\\s*[:=])", escaped, escaped);
    g_autoptr(GRegex) start = g_regex_new(pattern, 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **first = lines; *first; first++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(start, *first, 0, &match))
            continue;
        g_autofree char *directive = g_match_info_fetch(match, 1);
        char **end = first;
        if (directive && *directive)
            end = end_of_block(first, directive);
        else
            while (*end && !is_blank(*end))
                end++;
        while (first > lines && first[-1][strspn(first[-1], " \t")] == ';')
            first--;
        GString *text = g_string_new(NULL);
        for (; first < end; first++)
            g_string_append_printf(text, "%s\n", *first);
        return g_string_free(text, FALSE);
    }
    return NULL;
}
