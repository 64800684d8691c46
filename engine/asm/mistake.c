/* Lines that do not parse: working out what was meant, and how ca65 spells it. */
#include "engine/asm/assembler.h"

typedef struct {
    const char *words; /* in lower case, each with a space before and after */
    const char *fix;
} Habit;

/* Directives of NESASM, asm6 and others. Some are written without the dot. */
static const Habit foreign_directives[] = {
    {" db dc fcb hex dcb defb ", N_("ca65 spells it `.byte`")},
    {" dw fdb defw ", N_("ca65 spells it `.word`")},
    {" rs ds dsb dsw rmb fill space pad ", N_("ca65 reserves bytes with `.res`: `name: .res 1`")},
    {" equ equate ", N_("ca65 defines a constant with `=`: `NAME = 1`")},
    {" rsset zp base ",
     N_("in ca65, variables go after `.segment \"ZEROPAGE\"` or `.segment \"BSS\"`")},
    {" inesprg ineschr inesmap inesmir ",
     N_("in ca65 the header is data: `.segment \"HEADER\"`, then `.byte \"NES\", $1A, 2, 1, 0, 0`")},
    {" bank ", N_("in ca65, `.segment \"CODE\"` and the linker's config say where bytes go")},
    {" endm ", N_("ca65 spells it `.endmacro`")},
    {" rept ", N_("ca65 spells it `.repeat`")},
    {" endr ", N_("ca65 spells it `.endrepeat`")},
    {" ende ", N_("ca65 spells it `.endenum`")},
    {" endp ", N_("ca65 spells it `.endproc`")},
    {" elif ", N_("ca65 spells it `.elseif`")},
    {" incsrc ", N_("ca65 spells it `.include`")},
    {" refto referto literal pushcharmap popcharmap cap capability ",
     N_("only versions of ca65 after 2.19 have it")},
    {" ascii text ", N_("ca65 spells it `.byte \"text\"`")},
    {0},
};

static const Habit foreign_instructions[] = {
    {" add ", N_("write `clc` and then `adc`")},
    {" sub ", N_("write `sec` and then `sbc`")},
    {" bge blt bgt ble ",
     N_("after a compare, `bcc` means less, `bcs` means at least, and `beq` means equal")},
    {" bnz bze ", N_("`beq` branches on zero, and `bne` on anything else")},
    {" jeq jne jmi jpl jcs jcc jvs jvc ", N_("it is a macro that `.macpack longbranch` defines")},
    {" stz ", N_("only later CPUs have it: write `lda #0` and then `sta`")},
    {" bra ", N_("only later CPUs have it: write `jmp`")},
    {" phx phy plx ply ", N_("only later CPUs have it: X and Y reach the stack through A")},
    {" ina dea trb tsb txy tyx rep sep xba xce ", N_("only later CPUs have it")},
    {" mov ld move ", N_("the 6502 loads with lda, ldx and ldy, and stores with sta, stx and sty")},
    {" call ", N_("the 6502 spells it `jsr`")},
    {" ret ", N_("the 6502 spells it `rts`")},
    {" xor ", N_("the 6502 spells it `eor`")},
    {" or ", N_("the 6502 spells it `ora`")},
    {0},
};

static const char *habit_fix(Build *build, const Habit *habits, const char *word) {
    const char *lower = build_adopt(build, g_ascii_strdown(word, -1));
    const char *spaced = build_format(build, " %s ", lower + (*lower == '.'));
    for (; habits->words; habits++)
        if (strstr(habits->words, spaced))
            return _(habits->fix);
    return NULL;
}

/* What word processors and web pages put in place of a keyboard's character. */
static const char *plain_twin(gunichar c) {
    if (g_unichar_isspace(c))
        return " ";
    if ((c >= 0x201C && c <= 0x201F) || c == 0xAB || c == 0xBB || c == 0x2033)
        return "\"";
    if ((c >= 0x2018 && c <= 0x201B) || c == 0xB4 || c == '`' || c == 0x2032)
        return "'";
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212)
        return "-";
    return c == 0xD7 ? "*" : c == 0x37E ? ";" : NULL;
}

static const char *stray_fix(Build *build, gunichar c, const char *text) {
    const char *twin = plain_twin(c);
    if (twin)
        return *twin == ' ' ? _("it came with pasted text: type an ordinary space in its place")
                            : build_format(build, _("type %s in its place"), twin);
    if (c >= 0xFF01 && c <= 0xFF5E)
        return build_format(build, _("type %s in its place"), (char[]){(char)(c - 0xFEE0), 0});
    if (c == '\\')
        return _("to go on in the next line, put `.linecont +` above, and nothing after the \\");
    if (g_unichar_iszerowidth(c) || g_unichar_iscntrl(c))
        return _("it is invisible: delete it, or type the line again");
    if (c > 0x7F)
        return _("outside comments and strings, use only English letters, digits and `_`");
    return *text == '@' ? _("a label with @ needs a name straight after it") : NULL;
}

static void report_stray(Assembler *as, Severity severity, Place place) {
    Build *build = as->build;
    const char *text = source_at(build, place.position);
    gunichar c = g_utf8_get_char_validated(text, place.length);
    if (c > 0x10FFFF || c == 0) {
        build_report(build, severity, place, "stray-character",
                     _("outside comments and strings, use only English letters, digits and `_`"),
                     _("ca65 cannot read the byte $%02X here"), (uint8_t)*text);
        return;
    }
    const char *twin = plain_twin(c);
    const char *message = _("ca65 cannot read the character `%s` (U+%04X) here");
    if (twin && *twin == ' ')
        message = _("`%s` (U+%04X) is a no-break or typographic space, which ca65 cannot read");
    else if (twin && strchr("\"'", *twin) && c > 0x7F)
        message = _("`%s` (U+%04X) is a curly quote, which ca65 cannot read");
    build_report(build, severity, place, "stray-character", stray_fix(build, c, text), message,
                 source_quote(build, place), c);
}

static const char *number_fix(Build *build, const char *text) {
    if (!g_ascii_strncasecmp(text, "0x", 2))
        return build_format(build, _("ca65 spells it `%s%s`"), "$", text + 2);
    if (!g_ascii_strncasecmp(text, "0b", 2) && strspn(text + 2, "01") == strlen(text + 2))
        return build_format(build, _("ca65 spells it `%s%s`"), "%", text + 2);
    if (*text == '%')
        return _("% begins a binary number, of 0s and 1s; for a remainder, write .mod");
    if (*text == '$')
        return _("$ begins a hexadecimal number, of 0 to 9 and A to F; the present address is *");
    return build_format(build, _("for a hexadecimal number, write `$%s`"), text);
}

static void report_directive(Assembler *as, Severity severity, Place place) {
    Build *build = as->build;
    Name *name = as->token.name;
    if (name->reported && build->errors)
        return; /* one error serves for a whole file written for another assembler */
    name->reported = severity == SEVERITY_ERROR;
    const char *fix = habit_fix(build, foreign_directives, name->text);
    Speller speller = {build_adopt(build, g_ascii_strdown(name->text, -1))};
    keyword_offer_all(&speller);
    if (!fix && source_at(build, place.position)[place.length] == ':')
        fix = build_format(build, _("a local label begins with @ in ca65: `@%s`"), name->text + 1);
    build_report(build, severity, place, "unknown-directive",
                 fix ? fix : speller_fix(build, &speller, NULL), _("ca65 has no directive `%s`"),
                 name->text);
}

void mistake_invalid_token(Assembler *as, Severity severity) {
    Build *build = as->build;
    Place place = {as->token.position, as->token.length, stream_origin(as)};
    const char *text = source_quote(build, place), *fix = NULL, *message;
    build_charge(build, 1000); /* working out a fix is slow, and skipped text may repeat */
    switch ((LexFault)as->token.detail) {
    case LEX_STRAY_CHARACTER: report_stray(as, severity, place); return;
    case LEX_UNKNOWN_DIRECTIVE: report_directive(as, severity, place); return;
    case LEX_BAD_NUMBER:
        message = _("`%s` is not a number");
        fix = number_fix(build, text);
        break;
    case LEX_LARGE_NUMBER: message = _("`%s` does not fit in 32 bits"); break;
    case LEX_OPEN_STRING: message = _("the string %s has no closing quote"); break;
    case LEX_BAD_ESCAPE:
        message = _("the string %s has an escape that ca65 does not know");
        fix = _("the escapes are \\\\ \\' \\\" \\t \\r \\n and \\x00");
        break;
    case LEX_BAD_CHARACTER:
        message = _("%s is not one character in single quotes");
        fix = _("put longer text in double quotes");
        break;
    default: message = _("the comment `%s` never ends");
    }
    build_report(build, severity, place, "bad-token", fix, message, text);
}

static bool is_register(TokenKind kind) {
    return kind >= TOKEN_A && kind <= TOKEN_FORCE_FAR;
}

static _Noreturn void refuse_register(Assembler *as) {
    Build *build = as->build;
    const char *name = as->token.name->text;
    Place place = stream_place(as);
    place.length = 1;
    /* One error serves for the definition and all the uses. */
    if (as->token.name->reported)
        statement_excuse(as);
    as->token.name->reported = true;
    STATEMENT_FAIL(as, place, "reserved-name",
                   build_format(build,
                                _("for a variable, choose a longer name, such as `player_%s`; to "
                                  "use a register's value, store it in a variable first"),
                                name),
                   as->token.kind <= TOKEN_Y || as->token.kind == TOKEN_FORCE_ABSOLUTE
                       ? _("`%s` is a register, so it cannot be a name")
                       : _("`%s:` sets the size of an address, so it cannot be a label"),
                   name);
}

/* Looks at the name just before a `(`, as in NESASM's LOW(label). */
static void refuse_foreign_function(Assembler *as) {
    static const Habit functions[] = {
        {" low lo lobyte ", N_("ca65 takes a low byte with `<`: #<label")},
        {" high hi hibyte ", N_("ca65 takes a high byte with `>`: #>label")},
        {" sizeof ", N_("ca65 spells it `.sizeof`")},
        {0},
    };
    Place word = {as->token.position, 0, as->build->statement.origin};
    while (word.position > 1 && g_ascii_isalpha(*source_at(as->build, word.position - 1))) {
        word.position--;
        word.length++;
    }
    const char *name = source_quote(as->build, word), *fix = habit_fix(as->build, functions, name);
    if (fix)
        STATEMENT_FAIL(as, word, "syntax", fix, _("ca65 has no function `%s`"), name);
}

/* What a token that is out of place suggests. */
static const char *token_fix(Assembler *as) {
    const char *text = source_at(as->build, as->token.position);
    char before = as->token.position > 1 ? *source_at(as->build, as->token.position - 1) : '\n';
    switch (as->token.kind) {

    case TOKEN_SLASH:
    case TOKEN_STAR:
        return before == '/' || text[1] == '/' || text[1] == '*' ? _("a comment begins with `;`")
                                                                 : NULL;
    case TOKEN_EQUAL: return before == '=' ? _("ca65 compares with a single `=`") : NULL;
    case TOKEN_NOT:
        return text[1] == '=' ? _("ca65 spells \"not equal\" `<>`")
                              : _("put the negation in parentheses: (!value)");
    case TOKEN_HASH: return _("`#` comes once, at the start of an instruction's operand");
    case TOKEN_STRING: return _("a single character goes in single quotes: 'A'");
    case TOKEN_NUMBER: return _("is a comma or an operator missing before it?");
    case TOKEN_NAME:
        return instruction_exists(as, as->token.name)
                   ? _("put each instruction on a line of its own")
                   : NULL;
    default: return NULL;
    }
}

void mistake_unexpected(Assembler *as, const char *wanted) {
    Place place = stream_place(as);
    if (as->token.kind == TOKEN_INVALID) {
        mistake_invalid_token(as, SEVERITY_ERROR);
        statement_abandon(as);
    }
    if (as->token.kind == TOKEN_OPEN)
        refuse_foreign_function(as);
    if (as->token.kind == TOKEN_OPEN_BRACKET && !(as->syntax & SYNTAX_FORMULA))
        STATEMENT_FAIL(as, place, "syntax",
                       _("write `(pointer),y` for a pointer, and `table,x` for a table"),
                       _("ca65 has no use for square brackets"));
    bool after_value = as->piece && as->piece->kind == BYTES_INSTRUCTION;
    if (is_register(as->token.kind) && after_value)
        STATEMENT_FAIL(as, place, "syntax", _("an index register follows a comma: table,x"), "%s",
                       wanted);
    if (is_register(as->token.kind))
        refuse_register(as);
    if (stream_at_line_end(as)) {
        bool same_line = as->token.position - as->previous_end < 200;
        place = (Place){same_line ? as->previous_end : place.position, 1, place.origin};
    }
    STATEMENT_FAIL(as, place, "syntax", token_fix(as), "%s", wanted);
}

static void offer_operations(Assembler *as, Speller *speller) {
    for (int i = 0; i < OP_COUNT; i++)
        if (mnemonic_is_official(i))
            speller_offer(speller, mnemonics[i].name);
    for (uint32_t i = 0; i < as->macros.count; i++)
        speller_offer(speller, ((Macro *)as->macros.items[i])->name->text);
}

static const char *word_fix(Assembler *as, const Name *name) {
    Build *build = as->build;
    const char *dotted = build_format(build, ".%s", name->text);
    const char *fix = habit_fix(build, foreign_instructions, name->text);
    if (name->mnemonic >= 0)
        return _("it is an unofficial instruction, which `.setcpu \"6502X\"` allows");
    if (!fix && keyword_find(dotted))
        fix = build_format(build, _("a directive begins with a dot: `%s`"), dotted);
    return fix ? fix : habit_fix(build, foreign_directives, name->text);
}

void mistake_unknown_word(Assembler *as, Name *name, Place place) {
    Build *build = as->build;
    const Token *next = &as->token;
    if (next->kind == TOKEN_INVALID)
        mistake_unexpected(as, "");
    const char *fix = word_fix(as, name);
    if (!fix && next->kind == TOKEN_NAME && habit_fix(build, foreign_directives, next->name->text))
        STATEMENT_FAIL(as, stream_place(as), "unknown-directive",
                       habit_fix(build, foreign_directives, next->name->text),
                       _("ca65 has no directive `%s`"), next->name->text);
    Speller speller = {name->text};
    offer_operations(as, &speller);
    bool before_operation = next->kind == TOKEN_STORAGE || next->kind == TOKEN_DIRECTIVE ||
                            (next->kind == TOKEN_NAME &&
                             (instruction_exists(as, next->name) || macro_named(next->name)));
    bool at_margin = source_span(build, &(LineCursor){0}, place).column == 1;
    if (before_operation || (stream_at_line_end(as) && !fix && (at_margin || !speller.best)))
        STATEMENT_FAIL(
            as, place, "label-no-colon", build_format(build, _("write `%s:`"), name->text),
            _("`%s` is not an instruction; if it is a label, it needs a colon"), name->text);
    if (next->kind == TOKEN_UNNAMED)
        STATEMENT_FAIL(as, stream_place(as), "syntax", _("put a space after the colon"),
                       _("this is read as a jump to an unnamed label"));
    if (name->reported)
        statement_excuse(as);
    name->reported = true;
    STATEMENT_FAIL(
        as, place, "unknown-instruction",
        fix ? fix : speller_fix(build, &speller, _("a macro must be defined above its first use")),
        _("`%s` is not an instruction or a macro"), name->text);
}

void mistake_statement_start(Assembler *as) {
    Build *build = as->build;
    Place place = stream_place(as);
    const char *fix = NULL;
    if (as->token.kind == TOKEN_NAME) {
        Name *name = as->token.name;
        stream_advance(as);
        if (as->token.kind == TOKEN_COLON || as->token.kind == TOKEN_EQUAL)
            STATEMENT_FAIL(as, place, "syntax", _("put each on a line of its own"),
                           _("a line can define only one name"));
        mistake_unknown_word(as, name, place);
    }
    switch (as->token.kind) {
    case TOKEN_FUNCTION: fix = habit_fix(build, foreign_directives, as->token.name->text); break;
    case TOKEN_STAR:
        fix = _("ca65 sets the address of labels with .org; a comment begins with `;`");
        break;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        fix = _("an unnamed label is `:` in ca65, and `:+` or `:-` goes to it");
        break;
    case TOKEN_HASH: fix = _("a comment begins with `;`, and a directive with a dot"); break;
    case TOKEN_NUMBER:
        fix = _("data needs .byte or .word before it, and a name cannot begin with a digit");
        break;
    default: break;
    }
    const char *wanted = _("expected a label, an instruction or a directive here");
    if (fix)
        STATEMENT_FAIL(as, place, "syntax", fix, "%s", wanted);
    mistake_unexpected(as, wanted);
}
