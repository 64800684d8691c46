/* Symbols across modules, and the values that waited for addresses. */
#include "engine/asm/linker.h"

static Symbol *add_symbol(Linker *linker, Symbol model) {
    Symbol *symbol = BUILD_NEW(linker->build, Symbol);
    *symbol = model;
    pointer_list_add(linker->build, &linker->symbols, symbol);
    return symbol;
}

Symbol *linker_import(Linker *linker, Name *name, Place place) {
    return add_symbol(
        linker,
        (Symbol){.entry.name = name, .place = place, .flags = SYMBOL_IMPORT | SYMBOL_REFERENCED});
}

Symbol *linker_define(Linker *linker, Name *name, Expr value, Place place) {
    return add_symbol(
        linker,
        (Symbol){.entry.name = name, .value = value, .place = place, .flags = SYMBOL_DEFINED});
}

void linker_export(Linker *linker, Symbol *symbol) {
    Name *name = symbol->entry.name;
    symbol->flags |= SYMBOL_EXPORT;
    if (!name->export) {
        name->export = symbol;
        return;
    }
    BUILD_ERROR(linker->build, symbol->place, "exported-twice",
                _("define it in one file, and .import it in the others"),
                _("`%s` is exported twice"), name->text);
    build_note(linker->build, name->export->place, _("it is first defined here"));
}

Symbol *linker_resolve(Symbol *symbol) {
    symbol = symbol_target(symbol);
    return symbol->flags & SYMBOL_IMPORT && symbol->entry.name->export ? symbol->entry.name->export
                                                                       : symbol;
}

static void refuse_import(Linker *linker, const Symbol *import) {
    Build *build = linker->build;
    Name *name = import->entry.name;
    if (name->reported && build->errors)
        return;
    name->reported = true;
    Speller speller = {name->text};
    const Symbol *private = NULL;
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        for (uint32_t j = 0; j < module->symbols.count; j++) {
            const Symbol *symbol = module->symbols.items[j];
            if (symbol->flags & SYMBOL_EXPORT)
                speller_offer(&speller, symbol->entry.name->text);
            else if (symbol->entry.name == name && symbol_is_own(symbol))
            private = symbol;
        }
    }
    BUILD_ERROR(build, import->place, "unresolved-import",
                private
                    ? build_format(build, _("add `.export %s` where it is defined"), name->text)
                    : speller_fix(build, &speller, _("is a source file missing from the build?")),
                _("`%s` is imported, but no file exports it"), name->text);
    if (private)
        build_note(build, private->place, _("it is defined here"));
}

static int64_t give_up(Linker *linker, const char *id, const char *fix, const char *message) {
    if (!linker->lenient)
        BUILD_FAIL(linker->build, linker->build->statement, id, fix, "%s", message);
    linker->gave_up = true;
    return 0;
}

static int64_t evaluate(Linker *linker, Expr expr, int depth);

static int64_t evaluate_symbol(Linker *linker, Symbol *symbol, int depth) {
    symbol = linker_resolve(symbol);
    if (symbol->flags & SYMBOL_IMPORT) {
        refuse_import(linker, symbol);
        build_stop(linker->build);
    }
    if (symbol->value.kind == EXPR_NUMBER)
        return symbol->value.number;
    if (!(symbol->flags & SYMBOL_LINKED)) {
        if (symbol->flags & SYMBOL_VISITING)
            symbol_refuse_circle(linker->build, symbol);
        symbol->flags |= SYMBOL_VISITING;
        symbol->latest = evaluate(linker, symbol->value, depth + 1);
        symbol->flags ^= SYMBOL_VISITING | SYMBOL_LINKED;
    }
    return symbol->latest;
}

static int64_t evaluate_bank(Linker *linker, Expr address, int depth) {
    const Section *section = expr_section(linker->build, address);
    const Area *area = section ? section->segment->run : NULL;
    if (!area || !area->bank.given)
        return give_up(linker, "no-bank",
                       _("give its memory area `bank = ...` in the linker config"),
                       _(".bank needs a label in a memory area that has a bank number"));
    return evaluate(linker, area->bank.expr, depth + 1);
}

static int64_t evaluate_binary(Linker *linker, Expr expr, int depth) {
    int64_t left = evaluate(linker, expr.operands[0], depth + 1);
    if (expr.operation == (left ? OPERATOR_OR : OPERATOR_AND))
        return left != 0;
    int64_t right = evaluate(linker, expr.operands[1], depth + 1);
    if (operator_divides_by_zero(expr.operation, right))
        return give_up(linker, "division-by-zero", NULL, _("this divides by zero"));
    if (expr.operation == OPERATOR_SHIFT_RIGHT && left < 0) /* ld65 keeps the sign; ca65 does not */
        return ~operator_apply(OPERATOR_SHIFT_RIGHT, ~left, right);
    return operator_apply(expr.operation, left, right);
}

static int64_t evaluate(Linker *linker, Expr expr, int depth) {
    expr_check_depth(linker->build, depth);
    switch (expr.kind) {
    case EXPR_ADDRESS:
        if (!expr.section->segment->placed)
            return give_up(linker, "config", _("list that segment's memory area earlier"),
                           _("this needs the address of a segment that has none yet"));
        return (int64_t)expr.section->segment->address + expr.section->segment_offset + expr.offset;
    case EXPR_SYMBOL: return evaluate_symbol(linker, expr.symbol, depth);
    case EXPR_UNARY:
        return operator_apply(expr.operation, evaluate(linker, expr.operands[0], depth + 1), 0);
    case EXPR_BINARY: return evaluate_binary(linker, expr, depth);
    case EXPR_BANK: return evaluate_bank(linker, expr.operands[0], depth);
    default: return expr.number;
    }
}

int64_t linker_evaluate(Linker *linker, Expr expr) {
    return evaluate(linker, expr, 0);
}

static void check_imports(Linker *linker, const PointerList *symbols) {
    for (uint32_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        if (!(symbol->flags & SYMBOL_IMPORT) || !(symbol->flags & SYMBOL_REFERENCED))
            continue;
        const Symbol *export = symbol->entry.name->export;
        if (!export)
            refuse_import(linker, symbol);
        else if (symbol->width == WIDTH_ABSOLUTE && export->export_width != WIDTH_ABSOLUTE &&
                 export->section && export->width == WIDTH_ZERO_PAGE)
            BUILD_WARN(
                linker->build, symbol->place, "zp-import", _("import it with .importzp"),
                _("`%s` is in the zero page, but is not imported so: each use takes an extra "
                  "byte and cycle"),
                symbol->entry.name->text);
    }
}

/* A field may hold only what ca65 can see is narrow enough, whatever its value turns out to be. A
 * lone label always fits in two bytes. */
static void store_field(Linker *linker, const Field *field) {
    Build *build = linker->build;
    build->statement = field_place(field);
    bool fits = field->size > 1 && field->value.kind < EXPR_UNARY;
    Estimate estimate = fits ? (Estimate){0} : expr_estimate(build, field->value);
    if (estimate.constant)
        field_store(build, field, estimate.value);
    else if (estimate.width > field->size)
        field_refuse_address(build, field);
    else
        field_store(build, field, linker_evaluate(linker, field->value));
}

static void check_assertion(Linker *linker, const Assertion *assertion) {
    Build *build = linker->build;
    build->statement = assertion->place;
    linker->lenient = true;
    linker->gave_up = false;
    bool holds = linker_evaluate(linker, assertion->condition);
    linker->lenient = false;
    if (linker->gave_up)
        BUILD_WARN(build, assertion->place, "assertion", NULL,
                   _("this assertion cannot be worked out"));
    else if (!holds)
        build_report(build, assertion->severity, assertion->place, "assertion", NULL, "%s",
                     assertion->message ? assertion->message->text : _("this assertion fails"));
}

static void finish_module(Linker *linker, const Module *module) {
    for (const Field *field = module->fields; field; field = field->next)
        store_field(linker, field);
    for (uint32_t i = 0; i < module->assertions.count; i++)
        check_assertion(linker, module->assertions.items[i]);
}

static void gather_exports(Linker *linker) {
    for (uint32_t i = 0; i < linker->modules.count; i++) {
        const Module *module = linker->modules.items[i];
        for (uint32_t j = 0; j < module->symbols.count; j++)
            if (((Symbol *)module->symbols.items[j])->flags & SYMBOL_EXPORT)
                linker_export(linker, module->symbols.items[j]);
    }
    for (uint32_t i = 0; i < linker->weak_symbols.count; i++) {
        Symbol *symbol = linker->weak_symbols.items[i];
        if (!symbol->entry.name->export)
            linker_export(linker, symbol);
    }
}

static void stop_at_errors(Build *build) {
    if (build->errors)
        build_stop(build);
}

void linker_run(Linker *linker) {
    Build *build = linker->build;
    Place last_line = build->statement;
    stop_at_errors(build);
    gather_exports(linker);
    routine_tables_build(linker);
    layout_place(linker);
    check_imports(linker, &linker->symbols);
    for (uint32_t i = 0; i < linker->modules.count; i++)
        check_imports(linker, &((Module *)linker->modules.items[i])->symbols);
    stop_at_errors(build);
    for (uint32_t i = 0; i < linker->modules.count; i++)
        finish_module(linker, linker->modules.items[i]);
    stop_at_errors(build);
    build->statement = last_line;
    layout_write(linker);
}
