/* A course as a static web site, which works from a folder with no network and no script. */
#pragma once

#include "content/course.h"

/* Writes `folder`/index.html and a page for each lesson. A block that is wrong adds an error to
 * `diagnostics`, and is shown as text. Returns false when a file cannot be written. */
bool site_export(const Course *course, const char *folder, Diagnostics *diagnostics,
                 GError **error);
