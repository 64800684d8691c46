/* The words that begin with a dot. */
#include "engine/asm/token.h"

static const Keyword operator_keywords[] = {
    {".and", TOKEN_AND},
    {".bitand", TOKEN_AMPERSAND},
    {".bitnot", TOKEN_TILDE},
    {".bitor", TOKEN_BAR},
    {".bitxor", TOKEN_CARET},
    {".mod", TOKEN_MODULO},
    {".not", TOKEN_NOT},
    {".or", TOKEN_OR},
    {".set", TOKEN_SET},
    {".shl", TOKEN_SHIFT_LEFT},
    {".shr", TOKEN_SHIFT_RIGHT},
    {".xor", TOKEN_XOR},
    {0},
};

static const Keyword *const lists[] = {
    data_keywords,     section_keywords, scope_keywords,   macro_keywords,    conditional_keywords,
    include_keywords,  linkage_keywords, record_keywords,  function_keywords, operator_keywords,
    rewriter_keywords, setting_keywords, message_keywords,
};

const Keyword *keyword_find(const char *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Keyword *keyword = lists[i]; keyword->text; keyword++)
            if (keyword->text[1] == (text[1] | 0x20) && !g_ascii_strcasecmp(keyword->text, text))
                return keyword;
    return NULL;
}

void keyword_offer_all(Speller *speller) {
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Keyword *keyword = lists[i]; keyword->text; keyword++)
            speller_offer(speller, keyword->text);
}

char **asm_directive_names(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Keyword *keyword = lists[i]; keyword->text; keyword++)
            g_strv_builder_add(names, keyword->text);
    return g_strv_builder_end(names);
}

bool token_matches(const Token *a, const Token *b, bool exactly) {
    if (a->kind != b->kind)
        return false;
    if (a->kind >= TOKEN_SET) {
        const Keyword *first = a->name->keyword, *second = b->name->keyword;
        return first->run == second->run && first->evaluate == second->evaluate &&
               first->argument == second->argument;
    }
    if (exactly && a->kind >= TOKEN_NAME && a->kind <= TOKEN_STRING)
        return a->name == b->name;
    if (exactly && (a->kind == TOKEN_NUMBER || a->kind == TOKEN_CHARACTER))
        return a->number == b->number;
    return true;
}
