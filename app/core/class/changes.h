/* What an instructor changes by hand, from the text that they typed. Each call checks it all before
 * it writes anything. NULL and "" both leave a thing out. */
#pragma once

#include "app/core/class/class.h"
#include "app/core/class/roster.h"

/* Refuses a list in which an id of the book's is someone else's, as when an LMS's numbers and a
 * school's overlap. The second also adds it. */
bool class_check_roster(const Class *class, const Roster *roster, GError **error);
bool class_add_roster(Class *class, const Roster *roster, GError **error);

/* Reads exercises such as "move-player" or "move-player=40", into an array of AssignmentPart. */
GArray *parts_parse(const Course *course, const char *const *exercises, GError **error);

bool parts_have(const GArray *parts, const char *exercise);

/* Such exercises from one line, where spaces part them, with or without commas. */
GStrv parts_split(const char *text);

/* Here NULL keeps what an assignment of that name has, and "" clears it. */
bool class_set_assignment(Class *class, const char *name, const char *const *exercises,
                          const char *due, const char *late_percent, GError **error);
bool class_remove_assignment(Class *class, const char *name, GError **error);

/* An adjustment with `points`, an extension with `due`, or else a comment. */
bool class_add_remark(Class *class, const char *who, const char *target, const char *points,
                      const char *due, const char *reason, GError **error);

/* The one file whose path is `name` or ends with it, or whose number it is. */
const FileRecord *class_find_file(const Class *class, const char *name, GError **error);

/* Whether the file is one source, for which an exercise can be named. */
bool class_file_is_source(const Class *class, const FileRecord *file);

/* Says whose a file is, what it answers, or when it came. Grade the class afterwards. */
bool class_assign(Class *class, const FileRecord *file, const char *who, const char *exercise,
                  const char *handed_at, GError **error);
