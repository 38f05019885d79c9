/* Visibility polygons: the outline of a view, as vertices, as triangles or as pixels.
 *
 * Compute the view with FOVKIT_OUTPUT_POLYGON or FOVKIT_OUTPUT_BOTH; for any other view these
 * calls return FOVKIT_ERROR_NO_POLYGON. They only read the view, so threads may share it.
 * fovkit_view_reserve makes room for 262,144 vertices at most; a longer outline allocates.
 */
#ifndef FOVKIT_POLYGON_H
#define FOVKIT_POLYGON_H

#include "view.h"

/* A position in cells: cell (x, y) covers x to x + 1 and y to y + 1. */
typedef struct fovkit_vertex {
    double x, y;
} fovkit_vertex;

/* The vertices go round the viewer from +x toward +y, which is clockwise on a screen, and the last
 * joins the first. The outline is clipped to the map and to the square of r + ½ about the viewer,
 * and cut to the cone. The viewer is a vertex when it lies on the outline. */
typedef struct fovkit_polygon {
    fovkit_vertex viewer;
    const fovkit_vertex *vertices; /* the view's; valid until it is computed again or destroyed */
    size_t count;                  /* 0 if no area is seen, as with a cone of no width */
} fovkit_polygon;

FOVKIT_API fovkit_status fovkit_view_polygon(const fovkit_view *view, fovkit_polygon *polygon);

/* The viewer, then two neighbouring vertices of the polygon. */
typedef struct fovkit_triangle {
    fovkit_vertex corners[3];
} fovkit_triangle;

/* Cuts the polygon into a fan of triangles round the viewer, leaving out those with no area, and
 * sets `count` to their number, which is at most that of the vertices. If it is above `capacity`,
 * only the first are written and FOVKIT_ERROR_CAPACITY is returned. `triangles` may be NULL when
 * `capacity` is 0. */
FOVKIT_API fovkit_status fovkit_view_fan(const fovkit_view *view, fovkit_triangle *triangles,
                                         size_t capacity, size_t *count);

/* Where an image lies on the map, and how a polygon is drawn on it. */
typedef struct fovkit_raster_def {
    fovkit_vertex corner;    /* the top left corner of the top left pixel. Default: (0, 0) */
    double scale_x, scale_y; /* pixels a cell, 1/32768 to 32768. Default: 1 */
    /* A pixel gets the share of its area that is seen. By default it gets 255 if its centre is
     * seen, and 0 if not. */
    bool antialias;
    /* Keeps each pixel that is already brighter, so that many views can share one image. Time then
     * follows the polygon's size and not the image's. By default every pixel is replaced. */
    bool merge;
} fovkit_raster_def;

FOVKIT_API fovkit_raster_def fovkit_raster_def_default(void);

/* Draws the part of the polygon that is within the view's range shape on a gray image, which may
 * lie anywhere, on the map or off it. `def` may be NULL, for the defaults. */
FOVKIT_API fovkit_status fovkit_view_rasterize(fovkit_context *context, const fovkit_view *view,
                                               const fovkit_raster_def *def,
                                               const fovkit_image *image);

#endif
