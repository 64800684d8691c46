/* .proc and .scope. */
#include "engine/asm/assembler.h"

static const char *const openers[] = {[SCOPE_PROC] = ".proc", [SCOPE_BLOCK] = ".scope"};
static const char *const closers[] = {[SCOPE_PROC] = ".endproc", [SCOPE_BLOCK] = ".endscope"};

void scope_enter(Assembler *as, Name *name, ScopeKind kind, Place place) {
    Build *build = as->build;
    Module *module = as->module;
    Scope *scope = BUILD_NEW(build, Scope);
    *scope = (Scope){.entry = {.owner = as->scope, .name = name},
                     .parent = as->scope,
                     .module = module,
                     .kind = kind,
                     .section = as->section,
                     .start = as->section->size,
                     .index = module->scopes.count,
                     .depth = as->scope ? as->scope->depth + 1 : 0,
                     .place = place};
    if (scope->depth > LIMIT_NESTING)
        BUILD_FAIL(build, place, "limit", _("look for a missing .endproc or .endscope"),
                   _("scopes are nested more than %d deep"), LIMIT_NESTING);
    const Scope *twin = name ? entry_find(&module->scope_table, as->scope, name) : NULL;
    if (twin) {
        BUILD_ERROR(build, place, "redefined", _("choose another name"),
                    _("there is already a scope `%s`"), name->text);
        build_note(build, twin->place, _("it is first defined here"));
    } else if (name) {
        entry_add(build, &module->scope_table, &scope->entry);
    }
    pointer_list_add(build, &module->scopes, scope);
    as->scope = scope;
}

void scope_leave(Assembler *as) {
    Scope *scope = as->scope;
    if (scope->kind <= SCOPE_BLOCK) {
        scope->size = scope->section->size - scope->start;
        scope->sized = true;
    }
    if (scope->label)
        symbol_set_size(scope->label, scope->size);
    scope->closed = true;
    as->scope = scope->parent;
}

Scope *scope_look_up(Assembler *as, const ScopedName *name) {
    for (Scope *outer = name->scope; outer && !name->cheap; outer = outer->parent) {
        Scope *scope = entry_find(&as->module->scope_table, outer, name->name);
        if (scope || name->qualified)
            return scope;
    }
    return NULL;
}

void scope_finish(Assembler *as) {
    Build *build = as->build;
    static const char *const records[][2] = {
        {".struct", ".endstruct"}, {".union", ".endunion"}, {".enum", ".endenum"}};
    if (build->errors > as->errors_before)
        return;
    if (as->record)
        BUILD_ERROR(build, as->record->place, "unclosed-block", NULL, _("this `%s` has no `%s`"),
                    records[as->record->kind][0], records[as->record->kind][1]);
    else if (as->scope->parent)
        BUILD_ERROR(build, as->scope->place, "unclosed-block", NULL, _("this `%s` has no `%s`"),
                    openers[as->scope->kind], closers[as->scope->kind]);
    else
        scope_leave(as);
}

static void run_open(Assembler *as, int kind) {
    stream_advance(as);
    Place place = as->build->statement;
    Symbol *label = NULL;
    Name *name = as->token.kind == TOKEN_NAME ? as->token.name : NULL;
    if (kind == SCOPE_PROC)
        label = parse_new_symbol(as, &place);
    else if (!stream_at_line_end(as) && as->token.kind != TOKEN_COLON)
        stream_expect_name(as);
    Width width = parse_optional_width(as);
    if (label)
        symbol_define_label(as, label, width, place);
    scope_enter(as, name, kind, place);
    as->scope->label = label;
}

static void run_close(Assembler *as, int kind) {
    Scope *scope = as->scope;
    if (scope->kind != (ScopeKind)kind) {
        statement_excuse(as);
        BUILD_ERROR(as->build, stream_place(as), "unopened-block", NULL,
                    _("`%s` has no `%s` to go with"), closers[kind], openers[kind]);
        if (scope->parent)
            build_note(as->build, scope->place, _("this `%s` is still open"), openers[scope->kind]);
    }
    if (scope->parent)
        scope_leave(as);
    stream_advance(as);
}

const Keyword scope_keywords[] = {
    {".proc", TOKEN_DIRECTIVE, SCOPE_PROC, run_open},
    {".endproc", TOKEN_DIRECTIVE, SCOPE_PROC, run_close},
    {".scope", TOKEN_DIRECTIVE, SCOPE_BLOCK, run_open},
    {".endscope", TOKEN_DIRECTIVE, SCOPE_BLOCK, run_close},
    {0},
};
