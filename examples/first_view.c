#include <fovkit/fovkit.h>
#include <stdio.h>

int main(void)
{
    fovkit_context *context;
    fovkit_grid *grid;
    fovkit_view *view;
    if (fovkit_context_create(NULL, &context) != FOVKIT_OK) return 1;
    if (fovkit_grid_create(context, 17, 9, &grid) != FOVKIT_OK) return 1;
    if (fovkit_view_create(context, &view) != FOVKIT_OK) return 1;
    fovkit_grid_set_wall(grid, 8, 4, true);

    fovkit_view_def def = fovkit_view_def_default();
    def.origin = (fovkit_point){6, 4};
    def.radius = 9;
    if (fovkit_view_compute(context, grid, &def, view) != FOVKIT_OK) return 1;
    for (int y = 0; y < 9; y++, putchar('\n'))
        for (int x = 0; x < 17; x++)
            putchar(fovkit_view_is_seen(view, x, y) ? ".#"[fovkit_grid_is_wall(grid, x, y)] : ' ');

    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
    fovkit_context_destroy(context);
}
