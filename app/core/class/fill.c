#include "app/core/class/fill.h"

#include "app/core/class/changes.h"
#include "app/core/class/feedback.h"

#include <glib/gi18n-lib.h>

static const char grade_titles[] =
    "grade calificacion bewertung note nota valutazione cijfer betyg karakter ocena mark score";

typedef struct {
    const Class *class;
    const Roster *export;
    const FillOptions *options;
    GString *notes;
    int column, comment_column;
    char decimal_mark;
    GArray *edits;
    GStringChunk *strings;
    GHashTable *listed; /* the Students who have a row */
    int filled;
} Fill;

static const char *title_of(const Roster *export, int column) {
    return sheet_text(export->sheet, export->header, column);
}

static int width_of(const Roster *export) {
    return (int)sheet_row(export->sheet, export->header)->count;
}

/* Canvas ends an assignment's title with its id in brackets. Returns where that starts, or NULL. */
static const char *canvas_id(const char *title) {
    return g_regex_match_simple("\\(\\d+\\)$", title, 0, 0) ? strrchr(title, '(') : NULL;
}

static bool takes_marks(const Roster *export, int column) {
    if (export->kind == ROSTER_CANVAS)
        return canvas_id(title_of(export, column));
    int grade = roster_column(export->sheet, export->header, grade_titles);
    return grade < 0 ? *title_of(export, column) : column == grade;
}

GStrv fill_columns(const Roster *export) {
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    for (int i = 0; i < width_of(export); i++)
        if (takes_marks(export, i))
            g_strv_builder_add(titles, title_of(export, i));
    return g_strv_builder_end(titles);
}

/* The words of a title, each with a space on both sides, so that "lab 1" is not in "lab 17". */
static char *spaced_words(const char *title, size_t length) {
    g_autofree char *part = g_strndup(title, length);
    g_auto(GStrv) words = g_regex_split_simple("[\\W_]+|(?<=\\D)(?=\\d)", part, 0, 0);
    GString *spaced = g_string_new(" ");
    for (char **word = words; *word; word++) {
        g_autofree char *key = plain_key(*word);
        if (*key)
            g_string_append_printf(spaced, "%s ", key);
    }
    return g_string_free(spaced, FALSE);
}

/* How well a column fits what was asked for: 0 for not at all. */
static int fit(const Fill *fill, int column) {
    const char *title = title_of(fill->export, column), *asked = fill->options->column;
    const char *wanted = asked ? asked : fill->options->target, *id = canvas_id(title);
    g_autofree char *whole = spaced_words(title, strlen(title));
    g_autofree char *bare = spaced_words(title, id ? (size_t)(id - title) : strlen(title));
    g_autofree char *words = spaced_words(wanted, strlen(wanted));
    if (asked)
        return g_str_equal(title, asked)   ? 3
               : g_str_equal(whole, words) ? 2
                                           : g_str_equal(bare, words);
    bool is_named = g_str_equal(bare, words);
    if (fill->export->kind != ROSTER_CANVAS)
        return is_named ? 2
                        : column == roster_column(fill->export->sheet, fill->export->header,
                                                  grade_titles);
    return !id ? 0 : is_named ? 3 : strstr(bare, words) ? 2 : 1;
}

static bool find_column(Fill *fill, GError **error) {
    const Roster *export = fill->export;
    int best = 0, count = 0;
    for (int i = 0; i < width_of(export); i++) {
        int score = fit(fill, i);
        if (score > best)
            best = score, count = 0, fill->column = i;
        count += score && score == best;
    }
    if (count == 1)
        return true;
    g_auto(GStrv) titles = fill_columns(export);
    g_autofree char *list = g_strjoinv("\n  ", titles);
    const char *asked = fill->options->column;
    return class_fail(
        error, CLASS_ERROR_USAGE,
        count ? _("%s has several columns that could be for \"%s\"; name one with --column:\n  %s")
              : _("%s has no column for \"%s\"; name one with --column:\n  %s"),
        export->path, asked ? asked : fill->options->target, list);
}

const char *fill_guess_column(const Roster *export, const char *target) {
    Fill fill = {.export = export, .options = &(FillOptions){target}};
    return find_column(&fill, NULL) ? title_of(export, fill.column) : NULL;
}

/* Moodle puts the maximum after the grade, whatever its language calls it. */
static int maximum_column(const Fill *fill) {
    int named =
        roster_column(fill->export->sheet, fill->export->header, "maximumgrade pointspossible");
    return named < 0 && fill->export->kind == ROSTER_MOODLE ? fill->column + 1 : named;
}

static bool points_possible(Fill *fill, int row, const Mark *mark, double *points, GError **error) {
    const Roster *export = fill->export;
    const char *given = fill->options->points;
    if (given)
        return (points_parse(given, points, NULL) && *points > 0) ||
               class_fail(error, CLASS_ERROR_USAGE, _("\"%s\" is not a number such as 2 or 7.5"),
                          given);
    bool is_canvas = export->kind == ROSTER_CANVAS;
    int column = is_canvas ? fill->column : maximum_column(fill);
    *points = mark->max_score;
    if (column < 0)
        return true;
    if (is_canvas && export->points_row < 0)
        return roster_refuse(
            export, export->header, error,
            _("there is no \"Points Possible\" row; give the points with --points"));
    row = is_canvas ? export->points_row : row;
    const char *text = sheet_text(export->sheet, row, column);
    return (points_parse(text, points, &fill->decimal_mark) && *points > 0) ||
           roster_refuse(export, row, error,
                         _("the points possible, \"%s\", are not plainly a number above 0; give "
                           "them with --points"),
                         text);
}

/* From the first number with decimals that the file has. Its points possible may overrule this. */
static char find_decimal_mark(const Roster *export) {
    char mark = 0;
    double number;
    for (guint i = sheet_row(export->sheet, export->header)->first;
         !mark && i < export->sheet->cells->len; i++) {
        const char *text = g_array_index(export->sheet->cells, Cell, i).text;
        if (g_ascii_isdigit(*text) && strpbrk(text, ".,"))
            points_parse(text, &number, &mark);
    }
    return mark ? mark : '.';
}

static void set_cell(Fill *fill, int row, int column, const char *text) {
    SheetEdit edit = {row, column, g_string_chunk_insert(fill->strings, text)};
    g_array_append_val(fill->edits, edit);
}

static void note(Fill *fill, const char *format, const Student *student) {
    g_string_append_printf(fill->notes, format, student->name, student->id);
    g_string_append_c(fill->notes, '\n');
}

static bool fill_row(Fill *fill, int row, const Student *student, GError **error) {
    Mark mark = class_mark(fill->class, student, fill->options->target);
    g_hash_table_add(fill->listed, (void *)student);
    const char *old = sheet_text(fill->export->sheet, row, fill->column);
    if (!mark.exists)
        return true;
    if (g_ascii_strcasecmp(old, "EX") == 0 || g_ascii_strcasecmp(old, "N/A") == 0) {
        note(fill, _("%s (%s) is excused or not assigned in the export, and keeps that cell."),
             student);
        return true;
    }
    double points;
    if (!points_possible(fill, row, &mark, &points, error))
        return false;
    double share = mark.max_score > 0 ? mark.score / mark.max_score : 0;
    if (share > 1 && fill->export->kind == ROSTER_MOODLE) {
        note(fill,
             _("%s (%s) has more than the maximum, which Moodle refuses, and gets the maximum."),
             student);
        share = 1;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.2f", share * points + 1e-9);
    set_cell(fill, row, fill->column, g_strdelimit(text, ".", fill->decimal_mark));
    fill->filled++;
    if (fill->comment_column < 0 || *sheet_text(fill->export->sheet, row, fill->comment_column))
        return true;
    g_autofree char *comment = feedback_comment(fill->class, student, fill->options->target, error);
    if (comment)
        set_cell(fill, row, fill->comment_column, comment);
    return comment;
}

static bool find_comment_column(Fill *fill, GError **error) {
    const Roster *export = fill->export;
    if (!fill->options->comments)
        return true;
    fill->comment_column =
        roster_column(export->sheet, export->header,
                      "feedbackcomments comentariosderetroalimentacion feedbackalskommentar");
    return fill->comment_column > fill->column ||
           class_fail(error, CLASS_ERROR_USAGE, _("%s has no \"Feedback comments\" column"),
                      export->path);
}

static void sum_up(Fill *fill) {
    const Class *class = fill->class;
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        if (!g_hash_table_contains(fill->listed, student) &&
            class_mark(class, student, fill->options->target).exists)
            note(fill, _("%s (%s) has a mark, but no row in the export."), student);
    }
    g_string_append_printf(
        fill->notes, _("Cells filled in \"%s\": %d of %u. The rest are as they were.\n"),
        title_of(fill->export, fill->column), fill->filled, fill->export->students->len);
}

GBytes *class_fill(const Class *class, const Roster *export, const FillOptions *options,
                   GString *notes, GError **error) {
    if (class->waiting) {
        class_fail(error, CLASS_ERROR_USAGE,
                   _("some answers are not graded yet; import again, or regrade"));
        return NULL;
    }
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(SheetEdit));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    Fill fill = {class, export,  options, notes, -1, -1, find_decimal_mark(export),
                 edits, strings, listed};
    if (!class_has_target(class, options->target, error) ||
        !class_check_roster(class, export, error) || !find_column(&fill, error) ||
        !find_comment_column(&fill, error))
        return NULL;
    for (guint i = 0; i < export->students->len; i++) {
        const char *id = g_array_index(export->students, RosterRecord, i).person.id;
        if (!fill_row(&fill, g_array_index(export->rows, int, i), class_student_with_id(class, id),
                      error))
            return NULL;
    }
    sum_up(&fill);
    return sheet_edit(export->sheet, edits);
}
