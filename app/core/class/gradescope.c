#include "app/core/class/gradescope.h"

#include "app/core/class/grading.h"
#include "app/core/class/import.h"
#include "content/pack.h"
#include "content/zip.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A program built here would need this system's libraries, so the zip carries source. */
static const char setup_script[] =
    "#!/bin/sh\n"
    "# Builds zeropage-cli, with no GTK. It needs the network only for apt.\n"
    "set -eu\n"
    "cd \"$(dirname \"$0\")\"\n"
    "export DEBIAN_FRONTEND=noninteractive\n"
    "apt-get update\n"
    "apt-get install -y --no-install-recommends gcc libc6-dev meson ninja-build pkg-config \\\n"
    "    gettext libglib2.0-dev libjson-glib-dev libcmark-dev libsqlite3-dev libinih-dev \\\n"
    "    libpng-dev libarchive-dev libcsv-dev libgettextpo-dev\n"
    "meson setup build zeropage -Dgui=disabled -Dtests=false -Ddebug=false\n"
    "ninja -C build app/cli/zeropage-cli\n"
    "build/app/cli/zeropage-cli list --course course" PACK_SUFFIX " >/dev/null\n";

static const char run_script[] =
    "#!/bin/sh\n"
    "set -eu\n"
    "cd \"$(dirname \"$0\")\"\n"
    "[ -d source/build ] || cd ..\n"
    "mkdir -p results\n"
    "export LC_ALL=C.UTF-8\n"
    "exec source/build/app/cli/zeropage-cli class autograde submission \\\n"
    "    --course source/course" PACK_SUFFIX " -o results/results.json";

static void add_text(GPtrArray *entries, const char *path, const char *text) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    zip_entries_add(entries, path, bytes);
}

static bool add_source(GPtrArray *entries, GError **error) {
    g_autofree char *folder = setup_installed_path("zeropage/source");
    g_auto(GStrv) names = g_strsplit(ZEROPAGE_CLI_SOURCES, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *top = g_build_filename(folder, *name, NULL);
        g_autoptr(GPtrArray) paths = folder_walk(top);
        if (!paths->len)
            g_ptr_array_add(paths, g_strdup(top));
        for (guint i = 0; i < paths->len; i++) {
            g_autoptr(GBytes) bytes = file_read(paths->pdata[i], error);
            if (!bytes)
                return false;
            g_autofree char *path =
                g_strconcat("zeropage", (char *)paths->pdata[i] + strlen(folder), NULL);
            zip_entries_add(entries, path, bytes);
        }
    }
    return true;
}

GBytes *gradescope_zip(const Course *course, const GArray *parts, GError **error) {
    g_autoptr(GString) run = g_string_new(run_script);
    for (guint i = 0; i < parts->len; i++) {
        const AssignmentPart *part = &g_array_index(parts, AssignmentPart, i);
        g_autofree char *id = g_shell_quote(part->exercise), *weight = points_text(part->weight);
        g_string_append_printf(run, " \\\n    --exercise %s=%s", id, weight);
    }
    g_autoptr(GPtrArray) entries = zip_entries_new();
    add_text(entries, "setup.sh", setup_script);
    add_text(entries, "run_autograder", g_string_append_c(run, '\n')->str);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GBytes) pack = pack_write(course, false, diagnostics);
    if (!pack) {
        class_fail(error, CLASS_ERROR_USAGE, "%s", diagnostics_first_error(diagnostics)->message);
        return NULL;
    }
    zip_entries_add(entries, "course" PACK_SUFFIX, pack);
    /* The build expects this folder. */
    add_text(entries, "zeropage/lessons/README", "The course is ../../course" PACK_SUFFIX ".\n");
    return add_source(entries, error) ? zip_write(entries) : NULL;
}

static JsonObject *add_test(JsonObject *results, const char *name, bool passed,
                            const char *output) {
    JsonObject *test = json_append_object(results, "tests");
    json_object_set_string_member(test, "name", name);
    json_object_set_string_member(test, "status", passed ? "passed" : "failed");
    json_object_set_string_member(test, "output", output);
    json_object_set_string_member(test, "visibility", "visible");
    return test;
}

static void set_score(JsonObject *test, double score, double most) {
    json_set_points(test, "score", score);
    json_set_points(test, "max_score", most);
}

/* `run` is NULL where there is no answer. */
static void add_tests(JsonObject *results, const AssignmentPart *part, const Run *run) {
    if (!run || !run->groups->len) {
        set_score(add_test(results, part->exercise, false,
                           run ? run->messages : _("No file answers this exercise.")),
                  0, part->weight);
        return;
    }
    double scale = part->weight / MAX(run->answer.max_score, 1);
    for (guint i = 0; i < run->groups->len; i++) {
        const GroupRecord *group = &g_array_index(run->groups, GroupRecord, i);
        g_autofree char *name = g_strjoin(": ", part->exercise, group->title, NULL);
        g_autofree char *output = g_strjoin("\n", group->detail, group->explanation, NULL);
        set_score(add_test(results, name, group->passed, g_strstrip(output)), group->score * scale,
                  group->max_score * scale);
    }
}

static JsonObject *results_of(const Class *class, const GArray *parts, GError **error) {
    g_autoptr(JsonObject) results = json_object_new();
    g_autoptr(GString) output = g_string_new(NULL);
    for (guint i = 0; i < class->unplaced->len; i++) {
        const Unplaced *unplaced = &g_array_index(class->unplaced, Unplaced, i);
        g_string_append_printf(output, _("%s was not graded: %s\n"), unplaced->file->path,
                               unplaced->reason);
    }
    json_object_set_array_member(results, "tests", json_array_new());
    double total = 0;
    for (guint i = 0; i < parts->len; i++) {
        const AssignmentPart *part = &g_array_index(parts, AssignmentPart, i);
        Mark mark = class->students->len
                        ? class_mark(class, class->students->pdata[0], part->exercise)
                        : (Mark){0};
        g_autoptr(Run) run = mark.answer ? gradebook_run(class->book, mark.answer, error) : NULL;
        if (mark.answer && !run)
            return NULL;
        add_tests(results, part, run);
        total += mark.max_score > 0 ? part->weight * mark.score / mark.max_score : 0;
    }
    json_set_points(results, "score", total);
    json_object_set_string_member(results, "output", output->str);
    json_object_set_string_member(results, "output_format", "text");
    json_object_set_string_member(results, "test_output_format", "text");
    json_object_set_string_member(results, "test_name_format", "text");
    json_object_set_string_member(results, "stdout_visibility", "hidden");
    return g_steal_pointer(&results);
}

static JsonObject *grade_into(const char *book, const Setup *setup, const char *folder,
                              const GArray *parts, GError **error) {
    g_autoptr(Class) class = class_open(book, setup, (ClassOptions){.create = true}, error);
    if (!class)
        return NULL;
    ImportOptions options = {(const char *[]){folder, NULL}, .student = "student", .parts = parts};
    if (parts->len == 1)
        options.exercise =
            course_exercise(class->course, g_array_index(parts, AssignmentPart, 0).exercise);
    ImportCounts counts;
    if (!class_import(class, &options, &(Progress){0}, &counts, error))
        return NULL;
    g_autoptr(Class) graded = class_grade(class, false, &(Progress){0}, error);
    return graded ? results_of(graded, parts, error) : NULL;
}

JsonObject *gradescope_results(const Setup *setup, const char *folder, const GArray *parts,
                               GError **error) {
    g_autofree char *scratch = g_dir_make_tmp("zeropage-XXXXXX", error);
    if (!scratch)
        return NULL;
    g_autofree char *book = g_build_filename(scratch, "book", NULL);
    JsonObject *results = grade_into(book, setup, folder, parts, error);
    g_unlink(book);
    g_rmdir(scratch);
    return results;
}
