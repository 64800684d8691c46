/* Names the mistake behind a failure, by what the code does and never by how it is written.
 *
 * Most are found by experiment. Each instruction that the case ran suggests small repairs, and a
 * mistake is named when its repair mends this case and most of its kind, and breaks no other. */
#include "engine/check/inquest.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* An address with no code, which holds an instruction that another has been put in front of. */
enum { SPARE_ADDRESS = 0x4000, MOST_INSTRUCTIONS_TRIED = 200 };

typedef struct {
    const char *id;
    const char *explanation; /* to translate; it takes the line, and then `number` */
    int number;
    Instruction replacement;
    bool inserts; /* the replacement goes in front of the instruction */
} Repair;

typedef struct {
    Inquest *inquest;
    Subject *subject;
    Plan probe;
    LaneSet *failed_before; /* for each batch of the probe */
    uint64_t failures_left; /* after the best repair so far */
    Repair best;
    uint16_t best_address;
} Search;

static int line_at(const Inquest *inquest, uint16_t address) {
    return subject_span(inquest->job->answer, address).line;
}

static void name_mistake(const Inquest *inquest, Counterexample *failure, const char *id,
                         uint16_t address, char *explanation) {
    failure->mistake = id;
    failure->explanation = explanation;
    counterexample_place(failure, inquest->job->answer, address);
}

/* The last step before `index` that set a flag or register, or -1. */
static int setter_before(const Replay *replay, int index, Place place) {
    do
        index--;
    while (index >= 0 && !opcode_sets(replay_step(replay, index)->opcode, place));
    return index;
}

/* Runs the probe. Returns the group's failures, or UINT64_MAX when a case that passed now fails. */
static uint64_t run_probe(Search *search, bool is_baseline) {
    const Inquest *inquest = search->inquest;
    const Kernel *kernel = inquest->job->kernel;
    Bench *bench = job_open_bench(inquest->job);
    Outcome outcome;
    uint64_t failures = 0;
    for (uint64_t position = 0; position < search->probe.count && failures != UINT64_MAX;
         position++) {
        const Batch *batch = kernel->load(bench, plan_batch(&search->probe, position));
        kernel->run(bench, batch->legal, &(Start){inquest->which.entry}, &outcome);
        failures += lanes_count(inquest_failures(inquest, batch, &outcome));
        if (is_baseline)
            search->failed_before[position] = outcome.failed;
        else if (lanes_any(lanes_without(outcome.failed, search->failed_before[position])))
            failures = UINT64_MAX;
    }
    kernel->close(bench);
    return failures;
}

static bool mends_the_case(const Inquest *inquest) {
    Outcome outcome;
    inquest->job->kernel->run(inquest->bench, lanes_only(inquest->lane),
                              &(Start){inquest->which.entry}, &outcome);
    return !lanes_any(inquest_failures(inquest, inquest->batch, &outcome));
}

static void apply(Subject *subject, uint16_t address, const Repair *repair) {
    subject->code[SPARE_ADDRESS] = subject->code[address];
    subject->code[address] = repair->replacement;
    if (repair->inserts)
        subject->code[address].next = SPARE_ADDRESS;
}

static void undo(Subject *subject, uint16_t address) {
    subject->code[address] = subject->code[SPARE_ADDRESS];
    subject->code[SPARE_ADDRESS] = (Instruction){0};
}

static void try_repair(Search *search, uint16_t address, Repair repair) {
    apply(search->subject, address, &repair);
    bool mends = search->failures_left && mends_the_case(search->inquest);
    undo(search->subject, address);
    if (!mends)
        return;
    if (!search->failed_before) {
        const Job *job = search->inquest->job;
        search->probe = plan_probe(job->contract, job->model);
        search->failed_before = g_new(LaneSet, search->probe.count);
        search->failures_left = run_probe(search, true) / 2 + 1;
    }
    apply(search->subject, address, &repair);
    uint64_t left = run_probe(search, false);
    undo(search->subject, address);
    if (left < search->failures_left) {
        search->failures_left = left;
        search->best = repair;
        search->best_address = address;
    }
}

static Instruction as_mnemonic(Instruction instruction, Mnemonic mnemonic) {
    instruction.mnemonic = mnemonic;
    return instruction;
}

static Instruction with_operand(Instruction instruction, AddressMode mode, uint16_t operand) {
    instruction.mode = mode;
    instruction.operand = operand;
    return instruction;
}

static void try_carry(Search *search, int index, Instruction own) {
    const Replay *replay = search->inquest->replay;
    uint16_t pc = replay_step(replay, index)->pc;
    int setter = setter_before(replay, index, PLACE_C);
    if (setter < 0)
        return;
    int line = line_at(search->inquest, replay_step(replay, setter)->pc);
    if (own.mnemonic == OP_ADC)
        try_repair(
            search, pc,
            (Repair){
                "stale-carry",
                N_("The ADC on line %d adds 1 too many: it takes in the carry that line %d left set. An addition starts with CLC."),
                line, as_mnemonic(own, OP_CLC), true});
    else
        try_repair(
            search, pc,
            (Repair){
                "stale-borrow",
                N_("The SBC on line %d takes away 1 too many, because line %d left the carry clear. A subtraction starts with SEC."),
                line, as_mnemonic(own, OP_SEC), true});
}

static void try_branch(Search *search, uint16_t pc, Instruction own) {
    static const Mnemonic opposites[OP_COUNT] = {
        [OP_BCC] = OP_BCS, [OP_BCS] = OP_BCC, [OP_BEQ] = OP_BNE, [OP_BNE] = OP_BEQ,
        [OP_BMI] = OP_BPL, [OP_BPL] = OP_BMI, [OP_BVC] = OP_BVS, [OP_BVS] = OP_BVC};
    try_repair(
        search, pc,
        (Repair){
            "branch-reversed",
            N_("The branch on line %d goes the wrong way: it is taken exactly when it should not be."),
            0, as_mnemonic(own, opposites[own.mnemonic])});
    if (own.mnemonic == OP_BMI || own.mnemonic == OP_BPL)
        try_repair(
            search, pc,
            (Repair){
                "signed-branch",
                N_("The branch on line %d looks at bit 7 of the result, which takes every value from 128 up for a negative one. The carry is what says which of two bytes is less."),
                0, as_mnemonic(own, own.mnemonic == OP_BMI ? OP_BCC : OP_BCS)});
    for (Mnemonic other = OP_BCC;
         other <= OP_BCS && (own.mnemonic == OP_BEQ || own.mnemonic == OP_BNE); other++)
        try_repair(
            search, pc,
            (Repair){
                "equal-for-range",
                N_("The branch on line %d notices only one exact value, and this case is past it. The carry covers the whole range."),
                0, as_mnemonic(own, other)});
}

static void try_shift(Search *search, uint16_t pc, Instruction own) {
    if (own.mnemonic == OP_ROL || own.mnemonic == OP_ROR) {
        try_repair(
            search, pc,
            (Repair){
                "rotate-for-shift",
                N_("The rotation on line %d brings the old carry into the byte. A shift brings in a 0."),
                0, as_mnemonic(own, own.mnemonic == OP_ROL ? OP_ASL : OP_LSR)});
        return;
    }
    try_repair(
        search, pc,
        (Repair){
            "shift-count",
            N_("There is one shift too few at line %d. Each one halves or doubles, so count them against the power of 2."),
            0, own, true});
    try_repair(
        search, pc,
        (Repair){
            "shift-count",
            N_("There is one shift too many at line %d. Each one halves or doubles, so count them against the power of 2."),
            0, as_mnemonic(own, OP_NOP)});
}

static void try_operand(Search *search, uint16_t pc, Instruction own) {
    const ProgramSymbol *symbol = program_range_at(search->subject->program, pc)->operand_symbol;
    bool names_variable =
        symbol && (symbol->segment || contract_variable(search->subject->contract, symbol->name));
    if (own.mode == MODE_ZERO_PAGE && !names_variable && own.mnemonic != OP_BIT)
        try_repair(
            search, pc,
            (Repair){
                "missing-hash",
                N_("Line %d reads the memory at address %d. For the number itself, put `#` in front."),
                own.operand, with_operand(own, MODE_IMMEDIATE, own.operand)});
    if (own.mode != MODE_IMMEDIATE)
        return;
    if (names_variable) {
        try_repair(
            search, pc,
            (Repair){
                "stray-hash",
                N_("With `#`, line %d uses the variable's address. Leave it out to get the value that is stored there."),
                0, with_operand(own, MODE_ABSOLUTE, symbol->value)});
        return;
    }
    for (int bit = 0; bit < 8 && own.mnemonic == OP_AND; bit++)
        try_repair(search, pc,
                   (Repair){"wrong-mask", N_("The mask on line %d lets the wrong bits through."), 0,
                            with_operand(own, own.mode, 1 << bit)});
    bool compares = own.mnemonic == OP_CMP || own.mnemonic == OP_CPX || own.mnemonic == OP_CPY;
    for (int change = -1; change <= 1 && compares; change += 2)
        try_repair(
            search, pc,
            (Repair){
                "off-by-one",
                N_("The comparison on line %d is off by one. It sets the carry when the register is %d or more, and that includes being equal."),
                own.operand, with_operand(own, own.mode, (uint8_t)(own.operand + change))});
}

static void try_repairs(Search *search, int index) {
    const ReplayStep *step = replay_step(search->inquest->replay, index);
    Instruction own = search->subject->code[step->pc];
    if (own.mnemonic == OP_ADC || own.mnemonic == OP_SBC)
        try_carry(search, index, own);
    if (own.mode == MODE_RELATIVE)
        try_branch(search, step->pc, own);
    else if (step->opcode->access == ACCESS_MODIFY && opcode_sets(step->opcode, PLACE_C))
        try_shift(search, step->pc, own);
    else if (step->opcode->access == ACCESS_READ)
        try_operand(search, step->pc, own);
}

static bool find_by_repair(Inquest *inquest, Counterexample *failure) {
    Subject *subject = inquest->job->answer;
    /* A repair may read a flag that nothing read before. */
    for (guint i = 0; i < subject->code_addresses->len; i++)
        subject->code[g_array_index(subject->code_addresses, uint16_t, i)].live =
            FLAG_N | FLAG_V | FLAG_Z | FLAG_C;
    Search search = {inquest, subject, .failures_left = UINT64_MAX};
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < (int)inquest->replay->steps->len && !job_cancelled(inquest->job); i++)
        if (g_hash_table_size(tried) < MOST_INSTRUCTIONS_TRIED &&
            g_hash_table_add(tried, GINT_TO_POINTER(replay_step(inquest->replay, i)->pc)))
            try_repairs(&search, i);
    plan_clear(&search.probe);
    g_free(search.failed_before);
    if (search.best.id)
        name_mistake(inquest, failure, search.best.id, search.best_address,
                     g_strdup_printf(_(search.best.explanation),
                                     line_at(inquest, search.best_address), search.best.number));
    return search.best.id;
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
    return saver;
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
    else
        name_mistake(
            inquest, failure, "stray-read", step->pc,
            g_strdup_printf(
                _("Line %d reads $%04X, which is outside every variable and table. Check its index or its pointer."),
                line, address));
}

static bool find_in_entry_state(const Inquest *inquest, Counterexample *failure) {
    Source source = inquest->witness_count ? inquest->witnesses[0] : SOURCE_END;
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
                      setter_before(replay, (int)replay->steps->len, variable->place) >= 0;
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

/* An ADC that carried or an SBC that borrowed, whose wrapped result is then compared or given back
 * with that carry unread. */
static bool find_lost_carry_at(const Inquest *inquest, Counterexample *failure, int index) {
    const Replay *replay = inquest->replay;
    const ReplayStep *sum = replay_step(replay, index);
    bool adds = sum->opcode->mnemonic == OP_ADC;
    if ((!adds && sum->opcode->mnemonic != OP_SBC) || registers_get(&sum->after, PLACE_C) != adds)
        return false;
    int line = line_at(inquest, sum->pc);
    bool holds_result = true;
    for (int i = index + 1; i < (int)replay->steps->len; i++) {
        const ReplayStep *step = replay_step(replay, i);
        if (opcode_reads(step->opcode, PLACE_C))
            return false;
        if (step->opcode->mnemonic == OP_CMP && holds_result) {
            name_mistake(
                inquest, failure, "carry-replaced", step->pc,
                g_strdup_printf(
                    adds
                        ? _("The ADC on line %d passed 255 and wrapped to %d. Only the carry showed that, and the CMP on line %d replaced the carry before anything looked at it.")
                        : _("The SBC on line %d went below 0 and wrapped to %d. Only the carry showed that, and the CMP on line %d replaced the carry before anything looked at it."),
                    line, sum->after.a, line_at(inquest, step->pc)));
            return true;
        }
        holds_result &= !opcode_sets(step->opcode, PLACE_A);
        if (opcode_sets(step->opcode, PLACE_C))
            break;
    }
    const Variable *variable = inquest->first_wrong->variable;
    if (place_flag(variable->place) || variable->is_signed ||
        (g_array_index(failure->actual, NamedValue, 0).value & 0xFF) != sum->after.a)
        return false;
    name_mistake(
        inquest, failure, "carry-ignored", sum->pc,
        g_strdup_printf(
            adds
                ? _("The ADC on line %d passed 255 and wrapped to %d, and nothing looked at the carry that it set.")
                : _("The SBC on line %d went below 0 and wrapped to %d, and nothing looked at the carry that it cleared."),
            line, sum->after.a));
    return true;
}

void inquest_find_mistake(Inquest *inquest, Counterexample *failure) {
    if (find_unset_output(inquest, failure) || find_in_entry_state(inquest, failure) ||
        (inquest->outcome.fault == FAULT_NONE && !inquest->first_wrong) ||
        find_by_repair(inquest, failure))
        return;
    for (int i = 0; inquest->first_wrong && i < (int)inquest->replay->steps->len; i++)
        if (find_lost_carry_at(inquest, failure, i))
            return;
}
