/* Which rule a case broke, and where. */
#include "engine/check/inquest.h"

#include <glib/gi18n-lib.h>

enum { MORE_STEPS = 10000 }; /* to tell a slow routine from an endless one */

static const ReplayStep *last_step(const Inquest *inquest) {
    const GArray *steps = inquest->replay->steps;
    return steps->len ? replay_step(inquest->replay, (int)steps->len - 1) : NULL;
}

static int last_pc(const Inquest *inquest) {
    return last_step(inquest) ? last_step(inquest)->pc : inquest->job->answer->entry;
}

/* The last instruction that wrote to a register, a flag or an address; or else the last of all. */
static int last_writer(const Inquest *inquest, Place place, uint16_t address, int width) {
    for (int i = (int)inquest->replay->steps->len - 1; i >= 0; i--) {
        const ReplayStep *step = replay_step(inquest->replay, i);
        if (place == PLACE_MEMORY
                ? step_writes(step, address) || step_writes(step, address + width - 1)
                : opcode_sets(step->opcode, place))
            return step->pc;
    }
    return last_pc(inquest);
}

static int times_run(const Inquest *inquest, Mnemonic mnemonic) {
    int times = 0;
    for (int i = 0; i < (int)inquest->replay->steps->len; i++)
        times += replay_step(inquest->replay, i)->opcode->mnemonic == mnemonic;
    return times;
}

static int bytes_left_on_stack(const Inquest *inquest) {
    return times_run(inquest, OP_PHA) + times_run(inquest, OP_PHP) - times_run(inquest, OP_PLA) -
           times_run(inquest, OP_PLP);
}

static Finding find_stack_fault(const Inquest *inquest) {
    int left = bytes_left_on_stack(inquest);
    Mnemonic last = last_step(inquest)->opcode->mnemonic;
    char *text;
    if (last == OP_RTI && !left)
        text = g_strdup(_("it ends with RTI, which pulls three bytes; a subroutine ends with RTS"));
    else if (left > 0)
        text = g_strdup_printf(
            g_dngettext(
                GETTEXT_PACKAGE,
                "RTS cannot find its way back, because %d pushed byte is still on the stack",
                "RTS cannot find its way back, because %d pushed bytes are still on the stack",
                left),
            left);
    else if (left < 0)
        text =
            g_strdup(_("it pulls more from the stack than it pushed, and so loses the way back"));
    else
        text = g_strdup(_("it does not leave the stack pointer as it found it"));
    return (Finding){"stack-unbalanced", text, last_pc(inquest)};
}

static Finding find_bad_opcode(const Subject *subject, uint16_t address) {
    uint8_t code = subject->program->rom[address - PROGRAM_ROM_START];
    if (opcodes[code].mnemonic == OP_BRK)
        return (Finding){
            "brk", g_strdup(_("it runs BRK, which is an interrupt; a subroutine ends with RTS")),
            address};
    if (opcodes[code].mnemonic == OP_JAM)
        return (Finding){"jam",
                         g_strdup_printf(_("it runs the opcode $%02X, which jams the CPU"), code),
                         address};
    return (Finding){"unofficial-opcode",
                     g_strdup_printf(_("it runs the unofficial opcode $%02X"), code), address};
}

static Finding find_lost_way(const Inquest *inquest) {
    const Subject *subject = inquest->job->answer;
    uint16_t address = inquest->outcome.fault_address;
    const ProgramRange *range =
        address >= PROGRAM_ROM_START ? program_range_at(subject->program, address) : NULL;
    const ReplayStep *last = last_step(inquest);
    Mnemonic mnemonic = last ? last->opcode->mnemonic : OP_NOP;
    bool returning = mnemonic == OP_RTS || mnemonic == OP_RTI;
    if (range && range->kind == BYTES_INSTRUCTION && range->address == address)
        return find_bad_opcode(subject, address);
    if (returning && !range &&
        (bytes_left_on_stack(inquest) || mnemonic == OP_RTI || times_run(inquest, OP_TXS)))
        return find_stack_fault(inquest);
    if (address < RAM_MIRRORS_END && subject->writable[address % RAM_SIZE])
        return (Finding){
            "bad-jump",
            g_strdup_printf(
                _("it jumps to $%04X, which is in RAM; all of the routine's code must be in ROM"),
                address),
            last_pc(inquest)};
    if (range && range->kind != BYTES_INSTRUCTION)
        return (Finding){
            "runs-into-data",
            g_strdup_printf(_("it runs into the data on line %d, as if that were code"),
                            subject_span(subject, address).line),
            address};
    if (!range && !returning && mnemonic != OP_JMP && mnemonic != OP_JSR)
        return (Finding){
            "runs-off-the-end",
            g_strdup(_("it runs off the end of the code, with no RTS to send it back")),
            last_pc(inquest)};
    return (Finding){"bad-jump",
                     g_strdup_printf(_("it jumps to $%04X, where no instruction starts"), address),
                     last_pc(inquest)};
}

static Finding find_too_slow(const Inquest *inquest) {
    const Replay *replay = inquest->replay;
    int limit = inquest->start->cycle_limit, turn = (int)replay->steps->len - 2;
    while (turn >= 0 && (replay_step(replay, turn + 1)->pc > replay_step(replay, turn)->pc ||
                         replay_step(replay, turn)->opcode->mnemonic == OP_RTS))
        turn--;
    g_autoptr(Replay) longer = replay_new(inquest->start, inquest->job->contract->has_pads,
                                          replay->steps->len + MORE_STEPS);
    return (Finding){
        "too-slow",
        longer->pc == RETURN_ADDRESS
            ? g_strdup_printf(_("it returns only after %d cycles, and the limit is %d"),
                              longer->cycles, limit)
            : g_strdup_printf(_("it has not returned after %d cycles, which is the limit"), limit),
        turn >= 0 ? replay_step(replay, turn)->pc : last_pc(inquest)};
}

static const char *stray_write_format(const Inquest *inquest, uint16_t address) {
    const ProgramRange *range = program_range_at(inquest->job->answer->program, address);
    if (address > STACK_START + inquest->start->stack_pointer && address < STACK_START + 0x100)
        return _("it writes to $%04X, which is in its caller's part of the stack");
    if (address < RAM_MIRRORS_END)
        return _("it writes to $%04X, which is not one of its variables");
    if (address < TABLES_START)
        return _("it writes to $%04X, and this routine may not use the hardware");
    if (range && range->kind == BYTES_INSTRUCTION)
        return _("it writes to its own code at $%04X, but that is in ROM, which cannot change");
    return _("it writes to $%04X, which is read-only");
}

static Finding find_stray_write(const Inquest *inquest) {
    uint16_t address = inquest->outcome.fault_address;
    return (Finding){"stray-write", g_strdup_printf(stray_write_format(inquest, address), address),
                     last_pc(inquest)};
}

static Finding find_changed_input(const Inquest *inquest) {
    uint16_t address = inquest->outcome.fault_address;
    g_autofree char *name = address_name(inquest->job->answer, address);
    return (Finding){"changed-input",
                     g_strdup_printf(_("it changes the input `%s` from %d to %d"), name,
                                     inquest->start->memory[address],
                                     inquest->replay->memory[address]),
                     last_writer(inquest, PLACE_MEMORY, address, 1)};
}

static Finding find_lost_register(const Inquest *inquest) {
    const Replay *replay = inquest->replay;
    Place place = PLACE_A;
    while (place < PLACE_V &&
           (!(inquest->job->contract->keeps >> place & 1) ||
            registers_get(&replay->entry, place) == registers_get(&replay->registers, place)))
        place++;
    int before = registers_get(&replay->entry, place), step = (int)replay->steps->len - 1;
    while (step > 0 && registers_get(&replay_step(replay, step)->before, place) != before)
        step--;
    return (Finding){"lost-register",
                     g_strdup_printf(_("%s must be kept, but it came in as %d and goes back as %d"),
                                     place_name(place), before,
                                     registers_get(&replay->registers, place)),
                     replay_step(replay, step)->pc};
}

static char *describe_wrong_flag(Place place, bool wanted) {
    if (place == PLACE_C)
        return g_strdup(wanted ? _("wanted the carry set, got it clear")
                               : _("wanted the carry clear, got it set"));
    return g_strdup_printf(wanted ? _("wanted %s set, got it clear")
                                  : _("wanted %s clear, got it set"),
                           place_name(place));
}

static Finding find_wrong_output(const Inquest *inquest, bool needs_name) {
    const Expectation *expectation = inquest->first_wrong;
    const Variable *variable = expectation->variable;
    guint index = g_array_index(inquest->wrong, guint, 0);
    const NamedValue *wanted = &g_array_index(inquest->expected, NamedValue, index);
    const char *got = g_array_index(inquest->actual, NamedValue, index).text;
    g_autofree char *name = element_name(variable->label, variable, expectation->element);
    char *text = place_flag(variable->place) ? describe_wrong_flag(variable->place, wanted->value)
                 : needs_name
                     ? g_strdup_printf(_("wanted %s = %s, got %s"), name, wanted->text, got)
                     : g_strdup_printf(_("wanted %s, got %s"), wanted->text, got);
    uint16_t address = subject_address(inquest->job->answer, variable, expectation->element);
    return (Finding){"wrong-output", text,
                     last_writer(inquest, variable->place, address, variable->width)};
}

Finding inquest_find_fault(const Inquest *inquest, bool needs_name) {
    switch (inquest->outcome.fault) {
    case FAULT_NOT_CODE: return find_lost_way(inquest);
    case FAULT_TOO_SLOW: return find_too_slow(inquest);
    case FAULT_STRAY_WRITE: return find_stray_write(inquest);
    case FAULT_CHANGED_INPUT: return find_changed_input(inquest);
    case FAULT_STACK_UNDERFLOW:
    case FAULT_STACK_UNBALANCED: return find_stack_fault(inquest);
    case FAULT_STACK_OVERFLOW:
        return (Finding){
            "stack-overflow",
            g_strdup_printf(_("it uses more than %d bytes of stack, which is the limit"),
                            inquest->job->contract->stack_limit),
            last_pc(inquest)};
    default:
        return inquest->first_wrong ? find_wrong_output(inquest, needs_name)
                                    : find_lost_register(inquest);
    }
}

const char *fault_hint(const char *fault) {
    static const char *const hints[][2] = {
        {"too-slow",
         N_("Find the loop at that line. If it never ends, what should end it? If it does, look for a way that takes fewer turns.")},
        {"stray-write",
         N_("Store only to the outputs and to variables that you declare. If the store is indexed, check how far the index goes.")},
        {"changed-input",
         N_("Work on a copy of the input, in a register or in a variable of your own.")},
        {"lost-register",
         N_("Save the register first, on the stack or in a variable, and restore it on every way out.")},
        {"stack-unbalanced",
         N_("Follow the path that this case takes. Each push needs one pull before the RTS.")},
        {"stack-overflow",
         N_("Look for a routine that calls itself, or a loop that pushes and never pulls.")},
        {"runs-into-data",
         N_("The CPU cannot tell data from code. End the routine with RTS before the data, or jump over it.")},
        {"runs-off-the-end", N_("Every way through the routine has to reach an RTS.")},
        {"bad-jump",
         N_("Check the address that the jump uses. RTS goes to one past the address that it pulls.")},
        {"entry-state-unsettled",
         N_("Give each variable and register a value before you compute with it. To keep a register, store it and load it again.")},
        {"brk", N_("Every way through the routine has to reach an RTS.")},
        {"jam", N_("Keep to the 56 official instructions.")},
        {"unofficial-opcode", N_("Keep to the 56 official instructions.")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (g_str_equal(fault, hints[i][0]))
            return _(hints[i][1]);
    return NULL;
}
