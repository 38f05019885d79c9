/* The cases of the `polygon` suite: visibility polygons at unlimited range. */
#ifndef KIT_TIMING_POLYGONS_H
#define KIT_TIMING_POLYGONS_H

#include <fovkit/polygon.h>

#include "timing/site.h"

/* Each case's data. */
typedef struct polygon_job {
    timing_site *site;
} polygon_job;

/* Whether a case's polygon for the viewer of that number is the reference's. */
typedef bool polygon_judge(void *state, size_t viewer, fovkit_polygon reference);

/* Has the first few viewers judged. */
bool polygons_check(timing_trial *trial, polygon_judge *judge, GError **error);

extern const timing_steps cgal_steps;

#endif
