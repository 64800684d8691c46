/* A named part of a ca65 source, for a lesson to quote. */
#pragma once

/* The lines of the .proc, .macro, .struct, .scope or .enum of that name; or from that label to the
 * blank line that ends its paragraph. The comment above it comes too. NULL if there is no such
 * name. The caller frees it. */
char *listing_extract(const char *source, const char *name);
