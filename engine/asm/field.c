/* Writing a value into the bytes, and saying why when it does not fit. */
#include "engine/asm/module.h"

#include "engine/cpu/opcodes.h"

static const Opcode *opcode_of(const Field *field) {
    return &opcodes[field->piece->section->bytes[field->piece->offset]];
}

static bool needs_zero_page(const Field *field) {
    return field->kind == FIELD_OPERAND && field->size == 1 &&
           opcode_of(field)->mode != MODE_IMMEDIATE;
}

/* Bit 5 of a branch's opcode is the value that it tests for. */
static const char *long_branch_fix(Build *build, const Field *field) {
    const Opcode *opposite = &opcodes[(opcode_of(field) - opcodes) ^ 0x20];
    return build_format(build, _("branch the opposite way, over a jump:\n    %s :+\n    jmp %s\n:"),
                        mnemonics[opposite->mnemonic].name,
                        source_quote(build, field_place(field)));
}

static void refuse_branch(Build *build, const Field *field, int64_t distance) {
    long long excess = distance > 0 ? distance - 127 : -(distance + 128);
    BUILD_ERROR(
        build, field_place(field), "branch-range", long_branch_fix(build, field),
        g_dngettext(GETTEXT_PACKAGE,
                    "this branch is %lld byte too far: it reaches 127 forward and 128 back",
                    "this branch is %lld bytes too far: it reaches 127 forward and 128 back",
                    excess),
        excess);
}

static bool is_import(const Symbol *symbol) {
    return symbol_target((Symbol *)symbol)->flags & SYMBOL_IMPORT;
}

static void refuse_outside_zero_page(Build *build, const Field *field) {
    AddressMode mode = opcode_of(field)->mode;
    const char *text = source_quote(build, field_place(field));
    const char *fix = expr_find_symbol(field->value, is_import)
                          ? _("if it is in the zero page, import it with .importzp")
                          : _("declare it in the segment \"ZEROPAGE\"");
    if (mode == MODE_INDIRECT_X || mode == MODE_INDIRECT_Y)
        BUILD_ERROR(build, field_place(field), "pointer-outside-zero-page", fix,
                    _("a pointer must be in the zero page, and `%s` is not"), text);
    else
        BUILD_ERROR(build, field_place(field), "range", fix,
                    _("this form of `%s` reaches only the zero page, and `%s` is not in it"),
                    mnemonics[opcode_of(field)->mnemonic].name, text);
}

void field_refuse_address(Build *build, const Field *field) {
    const char *text = source_quote(build, field_place(field));
    const char *open = field->value.kind == EXPR_SYMBOL ? "" : "(", *close = *open ? ")" : "";
    if (field->kind == FIELD_BRANCH)
        BUILD_ERROR(build, field_place(field), "branch-range", long_branch_fix(build, field),
                    _("a branch cannot leave its own segment and file, and `%s` is elsewhere"),
                    text);
    else if (needs_zero_page(field))
        refuse_outside_zero_page(build, field);
    else if (field->size > 1)
        BUILD_ERROR(build, field_place(field), "range",
                    build_format(build, _("write .loword(%s)"), text),
                    _("a negative or very large number in this makes it too wide for an address"));
    else
        BUILD_ERROR(build, field_place(field), "address-as-byte",
                    build_format(build,
                                 _("write <%s%s%s for its low byte, or >%s%s%s for its high byte"),
                                 open, text, close, open, text, close),
                    _("`%s` is an address of two bytes, and only one byte fits here"), text);
}

static const char *large_byte_fix(Build *build, const char *text, int64_t value) {
    if (strlen(text) == 8 && strspn(text, "01") == 8)
        return build_format(build, _("for a binary number, write `%%%s`"), text);
    if (value > 0xFFFF)
        return NULL;
    if (*text == '$' && strspn(text + 1, "0123456789") == strlen(text + 1) &&
        g_ascii_strtoull(text + 1, NULL, 10) <= 0xFF)
        return build_format(build, _("`$` means hexadecimal; for a decimal number, write `%s`"),
                            text + 1);
    return _("a byte holds 0 to 255; < takes a number's low byte, and > its high byte");
}

static void refuse_value(Build *build, const Field *field, int64_t value) {
    Place place = field_place(field);
    int64_t highest = (1LL << 8 * field->size) - 1;
    const char *text = source_quote(build, place);
    if (needs_zero_page(field) && value > 0) {
        refuse_outside_zero_page(build, field);
    } else if (value < 0 && value >= -highest - 1 && field->size <= 2 && !needs_zero_page(field)) {
        BUILD_ERROR(build, place, "negative-byte",
                    build_format(build, _("write %s(%s), which keeps the low bits: $%02X"),
                                 field->size == 1 ? "<" : ".loword", text, (int)(value & highest)),
                    _("this is %lld, and ca65 takes only 0 to %lld here"), (long long)value,
                    (long long)highest);
    } else {
        BUILD_ERROR(build, place, "range",
                    field->size == 1 && value > 0 ? large_byte_fix(build, text, value) : NULL,
                    _("this is %lld, but must be from %lld to %lld"), (long long)value, 0LL,
                    (long long)highest);
    }
}

void field_store(Build *build, const Field *field, int64_t value) {
    if (field->kind == FIELD_BRANCH && value != (int8_t)value)
        refuse_branch(build, field, value);
    else if (field->kind != FIELD_BRANCH && (uint64_t)value >> 8 * field->size)
        refuse_value(build, field, value);
    uint8_t *bytes = field->piece->section->bytes + field->offset;
    for (int i = 0; i < field->size; i++)
        bytes[field->kind == FIELD_BIG_ENDIAN ? 1 - i : i] = (uint64_t)value >> 8 * i;
}
