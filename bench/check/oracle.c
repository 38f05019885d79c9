#include "check/oracle.h"

#include <stdlib.h>

typedef struct fraction {
    int64_t over, under;
} fraction;

static int compare(fraction a, fraction b)
{
    int64_t difference = a.over * b.under - b.over * a.under;
    return (difference > 0) - (difference < 0);
}

/* An eighth of the plane, turned so that its cells have 0 <= column <= depth. */
typedef struct octant {
    const fovkit_grid *grid;
    fovkit_point origin, signs;
    bool steep;
    int64_t depth, column; /* of the target */
} octant;

static bool is_wall(const octant *eighth, int64_t depth, int64_t column)
{
    int64_t dx = eighth->steep ? column : depth, dy = eighth->steep ? depth : column;
    return fovkit_grid_is_wall(eighth->grid, eighth->origin.x + eighth->signs.x * (int32_t)dx,
                               eighth->origin.y + eighth->signs.y * (int32_t)dy);
}

static bool line_sees(const octant *eighth)
{
    int64_t column = 0, error = 0;
    for (int64_t depth = 1; depth < eighth->depth; depth++) {
        error += 2 * eighth->column;
        if (error > eighth->depth) {
            column++;
            error -= 2 * eighth->depth;
        }
        if (is_wall(eighth, depth, column)) return false;
    }
    return true;
}

/* The slopes that a cell covers: a square's corners, or its middle line. */
static fraction low_end(bool square, int64_t depth, int64_t column)
{
    return (fraction){2 * column - 1, 2 * depth + square};
}

static fraction high_end(bool square, int64_t depth, int64_t column)
{
    return (fraction){2 * column + 1, 2 * depth - square};
}

/* Moves `slope` up past the first wall before the target's row that covers it, if there is one.
 * A square covers its slopes but for both ends; a middle line, but for the high end. */
static bool climb(const octant *eighth, bool square, fraction *slope)
{
    for (int64_t depth = 1; depth < eighth->depth; depth++) {
        int64_t below = slope->over * depth / slope->under;
        for (int64_t column = below; column <= below + 1 && column <= depth; column++) {
            if (!is_wall(eighth, depth, column) ||
                compare(low_end(square, depth, column), *slope) > (square ? -1 : 0) ||
                compare(*slope, high_end(square, depth, column)) >= 0)
                continue;
            *slope = high_end(square, depth, column);
            return true;
        }
    }
    return false;
}

/* Whether some slope that the target covers is free. Between middle lines it needs a width. */
static bool any_part_is_lit(const octant *eighth, bool square)
{
    fraction slope =
        eighth->column ? low_end(square, eighth->depth, eighth->column) : (fraction){0, 1};
    fraction end = eighth->column < eighth->depth ? high_end(square, eighth->depth, eighth->column)
                                                  : (fraction){1, 1};
    while (compare(slope, end) < square)
        if (!climb(eighth, square, &slope)) return true;
    return false;
}

/* Whether the slopes just above the target's centre are free, or those just below it. */
static bool centre_is_lit(const octant *eighth)
{
    bool above = eighth->column < eighth->depth, below = eighth->column > 0;
    for (int64_t depth = 1; depth < eighth->depth && (above || below); depth++) {
        int64_t twice = 2 * eighth->column * depth + eighth->depth;
        above = above && !is_wall(eighth, depth, twice / (2 * eighth->depth));
        below = below && !is_wall(eighth, depth, (twice - 1) / (2 * eighth->depth));
    }
    return above || below;
}

static bool octant_sees(const octant *eighth, fovkit_algorithm algorithm)
{
    if (algorithm == FOVKIT_ALGORITHM_LINE) return line_sees(eighth);
    if (algorithm == FOVKIT_ALGORITHM_SHADOW) return any_part_is_lit(eighth, true);
    return is_wall(eighth, eighth->depth, eighth->column) ? any_part_is_lit(eighth, false)
                                                          : centre_is_lit(eighth);
}

bool oracle_covers(fovkit_algorithm algorithm)
{
    return algorithm == FOVKIT_ALGORITHM_LINE || algorithm == FOVKIT_ALGORITHM_SHADOW ||
           algorithm == FOVKIT_ALGORITHM_SYMMETRIC || algorithm == FOVKIT_ALGORITHM_DISC;
}

bool oracle_sees(const fovkit_grid *grid, const fovkit_view_def *def, fovkit_point target)
{
    int32_t dx = target.x - def->origin.x, dy = target.y - def->origin.y;
    if (def->algorithm == FOVKIT_ALGORITHM_DISC || (dx == 0 && dy == 0)) return true;
    /* A cell on an axis or a diagonal lies in two octants, and either may see it. */
    for (int i = 0; i < 8; i++) {
        octant eighth = {grid, def->origin, {i & 1 ? -1 : 1, i & 2 ? -1 : 1}, i & 4, 0, 0};
        eighth.depth = eighth.steep ? dy * eighth.signs.y : dx * eighth.signs.x;
        eighth.column = eighth.steep ? dx * eighth.signs.x : dy * eighth.signs.y;
        if (eighth.column >= 0 && eighth.column <= eighth.depth &&
            octant_sees(&eighth, def->algorithm))
            return true;
    }
    return false;
}

bool oracle_in_range(const fovkit_view_def *def, fovkit_point target)
{
    if (target.x == def->origin.x && target.y == def->origin.y) return true;
    if (def->radius == 0) return false;
    /* Doubles hold these sums exactly, for any two cells of a map. */
    double dx = abs((target.x - def->origin.x) * FOVKIT_SUBCELLS - def->offset.x) / 256.0;
    double dy = abs((target.y - def->origin.y) * FOVKIT_SUBCELLS - def->offset.y) / 256.0;
    double radius = def->radius + (def->range == FOVKIT_RANGE_ROUND ? 0.5 : 0);
    if (def->range == FOVKIT_RANGE_SQUARE) return dx <= radius && dy <= radius;
    if (def->range == FOVKIT_RANGE_DIAMOND) return dx + dy <= radius;
    return dx * dx + dy * dy <= radius * radius;
}
