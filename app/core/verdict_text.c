#include "app/core/verdict_text.h"

#include <glib/gi18n-lib.h>

char *count_text(uint64_t count) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert(text, at, C_("between groups of three digits", ","));
    return g_string_free(text, FALSE);
}

char *verdict_headline(const Verdict *verdict) {
    if (verdict->kind == VERDICT_ERROR)
        return g_strdup(_("Not run: there is an error to mend first"));
    gulong most = verdict->max_score;
    return g_strdup_printf(verdict->kind == VERDICT_PASS
                               ? g_dngettext(GETTEXT_PACKAGE, "Passed: %d of %d point",
                                             "Passed: %d of %d points", most)
                               : g_dngettext(GETTEXT_PACKAGE, "Not yet: %d of %d point",
                                             "Not yet: %d of %d points", most),
                           verdict->score, verdict->max_score);
}

static const char *coverage_format(const Verdict *verdict) {
    if (verdict->stopped_early)
        return _("Stopped early, because the code runs away. Cases tried: %s. Failed: %s.");
    if (!verdict->exhaustive)
        return verdict->failed ? _("Sampled %s cases, and %s failed.")
                               : _("Sampled %s cases, and none failed.");
    if (verdict->cases == 1)
        return verdict->failed ? _("Ran its %s case, which failed.") : _("Ran its %s case.");
    return verdict->failed ? _("Ran all %s cases, and %s failed.")
                           : _("Ran all %s cases, and none failed.");
}

char *verdict_summary(const Exercise *exercise, const Verdict *verdict) {
    if (!exercise_is_code(exercise) || verdict->kind == VERDICT_ERROR)
        return g_strdup("");
    g_autofree char *cases = count_text(verdict->cases);
    g_autofree char *failed = count_text(verdict->failed);
    GString *text = g_string_new(NULL);
    g_string_printf(text, coverage_format(verdict), cases, failed);
    g_string_append_c(text, ' ');
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "%d byte.", "%d bytes.", verdict->bytes),
                           verdict->bytes);
    if (verdict->max_cycles) {
        g_string_append_c(text, ' ');
        g_string_append_printf(text,
                               verdict->min_cycles == verdict->max_cycles ? _("%d cycles.")
                                                                          : _("%d to %d cycles."),
                               verdict->min_cycles, verdict->max_cycles);
    }
    return g_string_free(text, FALSE);
}

char *group_summary(const Exercise *exercise, const GroupResult *group) {
    if (!group->failed || group->cases < 2 || !exercise_is_code(exercise))
        return g_strdup(group->note ? group->note : "");
    g_autofree char *cases = count_text(group->cases);
    g_autofree char *failed = count_text(group->failed);
    return g_strdup_printf(_("%s of %s cases failed"), failed, cases);
}
