/* The weights of the blur and the upsample, for the kernels and for the fog renderer. */
#ifndef FOVKIT_KERNELS_TAPS_H
#define FOVKIT_KERNELS_TAPS_H

#include <fovkit/kernels.h>

#include "core/numbers.h"

constexpr int FOVKIT_TAPS_ONE = 32768;
constexpr int FOVKIT_TAPS_MAX_REACH = 3 * FOVKIT_MAX_BLUR_SPREAD;

/* A symmetric filter on whole pixels. */
typedef struct fovkit_taps {
    int32_t reach; /* the farthest pixel with any weight: at most 3 for a spread up to 1 */
    /* By distance, and 0 past the reach. The centre and both sides add up to FOVKIT_TAPS_ONE. */
    int32_t weights[FOVKIT_TAPS_MAX_REACH + 1];
} fovkit_taps;

/* The seven taps, set `spread` pixels apart (0 to FOVKIT_MAX_BLUR_SPREAD), each shared between the
 * two pixels that it falls between. */
static inline fovkit_taps fovkit_taps_for_spread(float spread)
{
    static const double side_weights[] = {0.232, 0.0855, 0.0205};
    double exact[FOVKIT_TAPS_MAX_REACH + 2] = {};
    for (int32_t tap = 1; tap <= 3; tap++) {
        double place = tap * (double)spread;
        int32_t pixel = (int32_t)place;
        exact[pixel] += side_weights[tap - 1] * (pixel + 1 - place);
        exact[pixel + 1] += side_weights[tap - 1] * (place - pixel);
    }
    fovkit_taps taps = {.weights = {FOVKIT_TAPS_ONE}};
    for (int32_t distance = 1; distance <= FOVKIT_TAPS_MAX_REACH; distance++) {
        taps.weights[distance] = (int32_t)(exact[distance] * FOVKIT_TAPS_ONE + 0.5);
        taps.weights[0] -= 2 * taps.weights[distance];
        if (taps.weights[distance] > 0) taps.reach = distance;
    }
    return taps;
}

/* Where the centre of an enlarged pixel falls between the centres of two source pixels. */
typedef struct fovkit_phase {
    int32_t first;  /* -1 before the first centre */
    int32_t weight; /* of the pixel after it, out of 2 * factor */
} fovkit_phase;

static inline fovkit_phase fovkit_upsample_phase(int32_t x, int32_t factor)
{
    int32_t place = 2 * x + 1 - factor;
    int32_t first = (int32_t)fovkit_floor_div(place, 2 * factor);
    return (fovkit_phase){first, place - first * 2 * factor};
}

#endif
