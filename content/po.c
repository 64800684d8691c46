#include "content/po.h"

#include "engine/base/text.h"

#include <errno.h>
#include <gettext-po.h>
#include <glib/gi18n-lib.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

/* libgettextpo keeps its state in globals, gives its handlers no data, and does not let them return
 * from a fatal error. */
static struct {
    GMutex turn;
    jmp_buf escape;
    char *complaint; /* the first */
    int line;
} po;

static void complain(int severity, G_GNUC_UNUSED po_message_t message,
                     G_GNUC_UNUSED const char *file, size_t line, G_GNUC_UNUSED size_t column,
                     G_GNUC_UNUSED int multiline, const char *text) {
    if (severity != PO_SEVERITY_WARNING && !po.complaint) {
        po.complaint = g_strdup(text);
        po.line = MAX((int)line, 0);
    }
    if (severity == PO_SEVERITY_FATAL_ERROR)
        longjmp(po.escape, 1);
}

static void complain_of_two(int severity, po_message_t message, const char *file, size_t line,
                            size_t column, int multiline, const char *text,
                            G_GNUC_UNUSED po_message_t other, G_GNUC_UNUSED const char *other_file,
                            G_GNUC_UNUSED size_t other_line, G_GNUC_UNUSED size_t other_column,
                            G_GNUC_UNUSED int other_multiline,
                            G_GNUC_UNUSED const char *other_text) {
    complain(severity, message, file, line, column, multiline, text);
}

static const struct po_xerror_handler handler = {complain, complain_of_two};

static po_file_t read_po(const char *path) {
    if (setjmp(po.escape))
        return NULL;
    return po_file_read(path, &handler);
}

static bool write_po(po_file_t file, const char *path) {
    if (setjmp(po.escape))
        return false;
    return po_file_write(file, path, &handler) != NULL;
}

/* The library reads only by name, and takes a byte-order mark for a mistake. */
static po_file_t read_bytes(GBytes *bytes) {
    g_autofree char *text = text_from_bytes(bytes);
    int memory = memfd_create("po", MFD_CLOEXEC);
    if (memory < 0)
        return NULL;
    g_autofree char *name = g_strdup_printf("/proc/self/fd/%d", memory);
    po_file_t file = write(memory, text, strlen(text)) >= 0 ? read_po(name) : NULL;
    close(memory);
    return file;
}

GHashTable *po_parse(const char *path, GBytes *bytes, Diagnostics *diagnostics) {
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&po.turn);
    po_file_t file = read_bytes(bytes);
    g_autofree char *complaint = g_steal_pointer(&po.complaint);
    if (!file || complaint)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "bad-translation", (Span){path, po.line},
                        _("this is not a PO file: %s"), complaint ? complaint : g_strerror(errno));
    if (!file)
        return NULL;
    GHashTable *catalogue = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    po_message_iterator_t messages = po_message_iterator(file, NULL);
    for (po_message_t message; (message = po_next_message(messages));)
        if (*po_message_msgid(message) && *po_message_msgstr(message) &&
            !po_message_is_fuzzy(message) && !po_message_is_obsolete(message))
            g_hash_table_insert(catalogue, g_strdup(po_message_msgid(message)),
                                g_utf8_make_valid(po_message_msgstr(message), -1));
    po_message_iterator_free(messages);
    po_file_free(file);
    return catalogue;
}

static po_message_t add_message(po_message_iterator_t end, const char *text,
                                const char *translated) {
    po_message_t message = po_message_create();
    po_message_set_msgid(message, text);
    po_message_set_msgstr(message, translated);
    po_message_insert(end, message);
    return message;
}

bool po_write_template(const GArray *messages, const char *path, GError **error) {
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&po.turn);
    po_file_t file = po_file_create();
    po_message_iterator_t end = po_message_iterator(file, NULL);
    add_message(end, "", "Content-Type: text/plain; charset=UTF-8\n");
    for (guint i = 0; i < messages->len; i++) {
        const PoMessage *message = &g_array_index(messages, PoMessage, i);
        po_message_add_filepos(add_message(end, message->text, ""), message->file, message->line);
    }
    po_message_iterator_free(end);
    bool written = write_po(file, path);
    g_autofree char *complaint = g_steal_pointer(&po.complaint);
    if (!written)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s", complaint);
    po_file_free(file);
    return written;
}
