#include "engine/check/mutation.h"

#include "engine/base/text.h"
#include "engine/check/grading.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Each mutant takes a time that grows with the routine, so their number must not. */
enum { MOST_STATEMENTS = 150 };

static const Mnemonic relatives[][2] = {
    {OP_ADC, OP_SBC}, {OP_CLC, OP_SEC}, {OP_BCC, OP_BCS}, {OP_BEQ, OP_BNE}, {OP_BMI, OP_BPL},
    {OP_BVC, OP_BVS}, {OP_BCC, OP_BMI}, {OP_BCS, OP_BPL}, {OP_BCC, OP_BNE}, {OP_BCS, OP_BEQ},
    {OP_AND, OP_ORA}, {OP_ORA, OP_EOR}, {OP_ASL, OP_LSR}, {OP_ASL, OP_ROL}, {OP_LSR, OP_ROR},
    {OP_ROL, OP_ROR}, {OP_INC, OP_DEC}, {OP_INX, OP_DEX}, {OP_INY, OP_DEY}, {OP_INX, OP_INY},
    {OP_TAX, OP_TXA}, {OP_TAY, OP_TYA}, {OP_TAX, OP_TAY}, {OP_CPX, OP_CPY}, {OP_LDA, OP_STA},
};

/* An instruction's place in the text, in bytes. */
typedef struct {
    size_t start, length;
    int line;
    const Opcode *opcode;
} Statement;

typedef struct {
    CheckRequest request; /* with no callbacks */
    char *text;
    GArray *statements;
    GHashTable *outputs; /* the ROMs that have been graded */
    GPtrArray *mutants;
} Mutator;

static void mutant_free(void *data) {
    Mutant *mutant = data;
    g_free(mutant->before);
    g_free(mutant->after);
    g_bytes_unref(mutant->text);
    g_free(mutant);
}

static int compare_statements(const void *one, const void *other) {
    return ((const Statement *)one)->line - ((const Statement *)other)->line;
}

static void find_statements(Mutator *mutator, const Program *program, const uint8_t *seen) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char *line = mutator->text; line;
         line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL)
        g_ptr_array_add(lines, line);
    for (const ProgramRange *range = program->ranges;
         range < program->ranges + program->range_count; range++) {
        Span span = range->span;
        if (range->kind != BYTES_INSTRUCTION || !range->bytes || !range->segment->on_cpu_bus ||
            !seen[(uint16_t)range->address] ||
            g_strcmp0(span.file, mutator->request.answer.path) != 0 || span.line < 1 ||
            span.line > (int)lines->len)
            continue;
        /* A line of a macro or a .repeat is taken once. */
        const char *line = g_steal_pointer(&lines->pdata[span.line - 1]);
        if (!line || span.column < 1 || span.length < 3 ||
            span.column - 1 + span.length > g_utf8_strlen(line, (gssize)strcspn(line, "\n")))
            continue;
        const char *start = g_utf8_offset_to_pointer(line, span.column - 1);
        Statement statement = {start - mutator->text,
                               g_utf8_offset_to_pointer(start, span.length) - start, span.line,
                               &opcodes[range->bytes[0]]};
        if (mnemonic_find(start, 3) == (int)statement.opcode->mnemonic)
            g_array_append_val(mutator->statements, statement);
    }
    g_array_sort(mutator->statements, compare_statements);
}

/* Returns false for one that does not assemble, or has been seen. */
static bool grade(Mutator *mutator, Mutant *mutant) {
    CheckRequest request = mutator->request;
    request.answer.text = mutant->text;
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Program) program = NULL;
    g_autoptr(Grading) grading = grading_new(&request, &program, ignored);
    if (!grading || !g_hash_table_add(mutator->outputs, g_bytes_ref(program->output)))
        return false;
    grading_probe(grading);
    if (!grading->total.all.failed)
        grading_sweep(grading);
    mutant->caught = !grading_passed(grading);
    mutant->failing_share = (double)grading->total.all.failed / (double)grading->total.all.cases;
    return true;
}

static char *statement_text(const Mutator *mutator, const Statement *statement) {
    return g_strndup(mutator->text + statement->start, statement->length);
}

static void replace(GString *text, const Statement *statement, const char *with) {
    g_string_erase(text, (gssize)statement->start, (gssize)statement->length);
    g_string_insert(text, (gssize)statement->start, with);
}

/* Takes over `after`. */
static void add_mutant(Mutator *mutator, MutationKind kind, const Statement *statement,
                       char *after) {
    Mutant *mutant = g_new(Mutant, 1);
    *mutant = (Mutant){kind, statement->line, statement_text(mutator, statement), after};
    GString *text = g_string_new(mutator->text);
    if (kind == MUTATION_SWAP)
        replace(text, statement + 1, mutant->before);
    replace(text, statement, after);
    mutant->text = g_string_free_to_bytes(text);
    if (!request_cancelled(&mutator->request) && grade(mutator, mutant))
        g_ptr_array_add(mutator->mutants, mutant);
    else
        mutant_free(mutant);
}

/* A plain number stays one, in its own base, so that the fault does not stand out. */
static char *change_number(const char *text, const char *hash, int change) {
    const char *digits = hash + 1 + (hash[1] == '$');
    guint64 value;
    if (!g_ascii_string_to_unsigned(digits, hash[1] == '$' ? 16 : 10, 0, UINT8_MAX, &value, NULL))
        return g_strdup_printf("%s%+d", text, change);
    return g_strdup_printf(hash[1] == '$' ? "%.*s%02X" : "%.*s%d", (int)(digits - text), text,
                           (uint8_t)(value + change));
}

static void mutate(Mutator *mutator, const Statement *statement, bool has_next) {
    g_autofree char *text = statement_text(mutator, statement);
    add_mutant(mutator, MUTATION_DELETE, statement, g_strdup(""));
    if (has_next)
        add_mutant(mutator, MUTATION_SWAP, statement, statement_text(mutator, statement + 1));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(relatives); i++) {
        if (relatives[i / 2][i % 2] != statement->opcode->mnemonic)
            continue;
        char *after = g_strconcat(mnemonics[relatives[i / 2][1 - i % 2]].name, text + 3, NULL);
        for (int at = 0; at < 3 && g_ascii_isupper(text[0]); at++)
            after[at] = g_ascii_toupper(after[at]);
        add_mutant(mutator, MUTATION_MNEMONIC, statement, after);
    }
    const char *hash = strchr(text, '#');
    if (statement->opcode->mode != MODE_IMMEDIATE || !hash)
        return;
    add_mutant(mutator, MUTATION_NUMBER, statement, change_number(text, hash, 1));
    add_mutant(mutator, MUTATION_NUMBER, statement, change_number(text, hash, -1));
    add_mutant(mutator, MUTATION_HASH, statement,
               g_strdup_printf("%.*s%s", (int)(hash - text), text, hash + 1));
}

static bool study_original(Mutator *mutator, Diagnostics *diagnostics) {
    const char *path = mutator->request.answer.path;
    g_autoptr(Program) program = NULL;
    g_autoptr(Grading) grading = grading_new(&mutator->request, &program, diagnostics);
    if (!grading)
        return false;
    grading_probe(grading);
    grading_sweep(grading);
    if (request_cancelled(&mutator->request))
        return false;
    if (!grading_passed(grading)) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, "mutation-of-wrong-answer", (Span){path},
                        _("this answer fails as it stands, so there is no fault to put into it"));
        return false;
    }
    size_t file = 0;
    while (!g_str_equal(program->files[file].path, path))
        file++;
    mutator->text = text_from_bytes(program->files[file].bytes);
    find_statements(mutator, program, grading->seen);
    g_hash_table_add(mutator->outputs, g_bytes_ref(program->output));
    return true;
}

GPtrArray *check_mutants(const CheckRequest *request, Diagnostics *diagnostics) {
    g_assert(contract_has_cases(request->contract));
    g_autoptr(GArray) statements = g_array_new(false, false, sizeof(Statement));
    g_autoptr(GHashTable) outputs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GPtrArray) mutants = g_ptr_array_new_with_free_func(mutant_free);
    Mutator mutator = {*request, NULL, statements, outputs, mutants};
    mutator.request.progress = NULL;
    if (!study_original(&mutator, diagnostics))
        return NULL;
    for (guint i = 0; i < statements->len; i += (statements->len - 1) / MOST_STATEMENTS + 1) {
        mutate(&mutator, &g_array_index(statements, Statement, i), i + 1 < statements->len);
        if (request->progress)
            request->progress(request->data, (i + 1.0) / statements->len);
    }
    g_free(mutator.text);
    return request_cancelled(request) ? NULL : g_steal_pointer(&mutants);
}
