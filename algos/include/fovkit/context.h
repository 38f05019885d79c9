/* The context: the allocator, threads, instruction set, tables and scratch memory of a caller.
 *
 * The library has no global state. One thread at a time may use a context, so give each thread
 * of your own a context of its own. Grids and views may be used with any context.
 */
#ifndef FOVKIT_CONTEXT_H
#define FOVKIT_CONTEXT_H

#include "base.h"

typedef struct fovkit_context fovkit_context;

/* Every variant of a routine gives the same bytes. They differ in speed alone. */
typedef enum fovkit_variant {
    FOVKIT_VARIANT_AUTO,      /* the fastest that this CPU runs */
    FOVKIT_VARIANT_REFERENCE, /* the textbook form */
    FOVKIT_VARIANT_PORTABLE,  /* tuned, for any CPU */
    FOVKIT_VARIANT_SSE41,
    FOVKIT_VARIANT_AVX2, /* with BMI1, BMI2 and LZCNT */
    FOVKIT_VARIANT_AVX512,
    FOVKIT_VARIANT_NEON,
    FOVKIT_VARIANT_COUNT
} fovkit_variant;

/* The parts of the library whose variant can be chosen apart. */
typedef enum fovkit_routine {
    FOVKIT_ROUTINE_VIEW,
    FOVKIT_ROUTINE_BLUR,
    FOVKIT_ROUTINE_BOX_BLUR,
    FOVKIT_ROUTINE_LERP,
    FOVKIT_ROUTINE_UPSAMPLE,
    FOVKIT_ROUTINE_DOWNSAMPLE,
    FOVKIT_ROUTINE_COMPOSITE,
    FOVKIT_ROUTINE_FOG_UPDATE,
    FOVKIT_ROUTINE_FOG_RENDER,
    FOVKIT_ROUTINE_HEIGHT_FOG,
    FOVKIT_ROUTINE_CLOAK,
    FOVKIT_ROUTINE_WATER,
    FOVKIT_ROUTINE_FIRE,
    FOVKIT_ROUTINE_COUNT
} fovkit_routine;

/* Replaces malloc and free. With more than one thread, both may be called from any of them. */
typedef struct fovkit_allocator {
    /* Returns memory aligned as malloc's is, or NULL. */
    void *(*allocate)(void *user, size_t size);
    /* Gets the size that was asked for. Never called with NULL. */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} fovkit_allocator;

typedef void fovkit_task(void *data, int32_t index);

/* Replaces OpenMP with an engine's job system. */
typedef struct fovkit_jobs {
    /* Calls task(data, i) once for each i below count, in any order and on any threads, and
     * returns when all are done. No task waits for another. */
    void (*run)(void *user, fovkit_task *task, void *data, int32_t count);
    void *user;
} fovkit_jobs;

#define FOVKIT_MAX_THREADS 256

typedef struct fovkit_context_def {
    fovkit_allocator allocator; /* default: malloc and free */
    fovkit_jobs jobs;           /* default: OpenMP, if the library was built with it */
    /* The most threads that one call uses; small jobs stay on the calling thread. The default, 0,
     * takes OpenMP's count. Set it when you set `jobs`. Results never depend on it. */
    int32_t threads;
    fovkit_variant variant; /* default: FOVKIT_VARIANT_AUTO */
} fovkit_context_def;

FOVKIT_API fovkit_context_def fovkit_context_def_default(void);

/* `def` may be NULL, for the defaults. A variant that this CPU cannot run is an error. */
FOVKIT_API fovkit_status fovkit_context_create(const fovkit_context_def *def,
                                               fovkit_context **context);

/* Accepts NULL, as every destroy function does. */
FOVKIT_API void fovkit_context_destroy(fovkit_context *context);

/* Chooses one routine's variant. It must be one for which fovkit_routine_has_variant holds. */
FOVKIT_API fovkit_status fovkit_context_set_variant(fovkit_context *context, fovkit_routine routine,
                                                    fovkit_variant variant);

/* The variant that a routine runs, never FOVKIT_VARIANT_AUTO. */
FOVKIT_API fovkit_variant fovkit_context_variant(const fovkit_context *context,
                                                 fovkit_routine routine);

FOVKIT_API int32_t fovkit_context_threads(const fovkit_context *context);

/* Whether this build and this CPU can run a variant. */
FOVKIT_API bool fovkit_variant_supported(fovkit_variant variant);

/* Whether the variant is supported and the routine has code for it. Only some routines have
 * AVX-512 code; in a context made for AVX-512 the others run AVX2. */
FOVKIT_API bool fovkit_routine_has_variant(fovkit_routine routine, fovkit_variant variant);

/* Static names, such as "avx2" and "box-blur", or NULL for a value out of range. */
FOVKIT_API const char *fovkit_variant_name(fovkit_variant variant);
FOVKIT_API const char *fovkit_routine_name(fovkit_routine routine);

#endif
