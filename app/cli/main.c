/* zeropage-commands: every command. zeropage-cli starts it; see front.c. */
#include "app/cli/commands.h"
#include "engine/base/speller.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static const Command commands[] = {
    {"list", "", N_("List the lessons and their exercises"), command_list, N_("Learning")},
    {"start", "EXERCISE -o FILE", N_("Write an exercise's starter to a new file"), command_start},
    {"check", "EXERCISE FILE", N_("Grade an answer on every input, and record the attempt"),
     command_check},
    {"progress", "", N_("Show what has passed, and what comes next"), command_progress},
    {"game", "GAME", N_("Build a game with the routines that you have passed"), command_game},
    {"hand-in", "-o FILE", N_("Put your work in one file for your instructor"), command_hand_in},
    COMMAND_ASM,
    {"run", "ROM|FILE.s", N_("Run a ROM or a program on the console, with no window"), command_run},
    {"generate", "SOURCE -o DIR", N_("Make lessons and exercises from a routine that works"),
     command_generate, N_("Making a course")},
    {"course verify", "[DIR]", N_("Prove a course's solutions, starters, snippets and links"),
     command_course_verify},
    {"course export", "[DIR] -o SITE", N_("Write a course as a web site"), command_course_export},
    {"course pack", "[DIR] -o FILE", N_("Pack a course as one file for students"),
     command_course_pack},
    {"course messages", "[DIR] -o FILE", N_("Write a course's text for translators"),
     command_course_messages},
    {"class roster", "BOOK CSV", N_("Read a roster or an LMS export into a gradebook"),
     command_class_roster, N_("Grading a class")},
    {"class import", "BOOK PATH...", N_("Read hand-ins, LMS zips and folders, and grade them"),
     command_class_import},
    {"class assign", "BOOK FILE", N_("Say whose an imported file is, or what it answers"),
     command_class_assign},
    {"class regrade", "BOOK", N_("Grade everything again, and show whose marks moved"),
     command_class_regrade},
    {"class assignment", "BOOK [NAME]",
     N_("Set an assignment's exercises, due date and late policy"), command_class_assignment},
    {"class extend", "BOOK STUDENT ASSIGNMENT", N_("Give a student a later due date"),
     command_class_extend},
    {"class adjust", "BOOK STUDENT EXERCISE|ASSIGNMENT", N_("Adjust a mark, or comment on it"),
     command_class_adjust},
    {"class withdraw", "BOOK NUMBER", N_("Remove an adjustment, a comment or an extension"),
     command_class_withdraw},
    {"class report", "BOOK", N_("Show the marks, or write them as JSON, CSV or feedback pages"),
     command_class_report},
    {"class fill", "BOOK EXPORT.csv --exercise ID -o OUT.csv",
     N_("Fill the grade cells of your LMS export"), command_class_fill},
    {"class mistakes", "BOOK", N_("List what the class fails most"), command_class_mistakes},
    {"class similar", "BOOK", N_("List answers that are unusually alike"), command_class_similar},
    {"class gradescope", "--exercise ID -o ZIP", N_("Write a Gradescope autograder"),
     command_class_gradescope},
    {"class autograde", "DIR --exercise ID -o FILE",
     N_("Grade one student's folder as that autograder does"), command_class_autograde},
    {"profile list", "", N_("List the profiles of the data folder"), command_profile_list,
     N_("Running a lab")},
    {"profile export", "-o FILE", N_("Copy a profile's work to a file"), command_profile_export},
    {"profile merge", "FILE", N_("Add the work from another machine's profile"),
     command_profile_merge},
    {"profile recover", "", N_("Replace a damaged profile with its last good copy"),
     command_profile_recover},
    {"doctor", "", N_("Check this machine, and say what to mend"), command_doctor},
    {0},
};

static bool is_in_family(const Command *command, const char *family) {
    return g_str_has_prefix(command->name, family) && command->name[strlen(family)] == ' ';
}

/* The word itself if commands begin with it, such as "class"; or else NULL. */
static const char *family_of(const char *word) {
    for (const Command *command = commands; word && command->name; command++)
        if (is_in_family(command, word))
            return word;
    return NULL;
}

static void print_help(FILE *out, const char *family) {
    fputs(_("Usage: zeropage-cli COMMAND [OPTION]...\n"), out);
    for (const Command *command = commands; command->name; command++) {
        if (command->heading && !family)
            fprintf(out, "\n%s\n", _(command->heading));
        if (!family || is_in_family(command, family))
            fprintf(out, "  %-16s  %s\n", command->name, _(command->summary));
    }
    fputs(_("\n`zeropage-cli COMMAND --help` tells more.\n"), out);
}

static Status refuse(char **words, const char *family) {
    if (!words[family != NULL]) {
        print_help(stderr, family);
        return STATUS_TROUBLE;
    }
    if (*words[family != NULL] == '-')
        return cli_trouble(_("options come after the command; see `zeropage-cli --help`"));
    g_autofree char *typed = g_strjoin(" ", words[0], family ? words[1] : NULL, NULL);
    Speller speller = {typed};
    for (const Command *command = commands; command->name; command++)
        speller_offer(&speller, command->name);
    return speller.best
               ? cli_trouble(_("there is no command \"%s\"; did you mean %s?"), typed, speller.best)
               : cli_trouble(_("there is no command \"%s\"; see `zeropage-cli --help`"), typed);
}

/* How many of the arguments spell the command's name: all of its words, or none. */
static int match(const Command *command, char **arguments) {
    g_auto(GStrv) words = g_strsplit(command->name, " ", -1);
    int count = 0;
    for (; words[count]; count++)
        if (g_strcmp0(words[count], arguments[count]) != 0)
            return 0;
    return count;
}

static Status dispatch(int argc, char **argv) {
    for (const Command *command = commands; command->name; command++) {
        int words = match(command, argv + 1);
        if (words)
            return cli_run(command, argc - words, argv + words);
    }
    if (g_strcmp0(argv[1], "--version") == 0) {
        puts("zeropage-cli " ZEROPAGE_VERSION);
        return STATUS_SUCCESS;
    }
    const char *const asks_for_help[] = {"--help", "-h", "help", NULL};
    if (argc > 1 && g_strv_contains(asks_for_help, argv[argc - 1])) {
        print_help(stdout, family_of(argv[1]));
        return STATUS_SUCCESS;
    }
    return refuse(argv + 1, family_of(argv[1]));
}

int main(int argc, char **argv) {
    setup_language();
    /* Every file is local, and GIO's other back ends would wait for a D-Bus that may be absent. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    return dispatch(argc, argv);
}
