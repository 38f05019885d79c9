/* How near `raycast` comes to `mesh` as its rays and its bisection steps grow. */
#ifndef KIT_CHECK_CONVERGENCE_H
#define KIT_CHECK_CONVERGENCE_H

#include <fovkit/context.h>
#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

/* The study's `raycast` table, as in docs/results.md, over an array of check_setting. */
json_t *convergence_measure(fovkit_context *context, const GPtrArray *sample, GError **error);

void convergence_print(const json_t *table, FILE *stream);

#endif
