/* What every test includes: cmocka, the library and a seeded generator. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <fovkit/fovkit.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_ok(call) assert_string_equal(fovkit_status_message(call), "no error")

/* Sebastiano Vigna's SplitMix64: the same numbers on every platform. */
static inline uint64_t random_next(uint64_t *seed)
{
    uint64_t z = *seed += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* From `low` to `high`, both included. */
static inline int32_t random_between(uint64_t *seed, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(random_next(seed) % (uint64_t)((int64_t)high - low + 1)));
}

/* The defaults, on so many threads: OpenMP's, or POSIX threads in a build without it. */
fovkit_context_def threaded_context_def(int32_t threads);

/* Runs each task on a thread of its own. */
void run_on_pthreads(void *user, fovkit_task *task, void *data, int32_t count);

/* A context for one variant and thread count, or nullptr if this machine cannot run the variant. */
static inline fovkit_context *context_for(fovkit_variant variant, int32_t threads)
{
    if (!fovkit_variant_supported(variant)) return nullptr;
    fovkit_context_def def = threaded_context_def(threads);
    def.variant = variant;
    fovkit_context *context;
    assert_ok(fovkit_context_create(&def, &context));
    return context;
}

#endif
