/* The kernels' formulas in real numbers, written apart from the library's arithmetic. */
#ifndef KIT_KERNELS_FORMULA_H
#define KIT_KERNELS_FORMULA_H

#include "kernels/jobs.h"

constexpr int FORMULA_MAX_WEIGHTS = 2 * FOVKIT_MAX_BOX_RADIUS + 1;

/* The blur's weight on each whole pixel, from the left. Returns their number, which is odd. */
int32_t formula_blur_weights(float spread, float weights[FORMULA_MAX_WEIGHTS]);

/* The unrounded value of each byte of the output. Free it with g_free. */
float *formula_evaluate(const kernel_job *job, const kernel_images *images);

#endif
