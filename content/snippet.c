#include "content/snippet.h"

#include "content/claims.h"
#include "engine/base/text.h"
#include "engine/cpu/opcodes.h"
#include "engine/debug/effect.h"

#include <glib/gi18n-lib.h>

enum { MOST_STEPS = 20000, MOST_ROWS = 200, MOST_BYTES_SHOWN = 12 };

static void add_row(GPtrArray *rows, const char *code, const char *changes, const char *cycles) {
    const char *cells[] = {code, changes, cycles, NULL};
    g_ptr_array_add(rows, g_strdupv((char **)cells));
}

static GPtrArray *tabulate(const Trace *trace, const Program *program) {
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    add_row(rows, _("Instruction"), _("What changed"), _("Cycles"));
    for (size_t i = 0; i < MIN(trace->row_count, MOST_ROWS); i++) {
        g_autofree char *code = trace_row_text(&trace->rows[i], program);
        g_autofree char *quoted = g_strconcat("`", code, "`", NULL);
        g_autofree char *changes = effect_changes(&trace->rows[i], program);
        g_autofree char *cycles = g_strdup_printf("%d", trace->rows[i].cycles);
        add_row(rows, quoted, changes, cycles);
    }
    if (trace->row_count > MOST_ROWS) {
        g_autofree char *rest = g_strdup_printf(_("and %zu more"), trace->row_count - MOST_ROWS);
        add_row(rows, "…", rest, "");
    }
    return rows;
}

static void append_variable(GString *text, const ProgramSymbol *symbol, const Nes *nes) {
    g_string_append_printf(text, "  \n`%s` =", symbol->name);
    uint32_t size = MAX(symbol->size, 1);
    for (uint32_t i = 0; i < MIN(size, MOST_BYTES_SHOWN); i++)
        g_string_append_printf(text, "%s %d", i ? "," : "", nes_peek(nes, symbol->value + i));
    if (size == 1)
        g_string_append_printf(text, " ($%02X)", nes_peek(nes, symbol->value));
    else if (size > MOST_BYTES_SHOWN)
        g_string_append(text, ", …");
}

static char *summarise(const Trace *trace, const Program *program) {
    NesRegisters registers = nes_registers(trace->end_state.nes);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "`A` = %d ($%02X), `X` = %d, `Y` = %d  \n", registers.a, registers.a,
                    registers.x, registers.y);
    g_string_append_printf(text, "`C` = %d, `Z` = %d, `N` = %d, `V` = %d", !!(registers.p & FLAG_C),
                           !!(registers.p & FLAG_Z), !!(registers.p & FLAG_N),
                           !!(registers.p & FLAG_V));
    for (size_t i = 0; i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if (symbol->is_label && symbol->module == 0 && probe_symbol_is_variable(symbol))
            append_variable(text, symbol, trace->end_state.nes);
    }
    return g_string_free(text, FALSE);
}

static Span last_place(const Trace *trace) {
    const ProgramRange *range = trace->row_count ? trace->rows[trace->row_count - 1].range : NULL;
    return range ? range->call_site : (Span){SNIPPET_PATH, 1};
}

Snippet *snippet_run(const Course *course, const char *source, Diagnostics *diagnostics) {
    g_autoptr(GBytes) text = text_to_bytes(source);
    AsmOptions options = {
        .sources = (AsmSource[]){{SNIPPET_PATH, text}, {0}},
        .reader = files_reader(course->files),
        .include_dirs = (const char *[]){course->include_folder, course->exercises_folder, NULL},
    };
    Program *program = asm_build(&options, diagnostics);
    if (!program)
        return NULL;
    const ProgramSymbol *start = program_symbol(program, "start");
    const ProgramSegment *code = program_segment(program, "CODE");
    uint16_t entry = code ? code->address : PROGRAM_ROM_START;
    if (start && start->is_label && start->value >= PROGRAM_ROM_START)
        entry = start->value;
    Trace *trace = trace_run(&(TraceOptions){program, entry, MOST_STEPS});
    if (trace->end == TRACE_TOO_LONG)
        diagnostics_add(diagnostics, SEVERITY_ERROR, "never-ends", last_place(trace),
                        _("the code was still running here after %d instructions"), MOST_STEPS);
    Snippet *snippet = g_new(Snippet, 1);
    *snippet =
        (Snippet){program, entry, tabulate(trace, program), summarise(trace, program), trace};
    return snippet;
}

void snippet_free(Snippet *snippet) {
    trace_free(snippet->trace);
    g_free(snippet->summary);
    g_ptr_array_unref(snippet->rows);
    program_unref(snippet->program);
    g_free(snippet);
}

static int64_t rom_bytes(const Program *program) {
    int64_t total = 0;
    for (size_t i = 0; i < program->range_count; i++)
        if (program->ranges[i].segment->on_cpu_bus &&
            program->ranges[i].address >= PROGRAM_ROM_START)
            total += program->ranges[i].size;
    return total;
}

static bool look_up(void *data, const char *name, const int64_t *index, int64_t *value) {
    const Snippet *snippet = data;
    if (!index && g_str_equal(name, "cycles"))
        *value = snippet->trace->cycles;
    else if (!index && g_str_equal(name, "bytes"))
        *value = rom_bytes(snippet->program);
    else
        return probe_read(&snippet->trace->end_state, name, index, value);
    return true;
}

bool snippet_evaluate(const Snippet *snippet, const char *expression, Span span, int64_t *value,
                      Diagnostics *diagnostics) {
    return ending_evaluate((Ending){look_up, (void *)snippet}, expression, span, value,
                           diagnostics);
}

void snippet_relocate(Diagnostics *diagnostics, Span start) {
    for (guint i = 0; i < diagnostics->len; i++) {
        Span *span = &((Diagnostic *)diagnostics->pdata[i])->span;
        if (g_strcmp0(span->file, SNIPPET_PATH) != 0)
            continue;
        g_free((char *)span->file);
        span->file = g_strdup(start.file);
        span->line += start.line;
    }
}

void snippet_check_claims(const Snippet *snippet, const char *source, Diagnostics *diagnostics) {
    claims_check((Ending){look_up, (void *)snippet}, source, (Span){SNIPPET_PATH, 1}, diagnostics);
}
