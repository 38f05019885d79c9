#include "grid/bits.h"

#include "core/image.h"
#include "grid/transpose.h"

static uint64_t pack_word(const uint8_t *bytes)
{
    uint64_t zeros = 0;
    for (int i = 0; i < 64; i += FOVKIT_VEC_BYTES)
        zeros |=
            fovkit_vec_top_bits8(fovkit_vec_equal8(fovkit_vec_load(bytes + i), fovkit_vec_zero()))
            << i;
    return ~zeros;
}

static void pack(const uint8_t *bytes, int32_t count, uint64_t *words)
{
    for (; count >= 64; count -= 64, bytes += 64)
        *words++ = pack_word(bytes);
    if (count == 0) return;
    uint8_t rest[64] = {};
    memcpy(rest, bytes, count);
    *words = pack_word(rest);
}

static void transpose(uint64_t *words)
{
    fovkit_vec block[FOVKIT_BLOCK_VECTORS];
    memcpy(block, words, sizeof block);
    fovkit_transpose_block(block);
    memcpy(words, block, sizeof block);
}

/* Byte i is 255 where bit i is set. */
FOVKIT_INLINE fovkit_vec expand(uint32_t bits)
{
#if FOVKIT_VEC_SSE2
    fovkit_vec spread = simde_mm_cvtsi32_si128((int32_t)bits);
    spread = fovkit_vec_zip_low8(spread, spread);
    spread = simde_mm_shuffle_epi32(fovkit_vec_zip_low16(spread, spread), 0x50);
#else
    static const uint64_t sources[] = {0, 0x0101010101010101, 0x0202020202020202,
                                       0x0303030303030303};
    fovkit_vec spread =
        fovkit_vec_shuffle8(fovkit_vec_splat32((int32_t)bits), fovkit_vec_load(sources));
#endif
    fovkit_vec own_bit = fovkit_vec_splat64(0x8040201008040201);
    return fovkit_vec_equal8(fovkit_vec_and(spread, own_bit), own_bit);
}

/* Rows of the window, and where in the image they go. */
typedef struct unpacking {
    const uint8_t *bits;
    ptrdiff_t bits_stride;
    uint8_t *pixels;
    ptrdiff_t stride;
    int32_t first_bit, height;
    const fovkit_stamp *stamp; /* or nullptr */
    fovkit_point in_stamp;
} unpacking;

/* One column of stores, `size` pixels wide, from the top of the part to its bottom. */
FOVKIT_INLINE void unpack_column(unpacking job, int32_t x, size_t size, bool stamped)
{
    const uint8_t *bits = job.bits + ((job.first_bit + x) >> 3);
    int shift = (job.first_bit + x) & 7;
    for (int32_t y = 0; y < job.height; y++) {
        uint64_t word;
        memcpy(&word, bits + y * job.bits_stride, sizeof word);
        fovkit_vec bytes = expand((uint32_t)(word >> shift));
        if (stamped)
            bytes = fovkit_vec_and(bytes, fovkit_vec_load(fovkit_stamp_at(
                                              job.stamp, job.in_stamp.x + x, job.in_stamp.y + y)));
        memcpy(job.pixels + y * job.stride + x, &bytes, size);
    }
}

/* The last column overlaps the one before, so that every store is whole. */
FOVKIT_INLINE void unpack_columns(unpacking job, int32_t width, int32_t size, bool stamped)
{
    for (int32_t x = 0; x < width; x += size)
        unpack_column(job, fovkit_min(x, width - size), size, stamped);
}

FOVKIT_INLINE void unpack_band(unpacking job, int32_t width, bool stamped)
{
    if (width >= FOVKIT_VEC_BYTES)
        unpack_columns(job, width, FOVKIT_VEC_BYTES, stamped);
    else if (width >= 16)
        unpack_columns(job, width, 16, stamped);
    else if (width >= 8)
        unpack_columns(job, width, 8, stamped);
    else
        unpack_columns(job, width, 1, stamped);
}

static void clear(const fovkit_image *image)
{
    if (image->stride == image->width)
        memset(image->pixels, 0, (size_t)image->width * image->height);
    else
        for (int32_t y = 0; y < image->height; y++)
            memset(fovkit_image_row(image, y), 0, image->width);
}

static void unpack(const fovkit_window *window, fovkit_point corner, const fovkit_stamp *stamp,
                   const fovkit_image *image)
{
    /* Few enough rows that a column of them stays in the cache until the next column. */
    constexpr int BAND = 40;
    fovkit_rect whole = {corner.x, corner.y, image->width, image->height};
    fovkit_rect part = fovkit_rect_intersect(whole, window->rect);
    if (part.width < whole.width || part.height < whole.height) clear(image);
    for (int32_t y = part.y; y < part.y + part.height; y += BAND) {
        unpacking job = {.bits = (const uint8_t *)fovkit_window_row(window, y),
                         .bits_stride = window->stride * (ptrdiff_t)sizeof(uint64_t),
                         .pixels = fovkit_image_row(image, y - corner.y) + (part.x - corner.x),
                         .stride = image->stride,
                         .first_bit = part.x - window->rect.x,
                         .height = fovkit_min(BAND, part.y + part.height - y),
                         .stamp = stamp,
                         .in_stamp = {part.x, y}};
        if (stamp) {
            fovkit_stamp own = *stamp;
            job.stamp = &own;
            unpack_band(job, part.width, true);
        } else {
            unpack_band(job, part.width, false);
        }
    }
}

const fovkit_bit_routines FOVKIT_TUNED(fovkit_bits) = {pack, unpack, transpose};
