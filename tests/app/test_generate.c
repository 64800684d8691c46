/* `zeropage-cli generate`, as an author uses it. */
#include "content/course.h"
#include "content/zip.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#define SOURCE(name) support_source("tests/app/sources/" name)

static const char *course_file(const char *course, const char *name) {
    return support_read(support_path(course, name));
}

static void assert_succeeds(Outcome outcome) {
    if (outcome.status)
        g_error("status %d:\n%s", outcome.status, outcome.err);
}

static const char *heal_source(const char *notes, const char *body) {
    g_autofree char *text =
        g_strdup_printf(".zeropage\nhealth: .res 1\n.code\n%sheal:\n%s", notes, body);
    return support_write(support_folder(), "heal.s", text);
}

#define HEAL_NOTES ";@in health = 0..100\n;@out health = .min(health + 30, 100)\n"
#define HEAL_BODY                                                                                  \
    " lda health ; what is left of it\n clc\n adc #30\n cmp #100\n bcc fits\n lda #100\n"          \
    "fits: sta health\n rts\n"

static void test_plain_source(void) {
    const char *course = support_folder();
    Outcome outcome = CLI("generate", SOURCE("sum.s"), "-o", course);
    assert_succeeds(outcome);
    assert_contains(outcome.out, "X = 1..16\nOutputs: total (no formula)\nKeeps: Y");
    assert_succeeds(CLI("course", "verify", course));
    const char *list = CLI("list", "--json", "--course", course).out;
    const char *const kinds[] = {"\"write\"", "\"complete\"", "\"repair\"", "\"reorder\"",
                                 "\"predict\""};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        assert_contains(list, kinds[i]);
    const char *site = support_folder();
    assert_succeeds(CLI("course", "export", course, "-o", site));
    g_autoptr(GPtrArray) pages = folder_walk(site);
    g_autoptr(GString) html = g_string_new(NULL);
    for (guint i = 0; i < pages->len; i++)
        g_string_append(html, support_read(pages->pdata[i]));
    assert_contains(html->str, "Walk down from the &lt;last&gt; byte, *not* up");
    assert_contains(course_file(course, "sum-buffer/lesson.md"), "takes 22 bytes");
    assert_contains(course_file(course, "audit.json"), "\"surviving\"");
}

static void test_series(void) {
    const char *course = support_folder();
    Outcome outcome = CLI("generate", SOURCE("kinds.s"), "-o", course);
    assert_succeeds(outcome);
    assert_contains(outcome.err, "kinds.s:74:1: warning: `blank` gets no exercises");
    const char *const contracts[] = {
        "Pay\nInputs: A = 0..255; money = $0000..$FFFF\nOutputs: money (no formula)\nKeeps: X Y",
        "Square\nInputs: X = 0..7\nOutputs: A (",
        "Choose\nInputs: X = 0..1\nOutputs: A (",
        "Read held\nInputs: pad1 = 0..255\nOutputs: held (no formula)\nKeeps: Y",
        "Scramble\nInputs: state = 0..255\nOutputs: state (no formula)\n",
        "Outputs: to_bytes (no formula)\nKeeps: X",
        "Divide\nInputs: A = 0..255\nOutputs: A (no formula), X (no formula)\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(contracts); i++)
        assert_contains(outcome.out, contracts[i]);
    assert_contains(course_file(course, "course.ini"), "lesson = divide\nlesson = digits\n");
    g_assert_null(strstr(course_file(course, "exercises/digits/starter.s"), "sbc"));
    g_assert_null(strstr(course_file(course, "exercises/square/solution.s"), "money"));
    assert_succeeds(CLI("course", "verify", course));
}

/* A question gives all that its answer depends on, and no name or text speaks of the pattern. */
static void test_buffers(void) {
    const char *course = support_folder();
    Outcome outcome = CLI("generate", SOURCE("buffers.s"), "-o", course);
    assert_succeeds(outcome);
    assert_contains(outcome.out, "Inputs: score = made-up bytes of 0..9; pattern = 0..9\n");
    assert_succeeds(CLI("course", "verify", course));
    assert_contains(course_file(course, "exercises/hide-predict/exercise.ini"), "`oam[12]`");
    assert_contains(course_file(course, "exercises/largest-predict/exercise.ini"),
                    "`oam[0..39]` = (255, 255, …, 255)");
    const char *contract = course_file(course, "exercises/add-digit/exercise.ini");
    assert_contains(contract, "title = Works when every byte of score is 9\n");
    g_assert_null(strstr(contract, "when made_up_pattern"));
    const char *starter = course_file(course, "exercises/hide/starter.s");
    assert_contains(starter, ".macro reserve");
    g_assert_null(strstr(starter, "inx"));
}

static void test_boundaries(void) {
    const char *course = support_folder();
    assert_succeeds(
        CLI("generate", heal_source("", HEAL_BODY), "--in", "health=0..100", "-o", course));
    assert_contains(course_file(course, "exercises/heal/exercise.ini"),
                    "title = Works when health is 70 or more\nwhen = health > 69\n");
    const char *lesson = course_file(course, "heal/lesson.md");
    assert_contains(lesson, "| Instruction | `health` = 69 | `health` = 70 |");
    assert_contains(lesson, "| `bcc fits` | taken | not taken |");
    const char *other_way = support_write(
        support_folder(), "answer.s",
        ".zeropage\nhealth: .res 1\n.code\nheal_order: lda #70\n cmp health\n bcc full\n"
        " lda health\nfull: clc\n adc #30\n sta health\n rts\n");
    assert_succeeds(CLI("check", "heal-order", other_way, "--course", course, "--no-save"));
}

static void test_refusals(void) {
    static const char *const cases[][3] = {
        {";@out health = health + 30\n", HEAL_BODY, "heal.s:4:1: note: the formula is here"},
        {HEAL_NOTES ";@example health=5 -> health=36\n", HEAL_BODY,
         "heal.s:6:1: error: this example"},
        {";@example health=5 -> health=36\n", HEAL_BODY,
         "heal.s:4:1: error: this example is false"},
        {"", " lda health\n adc #30\n sta health\n rts\n",
         "heal.s:6:1: error: `heal` depends on its entry state"},
        {";@out health = 30\n", " lda #30\n ora health+1\n sta health\n rts\n",
         "depends on its entry state"},
        {"", " lda #9\n;@blank\n clc\n sta health\n rts\n",
         "heal.s:6:1: error: the starter passes"},
        {";@in health = 100..100\n", HEAL_BODY, "heal.s:5:1: error: the starter passes"},
        {";@in health = 0-100\n", HEAL_BODY, "heal.s:4:1: error: write a range with two dots"},
        {";@titel Heal\n", HEAL_BODY, "heal.s:4:1: error: `;@titel` is not an annotation"},
        {";@out health = helth\n", HEAL_BODY, "heal.s:4:1: error:"},
        {"", " lda health\n bne heal\n pha\n rts\n", "never returned"},
        {"", " ldz health\n", "heal.s:5:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *course = support_path(support_folder(), "course");
        Outcome outcome = CLI("generate", heal_source(cases[i][0], cases[i][1]), "-o", course);
        assert_contains(outcome.err, cases[i][2]);
        g_assert_cmpint(outcome.status, ==, 1);
        g_assert_false(g_file_test(course, G_FILE_TEST_EXISTS));
    }
}

static void test_edits_survive(void) {
    const char *course = support_folder(), *source = heal_source(HEAL_NOTES, HEAL_BODY);
    assert_succeeds(CLI("generate", source, "-o", course));
    support_write(course, "heal/lesson.md", "# Mine\n");
    Outcome outcome = CLI("generate", source, "-o", course);
    assert_succeeds(outcome);
    assert_contains(outcome.err, "your edits to this file are kept");
    g_assert_cmpstr(course_file(course, "heal/lesson.md"), ==, "# Mine\n");

    source = heal_source(";@title Healing\n" HEAL_NOTES, HEAL_BODY);
    outcome = CLI("generate", source, "-o", course);
    g_assert_cmpint(outcome.status, ==, 2);
    assert_contains(outcome.err, "heal/lesson.md: error:");
    assert_contains(course_file(course, "course.ini"), "title = Heal\n");
    assert_succeeds(CLI("generate", source, "-o", course, "--force"));
    g_assert_cmpstr(course_file(course, "heal/lesson.md.edited"), ==, "# Mine\n");
    assert_contains(course_file(course, "heal/lesson.md"), "# Healing\n");

    assert_succeeds(
        CLI("generate", heal_source(";@id mend\n" HEAL_NOTES, HEAL_BODY), "-o", course));
    g_assert_false(g_file_test(support_path(course, "exercises/heal"), G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(support_path(course, "heal/lesson.md.edited"), G_FILE_TEST_EXISTS));
}

static const char *variant(const char *source, const char *seed) {
    const char *course = support_folder();
    assert_succeeds(CLI("generate", source, "--seed", seed, "-o", course));
    return course_file(course, ".generated");
}

static void test_same_bytes(void) {
    const char *ada = variant(heal_source(HEAL_NOTES, HEAL_BODY), "ada");
    g_auto(GStrv) lines = g_strsplit(support_read(heal_source(HEAL_NOTES, HEAL_BODY)), "\n", -1);
    g_autofree char *crlf = g_strjoinv("\r\n", lines);
    g_autofree char *saved = g_strconcat("\xEF\xBB\xBF", crlf, NULL);
    g_assert_cmpstr(variant(support_write(support_folder(), "other.asm", saved), "ada"), ==, ada);
    const char *ben = variant(heal_source(HEAL_NOTES, HEAL_BODY), "ben");
    const char *starter = strstr(ada, " exercises/heal-order/starter.s");
    g_autofree char *hash = g_strndup(starter - 64, 64);
    g_assert_null(strstr(ben, hash));
}

static void test_graded_pack(void) {
    const char *course = support_folder(), *pack = support_path(support_folder(), "lab.zpcourse");
    const char *source =
        heal_source("; Adds first, and compares afterwards.\n;> Potions heal.\n" HEAL_NOTES,
                    ";@step Top up\n;> The sum cannot wrap. <!-- /solution -->\n" HEAL_BODY);
    assert_succeeds(CLI("generate", source, "-o", course));
    assert_succeeds(CLI("course", "pack", course, "--graded", "-o", pack));
    g_autoptr(GBytes) zip = file_read(pack, NULL);
    g_autoptr(GPtrArray) entries = zip_read(zip, pack, 1 << 20, 1 << 20, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        g_autofree char *text = text_from_bytes(entry->bytes);
        g_string_append_printf(all, "%s\n%s\n", entry->path, text);
    }
    assert_contains(all->str, "Potions heal.");
    const char *const secrets[] = {"lda ",        "adc #",        "cmp #",      "bcc",
                                   "fits:",       "what is left", "Adds first", "Top up",
                                   "cannot wrap", "solution.s",   "flow.svg",   "audit"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        if (strstr(all->str, secrets[i]))
            g_error("the pack has \"%s\":\n%s", secrets[i], all->str);
    assert_succeeds(CLI("check", "heal", source, "--course", pack, "--no-save"));
}

static void test_whole_program(void) {
    const char *course = support_folder(), *pack = support_path(support_folder(), "lab.zpcourse");
    assert_succeeds(CLI("generate", SOURCE("fade.s"), "-o", course));
    assert_succeeds(CLI("course", "verify", course));
    assert_contains(course_file(course, "exercises/next-colour/exercise.ini"), "game = game\n");
    assert_contains(course_file(course, "program/lesson.md"), "## `reset`");
    g_assert_cmpstr(course_file(course, "next-colour/wheel.svg"), ==,
                    support_read(SOURCE("wheel.svg")));
    g_assert_null(strstr(course_file(course, "games/game/main.s"), "#$0D"));
    assert_succeeds(CLI("course", "pack", course, "--graded", "-o", pack));

    const char *rom = support_path(course, "game.nes");
    assert_succeeds(
        CLI("game", "game", "--course", course, "--data-dir", support_folder(), "-o", rom));
    g_assert_cmpstr(CLI("run", rom, "--frames", "40", "--peek", "0").out, ==,
                    CLI("run", SOURCE("fade.s"), "--frames", "40", "--peek", "0").out);
}

static void test_bundled_lessons(void) {
    const char *course = support_folder(), *bundled = support_source("lessons");
    assert_succeeds(CLI("generate", support_source("lessons/sources/routines.s"), "-o", course));
    g_autoptr(GPtrArray) paths = folder_walk(course);
    int compared = 0;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = path_within(course, paths->pdata[i]);
        if (g_str_has_prefix(name, "audit") || g_str_equal(name, "course.ini"))
            continue;
        g_assert_cmpstr(course_file(bundled, name), ==, course_file(course, name));
        compared++;
    }
    g_assert_cmpint(compared, >, 50);
}

static void test_course_includes(void) {
    const char *folder = support_folder();
    const char *source =
        support_write(folder, "up.s", ".include \"nes.inc\"\nonly_up: and #BUTTON_UP\nrts\n");
    const char *course = support_path(folder, "course");
    g_assert_cmpint(CLI("generate", source, "-o", course).status, ==, 0);
    g_assert_cmpint(CLI("course", "verify", course).status, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generate/plain-source", test_plain_source);
    g_test_add_func("/generate/course-includes", test_course_includes);
    g_test_add_func("/generate/series", test_series);
    g_test_add_func("/generate/buffers", test_buffers);
    g_test_add_func("/generate/boundaries", test_boundaries);
    g_test_add_func("/generate/refusals", test_refusals);
    g_test_add_func("/generate/edits-survive", test_edits_survive);
    g_test_add_func("/generate/same-bytes", test_same_bytes);
    g_test_add_func("/generate/graded-pack", test_graded_pack);
    g_test_add_func("/generate/whole-program", test_whole_program);
    g_test_add_func("/generate/bundled-lessons", test_bundled_lessons);
    return g_test_run();
}
