/* The sections of an ld65 config: MEMORY, SEGMENTS, SYMBOLS, FILES and FEATURES. */
#include "engine/asm/config_lexer.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { MOST_KEYS = 10, MOST_ENTRIES = 4096 };

/* A key of an entry, and where its value goes. The value is an expression, unless `text` asks for a
 * name or string, or `words` for one of them: then its number is which. */
typedef struct {
    const char *name;
    Attribute *value;
    bool required;
    int text;
    const char *const *words;
} Key;

static const char *const booleans[] = {"no", "yes", "false", "true", NULL};

static bool is_yes(Attribute attribute) {
    return attribute.expr.number & 1;
}

static void parse_value(ConfigLexer *lexer, const Key *key) {
    Attribute *value = key->value;
    *value = (Attribute){.given = true, .place = lexer->place};
    if (key->text)
        value->name = config_expect_text(lexer, key->text);
    else if (key->words && !(lexer->kind == CONFIG_NUMBER && key->words == table_type_names) &&
             !(lexer->kind == CONFIG_NUMBER && key->words == booleans && lexer->number <= 1))
        value->expr = expr_number(config_expect_word(lexer, key->words));
    else
        value->expr = config_expression(lexer);
}

/* `: key = value, ... ;` where the `=` and the commas may be left out. `keys` ends with no name. */
static void parse_attributes(ConfigLexer *lexer, Place entry, const Key *keys) {
    Build *build = lexer->linker->build;
    const char *names[MOST_KEYS + 1] = {0};
    for (int i = 0; keys[i].name; i++)
        names[i] = keys[i].name;
    config_expect(lexer, ':');
    while (lexer->kind == CONFIG_NAME) {
        Place place = lexer->place;
        const Key *key = &keys[config_expect_word(lexer, names)];
        if (key->value->given)
            BUILD_FAIL(build, place, "config", NULL, _("`%s` is given twice"), key->name);
        config_accept(lexer, '=');
        parse_value(lexer, key);
        config_accept(lexer, ',');
    }
    config_expect(lexer, ';');
    for (const Key *key = keys; key->name; key++)
        if (key->required && !key->value->given)
            BUILD_FAIL(build, entry, "config", NULL, _("this entry needs `%s = ...`"), key->name);
}

static void name_entry(ConfigLexer *lexer, EntryTable *table, PointerList *list, Entry *entry) {
    Build *build = lexer->linker->build;
    Place place = lexer->place;
    entry->name = config_expect_text(lexer, CONFIG_NAME);
    if (entry_find(table, NULL, entry->name))
        BUILD_FAIL(build, place, "config", NULL, _("`%s` is already defined"), entry->name->text);
    if (list->count == MOST_ENTRIES)
        BUILD_FAIL(build, place, "limit", NULL, _("this section has more than %d entries"),
                   MOST_ENTRIES);
    entry_add(build, table, entry);
    pointer_list_add(build, list, entry);
}

static OutputFile *file_named(Linker *linker, const Name *path) {
    for (uint32_t i = 0; i < linker->files.count; i++)
        if (((OutputFile *)linker->files.items[i])->path == path)
            return linker->files.items[i];
    OutputFile *file = BUILD_NEW(linker->build, OutputFile);
    file->path = path;
    pointer_list_add(linker->build, &linker->files, file);
    return file;
}

static void parse_area(ConfigLexer *lexer) {
    Linker *linker = lexer->linker;
    Area *area = BUILD_NEW(linker->build, Area);
    area->place = lexer->place;
    name_entry(lexer, &linker->area_table, &linker->areas, &area->entry);
    Attribute type = {0}, file = {0}, fill = {0}, define = {0};
    parse_attributes(lexer, area->place,
                     (const Key[]){{"start", &area->start, true},
                                   {"size", &area->size, true},
                                   {"type", &type, .words = WORDS("rw", "ro")},
                                   {"file", &file, .text = CONFIG_STRING},
                                   {"fill", &fill, .words = booleans},
                                   {"fillval", &area->fill_value},
                                   {"define", &define, .words = booleans},
                                   {"bank", &area->bank},
                                   {0}});
    area->read_only = type.expr.number;
    area->filled = is_yes(fill);
    area->defines = is_yes(define);
    area->file = file.given ? file_named(linker, file.name) : linker->files.items[0];
}

static Area *area_named(Linker *linker, Attribute attribute) {
    Area *area = entry_find(&linker->area_table, NULL, attribute.name);
    if (area)
        return area;
    Speller speller = {attribute.name->text};
    for (uint32_t i = 0; i < linker->areas.count; i++)
        speller_offer(&speller, ((Area *)linker->areas.items[i])->entry.name->text);
    BUILD_FAIL(linker->build, attribute.place, "config", speller_fix(linker->build, &speller, NULL),
               _("no memory area `%s` is defined above"), attribute.name->text);
}

static void parse_segment(ConfigLexer *lexer) {
    enum { READ_WRITE, READ_ONLY, BSS, ZERO_PAGE, OVERWRITE };
    static const SegmentKind kinds[] = {SEGMENT_READ_WRITE, SEGMENT_READ_ONLY, SEGMENT_BSS,
                                        SEGMENT_ZERO_PAGE, SEGMENT_READ_ONLY};
    Linker *linker = lexer->linker;
    Build *build = linker->build;
    Segment *segment = BUILD_NEW(build, Segment);
    segment->place = lexer->place;
    name_entry(lexer, &linker->segment_table, &linker->segments, &segment->entry);
    Attribute load = {0}, run = {0}, type = {0}, define = {0}, optional = {0};
    parse_attributes(
        lexer, segment->place,
        (const Key[]){{"load", &load, true, CONFIG_NAME},
                      {"run", &run, .text = CONFIG_NAME},
                      {"type", &type, .words = WORDS("rw", "ro", "bss", "zp", "overwrite")},
                      {"start", &segment->start},
                      {"offset", &segment->offset},
                      {"align", &segment->align},
                      {"align_load", &segment->align_load},
                      {"fillval", &segment->fill_value},
                      {"define", &define, .words = booleans},
                      {"optional", &optional, .words = booleans},
                      {0}});
    segment->load = area_named(linker, load);
    segment->run = run.given ? area_named(linker, run) : segment->load;
    segment->kind = kinds[type.expr.number];
    segment->overwrites = type.expr.number == OVERWRITE;
    segment->defines = is_yes(define);
    if (segment->kind != SEGMENT_READ_ONLY && segment->run->read_only)
        BUILD_FAIL(build, segment->place, "config", _("give the segment `type = ro`"),
                   _("this segment can be written to, but its memory area `%s` cannot"),
                   segment->run->entry.name->text);
    if (segment->start.given + segment->offset.given + segment->align.given > 1)
        BUILD_FAIL(build, segment->place, "config", NULL,
                   _("a segment takes only one of start, offset and align"));
    if (segment->overwrites && !segment->start.given && !segment->offset.given)
        BUILD_FAIL(build, segment->place, "config", NULL, _("this entry needs `%s = ...`"),
                   "start");
}

static void parse_symbol(ConfigLexer *lexer) {
    enum { EXPORT, IMPORT, WEAK };
    Linker *linker = lexer->linker;
    Place place = lexer->place;
    Name *name = config_expect_text(lexer, CONFIG_NAME);
    Attribute type = {0}, value = {0}, size = {0};
    parse_attributes(
        lexer, place,
        (const Key[]){{"type", &type, true, .words = WORDS("export", "import", "weak")},
                      {"value", &value},
                      {"addrsize", &size,
                       .words = WORDS("zp", "zeropage", "direct", "abs", "absolute", "near", "far",
                                      "long", "dword")},
                      {0}});
    if (value.given == (type.expr.number == IMPORT))
        BUILD_FAIL(linker->build, place, "config", NULL,
                   _("an export or a weak symbol needs a value, and an import takes none"));
    if (type.expr.number == IMPORT)
        linker_import(linker, name, place);
    else if (type.expr.number == EXPORT)
        linker_export(linker, linker_define(linker, name, value.expr, place));
    else
        pointer_list_add(linker->build, &linker->weak_symbols,
                         linker_define(linker, name, value.expr, place));
}

static _Noreturn void refuse_format(ConfigLexer *lexer, Place place) {
    BUILD_FAIL(lexer->linker->build, place, "unsupported", _("the only format is `bin`"),
               _("the output format `%s` is not supported"),
               source_quote(lexer->linker->build, place));
}

static void parse_file(ConfigLexer *lexer) {
    Place place = lexer->place;
    config_expect_text(lexer, CONFIG_STRING);
    Attribute format = {0};
    parse_attributes(
        lexer, place,
        (const Key[]){{"format", &format, .words = WORDS("bin", "binary", "o65", "atari")}, {0}});
    if (format.expr.number > 1)
        refuse_format(lexer, format.place);
}

static void parse_format(ConfigLexer *lexer) {
    Place place = lexer->place;
    if (config_expect_word(lexer, WORDS("bin", "binary", "o65", "atari")) > 1)
        refuse_format(lexer, place);
    parse_attributes(lexer, place, (const Key[]){{0}});
}

static int64_t plain_number(Linker *linker, Attribute attribute, int64_t highest) {
    int64_t number;
    if (!expr_is_plain(attribute.expr, &number) || number < 0 || number > highest)
        BUILD_FAIL(linker->build, attribute.place, "config", NULL,
                   _("this must be a number from 0 to %lld"), (long long)highest);
    return number;
}

static void parse_feature(ConfigLexer *lexer) {
    Linker *linker = lexer->linker;
    Place place = lexer->place;
    if (config_expect_word(lexer, WORDS("STARTADDRESS", "CONDES")) == 0) {
        Attribute address = {0};
        parse_attributes(lexer, place, (const Key[]){{"default", &address, true}, {0}});
        linker->start_address = plain_number(linker, address, 0xFFFFFF);
        return;
    }
    RoutineTable table = {0};
    Attribute type = {0}, order = {0};
    parse_attributes(lexer, place,
                     (const Key[]){{"type", &type, true, .words = table_type_names},
                                   {"segment", &table.segment, true, CONFIG_NAME},
                                   {"label", &table.label, true, CONFIG_NAME},
                                   {"count", &table.count, .text = CONFIG_NAME},
                                   {"import", &table.import, .text = CONFIG_NAME},
                                   {"order", &order, .words = WORDS("increasing", "decreasing")},
                                   {0}});
    table.decreasing = order.expr.number;
    linker->tables[plain_number(linker, type, TABLE_TYPE_COUNT - 1)] = table;
}

void config_parse(Linker *linker, SourceFile *file) {
    static const char *const sections[] = {"MEMORY",   "SEGMENTS", "SYMBOLS", "FILES",
                                           "FEATURES", "FORMATS",  NULL};
    static void (*const parsers[])(ConfigLexer *) = {parse_area, parse_segment, parse_symbol,
                                                     parse_file, parse_feature, parse_format};
    Build *build = linker->build;
    source_open_text(build, file, (Place){0});
    linker->config = file;
    linker->start_address = 0x200;
    file_named(linker, name_of(build, build->options->output ? build->options->output : "a.out"));
    ConfigLexer lexer = {linker, file, file->text};
    config_advance(&lexer);
    do {
        int section = config_expect_word(&lexer, sections);
        config_expect(&lexer, '{');
        while (lexer.kind == CONFIG_NAME || lexer.kind == CONFIG_STRING)
            parsers[section](&lexer);
        config_expect(&lexer, '}');
    } while (lexer.kind != CONFIG_END);
}
