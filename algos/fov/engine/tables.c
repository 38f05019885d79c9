/* Builds the engine's tables: reciprocals, and a sieve for each small radius and range shape. */
#include <assert.h>

#include "fov/engine/edges.h"

/* A place is a slope from 0 to 1, scaled so far that no two slopes of a sieve share one. Places of
 * slopes are even, which leaves the odd ones for "just above". */
constexpr int PLACE_ONE = 8192;
constexpr int PLACE_WORDS = PLACE_ONE / 64 + 1;

static int32_t place_of(int32_t rise, int32_t run)
{
    return rise < 0 ? -1 : 2 * (rise * (PLACE_ONE / 2) / run);
}

/* Places, both ends included. */
typedef struct interval {
    int32_t low, high;
} interval;

typedef struct cell_slopes {
    interval blocks, shows;
    int32_t rays[2]; /* places where this cell needs a ray */
} cell_slopes;

static cell_slopes slopes_of(fovkit_rule rule, int32_t depth, int32_t column)
{
    int32_t corner = rule == FOVKIT_RULE_SHADOW, centre = place_of(column, depth);
    int32_t low = place_of(2 * column - 1, 2 * depth + corner);
    int32_t high = place_of(2 * column + 1, 2 * depth - corner);
    if (rule == FOVKIT_RULE_LINE)
        return (cell_slopes){{low + 1, high}, {centre, centre}, {centre, centre}};
    if (rule == FOVKIT_RULE_SHADOW)
        return (cell_slopes){
            {low + 1, high - 1}, {low, high}, {fovkit_max(low, 0), fovkit_min(high, PLACE_ONE)}};
    /* Here a ray stands for all the slopes from its place up to the next ray's. */
    return (cell_slopes){{low + 1, high - 1},
                         {centre - 1, centre + 1},
                         {low + 1, high < PLACE_ONE ? high + 1 : low + 1}};
}

/* The rays of one sieve, numbered in order of slope. */
typedef struct ray_set {
    uint64_t places[PLACE_WORDS];
    int32_t before[PLACE_WORDS + 1];
} ray_set;

static int32_t rays_up_to(const ray_set *rays, int32_t place)
{
    int32_t end = fovkit_clamp(place + 1, 0, PLACE_ONE + 1);
    return rays->before[end / 64] +
           fovkit_count_bits(rays->places[end / 64] & fovkit_low_bits(end % 64));
}

static interval rays_within(const ray_set *rays, interval places)
{
    return (interval){rays_up_to(rays, places.low - 1), rays_up_to(rays, places.high) - 1};
}

/* One octant of a range shape. Once the rays are numbered, its intervals count rays. */
typedef struct octant {
    int32_t widths[FOVKIT_SIEVE_RADIUS + 1];
    cell_slopes cells[FOVKIT_SIEVE_RADIUS + 1][FOVKIT_SIEVE_RADIUS + 1];
    int32_t rays;
} octant;

static void survey(octant *eighth, fovkit_rule rule, fovkit_range range, int32_t radius)
{
    ray_set rays = {};
    for (int32_t depth = 1; depth <= radius; depth++) {
        int32_t column = 0;
        for (; column <= depth && fovkit_range_contains(range, radius, column * FOVKIT_SUBCELLS,
                                                        depth * FOVKIT_SUBCELLS);
             column++) {
            cell_slopes cell = eighth->cells[depth][column] = slopes_of(rule, depth, column);
            for (int i = 0; i < 2; i++)
                rays.places[cell.rays[i] / 64] |= UINT64_C(1) << cell.rays[i] % 64;
        }
        eighth->widths[depth] = column;
    }
    for (int32_t word = 0; word < PLACE_WORDS; word++)
        rays.before[word + 1] = rays.before[word] + fovkit_count_bits(rays.places[word]);
    eighth->rays = rays.before[PLACE_WORDS];

    for (int32_t depth = 1; depth <= radius; depth++)
        for (int32_t column = 0; column < eighth->widths[depth]; column++) {
            cell_slopes *cell = &eighth->cells[depth][column];
            int32_t just_below = fovkit_max(rays_up_to(&rays, cell->shows.low) - 1, 0);
            cell->blocks = rays_within(&rays, cell->blocks);
            cell->shows = rays_within(&rays, cell->shows);
            if (rule == FOVKIT_RULE_SYMMETRIC) cell->shows.low = just_below;
        }
}

static uint32_t mask_in_word(interval rays, int32_t word)
{
    return (uint32_t)(fovkit_low_bits(
                          fovkit_min(rays.high + 1 - FOVKIT_SIEVE_RAYS * word, FOVKIT_SIEVE_RAYS)) &
                      ~fovkit_low_bits(rays.low - FOVKIT_SIEVE_RAYS * word));
}

/* Steps and rows are written here first, since their number is known only at the end. */
typedef struct draft {
    octant eighth;
    uint32_t step_count, row_count;
    fovkit_sieve_step steps[16384];
    fovkit_sieve_row rows[8192];
} draft;

/* False if no cell of the row has a share in the word. */
static bool add_row(draft *work, int32_t word, int32_t depth)
{
    fovkit_sieve_row row = {};
    for (int32_t column = 0; column < work->eighth.widths[depth]; column++) {
        const cell_slopes *cell = &work->eighth.cells[depth][column];
        if (fovkit_max(cell->blocks.high, cell->shows.high) < FOVKIT_SIEVE_RAYS * word)
            row.first = (uint8_t)(column + 1);
        else if (fovkit_min(cell->blocks.low, cell->shows.low) < FOVKIT_SIEVE_RAYS * (word + 1))
            work->steps[work->step_count + row.end++] = (fovkit_sieve_step){
                mask_in_word(cell->blocks, word), mask_in_word(cell->shows, word)};
    }
    if (row.end == 0) return false;
    work->step_count += row.end;
    row.end += row.first;
    work->rows[work->row_count++] = row;
    return true;
}

static fovkit_sieve_plan add_plan(draft *work, fovkit_rule rule, fovkit_range range, int32_t radius)
{
    survey(&work->eighth, rule, range, radius);
    fovkit_sieve_plan plan = {.first_step = work->step_count, .first_row = work->row_count};
    for (; FOVKIT_SIEVE_RAYS * plan.words < work->eighth.rays; plan.words++) {
        uint8_t *depth = &plan.depths[plan.words];
        while (*depth < radius && add_row(work, plan.words, *depth + 1))
            ++*depth;
    }
    return plan;
}

/* The cells of a row that can stop a ray. */
static fovkit_bundle bundle_of(const cell_slopes *row, int32_t depth, int32_t ray, uint16_t parent)
{
    uint8_t first = 0, last;
    while (row[first].blocks.high < ray)
        first++;
    last = first < depth && row[first + 1].blocks.low <= ray ? first + 1 : first;
    return (fovkit_bundle){parent, first, last};
}

/* A ray starts a new bundle when it differs from the one before in its parent or in its cells. */
static void plan_bundles(fovkit_bundle_plan *plan, octant *eighth)
{
    survey(eighth, plan->rule, FOVKIT_RANGE_SQUARE, FOVKIT_SIEVE_RADIUS);
    uint16_t entering[FOVKIT_BUNDLES_A_ROW] = {}, count = 0;
    for (int32_t depth = 1; depth <= FOVKIT_SIEVE_RADIUS; depth++) {
        const cell_slopes *row = eighth->cells[depth];
        for (int32_t column = 0; column <= depth; column++) {
            interval blocks = row[column].blocks, shows = row[column].shows;
            plan->cells[depth][column] =
                (fovkit_bundle_cell){{entering[blocks.low], entering[blocks.high]},
                                     {entering[shows.low], entering[shows.high]}};
        }
        plan->firsts[depth] = count;
        for (int32_t ray = 0; ray < eighth->rays && depth < FOVKIT_SIEVE_RADIUS; ray++) {
            fovkit_bundle bundle = bundle_of(row, depth, ray, entering[ray]);
            if (ray == 0 || memcmp(&bundle, &plan->bundles[count - 1], sizeof bundle) != 0) {
                assert(count < FOVKIT_BUNDLES);
                plan->bundles[count++] = bundle;
            }
            entering[ray] = (uint16_t)(count - 1 - plan->firsts[depth]);
        }
    }
}

static void plan_crowd_range(uint64_t *rows, fovkit_range range, int32_t radius)
{
    for (int32_t dy = 0, dx = radius; dy <= radius; dy++) {
        while (!fovkit_range_contains(range, radius, dx * FOVKIT_SUBCELLS, dy * FOVKIT_SUBCELLS))
            dx--;
        rows[dy] = fovkit_low_bits(2 * dx + 1) << (31 - dx);
    }
}

static void plan_crowd(fovkit_bundle_plan *plan, fovkit_rule rule, octant *eighth)
{
    plan->rule = rule;
    plan_bundles(plan, eighth);
    for (fovkit_range range = 0; range <= FOVKIT_RANGE_DIAMOND; range++)
        for (int32_t radius = 0; radius <= FOVKIT_SIEVE_RADIUS; radius++)
            plan_crowd_range(plan->in_range[range][radius], range, radius);
}

static void find_core_slopes(fovkit_engine_tables *tables, fovkit_rule rule, octant *eighth)
{
    survey(eighth, rule, FOVKIT_RANGE_SQUARE, FOVKIT_CORE_RADIUS);
    assert(eighth->rays <= 2 * FOVKIT_SIEVE_RAYS);
    tables->core_rays = fovkit_low_bits(eighth->rays);
    for (int32_t depth = 1; depth <= FOVKIT_CORE_RADIUS; depth++)
        for (int32_t column = 0; column <= depth; column++) {
            const cell_slopes *cell = &eighth->cells[depth][column];
            interval rays = rule == FOVKIT_RULE_SHADOW
                                ? cell->shows
                                : (interval){cell->blocks.low, cell->blocks.high + 1};
            tables->core_slopes[rays.low] =
                fovkit_max64(fovkit_edge_low(tables->reciprocals, depth, column, rule), 0);
            tables->core_slopes[rays.high] = fovkit_min64(
                fovkit_edge_high(tables->reciprocals, depth, column, rule), FOVKIT_SLOPE_ONE);
        }
}

void *fovkit_engine_tables_build(const fovkit_allocator *allocator, fovkit_rule rule)
{
    draft *work = fovkit_allocate(allocator, sizeof *work);
    if (!work) return nullptr;
    fovkit_engine_tables head = {};
    plan_crowd(&head.crowd, rule, &work->eighth);
    for (int64_t i = 1; i < FOVKIT_RECIPROCALS; i++)
        head.reciprocals[i] = (FOVKIT_SLOPE_ONE + i / 2) / i;
    if (rule != FOVKIT_RULE_LINE) find_core_slopes(&head, rule, &work->eighth);
    for (fovkit_range range = 0; range <= FOVKIT_RANGE_DIAMOND; range++)
        for (int32_t radius = 1; radius <= FOVKIT_SIEVE_RADIUS; radius++)
            head.plans[range][radius] = add_plan(work, rule, range, radius);

    size_t steps = work->step_count * sizeof *head.steps,
           rows = work->row_count * sizeof *head.rows;
    fovkit_engine_tables *tables = fovkit_allocate(allocator, sizeof head + steps + rows);
    if (tables) {
        *tables = head;
        tables->steps = memcpy(tables + 1, work->steps, steps);
        tables->rows = memcpy(tables->steps + work->step_count, work->rows, rows);
    }
    fovkit_release(allocator, work);
    return tables;
}
