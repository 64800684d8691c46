/* The words and signs of ca65's language. */
#pragma once

#include "engine/asm/module.h"

typedef enum {
    TOKEN_END, /* of the module */
    TOKEN_NEWLINE,
    TOKEN_INVALID, /* `detail` is a LexFault; it is reported where something tries to use it */

    /* With a name. */
    TOKEN_NAME,
    TOKEN_CHEAP_NAME,
    TOKEN_STRING,

    /* With a number. */
    TOKEN_NUMBER, /* `detail` is its base */
    TOKEN_CHARACTER,
    TOKEN_UNNAMED, /* :+ is 1, :-- is -2 */

    /* What a stored body has in place of a name; the number is which one. */
    TOKEN_PARAMETER,
    TOKEN_LOCAL_SLOT,
    TOKEN_COUNTER,

    TOKEN_A,
    TOKEN_X,
    TOKEN_Y,
    TOKEN_FORCE_ZERO_PAGE,
    TOKEN_FORCE_ABSOLUTE,
    TOKEN_FORCE_FAR,
    TOKEN_DOLLAR,
    TOKEN_DOT,
    TOKEN_COMMA,
    TOKEN_HASH,
    TOKEN_COLON,
    TOKEN_SCOPE,
    TOKEN_ASSIGN,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_TILDE,
    TOKEN_NOT,

    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_MODULO,
    TOKEN_AMPERSAND,
    TOKEN_CARET,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_BAR,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_AND,
    TOKEN_XOR,
    TOKEN_OR,

    /* With a name that has a keyword. */
    TOKEN_SET,
    TOKEN_LOCAL,
    TOKEN_PARAMETER_COUNT,
    TOKEN_END_MACRO,
    TOKEN_END_REPEAT,
    TOKEN_REPEAT,
    TOKEN_DIRECTIVE,
    TOKEN_STORAGE,     /* a directive that may also be a member of a struct */
    TOKEN_CONDITIONAL, /* a directive that counts in skipped text too */
    TOKEN_FUNCTION,    /* gives a value */
    TOKEN_REWRITER,    /* gives other tokens */
    TOKEN_KIND_COUNT,
} TokenKind;

typedef enum {
    LEX_STRAY_CHARACTER,
    LEX_UNKNOWN_DIRECTIVE,
    LEX_BAD_NUMBER,
    LEX_LARGE_NUMBER,
    LEX_OPEN_STRING,
    LEX_BAD_ESCAPE,
    LEX_BAD_CHARACTER,
    LEX_OPEN_COMMENT,
} LexFault;

struct Token {
    uint8_t kind;
    uint8_t detail;
    uint16_t length;
    uint32_t position;
    union {
        int64_t number;
        Name *name;
    };
};

typedef struct {
    Token *items;
    uint32_t count, capacity;
} TokenList;

static inline void token_list_reserve(Build *build, TokenList *list, size_t more) {
    if (!list->items || list->count + more > list->capacity)
        list->items =
            build_grow(build, list->items, sizeof(Token), &list->capacity, list->count + more);
}

static inline void token_list_add(Build *build, TokenList *list, Token token) {
    token_list_reserve(build, list, 1);
    list->items[list->count++] = token;
}

/* The argument of a TOKEN_STORAGE keyword. */
typedef enum {
    STORAGE_BYTE,
    STORAGE_WORD,
    STORAGE_ADDRESS,
    STORAGE_BIG_ENDIAN,
    STORAGE_FAR_ADDRESS,
    STORAGE_DOUBLE_WORD,
    STORAGE_RESERVE,
    STORAGE_TAG,
    STORAGE_ORG,
    STORAGE_RECORD, /* this and those after it open or close a record */
} Storage;

/* The bytes in one item. */
static inline int storage_size(Storage storage) {
    return (const int[]){1, 2, 2, 2, 3, 4, 1}[storage];
}

typedef struct Assembler Assembler;

/* A word with a leading dot. Its handler is called with the word as the present token. Two
 * spellings of one keyword have the same handler and argument. */
struct Keyword {
    const char *text;
    TokenKind kind;
    int argument;
    void (*run)(Assembler *as, int argument);
    Expr (*evaluate)(Assembler *as, int argument);
};

/* Each file that handles keywords lists its own, and ends the list with a NULL text. */
extern const Keyword conditional_keywords[], data_keywords[], function_keywords[],
    include_keywords[], linkage_keywords[], macro_keywords[], message_keywords[], record_keywords[],
    rewriter_keywords[], scope_keywords[], section_keywords[], setting_keywords[];

/* The first ones are those of .feature, in the order of their names in setting.c. */
typedef enum {
    SYNTAX_ADDRESS_SIZE = 1 << 0,
    SYNTAX_AT_IN_NAMES = 1 << 1,
    SYNTAX_BRACKET_AS_INDIRECT = 1 << 2,
    SYNTAX_C_COMMENTS = 1 << 3,
    SYNTAX_DOLLAR_IN_NAMES = 1 << 4,
    SYNTAX_DOLLAR_IS_PC = 1 << 5,
    SYNTAX_FORCE_RANGE = 1 << 6,
    SYNTAX_LABELS_WITHOUT_COLONS = 1 << 7,
    SYNTAX_LEADING_DOT = 1 << 8,
    SYNTAX_LOOSE_CHARACTERS = 1 << 9,
    SYNTAX_LOOSE_STRINGS = 1 << 10,
    SYNTAX_OPEN_CHARACTERS = 1 << 11,
    SYNTAX_ORG_PER_SEGMENT = 1 << 12,
    SYNTAX_PC_ASSIGNMENT = 1 << 13,
    SYNTAX_STRING_ESCAPES = 1 << 14,
    SYNTAX_UBIQUITOUS_NAMES = 1 << 15,
    SYNTAX_UNDERLINE_IN_NUMBERS = 1 << 16,

    SYNTAX_LINE_CONTINUATION = 1 << 17,
    SYNTAX_CASE_MATTERS = 1 << 18,
    SYNTAX_QUESTION_LOCALS = 1 << 19, /* cheap labels begin with ? in place of @ */
    SYNTAX_AUTO_IMPORT = 1 << 20,
    SYNTAX_UNOFFICIAL = 1 << 21, /* the 6502X's opcodes */
    SYNTAX_FORMULA = 1 << 22,
    SYNTAX_INDEXING = 1 << 23,
    SYNTAX_CALLS = 1 << 24,
} SyntaxFlag;

/* lexer.c */

typedef struct {
    const SourceFile *file;
    const char *cursor;
    const Token *known; /* the file's kept token at the cursor, or NULL */
} Lexer;

Lexer lexer_open(Build *build, SourceFile *file, uint32_t syntax);

static inline bool lexer_starts_name(char c) {
    return g_ascii_isalpha(c) || c == '_';
}

void lexer_scan(Build *build, Lexer *lexer, uint32_t syntax, Token *token);

/* Reads the next token, as `syntax` has it. At the end of the file that is TOKEN_END. */
static inline void lexer_next(Build *build, Lexer *lexer, uint32_t syntax, Token *token) {
    const SourceFile *file = lexer->file;
    if (!lexer->known || lexer->known->kind == TOKEN_END || syntax != file->token_syntax) {
        lexer_scan(build, lexer, syntax, token);
        return;
    }
    *token = *lexer->known++;
    lexer->cursor = file->text + (token->position - file->start) + token->length;
}

/* The name that a whole string spells, or a TOKEN_INVALID. */
Token lexer_name_from(Build *build, const Name *string, uint32_t syntax);

/* keyword.c */

/* Whether .match, or with `exactly` .xmatch, takes the two as equal. */
bool token_matches(const Token *a, const Token *b, bool exactly);
