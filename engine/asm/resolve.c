/* The end of a module, where each name that is still undefined is found, imported or reported. */
#include "engine/asm/module.h"

static bool is_real(const Symbol *symbol) {
    return symbol_is_own(symbol) || symbol->flags & SYMBOL_IMPORT;
}

Symbol *symbol_find_defined_outside(const Symbol *symbol) {
    if (symbol->flags & (SYMBOL_CHEAP | SYMBOL_PINNED | SYMBOL_DEFINED) || !symbol->entry.owner)
        return NULL;
    for (const Scope *scope = symbol->scope->parent; scope; scope = scope->parent) {
        Symbol *outer = entry_find(&scope->module->symbol_table, scope, symbol->entry.name);
        if (outer && is_real(outer))
            return outer;
    }
    return NULL;
}

/* An outer variable gives its last value, not the one that it had on the line that used it. */
static void make_alias(Symbol *symbol, Symbol *outer) {
    if (symbol->flags & SYMBOL_EXPORT && !(outer->flags & (SYMBOL_EXPORT | SYMBOL_IMPORT))) {
        outer->flags |= SYMBOL_EXPORT;
        outer->export_width = symbol->export_width;
    }
    outer->flags |= symbol->flags & (SYMBOL_REFERENCED | SYMBOL_IMMEDIATE);
    symbol->flags = SYMBOL_DEFINED | SYMBOL_ALIAS;
    symbol->value =
        outer->flags & SYMBOL_VARIABLE ? expr_number(outer->latest) : expr_symbol(outer);
}

static uint32_t distance_between(Place a, Place b) {
    return a.position > b.position ? a.position - b.position : b.position - a.position;
}

/* The nearest definition of the same name, which is out of reach. */
static const Symbol *find_namesake(const Module *module, const Symbol *symbol, Speller *speller) {
    const Symbol *nearest = NULL;
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Symbol *other = module->symbols.items[i];
        if (!is_real(other))
            continue;
        if (!(other->flags & SYMBOL_CHEAP) || other->entry.owner == symbol->entry.owner)
            speller_offer(speller, other->entry.name->text);
        if (g_str_equal(other->entry.name->text, symbol->entry.name->text) &&
            (!nearest || distance_between(other->place, symbol->place) <
                             distance_between(nearest->place, symbol->place)))
            nearest = other;
    }
    return nearest;
}

static void report_cheap(Build *build, const Symbol *symbol, const Symbol *namesake) {
    const char *name = symbol->entry.name->text;
    bool below = namesake->place.position > symbol->place.position;
    const Symbol *divider = below ? namesake->entry.owner : symbol->entry.owner;
    BUILD_ERROR(build, symbol->place, "cheap-local-scope",
                build_format(build, _("move `%s` out from between the two, or drop the @"),
                             divider->entry.name->text),
                _("`%s` is out of reach: a label with @ lasts only from one ordinary label or "
                  "constant to the next"),
                name);
    build_note(build, divider->place, _("`%s` begins a new stretch of @ labels here"),
               divider->entry.name->text);
    build_note(build, namesake->place, _("`%s` is defined here"), name);
}

static const char *fix_for_undefined(Build *build, const char *name, const Speller *speller) {
    size_t length = strlen(name);
    if (!speller->best && length <= 4 && length % 2 == 0 &&
        strspn(name, "0123456789abcdefABCDEF") == length)
        return build_format(build, _("for a hexadecimal number, write `$%s`"), name);
    return speller_fix(build, speller,
                       _("define it with a label or `=`, or .import it from another file"));
}

static void report_undefined(Build *build, const Module *module, const Symbol *symbol) {
    Name *name = symbol->entry.name;
    if (!symbol->entry.owner) {
        BUILD_ERROR(build, symbol->place, "undefined-symbol",
                    _("an unnamed label is a colon at the start of a line"),
                    _("there are not that many unnamed labels below this line"));
        return;
    }
    if (name->reported && build->errors)
        return;
    name->reported = true;
    Speller speller = {name->text};
    const Symbol *namesake = find_namesake(module, symbol, &speller);
    if (namesake && symbol->flags & SYMBOL_CHEAP && !namesake->entry.name->local_serial &&
        !(speller.best && speller.distance <= 3)) {
        report_cheap(build, symbol, namesake);
    } else if (namesake && !(symbol->flags & SYMBOL_CHEAP)) {
        const char *full_name = symbol_full_name(build, namesake);
        BUILD_ERROR(
            build, symbol->place, "out-of-scope",
            strchr(full_name, '#')
                ? NULL
                : build_format(build, _("write `%s`, below the start of its scope"), full_name),
            _("`%s` belongs to another scope, and is out of reach here"), name->text);
        build_note(build, namesake->place, _("it is defined here"));
    } else {
        BUILD_ERROR(build, symbol->place, "undefined-symbol",
                    fix_for_undefined(build, name->text, &speller),
                    symbol->flags & SYMBOL_EXPORT ? _("`%s` is exported, but never defined")
                                                  : _("`%s` is not defined"),
                    name->text);
    }
}

void module_resolve(Build *build, Module *module, bool import_unknown) {
    Symbol **symbols = (Symbol **)module->symbols.items;
    for (uint32_t i = 0; i < module->symbols.count; i++)
        if (symbols[i]->flags & SYMBOL_GLOBAL)
            symbols[i]->flags |= symbols[i]->flags & SYMBOL_DEFINED ? SYMBOL_EXPORT : SYMBOL_IMPORT;
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        Symbol *symbol = symbols[i];
        if (is_real(symbol) || !(symbol->flags & SYMBOL_REFERENCED))
            continue;
        Symbol *outer = symbol_find_defined_outside(symbol);
        if (outer) {
            make_alias(symbol, outer);
        } else if (import_unknown && symbol->entry.owner &&
                   !(symbol->flags & (SYMBOL_EXPORT | SYMBOL_CHEAP))) {
            symbol->flags |= SYMBOL_IMPORT;
            symbol->width = WIDTH_ABSOLUTE;
        } else {
            report_undefined(build, module, symbol);
        }
    }
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        Symbol *symbol = symbols[i];
        if (is_real(symbol) && !symbol->width && symbol->entry.owner) {
            build->statement = symbol->place;
            symbol->width = expr_estimate(build, expr_symbol(symbol)).width;
        }
    }
}
