#include "check/oracles.h"

#include "check/oracle.h"
#include "check/oracle_mesh.h"

bool oracles_cover(const fovkit_view_def *def)
{
    return (def->algorithm == FOVKIT_ALGORITHM_MESH || oracle_covers(def->algorithm)) &&
           def->output & FOVKIT_OUTPUT_CELLS && def->walls == FOVKIT_WALLS_SEEN && !def->sealed &&
           def->cone.angle == 360;
}

static bool confirm_cell(const fovkit_grid *grid, const fovkit_view_def *def,
                         const fovkit_view *view, fovkit_point cell, GError **error)
{
    bool seen = fovkit_view_is_seen(view, cell.x, cell.y);
    bool expected =
        oracle_in_range(def, cell) &&
        (def->algorithm == FOVKIT_ALGORITHM_MESH ? oracle_mesh_sees : oracle_sees)(grid, def, cell);
    if (seen == expected) return true;
    check_wrong_cell(cell, seen, "the oracle", error);
    g_prefix_error(error, "in the reference's view, ");
    return false;
}

bool oracles_confirm(const fovkit_grid *grid, const fovkit_view_def *def, const fovkit_view *view,
                     size_t most, GError **error)
{
    if (!oracles_cover(def)) return true;
    kit_map extent = {.width = fovkit_grid_width(grid), .height = fovkit_grid_height(grid)};
    fovkit_rect window = check_window(&extent, def->origin, def->radius);
    size_t step = check_area(window) / most + 1;
    for (size_t i = 0; i < check_area(window); i += step) {
        fovkit_point cell = {window.x + (int32_t)(i % window.width),
                             window.y + (int32_t)(i / window.width)};
        if (!confirm_cell(grid, def, view, cell, error)) return false;
    }
    /* A thin sample would miss the edges of the shadows, where mistakes are made. */
    size_t asked = 0;
    for (fovkit_span span = {}; step > 1 && asked < most && fovkit_view_next_span(view, &span);)
        for (fovkit_point cell = {MAX(span.x - 1, 0), span.y}; cell.x <= span.x; cell.x++, asked++)
            if (!confirm_cell(grid, def, view, cell, error)) return false;
    return true;
}
