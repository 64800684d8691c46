/* Single widgets in a window of the test's own, for what cannot be seen from outside the program:
 * how text is laid out and drawn, and when things are freed. */
#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/editor/editor.h"
#include "app/gui/lesson/document_view.h"
#include "app/gui/lesson/inset.h"
#include "tests/gui/display.h"
#include "tests/support/support.h"

static void raise_flag(bool *flag) {
    *flag = true;
}

/* Until a frame has been drawn and nothing is left to do. */
static void settle(GtkWidget *widget) {
    for (int frame = 0; frame < 3; frame++) {
        bool drawn = false;
        GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
        gulong handler =
            g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &drawn);
        gtk_widget_queue_draw(widget);
        while (!drawn || g_main_context_pending(NULL))
            g_main_context_iteration(NULL, !drawn);
        g_signal_handler_disconnect(clock, handler);
    }
}

static GtkWindow *show(void *child) {
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", child, "default-width", 600,
                                     "default-height", 600, NULL);
    gtk_window_present(window);
    settle(child);
    return window;
}

/* What a text view draws now, as text. The caller frees it. */
static char *drawing_of(GtkWidget *view) {
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(view)->snapshot(view, snapshot);
    GskRenderNode *node = gtk_snapshot_free_to_node(snapshot);
    g_autoptr(GBytes) text = gsk_render_node_serialize(node);
    gsk_render_node_unref(node);
    return g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

/* Makes the view forget how it drew a line, as it does for one that is scrolled past. */
static void forget_line(GtkTextBuffer *text, GtkTextTag *tag, int line) {
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line(text, &start, line);
    gtk_text_buffer_get_iter_at_line_offset(text, &end, line, 1);
    gtk_text_buffer_apply_tag(text, tag, &start, &end);
    gtk_text_buffer_remove_tag(text, tag, &start, &end);
}

static void test_lines_keep_their_style(void) {
    GtkWidget *view = g_object_new(ZP_TYPE_DOCUMENT_VIEW, NULL);
    GtkWindow *window = show(view);
    GtkTextBuffer *text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    zp_document_view_show_text(ZP_DOCUMENT_VIEW(view),
                               "0\n\n1\n\n# 2\n\n3\n\n4\n\n5\n\n6\n\n```\n7\n8\n9\n10\n11\n```\n");
    while (gtk_text_buffer_get_line_count(text) < 13)
        g_main_context_iteration(NULL, TRUE);
    settle(view);
    GtkTextTag *tag = gtk_text_buffer_create_tag(text, NULL, "foreground", "red", NULL);
    g_autofree char *first = drawing_of(view);
    for (int line = 3; line < 12; line++) {
        forget_line(text, tag, 2);
        forget_line(text, tag, line);
        g_autofree char *again = drawing_of(view);
        g_assert_cmpstr(again, ==, first);
    }
    gtk_window_destroy(window);
}

static int count_insets(GtkTextView *view) {
    int count = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(view)); child;
         child = gtk_widget_get_next_sibling(child))
        count += ZP_IS_INSET(child);
    return count;
}

static void assert_lines_hold_their_cards(GtkTextView *view) {
    GtkTextIter place;
    gtk_text_buffer_get_start_iter(gtk_text_view_get_buffer(view), &place);
    while (gtk_text_iter_forward_char(&place)) {
        GtkTextChildAnchor *anchor = gtk_text_iter_get_child_anchor(&place);
        if (!anchor)
            continue;
        guint count;
        int height;
        g_autofree GtkWidget **insets = gtk_text_child_anchor_get_widgets(anchor, &count);
        gtk_text_view_get_line_yrange(view, &place, NULL, &height);
        g_assert_cmpint(height, >=, gtk_widget_get_height(insets[0]));
    }
}

static void test_text_clears_cards_that_grow(void) {
    Setup setup = {.data_dir = (char *)support_folder(),
                   .course = (char *)support_source("tests/gui/course")};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = workspace_load_course(&setup, diagnostics);
    g_autoptr(ZpSession) session = zp_session_open(&setup, course, NULL);
    GtkTextView *view = g_object_new(ZP_TYPE_DOCUMENT_VIEW, NULL);
    GtkWindow *window = show(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL));
    zp_document_view_show_lesson(ZP_DOCUMENT_VIEW(view), session, course->lessons->pdata[0], 0);
    while (count_insets(view) < 7)
        g_main_context_iteration(NULL, TRUE);
    jobs_finish();
    settle(GTK_WIDGET(view));
    assert_lines_hold_their_cards(view);
    gtk_window_destroy(window);
}

static void test_breakpoints(void) {
    ZpEditor *editor = g_object_new(ZP_TYPE_EDITOR, NULL);
    GtkWindow *window = show(editor);
    const int wanted[] = {1, 3, 4};
    zp_editor_load(editor, "a.s", "nop\nnop\nnop\nnop");
    zp_editor_set_current_line(editor, 2);
    for (size_t i = G_N_ELEMENTS(wanted); i--;)
        zp_editor_set_breakpoint(editor, wanted[i], true);
    g_autoptr(GArray) lines = zp_editor_dup_breakpoints(editor);
    g_assert_cmpmem(lines->data, lines->len * sizeof(int), wanted, sizeof wanted);
    gtk_window_destroy(window);
}

static void test_return_lines_up(void) {
    static const char *const samples[][2] = {
        {"lda #1", "    lda #1\n    "},
        {"    nop\n    done:", "    nop\ndone:\n    "},
        {"        up: nop", "up:     nop\n        "},
        {"        : nop", ":       nop\n        "},
        {"    player_y: .res 1", "player_y: .res 1\n          "},
        {"    bne :+", "    bne :+\n    "},
        {"    size := 3", "    size := 3\n    "},
    };
    g_autoptr(ZpEditor) editor = g_object_ref_sink(g_object_new(ZP_TYPE_EDITOR, NULL));
    GtkSourceView *view = zp_editor_get_view(editor);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        GtkTextIter end;
        g_autofree char *typed = g_strconcat(samples[i][0], "\n", NULL);
        zp_editor_load(editor, "a.s", typed);
        gtk_text_buffer_get_end_iter(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), &end);
        gtk_source_indenter_indent(gtk_source_view_get_indenter(view), view, &end);
        g_autofree char *text = zp_editor_dup_text(editor);
        g_assert_cmpstr(text, ==, samples[i][1]);
    }
}

static void test_editor_is_freed(void) {
    ZpEditor *editor = g_object_new(ZP_TYPE_EDITOR, NULL);
    GtkWindow *window = show(editor);
    GObject *view = G_OBJECT(zp_editor_get_view(editor));
    zp_editor_load(editor, "a.s", "lda #1");
    zp_editor_go_to(editor, 1, 0);
    settle(GTK_WIDGET(editor));
    g_object_add_weak_pointer(view, (void **)&view);
    gtk_window_set_child(window, NULL);
    settle(GTK_WIDGET(window));
    g_assert_null(view);
    gtk_window_destroy(window);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    /* GTK warns of many things that are not this program's. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    display_start();
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    adw_init();
    gtk_source_init();
    appearance_init();
    g_test_add_func("/widgets/lines-keep-their-style", test_lines_keep_their_style);
    g_test_add_func("/widgets/text-clears-cards-that-grow", test_text_clears_cards_that_grow);
    g_test_add_func("/widgets/breakpoints", test_breakpoints);
    g_test_add_func("/widgets/return-lines-up", test_return_lines_up);
    g_test_add_func("/widgets/editor-is-freed", test_editor_is_freed);
    int status = g_test_run();
    display_stop();
    return status;
}
