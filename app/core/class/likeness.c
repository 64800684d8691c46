/* An answer is the set of its runs of a few instructions, less the starter's. Two are alike when
 * they share most of those, and several that few others have. Only the holders of a rare run are
 * compared, so the time grows with the class and not with its pairs. */
#include "app/core/class/grading.h"
#include "app/core/class/insight.h"
#include "engine/base/text.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

enum { RUN_LENGTH = 4, LEAST_RARE = 4, LEAST_PERCENT = 70, FEWEST_HOLDERS = 4, MOST_HOLDERS = 30 };

const char *likeness_caution(void) {
    return _("Likeness is a lead, not proof: short routines, shared lessons and the same help also "
             "give like answers. Read both, and talk to the students.");
}

static bool is_contract_symbol(const Exercise *exercise, const char *name) {
    size_t count = 0;
    const Variable *variables = contract_variables(exercise->contract, &count);
    for (size_t i = 0; i < count; i++)
        if (g_strcmp0(variables[i].symbol, name) == 0)
            return true;
    return false;
}

/* The opcode, with its operand only where a student cannot rename or move that. */
static guint instruction_token(const Exercise *exercise, const ProgramRange *range) {
    guint token = range->bytes[0];
    if (opcodes[token].mode == MODE_IMMEDIATE && range->size == 2)
        return token | (range->bytes[1] + 1U) << 8;
    const ProgramSymbol *symbol = range->operand_symbol;
    return symbol && is_contract_symbol(exercise, symbol->name)
               ? token ^ g_str_hash(symbol->name) << 8
               : token;
}

/* `starter` may be NULL. */
static GHashTable *runs_of(const Exercise *exercise, const Answer *answer, GHashTable *starter) {
    GHashTable *runs = g_hash_table_new(NULL, NULL);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Program) program = exercise_assemble(exercise, answer, ignored);
    guint recent[RUN_LENGTH], count = 0;
    for (size_t i = 0; program && i < program->range_count; i++) {
        const ProgramRange *range = &program->ranges[i];
        if (range->kind != BYTES_INSTRUCTION || !range->bytes ||
            opcodes[range->bytes[0]].mnemonic == OP_NOP)
            continue;
        recent[count++ % RUN_LENGTH] = instruction_token(exercise, range);
        guint hash = 0;
        for (guint j = 0; count >= RUN_LENGTH && j < RUN_LENGTH; j++)
            hash = hash * 0x01000193 + recent[(count + j) % RUN_LENGTH];
        if (hash && !(starter && g_hash_table_contains(starter, GUINT_TO_POINTER(hash))))
            g_hash_table_add(runs, GUINT_TO_POINTER(hash));
    }
    return runs;
}

typedef struct {
    const Exercise *exercise;
    GPtrArray *students, *runs; /* a Student and their set of runs at each index */
    GHashTable *holders;        /* run -> GArray of those indices, rising */
} Comparison;

static void add_student(Comparison *comparison, const Student *student, GHashTable *runs) {
    GHashTableIter each;
    void *run;
    g_hash_table_iter_init(&each, runs);
    while (g_hash_table_iter_next(&each, &run, NULL)) {
        GArray *holders = g_hash_table_lookup(comparison->holders, run);
        if (!holders)
            g_hash_table_insert(comparison->holders, run,
                                holders = g_array_new(FALSE, FALSE, sizeof(guint)));
        g_array_append_val(holders, comparison->students->len);
    }
    g_ptr_array_add(comparison->students, (void *)student);
    g_ptr_array_add(comparison->runs, runs);
}

static int percent_shared(GHashTable *first, GHashTable *second) {
    GHashTableIter each;
    void *run;
    guint shared = 0;
    g_hash_table_iter_init(&each, first);
    while (g_hash_table_iter_next(&each, &run, NULL))
        shared += g_hash_table_contains(second, run);
    return (int)(200 * shared / (g_hash_table_size(first) + g_hash_table_size(second)));
}

/* Adds the pairs of one student with those after them. */
static void pair_up(const Comparison *comparison, guint first, GArray *pairs) {
    guint most = CLAMP(comparison->students->len / 10, FEWEST_HOLDERS, MOST_HOLDERS);
    g_autoptr(GHashTable) rare = g_hash_table_new(NULL, NULL); /* index -> count */
    GHashTableIter each;
    void *key, *count;
    g_hash_table_iter_init(&each, comparison->runs->pdata[first]);
    while (g_hash_table_iter_next(&each, &key, NULL)) {
        const GArray *holders = g_hash_table_lookup(comparison->holders, key);
        for (guint i = 0; holders->len <= most && i < holders->len; i++) {
            void *other = GUINT_TO_POINTER(g_array_index(holders, guint, i));
            g_hash_table_insert(
                rare, other,
                GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(rare, other)) + 1));
        }
    }
    g_hash_table_iter_init(&each, rare);
    while (g_hash_table_iter_next(&each, &key, &count)) {
        guint second = GPOINTER_TO_UINT(key);
        if (second <= first || GPOINTER_TO_INT(count) < LEAST_RARE)
            continue;
        Likeness pair = {
            comparison->exercise->id, comparison->students->pdata[first],
            comparison->students->pdata[second],
            percent_shared(comparison->runs->pdata[first], comparison->runs->pdata[second]),
            GPOINTER_TO_INT(count)};
        if (pair.percent >= LEAST_PERCENT)
            g_array_append_val(pairs, pair);
    }
}

static bool compare_answers(const Class *class, const Exercise *exercise, GArray *pairs,
                            GError **error) {
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) holders =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Comparison comparison = {exercise, students, runs, holders};
    g_autoptr(GBytes) starter_text = text_to_bytes(exercise->starter);
    g_autoptr(GHashTable) starter = runs_of(exercise, &(Answer){.text = starter_text}, NULL);
    for (guint i = 0; i < class->students->len; i++) {
        Mark mark = class_mark(class, class->students->pdata[i], exercise->id);
        if (!mark.answer)
            continue;
        g_autoptr(Attempt) work = gradebook_work(class->book, mark.answer, error);
        if (!work)
            return false;
        Answer answer = answer_from_work(work);
        add_student(&comparison, class->students->pdata[i], runs_of(exercise, &answer, starter));
        files_free(answer.files);
    }
    for (guint i = 0; i < students->len; i++)
        pair_up(&comparison, i, pairs);
    return true;
}

static int strongest_first(const void *a, const void *b) {
    const Likeness *left = a, *right = b;
    return left->percent != right->percent ? right->percent - left->percent
                                           : right->rare - left->rare;
}

GArray *class_likenesses(const Class *class, GError **error) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Likeness));
    for (guint i = 0; i < class->exercises->len; i++) {
        const Exercise *exercise = course_exercise(class->course, class->exercises->pdata[i]);
        /* Where the starter gives the lines, right answers are bound to be alike. */
        if (exercise && exercise_is_code(exercise) && exercise->kind != EXERCISE_REORDER &&
            !compare_answers(class, exercise, pairs, error))
            return NULL;
    }
    g_array_sort(pairs, strongest_first);
    return g_steal_pointer(&pairs);
}
