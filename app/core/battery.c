#include "app/core/battery.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "content/files.h"

char *battery_path(const char *rom_path) {
    const char *dot = strrchr(rom_path, '.');
    bool has_extension =
        dot && !strchr(dot, G_DIR_SEPARATOR) && g_ascii_strcasecmp(dot, ".sav") != 0;
    return g_strdup_printf(
        "%.*s.sav", (int)(has_extension ? (size_t)(dot - rom_path) : strlen(rom_path)), rom_path);
}

gboolean battery_load(Nes *nes, const char *path, GError **error) {
    size_t size = 0;
    uint8_t *ram = nes_battery_ram(nes, &size);
    if (!ram || !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(GBytes) saved = file_read(path, error);
    if (!saved)
        return FALSE;
    if (g_bytes_get_size(saved) != size) {
        g_set_error(
            error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
            _("%s is not a save of this cartridge: it has %zu bytes, and the battery keeps %zu"),
            path, g_bytes_get_size(saved), size);
        return FALSE;
    }
    memcpy(ram, g_bytes_get_data(saved, NULL), size);
    return TRUE;
}

GBytes *battery_copy(Nes *nes) {
    size_t size = 0;
    const uint8_t *ram = nes_battery_ram(nes, &size);
    return ram ? g_bytes_new(ram, size) : NULL;
}

void battery_fill(Nes *nes, GBytes *copy) {
    size_t size = 0;
    uint8_t *ram = nes_battery_ram(nes, &size);
    if (ram && copy && g_bytes_get_size(copy) == size)
        memcpy(ram, g_bytes_get_data(copy, NULL), size);
}

gboolean battery_save(Nes *nes, const char *path, GError **error) {
    size_t size = 0;
    const uint8_t *ram = nes_battery_ram(nes, &size);
    return !ram || file_write(path, ram, size, error);
}
