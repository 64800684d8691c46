#include "content/generate/program.h"

#include "content/generate/words.h"
#include "engine/base/text.h"
#include "engine/check/stage.h"

#include <glib/gi18n-lib.h>

enum { FRAMES = 120 };

typedef struct {
    const Routine *routine;
    const char *text;    /* the module that calls its answer */
    const char *exports; /* what main.s gives that module */
} Wrapper;

struct WholeProgram {
    Pool *pool;
    const Source *source;
    const char *id;
    GBytes *picture;
    GPtrArray *wrappers;
};

/* NULL for a ROM that the console refuses. */
static GBytes *picture_of(Pool *pool, const Program *program) {
    g_autoptr(Nes) nes = nes_new();
    size_t size;
    const uint8_t *rom = g_bytes_get_data(program->output, &size);
    if (nes_load(nes, rom, size, &(NesCartridgeInfo){0}) != NES_LOAD_OK)
        return NULL;
    for (int frame = 1; frame <= FRAMES; frame++) {
        nes_set_options(nes, (NesOptions){.no_picture = frame < FRAMES, .no_sound = true});
        nes_run_frame(nes);
    }
    return POOL_KEEP(pool, g_bytes_new(nes_rgb(nes), sizeof(uint32_t) * NES_WIDTH * NES_HEIGHT),
                     g_bytes_unref);
}

WholeProgram *whole_program_new(Pool *pool, const Source *source, const char *id) {
    const ProgramSegment *vectors = program_segment(source->program, "VECTORS");
    GBytes *picture = vectors && vectors->size ? picture_of(pool, source->program) : NULL;
    if (!picture)
        return NULL;
    WholeProgram *self = POOL_NEW(pool, WholeProgram);
    *self = (WholeProgram){pool, source, id, picture, pool_list(pool)};
    return self;
}

static void append_copy(GString *text, const Variable *variable, const char *from, const char *to) {
    g_string_append_printf(text,
                           "        .repeat %d, I\n        lda a: %s%s + %d + I\n"
                           "        sta a: %s%s + %d + I\n        .endrepeat\n",
                           variable_size(variable), from, variable->symbol, variable->offset, to,
                           variable->symbol, variable->offset);
}

/* An answer declares its own variables, so the game's are copied to them and back. One with a fixed
 * address is shared as it is. */
static Wrapper *wrapper_new(const Routine *routine) {
    Pool *pool = routine->pool;
    GString *imports = pool_string(pool), *exports = pool_string(pool);
    GString *before = pool_string(pool), *after = pool_string(pool);
    const char *prefix = pool_print(pool, "game_%s_", routine->name);
    size_t count;
    const Variable *variables = contract_variables(routine->contract, &count);
    for (const Variable *variable = variables; variable < variables + count; variable++) {
        const ProgramSymbol *symbol =
            variable->symbol ? program_symbol(routine->source->program, variable->symbol) : NULL;
        if (!symbol || !symbol->segment)
            continue;
        const char *zp = symbol->segment->kind == SEGMENT_ZERO_PAGE ? "zp" : "";
        g_string_append_printf(imports, "        .import%s %s%s\n", zp, prefix, symbol->name);
        g_string_append_printf(exports, "        .export%s %s%s := %s\n", zp, prefix, symbol->name,
                               symbol->name);
        append_copy(before, variable, prefix, "::");
        if (variable->is_output)
            append_copy(after, variable, "::", prefix);
    }
    const char *save = "        php\n        pha\n", *restore = "        pla\n        plp\n";
    Wrapper *wrapper = POOL_NEW(pool, Wrapper);
    *wrapper = (Wrapper){
        routine,
        pool_print(
            pool,
            "        .scope\n        .export call_%s\n%s        .segment \"CODE\"\ncall_%s:\n"
            "%s%s%s        jsr ::%s\n%s%s%s        rts\n        .endscope\n\n"
            "        .include \"%s/" SOLUTION_PATH "\"\n",
            routine->name, imports->str, routine->name, save, before->str, restore, routine->name,
            save, after->str, restore, routine->id),
        exports->str,
    };
    return wrapper;
}

/* The taken routine that a line belongs to, with the comment above it; or NULL. */
static const Routine *owner_of(const WholeProgram *self, const Line *line) {
    FOR_EACH (const Wrapper, wrapper, self->wrappers) {
        const GPtrArray *lines = wrapper->routine->excerpt->lines;
        guint at = 0;
        while (at < lines->len && ((Line *)lines->pdata[at])->text != line->text)
            at++;
        while (at < lines->len && !line_has_code(lines->pdata[at]))
            at++;
        if (at < lines->len && ((Line *)lines->pdata[at])->own)
            return wrapper->routine;
    }
    return NULL;
}

static const char *main_text(const WholeProgram *self) {
    GString *text = pool_string(self->pool), *exports = pool_string(self->pool);
    FOR_EACH (const Wrapper, wrapper, self->wrappers)
        g_string_append(exports, wrapper->exports);
    FOR_EACH (const Line, line, self->source->lines) {
        const Routine *owner = owner_of(self, line);
        if (!owner)
            g_string_append_printf(text, "%s\n", line->text);
        else if (line->origin.line == owner->excerpt->span.line &&
                 line->origin.file == owner->excerpt->span.file)
            g_string_append_printf(text, "\n        .import call_%s\n%s:\n        jmp call_%s\n",
                                   owner->name, owner->name, owner->name);
    }
    return g_string_append(text, exports->str)->str;
}

static GBytes *bytes_of(Pool *pool, const char *text) {
    return POOL_KEEP(pool, text_to_bytes(text), g_bytes_unref);
}

static bool still_runs(const WholeProgram *self) {
    Pool *pool = self->pool;
    g_autoptr(Files) files = files_new();
    g_autofree AsmSource *sources = g_new0(AsmSource, self->wrappers->len + 2);
    sources[0] = (AsmSource){"/game/main.s", bytes_of(pool, main_text(self))};
    FOR_EACH (const Wrapper, wrapper, self->wrappers) {
        const Routine *routine = wrapper->routine;
        sources[wrapper_index + 1] = (AsmSource){pool_print(pool, "/game/call-%s.s", routine->id),
                                                 bytes_of(pool, wrapper->text)};
        files_put(files, pool_print(pool, "/game/%s/" SOLUTION_PATH, routine->id),
                  routine->source->text);
    }
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Program) program = asm_build(&(AsmOptions){sources, files_reader(files)}, ignored);
    GBytes *picture = program ? picture_of(pool, program) : NULL;
    return picture && g_bytes_equal(picture, self->picture);
}

void whole_program_take(WholeProgram *self, Routine *routine) {
    list_add(self->wrappers, wrapper_new(routine));
    if (still_runs(self))
        routine->game = self->id;
    else
        whole_program_give_back(self);
}

void whole_program_give_back(WholeProgram *self) {
    g_ptr_array_set_size(self->wrappers, (int)self->wrappers->len - 1);
}

static void write_lesson(const WholeProgram *self, const GPtrArray *untaught,
                         Generated *generated) {
    Pool *pool = self->pool;
    GString *text = pool_string(pool);
    g_string_printf(
        text, "# %s\n\n%s\n\n```screen %s %d\n```\n\n", _("The whole program"),
        _("This is the program that the routines come from, two seconds after it starts. Press Play to run it."),
        self->id, FRAMES);
    FOR_EACH (const Excerpt, excerpt, untaught) {
        GPtrArray *lines = pool_list(pool);
        FOR_EACH (const Line, line, excerpt->lines)
            if (line->own)
                list_add(lines, line);
        g_string_append_printf(text, "## `%s`\n\n%s", excerpt->name,
                               words_prose(pool, self->source->program, excerpt->heading));
        FOR_EACH (const Note, note, excerpt->notes)
            if (g_str_equal(note->key, "text"))
                g_string_append_printf(text, "%s\n", note->value);
        g_string_append_printf(text, "\n```ca65\n%s```\n\n", lines_text(pool, lines));
    }
    generated_add(generated, PROGRAM_LESSON "/lesson.md", text->str);
}

void whole_program_write(const WholeProgram *self, const char *title, const GPtrArray *untaught,
                         Generated *generated) {
    Pool *pool = self->pool;
    const char *folder = pool_print(pool, "games/%s", self->id);
    GString *text = pool_string(pool);
    g_string_printf(text, "[game]\ntitle = %s\nconfig = nrom.cfg\nsource = main.s\n", title);
    FOR_EACH (const Wrapper, wrapper, self->wrappers) {
        const char *id = wrapper->routine->id;
        g_string_append_printf(text, "source = call-%s.s\nroutine = %s\n", id, id);
        generated_add(generated, pool_print(pool, "%s/call-%s.s", folder, id), wrapper->text);
    }
    generated_add(generated, pool_print(pool, "%s/game.ini", folder), text->str);
    generated_add(generated, pool_print(pool, "%s/nrom.cfg", folder), asm_default_config());
    generated_add(generated, pool_print(pool, "%s/main.s", folder), main_text(self));
    write_lesson(self, untaught, generated);
}
