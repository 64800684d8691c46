#include "app/core/class/words.h"

#include "engine/base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

GQuark class_error_quark(void) {
    return g_quark_from_static_string("zeropage-class-error");
}

bool class_fail(GError **error, ClassError code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CLASS_ERROR, code, format, arguments));
    va_end(arguments);
    return false;
}

char *plain_key(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *key = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, FALSE);
}

static GStrv plain_words(const char *name) {
    GStrv words = g_strsplit_set(name, " ,._-", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *spelled = *word;
        *word = plain_key(spelled);
    }
    return words;
}

static bool is_within(const char *name, const char *other) {
    g_auto(GStrv) words = plain_words(name);
    g_autofree char *letters = plain_key(other);
    for (char **word = words; *word; word++)
        if (!strstr(letters, *word))
            return false;
    return true;
}

bool names_agree(const char *one, const char *other) {
    return is_within(one, other) || is_within(other, one);
}

char *name_key(const char *name) {
    g_auto(GStrv) words = plain_words(name);
    qsort(words, g_strv_length(words), sizeof *words, text_compare);
    return g_strjoinv("", words);
}

char *file_stem(const char *path) {
    char *stem = g_path_get_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

bool path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), ending = strlen(suffix);
    return length >= ending && g_ascii_strcasecmp(path + length - ending, suffix) == 0;
}

char *points_text(double points) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.12g", round(points * 100) / 100 + 0.0));
}

bool points_parse(const char *text, double *points, char *mark) {
    if (!g_regex_match_simple("^[-+]?(\\d{1,9}|\\d{1,3}([., ']\\d{3}){1,2}(?=[.,]))([.,]\\d+)?$",
                              text, 0, 0) ||
        g_regex_match_simple("^[-+]?[1-9]\\d{0,2}([.,])\\d{3}(\\1\\d{3})*$", text, 0, 0))
        return false;
    const char *last = NULL;
    for (const char *at = text; (at = strpbrk(at, ".,")); at++)
        last = at;
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text; *at; at++)
        if (at == last || *at == '-' || g_ascii_isdigit(*at))
            g_string_append_c(plain, at == last ? '.' : *at);
    *points = g_ascii_strtod(plain->str, NULL);
    if (mark && last)
        *mark = *last;
    return true;
}

char *time_text(int64_t time) {
    g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(time / G_USEC_PER_SEC);
    return local ? g_date_time_format(local, "%F %R") : g_strdup("?");
}

bool time_parse(const char *text, int64_t *time, GError **error) {
    g_autoptr(GString) whole = g_string_new(text);
    if (whole->len == strlen("2027-01-05"))
        g_string_append(whole, " 23:59:59");
    else if (whole->len >= strlen("2027-01-05 23:00") && whole->str[13] == ':' &&
             whole->str[16] != ':')
        g_string_insert(whole, 16, ":59");
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(whole->str, zone);
    if (!parsed)
        return class_fail(error, CLASS_ERROR_USAGE,
                          _("\"%s\" is not a time: write 2027-01-05 or 2027-01-05 23:00"), text);
    *time = g_date_time_to_unix(parsed) * G_USEC_PER_SEC;
    return true;
}
