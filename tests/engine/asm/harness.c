#include "tests/engine/asm/harness.h"

#include "content/files.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

void built_clear(Built *built) {
    g_clear_pointer(&built->program, program_unref);
    g_clear_pointer(&built->diagnostics, g_ptr_array_unref);
    g_clear_pointer(&built->messages, g_free);
}

/* Names and texts, by turns. */
static GStrv split_project(const char *project) {
    g_autofree char *whole = g_strconcat("main.s\n", project, NULL);
    g_auto(GStrv) parts = g_strsplit(whole, "\n@@ ", -1);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) halves = g_strsplit(*part, "\n", 2);
        g_strv_builder_add(files, halves[0] ? halves[0] : "");
        g_strv_builder_add(files, halves[0] && halves[1] ? halves[1] : "");
    }
    return g_strv_builder_end(files);
}

Built build_project(const char *project, AsmOptions options) {
    g_auto(GStrv) parts = split_project(project);
    g_autoptr(Files) files = files_new();
    g_autofree AsmSource *sources = g_new0(AsmSource, g_strv_length(parts));
    for (int i = 0, count = 0; parts[i]; i += 2) {
        g_autoptr(GBytes) bytes = text_to_bytes(parts[i + 1]);
        files_put(files, parts[i], bytes);
        if (g_str_has_suffix(parts[i], ".s"))
            sources[count++].path = parts[i];
        if (g_str_equal(parts[i], "test.cfg"))
            options.config = parts[i];
    }
    options.sources = sources;
    options.reader = files_reader(files);
    Built built = {.diagnostics = diagnostics_new()};
    built.program = asm_build(&options, built.diagnostics);
    built.messages = diagnostics_format(built.diagnostics);
    return built;
}

GStrv write_project(const char *project, const char *folder) {
    g_auto(GStrv) parts = split_project(project);
    g_autoptr(GStrvBuilder) modules = g_strv_builder_new();
    for (int i = 0; parts[i]; i += 2) {
        const char *path = support_write(folder, parts[i], parts[i + 1]);
        if (g_str_has_suffix(path, ".s"))
            g_strv_builder_add(modules, path);
    }
    return g_strv_builder_end(modules);
}
