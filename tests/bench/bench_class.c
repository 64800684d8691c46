/* What a class costs to import and to report on, at two sizes. A sixth of its answers run away. */
#include "tests/support/classroom.h"

#include <sys/resource.h>
#include <sys/time.h>

/* The children's peak memory is the largest so far, so the sizes must rise. */
static void measure(const char *verb, const char *book, const char *operand) {
    struct rusage before, after;
    getrusage(RUSAGE_CHILDREN, &before);
    g_assert_cmpint(CLI("class", verb, book, operand).status, ==, 0);
    getrusage(RUSAGE_CHILDREN, &after);
    timeradd(&before.ru_utime, &before.ru_stime, &before.ru_utime);
    timeradd(&after.ru_utime, &after.ru_stime, &after.ru_utime);
    timersub(&after.ru_utime, &before.ru_utime, &after.ru_utime);
    g_print("  %-8s %7.2f s of CPU, peak so far %ld MiB\n", verb,
            (double)after.ru_utime.tv_sec + (double)after.ru_utime.tv_usec / 1e6,
            after.ru_maxrss / 1024);
}

static void measure_class(const void *size) {
    const char *folder = support_folder(), *book = support_path(folder, "book");
    g_print("%d students\n", GPOINTER_TO_INT(size));
    measure("import", book,
            classroom_download(support_path(folder, "submissions.zip"), GPOINTER_TO_INT(size)));
    measure("report", book, "--json");
    measure("similar", book, "--json");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_data_func("/class/120", GINT_TO_POINTER(120), measure_class);
    g_test_add_data_func("/class/1200", GINT_TO_POINTER(1200), measure_class);
    return g_test_run();
}
