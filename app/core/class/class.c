/* Opening a class, and giving each of its files to a student. */
#include "app/core/class/people.h"

#include <glib/gi18n-lib.h>

/* What the readings of one class share. */
typedef struct {
    char *path;
    Gradebook *book;
    Course *course;
} Opened;

typedef struct {
    Class class;
    Opened *opened;
} Reading;

static void opened_clear(void *data) {
    Opened *opened = data;
    g_free(opened->path);
    g_clear_pointer(&opened->book, gradebook_close);
    g_clear_pointer(&opened->course, course_free);
}

static void reading_clear(void *data) {
    Reading *reading = data;
    Class *class = &reading->class;
    g_hash_table_unref(class->files);
    g_hash_table_unref(class->full);
    g_array_unref(class->unplaced);
    g_ptr_array_unref(class->exercises);
    people_free(class->people);
    records_free(class->records);
    g_atomic_rc_box_release_full(reading->opened, opened_clear);
}

Class *class_ref(Class *class) {
    return g_atomic_rc_box_acquire(class);
}

void class_unref(Class *class) {
    g_atomic_rc_box_release_full(class, reading_clear);
}

/* Returns why the file is nobody's, or NULL with `*student` set. */
static const char *find_sender(Class *class, const FileRecord *file, bool has_roster,
                               Student **student) {
    const Sender *sender = &file->sender;
    if (!*sender->id && !*sender->name)
        return _("nothing says whose it is");
    bool ambiguous = false;
    *student = people_find(class->people, sender, &ambiguous);
    if (!*student && has_roster && !ambiguous && !*sender->id)
        *student = people_find_within(class->people, sender->name);
    if (!*student && (sender->from_lms || (!has_roster && (*sender->id || !ambiguous))))
        *student = people_add(class->people, sender);
    if (*student && !people_doubt(class->people, *student, sender))
        return NULL;
    g_autofree char *reason =
        *student ? g_strdup_printf(_("it has the name \"%s\", but its id, %s, is that of %s"),
                                   sender->name, sender->id, (*student)->name)
                 : g_strdup_printf(ambiguous ? _("several students are called \"%s\"")
                                             : _("\"%s\" is not on the roster"),
                                   *sender->name ? sender->name : sender->id);
    return g_string_chunk_insert_const(class->records->strings, reason);
}

/* Returns file number -> Student, for the files that count. */
static GHashTable *place_files(Class *class, bool has_roster) {
    GHashTable *owners = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < class->records->files->len; i++) {
        FileRecord *file = &g_array_index(class->records->files, FileRecord, i);
        g_hash_table_insert(class->files, &file->number, file);
        if (file->dismissed)
            continue;
        Student *student = NULL;
        Unplaced unplaced = {file, file->reason};
        if (!unplaced.reason)
            unplaced.reason = find_sender(class, file, has_roster, &student);
        if (unplaced.reason)
            g_array_append_val(class->unplaced, unplaced);
        else
            g_hash_table_insert(owners, &file->number, student);
    }
    return owners;
}

static guint answer_hash(const void *key) {
    const AnswerRecord *answer = key;
    return g_int64_hash(&answer->file) * 31 + g_str_hash(answer->exercise);
}

static gboolean answers_equal(const void *one, const void *other) {
    const AnswerRecord *first = one, *second = other;
    return first->file == second->file && g_str_equal(first->exercise, second->exercise);
}

GHashTable *answer_table_new(void) {
    return g_hash_table_new(answer_hash, answers_equal);
}

bool class_awaits(const Class *class, const AnswerRecord *answer) {
    return !answer->run && course_exercise(class->course, answer->exercise) &&
           !g_hash_table_contains(class->full, answer) && !class_file_of(class, answer)->dismissed;
}

static void place_answers(Class *class, GHashTable *owners, GHashTable *used) {
    for (guint i = 0; i < class->records->answers->len; i++) {
        AnswerRecord *answer = &g_array_index(class->records->answers, AnswerRecord, i);
        if (g_str_equal(answer->verdict, verdict_kind_name(VERDICT_PASS)) &&
            answer->score == answer->max_score)
            g_hash_table_add(class->full, answer);
    }
    for (guint i = 0; i < class->records->answers->len; i++) {
        AnswerRecord *answer = &g_array_index(class->records->answers, AnswerRecord, i);
        Student *student = g_hash_table_lookup(owners, &answer->file);
        if (!student)
            continue;
        GPtrArray *answers = g_hash_table_lookup(student->answers, answer->exercise);
        if (!answers)
            g_hash_table_insert(student->answers, (char *)answer->exercise,
                                answers = g_ptr_array_new());
        g_ptr_array_add(answers, answer);
        g_hash_table_add(used, (char *)answer->exercise);
        const Exercise *exercise = course_exercise(class->course, answer->exercise);
        class->waiting += class_awaits(class, answer);
        class->stale +=
            exercise && answer->run && strcmp(exercise->hash, answer->contract_hash) != 0;
    }
}

static int extras_last(const void *one, const void *other) {
    return ((const Unplaced *)one)->is_extra - ((const Unplaced *)other)->is_extra;
}

static void sort_unplaced(Class *class) {
    for (guint i = 0; i < class->unplaced->len; i++) {
        Unplaced *unplaced = &g_array_index(class->unplaced, Unplaced, i);
        const Student *student = people_find(class->people, &unplaced->file->sender, &(bool){0});
        unplaced->is_extra =
            unplaced->file->reason && student && g_hash_table_size(student->answers);
    }
    g_array_sort(class->unplaced, extras_last);
}

static void place_remarks(Class *class, GHashTable *used) {
    for (guint i = 0; i < class->records->remarks->len; i++) {
        Remark *remark = &g_array_index(class->records->remarks, Remark, i);
        Sender about = {remark->student, remark->student};
        bool ambiguous;
        Student *student = people_find(class->people, &about, &ambiguous);
        g_ptr_array_add((student ? student : people_add(class->people, &about))->remarks, remark);
        if (course_exercise(class->course, remark->target))
            g_hash_table_add(used, (char *)remark->target);
    }
}

static void list_exercises(Class *class, GHashTable *used) {
    for (guint i = 0; i < class->records->assignments->len; i++) {
        const GArray *parts = g_array_index(class->records->assignments, Assignment, i).parts;
        for (guint j = 0; j < parts->len; j++)
            g_hash_table_add(used, (char *)g_array_index(parts, AssignmentPart, j).exercise);
    }
    for (guint i = 0; i < class->course->exercises->len; i++) {
        const Exercise *exercise = class->course->exercises->pdata[i];
        if (g_hash_table_remove(used, exercise->id))
            g_ptr_array_add(class->exercises, exercise->id);
    }
    /* An exercise that has left the course keeps its marks. */
    g_autoptr(GList) gone = g_list_sort(g_hash_table_get_keys(used), (GCompareFunc)strcmp);
    for (const GList *id = gone; id; id = id->next)
        g_ptr_array_add(class->exercises, id->data);
}

static Class *class_read(Opened *opened, const GArray *roster, GError **error) {
    Records *records = gradebook_read(opened->book, error);
    if (!records)
        return NULL;
    Reading *reading = g_atomic_rc_box_new(Reading);
    reading->opened = g_atomic_rc_box_acquire(opened);
    Class *class = &reading->class;
    *class = (Class){opened->path,
                     opened->book,
                     opened->course,
                     records,
                     people_new(),
                     .exercises = g_ptr_array_new(),
                     .unplaced = g_array_new(FALSE, FALSE, sizeof(Unplaced)),
                     .files = g_hash_table_new(g_int64_hash, g_int64_equal),
                     .full = answer_table_new()};
    if (roster)
        g_array_append_vals(records->roster, roster->data, roster->len);
    for (guint i = 0; i < records->roster->len; i++)
        people_enrol(class->people, &g_array_index(records->roster, RosterRecord, i));
    g_autoptr(GHashTable) owners = place_files(class, records->roster->len);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    place_answers(class, owners, used);
    sort_unplaced(class);
    place_remarks(class, used);
    list_exercises(class, used);
    class->students = people_sort(class->people);
    return class;
}

Class *class_read_again(Class *class, GError **error) {
    return class_read(((Reading *)class)->opened, NULL, error);
}

static Course *load_course(const Setup *setup, GError **error) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Course *course = workspace_load_course(setup, diagnostics);
    g_autofree char *mistakes = g_strchomp(diagnostics_format(diagnostics));
    if (!course)
        class_fail(error, CLASS_ERROR_USAGE, _("the course does not load:\n%s"), mistakes);
    return course;
}

static bool settle_course(Opened *opened, const Setup *setup, bool may_change, GError **error) {
    g_autofree char *id = NULL, *last_found = NULL;
    if (!gradebook_course(opened->book, &id, &last_found, error))
        return false;
    if (id && !setup->course && !g_str_equal(id, opened->course->id) &&
        g_file_test(last_found, G_FILE_TEST_EXISTS)) {
        course_free(opened->course);
        opened->course = load_course(&(Setup){.course = last_found}, error);
        if (!opened->course)
            return false;
    }
    bool is_same = id && g_str_equal(id, opened->course->id);
    if (id && !is_same && !(may_change && setup->course && gradebook_is_unused(opened->book)))
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("%s is for the course \"%s\", not \"%s\"; name that one with --course"),
                          opened->path, id, opened->course->id);
    g_autofree char *named = setup_course_folder(setup);
    g_autofree char *folder = g_canonicalize_filename(named, NULL);
    return (is_same && (!setup->course || g_str_equal(folder, last_found))) ||
           gradebook_set_course(opened->book, opened->course->id, folder, error);
}

Class *class_open(const char *path, const Setup *setup, ClassOptions options, GError **error) {
    if (!options.create && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        class_fail(error, CLASS_ERROR_USAGE, _("there is no gradebook %s"), path);
        return NULL;
    }
    Opened *opened = g_atomic_rc_box_new0(Opened);
    opened->path = g_strdup(path);
    bool ready = (opened->course = load_course(setup, error)) &&
                 (opened->book = gradebook_open(path, error)) &&
                 settle_course(opened, setup, options.create, error);
    Class *class = ready ? class_read(opened, options.roster, error) : NULL;
    g_atomic_rc_box_release_full(opened, opened_clear);
    return class;
}

const Student *class_student(const Class *class, const char *who, GError **error) {
    bool ambiguous = false;
    g_autofree char *valid = g_utf8_make_valid(who, -1);
    const Student *student = people_find(class->people, &(Sender){valid, valid}, &ambiguous);
    if (!student)
        class_fail(error, CLASS_ERROR_USAGE,
                   ambiguous ? _("several students are called \"%s\"")
                             : _("no student of the class goes by \"%s\""),
                   valid);
    return student;
}

const Student *class_student_with_id(const Class *class, const char *id) {
    return people_find(class->people, &(Sender){id, "", true}, NULL);
}

const Assignment *class_assignment(const Class *class, const char *name) {
    for (guint i = 0; i < class->records->assignments->len; i++) {
        const Assignment *assignment = &g_array_index(class->records->assignments, Assignment, i);
        if (g_str_equal(assignment->name, name))
            return assignment;
    }
    return NULL;
}

bool class_has_target(const Class *class, const char *target, GError **error) {
    return class_assignment(class, target) || course_exercise(class->course, target) ||
           class_fail(error, CLASS_ERROR_USAGE, _("there is no exercise or assignment \"%s\""),
                      target);
}

const FileRecord *class_file_of(const Class *class, const AnswerRecord *answer) {
    return g_hash_table_lookup(class->files, &answer->file);
}

int64_t class_handed_at(const Class *class, const FileRecord *file) {
    int64_t by_lms =
        file->sender.from_lms ? people_submitted_at(class->people, file->sender.id) : 0;
    return by_lms && !file->by_hand ? by_lms : file->handed_at;
}

bool class_write_file(const Class *class, const char *path, GBytes *bytes, GError **error) {
    g_autofree char *book = realpath(class->path, NULL), *other = realpath(path, NULL);
    if (g_strcmp0(book, other) == 0)
        return class_fail(error, CLASS_ERROR_USAGE, _("%s is the gradebook; write to another file"),
                          path);
    return file_write_bytes(path, bytes, error);
}
