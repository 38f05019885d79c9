/* An outline: what bounds the view in each direction, in exact integers.
 *
 * Lengths here are in 1/256 of a cell and are measured from the viewer. */
#ifndef FOVKIT_FOV_MESH_OUTLINE_H
#define FOVKIT_FOV_MESH_OUTLINE_H

#include "fov/view.h"

/* The direction of a point from the viewer. */
typedef fovkit_direction fovkit_ray;

/* A horizontal or vertical line that stops rays: twice its y, or twice its x plus 1. */
typedef int32_t fovkit_face;

/* Stands for the directions in which nothing is seen, as from against a wall or outside a cone. */
constexpr int FOVKIT_FACE_BLIND = 0;

static inline fovkit_face fovkit_face_at_y(int32_t y)
{
    return 2 * y;
}

static inline fovkit_face fovkit_face_at_x(int32_t x)
{
    return 2 * x + 1;
}

/* The rays from `start` to the next piece's start all end on `face`. */
typedef struct fovkit_piece {
    fovkit_ray start;
    fovkit_face face;
} fovkit_piece;

/* Pieces in order of angle. Each has some width, so the polygon has no spikes, and no two in a row
 * share a face, so it has no needless vertices. */
typedef struct fovkit_outline {
    fovkit_worker *worker;
    fovkit_slot slot; /* holds the pieces */
    size_t count;
    bool failed; /* memory ran out, and pieces are missing */
} fovkit_outline;

static inline fovkit_piece *fovkit_outline_pieces(const fovkit_outline *outline)
{
    return outline->worker->slots[outline->slot].data;
}

/* Adds a piece, or widens the last one if it has that face. */
static inline void fovkit_outline_add(fovkit_outline *outline, fovkit_ray start, fovkit_face face)
{
    fovkit_piece *pieces = fovkit_worker_reserve(outline->worker, outline->slot,
                                                 (outline->count + 1) * sizeof *pieces);
    if (!pieces)
        outline->failed = true;
    else if (outline->count == 0 || pieces[outline->count - 1].face != face)
        pieces[outline->count++] = (fovkit_piece){start, face};
}

/* Reverses an outline that ran from -x through +y to +x. */
void fovkit_outline_reverse(fovkit_outline *outline);

/* These two take an outline that makes a full turn from +x, and move it between FOVKIT_SLOT_SCRATCH
 * and FOVKIT_SLOT_SCRATCH_2. The square reaches `reach` to each side of the viewer. */
void fovkit_outline_clip_to_square(fovkit_outline *outline, int32_t reach);
void fovkit_outline_cut_to_cone(fovkit_outline *outline, fovkit_cone cone);

/* Makes an outline of a full turn the view's polygon. */
fovkit_status fovkit_outline_to_polygon(const fovkit_outline *outline, const fovkit_eye *eye,
                                        fovkit_view *view);

#endif
