/* The suites of `fovkit check`, in the order in which they run. */
#include "check/check.h"

extern const check_suite view_checks;
extern const check_suite kernel_checks;
extern const check_suite update_checks;
extern const check_suite picture_checks;

const check_suite *const check_suites[] = {
    &view_checks, &kernel_checks, &update_checks, &picture_checks, nullptr,
};
