/* `check --audit`, as a user runs it. */
#include "tests/support/support.h"

#include <json-glib/json-glib.h>

#define ANSWERS "tests/engine/check/answers/move-player/"

static Outcome check(const char *answer, const char *audit) {
    return CLI("check", "move-player", answer, "--no-save", "--audit", audit);
}

static void test_json(void) {
    const char *answer = support_source(ANSWERS "right-compare-first.s");
    const char *path = support_path(support_folder(), "audit.json");
    g_assert_cmpint(check(answer, path).status, ==, 0);
    g_autoptr(JsonNode) root = json_from_string(support_read(path), NULL);
    JsonObject *audit = json_node_get_object(root);
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, support_read(answer), -1);
    g_assert_cmpstr(json_object_get_string_member(audit, "source_hash"), ==, hash);
    g_assert_cmpuint(strlen(json_object_get_string_member(audit, "contract_hash")), ==, 64);
    g_assert_cmpstr(json_object_get_string_member(audit, "engine_version"), ==, ZEROPAGE_VERSION);
    g_assert_cmpstr(json_object_get_string_member(audit, "method"), ==, "swept");
    g_assert_cmpint(json_object_get_int_member(audit, "cases"), ==, 14342400);
    g_assert_cmpstr(json_array_get_string_element(json_object_get_array_member(audit, "domain"), 2),
                    ==, "player_x = 0..248");
    JsonObject *subset =
        json_array_get_object_element(json_object_get_array_member(audit, "subsets"), 0);
    g_assert_cmpint(json_object_get_int_member(subset, "cases"), ==, 3984);
    g_assert_cmpint(json_object_get_int_member(json_object_get_object_member(audit, "coverage"),
                                               "branch_ways_run"),
                    ==, 16);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(audit, "not_checked")), ==,
                     3);
}

static void test_page(void) {
    const char *folder = support_folder(), *path = support_path(folder, "audit.html");
    g_assert_cmpint(check(support_source(ANSWERS "wrong-cmp-after-sbc.s"), path).status, ==, 1);
    assert_contains(support_read(path), "57,600 failed");
    assert_contains(support_read(path), "wanted 0, got 254");
    assert_contains(support_read(path), "is always taken");

    g_assert_cmpint(check(support_write(folder, "bad.s", ".error \"<b>\""), path).status, ==, 1);
    assert_contains(support_read(path), "&lt;b&gt;");
}

static void test_never_replaces_a_source(void) {
    const char *answer = support_write(support_folder(), "answer.s", "; my work\n");
    g_assert_cmpint(check(answer, answer).status, ==, 2);
    g_assert_cmpstr(support_read(answer), ==, "; my work\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/audit/json", test_json);
    g_test_add_func("/audit/page", test_page);
    g_test_add_func("/audit/never-replaces-a-source", test_never_replaces_a_source);
    return g_test_run();
}
