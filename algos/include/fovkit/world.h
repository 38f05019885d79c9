/* Building a grid from a game's own geometry, and converting between its units and cells.
 *
 * World x and y run along the grid's; a 3D game passes x and z. A shape takes every cell that it
 * overlaps, so a box along cell boundaries takes just the cells inside it. However thin a shape is,
 * its cells join side to side, and so it leaves no gap under any algorithm. Parts off the map are
 * ignored.
 *
 * Points are rounded to 1/256 of a cell, which absorbs the error of the caller's floats. NaN and
 * infinity are errors, as is a point over 2^20 cells from the origin. After an error the grid is
 * as it was.
 */
#ifndef FOVKIT_WORLD_H
#define FOVKIT_WORLD_H

#include "polygon.h"

typedef struct fovkit_world {
    double cell_size;     /* world units; above 0 */
    fovkit_vertex origin; /* the corner of cell (0,0) with the least x and y */
} fovkit_world;

/* The cell that holds a point, on the map or not. A cell holds its left and top edges. */
FOVKIT_API fovkit_status fovkit_world_to_cell(const fovkit_world *world, fovkit_vertex point,
                                              fovkit_point *cell);

/* The centre of a cell. */
FOVKIT_API fovkit_vertex fovkit_world_from_cell(const fovkit_world *world, fovkit_point cell);

/* To and from the map coordinates of polygons and of fovkit_view_def_set_position. */
FOVKIT_API fovkit_vertex fovkit_world_to_map(const fovkit_world *world, fovkit_vertex point);
FOVKIT_API fovkit_vertex fovkit_world_from_map(const fovkit_world *world, fovkit_vertex position);

/* Each of these makes a shape's cells wall, or floor if `wall` is false. */

/* A box of that whole size, turned about its centre by `degrees` from +x toward +y. */
FOVKIT_API fovkit_status fovkit_grid_set_box(fovkit_grid *grid, const fovkit_world *world,
                                             fovkit_vertex centre, fovkit_vertex size,
                                             double degrees, bool wall);

FOVKIT_API fovkit_status fovkit_grid_set_circle(fovkit_grid *grid, const fovkit_world *world,
                                                fovkit_vertex centre, double radius, bool wall);

/* Takes the cells of both ends too, so that segments which meet leave no gap. */
FOVKIT_API fovkit_status fovkit_grid_set_segment(fovkit_grid *grid, const fovkit_world *world,
                                                 fovkit_vertex from, fovkit_vertex to, bool wall);

/* Three vertices or more, in either order. If it crosses itself, the even-odd rule fills it. */
FOVKIT_API fovkit_status fovkit_grid_set_polygon(fovkit_grid *grid, const fovkit_world *world,
                                                 const fovkit_vertex *vertices, size_t count,
                                                 bool wall);

/* Whether anything opaque overlaps the square from `low` to `high`. Test the whole square, as a
 * physics engine's box overlap does: a test of its centre would miss thin walls. */
typedef bool fovkit_cell_test(void *user, fovkit_vertex low, fovkit_vertex high);

/* Sets each cell of `area`, or of the whole grid if it is NULL, to what `test` says of it. */
FOVKIT_API fovkit_status fovkit_grid_survey(fovkit_grid *grid, const fovkit_world *world,
                                            const fovkit_rect *area, fovkit_cell_test *test,
                                            void *user);

#endif
