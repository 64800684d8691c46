#include "tests/engine/check/grading.h"

#include "engine/base/text.h"
#include "tests/support/support.h"

#include <inttypes.h>

Contract *contract_try(const char *text, Diagnostics *diagnostics) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    g_autoptr(IniFile) file = ini_file_parse("exercise.ini", bytes, diagnostics);
    g_autoptr(Contract) contract = file ? contract_parse(file, diagnostics) : NULL;
    if (!contract)
        return NULL;
    static const char *const others[] = {"id", "kind", "title", "task", "game"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        ini_section_entry(ini_file_section(file, "exercise"), others[i]);
    ini_file_refuse_unused(file, diagnostics);
    return diagnostics_first_error(diagnostics) ? NULL : g_steal_pointer(&contract);
}

static Contract *contract_from(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Contract *contract = contract_try(text, diagnostics);
    if (!contract)
        g_error("%s", diagnostics_format(diagnostics));
    return contract;
}

Contract *contract_with(const char *lines) {
    g_autofree char *text = g_strconcat("[exercise]\nentry = routine\n", lines, NULL);
    return contract_from(text);
}

Contract *contract_bundled(const char *exercise) {
    const char *folder = support_path(support_source("lessons/exercises"), exercise);
    return contract_from(support_read(support_path(folder, "exercise.ini")));
}

static GBytes *read_disk(G_GNUC_UNUSED void *data, const char *path, char **found, GError **error) {
    char *contents;
    gsize size;
    if (!g_file_get_contents(path, &contents, &size, error))
        return NULL;
    if (found)
        *found = g_strdup(path);
    return g_bytes_new_take(contents, size);
}

CheckRequest request_for_file(const Contract *contract, const char *path) {
    const char **folders = g_new0(const char *, 2);
    g_test_queue_free(folders);
    folders[0] = support_source("lessons/include");
    return (CheckRequest){
        contract, {path}, .reader = {read_disk}, .include_dirs = folders, .jobs = 1};
}

CheckRequest request_for_text(const Contract *contract, const char *text) {
    CheckRequest request = request_for_file(contract, "answer.s");
    request.answer.text = text_to_bytes(text);
    g_test_queue_destroy((GDestroyNotify)g_bytes_unref, request.answer.text);
    return request;
}

const char *routine_text(const char *variables, const char *code) {
    enum { MOST_VARIABLES = 7 };
    GString *text = g_string_new(".zeropage\n");
    g_auto(GStrv) names = g_strsplit(variables, " ", -1);
    for (guint i = 0; i < MOST_VARIABLES; i++) {
        const char *name = i < g_strv_length(names) ? names[i] : NULL;
        if (name && strchr(name, ':'))
            g_string_append_printf(text, "%.*s: .res %s", (int)strcspn(name, ":"), name,
                                   strchr(name, ':') + 1);
        else if (name)
            g_string_append_printf(text, "%s: .res 1", name);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, ".code\nroutine:\n%s\n", code);
    g_string_replace(text, " / ", "\n", 0);
    g_test_queue_free(text->str);
    return g_string_free(text, false);
}

static void digest_failure(GString *text, const Counterexample *failure) {
    if (failure)
        g_string_append_printf(text, " %s %s %d %s", failure->fault, failure->mistake ?: "-",
                               failure->line, failure->reason);
    g_string_append_c(text, '\n');
}

char *verdict_digest(const Verdict *verdict) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %" PRIu64 "/%" PRIu64 " %d %d..%d %d %d/%d",
                    verdict_kind_name(verdict->kind), verdict->failed, verdict->cases,
                    verdict->score, verdict->min_cycles, verdict->max_cycles,
                    verdict->stopped_early, verdict->branch_ways_run, verdict->branch_ways);
    digest_failure(text, verdict->counterexample);
    for (guint i = 0; i < verdict->groups->len; i++) {
        const GroupResult *group = verdict->groups->pdata[i];
        g_string_append_printf(text, "%s %" PRIu64 "/%" PRIu64, group->id, group->failed,
                               group->cases);
        digest_failure(text, group->counterexample);
    }
    return g_string_free(text, false);
}
