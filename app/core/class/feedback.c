#include "app/core/class/feedback.h"

#include "content/html.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

char *lateness_text(const Mark *mark) {
    g_autofree char *penalty = points_text(mark->late_penalty);
    if (!mark->days_late)
        return NULL;
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d day late. Points taken off: %s.",
                                       "%d days late. Points taken off: %s.", mark->days_late),
                           mark->days_late, penalty);
}

static const char *title_of(const Class *class, const char *id) {
    const Exercise *exercise = course_exercise(class->course, id);
    return exercise ? exercise->title : id;
}

static void append_heading(GString *html, const Student *student, const char *target,
                           const char *title, const Mark *mark) {
    g_autofree char *text = mark->exists ? mark_text(mark) : g_strdup(_("no answer"));
    g_autofree char *late = lateness_text(mark);
    html_append(html, "<h2>%s: %s</h2>\n", title, text);
    if (late)
        html_append(html, "<p class=\"bad\">%s</p>\n", late);
    for (guint i = 0; i < student->remarks->len; i++) {
        const Remark *remark = student->remarks->pdata[i];
        g_autofree char *words = remark_text(remark);
        if (g_str_equal(remark->target, target))
            html_append(html, "<blockquote><p>%s</p></blockquote>\n", words);
    }
}

static void append_assignment(GString *html, const Class *class, const Student *student,
                              const Assignment *assignment) {
    Mark total = class_mark(class, student, assignment->name);
    append_heading(html, student, assignment->name, assignment->name, &total);
    html_append(html, "<table><tr><th>%s</th><th>%s</th><th>%s</th></tr>\n", _("Exercise"),
                _("Weight"), _("Mark"));
    for (guint i = 0; i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        Mark mark = class_part_mark(class, student, assignment, part);
        g_autofree char *weight = points_text(part->weight), *text = mark_text(&mark);
        html_append(html, "<tr><td>%s</td><td>%s</td><td>%s</td></tr>\n",
                    title_of(class, part->exercise), weight, mark.exists ? text : _("no answer"));
    }
    g_string_append(html, "</table>\n");
}

static void append_groups(GString *html, const Run *run) {
    html_append(html, "<table><tr><th>%s</th><th>%s</th><th>%s</th></tr>\n", _("Test"), _("Points"),
                _("Result"));
    for (guint i = 0; i < run->groups->len; i++) {
        const GroupRecord *group = &g_array_index(run->groups, GroupRecord, i);
        html_append(html,
                    "<tr><td>%s</td><td>%d&nbsp;/&nbsp;%d</td><td><span class=\"%s\">%s</span>",
                    group->title, group->score, group->max_score, group->passed ? "good" : "bad",
                    group->passed ? C_("a test", "Passed") : C_("a test", "Failed"));
        g_autofree char *all = g_strjoin("\n", group->detail, group->explanation, NULL);
        g_auto(GStrv) lines = g_strsplit(g_strstrip(all), "\n", -1);
        for (char **line = lines; *line; line++)
            html_append(html, "<br>%s", *line);
        g_string_append(html, "</td></tr>\n");
    }
    g_string_append(html, "</table>\n");
}

static bool append_answer(GString *html, const Class *class, const AnswerRecord *answer,
                          GError **error) {
    g_autoptr(Run) run = gradebook_run(class->book, answer, error);
    g_autoptr(Attempt) work = run ? gradebook_work(class->book, answer, error) : NULL;
    if (!work)
        return false;
    html_append(html, "<p>%s</p>\n", run->summary);
    if (*run->messages)
        html_append(html, "<pre>%s</pre>\n", run->messages);
    if (run->groups->len)
        append_groups(html, run);
    g_autofree char *source = text_from_bytes(work->source);
    html_append(html, "<h3>%s</h3>\n", _("Your answer"));
    html_append_code(html, source, run->line ? run->line : -1);
    return true;
}

static bool has_remark_on(const Student *student, const char *target) {
    for (guint i = 0; i < student->remarks->len; i++)
        if (g_str_equal(((const Remark *)student->remarks->pdata[i])->target, target))
            return true;
    return false;
}

static char *page_of(const Class *class, const Student *student, GError **error) {
    g_autoptr(GString) html = g_string_new(NULL);
    g_autofree char *title = g_strdup_printf(_("Feedback for %s"), student->name);
    html_append(html, "<h1>%s</h1>\n<p class=\"faint\">%s · %s</p>\n", title, student->id,
                class->course->title);
    if (!g_hash_table_size(student->answers))
        html_append(html, "<p>%s</p>\n", _("No answer of yours has been received."));
    for (guint i = 0; i < class->records->assignments->len; i++)
        append_assignment(html, class, student,
                          &g_array_index(class->records->assignments, Assignment, i));
    for (guint i = 0; i < class->exercises->len; i++) {
        const char *id = class->exercises->pdata[i];
        Mark mark = class_mark(class, student, id);
        if (mark.exists || has_remark_on(student, id))
            append_heading(html, student, id, title_of(class, id), &mark);
        if (mark.answer && !append_answer(html, class, mark.answer, error))
            return NULL;
    }
    return html_page(title, html->str);
}

/* An id may be anything that a student typed, and a disk may ignore letter case. */
static char *page_name(const Student *student, GHashTable *taken) {
    g_autofree char *stem = g_str_to_ascii(student->id, "C");
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    char *name = g_strdup_printf("%.80s.html", stem);
    for (int copy = 2; !g_hash_table_add(taken, g_ascii_strdown(name, -1)); copy++) {
        g_free(name);
        name = g_strdup_printf("%.80s-%d.html", stem, copy);
    }
    return name;
}

bool feedback_write_pages(const Class *class, const char *folder, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        g_autofree char *page = page_of(class, student, error);
        g_autofree char *name = page_name(student, taken);
        g_autoptr(GBytes) bytes = page ? text_to_bytes(page) : NULL;
        if (!bytes || !file_write_under(folder, name, bytes, error))
            return false;
    }
    return folder_make(folder, error);
}

static bool comment_on(GString *html, const Class *class, const Student *student,
                       const char *target, GError **error) {
    Mark mark = class_mark(class, student, target);
    g_autofree char *text = mark_text(&mark), *late = lateness_text(&mark);
    html_append(html, "<p>%s: %s %s", target, mark.exists ? text : _("no answer"),
                late ? late : "");
    g_autoptr(Run) run = mark.answer ? gradebook_run(class->book, mark.answer, error) : NULL;
    if (run && !run->groups->len)
        html_append(html, "<br>%s", run->messages);
    for (guint i = 0; run && i < run->groups->len; i++) {
        const GroupRecord *group = &g_array_index(run->groups, GroupRecord, i);
        if (!group->passed)
            html_append(html, "<br>%s: %s", group->title, group->detail);
    }
    for (guint i = 0; i < student->remarks->len; i++) {
        g_autofree char *words = remark_text(student->remarks->pdata[i]);
        if (g_str_equal(((const Remark *)student->remarks->pdata[i])->target, target))
            html_append(html, "<br>%s", words);
    }
    g_string_append(html, "</p>");
    return run || !mark.answer;
}

char *feedback_comment(const Class *class, const Student *student, const char *target,
                       GError **error) {
    g_autoptr(GString) html = g_string_new(NULL);
    const Assignment *assignment = class_assignment(class, target);
    if (!comment_on(html, class, student, target, error))
        return NULL;
    for (guint i = 0; assignment && i < assignment->parts->len; i++)
        if (!comment_on(html, class, student,
                        g_array_index(assignment->parts, AssignmentPart, i).exercise, error))
            return NULL;
    g_string_replace(html, "\n", "<br>", 0);
    return g_strdup(html->str);
}
