/* The state of one module's assembly, and what the parts of the parser call in each other.
 *
 * It is one pass, as in ca65, and that decides the bytes: an instruction's size comes from what is
 * known on its line. `token` is the one token of lookahead. A handler leaves the end of its line
 * there, so nothing of the next line is expanded before this one has taken effect. */
#pragma once

#include "engine/asm/token.h"
#include "engine/cpu/opcodes.h"

struct Macro {
    Name *name;
    Place place;
    bool is_define;
    bool has_conditional; /* so it matters even in skipped text */
    int checked_calls;
    PointerList parameters, locals; /* Name */
    const Token *body;
    uint32_t length;
};

typedef enum { FRAME_TOKENS, FRAME_REPEAT, FRAME_MACRO, FRAME_EXITED_MACRO } FrameKind;

/* Tokens that are read before the file goes on. Its list is kept for the next frame at that depth.
 */
typedef struct {
    FrameKind kind;
    TokenList tokens;
    const Token *next; /* where to go on, while another frame lies above it */
    int64_t round, rounds;
    uint32_t conditional_depth;
    const Origin *origin;
} Frame;

typedef struct {
    Lexer lexer;
    const Origin *origin;
    uint32_t conditional_depth;
} OpenFile;

typedef struct {
    Place place;
    bool active;   /* the present branch is being assembled */
    bool finished; /* no later branch may be */
    bool in_else;
} Conditional;

typedef enum { RECORD_STRUCT, RECORD_UNION, RECORD_ENUM } RecordKind;

/* An open .struct, .union or .enum. */
typedef struct Record Record;
struct Record {
    Record *outer;
    RecordKind kind;
    Place place;
    bool named;
    Symbol *member; /* the member of the outer record that it is */
    Expr base;      /* of an enum, the last value given */
    int64_t offset, size;
};

struct Assembler {
    Build *build;
    Module *module;
    jmp_buf next_statement;
    int errors_before;
    uint32_t syntax; /* SyntaxFlag */

    Token token;
    uint32_t previous_end; /* the position after the token before */
    bool verbatim;         /* tokens are being stored, so .concat and its kind wait */
    bool skipping;         /* in a branch that is not taken */
    bool ended;
    int nesting;
    TokenList scratch;       /* a stack: whoever collects tokens here takes them off again */
    const Token *next, *end; /* what is left of the top frame */
    Frame *frames;
    uint32_t frame_count, frame_capacity;
    OpenFile files[LIMIT_INCLUDE_DEPTH];
    int file_count;
    Conditional *conditionals;
    uint32_t conditional_count, conditional_capacity;
    PointerList macros;
    uint32_t local_count;

    Scope *scope;
    Symbol *cheap_owner;
    Symbol *first_symbol; /* that an expression named since this was cleared */
    PointerList unnamed;  /* Symbol: those defined, and then those only awaited */
    uint32_t unnamed_defined;
    Record *record;

    Section *section;
    Piece *piece; /* the present statement's, once it has one */
    bool labelled;
    Counter counter;
    PointerList section_stack, cpu_stack;
    uint8_t character_map[256];
    int16_t encodings[OP_COUNT][MODE_COUNT]; /* the opcode plus 1, or 0 */
    int listing_level, listing_bytes;
};

/* stream.c */

void stream_advance_slowly(Assembler *as);

/* Whether a stored token stands for itself, and so needs no more than copying. */
static inline bool token_is_final(const Token *token) {
    return token->kind == TOKEN_NAME
               ? !token->name->macro
               : token->kind != TOKEN_COUNTER && token->kind != TOKEN_REWRITER;
}

/* Moves to the next token, with .define macros and rewriting functions expanded. */
static inline void stream_advance(Assembler *as) {
    if (as->next == as->end || !token_is_final(as->next)) {
        stream_advance_slowly(as);
        return;
    }
    as->previous_end = as->token.position + as->token.length;
    as->token = *as->next++;
}

/* The same, but a .define's name stays a name. */
void stream_advance_unexpanded(Assembler *as);

/* The list that the next frame will play, emptied for the caller to fill without advancing. */
TokenList *stream_prepare_frame(Assembler *as);
Frame *stream_push_frame(Assembler *as, FrameKind kind);

/* Moves the scratch tokens from `start` on into a new frame. */
Frame *stream_push_scratch(Assembler *as, FrameKind kind, uint32_t start);

/* Drops what is left of the innermost macro, and returns false when there is none. As in ca65, a
 * .repeat that is under way inside it runs to its end first. */
bool stream_exit_macro(Assembler *as);

void stream_push_file(Assembler *as, SourceFile *file, const Origin *origin);

/* Starts a new passage of the listing, where the top file has got to. */
void stream_break_passage(Assembler *as);

/* The macro calls and includes that the present token came through. */
const Origin *stream_origin(const Assembler *as);

/* Puts an argument on the scratch stack: `{...}`, or else the tokens up to `stop` or the line's
 * end. Returns where it starts there. */
uint32_t stream_collect(Assembler *as, TokenKind stop);

static inline bool stream_at_line_end(const Assembler *as) {
    return as->token.kind <= TOKEN_NEWLINE;
}

static inline bool stream_accept(Assembler *as, TokenKind kind) {
    if (as->token.kind != kind)
        return false;
    stream_advance(as);
    return true;
}

static inline Place stream_place(const Assembler *as) {
    return (Place){as->token.position, as->token.length, as->build->statement.origin};
}

/* From `start` to the end of the last token taken, if that is further on in the same text. */
static inline Place stream_place_since(const Assembler *as, Place start) {
    if (as->previous_end - start.position - 1 < UINT16_MAX)
        start.length = as->previous_end - start.position;
    return start;
}

/* These take a token of the right kind, or fail the statement. */
void stream_expect(Assembler *as, TokenKind kind);
Name *stream_expect_name(Assembler *as);
Name *stream_expect_string(Assembler *as);

/* Takes a name that is one of `words` in any letter case, and returns which. */
int stream_expect_word(Assembler *as, const char *const *words);

void stream_expect_line_end(Assembler *as);
void stream_skip_line(Assembler *as);

/* Guards each recursion of the parser; the caller decrements `nesting` on its way out. */
void stream_nest(Assembler *as);

/* statement.c */

/* With an empty module, and no file open. */
Assembler *assembler_new(Build *build);

/* Drops the rest of the line, and goes on with the next. */
_Noreturn void statement_abandon(Assembler *as);
#define STATEMENT_FAIL(as, ...) (BUILD_ERROR((as)->build, __VA_ARGS__), statement_abandon(as))

/* Abandons the statement in silence if there has been an error, which may be the cause. */
void statement_excuse(Assembler *as);

/* mistake.c */

/* Fails the statement because the present token is not what `wanted`, a whole sentence, asks for.
 */
_Noreturn void mistake_unexpected(Assembler *as, const char *wanted);

/* Reports the present token, which is a TOKEN_INVALID. */
void mistake_invalid_token(Assembler *as, Severity severity);

/* Fails a statement that began with `name` and is no label, assignment, instruction or macro. */
_Noreturn void mistake_unknown_word(Assembler *as, Name *name, Place place);

/* Fails a statement whose first token can begin none. */
_Noreturn void mistake_statement_start(Assembler *as);

/* parse_expr.c */

Expr parse_expression(Assembler *as);

/* An expression whose value is known by now; and one that must also lie in a range. */
int64_t parse_constant(Assembler *as);
int64_t parse_constant_in(Assembler *as, int64_t lowest, int64_t highest);

/* formula.c */

/* Whether both lists are plain formulas, and give different values. */
bool formula_tokens_differ(const TokenList *first, const TokenList *second);

/* symbol.c */

/* A name as written, with the scope that any `::` led to. */
typedef struct {
    Name *name;
    Scope *scope;
    bool qualified, cheap;
    Place place;
} ScopedName;

/* Takes the rest of a name that is more than one plain word. `name` has that word, if any. */
void scoped_name_finish(Assembler *as, ScopedName *name);

static inline ScopedName parse_scoped_name(Assembler *as) {
    ScopedName name = {as->token.name, as->scope, .place = stream_place(as)};
    if (!stream_accept(as, TOKEN_NAME))
        name.name = NULL;
    if (!name.name || as->token.kind == TOKEN_SCOPE)
        scoped_name_finish(as, &name);
    return name;
}

/* The symbol in exactly that scope, made if need be. */
Symbol *symbol_mention(Assembler *as, const ScopedName *name);

/* The symbol that the name means so far, or NULL. */
Symbol *symbol_look_up(Assembler *as, const ScopedName *name);

/* Takes a name with no `::`, and returns its symbol in the present scope. */
Symbol *parse_new_symbol(Assembler *as, Place *place);

/* `flags` may have SYMBOL_LABEL. WIDTH_UNKNOWN takes the width from the value. */
void symbol_define(Assembler *as, Symbol *symbol, Expr value, Width width, unsigned flags,
                   Place place);
void symbol_define_label(Assembler *as, Symbol *symbol, Width width, Place place);
void symbol_set_variable(Assembler *as, Symbol *symbol, int64_t value, Place place);
void symbol_set_size(Symbol *symbol, int64_t size);

void unnamed_label_define(Assembler *as);
Expr unnamed_label_use(Assembler *as, int64_t distance);

/* scope.c */

void scope_enter(Assembler *as, Name *name, ScopeKind kind, Place place);
void scope_leave(Assembler *as);

/* The scope that the name means, or NULL. */
Scope *scope_look_up(Assembler *as, const ScopedName *name);

/* Reports the scopes that are still open, and closes the file's. */
void scope_finish(Assembler *as);

/* linkage.c */

/* The `: zeropage` after a name, or WIDTH_UNKNOWN. */
Width parse_optional_width(Assembler *as);

/* section.c */

/* Makes ca65's six standard sections, and opens CODE. */
void section_begin(Assembler *as);

/* The value of `*`. */
Expr section_here(Assembler *as);
void section_set_origin(Assembler *as, int64_t address);

/* Adds zeroed bytes to the statement's piece, and returns them until the next call. */
uint8_t *section_emit(Assembler *as, BytesKind kind, int64_t size);

/* Adds reserved bytes with those PieceFlags, and takes the `, value` that may follow. */
void section_reserve(Assembler *as, int64_t size, unsigned flags);

/* Adds a number, or room for it until it is known. `place` is where it is written. */
void section_emit_field(Assembler *as, Expr value, int size, FieldKind kind, Place place);

/* instruction.c */

void instruction_index_opcodes(Assembler *as);

/* Whether the present CPU has an instruction of that name. */
static inline bool instruction_exists(const Assembler *as, const Name *name) {
    return name->mnemonic >= 0 &&
           (mnemonic_is_official(name->mnemonic) || as->syntax & SYNTAX_UNOFFICIAL);
}

/* Assembles the instruction whose mnemonic is the present token. */
void instruction_assemble(Assembler *as);

/* macro.c */

static inline Macro *macro_named(const Name *name) {
    return name->macro && !name->macro->is_define ? name->macro : NULL;
}

/* These take the macro's name and arguments, and push its body. */
void macro_call(Assembler *as, Macro *macro);
void macro_expand_define(Assembler *as, Macro *macro);

/* conditional.c */

/* Passes over lines until a branch is taken, or the module ends. */
void conditional_skip(Assembler *as);

/* Closes those opened since there were `depth`; as errors, unless `quietly`. */
void conditional_unwind(Assembler *as, uint32_t depth, bool quietly);

/* record.c */

/* Assembles a line of the open .struct, .union or .enum. */
void record_line(Assembler *as);

/* Takes the name of a struct or union, and returns its size. */
int64_t parse_struct_size(Assembler *as);

/* setting.c */

/* Applies the build's features, CPU and definitions. */
void setting_apply_options(Assembler *as);
