/* From the caller's view definition to a sight: defaults, checks, and the viewer's own cell. */
#include <math.h>

#include "fov/caster.h"

fovkit_view_def fovkit_view_def_default()
{
    return (fovkit_view_def){
        .radius = FOVKIT_RADIUS_UNLIMITED,
        .algorithm = FOVKIT_ALGORITHM_SYMMETRIC,
        .output = FOVKIT_OUTPUT_CELLS,
        .cone = {.angle = 360},
        .raycast = {.rays = 360, .bisections = 6, .threshold = 0.5f},
    };
}

fovkit_status fovkit_view_def_set_position(fovkit_view_def *def, double x, double y)
{
    if (!def) return FOVKIT_ERROR_NULL;
    if (!isfinite(x) || !isfinite(y)) return FOVKIT_ERROR_NOT_FINITE;
    if (x < 0 || y < 0 || x > FOVKIT_MAX_SIDE || y > FOVKIT_MAX_SIDE) return FOVKIT_ERROR_OFF_MAP;
    fovkit_point at = {(int32_t)lround(x * FOVKIT_SUBCELLS), (int32_t)lround(y * FOVKIT_SUBCELLS)};
    /* A boundary goes to the cell before it, so that a map's far edge is on the map. */
    def->origin = (fovkit_point){(at.x - 1) / FOVKIT_SUBCELLS, (at.y - 1) / FOVKIT_SUBCELLS};
    def->offset = (fovkit_point){at.x - fovkit_subcell_position(def->origin.x, 0),
                                 at.y - fovkit_subcell_position(def->origin.y, 0)};
    return FOVKIT_OK;
}

/* The settings that only algorithms with polygons accept. */
static fovkit_status check_polygon_settings(const fovkit_view_def *def, uint32_t promises)
{
    bool has_polygon = promises & FOVKIT_PROMISE_POLYGON;
    if (def->output < FOVKIT_OUTPUT_CELLS || def->output > FOVKIT_OUTPUT_BOTH)
        return FOVKIT_ERROR_SETTING;
    if (def->output != FOVKIT_OUTPUT_CELLS && !has_polygon) return FOVKIT_ERROR_NO_POLYGON;
    fovkit_rect cell = {-FOVKIT_HALF_CELL, -FOVKIT_HALF_CELL, FOVKIT_SUBCELLS + 1,
                        FOVKIT_SUBCELLS + 1};
    bool inside = has_polygon && fovkit_rect_contains(cell, def->offset.x, def->offset.y);
    return inside || fovkit_is_centred(def->offset) ? FOVKIT_OK : FOVKIT_ERROR_OFFSET;
}

FOVKIT_INLINE fovkit_status check(const fovkit_grid *grid, const fovkit_view_def *def)
{
    if (!grid || !def) return FOVKIT_ERROR_NULL;
    if ((unsigned)def->algorithm >= FOVKIT_ALGORITHM_COUNT) return FOVKIT_ERROR_ALGORITHM;
    if (!fovkit_rect_contains(fovkit_grid_rect(grid), def->origin.x, def->origin.y))
        return FOVKIT_ERROR_OFF_MAP;
    if (def->radius < 0) return FOVKIT_ERROR_RADIUS;
    if ((unsigned)def->range > FOVKIT_RANGE_DIAMOND || (unsigned)def->walls > FOVKIT_WALLS_FACING)
        return FOVKIT_ERROR_SETTING;
    if (!isfinite(def->cone.direction)) return FOVKIT_ERROR_NOT_FINITE;
    if (!(def->cone.angle >= 0 && def->cone.angle <= 360))
        return isfinite(def->cone.angle) ? FOVKIT_ERROR_ANGLE : FOVKIT_ERROR_NOT_FINITE;
    const fovkit_registry_entry *entry = fovkit_registry[def->algorithm];
    if (def->output != FOVKIT_OUTPUT_CELLS || !fovkit_is_centred(def->offset)) {
        fovkit_status status = check_polygon_settings(def, entry->info.promises);
        if (status != FOVKIT_OK) return status;
    }
    return entry->check ? entry->check(grid, def) : FOVKIT_OK;
}

fovkit_status fovkit_view_def_check(const fovkit_grid *grid, const fovkit_view_def *def)
{
    return check(grid, def);
}

void fovkit_eye_choose_cell(const fovkit_grid *grid, fovkit_eye *eye)
{
    fovkit_point at = {fovkit_subcell_position(eye->origin.x, eye->offset.x),
                       fovkit_subcell_position(eye->origin.y, eye->offset.y)};
    fovkit_point low = {(at.x - 1) / FOVKIT_SUBCELLS, (at.y - 1) / FOVKIT_SUBCELLS};
    fovkit_point high = {fovkit_min(at.x / FOVKIT_SUBCELLS, grid->width - 1),
                         fovkit_min(at.y / FOVKIT_SUBCELLS, grid->height - 1)};
    eye->origin = high;
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t x = low.x; x <= high.x; x++)
            if (!fovkit_grid_wall(grid, x, y)) eye->origin = (fovkit_point){x, y};
    eye->offset = (fovkit_point){at.x - fovkit_subcell_position(eye->origin.x, 0),
                                 at.y - fovkit_subcell_position(eye->origin.y, 0)};
}

/* Whether a wall in the cone shows can depend on floor just outside it. */
static uint8_t octants_for_facing_walls(uint32_t octants, bool centred)
{
    if (!centred) return 0xff;
    return (uint8_t)(octants | octants << 1 | octants >> 1 | octants << 7 | octants >> 7);
}

fovkit_status fovkit_sight_open(const fovkit_grid *grid, const fovkit_view_def *def,
                                fovkit_sight *sight)
{
    fovkit_status status = check(grid, def);
    if (status != FOVKIT_OK) return status;
    sight->grid = grid;
    sight->def = def;
    int32_t reach = fovkit_min(def->radius, FOVKIT_RADIUS_CAP);
    sight->eye = (fovkit_eye){def->origin, def->offset, reach, def->range};
    if (!fovkit_is_centred(def->offset)) {
        fovkit_eye_choose_cell(grid, &sight->eye);
        reach++;
    }
    sight->box = fovkit_square_within(sight->eye.origin, reach, fovkit_grid_rect(grid));

    sight->wedge = (fovkit_wedge){.full = true, .octants = 0xff};
    if (def->cone.angle < 360) {
        fovkit_wedge_narrow(&sight->wedge, def->cone);
        if (def->walls == FOVKIT_WALLS_FACING)
            sight->wedge.octants =
                octants_for_facing_walls(sight->wedge.octants, fovkit_is_centred(def->offset));
    }
    return FOVKIT_OK;
}
