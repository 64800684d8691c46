#include "app/core/class/arrivals.h"

#include "app/core/class/words.h"
#include "content/zip.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

enum { DOWNLOAD_LIMIT = 1 << 30, MOST_ZIP_DEPTH = 2, MOST_FILES_OF_ONE = 1000 };
enum { LIMIT_OF_ONE = 4 * FILES_SIZE_LIMIT, SMALL_FILE = 1 << 20 };

/* Each is matched at any depth. Group 1 is the name, 2 the id, 3 Canvas's flag and 4 the rest. */
static const char moodle_pattern[] =
    "(?:^|/)([^/]*?)_(\\d+)_assignsubmission_()(?:file|onlinetext|[a-z]+)_?/?(.*)$";
static const char canvas_pattern[] =
    "(?:^|/)(?|(?=(?:LATE_)?(anon_([A-Za-z0-9]+))_)(LATE_)?anon_[A-Za-z0-9]+"
    "|([^/]*?)_(?=(?:LATE_|late_)?(\\d+)_)(LATE_|late_)?\\d+)"
    "_(?:\\d+_|(?=(?:text|link)\\.html$))(.+)$";

typedef struct {
    Arrivals *arrivals;
    const Identifier *identifier;
    GRegex *moodle, *canvas;
    size_t room;          /* for all that is unpacked */
    GHashTable *unpacked; /* an LMS's id -> the bytes that its own zips have given */
} Gathering;

static const char *keep(Gathering *gathering, char *text) {
    g_autofree char *taken = text;
    g_autofree char *valid = g_utf8_make_valid(taken ? taken : "", -1);
    return g_string_chunk_insert_const(gathering->arrivals->strings, valid);
}

static bool has_sender(const Arrival *arrival) {
    return *arrival->file.sender.id || *arrival->file.sender.name;
}

/* Where the id starts, or G_MAXINT where the pattern does not match. */
static int id_position(const GRegex *pattern, const char *name, GMatchInfo **match) {
    int position = G_MAXINT;
    if (g_regex_match(pattern, name, 0, match))
        g_match_info_fetch_pos(*match, 2, &position, NULL);
    return position;
}

/* The LMS writes the start of a name and the student the rest, so the first id is the true one.
 * Canvas makes no folders, and inside one "lab_1_2_final.s" is only a student's own name for it. */
static bool read_lms_name(Gathering *gathering, Arrival *arrival) {
    g_autoptr(GMatchInfo) moodle = NULL, canvas = NULL;
    bool may_be_canvas = !strchr(arrival->name, '/') ||
                         g_regex_match_simple("_[[:alnum:]]{3,}_(\\d{4,}_|text\\.|link\\.)[^/]*$",
                                              arrival->name, 0, 0);
    int in_moodle = id_position(gathering->moodle, arrival->name, &moodle);
    int in_canvas =
        may_be_canvas ? id_position(gathering->canvas, arrival->name, &canvas) : G_MAXINT;
    if (MIN(in_moodle, in_canvas) == G_MAXINT)
        return false;
    const char *part[5];
    for (int i = 1; i < 5; i++)
        part[i] = keep(gathering, g_match_info_fetch(in_canvas < in_moodle ? canvas : moodle, i));
    arrival->file.sender = (Sender){part[2], part[1], true};
    if (in_canvas < in_moodle)
        arrival->file.timing = *part[3] ? TIMING_LATE : TIMING_ON_TIME;
    /* An LMS dates its files by the download. */
    arrival->file.handed_at = 0;
    arrival->name = part[4];
    return true;
}

/* The student in "ann" or "ann_move_player"; NULL for "move_player" and "answer". */
static char *student_in(const Gathering *gathering, const char *stem) {
    if (g_regex_match_simple("^(\\.*|answers?|main|solution|starter|src|submissions?|hand-?ins?)$",
                             stem, G_REGEX_CASELESS, 0) ||
        identifier_knows(gathering->identifier, stem))
        return NULL;
    for (const char *at = stem + 1; (at = strpbrk(at, "_-. ")); at++)
        if (identifier_knows(gathering->identifier, at))
            return g_strndup(stem, at - stem);
    return g_strdup(stem);
}

/* The first folder or file on the way that could be a student's name; or else the container's. */
static void read_plain_name(Gathering *gathering, Arrival *arrival, const char *container) {
    char *student = NULL;
    for (const char *part = arrival->name, *end; !student && part; part = end ? end + 1 : NULL) {
        end = strchr(part, '/');
        g_autofree char *stem = end ? g_strndup(part, end - part) : file_stem(part);
        student = student_in(gathering, stem);
        if (student && end)
            arrival->name = end + 1;
    }
    arrival->file.sender.name =
        keep(gathering, student ? student : student_in(gathering, container));
}

/* What an operating system leaves in a folder or a zip. */
static bool is_litter(const char *path) {
    return g_regex_match_simple(
        "(^|/)(__MACOSX/|\\.git/|\\._|(\\.DS_Store|Thumbs\\.db|desktop\\.ini)$)", path, G_REGEX_RAW,
        0);
}

/* The length of "folder/" where a zip is of one folder, and 0 otherwise. */
static size_t wrapper_length(const GPtrArray *entries) {
    const char *first = NULL;
    size_t length = 0;
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        if (is_litter(entry->path))
            continue;
        if (!first)
            length = strcspn(first = entry->path, "/") + 1;
        if (first[length - 1] != '/' || strncmp(first, entry->path, length) != 0)
            return 0;
    }
    return length;
}

static void take(Gathering *gathering, Arrival arrival, const char *container, int depth);

static void add(Gathering *gathering, Arrival arrival, const char *refusal) {
    arrival.file.reason = refusal ? keep(gathering, g_strdup(refusal)) : NULL;
    arrival.bytes = refusal ? NULL : g_bytes_ref(arrival.bytes);
    g_array_append_val(gathering->arrivals->list, arrival);
}

/* Small files get their turn first, so that one student's huge ones cannot use up the room. */
static GPtrArray *unpack(const Gathering *gathering, const Arrival *zip, const char *name,
                         GError **error) {
    size_t used = GPOINTER_TO_SIZE(g_hash_table_lookup(gathering->unpacked, zip->file.sender.id));
    size_t room =
        zip->file.sender.from_lms ? MIN(LIMIT_OF_ONE - used, gathering->room) : gathering->room;
    GPtrArray *entries = zip_read(zip->bytes, name, SMALL_FILE, room, error);
    g_autoptr(GPtrArray) again = NULL;
    for (guint i = 0; entries && i < entries->len; i++) {
        if (((ZipEntry *)entries->pdata[i])->bytes)
            continue;
        again = again ? again : zip_read(zip->bytes, name, FILES_SIZE_LIMIT, room, NULL);
        if (!again || again->len != entries->len)
            break;
        void *refused = entries->pdata[i];
        entries->pdata[i] = again->pdata[i];
        again->pdata[i] = refused;
    }
    return entries;
}

static void count_unpacked(Gathering *gathering, const Sender *sender, size_t size) {
    size_t used = GPOINTER_TO_SIZE(g_hash_table_lookup(gathering->unpacked, sender->id));
    g_hash_table_insert(gathering->unpacked, (char *)sender->id,
                        GSIZE_TO_POINTER(MIN(used + size, LIMIT_OF_ONE)));
    gathering->room -= MIN(gathering->room, size);
}

/* A zip that is one student's stays theirs, whatever the files in it are called. */
static void take_zip(Gathering *gathering, Arrival zip, int depth) {
    g_autoptr(GError) error = NULL;
    g_autofree char *base = g_path_get_basename(zip.file.path), *stem = file_stem(base);
    g_autoptr(GPtrArray) entries = unpack(gathering, &zip, base, &error);
    if (!entries || !entries->len ||
        (zip.file.sender.from_lms && entries->len > MOST_FILES_OF_ONE)) {
        add(gathering, zip,
            !entries       ? error->message
            : entries->len ? _("the zip has too many files")
                           : _("the zip is empty"));
        return;
    }
    size_t wrapper = wrapper_length(entries);
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        if (is_litter(entry->path))
            continue;
        Arrival inner = {zip.file, keep(gathering, g_strdup(entry->path)), entry->bytes};
        inner.file.path = keep(gathering, g_strconcat(zip.file.path, "/", entry->path, NULL));
        inner.file.reason = entry->refusal;
        if (!zip.file.sender.from_lms && !read_lms_name(gathering, &inner)) {
            inner.file.handed_at = entry->modified * G_USEC_PER_SEC;
            inner.name += wrapper;
        }
        if (entry->bytes)
            count_unpacked(gathering, &zip.file.sender, g_bytes_get_size(entry->bytes));
        g_autofree char *folder = g_strndup(entry->path, wrapper ? wrapper - 1 : 0);
        take(gathering, inner, wrapper ? folder : stem, depth + 1);
    }
}

/* `container` names the folder or zip that was given, and `arrival.name` is the path from there. */
static void take(Gathering *gathering, Arrival arrival, const char *container, int depth) {
    bool is_zip = !arrival.file.reason && path_has_suffix(arrival.name, ".zip");
    bool is_download = is_zip && !depth && !has_sender(&arrival);
    if (!has_sender(&arrival) && !is_download)
        read_plain_name(gathering, &arrival, container);
    if (is_zip && depth > MOST_ZIP_DEPTH)
        add(gathering, arrival, _("it is inside too many zips"));
    else if (is_zip)
        take_zip(gathering, arrival, depth);
    else
        add(gathering, arrival, arrival.file.reason);
}

/* A download may be far larger than any one file in it, so it is mapped and not read. */
static GBytes *read_disk_file(const char *path, bool is_zip, GError **error) {
    if (!is_zip)
        return file_read(path, error);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, error);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

/* A link that a student left in a folder could lead to a solution, or to another's work. */
static void take_disk_file(Gathering *gathering, const char *path, const char *name,
                           const char *container, bool was_named) {
    Arrival arrival = {{.path = keep(gathering, g_strdup(path)), .sender = {"", ""}},
                       keep(gathering, g_strdup(name))};
    GStatBuf status = {0};
    bool is_file = (was_named ? g_stat(path, &status) : g_lstat(path, &status)) == 0 &&
                   S_ISREG(status.st_mode);
    arrival.file.handed_at = (int64_t)status.st_mtime * G_USEC_PER_SEC;
    read_lms_name(gathering, &arrival);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes =
        is_file ? read_disk_file(path, path_has_suffix(path, ".zip"), &error) : NULL;
    arrival.bytes = bytes;
    arrival.file.reason = bytes ? NULL : error ? error->message : _("it is a link, not a file");
    /* A browser may save a download under any name. */
    if (bytes && was_named && !has_sender(&arrival) && zip_has_signature(bytes))
        take_zip(gathering, arrival, 0);
    else
        take(gathering, arrival, container, !was_named);
}

static void take_path(Gathering *gathering, const char *path, const char *book) {
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *container = g_filename_display_basename(folder);
    g_autofree char *own = g_canonicalize_filename(book, NULL);
    g_autoptr(GPtrArray) files = is_folder ? folder_walk(path) : g_ptr_array_new();
    if (!is_folder)
        g_ptr_array_add(files, (char *)path);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(files->pdata[i], NULL);
        g_autofree char *name = path_within(folder, files->pdata[i]);
        g_autofree char *with_folder = g_build_filename(container, name, NULL);
        if (!g_str_equal(whole, own) && !is_litter(name))
            take_disk_file(gathering, files->pdata[i],
                           strstr(container, "_assignsubmission_") ? with_folder : name, container,
                           !is_folder);
    }
}

Arrivals *arrivals_gather(const char *const *paths, const char *book, const Identifier *identifier,
                          GError **error) {
    for (const char *const *path = paths; *path; path++)
        if (!g_file_test(*path, G_FILE_TEST_EXISTS)) {
            class_fail(error, CLASS_ERROR_USAGE, _("there is no file or folder %s"), *path);
            return NULL;
        }
    Arrivals *arrivals = g_new(Arrivals, 1);
    *arrivals = (Arrivals){g_array_new(FALSE, FALSE, sizeof(Arrival)), g_string_chunk_new(4096)};
    g_autoptr(GRegex) moodle = g_regex_new(moodle_pattern, 0, 0, NULL);
    g_autoptr(GRegex) canvas = g_regex_new(canvas_pattern, 0, 0, NULL);
    g_autoptr(GHashTable) unpacked = g_hash_table_new(g_str_hash, g_str_equal);
    Gathering gathering = {arrivals, identifier, moodle, canvas, DOWNLOAD_LIMIT, unpacked};
    for (; *paths; paths++)
        take_path(&gathering, *paths, book);
    return arrivals;
}

void arrivals_free(Arrivals *arrivals) {
    for (guint i = 0; i < arrivals->list->len; i++)
        g_bytes_unref(g_array_index(arrivals->list, Arrival, i).bytes);
    g_array_unref(arrivals->list);
    g_string_chunk_free(arrivals->strings);
    g_free(arrivals);
}
