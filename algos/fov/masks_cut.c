/* The range and the cone, each of which cuts every row in two places. */
#include <math.h>
#include <stdlib.h>

#include "core/simd.h"
#include "fov/masks.h"

/* How far the range reaches to either side in a row, in 1/256 of a cell; below 0 if not at all. */
static int32_t half_width(const fovkit_eye *eye, int32_t dy)
{
    int32_t reach = eye->radius * FOVKIT_SUBCELLS;
    if (eye->range == FOVKIT_RANGE_ROUND) reach += FOVKIT_SUBCELLS / 2;
    int32_t spare = reach - abs(dy * FOVKIT_SUBCELLS - eye->offset.y);
    if (spare < 0 || eye->radius == 0) return -1;
    if (eye->range == FOVKIT_RANGE_SQUARE) return reach;
    if (eye->range == FOVKIT_RANGE_DIAMOND) return spare;
    /* The product is below 2^53, and so is exact; its root then rounds down rightly. */
    return (int32_t)sqrt((double)spare * (2 * reach - spare));
}

static void cut_to_range(const fovkit_sight *sight, fovkit_window *cells)
{
    const fovkit_eye eye = sight->eye;
    int32_t own = eye.origin.x - cells->rect.x, width = cells->rect.width;
    for (int32_t y = cells->rect.y; y < cells->rect.y + cells->rect.height; y++) {
        int32_t half = half_width(&eye, y - eye.origin.y);
        int32_t first = own - ((half - eye.offset.x) >> 8);
        int32_t end = fovkit_min(own + ((half + eye.offset.x) >> 8) + 1, width);
        uint64_t *row = fovkit_window_row(cells, y);
        for (int32_t bit = 0; bit < width; bit += 64)
            *row++ &= fovkit_low_bits(end - bit) & ~fovkit_low_bits(first - bit);
    }
}

enum {
    LANES = FOVKIT_VEC_BYTES / 8,
    BAND = 128 /* rows; few enough that an edge's place fits in 32 bits from first to last */
};

/* An edge of the cone running down a column of words, a row in each lane, with the place where it
 * cuts in the lane's high half. */
typedef struct edge_walk {
    fovkit_vec places, step, flip;
} edge_walk;

FOVKIT_INLINE edge_walk walk_from(fovkit_cone_edge edge, int32_t dx, int32_t dy, bool inverted)
{
    const int64_t one = INT64_C(1) << FOVKIT_CONE_BITS,
                  far = 2 * BAND * one * FOVKIT_CONE_MAX_SLANT;
    const int64_t scale = INT64_C(1) << (32 - FOVKIT_CONE_BITS);
    int64_t place = fovkit_min64(fovkit_max64(edge.slant * dy + edge.start - dx * one, -far), far);
    return (edge_walk){fovkit_vec_ramp64(place * scale, edge.slant * scale),
                       fovkit_vec_splat64(edge.slant * scale * LANES),
                       fovkit_vec_splat32(-(edge.keeps_left != inverted))};
}

FOVKIT_INLINE fovkit_vec next_masks(edge_walk *walk)
{
    fovkit_vec bits = fovkit_vec_min_i32(fovkit_vec_max_i32(walk->places, fovkit_vec_zero()),
                                         fovkit_vec_splat32(64));
    walk->places = fovkit_vec_add64(walk->places, walk->step);
    fovkit_vec right =
        fovkit_vec_shift_left_each64(fovkit_vec_splat32(-1), fovkit_vec_shift_right_u64(bits, 32));
    return fovkit_vec_xor(right, walk->flip);
}

static void cut_to_cone(const fovkit_sight *sight, fovkit_window *cells)
{
    fovkit_cone_edge from = fovkit_cone_edge_of(sight, true),
                     to = fovkit_cone_edge_of(sight, false);
    /* A wide cone is all that is not outside both edges. */
    bool reflex = sight->wedge.reflex;
    fovkit_vec flip = fovkit_vec_splat32(-reflex);
    fovkit_rect rect = cells->rect;
    ptrdiff_t stride = cells->stride;
    for (int32_t top = rect.y; top < rect.y + rect.height; top += BAND)
        for (int32_t word = 0; word < stride; word++) {
            int32_t dx = rect.x + 64 * word - sight->eye.origin.x, dy = top - sight->eye.origin.y;
            int32_t rows = fovkit_min(rect.y + rect.height - top, BAND);
            edge_walk first = walk_from(from, dx, dy, reflex),
                      second = walk_from(to, dx, dy, reflex);
            uint64_t masks[BAND], *words = fovkit_window_row(cells, top) + word;
            for (int32_t i = 0; i < rows; i += LANES) {
                fovkit_vec kept =
                    fovkit_vec_xor(fovkit_vec_and(next_masks(&first), next_masks(&second)), flip);
                if (stride == 1)
                    fovkit_vec_store(words + i, fovkit_vec_and(fovkit_vec_load(words + i), kept));
                else
                    fovkit_vec_store(masks + i, kept);
            }
            for (int32_t i = 0; i < rows && stride > 1; i++)
                words[i * stride] &= masks[i];
        }
}

static fovkit_status apply(const fovkit_sight *sight, fovkit_worker *worker, bool in_range,
                           fovkit_view *view)
{
    if (sight->def->walls != FOVKIT_WALLS_SEEN &&
        !FOVKIT_TUNED(fovkit_masks_apply_walls)(sight, worker, view))
        return FOVKIT_ERROR_MEMORY;
    if (!in_range) cut_to_range(sight, &view->cells);
    if (!sight->wedge.full) cut_to_cone(sight, &view->cells);
    fovkit_window_set(&view->cells, sight->eye.origin.x, sight->eye.origin.y);
    return FOVKIT_OK;
}

const fovkit_masks FOVKIT_TUNED(fovkit_masks) = {apply};
