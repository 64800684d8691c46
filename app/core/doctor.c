#include "app/core/doctor.h"

#include "app/core/lab.h"
#include "app/core/profiles.h"
#include "app/core/workspace.h"
#include "engine/base/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { LEAST_FREE_BYTES = 20 << 20 };

#define WELL(findings, id, ...) diagnostics_add(findings, SEVERITY_NOTE, id, (Span){0}, __VA_ARGS__)
#define AILING(findings, severity, id, remedy, ...)                                                \
    (diagnostics_add(findings, severity, id, (Span){0}, __VA_ARGS__)->fix = g_strdup(remedy))

static void examine_grader(const Course *course, Diagnostics *findings) {
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        if (!exercise->solution)
            continue;
        g_autoptr(GBytes) text = text_to_bytes(exercise->solution);
        g_autoptr(Verdict) verdict = exercise_grade(exercise, &(Answer){.text = text}, NULL);
        const char *lanes = instruction_set_available(LANES_AVX512) ? "AVX-512"
                            : instruction_set_available(LANES_AVX2) ? "AVX2"
                                                                    : _("portable");
        if (verdict->kind == VERDICT_PASS)
            WELL(findings, "grader", _("The grader works. Cores: %u. Instructions: %s."),
                 g_get_num_processors(), lanes);
        else
            AILING(findings, SEVERITY_ERROR, "grader", _("Run `zeropage-cli course verify`."),
                   _("The model solution of %s does not pass."), exercise->id);
        return;
    }
}

static void examine_course(const Setup *setup, Diagnostics *findings) {
    g_autoptr(Diagnostics) mistakes = diagnostics_new();
    g_autoptr(Course) course = workspace_load_course(setup, mistakes);
    if (!course) {
        diagnostics_append(findings, mistakes);
        AILING(findings, SEVERITY_ERROR, "course",
               _("Install it again, or mend the `course` line of lab.ini."),
               _("The course cannot be opened."));
        return;
    }
    WELL(findings, "course", _("The course \"%s\" opens. Lessons: %u."), course->title,
         course->lessons->len);
    examine_grader(course, findings);
}

/* Makes a real database there, since a network folder may take files but not locks. */
static bool try_saving(const char *folder, GError **error) {
    g_autofree char *name = g_strdup_printf(".doctor-%d.db", (int)getpid());
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Profile) profile = folder_make(folder, error) ? profile_open(path, "", error) : NULL;
    bool saved = profile && profile_set(profile, "doctor", "", error);
    g_remove(path);
    return saved;
}

static void examine_data_folder(const Setup *setup, Diagnostics *findings) {
    g_autofree char *folder = setup_data_folder(setup);
    const char *elsewhere = _("Set `data-dir` in lab.ini to a folder that students can write and "
                              "that is kept overnight.");
    g_autoptr(GError) error = NULL;
    if (!try_saving(folder, &error)) {
        AILING(findings, SEVERITY_ERROR, "data", elsewhere, _("Work cannot be saved: %s"),
               error->message);
        return;
    }
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autoptr(GFileInfo) disk = g_file_query_filesystem_info(file, "filesystem::*", NULL, NULL);
    const char *type = disk ? g_file_info_get_attribute_string(disk, "filesystem::type") : NULL;
    if (g_strcmp0(type, "tmpfs") == 0 || g_strcmp0(type, "ramfs") == 0)
        AILING(findings, SEVERITY_WARNING, "data", elsewhere,
               _("%s is in memory, so work is lost when the machine stops."), folder);
    else if (disk && g_file_info_has_attribute(disk, "filesystem::free") &&
             g_file_info_get_attribute_uint64(disk, "filesystem::free") < LEAST_FREE_BYTES)
        AILING(findings, SEVERITY_WARNING, "data", _("Free some space."),
               _("The disk of %s is nearly full."), folder);
    else
        WELL(findings, "data", _("Work is saved in %s."), folder);
}

static void examine_profiles(const Setup *setup, Diagnostics *findings) {
    g_auto(GStrv) names = profiles_list(setup);
    guint sound = 0;
    for (char **name = names; *name; name++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = setup_profile_path(&(Setup){setup->data_dir, *name}, &error);
        g_autoptr(GBytes) bytes = path ? database_snapshot(path, &error) : NULL;
        g_autoptr(Profile) profile = bytes ? profile_from_bytes(bytes, path, "", &error) : NULL;
        g_autofree char *quoted = g_shell_quote(*name);
        g_autofree char *remedy =
            g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED)
                ? g_strdup_printf(_("Run `zeropage-cli profile recover --profile %s`."), quoted)
                : NULL;
        if (profile)
            sound++;
        else
            AILING(findings, SEVERITY_ERROR, "profile", remedy, "%s", error->message);
    }
    WELL(findings, "profiles", _("Profiles in good order: %u."), sound);
}

static void examine_hand_in_folder(const char *folder, Diagnostics *findings) {
    const char *remedy = _("Give the folder the instructors' group and mode 3773.");
    GStatBuf status;
    if (g_access(folder, W_OK | X_OK) != 0 || g_stat(folder, &status) != 0)
        AILING(findings, SEVERITY_ERROR, "hand-in", remedy,
               _("Hand-ins cannot be written to %s: %s"), folder, g_strerror(errno));
    else if (status.st_mode & S_IWOTH && !(status.st_mode & S_ISVTX))
        AILING(findings, SEVERITY_WARNING, "hand-in", remedy,
               _("Students can delete each other's hand-ins in %s."), folder);
    else if (status.st_mode & S_IWOTH && !(status.st_mode & S_ISGID))
        AILING(findings, SEVERITY_WARNING, "hand-in", remedy,
               _("Instructors will not be able to read the hand-ins in %s."), folder);
    else
        WELL(findings, "hand-in", _("Hand-ins go to %s."), folder);
}

static void examine_lab(const Lab *lab, Diagnostics *findings) {
    if (!lab->path)
        WELL(findings, "lab", _("There is no zeropage/lab.ini in %s, so the defaults hold."),
             g_get_system_config_dirs()[0]);
    else
        WELL(findings, "lab", _("The lab's settings are in %s."), lab->path);

    if (lab->hand_in_dir)
        examine_hand_in_folder(lab->hand_in_dir, findings);

    if (!lab->language || g_str_has_prefix(lab->language, "en"))
        return;
    g_autofree char *name = g_strdup_printf("locale/%.2s/LC_MESSAGES/zeropage.mo", lab->language);
    g_autofree char *catalogue = setup_installed_path(name);
    if (!g_file_test(catalogue, G_FILE_TEST_EXISTS))
        AILING(findings, SEVERITY_WARNING, "language", _("Set `language` in lab.ini to en or es."),
               _("There is no translation for \"%s\", so the text will be English."),
               lab->language);
}

static void examine_desktop(Diagnostics *findings) {
    g_autofree char *window = g_find_program_in_path("zeropage");
    if (!window)
        AILING(findings, SEVERITY_WARNING, "window", _("Install the package zeropage."),
               _("The window's program, zeropage, is not on the PATH."));
    else if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
        AILING(findings, SEVERITY_WARNING, "window", _("Run this again from a student's desktop."),
               _("There is no display here, so the window cannot open."));
    else
        WELL(findings, "window", _("The window is installed, and there is a display."));
    if (!g_file_test("/dev/snd", G_FILE_TEST_IS_DIR))
        WELL(findings, "sound", _("There is no sound card, so games may be silent."));
}

/* A clock that is behind the program's own file would date hand-ins wrongly. */
static void examine_clock(Diagnostics *findings) {
    GStatBuf program;
    if (g_stat("/proc/self/exe", &program) == 0 && time(NULL) + 24 * 60 * 60 < program.st_mtime)
        AILING(findings, SEVERITY_WARNING, "clock", _("Set the date and time."),
               _("The clock says a day before this program was made."));
}

void doctor_examine(const Setup *setup, Diagnostics *findings) {
    const Lab *lab = lab_get();
    diagnostics_append(findings, lab->diagnostics);
    if (diagnostics_first_error(lab->diagnostics))
        return;
    examine_lab(lab, findings);
    examine_course(setup, findings);
    examine_data_folder(setup, findings);
    examine_profiles(setup, findings);
    examine_desktop(findings);
    examine_clock(findings);
}
