/* Independent answers for the algorithms, cell by cell from their definitions. They share no code
 * with the library, and need only libc, so that the library's tests use them too. */
#ifndef KIT_CHECK_ORACLE_H
#define KIT_CHECK_ORACLE_H

#include <fovkit/view.h>

/* line, shadow, symmetric and disc. */
bool oracle_covers(fovkit_algorithm algorithm);

/* Whether a cell of the map is seen at unlimited range. Reads the origin and the algorithm. */
bool oracle_sees(const fovkit_grid *grid, const fovkit_view_def *def, fovkit_point target);

/* Whether a cell is in range. Reads the origin, offset, radius and range shape. */
bool oracle_in_range(const fovkit_view_def *def, fovkit_point target);

#endif
