/* The reference forms of the bit routines, and the choice among variants. */
#include "grid/bits.h"

#include <string.h>

#include "core/image.h"

static void pack(const uint8_t *bytes, int32_t count, uint64_t *words)
{
    memset(words, 0, (size_t)(count + 63) / 64 * sizeof *words);
    for (int32_t i = 0; i < count; i++)
        words[i / 64] |= (uint64_t)(bytes[i] != 0) << i % 64;
}

static void unpack(const fovkit_window *window, fovkit_point corner, const fovkit_stamp *stamp,
                   const fovkit_image *image)
{
    for (int32_t y = corner.y; y < corner.y + image->height; y++) {
        uint8_t *pixel = fovkit_image_row(image, y - corner.y);
        for (int32_t x = corner.x; x < corner.x + image->width; x++)
            *pixel++ = !fovkit_window_get(window, x, y) ? 0
                       : stamp                          ? *fovkit_stamp_at(stamp, x, y)
                                                        : 255;
    }
}

static void transpose(uint64_t *block)
{
    uint64_t turned[64] = {};
    for (int i = 0; i < 64; i++)
        for (int j = 0; j < 64; j++)
            turned[j] |= (block[i] >> j & 1) << i;
    memcpy(block, turned, sizeof turned);
}

const fovkit_bit_routines *fovkit_bit_routines_for(fovkit_variant variant)
{
    static const fovkit_bit_routines reference = {pack, unpack, transpose};
    static const fovkit_bit_routines *const variants[FOVKIT_VARIANT_COUNT] = {
        [FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_bits)};
    return variants[variant];
}
