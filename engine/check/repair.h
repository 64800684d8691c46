/* Finds a mistake by experiment. Each instruction that a failing case ran suggests small repairs,
 * and one is believed when it mends the case's group, on a sample, and breaks no other case. */
#pragma once

#include "engine/check/inquest.h"

typedef struct {
    const char *id;    /* NULL when no repair worked */
    char *explanation; /* the caller frees it */
    uint16_t address;
} Diagnosis;

/* Changes the answer's code while it works, and puts it back. */
Diagnosis repair_diagnose(const Inquest *inquest);
