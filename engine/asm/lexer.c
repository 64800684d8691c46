/* Characters to tokens. Every file's text ends with a newline and a zero, so no loop here has to
 * look for the end. */
#include "engine/asm/token.h"

enum { LARGEST_KEPT_FILE = 1 << 20 };

/* What lets a character be in a name: nothing, or one of the SyntaxFlags. */
enum { NAME_ALWAYS = 1, NAME_AT = SYNTAX_AT_IN_NAMES, NAME_DOLLAR = SYNTAX_DOLLAR_IN_NAMES };
static const uint8_t name_characters[256] = {
    ['a' ... 'z'] = NAME_ALWAYS,
    ['A' ... 'Z'] = NAME_ALWAYS,
    ['0' ... '9'] = NAME_ALWAYS,
    ['_'] = NAME_ALWAYS,
    ['@'] = NAME_AT,
    ['$'] = NAME_DOLLAR,
};

static const uint8_t signs[256] = {
    [','] = TOKEN_COMMA,      ['#'] = TOKEN_HASH,         ['('] = TOKEN_OPEN,
    [')'] = TOKEN_CLOSE,      ['['] = TOKEN_OPEN_BRACKET, [']'] = TOKEN_CLOSE_BRACKET,
    ['{'] = TOKEN_OPEN_BRACE, ['}'] = TOKEN_CLOSE_BRACE,  ['~'] = TOKEN_TILDE,
    ['!'] = TOKEN_NOT,        ['*'] = TOKEN_STAR,         ['/'] = TOKEN_SLASH,
    ['&'] = TOKEN_AMPERSAND,  ['^'] = TOKEN_CARET,        ['+'] = TOKEN_PLUS,
    ['-'] = TOKEN_MINUS,      ['|'] = TOKEN_BAR,          ['='] = TOKEN_EQUAL,
    ['<'] = TOKEN_LESS,       ['>'] = TOKEN_GREATER,      [':'] = TOKEN_COLON,
    ['.'] = TOKEN_DOT,
};

static bool is_blank(char c) {
    static const bool blanks[256] = {[' '] = 1, ['\t'] = 1, ['\r'] = 1, ['\f'] = 1, ['\v'] = 1};
    return blanks[(uint8_t)c];
}

static char cheap_sign(uint32_t syntax) {
    return syntax & SYNTAX_QUESTION_LOCALS ? '?' : '@';
}

static const char *invalid(Token *token, LexFault fault, const char *end) {
    token->kind = TOKEN_INVALID;
    token->detail = fault;
    return end;
}

/* The first character is taken as it is. A formula's names may have dots in them. */
static const char *read_word(Build *build, const char *start, uint32_t syntax, Token *token) {
    uint8_t allowed = syntax | NAME_ALWAYS;
    const char *p = start;
    uint32_t hash = 0;
    do
        hash = name_hash_step(hash, *p++);
    while (name_characters[(uint8_t)*p] & allowed ||
           (syntax & SYNTAX_FORMULA && *p == '.' && lexer_starts_name(p[1])));
    token->name = name_intern_hashed(build, start, p - start, hash);
    if (!(syntax & SYNTAX_CASE_MATTERS)) {
        const char *upper = build_adopt(build, g_ascii_strup(start, p - start));
        token->name = name_of(build, upper);
    }
    return p;
}

static const char *read_name(Build *build, const char *start, uint32_t syntax, Token *token) {
    const char *end = read_word(build, start, syntax, token);
    token->kind = TOKEN_NAME;
    if (end > start + 1 || syntax & SYNTAX_FORMULA)
        return end;
    bool prefix = *end == ':';
    switch (*start | 0x20) {
    case 'x': token->kind = TOKEN_X; return end;
    case 'y': token->kind = TOKEN_Y; return end;
    case 'a': token->kind = prefix ? TOKEN_FORCE_ABSOLUTE : TOKEN_A; break;
    case 'z': token->kind = prefix ? TOKEN_FORCE_ZERO_PAGE : TOKEN_NAME; break;
    case 'f': token->kind = prefix ? TOKEN_FORCE_FAR : TOKEN_NAME; break;
    default: return end;
    }
    return end + prefix;
}

static const char *read_keyword(Build *build, const char *start, uint32_t syntax, Token *token) {
    const char *end = read_word(build, start, syntax, token);
    if (token->name->keyword)
        token->kind = token->name->keyword->kind;
    else if (syntax & SYNTAX_LEADING_DOT)
        token->kind = TOKEN_NAME;
    else
        return invalid(token, LEX_UNKNOWN_DIRECTIVE, end);
    return end;
}

static const char *skip_word(const char *p) {
    while (name_characters[(uint8_t)*p] & NAME_ALWAYS)
        p++;
    return p;
}

static int digit_value(char c) {
    uint8_t letter = (c | 0x20) - 'a';
    return (uint8_t)(c - '0') < 10 ? c - '0' : letter < 6 ? letter + 10 : 16;
}

/* Takes the digits below `accepted`, which must all be below `base`. */
static const char *read_digits(const char *p, int base, int accepted, uint32_t syntax,
                               Token *token) {
    const char *start = p;
    uint64_t value = 0;
    bool good = true;
    for (;; p++) {
        if (*p == '_' && p > start && syntax & SYNTAX_UNDERLINE_IN_NUMBERS)
            continue;
        int digit = digit_value(*p);
        if (digit >= accepted)
            break;
        good &= digit < base;
        value = MIN(value * base + digit, (uint64_t)UINT32_MAX + 1);
    }
    if (!good || p == start || p[-1] == '_')
        return invalid(token, LEX_BAD_NUMBER, skip_word(p));
    if (value > UINT32_MAX)
        return invalid(token, LEX_LARGE_NUMBER, p);
    token->kind = TOKEN_NUMBER;
    token->detail = base;
    token->number = (int64_t)value;
    return p;
}

/* Decimal, or hexadecimal with an h after it. */
static const char *read_number(const char *start, uint32_t syntax, Token *token) {
    const char *end = start;
    while (digit_value(*end) < 16 || (*end == '_' && syntax & SYNTAX_UNDERLINE_IN_NUMBERS))
        end++;
    if ((*end | 0x20) == 'h') {
        read_digits(start, 16, 16, syntax, token);
        return end + 1;
    }
    if (*start == '0' && end == start + 1 && (*end | 0x20) == 'x' && digit_value(end[1]) < 16)
        return invalid(token, LEX_BAD_NUMBER, skip_word(end));
    return read_digits(start, 10, 16, syntax, token);
}

/* The character that the escape at `*p` stands for, or -1. Leaves `*p` on its last character. */
static int read_escape(const char **p) {
    const char *at = *p + 1;
    if (*at == 'x' && digit_value(at[1]) < 16 && digit_value(at[2]) < 16) {
        *p += 3;
        return digit_value(at[1]) * 16 + digit_value(at[2]);
    }
    static const char letters[] = "\\'\"trn", meanings[] = "\\'\"\t\r\n";
    const char *letter = *at ? strchr(letters, *at) : NULL;
    *p += letter != NULL;
    return letter ? meanings[letter - letters] : -1;
}

static const char *read_string(Build *build, const char *start, uint32_t syntax, Token *token) {
    const char *end = start + 1;
    size_t length = 0;
    bool good = true;
    for (; *end != *start && *end != '\n'; end++, length++)
        if (*end == '\\' && syntax & SYNTAX_STRING_ESCAPES)
            good &= read_escape(&end) >= 0;
    if (*end == '\n' || !good)
        return invalid(token, good ? LEX_OPEN_STRING : LEX_BAD_ESCAPE, end + (*end != '\n'));
    const char *text = start + 1;
    if (text + length < end) {
        char *plain = build_allocate(build, length);
        for (size_t i = 0; i < length; i++, text++)
            plain[i] = (char)(*text == '\\' ? read_escape(&text) : *text);
        text = plain;
    }
    token->kind = TOKEN_STRING;
    token->name = name_intern(build, text, length);
    return end + 1;
}

static const char *read_character(Build *build, const char *start, uint32_t syntax, Token *token) {
    const char *end = start + 3;
    char c = start[1];
    if (syntax & SYNTAX_LOOSE_STRINGS) {
        end = read_string(build, start, syntax, token);
        if (token->kind != TOKEN_STRING || token->name->length != 1)
            return end;
        c = token->name->text[0];
    } else if (g_ascii_iscntrl(c) || (start[2] != '\'' && !(syntax & SYNTAX_OPEN_CHARACTERS))) {
        end = start + 1 + strcspn(start + 1, "'\r\n");
        return invalid(token, LEX_BAD_CHARACTER, end + (*end == '\''));
    } else if (start[2] != '\'') {
        end--;
    }
    token->kind = TOKEN_CHARACTER;
    token->number = (uint8_t)c;
    return end;
}

static const char *read_sign(const char *p, Token *token) {
    static const struct {
        char text[3];
        uint8_t kind;
    } pairs[] = {
        {"::", TOKEN_SCOPE},       {":=", TOKEN_ASSIGN},     {"<<", TOKEN_SHIFT_LEFT},
        {">>", TOKEN_SHIFT_RIGHT}, {"<=", TOKEN_LESS_EQUAL}, {">=", TOKEN_GREATER_EQUAL},
        {"<>", TOKEN_NOT_EQUAL},   {"&&", TOKEN_AND},        {"||", TOKEN_OR},
    };
    token->kind = signs[(uint8_t)*p];
    if (!token->kind) {
        const char *end = p + 1;
        while (*p & 0x80 && (*end & 0xC0) == 0x80)
            end++;
        return invalid(token, LEX_STRAY_CHARACTER, end);
    }
    if (!signs[(uint8_t)p[1]])
        return p + 1;
    if (*p == ':' && (p[1] == '+' || p[1] == '-')) {
        int64_t count = (int64_t)strspn(p + 1, p[1] == '+' ? "+" : "-");
        token->kind = TOKEN_UNNAMED;
        token->number = p[1] == '+' ? count : -count;
        return p + 1 + count;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (p[0] == pairs[i].text[0] && p[1] == pairs[i].text[1]) {
            token->kind = pairs[i].kind;
            return p + 2;
        }
    return p + 1;
}

/* Passes blanks, C comments and continued line ends. It stops at a comment that never closes. */
static const char *skip_space(const char *p, uint32_t syntax) {
    for (;;) {
        while (is_blank(*p))
            p++;
        const char *after = NULL;
        if (*p == '/' && p[1] == '*' && syntax & SYNTAX_C_COMMENTS) {
            after = strstr(p + 2, "*/");
            after = after ? after + 2 : NULL;
        } else if (*p == '\\' && syntax & SYNTAX_LINE_CONTINUATION) {
            after = p + 1 + strspn(p + 1, " \t\r");
            after = *after == '\n' && after[1] ? after + 1 : NULL;
        }
        if (!after)
            return p;
        p = after;
    }
}

static const char *read_token(Build *build, const char *p, const char *end, uint32_t syntax,
                              Token *token) {
    switch (*p) {
    case ';': p = memchr(p, '\n', end - p); G_GNUC_FALLTHROUGH;
    case '\n': token->kind = TOKEN_NEWLINE; return p + 1;
    case 'a' ... 'z':
    case 'A' ... 'Z':
    case '_': return read_name(build, p, syntax, token);
    case '0' ... '9': return read_number(p, syntax, token);
    case '%': return read_digits(p + 1, 2, 10, syntax, token);
    case '"': return read_string(build, p, syntax, token);
    case '\'': return read_character(build, p, syntax, token);
    case '$':
        if (digit_value(p[1]) < 16 || !(syntax & SYNTAX_DOLLAR_IS_PC))
            return read_digits(p + 1, 16, 16, syntax, token);
        token->kind = TOKEN_DOLLAR;
        return p + 1;
    case '.':
        return lexer_starts_name(p[1]) ? read_keyword(build, p, syntax, token)
                                       : read_sign(p, token);
    case '/':
        if (p[1] == '*' && syntax & SYNTAX_C_COMMENTS)
            return invalid(token, LEX_OPEN_COMMENT, end - 1);
        return read_sign(p, token);
    default:
        if (*p != cheap_sign(syntax) || !(name_characters[(uint8_t)p[1]] & (syntax | NAME_ALWAYS)))
            return read_sign(p, token);
        token->kind = TOKEN_CHEAP_NAME;
        return read_word(build, p, syntax, token);
    }
}

void lexer_scan(Build *build, Lexer *lexer, uint32_t syntax, Token *token) {
    const SourceFile *file = lexer->file;
    const char *end = file->text + file->size;
    lexer->known = NULL;
    if (lexer->cursor == end) {
        *token = (Token){TOKEN_END, .position = file->start + file->size - 1};
        return;
    }
    const char *start = skip_space(lexer->cursor, syntax);
    *token = (Token){.position = file->start + (start - file->text)};
    lexer->cursor = read_token(build, start, end, syntax, token);
    token->length = MIN(lexer->cursor - start, UINT16_MAX);
}

/* They end early at a token that is too long to say where it ends. */
static const Token *scan_all(Build *build, const SourceFile *file, uint32_t syntax) {
    Lexer lexer = {file, file->text};
    TokenList tokens = {0};
    Token token;
    do {
        lexer_scan(build, &lexer, syntax, &token);
        if (token.length == UINT16_MAX)
            token.kind = TOKEN_END;
        token_list_add(build, &tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens.items;
}

/* Every module of a program tends to include the same few files. */
Lexer lexer_open(Build *build, SourceFile *file, uint32_t syntax) {
    if (file->lexed && !file->tokens && file->size <= LARGEST_KEPT_FILE) {
        file->tokens = scan_all(build, file, syntax);
        file->token_syntax = syntax;
    }
    file->lexed = true;
    return (Lexer){file, file->text, file->tokens};
}

Token lexer_name_from(Build *build, const Name *string, uint32_t syntax) {
    bool cheap = string->text[0] == cheap_sign(syntax);
    Token token = {cheap ? TOKEN_CHEAP_NAME : TOKEN_NAME};
    if (!lexer_starts_name(string->text[cheap]) ||
        read_word(build, string->text, syntax, &token) != string->text + string->length)
        token.kind = TOKEN_INVALID;
    return token;
}
