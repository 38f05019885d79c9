/* Maps and viewers for the tests of visibility. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/test.h"

/* Runs the statement that follows with `cell` set to each cell of a grid. */
#define FOR_EACH_CELL(cell, grid)                                         \
    for (fovkit_point cell = {0, 0}; (cell).y < fovkit_grid_height(grid); \
         scene_next_cell(grid, &(cell)))

static inline void scene_next_cell(const fovkit_grid *grid, fovkit_point *cell)
{
    if (++cell->x == fovkit_grid_width(grid)) *cell = (fovkit_point){0, cell->y + 1};
}

/* From nullptr-terminated rows, each read up to its first space. `#` is a wall. */
fovkit_grid *scene_draw(const fovkit_context *context, const char *const *rows);

/* Scattered walls and wall lines, at a density that the seed chooses. */
fovkit_grid *scene_random_grid(const fovkit_context *context, uint64_t *seed, int32_t width,
                               int32_t height);

/* Any cell, wall or not; often one on the map's edge. */
fovkit_point scene_random_cell(const fovkit_grid *grid, uint64_t *seed);

/* A viewer at a cell's centre with a random radius, and no other option. */
fovkit_view_def scene_random_viewer(const fovkit_grid *grid, uint64_t *seed,
                                    fovkit_algorithm algorithm);

/* Gives each option that the algorithm accepts a random value. */
void scene_random_options(fovkit_view_def *def, uint64_t *seed);

bool scene_promises(fovkit_algorithm algorithm, fovkit_promise promise);

/* A new view, computed. */
fovkit_view *scene_view(fovkit_context *context, const fovkit_grid *grid,
                        const fovkit_view_def *def);

/* Fails unless they agree, and then prints the map and the viewer. */
void scene_expect(const char *what, const fovkit_grid *grid, const fovkit_view_def *def,
                  fovkit_point cell, bool seen, bool expected);

/* The same for every cell, and for the counts, so that nothing is seen off the map. */
void scene_expect_same(const char *what, const fovkit_grid *grid, const fovkit_view_def *def,
                       const fovkit_view *view, const fovkit_view *expected);

#endif
