/* How a suite adds checks to `fovkit check`. */
#ifndef KIT_CHECK_CHECK_H
#define KIT_CHECK_CHECK_H

#include "base/error.h"

typedef struct check_log check_log;

/* Records that `variant` of `job` ("kernel/blur", "avx2") was compared with `standard`
 * ("reference", "formula") on so many inputs. `failure` is nullptr if it passed, and otherwise one
 * line with the seed and the input that show the difference. Any failure makes the command exit 1,
 * so peers get no verdict. */
void check_verdict(check_log *log, const char *job, const char *variant, const char *standard,
                   size_t inputs, const char *failure);

/* Records how far a kernel, ours or a peer's, lies from the real-number formula, in levels. */
void check_accuracy(check_log *log, const char *job, const char *variant, double greatest,
                    double mean);

/* What the user asked `fovkit check` for. */
typedef struct check_request {
    const GPtrArray *maps;     /* of the maps that --map named; empty without it */
    const GPtrArray *subjects; /* of check_subject: every algorithm, ours or not */
    uint64_t seed;
    bool quick; /* fewer inputs will do */
} check_request;

/* A suite is one line in check/suites.c, and takes a second or two. */
typedef struct check_suite {
    const char *name;
    /* Returns false only if it could not do its work; a difference is a verdict. */
    bool (*run)(check_log *log, const check_request *request, GError **error);
} check_suite;

/* Ends with nullptr. */
extern const check_suite *const check_suites[];

#endif
