#include "app/cli/report.h"

#include "app/cli/cli.h"
#include "app/core/verdict_text.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

enum { BOLD = 1, RED = 31, GREEN = 32 };

static void print_styled(int style, const char *text) {
    if (g_log_writer_supports_color(STDOUT_FILENO) && !g_getenv("NO_COLOR"))
        printf("\033[%dm%s\033[0m", style, text);
    else
        fputs(text, stdout);
}

static void print_indented(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++)
        printf("           %s\n", *line);
}

static void print_failure(const GroupResult *group, int hints) {
    const Counterexample *failure = group->counterexample;
    print_indented(failure->reason);
    print_indented(failure->explanation);
    for (int i = 0; i < hints && i < (int)group->hints->len; i++) {
        g_autofree char *hint = g_strdup_printf(_("Hint %d of %u: %s"), i + 1, group->hints->len,
                                                (char *)group->hints->pdata[i]);
        print_indented(hint);
    }
}

static void print_group(const Exercise *exercise, const GroupResult *group, int hints) {
    fputs("  ", stdout);
    if (group->passed && !group->note)
        print_styled(GREEN, "✓");
    else
        print_styled(group->counterexample ? RED : BOLD, group->counterexample ? "✗" : "–");
    g_autofree char *summary = group_summary(exercise, group);
    printf(" %2d/%-3d %s%s%s\n", group->score, group->max_score, group->title, *summary ? ": " : "",
           summary);
    if (group->counterexample)
        print_failure(group, hints);
}

static void print_place(const Answer *answer, const Counterexample *failure) {
    g_autoptr(Diagnostics) list = diagnostics_new();
    Diagnostic *place =
        diagnostics_add(list, SEVERITY_ERROR, failure->fault, (Span){failure->file, failure->line},
                        "%s", failure->reason);
    g_autofree char *text = text_from_bytes(answer->text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", failure->line + 1);
    if (g_strcmp0(failure->file, answer->path) == 0 && failure->line <= (int)g_strv_length(lines))
        place->excerpt = g_strdup(lines[failure->line - 1]);
    fflush(stdout);
    cli_print_diagnostics(list);
}

void report_verdict(const Exercise *exercise, const Answer *answer, const Verdict *verdict,
                    int hints) {
    cli_print_diagnostics(verdict->diagnostics);
    print_styled(BOLD, exercise->title);
    printf(" (%s)\n", exercise->id);
    for (guint i = 0; verdict->kind != VERDICT_ERROR && i < verdict->groups->len; i++)
        print_group(exercise, verdict->groups->pdata[i], hints);
    g_autofree char *summary = verdict_summary(exercise, verdict);
    g_autofree char *headline = verdict_headline(verdict);
    if (*summary)
        puts(summary);
    print_styled(verdict->kind == VERDICT_PASS ? GREEN : RED, headline);
    putchar('\n');
    if (verdict->counterexample && verdict->counterexample->line)
        print_place(answer, verdict->counterexample);
}

void meter_show(void *data, double fraction) {
    Meter *meter = data;
    int64_t now = g_get_monotonic_time();
    if (!meter->started)
        meter->started = now;
    if (now - meter->started < 300 * G_TIME_SPAN_MILLISECOND || !isatty(STDERR_FILENO))
        return;
    meter->shown = true;
    fputc('\r', stderr);
    fprintf(stderr, _("Working… %d%%"), (int)(100 * fraction));
}

void meter_clear(Meter *meter) {
    if (meter->shown)
        fputs("\r\033[K", stderr);
    *meter = (Meter){0};
}
