/* A whole build: read the config, assemble each module, link, and look the result over. */
#include "engine/asm/linker.h"

static SourceFile *require_file(Build *build, const char *path) {
    SourceFile *file = source_read(build, path);
    if (file->trouble)
        BUILD_FAIL(build, (Place){0}, "unreadable", NULL, "%s", file->trouble);
    if (!file->bytes)
        BUILD_FAIL(build, (Place){0}, "unreadable", NULL, _("there is no file `%s`"), path);
    return file;
}

static SourceFile *choose_config(Build *build) {
    const AsmOptions *options = build->options;
    const char *text = options->target ? builtin_config(options->target) : asm_default_config();
    if (!text)
        BUILD_FAIL(build, (Place){0}, "bad-option", _("the targets are nes and none"),
                   _("the target `%s` is not supported"), options->target);
    return options->config ? require_file(build, options->config)
                           : source_built_in(build, "layout", text);
}

static Program *run(Build *build) {
    if (setjmp(build->stop))
        return NULL;
    Linker *linker = BUILD_NEW(build, Linker);
    linker->build = build;
    config_parse(linker, choose_config(build));
    for (const AsmSource *source = build->options->sources; source->path; source++) {
        SourceFile *file = source->text ? source_from_bytes(build, source->path, source->text)
                                        : require_file(build, source->path);
        pointer_list_add(build, &linker->modules,
                         module_assemble(build, file, (int)linker->modules.count));
    }
    linker_run(linker);
    Program *program = program_assemble(linker);
    lint_program(linker, program);
    program_adopt_build(program);
    return program;
}

Program *asm_build(const AsmOptions *options, Diagnostics *diagnostics) {
    guint earlier = diagnostics->len;
    Build *build = build_new(options, diagnostics);
    Program *program = run(build);
    if (program)
        return program;
    if (options->cancel && atomic_load(options->cancel))
        g_ptr_array_set_size(diagnostics, (gint)earlier);
    build_free(build);
    return NULL;
}
