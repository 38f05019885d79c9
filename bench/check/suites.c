/* The suites of `fovkit check`, in the order in which they run. */
#include "check/check.h"

const check_suite *const check_suites[] = {
    NULL,
};
