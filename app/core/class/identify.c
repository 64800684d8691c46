#include "app/core/class/identify.h"

#include "app/core/class/words.h"

#include <glib/gi18n-lib.h>

/* A contract's variables must be in any answer, while the starter's other symbols only tend to be.
 */
enum { VARIABLE_WEIGHT = 4 };

typedef struct {
    const Exercise *exercise;
    const char *entry;               /* may be NULL */
    GHashTable *variables, *starter; /* sets of symbols */
} Signature;

struct Identifier {
    const Course *course;
    GRegex *definition, *reservation;
    GArray *signatures;
    GHashTable *names; /* the set that identifier_knows asks */
};

static GHashTable *symbols_in(const GRegex *pattern, const char *text) {
    GHashTable *symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(symbols, g_match_info_fetch(match, 1));
    return symbols;
}

/* A contract that has only scenarios lists no variables, so the starter's stand in. */
static void add_signature(Identifier *identifier, const Exercise *exercise) {
    Signature signature = {
        exercise, contract_entry(exercise->contract),
        symbols_in(identifier->reservation,
                   contract_has_cases(exercise->contract) ? "" : exercise->starter),
        symbols_in(identifier->definition, exercise->starter)};
    size_t count = 0;
    const Variable *variables = contract_variables(exercise->contract, &count);
    for (size_t i = 0; i < count; i++)
        if (variables[i].symbol)
            g_hash_table_add(signature.variables, g_strdup(variables[i].symbol));
    if (signature.entry)
        g_hash_table_add(identifier->names, plain_key(signature.entry));
    g_array_append_val(identifier->signatures, signature);
}

Identifier *identifier_new(const Course *course) {
    Identifier *identifier = g_new(Identifier, 1);
    *identifier = (Identifier){
        course,
        g_regex_new("^[ \t]*(?|\\.proc[ \t]+(\\w+)|(\\w+)[ \t]*[:=])",
                    G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL),
        g_regex_new("^(\\w+):[ \t]*\\.res\\b", G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL),
        g_array_new(FALSE, FALSE, sizeof(Signature)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        g_hash_table_add(identifier->names, plain_key(exercise->id));
        if (exercise_is_code(exercise))
            add_signature(identifier, exercise);
    }
    return identifier;
}

static const Signature *signature_at(const Identifier *identifier, guint index) {
    return &g_array_index(identifier->signatures, Signature, index);
}

void identifier_free(Identifier *identifier) {
    for (guint i = 0; i < identifier->signatures->len; i++) {
        g_hash_table_unref(signature_at(identifier, i)->variables);
        g_hash_table_unref(signature_at(identifier, i)->starter);
    }
    g_array_unref(identifier->signatures);
    g_regex_unref(identifier->definition);
    g_regex_unref(identifier->reservation);
    g_hash_table_unref(identifier->names);
    g_free(identifier);
}

bool identifier_knows(const Identifier *identifier, const char *name) {
    g_autofree char *key = plain_key(name);
    return g_hash_table_contains(identifier->names, key);
}

static int shared(GHashTable *some, GHashTable *all) {
    GHashTableIter symbols;
    void *symbol;
    int count = 0;
    g_hash_table_iter_init(&symbols, some);
    while (g_hash_table_iter_next(&symbols, &symbol, NULL))
        count += g_hash_table_contains(all, symbol);
    return count;
}

static int missing(GHashTable *some, GHashTable *all) {
    return (int)g_hash_table_size(some) - shared(some, all);
}

static bool mostly_in(GHashTable *some, GHashTable *all) {
    return shared(some, all) > 3 * missing(some, all);
}

/* An exercise with no routine of its own is known by having most of its starter. */
static bool could_answer(const Signature *signature, GHashTable *defined) {
    if (signature->entry)
        return g_hash_table_contains(defined, signature->entry);
    return mostly_in(signature->starter, defined);
}

static int likeness(const Signature *signature, GHashTable *defined) {
    return VARIABLE_WEIGHT *
               (shared(signature->variables, defined) - missing(signature->variables, defined)) +
           2 * shared(signature->starter, defined) - missing(signature->starter, defined);
}

/* Whether the file holds `other` in its own right, and not as a part of `main`. */
static bool stands_beside(const Signature *other, const Signature *main, GHashTable *defined) {
    return other->entry && !g_hash_table_contains(main->starter, other->entry) &&
           !missing(other->variables, defined) && missing(other->variables, main->variables) &&
           missing(other->variables, main->starter);
}

static bool is_called(const Exercise *exercise, const char *stem) {
    g_autofree char *id = plain_key(exercise->id), *key = plain_key(stem);
    return g_str_has_suffix(key, id);
}

/* Of exercises that the text cannot tell apart, the one that the file is called after. */
static const Signature *settle(const GPtrArray *rivals, const char *stem, char **reason) {
    const Signature *named = NULL;
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < rivals->len; i++) {
        const Signature *rival = rivals->pdata[i];
        g_string_append_printf(ids, "%s%s", i ? ", " : "", rival->exercise->id);
        if ((rivals->len == 1 || is_called(rival->exercise, stem)) &&
            (!named || strlen(rival->exercise->id) > strlen(named->exercise->id)))
            named = rival;
    }
    if (!named)
        *reason = g_strdup_printf(_("it could answer any of these exercises: %s"), ids->str);
    return named;
}

static const Signature *likeliest(const GPtrArray *candidates, GHashTable *defined,
                                  const char *stem, char **reason) {
    const Signature *best = candidates->pdata[0];
    for (guint i = 1; i < candidates->len; i++)
        if (likeness(candidates->pdata[i], defined) > likeness(best, defined))
            best = candidates->pdata[i];
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        const Signature *other = candidates->pdata[i];
        if ((best->entry && g_strcmp0(other->entry, best->entry) == 0) ||
            (likeness(other, defined) == likeness(best, defined) &&
             !stands_beside(other, best, defined)))
            g_ptr_array_add(rivals, (void *)other);
    }
    return settle(rivals, stem, reason);
}

GPtrArray *identify(const Identifier *identifier, const char *text, const char *stem,
                    char **reason) {
    g_autoptr(GHashTable) defined = symbols_in(identifier->definition, text);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; i < identifier->signatures->len; i++)
        if (could_answer(signature_at(identifier, i), defined))
            g_ptr_array_add(candidates, (void *)signature_at(identifier, i));
    GPtrArray *found = g_ptr_array_new();
    const Signature *main = candidates->len ? likeliest(candidates, defined, stem, reason) : NULL;
    for (guint i = 0; main && i < candidates->len; i++) {
        const Signature *other = candidates->pdata[i];
        if (other == main || stands_beside(other, main, defined))
            g_ptr_array_add(found, (void *)other->exercise);
    }
    /* Replies and lists of cases define no symbols. */
    for (guint i = 0; !candidates->len && i < identifier->course->exercises->len; i++) {
        const Exercise *exercise = identifier->course->exercises->pdata[i];
        if (!exercise_is_code(exercise) && is_called(exercise, stem))
            g_ptr_array_add(found, (void *)exercise);
    }
    if (!candidates->len && !found->len)
        *reason = g_strdup(_("it defines no exercise's routine"));
    return found;
}
