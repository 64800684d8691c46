/* The settings that a technician gives every user of a machine: zeropage/lab.ini in the first of
 * $XDG_CONFIG_DIRS that has it, which is /etc/xdg by default. docs/technician.md has the format. */
#pragma once

#include "engine/base/diagnostic.h"

typedef enum { SOLUTIONS_ON_REQUEST, SOLUTIONS_AFTER_PASS, SOLUTIONS_NEVER } SolutionPolicy;

/* A string is NULL where nothing sets it. */
typedef struct {
    char *path; /* of the file */
    char *course, *data_dir, *hand_in_dir, *language;
    SolutionPolicy solutions;
    bool shared_login; /* the window asks who is working each time that it starts */
    Diagnostics *diagnostics;
} Lab;

/* The file is read once, on the first call. */
const Lab *lab_get(void);
