/* Instructions: from the way an operand is written, and its width, to an opcode. */
#include "engine/asm/assembler.h"

#define MODE(name) (1U << MODE_##name)

enum {
    ZERO_PAGE_MODES = MODE(ZERO_PAGE) | MODE(ZERO_PAGE_X) | MODE(ZERO_PAGE_Y),
    ABSOLUTE_MODES = MODE(ABSOLUTE) | MODE(ABSOLUTE_X) | MODE(ABSOLUTE_Y),
};

typedef struct {
    Expr value;
    Place place;
    unsigned flags; /* PieceFlag */
} Operand;

void instruction_index_opcodes(Assembler *as) {
    for (int code = 255; code >= 0; code--) {
        const Opcode *opcode = &opcodes[code];
        int16_t *entry = &as->encodings[opcode->mnemonic][opcode->mode];
        if (!*entry || !opcodes[*entry - 1].official)
            *entry = (int16_t)(code + 1);
    }
}

/* Those of `modes` that the mnemonic has on the present CPU. */
static unsigned available_modes(const Assembler *as, Mnemonic mnemonic, unsigned modes) {
    unsigned found = 0;
    for (; modes; modes &= modes - 1) {
        int mode = __builtin_ctz(modes), entry = as->encodings[mnemonic][mode];
        if (entry && (opcodes[entry - 1].official || as->syntax & SYNTAX_UNOFFICIAL))
            found |= 1U << mode;
    }
    return found;
}

static void parse_value(Assembler *as, Operand *operand) {
    Token first = as->token;
    Place place = stream_place(as);
    as->first_symbol = NULL;
    operand->value = parse_expression(as);
    if (operand->value.kind == EXPR_SYMBOL)
        operand->flags = PIECE_BARE_SYMBOL;
    operand->place = stream_place_since(as, place);
    if (first.kind == TOKEN_NUMBER && operand->place.length == first.length)
        operand->flags = PIECE_BARE_NUMBER | (first.detail == 16 ? PIECE_HEXADECIMAL : 0);
    if (first.kind == TOKEN_NUMBER && lexer_starts_name(*source_at(as->build, first.position)))
        operand->flags |= PIECE_NAMED_NUMBER;
}

static bool parse_index_is_x(Assembler *as) {
    bool is_x = as->token.kind == TOKEN_X;
    if (!is_x && as->token.kind != TOKEN_Y)
        mistake_unexpected(as, _("expected the index register x or y here"));
    stream_advance(as);
    return is_x;
}

static _Noreturn void refuse_pointer_form(Assembler *as, Place place) {
    STATEMENT_FAIL(as, stream_place_since(as, place), "address-mode",
                   _("write (pointer),y or (pointers,x)"),
                   _("the 6502 has no such way to use a pointer"));
}

static unsigned parse_indirect(Assembler *as, Operand *operand, TokenKind close) {
    Place place = stream_place(as);
    stream_advance(as);
    parse_value(as, operand);
    bool inside = stream_accept(as, TOKEN_COMMA), is_x = inside && parse_index_is_x(as);
    stream_expect(as, close);
    if (inside && !is_x)
        refuse_pointer_form(as, place);
    if (inside)
        return MODE(INDIRECT_X);
    if (stream_accept(as, TOKEN_COMMA)) {
        if (parse_index_is_x(as))
            refuse_pointer_form(as, place);
        return MODE(INDIRECT_Y);
    }
    if (as->token.kind >= TOKEN_STAR && as->token.kind <= TOKEN_OR)
        STATEMENT_FAIL(as, place, "address-mode", _("begin the expression with `0+` or `+`"),
                       _("an operand that begins with `(` is read as a pointer"));
    return MODE(INDIRECT);
}

static unsigned parse_modes(Assembler *as, Operand *operand) {
    bool brackets = as->syntax & SYNTAX_BRACKET_AS_INDIRECT;
    if (stream_at_line_end(as))
        return MODE(IMPLIED) | MODE(ACCUMULATOR);
    if (stream_accept(as, TOKEN_A))
        return MODE(ACCUMULATOR);
    if (stream_accept(as, TOKEN_HASH)) {
        parse_value(as, operand);
        return MODE(IMMEDIATE);
    }
    if (as->token.kind == (brackets ? TOKEN_OPEN_BRACKET : TOKEN_OPEN))
        return parse_indirect(as, operand, brackets ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE);
    parse_value(as, operand);
    if (!stream_accept(as, TOKEN_COMMA))
        return MODE(ZERO_PAGE) | MODE(ABSOLUTE);
    return parse_index_is_x(as) ? MODE(ZERO_PAGE_X) | MODE(ABSOLUTE_X)
                                : MODE(ZERO_PAGE_Y) | MODE(ABSOLUTE_Y);
}

static const char *list_forms(Assembler *as, Mnemonic mnemonic) {
    static const char *const forms[MODE_COUNT] = {
        [MODE_IMPLIED] = "",
        [MODE_ACCUMULATOR] = " a",
        [MODE_IMMEDIATE] = " #1",
        [MODE_ZERO_PAGE] = " $10",
        [MODE_ZERO_PAGE_X] = " $10,x",
        [MODE_ZERO_PAGE_Y] = " $10,y",
        [MODE_INDIRECT_X] = " ($10,x)",
        [MODE_INDIRECT_Y] = " ($10),y",
        [MODE_ABSOLUTE] = " $0300",
        [MODE_ABSOLUTE_X] = " $0300,x",
        [MODE_ABSOLUTE_Y] = " $0300,y",
        [MODE_INDIRECT] = " ($0300)",
    };
    const char *list = "";
    for (int mode = 0; mode < MODE_COUNT; mode++)
        if (available_modes(as, mnemonic, 1U << mode))
            list = build_format(as->build, "%s%s`%s%s`", list, *list ? "  " : "",
                                mnemonics[mnemonic].name, forms[mode]);
    return build_format(as->build, _("its forms are: %s"), list);
}

static _Noreturn void refuse_form(Assembler *as, Mnemonic mnemonic, unsigned modes) {
    Build *build = as->build;
    const char *name = mnemonics[mnemonic].name, *fix = list_forms(as, mnemonic);
    const char *message = _("`%s` cannot take an operand of this form");
    if (available_modes(as, mnemonic, MODE(IMPLIED))) {
        message = _("`%s` takes no operand");
        fix = NULL;
    } else if (modes & MODE(IMPLIED)) {
        message = _("`%s` needs an operand");
    } else if (modes == MODE(IMMEDIATE)) {
        message = _("`%s` needs an address, and `#` makes this a value");
    } else if (modes == MODE(ACCUMULATOR) && (mnemonic == OP_INC || mnemonic == OP_DEC)) {
        message = _("the 6502 has no `%s a`");
        fix = mnemonic == OP_INC ? _("write `clc` and then `adc #1`")
                                 : _("write `sec` and then `sbc #1`");
    } else if (modes == MODE(INDIRECT) && available_modes(as, mnemonic, MODE(INDIRECT_Y))) {
        fix = _("to use a pointer, set y to 0 and write (pointer),y; for a plain address, leave "
                "out the parentheses");
    }
    STATEMENT_FAIL(as, stream_place_since(as, build->statement), "address-mode", fix, message,
                   name);
}

/* Drops the modes that are too narrow. Where the width is not yet known, ca65 plays safe. */
static unsigned fit_modes(Assembler *as, Operand *operand, unsigned modes) {
    Estimate estimate = expr_estimate(as->build, operand->value);
    if (estimate.constant)
        operand->value = expr_number(estimate.value);
    if (!(modes & ABSOLUTE_MODES))
        return modes;
    if (estimate.width == WIDTH_UNKNOWN && modes & ZERO_PAGE_MODES)
        operand->flags |=
            PIECE_GUESSED_WIDTH |
            (as->first_symbol && symbol_find_defined_outside(as->first_symbol) ? PIECE_HIDDEN_WIDTH
                                                                               : 0);
    bool narrow = estimate.width == WIDTH_ZERO_PAGE || estimate.width == WIDTH_LONG;
    return narrow ? modes : modes & ABSOLUTE_MODES;
}

static void emit_opcode(Assembler *as, Mnemonic mnemonic, AddressMode mode,
                        const Operand *operand) {
    *section_emit(as, BYTES_INSTRUCTION, 1) = as->encodings[mnemonic][mode] - 1;
    as->piece->symbol = mode >= MODE_IMMEDIATE ? as->first_symbol : NULL;
    as->piece->flags |= operand->flags;
}

static void assemble_branch(Assembler *as, Mnemonic mnemonic) {
    Operand target = {0};
    if (stream_at_line_end(as) || as->token.kind == TOKEN_HASH)
        STATEMENT_FAIL(as, as->build->statement, "address-mode", NULL,
                       _("`%s` needs the label to branch to"), mnemonics[mnemonic].name);
    parse_value(as, &target);
    Expr next = section_here(as);
    if (next.kind == EXPR_NUMBER)
        next.number += 2;
    else
        next.offset += 2;
    emit_opcode(as, mnemonic, MODE_RELATIVE, &target);
    section_emit_field(as, expr_binary(as->build, OPERATOR_SUBTRACT, target.value, next), 1,
                       FIELD_BRANCH, target.place);
}

void instruction_assemble(Assembler *as) {
    const Name *name = as->token.name;
    Mnemonic mnemonic = name->mnemonic;
    stream_advance(as);
    if (as->token.kind == TOKEN_COLON || as->token.kind == TOKEN_EQUAL)
        STATEMENT_FAIL(as, as->build->statement, "reserved-name", _("choose another name"),
                       _("`%s` is an instruction, so it cannot be a name"), name->text);
    if (as->encodings[mnemonic][MODE_RELATIVE]) {
        assemble_branch(as, mnemonic);
        return;
    }
    unsigned allowed = stream_accept(as, TOKEN_FORCE_ZERO_PAGE)  ? ZERO_PAGE_MODES
                       : stream_accept(as, TOKEN_FORCE_ABSOLUTE) ? ABSOLUTE_MODES
                                                                 : ~0U;
    Operand operand = {0};
    unsigned written = parse_modes(as, &operand);
    unsigned modes = available_modes(as, mnemonic, written & allowed);
    if (!modes)
        refuse_form(as, mnemonic, written);
    if (modes > MODE(IMMEDIATE))
        modes = fit_modes(as, &operand, modes);
    AddressMode mode = __builtin_ctz(modes);
    if (mode == MODE_IMMEDIATE && operand.value.kind == EXPR_SYMBOL)
        operand.value.symbol->flags |= SYMBOL_IMMEDIATE;
    if (mode == MODE_IMMEDIATE && as->syntax & SYNTAX_FORCE_RANGE)
        operand.value = expr_unary(as->build, OPERATOR_LOW_BYTE, operand.value);
    emit_opcode(as, mnemonic, mode, &operand);
    if (MODE_SIZE(mode) > 1)
        section_emit_field(as, operand.value, MODE_SIZE(mode) - 1, FIELD_OPERAND, operand.place);
}
