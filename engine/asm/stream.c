/* The stream of tokens: the open files, and above them the expansions that are under way.
 *
 * As in ca65 the two are separate stacks, so a file that a macro includes is read after the macro.
 */
#include "engine/asm/assembler.h"

static uint32_t position_of(const Lexer *lexer) {
    return lexer->file->start + (lexer->cursor - lexer->file->text);
}

static void end_passage(Assembler *as) {
    const PointerList *passages = &as->module->passages;
    if (as->file_count) {
        Passage *last = passages->items[passages->count - 1];
        last->end = position_of(&as->files[as->file_count - 1].lexer);
    }
}

static void begin_passage(Assembler *as) {
    const Lexer *lexer = &as->files[as->file_count - 1].lexer;
    Passage *passage = BUILD_NEW(as->build, Passage);
    *passage = (Passage){.file = lexer->file,
                         .start = position_of(lexer),
                         .end = position_of(lexer),
                         .before = as->module->last_piece,
                         .depth = as->file_count,
                         .most_bytes = as->listing_bytes,
                         .hidden = as->listing_level < 0 || lexer->file->built_in};
    pointer_list_add(as->build, &as->module->passages, passage);
}

void stream_break_passage(Assembler *as) {
    end_passage(as);
    begin_passage(as);
}

void stream_push_file(Assembler *as, SourceFile *file, const Origin *origin) {
    Build *build = as->build;
    if (as->file_count == LIMIT_INCLUDE_DEPTH)
        BUILD_FAIL(build, build->statement, "limit", _("look for a file that includes itself"),
                   _("includes are nested more than %d deep"), LIMIT_INCLUDE_DEPTH);
    source_open_text(build, file, origin ? origin->place : (Place){0});
    build_charge(build, file->size / 2 + 16 * (int64_t)file->line_count);
    end_passage(as);
    as->files[as->file_count++] =
        (OpenFile){lexer_open(build, file, as->syntax), origin, as->conditional_count};
    begin_passage(as);
}

TokenList *stream_prepare_frame(Assembler *as) {
    Build *build = as->build;
    if (as->frame_count > LIMIT_NESTING)
        BUILD_FAIL(build, build->statement, "limit",
                   _("look for a macro that uses itself and never stops"),
                   _("macros and repeats are nested more than %d deep"), LIMIT_NESTING);
    if (as->frame_count == as->frame_capacity)
        as->frames = build_grow(build, as->frames, sizeof(Frame), &as->frame_capacity, 0);
    TokenList *tokens = &as->frames[as->frame_count].tokens;
    tokens->count = 0;
    token_list_reserve(build, tokens, 1);
    return tokens;
}

static void play(Assembler *as, const Frame *frame, const Token *from) {
    as->end = frame->tokens.items + frame->tokens.count;
    as->next = MIN(from, as->end);
}

Frame *stream_push_frame(Assembler *as, FrameKind kind) {
    Frame *frame = &as->frames[as->frame_count];
    *frame = (Frame){kind, frame->tokens, .conditional_depth = as->conditional_count,
                     .origin = stream_origin(as)};
    if (as->frame_count++)
        frame[-1].next = as->next;
    play(as, frame, frame->tokens.items);
    return frame;
}

Frame *stream_push_scratch(Assembler *as, FrameKind kind, uint32_t start) {
    build_charge(as->build, as->scratch.count - start + 1);
    TokenList *tokens = stream_prepare_frame(as);
    for (uint32_t i = start; i < as->scratch.count; i++)
        token_list_add(as->build, tokens, as->scratch.items[i]);
    as->scratch.count = start;
    return stream_push_frame(as, kind);
}

bool stream_exit_macro(Assembler *as) {
    uint32_t depth = as->frame_count;
    while (depth && as->frames[depth - 1].kind < FRAME_MACRO)
        depth--;
    if (!depth)
        return false;
    Frame *frame = &as->frames[depth - 1];
    frame->kind = FRAME_EXITED_MACRO;
    frame->tokens.count = 0;
    if (depth == as->frame_count)
        as->next = as->end;
    return true;
}

const Origin *stream_origin(const Assembler *as) {
    if (as->frame_count)
        return as->frames[as->frame_count - 1].origin;
    return as->files[as->file_count - 1].origin;
}

/* A frame stays until a token past its end is asked for, so endless tail calls meet the limit. */
static bool take_from_frames(Assembler *as) {
    while (as->frame_count) {
        Frame *frame = &as->frames[as->frame_count - 1];
        if (as->next < as->end) {
            as->token = *as->next++;
            if (as->token.kind == TOKEN_COUNTER) {
                as->token.kind = TOKEN_NUMBER;
                as->token.number = frame->round;
            }
            return true;
        }
        if (++frame->round < frame->rounds) {
            as->next = frame->tokens.items;
            continue;
        }
        if (--as->frame_count)
            play(as, &frame[-1], frame[-1].next);
        if (frame->kind == FRAME_EXITED_MACRO)
            conditional_unwind(as, frame->conditional_depth, true);
    }
    return false;
}

static void take_from_files(Assembler *as) {
    for (;;) {
        OpenFile *file = &as->files[as->file_count - 1];
        lexer_next(as->build, &file->lexer, as->syntax, &as->token);
        if (as->token.kind != TOKEN_END)
            return;
        conditional_unwind(as, file->conditional_depth, false);
        end_passage(as);
        if (as->file_count == 1)
            return;
        as->file_count--;
        begin_passage(as);
    }
}

void stream_advance_unexpanded(Assembler *as) {
    as->previous_end = as->token.position + as->token.length;
    if (!take_from_frames(as))
        take_from_files(as);
}

void stream_advance_slowly(Assembler *as) {
    stream_advance_unexpanded(as);
    const Token *token = &as->token;
    while (token->kind == TOKEN_NAME && token->name->macro && token->name->macro->is_define &&
           (!as->skipping || token->name->macro->has_conditional)) {
        uint32_t previous_end = as->previous_end;
        macro_expand_define(as, token->name->macro);
        stream_advance_unexpanded(as);
        as->previous_end = previous_end;
    }
    if (token->kind == TOKEN_REWRITER && !as->verbatim && !as->skipping) {
        stream_nest(as);
        token->name->keyword->run(as, token->name->keyword->argument);
        as->nesting--;
    }
}

void stream_nest(Assembler *as) {
    if (++as->nesting > LIMIT_NESTING)
        BUILD_FAIL(as->build, stream_place(as), "limit", NULL,
                   _("this expression is nested more than %d deep"), LIMIT_NESTING);
}

uint32_t stream_collect(Assembler *as, TokenKind stop) {
    uint32_t start = as->scratch.count;
    bool braced = stream_accept(as, TOKEN_OPEN_BRACE);
    for (stop = braced ? TOKEN_CLOSE_BRACE : stop; as->token.kind != stop; stream_advance(as)) {
        if (stream_at_line_end(as))
            break;
        token_list_add(as->build, &as->scratch, as->token);
    }
    if (braced)
        stream_expect(as, TOKEN_CLOSE_BRACE);
    return start;
}

void stream_expect(Assembler *as, TokenKind kind) {
    static const char *const spellings[TOKEN_KIND_COUNT] = {
        [TOKEN_COMMA] = ",", [TOKEN_OPEN] = "(",          [TOKEN_CLOSE] = ")",
        [TOKEN_EQUAL] = "=", [TOKEN_CLOSE_BRACKET] = "]", [TOKEN_CLOSE_BRACE] = "}",
    };
    if (!stream_accept(as, kind))
        mistake_unexpected(as, build_format(as->build, _("expected `%s` here"), spellings[kind]));
}

Name *stream_expect_name(Assembler *as) {
    Name *name = as->token.name;
    if (!stream_accept(as, TOKEN_NAME))
        mistake_unexpected(as, _("expected a name here"));
    return name;
}

Name *stream_expect_string(Assembler *as) {
    Name *string = as->token.name;
    if (!stream_accept(as, TOKEN_STRING))
        mistake_unexpected(as, _("expected text in double quotes here"));
    return string;
}

int stream_expect_word(Assembler *as, const char *const *words) {
    for (int i = 0; words[i] && as->token.kind == TOKEN_NAME; i++)
        if (g_ascii_strcasecmp(words[i], as->token.name->text) == 0) {
            stream_advance(as);
            return i;
        }
    const char *list = build_adopt(as->build, g_strjoinv(", ", (char **)words));
    mistake_unexpected(as, build_format(as->build, _("expected one of these here: %s"), list));
}

void stream_expect_line_end(Assembler *as) {
    if (!stream_at_line_end(as))
        mistake_unexpected(as, _("expected the end of the line here"));
}

void stream_skip_line(Assembler *as) {
    while (!stream_at_line_end(as))
        stream_advance_unexpanded(as);
}
