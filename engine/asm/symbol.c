/* Symbols: finding them by name, and defining them. */
#include "engine/asm/assembler.h"

Symbol *symbol_target(Symbol *symbol) {
    return symbol->flags & SYMBOL_ALIAS && symbol->value.kind == EXPR_SYMBOL ? symbol->value.symbol
                                                                             : symbol;
}

static const char *join_names(Build *build, const char *outer, const Name *name) {
    if (name->local_serial)
        return build_format(build, "%s%s%s#%u", outer, *outer ? "::" : "", name->text,
                            name->local_serial);
    if (!*outer)
        return name->text;
    char *text = build_allocate(build, strlen(outer) + 2 + name->length + 1);
    g_stpcpy(g_stpcpy(g_stpcpy(text, outer), "::"), name->text);
    return text;
}

static const char *scope_full_name(Build *build, const Scope *scope) {
    if (!scope || !scope->parent)
        return "";
    const char *outer = scope_full_name(build, scope->parent);
    return scope->entry.name
               ? join_names(build, outer, scope->entry.name)
               : build_format(build, "%s%s#%u", outer, *outer ? "::" : "", scope->index);
}

const char *symbol_full_name(Build *build, const Symbol *symbol) {
    const char *outer = symbol->flags & SYMBOL_CHEAP ? symbol_full_name(build, symbol->entry.owner)
                                                     : scope_full_name(build, symbol->scope);
    return join_names(build, outer, symbol->entry.name);
}

Symbol *symbol_find_outward(const Scope *scope, const Name *name) {
    Symbol *symbol = NULL;
    for (; scope && !symbol; scope = scope->parent)
        symbol = entry_find(&scope->module->symbol_table, scope, name);
    return symbol;
}

static _Noreturn void refuse_scope(Assembler *as, const ScopedName *name) {
    statement_excuse(as);
    Speller speller = {name->name->text};
    for (uint32_t i = 0; i < as->module->scopes.count; i++) {
        const Scope *scope = as->module->scopes.items[i];
        if (scope->entry.name)
            speller_offer(&speller, scope->entry.name->text);
    }
    STATEMENT_FAIL(
        as, name->place, "unknown-scope",
        speller_fix(as->build, &speller,
                    _("a .proc, .scope, .struct or .enum must begin above its first use")),
        _("there is no scope `%s` above this line"), name->name->text);
}

void scoped_name_finish(Assembler *as, ScopedName *name) {
    if (!name->name && as->token.kind == TOKEN_CHEAP_NAME) {
        *name = (ScopedName){as->token.name, as->scope, .cheap = true, .place = name->place};
        stream_advance(as);
        if (as->cheap_owner)
            return;
        statement_excuse(as);
        STATEMENT_FAIL(as, name->place, "cheap-local-scope", _("put an ordinary label above it"),
                       _("`%s` belongs to the label before it, and there is none"),
                       name->name->text);
    }
    do {
        Scope *scope = name->name ? scope_look_up(as, name) : as->module->scopes.items[0];
        if (!scope)
            refuse_scope(as, name);
        stream_accept(as, TOKEN_SCOPE);
        *name = (ScopedName){stream_expect_name(as), scope, true, false, name->place};
    } while (as->token.kind == TOKEN_SCOPE);
    name->place = stream_place_since(as, name->place);
}

static Symbol *symbol_new(Assembler *as, const void *owner, Name *name, Scope *scope, Place place) {
    Symbol *symbol = BUILD_NEW(as->build, Symbol);
    symbol->entry = (Entry){.owner = owner, .name = name};
    symbol->scope = scope;
    symbol->place = place;
    pointer_list_add(as->build, &as->module->symbols, symbol);
    return symbol;
}

Symbol *symbol_mention(Assembler *as, const ScopedName *name) {
    const void *owner = name->cheap ? (void *)as->cheap_owner : name->scope;
    Symbol *symbol = name->name->recent;
    if (!symbol || symbol->entry.owner != owner)
        symbol = entry_find(&as->module->symbol_table, owner, name->name);
    if (!symbol) {
        symbol = symbol_new(as, owner, name->name, name->scope, name->place);
        symbol->flags = name->cheap ? SYMBOL_CHEAP : 0;
        entry_add(as->build, &as->module->symbol_table, &symbol->entry);
    }
    if (name->scope->closed)
        symbol->flags |= SYMBOL_PINNED;
    return name->name->recent = symbol;
}

Symbol *symbol_look_up(Assembler *as, const ScopedName *name) {
    if (name->cheap)
        return entry_find(&as->module->symbol_table, as->cheap_owner, name->name);
    if (name->qualified)
        return entry_find(&as->module->symbol_table, name->scope, name->name);
    return symbol_find_outward(name->scope, name->name);
}

Symbol *parse_new_symbol(Assembler *as, Place *place) {
    *place = stream_place(as);
    return symbol_mention(as, &(ScopedName){stream_expect_name(as), as->scope, .place = *place});
}

static bool refuse_redefinition(Assembler *as, const Symbol *symbol, unsigned flags, Place place) {
    Build *build = as->build;
    const char *name = symbol->entry.name->text;
    if (symbol->flags & SYMBOL_IMPORT) {
        BUILD_ERROR(build, place, "redefined", _("to offer it to other files, write .export"),
                    _("`%s` is imported, so it cannot be defined here"), name);
        build_note(build, symbol->place, _("it is imported here"));
    } else if (symbol->flags & SYMBOL_DEFINED) {
        const char *fix = _("choose another name; a label inside a .proc, or one that begins with "
                            "@, may be used again elsewhere");
        if (place.position == symbol->place.position)
            fix = place.origin && place.origin->macro
                      ? build_format(build, _("begin the macro with `.local %s`"), name)
                      : _("this line is assembled twice, by a .repeat or a second .include");
        else if (symbol->flags & SYMBOL_RESERVES && !(flags & SYMBOL_LABEL))
            fix = build_format(
                build, _("`=` makes a constant; to set a variable, use `lda` and then `sta %s`"),
                name);
        else if (!(symbol->flags & SYMBOL_LABEL))
            fix = _("a value that changes must be defined with .set every time");
        BUILD_ERROR(build, place, "redefined", fix, _("`%s` is already defined"), name);
        if (place.position != symbol->place.position)
            build_note(build, symbol->place, _("it is first defined here"));
    }
    return symbol->flags & (SYMBOL_IMPORT | SYMBOL_DEFINED);
}

/* `label + 1` is kept as an address, so that a chain of such definitions stays shallow. */
static Expr flatten(Expr value) {
    int64_t step;
    if (value.kind != EXPR_BINARY || value.operation != OPERATOR_ADD ||
        value.operands[0].kind != EXPR_SYMBOL || !expr_is_plain(value.operands[1], &step) ||
        step < 0 || step > 0xFFFF)
        return value;
    const Symbol *base = value.operands[0].symbol;
    if (!(base->flags & SYMBOL_DEFINED) || base->value.kind != EXPR_ADDRESS ||
        base->value.offset > LIMIT_OUTPUT)
        return value;
    return (Expr){EXPR_ADDRESS, .offset = base->value.offset + (int32_t)step,
                  .section = base->value.section};
}

void symbol_define(Assembler *as, Symbol *symbol, Expr value, Width width, unsigned flags,
                   Place place) {
    if (!(symbol->flags & SYMBOL_CHEAP))
        as->cheap_owner = symbol;
    if (refuse_redefinition(as, symbol, flags, place))
        return;
    symbol->width = width ? width : expr_estimate(as->build, value).width;
    symbol->value = flatten(value);
    symbol->place = place;
    symbol->flags |= SYMBOL_DEFINED | flags;
}

void symbol_define_label(Assembler *as, Symbol *symbol, Width width, Place place) {
    symbol_define(as, symbol, section_here(as), width, SYMBOL_LABEL, place);
    symbol->section = as->section;
    as->labelled = true;
}

void symbol_set_variable(Assembler *as, Symbol *symbol, int64_t value, Place place) {
    Expr first = symbol->value;
    bool again = symbol->flags & SYMBOL_VARIABLE;
    if (symbol->flags & (SYMBOL_EXPORT | SYMBOL_GLOBAL))
        STATEMENT_FAIL(as, place, "redefined", NULL,
                       _("`%s` is exported, so .set cannot change it"), symbol->entry.name->text);
    if (again)
        symbol->flags &= ~SYMBOL_DEFINED;
    symbol_define(as, symbol, expr_number(value), WIDTH_UNKNOWN, SYMBOL_VARIABLE, place);
    symbol->latest = value;
    if (again) /* what was used before the first .set keeps the first value */
        symbol->value = first;
}

void symbol_set_size(Symbol *symbol, int64_t size) {
    symbol->size = size;
    symbol->flags |= SYMBOL_SIZED;
}

static Symbol *unnamed_label(Assembler *as, uint32_t index) {
    while (as->unnamed.count <= index)
        pointer_list_add(
            as->build, &as->unnamed,
            symbol_new(as, NULL, name_of(as->build, ":"), as->scope, stream_place(as)));
    return as->unnamed.items[index];
}

void unnamed_label_define(Assembler *as) {
    Symbol *label = unnamed_label(as, as->unnamed_defined++);
    label->value = section_here(as);
    label->place = stream_place(as);
    label->flags |= SYMBOL_DEFINED;
    as->labelled = true;
}

Expr unnamed_label_use(Assembler *as, int64_t distance) {
    int64_t index = as->unnamed_defined + (distance > 0 ? distance - 1 : distance);
    if (index < 0) {
        statement_excuse(as);
        STATEMENT_FAIL(as, stream_place(as), "undefined-symbol",
                       _("an unnamed label is a colon at the start of a line"),
                       _("there are not that many unnamed labels above this line"));
    }
    Symbol *label = unnamed_label(as, index);
    label->flags |= SYMBOL_REFERENCED;
    return label->flags & SYMBOL_DEFINED ? label->value : expr_symbol(label);
}
