/* fovkit compare, on invented runs whose noise is like that of real ones. */
#include <math.h>
#include <string.h>

#include "bench/invented.h"
#include "select/compare.h"

/* Each benchmark is off by up to 5% for the whole run, and one in a hundred by up to 30%. */
static json_t *noisy_run(uint64_t seed, int maps)
{
    static const char *const algorithms[] = {"line", "shadow", "mesh"};
    json_t *root = json_pack("{s{s{si s[]}} s[]}", "context", "fovkit", "version", 1,
                             "failed_checks", "benchmarks");
    for (size_t a = 0; a < COUNT_OF(algorithms); a++)
        for (int map = 0; map < maps; map++)
            for (int radius = 8; radius <= 64; radius *= 2) {
                int reach = maps > 10 && random_between(&seed, 1, 100) == 1 ? 260 : 50;
                double noise = exp(random_between(&seed, -50, reach) / 1000.0);
                invent(root, 10 * radius * noise, "fov/%s/auto/map%d/r%d", algorithms[a], map,
                       radius);
            }
    return root;
}

static guint slowdowns(json_t *old, json_t *now)
{
    g_autoptr(results) before = results_from_json(old, "old", nullptr),
                       after = results_from_json(now, "new", nullptr);
    g_auto(comparison) found = compare_runs(before, after);
    return found.slower->len;
}

static void noise_is_quiet_and_a_slowdown_is_not(void **)
{
    static const char *const slowed[] = {".", "/mesh/", "/line/.*/r8$"};
    int alarms = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        int maps = seed % 2 ? 4 : 40;
        g_autoptr(json_t) old = noisy_run(seed, maps), now = noisy_run(100 + seed, maps);
        alarms += slowdowns(old, now) > 0;
        scale_times(now, slowed[seed % COUNT_OF(slowed)], 1.3);
        assert_true(slowdowns(old, now) > 0);
    }
    assert_in_range(alarms, 0, 1);
}

static const command_result *compare(const json_t *old, const json_t *now, int status)
{
    save_results(old, "old.json");
    save_results(now, "new.json");
    const command_result *result = command_run("compare old.json new.json");
    assert_int_equal(result->status, status);
    return result;
}

static void one_slow_benchmark_is_named(void **)
{
    g_autoptr(json_t) old = golden_results(), now = golden_results();
    scale_times(now, "libtcod|opencv", 3);
    scale_times(now, "fov/line/", 0.5);
    assert_contains(compare(old, now, 0)->out, "0.50x  fov/line/auto/*");
    scale_times(now, "fov/mesh/auto/caves-64/r32", 1.3);
    assert_contains(compare(old, now, 1)->out, "1.30x  fov/mesh/auto/caves-64/r32");
}

/* As seen between real runs of one build: one size of one kernel 40% slower, and steady. */
static void an_unlucky_image_is_only_doubtful(void **)
{
    g_autoptr(json_t) old = invented_results(), now = invented_results();
    static const double changes[] = {1.4, 1.08, 1, 0.99, 1, 1.03, 1.08, 1.01, 0.98};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        invent(old, 100, "kernel/job%zu/auto/%zux8", i / 3, i % 3);
        invent(now, 100 * changes[i], "kernel/job%zu/auto/%zux8", i / 3, i % 3);
    }
    assert_contains(compare(old, now, 0)->out, "within the noise of these runs:\n    1.40x");
    scale_times(now, "job1", 1.3);
    assert_contains(compare(old, now, 1)->out, "kernel/job1/auto/*");
}

static void only_a_new_failure_counts(void **)
{
    g_autoptr(json_t) old = golden_results(), now = golden_results();
    invent_failure(now, "kernel/lerp/avx2/8x8");
    assert_contains(compare(old, now, 1)->out, "kernel/lerp/avx2/8x8: a cell differs");
    compare(now, now, 0);
    compare(now, old, 0);
}

static void unlike_runs_are_told(void **)
{
    g_autoptr(json_t) old = golden_results(), now = golden_results(), other = noisy_run(1, 1);
    assert_null(strstr(compare(old, now, 0)->out, "differ"));
    json_object_set_new(invented_facts(now), "cpu", json_string("Cortex-A55"));
    assert_contains(compare(old, now, 0)->out, "The machines differ");
    json_object_set_new(invented_facts(now), "emulated", json_true());
    scale_times(now, ".", 20);
    assert_contains(compare(old, now, 0)->out, "emulated");
    assert_refused(compare(old, other, 2), "in common");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(noise_is_quiet_and_a_slowdown_is_not),
        COMMAND_TEST(one_slow_benchmark_is_named),
        COMMAND_TEST(an_unlucky_image_is_only_doubtful),
        COMMAND_TEST(only_a_new_failure_counts),
        COMMAND_TEST(unlike_runs_are_told),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
