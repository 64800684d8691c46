#include "engine/check/repair.h"

#include <glib/gi18n-lib.h>

/* An address with no code, from which the instructions that a repair adds are kept. */
enum { SPARE_ADDRESS = 0x4000, LONGEST_REPAIR = 3, MOST_INSTRUCTIONS_TRIED = 200 };

typedef struct {
    const char *id;
    const char *explanation; /* to translate; it takes the line, and then `numbers` */
    int numbers[2];
    Instruction code[LONGEST_REPAIR]; /* in place of the instruction; the unused have no cycles */
    bool is_rough;                    /* it stands for a real repair, and may miss a few cases */
    uint16_t blames;                  /* the address to point at, if not the instruction's own */
} Repair;

typedef struct {
    const Inquest *inquest;
    Subject *subject;
    Plan probe;
    LaneSet *failed_before;   /* for each batch of the probe */
    uint64_t failures_before; /* in the group */
    Diagnosis found;
} Search;

static int line_at(const Search *search, uint16_t address) {
    return subject_span(search->subject, address).line;
}

/* Runs the probe. Returns the group's failures, or UINT64_MAX when a case that passed now fails. */
static uint64_t run_probe(Search *search, bool is_baseline) {
    const Inquest *inquest = search->inquest;
    const Kernel *kernel = inquest->job->kernel;
    Bench *bench = job_open_bench(inquest->job);
    LaneOutcome outcome;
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
    LaneOutcome outcome;
    inquest->job->kernel->run(inquest->bench, lanes_only(inquest->lane),
                              &(Start){inquest->which.entry}, &outcome);
    return !lanes_any(inquest_failures(inquest, inquest->batch, &outcome));
}

/* Returns the instruction that was there. */
static Instruction apply(Subject *subject, uint16_t address, const Repair *repair) {
    Instruction old = subject->code[address];
    for (int i = 0; i < LONGEST_REPAIR && repair->code[i].cycles; i++) {
        Instruction *slot = &subject->code[i ? SPARE_ADDRESS + i : address];
        *slot = repair->code[i];
        if (i + 1 < LONGEST_REPAIR && repair->code[i + 1].cycles)
            slot->next = SPARE_ADDRESS + i + 1;
    }
    return old;
}

static void undo(Subject *subject, uint16_t address, Instruction old) {
    subject->code[address] = old;
    for (int i = 0; i < LONGEST_REPAIR; i++)
        subject->code[SPARE_ADDRESS + i] = (Instruction){0};
}

static void try_repair(Search *search, uint16_t address, Repair repair) {
    if (search->found.id)
        return;
    Instruction old = apply(search->subject, address, &repair);
    bool mends = mends_the_case(search->inquest);
    undo(search->subject, address, old);
    if (!mends)
        return;
    if (!search->failed_before) {
        const Job *job = search->inquest->job;
        search->probe = plan_probe(job->contract, job->model);
        search->failed_before = g_new(LaneSet, search->probe.count);
        search->failures_before = run_probe(search, true);
    }
    apply(search->subject, address, &repair);
    uint64_t left = run_probe(search, false);
    undo(search->subject, address, old);
    if (left <= (repair.is_rough ? search->failures_before / 3 : 0))
        search->found = (Diagnosis){repair.id,
                                    g_strdup_printf(_(repair.explanation), line_at(search, address),
                                                    repair.numbers[0], repair.numbers[1]),
                                    repair.blames ?: address};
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
    int setter = replay_last_setter(replay, index, PLACE_C);
    if (setter < 0)
        return;
    bool adds = own.mnemonic == OP_ADC;
    try_repair(
        search, replay_step(replay, index)->pc,
        (Repair){
            adds ? "stale-carry" : "stale-borrow",
            adds
                ? N_("The ADC on line %d adds 1 too many: it takes in the carry that line %d left set. An addition starts with CLC.")
                : N_("The SBC on line %d takes away 1 too many, because line %d left the carry clear. A subtraction starts with SEC."),
            {line_at(search, replay_step(replay, setter)->pc)},
            {as_mnemonic(own, adds ? OP_CLC : OP_SEC), own}});
}

/* A sum that wrapped, with its carry unread, is to blame if stopping it at 0 or 255 would help. */
static void try_saturating(Search *search, int index, Instruction own) {
    const Replay *replay = search->inquest->replay;
    const ReplayStep *sum = replay_step(replay, index), *next_use = NULL;
    bool adds = own.mnemonic == OP_ADC;
    for (int i = index + 1; i < (int)replay->steps->len && !next_use; i++)
        if (opcode_reads(replay_step(replay, i)->opcode, PLACE_C) ||
            opcode_sets(replay_step(replay, i)->opcode, PLACE_C))
            next_use = replay_step(replay, i);
    if (registers_get(&sum->after, PLACE_C) != adds ||
        (next_use && opcode_reads(next_use->opcode, PLACE_C)))
        return;
    Repair repair = {
        "carry-ignored",
        adds
            ? N_("The ADC on line %d passed 255 and wrapped to %d, and nothing looked at the carry that it set.")
            : N_("The SBC on line %d went below 0 and wrapped to %d, and nothing looked at the carry that it cleared."),
        {sum->after.a},
        {own, with_operand(as_mnemonic(own, adds ? OP_BCC : OP_BCS), MODE_RELATIVE, own.next),
         with_operand(as_mnemonic(own, OP_LDA), MODE_IMMEDIATE, adds ? 0xFF : 0)},
        .is_rough = true,
    };
    if (next_use && next_use->opcode->mnemonic == OP_CMP && next_use->before.a == sum->after.a) {
        repair.id = "carry-replaced";
        repair.explanation =
            adds
                ? N_("The ADC on line %d passed 255 and wrapped to %d. Only the carry showed that, and the CMP on line %d replaced the carry before anything looked at it.")
                : N_("The SBC on line %d went below 0 and wrapped to %d. Only the carry showed that, and the CMP on line %d replaced the carry before anything looked at it.");
        repair.numbers[1] = line_at(search, next_use->pc);
        repair.blames = next_use->pc;
    }
    try_repair(search, sum->pc, repair);
}

static bool is_comparison(Mnemonic mnemonic) {
    return mnemonic == OP_CMP || mnemonic == OP_CPX || mnemonic == OP_CPY;
}

static void try_branch(Search *search, int index, Instruction own) {
    static const Mnemonic opposites[OP_COUNT] = {
        [OP_BCC] = OP_BCS, [OP_BCS] = OP_BCC, [OP_BEQ] = OP_BNE, [OP_BNE] = OP_BEQ,
        [OP_BMI] = OP_BPL, [OP_BPL] = OP_BMI, [OP_BVC] = OP_BVS, [OP_BVS] = OP_BVC};
    const Replay *replay = search->inquest->replay;
    uint16_t pc = replay_step(replay, index)->pc;
    int setter = replay_last_setter(replay, index, PLACE_Z);
    bool tests_equality = (own.mnemonic == OP_BEQ || own.mnemonic == OP_BNE) && setter >= 0 &&
                          is_comparison(replay_step(replay, setter)->opcode->mnemonic);
    try_repair(
        search, pc,
        (Repair){
            "branch-reversed",
            N_("The branch on line %d goes the wrong way: it is taken exactly when it should not be."),
            .code = {as_mnemonic(own, opposites[own.mnemonic])}});
    if (own.mnemonic == OP_BMI || own.mnemonic == OP_BPL)
        try_repair(
            search, pc,
            (Repair){
                "signed-branch",
                N_("The branch on line %d looks at bit 7 of the result, which takes every value from 128 up for a negative one. The carry is what says which of two bytes is less."),
                .code = {as_mnemonic(own, own.mnemonic == OP_BMI ? OP_BCC : OP_BCS)}});
    for (int set = 0; set < 2 && tests_equality; set++)
        try_repair(
            search, pc,
            (Repair){
                "equal-for-range",
                N_("The branch on line %d notices only one exact value, and this case is past it. The carry covers the whole range."),
                .code = {as_mnemonic(own, set ? OP_BCS : OP_BCC)}});
}

static void try_shift(Search *search, uint16_t pc, Instruction own) {
    if (own.mnemonic == OP_ROL || own.mnemonic == OP_ROR) {
        try_repair(
            search, pc,
            (Repair){
                "rotate-for-shift",
                N_("The rotation on line %d brings the old carry into the byte. A shift brings in a 0."),
                .code = {as_mnemonic(own, own.mnemonic == OP_ROL ? OP_ASL : OP_LSR)}});
        return;
    }
    try_repair(
        search, pc,
        (Repair){
            "shift-count",
            N_("There is one shift too few at line %d. Each one halves or doubles, so count them against the power of 2."),
            .code = {own, own}});
    try_repair(
        search, pc,
        (Repair){
            "shift-count",
            N_("There is one shift too many at line %d. Each one halves or doubles, so count them against the power of 2."),
            .code = {as_mnemonic(own, OP_NOP)}});
}

static void try_number(Search *search, uint16_t pc, Instruction own) {
    bool tests_a_bit = own.mnemonic == OP_AND && __builtin_popcount(own.operand) == 1;
    for (int bit = 0; bit < 8 && tests_a_bit; bit++)
        try_repair(search, pc,
                   (Repair){"wrong-mask", N_("The mask on line %d lets the wrong bit through."),
                            .code = {with_operand(own, own.mode, 1 << bit)}});

    for (int change = -1; change <= 1 && is_comparison(own.mnemonic); change += 2)
        try_repair(
            search, pc,
            (Repair){
                "off-by-one",
                N_("The comparison on line %d is off by one. It sets the carry when the register is %d or more, and that includes being equal."),
                {own.operand},
                {with_operand(own, own.mode, (uint8_t)(own.operand + change))}});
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
                {own.operand},
                {with_operand(own, MODE_IMMEDIATE, own.operand)}});
    else if (own.mode == MODE_IMMEDIATE && names_variable)
        try_repair(
            search, pc,
            (Repair){
                "stray-hash",
                N_("With `#`, line %d uses the variable's address. Leave it out to get the value that is stored there."),
                .code = {with_operand(own, MODE_ABSOLUTE, symbol->value)}});
    else if (own.mode == MODE_IMMEDIATE)
        try_number(search, pc, own);
}

static void try_exact_repairs(Search *search, int index) {
    const ReplayStep *step = replay_step(search->inquest->replay, index);
    Instruction own = search->subject->code[step->pc];
    if (own.mnemonic == OP_ADC || own.mnemonic == OP_SBC)
        try_carry(search, index, own);
    if (own.mode == MODE_RELATIVE)
        try_branch(search, index, own);
    else if (step->opcode->access == ACCESS_MODIFY && opcode_sets(step->opcode, PLACE_C))
        try_shift(search, step->pc, own);
    else if (step->opcode->access == ACCESS_READ)
        try_operand(search, step->pc, own);
}

Diagnosis repair_diagnose(const Inquest *inquest) {
    Subject *subject = inquest->job->answer;
    const Replay *replay = inquest->replay;
    /* A repair may read a flag that nothing read before. */
    for (guint i = 0; i < subject->code_addresses->len; i++)
        subject->code[g_array_index(subject->code_addresses, uint16_t, i)].live =
            FLAG_N | FLAG_V | FLAG_Z | FLAG_C;
    Search search = {inquest, subject};
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < (int)replay->steps->len && !request_cancelled(inquest->job->request); i++)
        if (g_hash_table_size(tried) < MOST_INSTRUCTIONS_TRIED &&
            g_hash_table_add(tried, &subject->code[replay_step(replay, i)->pc]))
            try_exact_repairs(&search, i);
    for (int i = 0;
         i < (int)MIN(replay->steps->len, MOST_INSTRUCTIONS_TRIED) && inquest->first_wrong; i++) {
        Instruction own = subject->code[replay_step(replay, i)->pc];
        if (own.mnemonic == OP_ADC || own.mnemonic == OP_SBC)
            try_saturating(&search, i, own);
    }
    plan_clear(&search.probe);
    g_free(search.failed_before);
    return search.found;
}
