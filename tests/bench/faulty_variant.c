/* Linked into a second build of the command, with --wrap, to give it one wrong variant: the
 * portable `shadow` is really `symmetric`, which differs in a few cells of a view. */
#include <fovkit/view.h>

typedef fovkit_status compute(fovkit_context *context, const fovkit_grid *grid,
                              const fovkit_view_def *def, fovkit_view *view);

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses these names
compute __real_fovkit_view_compute, __wrap_fovkit_view_compute;

// NOLINTNEXTLINE(bugprone-reserved-identifier)
fovkit_status __wrap_fovkit_view_compute(fovkit_context *context, const fovkit_grid *grid,
                                         const fovkit_view_def *def, fovkit_view *view)
{
    fovkit_view_def used = *def;
    if (def->algorithm == FOVKIT_ALGORITHM_SHADOW &&
        fovkit_context_variant(context, FOVKIT_ROUTINE_VIEW) == FOVKIT_VARIANT_PORTABLE)
        used.algorithm = FOVKIT_ALGORITHM_SYMMETRIC;
    return __real_fovkit_view_compute(context, grid, &used, view);
}
