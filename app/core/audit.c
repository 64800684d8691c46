#include "app/core/audit.h"

#include "app/core/verdict_json.h"
#include "app/core/verdict_text.h"
#include "content/html.h"
#include "engine/base/text.h"
#include "engine/check/mutation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { AUDIT_FORMAT = 1 };

static const char *method_name(const Verdict *verdict) {
    if (verdict->kind == VERDICT_ERROR)
        return "not-run";
    return verdict->stopped_early ? "stopped-early" : verdict->exhaustive ? "swept" : "sampled";
}

static void set_strings(JsonObject *object, const char *name, const GPtrArray *strings) {
    JsonArray *array = json_array_new();
    for (guint i = 0; i < strings->len; i++)
        json_array_add_string_element(array, strings->pdata[i]);
    json_object_set_array_member(object, name, array);
}

static JsonObject *add_object(JsonArray *array) {
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

static JsonArray *subsets_json(const Verdict *verdict) {
    JsonArray *array = json_array_new();
    for (guint i = 0; i < verdict->subsets->len; i++) {
        const SubsetResult *subset = verdict->subsets->pdata[i];
        JsonObject *object = add_object(array);
        json_object_set_string_member(object, "id", subset->id);
        json_object_set_string_member(object, "title", subset->title);
        json_object_set_int_member(object, "cases", (gint64)subset->cases);
        json_object_set_int_member(object, "failed", (gint64)subset->failed);
    }
    return array;
}

static JsonObject *coverage_json(const Verdict *verdict) {
    static const char *const kinds[] = {"never-taken", "always-taken", "never-run"};
    JsonArray *gaps = json_array_new();
    for (guint i = 0; i < verdict->gaps->len; i++) {
        const CoverageGap *gap = &g_array_index(verdict->gaps, CoverageGap, i);
        JsonObject *object = add_object(gaps);
        json_object_set_string_member(object, "kind", kinds[gap->kind]);
        json_object_set_int_member(object, "line", gap->span.line);
        json_object_set_int_member(object, "address", gap->address);
    }
    JsonObject *coverage = json_object_new();
    json_object_set_int_member(coverage, "branch_ways", verdict->branch_ways);
    json_object_set_int_member(coverage, "branch_ways_run", verdict->branch_ways_run);
    json_object_set_array_member(coverage, "gaps", gaps);
    return coverage;
}

guint audit_count_caught(const GPtrArray *mutants) {
    guint caught = 0;
    for (guint i = 0; i < mutants->len; i++)
        caught += ((const Mutant *)mutants->pdata[i])->caught;
    return caught;
}

static JsonObject *mutants_json(const GPtrArray *mutants) {
    static const char *const kinds[] = {"delete", "swap", "mnemonic", "number", "hash"};
    JsonArray *survivors = json_array_new();
    for (guint i = 0; i < mutants->len; i++) {
        const Mutant *mutant = mutants->pdata[i];
        if (mutant->caught)
            continue;
        JsonObject *object = add_object(survivors);
        json_object_set_string_member(object, "kind", kinds[mutant->kind]);
        json_object_set_int_member(object, "line", mutant->line);
        json_object_set_string_member(object, "before", mutant->before);
        json_object_set_string_member(object, "after", mutant->after);
    }
    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "made", mutants->len);
    json_object_set_int_member(object, "caught", audit_count_caught(mutants));
    json_object_set_array_member(object, "surviving", survivors);
    return object;
}

JsonObject *audit_json(const Exercise *exercise, const Verdict *verdict, const GPtrArray *mutants) {
    JsonObject *object = verdict_json(exercise->id, verdict);
    json_object_set_int_member(object, "audit_format", AUDIT_FORMAT);
    json_object_set_string_member(object, "engine_version", ZEROPAGE_VERSION);
    json_object_set_string_member(object, "source_hash", verdict->source_hash);
    json_object_set_string_member(object, "contract_hash", verdict->contract_hash);
    json_object_set_string_member(object, "solution_hash", verdict->solution_hash);
    json_object_set_string_member(object, "oracle",
                                  verdict->solution_hash ? "solution" : "formula");
    json_object_set_string_member(object, "method", method_name(verdict));
    set_strings(object, "domain", verdict->domain);
    json_object_set_array_member(object, "subsets", subsets_json(verdict));
    json_object_set_object_member(object, "coverage", coverage_json(verdict));
    if (mutants)
        json_object_set_object_member(object, "mutants", mutants_json(mutants));
    set_strings(object, "checked", verdict->checked);
    set_strings(object, "not_checked", verdict->unchecked);
    return object;
}

static void append_list(GString *html, const char *heading, const GPtrArray *items,
                        const char *format) {
    if (!items->len)
        return;
    html_append(html, "<h2>%s</h2>\n<ul>\n", heading);
    for (guint i = 0; i < items->len; i++)
        html_append(html, format, (const char *)items->pdata[i]);
    g_string_append(html, "</ul>\n");
}

static void append_counts(GString *html, const char *title, uint64_t cases, uint64_t failed) {
    g_autofree char *cases_text = count_text(cases);
    g_autofree char *failed_text = count_text(failed);
    html_append(html, "<tr><td>%s</td><td>%s</td><td class=\"%s\">%s</td>", title, cases_text,
                failed ? "bad" : "good", failed_text);
}

static void append_groups(GString *html, const Verdict *verdict) {
    html_append(html, "<h2>%s</h2>\n<table>\n<tr><th></th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                _("Groups"), _("Cases"), C_("number of cases", "Failed"), _("Points"));
    for (guint i = 0; i < verdict->groups->len; i++) {
        const GroupResult *group = verdict->groups->pdata[i];
        append_counts(html, group->title, group->cases, group->failed);
        html_append(html, "<td>%d / %d</td></tr>\n", group->score, group->max_score);
    }
    g_string_append(html, "</table>\n");
    if (!verdict->subsets->len)
        return;
    html_append(html, "<table>\n<tr><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                _("Among those cases"), _("Cases"), C_("number of cases", "Failed"));
    for (guint i = 0; i < verdict->subsets->len; i++) {
        const SubsetResult *subset = verdict->subsets->pdata[i];
        append_counts(html, subset->title, subset->cases, subset->failed);
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table>\n");
}

static void append_failure(GString *html, const Verdict *verdict) {
    const Diagnostic *error = diagnostics_first_error(verdict->diagnostics);
    const Counterexample *failure = verdict->counterexample;
    if (!error && !failure)
        return;
    html_append(html, "<div class=\"card\"><h3>%s</h3>\n<p>%s</p>\n",
                error ? _("The error") : _("The simplest failing case"),
                error ? error->message : failure->reason);
    if (!error && failure->explanation)
        html_append(html, "<p>%s</p>\n", failure->explanation);
    int line = error ? error->span.line : failure->line;
    g_autofree char *place = g_strdup_printf(_("Line %d"), line);
    if (line)
        html_append(html, "<p class=\"faint\">%s</p>\n", place);
    g_string_append(html, "</div>\n");
}

char *gap_text(const CoverageGap *gap) {
    return g_strdup_printf(gap->kind == GAP_NEVER_TAKEN ? _("The branch on line %d is never taken.")
                           : gap->kind == GAP_ALWAYS_TAKEN
                               ? _("The branch on line %d is always taken.")
                               : _("The code from line %d is never run."),
                           gap->span.line);
}

static void append_coverage(GString *html, const Verdict *verdict) {
    if (!verdict->branch_ways)
        return;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(
        lines, g_strdup_printf(_("Of the %d ways that its branches can go, the cases took %d."),
                               verdict->branch_ways, verdict->branch_ways_run));
    for (guint i = 0; i < verdict->gaps->len; i++)
        g_ptr_array_add(lines, gap_text(&g_array_index(verdict->gaps, CoverageGap, i)));
    append_list(html, _("Branches"), lines, "<li>%s</li>\n");
}

static void append_mutants(GString *html, const GPtrArray *mutants) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(
        lines,
        g_strdup_printf(
            _("Changes of one instruction that were tried: %u. Caught: %u. Each of the others passes too."),
            mutants->len, audit_count_caught(mutants)));
    for (guint i = 0; i < mutants->len; i++) {
        const Mutant *mutant = mutants->pdata[i];
        const char *format = mutant->kind == MUTATION_DELETE ? _("Line %d passes without “%s”.")
                             : mutant->kind == MUTATION_SWAP
                                 ? _("Line %d passes with “%s” and “%s” exchanged.")
                                 : _("Line %d passes with “%s” changed to “%s”.");
        if (!mutant->caught)
            g_ptr_array_add(lines,
                            g_strdup_printf(format, mutant->line, mutant->before, mutant->after));
    }
    append_list(html, _("Mutants"), lines, "<li>%s</li>\n");
}

/* The lines that the rest of the page speaks of. */
static void append_source(GString *html, const Verdict *verdict) {
    const Program *program = verdict->program;
    for (size_t i = 0; program && i < program->file_count; i++) {
        g_autofree char *hash =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, program->files[i].bytes);
        if (g_strcmp0(hash, verdict->source_hash) != 0)
            continue;
        g_autofree char *source = text_from_bytes(program->files[i].bytes);
        html_append(html, "<h2>%s</h2>\n", _("Source"));
        html_append_code(html, source, -1);
        return;
    }
}

static void append_identity(GString *html, const Exercise *exercise, const Verdict *verdict) {
    const char *const rows[][2] = {
        {_("Exercise"), exercise->id},
        {_("Engine version"), ZEROPAGE_VERSION},
        {_("Source, SHA-256"), verdict->source_hash},
        {_("Contract, SHA-256"), verdict->contract_hash},
        {_("Solution, SHA-256"), verdict->solution_hash},
    };
    html_append(html, "<h2>%s</h2>\n<div class=\"wide\"><table>\n", _("What was graded"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i][1])
            html_append(html, "<tr><td>%s</td><td><code>%s</code></td></tr>\n", rows[i][0],
                        rows[i][1]);
    g_string_append(html, "</table></div>\n");
}

char *audit_page(const Exercise *exercise, const Verdict *verdict, const GPtrArray *mutants) {
    g_autofree char *title = g_strdup_printf(_("Audit record: %s"), exercise->title);
    g_autofree char *headline = verdict_headline(verdict);
    g_autofree char *summary = verdict_summary(exercise, verdict);
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html, "<main>\n<h1>%s</h1>\n<p><strong class=\"%s\">%s</strong><br>%s</p>\n", title,
                verdict->kind == VERDICT_PASS ? "good" : "bad", headline, summary);
    append_failure(html, verdict);
    append_list(html, _("Inputs"), verdict->domain, "<li><code>%s</code></li>\n");
    if (verdict->kind != VERDICT_ERROR)
        append_groups(html, verdict);
    append_list(html, _("What each case has to meet"), verdict->checked, "<li>%s</li>\n");
    append_coverage(html, verdict);
    if (mutants)
        append_mutants(html, mutants);
    append_list(html, _("Not checked"), verdict->unchecked, "<li>%s</li>\n");
    append_source(html, verdict);
    append_identity(html, exercise, verdict);
    g_string_append(html, "</main>\n");
    return html_page(title, html->str);
}

char *audit_json_text(JsonObject *record) {
    g_autoptr(JsonNode) node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, record);
    g_autofree char *text = json_to_string(node, true);
    return g_strconcat(text, "\n", NULL);
}

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

bool audit_accepts_path(const char *path) {
    return has_ending(path, ".json") || has_ending(path, ".html");
}

gboolean audit_write(const char *path, const Exercise *exercise, const Verdict *verdict,
                     const GPtrArray *mutants, GError **error) {
    g_autofree char *text = has_ending(path, ".html")
                                ? audit_page(exercise, verdict, mutants)
                                : audit_json_text(audit_json(exercise, verdict, mutants));
    return file_write(path, text, strlen(text), error);
}
