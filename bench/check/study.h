/* How the algorithms differ by design: figures, not verdicts. */
#ifndef KIT_CHECK_STUDY_H
#define KIT_CHECK_STUDY_H

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

/* The study of docs/results.md. `subjects` holds check_subject. `maps` holds kit_map, and is empty
 * for the generated ones. */
json_t *study_run(const GPtrArray *subjects, const GPtrArray *maps, GError **error);

/* Prints its figures, its agreement matrix and its gallery. */
void study_print(const json_t *study, FILE *stream);

#endif
