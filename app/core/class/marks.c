/* From runs, due dates and remarks to marks. */
#include "app/core/class/class.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The last extension given, or 0. */
static int64_t extension(const Student *student, const Assignment *assignment) {
    int64_t due = 0;
    for (guint i = 0; i < student->remarks->len; i++) {
        const Remark *remark = student->remarks->pdata[i];
        if (remark->due && g_str_equal(remark->target, assignment->name))
            due = remark->due;
    }
    return due;
}

/* Canvas says whether a file is late but not by how much, and knows nothing of our extensions. */
static int days_late(const Class *class, const Student *student, const Assignment *assignment,
                     const AnswerRecord *answer) {
    const FileRecord *file = class_file_of(class, answer);
    Timing timing = file->by_hand ? TIMING_UNSAID : file->timing;
    int64_t extended = extension(student, assignment);
    int64_t due = extended ? extended : assignment->due;
    int64_t handed_at = class_handed_at(class, file);
    if (timing == TIMING_ON_TIME)
        return 0;
    if (due && handed_at > due)
        return (int)MIN((handed_at - due - 1) / G_TIME_SPAN_DAY + 1, 9999);
    return timing == TIMING_LATE && !extended;
}

static void adjust(Mark *mark, const Student *student, const char *target) {
    for (guint i = 0; i < student->remarks->len; i++) {
        const Remark *remark = student->remarks->pdata[i];
        if (remark->points != 0 && g_str_equal(remark->target, target)) {
            mark->exists = true;
            mark->adjustment += remark->points;
        }
    }
    mark->score = fmax(0, mark->score + mark->adjustment);
}

/* `assignment` may be NULL. */
static Mark exercise_mark(const Class *class, const Student *student, const char *id,
                          const Assignment *assignment) {
    const GPtrArray *answers = g_hash_table_lookup(student->answers, id);
    Mark best = {0};
    double best_rank = -1;
    for (guint i = 0; answers && i < answers->len; i++) {
        const AnswerRecord *answer = answers->pdata[i];
        int days = assignment ? days_late(class, student, assignment, answer) : 0;
        double penalty = days ? answer->score * fmin(1, days * assignment->late_percent / 100) : 0;
        /* Among equal scores, one on time is better, and then one that ran. */
        int merit = 3 * !days + g_str_equal(answer->verdict, "fail") +
                    2 * g_str_equal(answer->verdict, "pass");
        double rank = answer->score - penalty + merit * 1e-6;
        if (rank < best_rank)
            continue;
        best_rank = rank;
        best = (Mark){true, answer, answer->score - penalty, answer->max_score, 0, penalty, days};
    }
    adjust(&best, student, id);
    const Exercise *exercise = best.max_score > 0 ? NULL : course_exercise(class->course, id);
    if (exercise)
        best.max_score = exercise->max_score;
    return best;
}

Mark class_part_mark(const Class *class, const Student *student, const Assignment *assignment,
                     const AssignmentPart *part) {
    Mark mark = exercise_mark(class, student, part->exercise, assignment);
    mark.score += mark.late_penalty;
    return mark;
}

Mark class_mark(const Class *class, const Student *student, const char *target) {
    const Assignment *assignment = class_assignment(class, target);
    if (!assignment)
        return exercise_mark(class, student, target, NULL);
    Mark total = {0};
    for (guint i = 0; i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        Mark mark = exercise_mark(class, student, part->exercise, assignment);
        double scale = mark.max_score > 0 ? part->weight / mark.max_score : 0;
        total.exists |= mark.exists;
        total.score += mark.score * scale;
        total.max_score += part->weight;
        total.late_penalty += mark.late_penalty * scale;
        total.days_late = MAX(total.days_late, mark.days_late);
    }
    adjust(&total, student, target);
    return total;
}

char *mark_text(const Mark *mark) {
    g_autofree char *score = points_text(mark->score);
    g_autofree char *most = points_text(mark->max_score);
    if (mark->answer && !mark->answer->run)
        return g_strdup(_("not graded yet"));
    return mark->exists ? g_strdup_printf("%s / %s", score, most) : g_strdup("");
}

char *remark_text(const Remark *remark) {
    g_autofree char *amount = remark->due ? time_text(remark->due) : points_text(remark->points);
    if (remark->due)
        return g_strdup_printf(_("Extension on %s until %s: %s"), remark->target, amount,
                               remark->reason);
    if (remark->points != 0)
        return g_strdup_printf(_("Adjustment on %s of %s%s: %s"), remark->target,
                               remark->points > 0 ? "+" : "", amount, remark->reason);
    return g_strdup_printf(_("Comment on %s: %s"), remark->target, remark->reason);
}
