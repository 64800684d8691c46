#include "app/core/packing.h"

#include "app/core/lab.h"
#include "content/pack.h"
#include "content/verify.h"

#include <glib/gi18n-lib.h>

bool packing_write(const Setup *setup, const Course *course, bool graded, const char *path,
                   Diagnostics *diagnostics, GError **error) {
    course_verify(course, NULL, diagnostics);
    g_autoptr(GBytes) pack =
        diagnostics_first_error(diagnostics) ? NULL : pack_write(course, graded, diagnostics);
    if (graded && !setup->course && !lab_get()->course)
        diagnostics_add(
            diagnostics, SEVERITY_WARNING, "public-solutions", (Span){0},
            _("the bundled course's solutions are public: every copy of Zero Page has them"));
    return pack && file_write_bytes(path, pack, error);
}
