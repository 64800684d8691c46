/* A `screen` block: its program, and the picture that it makes. */
#include "content/block.h"

#include "content/claims.h"
#include "engine/check/probe.h"
#include "engine/debug/cartridge_report.h"
#include "engine/debug/input_script.h"

Program *block_program(const Block *block, Diagnostics *diagnostics) {
    if (block->game)
        return game_build(block->game, NULL, diagnostics);
    const Course *course = block->lesson->course;
    AsmOptions options = {
        .sources = (AsmSource[]){{block->source}, {0}},
        .reader = files_reader(course->files),
        .include_dirs = (const char *[]){course->include_folder, course->exercises_folder, NULL},
        .rom = true,
    };
    return asm_build(&options, diagnostics);
}

GBytes *block_picture(const Block *block, Diagnostics *diagnostics) {
    g_auto(NesRecording) inputs = {0};
    Span script = {block->span.file, block->span.line + 1};
    if (!input_script_parse(block->text, script, &inputs, diagnostics))
        return NULL;
    g_autoptr(Program) program = block_program(block, diagnostics);
    if (!program)
        return NULL;
    g_autoptr(Nes) nes = nes_new();
    size_t size;
    const uint8_t *rom = g_bytes_get_data(program->output, &size);
    NesCartridgeInfo info;
    NesLoadResult result = nes_load(nes, rom, size, &info);
    cartridge_report(block->source, size, result, &info, diagnostics);
    if (result != NES_LOAD_OK)
        return NULL;
    nes_set_four_score(nes, block->game ? block->game->four_score
                                        : input_script_needs_four_score(&inputs));
    for (int frame = 1; frame <= block->frames; frame++) {
        nes_set_options(nes, (NesOptions){.no_picture = frame < block->frames, .no_sound = true});
        nes_recording_apply(&inputs, nes);
        nes_run_frame(nes);
    }
    claims_check((Ending){probe_read, &(Probe){nes, program}}, block->text, script, diagnostics);
    return g_bytes_new(nes_rgb(nes), sizeof(uint32_t) * NES_WIDTH * NES_HEIGHT);
}
