#include "app/core/capture.h"

#include <glib/gi18n-lib.h>
#include <png.h>
#include <string.h>

#include "content/files.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct {
    char riff[4];
    uint32_t riff_size;
    char wave_format[8];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t sample_rate, bytes_a_second;
    uint16_t bytes_a_sample, bits;
    char data[4];
    uint32_t data_size;
} WavHeader;

gboolean capture_write_png(const char *path, const uint32_t *rgb, GError **error) {
    g_autofree uint8_t *pixels = g_malloc(NES_WIDTH * NES_HEIGHT * 3);
    for (int i = 0; i < NES_WIDTH * NES_HEIGHT; i++)
        memcpy(pixels + 3 * i, rgb + i, 3);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = NES_WIDTH,
                       .height = NES_HEIGHT,
                       .format = PNG_FORMAT_BGR};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    if (png_image_write_to_memory(&image, file, &size, false, pixels, 0, NULL))
        return file_write(path, file, size, error);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _("cannot make a PNG: %s"),
                image.message);
    return FALSE;
}

GByteArray *capture_sound_new(void) {
    return g_byte_array_set_size(g_byte_array_new(), sizeof(WavHeader));
}

void capture_sound_add(GByteArray *sound, const Nes *nes) {
    size_t count = 0;
    const int16_t *samples = nes_samples(nes, &count);
    g_byte_array_append(sound, (const guint8 *)samples, count * sizeof *samples);
}

gboolean capture_write_wav(const char *path, GByteArray *sound, int sample_rate, GError **error) {
    const WavHeader header = {
        .riff = "RIFF",
        .riff_size = sound->len - offsetof(WavHeader, wave_format),
        .wave_format = "WAVEfmt ",
        .format_size = offsetof(WavHeader, data) - offsetof(WavHeader, encoding),
        .encoding = 1, /* PCM */
        .channels = 1,
        .sample_rate = sample_rate,
        .bytes_a_second = 2 * sample_rate,
        .bytes_a_sample = 2,
        .bits = 16,
        .data = "data",
        .data_size = sound->len - sizeof header,
    };
    memcpy(sound->data, &header, sizeof header);
    return file_write(path, sound->data, sound->len, error);
}
