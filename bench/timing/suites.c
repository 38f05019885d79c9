/* The suites of `fovkit bench`, in the order in which they run. */
#include "timing/case.h"

extern const timing_suite fov_suite;
extern const timing_suite grid_suite;

const timing_suite *const timing_suites[] = {
    &fov_suite,
    &grid_suite,
    NULL,
};
