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

Status command_course_verify(Invocation *invocation);
Status command_course_export(Invocation *invocation);
Status command_course_pack(Invocation *invocation);
Status command_course_messages(Invocation *invocation);

Status command_run(Invocation *invocation);

Status command_asm(Invocation *invocation);
