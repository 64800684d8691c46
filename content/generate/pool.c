#include "content/generate/pool.h"

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} Kept;

struct Pool {
    GArray *kept;
    GHashTable *patterns; /* text to GRegex */
};

Pool *pool_new(void) {
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){
        g_array_new(false, false, sizeof(Kept)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_regex_unref),
    };
    return pool;
}

void pool_free(Pool *pool) {
    for (guint i = pool->kept->len; i--;) {
        const Kept *kept = &g_array_index(pool->kept, Kept, i);
        kept->destroy(kept->thing);
    }
    g_array_unref(pool->kept);
    g_hash_table_unref(pool->patterns);
    g_free(pool);
}

void *pool_keep(Pool *pool, void *thing, GDestroyNotify destroy) {
    if (thing)
        g_array_append_val(pool->kept, ((Kept){thing, destroy}));
    return thing;
}

char *pool_take(Pool *pool, char *text) {
    return pool_keep(pool, text, g_free);
}

char *pool_print(Pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_take(pool, text);
}

GPtrArray *pool_list(Pool *pool) {
    return POOL_KEEP(pool, g_ptr_array_new(), g_ptr_array_unref);
}

static void free_string(void *string) {
    g_string_free(string, true);
}

GString *pool_string(Pool *pool) {
    return pool_keep(pool, g_string_new(NULL), free_string);
}

char *pool_join(Pool *pool, const GPtrArray *strings, const char *separator) {
    GString *text = pool_string(pool);
    FOR_EACH (const char, string, strings)
        g_string_append_printf(text, "%s%s", string_index ? separator : "", string);
    return text->str;
}

static GRegex *compiled(Pool *pool, const char *pattern) {
    GRegex *regex = g_hash_table_lookup(pool->patterns, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, 0, 0, NULL);
        g_assert(regex);
        g_hash_table_insert(pool->patterns, g_strdup(pattern), regex);
    }
    return regex;
}

char *pool_match(Pool *pool, const char *pattern, const char *text) {
    GRegex *regex = compiled(pool, pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    return pool_take(pool, g_match_info_fetch(match, g_regex_get_capture_count(regex) > 0));
}

char *pool_replace(Pool *pool, const char *pattern, const char *text, const char *with) {
    return pool_take(pool, g_regex_replace(compiled(pool, pattern), text, -1, 0, with, 0, NULL));
}

GPtrArray *pool_matches(Pool *pool, const char *pattern, const char *text) {
    GPtrArray *found = pool_list(pool);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(compiled(pool, pattern), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        list_add(found, pool_take(pool, g_match_info_fetch(match, 0)));
    return found;
}

bool list_has_text(const GPtrArray *strings, const char *text) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)strings, text, g_str_equal, NULL);
}
