/* What a course costs to load, search, prove, pack and export: the given one, and one made of ten
 * copies of its lessons and exercises. With any second argument it stops after the search. */
#include "app/core/site.h"
#include "content/pack.h"
#include "content/search.h"
#include "content/verify.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <time.h>

enum { COPIES = 10, QUICK_RUNS = 7 };

static const char *original;
static bool is_quick;

static void copy_folder(const char *from, const char *to) {
    g_autoptr(GPtrArray) paths = folder_walk(from);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = path_within(from, paths->pdata[i]);
        support_write(to, name, support_read(paths->pdata[i]));
    }
}

static void replace(const char *folder, const char *name, const char *lines, const char *with) {
    g_autoptr(GRegex) pattern = g_regex_new(lines, G_REGEX_MULTILINE, 0, NULL);
    const char *text = support_read(support_path(folder, name));
    g_autofree char *changed = g_regex_replace(pattern, text, -1, 0, with, 0, NULL);
    support_write(folder, name, changed);
}

static void add_copy(const Course *course, const char *folder, GString *outline, int copy) {
    g_autofree char *numbered = g_strdup_printf("\\0-%d", copy);
    for (guint i = 0; i < course->lessons->len; i++) {
        const Lesson *lesson = course->lessons->pdata[i];
        g_autofree char *to = g_strdup_printf("%s/%s-%d", folder, lesson->id, copy);
        copy_folder(lesson->folder, to);
        replace(to, "lesson.md", "^```exercise .*", numbered);
        g_string_append_printf(outline, "lesson = %s-%d\n", lesson->id, copy);
    }
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        g_autofree char *to = g_strdup_printf("%s/exercises/%s-%d", folder, exercise->id, copy);
        copy_folder(exercise->folder, to);
        replace(to, "exercise.ini", "^(id|game) = .*", "");
    }
}

static Course *load(const char *folder) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Course *course = course_load(folder, diagnostics);
    if (!course)
        g_error("%s", diagnostics_format(diagnostics));
    return course;
}

static void run_load(const Course *course) {
    course_free(load(course->folder));
}

static void run_load_in_spanish(const Course *course) {
    g_setenv("LANGUAGE", "es", TRUE);
    run_load(course);
    g_setenv("LANGUAGE", "", TRUE);
}

static void run_index(const Course *course) {
    search_free(search_new(course));
}

static void run_verify(const Course *course) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    course_verify(course, NULL, diagnostics);
    g_assert_null(diagnostics_first_error(diagnostics));
}

static void run_pack(const Course *course) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GBytes) pack = pack_write(course, false, diagnostics);
    g_assert_nonnull(pack);
}

/* The copies show each other's solutions, so only the time of this one counts. */
static void run_graded_pack(const Course *course) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_bytes_unref(pack_write(course, true, diagnostics));
}

static void run_export(const Course *course) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(site_export(course, support_folder(), diagnostics, NULL));
}

static double milliseconds_since(clock_t start) {
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void report(const char *name, const double *times) {
    printf("# %-16s %9.2f ms %10.2f ms %5.1fx\n", name, times[0], times[1], times[1] / times[0]);
}

static void compare(const char *name, void (*run)(const Course *), Course **courses, int runs) {
    double least[] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (int i = 0; i < 2 * runs; i++) {
        clock_t start = clock();
        run(courses[i % 2]);
        double taken = milliseconds_since(start);
        least[i % 2] = MIN(least[i % 2], taken);
    }
    report(name, least);
}

static double time_queries(const Course *course) {
    const char *queries[] = {"c", "carry", "sprite zero", "the ppu", "nothing-like-it"};
    g_autoptr(Search) search = search_new(course);
    clock_t start = clock();
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        g_ptr_array_unref(search_find(search, queries[i], 30));
    return milliseconds_since(start);
}

static void benchmark(void) {
    g_autoptr(Course) usual = load(original);
    const char *folder = support_folder();
    copy_folder(usual->folder, folder);
    g_autoptr(GString) outline = g_string_new(support_read(support_path(folder, "course.ini")));
    for (int copy = 2; copy <= COPIES; copy++)
        add_copy(usual, folder, outline, copy);
    support_write(folder, "course.ini", outline->str);
    g_autoptr(Course) large = load(folder);
    Course *courses[] = {usual, large};
    printf("# CPU time for %u and %u lessons\n", usual->lessons->len, large->lessons->len);
    compare("load", run_load, courses, QUICK_RUNS);
    compare("load in Spanish", run_load_in_spanish, courses, QUICK_RUNS);
    compare("search index", run_index, courses, QUICK_RUNS);
    report("five searches", (double[]){time_queries(usual), time_queries(large)});
    if (is_quick)
        return;
    compare("pack", run_pack, courses, 1);
    compare("graded pack", run_graded_pack, courses, 1);
    compare("export", run_export, courses, 1);
    compare("verify", run_verify, courses, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    original = argv[1];
    is_quick = argc > 2;
    g_test_add_func("/bench/course", benchmark);
    return g_test_run();
}
