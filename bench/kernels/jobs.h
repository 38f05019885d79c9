/* The jobs by which the image kernels are checked and timed: a kernel with its settings. */
#ifndef KIT_KERNELS_JOBS_H
#define KIT_KERNELS_JOBS_H

#include <fovkit/kernels.h>

#include "effects/stage.h"

typedef struct kernel_job {
    const char *name;
    fovkit_routine routine;
    bool plain; /* the routine's usual form, which is timed in every variant */
    fovkit_blur_def blur;
    int32_t radius, factor;
    float amount;
    fovkit_composite_def composite;
    fovkit_format format; /* of the source and the output */
} kernel_job;

/* Ends with a nullptr name. */
extern const kernel_job kernel_jobs[];

typedef struct kernel_images {
    fovkit_image *source;
    fovkit_image *second; /* lerp's other end, or composite's fog; otherwise room for a peer */
    fovkit_image *output; /* composite works in place: this starts as a copy of the source */
    effect_stage *stage;  /* an effect's other inputs, or nullptr for any other kernel */
} kernel_images;

static inline bool kernel_is_effect(const kernel_job *job)
{
    return job->routine >= FOVKIT_ROUTINE_HEIGHT_FOG && job->routine <= FOVKIT_ROUTINE_FIRE;
}

fovkit_status kernel_run(fovkit_context *context, const kernel_job *job,
                         const kernel_images *images);

/* The bytes that one call reads and writes, passes between aside. */
size_t kernel_bytes(const kernel_job *job, const kernel_images *images);

/* Another library's way to do some of the jobs. */
typedef struct kernel_rival {
    const char *name;
    bool (*does)(const kernel_job *job);
    void (*run)(const kernel_job *job, const kernel_images *images);
} kernel_rival;

/* Those that were built in. Ends with a nullptr name. */
extern const kernel_rival kernel_rivals[];

#endif
