/* Signals that return nothing and have no default handler, which is all of ours. */
#pragma once

#include <glib-object.h>

/* The arguments after `name` are the types of the signal's own. */
#define signal_new(class, name, ...)                                                               \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,           \
                 G_TYPE_NONE, sizeof((GType[]){0, ##__VA_ARGS__}) / sizeof(GType) - 1,             \
                 ##__VA_ARGS__)

/* Calls `handler(self, the signal's arguments..., source)` for as long as `self` lives. */
#define signal_follow(source, name, handler, self)                                                 \
    g_signal_connect_object(source, name, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)
