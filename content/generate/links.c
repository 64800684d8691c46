#include "content/generate/links.h"

#include "content/markdown.h"
#include "content/zip.h"

#include <glib/gi18n-lib.h>

static void follow(const Routine *routine, const char *url, Span span, Diagnostics *diagnostics) {
    Pool *pool = routine->pool;
    const char *name =
        pool_take(pool, g_uri_unescape_string(pool_match(pool, "^[^#?]*", url), NULL));
    if (!name || !*name || g_uri_peek_scheme(url))
        return;
    const char *path =
        pool_take(pool, g_canonicalize_filename(name, pool_print(pool, "/%s", routine->id))) + 1;
    if (generated_file(routine->generated, path))
        return;
    const Reader *reader = &routine->options->reader;
    const char *beside =
        pool_print(pool, "%s/%s", pool_take(pool, g_path_get_dirname(span.file)), name);
    g_autoptr(GBytes) bytes = reader->read && *name != '/' && !strstr(name, "..")
                                  ? reader->read(reader->data, beside, NULL, NULL)
                                  : NULL;
    if (bytes)
        zip_entries_add(routine->generated->files, path, bytes);
    else
        diagnostics_add(
            diagnostics, SEVERITY_WARNING, "link-leads-out", span,
            _("\"%s\" is neither in this course nor beside the source; the course will not verify until it is added"),
            url);
}

void routine_follow_links(const Routine *routine, Diagnostics *diagnostics) {
    FOR_EACH (const Note, note, routine->notes) {
        if (!g_str_equal(note->key, "text"))
            continue;
        g_autoptr(cmark_node) root = markdown_parse_inline(note->value);
        for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));)
            if (cmark_node_get_url(node))
                follow(routine, cmark_node_get_url(node), note->span, diagnostics);
    }
}
