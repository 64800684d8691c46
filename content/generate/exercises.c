/* A routine's code exercises. Each starter is graded, and is used only if it fails. */
#include "content/generate/words.h"
#include "engine/check/mutation.h"

#include <glib/gi18n-lib.h>

enum { GAPS = 3, BUGS = 2, SUBTLE_BUGS = 8, MOST_SHUFFLED = 7, TRIES = 8, NEAR = 3 };

#define GAP_MARK " ???"

static int roll(const Routine *routine, guint count) {
    return g_rand_int_range(routine->random, 0, (int)count);
}

static Line *line_at(const Routine *routine, guint index) {
    return routine->source->lines->pdata[index];
}

static GPtrArray *copy_lines(const Routine *routine) {
    GPtrArray *lines = pool_list(routine->pool);
    g_ptr_array_extend(lines, routine->source->lines, NULL, NULL);
    return lines;
}

static bool is_instruction(const Line *line) {
    return line->own && line_runs(line) && *line->statement != '.';
}

/* Grades the variant's starter. One that does not assemble is as useless as one that passes. */
static bool starter_fails(const Routine *routine, Variant *variant) {
    variant->verdict = routine_grade(routine, variant->starter);
    return variant->verdict && variant->verdict->kind == VERDICT_FAIL;
}

/* Each variant's routine has a name of its own, which tells what a file that is handed in answers.
 */
static const char *renamed(const Routine *routine, const Variant *variant, const char *text) {
    return pool_replace(routine->pool,
                        pool_print(routine->pool, "(?<![\\w$@.])%s\\b", routine->name), text,
                        variant->entry);
}

static void add_file(const Routine *routine, const char *id, const char *name, const char *text) {
    generated_add(routine->generated, pool_print(routine->pool, "exercises/%s/%s", id, name), text);
}

static void add_exercise(Routine *routine, Variant *variant, const char *ending) {
    Pool *pool = routine->pool;
    variant->id = ending ? pool_print(pool, "%s-%s", routine->id, ending) : routine->id;
    variant->entry = ending ? pool_print(pool, "%s_%s", routine->name, ending) : routine->name;
    add_file(routine, variant->id, "exercise.ini", routine_contract_text(routine, variant));
    add_file(routine, variant->id, "starter.s", renamed(routine, variant, variant->starter));
    add_file(routine, variant->id, SOLUTION_PATH,
             renamed(routine, variant, lines_text(pool, routine->source->lines)));
    list_add(routine->exercises, variant->id);
}

/* The indexes of a run of instructions with nothing but labels and comments among them. */
static GArray *draw_window(const Routine *routine) {
    GArray *best = NULL;
    for (int draw = 0; draw < TRIES * 4; draw++) {
        GArray *window =
            POOL_KEEP(routine->pool, g_array_new(false, false, sizeof(guint)), g_array_unref);
        for (guint i = roll(routine, routine->source->lines->len);
             i < routine->source->lines->len && window->len < MOST_SHUFFLED; i++)
            if (is_instruction(line_at(routine, i)))
                g_array_append_val(window, i);
            else if (window->len && *line_at(routine, i)->statement)
                break;
        if (!best || window->len > best->len)
            best = window;
    }
    return best;
}

static const char *shuffled(const Routine *routine, const GArray *window) {
    Pool *pool = routine->pool;
    GPtrArray *lines = copy_lines(routine), *deck = pool_list(pool);
    const guint *at = (guint *)window->data;
    for (guint i = 0; i < window->len; i++)
        g_ptr_array_insert(deck, roll(routine, i + 1), line_at(routine, at[i]));
    FOR_EACH (const Line, drawn, deck)
        lines->pdata[at[drawn_index]] =
            line_rewrite(pool, line_at(routine, at[drawn_index]), drawn->statement, drawn->comment);
    for (guint i = at[0]; i < at[window->len - 1]; i++)
        if (!line_has_code(lines->pdata[i]))
            lines->pdata[i] = NULL;
    const char *format = "        ; ---- %s ----";
    g_ptr_array_insert(lines, (int)at[window->len - 1] + 1,
                       line_new(pool, pool_print(pool, format, _("to here")), (Span){0}));
    g_ptr_array_insert(
        lines, (int)at[0],
        line_new(pool, pool_print(pool, format, _("shuffled from here")), (Span){0}));
    while (g_ptr_array_remove(lines, NULL))
        continue;
    return lines_text(pool, lines);
}

static void add_reorder(Routine *routine) {
    Pool *pool = routine->pool;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const GArray *window = draw_window(routine);
        if (window->len < 2)
            return;
        Variant variant = {
            EXERCISE_REORDER,
            .title = pool_print(pool, _("Put %s in order"), routine->name),
            .task = pool_print(
                pool,
                _("The %u instructions between the two marks are shuffled. Put them in an order that works, and leave the labels where they are."),
                window->len),
            .starter = shuffled(routine, window),
            .hints = pool_list(pool),
        };
        list_add(
            variant.hints,
            _("For each instruction, ask what it needs in a register or a flag, and which line puts that there."));
        list_add(variant.hints,
                 pool_print(pool, _("In the lesson, this part starts with `%s`."),
                            line_at(routine, g_array_index(window, guint, 0))->statement));
        if (starter_fails(routine, &variant)) {
            add_exercise(routine, &variant, "order");
            return;
        }
    }
}

static Line *blanked(const Routine *routine, const Line *line, const char *clue) {
    clue = clue && *clue ? clue : line->comment;
    return line_rewrite(routine->pool, line, "",
                        clue ? pool_print(routine->pool, GAP_MARK " %s", clue + strspn(clue, " "))
                             : GAP_MARK);
}

/* A `;@blank` takes the lines up to its `;@end`, or else one instruction. */
static void blank_marked(const Routine *routine, GPtrArray *lines, GPtrArray *removed) {
    const char *clue = NULL; /* until a line has taken it */
    int left = 0;
    FOR_EACH (const Line, line, routine->source->lines) {
        FOR_EACH (const Note, note, line->notes)
            if (line->own && g_str_equal(note->key, "blank")) {
                clue = note->value;
                left = note->length;
            }
        if ((clue || left > 0) && is_instruction(line)) {
            lines->pdata[line_index] = blanked(routine, line, clue);
            list_add(removed, line);
            clue = NULL;
        }
        left -= line_has_code(line);
    }
}

/* Gaps are spread over the lines that the routine is known not to work without. */
static void blank_some(const Routine *routine, GPtrArray *lines, GPtrArray *removed) {
    GPtrArray *needed = pool_list(routine->pool);
    FOR_EACH (const Mutant, mutant, routine->proof->mutants) {
        const Line *line = line_at(routine, mutant->line - 1);
        if (mutant->kind == MUTATION_DELETE && mutant->caught && is_instruction(line) &&
            opcodes[line->range->bytes[0]].mnemonic != OP_RTS)
            list_add(needed, mutant);
    }
    guint count = MIN(needed->len, CLAMP(needed->len / 3, 1, GAPS + needed->len / 20));
    for (guint i = 0; i < count; i++) {
        guint share = needed->len / count;
        const Mutant *mutant = needed->pdata[i * needed->len / count + roll(routine, share)];
        list_add(removed, line_at(routine, mutant->line - 1));
        lines->pdata[mutant->line - 1] = blanked(routine, line_at(routine, mutant->line - 1), NULL);
    }
}

static bool add_gaps(Routine *routine) {
    Pool *pool = routine->pool;
    bool marked = notes_value(routine->notes, "blank");
    for (int attempt = 0; attempt < (marked ? 1 : TRIES); attempt++) {
        GPtrArray *lines = copy_lines(routine), *removed = pool_list(pool),
                  *names = pool_list(pool);
        (marked ? blank_marked : blank_some)(routine, lines, removed);
        FOR_EACH (const Line, line, removed)
            list_add(names, pool_print(pool, "`%s`", pool_match(pool, "^\\S*", line->statement)));
        Variant variant = {
            EXERCISE_COMPLETE,
            .title = pool_print(pool, _("Fill the gaps in %s"), routine->name),
            .task = _(
                "Each `; ???` stands for one missing instruction. Put in what makes the routine work again."),
            .starter = lines_text(pool, lines),
            .hints = pool_list(pool),
        };
        list_add(
            variant.hints,
            _("Read the lines on each side of a gap. What does the one above leave, and what does the one below need?"));
        list_add(variant.hints,
                 pool_print(pool, _("From the top, the lesson's routine has %s there."),
                            words_list(pool, names)));
        if (starter_fails(routine, &variant)) {
            add_exercise(routine, &variant, "gaps");
            return true;
        }
    }
    FOR_EACH (const Note, note, routine->notes)
        if (g_str_equal(note->key, "blank")) {
            ROUTINE_REFUSE(
                routine, "starter-passes", note->span,
                _("the starter passes with these lines blanked out, or does not assemble"));
            break;
        }
    return !marked;
}

/* `#SPEED+1` and a missing `#` catch the eye, however few cases they fail. */
static double visibility(const Mutant *mutant) {
    bool stands_out = mutant->kind == MUTATION_HASH || g_str_has_suffix(mutant->after, "+1") ||
                      g_str_has_suffix(mutant->after, "-1");
    return mutant->failing_share + stands_out;
}

static int compare_mutants(const void *one, const void *other) {
    double a = visibility(*(Mutant **)one), b = visibility(*(Mutant **)other);
    return (a > b) - (a < b);
}

/* With no seed the subtlest comes first. A seed draws from among the subtlest. */
static GPtrArray *rank_bugs(const Routine *routine) {
    GPtrArray *bugs = pool_list(routine->pool);
    FOR_EACH (const Mutant, mutant, routine->proof->mutants)
        if (mutant->caught && is_instruction(line_at(routine, mutant->line - 1)))
            list_add(bugs, mutant);
    g_ptr_array_sort(bugs, compare_mutants);
    bool seeded = routine->options->seed && *routine->options->seed;
    for (guint i = 1; seeded && i < MIN(bugs->len, SUBTLE_BUGS); i++)
        g_ptr_array_insert(bugs, roll(routine, i + 1), g_ptr_array_steal_index(bugs, i));
    return bugs;
}

/* A deleted instruction leaves no hole to see, and a moved one takes its comment along. */
static const char *bug_text(const Routine *routine, const Mutant *mutant) {
    Pool *pool = routine->pool;
    GPtrArray *lines = copy_lines(routine);
    guint index = mutant->line - 1, next = index + 1;
    const Line *line = line_at(routine, index);
    const char *comment = *mutant->after ? line->comment : NULL;
    if (mutant->kind == MUTATION_SWAP) {
        while (next + 1 < lines->len &&
               !g_str_equal(line_at(routine, next)->statement, mutant->after))
            next++;
        lines->pdata[next] = line_rewrite(pool, line_at(routine, next), mutant->before, comment);
        comment = line_at(routine, next)->comment;
    }
    lines->pdata[index] = line_rewrite(pool, line, mutant->after, comment);
    if (!line_has_code(lines->pdata[index]))
        g_ptr_array_remove_index(lines, index);
    return lines_text(pool, lines);
}

static GPtrArray *bug_hints(const Routine *routine, const Mutant *mutant) {
    GPtrArray *hints = pool_list(routine->pool);
    int first = MAX(mutant->line - roll(routine, NEAR + 1), 1);
    list_add(
        hints,
        _("Step through the failing case, and stop at the first value or branch that you did not expect."));
    list_add(hints, mutant->kind == MUTATION_DELETE ? _("One instruction is missing.")
                    : mutant->kind == MUTATION_SWAP ? _("Two instructions have changed places.")
                    : mutant->kind == MUTATION_MNEMONIC
                        ? _("One instruction has been taken for a similar one.")
                        : _("One operand is wrong."));
    list_add(hints, pool_print(routine->pool, _("In the starter, look at lines %d to %d."), first,
                               first + NEAR + 1));
    return hints;
}

static void add_bugs(Routine *routine) {
    Pool *pool = routine->pool;
    const GPtrArray *bugs = rank_bugs(routine);
    const Mutant *first = NULL;
    int count = 0, tries = 0;
    FOR_EACH (const Mutant, mutant, bugs) {
        if (count == BUGS || tries == 2 * TRIES)
            break;
        if (first && (ABS(first->line - mutant->line) <= 1 || first->kind == mutant->kind))
            continue;
        Variant variant = {
            EXERCISE_REPAIR,
            .title = pool_print(pool, count ? _("Find another bug in %s") : _("Find the bug in %s"),
                                routine->name),
            .task = _(
                "This copy of the routine has one small fault. Check it to see a case that fails, find the cause, and mend it."),
            .starter = bug_text(routine, mutant),
            .hints = bug_hints(routine, mutant),
        };
        tries++;
        /* A warning would point straight at the fault. */
        if (!starter_fails(routine, &variant) ||
            (variant.verdict->diagnostics->len && tries < TRIES))
            continue;
        add_exercise(routine, &variant, count++ ? "bug2" : "bug");
        first = mutant;
    }
}

/* The solution's declarations, with no comment, and no code, macro of code or table of its
 * addresses. */
static const char *empty_starter(const Routine *routine) {
    Pool *pool = routine->pool;
    GPtrArray *lines = pool_list(pool);
    FOR_EACH (const Line, line, routine->source->lines)
        if (!line->is_code && !line->is_code_macro && (line_has_code(line) || !line->comment))
            list_add(lines, line_rewrite(pool, line, line->statement, NULL));
    GString *text = pool_string(pool);
    g_string_append_printf(
        text, "%s\n        .segment \"CODE\"\n.proc %s\n        ; %s\n\n        rts\n.endproc\n",
        lines_text(pool, lines_tidy(pool, lines)), routine->name, _("Your code goes here."));
    FOR_EACH (const char, name, routine->excerpt->calls)
        g_string_append_printf(
            text, "\n; %s\n",
            pool_print(pool, _("To call %s, add your own version of it here."), name));
    return text->str + strspn(text->str, "\n");
}

static const char *write_task(const Routine *routine) {
    Pool *pool = routine->pool;
    GPtrArray *sentences = pool_list(pool), *unexplained = pool_list(pool);
    const char *task = notes_value(routine->notes, "task");
    list_add(sentences, task ? task : pool_print(pool, _("Write `%s`."), routine->name));
    FOR_EACH (const Clause, clause, routine->clauses) {
        if (task || !g_str_equal(clause->section, "expect"))
            continue;
        if (g_str_equal(clause->value, "solution"))
            list_add(unexplained, pool_print(pool, "`%s`", clause->key));
        else
            list_add(sentences,
                     pool_print(pool, _("It must leave `%s` = `%s`."), clause->key, clause->value));
    }
    if (unexplained->len)
        list_add(sentences,
                 pool_print(pool,
                            _("It must leave %s as the lesson's routine does, by any method."),
                            words_list(pool, unexplained)));
    /* An author's task has no other cause to name a register that is neither input nor output. */
    const GPtrArray *kept = routine_kept(routine);
    bool is_told = true;
    FOR_EACH (const char, name, kept)
        is_told &= task && contract_input(routine->contract, name) < 0 &&
                   pool_match(pool, pool_print(pool, "\\b%s\\b", name), task);
    if (!is_told)
        list_add(sentences, pool_print(pool, _("Keep %s."), words_list(pool, kept)));
    return pool_join(pool, sentences, " ");
}

static bool add_write(Routine *routine) {
    Variant variant = {EXERCISE_WRITE,
                       .title = pool_print(routine->pool, _("Write %s"), routine->name),
                       .task = write_task(routine), .starter = empty_starter(routine)};
    if (starter_fails(routine, &variant)) {
        add_exercise(routine, &variant, NULL);
        return true;
    }
    const Diagnostic *error =
        variant.verdict ? diagnostics_first_error(variant.verdict->diagnostics) : NULL;
    if (error)
        ROUTINE_REFUSE(routine, "bad-starter", routine->excerpt->span,
                       _("without the code of `%s`, its declarations do not make a starter: %s"),
                       routine->name, error->message);
    else if (variant.verdict)
        ROUTINE_REFUSE(
            routine, "starter-passes", routine->excerpt->span,
            _("the starter passes: for these inputs, a bare `rts` does all that `%s` does"),
            routine->name);
    return false;
}

bool routine_write_exercises(Routine *routine) {
    routine_write_questions(routine);
    add_reorder(routine);
    if (!add_gaps(routine))
        return false;
    add_bugs(routine);
    return add_write(routine);
}
