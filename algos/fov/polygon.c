/* Reading a view's polygon, whole or as a fan of triangles. */
#include "fov/polygon.h"

#include <math.h>

fovkit_status fovkit_view_polygon(const fovkit_view *view, fovkit_polygon *polygon)
{
    if (!view || !polygon) return FOVKIT_ERROR_NULL;
    *polygon = (fovkit_polygon){fovkit_eye_position(&view->eye), view->vertices.data,
                                view->vertex_count < 3 ? 0 : view->vertex_count};
    return view->vertex_count ? FOVKIT_OK : FOVKIT_ERROR_NO_POLYGON;
}

/* The two ends of a shadow's edge are in line with the viewer, but for the rounding of each by up
 * to 2^-38 of a cell. */
static bool has_area(fovkit_vertex viewer, fovkit_vertex a, fovkit_vertex b)
{
    double ax = a.x - viewer.x, ay = a.y - viewer.y, bx = b.x - viewer.x, by = b.y - viewer.y;
    return ax * by - ay * bx > 0x1p-36 * (fabs(ax) + fabs(ay) + fabs(bx) + fabs(by));
}

fovkit_status fovkit_view_fan(const fovkit_view *view, fovkit_triangle *triangles, size_t capacity,
                              size_t *count)
{
    if (!count) return FOVKIT_ERROR_NULL;
    *count = 0;
    if (!triangles && capacity > 0) return FOVKIT_ERROR_NULL;
    fovkit_polygon polygon;
    fovkit_status status = fovkit_view_polygon(view, &polygon);
    if (status != FOVKIT_OK) return status;
    for (size_t i = 0; i < polygon.count; i++) {
        fovkit_vertex a = polygon.vertices[i], b = polygon.vertices[(i + 1) % polygon.count];
        if (!has_area(polygon.viewer, a, b)) continue;
        if (*count < capacity) triangles[*count] = (fovkit_triangle){{polygon.viewer, a, b}};
        ++*count;
    }
    return *count <= capacity ? FOVKIT_OK : FOVKIT_ERROR_CAPACITY;
}
