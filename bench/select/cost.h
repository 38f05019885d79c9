/* What one algorithm would cost a game on one platform, in its best variant. */
#ifndef KIT_SELECT_COST_H
#define KIT_SELECT_COST_H

#include "select/model.h"

typedef struct select_cost {
    const char *missing;    /* why there is no cost, as a phrase; then the rest is zeros */
    fovkit_variant variant; /* FOVKIT_VARIANT_AUTO for a plugin */
    spread view;            /* nanoseconds: the geometric mean over the settings */
    double frame_ns;        /* all the viewers, over the threads */
    /* These two are of the dearest setting, since a limit has to hold in all. */
    double frame_p99_ns;
    double bytes; /* the grid, the tables, and a view for each viewer */
    model_basis basis;
    bool threads_timed; /* false if the gain from threads is a guess */
} select_cost;

select_cost select_cost_of(const results *run, const select_request *request, const char *algorithm,
                           const char *form, const GArray *settings);

/* The same for whole frames of the fog scenes that benchmark_is_frame matches. `view` is then the
 * time of a frame. */
select_cost select_cost_of_scene(const results *run, const select_request *request,
                                 const char *algorithm, const char *scene);

#endif
