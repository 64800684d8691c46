/* What assembling one source gives, and the linker takes: bytes, and the expressions that are still
 * to be written into them. */
#pragma once

#include "engine/asm/build.h"
#include "engine/asm/formula.h"

typedef struct Module Module;
typedef struct Scope Scope;
typedef struct Section Section;
typedef struct Segment Segment;

/* How many bytes an address takes. ca65 picks zero-page addressing by this, not by the value. */
typedef enum { WIDTH_UNKNOWN, WIDTH_ZERO_PAGE, WIDTH_ABSOLUTE, WIDTH_FAR, WIDTH_LONG } Width;

typedef enum {
    EXPR_NUMBER,
    EXPR_ADDRESS, /* `offset` bytes into `section` */
    EXPR_SYMBOL,
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_BANK,    /* .bank(operands[0]) */
    EXPR_FORMULA, /* a pair that only formulas have; the operation is its FormulaKind */
} ExprKind;

/* Passed by value, so that a constant takes no memory. */
typedef struct Expr Expr;
struct Expr {
    uint8_t kind, operation;
    int32_t offset;
    union {
        int64_t number;
        Section *section;
        Symbol *symbol;
        const Expr *operands;
    };
};

typedef enum {
    SYMBOL_DEFINED = 1 << 0,
    SYMBOL_REFERENCED = 1 << 1,
    SYMBOL_LABEL = 1 << 2,
    SYMBOL_VARIABLE = 1 << 3, /* by .set */
    SYMBOL_IMPORT = 1 << 4,
    SYMBOL_EXPORT = 1 << 5,
    SYMBOL_GLOBAL = 1 << 6, /* an export if it gets defined, else an import */
    SYMBOL_CHEAP = 1 << 7,  /* its owner is the symbol defined before it, not a scope */
    SYMBOL_PINNED = 1 << 8, /* named through a closed scope, so no outer one can supply it */
    SYMBOL_ALIAS = 1 << 9,  /* used in a scope, and turned out to be an outer scope's */
    SYMBOL_SIZED = 1 << 10,
    SYMBOL_VISITING = 1 << 11,
    SYMBOL_LINKED = 1 << 12, /* `latest` is its final value */
    SYMBOL_WARNED = 1 << 13,
    SYMBOL_IMMEDIATE = 1 << 14, /* some instruction has it after a # */
    SYMBOL_RESERVES = 1 << 15,  /* it labels a .res or a .tag */
} SymbolFlag;

struct Symbol {
    Entry entry;
    Scope *scope;     /* where it was first named; NULL for the linker's symbols */
    Section *section; /* the one that was open, for a label */
    Expr value;       /* of a variable, the first */
    int64_t latest;   /* a variable's present value */
    Place place;      /* of its definition; until then, of its first mention */
    const ProgramSymbol *listed;
    uint32_t size;
    uint16_t flags;
    uint8_t width, export_width;
};

typedef enum { SCOPE_FILE, SCOPE_PROC, SCOPE_BLOCK, SCOPE_STRUCT, SCOPE_ENUM } ScopeKind;

struct Scope {
    Entry entry; /* no name for the file's, or for an anonymous .scope */
    Scope *parent;
    Module *module;
    ScopeKind kind;
    Symbol *label; /* of a .proc */
    Section *section;
    uint32_t start, size; /* in that section; a struct has only a size */
    uint32_t index, depth;
    bool closed, sized;
    Place place;
};

/* The address that labels get after .org. */
typedef struct {
    bool absolute;
    uint32_t address;
} Counter;

/* One module's share of a segment. */
struct Section {
    Entry entry;
    Module *module;
    Width width;
    uint8_t *bytes;
    uint32_t size, capacity, alignment;
    Counter counter; /* under the feature org_per_seg */
    Segment *segment;
    uint32_t segment_offset, padding; /* the padding lies before it */
    bool warned;
    Place place;      /* where it was first opened */
    Place aligned_at; /* its last .align */
};

/* The least alignment that meets both. */
uint64_t alignment_combine(uint64_t first, uint64_t second);

static inline uint32_t alignment_padding(uint64_t address, uint32_t alignment) {
    return (alignment - address % alignment) % alignment;
}

typedef enum {
    PIECE_BLANK = 1 << 0,         /* the linker fills it */
    PIECE_ORIGIN = 1 << 1,        /* `origin` is the address that .org gave it */
    PIECE_LABELLED = 1 << 2,      /* code may jump to it */
    PIECE_GUESSED_WIDTH = 1 << 3, /* absolute, only because the operand was not yet known */
    PIECE_BARE_NUMBER = 1 << 4,   /* the operand is one number, written out on the line */
    PIECE_HEXADECIMAL = 1 << 5,
    PIECE_PADDING = 1 << 6,      /* by .align */
    PIECE_BARE_SYMBOL = 1 << 7,  /* the operand is one name */
    PIECE_HIDDEN_WIDTH = 1 << 8, /* it was guessed, though an outer scope has the symbol */
    PIECE_NAMED_NUMBER = 1 << 9, /* the operand begins with a number that is written as a name */
} PieceFlag;

/* The bytes of one statement. */
typedef struct Piece Piece;
struct Piece {
    Piece *next;
    Section *section;
    Place place;
    Symbol *symbol; /* the first that an instruction's operand names */
    uint32_t offset, size;
    uint32_t origin;
    uint8_t kind; /* a BytesKind */
    uint16_t flags;
};

typedef enum { FIELD_DATA, FIELD_BIG_ENDIAN, FIELD_OPERAND, FIELD_BRANCH } FieldKind;

/* A number among a piece's bytes. */
typedef struct Field Field;
struct Field {
    Field *next;
    const Piece *piece;
    Expr value;
    uint32_t position, length; /* in the source */
    uint32_t offset;           /* in the section */
    uint8_t size, kind;
};

typedef struct {
    Expr condition;
    Severity severity;
    const Name *message;
    Place place;
} Assertion;

/* A routine for one of the tables that .constructor and .condes fill. */
enum { TABLE_TYPE_COUNT = 7 };
extern const char *const table_type_names[]; /* of the first types; ends with NULL */
typedef struct {
    Symbol *symbol;
    int type, priority;
} TableMember;

/* A run of lines that were read one after another, for the listing. */
typedef struct {
    const SourceFile *file;
    uint32_t start, end; /* positions */
    const Piece *before; /* the last piece of the passages before it */
    int depth, most_bytes;
    bool hidden;
} Passage;

struct Module {
    int index;
    const SourceFile *file;
    Piece *pieces, *last_piece;
    Field *fields, *last_field; /* those whose values were not known when they were read */
    size_t piece_count;
    PointerList sections, symbols, scopes, assertions, table_members, passages;
    EntryTable symbol_table, scope_table, section_table;
};

/* statement.c */

/* Mistakes are reported to the build, and leave the module incomplete. */
Module *module_assemble(Build *build, SourceFile *file, int index);

/* resolve.c */

/* What an outer scope has so far for a symbol that its own has only used; or NULL. */
Symbol *symbol_find_defined_outside(const Symbol *symbol);

/* Gives each name that a scope used without defining to an outer scope, or reports it. */
void module_resolve(Build *build, Module *module, bool import_unknown);

/* expr.c */

static inline Expr expr_number(int64_t number) {
    return (Expr){EXPR_NUMBER, .number = number};
}
static inline Expr expr_symbol(Symbol *symbol) {
    return (Expr){EXPR_SYMBOL, .symbol = symbol};
}

static inline bool operator_divides_by_zero(Operator operation, int64_t right) {
    return right == 0 && (operation == OPERATOR_DIVIDE || operation == OPERATOR_MODULO);
}

/* These two fold what is plainly constant. */
Expr expr_unary(Build *build, Operator operation, Expr operand);
Expr expr_binary(Build *build, Operator operation, Expr left, Expr right);
Expr expr_node(Build *build, ExprKind kind, int operation, Expr first, Expr second);

/* Whether it is a number, or a name for one. */
static inline bool expr_is_plain(Expr expr, int64_t *number) {
    enum { LONGEST_CHAIN = 64 };
    for (int i = 0; expr.kind == EXPR_SYMBOL && i < LONGEST_CHAIN; i++) {
        if (!(expr.symbol->flags & SYMBOL_DEFINED))
            return false;
        expr = expr.symbol->value;
    }
    *number = expr.number;
    return expr.kind == EXPR_NUMBER;
}

/* What is known of an expression before linking. */
typedef struct {
    bool constant;
    Width width;
    int64_t value;
} Estimate;
Estimate expr_estimate(Build *build, Expr expr);

/* The first symbol in it that `accept` accepts, or NULL. It does not look into symbols' values. */
Symbol *expr_find_symbol(Expr expr, bool (*accept)(const Symbol *symbol));

/* The section whose address it holds, through any symbols and imports; or NULL. */
Section *expr_section(Build *build, Expr expr);

/* Stops the build when an expression is deeper than the limit. */
void expr_check_depth(Build *build, int depth);

/* Stops the build at a symbol whose definition leads back to it. */
_Noreturn void symbol_refuse_circle(Build *build, const Symbol *symbol);

/* symbol.c */

/* Whether it is defined where it stands, rather than found elsewhere. */
static inline bool symbol_is_own(const Symbol *symbol) {
    return (symbol->flags & (SYMBOL_DEFINED | SYMBOL_ALIAS)) == SYMBOL_DEFINED;
}

/* What an alias stands for; any other symbol is itself. */
Symbol *symbol_target(Symbol *symbol);

/* The name that reaches it from the top of its file. */
const char *symbol_full_name(Build *build, const Symbol *symbol);

/* The nearest symbol of that name in `scope` or around it, defined or only mentioned; or NULL. */
Symbol *symbol_find_outward(const Scope *scope, const Name *name);

/* field.c */

/* Writes a value into its field, or reports why it does not fit. */
void field_store(Build *build, const Field *field, int64_t value);

/* Reports a field whose expression is wider than it is. */
void field_refuse_address(Build *build, const Field *field);

static inline Place field_place(const Field *field) {
    return (Place){field->position, field->length, field->piece->place.origin};
}
