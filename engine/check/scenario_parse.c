#include "engine/check/misuse_report.h"
#include "engine/check/scenario_script.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { DEFAULT_LIMIT = 100000, DEFAULT_WAIT = 60 };

typedef struct {
    ScenarioSet *set;
    Scenario *scenario;
    Diagnostics *diagnostics;
    Span span;     /* of the entry in hand */
    GArray *loops; /* the indexes of the open `repeat` steps */
    int judge;     /* the index of the step that an `else` would belong to, or -1 */
    bool judges;   /* some step can fail */
} Parser;

G_GNUC_PRINTF(2, 3) static void refuse(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(parser->diagnostics, SEVERITY_ERROR, "scenario", parser->span, format,
                           arguments);
    va_end(arguments);
}

static int parse_number(Parser *parser, const char *text, int least, int most) {
    gint64 number = least;
    if (!g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
        refuse(parser, _("`%s` is not a whole number from %d to %d"), text, least, most);
    return number;
}

/* Cuts `text` at the last `word` that stands between spaces, and returns what followed, or NULL. */
static char *cut_at(char *text, const char *word) {
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    char *found = g_strrstr(text, spaced);
    if (!found)
        return NULL;
    *found = '\0';
    g_strchomp(text);
    return g_strstrip(found + strlen(spaced));
}

/* Expressions */

static void note_names(Parser *parser, const Formula *formula, bool buttons) {
    if (!formula)
        return;
    note_names(parser, formula->left, buttons);
    note_names(parser, formula->right, buttons);
    bool indexed = formula->kind == FORMULA_INDEX;
    if (!indexed && formula->kind != FORMULA_NAME)
        return;
    const char *name = formula->name + (*formula->name == '&');
    parser->scenario->needs_picture |= g_str_equal(name, "pixel");
    parser->scenario->counts_reads |= g_str_equal(name, "reads");
    bool known = probe_has_builtin(name, indexed) || scenario_has_meter(name, indexed) ||
                 (!indexed && scenario_find_name(parser->scenario, name) >= 0) ||
                 (buttons && nes_button_named(name));
    GPtrArray *needed = parser->set->needed;
    if (!known && !g_ptr_array_find_with_equal_func(needed, name, g_str_equal, NULL))
        g_ptr_array_add(needed, g_strdup(name));
}

static Formula *parse_expression(Parser *parser, const char *text, bool buttons) {
    Formula *formula = probe_parse(text, parser->span, parser->diagnostics);
    note_names(parser, formula, buttons);
    return formula;
}

static char *check_placeholder(void *data, const char *expression, const char *look) {
    Parser *parser = data;
    if (look && !scenario_look_parse(look, &(Variable){0}))
        refuse(parser, _("`%s` is not one of hex, binary, signed and pad"), look);
    if (!g_str_equal(expression, "actual") && !g_str_equal(expression, "expected"))
        formula_free(parse_expression(parser, expression, false));
    return g_strdup("");
}

static char *parse_message(Parser *parser, const char *text) {
    g_free(scenario_message_fill(text, check_placeholder, parser));
    return g_strdelimit(g_strdup(text), "\n", ' ');
}

/* Names and loops */

static int declare(Parser *parser, const char *name) {
    Scenario *scenario = parser->scenario;
    g_autoptr(Formula) formula = probe_parse(name, parser->span, parser->diagnostics);
    if (formula && (formula->kind != FORMULA_NAME || probe_has_builtin(name, false) ||
                    scenario_has_meter(name, false)))
        refuse(parser, _("`%s` cannot be the name of a value"), name);
    int index = scenario_find_name(scenario, name);
    if (index >= 0)
        return index;
    if (scenario->name_count == SCENARIO_MAX_NAMES) {
        refuse(parser, _("a scenario can have at most %d names"), SCENARIO_MAX_NAMES);
        return 0;
    }
    scenario->names[scenario->name_count] = (ScenarioName){g_strdup(name), {.width = 1}};
    return scenario->name_count++;
}

static void range_clear(void *data) {
    ValueRange *range = data;
    formula_free(range->low);
    formula_free(range->high);
}

static size_t item_length(const char *list) {
    size_t length = 0;
    for (int depth = 0; list[length] && (depth || list[length] != ','); length++)
        depth += (list[length] == '(') - (list[length] == ')');
    return length;
}

static GArray *parse_ranges(Parser *parser, const char *list) {
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(ValueRange));
    g_array_set_clear_func(ranges, range_clear);
    for (bool more = true; more;) {
        size_t length = item_length(list);
        g_autofree char *item = g_strndup(list, length);
        g_auto(GStrv) ends = g_strsplit(item, "..", 2);
        ValueRange range = {parse_expression(parser, length ? ends[0] : "", false)};
        if (length && ends[1])
            range.high = parse_expression(parser, ends[1], false);
        g_array_append_val(ranges, range);
        more = list[length];
        list += length + more;
    }
    return ranges;
}

static ScenarioStep *add_step(Parser *parser, StepKind kind) {
    GArray *steps = parser->scenario->steps;
    ScenarioStep step = {.kind = kind, .span = parser->span};
    step.span.file = parser->set->path;
    g_array_append_val(steps, step);
    return &g_array_index(steps, ScenarioStep, steps->len - 1);
}

static ScenarioStep *add_loop(Parser *parser, StepKind kind, const char *name, char *list) {
    const char *look = cut_at(list, "as");
    ScenarioStep *step = add_step(parser, kind);
    step->ranges = parse_ranges(parser, list);
    step->name = declare(parser, name);
    if (look && !scenario_look_parse(look, &parser->scenario->names[step->name].look))
        refuse(parser, _("`%s` is not one of hex, binary, signed and pad"), look);
    if (kind == STEP_REPEAT)
        g_array_append_vals(parser->loops, &(guint){parser->scenario->steps->len - 1}, 1);
    return step;
}

static void end_loop(Parser *parser, const char *name) {
    GArray *steps = parser->scenario->steps, *loops = parser->loops;
    guint start = loops->len ? g_array_index(loops, guint, loops->len - 1) : 0;
    if (!loops->len || (name && g_array_index(steps, ScenarioStep, start).name !=
                                    scenario_find_name(parser->scenario, name))) {
        refuse(parser, _("`%s` is not the name of the innermost open `repeat`"), name);
        return;
    }
    g_array_set_size(loops, loops->len - 1);
    g_array_index(steps, ScenarioStep, start).partner = steps->len;
    add_step(parser, STEP_END)->partner = start;
}

static bool append_constants(GArray *values, const ValueRange *range) {
    int64_t low, high;
    if (!range->low || !formula_evaluate(range->low, NULL, NULL, &low) ||
        !formula_evaluate(range->high ? range->high : range->low, NULL, NULL, &high) || low > high)
        return false;
    for (uint64_t i = 0; i <= (uint64_t)high - low && values->len <= SCENARIO_MAX_RUNS; i++)
        g_array_append_vals(values, &(int64_t){low + i}, 1);
    return true;
}

static void parse_for(Parser *parser, const char *name, char *list) {
    Scenario *scenario = parser->scenario;
    if (parser->loops->len)
        refuse(parser, _("a `for` step cannot be inside a `repeat`"));
    ScenarioStep *step = add_loop(parser, STEP_FOR, name, list);
    scenario->names[step->name].tells_runs = true;
    step->values = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (guint i = 0; i < step->ranges->len; i++)
        if (!append_constants(step->values, &g_array_index(step->ranges, ValueRange, i)))
            refuse(parser, _("a `for` step takes numbers, and ranges from low to high"));
    if ((int64_t)scenario->runs * step->values->len > SCENARIO_MAX_RUNS)
        refuse(parser, _("this makes more than the limit of 65,536 runs"));
    else
        scenario->runs *= step->values->len;
}

/* Steps */

static const struct {
    const char *word;
    StepKind kind;
    bool has_target, repeats;
} verbs[] = {
    {"for", STEP_FOR, true},
    {"repeat", STEP_REPEAT, true},
    {"end", STEP_END},
    {"let", STEP_LET, true},
    {"set", STEP_SET, true, true},
    {"write", STEP_WRITE, true, true},
    {"pad", STEP_PAD, true},
    {"four-score", STEP_FOUR_SCORE},
    {"press", STEP_RESET},
    {"call", STEP_CALL, false, true},
    {"interrupt", STEP_INTERRUPT},
    {"wait", STEP_WAIT},
    {"frames", STEP_FRAMES},
    {"instructions", STEP_INSTRUCTIONS},
    {"expect", STEP_EXPECT, false, true},
    {"always", STEP_ALWAYS},
};

static void parse_action(Parser *parser, StepKind kind, const char *target, char *value) {
    const char *frames = kind == STEP_WAIT ? cut_at(value, "within") : NULL;
    ScenarioStep *step = add_step(parser, kind);
    step->text = g_strdup(value);
    step->frames = frames ? parse_number(parser, frames, 1, SCENARIO_MAX_FRAMES) : DEFAULT_WAIT;
    if (kind != STEP_RESET)
        step->value = parse_expression(parser, value, kind == STEP_PAD);
    else if (g_ascii_strcasecmp(value, "reset") != 0)
        refuse(parser, _("the only button to `press` is reset; `pad 1` holds the others"));

    if (kind == STEP_LET)
        step->name = declare(parser, target);
    else if (*target)
        step->target = parse_expression(parser, target, false);
    if (kind == STEP_SET && step->target && step->target->kind != FORMULA_NAME &&
        step->target->kind != FORMULA_INDEX)
        refuse(parser, _("`%s` is not something that can be set"), target);
    if (kind == STEP_WAIT || kind == STEP_EXPECT || kind == STEP_ALWAYS)
        parser->judge = parser->scenario->steps->len - 1;
    parser->judges |= parser->judge >= 0;
}

static void parse_repeated_action(Parser *parser, StepKind kind, const char *target, char *value) {
    char *loop = cut_at(value, "for");
    char *list = loop ? strchr(loop, '=') : NULL;
    if (loop && !list)
        refuse(parser, _("expected `for NAME = VALUES` at the end of this step"));
    if (list) {
        *list = '\0';
        add_loop(parser, STEP_REPEAT, g_strchomp(loop), list + 1);
        parse_repeated_action(parser, kind, target, value);
        end_loop(parser, NULL);
    } else {
        parse_action(parser, kind, target, value);
    }
}

static void parse_else(Parser *parser, const char *message) {
    if (parser->judge < 0) {
        refuse(parser, _("`else` must come straight after an `expect`, an `always` or a `wait`"));
        return;
    }
    g_array_index(parser->scenario->steps, ScenarioStep, parser->judge).message =
        parse_message(parser, message);
    parser->judge = -1;
}

/* Returns false for a key that is not a step. */
static bool parse_step(Parser *parser, const IniEntry *entry) {
    size_t length = strcspn(entry->key, " \t"), i = 0;
    g_autofree char *word = g_strndup(entry->key, length);
    g_autofree char *target = g_strstrip(g_strdup(entry->spelled + length));
    g_autofree char *value = g_strdelimit(g_strdup(entry->value), "\n\t", ' ');
    if (g_str_equal(entry->key, "else")) {
        parse_else(parser, value);
        return true;
    }
    while (i < G_N_ELEMENTS(verbs) && !g_str_equal(word, verbs[i].word))
        i++;
    if (i == G_N_ELEMENTS(verbs))
        return false;
    parser->judge = -1;
    if (verbs[i].has_target && !*target)
        refuse(parser, _("write this step as `%s NAME = VALUE`"), word);
    else if (!verbs[i].has_target && *target)
        refuse(parser, _("write this step as `%s = %s = %s`"), word, target, value);
    else if (verbs[i].kind == STEP_FOR)
        parse_for(parser, target, value);
    else if (verbs[i].kind == STEP_REPEAT)
        parser->scenario->names[add_loop(parser, STEP_REPEAT, target, value)->name].tells_runs =
            true;
    else if (verbs[i].kind == STEP_END)
        end_loop(parser, value);
    else if (verbs[i].repeats)
        parse_repeated_action(parser, verbs[i].kind, target, value);
    else
        parse_action(parser, verbs[i].kind, target, value);
    return true;
}

/* Keys that are not steps stay unused, for ini_file_refuse_unused to name. */
static void parse_steps(Parser *parser, IniSection *section) {
    for (guint i = 0; section && i < section->entries->len; i++) {
        IniEntry *entry = section->entries->pdata[i];
        parser->span = entry->span;
        entry->used |= parse_step(parser, entry);
    }
}

/* Settings */

static const char *setting(Parser *parser, IniSection *section, const char *key) {
    const IniEntry *entry = ini_section_entry(section, key);
    if (entry)
        parser->span = entry->span;
    return entry ? entry->value : NULL;
}

static uint32_t parse_misuses(Parser *parser, const char *list) {
    uint32_t kinds = 0;
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", " ,\t\n", -1);
    for (char **word = words; *word; word++) {
        int kind = 0;
        while (kind < NES_MISUSE_KINDS && !g_str_equal(*word, misuse_name(kind)))
            kind++;
        if (kind < NES_MISUSE_KINDS)
            kinds |= 1U << kind;
        else if (**word)
            refuse(parser, _("`%s` is not a kind of misuse"), *word);
    }
    return kinds;
}

static void parse_settings(Parser *parser, IniSection *section) {
    Scenario *scenario = parser->scenario;
    const char *start = setting(parser, section, "start");
    if (start)
        scenario->power_on = g_str_equal(start, "power-on");
    if (start && !scenario->power_on && !g_str_equal(start, "ready"))
        refuse(parser, _("`start` is either ready or power-on"));
    const char *keeps = setting(parser, section, "keeps");
    if (keeps) {
        g_free(scenario->keeps);
        scenario->keeps = g_ascii_strup(keeps, -1);
        if (scenario->keeps[strspn(scenario->keeps, "AXY ,")])
            refuse(parser, _("`keeps` takes the registers A, X and Y"));
    }
    const char *limit = setting(parser, section, "limit");
    if (limit)
        scenario->limit = parse_number(parser, limit, 1, SCENARIO_MAX_CYCLES);
    scenario->allowed |= parse_misuses(parser, setting(parser, section, "allow"));
    scenario->allowed &= ~parse_misuses(parser, setting(parser, section, "forbid"));
}

static void parse_hints(Parser *parser, IniSection *section) {
    for (int i = 1;; i++) {
        g_autofree char *key = g_strdup_printf("hint.%d", i);
        const char *hint = setting(parser, section, key);
        if (!hint)
            return;
        g_ptr_array_add(parser->scenario->hints, parse_message(parser, hint));
    }
}

static void step_clear(void *data) {
    ScenarioStep *step = data;
    g_free(step->text);
    g_free(step->message);
    formula_free(step->target);
    formula_free(step->value);
    g_clear_pointer(&step->ranges, g_array_unref);
    g_clear_pointer(&step->values, g_array_unref);
}

static void scenario_free(void *data) {
    Scenario *scenario = data;
    g_free(scenario->id);
    g_free(scenario->title);
    g_free(scenario->keeps);
    g_ptr_array_unref(scenario->hints);
    g_array_unref(scenario->steps);
    for (int i = 0; i < scenario->name_count; i++)
        g_free(scenario->names[i].name);
    g_free(scenario);
}

static void parse_scenario(ScenarioSet *set, IniSection *shared, IniSection *section,
                           Diagnostics *diagnostics) {
    Scenario *scenario = g_new(Scenario, 1);
    *scenario = (Scenario){
        .id = g_strdup(section->name),
        .title = g_strdup(ini_section_require(section, "title", diagnostics)),
        .hints = g_ptr_array_new_with_free_func(g_free),
        .keeps = g_strdup(""),
        .limit = DEFAULT_LIMIT,
        .allowed = 1U << NES_MISUSE_UNSET_RAM | 1U << NES_MISUSE_TOO_MANY_SPRITES,
        .steps = g_array_new(FALSE, FALSE, sizeof(ScenarioStep)),
        .runs = 1,
    };
    g_array_set_clear_func(scenario->steps, step_clear);
    g_ptr_array_add(set->scenarios, scenario);

    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(guint));
    Parser parser = {set, scenario, diagnostics, section->span, loops, -1};
    const char *points = setting(&parser, section, "points");
    scenario->points = points ? parse_number(&parser, points, 0, 1000) : 1;
    parse_settings(&parser, shared);
    parse_settings(&parser, section);
    parse_steps(&parser, shared);
    parse_steps(&parser, section);
    parse_hints(&parser, section);

    parser.span = section->span;
    if (!*section->name)
        refuse(&parser, _("a scenario needs an id, as in [scenario hides-all]"));
    if (!parser.judges)
        refuse(&parser, _("this scenario has no `expect`, `always` or `wait`"));
    if (loops->len) {
        parser.span =
            g_array_index(scenario->steps, ScenarioStep, g_array_index(loops, guint, 0)).span;
        refuse(&parser, _("this `repeat` has no `end`"));
    }
}

ScenarioSet *scenarios_parse(IniFile *file, Diagnostics *diagnostics) {
    guint cursor = 0;
    IniSection *section = ini_file_next(file, "scenario", &cursor);
    if (!section)
        return NULL;
    g_autoptr(ScenarioSet) set = g_new(ScenarioSet, 1);
    *set = (ScenarioSet){
        .path = g_strdup(file->path),
        .scenarios = g_ptr_array_new_with_free_func(scenario_free),
        .needed = g_ptr_array_new_with_free_func(g_free),
    };
    IniSection *shared = ini_file_section(file, "scenarios");
    const char *harness = ini_section_value(shared, "harness", NULL);
    g_autofree char *folder = g_path_get_dirname(file->path);
    set->harness = harness ? g_build_filename(folder, harness, NULL) : NULL;

    /* A mistake in [scenarios] would be found again for each scenario, so stop at the first. */
    g_autoptr(Diagnostics) found = diagnostics_new();
    for (; section && !found->len; section = ini_file_next(file, "scenario", &cursor))
        parse_scenario(set, shared, section, found);
    for (; section; section = ini_file_next(file, "scenario", &cursor))
        for (guint entry = 0; ini_section_next(section, NULL, &entry);)
            continue;
    diagnostics_append(diagnostics, found);
    return diagnostics_first_error(found) ? NULL : g_steal_pointer(&set);
}

void scenarios_free(ScenarioSet *set) {
    if (!set)
        return;
    g_free(set->path);
    g_free(set->harness);
    g_ptr_array_unref(set->scenarios);
    g_ptr_array_unref(set->needed);
    g_free(set);
}

int scenario_find_name(const Scenario *scenario, const char *name) {
    for (int i = 0; i < scenario->name_count; i++)
        if (g_str_equal(scenario->names[i].name, name))
            return i;
    return -1;
}
