#include "content/reference.h"

#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

const Reference *reference_find(const char *word) {
    guint64 address = 0;
    if (*word == '$' && !g_ascii_string_to_unsigned(word + 1, 16, 1, 0xFFFF, &address, NULL))
        return NULL;
    size_t count;
    const Reference *all = reference_all(&count);
    for (size_t i = 0; i < count; i++)
        if (address ? all[i].address == (int)address : !g_ascii_strcasecmp(all[i].name, word))
            return &all[i];
    return NULL;
}

const char *reference_title(const Reference *reference) {
    return _(reference->title);
}

static void append_flags(GString *out, uint8_t flags) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int bit = 7; bit >= 0; bit--)
        if (flags & FLAG_ALL & 1 << bit)
            g_string_append_printf(names, "%s%c", names->len ? ", " : "", "CZID..VN"[bit]);
    g_string_append(out, "\n\n");
    if (names->len)
        g_string_append_printf(out, _("Flags changed: %s."), names->str);
    else
        g_string_append(out, _("No flag changes."));
}

static void append_forms(GString *out, Mnemonic mnemonic) {
    static const char *const operands[MODE_COUNT] = {
        [MODE_IMPLIED] = "",
        [MODE_ACCUMULATOR] = " a",
        [MODE_IMMEDIATE] = " #$10",
        [MODE_ZERO_PAGE] = " $10",
        [MODE_ZERO_PAGE_X] = " $10,x",
        [MODE_ZERO_PAGE_Y] = " $10,y",
        [MODE_RELATIVE] = " label",
        [MODE_INDIRECT_X] = " ($10,x)",
        [MODE_INDIRECT_Y] = " ($10),y",
        [MODE_ABSOLUTE] = " $1234",
        [MODE_ABSOLUTE_X] = " $1234,x",
        [MODE_ABSOLUTE_Y] = " $1234,y",
        [MODE_INDIRECT] = " ($1234)",
    };
    g_string_append_printf(out, "\n\n| %s | %s | %s | %s |\n|---|---|---|---|\n", _("Form"),
                           _("Opcode"), _("Bytes"), _("Cycles"));
    for (AddressMode mode = 0; mode < MODE_COUNT; mode++) {
        int code = opcode_find(mnemonic, mode);
        if (code < 0 || !opcodes[code].official)
            continue;
        const char *cycles = mode == MODE_RELATIVE ? _("%d, +1 if taken, +1 more across a page")
                             : opcodes[code].page_cycle ? _("%d, +1 across a page")
                                                        : "%d";
        g_string_append_printf(out, "| `%s%s` | $%02X | %d | ", mnemonics[mnemonic].name,
                               operands[mode], code, opcodes[code].size);
        g_string_append_printf(out, cycles, opcodes[code].cycles);
        g_string_append(out, " |\n");
    }
}

char *reference_describe(const Reference *reference, gboolean whole) {
    GString *out = g_string_new(_(reference->text));
    if (reference->kind == REFERENCE_INSTRUCTION) {
        Mnemonic mnemonic = mnemonic_find(reference->name, 3);
        append_flags(out, mnemonics[mnemonic].flags_written);
        if (whole)
            append_forms(out, mnemonic);
    }
    return g_string_free(out, FALSE);
}
