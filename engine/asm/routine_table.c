/* The tables of constructors, destructors and interruptors that a config's CONDES features ask for.
 */
#include "engine/asm/linker.h"

static bool is_wanted(const Linker *linker, const Name *label) {
    for (uint32_t i = 0; i < linker->modules.count && !label->export; i++) {
        const Module *module = linker->modules.items[i];
        for (uint32_t j = 0; j < module->symbols.count; j++) {
            const Symbol *symbol = module->symbols.items[j];
            if (symbol->entry.name == label && symbol->flags & SYMBOL_IMPORT &&
                symbol->flags & SYMBOL_REFERENCED)
                return true;
        }
    }
    return false;
}

static int compare_members(const void *first, const void *second) {
    const TableMember *a = *(void *const *)first, *b = *(void *const *)second;
    return a->priority != b->priority
               ? a->priority - b->priority
               : strcmp(a->symbol->entry.name->text, b->symbol->entry.name->text);
}

static PointerList sorted_members(Linker *linker, int type) {
    PointerList members = {0};
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const PointerList *all = &((Module *)linker->modules.items[i])->table_members;
        for (uint32_t j = 0; j < all->count; j++)
            if (((TableMember *)all->items[j])->type == type)
                pointer_list_add(linker->build, &members, all->items[j]);
    }
    if (members.count)
        qsort(members.items, members.count, sizeof *members.items, compare_members);
    return members;
}

/* Each table is a module of its own, with one section and no lines. */
static void add_table(Linker *linker, const RoutineTable *table, const PointerList *members) {
    Build *build = linker->build;
    Module *module = BUILD_NEW(build, Module);
    Section *section = BUILD_NEW(build, Section);
    Piece *piece = BUILD_NEW(build, Piece);
    *module = (Module){.index = -1, .file = linker->config};
    *section = (Section){.entry.name = table->segment.name,
                         .module = module,
                         .width = WIDTH_ABSOLUTE,
                         .bytes = build_allocate(build, 2 * members->count),
                         .size = 2 * members->count,
                         .alignment = 1,
                         .place = table->segment.place};
    piece->section = section;
    for (uint32_t i = 0; i < members->count; i++) {
        const TableMember *member = members->items[table->decreasing ? members->count - 1 - i : i];
        Field *field = BUILD_NEW(build, Field);
        *field = (Field){module->fields,
                         piece,
                         expr_symbol(member->symbol),
                         member->symbol->place.position,
                         member->symbol->place.length,
                         2 * i,
                         2};
        module->fields = field;
    }
    pointer_list_add(build, &module->sections, section);
    pointer_list_add(build, &linker->modules, module);
    Expr start = {EXPR_ADDRESS, .section = section};
    linker_export(linker, linker_define(linker, table->label.name, start, table->label.place));
    if (table->count.given)
        linker_export(linker, linker_define(linker, table->count.name, expr_number(members->count),
                                            table->count.place));
}

void routine_tables_build(Linker *linker) {
    for (int type = 0; type < TABLE_TYPE_COUNT; type++) {
        const RoutineTable *table = &linker->tables[type];
        if (!table->label.given)
            continue;
        PointerList members = sorted_members(linker, type);
        if (members.count && table->import.given)
            linker_import(linker, table->import.name, table->import.place);
        if (is_wanted(linker, table->label.name))
            add_table(linker, table, &members);
    }
}
