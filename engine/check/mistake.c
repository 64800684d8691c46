/* Names the mistake behind a failure, by what the code does and never by how it is written. */
#include "engine/check/repair.h"

#include <glib/gi18n-lib.h>

static int line_at(const Inquest *inquest, uint16_t address) {
    return subject_span(inquest->job->answer, address).line;
}

static void name_mistake(const Inquest *inquest, Counterexample *failure, const char *id,
                         uint16_t address, char *explanation) {
    failure->mistake = id;
    failure->explanation = explanation;
    counterexample_place(failure, inquest->job->answer, address);
}

/* Saving a register or the flags does not use them. */
static bool only_saves(const Replay *replay, int index) {
    Mnemonic mnemonic = replay_step(replay, index)->opcode->mnemonic;
    if ((mnemonic == OP_TXA || mnemonic == OP_TYA) && index + 1 < (int)replay->steps->len)
        return replay_step(replay, index + 1)->opcode->mnemonic == OP_PHA;
    return mnemonic == OP_PHP || mnemonic == OP_PHA || mnemonic == OP_STX || mnemonic == OP_STY;
}

static const ReplayStep *first_reader(const Inquest *inquest, Source source) {
    const ReplayStep *saver = NULL;
    for (int i = 0; i < (int)inquest->replay->steps->len; i++) {
        const ReplayStep *step = replay_step(inquest->replay, i);
        bool reads = source < SOURCE_A    ? step_reads(step, source)
                     : source <= SOURCE_V ? opcode_reads(step->opcode, source - SOURCE_A)
                                          : false;
        if (reads && !only_saves(inquest->replay, i))
            return step;
        if (reads && !saver)
            saver = step;
    }
    return inquest->first_wrong ? saver : NULL;
}

static void blame_unset_memory(const Inquest *inquest, Counterexample *failure, uint16_t address,
                               const ReplayStep *step) {
    const Subject *subject = inquest->job->answer;
    int line = line_at(inquest, step->pc);
    g_autofree char *name = address_name(subject, address);
    if (step->opcode->mode == MODE_ZERO_PAGE && !subject->writable[address] &&
        step->opcode->mnemonic != OP_BIT)
        name_mistake(
            inquest, failure, "missing-hash", step->pc,
            g_strdup_printf(
                _("Line %d reads the memory at address %d, which nothing has set. For the number itself, put `#` in front."),
                line, address));
    else if (address < RAM_SIZE && subject->writable[address])
        name_mistake(
            inquest, failure, "unset-variable", step->pc,
            g_strdup_printf(
                _("Line %d reads `%s` before the routine has written it. RAM holds whatever was there before, even where a variable is declared with a value."),
                line, name));
    else if (step->opcode->mode == MODE_ABSOLUTE && address >= RAM_MIRRORS_END &&
             address < HARDWARE_END)
        name_mistake(
            inquest, failure, "stray-read", step->pc,
            g_strdup_printf(
                _("Line %d reads the hardware register $%04X, which may give anything. This routine needs only its inputs."),
                line, address));
    else
        name_mistake(
            inquest, failure, "stray-read", step->pc,
            g_strdup_printf(
                _("Line %d reads $%04X, which is outside every variable and table. Check its index or its pointer."),
                line, address));
}

bool inquest_find_use_of_junk(const Inquest *inquest, Source source, Counterexample *failure) {
    const ReplayStep *step = first_reader(inquest, source);
    if (!step)
        return false;
    int line = line_at(inquest, step->pc);
    Mnemonic mnemonic = step->opcode->mnemonic;
    if (source < SOURCE_A)
        blame_unset_memory(inquest, failure, source, step);
    else if (source == SOURCE_C && mnemonic == OP_ADC)
        name_mistake(
            inquest, failure, "stale-carry", step->pc,
            g_strdup_printf(
                _("The ADC on line %d takes in whatever carry the caller left. An addition starts with CLC."),
                line));
    else if (source == SOURCE_C && mnemonic == OP_SBC)
        name_mistake(
            inquest, failure, "stale-borrow", step->pc,
            g_strdup_printf(
                _("The SBC on line %d takes in whatever carry the caller left. A subtraction starts with SEC."),
                line));
    else
        name_mistake(
            inquest, failure, "unset-register", step->pc,
            g_strdup_printf(
                _("Line %d uses %s before the routine has set it, so it holds whatever the caller left."),
                line, place_name(source - SOURCE_A)));
    return true;
}

static bool find_unset_output(const Inquest *inquest, Counterexample *failure) {
    const Expectation *wrong = inquest->first_wrong;
    const Replay *replay = inquest->replay;
    if (!wrong || !inquest->witness_count)
        return false;
    const Variable *variable = wrong->variable;
    uint16_t address = subject_address(inquest->job->answer, variable, wrong->element);
    for (int half = 0; half < variable->width; half++) {
        bool is_set = variable->place != PLACE_MEMORY &&
                      replay_last_setter(replay, (int)replay->steps->len, variable->place) >= 0;
        for (int i = 0; variable->place == PLACE_MEMORY && i < (int)replay->steps->len; i++)
            is_set |= step_writes(replay_step(replay, i), address + half);
        if (is_set)
            continue;
        g_autofree char *name = variable->place == PLACE_MEMORY
                                    ? address_name(inquest->job->answer, address + half)
                                    : g_strdup(place_name(variable->place));
        uint16_t end = replay_step(replay, (int)replay->steps->len - 1)->pc;
        name_mistake(inquest, failure, "output-not-set", end,
                     g_strdup_printf(_("The routine returns on line %d without having set `%s`."),
                                     line_at(inquest, end), name));
        return true;
    }
    return false;
}

void inquest_find_mistake(Inquest *inquest, Counterexample *failure) {
    bool lost_a_register = inquest->outcome.fault == FAULT_NONE && !inquest->first_wrong;
    if (lost_a_register ||
        (inquest->witness_count &&
         inquest_find_use_of_junk(inquest, inquest->witnesses[0], failure)) ||
        find_unset_output(inquest, failure))
        return;
    Diagnosis found = repair_diagnose(inquest);
    if (found.id)
        name_mistake(inquest, failure, found.id, found.address, found.explanation);
}
