/* The cells that a shape covers, exactly. Points are in 1/256 of a cell, and within 2^29. */
#ifndef FOVKIT_WORLD_COVER_H
#define FOVKIT_WORLD_COVER_H

#include "grid/window.h"

/* Each sets the shape's cells within an open window. */

/* An outline of no area, such as a segment's, takes the cells of its vertices too. */
void fovkit_cover_outline(fovkit_window *cells, const fovkit_point *vertices, size_t count);
void fovkit_cover_circle(fovkit_window *cells, fovkit_point centre, int32_t radius);

#endif
