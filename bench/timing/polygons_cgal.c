/* Timing CGAL on a map's wall outlines, with every straight stretch merged into one segment. */
#include <math.h>

#include "peers/cgal.h"
#include "timing/polygons.h"

typedef struct cgal_state {
    peer_cgal *scene;
    const fovkit_point *viewers;
} cgal_state;

/* Which side of a grid line is wall: -1, 1, or 0 for both or neither. */
static int wall_side(const fovkit_grid *grid, bool upright, int32_t line, int32_t along)
{
    return upright
               ? fovkit_grid_is_wall(grid, line, along) - fovkit_grid_is_wall(grid, line - 1, along)
               : fovkit_grid_is_wall(grid, along, line) -
                     fovkit_grid_is_wall(grid, along, line - 1);
}

/* A segment also ends where its wall changes sides, so that none cross. */
static void add_outlines(const fovkit_grid *grid, bool upright, GArray *segments)
{
    int32_t width = fovkit_grid_width(grid), height = fovkit_grid_height(grid);
    for (int32_t line = 0; line <= (upright ? width : height); line++) {
        for (int32_t at = 0, start = 0, side = 0; at <= (upright ? height : width); at++) {
            int next = wall_side(grid, upright, line, at);
            if (next == side) continue;
            peer_segment segment = upright ? (peer_segment){line, start, line, at}
                                           : (peer_segment){start, line, at, line};
            if (side) g_array_append_val(segments, segment);
            side = next;
            start = at;
        }
    }
}

static bool set_up(timing_trial *trial, GError **error)
{
    timing_site *site = ((const polygon_job *)trial->of->data)->site;
    if (!timing_site_open(site, trial, error)) return false;
    double start = timing_now();
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(peer_segment));
    add_outlines(site->grid, false, segments);
    add_outlines(site->grid, true, segments);
    *(cgal_state *)trial->state = (cgal_state){
        peer_cgal_new(&g_array_index(segments, peer_segment, 0), segments->len), site->viewers};
    timing_count(trial, "table_ns", timing_now() - start);
    return true;
}

static void look(void *pointer, size_t viewer)
{
    cgal_state *state = pointer;
    peer_cgal_look(state->scene, state->viewers[viewer].x + 0.5, state->viewers[viewer].y + 0.5);
}

/* CGAL leaves vertices in the middle of straight edges, so the areas are compared. */
static bool has_same_area(void *state, size_t viewer, fovkit_polygon reference)
{
    double twice = 0;
    for (size_t i = 0; i < reference.count; i++) {
        fovkit_vertex a = reference.vertices[i], b = reference.vertices[(i + 1) % reference.count];
        twice += a.x * b.y - a.y * b.x;
    }
    look(state, viewer);
    return fabs(2 * peer_cgal_area(((cgal_state *)state)->scene) / twice - 1) < 1e-6;
}

static bool check(timing_trial *trial, GError **error)
{
    return polygons_check(trial, has_same_area, error);
}

static void tear_down(timing_trial *trial)
{
    peer_cgal_free(((cgal_state *)trial->state)->scene);
}

const timing_steps cgal_steps = {sizeof(cgal_state), set_up, check, nullptr, look, tear_down};
