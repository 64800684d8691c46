/* A build's memory, its budget of work, and its tables. */
#include "engine/asm/build.h"

#include "engine/cpu/opcodes.h"

#include <sys/mman.h>

enum {
    FIRST_BLOCK = 16 << 10,
    LARGEST_BLOCK = 8 << 20,
    HUGE_PAGE = 2 << 20,
    FUEL_RATION = 1 << 14
};

Build *build_new(const AsmOptions *options, Diagnostics *diagnostics) {
    Build *build = g_new0(Build, 1);
    build->options = options;
    build->diagnostics = diagnostics;
    build->first_diagnostic = diagnostics->len;
    build->blocks = g_ptr_array_new_with_free_func(g_free);
    build->next_position = 1;
    return build;
}

void build_free(Build *build) {
    for (uint32_t i = 0; i < build->files.count; i++) {
        SourceFile *file = build->files.items[i];
        g_clear_pointer(&file->bytes, g_bytes_unref);
    }
    g_ptr_array_unref(build->blocks);
    g_free(build);
}

void build_account(Build *build, size_t size) {
    if (size > LIMIT_MEMORY - build->allocated)
        BUILD_FAIL(
            build, build->statement, "limit", _("look for a macro or a .repeat that runs away"),
            _("this program needs more than the limit of %d MiB to assemble"), LIMIT_MEMORY >> 20);
    build->allocated += size;
}

/* A large build would spend a third of its time on faults and look-ups of small pages. */
static void prefer_huge_pages(char *block, size_t size) {
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise(block + skipped, size - skipped, MADV_HUGEPAGE);
}

/* Blocks double, so a small build stays small, and malloc keeps a large one's pages for the next.
 */
void *build_allocate_block(Build *build, size_t size) {
    size_t usual = CLAMP(build->allocated, FIRST_BLOCK, LARGEST_BLOCK);
    size_t block_size = size > usual / 4 ? size : usual;
    build_account(build, block_size);
    char *block = g_malloc0(block_size);
    prefer_huge_pages(block, block_size);
    g_ptr_array_add(build->blocks, block);
    if (block_size > size) {
        build->free_start = block + size;
        build->free_end = block + block_size;
    }
    return block;
}

void *build_grow(Build *build, const void *items, size_t item_size, uint32_t *capacity,
                 size_t needed) {
    size_t larger = MAX(MAX(needed, 16), (size_t)*capacity * 2);
    void *copy = build_allocate(build, larger * item_size);
    if (items)
        memcpy(copy, items, *capacity * item_size);
    *capacity = larger;
    return copy;
}

const char *build_adopt(Build *build, char *text) {
    g_ptr_array_add(build->blocks, text);
    build_account(build, strlen(text) + 32);
    return text;
}

const char *build_format(Build *build, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return build_adopt(build, text);
}

void build_refuel(Build *build) {
    build->steps += FUEL_RATION - build->fuel;
    build->fuel = FUEL_RATION;
    if (build->options->cancel && atomic_load(build->options->cancel))
        build_stop(build);
    if (build->steps > LIMIT_STEPS)
        BUILD_FAIL(build, build->statement, "limit",
                   _("look for a macro or a .repeat that runs away"),
                   _("this program takes more than the limit of %d million steps to assemble"),
                   LIMIT_STEPS / 1000000);
}

/* Capacities are powers of two, so the high bits of a product pick the bucket. */
static uint32_t bucket_of(uint64_t key, uint32_t capacity) {
    return (uint32_t)((key * 0x9E3779B97F4A7C15U) >> 32) & (capacity - 1);
}

static void grow_names(Build *build) {
    uint32_t capacity = MAX(build->name_capacity * 4, 256);
    Name **buckets = build_allocate(build, capacity * sizeof *buckets);
    for (uint32_t i = 0; i < build->name_capacity; i++)
        for (Name *name = build->names[i], *next; name; name = next) {
            next = name->next_in_bucket;
            Name **bucket = &buckets[bucket_of(name->hash, capacity)];
            name->next_in_bucket = *bucket;
            *bucket = name;
        }
    build->names = buckets;
    build->name_capacity = capacity;
}

static Name *name_new(Build *build, const char *text, size_t length) {
    Name *name = build_allocate(build, offsetof(Name, text) + length + 1);
    memcpy(name->text, text, length);
    name->length = length;
    name->mnemonic = -1;
    return name;
}

Name *name_intern_hashed(Build *build, const char *text, size_t length, uint32_t hash) {
    if (build->name_count == build->name_capacity)
        grow_names(build);
    Name **bucket = &build->names[bucket_of(hash, build->name_capacity)];
    for (Name *name = *bucket; name; name = name->next_in_bucket) {
        if (name->hash == hash && name->length == length && !memcmp(name->text, text, length))
            return name;
        build->fuel--; /* names made to collide run into the limit, rather than on for hours */
    }
    Name *name = name_new(build, text, length);
    name->hash = hash;
    if (name->text[0] == '.')
        name->keyword = keyword_find(name->text);
    else
        name->mnemonic = mnemonic_find(text, length);
    name->next_in_bucket = *bucket;
    build->name_count++;
    return *bucket = name;
}

Name *name_intern(Build *build, const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = name_hash_step(hash, text[i]);
    build->fuel -= (int64_t)length / 8;
    return name_intern_hashed(build, text, length, hash);
}

Name *name_of(Build *build, const char *text) {
    return name_intern(build, text, strlen(text));
}

Name *name_fresh(Build *build, const Name *like, uint32_t serial) {
    Name *name = name_new(build, like->text, like->length);
    name->local_serial = serial;
    return name;
}

static Entry **entry_bucket(const EntryTable *table, const void *owner, const Name *name) {
    return &table->buckets[bucket_of((uintptr_t)owner * 31 + (uintptr_t)name, table->capacity)];
}

void *entry_find(const EntryTable *table, const void *owner, const Name *name) {
    Entry *entry = table->count ? *entry_bucket(table, owner, name) : NULL;
    while (entry && (entry->name != name || entry->owner != owner))
        entry = entry->next_in_bucket;
    return entry;
}

static void entry_insert(EntryTable *table, Entry *entry) {
    Entry **bucket = entry_bucket(table, entry->owner, entry->name);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
    table->count++;
}

void entry_add(Build *build, EntryTable *table, Entry *entry) {
    if (table->count >= table->capacity / 2) {
        EntryTable larger = {.capacity = MAX(table->capacity * 4, 64)};
        larger.buckets = build_allocate(build, larger.capacity * sizeof *larger.buckets);
        for (uint32_t i = 0; i < table->capacity; i++)
            for (Entry *old = table->buckets[i], *next; old; old = next) {
                next = old->next_in_bucket;
                entry_insert(&larger, old);
            }
        *table = larger;
    }
    entry_insert(table, entry);
}

void pointer_list_add(Build *build, PointerList *list, void *item) {
    if (list->count == list->capacity)
        list->items = build_grow(build, list->items, sizeof item, &list->capacity, 0);
    list->items[list->count++] = item;
}
