#include "tests/support/classroom.h"

#include "content/files.h"
#include "content/zip.h"
#include "engine/base/text.h"

const char *classroom_answer(const char *name) {
    return support_read(support_path(support_source("lessons/exercises/move-player"), name));
}

const char *classroom_zip(const char *path, const char *const *files) {
    g_autoptr(GPtrArray) entries = zip_entries_new();
    for (; *files; files += 2) {
        g_autoptr(GBytes) bytes = text_to_bytes(files[1]);
        zip_entries_add(entries, files[0], bytes);
    }
    g_autoptr(GBytes) zip = zip_write(entries);
    g_assert_true(file_write_bytes(path, zip, NULL));
    return path;
}

static char *answer_of(int student) {
    static const char *const models[] = {"right-compare-first.s", "wrong-cmp-after-sbc.s",
                                         "right-subroutines.s",   "wrong-drops-the-step.s",
                                         "right-loop.s",          "wrong-never-returns.s"};
    const char *folder = support_source("tests/engine/check/answers/move-player");
    GString *text = g_string_new(support_read(support_path(folder, models[student % 6])));
    g_autofree char *own =
        g_strdup_printf("\n.segment \"CODE\"\nmove_player: lda #%d\nora #%d\njmp the_routine\n",
                        student % 256, student / 256);
    g_string_replace(text, "move_player", "the_routine", 0);
    return g_string_free(g_string_append(text, own), FALSE);
}

const char *classroom_download(const char *path, int students) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < students; i++) {
        g_ptr_array_add(files, g_strdup_printf("student%d_%s%d_%d_lab.s", i,
                                               i % 7 == 3 ? "LATE_" : "", 1001 + i, 50001 + i));
        g_ptr_array_add(files, answer_of(i));
    }
    g_ptr_array_add(files, NULL);
    return classroom_zip(path, (const char **)files->pdata);
}
