/* .include, .incbin and .macpack: finding files where ca65 looks for them. */
#include "engine/asm/assembler.h"

typedef struct {
    const char *name;
    SourceFile *found; /* a forgiven one stands only until an exact one turns up */
    const char *trouble;
} Search;

static void try_folder(Build *build, Search *search, const char *folder, size_t length) {
    if (search->found && !search->found->forgiven)
        return;
    while (length > 1 && folder[length - 1] == '/')
        length--;
    bool alone = length == 0 || g_path_is_absolute(search->name);
    char *path = build_allocate(build, length + 2 + strlen(search->name));
    g_stpcpy(alone ? path : g_stpcpy(mempcpy(path, folder, length), "/"), search->name);
    SourceFile *file = source_read(build, path);
    if (file->bytes && (!search->found || !file->forgiven))
        search->found = file;
    if (!search->trouble)
        search->trouble = file->trouble;
}

/* Beside each file that is open, from the innermost out, and then in the folders given. */
static SourceFile *find_file(Assembler *as, const char *name, Place place, bool binary) {
    Build *build = as->build;
    Search search = {build_adopt(build, g_strdelimit(g_strdup(name), "\\", '/'))};
    if (binary)
        try_folder(build, &search, "", 0);
    for (int i = as->file_count - 1; i >= 0; i--) {
        const char *path = as->files[i].lexer.file->path, *slash = strrchr(path, '/');
        try_folder(build, &search, path, slash ? slash + 1 - path : 0);
    }
    const char *const *folders =
        binary ? build->options->binary_include_dirs : build->options->include_dirs;
    for (; folders && *folders; folders++)
        try_folder(build, &search, *folders, strlen(*folders));

    if (!search.found && !binary && builtin_include(name)) {
        build->has_built_in_macros = true;
        return source_built_in(build, name, builtin_include(name));
    }
    /* Without the file, most of what follows would only be more errors. */
    if (!search.found && search.trouble)
        BUILD_FAIL(build, place, "unreadable", NULL, "%s", search.trouble);
    if (!search.found)
        BUILD_FAIL(build, place, "missing-file",
                   binary ? _("give its path from this file's folder, or add its folder with "
                              "--bin-include-dir")
                          : _("give its path from this file's folder, or add its folder with -I"),
                   _("there is no file `%s`"), name);
    if (search.found->forgiven)
        BUILD_WARN(build, place, "include-case",
                   _("spell it the same way: ca65 on Linux will not find it"),
                   _("the real name of this file is `%s`"), search.found->path);
    search.found->used = true;
    return search.found;
}

static void run_include(Assembler *as, int is_package) {
    Build *build = as->build;
    stream_advance(as);
    Place place = stream_place(as);
    const char *name = is_package ? build_format(build, "%s.mac", stream_expect_name(as)->text)
                                  : stream_expect_string(as)->text;
    stream_expect_line_end(as);
    if (is_package && !builtin_include(name) &&
        strstr(" apple2.mac atari.mac cbm.mac module.mac", name))
        BUILD_FAIL(build, place, "unsupported", _("the packages are generic, longbranch and cpu"),
                   _("the macro package `%s` is not supported"), source_quote(build, place));
    Origin *origin = BUILD_NEW(build, Origin);
    origin->place = stream_place_since(as, build->statement);
    stream_push_file(as, find_file(as, name, place, false), origin);
}

static void run_incbin(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    Place place = stream_place(as);
    const SourceFile *file = find_file(as, stream_expect_string(as)->text, place, true);
    gsize size;
    const uint8_t *data = g_bytes_get_data(file->bytes, &size);
    int64_t start = 0, count = -1;
    if (stream_accept(as, TOKEN_COMMA)) {
        start = parse_constant_in(as, 0, (int64_t)size);
        if (stream_accept(as, TOKEN_COMMA))
            count = parse_constant(as);
    }
    int64_t left = (int64_t)size - start;
    if (count > left)
        STATEMENT_FAIL(as, place, "range", NULL,
                       _("this asks for %lld bytes, but the file has only %lld from there on"),
                       (long long)count, (long long)left);
    count = count < 0 ? left : count;
    if (count)
        memcpy(section_emit(as, BYTES_DATA, count), data + start, count);
}

const Keyword include_keywords[] = {
    {".include", TOKEN_DIRECTIVE, false, run_include},
    {".macpack", TOKEN_DIRECTIVE, true, run_include},
    {".incbin", TOKEN_DIRECTIVE, 0, run_incbin},
    {0},
};
