/* CPU time of a build, against ca65 and ld65, taken by turns.
 *
 *     bench-assembler CLI COURSE            made-up programs of several sizes, and the course's
 * games bench-assembler CLI CONFIG SOURCE...  any project */
#include "content/course.h"
#include "content/files.h"
#include "content/game.h"
#include "engine/asm/asm.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>

enum { ROUNDS = 7, GAME_ROUNDS = 100, LINES_A_ROUTINE = 25, ROUTINES_A_BANK = 200 };

/* Of this process, or of its children that have ended. */
static double cpu_milliseconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static double time_command(GStrvBuilder *words) {
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autofree char *errors = NULL;
    int status = 1;
    double start = cpu_milliseconds(RUSAGE_CHILDREN);
    g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                 NULL, NULL, &errors, &status, NULL);
    if (status != 0)
        g_error("%s failed: %s", arguments[0], errors);
    return cpu_milliseconds(RUSAGE_CHILDREN) - start;
}

typedef struct {
    const char *cli, *scratch, *config;
    char **sources;
    const char *const *include_dirs;
} Project;

static void add_include_dirs(GStrvBuilder *words, const Project *project) {
    for (const char *const *folder = project->include_dirs; folder && *folder; folder++)
        g_strv_builder_add_many(words, "-I", *folder, NULL);
}

static double time_peer(const Project *project, const char *output) {
    g_autoptr(GStrvBuilder) link = g_strv_builder_new();
    g_strv_builder_add_many(link, "ld65", "-C", project->config, "-o", output, NULL);
    double time = 0;
    for (int i = 0; project->sources[i]; i++) {
        g_autofree char *object = g_strdup_printf("%s/%d.o", project->scratch, i);
        g_autoptr(GStrvBuilder) words = g_strv_builder_new();
        g_strv_builder_add_many(words, "ca65", project->sources[i], "-o", object, NULL);
        add_include_dirs(words, project);
        time += time_command(words);
        g_strv_builder_add(link, object);
    }
    return time + time_command(link);
}

static double time_cli(const Project *project, const char *output) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, project->cli, "asm", "-C", project->config, "-o", output, NULL);
    add_include_dirs(words, project);
    g_strv_builder_addv(words, (const char **)project->sources);
    return time_command(words);
}

static double time_library(const Project *project, const char *expected) {
    g_autoptr(GBytes) theirs = file_read(expected, NULL);
    g_autofree AsmSource *sources = g_new0(AsmSource, g_strv_length(project->sources) + 1);
    for (int i = 0; project->sources[i]; i++)
        sources[i].path = project->sources[i];
    g_autoptr(Files) files = files_new_unconfined();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    double start = cpu_milliseconds(RUSAGE_SELF);
    Program *program = asm_build(&(AsmOptions){sources, files_reader(files), project->config,
                                               .include_dirs = project->include_dirs},
                                 diagnostics);
    if (!program || !g_bytes_equal(program->output, theirs))
        g_error("not ca65's bytes: %s", diagnostics_format(diagnostics));
    program_unref(program);
    return cpu_milliseconds(RUSAGE_SELF) - start;
}

static void race(const char *title, const Project *project) {
    g_autofree char *output = g_build_filename(project->scratch, "out.bin", NULL);
    double peer = G_MAXDOUBLE, library = G_MAXDOUBLE, cli = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS && (round < 2 || peer < 500); round++) {
        double times[] = {time_peer(project, output), 0, 0};
        times[1] = time_library(project, output);
        times[2] = time_cli(project, output);
        peer = MIN(peer, times[0]);
        library = MIN(library, times[1]);
        cli = MIN(cli, times[2]);
    }
    printf("%-16s ca65+ld65 %8.2f ms   library %7.2f ms (%5.1fx)   command %7.2f ms (%5.1fx)\n",
           title, peer, library, peer / library, cli, peer / cli);
}

static void append_routine(GString *out, int number) {
    if (number % ROUTINES_A_BANK == 0)
        g_string_append_printf(out, ".segment \"BANK%d\"\n", number / ROUTINES_A_BANK);
    g_string_append_printf(
        out,
        "; Moves actor %1$d, and stops it at the edge.\n"
        "LIMIT_%1$d = %2$d\n"
        ".proc routine_%1$d\n"
        "        ldx #0\n"
        "@next:  lda table_%1$d,x        ; the step for this frame\n"
        "        clc\n        adc position\n        cmp #::LIMIT_%1$d\n        bcc :+\n"
        "        lda #LIMIT_%1$d - 1\n"
        ":       sta position\n        sta (pointer),y\n"
        "        point table_%1$d + 2\n"
        "        inx\n        cpx #8\n        bne @next\n"
        "        lda #%%00001111           ; keep the low bits\n"
        "        and position+1\n        sta $2007\n        jsr routine_%3$d\n        rts\n"
        ".endproc\n\n"
        "table_%1$d:\n        .byte $01, $02, $04, $08, 16, 32, 64, %2$d\n",
        number, number % 200 + 1, number / 2);
}

static void race_made_up(Project project, int lines) {
    g_autoptr(GString) source =
        g_string_new(".zeropage\nposition: .res 2\npointer: .res 2\n.macro point address\n"
                     "lda #<(address)\nsta pointer\nlda #>(address)\nsta pointer+1\n.endmacro\n");
    g_autoptr(GString) config = g_string_new(
        "MEMORY { ZP: start 0 size 256 file \"\"; } SEGMENTS { ZEROPAGE: load ZP type zp; }\n");
    for (int i = 0; i < lines / LINES_A_ROUTINE; i++) {
        append_routine(source, i);
        if (i % ROUTINES_A_BANK == 0)
            g_string_append_printf(config,
                                   "MEMORY { M%1$d: start $8000 size $4000 fill yes; }"
                                   "SEGMENTS { BANK%1$d: load M%1$d type ro; }\n",
                                   i / ROUTINES_A_BANK);
    }
    g_autofree char *source_path = g_build_filename(project.scratch, "main.s", NULL);
    g_autofree char *config_path = g_build_filename(project.scratch, "main.cfg", NULL);
    g_file_set_contents(source_path, source->str, -1, NULL);
    g_file_set_contents(config_path, config->str, -1, NULL);
    project.config = config_path;
    project.sources = (char *[]){source_path, NULL};
    g_autofree char *title = g_strdup_printf("%d lines", lines);
    race(title, &project);
}

static void race_games(Project project, const char *folder) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = course_load(folder, diagnostics);
    if (!course)
        g_error("%s", diagnostics_format(diagnostics));
    g_autofree char *include = g_build_filename(folder, "include", NULL);
    g_autofree char *exercises = g_build_filename(folder, "exercises", NULL);
    project.include_dirs = (const char *[]){include, exercises, NULL};
    for (guint i = 0; i < course->games->len; i++) {
        const Game *game = course->games->pdata[i];
        project.config = game->config;
        project.sources = game->sources;
        race(game->id, &project);
        double start = cpu_milliseconds(RUSAGE_SELF);
        for (int round = 0; round < GAME_ROUNDS; round++)
            program_unref(game_build(game, NULL, diagnostics));
        printf("%-16s as Play builds it %.2f ms\n", game->id,
               (cpu_milliseconds(RUSAGE_SELF) - start) / GAME_ROUNDS);
    }
}

int main(int argc, char **argv) {
    g_assert(argc >= 3);
    g_autofree char *scratch = g_dir_make_tmp("zeropage-XXXXXX", NULL);
    Project project = {argv[1], scratch, argv[2], argv + 3};
    if (argc > 3) {
        race("project", &project);
    } else {
        race_games(project, argv[2]);
        for (int lines = 1000; lines <= 100000; lines *= 10)
            race_made_up(project, lines);
    }
    g_auto(GStrv) names = folder_list(scratch);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(scratch, *name, NULL);
        g_remove(path);
    }
    return g_rmdir(scratch) != 0;
}
