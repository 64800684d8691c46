/* The generator makes many small things that all last until it is done, so one pool owns them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);

/* Hands `thing` to the pool, and returns it. NULL is returned as it is. */
void *pool_keep(Pool *pool, void *thing, GDestroyNotify destroy);
#define POOL_KEEP(pool, thing, destroy) pool_keep(pool, thing, (GDestroyNotify)(destroy))
#define POOL_NEW(pool, Type) ((Type *)pool_keep(pool, g_new0(Type, 1), g_free))

/* The pool owns what each of these returns. */
char *pool_take(Pool *pool, char *text);
char *pool_print(Pool *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);
GPtrArray *pool_list(Pool *pool);
GString *pool_string(Pool *pool);
char *pool_join(Pool *pool, const GPtrArray *strings, const char *separator);

/* The first group of the first match of `pattern`, or all of it where there is no group; or NULL.
 */
char *pool_match(Pool *pool, const char *pattern, const char *text);

/* `with` may refer to groups, as \1. */
char *pool_replace(Pool *pool, const char *pattern, const char *text, const char *with);

/* Every match. */
GPtrArray *pool_matches(Pool *pool, const char *pattern, const char *text);

static inline void list_add(GPtrArray *list, const void *item) {
    g_ptr_array_add(list, (void *)item);
}

bool list_has_text(const GPtrArray *strings, const char *text);

/* Goes over a GPtrArray that holds no NULL, and may grow meanwhile. */
#define FOR_EACH(Type, item, list)                                                                 \
    for (guint item##_index = 0, item##_going = 1; item##_going && item##_index < (list)->len;     \
         item##_index++)                                                                           \
        for (__typeof__(Type) *(item) = (item##_going = 0, (list)->pdata[item##_index]);           \
             !item##_going; item##_going = 1)
