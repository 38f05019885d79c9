/* The suites of `fovkit bench`, in the order of their results. */
#include "timing/case.h"

extern const timing_suite fov_suite;
extern const timing_suite polygon_suite;
extern const timing_suite grid_suite;
extern const timing_suite kernel_suite;
extern const timing_suite update_suite;
extern const timing_suite picture_suite;

const timing_suite *const timing_suites[] = {
    &fov_suite, &polygon_suite, &grid_suite, &kernel_suite, &update_suite, &picture_suite, nullptr,
};
