/* A checked view definition, in the form that the algorithms use. */
#ifndef FOVKIT_FOV_SIGHT_H
#define FOVKIT_FOV_SIGHT_H

#include <fovkit/view.h>

#include "core/context.h"
#include "core/direction.h"
#include "core/numbers.h"
#include "grid/grid.h"

/* No two cells are this far apart under any range shape, so larger radii are cut down to it. */
constexpr int FOVKIT_RADIUS_CAP = 2 * FOVKIT_MAX_SIDE + 2;

/* A cone: the directions met when turning from `from` to `to`, from +x toward +y. */
typedef struct fovkit_wedge {
    bool full;   /* all round; then only `octants` is set */
    bool reflex; /* wider than a half turn */
    /* Bit k is the octant from 45k to 45(k + 1) degrees. A cell matters to the result only if its
     * octant is set; one on an axis or a diagonal, only if both of its octants are. */
    uint8_t octants;
    fovkit_direction from, to; /* of length 2^30 */
} fovkit_wedge;

/* Narrows a full wedge to a valid cone. */
void fovkit_wedge_narrow(fovkit_wedge *wedge, fovkit_cone cone);

static inline bool fovkit_wedge_contains(const fovkit_wedge *wedge, fovkit_direction way)
{
    if (wedge->full) return true;
    bool past_from = fovkit_direction_turn(wedge->from, way) >= 0;
    bool before_to = fovkit_direction_turn(wedge->to, way) <= 0;
    return wedge->reflex ? past_from || before_to : past_from && before_to;
}

/* Where a viewer stands and how far it looks. A view keeps this for falloff and rasterising. */
typedef struct fovkit_eye {
    fovkit_point origin; /* the viewer's own cell, after the rule for boundaries */
    fovkit_point offset; /* from that cell's centre, -128 to 128 */
    int32_t radius;      /* at most FOVKIT_RADIUS_CAP */
    fovkit_range range;
} fovkit_eye;

constexpr int FOVKIT_HALF_CELL = FOVKIT_SUBCELLS / 2;

static inline bool fovkit_is_centred(fovkit_point offset)
{
    return (offset.x | offset.y) == 0;
}

/* A viewer's place on one axis, in 1/256 of a cell from the map's edge. */
static inline int32_t fovkit_subcell_position(int32_t cell, int32_t offset)
{
    return cell * FOVKIT_SUBCELLS + FOVKIT_HALF_CELL + offset;
}

/* A viewer on a boundary touches two or four cells. This moves `origin` to the last floor among
 * them, in reading order, or else the last on the map, whichever of them the caller named. */
void fovkit_eye_choose_cell(const fovkit_grid *grid, fovkit_eye *eye);

/* Whether a point is in range, by its offset from the viewer in 1/256 of a cell. */
static inline bool fovkit_range_contains(fovkit_range range, int32_t radius, int64_t dx, int64_t dy)
{
    int64_t reach = (int64_t)radius * FOVKIT_SUBCELLS, x = dx < 0 ? -dx : dx, y = dy < 0 ? -dy : dy;
    if (range == FOVKIT_RANGE_SQUARE) return x <= reach && y <= reach;
    if (range == FOVKIT_RANGE_DIAMOND) return x + y <= reach;
    if (range == FOVKIT_RANGE_ROUND) reach += FOVKIT_HALF_CELL;
    return x * x + y * y <= reach * reach;
}

typedef struct fovkit_sight {
    const fovkit_grid *grid;
    const fovkit_view_def *def; /* for `sealed`, `output` and the algorithm's own settings */
    const void *tables;         /* what the algorithm's `build_tables` made */
    fovkit_eye eye;
    fovkit_wedge wedge;
    fovkit_rect box; /* the cells of the map that could be in range */
    /* extents[|dy|] is the greatest |dx| in range of a viewer at a cell's centre, and the same with
     * x and y swapped; for every |dy| and |dx| within `box`. Set for `cast`, but not for `sees`. */
    const uint16_t *extents;
} fovkit_sight;

/* Checks `def` and fills in all but `tables` and `extents`. */
fovkit_status fovkit_sight_open(const fovkit_grid *grid, const fovkit_view_def *def,
                                fovkit_sight *sight);

/* Sets `extents`, from a table that the worker keeps. */
fovkit_status fovkit_sight_find_extents(fovkit_sight *sight, fovkit_worker *worker);

/* Sealed diagonals, for viewers at cell centres. A floor cell is a pocket when its two side
 * neighbours nearer the viewer are walls: sight can only enter through the corner between them.
 * Sealing is exactly this: pockets block as walls do, and are not seen. */
static inline bool fovkit_sight_is_pocket(const fovkit_sight *sight, int32_t x, int32_t y)
{
    fovkit_point origin = sight->eye.origin;
    return sight->def->sealed && x != origin.x && y != origin.y &&
           !fovkit_grid_wall(sight->grid, x, y) &&
           fovkit_grid_wall(sight->grid, x > origin.x ? x - 1 : x + 1, y) &&
           fovkit_grid_wall(sight->grid, x, y > origin.y ? y - 1 : y + 1);
}

#endif
