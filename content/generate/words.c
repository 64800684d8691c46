#include "content/generate/words.h"

#include <glib/gi18n-lib.h>

enum { LONGEST_ID = 60 };

const char *words_id(Pool *pool, const char *name) {
    const char *parted = pool_replace(pool, "([a-z])([A-Z])", name, "\\1-\\2");
    const char *ascii = pool_take(pool, g_str_to_ascii(parted, "C"));
    char *id = pool_take(pool, g_ascii_strdown(pool_replace(pool, "[\\W_]+", ascii, "-"), -1));
    id[MIN(strlen(id), LONGEST_ID)] = '\0';
    return pool_replace(pool, "^-|-$", id, "");
}

const char *words_title(Pool *pool, const char *name) {
    char *title = pool_replace(pool, "-", words_id(pool, name), " ");
    *title = g_ascii_toupper(*title);
    return *title ? title : name;
}

/* Many labels are plain words too, so only a name that no sentence would have counts. */
static bool is_name(Pool *pool, const Program *program, const char *word) {
    return program && pool_match(pool, "^[A-Za-z]\\w*_\\w+$|^[A-Z]{3,}$", word) &&
           program_symbol(program, word);
}

const char *words_escape(Pool *pool, const Program *program, const char *text) {
    GString *markdown = pool_string(pool);
    const GPtrArray *pieces = pool_matches(pool, "`[^`]+`|\\w+|.", text);
    FOR_EACH (const char, piece, pieces) {
        if (*piece == '`' && piece[1])
            g_string_append(markdown, piece);
        else if (is_name(pool, program, piece))
            g_string_append_printf(markdown, "`%s`", piece);
        else
            g_string_append(markdown,
                            pool_replace(pool, "[\\\\`*<>\\[\\]&|#!~]|^_|_$", piece, "\\\\\\0"));
    }
    return pool_replace(pool, "^(\\d*)([-+=]|(?<=\\d)[.)])", markdown->str, "\\1\\\\\\2");
}

/* A comment's lines run on as a sentence does, unless they are a list of separate remarks. */
static bool starts_afresh(Pool *pool, const char *above, const char *line) {
    return pool_match(pool, "^(?:[-*] |\\d+[.)] |\\w+ *[:=] |(?i)(?:in|out)(?:puts?)?:)", line) ||
           (pool_match(pool, "^[A-Z][a-z]", line) &&
            !pool_match(pool, "(?:[.,;:?!]|\\b(?:and|or|the|of|with|is|in|to))$", above));
}

const char *words_prose(Pool *pool, const Program *program, const GPtrArray *comments) {
    GString *prose = pool_string(pool);
    const char *above = "";
    FOR_EACH (const char, comment, comments) {
        char *line = g_strstrip(pool_replace(pool, "^;+|[-=*#_~;]{3,}",
                                             pool_replace(pool, "\\x{A0}", comment, " "), ""));
        if (*above)
            g_string_append(prose, !*line                             ? "\n\n"
                                   : starts_afresh(pool, above, line) ? "\\\n"
                                                                      : "\n");
        else if (pool_match(pool, "^[a-z]+ ", line) &&
                 !program_symbol(program, pool_match(pool, "^\\w+", line)))
            *line = g_ascii_toupper(*line);
        g_string_append(prose, words_escape(pool, program, line));
        above = line;
    }
    return g_string_append(prose, *above ? "\n\n" : "")->str;
}

const char *words_list(Pool *pool, const GPtrArray *items) {
    const char *text = "";
    FOR_EACH (const char, item, items)
        text = !item_index ? item
               : item_index + 1 == items->len
                   ? pool_print(pool, C_("the end of a list", "%s and %s"), text, item)
                   : pool_print(pool, "%s, %s", text, item);
    return text;
}

const Input *routine_input(const Routine *routine, int index) {
    return &contract_inputs(routine->contract, 0, &(size_t){0})[index];
}

GPtrArray *routine_kept(const Routine *routine) {
    GPtrArray *kept = pool_list(routine->pool);
    for (Place place = PLACE_A; place <= PLACE_V; place++)
        if (routine->contract->keeps >> place & 1)
            list_add(kept, place_name(place));
    return kept;
}

static const char *bit_words(Pool *pool, const Variable *variable, const Condition *condition,
                             const char *x) {
    if (variable->display == DISPLAY_PAD)
        return pool_print(pool, condition->negated ? _("%s is not held") : _("%s is held"),
                          pool_take(pool, variable_format(variable, condition->value)));
    return pool_print(pool,
                      condition->negated ? _("bit %d of %s is clear") : _("bit %d of %s is set"),
                      __builtin_ctz(condition->value), x);
}

const char *condition_words(const Routine *routine, const Condition *condition, const char *quote) {
    Pool *pool = routine->pool;
    const Input *input = routine_input(routine, condition->x);
    const Variable *variable = input->variable;
    const char *x = pool_print(pool, "%s%s%s", quote, variable->name, quote);
    const char *y = pool_print(pool, "%s%s%s", quote,
                               routine_input(routine, condition->y)->variable->name, quote);
    bool no = condition->negated;
    int value = condition->value;
    if (condition_is_on_pattern(routine, condition)) {
        const MadeUp *buffer = routine->made_up->pdata[0];
        return pool_print(pool, _("every byte of %s is %d"), buffer->name,
                          value == PATTERN_LOWEST ? buffer->low : buffer->high);
    }
    switch (condition->kind) {
    case CONDITION_EQUAL:
        if (variable->display == DISPLAY_PAD && !no && (value == 0 || value == UINT8_MAX))
            return value ? _("every button is held") : _("no button is held");
        return pool_print(pool, no ? _("%s is not %s") : _("%s is %s"), x,
                          pool_take(pool, variable_format(variable, value)));
    case CONDITION_AT_MOST:
        return pool_print(pool,
                          value + no == (no ? input->high : input->low) ? _("%s is %s")
                          : no                                          ? _("%s is %s or more")
                                                                        : _("%s is %s or less"),
                          x, pool_take(pool, variable_format(variable, value + no)));
    case CONDITION_BIT: return bit_words(pool, variable, condition, x);
    case CONDITION_LOW_EQUAL:
        return pool_print(
            pool, no ? _("the low byte of %s is not %d") : _("the low byte of %s is %d"), x, value);
    case CONDITION_SAME:
        return pool_print(pool, no ? _("%s differs from %s") : _("%s equals %s"), x, y);
    case CONDITION_LESS:
        return pool_print(pool, no ? _("%s is at least %s") : _("%s is less than %s"), x, y);
    case CONDITION_SUM:
        return pool_print(pool, no ? _("%s + %s passes %d") : _("%s + %s is %d or less"), x, y,
                          value);
    case CONDITION_LOW_LESS:
        return pool_print(pool,
                          no ? _("the low byte of %s is at least that of %s")
                             : _("the low byte of %s is less than that of %s"),
                          x, y);
    default:
        return pool_print(pool,
                          no ? _("the low bytes of %s and %s carry")
                             : _("the low bytes of %s and %s do not carry"),
                          x, y);
    }
}

const char *condition_formula(const Routine *routine, const Condition *condition) {
    Pool *pool = routine->pool;
    const char *x = routine_input(routine, condition->x)->variable->name;
    const char *y = routine_input(routine, condition->y)->variable->name;
    bool no = condition->negated;
    const char *equal = no ? "<>" : "=", *at_most = no ? ">" : "<=", *less = no ? ">=" : "<";
    int value = condition->value;
    switch (condition->kind) {
    case CONDITION_EQUAL: return pool_print(pool, "%s %s %d", x, equal, value);
    case CONDITION_AT_MOST: return pool_print(pool, "%s %s %d", x, at_most, value);
    case CONDITION_BIT: return pool_print(pool, "(%s & $%02X) %s 0", x, value, no ? "=" : "<>");
    case CONDITION_LOW_EQUAL: return pool_print(pool, "(%s & $FF) %s %d", x, equal, value);
    case CONDITION_SAME: return pool_print(pool, "%s %s %s", x, equal, y);
    case CONDITION_LESS: return pool_print(pool, "%s %s %s", x, less, y);
    case CONDITION_SUM: return pool_print(pool, "%s + %s %s %d", x, y, at_most, value);
    case CONDITION_LOW_LESS: return pool_print(pool, "(%s & $FF) %s (%s & $FF)", x, less, y);
    default: return pool_print(pool, "(%s & $FF) + (%s & $FF) %s %d", x, y, at_most, value);
    }
}
