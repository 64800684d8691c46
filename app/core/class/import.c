#include "app/core/class/import.h"

#include "app/core/class/arrivals.h"
#include "app/core/class/changes.h"
#include "app/core/class/handing_in.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { SOURCE_LIMIT = 1 << 20, FILES_AT_A_TIME = 200, MOST_INCLUDES = 100 };

typedef struct {
    const Class *class;
    const ImportOptions *options;
    Identifier *identifier;
    GStringChunk *strings;
    GRegex *quoted, *document, *resubmission;
    GArray *deliveries;
} Import;

static const char *keep(Import *import, char *text) {
    g_autofree char *taken = text;
    return g_string_chunk_insert_const(import->strings, taken);
}

static void delivery_clear(void *data) {
    g_ptr_array_unref(((Delivery *)data)->answers);
}

/* The result lasts until the next call. */
static Delivery *deliver(Import *import, const Arrival *arrival) {
    Delivery delivery = {arrival->file, arrival->name,
                         g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free)};
    g_array_append_val(import->deliveries, delivery);
    return &g_array_index(import->deliveries, Delivery, import->deliveries->len - 1);
}

/* The generator's variants of a course have its id, and a hash of their seed. */
static bool is_variant(const char *one, const char *other) {
    g_auto(GStrv) first = g_regex_split_simple("-[0-9a-f]{8}$", one, 0, 0);
    g_auto(GStrv) second = g_regex_split_simple("-[0-9a-f]{8}$", other, 0, 0);
    return g_strcmp0(*first, *second) == 0;
}

/* Moves the answers that can be graded, and returns why the others cannot, or NULL. */
static char *take_answers(Import *import, HandIn *hand_in, GPtrArray *taken) {
    const Course *course = import->class->course;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    char *reason = NULL;
    gsize length;
    g_autofree Attempt **answers = (Attempt **)g_ptr_array_steal(hand_in->answers, &length);
    for (gsize i = 0; i < length; i++) {
        g_autoptr(Attempt) answer = answers[i];
        const Exercise *exercise = course_exercise(course, answer->exercise);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, exercise)) + 1;
        g_hash_table_insert(counts, (void *)exercise, GINT_TO_POINTER(count));
        answer->made_at = MAX(answer->made_at, 1);
        const char *refusal =
            !exercise ? _("it answers \"%s\", which the course does not have")
            : exercise->kind != EXERCISE_WRITE && !g_str_equal(hand_in->course, course->id)
                ? _("it answers another variant's \"%s\"; only what was written from nothing is graded here")
            : count > HAND_IN_MOST_ANSWERS
                ? _("it has too many answers to \"%s\"; the first ones were graded")
                : NULL;
        if (import->options->parts && !parts_have(import->options->parts, answer->exercise))
            continue;
        if (!refusal)
            g_ptr_array_add(taken, g_steal_pointer(&answer));
        else if (!reason)
            reason = g_strdup_printf(refusal, answer->exercise);
    }
    return reason;
}

static void import_hand_in(Import *import, Arrival arrival) {
    g_autoptr(GError) error = NULL;
    g_autofree char *base = g_path_get_basename(arrival.name);
    g_autoptr(HandIn) hand_in = hand_in_from_bytes(arrival.bytes, base, &error);
    const char *course = import->class->course->id;
    FileRecord *file = &arrival.file;
    if (!hand_in)
        file->reason = keep(import, g_strdup(error->message));
    else if (!is_variant(hand_in->course, course))
        file->reason = keep(import, g_strdup_printf(_("it is for the course \"%s\", not \"%s\""),
                                                    hand_in->course, course));
    else if (!hand_in->answers->len)
        file->reason = _("it has no answers");
    if (!hand_in || file->reason) {
        deliver(import, &arrival);
        return;
    }
    if (!file->sender.from_lms && !import->options->student &&
        (*hand_in->student_id || *hand_in->student_name))
        file->sender = (Sender){keep(import, g_strdup(hand_in->student_id)),
                                keep(import, g_strdup(hand_in->student_name))};
    file->handed_at = hand_in->made_at;
    arrival.name = keep(import, g_strdup_printf("%" G_GINT64_FORMAT, hand_in->made_at));
    char *left_out = take_answers(import, hand_in, deliver(import, &arrival)->answers);
    if (left_out) {
        arrival.name = file->reason = keep(import, left_out);
        deliver(import, &arrival);
    }
}

/* Why a file cannot be source, or NULL. */
static const char *why_not_source(const Import *import, const Arrival *arrival) {
    size_t size;
    const char *data = g_bytes_get_data(arrival->bytes, &size);
    if (!size)
        return _("it is empty");
    if (g_regex_match(import->document, arrival->name, 0, NULL))
        return _("it is a document or an online text entry, not a source file");
    if (g_regex_match_simple("\\.(7z|rar|tar|t?gz|bz2|xz)$", arrival->name, G_REGEX_CASELESS, 0))
        return _("it is an archive, but not a zip; unpack it, and import its files");
    if (memchr(data, '\0', size))
        return _("it is not a text file in UTF-8");
    return size > SOURCE_LIMIT ? _("it is larger than the limit of 1 MiB for a source file") : NULL;
}

/* A sender's files, by their paths from "/" in lower case. Canvas flattens folders, and calls a
 * file that is sent again "name-1.inc", so its files also go by their bare names; the last one
 * wins. */
static GHashTable *index_files(const Import *import, const GPtrArray *bundle) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < bundle->len; i++) {
        Arrival *arrival = bundle->pdata[i];
        g_autofree char *name = g_ascii_strdown(arrival->name, -1);
        if (arrival->bytes)
            g_hash_table_insert(index, g_canonicalize_filename(name, "/"), arrival);
        if (!arrival->bytes || arrival->file.timing == TIMING_UNSAID)
            continue;
        g_hash_table_insert(index, g_strdup(name), arrival);
        g_hash_table_insert(index,
                            g_regex_replace_literal(import->resubmission, name, -1, 0, "", 0, NULL),
                            arrival);
    }
    return index;
}

static const Arrival *find_included(GHashTable *index, const char *path) {
    g_autofree char *whole = g_ascii_strdown(path, -1), *base = g_path_get_basename(whole);
    const Arrival *found = g_hash_table_lookup(index, whole);
    return found ? found : g_hash_table_lookup(index, base);
}

/* One source, and the sender's other files that it may include: any that it names in quotes. */
typedef struct {
    const Arrival *arrival;
    GHashTable *index; /* of the sender's files */
    Attempt *work;
    GString *text;        /* its own, and then theirs */
    GHashTable *included; /* the set of Arrivals that any of the bundle's sources names */
} Source;

/* `folder` is the including file's, from the answer's. */
static void add_includes(const Import *import, Source *source, const char *text,
                         const char *folder) {
    g_autofree char *own = g_canonicalize_filename(source->arrival->name, "/");
    g_autofree char *own_folder = g_path_get_dirname(own);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(import->quoted, text, 0, &match);
    for (int tried = 0; g_match_info_matches(match) && tried < MOST_INCLUDES &&
                        g_hash_table_size(source->work->files) < MOST_INCLUDES;
         g_match_info_next(match, NULL), tried++) {
        g_autofree char *named = g_strdelimit(g_match_info_fetch(match, 1), "\\", '/');
        g_autofree char *name = g_build_filename(folder, named, NULL);
        g_autofree char *path = g_canonicalize_filename(name, own_folder);
        const Arrival *other = find_included(source->index, path);
        if (!other || other == source->arrival ||
            !g_hash_table_insert(source->work->files, g_strdup(name), g_bytes_ref(other->bytes)))
            continue;
        g_hash_table_add(source->included, (void *)other);
        if (why_not_source(import, other) || source->text->len > SOURCE_LIMIT)
            continue;
        g_autofree char *inner = text_from_bytes(other->bytes);
        g_autofree char *inner_folder = g_path_get_dirname(name);
        g_string_append_printf(source->text, "\n%s", inner);
        add_includes(import, source, inner, g_str_equal(inner_folder, ".") ? "" : inner_folder);
    }
}

static void add_answer(Delivery *delivery, const Attempt *work, const char *exercise) {
    Attempt *answer = attempt_new(exercise, work->source);
    answer->made_at = 0;
    g_hash_table_unref(answer->files);
    answer->files = g_hash_table_ref(work->files);
    g_ptr_array_add(delivery->answers, answer);
}

/* A file that another includes is a part of that one, unless it has a routine of its own. */
static void import_source(Import *import, const Source *source) {
    const Arrival *arrival = source->arrival;
    const Exercise *named = import->options->exercise;
    bool is_part = g_hash_table_contains(source->included, arrival);
    g_autofree char *stem = file_stem(arrival->name), *reason = NULL;
    g_autoptr(GPtrArray) exercises = identify(import->identifier, source->text->str, stem, &reason);
    if (is_part && (named || !exercises->len))
        return;
    Delivery *delivery = deliver(import, arrival);
    for (guint i = 0; !named && i < exercises->len; i++)
        add_answer(delivery, source->work, ((const Exercise *)exercises->pdata[i])->id);
    if (!delivery->answers->len)
        add_answer(delivery, source->work, named ? named->id : "");
    if (!named && reason)
        delivery->file.reason = keep(import, g_steal_pointer(&reason));
}

static bool is_hand_in(const Arrival *arrival) {
    return hand_in_has_signature(arrival->bytes) || g_str_has_suffix(arrival->name, HAND_IN_SUFFIX);
}

/* The files of one sender. */
static void import_bundle(Import *import, const GPtrArray *bundle) {
    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) index = index_files(import, bundle);
    g_autofree Source *sources = g_new0(Source, bundle->len);
    for (guint i = 0; i < bundle->len; i++) {
        const Arrival *arrival = bundle->pdata[i];
        if (!arrival->bytes || is_hand_in(arrival) || why_not_source(import, arrival))
            continue;
        g_autofree char *text = text_from_bytes(arrival->bytes);
        sources[i] =
            (Source){arrival, index, attempt_new("", arrival->bytes), g_string_new(text), included};
        add_includes(import, &sources[i], text, "");
    }
    for (guint i = 0; i < bundle->len; i++) {
        const Arrival *arrival = bundle->pdata[i];
        if (sources[i].work) {
            import_source(import, &sources[i]);
            attempt_free(sources[i].work);
            g_string_free(sources[i].text, TRUE);
        } else if (!arrival->bytes) {
            deliver(import, arrival);
        } else if (is_hand_in(arrival)) {
            import_hand_in(import, *arrival);
        } else if (!g_hash_table_contains(included, arrival)) {
            deliver(import, arrival)->file.reason = why_not_source(import, arrival);
        }
    }
}

/* Arrays of Arrival, one for each sender, and one for each file that has none. */
static GPtrArray *bundle_up(const Arrivals *arrivals, const char *student) {
    GPtrArray *bundles = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) senders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < arrivals->list->len; i++) {
        Arrival *arrival = &g_array_index(arrivals->list, Arrival, i);
        Sender *sender = &arrival->file.sender;
        if (student)
            *sender = (Sender){"", student};
        char *key =
            *sender->id
                ? g_strconcat("id ", sender->id, NULL)
                : g_strconcat("name ", *sender->name ? sender->name : arrival->file.path, NULL);
        GPtrArray *bundle = g_hash_table_lookup(senders, key);
        if (!bundle)
            g_ptr_array_add(bundles, bundle = g_ptr_array_new());
        g_hash_table_insert(senders, key, bundle);
        g_ptr_array_add(bundle, arrival);
    }
    return bundles;
}

bool class_import(Class *class, const ImportOptions *options, const Progress *progress,
                  ImportCounts *counts, GError **error) {
    g_autoptr(Identifier) identifier = identifier_new(class->course);
    g_autoptr(Arrivals) arrivals = arrivals_gather(options->paths, class->path, identifier, error);
    if (!arrivals)
        return false;
    g_autoptr(GRegex) quoted = g_regex_new("\"([^\"\n]{1,200})\"", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) document = g_regex_new("\\.(html?|pdf|docx?|odt|rtf|pages|md|csv|png|jpe?g)$",
                                             G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) resubmission = g_regex_new("-\\d+(?=\\.\\w+$)", 0, 0, NULL);
    g_autoptr(GArray) deliveries = g_array_new(FALSE, FALSE, sizeof(Delivery));
    g_array_set_clear_func(deliveries, delivery_clear);
    Import import = {class,  options,  identifier,   arrivals->strings,
                     quoted, document, resubmission, deliveries};
    g_autoptr(GPtrArray) bundles = bundle_up(arrivals, options->student);
    *counts = (ImportCounts){0};
    for (guint i = 0; i < bundles->len && !(progress->cancel && *progress->cancel); i++) {
        import_bundle(&import, bundles->pdata[i]);
        if (deliveries->len < FILES_AT_A_TIME && i + 1 < bundles->len)
            continue;
        counts->files += (int)deliveries->len;
        if (!gradebook_add_files(class->book, deliveries, &counts->added, error))
            return false;
        g_array_set_size(deliveries, 0);
    }
    return true;
}
