/* Keeps a slow or broken desktop from holding up the start. */
#pragma once

/* Call first in main, before any thread. The user's own environment wins over what it sets. */
void desktop_prepare(void);
