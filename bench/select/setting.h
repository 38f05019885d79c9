/* A setting is a map and a radius, reduced to the figures that the cost of a view depends on. */
#ifndef KIT_SELECT_SETTING_H
#define KIT_SELECT_SETTING_H

#include "results/results.h"
#include "results/sight.h"
#include "select/request.h"

typedef struct setting {
    const char *map; /* its name in the results, or nullptr if it is not there */
    int32_t radius;
    double width, height;
    sight sight; /* zeros if unknown */
} setting;

/* The setting that a view was timed in. */
setting setting_of(const results *run, const benchmark *view);

/* The radius, or the greatest that makes a difference on the map. */
double setting_reach(const setting *of);

/* The settings that a request stands for: an array of at least one. The run has views of `form`. */
GArray *settings_for(const results *run, const select_request *request, const char *form,
                     GError **error);

#endif
