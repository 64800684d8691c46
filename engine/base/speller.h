/* "Did you mean": finds, among the words offered, the one that `wanted` is most likely a slip for.
 */
#pragma once

/* Start it as {wanted}. `best` stays NULL until a word comes close, and is not copied. */
typedef struct {
    const char *wanted, *best;
    int distance;
} Speller;

void speller_offer(Speller *speller, const char *word);
