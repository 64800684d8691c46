#include "engine/debug/effect.h"

#include "engine/cpu/disassemble.h"

#include <glib/gi18n-lib.h>

/* A row, with what the sentences about it share. */
typedef struct {
    const TraceRow *row;
    const Program *program;
    const Opcode *opcode;
    const char *place; /* the operand's name: in memory, or "A" */
    int operand;       /* its value before the instruction */
    int result;        /* and after it */
    bool carry_in, carry_out;
    GString *words;
} Effect;

G_GNUC_PRINTF(2, 3) static void say(const Effect *effect, const char *format, ...) {
    if (effect->words->len)
        g_string_append_c(effect->words, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(effect->words, format, arguments);
    va_end(arguments);
}

typedef struct {
    char text[10];
} Bits;

static Bits bits(int value) {
    Bits result = {"%"};
    for (int i = 0; i < 8; i++)
        result.text[1 + i] = value & (0x80 >> i) ? '1' : '0';
    return result;
}

static void say_if_zero(const Effect *effect) {
    if (effect->row->after.p & FLAG_Z)
        say(effect, _("That is zero, so Z is set."));
}

static void say_load(const Effect *effect, const char *name, int value) {
    if (effect->opcode->mode == MODE_IMMEDIATE)
        say(effect, _("%s gets the number %d."), name, value);
    else
        say(effect, _("%s gets %d from %s."), name, value, effect->place);
    say_if_zero(effect);
}

static void say_store(const Effect *effect, const char *name) {
    const TraceRow *row = effect->row;
    if (row->address >= 0x8000)
        say(effect, _("%s writes %d to %s, which is ROM and keeps its value."), name, row->value,
            effect->place);
    else if (row->address == 0x4014)
        say(effect, _("The 256 bytes from $%02X00 are copied to the sprite memory."), row->value);
    else if (row->address >= 0x2000 && row->address < 0x6000)
        say(effect, _("%s sends $%02X to %s."), name, row->value, effect->place);
    else
        say(effect, _("%s gets %d from %s. It held %d."), effect->place, row->value, name,
            row->old_value);
}

static void say_copy(const Effect *effect, const char *to, const char *from, int value) {
    say(effect, _("%s gets %d from %s."), to, value, from);
}

static void say_add(const Effect *effect) {
    int a = effect->row->before.a, sum = a + effect->operand + effect->carry_in;
    if (effect->carry_in)
        say(effect, _("%d + %d + 1 from the carry = %d."), a, effect->operand, sum);
    else
        say(effect, "%d + %d = %d.", a, effect->operand, sum);
    if (effect->carry_out)
        say(effect, _("That passes 255, so A wraps to %d and carry is set."), sum & 0xFF);
    else
        say(effect, _("That fits in A, so carry is clear."));
}

static void say_subtract(const Effect *effect) {
    int a = effect->row->before.a, result = effect->row->after.a;
    if (effect->carry_in && effect->carry_out)
        say(effect, _("%d − %d = %d with no borrow, so carry stays set."), a, effect->operand,
            result);
    else if (effect->carry_in)
        say(effect, _("%d − %d borrowed, so carry is clear. A wraps to %d."), a, effect->operand,
            result);
    else if (effect->carry_out)
        say(effect, _("Carry was clear, which takes 1 more: %d − %d − 1 = %d. Carry is now set."),
            a, effect->operand, result);
    else
        say(effect,
            _("Carry was clear, which takes 1 more: %d − %d − 1 borrowed, so carry stays clear. A wraps to %d."),
            a, effect->operand, result);
}

static void say_compare(const Effect *effect, const char *name, int value) {
    if (value == effect->operand)
        say(effect, _("%s is %d, equal to %d, so Z and carry are set."), name, value,
            effect->operand);
    else if (value > effect->operand)
        say(effect, _("%s is %d, more than %d, so carry is set and Z is clear."), name, value,
            effect->operand);
    else
        say(effect, _("%s is %d, less than %d, so carry and Z are clear."), name, value,
            effect->operand);
}

static void say_logic(const Effect *effect, const char *operation) {
    say(effect, _("%s %s %s leaves %s in A."), bits(effect->row->before.a).text, operation,
        bits(effect->operand).text, bits(effect->row->after.a).text);
    say(effect, effect->row->after.a ? _("That is not zero, so Z is clear.")
                                     : _("That is zero, so Z is set."));
}

static void say_bit(const Effect *effect) {
    say(effect, _("%s holds %s: N gets its bit 7, and V its bit 6."), effect->place,
        bits(effect->operand).text);
    say(effect, effect->row->after.p & FLAG_Z ? _("It shares no bit with A, so Z is set.")
                                              : _("It shares a bit with A, so Z is clear."));
}

static void say_shift(const Effect *effect, bool left, bool rotates) {
    say(effect, left ? _("%s shifts left, from %s to %s.") : _("%s shifts right, from %s to %s."),
        effect->place, bits(effect->operand).text, bits(effect->result).text);
    if (rotates)
        say(effect, _("The carry, %d, came in; the bit that fell out, %d, takes its place."),
            effect->carry_in, effect->carry_out);
    else
        say(effect, _("The bit that fell out, %d, is now the carry."), effect->carry_out);
}

static void say_count(const Effect *effect, const char *name, int from, int to) {
    if (ABS(from - to) != 1)
        say(effect, _("%s wraps from %d to %d."), name, from, to);
    else
        say(effect, to > from ? _("%s goes up from %d to %d.") : _("%s goes down from %d to %d."),
            name, from, to);
    say_if_zero(effect);
}

static char *target_name(const Effect *effect) {
    uint16_t target = effect->row->after.pc;
    g_autofree char *name = trace_label_name(effect->program, target);
    const ProgramRange *range = effect->program ? program_range_at(effect->program, target) : NULL;
    if (*name == '$' && range && range->address == target)
        return g_strdup_printf(_("line %d"), range->span.line);
    return g_steal_pointer(&name);
}

static void say_branch(const Effect *effect) {
    static const struct {
        uint8_t flag;
        const char *taken[2], *passed[2]; /* by whether the flag is set */
    } branches[] = {
        {FLAG_N,
         {N_("N is clear, so it branches to %s."), N_("N is set, so it branches to %s.")},
         {N_("N is clear, so it does not branch."), N_("N is set, so it does not branch.")}},
        {FLAG_V,
         {N_("V is clear, so it branches to %s."), N_("V is set, so it branches to %s.")},
         {N_("V is clear, so it does not branch."), N_("V is set, so it does not branch.")}},
        {FLAG_C,
         {N_("Carry is clear, so it branches to %s."), N_("Carry is set, so it branches to %s.")},
         {N_("Carry is clear, so it does not branch."),
          N_("Carry is set, so it does not branch.")}},
        {FLAG_Z,
         {N_("Z is clear, so it branches to %s."), N_("Z is set, so it branches to %s.")},
         {N_("Z is clear, so it does not branch."), N_("Z is set, so it does not branch.")}},
    };
    /* A branch's top two bits pick the flag, and the next is the value that it branches on. */
    uint8_t opcode = effect->row->bytes[0];
    bool set = effect->row->before.p & branches[opcode >> 6].flag;
    g_autofree char *target = target_name(effect);
    if (set == (bool)(opcode & 0x20))
        say(effect, _(branches[opcode >> 6].taken[set]), target);
    else
        say(effect, "%s", _(branches[opcode >> 6].passed[set]));
}

static void say_jump(const Effect *effect, const char *format) {
    g_autofree char *target = target_name(effect);
    say(effect, format, target);
}

/* The instructions that always do the same. */
static const char *fixed_words(Mnemonic mnemonic) {
    switch (mnemonic) {
    case OP_CLC: return _("Carry is now clear, so an ADC adds nothing extra.");
    case OP_SEC: return _("Carry is now set, so an SBC takes nothing extra.");
    case OP_CLI: return _("I is now clear, so IRQs get through.");
    case OP_SEI: return _("I is now set, so IRQs are ignored. NMIs still come.");
    case OP_CLD: return _("D is now clear. The NES has no decimal mode either way.");
    case OP_SED: return _("D is now set, but the NES has no decimal mode.");
    case OP_CLV: return _("V is now clear.");
    case OP_NOP: return _("Nothing changes but the time.");
    case OP_PHP: return _("The flags go onto the stack.");
    case OP_PLP: return _("The flags come back off the stack.");
    case OP_RTS: return _("It takes the return address off the stack, and goes back there.");
    case OP_RTI:
        return _("It takes the flags and the return address off the stack, and goes back.");
    case OP_BRK: return _("BRK interrupts the program. It is byte 0, so this may be data.");
    case OP_JAM: return _("This byte is no instruction. It stops the CPU until a reset.");
    default: return _("This is an unofficial instruction, so the CPU may be running data.");
    }
}

static void say_instruction(const Effect *effect) {
    const NesRegisters *before = &effect->row->before, *after = &effect->row->after;
    switch (effect->opcode->mnemonic) {
    case OP_LDA: say_load(effect, "A", after->a); break;
    case OP_LDX: say_load(effect, "X", after->x); break;
    case OP_LDY: say_load(effect, "Y", after->y); break;
    case OP_STA: say_store(effect, "A"); break;
    case OP_STX: say_store(effect, "X"); break;
    case OP_STY: say_store(effect, "Y"); break;
    case OP_TAX: say_copy(effect, "X", "A", after->x); break;
    case OP_TAY: say_copy(effect, "Y", "A", after->y); break;
    case OP_TXA: say_copy(effect, "A", "X", after->a); break;
    case OP_TYA: say_copy(effect, "A", "Y", after->a); break;
    case OP_TSX: say_copy(effect, "X", "S", after->x); break;
    case OP_TXS: say(effect, _("The stack now starts at $01%02X."), after->s); break;
    case OP_ADC: say_add(effect); break;
    case OP_SBC: say_subtract(effect); break;
    case OP_CMP: say_compare(effect, "A", before->a); break;
    case OP_CPX: say_compare(effect, "X", before->x); break;
    case OP_CPY: say_compare(effect, "Y", before->y); break;
    case OP_AND: say_logic(effect, "AND"); break;
    case OP_ORA: say_logic(effect, "OR"); break;
    case OP_EOR: say_logic(effect, "EOR"); break;
    case OP_BIT: say_bit(effect); break;
    case OP_ASL: say_shift(effect, true, false); break;
    case OP_LSR: say_shift(effect, false, false); break;
    case OP_ROL: say_shift(effect, true, true); break;
    case OP_ROR: say_shift(effect, false, true); break;
    case OP_INC:
    case OP_DEC: say_count(effect, effect->place, effect->operand, effect->result); break;
    case OP_INX:
    case OP_DEX: say_count(effect, "X", before->x, after->x); break;
    case OP_INY:
    case OP_DEY: say_count(effect, "Y", before->y, after->y); break;
    case OP_PHA: say(effect, _("%d goes from A onto the stack."), before->a); break;
    case OP_PLA: say(effect, _("%d comes off the stack into A."), after->a); break;
    case OP_JMP: say_jump(effect, _("It jumps to %s.")); break;
    case OP_JSR:
        say_jump(effect, _("It puts the return address on the stack, and calls %s."));
        break;
    default: say(effect, "%s", fixed_words(effect->opcode->mnemonic)); break;
    }
}

char *effect_words(const TraceRow *row, const Program *program) {
    const Opcode *opcode = &opcodes[row->bytes[0]];
    bool in_memory = row->reads || row->writes, immediate = opcode->mode == MODE_IMMEDIATE;
    g_autofree char *place = in_memory ? trace_address_name(program, row->address) : g_strdup("A");
    Effect effect = {
        .row = row,
        .program = program,
        .opcode = opcode,
        .place = place,
        .operand = in_memory   ? row->old_value
                   : immediate ? row->bytes[1]
                               : row->before.a,
        .result = in_memory ? row->value : row->after.a,
        .carry_in = row->before.p & FLAG_C,
        .carry_out = row->after.p & FLAG_C,
        .words = g_string_new(NULL),
    };
    if (row->kind == NES_STEP_NMI)
        say_jump(&effect,
                 _("Vertical blank began, so an NMI saves the CPU's place and enters %s."));
    else if (row->kind == NES_STEP_IRQ)
        say_jump(&effect, _("An IRQ saves the CPU's place and enters %s."));
    else if (row->kind == NES_STEP_JAMMED)
        say(&effect, "%s", fixed_words(OP_JAM));
    else if (opcode->mode == MODE_RELATIVE)
        say_branch(&effect);
    else
        say_instruction(&effect);
    return g_string_free(effect.words, FALSE);
}

static void list_change(GString *list, const char *name, int before, int after) {
    if (before != after)
        g_string_append_printf(list, "%s%s = %d", list->len ? ", " : "", name, after);
}

char *effect_changes(const TraceRow *row, const Program *program) {
    static const struct {
        const char *name;
        uint8_t bit;
    } flags[] = {{"C", FLAG_C}, {"Z", FLAG_Z}, {"N", FLAG_N}, {"V", FLAG_V}, {"I", FLAG_I}};
    GString *list = g_string_new(NULL);
    if (row->writes) {
        g_autofree char *name = trace_address_name(program, row->address);
        list_change(list, name, -1, row->value);
    }
    list_change(list, "A", row->before.a, row->after.a);
    list_change(list, "X", row->before.x, row->after.x);
    list_change(list, "Y", row->before.y, row->after.y);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        list_change(list, flags[i].name, !!(row->before.p & flags[i].bit),
                    !!(row->after.p & flags[i].bit));
    return g_string_free(list, FALSE);
}
