/* Holding a view against whichever oracle covers it. */
#ifndef KIT_CHECK_ORACLES_H
#define KIT_CHECK_ORACLES_H

#include "check/cells.h"

/* Whether an oracle knows the cells of such a view. */
bool oracles_cover(const fovkit_view_def *def);

/* Asks the oracle, if there is one, about the cells of the view's window: all of them, or about
 * `most` if there are more. */
bool oracles_confirm(const fovkit_grid *grid, const fovkit_view_def *def, const fovkit_view *view,
                     size_t most, GError **error);

#endif
