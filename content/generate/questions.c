/* The exercise in which a student predicts what some calls leave. */
#include "content/generate/call.h"
#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

enum { QUESTIONS = 3, DRAWS = 60, CHOICES = 4 };

static int roll(const Routine *routine, guint count) {
    return g_rand_int_range(routine->random, 0, (int)count);
}

static uint32_t hash_of_path(const Replay *replay) {
    uint32_t hash = 0;
    for (int i = 0; i < (int)replay->steps->len; i++)
        hash = scramble(hash + replay_step(replay, i)->pc);
    return hash;
}

/* An output that the call changed makes the better question. */
static const Datum *result_to_ask(const Routine *routine, const Call *call, bool *changed) {
    const Datum *best = NULL;
    int offset = roll(routine, MAX(call->results->len, 1));
    *changed = false;
    for (guint i = 0; i < call->results->len && !*changed; i++) {
        best = call->results->pdata[(i + offset) % call->results->len];
        *changed = !best->count || best->written;
        FOR_EACH (const Datum, given, call->given)
            if (given->variable == best->variable && !given->count &&
                given->values[0] == best->values[0])
                *changed = false;
    }
    return best;
}

/* A case that the lesson works through is no test, but a step or two from it is a good one. */
static Case draw_case(const Routine *routine, int draw) {
    const GArray *cases = routine->exploration->cases,
                 *boundaries = routine->exploration->boundaries;
    if (draw % 2 || !boundaries->len)
        return g_array_index(cases, Case, roll(routine, cases->len));
    const Boundary *boundary = &g_array_index(boundaries, Boundary, roll(routine, boundaries->len));
    int side = roll(routine, 2);
    Case which = boundary->cases[side];
    const Input *input = routine_input(routine, boundary->input);
    int32_t moved = which.values[boundary->input] + (side ? 1 : -1) * (1 + roll(routine, 2));
    if (input_index(input, moved) >= 0)
        which.values[boundary->input] = moved;
    return which;
}

typedef struct {
    const Call *call;
    const Datum *result;
    int score;
} Question;

static bool is_in_lesson(const Routine *routine, const Case *which) {
    size_t count;
    const Case *examples = contract_examples(routine->contract, &count);
    const GArray *boundaries = routine->exploration->boundaries;
    bool found = !memcmp(which->values, ((Case *)routine->exploration->cases->data)->values,
                         sizeof which->values);
    for (size_t i = 0; i < count; i++)
        found |= !memcmp(which->values, examples[i].values, sizeof which->values);
    for (guint i = 0; i < 2 * boundaries->len; i++)
        found |=
            !memcmp(which->values, g_array_index(boundaries, Boundary, i / 2).cases[i % 2].values,
                    sizeof which->values);
    return found;
}

/* The best is short enough to follow on paper, and unlike those before it in path and answer. */
static Question choose(const Routine *routine, const Question *asked, int count) {
    Question best = {.score = INT_MIN};
    for (int draw = 0; draw < DRAWS; draw++) {
        Case which = draw_case(routine, draw);
        Question question = {
            call_whole(routine, &which, draw % 4 ? PATTERN_HIGHEST : PATTERN_LOWEST)};
        bool changed;
        if (!question.call || !(question.result = result_to_ask(routine, question.call, &changed)))
            continue;
        question.score =
            4 * changed - 8 * is_in_lesson(routine, &which) -
            (question.result->variable->place != PLACE_C && !question.result->values[0]) -
            (int)question.call->replay->steps->len / 40;
        if (question.result->variable->display == DISPLAY_DECIMAL)
            question.score -= MIN(ABS(question.result->values[0]) / 500, 3);
        for (int i = 0; i < count; i++) {
            if (g_str_equal(data_text(routine, asked[i].call->given),
                            data_text(routine, question.call->given)))
                question.score = INT_MIN / 2;
            question.score -=
                2 * (hash_of_path(asked[i].call->replay) == hash_of_path(question.call->replay)) +
                (asked[i].result->variable == question.result->variable) +
                3 * (asked[i].result->values[0] == question.result->values[0]);
        }
        if (question.score > best.score)
            best = question;
    }
    return best.score > INT_MIN / 4 ? best : (Question){0};
}

static void append_choices(const Routine *routine, GString *text, const Variable *variable,
                           int32_t right) {
    bool is_flag = variable->place > PLACE_Y && variable->place <= PLACE_V;
    int count = is_flag ? 2 : CHOICES, place = is_flag ? right : roll(routine, CHOICES);
    int32_t others = 1 << roll(routine, 7);
    for (int i = 0; i < count; i++) {
        int32_t value = is_flag ? i : variable_wrap(variable, right ^ (i ^ place) * others);
        g_string_append_printf(text, "%s = %s\n", i == place ? "right" : "wrong",
                               pool_take(routine->pool, variable_format(variable, value)));
    }
}

static void append_question(const Routine *routine, GString *text, const char *id, int number,
                            const Question *question) {
    Pool *pool = routine->pool;
    const Datum *result = question->result;
    int element = result->written ? g_bit_nth_msf(result->written, -1) : 0;
    const char *name = pool_take(
        pool, element_name(result->variable->name, result->variable, result->first + element));
    g_string_append_printf(text, "\n[question call-%d]\nask = ", number);
    if (question->call->given->len)
        g_string_append_printf(text, _("`%s` is called with %s. What is `%s` when it returns?"),
                               routine->name, data_text(routine, question->call->given), name);
    else
        g_string_append_printf(text, _("What is `%s` when `%s` returns?"), name, routine->name);
    g_string_append_c(text, '\n');
    const char *snippet = call_snippet(routine, question->call, false);
    if (snippet) {
        generated_add(routine->generated, pool_print(pool, "exercises/%s/call-%d.s", id, number),
                      snippet);
        g_string_append_printf(
            text, "code = call-%d.s\nvalue = %s\n", number,
            output_expression(routine, result->variable, result->first + element));
    } else {
        append_choices(routine, text, result->variable, result->values[element]);
    }
    g_string_append_printf(
        text, "hint = %s\n",
        _("Follow the lesson's code on paper, and write down each register and the carry as it changes."));
}

void routine_write_questions(Routine *routine) {
    Pool *pool = routine->pool;
    const char *id = pool_print(pool, "%s-predict", routine->id);
    GString *text = pool_string(pool);
    g_string_append_printf(text, "[exercise]\nkind = predict\ntitle = %s\n",
                           pool_print(pool, _("Predict what %s leaves"), routine->name));
    Question asked[QUESTIONS];
    int count = 0;
    for (; count < QUESTIONS && routine->exploration->cases->len &&
           (asked[count] = choose(routine, asked, count)).call;
         count++)
        append_question(routine, text, id, count + 1, &asked[count]);
    if (!count)
        return;
    generated_add(routine->generated, pool_print(pool, "exercises/%s/exercise.ini", id), text->str);
    list_add(routine->exercises, id);
}
