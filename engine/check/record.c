#include "engine/check/record.h"

#include <glib/gi18n-lib.h>

/* Marks what ran, and all that jumps and branches lead to from there. */
static void mark_reachable(const Subject *subject, const uint8_t *seen, bool *reachable) {
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint16_t));
    for (int address = PROGRAM_ROM_START; address < ADDRESSES; address++)
        if (seen[address])
            g_array_append_vals(pending, &(uint16_t){address}, 1);
    for (guint i = 0; i < pending->len; i++) {
        uint16_t address = g_array_index(pending, uint16_t, i);
        const Instruction *instruction = &subject->code[address];
        if (reachable[address] || !instruction->cycles)
            continue;
        reachable[address] = true;
        if (instruction_jumps(instruction))
            g_array_append_val(pending, instruction->operand);
        if (instruction_goes_on(instruction))
            g_array_append_val(pending, instruction->next);
    }
}

void record_coverage(Verdict *verdict, const Subject *subject, const uint8_t *seen) {
    g_autofree bool *reachable = g_new0(bool, ADDRESSES);
    mark_reachable(subject, seen, reachable);
    int unrun_up_to = 0;
    for (int address = PROGRAM_ROM_START; address < ADDRESSES; address++) {
        if (!reachable[address])
            continue;
        const Instruction *instruction = &subject->code[address];
        CoverageGap gap = {GAP_NEVER_RUN, address, subject_span(subject, address)};
        int ways = !!(seen[address] & SEEN_TAKEN) + !!(seen[address] & SEEN_NOT_TAKEN);
        verdict->branch_ways += instruction->mode == MODE_RELATIVE ? 2 : 0;
        verdict->branch_ways_run += ways;
        if (ways == 1)
            gap.kind = seen[address] & SEEN_TAKEN ? GAP_ALWAYS_TAKEN : GAP_NEVER_TAKEN;
        if (ways == 1 || (!seen[address] && address != unrun_up_to))
            g_array_append_val(verdict->gaps, gap);
        if (!seen[address])
            unrun_up_to = instruction->next;
    }
}

static char *hash_source(const CheckRequest *request, AsmSource source) {
    g_autoptr(GBytes) text = NULL;
    if (source.text)
        text = g_bytes_ref(source.text);
    else if (source.path && request->reader.read)
        text = request->reader.read(request->reader.data, source.path, NULL, NULL);
    return text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : NULL;
}

static void record_domain(Verdict *verdict, const Contract *contract) {
    for (const Model *model = contract->models; model < contract->models + contract->model_count;
         model++) {
        if (model->include->len) {
            g_auto(GStrv) lines = g_strsplit(model->include->str, "\n", -1);
            g_clear_pointer(&lines[g_strv_length(lines) - 1], g_free);
            g_autofree char *list = g_strjoinv(", ", lines);
            g_ptr_array_add(verdict->domain, g_strdup_printf("[%s] %s", model->name, list));
        }
        for (int i = 0; i < contract->input_count; i++) {
            g_autofree char *values = input_format(&model->inputs[i]);
            g_ptr_array_add(verdict->domain,
                            g_strdup_printf("%s = %s", model->inputs[i].variable->name, values));
        }
    }
}

G_GNUC_PRINTF(2, 3) static void say(GPtrArray *sentences, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(sentences, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void record_rules(GPtrArray *checked, const Contract *contract) {
    g_autoptr(GString) outputs = g_string_new(NULL), kept = g_string_new(NULL);
    for (int i = 0; i < contract->output_count; i++)
        g_string_append_printf(outputs, "%s%s", i ? ", " : "", contract->outputs[i]->name);
    for (Place place = PLACE_A; place <= PLACE_V; place++)
        if (contract->keeps >> place & 1)
            g_string_append_printf(kept, "%s%s", kept->len ? ", " : "", place_name(place));
    for (int i = 0; i < contract->variable_count; i++) {
        const Variable *variable = &contract->variables[i];
        if (variable->place == PLACE_MEMORY && !variable->is_output &&
            !(contract->changes >> i & 1))
            g_string_append_printf(kept, "%s%s", kept->len ? ", " : "", variable->name);
    }
    say(checked,
        contract->needs_solution ? _("These outputs agree with the exercise's solution: %s.")
                                 : _("These outputs agree with the contract's formulas: %s."),
        outputs->str);
    if (kept->len)
        say(checked, _("These come back unchanged: %s."), kept->str);
    say(checked, _("The stack is balanced, and at most %d bytes of it are used."),
        contract->stack_limit);
    say(checked, _("The routine returns within %d cycles."), contract->cycle_limit);
    say(checked, _("It writes only to its outputs, its own variables and its stack."));
    say(checked, _("It never runs BRK, an unofficial opcode or data."));
}

void record_audit(Verdict *verdict, const CheckRequest *request, bool entry_state_settled) {
    const Contract *contract = request->contract;
    verdict->source_hash = hash_source(request, request->answer);
    verdict->contract_hash = g_strdup(contract->hash);
    if (contract->needs_solution)
        verdict->solution_hash = hash_source(request, request->solution);
    record_domain(verdict, contract);
    if (diagnostics_first_error(verdict->diagnostics)) {
        say(verdict->unchecked, _("Nothing was run, because of the error."));
        return;
    }
    if (contract_has_cases(contract)) {
        record_rules(verdict->checked, contract);
        if (entry_state_settled)
            say(verdict->checked,
                _("No register, flag or byte of memory that is unset on entry changes the result."));
        else
            say(verdict->unchecked,
                _("The routine uses values that are unset on entry, and not all of their combinations were tried."));
        if (verdict->stopped_early)
            say(verdict->unchecked,
                _("Most cases were not run, because the routine does not return in time."));
        else if (!verdict->exhaustive)
            say(verdict->unchecked,
                _("The inputs were sampled: there are too many to run them all."));
        say(verdict->unchecked,
            _("Interrupts during the call, and inputs outside the domain, were not tried."));
    }
    if (contract->needs_solution)
        say(verdict->unchecked,
            _("The solution is the oracle, so a fault that both share would go unseen."));
    if (contract->scenarios)
        say(verdict->unchecked, _("Scenarios try only the runs that they script."));
    g_auto(GStrv) lines = g_strsplit(contract->unchecked, "\n", -1);
    for (char **line = lines; *line; line++)
        say(verdict->unchecked, "%s", *line);
}
