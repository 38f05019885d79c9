/* The blur in 16-bit arithmetic, which the reference and the tuned source share.
 *
 * Both passes give the centre a weight of exactly 1, which saves a multiplication each. A pixel is
 * first multiplied by `gain`, for precision, and one last multiplication by `scale` undoes it all.
 */
#ifndef FOVKIT_KERNELS_BLUR_FILTER_H
#define FOVKIT_KERNELS_BLUR_FILTER_H

#include <math.h>

#include "kernels/taps.h"

typedef struct fovkit_blur_filter {
    int32_t reach, gain;
    /* These are for fovkit_mul_q15. */
    int32_t scale;
    int32_t sides[FOVKIT_TAPS_MAX_REACH + 1]; /* by distance, from 1 */
} fovkit_blur_filter;

static inline fovkit_blur_filter fovkit_blur_filter_for_spread(float spread)
{
    fovkit_taps taps = fovkit_taps_for_spread(spread);
    fovkit_blur_filter filter = {.reach = taps.reach};
    double centre = (double)taps.weights[0] / FOVKIT_TAPS_ONE;
    for (int32_t d = 1; d <= taps.reach; d++)
        filter.sides[d] = (int32_t)(taps.weights[d] / centre + 0.5);

    /* A pass multiplies by 1 / centre. Two results of the first, or one of the second, must fit a
     * signed 16-bit lane. Among the gains near that limit, take the one whose scale rounds best. */
    int32_t most = (int32_t)(centre < 0.5 ? 128 * centre * centre : 64 * centre);
    double least_error = 1;
    for (int32_t gain = most; 4 * gain >= 3 * most; gain--) {
        double exact = 32768 * centre * centre / gain;
        int32_t scale = (int32_t)(exact + 0.5);
        double error = fabs(scale / exact - 1);
        if (error >= least_error) continue;
        least_error = error;
        filter.gain = gain;
        filter.scale = scale;
    }
    return filter;
}

#endif
