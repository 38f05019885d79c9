/* Writing a view's polygon, and drawing it from inside the library.
 *
 * An algorithm appends the vertices in the order that fovkit/polygon.h promises. If it sees no
 * area it appends the viewer alone, since a view with no vertices has no polygon at all. */
#ifndef FOVKIT_FOV_POLYGON_H
#define FOVKIT_FOV_POLYGON_H

#include <fovkit/polygon.h>

#include "fov/view.h"

static inline fovkit_vertex fovkit_eye_position(const fovkit_eye *eye)
{
    return (fovkit_vertex){eye->origin.x + 0.5 + (double)eye->offset.x / FOVKIT_SUBCELLS,
                           eye->origin.y + 0.5 + (double)eye->offset.y / FOVKIT_SUBCELLS};
}

/* An outline could have two vertices for every cell in range. Reserving stops at this many. */
constexpr int FOVKIT_RESERVED_VERTICES = 1 << 18;

/* The view's vertices, with room for `count` in all (above 0), or nullptr. */
static inline fovkit_vertex *fovkit_polygon_reserve(fovkit_view *view, size_t count)
{
    return fovkit_buffer_reserve(&view->allocator, &view->vertices, count * sizeof(fovkit_vertex))
               ? view->vertices.data
               : nullptr;
}

/* False if memory ran out. */
static inline bool fovkit_polygon_append(fovkit_view *view, fovkit_vertex vertex)
{
    fovkit_vertex *vertices = fovkit_polygon_reserve(view, view->vertex_count + 1);
    if (vertices) vertices[view->vertex_count++] = vertex;
    return vertices != nullptr;
}

/* What fovkit_raster_draw takes of FOVKIT_SLOT_SCRATCH, for images up to `width` pixels wide. */
size_t fovkit_raster_scratch_bytes(int32_t width);

/* fovkit_view_rasterize on any worker, with arguments that are known to be good. */
fovkit_status fovkit_raster_draw(fovkit_worker *worker, const fovkit_view *view,
                                 const fovkit_raster_def *def, const fovkit_image *image);

#endif
