#include "engine/base/speller.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 48 };

static bool same_letter(char a, char b) {
    return a == b || (g_ascii_isalpha(a) && (a ^ b) == 0x20);
}

/* Whether that many letters added, dropped, changed or swapped with a neighbour make `a` into `b`.
 * Letter case costs nothing. */
static bool is_within(const char *a, const char *b, int edits) {
    for (; *a && same_letter(*a, *b); a++)
        b++;
    if (edits == 0 || !*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    edits--;
    return is_within(a + 1, b + 1, edits) || is_within(a + 1, b, edits) ||
           is_within(a, b + 1, edits) ||
           (same_letter(a[0], b[1]) && same_letter(a[1], b[0]) && is_within(a + 2, b + 2, edits));
}

/* A sum that only the order of the letters leaves alone. */
static unsigned letter_signature(const char *word) {
    unsigned sum = 0;
    for (; *word; word++)
        sum += g_ascii_tolower(*word) * g_ascii_tolower(*word);
    return sum;
}

void speller_offer(Speller *speller, const char *word) {
    int length = (int)strnlen(speller->wanted, LONGEST_WORD), distance = MIN(length / 3, 2);
    if (length == LONGEST_WORD || abs(length - (int)strnlen(word, LONGEST_WORD + 3)) > distance ||
        !is_within(speller->wanted, word, distance) || g_str_equal(word, speller->wanted))
        return;
    while (distance && is_within(speller->wanted, word, distance - 1))
        distance--;
    /* Among equals, the same letters in another order are the likeliest slip. */
    int rank = 2 * distance + (letter_signature(word) != letter_signature(speller->wanted));
    if (!speller->best || rank < speller->distance) {
        speller->best = word;
        speller->distance = rank;
    }
}
