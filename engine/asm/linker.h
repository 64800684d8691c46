/* The linker: a config's memory areas and segments, and the modules that go into them. */
#pragma once

#include "engine/asm/module.h"

typedef struct {
    const Name *path; /* empty for the areas that are not written */
    uint8_t *bytes;
    uint32_t size;
} OutputFile;

/* A config's value, which may depend on symbols that only linking gives. */
typedef struct {
    bool given;
    Expr expr;
    Name *name; /* where it is a name or a string */
    Place place;
} Attribute;

typedef struct {
    Entry entry;
    Place place;
    Attribute start, size, bank, fill_value;
    bool read_only, filled, defines;
    OutputFile *file;
    PointerList segments; /* those that load or run here */
    uint32_t address, length, used;
    uint32_t file_offset, file_size;
    uint8_t fill;
} Area;

struct Segment {
    Entry entry;
    Place place; /* in the config; nowhere for a segment that only sources name */
    Area *load, *run;
    SegmentKind kind;
    Attribute start, offset, align, align_load, fill_value;
    bool overwrites, defines;

    PointerList sections;
    uint32_t size, alignment;
    bool placed;
    uint32_t address, load_address;
    uint32_t load_offset, run_offset; /* in the files of its two areas */
    uint8_t fill;
    ProgramSegment *listed;
};

/* A table of constructors or the like, as a CONDES feature describes it. */
typedef struct {
    Attribute segment, label, count, import;
    bool decreasing;
} RoutineTable;

typedef struct {
    Build *build;
    PointerList modules;
    const SourceFile *config;
    PointerList areas, segments, files; /* in the config's order; files[0] is the main output */
    EntryTable area_table, segment_table;
    PointerList symbols; /* the config's own: definitions and imports */
    PointerList weak_symbols;
    RoutineTable tables[TABLE_TYPE_COUNT];
    int64_t start_address; /* %S */
    bool lenient;          /* what cannot be evaluated is 0, with no error */
    bool gave_up;
} Linker;

static inline bool segment_has_bytes(const Segment *segment) {
    return segment->kind <= SEGMENT_READ_WRITE;
}

/* config.c */

/* Stops the build at the first mistake. */
void config_parse(Linker *linker, SourceFile *file);

/* link.c */

/* Runs all of the linker. It stops the build if there is an error. */
void linker_run(Linker *linker);

/* These make a symbol of the linker's own. A definition is exported by linker_export. */
Symbol *linker_import(Linker *linker, Name *name, Place place);
Symbol *linker_define(Linker *linker, Name *name, Expr value, Place place);
void linker_export(Linker *linker, Symbol *symbol);

int64_t linker_evaluate(Linker *linker, Expr expr);

/* The symbol that is really meant, through any alias and import. */
Symbol *linker_resolve(Symbol *symbol);

/* routine_table.c */

/* Adds a module with the constructor tables that the program imports, if it imports any. */
void routine_tables_build(Linker *linker);

/* layout.c */

/* Gives every segment its addresses and its place in a file. */
void layout_place(Linker *linker);

/* Copies the sections' final bytes into the files. */
void layout_write(Linker *linker);

/* program.c */

/* The result of a link. It owns the build from when program_adopt_build is called. */
Program *program_assemble(Linker *linker);
void program_adopt_build(Program *program);
const Linker *program_linker(const Program *program);

/* The outermost macro call that led to a place in its own file; or else the place. */
Place place_of_call(Place place);

/* Where a piece runs. */
uint32_t piece_address(const Piece *piece);

/* lint.c */

/* Warns of what builds, but is almost surely not what was meant. */
void lint_program(Linker *linker, const Program *program);
