#include "content/generate/parts.h"
#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

enum { LONG_STEP = 10, SHORT_STEP = 3 };

typedef struct {
    const char *title; /* Markdown, or NULL */
    int order;
    GString *prose;
    GPtrArray *lines;
    int instructions;
} Step;

static Step *add_step(const Routine *routine, GPtrArray *steps) {
    Step *step = POOL_NEW(routine->pool, Step);
    *step = (Step){.order = steps->len ? ((Step *)steps->pdata[steps->len - 1])->order : 0,
                   .prose = pool_string(routine->pool),
                   .lines = pool_list(routine->pool)};
    list_add(steps, step);
    return step;
}

/* Whether a branch passes over the start of the line, so that a step should not begin there. */
static bool is_spanned(const Routine *routine, const Line *line) {
    const Line *next = NULL;
    FOR_EACH (const Line, other, routine->source->lines)
        if (other == line || next)
            if ((next = other)->range)
                break;
    if (!next || !line_runs(next))
        return true;
    uint32_t address = next->range->address;
    FOR_EACH (const Line, other, routine->source->lines) {
        if (!other->own || !line_runs(other))
            continue;
        Instruction instruction = instruction_decode(other->range->bytes, other->range->address);
        uint32_t from = other->range->address, to = instruction.operand;
        const Line *target = source_line_at(routine->source, to);
        bool leaves = target && line_runs(target) &&
                      (opcodes[target->range->bytes[0]].mnemonic == OP_RTS ||
                       (target->range->size == 1 &&
                        target->range->bytes[1] == opcode_find(OP_RTS, MODE_IMPLIED)));
        if (instruction.mode == MODE_RELATIVE && !leaves && MIN(from, to) < address &&
            address < MAX(from + 1, to))
            return true;
    }
    return false;
}

static void read_step_notes(const Routine *routine, const Line *line, Step *step, bool is_first) {
    Pool *pool = routine->pool;
    bool in_heading = is_first;
    const char *gap = "";
    FOR_EACH (const Note, note, line->notes) {
        if (g_str_equal(note->key, "step")) {
            const char *number = pool_match(pool, "^(\\d{1,4})\\.?(?:\\s|$)", note->value);
            step->order = number ? (int)g_ascii_strtoll(number, NULL, 10) : step->order;
            step->title =
                number ? pool_replace(pool, "^\\d+\\.?\\s*", note->value, "") : note->value;
            in_heading = false;
        } else if (g_str_equal(note->key, "text") && !in_heading) {
            g_string_append_printf(step->prose, "%s\n", note->value);
            gap = "\n";
        }
    }
    g_string_append(step->prose, gap);
}

/* An author's `;@step` and `;>` decide where steps start. Without them comments do, and labels. */
static GPtrArray *find_steps(const Routine *routine) {
    Pool *pool = routine->pool;
    GPtrArray *steps = pool_list(pool), *comments = pool_list(pool);
    bool marked = notes_value(routine->notes, "step"), commented = false, started = false;
    int left = 0;
    FOR_EACH (const Line, line, routine->source->lines) {
        left += line->own && line_runs(line);
        commented |= line->own && line->comment && !line_has_code(line) && left;
    }
    bool is_long = left > LONG_STEP;
    Step *step = add_step(routine, steps);
    FOR_EACH (const Line, line, routine->source->lines) {
        if (!line->own || !*line->text)
            continue;
        if (!line_has_code(line) && !marked) {
            list_add(comments, line->comment);
            continue;
        }
        bool at_label = !marked && !commented && is_long && line->label && *line->label &&
                        step->instructions >= SHORT_STEP && left >= SHORT_STEP &&
                        !is_spanned(routine, line);
        if (step->instructions && (at_label || comments->len || notes_value(line->notes, "step") ||
                                   notes_value(line->notes, "text")))
            step = add_step(routine, steps);
        read_step_notes(routine, line, step, !started);
        g_string_append(step->prose, words_prose(pool, routine->source->program, comments));
        g_ptr_array_set_size(comments, 0);
        list_add(step->lines, line);
        step->instructions += line_runs(line);
        left -= line_runs(line);
        started = true;
    }
    return steps;
}

static const char *gap_words(const Routine *routine, const Line *line) {
    const Verdict *verdict = routine->proof->verdict;
    for (guint i = 0; i < verdict->gaps->len; i++) {
        const CoverageGap *gap = &g_array_index(verdict->gaps, CoverageGap, i);
        if (gap->address == line->range->address)
            return gap->kind == GAP_NEVER_TAKEN ? _("`%s` is not taken in any of the cases.")
                   : gap->kind == GAP_ALWAYS_TAKEN
                       ? _("`%s` is taken in every case that reaches it.")
                       : _("No case reaches `%s`.");
    }
    return NULL;
}

static bool is_repeated(const Routine *routine, uint16_t address) {
    FOR_EACH (const Line, line, routine->source->lines) {
        Instruction jump = line_runs(line)
                               ? instruction_decode(line->range->bytes, line->range->address)
                               : (Instruction){0};
        if (instruction_jumps(&jump) && jump.mnemonic != OP_JSR && jump.operand <= address &&
            address <= line->range->address)
            return true;
    }
    return false;
}

static const char *branch_words(const Routine *routine, const Line *line) {
    if (gap_words(routine, line))
        return pool_print(routine->pool, gap_words(routine, line), line->statement);
    const GArray *boundaries = routine->exploration->boundaries;
    for (guint i = 0; i < boundaries->len; i++) {
        const Boundary *boundary = &g_array_index(boundaries, Boundary, i);
        if (boundary->address != line->range->address || !boundary->exact ||
            condition_is_on_pattern(routine, &boundary->condition))
            continue;
        const char *format = opcodes[line->range->bytes[0]].mode != MODE_RELATIVE
                                 ? _("`%s` gets a set carry when %s.")
                                 : _("`%s` is taken when %s.");
        const char *sentence = pool_print(routine->pool, format, line->statement,
                                          condition_words(routine, &boundary->condition, "`"));
        return is_repeated(routine, boundary->address)
                   ? pool_print(routine->pool, _("In the first round: %s"), sentence)
                   : sentence;
    }
    return NULL;
}

/* Returns whether it had notes on branches. */
static bool append_step(const Routine *routine, GString *text, const Step *step, bool needs_title) {
    Pool *pool = routine->pool;
    const Line *first = step->lines->pdata[0];
    if (step->title && *step->title)
        g_string_append_printf(text, "### %s\n\n", step->title);
    else if (needs_title)
        g_string_append_printf(
            text, "### %s\n\n",
            pool_print(pool, _("From `%s`"), first->label ? first->label : routine->name));
    g_string_append_printf(text, "%s```ca65\n%s```\n\n", step->prose->str,
                           lines_text(pool, step->lines));
    GPtrArray *facts = pool_list(pool);
    FOR_EACH (const Line, line, step->lines)
        if (line_runs(line) && *line->statement != '.' && branch_words(routine, line))
            list_add(facts, branch_words(routine, line));
    /* Where the author has explained the step, these would only say it again. */
    if (!facts->len || step->title)
        return false;
    g_string_append_printf(text, "- %s\n\n", pool_join(pool, facts, "\n- "));
    return true;
}

static void append_declarations(const Routine *routine, GString *text) {
    Pool *pool = routine->pool;
    GPtrArray *lines = pool_list(pool), *calls = pool_list(pool);
    FOR_EACH (const Line, line, routine->source->lines)
        if (!line->is_code)
            list_add(lines, line);
    lines = lines_tidy(pool, lines);
    if (lines->len)
        g_string_append_printf(text, "%s\n\n```ca65\n%s```\n\n", _("It uses these declarations."),
                               lines_text(pool, lines));
    FOR_EACH (const char, name, routine->excerpt->calls)
        list_add(calls, pool_print(pool, "```listing ../exercises/%s/" SOLUTION_PATH "#%s\n```\n\n",
                                   routine->id, name));
    if (calls->len)
        g_string_append_printf(text, "%s\n\n%s%s\n\n", _("It calls on this code."),
                               pool_join(pool, calls, ""),
                               pool_print(pool, _("Here is `%s` itself."), routine->name));
}

static int compare_steps(const void *one, const void *other) {
    return (*(Step **)one)->order - (*(Step **)other)->order;
}

void append_walk(const Routine *routine, GString *text) {
    GPtrArray *steps = find_steps(routine);
    g_ptr_array_sort(steps, compare_steps);
    g_string_append_printf(text, "## %s\n\n", _("How it works"));
    append_declarations(routine, text);
    bool has_words = false;
    FOR_EACH (const Step, step, steps)
        has_words |= step->title || step->prose->len;
    bool has_facts = false;
    FOR_EACH (const Step, step, steps)
        has_facts |= append_step(routine, text, step, steps->len > 1 && !has_words);
    if (has_facts)
        g_string_append_printf(
            text, "> %s\n\n",
            _("The notes on branches tell what happened in the calls that were tried."));
}
