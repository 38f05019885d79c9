/* The definition of `mesh`, by brute force. It shares no code with the library, and needs only
 * libc, so that the library's tests use it too. */
#ifndef KIT_CHECK_ORACLE_MESH_H
#define KIT_CHECK_ORACLE_MESH_H

#include <fovkit/view.h>

/* Whether a cell of the map is seen at unlimited range. Reads the origin and the offset. */
bool oracle_mesh_sees(const fovkit_grid *grid, const fovkit_view_def *def, fovkit_point target);

#endif
