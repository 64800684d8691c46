#include "engine/base/ini_file.h"

#include "engine/base/text.h"

#include <glib/gi18n-lib.h>
#include <ini.h>
#include <string.h>

enum { LINE_LIMIT = 8000, FILE_LIMIT = 1 << 20 };

typedef struct {
    IniFile *file;
    Diagnostics *diagnostics;
    char **lines;
    int line; /* the one that inih has in hand */
    IniSection *section;
    GHashTable *titles;    /* of the sections so far */
    size_t indent, length; /* of the last entry's key, and of its value so far */
    bool failed;
} Parse;

static void entry_free(void *data) {
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->spelled);
    g_free(entry->value);
    g_free(entry);
}

static void section_free(void *data) {
    IniSection *section = data;
    g_free(section->kind);
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

void ini_file_free(IniFile *file) {
    if (!file)
        return;
    g_free(file->path);
    g_ptr_array_unref(file->sections);
    g_free(file);
}

static Span here(const Parse *parse) {
    return (Span){parse->file->path, parse->line, 1};
}

static void refuse(Parse *parse, const char *message) {
    diagnostics_add(parse->diagnostics, SEVERITY_ERROR, "ini-syntax", here(parse), "%s", message)
        ->excerpt = g_strndup(parse->lines[parse->line - 1], 200);
    parse->failed = true;
}

static void open_section(Parse *parse, const char *line) {
    g_autofree char *title = g_strstrip(g_strndup(line + 1, strcspn(line + 1, "]")));
    size_t kind_length = strcspn(title, " \t");
    IniSection *section = g_new(IniSection, 1);
    *section =
        (IniSection){g_ascii_strdown(title, kind_length), g_strchug(g_strdup(title + kind_length)),
                     here(parse), g_ptr_array_new_with_free_func(entry_free)};
    if (!g_hash_table_add(parse->titles, g_strconcat(section->kind, " ", section->name, NULL)))
        refuse(parse, _("this section is already in the file"));
    g_ptr_array_add(parse->file->sections, section);
    parse->section = section;
}

static size_t indent_of(const Parse *parse) {
    return strspn(parse->lines[parse->line - 1], " \t\f\v");
}

static bool continues_a_value(const Parse *parse) {
    return parse->section && parse->section->entries->len && indent_of(parse) > parse->indent;
}

/* inih tells neither line numbers nor empty sections, so they are noted as lines are handed over.
 */
static char *next_line(char *buffer, int size, void *data) {
    Parse *parse = data;
    const char *line = parse->lines[parse->line];
    if (!line || parse->failed)
        return NULL;
    parse->line++;
    if (strlen(line) >= LINE_LIMIT) {
        refuse(parse, _("this line is longer than the limit of 8,000 bytes"));
        return NULL;
    }
    if (!continues_a_value(parse))
        line += indent_of(parse);
    if (*line == '[')
        open_section(parse, line);
    g_strlcpy(buffer, line, size);
    return buffer;
}

static int add_entry(void *data, G_GNUC_UNUSED const char *title, const char *key,
                     const char *value) {
    Parse *parse = data;
    if (!parse->section) {
        refuse(parse, _("this key needs a [section] line above it"));
    } else if (continues_a_value(parse)) {
        IniEntry *entry = parse->section->entries->pdata[parse->section->entries->len - 1];
        entry->value = g_realloc(entry->value, parse->length + strlen(value) + 2);
        char *end = g_stpcpy(entry->value + parse->length, parse->length ? "\n" : "");
        parse->length = g_stpcpy(end, value) - entry->value;
    } else {
        IniEntry *entry = g_new(IniEntry, 1);
        *entry = (IniEntry){g_ascii_strdown(key, -1), g_strdup(key), g_strdup(value), here(parse)};
        g_ptr_array_add(parse->section->entries, entry);
        parse->indent = indent_of(parse);
        parse->length = strlen(value);
    }
    return 1;
}

/* Debian's inih takes its options as variables. They are set once, before any thread starts. */
__attribute__((constructor)) static void configure_inih(void) {
    ini_allow_inline_comments = false;
    ini_allow_multiline = true;
    ini_stop_on_first_error = true;
    ini_max_line = LINE_LIMIT + 3;
}

IniFile *ini_file_parse(const char *path, GBytes *text, Diagnostics *diagnostics) {
    if (g_bytes_get_size(text) > FILE_LIMIT) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, "limit", (Span){path},
                        _("%s is larger than the limit of %d MiB"), path, FILE_LIMIT >> 20);
        return NULL;
    }
    g_autoptr(IniFile) file = g_new(IniFile, 1);
    *file = (IniFile){g_strdup(path), g_ptr_array_new_with_free_func(section_free)};
    g_autofree char *string = text_from_bytes(text);
    /* Text that is copied from a web page has no-break spaces. */
    g_auto(GStrv) parts = g_strsplit(string, "\u00A0", -1);
    g_autofree char *spaced = g_strjoinv(" ", parts);
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    g_autoptr(GHashTable) titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parse parse = {file, diagnostics, lines, .titles = titles};
    if (ini_parse_stream(next_line, &parse, add_entry, &parse) != 0)
        refuse(&parse, _("expected a [section], or key = value"));
    return parse.failed ? NULL : g_steal_pointer(&file);
}

IniSection *ini_file_next(IniFile *file, const char *kind, guint *cursor) {
    while (*cursor < file->sections->len) {
        IniSection *section = file->sections->pdata[(*cursor)++];
        if (g_str_equal(section->kind, kind)) {
            section->used = true;
            return section;
        }
    }
    return NULL;
}

IniEntry *ini_section_next(IniSection *section, const char *key, guint *cursor) {
    while (section && *cursor < section->entries->len) {
        IniEntry *entry = section->entries->pdata[(*cursor)++];
        if (!key || g_str_equal(entry->key, key)) {
            entry->used = true;
            return entry;
        }
    }
    return NULL;
}

IniSection *ini_file_section(IniFile *file, const char *kind) {
    return ini_file_next(file, kind, &(guint){0});
}

IniEntry *ini_section_entry(IniSection *section, const char *key) {
    return ini_section_next(section, key, &(guint){0});
}

const char *ini_section_value(IniSection *section, const char *key, const char *otherwise) {
    const IniEntry *entry = ini_section_entry(section, key);
    return entry ? entry->value : otherwise;
}

const char *ini_section_require(IniSection *section, const char *key, Diagnostics *diagnostics) {
    const char *value = ini_section_value(section, key, "");
    if (!*value)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "ini-missing-key", section->span,
                        _("[%s] needs a value for `%s`"), section->kind, key);
    return value;
}

int ini_section_choice(IniSection *section, const char *key, const char *choices,
                       Diagnostics *diagnostics) {
    const IniEntry *entry = ini_section_entry(section, key);
    if (!entry)
        return 0;
    g_auto(GStrv) words = g_strsplit(choices, " ", -1);
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(entry->value, words[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", words);
    diagnostics_add(diagnostics, SEVERITY_ERROR, "ini-bad-choice", entry->span,
                    _("\"%s\" is not one of: %s"), entry->value, list);
    return 0;
}

bool ini_entry_is_wording(const IniSection *section, const IniEntry *entry) {
    static const char *const kinds[] = {"course",   "part",   "game",   "exercise",
                                        "map",      "group",  "subset", "scenario",
                                        "question", "broken", NULL};
    static const char *const keys[] = {"title",    "task",  "unchecked", "behind.title",
                                       "controls", "hint",  "else",      "ask",
                                       "right",    "wrong", "why",       NULL};
    return g_strv_contains(kinds, section->kind) &&
           (g_strv_contains(keys, entry->key) || g_str_has_prefix(entry->key, "hint."));
}

static void refuse_unused_entries(IniSection *section, Diagnostics *diagnostics) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < section->entries->len; i++) {
        IniEntry *entry = section->entries->pdata[i];
        if (entry->used)
            g_hash_table_add(known, entry->key);
        else if (g_hash_table_contains(known, entry->key))
            diagnostics_add(diagnostics, SEVERITY_ERROR, "ini-repeated-key", entry->span,
                            _("`%s` is already set in this section"), entry->spelled);
        else
            diagnostics_add(diagnostics, SEVERITY_ERROR, "ini-unknown-key", entry->span,
                            _("`%s` is not a key of [%s]"), entry->spelled, section->kind);
    }
}

void ini_file_refuse_unused(const IniFile *file, Diagnostics *diagnostics) {
    for (guint i = 0; i < file->sections->len; i++) {
        IniSection *section = file->sections->pdata[i];
        if (section->used)
            refuse_unused_entries(section, diagnostics);
        else
            diagnostics_add(diagnostics, SEVERITY_ERROR, "ini-unknown-section", section->span,
                            _("this file has no use for a [%s] section here"), section->kind);
    }
}
