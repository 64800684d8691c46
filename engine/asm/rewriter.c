/* The functions that turn tokens into other tokens: .concat, .ident, .left and their kind. Each
 * leaves its result as the present token. */
#include "engine/asm/assembler.h"

enum { WIDEST_FIELD = 999 };

typedef enum { SLICE_LEFT, SLICE_MIDDLE, SLICE_RIGHT } Slice;

static Place open_call(Assembler *as) {
    Place place = stream_place(as);
    stream_advance(as);
    stream_expect(as, TOKEN_OPEN);
    return place;
}

/* The result takes the place of the closing parenthesis. */
static void close_call(Assembler *as, Place place, Token result) {
    if (as->token.kind != TOKEN_CLOSE)
        stream_expect(as, TOKEN_CLOSE);
    as->previous_end = as->token.position + as->token.length;
    place = stream_place_since(as, place);
    result.position = place.position;
    result.length = place.length;
    as->token = result;
}

typedef struct {
    char *bytes;
    uint32_t length, capacity;
} Text;

static void append(Assembler *as, Text *text, const char *bytes, size_t length) {
    Build *build = as->build;
    if (text->length + length > LIMIT_STRING)
        BUILD_FAIL(build, build->statement, "limit", NULL,
                   _("this string is longer than the limit of %d bytes"), LIMIT_STRING);
    if (!text->bytes || text->length + length >= text->capacity)
        text->bytes = build_grow(build, text->bytes, 1, &text->capacity, text->length + length + 1);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

static void close_with_string(Assembler *as, Place place, const Text *text) {
    Name *string = name_intern(as->build, text->length ? text->bytes : "", text->length);
    close_call(as, place, (Token){TOKEN_STRING, .name = string});
}

static void run_concat(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = open_call(as);
    Text text = {0};
    do {
        const Name *string = stream_expect_string(as);
        append(as, &text, string->text, string->length);
    } while (stream_accept(as, TOKEN_COMMA));
    close_with_string(as, place, &text);
}

static void run_ident(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = open_call(as);
    const Name *string = stream_expect_string(as);
    Token name = lexer_name_from(as->build, string, as->syntax);
    if (name.kind == TOKEN_INVALID)
        STATEMENT_FAIL(as, place, "syntax", NULL, _("\"%s\" cannot be a name"), string->text);
    close_call(as, place, name);
}

static void append_name(Assembler *as, Text *text) {
    const Name *name = as->token.name;
    const char *spelling = name->text;
    if (name->local_serial)
        spelling =
            build_format(as->build, "%.*sLOCAL-MACRO_SYMBOL-%04X",
                         as->token.kind == TOKEN_CHEAP_NAME, name->text, name->local_serial - 1);
    append(as, text, spelling, strlen(spelling));
    stream_advance(as);
}

static void run_string(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = open_call(as);
    Text text = {0};
    if (as->token.kind == TOKEN_NAME || as->token.kind == TOKEN_CHEAP_NAME)
        append_name(as, &text);
    while (stream_accept(as, TOKEN_SCOPE)) {
        append(as, &text, "::", 2);
        if (as->token.kind == TOKEN_NAME)
            append_name(as, &text);
    }
    if (!text.length) {
        char digits[24];
        append(as, &text, digits,
               g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, parse_constant(as)));
    }
    close_with_string(as, place, &text);
}

/* Formats the next argument by the conversion that begins at `percent`, and returns its end. */
static const char *append_conversion(Assembler *as, Text *text, const char *percent, Place place) {
    Build *build = as->build;
    const char *width = percent + 1 + strspn(percent + 1, "-+ #0");
    const char *dot = width + strspn(width, "0123456789");
    const char *letter = *dot == '.' ? dot + 1 + strspn(dot + 1, "0123456789") : dot;
    if (!*letter || !strchr("diouxXsc", *letter) || dot - width > 3 || letter - dot > 4 ||
        letter - percent > 20)
        STATEMENT_FAIL(as, place, "bad-format",
                       _("the conversions are %d %i %o %u %x %X %s and %c"),
                       _(".sprintf cannot use this format"));
    char format[32] = "%";
    bool is_text = *letter == 's' || *letter == 'c';
    if (!is_text)
        strncat(format, percent + 1, width - percent - 1);
    else if (!memchr(percent, '-', width - percent))
        format[1] = '-'; /* ca65 pads text on the side that C does not */
    strncat(format, width, letter - width);
    g_strlcat(format, is_text ? "" : G_GINT64_MODIFIER, sizeof format);
    format[strlen(format)] = *letter;
    stream_expect(as, TOKEN_COMMA);
    char buffer[WIDEST_FIELD + 32];
    const char *part = buffer;
    if (*letter == 's')
        part = build_format(build, format, stream_expect_string(as)->text);
    else if (*letter == 'c')
        g_snprintf(buffer, sizeof buffer, format, (int)parse_constant_in(as, 1, 255));
    else
        g_snprintf(buffer, sizeof buffer, format, parse_constant(as));
    append(as, text, part, strlen(part));
    build_charge(build, 20);
    return letter + 1;
}

static void run_sprintf(Assembler *as, G_GNUC_UNUSED int argument) {
    Place place = open_call(as);
    Text text = {0};
    for (const char *p = stream_expect_string(as)->text; *p;) {
        if (*p == '%' && p[1] != '%') {
            p = append_conversion(as, &text, p, place);
        } else {
            append(as, &text, p, 1);
            p += *p == '%' ? 2 : 1;
        }
    }
    close_with_string(as, place, &text);
}

static int64_t parse_count(Assembler *as) {
    int64_t count = parse_constant(as);
    stream_expect(as, TOKEN_COMMA);
    return CLAMP(count, 0, INT32_MAX);
}

static void run_slice(Assembler *as, int slice) {
    open_call(as);
    int64_t first = slice == SLICE_MIDDLE ? parse_count(as) : 0;
    int64_t count = parse_count(as);
    uint32_t start = stream_collect(as, TOKEN_CLOSE);
    if (as->token.kind != TOKEN_CLOSE)
        stream_expect(as, TOKEN_CLOSE);
    int64_t length = as->scratch.count - start;
    if (slice == SLICE_RIGHT)
        first = MAX(length - count, 0);
    else if (first > 100) /* ca65 starts over from there */
        first = 0;
    first = MIN(first, length);
    as->scratch.count = start + MIN(first + count, length);
    stream_push_scratch(as, FRAME_TOKENS, start + first);
    as->scratch.count = start;
    stream_advance(as);
}

const Keyword rewriter_keywords[] = {
    {".concat", TOKEN_REWRITER, 0, run_concat},
    {".ident", TOKEN_REWRITER, 0, run_ident},
    {".string", TOKEN_REWRITER, 0, run_string},
    {".sprintf", TOKEN_REWRITER, 0, run_sprintf},
    {".left", TOKEN_REWRITER, SLICE_LEFT, run_slice},
    {".mid", TOKEN_REWRITER, SLICE_MIDDLE, run_slice},
    {".right", TOKEN_REWRITER, SLICE_RIGHT, run_slice},
    {0},
};
