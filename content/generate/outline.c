#include "content/generate/outline.h"

#include "engine/check/subject.h"

#define OPENS_BLOCK "proc|scope|mac|macro|struct|union|enum"
#define ENDS_BLOCK "endproc|endscope|endmac|endmacro|endstruct|endunion|endenum"
#define PICKS_SEGMENT "segment|code|rodata|data|bss|zeropage"
#define IS_SETTING                                                                                 \
    "if\\w*|else|elseif|endif|pushseg|popseg|org|reloc|feature|macpack|setcpu|p02|charmap|"        \
    "linecont|case|localchar|smart"
#define IS_LEFT_OUT                                                                                \
    "(?:export|global|import)(?:zp)?|assert|out|warning|debuginfo|list|autoimport|end"

/* What is kept or left as a whole: a constant, a block, or a label and what follows it. */
typedef struct Unit {
    const char *name; /* may be NULL */
    int first;        /* the index of its first line of code */
    bool is_proc, has_code, has_bytes, is_routine;
    bool is_mentioned, is_called, is_entered;
    bool names_code; /* as a jump table does */
    bool is_code_macro;
    GPtrArray *uses;   /* of Unit */
    struct Unit *next; /* the one that it would run into */
} Unit;

struct Outline {
    Pool *pool;
    const Source *source;
    Unit **unit_of; /* by line; NULL for one that is left out */
    Unit *settings; /* the lines that every excerpt has */
    GPtrArray *units, *routines, *preamble;
    GHashTable *defined; /* a name to its list of Unit; conditionals may define it twice */
};

static Line *line_at(const Outline *self, int index) {
    return self->source->lines->pdata[index];
}

static void define(Outline *self, const char *name, Unit *unit) {
    if (!g_hash_table_contains(self->defined, name))
        g_hash_table_insert(self->defined, (char *)name, pool_list(self->pool));
    list_add(g_hash_table_lookup(self->defined, name), unit);
}

static Unit *add_unit(Outline *self, const char *name, int first) {
    Unit *unit = POOL_NEW(self->pool, Unit);
    *unit = (Unit){name, first, .uses = pool_list(self->pool)};
    list_add(self->units, unit);
    if (name)
        define(self, name, unit);
    return unit;
}

static Unit *follow(Unit **open, Unit *unit) {
    if (*open)
        (*open)->next = unit;
    return *open = unit;
}

static const char *constant_name(Pool *pool, const Line *line) {
    const char *name = pool_match(pool, "(?i)^(\\w+)\\s*(?::?=|\\.set\\b)", line->statement);
    return name ? name : pool_match(pool, "(?i)^\\.define\\s+(\\w+)", line->statement);
}

/* `*open` is the unit that unlabelled statements join. */
static Unit *unit_for(Outline *self, int index, Unit **open) {
    Pool *pool = self->pool;
    const Line *line = line_at(self, index);
    if (line->label && *line->label && *line->label != '@')
        return follow(open, add_unit(self, line->label, index));
    if (line_is(pool, line, OPENS_BLOCK)) {
        Unit *unit = add_unit(self, pool_match(pool, "^\\S+\\s+(\\w+)", line->statement), index);
        unit->is_proc = line_is(pool, line, "proc");
        unit->is_code_macro = line_is(pool, line, "mac|macro");
        return line_is(pool, line, "proc|scope") ? follow(open, unit) : unit;
    }
    if (constant_name(pool, line))
        return add_unit(self, constant_name(pool, line), index);
    if (line_is(pool, line, PICKS_SEGMENT))
        *open = NULL;
    if (line_is(pool, line, PICKS_SEGMENT "|" IS_SETTING))
        return self->settings;
    if (line_is(pool, line, IS_LEFT_OUT))
        return NULL;
    return *open && !(*open)->is_proc ? *open : follow(open, add_unit(self, NULL, index));
}

static void divide(Outline *self) {
    Pool *pool = self->pool;
    Unit *open = NULL, *unit = NULL;
    int depth = 0, repeats = 0, undecided = 0;
    FOR_EACH (const Line, line, self->source->lines) {
        if (!line_has_code(line))
            continue;
        if (!depth && !repeats)
            unit = unit_for(self, (int)line_index, &open);
        else if (depth == 1 && !unit->name && pool_match(pool, "^\\w", line->statement))
            define(self, pool_match(pool, "^\\w+", line->statement), unit); /* of an .enum */
        depth += line_is(pool, line, OPENS_BLOCK) - line_is(pool, line, ENDS_BLOCK);
        repeats += line_is(pool, line, "repeat") - line_is(pool, line, "endrep|endrepeat");
        /* Comments go with the code below them, but for a title above a setting. */
        for (; undecided < (int)line_index; undecided++)
            self->unit_of[undecided] =
                unit == self->settings && line_at(self, undecided)->comment ? NULL : unit;
        self->unit_of[undecided++] = unit;
        if (unit) {
            unit->has_code |= line_runs(line);
            unit->has_bytes |= line->range != NULL;
        }
    }
}

static void read_preamble(Outline *self) {
    int end = 0, count = (int)self->source->lines->len;
    const char *file = line_at(self, count - 1)->origin.file;
    while (end < count && !line_has_code(line_at(self, end)) &&
           g_str_equal(line_at(self, end)->origin.file, file))
        end++;
    bool heads_a_unit =
        end < count && line_has_code(line_at(self, end)) && self->unit_of[end] != self->settings;
    while (heads_a_unit && end && line_at(self, end - 1)->comment)
        end--;
    for (int i = 0; i < end; i++) {
        list_add(self->preamble, line_at(self, i)->comment ? line_at(self, i)->comment : "");
        self->unit_of[i] = NULL;
    }
}

static void link_names(Outline *self) {
    FOR_EACH (const Line, line, self->source->lines) {
        Unit *user = self->unit_of[line_index];
        const char *code = pool_replace(self->pool, "\"[^\"]*\"", line->statement, "");
        const GPtrArray *names = pool_matches(self->pool, NAME_PATTERN, user ? code : "");
        FOR_EACH (const char, name, names) {
            const GPtrArray *units = g_hash_table_lookup(self->defined, name);
            for (guint i = 0; units && i < units->len; i++) {
                Unit *used = units->pdata[i];
                used->is_mentioned |= used != user;
                list_add(user->uses, used);
            }
        }
    }
}

static Unit *unit_at(const Outline *self, uint16_t address) {
    const ProgramRange *range = program_range_at(self->source->program, address);
    return range ? self->unit_of[range->call_site.line - 1] : NULL;
}

static void link_to(Unit *user, Unit *used, bool enters) {
    if (!used || used == user)
        return;
    list_add(user->uses, used);
    used->is_entered |= enters;
}

/* What no name shows: running on into the next label, `:+`, and a pointer's second byte. */
static void link_addresses(Outline *self) {
    const Program *program = self->source->program;
    for (const ProgramRange *range = program->ranges;
         range < program->ranges + program->range_count; range++) {
        Unit *user = self->unit_of[range->call_site.line - 1];
        if (!user || range->kind != BYTES_INSTRUCTION || !range->bytes)
            continue;
        Instruction instruction = instruction_decode(range->bytes, range->address);
        Unit *target =
            instruction.mode > MODE_IMMEDIATE ? unit_at(self, instruction.operand) : NULL;
        if (target && instruction.mnemonic == OP_JSR)
            target->is_called |= target != user;
        link_to(user, target, instruction_jumps(&instruction) && instruction.mnemonic != OP_JSR);
        if (instruction.mode == MODE_INDIRECT_Y || instruction.mode == MODE_INDIRECT)
            link_to(user, unit_at(self, instruction.operand + 1), false);
        if (instruction_goes_on(&instruction) && user->next &&
            unit_at(self, instruction.next) != user)
            link_to(user, user->next, true);
    }
}

/* A bare label names what follows it, and data that nothing names belongs to the data above. */
static void link_neighbours(Outline *self) {
    for (guint i = self->units->len; i--;) {
        Unit *unit = self->units->pdata[i], *next = unit->next;
        if (next && !unit->has_bytes && line_at(self, unit->first)->label) {
            link_to(unit, next, true);
            unit->has_code = next->has_code;
        } else if (next && !unit->has_code && !next->has_code && !next->is_mentioned &&
                   line_at(self, next->first)->range &&
                   line_at(self, next->first)->range->kind == BYTES_DATA) {
            link_to(unit, next, false);
        }
    }
}

static void mark_declaring(const Unit *user) {
    FOR_EACH (Unit, used, user->uses)
        if (used->is_code_macro) {
            used->is_code_macro = false;
            mark_declaring(used);
        }
}

static void find_routines(Outline *self, const char *wanted) {
    FOR_EACH (Unit, table, self->units)
        FOR_EACH (Unit, used, table->uses) {
            used->is_entered |= !table->has_code && table->name && table->has_bytes;
            table->names_code |= table != self->settings && (used->has_code || used->names_code);
        }
    FOR_EACH (Unit, unit, self->units) {
        const Line *line = line_at(self, unit->first);
        bool is_titled = notes_value(line->notes, "title") || notes_value(line->notes, "out");
        unit->is_routine = unit->name && unit->has_code && (unit->is_proc || line->label) &&
                           (unit->is_proc || unit->is_called || !unit->is_entered || is_titled ||
                            g_strcmp0(unit->name, wanted) == 0);
        if (unit->is_routine)
            list_add(self->routines, unit->name);
        if (!unit->has_code && !unit->names_code && !unit->is_code_macro)
            mark_declaring(unit);
    }
}

Outline *outline_new(Pool *pool, const Source *source, const char *wanted) {
    Outline *self = POOL_NEW(pool, Outline);
    *self = (Outline){
        .pool = pool,
        .source = source,
        .unit_of = pool_keep(pool, g_new0(Unit *, source->lines->len), g_free),
        .units = pool_list(pool),
        .routines = pool_list(pool),
        .preamble = pool_list(pool),
        .defined = POOL_KEEP(pool, g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_unref),
    };
    self->settings = add_unit(self, NULL, 0);
    divide(self);
    link_names(self);
    link_addresses(self);
    link_neighbours(self);
    find_routines(self, wanted);
    read_preamble(self);
    return self;
}

const GPtrArray *outline_routines(const Outline *outline) {
    return outline->routines;
}

const GPtrArray *outline_preamble(const Outline *outline) {
    return outline->preamble;
}

static GHashTable *reached_from(const Outline *self, Unit *start, bool enters_routines) {
    GHashTable *reached = POOL_KEEP(self->pool, g_hash_table_new(NULL, NULL), g_hash_table_unref);
    GPtrArray *queue = pool_list(self->pool);
    list_add(queue, start);
    list_add(queue, self->settings);
    FOR_EACH (Unit, unit, queue)
        if (g_hash_table_add(reached, unit))
            FOR_EACH (Unit, used, unit->uses)
                if (enters_routines || !used->is_routine)
                    list_add(queue, used);
    return reached;
}

/* A note outside all code is for the routine below it, or else for the last. */
static bool is_loose_note_of(const Outline *self, int index, const Unit *routine) {
    const Unit *owner = NULL;
    FOR_EACH (const Unit, unit, self->units)
        if (unit->is_routine && (!owner || owner->first < index))
            owner = unit;
    return owner == routine;
}

/* A line that only repeats the routine's name is left out. */
static void read_heading(const Outline *self, const Unit *routine, Excerpt *excerpt) {
    int top = routine->first;
    while (top && self->unit_of[top - 1] == routine && !line_has_code(line_at(self, top - 1)))
        top--;
    for (int i = top; i <= routine->first; i++) {
        const char *comment = line_at(self, i)->comment ? line_at(self, i)->comment : "";
        if (g_strcmp0(pool_match(self->pool, "^\\W*(\\w+)\\W*$", comment), routine->name) != 0)
            list_add(excerpt->heading, comment);
    }
}

Excerpt *outline_excerpt(const Outline *self, const char *name) {
    Pool *pool = self->pool;
    Unit *routine = NULL;
    FOR_EACH (Unit, unit, self->units)
        if (unit->is_routine && g_str_equal(unit->name, name))
            routine = unit;
    g_assert(routine);
    Excerpt *excerpt = POOL_NEW(pool, Excerpt);
    *excerpt = (Excerpt){routine->name,   line_at(self, routine->first)->origin,
                         pool_list(pool), pool_list(pool),
                         pool_list(pool), pool_list(pool)};
    GHashTable *needed = reached_from(self, routine, true);
    GHashTable *own = reached_from(self, routine, false);
    FOR_EACH (const Line, line, self->source->lines) {
        const Unit *unit = self->unit_of[line_index];
        Line copy = *line;
        copy.is_code = unit && (unit->has_code || unit->names_code);
        copy.is_code_macro = unit && unit->is_code_macro;
        copy.own = copy.is_code && g_hash_table_contains(own, unit) &&
                   (unit != routine || (int)line_index >= routine->first);
        if (g_hash_table_contains(needed, unit))
            list_add(excerpt->lines, pool_keep(pool, g_memdup2(&copy, sizeof copy), g_free));
        if (line->notes->len &&
            (copy.is_code ? copy.own : is_loose_note_of(self, (int)line_index, routine)))
            g_ptr_array_extend(excerpt->notes, line->notes, NULL, NULL);
    }
    FOR_EACH (const Unit, unit, self->units)
        if (unit->is_routine && unit != routine && g_hash_table_contains(needed, unit))
            list_add(excerpt->calls, unit->name);
    excerpt->lines = lines_tidy(pool, excerpt->lines);
    read_heading(self, routine, excerpt);
    return excerpt;
}

/* Drops the last line of code, with all after it, if it is one of `directives`. */
static bool drop_last(Pool *pool, GPtrArray *lines, const char *directives) {
    guint end = lines->len;
    while (end && !line_has_code(lines->pdata[end - 1]))
        end--;
    if (!end || !line_is(pool, lines->pdata[end - 1], directives))
        return false;
    g_ptr_array_set_size(lines, (int)end - 1);
    return true;
}

GPtrArray *lines_tidy(Pool *pool, const GPtrArray *lines) {
    GPtrArray *kept = pool_list(pool);
    FOR_EACH (const Line, line, lines) {
        if (line_is(pool, line, PICKS_SEGMENT))
            drop_last(pool, kept, PICKS_SEGMENT);
        if (line_is(pool, line, "endif")) {
            drop_last(pool, kept, "else");
            if (drop_last(pool, kept, "if\\w*"))
                continue;
        }
        if (*line->text || (kept->len && *((Line *)kept->pdata[kept->len - 1])->text))
            list_add(kept, line);
    }
    drop_last(pool, kept, PICKS_SEGMENT);
    while (kept->len && !*((Line *)kept->pdata[kept->len - 1])->text)
        g_ptr_array_set_size(kept, (int)kept->len - 1);
    return kept;
}
