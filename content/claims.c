#include "content/claims.h"

#include "engine/check/probe.h"

#include <glib/gi18n-lib.h>

bool ending_evaluate(Ending ending, const char *expression, Span span, int64_t *value,
                     Diagnostics *diagnostics) {
    g_autoptr(Formula) formula = probe_parse(expression, span, diagnostics);
    if (!formula || formula_evaluate(formula, ending.look_up, ending.data, value))
        return formula != NULL;
    diagnostics_add(diagnostics, SEVERITY_ERROR, "unknown-name", span,
                    _("`%s` has a name that the code does not define"), expression);
    return false;
}

static void check_claim(Ending ending, const char *claim, Span span, Diagnostics *diagnostics) {
    int64_t holds, actual;
    if (!*claim || !ending_evaluate(ending, claim, span, &holds, diagnostics) || holds)
        return;
    Diagnostic *error = diagnostics_add(diagnostics, SEVERITY_ERROR, "false-claim", span,
                                        _("the code does not give `%s`"), claim);
    g_autofree char *subject = g_strchomp(g_strndup(claim, strcspn(claim, "=<>")));
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    if (ending_evaluate(ending, subject, span, &actual, ignored))
        error->fix = g_strdup_printf(_("%s is %d"), subject, (int)actual);
}

/* The text after a line's `; =>`, or NULL. */
static const char *claims_of(const char *line) {
    while ((line = strpbrk(line, ";#"))) {
        line += 1 + strspn(line + 1, " \t");
        if (line[0] == '=' && line[1] == '>')
            return line + 2;
    }
    return NULL;
}

/* Up to the first comma outside brackets. */
static size_t claim_length(const char *claims) {
    size_t length = 0;
    for (int depth = 0; claims[length] && (claims[length] != ',' || depth > 0); length++)
        depth += (claims[length] == '(') - (claims[length] == ')');
    return length;
}

void claims_check(Ending ending, const char *text, Span start, Diagnostics *diagnostics) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++)
        for (const char *rest = claims_of(lines[i]); rest && *rest; rest += *rest == ',') {
            g_autofree char *claim = g_strndup(rest, claim_length(rest));
            rest += strlen(claim);
            check_claim(ending, g_strstrip(claim), (Span){start.file, start.line + i}, diagnostics);
        }
}
