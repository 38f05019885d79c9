/* What the suites of `fovkit check` found. */
#ifndef KIT_CHECK_LOG_H
#define KIT_CHECK_LOG_H

#include <jansson.h>
#include <stdio.h>

#include "check/check.h"

struct check_log {
    json_t *verdicts; /* [{"job", "variant", "standard", "inputs", "passed", "failure"}] */
    json_t *accuracy; /* [{"job", "variant", "max_error", "mean_error"}] */
    size_t failures;
};

check_log check_log_new();
void check_log_clear(check_log *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_log, check_log_clear)

/* A line for each job and standard, with the variants that passed; and a line for each failure. */
void check_log_print_verdicts(const check_log *log, FILE *stream);

void check_log_print_accuracy(const check_log *log, FILE *stream);

#endif
