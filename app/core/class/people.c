#include "app/core/class/people.h"

/* Less than this, such as the 3 of "lab_3", says too little. */
enum { SHORTEST_PART = 4, LONGEST_NAME = 200 };

struct People {
    GPtrArray *students;
    GHashTable *ids;  /* as they are spelled, since an LMS's may differ only in case */
    GHashTable *rows; /* id -> RosterRecord */
    /* Folded. The value is NULL where two students share the key. */
    GHashTable *aliases, *names;
};

static void student_free(void *data) {
    Student *student = data;
    g_hash_table_unref(student->answers);
    g_ptr_array_unref(student->remarks);
    g_free(student);
}

People *people_new(void) {
    People people = {
        g_ptr_array_new_with_free_func(student_free),
        g_hash_table_new(g_str_hash, g_str_equal),
        g_hash_table_new(g_str_hash, g_str_equal),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return g_memdup2(&people, sizeof people);
}

void people_free(People *people) {
    g_ptr_array_unref(people->students);
    g_hash_table_unref(people->ids);
    g_hash_table_unref(people->rows);
    g_hash_table_unref(people->aliases);
    g_hash_table_unref(people->names);
    g_free(people);
}

/* Takes over the key. */
static void file_under(GHashTable *table, char *key, Student *student) {
    bool shared = g_hash_table_contains(table, key) && g_hash_table_lookup(table, key) != student;
    g_hash_table_insert(table, key, *key && !shared ? student : NULL);
}

static Student *with_alias(const People *people, const char *alias) {
    g_autofree char *key = g_utf8_casefold(alias, -1);
    return g_hash_table_lookup(people->aliases, key);
}

static void know_as(People *people, Student *student, const char *id, const char *name) {
    g_hash_table_insert(people->ids, (char *)id, student);
    file_under(people->aliases, g_utf8_casefold(id, -1), student);
    file_under(people->names, name_key(name), student);
}

Student *people_add(People *people, const Sender *sender) {
    Student *student = g_new(Student, 1);
    *student = (Student){
        .id = *sender->id ? sender->id : sender->name,
        .name = *sender->name ? sender->name : sender->id,
        .from_lms = sender->from_lms,
        .answers =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .remarks = g_ptr_array_new(),
    };
    g_ptr_array_add(people->students, student);
    know_as(people, student, student->id, student->name);
    return student;
}

/* One column's 1002 may be another's, so a bare number joins two rows only under one name. */
static Student *same_person(const People *people, const char *alias, const char *name) {
    Student *student = with_alias(people, alias);
    if (!student || alias[strspn(alias, "0123456789")])
        return student;
    g_autofree char *theirs = name_key(student->name);
    g_autofree char *ours = name_key(name);
    return g_str_equal(ours, theirs) ? student : NULL;
}

void people_enrol(People *people, const RosterRecord *row) {
    const Sender *person = &row->person;
    g_auto(GStrv) aliases = g_strsplit(row->aliases, "\n", -1);
    Student *student = g_hash_table_lookup(people->ids, person->id);
    if (!student)
        student = same_person(people, person->id, person->name);
    for (char **alias = aliases; !student && *alias; alias++)
        student = same_person(people, *alias, person->name);
    if (!student)
        student = people_add(people, person);
    if (person->from_lms)
        student->id = person->id;
    student->on_roster = true;
    student->from_lms |= person->from_lms;
    know_as(people, student, person->id, person->name);
    for (char **alias = aliases; *alias; alias++)
        file_under(people->aliases, g_utf8_casefold(*alias, -1), student);
    g_hash_table_insert(people->rows, (char *)person->id, (void *)row);
}

Student *people_find(const People *people, const Sender *sender, bool *ambiguous) {
    const char *id = *sender->id ? sender->id : sender->name;
    Student *student = g_hash_table_lookup(people->ids, id);
    if (student || sender->from_lms || (student = with_alias(people, id)))
        return student;
    g_autofree char *key = name_key(sender->name);
    bool known = *key && g_hash_table_lookup_extended(people->names, key, NULL, (void **)&student);
    *ambiguous = known && !student;
    /* Off the roster, another id under the same name is another student. */
    bool other_id = student && !student->on_roster && *sender->id && sender->id != sender->name;
    return other_id ? NULL : student;
}

Student *people_find_within(const People *people, const char *name) {
    Student *found = NULL;
    for (const char *at = name; (at = strpbrk(at, " _-.")) && at - name < LONGEST_NAME; at++) {
        g_autofree char *start = g_strndup(name, at - name);
        const char *parts[] = {start, at + 1};
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            bool ambiguous = false;
            Student *student = strlen(parts[i]) < SHORTEST_PART
                                   ? NULL
                                   : people_find(people, &(Sender){"", parts[i]}, &ambiguous);
            if (ambiguous || (student && found && student != found))
                return NULL;
            found = student ? student : found;
        }
    }
    return found;
}

/* An id that a roster or the LMS vouches for outweighs a name that nobody goes by. */
bool people_doubt(const People *people, const Student *student, const Sender *sender) {
    if (!*sender->id || (sender->from_lms && student->from_lms))
        return false;
    g_autofree char *key = name_key(sender->name);
    const Student *named = g_hash_table_lookup(people->names, key);
    if (named)
        return named != student;
    return !student->on_roster && !student->from_lms && student->name != student->id &&
           !names_agree(sender->name, student->name);
}

int64_t people_submitted_at(const People *people, const char *id) {
    const RosterRecord *row = g_hash_table_lookup(people->rows, id);
    return row ? row->submitted_at : 0;
}

static int compare_students(const void *a, const void *b) {
    const Student *left = *(const Student *const *)a, *right = *(const Student *const *)b;
    int order = g_utf8_collate(left->name, right->name);
    return order ? order : strcmp(left->id, right->id);
}

GPtrArray *people_sort(People *people) {
    g_ptr_array_sort(people->students, compare_students);
    return people->students;
}
