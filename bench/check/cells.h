/* What a viewer sees, a byte a cell, whichever algorithm found it. */
#ifndef KIT_CHECK_CELLS_H
#define KIT_CHECK_CELLS_H

#include <fovkit/view.h>

#include "maps/map.h"

typedef struct check_cells {
    fovkit_rect window;
    uint8_t *seen; /* row by row, window.width apart: 1 or 0 */
} check_cells;

/* Visits each point of a rectangle in reading order. */
#define CHECK_EACH_CELL(cell, rect)                                                     \
    for (fovkit_point cell = {(rect).x, (rect).y}; (cell).y < (rect).y + (rect).height; \
         (cell).x = (rect).x, (cell).y++)                                               \
        for (; (cell).x < (rect).x + (rect).width; (cell).x++)

static inline size_t check_area(fovkit_rect rect)
{
    return (size_t)rect.width * rect.height;
}

/* The part of the map within the square of that radius. */
static inline fovkit_rect check_window(const kit_map *map, fovkit_point origin, int32_t radius)
{
    int32_t reach = MIN(radius, FOVKIT_MAX_SIDE);
    int32_t x = MAX(origin.x - reach, 0), y = MAX(origin.y - reach, 0);
    return (fovkit_rect){x, y, MIN(origin.x + reach + 1, map->width) - x,
                         MIN(origin.y + reach + 1, map->height) - y};
}

/* Room for any window of that radius. */
static inline size_t check_largest_window(const kit_map *map, int32_t radius)
{
    size_t side = 2 * (size_t)radius + 1;
    return MIN(side, (size_t)map->width) * MIN(side, (size_t)map->height);
}

static inline bool check_in_range(fovkit_point origin, int32_t radius, fovkit_point cell)
{
    int64_t dx = cell.x - origin.x, dy = cell.y - origin.y;
    return dx * dx + dy * dy <= (int64_t)radius * radius;
}

static inline bool check_contains(fovkit_rect rect, fovkit_point cell)
{
    return cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y &&
           cell.y < rect.y + rect.height;
}

/* The byte of a cell that lies in the window. */
static inline uint8_t *check_cell(const check_cells *cells, fovkit_point cell)
{
    return cells->seen + (size_t)(cell.y - cells->window.y) * cells->window.width +
           (cell.x - cells->window.x);
}

/* False outside the window. */
static inline bool check_sees(const check_cells *cells, fovkit_point cell)
{
    return check_contains(cells->window, cell) && *check_cell(cells, cell);
}

/* Makes the window anew, with nothing seen. Start from zeros. */
void check_cells_reset(check_cells *cells, fovkit_rect window);
void check_cells_clear(check_cells *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_cells, check_cells_clear)

/* Each fails with the first cell or vertex that differs. `standard` names what was expected. */
bool check_cells_equal(const check_cells *cells, const check_cells *expected, const char *standard,
                       GError **error);
bool check_views_equal(const fovkit_view *view, const fovkit_view *expected, GError **error);

/* The error for one cell that is seen, or not, against the standard. Returns false. */
bool check_wrong_cell(fovkit_point cell, bool seen, const char *standard, GError **error);

/* Puts the viewer before the error's message. Returns false. */
bool check_blame_viewer(fovkit_point origin, int32_t radius, GError **error);

#endif
