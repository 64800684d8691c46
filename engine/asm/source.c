/* The files of a build, and the way from a position back to a line and column. */
#include "engine/asm/build.h"

#include "engine/base/text.h"

enum { LONGEST_QUOTE = 60, WIDEST_COLUMN = 1000, SNIFFED_BYTES = 1024 };

static SourceFile *source_new(Build *build, const char *path) {
    SourceFile *file = BUILD_NEW(build, SourceFile);
    file->path = name_of(build, path)->text;
    pointer_list_add(build, &build->files, file);
    return file;
}

SourceFile *source_from_bytes(Build *build, const char *path, GBytes *bytes) {
    SourceFile *file = source_new(build, path);
    file->bytes = g_bytes_ref(bytes);
    return file;
}

SourceFile *source_built_in(Build *build, const char *path, const char *text) {
    SourceFile *file = source_new(build, build_format(build, "<%s>", path));
    file->bytes = g_bytes_new_static(text, strlen(text));
    file->built_in = true;
    return file;
}

SourceFile *source_read(Build *build, const char *path) {
    Name *name = name_of(build, path);
    if (name->file)
        return name->file;
    build_charge(build, LIMIT_STEPS / 50000); /* which bounds the calls to the reader */
    SourceFile *file = name->file = source_new(build, path);
    const Reader *reader = &build->options->reader;
    char *found = NULL;
    GError *error = NULL;
    file->bytes = reader->read ? reader->read(reader->data, path, &found, &error) : NULL;
    bool absent = !error || error->code == G_FILE_ERROR_NOENT || error->code == G_FILE_ERROR_NOTDIR;
    char *trouble = absent ? NULL : g_strdup(error->message);
    g_clear_error(&error);
    if (trouble)
        file->trouble = build_adopt(build, trouble);
    if (found) {
        file->path = build_adopt(build, found);
        file->forgiven = strcmp(found, path) != 0 && g_ascii_strcasecmp(found, path) == 0;
    }
    if (file->bytes)
        build_account(build, g_bytes_get_size(file->bytes));
    return file;
}

/* A zero byte in a comment does no harm, and real sources have them. */
static bool looks_binary(const char *data, size_t size) {
    if (!memchr(data, '\0', MIN(size, SNIFFED_BYTES)))
        return false;
    bool in_comment = false;
    for (size_t i = 0; i < MIN(size, SNIFFED_BYTES); i++) {
        if (data[i] == '\0' && !in_comment)
            return true;
        in_comment = data[i] == ';' || (in_comment && data[i] != '\n');
    }
    return false;
}

static void refuse_binary(Build *build, const SourceFile *file, Place place) {
    gsize size;
    const char *data = g_bytes_get_data(file->bytes, &size);
    if (size < 4 || !looks_binary(data, size))
        return;
    const char *fix = _("give a text file of ca65 source; .incbin takes in binary data");
    if (!memcmp(data, "\xFF\xFE", 2) || !memcmp(data, "\xFE\xFF", 2))
        fix = _("it is saved as UTF-16: save it again as UTF-8");
    else if (!memcmp(data, "\x55\x7A\x6E\x61", 4) || !memcmp(data, "\x6E\x61\x55\x7A", 4))
        fix = _("object files and libraries are not supported: give their sources instead");
    BUILD_ERROR(build, place, "not-source", fix, _("`%s` is not source text"), file->path);
    if (!place.position) {
        Diagnostic *diagnostic = build->diagnostics->pdata[build->diagnostics->len - 1];
        diagnostic->span = (Span){g_strdup(file->path), 1};
    }
    build_stop(build);
}

static void index_lines(Build *build, SourceFile *file) {
    const char *end = file->text + file->size;
    uint32_t capacity = 0;
    file->lines = build_grow(build, NULL, sizeof *file->lines, &capacity, file->size / 16);
    for (const char *p = file->text; p < end;) {
        p = (const char *)memchr(p, '\n', end - p) + 1;
        if (++file->line_count == capacity)
            file->lines = build_grow(build, file->lines, sizeof *file->lines, &capacity, 0);
        file->lines[file->line_count] = p - file->text;
    }
}

/* The text is padded to whole words with zeros. */
static bool is_ascii(const char *text, size_t size) {
    uint64_t all = 0;
    for (size_t i = 0; i < size; i += sizeof all) {
        uint64_t word;
        memcpy(&word, text + i, sizeof word);
        all |= word;
    }
    return !(all & 0x8080808080808080U);
}

/* The bytes stay as they are, because ca65 copies a string's bytes whatever their encoding. */
void source_open_text(Build *build, SourceFile *file, Place place) {
    file->used = true;
    if (file->text)
        return;
    refuse_binary(build, file, place);
    char *text = build_allocate(build, g_bytes_get_size(file->bytes) + 2);
    gsize size;
    GBytes *unmarked = text_without_mark(file->bytes);
    const char *data = g_bytes_get_data(unmarked, &size);
    if (size)
        memcpy(text, data, size);
    g_bytes_unref(unmarked);
    if (!memchr(text, '\n', size))
        g_strdelimit(text, "\r", '\n');
    if (!size || text[size - 1] != '\n')
        text[size++] = '\n';
    file->text = text;
    file->size = size;
    file->ascii = is_ascii(text, size);
    file->start = build->next_position;
    build->next_position += size;
    index_lines(build, file);
    pointer_list_add(build, &build->texts, file);
}

static const SourceFile *file_at(const Build *build, uint32_t position) {
    const SourceFile *const *files = (const SourceFile *const *)build->texts.items;
    uint32_t low = 0;
    for (uint32_t count = build->texts.count; count > 1; count -= count / 2)
        if (files[low + count / 2]->start <= position)
            low += count / 2;
    return files[low];
}

void source_seek(const Build *build, LineCursor *cursor, uint32_t position) {
    if (!cursor->file || position - cursor->file->start >= cursor->file->size)
        *cursor = (LineCursor){file_at(build, position)};
    const SourceFile *file = cursor->file;
    uint32_t offset = position - file->start, line = cursor->line;
    if (offset < file->lines[line] || offset >= file->lines[MIN(line + 8, file->line_count)]) {
        line = 0;
        for (uint32_t count = file->line_count; count > 1; count -= count / 2)
            if (file->lines[line + count / 2] <= offset)
                line += count / 2;
    }
    while (offset >= file->lines[line + 1])
        line++;
    cursor->line = line;
}

static int count_characters(const SourceFile *file, uint32_t offset, uint32_t size) {
    if (file->ascii || size > WIDEST_COLUMN)
        return (int)size;
    int count = 0;
    for (uint32_t i = 0; i < size; i++)
        count += (file->text[offset + i] & 0xC0) != 0x80;
    return count;
}

Span source_span(const Build *build, LineCursor *cursor, Place place) {
    if (!place.position)
        return (Span){0};
    source_seek(build, cursor, place.position);
    const SourceFile *file = cursor->file;
    uint32_t offset = place.position - file->start, line_start = file->lines[cursor->line];
    uint32_t length = MIN(place.length, file->lines[cursor->line + 1] - 1 - offset);
    return (Span){file->path, (int)cursor->line + 1,
                  count_characters(file, line_start, offset - line_start) + 1,
                  count_characters(file, offset, length)};
}

const char *source_at(const Build *build, uint32_t position) {
    const SourceFile *file = file_at(build, position);
    return file->text + (position - file->start);
}

const char *source_quote(Build *build, Place place) {
    if (!place.position)
        return "";
    const char *text = source_at(build, place.position);
    size_t length = MIN(strcspn(text, "\r\n"), place.length);
    char *quote = g_strdup_printf("%.*s%s", (int)MIN(length, LONGEST_QUOTE), text,
                                  length > LONGEST_QUOTE ? "..." : "");
    for (char *p = quote; *p; p++)
        if (g_ascii_iscntrl(*p))
            *p = ' ';
    return build_adopt(build, quote);
}

Place source_visible_place(const Build *build, Place place) {
    while (build->has_built_in_macros && place.origin && file_at(build, place.position)->built_in)
        place = place.origin->place;
    return place;
}
