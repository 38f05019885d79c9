/* The suites of `fovkit check`, in the order in which they run. */
#include "check/check.h"

extern const check_suite kernel_checks;

const check_suite *const check_suites[] = {
    &kernel_checks,
    NULL,
};
