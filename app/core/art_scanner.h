/* Finds where a source spells its data, so that tiles and palettes can be changed in place. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Where a byte is spelled in a file. A radix of 0 stands for the byte itself. */
typedef struct {
    uint32_t offset;
    uint8_t length, radix, value;
} Number;

/* Walks the statements of a source. */
typedef struct {
    const char *start, *next, *stop;
    const char *at, *end; /* what is left of the line */
    const char *label;    /* on this line, or NULL */
    size_t label_length;
    int line;
} Scanner;

/* `bytes` must outlive it. */
Scanner scanner_for(GBytes *bytes);

/* Goes on to the next line, past its label. False at the end. */
bool scanner_next_line(Scanner *scanner);

/* Passes over spaces, and says whether only a comment is left. */
bool scanner_is_done(Scanner *scanner);
size_t scanner_word_length(const Scanner *scanner);

/* Each passes over its argument if that comes next. */
bool scanner_take_word(Scanner *scanner, const char *word);
bool scanner_take_character(Scanner *scanner, char character);

/* Appends a `.byte` line's Numbers. False for any other line, and for one with a formula. */
bool scanner_take_numbers(Scanner *scanner, GArray *numbers);

/* Whether a name has `word` in it, in any letter case. */
bool name_mentions(const char *text, size_t length, const char *word);

/* A copy of a file, to respell. A longer number moves all that follows, so begin at the end. */
GString *string_from_bytes(GBytes *bytes);
void number_respell(GString *file, Number number, uint8_t value);
