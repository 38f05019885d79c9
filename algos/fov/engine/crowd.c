/* The sieve turned on its side: a bit is a viewer, and not a ray.
 *
 * The walls round each viewer are transposed, so that one vector holds the same cell for every
 * viewer, in all four quadrants. Light is then followed a bundle of rays at a time, with a few
 * operations for the whole crowd, and what was seen is transposed back.
 */
#include "fov/crowd.h"

#include "core/simd.h"

#define ROWS (FOVKIT_CROWD_RADIUS + 1)

/* A 16-byte block serves 32 viewers. Its 32-bit lanes are the quadrants: the left and the right
 * above the viewer, and then below. */
constexpr int MEMBERS = 2 * FOVKIT_VEC_BYTES;

/* In a row of 64 cells, the viewer's column is the last of the left half. */
constexpr int MIDDLE = 31;

/* Odd, to spread a column over the cache. */
constexpr int PITCH = 33;

/* In the steep octants depth is y, and in the flat ones x. */
typedef struct octants {
    fovkit_vec steep, flat;
} octants;

typedef struct crowd {
    /* At first [|dy|][viewer], a bit a cell; then [|dy|][|dx|], a bit a viewer. What is seen takes
     * the place of the walls. */
    fovkit_vec cells[ROWS][PITCH];
    octants light[2][FOVKIT_BUNDLES_A_ROW];
    int32_t radius;
    int32_t widths[ROWS]; /* the cells of an octant's row that anyone has in range */
} crowd;

FOVKIT_INLINE simde__m128i *block_of(crowd *work, int32_t member)
{
    return (simde__m128i *)&work->cells[0][member % 32] + member / 32;
}

constexpr int BLOCKS_A_ROW = PITCH * FOVKIT_VEC_BYTES / 16;

static void gather(crowd *work, int32_t index, const fovkit_crowd_member *member)
{
    const fovkit_plane *plane = &member->grid->rows;
    int32_t left = member->origin.x - FOVKIT_CROWD_RADIUS;
    ptrdiff_t stride = plane->stride, end = (member->radius + 1) * stride;
    const uint8_t *middle = plane->bits + member->origin.y * stride + (left >> 3);
    simde__m128i shift = simde_mm_cvtsi32_si128(MIDDLE - FOVKIT_CROWD_RADIUS - (left & 7));
    simde__m128i *block = block_of(work, index);
    for (ptrdiff_t away = 0; away < end; away += stride, block += BLOCKS_A_ROW) {
        simde__m128i above = simde_mm_loadl_epi64((const void *)(middle - away));
        simde__m128i below = simde_mm_loadl_epi64((const void *)(middle + away));
        *block = simde_mm_sll_epi64(simde_mm_unpacklo_epi64(above, below), shift);
    }
}

/* Swaps the upper `width` bits of each group of twice that in `a` with the lower ones in `b`. */
FOVKIT_INLINE void exchange(fovkit_vec *a, fovkit_vec *b, int width)
{
    fovkit_vec lower = fovkit_vec_splat32((int32_t)(UINT32_MAX / ((UINT32_C(1) << width) + 1)));
    fovkit_vec differ =
        fovkit_vec_and(fovkit_vec_xor(fovkit_vec_shift_right_u32(*a, width), *b), lower);
    *a = fovkit_vec_xor(*a, fovkit_vec_shift_left32(differ, width));
    *b = fovkit_vec_xor(*b, differ);
}

/* The steps of a transposition that stay among `count` vectors, `step` apart. */
FOVKIT_INLINE void exchange_among(fovkit_vec *to, const fovkit_vec *from, int count, int step)
{
    fovkit_vec held[8];
    FOVKIT_UNROLL
    for (int i = 0; i < count; i++)
        held[i] = from[i * step];
    FOVKIT_UNROLL
    for (int level = 0; level < 3; level++) {
        int apart = 1 << level;
        FOVKIT_UNROLL
        for (int i = 0; i < count; i++)
            if (apart < count && !(i & apart)) exchange(&held[i], &held[i + apart], apart * step);
    }
    FOVKIT_UNROLL
    for (int i = 0; i < count; i++)
        to[i * step] = held[i];
}

/* Transposes the 32 by 32 bits in each lane. */
static void transpose(fovkit_vec *to, const fovkit_vec *from)
{
    for (int i = 0; i < 8; i++)
        exchange_among(to + i, from + i, 4, 8);
    for (int i = 0; i < 32; i += 8)
        exchange_among(to + i, to + i, 8, 1);
}

FOVKIT_INLINE fovkit_vec left_and_right(fovkit_vec left, fovkit_vec right)
{
    fovkit_vec is_left = fovkit_vec_shift_right_u64(fovkit_vec_splat32(-1), 32);
    return fovkit_vec_select(is_left, left, right);
}

static void fold_row(fovkit_vec *row, int32_t radius)
{
    fovkit_vec columns[32];
    transpose(columns, row);
    row[0] = left_and_right(columns[MIDDLE], fovkit_vec_shift_left64(columns[MIDDLE], 32));
    for (int32_t x = 1; x <= radius; x++)
        row[x] = left_and_right(columns[MIDDLE - x], columns[x - 1]);
}

/* Columns beyond the radius come out as anything. */
static void unfold_row(fovkit_vec *row)
{
    fovkit_vec columns[32];
    row[0] = fovkit_vec_or(row[0], fovkit_vec_shift_right_u64(row[0], 32));
    FOVKIT_UNROLL
    for (int32_t x = 0; x < 32; x++)
        columns[x] = left_and_right(row[MIDDLE - x], row[x + 1]);
    transpose(row, columns);
}

FOVKIT_INLINE octants walls_at(const crowd *work, int32_t depth, int32_t column)
{
    return (octants){work->cells[depth][column], work->cells[column][depth]};
}

FOVKIT_INLINE octants either(octants a, octants b)
{
    return (octants){fovkit_vec_or(a.steep, b.steep), fovkit_vec_or(a.flat, b.flat)};
}

FOVKIT_INLINE octants any_light(const octants *light, fovkit_bundle_range range)
{
    octants any = light[range.first];
    for (size_t i = range.first + 1; i <= range.last; i++)
        any = either(any, light[i]);
    return any;
}

/* The first `count` bundles that leave a row. */
FOVKIT_INLINE void pass_row(const crowd *work, const fovkit_bundle *bundles, int32_t count,
                            int32_t depth, const octants *entering, octants *leaving, bool overlap)
{
    for (int32_t i = 0; i < count; i++) {
        fovkit_bundle bundle = bundles[i];
        octants walls = walls_at(work, depth, bundle.first_column), light = entering[bundle.parent];
        if (overlap) walls = either(walls, walls_at(work, depth, bundle.last_column));
        leaving[i].steep = fovkit_vec_and_not(light.steep, walls.steep);
        leaving[i].flat = fovkit_vec_and_not(light.flat, walls.flat);
    }
}

FOVKIT_INLINE void see_row(crowd *work, const fovkit_bundle_cell *cells, int32_t depth,
                           const octants *entering, bool lights_walls)
{
    for (int32_t column = 0; column < work->widths[depth]; column++) {
        octants seen = any_light(entering, cells[column].shows);
        if (lights_walls) {
            octants walls = walls_at(work, depth, column);
            octants lit = any_light(entering, cells[column].blocks);
            seen = either(seen, (octants){fovkit_vec_and(walls.steep, lit.steep),
                                          fovkit_vec_and(walls.flat, lit.flat)});
        }
        work->cells[column][depth] = seen.flat;
        work->cells[depth][column] =
            column == depth ? fovkit_vec_or(seen.steep, seen.flat) : seen.steep;
    }
}

FOVKIT_INLINE void follow_light(crowd *work, const fovkit_bundle_plan *plan, fovkit_rule rule)
{
    /* Bundles are in order of slope, so those that reach a cell in range come first. */
    int32_t needed[ROWS] = {};
    for (int32_t depth = work->radius; depth > 1; depth--) {
        const fovkit_bundle_cell *outermost = &plan->cells[depth][work->widths[depth] - 1];
        int32_t last = fovkit_max(outermost->shows.last, outermost->blocks.last);
        if (needed[depth] > 0)
            last = fovkit_max(last, plan->bundles[plan->firsts[depth] + needed[depth] - 1].parent);
        needed[depth - 1] = last + 1;
    }
    fovkit_vec everyone = fovkit_vec_splat32(-1);
    work->cells[0][0] = everyone;
    work->light[0][0] = (octants){everyone, everyone};
    for (int32_t depth = 1; depth <= work->radius; depth++) {
        const octants *entering = work->light[~depth & 1];
        pass_row(work, plan->bundles + plan->firsts[depth], needed[depth], depth, entering,
                 work->light[depth & 1], rule == FOVKIT_RULE_SHADOW);
        see_row(work, plan->cells[depth], depth, entering, rule == FOVKIT_RULE_SYMMETRIC);
    }
}

static void scatter(crowd *work, int32_t index, const fovkit_crowd_member *member,
                    const uint64_t *in_range)
{
    fovkit_rect box = member->box;
    ptrdiff_t up = member->origin.y - box.y, down = box.height - 1 - up, k = 1;
    int32_t shift = MIDDLE - (member->origin.x - box.x);
    uint64_t on_map = ((UINT64_C(1) << box.width) - 1) << shift, *middle = member->rows + up;
    const simde__m128i *blocks = block_of(work, index);
    uint64_t pair[2];
    memcpy(pair, blocks, sizeof pair);
    /* The viewer's row belongs to the quadrants above it and to those below. */
    middle[0] = ((pair[0] | pair[1]) & in_range[0] & on_map) >> shift;

    simde__m128i shifts = simde_mm_cvtsi32_si128(shift),
                 columns = simde_mm_set1_epi64x((int64_t)on_map);
    for (ptrdiff_t both = up < down ? up : down; k < both; k += 2) {
        simde__m128i near = blocks[k * BLOCKS_A_ROW], far = blocks[(k + 1) * BLOCKS_A_ROW];
        simde__m128i kept =
            simde_mm_and_si128(simde_mm_loadu_si128((const void *)(in_range + k)), columns);
        simde__m128i above = simde_mm_srl_epi64(
            simde_mm_and_si128(simde_mm_unpacklo_epi64(near, far), kept), shifts);
        simde__m128i below = simde_mm_srl_epi64(
            simde_mm_and_si128(simde_mm_unpackhi_epi64(near, far), kept), shifts);
        simde_mm_storeu_si128((void *)(middle - k - 1), simde_mm_shuffle_epi32(above, 0x4e));
        simde_mm_storeu_si128((void *)(middle + k), below);
    }
    for (; k <= up || k <= down; k++) {
        memcpy(pair, blocks + k * BLOCKS_A_ROW, sizeof pair);
        if (k <= up) middle[-k] = (pair[0] & in_range[k] & on_map) >> shift;
        if (k <= down) middle[k] = (pair[1] & in_range[k] & on_map) >> shift;
    }
}

static void measure(crowd *work, const fovkit_bundle_plan *plan, const fovkit_crowd_member *members,
                    int32_t count)
{
    int32_t radii[FOVKIT_RANGE_DIAMOND + 1] = {};
    work->radius = 0;
    /* A run of one range shape needs no trip through memory. */
    for (int32_t i = 0; i < count;) {
        fovkit_range range = members[i].range;
        int32_t radius = radii[range];
        for (; i < count && members[i].range == range; i++)
            radius = fovkit_max(radius, members[i].radius);
        radii[range] = radius;
    }
    for (int32_t depth = 0; depth < ROWS; depth++) {
        uint64_t in_range = 0;
        for (fovkit_range range = 0; range <= FOVKIT_RANGE_DIAMOND; range++)
            in_range |= plan->in_range[range][radii[range]][depth];
        if (!in_range) break;
        work->radius = depth;
        work->widths[depth] = fovkit_min(fovkit_highest_bit(in_range) - MIDDLE, depth) + 1;
    }
}

/* Lanes that no member fills hold leftovers, which never reach another lane. */
static void cast(const fovkit_engine_tables *tables, void *scratch,
                 const fovkit_crowd_member *members, int32_t count)
{
    const fovkit_bundle_plan *plan = &tables->crowd;
    crowd *work = scratch;
    measure(work, plan, members, count);
    for (int32_t i = 0; i < count; i++)
        gather(work, i, &members[i]);
    for (int32_t y = 0; y <= work->radius; y++)
        fold_row(work->cells[y], work->radius);
    if (plan->rule == FOVKIT_RULE_SYMMETRIC)
        follow_light(work, plan, FOVKIT_RULE_SYMMETRIC);
    else /* its loops serve `line` too */
        follow_light(work, plan, FOVKIT_RULE_SHADOW);
    for (int32_t y = 0; y <= work->radius; y++)
        unfold_row(work->cells[y]);
    for (int32_t i = 0; i < count; i++)
        scatter(work, i, &members[i], plan->in_range[members[i].range][members[i].radius]);
}

const fovkit_crowd_caster FOVKIT_TUNED(fovkit_crowd) = {MEMBERS, sizeof(crowd), cast};
