/* Who is who: the students of a class, by every id and name that they go by. */
#pragma once

#include "app/core/class/class.h"

typedef struct People People;

People *people_new(void);
void people_free(People *people);

/* Rows that share an id, a login or an address are one student. The row is lent. */
void people_enrol(People *people, const RosterRecord *row);

/* NULL when there is none. `*ambiguous` is set when that is because several have the name. */
Student *people_find(const People *people, const Sender *sender, bool *ambiguous);

/* The one student whose id or name starts or ends a file's name, as in "Ann Lee - lab 3"; or NULL.
 */
Student *people_find_within(const People *people, const char *name);

/* Whether the sender's id is the student's but its name is not, as when an id is mistyped. */
bool people_doubt(const People *people, const Student *student, const Sender *sender);

/* Adds one who is on no roster. The sender's strings are lent. */
Student *people_add(People *people, const Sender *sender);

/* When the roster's row with this id says that its student submitted, or 0. */
int64_t people_submitted_at(const People *people, const char *id);

/* Student, sorted by name. It belongs to `people`. */
GPtrArray *people_sort(People *people);
