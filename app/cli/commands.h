/* The commands, each in a file of its name. main.c lists them. */
#pragma once

#include "app/cli/cli.h"

Status command_list(Invocation *invocation);

Status command_start(Invocation *invocation);

Status command_check(Invocation *invocation);

Status command_progress(Invocation *invocation);

Status command_profile_list(Invocation *invocation);
Status command_profile_export(Invocation *invocation);
Status command_profile_merge(Invocation *invocation);
Status command_profile_recover(Invocation *invocation);

Status command_doctor(Invocation *invocation);

Status command_game(Invocation *invocation);

Status command_generate(Invocation *invocation);

Status command_course_verify(Invocation *invocation);
Status command_course_export(Invocation *invocation);
Status command_course_pack(Invocation *invocation);
Status command_course_messages(Invocation *invocation);

Status command_run(Invocation *invocation);

Status command_asm(Invocation *invocation);
#define COMMAND_ASM                                                                                \
    { "asm", "FILE... -o OUT", N_("Assemble and link, as ca65 and ld65 would"), command_asm }

Status command_hand_in(Invocation *invocation);

Status command_class_roster(Invocation *invocation);
Status command_class_import(Invocation *invocation);
Status command_class_assign(Invocation *invocation);
Status command_class_regrade(Invocation *invocation);
Status command_class_assignment(Invocation *invocation);
Status command_class_extend(Invocation *invocation);
Status command_class_adjust(Invocation *invocation);
Status command_class_withdraw(Invocation *invocation);
Status command_class_report(Invocation *invocation);
Status command_class_fill(Invocation *invocation);
Status command_class_mistakes(Invocation *invocation);
Status command_class_similar(Invocation *invocation);
Status command_class_gradescope(Invocation *invocation);
Status command_class_autograde(Invocation *invocation);
