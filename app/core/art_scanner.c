#include "app/core/art_scanner.h"

#include <string.h>

Scanner scanner_for(GBytes *bytes) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return (Scanner){.start = data, .next = data, .stop = size ? data + size : data};
}

bool scanner_is_done(Scanner *scanner) {
    while (scanner->at < scanner->end && (*scanner->at == ' ' || *scanner->at == '\t'))
        scanner->at++;
    return scanner->at == scanner->end || *scanner->at == ';';
}

size_t scanner_word_length(const Scanner *scanner) {
    const char *at = scanner->at;
    while (at < scanner->end && (g_ascii_isalnum(*at) || (*at && strchr("_.@", *at))))
        at++;
    return at - scanner->at;
}

bool scanner_next_line(Scanner *scanner) {
    if (scanner->next == scanner->stop)
        return false;
    const char *end = scanner->at = scanner->next;
    while (end < scanner->stop && *end != '\n' && *end != '\r')
        end++;
    scanner->end = end;
    end += scanner->stop - end >= 2 && end[0] == '\r' && end[1] == '\n';
    scanner->next = end + (end < scanner->stop);
    scanner->line++;
    size_t length = scanner_is_done(scanner) ? 0 : scanner_word_length(scanner);
    bool labelled = length && scanner->at + length < scanner->end && scanner->at[length] == ':';
    scanner->label = labelled ? scanner->at : NULL;
    scanner->label_length = length;
    scanner->at += labelled ? length + 1 : 0;
    return true;
}

bool scanner_take_word(Scanner *scanner, const char *word) {
    size_t length = scanner_is_done(scanner) ? 0 : scanner_word_length(scanner);
    if (length != strlen(word) || g_ascii_strncasecmp(scanner->at, word, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

bool scanner_take_character(Scanner *scanner, char character) {
    bool taken = !scanner_is_done(scanner) && *scanner->at == character;
    scanner->at += taken;
    return taken;
}

bool name_mentions(const char *text, size_t length, const char *word) {
    g_autofree char *folded = g_ascii_strdown(text, (gssize)length);
    return strstr(folded, word);
}

bool scanner_take_numbers(Scanner *scanner, GArray *numbers) {
    if (!scanner_take_word(scanner, ".byte") && !scanner_take_word(scanner, ".byt") &&
        !scanner_take_word(scanner, ".db"))
        return false;
    do {
        uint8_t radix = scanner_take_character(scanner, '$')   ? 16
                        : scanner_take_character(scanner, '%') ? 2
                                                               : 10;
        size_t length = scanner_word_length(scanner);
        g_autofree char *digits = g_strndup(scanner->at, length);
        guint64 value;
        if (length > CHAR_BIT || !g_ascii_string_to_unsigned(digits, radix, 0, 255, &value, NULL))
            return false;
        Number number = {scanner->at - scanner->start, length, radix, value};
        g_array_append_val(numbers, number);
        scanner->at += length;
    } while (scanner_take_character(scanner, ','));
    return scanner_is_done(scanner);
}

void number_respell(GString *file, Number number, uint8_t value) {
    char digits[CHAR_BIT + 1] = {(char)value};
    if (value == number.value)
        return;
    for (int bit = 0; number.radix == 2 && bit < CHAR_BIT; bit++)
        digits[bit] = value << bit & 0x80 ? '1' : '0';
    if (number.radix > 2)
        g_snprintf(digits, sizeof digits, number.radix == 16 ? "%02X" : "%d", value);
    gssize length = number.radix ? (gssize)strlen(digits) : 1;
    if (length == number.length)
        g_string_overwrite_len(file, number.offset, digits, length);
    else
        g_string_insert_len(g_string_erase(file, number.offset, number.length), number.offset,
                            digits, length);
}

GString *string_from_bytes(GBytes *bytes) {
    return g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}
