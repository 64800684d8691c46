/* What the answers to one exercise show when they are seen together. Only the answer that counts
 * for each student is looked at. The results point into the class. */
#pragma once

#include "app/core/class/class.h"

/* A group that students fail, or a named mistake that they make. */
typedef struct {
    const char *exercise;
    bool is_mistake;
    char *title;   /* the group's, or the mistake's id */
    char *example; /* one student's failure, in sentences */
    int students, out_of;
} Stumble;

/* An array of Stumble, commonest first. */
GArray *class_stumbles(const Class *class, GError **error);

typedef struct {
    const char *exercise;
    const Student *first, *second;
    int percent; /* of their code beyond the starter that they share */
    int rare;    /* how many of the shared runs of instructions few others have */
} Likeness;

/* An array of Likeness, strongest first. It compares machine code, so names, comments and layout
 * hide nothing; an answer that does not assemble is left out. */
GArray *class_likenesses(const Class *class, GError **error);

/* The sentence that must go with any list of them. */
const char *likeness_caution(void);
