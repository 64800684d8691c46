/* Places, and values as people read and write them. */
#include "engine/check/model.h"

#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

static const char *const place_names[] = {"A", "X", "Y", "C", "Z", "N", "V", "pad1", "pad2"};

Place place_named(const char *name) {
    for (Place place = PLACE_A; place <= PLACE_V; place++)
        if (g_str_equal(name, place_names[place]))
            return place;
    return PLACE_MEMORY;
}

const char *place_name(Place place) {
    return place_names[place];
}

uint8_t place_flag(Place place) {
    static const uint8_t flags[PLACE_NOWHERE + 1] = {
        [PLACE_C] = FLAG_C, [PLACE_Z] = FLAG_Z, [PLACE_N] = FLAG_N, [PLACE_V] = FLAG_V};
    return flags[place];
}

int32_t variable_wrap(const Variable *variable, int32_t value) {
    if (place_flag(variable->place))
        return value != 0;
    if (variable->width == 2)
        return variable->is_signed ? (int16_t)value : (uint16_t)value;
    return variable->is_signed ? (int8_t)value : (uint8_t)value;
}

static char *format_buttons(int32_t value) {
    GString *text = g_string_new(NULL);
    for (int bit = 7; bit >= 0; bit--)
        if (value >> bit & 1)
            g_string_append_printf(text, "%s%s", text->len ? "+" : "", nes_button_name(bit));
    return g_string_free(text->len ? text : g_string_append(text, "none"), false);
}

char *variable_format(const Variable *variable, int32_t value) {
    uint32_t bits = (uint32_t)value & ((1U << (8 * variable->width)) - 1);
    switch (variable->display) {
    case DISPLAY_PAD: return format_buttons(value);
    case DISPLAY_HEX: return g_strdup_printf("$%0*X", 2 * variable->width, bits);
    case DISPLAY_BINARY: {
        GString *text = g_string_new("%");
        for (int bit = 8 * variable->width - 1; bit >= 0; bit--)
            g_string_append_c(text, bits >> bit & 1 ? '1' : '0');
        return g_string_free(text, false);
    }
    default: return g_strdup_printf("%d", value);
    }
}

static bool look_up_button(G_GNUC_UNUSED void *data, const char *name, const int64_t *index,
                           int64_t *value) {
    *value = nes_button_named(name);
    return !index && (*value || g_ascii_strcasecmp(name, "none") == 0);
}

bool value_parse(const Variable *variable, const char *text, int32_t *value) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Formula) formula = formula_parse(text, FORMULA_PLAIN, (Span){0}, ignored);
    FormulaLookup lookup = variable && variable->display == DISPLAY_PAD ? look_up_button : NULL;
    int64_t wide;
    if (!formula || !formula_evaluate(formula, lookup, NULL, &wide) || wide != (int32_t)wide)
        return false;
    *value = (int32_t)wide;
    if (variable && variable->is_signed && wide >> (8 * variable->width) == 0)
        *value = variable_wrap(variable, *value);
    return true;
}

char *element_name(const char *name, const Variable *variable, int element) {
    return variable->count ? g_strdup_printf("%s[%d]", name, element) : g_strdup(name);
}

int input_index(const Input *input, int32_t value) {
    if (!input->values)
        return value >= input->low && value <= input->high ? value - input->low : -1;
    uint32_t low = 0, high = input->count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (input->values[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return input->values[low] == value ? (int)low : -1;
}

char *input_format(const Input *input) {
    Variable shown = *input->variable;
    if (shown.display != DISPLAY_HEX)
        shown.display = DISPLAY_DECIMAL;
    GString *text = g_string_new(NULL);
    for (uint32_t first = 0, last; first < input->count; first = last + 1) {
        for (last = first; last + 1 < input->count; last++)
            if (input_value(input, last + 1) != input_value(input, last) + 1)
                break;
        g_autofree char *low = variable_format(&shown, input_value(input, first));
        g_autofree char *high = variable_format(&shown, input_value(input, last));
        g_string_append_printf(text, "%s%s", first ? ", " : "", low);
        if (last > first)
            g_string_append_printf(text, "..%s", high);
    }
    return g_string_free(text, false);
}

bool expectation_accepts(const Expectation *expectation, const int32_t *terms, int32_t actual) {
    const Accepted *accepted = &expectation->accepted;
    int32_t mask = terms[accepted->mask];
    int32_t distance = (actual & mask) - (terms[accepted->value] & mask);
    return (distance & ((1 << (8 * expectation->variable->width)) - 1)) <= terms[accepted->spread];
}

char **split_words(const char *text) {
    g_auto(GStrv) pieces = g_strsplit_set(text, " ,\t\n", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **piece = pieces; *piece; piece++)
        if (**piece)
            g_strv_builder_add(words, *piece);
    return g_strv_builder_end(words);
}

char **split_assignments(const char *text) {
    g_auto(GStrv) pieces = g_strsplit(text, "=", -1);
    for (char **piece = pieces; *piece; piece++)
        g_strstrip(*piece);
    g_autofree char *tight = g_strjoinv("=", pieces);
    return split_words(tight);
}
