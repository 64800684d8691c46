#include "app/cli/commands.h"
#include "app/core/doctor.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Status command_doctor(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 0, 0))
        return STATUS_TROUBLE;
    g_autoptr(Diagnostics) findings = diagnostics_new();
    doctor_examine(&invocation->setup, findings);
    for (guint i = 0; i < findings->len; i++) {
        const Diagnostic *finding = findings->pdata[i];
        static const char *const marks[] = {"✓", "!", "✗"};
        printf("%s ", marks[finding->severity]);
        if (finding->span.line)
            printf("%s:%d: ", finding->span.file, finding->span.line);
        puts(finding->message);
        if (finding->fix)
            printf("  %s\n", finding->fix);
    }
    bool ready = !diagnostics_first_error(findings);
    puts(ready ? _("This machine is ready.") : _("This machine is not ready."));
    return ready ? STATUS_SUCCESS : STATUS_WRONG;
}
