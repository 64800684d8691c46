#include "content/course.h"
#include "content/hunt.h"
#include "content/quiz.h"
#include "engine/base/text.h"

/* A request for a code exercise, with what it points to. */
typedef struct {
    CheckRequest request;
    Files *files;
    char *solution_path;
    const char *include_dirs[3];
} Grading;

static void grading_clear(Grading *grading) {
    files_free(grading->files);
    g_free(grading->solution_path);
    g_bytes_unref(grading->request.solution.text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grading, grading_clear)

bool exercise_withholds(const char *name) {
    return g_ascii_strcasecmp(name, "solution.s") == 0 ||
           g_ascii_strncasecmp(name, "wrong-", strlen("wrong-")) == 0;
}

static void grading_init(Grading *grading, const Exercise *exercise, const Answer *answer,
                         const CheckRequest *options) {
    const Course *course = exercise->lesson->course;
    *grading = (Grading){
        .request = options ? *options : (CheckRequest){0},
        .files = files_new_over(answer->files),
        .solution_path = g_build_filename(exercise->folder, "solution.s", NULL),
        .include_dirs = {exercise->folder, course->include_folder},
    };
    files_allow(grading->files, exercise->folder);
    files_allow(grading->files, course->include_folder);
    g_auto(GStrv) names = folder_list(exercise->folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(exercise->folder, *name, NULL);
        if (exercise_withholds(*name))
            files_put(grading->files, path, NULL);
    }
    CheckRequest *request = &grading->request;
    request->contract = exercise->contract;
    request->answer = (AsmSource){answer->path ? answer->path : ANSWER_PATH, answer->text};
    request->solution = (AsmSource){grading->solution_path,
                                    exercise->solution ? text_to_bytes(exercise->solution) : NULL};
    request->reader = files_reader(grading->files);
    request->include_dirs = grading->include_dirs;
}

Verdict *exercise_grade(const Exercise *exercise, const Answer *answer,
                        const CheckRequest *options) {
    if (exercise_is_code(exercise)) {
        g_auto(Grading) grading;
        grading_init(&grading, exercise, answer, options);
        return check_answer(&grading.request);
    }
    g_autofree char *text = text_from_bytes(answer->text);
    const char *path = answer->path ? answer->path : ANSWER_PATH;
    Verdict *verdict = verdict_new();
    if (exercise->quiz)
        quiz_grade(exercise, text, verdict);
    else
        hunt_grade(exercise->hunt, text, path, verdict);
    for (guint i = 0; i < verdict->groups->len; i++) {
        GroupResult *group = verdict->groups->pdata[i];
        verdict->cases += group->cases = 1;
        verdict->failed += group->failed = !group->passed;
    }
    verdict->exhaustive = true;
    verdict->source_hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, answer->text);
    verdict->contract_hash = g_strdup(exercise->hash);
    verdict_settle(verdict);
    return verdict;
}

Trial *exercise_try(const Exercise *exercise, const Answer *answer, const Case *which,
                    Diagnostics *diagnostics) {
    g_auto(Grading) grading;
    grading_init(&grading, exercise, answer, NULL);
    return check_case(&grading.request, which, diagnostics);
}

Debugger *exercise_replay(const Exercise *exercise, const Answer *answer, const char *scenario,
                          int run, Counterexample **failure, Diagnostics *diagnostics) {
    g_auto(Grading) grading;
    grading_init(&grading, exercise, answer, NULL);
    return debugger_new_scenario(contract_scenarios(exercise->contract), &grading.request, scenario,
                                 run, failure, diagnostics);
}

Program *exercise_assemble(const Exercise *exercise, const Answer *answer,
                           Diagnostics *diagnostics) {
    g_auto(Grading) grading;
    grading_init(&grading, exercise, answer, NULL);
    AsmOptions options = {
        .sources = (AsmSource[]){grading.request.answer, {0}},
        .reader = grading.request.reader,
        .include_dirs = grading.include_dirs,
    };
    return asm_build(&options, diagnostics);
}
