/* Medians, spreads and geometric means. Times are positive, and their noise is a factor. */
#ifndef KIT_RESULTS_STATISTICS_H
#define KIT_RESULTS_STATISTICS_H

#include <glib.h>

/* A median, between the lower and upper quartiles. */
typedef struct spread {
    double low, middle, high;
} spread;

/* Sorts an array of double, which is not empty. */
spread spread_of(GArray *values);

static inline spread spread_exact(double value)
{
    return (spread){value, value, value};
}

static inline spread spread_scale(spread of, double factor)
{
    return (spread){of.low * factor, of.middle * factor, of.high * factor};
}

/* From the least favourable pair of quartiles to the most. */
static inline spread spread_ratio(spread above, spread below)
{
    return (spread){above.low / below.high, above.middle / below.middle, above.high / below.low};
}

/* A geometric mean in the making. Start from zeros. */
typedef struct spread_mean {
    spread logs;
    double weight;
} spread_mean;

void spread_mean_add(spread_mean *mean, spread value, double weight);

/* Needs some weight to have been added. */
spread spread_mean_get(const spread_mean *mean);

#endif
