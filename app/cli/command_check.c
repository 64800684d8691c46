#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/core/audit.h"
#include "app/core/verdict_json.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>

enum { MOST_JOBS = 256, POLL_MICROSECONDS = 60000 };

typedef struct {
    const Setup *setup;
    const Exercise *exercise;
    const char *path;
    gboolean json, no_save, watch;
    int jobs, hints;
    const char *audit;  /* where the audit record goes, or NULL */
    GPtrArray *watched; /* the answer's path, and each file that it has been seen to include */
} Check;

static Status record(const Check *check, const Answer *answer, const Verdict *verdict) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile =
        cli_open_profile(check->setup, check->exercise->lesson->course->id);
    if (!profile)
        return cli_trouble(_("the attempt was not recorded"));
    if (!workspace_record(profile, check->exercise, answer, verdict, &error))
        return cli_trouble(_("the attempt was not recorded: %s"), error->message);
    return STATUS_SUCCESS;
}

static void watch_includes(Check *check, const Program *program) {
    for (size_t i = 0; program && i < program->file_count; i++)
        if (!g_ptr_array_find_with_equal_func(check->watched, program->files[i].path, g_str_equal,
                                              NULL))
            g_ptr_array_add(check->watched, g_strdup(program->files[i].path));
}

static Status check_once(Check *check) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = file_read(check->path, &error);
    if (!text)
        return cli_error(error);
    g_autoptr(Files) files = files_new_unconfined();
    Answer answer = {check->path, text, files};
    Meter meter = {0};
    CheckRequest options = {.jobs = check->jobs, .progress = meter_show, .data = &meter};
    g_autoptr(Verdict) verdict = exercise_grade(check->exercise, &answer, &options);
    meter_clear(&meter);
    watch_includes(check, verdict->program);

    /* Recording comes first, so that a verdict on the screen means that it is kept. */
    Status recorded = check->no_save ? STATUS_SUCCESS : record(check, &answer, verdict);
    if (check->json) {
        g_autoptr(JsonObject) object = verdict_json(check->exercise->id, verdict);
        cli_print_diagnostics(verdict->diagnostics);
        cli_print_json(object);
    } else {
        report_verdict(check->exercise, &answer, verdict, check->hints);
    }
    if (check->audit && !audit_write(check->audit, check->exercise, verdict, NULL, &error))
        return cli_error(error);
    if (recorded != STATUS_SUCCESS || verdict->kind == VERDICT_PASS)
        return recorded;
    return verdict->kind == VERDICT_FAIL ? STATUS_WRONG : cli_status_of(verdict->diagnostics);
}

/* Changes whenever one of the first `count` files is saved. Looking, unlike a change notice, also
 * works on a network home. */
static uint64_t stamp(const Check *check, guint count) {
    uint64_t sum = 0;
    for (guint i = 0; i < count; i++) {
        struct stat file;
        if (stat(check->watched->pdata[i], &file) == 0)
            sum += file.st_ino + file.st_size +
                   file.st_ctim.tv_sec * G_GUINT64_CONSTANT(1000000000) + file.st_ctim.tv_nsec;
    }
    return sum;
}

/* An editor may save in several steps, so the files must also have been still for one look. */
static void wait_for_a_save(const Check *check, uint64_t graded) {
    uint64_t before, now = graded;
    do {
        before = now;
        g_usleep(POLL_MICROSECONDS);
        now = stamp(check, check->watched->len);
    } while (now == graded || now != before);
}

static _Noreturn void watch(Check *check) {
    for (;;) {
        guint known = check->watched->len;
        uint64_t graded = stamp(check, known);
        check_once(check);
        graded += stamp(check, check->watched->len) - stamp(check, known);
        fflush(stdout);
        fprintf(stderr, _("Watching %s. Ctrl+C stops.\n\n"), check->path);
        wait_for_a_save(check, graded);
    }
}

Status command_check(Invocation *invocation) {
    g_autoptr(GPtrArray) watched = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *audit = NULL;
    Check check = {.setup = &invocation->setup, .hints = 1, .watched = watched};
    const GOptionEntry options[] = {
        CLI_JSON_OPTION(&check.json),
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &check.jobs, N_("Use N threads (default: every core)"),
         "N"},
        {"no-save", 0, 0, G_OPTION_ARG_NONE, &check.no_save, N_("Do not record the attempt"), NULL},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &check.watch, N_("Grade again on each save"), NULL},
        {"hints", 0, 0, G_OPTION_ARG_INT, &check.hints,
         N_("Show N hints for each failed group (default: 1)"), "N"},
        {"audit", 0, 0, G_OPTION_ARG_FILENAME, &audit,
         N_("Write the audit record, as .json or .html"), N_("FILE")},
        {0},
    };
    if (!cli_parse(invocation, options, 2, 2))
        return STATUS_TROUBLE;
    if (check.jobs < 0 || check.jobs > MOST_JOBS)
        return cli_trouble(_("--jobs takes a number from 1 to %d"), MOST_JOBS);
    if (audit && !audit_accepts_path(audit))
        return cli_trouble(_("--audit takes a file name that ends in .json or .html"));
    invocation->exercise = invocation->argv[1];
    g_autoptr(Course) course = cli_load_course(invocation);
    if (!course)
        return invocation->failure;
    check.exercise = cli_find_exercise(course, invocation->exercise);
    if (!check.exercise)
        return STATUS_TROUBLE;
    check.path = invocation->argv[2];
    check.audit = audit;
    g_ptr_array_add(watched, g_strdup(check.path));
    if (check.watch && g_file_test(check.path, G_FILE_TEST_IS_REGULAR))
        watch(&check);
    return check_once(&check);
}
