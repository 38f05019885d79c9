/* A map on which views are timed, with its grid and its viewers. All the cases on a map share one
 * site, which is made when the first of them is set up. */
#ifndef KIT_TIMING_SITE_H
#define KIT_TIMING_SITE_H

#include "maps/map.h"
#include "results/sight.h"
#include "timing/case.h"

/* Enough that a branch predictor cannot learn them. */
constexpr int TIMING_VIEWERS = 1000;

typedef struct timing_site {
    const char *name;
    /* Sites that make one curve of a plot share this and take turns, so that drift cannot bend it.
     * Default: the name. */
    const char *series;
    bool in_density_sweep;

    /* Set by timing_site_open. */
    const kit_map *map;
    fovkit_grid *grid;
    fovkit_point *viewers; /* TIMING_VIEWERS floor cells */

    timing_plan *plan;
    kit_map *generated;
    size_t grid_bytes;
    int32_t sight_radius; /* at which `sight` was measured, or -1 */
    sight sight;
} timing_site;

/* The plan's site of that name. `map` is one of the user's, or nullptr for a generator's name. */
timing_site *timing_site_get(timing_plan *plan, const char *name, const kit_map *map);

bool timing_site_open(timing_site *site, timing_trial *trial, GError **error);

/* Adds grid_bytes, and the counters that say how much there is to see at that radius. */
bool timing_site_count(timing_site *site, timing_trial *trial, int32_t radius, GError **error);

#endif
