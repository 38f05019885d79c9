/* The suites of `fovkit bench`, in the order in which they run. */
#include "timing/case.h"

const timing_suite *const timing_suites[] = {
    NULL,
};
