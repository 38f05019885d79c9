/* What a game asks of `select`: its workload, and what it cannot do without. */
#ifndef KIT_SELECT_REQUEST_H
#define KIT_SELECT_REQUEST_H

#include <math.h>

#include "maps/map.h"

constexpr int SELECT_EVERY_RADIUS = -1;

typedef struct select_request {
    /* With none of these three, the workload is the main maps of the results. */
    const char *map;  /* a file, a generated map, or a map in the results */
    const char *kind; /* a generator */
    int32_t size;     /* cells a side, or 0 */
    const map_options *map_options;
    int32_t radius;
    const char *form; /* "cone", "polygon" and so on; nullptr for the plain view */
    int32_t viewers, threads;
    bool describes_views; /* some of the above, other than the threads, was given */
    /* In their place: a scene whose whole fog frames were timed. May be nullptr. */
    const char *scene;

    uint32_t needs;    /* fovkit_promise bits */
    uint32_t variants; /* a bit for each fovkit_variant that may be used */
    double max_error, budget_ns, max_bytes;
} select_request;

static inline select_request select_request_default()
{
    return (select_request){.radius = SELECT_EVERY_RADIUS,
                            .viewers = 1,
                            .threads = 1,
                            .variants = UINT32_MAX,
                            .max_error = INFINITY,
                            .budget_ns = INFINITY,
                            .max_bytes = INFINITY};
}

#endif
