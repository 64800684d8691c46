#include "app/core/generation.h"

#include "app/core/audit.h"
#include "app/core/verdict_text.h"
#include "content/html.h"

#include <glib/gi18n-lib.h>

static JsonObject *record_of(const Proof *proof) {
    return audit_json(&proof->exercise, proof->verdict, proof->mutants);
}

static void add_page(Generated *generated, const char *name, const Proof *proof) {
    g_autofree char *page = audit_page(&proof->exercise, proof->verdict, proof->mutants);
    generated_add(generated, name, page);
}

/* A series has a list of records, and a page that leads to one for each lesson. */
static JsonObject *add_series_pages(Generated *generated) {
    JsonArray *records = json_array_new();
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html, "<main>\n<h1>%s</h1>\n<ul>\n", _("Audit records"));
    for (guint i = 0; i < generated->proofs->len; i++) {
        const Proof *proof = generated->proofs->pdata[i];
        g_autofree char *name = g_strdup_printf("audit/%s.html", proof->exercise.id);
        g_autofree char *summary = verdict_summary(&proof->exercise, proof->verdict);
        add_page(generated, name, proof);
        html_append(html, "<li><a href=\"%s\">%s</a><br>%s</li>\n", name, proof->exercise.title,
                    summary);
        json_array_add_object_element(records, record_of(proof));
    }
    g_autofree char *page =
        html_page(_("Audit records"), g_string_append(html, "</ul>\n</main>\n")->str);
    generated_add(generated, "audit.html", page);
    JsonObject *object = json_object_new();
    json_object_set_array_member(object, "lessons", records);
    return object;
}

Generated *generation_run(const GenerateOptions *options, Diagnostics *diagnostics) {
    Generated *generated = generate(options, diagnostics);
    if (!generated)
        return NULL;
    const Proof *first = generated->proofs->pdata[0];
    bool alone = generated->proofs->len == 1;
    if (alone)
        add_page(generated, "audit.html", first);
    g_autofree char *text = audit_json_text(alone ? record_of(first) : add_series_pages(generated));
    generated_add(generated, "audit.json", text);
    return generated;
}

char *generation_report(const Generated *generated) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < generated->proofs->len; i++) {
        const Proof *proof = generated->proofs->pdata[i];
        g_autofree char *summary = verdict_summary(&proof->exercise, proof->verdict);
        g_string_append_printf(text, "%s%s\n%s%s\n", i ? "\n" : "", proof->exercise.title,
                               proof->summary, summary);
        g_string_append_printf(text, _("Mutants caught: %u of %u."),
                               audit_count_caught(proof->mutants), proof->mutants->len);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}
