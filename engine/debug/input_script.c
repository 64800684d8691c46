#include "engine/debug/input_script.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* From bit 7 down. */
static const char *const button_names[8] = {"A",  "B",    "Select", "Start",
                                            "Up", "Down", "Left",   "Right"};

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
    parser->next = start + length;
    parser->span.column = (int)g_utf8_strlen(parser->line, start - parser->line) + 1;
    parser->span.length = (int)g_utf8_strlen(start, (gssize)length);
    return g_strndup(start, length);
}

static bool refuse(Parser *parser, const char *message) {
    Diagnostic *error = diagnostics_add(parser->diagnostics, SEVERITY_ERROR, "input-script",
                                        parser->span, "%s", message);
    error->excerpt = g_strdup(parser->line);
    error->fix = g_strdup(_("Write lines such as `60 1 Right+A`, `90 1 -` and `120 reset`."));
    return false;
}

static uint8_t button_named(const char *name) {
    for (int i = 0; i < 8; i++)
        if (g_ascii_strcasecmp(name, button_names[i]) == 0)
            return 0x80 >> i;
    return 0;
}

static bool parse_buttons(Parser *parser, uint8_t *buttons) {
    for (bool first = true;; first = false) {
        g_autofree char *word = next_word(parser);
        if (first && g_str_equal(word, "-"))
            return true;
        if (!*word)
            return !first || refuse(parser, _("the buttons are missing; `-` stands for none"));
        if (!button_named(word))
            return refuse(
                parser,
                _("unknown button; they are A, B, Select, Start, Up, Down, Left and Right"));
        *buttons |= button_named(word);
    }
}

static bool parse_line(Parser *parser, NesRecording *recording) {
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
    nes_recording_add(recording, input);
    return true;
}

bool input_script_parse(const char *text, Span start, NesRecording *recording,
                        Diagnostics *diagnostics) {
    start.line = MAX(start.line, 1);
    for (const char *next = text; *next; start.line++) {
        size_t length = strcspn(next, "\n");
        g_autofree char *line = g_strndup(next, length);
        next += length + (next[length] == '\n');
        line[strcspn(line, "#")] = '\0';
        Parser parser = {line, line, start, diagnostics};
        if (!parse_line(&parser, recording))
            return false;
    }
    return true;
}

bool input_script_needs_four_score(const NesRecording *recording) {
    for (size_t i = 0; i < recording->count; i++)
        if (recording->inputs[i].pad >= 2 && recording->inputs[i].pad < NES_PADS)
            return true;
    return false;
}
