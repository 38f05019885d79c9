/* The inside of a view. */
#ifndef FOVKIT_FOV_VIEW_H
#define FOVKIT_FOV_VIEW_H

#include "fov/sight.h"
#include "grid/window.h"

struct fovkit_view {
    fovkit_window cells;
    fovkit_eye eye;
    size_t vertex_count; /* 0 when there is no polygon */
    fovkit_buffer vertices;
    fovkit_allocator allocator;
};

/* Makes a view see nothing and have no viewer, keeping its memory. */
static inline void fovkit_view_clear(fovkit_view *view)
{
    view->cells.rect = (fovkit_rect){};
    view->eye = (fovkit_eye){.radius = FOVKIT_RADIUS_CAP};
    view->vertex_count = 0;
}

/* Frees what a view holds, for views that are part of something else. */
void fovkit_view_release(fovkit_view *view);

/* Builds the algorithm's tables if it has none yet. Calling thread only. */
fovkit_status fovkit_view_prepare(fovkit_context *context, fovkit_algorithm algorithm);

/* fovkit_view_compute on any worker, once the algorithm is prepared. */
fovkit_status fovkit_view_compute_on(fovkit_worker *worker, const fovkit_grid *grid,
                                     const fovkit_view_def *def, fovkit_view *view);

/* Whether fovkit_view_compute would accept `def`. */
fovkit_status fovkit_view_def_check(const fovkit_grid *grid, const fovkit_view_def *def);

#endif
