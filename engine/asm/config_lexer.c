#include "engine/asm/config_lexer.h"

static _Noreturn void refuse(const ConfigLexer *lexer, const char *fix, const char *message) {
    BUILD_FAIL(lexer->linker->build, lexer->place, "config", fix, "%s", message);
}

static const Name *output_name(const ConfigLexer *lexer) {
    return ((OutputFile *)lexer->linker->files.items[0])->path;
}

static const char *read_string(ConfigLexer *lexer, const char *start) {
    size_t length = strcspn(start, "\"\n");
    if (start[length] != '"' || length > LIMIT_STRING)
        refuse(lexer, NULL, _("this string has no closing quote"));
    GString *text = g_string_new_len(start, (gssize)length);
    g_string_replace(text, "%O", output_name(lexer)->text, 0);
    Build *build = lexer->linker->build;
    lexer->name = name_of(build, build_adopt(build, g_string_free(text, FALSE)));
    return start + length + 1;
}

static const char *read_number(ConfigLexer *lexer, const char *start, int base) {
    char *end;
    lexer->number = (int64_t)MIN(g_ascii_strtoull(start, &end, base), UINT32_MAX);
    if (!g_ascii_isxdigit(*start) || g_ascii_isalnum(*end))
        refuse(lexer, _("write 256 or $0100"), _("this is not a number"));
    return end;
}

static const char *read_token(ConfigLexer *lexer, const char *p) {
    if (g_ascii_isalpha(*p) || *p == '_') {
        size_t length = strspn(p, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
        lexer->kind = CONFIG_NAME;
        lexer->name = name_intern(lexer->linker->build, p, length);
        return p + length;
    }
    if (g_ascii_isdigit(*p) || *p == '$') {
        lexer->kind = CONFIG_NUMBER;
        return *p == '$' ? read_number(lexer, p + 1, 16) : read_number(lexer, p, 10);
    }
    if (*p == '%' && (p[1] == 'O' || p[1] == 'S')) {
        lexer->kind = p[1] == 'O' ? CONFIG_STRING : CONFIG_NUMBER;
        lexer->name = (Name *)output_name(lexer);
        lexer->number = lexer->linker->start_address;
        return p + 2;
    }
    lexer->kind = *p == '"' ? CONFIG_STRING : (uint8_t)*p;
    if (!*p || !strchr("\"{}():;,=+-*/", *p))
        refuse(lexer, _("in a linker config, a comment begins with #"),
               _("this character has no meaning in a linker config"));
    return *p == '"' ? read_string(lexer, p + 1) : p + 1;
}

void config_advance(ConfigLexer *lexer) {
    const SourceFile *file = lexer->file;
    const char *p = lexer->cursor, *end = file->text + file->size;
    while (p < end && (g_ascii_isspace(*p) || *p == '#'))
        p = *p == '#' ? memchr(p, '\n', end - p) : p + 1;
    lexer->place = (Place){file->start + (MIN(p, end - 1) - file->text), 1};
    lexer->linker->build->statement = lexer->place;
    build_charge(lexer->linker->build, 1);
    lexer->kind = CONFIG_END;
    lexer->cursor = p < end ? read_token(lexer, p) : p;
    lexer->place.length = lexer->cursor - p;
}

bool config_accept(ConfigLexer *lexer, int kind) {
    if (lexer->kind != kind)
        return false;
    config_advance(lexer);
    return true;
}

void config_expect(ConfigLexer *lexer, char sign) {
    if (!config_accept(lexer, sign))
        refuse(lexer, NULL,
               build_format(lexer->linker->build, _("expected `%s` here"), (char[]){sign, 0}));
}

Name *config_expect_text(ConfigLexer *lexer, int kind) {
    Name *name = lexer->name;
    if (!config_accept(lexer, kind))
        refuse(lexer, NULL,
               kind == CONFIG_NAME ? _("expected a name here")
                                   : _("expected text in double quotes here"));
    return name;
}

int config_expect_word(ConfigLexer *lexer, const char *const *words) {
    Build *build = lexer->linker->build;
    Speller speller = {lexer->kind == CONFIG_NAME ? lexer->name->text : ""};
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], speller.wanted) == 0) {
            config_advance(lexer);
            return i;
        }
    for (int i = 0; words[i]; i++)
        speller_offer(&speller, words[i]);
    const char *list = build_adopt(build, g_strjoinv(", ", (char **)words));
    const char *after = lexer->cursor + strspn(lexer->cursor, " \t");
    refuse(lexer,
           *after == ':' ? _("does the entry above end with `;`?")
                         : speller_fix(build, &speller, NULL),
           build_format(build, _("expected one of these here: %s"), list));
}

static Expr parse_factor(ConfigLexer *lexer) {
    Build *build = lexer->linker->build;
    Expr value = expr_number(lexer->number);
    if (++lexer->nesting > LIMIT_NESTING)
        BUILD_FAIL(build, lexer->place, "limit", NULL,
                   _("this expression is nested more than %d deep"), LIMIT_NESTING);
    if (lexer->kind == CONFIG_NAME) {
        value = expr_symbol(linker_import(lexer->linker, lexer->name, lexer->place));
        config_advance(lexer);
    } else if (config_accept(lexer, '(')) {
        value = config_expression(lexer);
        config_expect(lexer, ')');
    } else if (config_accept(lexer, '-')) {
        value = expr_unary(build, OPERATOR_NEGATE, parse_factor(lexer));
    } else if (config_accept(lexer, '+')) {
        value = parse_factor(lexer);
    } else if (!config_accept(lexer, CONFIG_NUMBER)) {
        refuse(lexer, NULL, _("expected a number, a name or an expression here"));
    }
    lexer->nesting--;
    return value;
}

static Expr parse_product(ConfigLexer *lexer) {
    Expr value = parse_factor(lexer);
    while (lexer->kind == '*' || lexer->kind == '/') {
        Operator operation = lexer->kind == '*' ? OPERATOR_MULTIPLY : OPERATOR_DIVIDE;
        config_advance(lexer);
        value = expr_binary(lexer->linker->build, operation, value, parse_factor(lexer));
    }
    return value;
}

Expr config_expression(ConfigLexer *lexer) {
    Expr value = parse_product(lexer);
    while (lexer->kind == '+' || lexer->kind == '-') {
        Operator operation = lexer->kind == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT;
        config_advance(lexer);
        value = expr_binary(lexer->linker->build, operation, value, parse_product(lexer));
    }
    return value;
}
