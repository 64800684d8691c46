#include "app/core/class/insight.h"

static void stumble_clear(void *data) {
    Stumble *stumble = data;
    g_free(stumble->title);
    g_free(stumble->example);
}

/* This exercise's stumbles are those from `first` on. */
static void count(GArray *stumbles, guint first, Stumble found) {
    for (guint i = first; i < stumbles->len; i++) {
        Stumble *known = &g_array_index(stumbles, Stumble, i);
        if (known->is_mistake == found.is_mistake && g_str_equal(known->title, found.title)) {
            known->students++;
            return;
        }
    }
    found = (Stumble){found.exercise, found.is_mistake, g_strdup(found.title),
                      g_strdup(found.example), 1};
    g_array_append_val(stumbles, found);
}

static void count_run(GArray *stumbles, guint first, const Run *run) {
    g_autoptr(GHashTable) mistakes = g_hash_table_new(g_str_hash, g_str_equal);
    const char *exercise = run->answer.exercise;
    for (guint i = 0; i < run->groups->len; i++) {
        const GroupRecord *group = &g_array_index(run->groups, GroupRecord, i);
        if (!group->passed && group->max_score)
            count(stumbles, first,
                  (Stumble){exercise, false, (char *)group->title, (char *)group->detail});
        if (*group->mistake && g_hash_table_add(mistakes, (char *)group->mistake))
            count(stumbles, first,
                  (Stumble){exercise, true, (char *)group->mistake, (char *)group->explanation});
    }
    if (g_str_equal(run->answer.verdict, verdict_kind_name(VERDICT_ERROR)))
        count(stumbles, first,
              (Stumble){exercise, true, (char *)"does-not-assemble", (char *)run->messages});
}

static int commonest_first(const void *a, const void *b) {
    return ((const Stumble *)b)->students - ((const Stumble *)a)->students;
}

GArray *class_stumbles(const Class *class, GError **error) {
    g_autoptr(GArray) stumbles = g_array_new(FALSE, FALSE, sizeof(Stumble));
    g_array_set_clear_func(stumbles, stumble_clear);
    for (guint i = 0; i < class->exercises->len; i++) {
        guint first = stumbles->len;
        int answered = 0;
        for (guint j = 0; j < class->students->len; j++) {
            Mark mark = class_mark(class, class->students->pdata[j], class->exercises->pdata[i]);
            if (!mark.answer)
                continue;
            answered++;
            if (mark.answer->score == mark.answer->max_score)
                continue;
            g_autoptr(Run) run = gradebook_run(class->book, mark.answer, error);
            if (!run)
                return NULL;
            count_run(stumbles, first, run);
        }
        for (guint j = first; j < stumbles->len; j++)
            g_array_index(stumbles, Stumble, j).out_of = answered;
    }
    g_array_sort(stumbles, commonest_first);
    return g_steal_pointer(&stumbles);
}
