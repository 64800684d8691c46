/* A small course, made here, loaded, graded, searched and verified; then broken one way at a time.
 */
#include "content/block.h"
#include "content/markdown.h"
#include "content/pack.h"
#include "content/quiz.h"
#include "content/search.h"
#include "content/snippet.h"
#include "content/verify.h"
#include "content/zip.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#define DOUBLE "exercises/double/"

#define DOT                                                                                        \
    ".segment \"HEADER\"\n.byte \"NES\", 26, 2, 1\n.segment \"VECTORS\"\n.addr go, go, go\n"       \
    ".code\ngo: lda #7\nsta 0\njmp go\n"

static const char *const sample[][2] = {
    {"course.ini", "[course]\nid = sample\ntitle = Sample\n[part a]\ntitle = A\n"
                   "lesson = one\nlesson = two\n"},
    {"one/lesson.md",
     "# Doubling\n\nSee [the next](../two/lesson.md), café.\n\n![A dot](dot.svg)\n\n"
     "```ca65 run\nlda #200\nasl\n; => A = 144, C = 1, .min(cycles, 9) = 4\n```\n\n"
     "```listing ../" DOUBLE "solution.s#double\n```\n\n```exercise double\n```\n"},
    {"one/dot.svg", "<svg/>"},
    {"one/dot.s", DOT},
    {"two/lesson.md", "# Asking\n\n```trace\nldx #2\ndex\n```\n\n"
                      "```exercise ask\n```\n\n```exercise catch\n```\n"},
    {DOUBLE "exercise.ini",
     "[exercise]\nentry = double\n[inputs]\nA = 0..255\n[expect]\nA = 2 * A\n"
     "[group big]\ntitle = Big\nwhen = A > 127\n[group small]\ntitle = Small\n"},
    {DOUBLE "starter.s", "double: rts\n"},
    {DOUBLE "solution.s", ".include \"shift.inc\"\n.proc double\nshift\nrts\n.endproc\n"},
    {DOUBLE "shift.inc", ".macro shift\nasl\n.endmacro\n"},
    {DOUBLE "wrong-rotates.s", "; Fails big: bit 7 comes round.\ndouble: cmp #128\nrol\nrts\n"},
    {"exercises/ask/exercise.ini", "[exercise]\nkind = quiz\n"
                                   "[question pick]\nask = Which?\nwrong = No\nwhy = Because.\n"
                                   "right = Yes\n[question count]\nask = X?\ncode = count.s\n"
                                   "value = X\nhint = It wraps.\npoints = 2\n"},
    {"exercises/ask/count.s", "ldx #0\ndex\n"},
    {"exercises/catch/exercise.ini", "[exercise]\nkind = test\nsubject = double\nmost = 2\n"
                                     "[broken rotates]\nsource = broken.s\nhint = Go high.\n"},
    {"exercises/catch/broken.s", "double: cmp #128\nrol\nrts\n"},
    {"exercises/catch/starter.s", "; One case a line.\nA=1\n"},
    {"exercises/catch/solution.s", "A=200\n"},
};

static const char *write_sample(void) {
    const char *folder = support_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(sample); i++)
        support_write(folder, sample[i][0], sample[i][1]);
    return folder;
}

static Course *load_sample(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Course *course = course_load(write_sample(), diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return course;
}

static Verdict *grade(const Course *course, const char *exercise, const char *text) {
    g_autoptr(GBytes) bytes = text_to_bytes(text);
    g_autoptr(Files) disk = files_new_unconfined();
    return exercise_grade(course_exercise(course, exercise), &(Answer){NULL, bytes, disk}, NULL);
}

static void assert_graded(const Course *course, const char *exercise, const char *text,
                          VerdictKind kind, int score) {
    g_autoptr(Verdict) verdict = grade(course, exercise, text);
    g_assert_cmpstr(verdict_kind_name(verdict->kind), ==, verdict_kind_name(kind));
    g_assert_cmpint(verdict->score, ==, score);
}

static void test_it_loads_and_verifies(void) {
    g_autoptr(Course) course = load_sample();
    g_assert_cmpstr(course_lesson(course, "two")->title, ==, "Asking");
    g_assert_cmpint(course_exercise(course, "ask")->max_score, ==, 3);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    VerifyCounts counts = course_verify(course, NULL, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    g_assert_true(counts.lessons == 2 && counts.exercises == 3 && counts.answers == 5 &&
                  counts.snippets == 2 && counts.links == 2);
}

static void test_each_fault_is_found(void) {
    /* A file, some text in it, what replaces that, and the message. */
    const char *const faults[][4] = {
        {"course.ini", "= two", "= three", "course.ini:7:1: error: cannot read"},
        {"course.ini", "= two", "= ../two", "course.ini:7:1: error: \"../two\" is not an id"},
        {"course.ini", "= two", "= one", "course.ini:7:1: error: the lesson \"one\" is already"},
        {"one/lesson.md", "# ", "", "lesson.md:1:1: error: a lesson starts with its title"},
        {"one/lesson.md", "two/", "to/", "lesson.md:3:1: error: \"../to/lesson.md\" is not"},
        {"one/lesson.md", "dot.svg", "/etc/passwd", "lesson.md:5:1: error: \"/etc/passwd\" is not"},
        {"one/lesson.md", "A dot", "", "lesson.md:5:1: error: say what this image shows"},
        {"one/lesson.md", "144", "400", "lesson.md:10:1: error: the code does not give `A = 400`"},
        {"one/lesson.md", "asl\n", "als\n", "lesson.md:9:1: error:"},
        {"one/lesson.md", "asl\n", "jmp *\n", "lesson.md:9:1: error: the code was still running"},
        {"one/lesson.md", "ca65 run", "6502 run", "lesson.md:7:1: warning: this block states a"},
        {"one/lesson.md", "# Doubling", "# Doubling\n```screen dot.s 3\n# => ram[0] = 8\n```",
         "lesson.md:3:1: error: the code does not give `ram[0] = 8`"},
        {"two/lesson.md", "exercise ask", "exercice ask", "warning: students cannot reach this"},
        {"course.ini", "lesson = two", "", "add `lesson = two` to course.ini"},
        {"one/lesson.md", "#double", "#triple", "does not define `triple`"},
        {"one/lesson.md", "ca65 run", "ca65 rnu", "lesson.md:7:1: error: write this block's first"},
        {"two/lesson.md", "exercise ask", "exercise double", "\"double\" is already in the course"},
        {DOUBLE "exercise.ini", "entry", "kind = essay\nentry", "ini:2:1: error: \"essay\" is not"},
        {DOUBLE "exercise.ini", "entry", "game = pong\nentry",
         "ini:2:1: error: there is no games/"},
        {DOUBLE "exercise.ini", "entry", "titel = x\nentry",
         "ini:2:1: error: `titel` is not a key"},
        {DOUBLE "exercise.ini", "> 127", "> 255", "exercise.ini:7:1: error:"},
        {DOUBLE "solution.s", "shift\n", "lsr\n", "error: the solution fails"},
        {DOUBLE "starter.s", "rts", "asl\nrts", "starter.s:1:1: error: the starter passes"},
        {DOUBLE "starter.s", "rts", "cmp #128\nrol\nrts", "scores in the group \"small\""},
        {DOUBLE "wrong-rotates.s", "big", "small", "this answer passes the group \"small\""},
        {DOUBLE "wrong-rotates.s", "big", "huge", "the exercise has no group \"huge\""},
        {"exercises/ask/exercise.ini", "right", "wrong", "ini:3:1: error: a question has either"},
        {"exercises/ask/exercise.ini", "= X\n", "= nothing\n", "count.s: error: `nothing` has a"},
        {"exercises/catch/exercise.ini", "= double", "= ask", "the subject \"ask\" is not"},
        {"exercises/catch/solution.s", "200", "100", "error: the solution fails"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *folder = write_sample();
        g_autoptr(GString) text = g_string_new(support_read(support_path(folder, faults[i][0])));
        g_assert_cmpuint(g_string_replace(text, faults[i][1], faults[i][2], 1), ==, 1);
        support_write(folder, faults[i][0], text->str);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Course) course = course_load(folder, diagnostics);
        if (course)
            course_verify(course, NULL, diagnostics);
        g_autofree char *messages = diagnostics_format(diagnostics);
        assert_contains(messages, faults[i][3]);
    }
}

static void test_an_answer_cannot_include_the_solution(void) {
    g_autoptr(Course) course = load_sample();
    assert_graded(course, "double", ".include \"shift.inc\"\ndouble: shift\nrts", VERDICT_PASS, 2);
    assert_graded(course, "double", ".include \"solution.s\"", VERDICT_ERROR, 0);
    assert_graded(course, "double", ".include \"..\\double\\SOLUTION.S\"", VERDICT_ERROR, 0);
    assert_graded(course, "double", ".incbin \"solution.s\"\ndouble: asl\nrts", VERDICT_ERROR, 0);
}

static void test_quiz(void) {
    g_autoptr(Course) course = load_sample();
    assert_graded(course, "ask", "pick = b\ncount = 255\n", VERDICT_PASS, 3);
    assert_graded(course, "ask", "\xEF\xBB\xBF COUNT: $ff ; hex\r\n\r\npick=B)\r\n", VERDICT_PASS,
                  3);
    assert_graded(course, "ask", "pick = bb\ncount = -1\n", VERDICT_FAIL, 2);
    g_autofree char *sheet = quiz_sheet(course_exercise(course, "ask")->quiz);
    assert_contains(sheet, ";   b) Yes\npick = \n");
    assert_graded(course, "ask", sheet, VERDICT_FAIL, 0);
    g_autoptr(Verdict) verdict = grade(course, "ask", "pick = a\ncount = 0\n");
    g_assert_cmpstr(verdict_group(verdict, "pick")->counterexample->reason, ==, "Because.");
    g_assert_cmpstr(verdict_group(verdict, "count")->hints->pdata[0], ==, "It wraps.");
}

static void test_hunt(void) {
    g_autoptr(Course) course = load_sample();
    assert_graded(course, "catch", "A=127\n", VERDICT_FAIL, 0);
    assert_graded(course, "catch", "A=127\n\nA=128 ; the edge\n", VERDICT_PASS, 1);
    assert_graded(course, "catch", "A=256\n", VERDICT_ERROR, 0);
    assert_graded(course, "catch", "A=1\nA=2\nA=200\n", VERDICT_ERROR, 0);
}

static void test_trace_block(void) {
    g_autoptr(Course) course = load_sample();
    const Lesson *lesson = course_lesson(course, "two");
    g_autoptr(cmark_node) root = lesson_parse(lesson);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Block) block =
        block_new(lesson, markdown_next(root, NULL, CMARK_NODE_CODE_BLOCK), diagnostics);
    g_assert_cmpuint(block->rows->len, ==, 3);
    g_assert_cmpstr(((GStrv)block->rows->pdata[1])[0], ==, "`ldx #2`");
    g_assert_cmpstrv(block->rows->pdata[2], ((const char *[]){"`dex`", "X = 1", "2", NULL}));
}

static void test_search(void) {
    g_autoptr(Course) course = load_sample();
    g_autoptr(Search) search = search_new(course);
    g_autoptr(GPtrArray) hits = search_find(search, "CAFE nex", 5);
    g_assert_cmpuint(hits->len, ==, 1);
    const SearchHit *hit = hits->pdata[0];
    g_assert_true(hit->lesson == course_lesson(course, "one") && hit->line == 3);
    g_assert_cmpstr(hit->excerpt, ==, "See the next, café.");
    g_autoptr(GPtrArray) entries = search_find(search, "asl", 5);
    g_assert_true(((SearchHit *)entries->pdata[0])->reference == reference_find("asl"));
    g_autoptr(GPtrArray) none = search_find(search, " ? ", 5);
    g_assert_cmpuint(none->len, ==, 0);
}

#define PO_HEAD "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n"

static void test_translation(void) {
    const char *folder = write_sample();
    support_write(folder, "two/lesson.md",
                  "# Asking\n\n> - Use `dex`,\n>   twice.\n\n| Step | `ldx` |\n|-|-|\n\nKept.\n\n"
                  "```ca65\nAsking\n```\n\n```exercise ask\n```\n```exercise catch\n```\n");
    support_write(folder, "po/es.po",
                  PO_HEAD
                  "msgid \"Asking\"\nmsgstr \"1. Preguntas\"\n"
                  "msgid \"Use `dex`, twice.\"\nmsgstr \"Usa `dex` dos veces.\"\n"
                  "msgid \"Step\"\nmsgstr \"Paso\"\nmsgid \"Because.\"\nmsgstr \"Porque sí.\"\n"
                  "#, fuzzy\nmsgid \"Kept.\"\nmsgstr \"Dudoso.\"\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Course) english = course_load(folder, diagnostics);
    g_setenv("LANGUAGE", "es_MX", TRUE);
    g_autoptr(Course) spanish = course_load(folder, diagnostics);
    g_setenv("LANGUAGE", "", TRUE);
    g_autoptr(cmark_node) root = lesson_parse(course_lesson(spanish, "two"));
    g_autofree char *text = markdown_plain(root);
    g_assert_cmpstr(text, ==,
                    "1. Preguntas    Usa dex dos veces. | Paso | `ldx` |\n|-|\n Kept. Asking");
    g_autoptr(Verdict) verdict = grade(spanish, "ask", "pick = a");
    g_assert_cmpstr(verdict->counterexample->reason, ==, "Porque sí.");
    g_assert_cmpstr(course_exercise(spanish, "ask")->hash, ==,
                    course_exercise(english, "ask")->hash);
    g_assert_cmpint(course_verify(english, NULL, diagnostics).translations, ==, 4);
    g_assert_cmpuint(diagnostics->len, ==, 0);

    support_write(folder, "po/de.po",
                  PO_HEAD "msgid \"Use `dex`, twice.\"\nmsgstr \"Nimm `dey`.\"\n");
    course_verify(english, NULL, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, "two/lesson.md:3:1: error: in de.po this text loses");
}

static void test_a_long_lesson_is_refused(void) {
    const char *folder = write_sample();
    g_autofree char *text = g_strnfill((256 << 10) + 1, '#');
    support_write(folder, "one/lesson.md", text);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(course_load(folder, diagnostics));
    assert_contains(diagnostics_first_error(diagnostics)->message, "limit of 256 KiB");
}

static Course *load_zip(GBytes *zip) {
    const char *cache = support_folder(), *path = support_path(cache, "course.zip");
    g_assert_true(file_write_bytes(path, zip, NULL));
    g_autofree char *folder = pack_unpack(path, cache, NULL);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    return folder ? course_load(folder, ignored) : NULL;
}

static void test_a_zipped_folder_opens(void) {
    g_autoptr(GPtrArray) entries = zip_entries_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sample); i++) {
        g_autofree char *path = g_strconcat("My course/", sample[i][0], NULL);
        g_autoptr(GBytes) bytes = text_to_bytes(sample[i][1]);
        zip_entries_add(entries, path, bytes);
    }
    g_autoptr(GBytes) zip = zip_write(entries);
    g_autoptr(Course) course = load_zip(zip);
    g_assert_cmpuint(course->exercises->len, ==, 3);
}

static void test_marked_parts_are_withheld(void) {
    const char *texts[][2] = {
        {"# A\n`<!--` b <!-- Solution -->secret<!-- /solution --> c", "# A\n`<!--` b  c"},
        {"# A\n<!-- secret -->b <!--solution--> secret", "# A\nb "},
        {"# A\n<!-- solutoin -->secret<!-- /solution -->", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *folder = write_sample();
        support_write(folder, "two/lesson.md", texts[i][0]);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Course) course = course_load(folder, diagnostics);
        g_autoptr(GBytes) zip = pack_write(course, true, diagnostics);
        g_autoptr(Course) packed = zip ? load_zip(zip) : NULL;
        g_assert_cmpstr(packed ? course_lesson(packed, "two")->text : NULL, ==, texts[i][1]);
    }
}

/* Cuts a piece out of a text, or puts in a piece of any of the sample's files. */
static void damage(GString *text, GRand *random) {
    gssize at = g_rand_int_range(random, 0, (int)text->len + 1);
    gssize length = g_rand_int_range(random, 1, 24);
    const char *other = sample[g_rand_int_range(random, 0, G_N_ELEMENTS(sample))][1];
    other += g_rand_int_range(random, 0, (int)strlen(other));
    if (g_rand_boolean(random))
        g_string_erase(text, at, MIN(length, (gssize)text->len - at));
    else
        g_string_insert_len(text, at, other, MIN(length, (gssize)strlen(other)));
}

/* A damaged course is refused with a reason or loads; and if it verifies, its pack loads too. */
static void test_damaged_courses(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(6502);
    const char *folder = write_sample();
    int verified = 0;
    for (int round = 0; round < (g_test_thorough() ? 3000 : 150); round++) {
        const char *const *file = sample[round % G_N_ELEMENTS(sample)];
        g_autoptr(GString) text = g_string_new(file[1]);
        for (int i = 0; i <= round % 3; i++)
            damage(text, random);
        support_write(folder, file[0], text->str);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Course) course = course_load(folder, diagnostics);
        g_assert_true(!course == !!diagnostics_first_error(diagnostics));
        if (course) {
            search_free(search_new(course));
            course_verify(course, NULL, diagnostics);
        }
        if (!diagnostics_first_error(diagnostics)) {
            g_autoptr(GBytes) zip = pack_write(course, round % 2, diagnostics);
            g_autoptr(Course) packed = zip ? load_zip(zip) : NULL;
            g_assert_true(packed || diagnostics_first_error(diagnostics));
            verified++;
        }
        support_write(folder, file[0], file[1]);
    }
    g_assert_cmpint(verified, >, 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/course/verifies", test_it_loads_and_verifies);
    g_test_add_func("/course/faults", test_each_fault_is_found);
    g_test_add_func("/course/solution-is-hidden", test_an_answer_cannot_include_the_solution);
    g_test_add_func("/course/quiz", test_quiz);
    g_test_add_func("/course/hunt", test_hunt);
    g_test_add_func("/course/trace", test_trace_block);
    g_test_add_func("/course/search", test_search);
    g_test_add_func("/course/translation", test_translation);
    g_test_add_func("/course/size-limit", test_a_long_lesson_is_refused);
    g_test_add_func("/course/zipped-folder", test_a_zipped_folder_opens);
    g_test_add_func("/course/marked-parts", test_marked_parts_are_withheld);
    g_test_add_func("/course/damaged", test_damaged_courses);
    return g_test_run();
}
