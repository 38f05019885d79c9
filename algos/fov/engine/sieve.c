/* Small views, with no branch that depends on the map.
 *
 * Within a small radius only so many slopes can be told apart, so each gets a bit: a ray. A table
 * gives every cell the rays that it is seen by and those that it stops. The eight octants are
 * mirror images and share that table, so they run side by side in eight 32-bit lanes.
 */
#include "core/simd.h"
#include "fov/engine/engine.h"

#define ROWS (FOVKIT_SIEVE_RADIUS + 1)

/* The two rows at one distance above and below the viewer, a 64-bit lane each, with the viewer's
 * column at bit 31. Split, that column is at bit 32 too, and each 32-bit lane is half a row. */
typedef simde__m128i row_pair;

/* Four lanes for the steep octants, where depth is y, and four for the flat ones, where it is x. */
typedef union octants {
    row_pair halves[2];
    fovkit_vec vectors[32 / FOVKIT_VEC_BYTES];
} octants;

enum {
    STEEP,
    FLAT
};

/* A steep octant finds its cell in row `depth` at bit `column`, and a flat one the other way
 * round. With a row and a bit in each entry, one AND of two entries serves all eight. */
typedef struct sieve {
    octants by_depth[ROWS];       /* the row, then the bit */
    octants by_column[ROWS];      /* the bit, then the row */
    octants seen_by_depth[ROWS];  /* only the steep half means anything */
    octants seen_by_column[ROWS]; /* only the flat half */
    row_pair pockets[ROWS];
} sieve;

FOVKIT_INLINE row_pair both(uint64_t bits)
{
    return simde_mm_set1_epi64x((int64_t)bits);
}

#define LEFT_HALF UINT64_C(0x00000000ffffffff)

/* The cells whose side neighbour nearer the viewer's column is set. */
FOVKIT_INLINE row_pair move_outward(row_pair rows)
{
    return simde_mm_or_si128(
        simde_mm_and_si128(simde_mm_slli_epi64(rows, 1), both(~LEFT_HALF)),
        simde_mm_and_si128(simde_mm_srli_epi64(rows, 1), both(LEFT_HALF >> 1)));
}

FOVKIT_INLINE void load_walls(sieve *work, const fovkit_sight *sight, bool sealed)
{
    const fovkit_plane *plane = &sight->grid->rows;
    int32_t left = sight->eye.origin.x - 24, radius = sight->eye.radius;
    ptrdiff_t stride = plane->stride;
    const uint8_t *above = plane->bits + sight->eye.origin.y * stride + (left >> 3), *below = above;
    simde__m128i shift = simde_mm_cvtsi32_si128(7 - (left & 7));
    row_pair nearer = simde_mm_setzero_si128();
    uint64_t bit = UINT64_C(3) << 31;
    for (int32_t k = 0; k <= radius; k++, above -= stride, below += stride) {
        row_pair rows = simde_mm_unpacklo_epi64(simde_mm_loadl_epi64((const void *)above),
                                                simde_mm_loadl_epi64((const void *)below));
        rows = simde_mm_sll_epi64(rows, shift);
        if (sealed) {
            work->pockets[k] =
                simde_mm_andnot_si128(rows, simde_mm_and_si128(move_outward(rows), nearer));
            nearer = rows;
            rows = simde_mm_or_si128(rows, work->pockets[k]);
        }
        rows =
            simde_mm_or_si128(simde_mm_and_si128(rows, both(LEFT_HALF)),
                              simde_mm_andnot_si128(both(LEFT_HALF), simde_mm_slli_epi64(rows, 1)));
        work->by_depth[k].halves[STEEP] = work->by_column[k].halves[FLAT] = rows;
        work->by_depth[k].halves[FLAT] = work->by_column[k].halves[STEEP] = both(bit);
        bit = (bit & LEFT_HALF) >> 1 | (bit & ~LEFT_HALF) << 1;
        for (int part = 0; part < 32 / FOVKIT_VEC_BYTES; part++)
            work->seen_by_depth[k].vectors[part] = work->seen_by_column[k].vectors[part] =
                fovkit_vec_zero();
    }
}

/* Passes one word of rays through all its rows, for the octants of one vector. Returns the step
 * after its last. */
FOVKIT_INLINE const fovkit_sieve_step *sift(sieve *work, const fovkit_sieve_row *rows,
                                            int32_t depths, const fovkit_sieve_step *step, int part,
                                            fovkit_rule rule)
{
    const bool steep = FOVKIT_VEC_BYTES == 32 || part == STEEP;
    const bool flat = FOVKIT_VEC_BYTES == 32 || part == FLAT;
    const fovkit_vec zero = fovkit_vec_zero();
    fovkit_vec light = fovkit_vec_splat32(-1);
    for (int32_t depth = 1; depth <= depths; depth++) {
        fovkit_vec at_depth = work->by_depth[depth].vectors[part], entering = light;
        fovkit_vec seen = work->seen_by_depth[depth].vectors[part];
        size_t column = rows[depth - 1].first, end = rows[depth - 1].end;
        do {
            fovkit_vec at_column = work->by_column[column].vectors[part];
            fovkit_vec is_floor = fovkit_vec_equal32(fovkit_vec_and(at_depth, at_column), zero);
            fovkit_vec stopped =
                fovkit_vec_and_not(fovkit_vec_splat32((int32_t)step->blocks), is_floor);
            fovkit_vec shows = fovkit_vec_splat32((int32_t)step->shows);
            if (rule == FOVKIT_RULE_SYMMETRIC) shows = fovkit_vec_or(shows, stopped);
            fovkit_vec is_dark = fovkit_vec_equal32(fovkit_vec_and(entering, shows), zero);
            light = fovkit_vec_and_not(light, stopped);
            if (steep) seen = fovkit_vec_or(seen, fovkit_vec_and_not(at_column, is_dark));
            fovkit_vec *across = &work->seen_by_column[column].vectors[part];
            if (flat) *across = fovkit_vec_or(*across, fovkit_vec_and_not(at_depth, is_dark));
            step++;
        } while (++column < end);
        if (steep) work->seen_by_depth[depth].vectors[part] = seen;
    }
    return step;
}

FOVKIT_INLINE void sift_all(sieve *work, const fovkit_sight *sight, fovkit_rule rule)
{
    const fovkit_engine_tables *tables = sight->tables;
    const fovkit_sieve_plan *plan = &tables->plans[sight->eye.range][sight->eye.radius];
    const fovkit_sieve_step *steps = tables->steps + plan->first_step;
    const fovkit_sieve_row *rows = tables->rows + plan->first_row;
    for (int32_t word = 0; word < plan->words; word++) {
        if (FOVKIT_VEC_BYTES == 16) sift(work, rows, plan->depths[word], steps, FLAT, rule);
        steps = sift(work, rows, plan->depths[word], steps, STEEP, rule);
        rows += plan->depths[word];
    }
}

FOVKIT_INLINE void store_cells(const sieve *work, const fovkit_sight *sight, fovkit_window *cells,
                               bool sealed)
{
    fovkit_rect box = sight->box;
    fovkit_point origin = sight->eye.origin;
    int32_t radius = sight->eye.radius, up = origin.y - box.y, down = box.height - 1 - up;
    simde__m128i shift = simde_mm_cvtsi32_si128(31 - (origin.x - box.x));
    row_pair on_map = both((UINT64_C(1) << box.width) - 1);
    uint64_t *middle = (uint64_t *)cells->words.data + up;
    for (int32_t k = 0; k <= radius; k++) {
        row_pair rows = simde_mm_or_si128(work->seen_by_depth[k].halves[STEEP],
                                          work->seen_by_column[k].halves[FLAT]);
        rows =
            simde_mm_or_si128(simde_mm_and_si128(rows, both(LEFT_HALF)),
                              simde_mm_srli_epi64(simde_mm_andnot_si128(both(LEFT_HALF), rows), 1));
        if (sealed) rows = simde_mm_andnot_si128(work->pockets[k], rows);
        uint64_t words[2];
        simde_mm_storeu_si128((void *)words,
                              simde_mm_and_si128(simde_mm_srl_epi64(rows, shift), on_map));
        /* The viewer's row belongs to the octants above it and to those below. */
        if (k == 0) words[1] |= words[0] | UINT64_C(1) << (origin.x - box.x);
        if (k <= up) middle[-k] = words[0];
        if (k <= down) middle[k] = words[1];
    }
}

fovkit_status FOVKIT_TUNED(fovkit_sieve_cast)(const fovkit_sight *sight, fovkit_view *view,
                                              fovkit_rule rule)
{
    if (!fovkit_window_place(&view->allocator, &view->cells, sight->box))
        return FOVKIT_ERROR_MEMORY;
    sieve work;
    bool sealed = sight->def->sealed;
    load_walls(&work, sight, sealed);
    if (rule == FOVKIT_RULE_SYMMETRIC)
        sift_all(&work, sight, FOVKIT_RULE_SYMMETRIC);
    else /* the other two differ only in their tables */
        sift_all(&work, sight, FOVKIT_RULE_SHADOW);
    store_cells(&work, sight, &view->cells, sealed);
    return FOVKIT_OK;
}
