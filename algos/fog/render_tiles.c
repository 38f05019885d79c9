/* Filtering and fading, a tile at a time.
 *
 * The pass along rows runs once for each row of cells, by table, into exact 16-bit sums. The pass
 * down columns runs for each row of pixels, two taps to a multiplication, and rounds.
 */
#include "core/isa.h"
#include "core/simd.h"
#include "fog/renderer.h"

constexpr int CHUNKS = FOVKIT_TILE_WIDTH / FOVKIT_CHUNK_WIDTH;
/* Vectors to a tile's row of bytes, and of 16-bit sums. */
constexpr int BYTE_VECTORS = FOVKIT_TILE_WIDTH / FOVKIT_VEC_BYTES;
constexpr int SUM_VECTORS = 2 * BYTE_VECTORS;

typedef struct tile_place {
    int32_t x, y, height; /* pixels */
} tile_place;

/* Each row's sums, zipped with those of the row above. Row 0 has none above it, and is not used. */
typedef struct row_pairs {
    fovkit_vec last[SUM_VECTORS];
    fovkit_vec rows[FOVKIT_TILE_HEIGHT + FOVKIT_FILTER_MAX_TAPS][2 * SUM_VECTORS];
} row_pairs;

/* Sums start from this: half a level, to round, less 128 levels, to fit a signed lane. */
FOVKIT_INLINE fovkit_vec sum_bias()
{
    return fovkit_vec_splat16(128 - 32768);
}

FOVKIT_INLINE void put_sums(row_pairs *pairs, int32_t row, int32_t vector, fovkit_vec sums)
{
    fovkit_vec above = row ? pairs->last[vector] : sums;
    pairs->rows[row][2 * vector] = fovkit_vec_zip_low16(above, sums);
    pairs->rows[row][2 * vector + 1] = fovkit_vec_zip_high16(above, sums);
    pairs->last[vector] = sums;
}

/* At least 57 cells, from x on. */
FOVKIT_INLINE uint64_t load_cells(const uint64_t *row, int32_t x)
{
    uint32_t bit = x + FOVKIT_STRIP_WIDTH;
    uint64_t cells;
    memcpy(&cells, (const uint8_t *)(row - 1) + bit / 8, sizeof cells);
    return cells >> bit % 8;
}

/* The cells that a tile's pixels read. */
typedef struct tile_source {
    uint64_t per_factor; /* 2^32 / factor, rounded up, since dividing at every tile is slow */
    int32_t top, rows;
    int32_t left[CHUNKS];
    uint64_t mask[CHUNKS];
    const fovkit_group_table *groups[CHUNKS];
} tile_source;

FOVKIT_INLINE int32_t rows_read(const fovkit_filter *filter, tile_place tile)
{
    return fovkit_filter_first(filter, tile.y + tile.height - 1) + filter->taps -
           fovkit_filter_first(filter, tile.y);
}

FOVKIT_INLINE void find_columns(const fovkit_renderer *renderer, int32_t x, tile_source *source)
{
    const fovkit_filter *filter = &renderer->filter;
    for (int32_t chunk = 0; chunk < CHUNKS; chunk++, x += FOVKIT_CHUNK_WIDTH) {
        int32_t first = (int32_t)(x * source->per_factor >> 32), phase = x - first * filter->factor;
        int32_t last = (int32_t)((x + FOVKIT_CHUNK_WIDTH - 1) * source->per_factor >> 32);
        source->left[chunk] = first - filter->reach;
        source->mask[chunk] = fovkit_low_bits(last - first + 1 + 2 * filter->reach);
        source->groups[chunk] = &renderer->tables.groups[phase * renderer->tables.count];
    }
}

/* Whether any of a row's cells in the source differs from `expected`, all zeros or all ones. */
FOVKIT_INLINE bool row_differs(const uint64_t *row, const tile_source *source, uint64_t expected)
{
    uint64_t others = 0;
    for (int32_t chunk = 0; chunk < CHUNKS; chunk++)
        others |= (load_cells(row, source->left[chunk]) ^ expected) & source->mask[chunk];
    return others != 0;
}

/* The brightness of the source if all its cells are alike, or else -1. */
static int32_t flat_level(const fovkit_renderer *renderer, const tile_source *source)
{
    int32_t top = fovkit_max(source->top, 0);
    int32_t end = fovkit_min(source->top + source->rows, renderer->height);
    uint64_t explored = load_cells(fovkit_bit_row(&renderer->explored, top), source->left[0]) & 1;
    uint64_t visible = load_cells(fovkit_bit_row(&renderer->visible, top), source->left[0]) & 1;
    for (int32_t y = top; y < end; y++)
        if (row_differs(fovkit_bit_row(&renderer->visible, y), source, -visible) ||
            row_differs(fovkit_bit_row(&renderer->explored, y), source, -explored))
            return -1;
    return visible ? 255 : explored ? renderer->def.explored : 0;
}

FOVKIT_INLINE void sum_cell_rows(const fovkit_renderer *renderer, const tile_source *source,
                                 int32_t groups, row_pairs *pairs)
{
    enum {
        VECTORS = SUM_VECTORS / CHUNKS,
        GROUP_MASK = (1 << FOVKIT_GROUP_CELLS) - 1
    };
    for (int32_t row = 0; row < source->rows; row++) {
        int32_t y = fovkit_clamp(source->top + row, 0, renderer->height - 1);
        const uint64_t *explored_row = fovkit_bit_row(&renderer->explored, y);
        const uint64_t *visible_row = fovkit_bit_row(&renderer->visible, y);
        FOVKIT_UNROLL
        for (int32_t chunk = 0; chunk < CHUNKS; chunk++) {
            uint64_t explored = load_cells(explored_row, source->left[chunk]);
            uint64_t visible = load_cells(visible_row, source->left[chunk]);
            fovkit_vec sums[VECTORS];
            for (int32_t i = 0; i < VECTORS; i++)
                sums[i] = sum_bias();
            for (int32_t group = 0; group < groups; group++) {
                const uint16_t *dim = source->groups[chunk][group].explored[explored & GROUP_MASK];
                const uint16_t *lit = source->groups[chunk][group].visible[visible & GROUP_MASK];
                for (int32_t i = 0; i < VECTORS; i++)
                    sums[i] = fovkit_vec_add16(
                        sums[i], fovkit_vec_add16(fovkit_vec_load(dim + i * FOVKIT_VEC_LANES16),
                                                  fovkit_vec_load(lit + i * FOVKIT_VEC_LANES16)));
                explored >>= FOVKIT_GROUP_CELLS;
                visible >>= FOVKIT_GROUP_CELLS;
            }
            for (int32_t i = 0; i < VECTORS; i++)
                put_sums(pairs, row, chunk * VECTORS + i, sums[i]);
        }
    }
}

/* One vector of bytes, from the four vectors of pairs at `first` and from those below them. */
FOVKIT_INLINE fovkit_vec sum_columns(const fovkit_vec *first, const uint16_t *weights, int32_t taps)
{
    fovkit_vec sums[4] = {}, halves[2];
    for (int32_t tap = 0; tap < taps; tap += 2) {
        int32_t pair;
        memcpy(&pair, weights + tap, sizeof pair);
        for (int32_t i = 0; i < 4; i++)
            sums[i] = fovkit_vec_add32(sums[i], fovkit_vec_dot_i16(first[tap * 2 * SUM_VECTORS + i],
                                                                   fovkit_vec_splat32(pair)));
    }
    for (int32_t i = 0; i < 2; i++)
        halves[i] = fovkit_vec_add16(
            fovkit_vec_pack_i16(fovkit_vec_shift_right_i32(sums[2 * i], FOVKIT_FILTER_BITS),
                                fovkit_vec_shift_right_i32(sums[2 * i + 1], FOVKIT_FILTER_BITS)),
            fovkit_vec_splat16(128));
    return fovkit_vec_narrow_u8(halves[0], halves[1]);
}

/* The memory is idle while this computes, so it fetches the tile at `needed_next` meanwhile. */
FOVKIT_INLINE void filter_down(const fovkit_filter *filter, int32_t taps, const row_pairs *pairs,
                               tile_place tile, uint8_t *output, const uint8_t *needed_next,
                               ptrdiff_t stride)
{
    int32_t factor = filter->factor, phase = tile.y % factor;
    int32_t cell = 1 - filter->phases[phase].first;
    for (int32_t y = 0; y < tile.height; y++, output += stride) {
        const fovkit_filter_phase *weights = &filter->phases[phase];
        FOVKIT_PREFETCH(needed_next + y * stride);
        const fovkit_vec *first = pairs->rows[cell + weights->first];
        for (int32_t i = 0; i < BYTE_VECTORS; i++)
            fovkit_vec_store(output + i * FOVKIT_VEC_BYTES,
                             sum_columns(first + 4 * i, weights->down, taps));
        if (++phase == factor) {
            phase = 0;
            cell++;
        }
    }
}

static void filter_cells(const fovkit_renderer *renderer, const tile_source *source,
                         tile_place tile, uint8_t *target)
{
    const fovkit_filter *filter = &renderer->filter;
    const uint8_t *shown = fovkit_image_row(&renderer->shown, tile.y) + tile.x;
    row_pairs pairs;
    /* The default settings get loops of constant length. */
    if (renderer->tables.count == 2)
        sum_cell_rows(renderer, source, 2, &pairs);
    else
        sum_cell_rows(renderer, source, renderer->tables.count, &pairs);
    if (filter->taps == 4)
        filter_down(filter, 4, &pairs, tile, target, shown, renderer->target.stride);
    else
        filter_down(filter, filter->taps, &pairs, tile, target, shown, renderer->target.stride);
}

/* The first byte of the cover that a tile reads, in one of the rows that it reads. */
static const uint8_t *cover_row(const fovkit_renderer *renderer, tile_place tile, int32_t row)
{
    const fovkit_image *image = &renderer->cover->image;
    int32_t first = renderer->cover_filter.phases[0].first;
    return fovkit_image_row(image, fovkit_clamp(tile.y + first + row, 0, image->height - 1)) +
           tile.x + first;
}

static bool is_covered(const fovkit_renderer *renderer, tile_place tile)
{
    const fovkit_filter *filter = &renderer->cover_filter;
    fovkit_vec any = fovkit_vec_zero();
    for (int32_t row = 0, rows = rows_read(filter, tile); row < rows; row++) {
        const uint8_t *bytes = cover_row(renderer, tile, row);
        for (int32_t x = 0; x < FOVKIT_TILE_WIDTH; x += FOVKIT_VEC_BYTES)
            any = fovkit_vec_or(any, fovkit_vec_or(fovkit_vec_load(bytes + x),
                                                   fovkit_vec_load(bytes + x + 2 * filter->reach)));
    }
    return !fovkit_vec_is_zero(any);
}

static void add_cover(const fovkit_renderer *renderer, tile_place tile, uint8_t *target)
{
    const fovkit_filter *filter = &renderer->cover_filter;
    row_pairs pairs;
    for (int32_t row = 0, rows = rows_read(filter, tile); row < rows; row++) {
        const uint8_t *bytes = cover_row(renderer, tile, row);
        for (int32_t i = 0; i < SUM_VECTORS; i++, bytes += FOVKIT_VEC_LANES16) {
            fovkit_vec sums = sum_bias();
            for (int32_t tap = 0; tap <= 2 * filter->reach; tap++)
                sums = fovkit_vec_add16(
                    sums,
                    fovkit_vec_mul16(fovkit_vec_load_widen_u8(bytes + tap),
                                     fovkit_vec_splat16(filter->phases[0].across_bytes[tap])));
            put_sums(&pairs, row, i, sums);
        }
    }
    uint8_t cover[FOVKIT_TILE_HEIGHT][FOVKIT_TILE_WIDTH] = {};
    filter_down(filter, filter->taps, &pairs, tile, cover[0], cover[0], FOVKIT_TILE_WIDTH);
    for (int32_t y = 0; y < tile.height; y++, target += renderer->target.stride)
        for (int32_t x = 0; x < FOVKIT_TILE_WIDTH; x++)
            target[x] = fovkit_cover_pixel(target[x], cover[y][x]);
}

static void filter_tile(const fovkit_renderer *renderer, const tile_source *source,
                        tile_place place, fovkit_tile *tile)
{
    uint8_t *target = fovkit_image_row(&renderer->target, place.y) + place.x;
    int32_t level = flat_level(renderer, source);
    if (level < 0)
        filter_cells(renderer, source, place, target);
    else
        for (int32_t y = 0; y < place.height; y++)
            memset(target + y * renderer->target.stride, level, FOVKIT_TILE_WIDTH);
    if (renderer->cover && level != 255 && is_covered(renderer, place)) {
        add_cover(renderer, place, target);
        level = -1;
    }
    tile->level = (uint8_t)level;
    tile->flags &= (uint8_t)~FOVKIT_TILE_FLAT;
    tile->flags |= FOVKIT_TILE_FADING | FOVKIT_TILE_DIRTY_FADE | (level < 0 ? 0 : FOVKIT_TILE_FLAT);
}

static void fade_tile(const fovkit_pass *pass, tile_place place, fovkit_tile *tile)
{
    const uint8_t *target = fovkit_image_row(&pass->renderer->target, place.y) + place.x;
    uint8_t *shown = fovkit_image_row(&pass->renderer->shown, place.y) + place.x;
    ptrdiff_t stride = pass->renderer->shown.stride;
    fovkit_vec up = fovkit_vec_splat8(pass->steps.up), down = fovkit_vec_splat8(pass->steps.down);
    fovkit_vec moved = fovkit_vec_zero(), remaining = fovkit_vec_zero();
    for (int32_t y = 0; y < place.height; y++, target += stride, shown += stride) {
        for (int32_t x = 0; x < FOVKIT_TILE_WIDTH; x += FOVKIT_VEC_BYTES) {
            fovkit_vec goal = fovkit_vec_load(target + x), old = fovkit_vec_load(shown + x);
            fovkit_vec now =
                fovkit_vec_min_u8(fovkit_vec_max_u8(goal, fovkit_vec_sub_saturate_u8(old, down)),
                                  fovkit_vec_add_saturate_u8(old, up));
            fovkit_vec_store(shown + x, now);
            moved = fovkit_vec_or(moved, fovkit_vec_xor(now, old));
            remaining = fovkit_vec_or(remaining, fovkit_vec_xor(now, goal));
        }
    }
    if (!fovkit_vec_is_zero(moved)) tile->flags |= FOVKIT_TILE_DIRTY;
    if (fovkit_vec_is_zero(remaining)) tile->flags &= (uint8_t)~FOVKIT_TILE_FADING;
}

static void advance_band(const fovkit_pass *pass, int32_t band)
{
    fovkit_renderer *renderer = pass->renderer;
    tile_place place = {0, band * FOVKIT_TILE_HEIGHT, fovkit_band_height(renderer, band)};
    tile_source source = {.per_factor = (uint64_t)UINT32_MAX / renderer->filter.factor + 1,
                          .top = fovkit_filter_first(&renderer->filter, place.y),
                          .rows = rows_read(&renderer->filter, place)};
    uint8_t flags = renderer->band_flags[band] & FOVKIT_TILE_STALE;
    bool filter = flags && pass->filter, fade = pass->steps.up || pass->steps.down;
    fovkit_tile *tile = fovkit_band_tiles(renderer, band);
    for (; place.x < renderer->shown.width; place.x += FOVKIT_TILE_WIDTH, tile++) {
        if (filter) {
            find_columns(renderer, place.x, &source);
            if (row_differs(fovkit_bit_row(&renderer->changes, band), &source, 0))
                filter_tile(renderer, &source, place, tile);
        }
        if (fade && tile->flags & FOVKIT_TILE_FADING) fade_tile(pass, place, tile);
        flags |= tile->flags;
    }
    renderer->band_flags[band] = flags;
}

static void color_band(const fovkit_renderer *renderer, int32_t band)
{
    fovkit_vec color = fovkit_vec_splat32((int32_t)fovkit_renderer_color(renderer));
    fovkit_vec alpha = fovkit_vec_splat32(~0xffffff);
    const fovkit_tile *tiles = fovkit_band_tiles(renderer, band);
    int32_t top = band * FOVKIT_TILE_HEIGHT, columns = renderer->columns;
    for (int32_t y = top; y < top + fovkit_band_height(renderer, band); y++) {
        const uint8_t *shown = fovkit_image_row(&renderer->shown, y);
        uint8_t *colored = fovkit_image_row(&renderer->colored, y);
        for (int32_t column = 0; column < columns; column++) {
            if (!(tiles[column].flags & FOVKIT_TILE_DIRTY_TEXTURE)) continue;
            for (int32_t i = 0; i < FOVKIT_TILE_WIDTH; i += FOVKIT_VEC_LANES32) {
                int32_t x = column * FOVKIT_TILE_WIDTH + i;
                fovkit_vec hidden = fovkit_vec_and_not(alpha, fovkit_vec_load_repeat4(shown + x));
                fovkit_vec_store(colored + 4 * x, fovkit_vec_or(color, hidden));
            }
        }
    }
}

const fovkit_tile_painter FOVKIT_TUNED(fovkit_tile_painter) = {advance_band, color_band};
