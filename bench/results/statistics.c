#include "results/statistics.h"

#include <math.h>

static int rising(gconstpointer first, gconstpointer second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(const GArray *sorted, double share)
{
    double position = share * (sorted->len - 1);
    guint index = (guint)position;
    double below = g_array_index(sorted, double, index);
    double above = g_array_index(sorted, double, MIN(index + 1, sorted->len - 1));
    return below + (above - below) * (position - index);
}

spread spread_of(GArray *values)
{
    g_array_sort(values, rising);
    return (spread){quantile(values, 0.25), quantile(values, 0.5), quantile(values, 0.75)};
}

void spread_mean_add(spread_mean *mean, spread value, double weight)
{
    mean->logs.low += weight * log(value.low);
    mean->logs.middle += weight * log(value.middle);
    mean->logs.high += weight * log(value.high);
    mean->weight += weight;
}

spread spread_mean_get(const spread_mean *mean)
{
    spread logs = spread_scale(mean->logs, 1 / mean->weight);
    return (spread){exp(logs.low), exp(logs.middle), exp(logs.high)};
}
