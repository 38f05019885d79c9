/* fovkit select, on invented times. */
#include <string.h>

#include "bench/invented.h"
#include "maps/map.h"
#include "results/results.h"
#include "results/sight.h"

/* The cheapest are a baseline and a peer; then line, shadow, symmetric and mesh. */
static json_t *usual_results()
{
    static const struct {
        const char *code;
        double time;
    } views[] = {{"disc/auto", 10},    {"shadow/libtcod", 20},  {"line/auto", 100},
                 {"shadow/auto", 150}, {"symmetric/auto", 200}, {"symmetric/sse41", 450},
                 {"mesh/auto", 400},   {"mesh/sse41", 410}};
    json_t *root = invented_results();
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        json_t *row = invent(root, views[i].time, "fov/%s/caves-64/r8", views[i].code);
        bool line = views[i].time == 100;
        json_object_update_new(row, json_pack("{sf si si si}", "p99_ns",
                                              line ? 5000 : 1.5 * views[i].time, "grid_bytes", 1000,
                                              "view_bytes", 100, "table_bytes",
                                              views[i].time < 400 ? 100000 : 0));
    }
    invent(root, 100, "kernel/blur/avx512/8x8");
    invent(root, 80, "kernel/blur/avx2/8x8");
    invent(root, 200, "kernel/blur/sse41/8x8");
    invent(root, 1, "kernel/blur/opencv/8x8");
    invent(root, 100, "kernel/lerp/avx2/8x8");
    invent(root, 98, "kernel/lerp/sse41/8x8");
    return root;
}

/* Lasts until the next call. */
static const json_t *answer(const json_t *root, const char *options, int status)
{
    static json_t *parsed;
    json_decref(parsed);
    save_results(root, "results.json");
    const command_result *result = command_run("select results.json %s --format json", options);
    if (result->status != status)
        fail_msg("select %s: exit status %d: %s", options, result->status, result->err);
    parsed = json_loads(result->out, 0, nullptr);
    assert_non_null(parsed);
    return parsed;
}

static const json_t *assert_picks(const json_t *root, const char *options, const char *algorithm,
                                  const char *variant)
{
    const json_t *found = answer(root, options, 0);
    assert_string_equal(fact_text(found, "algorithm"), algorithm);
    assert_string_equal(fact_text(found, "variant"), variant);
    return found;
}

static const char *said(const char *options)
{
    return command_run("select results.json %s", options)->out;
}

static double expected(const json_t *found, const char *key)
{
    return fact_number(json_object_get(found, "expected"), key);
}

static void the_fastest_that_meets_each_requirement_wins(void **)
{
    g_autoptr(json_t) root = usual_results();
    const json_t *found = assert_picks(root, "", "line", "avx2");
    assert_string_equal(fact_text(found, "runner_up"), "shadow");
    assert_false(fact_flag(found, "tie"));
    assert_float_equal(expected(found, "view_ns"), 100, 1e-3);
    assert_picks(root, "--need no-wall-gaps", "shadow", "avx2");
    assert_picks(root, "--need Symmetric", "symmetric", "avx2");
    assert_picks(root, "--need symmetric,exact --need polygon", "mesh", "avx2");
    assert_picks(root, "--max-error 1%", "mesh", "avx2");
    assert_picks(root, "--need symmetric --isa sse41", "mesh", "sse41");
    assert_picks(root, "--memory 64KiB", "mesh", "avx2");
    assert_int_equal(expected(answer(root, "--viewers 10", 0), "memory_bytes"), 102000);

    assert_contains(said("--need symmetric"), "does not promise 'symmetric'");
    assert_contains(said("--need symmetric"), "slower: 2.00x the time");
    assert_contains(said(""), "a baseline");
}

static void the_budget_holds_at_the_99th_percentile(void **)
{
    g_autoptr(json_t) root = usual_results();
    /* Line is the fastest on the whole, but its slow views are too slow until they average out. */
    assert_picks(root, "--budget 1us", "shadow", "avx2");
    assert_picks(root, "--viewers 100000 --budget 12", "line", "avx2");

    invent(root, 100, "fov/line+batch/auto/caves-64/r8");
    invent(root, 62.5, "fov/line+batch/auto/caves-64/r8/threads:2");
    assert_float_equal(expected(answer(root, "--viewers 1000 --threads 2", 0), "frame_ns"), 62500,
                       1);
    assert_null(strstr(said("--viewers 1000 --threads 2"), "extrapolated"));
    assert_contains(said("--viewers 1000 --threads 8"), "extrapolated");
}

static void when_nothing_qualifies_the_closest_is_named(void **)
{
    g_autoptr(json_t) root = usual_results();
    const json_t *found = answer(root, "--need symmetric --budget 10ns --profile p --snippet s", 1);
    assert_true(json_is_null(json_object_get(found, "algorithm")));
    assert_string_equal(fact_text(found, "closest"), "symmetric");
    assert_false(g_file_test("p", G_FILE_TEST_EXISTS) || g_file_test("s", G_FILE_TEST_EXISTS));
    json_object_set_new(invented_facts(root), "study", json_null());
    assert_contains(fact_text(answer(root, "--max-error 0.5", 1), "reason"), "not measured");
}

static void ties_drift_and_partial_runs_are_told(void **)
{
    g_autoptr(json_t) root = usual_results();
    scale_times(root, "shadow/auto", 0.68);
    json_object_update_new(invented_facts(root), json_pack("{sb s{sb sf}}", "partial", true,
                                                           "drift", "drifted", true, "ratio", 1.4));
    assert_true(fact_flag(answer(root, "", 0), "tie"));
    assert_contains(said(""), "a tie with shadow");
    assert_contains(said(""), "drifted");
    assert_contains(said(""), "partial");
}

static void failed_and_emulated_code_is_never_chosen(void **)
{
    g_autoptr(json_t) root = usual_results();
    const json_t *kernels = json_object_get(answer(root, "", 0), "kernels");
    assert_string_equal(fact_text(kernels, "blur"), "avx2");
    assert_string_equal(fact_text(kernels, "lerp"), "avx2"); /* 2% is noise */

    /* Any failure of the same code counts: under its other name, in any form, on any map. */
    invent_failure(root, "fov/line+cone/avx2/elsewhere/r3");
    invent_failure(root, "fov/mesh/auto/elsewhere/r3");
    invent_failure(root, "kernel/blur-wide/avx2/1x1");
    invent_failure(root, "kernel/fire/auto/1x1");
    kernels = json_object_get(assert_picks(root, "", "shadow", "avx2"), "kernels");
    assert_string_equal(fact_text(kernels, "blur"), "avx512");
    assert_string_equal(fact_text(kernels, "fire"), "sse41");
    assert_picks(root, "--need polygon", "mesh", "sse41");
    assert_contains(said(""), "failed its check");

    json_object_set_new(invented_facts(root), "emulated", json_true());
    assert_true(json_is_null(json_object_get(answer(root, "", 1), "algorithm")));
    assert_contains(said(""), "emulated");
}

static void one_algorithm_fits_all_the_platforms(void **)
{
    g_autoptr(json_t) desktop = usual_results(), handheld = invented_results();
    json_object_update_new(invented_facts(handheld),
                           json_pack("{ss s{ss} s[sss]}", "cpu", "Cortex \"*/ A55?\?/\nend", "auto",
                                     "view", "neon", "variants", "reference", "portable", "neon"));
    invent(handheld, 2000, "fov/line/auto/caves-64/r8");
    invent(handheld, 1500, "fov/shadow/auto/caves-64/r8");
    invent(handheld, 900, "fov/symmetric/auto/caves-64/r8");
    invent(handheld, 700, "fov/symmetric/portable/caves-64/r8");
    save_results(handheld, "handheld.json");
    const json_t *found = assert_picks(desktop, "handheld.json --profile d --profile h --snippet s",
                                       "symmetric", "avx2");
    assert_string_equal(
        fact_text(json_array_get(json_object_get(found, "platforms"), 1), "variant"), "portable");
    assert_string_equal(fact_text(answer(desktop, "handheld.json --budget 500ns", 1), "closest"),
                        "symmetric");
    assert_refused(command_run("select results.json handheld.json --profile d"), "once for each");

    g_autofree char *profile = nullptr, *snippet = nullptr;
    assert_true(g_file_get_contents("s", &snippet, nullptr, nullptr));
    assert_contains(snippet, "    \"# Measured on #2 Cortex ___ A55____end\\n\"\n");
    assert_true(g_file_get_contents("h", &profile, nullptr, nullptr));
    g_autoptr(fovkit_context) context = context_for(FOVKIT_VARIANT_REFERENCE, 1);
    assert_ok(fovkit_context_load_profile(context, profile, strlen(profile)));
    assert_int_equal(fovkit_context_variant(context, FOVKIT_ROUTINE_VIEW), FOVKIT_VARIANT_PORTABLE);
}

static void any_subset_of_the_benchmarks_will_do(void **)
{
    g_autoptr(json_t) root = invented_results();
    answer(root, "", 1);
    invent(root, 80, "kernel/blur/sse41/8x8");
    assert_string_equal(fact_text(json_object_get(answer(root, "", 0), "kernels"), "blur"),
                        "sse41");
    answer(root, "--need symmetric", 1);
    invent(root, 900, "fog/frame/auto/army");
    invent(root, 700, "fog/frame+mesh/auto/army");
    assert_picks(root, "", "mesh", "avx2");
    invent(root, 80, "fov/line+cone/auto/caves-64/r8");
    assert_picks(root, "", "line", "avx2");
    assert_picks(root, "--scene army", "mesh", "avx2");
}

static void invent_frames(json_t *root, const char *scene, const char *job, double mean,
                          double slow)
{
    json_object_set_new(invent(root, mean, "fog/%s/auto/%s", job, scene), "p99_ns",
                        json_real(slow));
}

static void the_budget_is_held_against_the_users_own_scenes(void **)
{
    g_autoptr(json_t) root = usual_results();
    invent_frames(root, "units64", "frame", 1e3, 1e3);
    invent_frames(root, "custom-a", "frame", 2e6, 3e6);
    invent_frames(root, "custom-a", "frame+mesh", 1e6, 4e6);
    assert_contains(fact_text(assert_picks(root, "", "mesh", "avx2"), "workload"), "custom-a");
    assert_picks(root, "--budget 3.5ms", "symmetric", "avx2");
    assert_picks(root, "--budget 3.5ms --radius 8", "line", "avx2");
    assert_contains(said("--budget 3.5ms --radius 8"), "your own scene");
    assert_picks(root, "--isa sse41", "mesh", "sse41");

    invent_frames(root, "custom-b", "frame", 8e6, 9e6);
    invent_frames(root, "custom-b", "frame+mesh", 4e6, 5e6);
    const json_t *found = assert_picks(root, "--budget 6ms", "mesh", "avx2");
    assert_float_equal(expected(found, "frame_ns"), 2e6, 1);
    assert_float_equal(expected(found, "frame_p99_ns"), 5e6, 1);
    answer(root, "--budget 3.5ms", 1);
    assert_picks(root, "--budget 3.5ms --scene custom-a", "symmetric", "avx2");
    invent_failure(root, "fog/frame+mesh/auto/custom-c");
    assert_picks(root, "", "symmetric", "avx2");
}

static void the_workload_and_a_noisy_run_are_told(void **)
{
    g_autoptr(json_t) root = invented_results();
    invent(root, 100, "fov/line/auto/caves-64/r8");
    invent(root, 400, "fov/line/auto/caves-64/r32");
    assert_string_equal(fact_text(answer(root, "", 0), "workload"),
                        "1 viewer of radius 8 to 32 on caves-64");
    assert_null(strstr(said(""), "noisy"));
    invent(root, 200, "fov/line/auto/caves-64/r8");
    invent(root, 800, "fov/line/auto/caves-64/r32");
    answer(root, "", 0);
    assert_contains(said(""), "was noisy");
}

static sight sight_on(const char *name, int32_t radius)
{
    g_autoptr(fovkit_context) context = context_for(FOVKIT_VARIANT_AUTO, 1);
    g_autoptr(kit_map) map = map_generate(name, 0, nullptr);
    g_autoptr(fovkit_grid) grid = map_grid(map, context, nullptr);
    g_autofree fovkit_point *viewers = map_viewers(map, 5, 200, nullptr);
    sight means;
    assert_true(sight_measure(grid, viewers, 200, radius, &means, nullptr));
    return means;
}

/* One pays for walls, and the other for cells once it is past its tables. */
static double true_cost(fovkit_algorithm algorithm, sight seen, int32_t radius)
{
    if (algorithm == FOVKIT_ALGORITHM_MESH) return 100 + 12 * seen.walls;
    return radius <= fovkit_algorithm_describe(algorithm)->table_radius ? 10.0 * radius
                                                                        : 500 + seen.cells;
}

static json_t *results_by_rule()
{
    static const char *const maps[] = {"open-128", "pillars-128", "maze-128", "caves-128"};
    static const fovkit_algorithm algorithms[] = {FOVKIT_ALGORITHM_SYMMETRIC,
                                                  FOVKIT_ALGORITHM_MESH};
    json_t *root = invented_results();
    for (size_t m = 0; m < COUNT_OF(maps); m++) {
        json_object_set_new(json_object_get(invented_facts(root), "maps"), maps[m],
                            json_pack("{si si}", "width", 128, "height", 128));
        for (int32_t radius = 8; radius <= 64; radius *= 2) {
            sight seen = sight_on(maps[m], radius);
            for (size_t a = 0; a < COUNT_OF(algorithms); a++)
                json_object_update_new(
                    invent(root, true_cost(algorithms[a], seen, radius), "fov/%s/auto/%s/r%d",
                           fovkit_algorithm_describe(algorithms[a])->name, maps[m], radius),
                    json_pack("{sf sf sf sf}", "sight_cells", seen.cells, "sight_walls", seen.walls,
                              "sight_spans", seen.spans, "sight_extent", seen.extent));
        }
    }
    return root;
}

static void costs_are_predicted_for_maps_and_radii_never_timed(void **)
{
    int32_t step = fovkit_algorithm_describe(FOVKIT_ALGORITHM_SYMMETRIC)->table_radius;
    const struct {
        const char *map;
        int32_t radius;
    } cases[] = {{"rooms-96", 12},
                 {"noise3-200", step},
                 {"noise3-200", step + 1},
                 {"open-200", 45},
                 {"maze-128", 50}};
    g_autoptr(json_t) root = results_by_rule();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sight seen = sight_on(cases[i].map, cases[i].radius);
        double cells = true_cost(FOVKIT_ALGORITHM_SYMMETRIC, seen, cases[i].radius);
        double walls = true_cost(FOVKIT_ALGORITHM_MESH, seen, cases[i].radius);
        g_autofree char *options =
            g_strdup_printf("--map %s --radius %d", cases[i].map, cases[i].radius);
        const json_t *found =
            assert_picks(root, options, walls < cells ? "mesh" : "symmetric", "avx2");
        assert_in_range(100 * expected(found, "view_ns") / MIN(cells, walls), 75, 133);
    }
    assert_contains(said("--map maze-128 --radius 16"), "(measured)");
    assert_contains(said("--kind rooms --size 4096 --radius 20"), "(interpolated)");
    assert_contains(said("--radius 100"), "costs are extrapolated");
    assert_contains(said("--radius unlimited"), "costs are extrapolated");
}

static void bad_requests_are_refused(void **)
{
    static const char *const cases[][2] = {
        {"--need pretty", "known: symmetric"},
        {"--radius -1", "--radius"},
        {"--budget soon", "--budget"},
        {"--budget nan", "--budget"},
        {"--memory 3ms", "--memory"},
        {"--max-error 2", "--max-error"},
        {"--isa mmx", "known: portable"},
        {"--kind swamp", "known: open"},
        {"--map lost.txt", "lost.txt"},
        {"--map caves-64 --size 9", "--map"},
        {"--form wedge", "+wedge"},
        {"--scene army", "army"},
        {"--viewers 0", "--viewers"},
        {"--format xml", "known: text"},
    };
    g_autoptr(json_t) root = usual_results();
    save_results(root, "results.json");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(command_run("select results.json %s", cases[i][0]), cases[i][1]);
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_fastest_that_meets_each_requirement_wins),
        COMMAND_TEST(the_budget_holds_at_the_99th_percentile),
        COMMAND_TEST(when_nothing_qualifies_the_closest_is_named),
        COMMAND_TEST(ties_drift_and_partial_runs_are_told),
        COMMAND_TEST(failed_and_emulated_code_is_never_chosen),
        COMMAND_TEST(one_algorithm_fits_all_the_platforms),
        COMMAND_TEST(any_subset_of_the_benchmarks_will_do),
        COMMAND_TEST(the_budget_is_held_against_the_users_own_scenes),
        COMMAND_TEST(the_workload_and_a_noisy_run_are_told),
        COMMAND_TEST(costs_are_predicted_for_maps_and_radii_never_timed),
        COMMAND_TEST(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
