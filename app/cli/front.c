/* zeropage-cli. A Makefile runs `asm` again and again, and loading the other commands' libraries
 * takes longer than assembling 10,000 lines. So this program has only `asm`, and becomes
 * zeropage-commands for anything else. */
#include "app/cli/commands.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (g_strcmp0(argv[1], "asm") == 0) {
        setup_language();
        return cli_run(&(Command)COMMAND_ASM, argc - 1, argv + 1);
    }
    g_autofree char *commands = setup_installed_path("../libexec/zeropage-commands");
    execv(commands, argv);
    return cli_trouble("%s: %s", commands, g_strerror(errno));
}
