/* The whole class's marks, for scripts and spreadsheets. docs/instructor.md has the fields. */
#pragma once

#include "app/core/class/class.h"

#include <json-glib/json-glib.h>

/* The assignments' names and then the exercises' ids. The caller frees the array alone. */
GPtrArray *class_targets(const Class *class);

/* The caller unrefs or frees these. */
JsonObject *class_json(const Class *class);
char *class_csv(const Class *class);

/* A line for each thing that makes the marks incomplete or out of date; "" for none. */
char *class_warnings(const Class *class);

/* Sets points to two decimals, and as an integer where they are whole. */
void json_set_points(JsonObject *object, const char *name, double points);

/* Appends an empty object to the array that is the member `name`, which must be there. */
JsonObject *json_append_object(JsonObject *object, const char *name);

/* The text of a file that holds the object. */
GBytes *json_object_bytes(JsonObject *object);
