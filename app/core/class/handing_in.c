#include "app/core/class/handing_in.h"

#include "app/core/class/words.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

static bool add_draft(GPtrArray *answers, Profile *profile, const Exercise *exercise,
                      GError **error) {
    g_autoptr(GPtrArray) drafts = profile_drafts(profile, exercise->id, 1, error);
    const Draft *draft = drafts && drafts->len ? drafts->pdata[0] : NULL;
    if (draft && *draft->text && !g_str_equal(draft->text, exercise->starter)) {
        g_autoptr(GBytes) source = text_to_bytes(draft->text);
        Attempt *answer = attempt_new(exercise->id, source);
        answer->made_at = draft->saved_at;
        g_ptr_array_add(answers, answer);
    }
    return drafts;
}

static bool add_exercise(HandIn *hand_in, Profile *profile, const Exercise *exercise,
                         GError **error) {
    g_autoptr(GPtrArray) answers = profile_attempts(profile, exercise->id, error);
    if (!answers || !add_draft(answers, profile, exercise, error))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    const Attempt *best = NULL;
    for (guint i = 0; i < answers->len; i++)
        if (!best || ((Attempt *)answers->pdata[i])->score > best->score)
            best = answers->pdata[i];
    for (guint i = 0, kept = 0; i < answers->len;) {
        Attempt *answer = answers->pdata[i];
        bool is_new = g_hash_table_size(answer->files) || g_hash_table_add(seen, answer->source);
        bool is_draft = !answer->verdict;
        if (is_new && (answer == best || is_draft || ++kept <= HAND_IN_MOST_ANSWERS - 2))
            g_ptr_array_add(hand_in->answers, g_ptr_array_steal_index(answers, i));
        else
            i++;
    }
    return true;
}

static char *choose(const char *given, const char *remembered, const char *otherwise) {
    return g_utf8_make_valid(given ? given : remembered ? remembered : otherwise, -1);
}

HandIn *hand_in_gather(Profile *profile, const Course *course, const Setup *setup, const char *id,
                       const char *name, GError **error) {
    g_autoptr(GHashTable) settings = profile_settings(profile, error);
    if (!settings)
        return NULL;
    const char *profile_name = setup_profile_name(setup);
    bool is_default = g_str_equal(profile_name, setup_profile_name(&(Setup){0}));
    g_autofree char *chosen_id = choose(id, g_hash_table_lookup(settings, HAND_IN_ID_SETTING), "");
    g_autofree char *chosen_name = choose(name, g_hash_table_lookup(settings, HAND_IN_NAME_SETTING),
                                          is_default ? "" : profile_name);
    g_autoptr(HandIn) hand_in = hand_in_new(course->id, chosen_id, chosen_name);
    for (guint i = 0; i < course->exercises->len; i++)
        if (!add_exercise(hand_in, profile, course->exercises->pdata[i], error))
            return NULL;
    return g_steal_pointer(&hand_in);
}

static bool may_replace(const char *path, GError **error) {
    g_autoptr(GBytes) old =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, NULL) : NULL;
    if (!old || !g_bytes_get_size(old) || g_str_has_suffix(path, HAND_IN_SUFFIX))
        return true;
    g_autoptr(HandIn) earlier = hand_in_from_bytes(old, path, NULL);
    return earlier || class_fail(error, CLASS_ERROR_USAGE,
                                 _("%s exists and is not a hand-in, so it is left as it is"), path);
}

bool hand_in_save(const HandIn *hand_in, Profile *profile, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = may_replace(path, error) ? hand_in_to_bytes(hand_in, error) : NULL;
    if (bytes && g_bytes_get_size(bytes) > FILES_SIZE_LIMIT)
        return class_fail(error, CLASS_ERROR_USAGE, _("%s is larger than the limit of %d MiB"),
                          path, FILES_SIZE_LIMIT >> 20);
    /* It may go to a folder that the class shares, or to a stick that is pulled out at once. */
    return bytes &&
           g_file_set_contents_full(
               path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0640, error) &&
           profile_set(profile, HAND_IN_ID_SETTING, hand_in->student_id, error) &&
           profile_set(profile, HAND_IN_NAME_SETTING, hand_in->student_name, error);
}

guint hand_in_exercise_count(const HandIn *hand_in) {
    g_autoptr(GHashTable) exercises = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < hand_in->answers->len; i++)
        g_hash_table_add(exercises, ((const Attempt *)hand_in->answers->pdata[i])->exercise);
    return g_hash_table_size(exercises);
}
