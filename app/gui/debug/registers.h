/* The CPU's registers and flags, with what the last instruction changed marked. */
#pragma once

#include "engine/debug/debugger.h"

#include <gtk/gtk.h>

#define ZP_TYPE_REGISTERS (zp_registers_get_type())
G_DECLARE_FINAL_TYPE(ZpRegisters, zp_registers, ZP, REGISTERS, GtkBox)

void zp_registers_show(ZpRegisters *self, const Debugger *debugger);
