/* Seeded calls of the effects, on smooth images with every kind of stride. */
#ifndef TESTS_ALGOS_EFFECT_TRIAL_H
#define TESTS_ALGOS_EFFECT_TRIAL_H

#include "effects/call.h"
#include "support/test.h"

/* Runs the statement that follows with `routine` set to each effect. */
#define FOR_EACH_EFFECT(routine)                                                               \
    for (fovkit_routine routine = FOVKIT_ROUTINE_HEIGHT_FOG; (routine) <= FOVKIT_ROUTINE_FIRE; \
         (routine)++)

/* Each image has a block of its own, so that ASan guards both of its ends. */
typedef struct effect_trial {
    effect_call call;
    fovkit_image output;
    uint64_t first_seed, seed;
    void *blocks[32];
    size_t block_count;
} effect_trial;

/* Every setting is random, within what keeps the picture smooth. */
effect_trial trial_make(fovkit_routine routine, uint64_t seed, int32_t width, int32_t height);
void trial_free(effect_trial *trial);

/* These last as long as the trial. */
fovkit_image trial_flat_image(effect_trial *trial, int32_t width, int32_t height,
                              fovkit_format format, fovkit_color color);
fovkit_field trial_flat_field(effect_trial *trial, int32_t width, int32_t height, int32_t channels,
                              fovkit_xyz value);
fovkit_image trial_copy(effect_trial *trial, const fovkit_image *image);

static inline uint8_t *pixel_at(const fovkit_image *image, int32_t x, int32_t y)
{
    return image->pixels + y * image->stride + (image->format == FOVKIT_FORMAT_GRAY ? x : 4 * x);
}

static inline float *values_at(const fovkit_field *field, int32_t x, int32_t y)
{
    return (float *)field->values + y * field->stride + x * field->channels;
}

/* The most that any byte differs by, between two images of one size and format. */
int32_t greatest_difference(const fovkit_image *a, const fovkit_image *b);

/* Leaves the reference's answer in the output. Fails unless every variant gives it too, in place
 * and not, on so many threads. */
void trial_run_all(effect_trial *trial, int32_t threads);

/* Fails unless the output is within EFFECT_TOLERANCE of the formula. */
void trial_expect_formula(const effect_trial *trial);

#endif
