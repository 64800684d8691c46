#include "app/core/class/roster.h"

#include "content/files.h"

#include <glib/gi18n-lib.h>

enum { MOST_TITLE_ROWS = 30 };

/* Each list is in order of preference. */
static const char id_titles[] =
    "canvasid canvasuserid lmsid id identifier studentid userid idnumber studentidnumber "
    "studentnumber studentno sid sisuserid sisid identificador matricula sisloginid loginid login "
    "username netid email emailaddress studentemail correo correoelectronico direcciondecorreo "
    "emailadresse adressedecourriel";
static const char name_titles[] =
    "fullname studentname student nombrecompleto estudiante name nombre";
static const char given_titles[] = "firstname givenname forename first nombre vorname prenom";
static const char family_titles[] =
    "lastname surname familyname last apellidos apellido nachname nom";

typedef struct {
    int id, name, given, family, submitted;
} Layout;

int roster_column(const Sheet *sheet, int row, const char *titles) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sheet_row(sheet, row)->count; i++)
        g_ptr_array_add(keys, plain_key(sheet_text(sheet, row, (int)i)));
    g_auto(GStrv) wanted = g_strsplit(titles, " ", -1);
    guint column;
    for (char **title = wanted; *title; title++)
        if (g_ptr_array_find_with_equal_func(keys, *title, g_str_equal, &column))
            return (int)column;
    return -1;
}

static bool refuse_line(const char *path, int line, GError **error, const char *cause) {
    return class_fail(error, CLASS_ERROR_WRONG, "%s:%d:1: error: %s", path, line, cause);
}

bool roster_refuse(const Roster *roster, int row, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return refuse_line(roster->path, sheet_row(roster->sheet, row)->line, error, cause);
}

/* The number in Moodle's "Participant 501", which it words in the user's language; or NULL. */
static const char *participant_number(const char *text) {
    if (!g_regex_match_simple("^(part[ie]cip|teilnehm|deelnem|delta[gk]|uczest|участ)\\D*\\d+$",
                              text, G_REGEX_CASELESS, 0))
        return NULL;
    return strpbrk(text, "0123456789");
}

static int filled_cells(const Sheet *sheet, int row) {
    int count = 0;
    for (guint i = 0; i < sheet_row(sheet, row)->count; i++)
        count += *sheet_text(sheet, row, (int)i) != '\0';
    return count;
}

static int named_column(const Sheet *sheet, int row, const char *title, const char *otherwise) {
    g_autofree char *key = title ? plain_key(title) : NULL;
    return roster_column(sheet, row, title ? key : otherwise);
}

/* How much a row looks like the header: 0 for not at all. */
static int read_header(const Sheet *sheet, int row, RosterColumns columns, Layout *layout) {
    *layout = (Layout){
        named_column(sheet, row, columns.id, id_titles),
        named_column(sheet, row, columns.name, name_titles),
        columns.name ? -1 : roster_column(sheet, row, given_titles),
        columns.name ? -1 : roster_column(sheet, row, family_titles),
        roster_column(sheet, row,
                      "lastmodifiedsubmission ultimamodificacionentrega ultimamodificacionenvio"),
    };
    if ((columns.id && layout->id < 0) || (columns.name && layout->name < 0))
        return 0;
    if (!columns.id && filled_cells(sheet, row) > 2 &&
        !participant_number(sheet_text(sheet, row, 0)) &&
        participant_number(sheet_text(sheet, row + 1, 0))) {
        layout->id = 0;
        if (layout->name < 0 && filled_cells(sheet, row) > 3)
            layout->name = 1;
        return 3;
    }
    return (layout->id >= 0) + (layout->name >= 0 || layout->given >= 0 || layout->family >= 0);
}

/* The separator is the one under which a header appears. */
static bool find_header(Roster *roster, GBytes *bytes, RosterColumns columns, Layout *layout) {
    int best = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        Sheet *sheet = sheet_parse(bytes, *separator);
        for (int row = 0; row < MIN((int)sheet->rows->len, MOST_TITLE_ROWS); row++) {
            Layout tried;
            int likeness = read_header(sheet, row, columns, &tried);
            likeness = likeness ? 2 * likeness + (sheet_row(sheet, row)->count > 1) : 0;
            if (likeness <= best)
                continue;
            if (roster->sheet != sheet)
                g_clear_pointer(&roster->sheet, sheet_free);
            best = likeness, *layout = tried, roster->sheet = sheet, roster->header = row;
        }
        if (roster->sheet != sheet)
            sheet_free(sheet);
    }
    return best;
}

static const char *keep(Roster *roster, char *text) {
    g_autofree char *taken = text;
    return g_string_chunk_insert(roster->sheet->strings, taken);
}

/* People write ="007" and '007 to keep a spreadsheet from dropping the zeros. */
static const char *id_text(Roster *roster, int row, int column) {
    const char *text = sheet_text(roster->sheet, row, column);
    size_t length = strlen(text);
    if (length > 2 && g_str_has_prefix(text, "=\"") && text[length - 1] == '"')
        return keep(roster, g_strndup(text + 2, length - 3));
    return text + (*text == '\'');
}

static const char *name_text(Roster *roster, int row, const Layout *layout) {
    const Sheet *sheet = roster->sheet;
    int given = layout->given >= 0 ? layout->given : layout->name;
    if (layout->family < 0 || (layout->name >= 0 && layout->name != given))
        return sheet_text(sheet, row, layout->name >= 0 ? layout->name : given);
    return keep(roster, g_strstrip(g_strjoin(" ", sheet_text(sheet, row, given),
                                             sheet_text(sheet, row, layout->family), NULL)));
}

/* "Monday, 4 January 2027, 9:00 AM" or "lunes, 4 de enero de 2027, 09:00"; 0 for other wordings. */
static int64_t submission_time(const char *text) {
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec "
                                 "ene feb mar abr may jun jul ago sep oct nov dic";
    if (!*text)
        return 0;
    g_autofree char *lowered = g_ascii_strdown(text, -1);
    g_auto(GStrv) part = g_regex_split_simple(
        "(?|(\\d{1,2}) (?:de )?([a-z]{3})[a-z]* (?:de )?()|()([a-z]{3})[a-z]* (\\d{1,2}), )(\\d{4}), "
        "(\\d{1,2}):(\\d\\d)\\W*([ap]?)",
        lowered, 0, 0);
    const char *month = g_strv_length(part) >= 8 ? strstr(months, part[2]) : NULL;
    if (!month)
        return 0;
    int number[7];
    for (int i = 1; i < 7; i++)
        number[i] = (int)g_ascii_strtoll(part[i], NULL, 10);
    int hour = *part[7] ? number[5] % 12 + 12 * (*part[7] == 'p') : number[5];
    g_autoptr(GDateTime) time = g_date_time_new_local(number[4], (int)(month - months) / 4 % 12 + 1,
                                                      number[1] + number[3], hour, number[6], 0);
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC : 0;
}

typedef struct {
    Roster *roster;
    Layout layout;
    GArray *alias_columns; /* int */
    GHashTable *names;     /* id -> name, of the rows so far */
    int width;             /* of the header */
} Reading;

static const char *aliases_text(const Reading *reading, int row) {
    GString *aliases = g_string_new(NULL);
    for (guint i = 0; i < reading->alias_columns->len; i++) {
        const char *alias =
            id_text(reading->roster, row, g_array_index(reading->alias_columns, int, i));
        g_autofree char *key = plain_key(alias);
        if (*key &&
            !g_strv_contains((const char *[]){"na", "none", "null", "unknown", "tbd", NULL}, key))
            g_string_append_printf(aliases, "%s%s", aliases->len ? "\n" : "", alias);
    }
    return keep(reading->roster, g_string_free(aliases, FALSE));
}

static bool check_row(const Reading *reading, int row, const Sender *person, GError **error) {
    const Roster *roster = reading->roster;
    for (int i = reading->width; i < (int)sheet_row(roster->sheet, row)->count; i++)
        if (*sheet_text(roster->sheet, row, i))
            return roster_refuse(roster, row, error,
                                 _("this row has more cells than the header; a name with \"%c\" in "
                                   "it needs quotes around it"),
                                 roster->sheet->separator);
    if (g_regex_match_simple("^(\\d[.,]\\d+E\\+?\\d+|\\d+[.,]0{1,2}|\\d{1,3}(,\\d{3})+)$",
                             person->id, G_REGEX_CASELESS, 0))
        return roster_refuse(roster, row, error,
                             _("a spreadsheet has turned the id \"%s\" into a number; export the "
                               "file again, or format that column as text"),
                             person->id);
    const char *earlier = g_hash_table_lookup(reading->names, person->id);
    if (earlier && reading->layout.id < 0)
        return roster_refuse(
            roster, row, error,
            _("\"%s\" is here twice, and there is no column of ids to tell them apart"),
            person->name);
    if (earlier && !g_str_equal(earlier, person->name))
        return roster_refuse(roster, row, error, _("the id \"%s\" is given to both %s and %s"),
                             person->id, earlier, person->name);
    return true;
}

/* Canvas has rows with no student under its header. It indents "Points Possible" in any language.
 */
static bool is_canvas_heading(Roster *roster, int row) {
    if (roster->kind != ROSTER_CANVAS || roster->students->len)
        return false;
    double points;
    for (guint i = 0; i < sheet_row(roster->sheet, row)->count; i++)
        if (points_parse(sheet_text(roster->sheet, row, (int)i), &points, NULL))
            roster->points_row = row;
    if (roster_column(roster->sheet, row, "pointspossible") >= 0)
        roster->points_row = row;
    return true;
}

static bool read_row(Reading *reading, int row, GError **error) {
    Roster *roster = reading->roster;
    const Sheet *sheet = roster->sheet;
    const Layout *layout = &reading->layout;
    RosterRecord student = {
        {id_text(roster, row, layout->id), name_text(roster, row, layout),
         roster->kind != ROSTER_PLAIN},
        aliases_text(reading, row),
        submission_time(sheet_text(sheet, row, layout->submitted)),
    };
    Sender *person = &student.person;
    int filled = filled_cells(sheet, row);
    if (!filled || (!*person->id && !*student.aliases && is_canvas_heading(roster, row)) ||
        (*person->id && g_str_equal(person->id, sheet_text(sheet, roster->header, layout->id))))
        return true;
    const char *number = participant_number(person->id);
    if (roster->kind == ROSTER_MOODLE)
        person->id = number ? number : "";
    else if (!*person->id)
        person->id = layout->id < 0
                         ? person->name
                         : keep(roster, g_strndup(student.aliases, strcspn(student.aliases, "\n")));
    bool is_footer =
        (filled == 1 && reading->width > 1 && layout->id >= 0 && strchr(person->id, ' ')) ||
        g_regex_match_simple("^(grand )?(totals?|count|average)\\b", sheet_text(sheet, row, 0),
                             G_REGEX_CASELESS, 0);
    g_autofree char *letters = plain_key(person->id);
    if (!*letters || is_footer) {
        g_string_append_printf(roster->notes, "%s:%d:1: warning: %s\n", roster->path,
                               sheet_row(sheet, row)->line,
                               _("this row has no student's id, and was passed over"));
        return true;
    }
    if (!check_row(reading, row, person, error))
        return false;
    g_hash_table_insert(reading->names, (char *)person->id, (char *)person->name);
    g_array_append_val(roster->students, student);
    g_array_append_val(roster->rows, row);
    return true;
}

static RosterKind find_kind(const Roster *roster, const Layout *layout) {
    const Sheet *sheet = roster->sheet;
    for (int row = roster->header + 1; row < (int)sheet->rows->len; row++)
        if (participant_number(sheet_text(sheet, row, layout->id)))
            return ROSTER_MOODLE;
    bool has_canvas_columns = roster_column(sheet, roster->header, "id") == layout->id &&
                              roster_column(sheet, roster->header, "sisloginid sisuserid") >= 0;
    for (int row = roster->header + 1; row < MIN((int)sheet->rows->len, roster->header + 9); row++)
        has_canvas_columns |= roster_column(sheet, row, "pointspossible") >= 0;
    return has_canvas_columns ? ROSTER_CANVAS : ROSTER_PLAIN;
}

static bool read_rows(Roster *roster, const Layout *layout, GError **error) {
    const Sheet *sheet = roster->sheet;
    g_autoptr(GArray) alias_columns = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(GStrv) titles = g_strsplit(id_titles, " ", -1);
    Reading reading = {roster, *layout, alias_columns};
    for (int i = 0; i < (int)sheet_row(sheet, roster->header)->count; i++) {
        g_autofree char *key = plain_key(sheet_text(sheet, roster->header, i));
        g_autofree char *id_key = plain_key(sheet_text(sheet, roster->header, layout->id));
        if (i != layout->id && *key && g_str_equal(key, id_key))
            return roster_refuse(roster, roster->header, error, _("two columns are called \"%s\""),
                                 sheet_text(sheet, roster->header, i));
        if (i != layout->id && g_strv_contains((const char **)titles, key))
            g_array_append_val(alias_columns, i);
        reading.width = i + 1;
    }
    g_autoptr(GHashTable) names = reading.names = g_hash_table_new(g_str_hash, g_str_equal);
    roster->kind = find_kind(roster, layout);
    for (int row = roster->header + 1; row < (int)sheet->rows->len; row++)
        if (!read_row(&reading, row, error))
            return false;
    return roster->students->len ||
           roster_refuse(roster, roster->header, error, _("there is no student under this header"));
}

static bool check_encoding(const char *path, GBytes *bytes, GError **error) {
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size), *end;
    if (!size || g_utf8_validate_len(data, size, &end))
        return true;
    int line = 1;
    for (; data < end; data++)
        line += *data == '\n';
    return refuse_line(path, line, error,
                       _("this is not UTF-8 text; in your spreadsheet, save it as \"CSV UTF-8\""));
}

Roster *roster_read(const char *path, RosterColumns columns, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes || !check_encoding(path, bytes, error))
        return NULL;
    g_autoptr(Roster) roster = g_new(Roster, 1);
    *roster = (Roster){g_filename_display_name(path), .points_row = -1,
                       .students = g_array_new(FALSE, FALSE, sizeof(RosterRecord)),
                       .rows = g_array_new(FALSE, FALSE, sizeof(int)), .notes = g_string_new(NULL)};
    Layout layout = {0};
    if (!find_header(roster, bytes, columns, &layout))
        refuse_line(
            path, 1, error,
            _("no header was found: it needs a column such as \"ID\" or \"Name\", between "
              "commas, semicolons or tabs; or name yours with --id-column and --name-column"));
    else if (roster->sheet->unclosed_line)
        refuse_line(path, roster->sheet->unclosed_line, error,
                    _("a quote opens in this row and never closes"));
    else if (read_rows(roster, &layout, error))
        return g_steal_pointer(&roster);
    return NULL;
}

void roster_free(Roster *roster) {
    g_free(roster->path);
    g_clear_pointer(&roster->sheet, sheet_free);
    g_array_unref(roster->students);
    g_array_unref(roster->rows);
    g_string_free(roster->notes, TRUE);
    g_free(roster);
}
