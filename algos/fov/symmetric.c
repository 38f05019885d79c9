/* symmetric: Albert Ford's symmetric shadowcasting.
 *
 * A wall blocks the slopes that cross its middle line, as a diamond would. Floor is seen when its
 * centre is lit, edge of the light included, and a wall when any of its middle line is. So floor A
 * sees floor B exactly when B sees A. Sight passes between walls that touch at a corner.
 */
#include "fov/engine/engine.h"
#include "fov/quadrant.h"

/* The slope to the boundary between a column and the one before it. */
static fovkit_slope edge_before(int32_t depth, int32_t column)
{
    return (fovkit_slope){2 * column - 1, 2 * depth};
}

/* The column that a slope crosses at a depth; on a boundary, the higher one. */
static int32_t column_at(int32_t depth, int32_t rise, int32_t run)
{
    return (int32_t)fovkit_floor_div(2 * (int64_t)depth * rise + run, 2 * (int64_t)run);
}

static void scan_row(fovkit_quadrant *quadrant, fovkit_beam beam)
{
    int32_t depth = beam.depth;
    int32_t first = column_at(depth, beam.low.rise, beam.low.run);
    int32_t last = -column_at(depth, -beam.high.rise, beam.high.run);
    fovkit_slope low = beam.low; /* where the present run of floor began */
    bool on_floor = false;
    for (int32_t column = first; column <= last; column++) {
        bool wall = fovkit_quadrant_blocks(quadrant, depth, column);
        fovkit_slope centre = {column, depth};
        if (wall || !(fovkit_slope_less(centre, beam.low) || fovkit_slope_less(beam.high, centre)))
            fovkit_quadrant_reveal(quadrant, depth, column);
        if (wall && on_floor)
            fovkit_quadrant_pass_on(quadrant,
                                    (fovkit_beam){depth + 1, low, edge_before(depth, column)});
        if (wall) low = edge_before(depth, column + 1);
        on_floor = !wall;
    }
    if (on_floor) fovkit_quadrant_pass_on(quadrant, (fovkit_beam){depth + 1, low, beam.high});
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
    return fovkit_engine_tables_build(allocator, FOVKIT_RULE_SYMMETRIC);
}

const fovkit_registry_entry fovkit_symmetric_entry = {
    .info = {"symmetric", "Albert Ford's symmetric shadowcasting",
             FOVKIT_PROMISE_SYMMETRIC | FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS |
                 FOVKIT_PROMISE_NO_WALL_GAPS,
             .table_radius = FOVKIT_SIEVE_RADIUS},
    .build_tables = build_tables,
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_engine)},
};
