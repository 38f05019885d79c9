/* shadow: Björn Bergström's recursive shadowcasting.
 *
 * A wall is a full square, which blocks the slopes strictly between its outermost corners. A cell
 * is seen when the light that enters its row touches any part of it, so walls in its own row do not
 * hide it. A beam of no width is still light: sight passes between walls that touch at a corner.
 * A may see B while B does not see A.
 */
#include "fov/engine/engine.h"
#include "fov/quadrant.h"

/* The slope to the outermost corner on a cell's low side. */
static fovkit_slope low_corner(int32_t depth, int32_t column)
{
    return (fovkit_slope){2 * column - 1, column > 0 ? 2 * depth + 1 : 2 * depth - 1};
}

static fovkit_slope high_corner(int32_t depth, int32_t column)
{
    return (fovkit_slope){2 * column + 1, column < 0 ? 2 * depth + 1 : 2 * depth - 1};
}

static void pass_on(fovkit_quadrant *quadrant, int32_t depth, fovkit_slope low, fovkit_slope high)
{
    if (!fovkit_slope_less(high, low))
        fovkit_quadrant_pass_on(quadrant, (fovkit_beam){depth + 1, low, high});
}

static void scan_row(fovkit_quadrant *quadrant, fovkit_beam beam)
{
    int32_t depth = beam.depth;
    int32_t near_low = (int32_t)fovkit_floor_div((int64_t)depth * beam.low.rise, beam.low.run);
    fovkit_slope low = beam.low; /* where the present run of floor began */
    bool on_floor = false;
    for (int32_t column = fovkit_max(near_low - 1, -depth); column <= depth; column++) {
        if (fovkit_slope_less(high_corner(depth, column), beam.low)) continue;
        if (fovkit_slope_less(beam.high, low_corner(depth, column))) break;
        fovkit_quadrant_reveal(quadrant, depth, column);
        bool wall = fovkit_quadrant_blocks(quadrant, depth, column);
        if (wall && on_floor) pass_on(quadrant, depth, low, low_corner(depth, column));
        if (wall) low = high_corner(depth, column);
        on_floor = !wall;
    }
    if (on_floor) pass_on(quadrant, depth, low, beam.high);
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    return fovkit_quadrants_cast(scan_row, sight, worker, view);
}

static fovkit_status sees(const fovkit_sight *sight, fovkit_worker *worker, fovkit_point target,
                          bool *seen)
{
    return fovkit_quadrants_sees(scan_row, sight, worker, target, seen);
}

static const fovkit_caster reference = {
    .cast = cast, .sees = sees, .reserve = fovkit_quadrants_reserve};

static void *build_tables(const fovkit_allocator *allocator)
{
    return fovkit_engine_tables_build(allocator, FOVKIT_RULE_SHADOW);
}

const fovkit_registry_entry fovkit_shadow_entry = {
    .info = {"shadow", "Björn Bergström's recursive shadowcasting",
             FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS | FOVKIT_PROMISE_NO_WALL_GAPS,
             .table_radius = FOVKIT_SIEVE_RADIUS},
    .build_tables = build_tables,
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_engine)},
};
