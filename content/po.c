#include "content/po.h"

#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GHashTable *catalogue;
    GString *original, *translated, *unused; /* with their escapes */
    GString *open; /* the one of those that the next string goes to; NULL between messages */
    bool has_translation, is_skipped;
} Parse;

static char *unescape(const GString *text) {
    if (!strchr(text->str, '\\'))
        return g_strdup(text->str);
    g_autofree char *bytes = g_strcompress(text->str);
    return g_utf8_make_valid(bytes, -1);
}

static void end_message(Parse *parse) {
    if (!parse->has_translation)
        return;
    if (!parse->is_skipped && parse->original->len && parse->translated->len)
        g_hash_table_insert(parse->catalogue, unescape(parse->original),
                            unescape(parse->translated));
    *parse = (Parse){parse->catalogue, g_string_truncate(parse->original, 0),
                     g_string_truncate(parse->translated, 0), g_string_truncate(parse->unused, 0)};
}

static bool read_string(Parse *parse, const char *text) {
    if (!parse->open || *text++ != '"')
        return false;
    const char *end = text;
    while (*(end += strcspn(end, "\"\\")) == '\\' && end[1])
        end += 2;
    g_string_append_len(parse->open, text, end - text);
    return g_str_equal(end, "\"");
}

static bool read_keyword(Parse *parse, const char *word) {
    if (g_str_equal(word, "msgid") || g_str_equal(word, "msgctxt"))
        end_message(parse);
    bool may_start = !parse->open || parse->open == parse->unused;
    if (g_str_equal(word, "msgid") && may_start) {
        parse->open = parse->original;
    } else if (g_str_equal(word, "msgstr") && parse->open == parse->original) {
        parse->open = parse->translated;
    } else if (g_str_equal(word, "msgctxt") || g_str_equal(word, "msgid_plural") ||
               g_str_has_prefix(word, "msgstr[")) {
        parse->open = parse->unused;
        parse->is_skipped = true;
    } else {
        return false;
    }
    parse->has_translation = g_str_has_prefix(word, "msgstr");
    return true;
}

static bool read_line(Parse *parse, const char *line) {
    if (*line == '#') {
        end_message(parse);
        /* The flags above an obsolete message are not those of the next. */
        if (line[1] == ',' || line[1] == '~')
            parse->is_skipped = line[1] == ',' && (parse->is_skipped || strstr(line, "fuzzy"));
        return true;
    }
    if (!*line || *line == '"')
        return !*line || read_string(parse, line);
    size_t length = strcspn(line, " \t\"");
    g_autofree char *word = g_strndup(line, length);
    return read_keyword(parse, word) &&
           read_string(parse, line + length + strspn(line + length, " \t"));
}

GHashTable *po_parse(const char *path, GBytes *bytes, Diagnostics *diagnostics) {
    g_autoptr(GHashTable) catalogue =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) original = g_string_new(NULL);
    g_autoptr(GString) translated = g_string_new(NULL);
    g_autoptr(GString) unused = g_string_new(NULL);
    Parse parse = {catalogue, original, translated, unused};
    g_autofree char *text = text_from_bytes(bytes);
    int number = 1;
    for (char *rest = text, *line; (line = strsep(&rest, "\n")); number++)
        if (!read_line(&parse, g_strstrip(line))) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-translation", (Span){path, number, 1},
                            _("expected msgid and then msgstr, each with its text in quotes; "
                              "write a quote inside the text as \\\""));
            return NULL;
        }
    end_message(&parse);
    return g_steal_pointer(&catalogue);
}

static void append_string(GString *po, const char *keyword, const char *text) {
    g_string_append_printf(po, "%s \"", keyword);
    for (; *text; text++) {
        if (strchr("\"\\\n", *text))
            g_string_append_c(po, '\\');
        g_string_append_c(po, *text == '\n' ? 'n' : *text);
    }
    g_string_append(po, "\"\n");
}

void po_append(GString *po, const char *original, const char *translated) {
    append_string(po, "msgid", original);
    append_string(po, "msgstr", translated);
}
