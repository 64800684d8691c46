/* From hand-ins and downloads to marks, through the command line. */
#include "app/core/class/identify.h"
#include "content/zip.h"
#include "tests/support/classroom.h"

#include <json-glib/json-glib.h>
#include <sqlite3.h>
#include <unistd.h>

#define RIGHT "double: asl a\nrts\n"
#define WRONG "double: rts\n"
#define CANVAS_HEADER                                                                              \
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),Lab 17 double (4017),Final Score\n"

/* The test's own folder, and in it a course of two small exercises. */
static const char *folder;

#define AT(name) support_path(folder, name)
#define TRY(verb, ...) CLI("class", verb, AT("book"), "--course", AT("course"), ##__VA_ARGS__)
#define CLASS(...) succeed(TRY(__VA_ARGS__))
#define AS(student, ...)                                                                           \
    succeed(CLI(__VA_ARGS__, "--course", AT("course"), "--data-dir", AT(student)))

static Outcome succeed(Outcome outcome) {
    if (outcome.status)
        g_error("status %d: %s", outcome.status, outcome.err);
    return outcome;
}

static void refused(Outcome outcome, int status, const char *cause) {
    assert_contains(outcome.err, cause);
    g_assert_cmpint(outcome.status, ==, status);
}

static void write_exercise(const char *id, const char *formula, int points) {
    const char *exercise = support_path(AT("course/exercises"), id);
    g_autofree char *starter = g_strdup_printf("%s: rts\n", id);
    g_autofree char *contract = g_strdup_printf(
        "[exercise]\nentry = %s\n[inputs]\nA = 0..100\n[expect]\nA = %s\n"
        "[group zero]\ntitle = Zero\nwhen = A = 0\npoints = 1\n[group rest]\ntitle = Rest\npoints = %d\n",
        id, formula, points);
    support_write(exercise, "exercise.ini", contract);
    support_write(exercise, "starter.s", starter);
    support_write(exercise, "solution.s", "; the secret\n" RIGHT);
}

static void set_up(void) {
    folder = support_folder();
    support_write(folder, "course/course.ini",
                  "[course]\nid = small\ntitle = Small\n[part one]\ntitle = One\nlesson = only\n");
    support_write(folder, "course/only/lesson.md",
                  "# Only\n\n```exercise double\n```\n\n```exercise halve\n```\n");
    write_exercise("double", "A * 2", 3);
    write_exercise("halve", "A / 2", 3);
}

static void append_results(GString *text, JsonArray *results) {
    for (guint i = 0; i < json_array_get_length(results); i++) {
        JsonObject *result = json_array_get_object_element(results, i);
        g_string_append_printf(text, " %s=%s:%g", json_object_get_string_member(result, "exercise"),
                               json_object_get_string_member(result, "verdict"),
                               json_object_get_double_member(result, "score"));
    }
}

/* `wanted` is "ID EXERCISE=VERDICT:SCORE;" for each student, and then "? REASON;" for each file. */
static void assert_report(const char *wanted) {
    g_autoptr(JsonNode) root = json_from_string(CLASS("report", "--json").out, NULL);
    JsonArray *students = json_object_get_array_member(json_node_get_object(root), "students");
    JsonArray *unmatched = json_object_get_array_member(json_node_get_object(root), "unmatched");
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(students); i++) {
        JsonObject *student = json_array_get_object_element(students, i);
        g_string_append(text, json_object_get_string_member(student, "id"));
        append_results(text, json_object_get_array_member(student, "results"));
        g_string_append_c(text, ';');
    }
    for (guint i = 0; i < json_array_get_length(unmatched); i++)
        g_string_append_printf(
            text, "? %s;",
            json_object_get_string_member(json_array_get_object_element(unmatched, i), "reason"));
    g_assert_cmpstr(text->str, ==, wanted);
}

static const char *fill(const char *export, const char *option, const char *target) {
    CLASS("fill", support_write(folder, "export.csv", export), option, target, "-o", AT("out.csv"));
    return support_read(AT("out.csv"));
}

static void test_canvas(void) {
    set_up();
    const char *zip =
        ZIP(AT("submissions.zip"), "onestudent_1001_5001_2027_01_lab.s", RIGHT,
            "twostudent_LATE_1002_5002_halve.s", ".include \"Defs.inc\"\ndouble: body\n",
            "twostudent_LATE_1002_5003_defs-1.inc", ".macro body\nrts\n.endmacro\n",
            "thréestudent_1003_text.html", "double: <p>",
            "excused_1004_5004_b_1002_assignsubmission_file_a.s", RIGHT);
    CLASS("import", zip);
    const char *first = CLASS("report", "--json").out;
    assert_contains(CLASS("import", zip).out, "New: 0.");
    g_assert_cmpstr(CLASS("report", "--json").out, ==, first);
    assert_report("1004 double=pass:4;1001 double=pass:4;1002 double=fail:1;"
                  "? it is a document or an online text entry, not a source file;");

    g_assert_cmpstr(
        fill(CANVAS_HEADER ",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n"
                           "\"One, S\",1001,S1,s1,A,1.00,,0.00\n\"Two, S\",1002,1001,s2,A,,9.00,\n"
                           "\"Thrée, S\",1003,S3,s3,B,,3.00,\nE,1004,S4,s4,B,,EX,",
             "--exercise", "double"),
        ==,
        CANVAS_HEADER ",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n"
                      "\"One, S\",1001,S1,s1,A,1.00,10.00,0.00\n\"Two, S\",1002,1001,s2,A,,2.50,\n"
                      "\"Thrée, S\",1003,S3,s3,B,,3.00,\nE,1004,S4,s4,B,,EX,");
    refused(TRY("fill", AT("export.csv"), "--exercise", "halve", "-o", AT("out.csv")), 2,
            "several columns");
    refused(TRY("fill", AT("export.csv"), "--exercise", "double", "-o", AT("book")), 2,
            "is the gradebook");

    write_exercise("double", "A", 3);
    assert_contains(CLASS("report").err, "under another contract: 3");
    assert_contains(CLASS("regrade").out,
                    "twostudent (1002), double: from 1 / 4 to 4 / 4\nMarks that moved: 3.");
    g_assert_cmpstr(
        fill("\uFEFFStudent;ID;SIS Login ID;Section;Lab (7)\r\n    Points Possible;;;;1.000,00\r\n"
             "One, S;1001;s1;A\r\n\r\nTwo, S;1002;s2;A;\"\"\r\n",
             "--exercise", "double"),
        ==,
        "\uFEFFStudent;ID;SIS Login ID;Section;Lab (7)\r\n    Points Possible;;;;1.000,00\r\n"
        "One, S;1001;s1;A;250,00\r\n\r\nTwo, S;1002;s2;A;\"1000,00\"\r\n");
}

static void test_anonymous_canvas(void) {
    set_up();
    CLASS("import",
          ZIP(AT("a.zip"), "anon_aB3dE_5001_x.s", RIGHT, "LATE_anon_12345_5002_x.s", WRONG));
    assert_report("12345 double=fail:1;aB3dE double=pass:4;");
    CLASS("roster", support_write(folder, "roster.csv", "id,name\n7,Student Seven\n"));
    CLASS("assign", "anon_aB3dE_5001_x.s", "--student", "seven, student");
    assert_contains(CLASS("regrade").out, "moved: 0");
    g_assert_cmpstr(fill("id,name,double\n7,Student Seven,\n", "--exercise", "double"), ==,
                    "id,name,double\n7,Student Seven,4.00\n");
}

static void test_moodle(const void *joint) {
    set_up();
    g_autofree char *one = g_strconcat("Student 1_x_501_assignsubmission_file", joint, "a.s", NULL);
    g_autofree char *two =
        g_strconcat("Participant_502_assignsubmission_file", joint, "9_9_b.s", NULL);
    CLASS("import", ZIP(AT("moodle.zip"), one, RIGHT, two, WRONG));
    assert_report("502 double=fail:1;501 double=pass:4;");
    write_exercise("double", "A * 2", 4);
    assert_contains(CLASS("regrade").out, "from 1 / 4 to 1 / 5");
    CLASS("assignment", "Lab", "--exercise", "double", "--due", "2027-01-04 12:00", "--late", "10");
    assert_contains(CLASS("report").err, "nothing says when they came: 2");
    assert_contains(fill("Identificador,Nombre completo,Calificación,Calificación máxima,"
                         "Última modificación (entrega)\n"
                         "Participante 501,S,,10,\"martes, 5 de enero de 2027, 13:00\"\n",
                         "--assignment", "Lab"),
                    ",8.00,");
#define WORKSHEET(first, second)                                                                   \
    "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Feedback comments\n"      \
    "Participant 501,Student One," first ",100.00,\"Tuesday, 5 January 2027, 1:00 PM\",\n"         \
    "Participant 502,Student Two," second ",100.00,\"Monday, 4 January 2027, 9:00 AM\",\n"         \
    "Participant 503,Student One,,100.00,-,\n"
    g_assert_cmpstr(fill(WORKSHEET("", ""), "--assignment", "Lab"), ==,
                    WORKSHEET("80.00", "20.00"));
    CLASS("fill", AT("export.csv"), "--exercise", "double", "--comments", "-o", AT("out.csv"));
    assert_contains(support_read(AT("out.csv")), "wanted 2, got 1");
    g_assert_cmpstr(
        fill("ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in502,S,,\"10,00\"\n",
             "--exercise", "double"),
        ==, "ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in502,S,\"2,00\",\"10,00\"\n");
}

static void test_hand_ins(void) {
    set_up();
    support_write(folder, "lib/shift.inc", "asl a\n");
    AS("a", "check", "double",
       support_write(folder, "work/a.s", "double:\n.include \"../lib/shift.inc\"\nrts\n"));
    CLI("check", "double", support_write(folder, "b.s", WRONG), "--course", AT("course"),
        "--data-dir", AT("a"));
    support_write(folder, "box/.keep", "");
    AS("a", "hand-in", "--id", "007", "-o", AT("box/work.zphandin"));
    AS("b", "check", "halve", support_write(folder, "h.s", "halve: lsr a\nrts\n"));
    AS("b", "hand-in", "-o", AT("box/Student Two.zphandin"));
    refused(CLI("hand-in", "--data-dir", AT("b"), "-o", AT("h.s")), 2, "is not a hand-in");
    CLASS("import", AT("box"));
    assert_report("007 double=pass:4;Student Two halve=pass:4;");
    assert_contains(CLASS("report", "--json").out, "\"attempts\":2");

    /* The contract changes under what the student was told. */
    write_exercise("double", "A * 2 + 1", 3);
    CLASS("regrade");
    CLASS("roster", support_write(folder, "r.csv",
                                  "id,name\n7,Seven\n007,Student One\n8,\"TWO, Stúdent\"\n"));
    assert_report("7;007 double=fail:0;8 halve=pass:4;");
}

static void hand_in_as(const char *name, const char *id, const char *source) {
    CLI("check", "double", support_write(folder, "work.s", source), "--course", AT("course"),
        "--data-dir", AT(name));
    AS(name, "hand-in", "--name", name, "--id", id, "-o", support_path(AT("box"), name));
}

static void test_mistyped_id(void) {
    set_up();
    support_write(folder, "box/.DS_Store", "");
    hand_in_as("Ann Lee", "1", WRONG);
    hand_in_as("Bob Ruiz", "1", RIGHT);
    hand_in_as("Lee", "1", WRONG "nop\n");
    CLASS("import", AT("box"));
#define DOUBT "? it has the name \"Bob Ruiz\", but its id, 1, is that of Ann Lee;"
    assert_report("1 double=fail:1;" DOUBT);
    CLASS("roster", support_write(folder, "r.csv", "id,name\n1,Ann Lee\n2,Bob Ruiz\n"));
    assert_report("1 double=fail:1;2;" DOUBT);
    CLASS("assign", "Bob Ruiz", "--student", "2");
    assert_report("1 double=fail:1;2 double=pass:4;");
    refused(
        TRY("fill",
            support_write(folder, "w.csv", "Identifier,Full name,Grade\nParticipant 1,Bob Ruiz,\n"),
            "--exercise", "double", "-o", AT("o")),
        1, "w.csv:2:1: error: the id \"1\" is that of Bob Ruiz here, and of Ann Lee");
}

/* An attempt that was spared is graded as soon as it could count. */
static void test_spared_attempts(void) {
    set_up();
    support_write(folder, "box/.DS_Store", "");
    const char *const attempts[] = {WRONG, "double: lda #7\nrts\n", RIGHT};
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++)
        hand_in_as("Ann", "1", attempts[i]);
    CLASS("import", AT("box"));
    assert_report("1 double=pass:4;");
    write_exercise("double", "A", 4);
    CLASS("regrade");
    assert_report("1 double=pass:5;");
}

static void test_other_courses(void) {
    set_up();
    support_write(folder, "box/.DS_Store", "");
    support_write(folder, "box/ben.s", WRONG);
    hand_in_as("Ann", "1", RIGHT);
    assert_contains(succeed(CLI("class", "import", AT("book"), AT("box"))).err,
                    "it is for the course \"small\"");
    support_write(folder, "course/course.ini",
                  "[course]\nid = small-0badcafe\ntitle = Small\n[part one]\nlesson = only\n");
    CLASS("import", AT("box"));
    assert_report("1 double=pass:4;ben double=fail:1;");
    refused(CLI("class", "import", AT("book"), AT("box"), "--course", support_source("lessons")), 2,
            "is for the course \"small-0badcafe\"");
}

static void tamper(const char *name, const char *sql) {
    AS("a", "hand-in", "-o", AT(name));
    sqlite3 *database;
    sqlite3_open(AT(name), &database);
    g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(database);
}

static void test_refusals(void) {
    set_up();
    AS("a", "check", "double", support_write(folder, "box/good.s", RIGHT));
    tamper("box/newer.zphandin", "PRAGMA user_version = 99");
    tamper("box/view.zphandin", "DROP TABLE hand_in; CREATE VIEW hand_in AS SELECT 1, 2, 3, 4");
    tamper("box/other.zphandin", "UPDATE hand_in SET course = 'other'");
    support_write(folder, "box/text.zphandin",
                  "not a database, though long enough to have a header");
    support_write(folder, "box/cut.zip", "PK\3\4 and no more");
    g_autofree char *peek = g_strdup_printf(".include \"%s\"\ndouble = double\n",
                                            AT("course/exercises/double/solution.s"));
    support_write(folder, "box/peek.s", peek);
    support_write(folder, "box/neighbour.s", "double = double\n.include \"good.s\"\n");
    g_assert_cmpint(symlink(AT("course/exercises/double/solution.s"), AT("box/link.s")), ==, 0);
    g_autofree char *large = g_strnfill(FILES_SIZE_LIMIT + 1, ' ');
    ZIP(AT("lms.zip"), "../out_1_2_x.s", RIGHT, "large_3_4_x.s", large, "fine_5_6_x.s", RIGHT);
    const char *said = CLASS("import", AT("box"), AT("lms.zip")).err;
    const char *causes[] = {"a newer version",          "another kind of database",
                            "for the course \"other\"", "text.zphandin: warning",
                            "not a whole zip",          "it is a link",
                            "leads out of the zip",     "larger than the limit"};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
        assert_contains(said, causes[i]);
    g_assert_cmpstr(CLASS("report", "--csv").out, ==,
                    "id,name,double\n5,fine,4\ngood,good,4\nneighbour,neighbour,0\npeek,peek,0\n");
    CLASS("report", "--html", AT("pages"));
    assert_contains(support_read(AT("pages/peek.html")), "solution.s");
    g_assert_null(strstr(support_read(AT("pages/peek.html")), "the secret"));
    g_assert_null(strstr(support_read(AT("pages/neighbour.html")), "asl"));
    refused(TRY("import", AT("missing.zip")), 2, "there is no file");
}

static void test_by_hand(void) {
    set_up();
    CLASS("roster", support_write(folder, "r.csv",
                                  "id,name,email\n1,Alike,a@example.org\n2,Alike,b@example.org\n"));
    support_write(folder, "box/alike.s", RIGHT);
    support_write(folder, "box/B@example.org/lab_1_2_x.s", "dubble: rts\n");
    support_write(folder, "box/stranger_double.s", RIGHT);
    CLASS("import", AT("box"));
    assert_report("1;2;? it defines no exercise's routine;? several students are called \"alike\";"
                  "? \"stranger\" is not on the roster;");
    CLASS("assign", "alike.s", "--student", "1");
    CLASS("assign", "lab_1_2_x.s", "--exercise", "halve");
    CLASS("assign", "stranger_double.s", "--dismiss");
    CLASS("import", AT("box"));
    assert_report("1 double=pass:4;2 halve=error:0;");
    CLASS("assign", "stranger_double.s", "--student", "2");
    assert_report("1 double=pass:4;2 double=pass:4 halve=error:0;");
}

static void test_names_within_names(void) {
    set_up();
    CLASS("roster", support_write(folder, "r.csv", "id,name\n3,Ann Lee\n1002,Bob\n4,Cy Wu\n"));
    CLASS("import", ZIP(AT("s.zip"), "Ann Lee - lab 3.s", RIGHT, "lab3_1002.s", WRONG, "lab_3.s",
                        WRONG, "1002 and Cy Wu.s", RIGHT));
    assert_report("3 double=pass:4;1002 double=fail:1;4;? \"lab_3\" is not on the roster;"
                  "? \"1002 and Cy Wu\" is not on the roster;");
}

static void test_assignments(void) {
    set_up();
    CLASS("import", ZIP(AT("s.zip"), "a_1_9_x.s", RIGHT, "b_LATE_2_9_x.s", RIGHT, "b_LATE_2_10_y.s",
                        "halve: rts\n"));
    CLASS("assignment", "Lab", "--exercise", "double=60", "--exercise", "halve=40", "--late", "10");
    CLASS("assignment", "Lab", "--due", "2027-01-05");
    g_assert_cmpstr(CLASS("report", "--csv").out, ==,
                    "id,name,Lab,double,halve\n1,a,60,4,\n2,b,63,4,1\n");
    refused(TRY("adjust", "1", "Lab", "--points", "1"), 2, "give a reason");
    CLASS("assign", "b_LATE_2_9_x.s", "--handed-in", "2027-01-08 00:00");
    CLASS("adjust", "1", "double", "--points", "-0,5", "--reason",
          "<script>document.write(6*7)</script>");
    CLASS("regrade");
    g_assert_cmpstr(CLASS("report", "--csv").out, ==,
                    "id,name,Lab,double,halve\n1,a,52.5,3.5,\n2,b,51,4,1\n");
    CLASS("import", ZIP(AT("later.zip"), "b_2_10_y.s", "halve: rts\n"));
    assert_contains(CLASS("report", "--csv").out, ",52,4,1\n");
    CLASS("extend", "2", "Lab", "--due", "2027-01-07", "--reason", "Illness");
    CLASS("roster", support_write(folder, "r.csv", "id,name\n1,=1+1\n2,\"b;@x\"\n"));
    CLASS("report", "--html", AT("pages"));
    const char *page = support_browse(AT("pages/1.html"));
    assert_contains(page, "&lt;script&gt;document.write(6*7)");
    g_assert_null(strstr(page, "Illness"));
    CLASS("withdraw", "1");
    g_assert_cmpstr(CLASS("report", "--csv").out, ==,
                    "id,name,Lab,double,halve\n1,'=1+1,60,4,\n2,\"b;@x\",64,4,1\n");
    assert_contains(CLASS("mistakes").out, "1 / 1    halve: Rest");
}

static void test_rosters(void) {
    static const char *const same[] = {
        "id,name\n007,\"Thrée, S\"\n",
        "\uFEFFLab list; spring\r\n\r\nNAME;Student ID\r\n;\r\nThrée, S;007\r\nTotal: 1\r\n",
        "Students\nLast Name\tFirst Name\tID number\nS\tThrée,\t=\"007\"",
    };
    static const char *const wrong[][2] = {
        {"id,name\n1,A\n1,B\n", "r.csv:3:1: error: the id \"1\" is given to both A and B"},
        {"id,name\n1,One, S\n", "more cells than the header"},
        {"id,name\n1.2E+11,A\n", "turned the id"},
        {"id,name\n1,\"A\n2,B\n", "r.csv:2:1: error: a quote opens"},
        {"id,name\n1,Thr\xE9\n", "not UTF-8"},
        {"1,A\n2,B\n", "no header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        set_up();
        CLASS("roster", support_write(folder, "r.csv", same[i]));
        g_assert_cmpstr(CLASS("report", "--csv").out, ==, "id,name\n007,\"Thrée, S\"\n");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        refused(TRY("roster", support_write(folder, "r.csv", wrong[i][0])), 1, wrong[i][1]);
}

/* A crash leaves answers stored with no run, which is made here by deleting the runs. */
static void test_resuming(void) {
    set_up();
    const char *zip = ZIP(AT("s.zip"), "a_1_9_x.s", RIGHT, "b_2_9_x.s", WRONG);
    CLASS("import", zip);
    sqlite3 *database;
    sqlite3_open(AT("book"), &database);
    sqlite3_exec(database, "DELETE FROM result; DELETE FROM run", NULL, NULL, NULL);
    sqlite3_close(database);
    assert_report("1 double=waiting:0;2 double=waiting:0;");
    refused(TRY("fill", support_write(folder, "e.csv", "id,grade\n1,\n"), "--exercise", "double",
                "-o", AT("o")),
            2, "not graded yet");
    CLASS("import", zip);
    assert_report("1 double=pass:4;2 double=fail:1;");
}

static void test_similar(void) {
    const char *original = ".zeropage\nt: .res 1\n.code\n"
                           "double: sta t\ntax\ninx\ndex\ntxa\nclc\nadc t\ntay\ntya\nrts\n";
    const char *copy =
        ".zeropage\npad: .res 5\nkeep: .res 1\n.code\n.proc double ; mine\n"
        " STA keep\n TAX\n INX\n nop\n DEX\n TXA\n CLC\n ADC keep\n TAY\n TYA\n RTS\n.endproc\n";
    set_up();
    CLASS("import", ZIP(AT("s.zip"), "a_1_9_x.s", original, "b_2_9_x.s", copy, "c_3_9_x.s", RIGHT,
                        "d_4_9_x.s", RIGHT));
    g_assert_cmpstr(
        CLASS("similar", "--json").out, ==,
        "{\"pairs\":[{\"exercise\":\"double\",\"first\":\"1\",\"second\":\"2\",\"percent\":100}]}\n");
}

static void test_every_bundled_answer_is_placed(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) course = course_load(support_source("lessons"), diagnostics);
    g_autoptr(Identifier) identifier = identifier_new(course);
    for (guint i = 0; i < course->exercises->len; i++) {
        const Exercise *exercise = course->exercises->pdata[i];
        const char *texts[] = {exercise->solution, exercise->starter};
        for (int j = 0; exercise_is_code(exercise) && j < 2; j++) {
            g_autofree char *reason = NULL;
            g_autoptr(GPtrArray) found = identify(identifier, texts[j], "lab", &reason);
            if (found->len != 1 || found->pdata[0] != exercise)
                g_error("%s: %s", exercise->id,
                        reason ? reason : ((Exercise *)found->pdata[0])->id);
        }
    }
}

/* Runs the zip's own script, with this build standing in for the one that setup.sh makes. */
static void test_gradescope(void) {
    set_up();
    succeed(CLI("class", "gradescope", "--course", AT("course"), "--exercise", "double=6",
                "--exercise", "halve=4", "-o", AT("a.zip")));
    g_autoptr(GBytes) zip = file_read(AT("a.zip"), NULL);
    g_autoptr(GPtrArray) entries = zip_read(zip, "", FILES_SIZE_LIMIT, FILES_SIZE_LIMIT, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        g_assert_true(file_write_under(AT("autograder/source"), entry->path, entry->bytes, NULL));
    }
    succeed(RUN("meson", "setup", AT("configured"), AT("autograder/source/zeropage"),
                "-Dgui=disabled", "-Dtests=false"));
    g_assert_cmpint(symlink(support_built(""), AT("autograder/source/build")), ==, 0);
    support_write(folder, "autograder/submission/lab.s", WRONG);
    succeed(RUN("sh", support_write(folder, "autograder/run_autograder",
                                    support_read(AT("autograder/source/run_autograder")))));
    const char *results = support_read(AT("autograder/results/results.json"));
    g_autoptr(JsonNode) root = json_from_string(results, NULL);
    g_assert_cmpfloat(json_object_get_double_member(json_node_get_object(root), "score"), ==, 1.5);
    assert_contains(results, "wanted 2, got 1");
    assert_contains(results, "No file answers this exercise.");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/class/canvas", test_canvas);
    g_test_add_func("/class/anonymous-canvas", test_anonymous_canvas);
    g_test_add_data_func("/class/moodle/folders", "/", test_moodle);
    g_test_add_data_func("/class/moodle/trailing-underscore", "_/", test_moodle);
    g_test_add_data_func("/class/moodle/flat", "_", test_moodle);
    g_test_add_func("/class/hand-ins", test_hand_ins);
    g_test_add_func("/class/mistyped-id", test_mistyped_id);
    g_test_add_func("/class/spared-attempts", test_spared_attempts);
    g_test_add_func("/class/other-courses", test_other_courses);
    g_test_add_func("/class/refusals", test_refusals);
    g_test_add_func("/class/by-hand", test_by_hand);
    g_test_add_func("/class/names-within-names", test_names_within_names);
    g_test_add_func("/class/assignments", test_assignments);
    g_test_add_func("/class/rosters", test_rosters);
    g_test_add_func("/class/resuming", test_resuming);
    g_test_add_func("/class/similar", test_similar);
    g_test_add_func("/class/every-bundled-answer-is-placed", test_every_bundled_answer_is_placed);
    g_test_add_func("/class/gradescope", test_gradescope);
    return g_test_run();
}
