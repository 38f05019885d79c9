/* Reading results, good and bad, and the figures that come straight from them. */
#include <glib/gstdio.h>

#include "bench/invented.h"
#include "results/speedup.h"
#include "results/units.h"

static void results_of_the_first_release_still_open(void **)
{
    g_autofree char *path = golden_path();
    g_autoptr(results) run = results_load(path, nullptr);
    assert_non_null(run);
    assert_int_equal(run->timed->len, fact_number(run->facts, "measured"));
    const benchmark *view = results_find(run, "fov/symmetric/sse41/caves-64/r32");
    assert_string_equal(view->map, "caves-64");
    assert_int_equal(view->radius, 32);
    assert_int_equal(view->times->len, 5);
    assert_true(benchmark_counter(view, "sight_cells", 0) > 100);
    assert_true(results_find(run, "fov/shadow/libtcod/caves-64/r8")->peer);
    assert_true(results_error(run, "mesh") == 0 && results_error(run, "permissive") > 0.1);

    assert_contains(command_output(command_run("select '%s' --radius 8 --need symmetric", path)),
                    "Use symmetric (avx2)");
    assert_contains(command_output(command_run("compare '%s' '%s'", path, path)),
                    "No real slowdown");
}

static void names_and_repetitions_are_understood(void **)
{
    g_autoptr(json_t) root = invented_results();
    invent(root, 200, "fov/mesh+polygon/avx2/a map+1/rinf/threads:4");
    json_t *failed = invent(root, 1, "kernel/blur/avx2/8x8");
    json_object_set_new(failed, "error_occurred", json_true());
    g_autoptr(results) run = results_from_json(root, "invented", nullptr);
    assert_int_equal(run->timed->len, 1);
    assert_int_equal(run->failed->len, 1);
    const benchmark *view = run->timed->pdata[0];
    assert_string_equal(view->subject, "mesh");
    assert_string_equal(view->form, "polygon");
    assert_string_equal(view->map, "a map+1");
    assert_int_equal(view->radius, FOVKIT_RADIUS_UNLIMITED);
    assert_int_equal(view->threads, 4);
    assert_float_equal(view->time.low, 199, 1e-3);
    assert_float_equal(view->time.middle, 200, 1e-3);
    assert_float_equal(view->time.high, 201, 1e-3);
}

static void a_folder_and_a_byte_order_mark_are_fine(void **)
{
    g_autofree char *path = golden_path(), *text = nullptr;
    assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    g_autoptr(GString) saved = g_string_prepend(g_string_new(text), "\xef\xbb\xbf");
    g_auto(GStrv) lines = g_strsplit(saved->str, "\n", -1);
    g_autofree char *windows = g_strjoinv("\r\n", lines);
    assert_int_equal(g_mkdir("run", 0777), 0);
    write_text("run/results.json", text);
    g_autofree char *expected = g_strdup(command_output(command_run("select run/results.json")));
    write_text("run/results.json", windows);
    assert_string_equal(command_output(command_run("select run")), expected);
}

static void bad_files_are_refused_by_every_command(void **)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"{\"context\": {\"date\": \"20", "truncated"},
        {"{\"context\": {}, \"benchmarks\": [{\"real_time\": 1.", "truncated"},
        {"#####\n#...#\n", "not results from 'fovkit bench'"},
        {"\xff\xfe{", "UTF-16"},
        {"[1, 2]", "not results from 'fovkit bench'"},
        {"{\"context\": {\"host_name\": \"x\"}, \"benchmarks\": []}",
         "not results from 'fovkit bench'"},
        {"{\"context\": {\"fovkit\": {\"version\": 2}}, \"benchmarks\": []}", "version 2"},
        {"{\"context\": {\"fovkit\": {\"version\": 1}}, \"benchmarks\": [{\"name\": \"BM_Sort\"}]}",
         "'BM_Sort' is not the name"},
        {"{\"context\": {\"fovkit\": {\"version\": 1}}, \"benchmarks\": [{\"name\": \"a/b/c/d\"}]}",
         "has no time"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.json", cases[i][0]);
        assert_refused(command_run("select bad.json"), cases[i][1]);
    }
    assert_refused(command_run("report bad.json --out page"), "bad.json");
    assert_false(g_file_test("page", G_FILE_TEST_EXISTS));
    assert_refused(command_run("compare bad.json bad.json"), "bad.json");
    assert_refused(command_run("select ."), "results.json: No such file");
}

static void speedups_are_geometric_means_over_the_main_maps(void **)
{
    g_autoptr(json_t) root = invented_results();
    static const struct {
        const char *workload;
        double ours, theirs;
    } cases[] = {{"main/r8", 100, 400}, {"main/r16", 100, 1600}, {"sweep/r16", 100, 90000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        invent(root, cases[i].ours, "fov/shadow/auto/%s", cases[i].workload);
        invent(root, cases[i].theirs, "fov/shadow/libtcod/%s", cases[i].workload);
    }
    invent(root, 10, "kernel/sharpen/auto/8x8");
    invent(root, 30, "kernel/sharpen/opencv/8x8");
    invent(root, 5, "kernel/sharpen/memcpy/8x8");
    g_autoptr(results) run = results_from_json(root, "invented", nullptr);
    g_autoptr(GPtrArray) speedups = speedups_find(run);
    assert_int_equal(speedups->len, 2);
    const speedup *shadow = speedups->pdata[0], *sharpen = speedups->pdata[1];
    spread mean = spread_mean_get(&shadow->mean);
    assert_float_equal(mean.middle, 8, 1e-4);
    assert_true(mean.low < 8 && mean.high > 8 && shadow->target == 10);
    assert_string_equal(shadow->worst->workload, "main/r8");
    assert_string_equal(sharpen->rival, "opencv");
    assert_true(sharpen->target == 0);
}

static void figures_round_without_misleading(void **)
{
    assert_string_equal(units_time(999.7).text, "1.00 µs");
    assert_string_equal(units_time(2.5e7).text, "25.0 ms");
    assert_string_equal(units_bytes(3 << 20).text, "3.00 MiB");
    assert_string_equal(units_percent(0.9997).text, "99.9%");
    assert_string_equal(units_percent(1e-6).text, "<0.01%");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(results_of_the_first_release_still_open),
        COMMAND_TEST(names_and_repetitions_are_understood),
        COMMAND_TEST(a_folder_and_a_byte_order_mark_are_fine),
        COMMAND_TEST(bad_files_are_refused_by_every_command),
        COMMAND_TEST(speedups_are_geometric_means_over_the_main_maps),
        COMMAND_TEST(figures_round_without_misleading),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
