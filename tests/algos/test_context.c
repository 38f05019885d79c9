#include "core/parallel.h"
#include "support/heap.h"
#include "support/test.h"

static void memory_comes_from_the_callers_allocator(void **)
{
    test_heap heap = {.fail_at = 1};
    fovkit_context_def def = heap_context_def(&heap, 2);
    fovkit_context *context;
    assert_int_equal(fovkit_context_create(&def, &context), FOVKIT_ERROR_MEMORY);
    assert_null(context);
    assert_ok(fovkit_context_create(&def, &context));
    assert_ok(fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH, 1000));
    assert_true(heap.bytes > 1000);
    fovkit_context_destroy(context);
    assert_int_equal(heap.bytes, 0);
}

static void only_variants_that_the_cpu_runs_are_chosen(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++) {
        fovkit_variant chosen = fovkit_context_variant(context, routine);
        assert_true(chosen >= FOVKIT_VARIANT_PORTABLE && fovkit_variant_supported(chosen));
    }
    fovkit_variant foreign =
        fovkit_variant_supported(FOVKIT_VARIANT_NEON) ? FOVKIT_VARIANT_AVX2 : FOVKIT_VARIANT_NEON;
    assert_int_equal(fovkit_context_set_variant(context, FOVKIT_ROUTINE_BLUR, foreign),
                     FOVKIT_ERROR_VARIANT);
    fovkit_context_destroy(context);
}

static void run_backward(void *user, fovkit_task *task, void *data, int32_t count)
{
    *(int32_t *)user += count;
    while (count-- > 0)
        task(data, count);
}

static void count_visits(void *data, fovkit_worker *, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        ((uint8_t *)data)[i]++;
}

static void a_job_system_covers_a_loop_once(void **)
{
    int32_t tasks = 0;
    fovkit_context_def def = {.jobs = {run_backward, &tasks}};
    fovkit_context *context;
    assert_int_equal(fovkit_context_create(&def, &context), FOVKIT_ERROR_SETTING);
    def.threads = 3;
    assert_ok(fovkit_context_create(&def, &context));
    uint8_t visits[101] = {};
    fovkit_parallel_for(context, 100, 7, count_visits, visits);
    assert_int_equal(tasks, 3);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        assert_int_equal(visits[i], i < 100);
    fovkit_context_destroy(context);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_comes_from_the_callers_allocator),
        cmocka_unit_test(only_variants_that_the_cpu_runs_are_chosen),
        cmocka_unit_test(a_job_system_covers_a_loop_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
