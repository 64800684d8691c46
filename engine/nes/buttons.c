#include "engine/nes/nes.h"

const char *nes_button_name(int bit) {
    static const char *const names[8] = {"Right", "Left",   "Down", "Up",
                                         "Start", "Select", "B",    "A"};
    return names[bit];
}

/* The C library's own comparison depends on the locale, and in Turkish "RIGHT" is not "Right". */
static bool same_letters(const char *text, const char *letters) {
    for (; *letters; text++, letters++)
        if ((*text | 0x20) != (*letters | 0x20))
            return false;
    return *text == '\0';
}

uint8_t nes_button_named(const char *name) {
    for (int bit = 0; bit < 8; bit++)
        if (same_letters(name, nes_button_name(bit)))
            return 1 << bit;
    return 0;
}
