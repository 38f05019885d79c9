#include "check/cells.h"

#include <fovkit/polygon.h>
#include <string.h>

void check_cells_reset(check_cells *cells, fovkit_rect window)
{
    g_free(cells->seen);
    *cells = (check_cells){window, g_malloc0(check_area(window))};
}

void check_cells_clear(check_cells *cells)
{
    g_clear_pointer(&cells->seen, g_free);
}

bool check_wrong_cell(fovkit_point cell, bool seen, const char *standard, GError **error)
{
    return kit_failed(error, "cell %d,%d is %s, but %s %s it", cell.x, cell.y,
                      seen ? "seen" : "not seen", standard, seen ? "hides" : "sees");
}

bool check_blame_viewer(fovkit_point origin, int32_t radius, GError **error)
{
    if (radius == FOVKIT_RADIUS_UNLIMITED)
        g_prefix_error(error, "from %d,%d: ", origin.x, origin.y);
    else
        g_prefix_error(error, "from %d,%d at radius %d: ", origin.x, origin.y, radius);
    return false;
}

bool check_cells_equal(const check_cells *cells, const check_cells *expected, const char *standard,
                       GError **error)
{
    CHECK_EACH_CELL (cell, cells->window)
        if (check_sees(cells, cell) != check_sees(expected, cell))
            return check_wrong_cell(cell, check_sees(cells, cell), standard, error);
    return true;
}

/* Finds a cell that `view` sees and `other` does not. */
static bool find_extra_cell(const fovkit_view *view, const fovkit_view *other, fovkit_point *cell)
{
    for (fovkit_span span = {}; fovkit_view_next_span(view, &span);)
        for (*cell = (fovkit_point){span.x, span.y}; cell->x < span.x + span.length; cell->x++)
            if (!fovkit_view_is_seen(other, cell->x, cell->y)) return true;
    return false;
}

static bool spans_equal(const fovkit_view *view, const fovkit_view *expected)
{
    for (fovkit_span ours = {}, theirs = {};;) {
        bool more = fovkit_view_next_span(view, &ours);
        if (more != fovkit_view_next_span(expected, &theirs)) return false;
        if (!more) return true;
        if (memcmp(&ours, &theirs, sizeof ours) != 0) return false;
    }
}

static bool polygons_equal(const fovkit_view *view, const fovkit_view *expected, GError **error)
{
    fovkit_polygon ours, theirs;
    if (fovkit_view_polygon(expected, &theirs) != FOVKIT_OK) return true;
    if (fovkit_view_polygon(view, &ours) != FOVKIT_OK) return kit_failed(error, "no polygon");
    if (ours.count != theirs.count)
        return kit_failed(error, "the polygon has %zu vertices, but the reference's has %zu",
                          ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++)
        if (ours.vertices[i].x != theirs.vertices[i].x ||
            ours.vertices[i].y != theirs.vertices[i].y)
            return kit_failed(error, "vertex %zu is not the reference's", i);
    return true;
}

bool check_views_equal(const fovkit_view *view, const fovkit_view *expected, GError **error)
{
    if (spans_equal(view, expected)) return polygons_equal(view, expected, error);
    fovkit_point cell;
    if (find_extra_cell(view, expected, &cell))
        return check_wrong_cell(cell, true, "the reference", error);
    if (find_extra_cell(expected, view, &cell))
        return check_wrong_cell(cell, false, "the reference", error);
    return kit_failed(error, "the spans are not the reference's");
}
