#include "content/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n-lib.h>

enum { MOST_ENTRIES = 100000 };

typedef struct archive ArchiveReader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveReader, archive_read_free)

static void entry_free(void *data) {
    ZipEntry *entry = data;
    g_free(entry->path);
    g_bytes_unref(entry->bytes);
    g_free(entry->refusal);
    g_free(entry);
}

GPtrArray *zip_entries_new(void) {
    return g_ptr_array_new_with_free_func(entry_free);
}

ZipEntry *zip_entries_add(GPtrArray *entries, const char *path, GBytes *bytes) {
    ZipEntry *entry = g_new(ZipEntry, 1);
    *entry = (ZipEntry){g_strdelimit(g_utf8_make_valid(path, -1), "\\", '/'),
                        bytes ? g_bytes_ref(bytes) : NULL};
    g_ptr_array_add(entries, entry);
    return entry;
}

static gboolean starts_with(GBytes *bytes, const char *start) {
    return g_bytes_get_size(bytes) >= strlen(start) &&
           memcmp(g_bytes_get_data(bytes, NULL), start, strlen(start)) == 0;
}

gboolean zip_has_signature(GBytes *bytes) {
    return starts_with(bytes, "PK\3\4") || starts_with(bytes, "PK\5\6");
}

static gboolean leads_out(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return !*path || *path == '/' || g_strv_contains((const char **)parts, "..");
}

/* libarchive does not always have words for a failure. */
static const char *trouble_of(ArchiveReader *reader) {
    const char *words = archive_error_string(reader);
    return words ? words : g_strerror(EBADMSG);
}

/* The size in a header may lie, so the bytes are counted as they come, refused ones too. */
static void read_data(ArchiveReader *reader, ZipEntry *entry, size_t file_limit, size_t *room) {
    g_autoptr(GByteArray) data = g_byte_array_new();
    guint8 block[1 << 14];
    la_ssize_t count;
    size_t limit = MIN(file_limit, *room);
    while ((count = archive_read_data(reader, block, sizeof block)) > 0 &&
           data->len + (size_t)count <= limit)
        g_byte_array_append(data, block, count);
    g_autofree char *size = g_format_size_full(file_limit, G_FORMAT_SIZE_IEC_UNITS);
    *room -= data->len;
    if (count < 0)
        entry->refusal = g_strdup_printf(_("it cannot be unpacked: %s"), trouble_of(reader));
    else if (count && limit == file_limit)
        entry->refusal = g_strdup_printf(_("it is larger than the limit of %s"), size);
    else if (count)
        entry->refusal = g_strdup(_("the zip unpacks to more than its limit"));
    else
        entry->bytes = g_byte_array_free_to_bytes(g_steal_pointer(&data));
}

GPtrArray *zip_read(GBytes *zip, const char *name, size_t file_limit, size_t total_limit,
                    GError **error) {
    g_autoptr(ArchiveReader) reader = archive_read_new();
    g_autoptr(GPtrArray) entries = zip_entries_new();
    archive_read_support_format_zip_seekable(reader);
    int status =
        archive_read_open_memory(reader, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip));
    struct archive_entry *header;
    while (status >= ARCHIVE_WARN && entries->len <= MOST_ENTRIES &&
           (status = archive_read_next_header(reader, &header)) >= ARCHIVE_WARN) {
        if (status == ARCHIVE_EOF)
            return g_steal_pointer(&entries);
        if (archive_entry_filetype(header) == AE_IFDIR)
            continue;
        const char *path = archive_entry_pathname(header);
        ZipEntry *entry = zip_entries_add(entries, path ? path : "", NULL);
        entry->modified = archive_entry_mtime(header);
        if (archive_entry_filetype(header) != AE_IFREG)
            entry->refusal = g_strdup(_("it is a link, not a file"));
        else if (leads_out(entry->path))
            entry->refusal = g_strdup(_("its path leads out of the zip"));
        else
            read_data(reader, entry, file_limit, &total_limit);
    }
    if (entries->len > MOST_ENTRIES)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    _("%s has more files than the limit of %d"), name, MOST_ENTRIES);
    else
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _("%s is not a whole zip file: %s"),
                    name, trouble_of(reader));
    return NULL;
}

static la_ssize_t append(G_GNUC_UNUSED struct archive *writer, void *zip, const void *data,
                         size_t size) {
    g_byte_array_append(zip, data, size);
    return (la_ssize_t)size;
}

GBytes *zip_write(const GPtrArray *entries) {
    GByteArray *zip = g_byte_array_new();
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open(writer, zip, NULL, append, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        size_t size;
        const void *data = g_bytes_get_data(entry->bytes, &size);
        struct archive_entry *header = archive_entry_new();
        archive_entry_set_pathname_utf8(header, entry->path);
        archive_entry_set_mode(header, AE_IFREG | (starts_with(entry->bytes, "#!") ? 0755 : 0644));
        archive_entry_set_size(header, (la_int64_t)size);
        if (entry->modified)
            archive_entry_set_mtime(header, entry->modified, 0);
        archive_write_header(writer, header);
        archive_write_data(writer, data, size);
        archive_entry_free(header);
    }
    archive_write_free(writer);
    return g_byte_array_free_to_bytes(zip);
}
