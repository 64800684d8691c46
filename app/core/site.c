#include "app/core/site.h"

#include "app/core/capture.h"
#include "content/block.h"
#include "content/html.h"
#include "content/markdown.h"
#include "content/quiz.h"
#include "content/reference.h"
#include "content/snippet.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

/* Pages are lessons/ID.html; what they link to is under files/, as in the course. */
typedef struct {
    const Course *course;
    const char *folder;
    Diagnostics *diagnostics;
    GError *error; /* the first; nothing is written after it */
} Site;

static void write_file(Site *site, const char *name, GBytes *bytes) {
    if (!site->error)
        file_write_under(site->folder, name, bytes, &site->error);
}

static void write_page(Site *site, const char *name, const char *title, const GString *body) {
    g_autofree char *page = html_page(title, body->str);
    g_autoptr(GBytes) bytes = text_to_bytes(page);
    write_file(site, name, bytes);
}

static void append_snippet(Site *site, GString *html, const Block *block) {
    html_append_code(html, block->text, 0);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Snippet) snippet = snippet_run(site->course, block->text, ignored);
    if (!snippet)
        return;
    html_append(html, "<details><summary>%s</summary>\n", _("What it does"));
    html_append_table(html, snippet->rows);
    html_append_markdown(html, snippet->summary);
    g_string_append(html, "</details>\n");
}

static void append_screen(Site *site, GString *html, const Block *block) {
    g_autoptr(GBytes) picture = block_picture(block, site->diagnostics);
    if (!picture || site->error)
        return;
    g_autofree char *name = g_strdup_printf("%s.%d.png", block->lesson->id, block->span.line);
    g_autofree char *path = g_build_filename(site->folder, "lessons", name, NULL);
    capture_write_png(path, g_bytes_get_data(picture, NULL), &site->error);
    g_autofree char *caption = g_strdup_printf(_("%s, at frame %d"), block->caption, block->frames);
    html_append(html,
                "<figure class=\"screen\"><img src=\"%s\" alt=\"%s\">"
                "<figcaption>%s</figcaption></figure>\n",
                name, caption, caption);
}

static void append_question(GString *html, const Question *question) {
    g_string_append(html, "<li>");
    html_append_markdown(html, question->ask);
    if (question->code)
        html_append_code(html, question->code, 0);
    g_string_append(html, "<ol type=\"a\">\n");
    for (guint i = 0; i < question->choices->len; i++) {
        g_string_append(html, "<li>");
        html_append_inline(html, ((const Choice *)question->choices->pdata[i])->text);
        g_string_append(html, "</li>\n");
    }
    g_string_append(html, "</ol></li>\n");
}

static void append_exercise(GString *html, const Exercise *exercise) {
    html_append(html, "<section class=\"card\" id=\"%s\">\n<h3>%s</h3>\n", exercise->id,
                exercise->title);
    html_append_markdown(html, exercise->task);
    if (exercise->quiz) {
        g_string_append(html, "<ol>\n");
        for (guint i = 0; i < exercise->quiz->questions->len; i++)
            append_question(html, exercise->quiz->questions->pdata[i]);
        g_string_append(html, "</ol>\n");
    } else {
        html_append_code(html, exercise->starter, 0);
    }
    html_append(html, "<p class=\"faint\">%s <code>zeropage --exercise %s</code></p>\n</section>\n",
                _("To answer it and have it graded:"), exercise->id);
}

static void append_block(Site *site, GString *html, const Block *block) {
    switch (block->kind) {
    case BLOCK_TEXT: html_append(html, "<pre><code>%s</code></pre>\n", block->text); break;
    case BLOCK_CODE:
        g_string_append(html, "<figure>");
        html_append_code(html, block->text, 0);
        if (block->caption)
            html_append(html, "<figcaption>%s</figcaption>", block->caption);
        g_string_append(html, "</figure>\n");
        break;
    case BLOCK_SNIPPET: append_snippet(site, html, block); break;
    case BLOCK_TRACE:
        html_append_code(html, block->text, 0);
        html_append_table(html, block->rows);
        break;
    case BLOCK_TABLE: html_append_table(html, block->rows); break;
    case BLOCK_EXERCISE: append_exercise(html, block->exercise); break;
    case BLOCK_SCREEN: append_screen(site, html, block); break;
    }
}

static cmark_node *replace_block(Site *site, const Lesson *lesson, cmark_node *node) {
    g_autoptr(Block) block = block_new(lesson, node, site->diagnostics);
    g_autoptr(GString) html = g_string_new(NULL);
    append_block(site, html, block);
    return html_replace_node(node, html->str);
}

/* The address that a link or an image has on the site. An image from the web would need a network.
 */
static char *relink(Site *site, const Lesson *lesson, cmark_node *node) {
    g_autofree char *target = NULL;
    LinkKind kind = lesson_follow(lesson, cmark_node_get_url(node), &target);
    if (kind == LINK_FILE) {
        g_autofree char *within = path_within(site->course->folder, target);
        g_autofree char *name = g_build_filename("files", within, NULL);
        g_autoptr(GBytes) bytes = within ? files_read(site->course->files, target, NULL) : NULL;
        g_autofree char *escaped = g_uri_escape_string(name, "/", FALSE);
        if (bytes)
            write_file(site, name, bytes);
        return g_strconcat("../", escaped, NULL);
    }
    if (kind != LINK_BROKEN && cmark_node_get_type(node) == CMARK_NODE_LINK)
        return g_strconcat(target, kind == LINK_LESSON ? ".html" : "", NULL);
    lesson_refuse_link(lesson, node, site->diagnostics);
    return g_strdup("");
}

static void append_neighbours(GString *html, const Lesson *lesson) {
    const GPtrArray *lessons = lesson->course->lessons;
    const Lesson *before = lesson->number > 1 ? lessons->pdata[lesson->number - 2] : NULL;
    const Lesson *after =
        lesson->number < (int)lessons->len ? lessons->pdata[lesson->number] : NULL;
    g_string_append(html, "<nav><span>");
    if (before)
        html_append(html, "<a href=\"%s.html\" rel=\"prev\">← %s</a>", before->id, before->title);
    g_string_append(html, "</span>");
    if (after)
        html_append(html, "<a href=\"%s.html\" rel=\"next\">%s →</a>", after->id, after->title);
    g_string_append(html, "</nav>\n");
}

static void write_lesson(Site *site, const Lesson *lesson) {
    g_autoptr(cmark_node) root = lesson_parse(lesson);
    for (cmark_node *node = NULL; (node = markdown_next(root, node, CMARK_NODE_NONE));) {
        if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK) {
            node = replace_block(site, lesson, node);
        } else if (cmark_node_get_url(node)) {
            g_autofree char *url = relink(site, lesson, node);
            cmark_node_set_url(node, url);
        }
    }
    g_autofree char *rendered = cmark_render_html(root, CMARK_OPT_DEFAULT);
    g_autofree char *place =
        g_strdup_printf(_("Lesson %d of %u"), lesson->number, site->course->lessons->len);
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html,
                "<nav><a href=\"../index.html\">%s</a><span class=\"faint\">%s</span></nav>\n",
                site->course->title, place);
    g_string_append_printf(html, "<main>\n%s</main>\n", rendered);
    append_neighbours(html, lesson);
    g_autofree char *name = g_strconcat("lessons/", lesson->id, ".html", NULL);
    write_page(site, name, lesson->title, html);
}

static void write_reference(Site *site) {
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html, "<nav><a href=\"index.html\">%s</a></nav>\n<main>\n<h1>%s</h1>\n",
                site->course->title, _("Reference"));
    size_t count;
    const Reference *entries = reference_all(&count);
    for (size_t i = 0; i < count; i++) {
        html_append(html, "<h3 id=\"%s\"><code>%s</code> %s</h3>\n", entries[i].name,
                    entries[i].name, reference_title(&entries[i]));
        if (entries[i].address)
            html_append(html, "<p class=\"faint\">$%04X</p>\n", entries[i].address);
        g_autofree char *text = reference_describe(&entries[i], TRUE);
        html_append_markdown(html, text);
    }
    g_string_append(html, "</main>\n");
    write_page(site, "reference.html", _("Reference"), html);
}

static void write_index(Site *site) {
    const Course *course = site->course;
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html, "<main>\n<h1>%s</h1>\n", course->title);
    const char *part = NULL;
    for (guint i = 0; i < course->lessons->len; i++) {
        const Lesson *lesson = course->lessons->pdata[i];
        if (g_strcmp0(part, lesson->part) != 0) {
            g_string_append(html, part ? "</ol>\n" : "");
            part = lesson->part;
            if (*part)
                html_append(html, "<h2>%s</h2>\n", part);
            html_append(html, "<ol start=\"%d\">\n", lesson->number);
        }
        html_append(html, "<li><a href=\"lessons/%s.html\">%s</a></li>\n", lesson->id,
                    lesson->title);
    }
    html_append(html, "</ol>\n</main>\n<nav><a href=\"reference.html\">%s</a></nav>\n",
                _("Reference"));
    write_page(site, "index.html", course->title, html);
}

bool site_export(const Course *course, const char *folder, Diagnostics *diagnostics,
                 GError **error) {
    Site site = {course, folder, diagnostics};
    g_autofree char *lessons = g_build_filename(folder, "lessons", NULL);
    folder_make(lessons, &site.error);
    write_index(&site);
    write_reference(&site);
    for (guint i = 0; i < course->lessons->len; i++)
        write_lesson(&site, course->lessons->pdata[i]);
    if (site.error)
        g_propagate_error(error, site.error);
    return !site.error;
}
