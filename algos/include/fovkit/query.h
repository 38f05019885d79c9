/* Questions whose answers always agree with the views. */
#ifndef FOVKIT_QUERY_H
#define FOVKIT_QUERY_H

#include "view.h"

/* Whether `target` would be in the view that `def` describes, without building that view.
 * A target off the map is not seen, and nor is any after an error. */
FOVKIT_API fovkit_status fovkit_query_sees(fovkit_context *context, const fovkit_grid *grid,
                                           const fovkit_view_def *def, fovkit_point target,
                                           bool *seen);

/* The same for many targets: seen[i] answers for targets[i]. Each is traced by itself, so for
 * dozens that are in range it is faster to compute the view. */
FOVKIT_API fovkit_status fovkit_query_targets(fovkit_context *context, const fovkit_grid *grid,
                                              const fovkit_view_def *def,
                                              const fovkit_point *targets, size_t count,
                                              bool *seen);

/* Fills `entered` with the cells that only `after` sees, and `left` with those that only `before`
 * sees. Either may be NULL; neither may be one of the inputs. They are read like any view, but
 * have no viewer, and so no polygon and no falloff. */
FOVKIT_API fovkit_status fovkit_query_changes(const fovkit_view *before, const fovkit_view *after,
                                              fovkit_view *entered, fovkit_view *left);

#endif
