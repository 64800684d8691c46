/* The part of setup.h that picks the language. */
#include "app/core/lab.h"
#include "app/core/setup.h"
#include "content/files.h"

#include <libintl.h>
#include <locale.h>

static char *choice_path(void) {
    return g_build_filename(g_get_user_config_dir(), "zeropage", "language", NULL);
}

char *setup_chosen_language(void) {
    g_autofree char *path = choice_path();
    char *code;
    return g_file_get_contents(path, &code, NULL, NULL) ? g_strstrip(code) : g_strdup("");
}

gboolean setup_choose_language(const char *code, GError **error) {
    g_autofree char *path = choice_path();
    g_autofree char *folder = g_path_get_dirname(path);
    return folder_make(folder, error) && g_file_set_contents(path, code, -1, error);
}

void setup_language(void) {
    /* gettext ignores LANGUAGE in the C locale, which is all that many labs have. C.UTF-8 is always
     * there. It goes in the environment so that GTK, which sets the locale again, keeps it. */
    if (!setlocale(LC_ALL, "") || g_str_equal(setlocale(LC_MESSAGES, NULL), "C") ||
        g_str_equal(setlocale(LC_CTYPE, NULL), "C")) {
        g_setenv("LANGUAGE", g_get_language_names()[0], FALSE);
        g_setenv("LC_ALL", "C.UTF-8", TRUE);
        setlocale(LC_ALL, "");
    }
    g_autofree char *chosen = setup_chosen_language();
    const char *language = *chosen ? chosen : lab_get()->language;
    if (language)
        g_setenv("LANGUAGE", language, TRUE);
    g_autofree char *catalogues = setup_installed_path("locale");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
