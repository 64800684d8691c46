#include "app/core/lab.h"

#include "content/files.h"
#include "engine/base/ini_file.h"

#include <glib/gi18n-lib.h>

/* A path that took in a comment, a quote or the next line would be made as a folder. */
static void check_path(const Lab *lab, const IniEntry *entry) {
    if (entry && g_regex_match_simple("[\\n\"\\\\]|\\s[;#]|^'|\\$(?!USER\\b)", entry->value, 0, 0))
        diagnostics_add(lab->diagnostics, SEVERITY_ERROR, "bad-path", entry->span,
                        _("write only the path here, on one line, with no quotes, backslash or "
                          "comment, and no variable but $USER"));
}

/* `~` is the user's home and `$USER` their login; a relative path starts at the file's folder. */
static char *read_folder(const Lab *lab, IniSection *section, const char *key) {
    check_path(lab, ini_section_entry(section, key));
    g_autoptr(GString) path = g_string_new(ini_section_value(section, key, ""));
    if (!path->len)
        return NULL;
    g_string_replace(path, "$USER", g_get_user_name(), 0);
    if (g_str_equal(path->str, "~") || g_str_has_prefix(path->str, "~/"))
        g_string_replace(path, "~", g_get_home_dir(), 1);
    g_autofree char *base = g_path_get_dirname(lab->path);
    return g_canonicalize_filename(path->str, base);
}

static void read_lab(Lab *lab) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = file_read(lab->path, &error);
    if (!text) {
        diagnostics_add(lab->diagnostics, SEVERITY_ERROR, "unreadable", (Span){lab->path}, "%s",
                        error->message);
        return;
    }
    g_autoptr(IniFile) file = ini_file_parse(lab->path, text, lab->diagnostics);
    if (!file)
        return;
    IniSection *section = ini_file_section(file, "lab");
    lab->course = read_folder(lab, section, "course");
    lab->data_dir = read_folder(lab, section, "data-dir");
    lab->hand_in_dir = read_folder(lab, section, "hand-in-dir");
    const char *language = ini_section_value(section, "language", "");
    lab->language = *language ? g_ascii_strdown(language, -1) : NULL;
    lab->solutions =
        ini_section_choice(section, "solutions", "on-request after-pass never", lab->diagnostics);
    lab->shared_login = ini_section_choice(section, "shared-login", "no yes", lab->diagnostics);
    ini_file_refuse_unused(file, lab->diagnostics);
}

const Lab *lab_get(void) {
    static Lab lab;
    static gsize once;
    if (g_once_init_enter(&once)) {
        lab.diagnostics = diagnostics_new();
        for (const char *const *folder = g_get_system_config_dirs(); *folder && !lab.path;
             folder++) {
            g_autofree char *path = g_build_filename(*folder, "zeropage", "lab.ini", NULL);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                lab.path = g_canonicalize_filename(path, NULL);
        }
        if (lab.path)
            read_lab(&lab);
        g_once_init_leave(&once, 1);
    }
    return &lab;
}
