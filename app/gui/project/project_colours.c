/* The table of colours that the tile editor shows and changes. It may be in any file. */
#include "app/gui/common/signals.h"
#include "app/gui/project/project_private.h"

static Document *home_of_table(ZpProjectWindow *self) {
    return self->table ? documents_find(self, self->table->path) : NULL;
}

void colours_show(ZpProjectWindow *self) {
    const Nes *nes = zp_play_view_get_nes(self->play);
    const ProjectFile *file = home_of_table(self) ? home_of_table(self)->file : NULL;
    uint8_t colours[PALETTES_SIZE];
    int count = file ? palettes_read(file->path, file->bytes, self->table->number, colours) : 0;
    g_autofree char *name = count ? g_filename_display_basename(file->path) : NULL;
    if (!count && nes)
        zp_tile_editor_set_palettes(self->tiles, nes_palette(nes), PALETTES_SIZE, NULL);
    else
        zp_tile_editor_set_palettes(self->tiles, colours, count, name);
}

static void choose_table(ZpProjectWindow *self, guint index) {
    self->table = index < self->tables->len ? self->tables->pdata[index] : NULL;
    if (self->table && !home_of_table(self))
        documents_open(self, self->table->path, HIDDEN_LINE);
    else
        colours_show(self);
}

static gboolean same_table(const void *a, const void *b) {
    const PaletteTable *one = a, *other = b;
    return other && one->number == other->number && g_str_equal(one->path, other->path);
}

/* The caller frees the array alone. */
static const char **names_of(const GPtrArray *tables) {
    const char **names = g_new0(const char *, tables->len + 1);
    for (guint i = 0; i < tables->len; i++)
        names[i] = ((PaletteTable *)tables->pdata[i])->name;
    return names;
}

void colours_take_tables(ZpProjectWindow *self, GPtrArray *tables) {
    guint chosen = 0;
    g_ptr_array_find_with_equal_func(tables, self->table, same_table, &chosen);
    g_autofree const char **names = names_of(tables), **before = names_of(self->tables);
    if (!g_strv_equal(names, before))
        zp_tile_editor_set_tables(self->tiles, names, chosen);
    g_ptr_array_unref(self->tables);
    self->tables = g_ptr_array_ref(tables);
    choose_table(self, chosen);
}

static void on_colour_chosen(ZpProjectWindow *self, int index, int colour) {
    Document *home = home_of_table(self);
    if (!home)
        return;
    documents_collect(self);
    g_autoptr(GBytes) bytes =
        palettes_write(home->file->path, home->file->bytes, self->table->number, index, colour);
    /* Most programs give the PPU their palettes only as they start. */
    self->restart_wanted = true;
    documents_change(self, home, bytes);
}

void colours_init(ZpProjectWindow *self) {
    self->tables = g_ptr_array_new();
    signal_follow(self->tiles, "table-chosen", choose_table, self);
    signal_follow(self->tiles, "colour-chosen", on_colour_chosen, self);
}
