/* The directives that emit data or reserve room. */
#include "engine/asm/assembler.h"

static void emit_string(Assembler *as) {
    const Name *string = stream_expect_string(as);
    uint8_t *bytes = section_emit(as, BYTES_DATA, string->length);
    for (uint32_t i = 0; i < string->length; i++)
        bytes[i] = as->character_map[(uint8_t)string->text[i]];
}

static Expr force_range(Assembler *as, Expr value, int size) {
    if (size <= 2)
        return expr_unary(as->build, size == 1 ? OPERATOR_LOW_BYTE : OPERATOR_LOW_WORD, value);
    return expr_binary(as->build, OPERATOR_BIT_AND, value, expr_number((1LL << 8 * size) - 1));
}

static void run_numbers(Assembler *as, int storage) {
    int size = storage_size(storage);
    do {
        stream_advance(as);
        if (as->token.kind == TOKEN_STRING && storage == STORAGE_BYTE) {
            emit_string(as);
            continue;
        }
        Place place = stream_place(as);
        Expr value = parse_expression(as);
        if (as->syntax & SYNTAX_FORCE_RANGE)
            value = force_range(as, value, size);
        section_emit_field(as, value, size,
                           storage == STORAGE_BIG_ENDIAN ? FIELD_BIG_ENDIAN : FIELD_DATA,
                           stream_place_since(as, place));
    } while (as->token.kind == TOKEN_COMMA);
}

static void run_parts(Assembler *as, int part) {
    do {
        stream_advance(as);
        Place place = stream_place(as);
        Expr value = expr_unary(as->build, part, parse_expression(as));
        section_emit_field(as, value, 1, FIELD_DATA, stream_place_since(as, place));
    } while (as->token.kind == TOKEN_COMMA);
}

static void run_asciiz(Assembler *as, G_GNUC_UNUSED int argument) {
    do {
        stream_advance(as);
        emit_string(as);
    } while (as->token.kind == TOKEN_COMMA);
    section_emit(as, BYTES_DATA, 1);
}

static void run_charmap(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    int64_t index = parse_constant_in(as, 0, 0xFF);
    stream_expect(as, TOKEN_COMMA);
    as->character_map[index] = parse_constant_in(as, 0, 0xFF);
}

static void run_res(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    section_reserve(as, parse_constant_in(as, 0, 0xFFFF), 0);
}

static void run_tag(Assembler *as, G_GNUC_UNUSED int argument) {
    stream_advance(as);
    int64_t size = parse_struct_size(as);
    if (stream_accept(as, TOKEN_COMMA))
        size *= parse_constant_in(as, 1, LIMIT_OUTPUT);
    stream_expect_line_end(as);
    section_reserve(as, size, 0);
}

const Keyword data_keywords[] = {
    {".byte", TOKEN_STORAGE, STORAGE_BYTE, run_numbers},
    {".byt", TOKEN_STORAGE, STORAGE_BYTE, run_numbers},
    {".word", TOKEN_STORAGE, STORAGE_WORD, run_numbers},
    {".addr", TOKEN_STORAGE, STORAGE_ADDRESS, run_numbers},
    {".dbyt", TOKEN_STORAGE, STORAGE_BIG_ENDIAN, run_numbers},
    {".faraddr", TOKEN_STORAGE, STORAGE_FAR_ADDRESS, run_numbers},
    {".dword", TOKEN_STORAGE, STORAGE_DOUBLE_WORD, run_numbers},
    {".res", TOKEN_STORAGE, STORAGE_RESERVE, run_res},
    {".tag", TOKEN_STORAGE, STORAGE_TAG, run_tag},
    {".lobytes", TOKEN_DIRECTIVE, OPERATOR_LOW_BYTE, run_parts},
    {".hibytes", TOKEN_DIRECTIVE, OPERATOR_HIGH_BYTE, run_parts},
    {".bankbytes", TOKEN_DIRECTIVE, OPERATOR_BANK_BYTE, run_parts},
    {".asciiz", TOKEN_DIRECTIVE, 0, run_asciiz},
    {".charmap", TOKEN_DIRECTIVE, 0, run_charmap},
    {0},
};
