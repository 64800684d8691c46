#include "content/loader.h"

#include "content/translation.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { TEXT_SIZE_LIMIT = 256 << 10 };

GBytes *loader_bytes(const Course *course, const char *path, Span asked_at,
                     Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    GBytes *bytes = files_read(course->files, path, &error);
    if (!bytes)
        diagnostics_add(diagnostics, SEVERITY_ERROR, asked_at.file ? "missing-file" : "unreadable",
                        asked_at, "%s", error->message);
    return bytes;
}

static GBytes *read_text(const Course *course, const char *path, Span asked_at,
                         Diagnostics *diagnostics) {
    g_autoptr(GBytes) bytes = loader_bytes(course, path, asked_at, diagnostics);
    if (!bytes || g_bytes_get_size(bytes) <= TEXT_SIZE_LIMIT)
        return g_steal_pointer(&bytes);
    diagnostics_add(diagnostics, SEVERITY_ERROR, "limit", (Span){path},
                    _("this file is larger than the limit of %d KiB"), TEXT_SIZE_LIMIT >> 10);
    return NULL;
}

char *loader_text(const Course *course, const char *folder, const char *name, Span asked_at,
                  Diagnostics *diagnostics) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = read_text(course, path, asked_at, diagnostics);
    return bytes ? text_from_bytes(bytes) : NULL;
}

IniFile *loader_ini(const Course *course, const char *folder, const char *name, Span asked_at,
                    Diagnostics *diagnostics) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = read_text(course, path, asked_at, diagnostics);
    IniFile *file = bytes ? ini_file_parse(path, bytes, diagnostics) : NULL;
    if (file)
        translation_apply_to_ini(course->translation, file);
    return file;
}

IniSection *loader_section(IniFile *file, const char *kind, Diagnostics *diagnostics) {
    IniSection *section = file ? ini_file_section(file, kind) : NULL;
    if (file && !section)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "missing-section", (Span){file->path, 1},
                        _("this file needs a [%s] section"), kind);
    return section;
}

int loader_number(IniSection *section, const char *key, int least, int most, int otherwise,
                  Diagnostics *diagnostics) {
    const IniEntry *entry = ini_section_entry(section, key);
    gint64 number = otherwise;
    if (entry && !g_ascii_string_to_signed(entry->value, 10, least, most, &number, NULL))
        diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-number", entry->span,
                        _("`%s` takes a whole number from %d to %d, not \"%s\""), key, least, most,
                        entry->value);
    return (int)number;
}

GStrv loader_list(IniSection *section, const char *key) {
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    guint cursor = 0;
    for (const IniEntry *entry; (entry = ini_section_next(section, key, &cursor));)
        g_strv_builder_add(values, entry->value);
    return g_strv_builder_end(values);
}

bool loader_check_id(const char *id, Span span, Diagnostics *diagnostics) {
    if (*id && !id[strspn(id, G_CSET_a_2_z G_CSET_DIGITS "-_")])
        return true;
    diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-id", span,
                    _("\"%s\" is not an id: use lower-case letters, digits, - and _"), id);
    return false;
}
