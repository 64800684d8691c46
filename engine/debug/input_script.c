#include "engine/debug/input_script.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { LONGEST_EXCERPT = 200 };

static const char separators[] = " \t,;+";

typedef struct {
    const char *line, *next;
    Span span; /* of the last word */
    Diagnostics *diagnostics;
} Parser;

/* Empty at the end of the line. The caller frees it. */
static char *next_word(Parser *parser) {
    const char *start = parser->next + strspn(parser->next, separators);
    size_t length = strcspn(start, separators);
    /* Separators are one byte each. */
    parser->span.column += parser->span.length + (int)(start - parser->next);
    parser->next = start + length;
    parser->span.length = (int)g_utf8_strlen(start, (gssize)length);
    return g_strndup(start, length);
}

static bool refuse(Parser *parser, const char *message) {
    Diagnostic *error = diagnostics_add(parser->diagnostics, SEVERITY_ERROR, "input-script",
                                        parser->span, "%s", message);
    if (strlen(parser->line) <= LONGEST_EXCERPT)
        error->excerpt = g_strdup(parser->line);
    error->fix = g_strdup(_("Write lines such as `60 1 Right+A`, `90 1 -` and `120 reset`."));
    return false;
}

static bool parse_buttons(Parser *parser, uint8_t *buttons) {
    for (bool first = true;; first = false) {
        g_autofree char *word = next_word(parser);
        if (first && g_str_equal(word, "-"))
            return true;
        if (!*word)
            return !first || refuse(parser, _("the buttons are missing; `-` stands for none"));
        if (!nes_button_named(word))
            return refuse(
                parser,
                _("unknown button; they are A, B, Select, Start, Up, Down, Left and Right"));
        *buttons |= nes_button_named(word);
    }
}

static bool parse_line(Parser *parser, GArray *inputs) {
    g_autofree char *frame = next_word(parser);
    guint64 number = 0;
    if (!*frame)
        return true;
    if (!g_ascii_string_to_unsigned(frame, 10, 0, G_MAXINT32, &number, NULL))
        return refuse(parser, _("a line starts with a frame number, from 0 up"));
    NesInput input = {.frame = (uint32_t)number, .pad = NES_INPUT_RESET};

    g_autofree char *pad = next_word(parser);
    if (g_ascii_strcasecmp(pad, "reset") != 0) {
        if (!g_ascii_string_to_unsigned(pad, 10, 1, NES_PADS, &number, NULL))
            return refuse(parser, _("after the frame comes a pad, from 1 to 4, or `reset`"));
        input.pad = (uint8_t)(number - 1);
        if (!parse_buttons(parser, &input.buttons))
            return false;
    }
    g_autofree char *extra = next_word(parser);
    if (*extra)
        return refuse(parser, _("the line should end before this"));
    g_array_append_val(inputs, input);
    return true;
}

static int compare_frames(const void *first, const void *second) {
    const NesInput *a = first, *b = second;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

bool input_script_parse(const char *text, Span start, NesRecording *recording,
                        Diagnostics *diagnostics) {
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(NesInput));
    start.line = MAX(start.line, 1);
    for (const char *next = text; *next; start.line++) {
        size_t length = strcspn(next, "\n");
        g_autofree char *line = g_strndup(next, length);
        next += length + (next[length] == '\n');
        line[strcspn(line, "#")] = '\0';
        Parser parser = {line, line, {start.file, start.line, 1}, diagnostics};
        if (!parse_line(&parser, inputs))
            return false;
    }
    /* The sort is stable, so within a frame the later line wins. */
    g_array_sort(inputs, compare_frames);
    for (guint i = 0; i < inputs->len; i++)
        nes_recording_add(recording, g_array_index(inputs, NesInput, i));
    return true;
}

bool input_script_needs_four_score(const NesRecording *recording) {
    for (size_t i = 0; i < recording->count; i++)
        if (recording->inputs[i].pad >= 2 && recording->inputs[i].pad < NES_PADS)
            return true;
    return false;
}
