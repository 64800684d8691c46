#include "app/gui/debug/registers.h"

#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"
#include "engine/cpu/opcodes.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *name, *meaning;
    uint8_t flag;
} parts[] = {
    {"A", N_("Accumulator")},
    {"X", N_("Index register X")},
    {"Y", N_("Index register Y")},
    {"S", N_("Stack pointer")},
    {"C", N_("Carry flag"), FLAG_C},
    {"Z", N_("Zero flag"), FLAG_Z},
    {"N", N_("Negative flag"), FLAG_N},
    {"V", N_("Overflow flag"), FLAG_V},
    {"I", N_("Interrupt-disable flag"), FLAG_I},
};

struct _ZpRegisters {
    GtkBox parent_instance;
    GtkLabel *chips[G_N_ELEMENTS(parts)];
};

G_DEFINE_FINAL_TYPE(ZpRegisters, zp_registers, GTK_TYPE_BOX)

static int value_of(NesRegisters registers, size_t part) {
    const uint8_t bytes[] = {registers.a, registers.x, registers.y, registers.s};
    return part < G_N_ELEMENTS(bytes) ? bytes[part] : (registers.p & parts[part].flag) != 0;
}

/* A change is told by the old value or an arrow as well as by colour. */
static char *chip_markup(size_t part, int now, int before) {
    if (parts[part].flag)
        return now == before ? g_strdup_printf("%s: <b>%d</b>", parts[part].name, now)
                             : g_strdup_printf("%s: %d→<b>%d</b>", parts[part].name, before, now);
    g_autofree char *under =
        now == before ? g_strdup_printf("$%02X", now) : g_strdup_printf(_("was %d"), before);
    return g_markup_printf_escaped("%s: <big><b>%d</b></big>\n<small>%s</small>", parts[part].name,
                                   now, under);
}

void zp_registers_show(ZpRegisters *self, const Debugger *debugger) {
    const TraceRow *last = view_last_row(debugger);
    NesRegisters registers = nes_registers(debugger_probe(debugger)->nes);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        GtkWidget *chip = GTK_WIDGET(self->chips[i]);
        int now = value_of(registers, i), before = last ? value_of(last->before, i) : now;
        g_autofree char *markup = chip_markup(i, now, before);
        g_autofree char *name =
            now == before ? g_strdup_printf(_("%s: %d"), _(parts[i].meaning), now)
                          : g_strdup_printf(_("%s: %d, was %d"), _(parts[i].meaning), now, before);
        g_autofree char *bits =
            variable_format(&(Variable){.width = 1, .display = DISPLAY_BINARY}, now);
        g_autofree char *tooltip = g_strdup_printf("%s\n$%02X  %s", name, now, bits);
        gtk_label_set_markup(self->chips[i], markup);
        widget_set_tip(chip, parts[i].flag ? name : tooltip);
        widget_set_name(chip, name);
        widget_set_style(chip, "changed", now != before);
    }
}

static void zp_registers_class_init(G_GNUC_UNUSED ZpRegistersClass *class) {
}

static void zp_registers_init(ZpRegisters *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    GtkBox *row = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (i == 0 || parts[i].flag == FLAG_C) {
            row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
            gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
        }
        self->chips[i] = g_object_new(GTK_TYPE_LABEL, "justify", GTK_JUSTIFY_CENTER, "css-classes",
                                      (const char *[]){"register", "numeric", NULL}, NULL);
        gtk_box_append(row, GTK_WIDGET(self->chips[i]));
    }
}
