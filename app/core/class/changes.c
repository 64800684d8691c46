#include "app/core/class/changes.h"

#include <glib/gi18n-lib.h>

static bool is_given(const char *text) {
    return text && *text;
}

static bool read_number(const char *text, double *number, GError **error) {
    return !is_given(text) || points_parse(text, number, NULL) ||
           class_fail(error, CLASS_ERROR_USAGE, _("\"%s\" is not a number such as 2 or 7.5"), text);
}

static bool read_time(const char *text, int64_t *time, GError **error) {
    return !is_given(text) || time_parse(text, time, error);
}

static const Exercise *find_exercise(const Course *course, const char *id, GError **error) {
    const Exercise *exercise = course_exercise(course, id);
    if (!exercise)
        class_fail(error, CLASS_ERROR_USAGE, _("the course has no exercise \"%s\""), id);
    return exercise;
}

bool class_check_roster(const Class *class, const Roster *roster, GError **error) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->records->roster->len; i++) {
        Sender *person = &g_array_index(class->records->roster, RosterRecord, i).person;
        if (person->from_lms == (roster->kind != ROSTER_PLAIN))
            continue;
        g_hash_table_insert(ids, (char *)person->id, (char *)person->name);
        g_hash_table_add(names, name_key(person->name));
    }
    for (guint i = 0; i < roster->students->len; i++) {
        const Sender *person = &g_array_index(roster->students, RosterRecord, i).person;
        const char *earlier = g_hash_table_lookup(ids, person->id);
        g_autofree char *key = earlier ? name_key(person->name) : NULL;
        if (earlier && g_hash_table_contains(names, key) && !names_agree(earlier, person->name))
            return roster_refuse(
                roster, g_array_index(roster->rows, int, i), error,
                _("the id \"%s\" is that of %s here, and of %s in the gradebook's roster"),
                person->id, person->name, earlier);
    }
    return true;
}

bool class_add_roster(Class *class, const Roster *roster, GError **error) {
    return class_check_roster(class, roster, error) &&
           gradebook_add_roster(class->book, roster->students, error);
}

bool parts_have(const GArray *parts, const char *exercise) {
    for (guint i = 0; i < parts->len; i++)
        if (g_str_equal(g_array_index(parts, AssignmentPart, i).exercise, exercise))
            return true;
    return false;
}

static bool add_part(GArray *parts, const Course *course, const char *text, GError **error) {
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    const Exercise *exercise = find_exercise(course, sides[0], error);
    if (!exercise)
        return false;
    AssignmentPart part = {exercise->id, exercise->max_score};
    if (!read_number(sides[1], &part.weight, error))
        return false;
    if (part.weight <= 0)
        return class_fail(error, CLASS_ERROR_USAGE, _("the weight of %s must be above 0"),
                          part.exercise);
    if (parts_have(parts, part.exercise))
        return class_fail(error, CLASS_ERROR_USAGE, _("%s is named twice"), part.exercise);
    g_array_append_val(parts, part);
    return true;
}

GArray *parts_parse(const Course *course, const char *const *exercises, GError **error) {
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(AssignmentPart));
    for (; exercises && *exercises; exercises++)
        if (**exercises && !add_part(parts, course, *exercises, error))
            return NULL;
    if (parts->len)
        return g_steal_pointer(&parts);
    class_fail(error, CLASS_ERROR_USAGE, _("name at least one exercise"));
    return NULL;
}

GStrv parts_split(const char *text) {
    return g_regex_split_simple("[\\s;]+|,(?!\\d)", text, 0, 0);
}

bool class_set_assignment(Class *class, const char *name, const char *const *exercises,
                          const char *due, const char *late_percent, GError **error) {
    if (!is_given(name) || course_exercise(class->course, name))
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("an assignment needs a name that is not an exercise's id"));
    const Assignment *old = class_assignment(class, name);
    g_autoptr(GArray) parts =
        old && !exercises ? g_array_ref(old->parts) : parts_parse(class->course, exercises, error);
    Assignment assignment = {name, old && !due ? old->due : 0,
                             old && !late_percent ? old->late_percent : 0, parts};
    if (!parts || !read_time(due, &assignment.due, error) ||
        !read_number(late_percent, &assignment.late_percent, error))
        return false;
    if (assignment.late_percent < 0 || assignment.late_percent > 100)
        return class_fail(error, CLASS_ERROR_USAGE, _("the late penalty is from 0 to 100 percent"));
    return gradebook_set_assignment(class->book, &assignment, error);
}

bool class_remove_assignment(Class *class, const char *name, GError **error) {
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(AssignmentPart));
    if (!class_assignment(class, name))
        return class_fail(error, CLASS_ERROR_USAGE, _("there is no assignment \"%s\""), name);
    return gradebook_set_assignment(class->book, &(Assignment){name, .parts = none}, error);
}

bool class_add_remark(Class *class, const char *who, const char *target, const char *points,
                      const char *due, const char *reason, GError **error) {
    const Student *student = class_student(class, who, error);
    Remark remark = {.target = target, .reason = reason};
    if (!student || !class_has_target(class, target, error) ||
        !read_number(points, &remark.points, error) || !read_time(due, &remark.due, error))
        return false;
    if (!is_given(reason))
        return class_fail(error, CLASS_ERROR_USAGE, _("give a reason; the student will see it"));
    if (remark.due && remark.points != 0)
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("give points or an extension, one at a time"));
    if (remark.due && !class_assignment(class, target))
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("%s is an exercise, and only an assignment has a due date"), target);
    remark.student = student->id;
    return gradebook_add_remark(class->book, &remark, error);
}

const FileRecord *class_find_file(const Class *class, const char *name, GError **error) {
    guint64 number = 0;
    g_ascii_string_to_unsigned(name, 10, 1, G_MAXINT64, &number, NULL);
    const FileRecord *found = g_hash_table_lookup(class->files, &number);
    if (found)
        return found;
    g_autofree char *ending = g_strconcat("/", name, NULL);
    g_autoptr(GString) numbers = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < class->records->files->len; i++) {
        const FileRecord *file = &g_array_index(class->records->files, FileRecord, i);
        if (!g_str_equal(file->path, name) && !g_str_has_suffix(file->path, ending))
            continue;
        found = file;
        g_string_append_printf(numbers, "\n  %" G_GINT64_FORMAT "  %s", file->number, file->path);
        count++;
    }
    if (count > 1)
        class_fail(error, CLASS_ERROR_USAGE, _("several files are called %s; give one's number:%s"),
                   name, numbers->str);
    else if (!count)
        class_fail(error, CLASS_ERROR_USAGE, _("no file %s was imported"), name);
    return count == 1 ? found : NULL;
}

/* A hand-in's answers carry the times at which they were made, and a plain file's do not. */
bool class_file_is_source(const Class *class, const FileRecord *file) {
    for (guint i = 0; i < class->records->answers->len; i++) {
        const AnswerRecord *answer = &g_array_index(class->records->answers, AnswerRecord, i);
        if (answer->file == file->number)
            return !answer->made_at || file->reason;
    }
    return false;
}

bool class_assign(Class *class, const FileRecord *file, const char *who, const char *exercise,
                  const char *handed_at, GError **error) {
    Correction correction = {.exercise = is_given(exercise) ? exercise : NULL};
    if (!read_time(handed_at, &correction.handed_at, error) ||
        (correction.exercise && !find_exercise(class->course, exercise, error)))
        return false;
    bool is_source = class_file_is_source(class, file);
    if (file->reason && !is_source)
        return class_fail(error, CLASS_ERROR_USAGE, _("%s has nothing to grade: %s"), file->path,
                          file->reason);
    if (correction.exercise && !is_source)
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("%s is a hand-in, which names its own exercises"), file->path);
    if (file->reason && !correction.exercise)
        return class_fail(error, CLASS_ERROR_USAGE, _("say which exercise %s answers"), file->path);
    /* With no roster, a name that is new to the class is a new student. */
    Sender sender = {"", who};
    if (is_given(who)) {
        const Student *student =
            class_student(class, who, class->records->roster->len ? error : NULL);
        if (!student && class->records->roster->len)
            return false;
        if (student)
            sender = (Sender){student->id, student->name, student->on_roster};
        correction.sender = &sender;
    }
    return gradebook_correct(class->book, file->number, &correction, error);
}
