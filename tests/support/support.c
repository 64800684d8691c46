#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *until_the_test_ends(char *string) {
    g_test_queue_free(string);
    return string;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk) {
    return remove(path);
}

static void remove_folder(void *path) {
    g_assert_cmpint(nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), ==, 0);
    g_free(path);
}

const char *support_folder(void) {
    char *path = g_dir_make_tmp("zeropage-XXXXXX", NULL);
    g_assert_nonnull(path);
    g_test_queue_destroy(remove_folder, path);
    return path;
}

const char *support_path(const char *folder, const char *name) {
    return until_the_test_ends(g_build_filename(folder, name, NULL));
}

const char *support_source(const char *name) {
    return support_path(g_test_get_dir(G_TEST_DIST), name);
}

const char *support_built(const char *name) {
    return support_path(g_test_get_dir(G_TEST_BUILT), name);
}

const char *support_write(const char *folder, const char *name, const char *text) {
    const char *path = support_path(folder, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
    g_file_set_contents(path, text, -1, &error);
    g_assert_no_error(error);
    return path;
}

const char *support_read(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return until_the_test_ends(text);
}

Outcome support_run(const char *const *arguments) {
    char *out = NULL, *err = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                 &status, &error);
    g_assert_no_error(error);
    if (!WIFEXITED(status) || strstr(err, "Sanitizer") || strstr(err, "runtime error:"))
        g_error("%s crashed:\n%s", arguments[0], err);
    return (Outcome){WEXITSTATUS(status), until_the_test_ends(out), until_the_test_ends(err)};
}

const char *support_browse(const char *path) {
    g_autofree char *profile = g_strconcat("--user-data-dir=", support_folder(), NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    /* Chromium does not start as root with its sandbox on. */
    Outcome outcome =
        RUN("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            profile, "--dump-dom", uri, geteuid() ? NULL : "--no-sandbox");
    g_assert_cmpint(outcome.status, ==, 0);
    return outcome.out;
}
