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
 * column at bit 31. Split, that column is at bits 30 and 32, and each 32-bit lane is half a row. */
typedef simde__m128i row_pair;

/* The vectors that the eight octants take. */
constexpr int PARTS = 2 * sizeof(row_pair) / FOVKIT_VEC_BYTES;

/* Four lanes for the steep octants, where depth is y, and four for the flat ones, where it is x. */
typedef union octants {
    row_pair halves[2];
    fovkit_vec vectors[PARTS];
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
    octants light[FOVKIT_SIEVE_WORDS]; /* what is left of each word's rays */
} sieve;

FOVKIT_INLINE row_pair both(uint64_t bits)
{
    return simde_mm_set1_epi64x((int64_t)bits);
}

constexpr uint64_t LEFT_HALF = 0x00000000ffffffff;

/* The cells whose side neighbour nearer the viewer's column is set. This splits rows too. */
FOVKIT_INLINE row_pair move_outward(row_pair rows)
{
    return simde_mm_or_si128(
        simde_mm_and_si128(simde_mm_slli_epi64(rows, 1), both(~LEFT_HALF)),
        simde_mm_and_si128(simde_mm_srli_epi64(rows, 1), both(LEFT_HALF >> 1)));
}

/* Joins the halves of split rows again. */
FOVKIT_INLINE row_pair move_inward(row_pair rows)
{
    return simde_mm_or_si128(simde_mm_slli_epi64(simde_mm_and_si128(rows, both(LEFT_HALF)), 1),
                             simde_mm_srli_epi64(simde_mm_andnot_si128(both(LEFT_HALF), rows), 1));
}

FOVKIT_INLINE void load_walls(sieve *work, const fovkit_sight *sight, int32_t radius, bool sealed)
{
    const fovkit_plane *plane = &sight->grid->rows;
    int32_t left = sight->eye.origin.x - FOVKIT_SIEVE_RADIUS;
    ptrdiff_t stride = plane->stride;
    const uint8_t *above = plane->bits + sight->eye.origin.y * stride + (left >> 3), *below = above;
    simde__m128i shift = simde_mm_cvtsi32_si128(7 - (left & 7));
    row_pair nearer = simde_mm_setzero_si128();
    uint64_t bit = UINT64_C(5) << 30;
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
        rows = move_outward(rows);
        work->by_depth[k].halves[STEEP] = work->by_column[k].halves[FLAT] = rows;
        work->by_depth[k].halves[FLAT] = work->by_column[k].halves[STEEP] = both(bit);
        bit = (bit & LEFT_HALF) >> 1 | (bit & ~LEFT_HALF) << 1;
        for (int part = 0; part < PARTS; part++)
            work->seen_by_depth[k].vectors[part] = work->seen_by_column[k].vectors[part] =
                fovkit_vec_zero();
    }
}

/* Passes one word of rays through all its rows, for the octants of one vector. Returns the step
 * after its last. */
FOVKIT_INLINE const fovkit_sieve_step *sift(sieve *work, int32_t word, const fovkit_sieve_row *rows,
                                            int32_t depths, const fovkit_sieve_step *step, int part,
                                            fovkit_rule rule)
{
    const bool steep = FOVKIT_VEC_BYTES == 32 || part == STEEP;
    const bool flat = FOVKIT_VEC_BYTES == 32 || part == FLAT;
    fovkit_vec light = fovkit_vec_splat32(-1);
    for (int32_t depth = 1; depth <= depths; depth++) {
        fovkit_vec at_depth = work->by_depth[depth].vectors[part], entering = light;
        fovkit_vec seen = work->seen_by_depth[depth].vectors[part];
        size_t column = rows[depth - 1].first, end = rows[depth - 1].end;
        do {
            fovkit_vec at_column = work->by_column[column].vectors[part];
            FOVKIT_HOLD_VECTOR(at_column);
            fovkit_vec stopped = fovkit_vec_if_shared32(fovkit_vec_splat32((int32_t)step->blocks),
                                                        at_depth, at_column);
            fovkit_vec shows = fovkit_vec_splat32((int32_t)step->shows);
            if (rule == FOVKIT_RULE_SYMMETRIC) shows = fovkit_vec_or(shows, stopped);
            light = fovkit_vec_and_not(light, stopped);
            if (steep)
                seen = fovkit_vec_or(seen, fovkit_vec_if_shared32(at_column, entering, shows));
            fovkit_vec *across = &work->seen_by_column[column].vectors[part];
            if (flat)
                *across = fovkit_vec_or(*across, fovkit_vec_if_shared32(at_depth, entering, shows));
            step++;
        } while (++column < end);
        if (steep) work->seen_by_depth[depth].vectors[part] = seen;
    }
    work->light[word].vectors[part] = light;
    return step;
}

FOVKIT_INLINE void sift_all(sieve *work, const fovkit_engine_tables *tables,
                            const fovkit_sieve_plan *plan, fovkit_rule rule)
{
    const fovkit_sieve_step *steps = tables->steps + plan->first_step;
    const fovkit_sieve_row *rows = tables->rows + plan->first_row;
    for (int32_t word = 0; word < plan->words; word++) {
        if (FOVKIT_VEC_BYTES == 16) sift(work, word, rows, plan->depths[word], steps, FLAT, rule);
        steps = sift(work, word, rows, plan->depths[word], steps, STEEP, rule);
        rows += plan->depths[word];
    }
}

FOVKIT_INLINE void store_cells(const sieve *work, fovkit_point origin, int32_t radius,
                               fovkit_rect box, uint64_t *seen, bool sealed)
{
    int32_t up = origin.y - box.y, down = box.height - 1 - up;
    simde__m128i shift = simde_mm_cvtsi32_si128(31 - (origin.x - box.x));
    row_pair on_map = both((UINT64_C(1) << box.width) - 1);
    uint64_t *middle = seen + up;
    uint64_t words[2] = {};
    for (int32_t k = radius; k >= 0; k--) {
        row_pair rows = simde_mm_or_si128(work->seen_by_depth[k].halves[STEEP],
                                          work->seen_by_column[k].halves[FLAT]);
        rows = move_inward(rows);
        if (sealed) rows = simde_mm_andnot_si128(work->pockets[k], rows);
        rows = simde_mm_and_si128(simde_mm_srl_epi64(rows, shift), on_map);
        words[0] = (uint64_t)simde_mm_cvtsi128_si64(rows);
        words[1] = (uint64_t)simde_mm_cvtsi128_si64(simde_mm_unpackhi_epi64(rows, rows));
        /* Rows off the map land on the outermost that is on it, which is written after them. */
        middle[-fovkit_min(k, up)] = words[0];
        middle[fovkit_min(k, down)] = words[1];
    }
    /* The viewer's row belongs to the octants above it and to those below. */
    middle[0] = words[0] | words[1] | UINT64_C(1) << (origin.x - box.x);
}

/* Writes a word of `seen` for each row of `box`. */
FOVKIT_INLINE void run(sieve *work, const fovkit_sight *sight, fovkit_range range, int32_t radius,
                       fovkit_rule rule, fovkit_rect box, uint64_t *seen)
{
    const fovkit_engine_tables *tables = sight->tables;
    bool sealed = sight->def->sealed;
    if (sealed)
        load_walls(work, sight, radius, true);
    else
        load_walls(work, sight, radius, false);
    if (rule == FOVKIT_RULE_SYMMETRIC)
        sift_all(work, tables, &tables->plans[range][radius], FOVKIT_RULE_SYMMETRIC);
    else /* the other two differ only in their tables */
        sift_all(work, tables, &tables->plans[range][radius], FOVKIT_RULE_SHADOW);
    store_cells(work, sight->eye.origin, radius, box, seen, sealed);
}

fovkit_status FOVKIT_TUNED(fovkit_sieve_cast)(const fovkit_sight *sight, fovkit_view *view,
                                              fovkit_rule rule)
{
    if (!fovkit_window_place(&view->allocator, &view->cells, sight->box))
        return FOVKIT_ERROR_MEMORY;
    sieve work;
    run(&work, sight, sight->eye.range, sight->eye.radius, rule, sight->box,
        view->cells.words.data);
    return FOVKIT_OK;
}

void FOVKIT_TUNED(fovkit_sieve_core)(const fovkit_sight *sight, fovkit_rule rule, fovkit_core *core)
{
    const int32_t radius = FOVKIT_CORE_RADIUS, side = 2 * radius + 1;
    fovkit_point at = sight->eye.origin;
    core->rect =
        fovkit_rect_intersect(sight->box, (fovkit_rect){at.x - radius, at.y - radius, side, side});
    sieve work;
    run(&work, sight, FOVKIT_RANGE_SQUARE, radius, rule, core->rect, core->seen);

    uint32_t words[2][8];
    memcpy(words, work.light, sizeof words);
    const fovkit_engine_tables *tables = sight->tables;
    for (int i = 0; i < 8; i++)
        core->light[i] = ((words[0][i] & INT32_MAX) | (uint64_t)words[1][i] << FOVKIT_SIEVE_RAYS) &
                         tables->core_rays;
}
