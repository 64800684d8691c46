#include "app/cli/cli.h"

#include <stdio.h>

void cli_print_json(JsonObject *object) {
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(root, FALSE);
    puts(text);
}
