/* What a build gives: the bytes, and what each of them means.
 *
 * A Program never changes, so threads may share it. It owns everything that it points to. */
#pragma once

#include "engine/base/diagnostic.h"

#include <stdint.h>

enum { PROGRAM_ROM_START = 0x8000, PROGRAM_ROM_SIZE = 0x8000 };

typedef enum { SEGMENT_READ_ONLY, SEGMENT_READ_WRITE, SEGMENT_BSS, SEGMENT_ZERO_PAGE } SegmentKind;

typedef struct {
    const char *name;
    SegmentKind kind;
    uint32_t address, size; /* where it runs */
    uint32_t load_address;
    int32_t file_offset; /* in Program.output, or -1 when it is not there */
    bool on_cpu_bus; /* false for the iNES header and for CHR, whose addresses only look alike */
} ProgramSegment;

typedef struct {
    const char *name; /* with its scopes: "score", "Player::x", "update::done", "update::@loop" */
    int32_t value;
    bool is_label; /* an address: `name:`, `.proc name`, `name := ...`, `name = label + 1` */
    bool exported;
    uint32_t size;                 /* as .sizeof gives it: of a .proc, or of the label's line */
    const ProgramSegment *segment; /* NULL for a constant */
    int module; /* an index into AsmOptions.sources, or -1 for the linker's own */
    Span span;  /* where it is defined */
} ProgramSymbol;

typedef enum { BYTES_INSTRUCTION, BYTES_DATA, BYTES_RESERVED } BytesKind;

/* The bytes of one instruction, or of one directive such as .byte, .incbin, .res or .align. */
typedef struct {
    BytesKind kind;
    uint32_t address, size; /* where they run; the size is never 0 */
    int32_t file_offset;    /* in Program.output, or -1 */
    const uint8_t *bytes;   /* NULL in a segment that holds no data */
    const ProgramSegment *segment;
    const ProgramSymbol
        *operand_symbol;    /* the first that an instruction's operand names, or NULL */
    bool operand_is_define; /* the operand begins with a .define's name for a number */
    int module;
    Span span;      /* the statement, which may be in a macro's body */
    Span call_site; /* the outermost macro call that led to it; outside macros, the same as span */
} ProgramRange;

typedef struct {
    const char *path; /* spelled as in every Span */
    GBytes *bytes;
    bool binary; /* read by .incbin */
} ProgramFile;

/* A further output that a config asks for with `file = "..."`. */
typedef struct {
    const char *path;
    GBytes *bytes;
} ProgramOutput;

typedef struct {
    GBytes *output; /* what ld65 would write */

    /* What the CPU sees from $8000 up; 16 KiB of ROM shows twice. Where banks share addresses, this
     * is the last of them. */
    const uint8_t *rom;

    const ProgramSegment *segments; /* in the config's order */
    const ProgramSymbol *symbols;   /* exported or not, by module; an import is not listed again */
    const ProgramRange *ranges;     /* in the order assembled */
    const ProgramFile *files;       /* everything that was read or handed in, the config included */
    const ProgramOutput *other_outputs;
    size_t segment_count, symbol_count, range_count, file_count, other_output_count;
} Program;

Program *program_ref(Program *program);
void program_unref(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)

/* These return NULL when there is none. */
const ProgramSegment *program_segment(const Program *program, const char *name);

/* By scoped name. Where modules share a name, the exported symbol wins, and then the first. */
const ProgramSymbol *program_symbol(const Program *program, const char *name);
const ProgramSymbol *program_module_symbol(const Program *program, int module, const char *name);

/* The range that covers a CPU address. Where banks share the address, it is the last bank's. */
const ProgramRange *program_range_at(const Program *program, uint16_t address);

/* The range that covers a byte of `output`. This tells banks apart. */
const ProgramRange *program_range_at_offset(const Program *program, uint32_t file_offset);

/* The label on a CPU address, or the nearest before it in the same segment. */
const ProgramSymbol *program_label_at(const Program *program, uint16_t address);

/* Each call returns the next range whose span or call site is on that line; `*cursor` starts at 0.
 * To go over a whole file, walk `ranges`. */
const ProgramRange *program_next_range_on_line(const Program *program, const char *file, int line,
                                               size_t *cursor);

/* Reports in the formats of ca65 -l, and of ld65 -m, -Ln and --dbgfile. The caller frees them. */
char *program_listing(const Program *program);
char *program_map(const Program *program);
char *program_labels(const Program *program);
char *program_debug_info(const Program *program);
