/* The kernels against the real-number formulas, over the whole range of each setting. */
#include "base/cleanup.h"
#include "kernels/sample.h"
#include "support/test.h"

static void assert_job_within(const kernel_job *job, double tolerance, int32_t setting)
{
    g_autoptr(kernel_sample) sample = kernel_sample_new(job, 72, 36, setting, nullptr);
    g_autoptr(fovkit_context) context = context_for(FOVKIT_VARIANT_AUTO, 1);
    kernel_errors errors;
    assert_true(kernel_sample_try(sample, context, nullptr, &errors, nullptr));
    if (errors.greatest > tolerance || errors.difference > 0)
        fail_msg("routine %d, setting %d: %.3f from the formula, %d from the reference",
                 job->routine, setting, errors.greatest, errors.difference);
}

static void every_spread_is_within_a_level(void **)
{
    /* The arithmetic changes most below a spread of 1. */
    for (int32_t i = 0; i <= 4000; i += i < 1000 ? 1 : 10)
        assert_job_within(
            &(kernel_job){.routine = FOVKIT_ROUTINE_BLUR, .blur = {(float)i / 1000, 1}}, 1, i);
}

static void every_box_rounds_to_nearest(void **)
{
    for (int32_t i = 0; i <= FOVKIT_MAX_BOX_RADIUS; i++)
        assert_job_within(&(kernel_job){.routine = FOVKIT_ROUTINE_BOX_BLUR, .radius = i}, 0.501, i);
}

static void every_amount_is_within_a_level(void **)
{
    /* Every other amount lies halfway between two weights. */
    for (int32_t i = 0; i <= 512; i++)
        assert_job_within(&(kernel_job){.routine = FOVKIT_ROUTINE_LERP, .amount = (float)i / 512},
                          1, i);
}

static void every_color_is_within_a_level(void **)
{
    for (int32_t i = 0; i < 1024; i++) {
        uint8_t level = (uint8_t)(i / 4);
        fovkit_color color = {level, 255 - level, (uint8_t)(level * 7), (uint8_t)(level * 11)};
        kernel_job job = {.routine = FOVKIT_ROUTINE_COMPOSITE,
                          .composite = {i % 2, color},
                          .format = i / 2 % 2 ? FOVKIT_FORMAT_BGRA : FOVKIT_FORMAT_RGBA};
        assert_job_within(&job, 0.55, i);
    }
}

/* A peer that did another job than ours would make its timing meaningless. libyuv's upsample is
 * left out: it doubles twice, or aligns corners. OpenCV's effects round their noise to bytes and
 * their coordinates to 1/32 of a texel. */
static void peers_do_the_same_work(void **)
{
    for (const kernel_job *job = kernel_jobs; job->name; job++) {
        assert_job_within(job, kernel_tolerance(job), 0);
        g_autoptr(kernel_sample) sample = kernel_sample_new(job, 72, 36, 0, nullptr);
        for (const kernel_rival *rival = kernel_rivals; rival->name; rival++) {
            if (!rival->does(job) || (job->factor > 2 && g_str_equal(rival->name, "libyuv")))
                continue;
            kernel_errors errors;
            assert_true(kernel_sample_try(sample, nullptr, rival, &errors, nullptr));
            if (kernel_is_effect(job) ? errors.greatest > 8 || errors.mean > 1
                                      : errors.greatest > 2)
                fail_msg("%s by %s: %.1f", job->name, rival->name, errors.greatest);
        }
    }
}

static void do_nothing(const kernel_job *, const kernel_images *)
{
}

static void work_left_undone_is_noticed(void **)
{
    for (const kernel_job *job = kernel_jobs; job->name; job++) {
        g_autoptr(kernel_sample) sample = kernel_sample_new(job, 24, 12, 0, nullptr);
        kernel_errors errors;
        assert_true(kernel_sample_try(sample, nullptr, &(kernel_rival){.run = do_nothing}, &errors,
                                      nullptr));
        assert_true(errors.difference > 0 && errors.greatest > kernel_tolerance(job));
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spread_is_within_a_level),
        cmocka_unit_test(every_box_rounds_to_nearest),
        cmocka_unit_test(every_amount_is_within_a_level),
        cmocka_unit_test(every_color_is_within_a_level),
        cmocka_unit_test(peers_do_the_same_work),
        cmocka_unit_test(work_left_undone_is_noticed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
