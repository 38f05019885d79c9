/* From the outline of `raycast` to cells.
 *
 * A cell is seen when its centre is inside the outline, or when the outline comes near: within the
 * tolerance of a floor's centre, or of any part of a wall. Rounding in the first test matters only
 * where the second holds, so a view and a query agree although they close the outline differently.
 * Positions here have the centre of the viewer's cell at (0,0). */
#include "fov/raycast/raycast.h"

constexpr double FLOOR_REACH = FOVKIT_RAYCAST_TOLERANCE;
constexpr double WALL_REACH = 0.5 + FOVKIT_RAYCAST_TOLERANCE;

typedef struct edge {
    fovkit_vertex top, bottom;
    double slope; /* x over y */
} edge;

/* floor(value), for any position on a map, without a call. */
FOVKIT_INLINE int32_t round_down(double value)
{
    return (int32_t)(value + 2 * FOVKIT_MAX_SIDE) - 2 * FOVKIT_MAX_SIDE;
}

/* The centres within `reach` of the stretch from a to b. */
FOVKIT_INLINE fovkit_interval centres_near(double a, double b, double reach)
{
    return (fovkit_interval){round_down(fovkit_min_real(a, b) - reach) + 1,
                             round_down(fovkit_max_real(a, b) + reach)};
}

/* Point `i` of the outline; the viewer stands in for those before and after it. */
FOVKIT_INLINE fovkit_vertex point_at(const fovkit_raycast *cast, size_t i)
{
    fovkit_vertex at = i < cast->point_count ? cast->points[i].at : (fovkit_vertex){0, 0};
    fovkit_point offset = cast->sight->eye.offset;
    return (fovkit_vertex){at.x + offset.x * (1.0 / FOVKIT_SUBCELLS),
                           at.y + offset.y * (1.0 / FOVKIT_SUBCELLS)};
}

/* The edge that ends at point `i`. The first and last are radial, and only close the outline. */
FOVKIT_INLINE edge edge_at(const fovkit_raycast *cast, size_t i)
{
    fovkit_vertex a = point_at(cast, i - 1), b = point_at(cast, i);
    double slope = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
    return (edge){{a.y < b.y ? a.x : b.x, fovkit_min_real(a.y, b.y)},
                  {a.y < b.y ? b.x : a.x, fovkit_max_real(a.y, b.y)},
                  slope};
}

FOVKIT_INLINE double x_at(const edge *side, double y)
{
    return side->top.x + (y - side->top.y) * side->slope;
}

/* The rows whose centre lines an edge crosses. */
FOVKIT_INLINE fovkit_interval rows_crossed(const edge *side)
{
    return centres_near(side->top.y, side->bottom.y, 0);
}

FOVKIT_INLINE fovkit_interval rows_near(const edge *side, double reach)
{
    return centres_near(side->top.y, side->bottom.y, reach);
}

/* The cells of one of those rows that an edge comes within `reach` of, along both axes. */
FOVKIT_INLINE fovkit_interval cells_near(const edge *side, int32_t y, double reach)
{
    if (side->top.y == side->bottom.y) return centres_near(side->top.x, side->bottom.x, reach);
    return centres_near(x_at(side, fovkit_max_real(y - reach, side->top.y)),
                        x_at(side, fovkit_min_real(y + reach, side->bottom.y)), reach);
}

bool fovkit_raycast_shows(const fovkit_raycast *cast, fovkit_point cell)
{
    const fovkit_sight *sight = cast->sight;
    double reach = fovkit_grid_wall(sight->grid, cell.x, cell.y) ? WALL_REACH : FLOOR_REACH;
    int32_t x = cell.x - sight->eye.origin.x, y = cell.y - sight->eye.origin.y;
    bool inside = false;
    for (size_t i = 0; i <= cast->point_count; i++) {
        edge side = edge_at(cast, i);
        if (!fovkit_interval_holds(rows_near(&side, reach), y)) continue;
        if (i > 0 && i < cast->point_count && fovkit_interval_holds(cells_near(&side, y, reach), x))
            return true;
        inside ^= fovkit_interval_holds(rows_crossed(&side), y) && x > x_at(&side, y);
    }
    return inside;
}

/* A window and the grid under it, addressed from the viewer's cell. */
typedef struct canvas {
    uint64_t *cells; /* the viewer's row */
    ptrdiff_t stride;
    const fovkit_plane *walls;
    fovkit_point origin;
    fovkit_interval columns, rows;
} canvas;

/* Flips, in each row that the edge crosses, the first cell to its right. */
FOVKIT_INLINE void mark_crossings(const canvas *page, const edge *side)
{
    fovkit_interval rows = fovkit_interval_intersect(rows_crossed(side), page->rows);
    int32_t last = page->columns.last - page->columns.first;
    for (int32_t y = rows.first; y <= rows.last; y++) {
        int32_t bit = fovkit_max(round_down(x_at(side, y)) + 1 - page->columns.first, 0);
        page->cells[y * page->stride + (fovkit_min(bit, last) >> 6)] ^= (uint64_t)(bit <= last)
                                                                        << (bit & 63);
    }
}

/* Sets the cells of a row that are in `range`, or only the walls among them. */
FOVKIT_INLINE void show(const canvas *page, int32_t y, fovkit_interval range, bool only_walls)
{
    range = fovkit_interval_intersect(range, page->columns);
    for (int32_t x = range.first, count; x <= range.last; x += count) {
        int32_t bit = x - page->columns.first;
        count = fovkit_min(range.last - x + 1, fovkit_min(64 - (bit & 63), FOVKIT_PLANE_LOAD_BITS));
        uint64_t bits = (UINT64_C(1) << count) - 1;
        if (only_walls)
            bits &= fovkit_plane_load(page->walls, page->origin.x + x, page->origin.y + y);
        page->cells[y * page->stride + (bit >> 6)] |= bits << (bit & 63);
    }
}

FOVKIT_INLINE void show_near(const canvas *page, const edge *side, double reach, bool only_walls)
{
    fovkit_interval rows = fovkit_interval_intersect(rows_near(side, reach), page->rows);
    for (int32_t y = rows.first; y <= rows.last; y++)
        show(page, y, cells_near(side, y, reach), only_walls);
}

/* The cells that the viewer or the outline comes near. */
static fovkit_rect find_bounds(const fovkit_raycast *cast)
{
    fovkit_vertex low = {0, 0}, high = {0, 0};
    for (size_t i = 0; i <= cast->point_count; i++) {
        fovkit_vertex at = point_at(cast, i);
        low = (fovkit_vertex){fovkit_min_real(low.x, at.x), fovkit_min_real(low.y, at.y)};
        high = (fovkit_vertex){fovkit_max_real(high.x, at.x), fovkit_max_real(high.y, at.y)};
    }
    fovkit_interval columns = centres_near(low.x, high.x, 1), rows = centres_near(low.y, high.y, 1);
    fovkit_point origin = cast->sight->eye.origin;
    fovkit_rect bounds = {origin.x + columns.first, origin.y + rows.first,
                          columns.last - columns.first + 1, rows.last - rows.first + 1};
    return fovkit_rect_intersect(bounds, cast->sight->box);
}

bool fovkit_raycast_cells(const fovkit_raycast *cast, fovkit_view *view)
{
    fovkit_window *window = &view->cells;
    fovkit_rect rect = find_bounds(cast);
    if (!fovkit_window_open(&view->allocator, window, rect)) return false;
    fovkit_point origin = cast->sight->eye.origin;
    canvas page = {fovkit_window_row(window, origin.y),
                   window->stride,
                   &cast->sight->grid->rows,
                   origin,
                   {rect.x - origin.x, rect.x + rect.width - 1 - origin.x},
                   {rect.y - origin.y, rect.y + rect.height - 1 - origin.y}};
    for (size_t i = 0; i <= cast->point_count; i++) {
        edge side = edge_at(cast, i);
        mark_crossings(&page, &side);
    }
    fovkit_window_fill_between_marks(window);
    for (size_t i = 1; i < cast->point_count; i++) {
        edge side = edge_at(cast, i);
        show_near(&page, &side, FLOOR_REACH, false);
        show_near(&page, &side, WALL_REACH, true);
    }
    fovkit_window_set(window, origin.x, origin.y);
    return true;
}
