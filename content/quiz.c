#include "content/quiz.h"

#include "content/loader.h"
#include "content/snippet.h"
#include "engine/asm/formula.h"

#include <glib/gi18n-lib.h>

static void choice_free(void *data) {
    Choice *choice = data;
    g_free(choice->text);
    g_free(choice->why);
    g_free(choice);
}

static void question_free(void *data) {
    Question *question = data;
    g_free(question->id);
    g_free(question->ask);
    g_free(question->code);
    g_ptr_array_unref(question->choices);
    g_free(question->value);
    g_strfreev(question->hints);
    g_free(question->code_path);
    g_free(question);
}

void quiz_free(Quiz *quiz) {
    g_ptr_array_unref(quiz->questions);
    g_free(quiz);
}

/* Returns how many of the choices are right. */
static int read_choices(Question *question, IniSection *section) {
    Choice *choice = NULL;
    int right = 0;
    for (guint i = 0; i < section->entries->len; i++) {
        IniEntry *entry = section->entries->pdata[i];
        if (g_str_equal(entry->key, "right") || g_str_equal(entry->key, "wrong")) {
            choice = g_new(Choice, 1);
            *choice = (Choice){g_strdup(entry->value), g_strdup(""), *entry->key == 'r'};
            g_ptr_array_add(question->choices, choice);
            right += choice->right;
            entry->used = true;
        } else if (g_str_equal(entry->key, "why") && choice && !*choice->why) {
            g_free(choice->why);
            choice->why = g_strdup(entry->value);
            entry->used = true;
        }
    }
    return right;
}

static Question *read_question(const Exercise *exercise, IniSection *section,
                               Diagnostics *diagnostics) {
    loader_check_id(section->name, section->span, diagnostics);
    Question *question = g_new(Question, 1);
    *question = (Question){
        .id = g_strdup(section->name),
        .ask = g_strdup(ini_section_require(section, "ask", diagnostics)),
        .choices = g_ptr_array_new_with_free_func(choice_free),
        .points = loader_number(section, "points", 1, 1000, 1, diagnostics),
        .value = g_strdup(ini_section_value(section, "value", NULL)),
        .hints = loader_list(section, "hint"),
    };
    const IniEntry *code = ini_section_entry(section, "code");
    if (code) {
        question->code_path = g_build_filename(exercise->folder, code->value, NULL);
        question->code = loader_text(exercise->lesson->course, exercise->folder, code->value,
                                     code->span, diagnostics);
    }
    int right = read_choices(question, section);
    guint choices = question->choices->len;
    if (question->value ? !code || choices : right != 1 || choices < 2 || choices > 26)
        diagnostics_add(
            diagnostics, SEVERITY_ERROR, "bad-question", section->span,
            _("a question has either one `right` and 1 to 25 `wrong` choices, or `code` "
              "and a `value`"));
    return question;
}

Quiz *quiz_load(Exercise *exercise, IniFile *file, Diagnostics *diagnostics) {
    Quiz *quiz = g_new(Quiz, 1);
    quiz->questions = g_ptr_array_new_with_free_func(question_free);
    loader_section(file, "question", diagnostics);
    guint cursor = 0;
    for (IniSection *section; (section = ini_file_next(file, "question", &cursor));) {
        Question *question = read_question(exercise, section, diagnostics);
        g_ptr_array_add(quiz->questions, question);
        exercise->max_score += question->points;
    }
    return quiz;
}

char *quiz_reply(const char *answer, const Question *question) {
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, ";")] = '\0';
        g_auto(GStrv) sides = g_strsplit_set(*line, "=:", 2);
        if (sides[0] && sides[1] && !g_ascii_strcasecmp(g_strstrip(sides[0]), question->id))
            return g_strdup(g_strstrip(sides[1]));
    }
    return g_strdup("");
}

char *quiz_answer(const Quiz *quiz, const char *const *replies) {
    GString *answer = g_string_new(NULL);
    for (guint i = 0; i < quiz->questions->len; i++) {
        const Question *question = quiz->questions->pdata[i];
        g_string_append_printf(answer, "%s = %s\n", question->id, replies[i]);
    }
    return g_string_free(answer, FALSE);
}

static void append_comment(GString *sheet, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(sheet, ";%s%s\n", **line ? " " : "", *line);
}

char *quiz_sheet(const Quiz *quiz) {
    GString *sheet = g_string_new(NULL);
    for (guint i = 0; i < quiz->questions->len; i++) {
        const Question *question = quiz->questions->pdata[i];
        append_comment(sheet, question->ask);
        if (question->code)
            append_comment(sheet, question->code);
        for (guint j = 0; j < question->choices->len; j++) {
            const Choice *choice = question->choices->pdata[j];
            g_autofree char *text = g_strdup_printf("  %c) %s", 'a' + j, choice->text);
            append_comment(sheet, text);
        }
        g_string_append_printf(sheet, "%s = \n\n", question->id);
    }
    return g_string_free(sheet, FALSE);
}

bool question_value(const Exercise *exercise, const Question *question, int64_t *value,
                    Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Snippet) snippet = snippet_run(exercise->lesson->course, question->code, found);
    bool known = !diagnostics_first_error(found) &&
                 snippet_evaluate(snippet, question->value, (Span){SNIPPET_PATH}, value, found);
    snippet_relocate(found, (Span){question->code_path});
    if (!known)
        diagnostics_append(diagnostics, found);
    return known;
}

/* These two give the reason that a reply is wrong, or NULL. */
static char *judge_choice(const Question *question, const char *reply) {
    guint index = g_ascii_tolower(*reply) - 'a';
    if (index >= question->choices->len || reply[1 + strspn(reply + 1, ").")])
        return g_strdup_printf(_("\"%s\" is not one of the letters a to %c."), reply,
                               'a' + question->choices->len - 1);
    const Choice *choice = question->choices->pdata[index];
    return choice->right ? NULL : g_strdup(*choice->why ? choice->why : _("That is not it."));
}

static char *judge_number(int64_t wanted, const char *reply) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Formula) formula = formula_parse(reply, FORMULA_PLAIN, (Span){0}, ignored);
    int64_t given;
    if (!formula || !formula_evaluate(formula, NULL, NULL, &given))
        return g_strdup_printf(_("\"%s\" is not a number. Write one as 12, $0C or %%1100."), reply);
    int64_t range = wanted > UINT8_MAX ? 0x10000 : 0x100;
    bool same_signed = given >= -range / 2 && given < 0 && given + range == wanted;
    return given == wanted || same_signed ? NULL : g_strdup_printf(_("It is not %s."), reply);
}

void quiz_grade(const Exercise *exercise, const char *answer, Verdict *verdict) {
    for (guint i = 0; i < exercise->quiz->questions->len; i++) {
        const Question *question = exercise->quiz->questions->pdata[i];
        g_autofree char *title = g_strdup_printf(_("Question %u"), i + 1);
        GroupResult *group = verdict_add_group(verdict, question->id, title, question->points);
        g_autofree char *reply = quiz_reply(answer, question);
        int64_t wanted = 0;
        if (question->value && !question_value(exercise, question, &wanted, verdict->diagnostics))
            continue;
        char *reason = !*reply           ? g_strdup(_("There is no answer yet."))
                       : question->value ? judge_number(wanted, reply)
                                         : judge_choice(question, reply);
        group->passed = !reason;
        if (!reason)
            continue;
        group->counterexample = counterexample_new(*reply ? "wrong-reply" : "no-reply", reason);
        for (char **hint = question->hints; *hint; hint++)
            g_ptr_array_add(group->hints, g_strdup(*hint));
    }
}
