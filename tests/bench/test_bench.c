/* fovkit bench and fovkit check, as a user runs them. */
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/command.h"
#include "results/results.h"

#define SMALL "bench --quick --no-study --map caves-64 --radius 6 --out out "
#define BRIEF_CHECK "check --quick --no-study --suite fov "

static results *load(const char *path)
{
    g_autoptr(GError) error = nullptr;
    results *run = results_load(path, &error);
    if (!run) fail_msg("%s", error->message);
    return run;
}

static void results_hold_the_facts_and_the_repetitions(void **)
{
    write_text("a \"b\".txt", "#####\n#...#\n#.#.#\n");
    const char *printed = command_output(
        command_run("bench --quick --map 'a \"b\".txt' --radius 6 --threads 3 --out out "
                    "--filter '^fov/shadow(.batch)?/(auto|libtcod)/'"));
    assert_contains(printed, "out/results.json");
    g_autoptr(results) run = load("out");
    const benchmark *view = results_find(run, "fov/shadow/auto/a \"b\"/r6");
    assert_non_null(view);
    assert_int_equal(view->times->len, 5);
    assert_true(benchmark_counter(view, "inputs", 0) >= 1000);
    assert_true(benchmark_counter(view, "view_bytes", 0) > 0);
    assert_true(benchmark_counter(view, "p99_ns", 0) >= benchmark_counter(view, "p50_ns", 1));
    assert_non_null(results_find(run, "fov/shadow+batch/auto/a \"b\"/r6/threads:3"));
#ifdef KIT_HAVE_LIBTCOD
    assert_true(results_find(run, "fov/shadow/libtcod/a \"b\"/r6")->peer);
#endif
    static const char *const texts[] = {"cpu",    "compiler",  "flags",
                                        "commit", "core_type", "governor"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_true(*fact_text(run->facts, texts[i]));
    assert_false(fact_flag(run->facts, "partial"));
    assert_string_equal(fact_text(json_object_get(run->facts, "drift"), "name"), view->name);
    assert_int_equal(fact_number(results_map(run, "a \"b\""), "width"), 5);
    assert_true(results_error(run, "disc") > 0 && results_error(run, "mesh") == 0);
}

static void quick_drops_no_case(void **)
{
    g_autofree char *full = g_strdup(command_output(command_run("bench --list")));
    assert_string_equal(command_output(command_run("bench --list --quick")), full);
    assert_contains(full, "\nfov/symmetric/auto/caves-4096/r16\n");
    assert_contains(full, "\nfov/raycast+polygon/reference/");
}

static void every_form_passes_its_check(void **)
{
    command_output(command_run(SMALL "--filter '^(fov/symmetric|grid|fog/update)'"));
    g_autoptr(results) run = load("out");
    assert_true(run->timed->len > 15);
    assert_int_equal(run->timed->len, fact_number(run->facts, "planned"));
}

static void only_references_that_are_no_rival_get_fewer_viewers(void **)
{
    command_output(command_run("bench --quick --no-study --map maze-32 --radius 4,128 --out out "
                               "--filter '^fov/raycast(.polygon)?/(auto|reference)'"));
    g_autoptr(results) run = load("out");
    assert_int_equal(run->timed->len, 8);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        bool fewer = g_str_equal(view->name, "fov/raycast/reference/maze-32/r128");
        assert_int_equal(benchmark_counter(view, "inputs", 0), fewer ? 18 : 1000);
    }
}

static void a_scene_of_the_users_is_timed_and_chosen_on(void **)
{
    const char *printed = command_output(command_run(
        SMALL "--units 20 --doors 2 --threads 2 --filter 'auto/custom|^fov/line/auto'"));
    assert_contains(printed, "Ticks of your scene");
    g_autoptr(results) run = load("out");
    const benchmark *frame = results_find(run, "fog/frame+mesh/auto/custom-caves-64/threads:2");
    assert_non_null(frame);
    assert_true(benchmark_counter(frame, "p99_ns", 0) >= benchmark_counter(frame, "p50_ns", 1));
    assert_contains(command_output(command_run("select out --budget 1000s")),
                    "frames of the scene custom-caves-64");
}

static void bad_usage_is_refused_and_results_are_left_alone(void **)
{
    static const char *const refusals[][2] = {
        {"--radius -1", "--radius"},         {"--size 5", "--size"},
        {"--size 99999999999", "--size"},    {"--threads 0", "--threads"},
        {"--filter '('", "--filter"},        {"--filter nonsense", "no benchmark matches"},
        {"--cpu 3-1", "--cpu takes"},        {"--cpu 0,1023", "absent"},
        {"--map absent.txt", "absent.txt"},  {"--map solid.txt", "no floor"},
        {"--plugin absent.so", "absent.so"}, {"--map caves-64 --size 64", "--size"},
    };
    write_text("solid.txt", "##\n##\n");
    write_text("results.json", "earlier");
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_refused(command_run("bench --out . %s", refusals[i][0]), refusals[i][1]);
    assert_refused(command_run("bench"), "--out");
    assert_refused(command_run("bench --out solid.txt"), "cannot write");
    assert_refused(command_run("check --suite nonsense"), "known: fov");
    assert_refused(command_run("check --map solid.txt"), "no floor");
    g_autofree char *kept = nullptr;
    assert_true(g_file_get_contents("results.json", &kept, nullptr, nullptr));
    assert_string_equal(kept, "earlier");
}

static void a_wrong_variant_fails_and_is_not_timed(void **)
{
    const char *arguments = SMALL "--filter 'fov/shadow/(portable|reference)'";
    command_output(command_run("%s", arguments));
    g_autofree char *sound = g_strdup(g_getenv("FOVKIT"));
    g_setenv("FOVKIT", g_getenv("FOVKIT_FAULTY"), true);
    int bench_status = command_run("%s", arguments)->status;
    const command_result *checked = command_run(BRIEF_CHECK);
    g_setenv("FOVKIT", sound, true);

    assert_int_equal(checked->status, 1);
    assert_true(g_regex_match_simple("FAIL +fov/shadow +portable ", checked->out, 0, 0));
    assert_int_equal(bench_status, 1);
    g_autoptr(results) run = load("out");
    assert_int_equal(run->timed->len, 1);
    assert_non_null(results_find(run, "fov/shadow/reference/caves-64/r6"));
    assert_int_equal(run->failed->len, 1);
    assert_contains(((benchmark *)run->failed->pdata[0])->failure, "the reference");
    g_autoptr(results) earlier = load("out/results.previous.json");
    assert_int_equal(earlier->timed->len, 2);
}

static void ctrl_c_keeps_a_partial_result(void **)
{
    char *argv[] = {(char *)g_getenv("FOVKIT"), "bench", "--no-study", "--filter",
                    "fov/[a-z]+/auto",          "--out", "out",        nullptr};
    GPid child;
    int messages, status;
    assert_true(g_spawn_async_with_pipes(nullptr, argv, nullptr, G_SPAWN_DO_NOT_REAP_CHILD, nullptr,
                                         nullptr, &child, nullptr, nullptr, &messages, nullptr));
    /* Progress gives the time left once something has been measured. */
    FILE *stream = fdopen(messages, "r");
    if (!stream) abort();
    for (char line[256]; fgets(line, sizeof line, stream) && !strstr(line, " left ");)
        continue;
    kill(child, SIGINT);
    waitpid(child, &status, 0);
    fclose(stream);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 130);
    g_autoptr(results) run = load("out");
    assert_true(fact_flag(run->facts, "partial"));
    assert_in_range(run->timed->len, 1, fact_number(run->facts, "planned") - 1);
}

static void a_plugin_is_checked_timed_and_studied(void **)
{
    const char *plugin = g_getenv("FOVKIT_PLUGIN");
    assert_contains(command_output(command_run(BRIEF_CHECK "--plugin '%s'", plugin)),
                    "pass  fov/either-way");
    command_output(command_run(
        "bench --quick --map pillars-32 --radius 4 --filter either --out out --plugin '%s'",
        plugin));
    g_autoptr(results) run = load("out");
    assert_non_null(results_find(run, "fov/either-way/plugin/pillars-32/r4"));
    assert_string_equal(fact_text(results_algorithm(run, "either-way"), "origin"), "plugin");
    assert_true(results_error(run, "either-way") > 0);
}

static void faulty_plugins_are_caught(void **)
{
    static const struct {
        const char *fault, *message;
        int status;
    } faults[] = {
        {"none", "", 0},
        {"version", "of version 2", 2},
        {"name", "its name must be", 2},
        {"taken", "already an algorithm", 2},
        {"open", "could not open", 1},
        {"overrun", "outside its window", 1},
        {"blind", "own cell", 1},
        {"reference", "its reference hides it", 1},
        {"same-as", "shadow hides it", 1},
        {"promise", "breaks its promise 'no-leaks'", 1},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        g_setenv("FAULT", faults[i].fault, true);
        const command_result *result =
            command_run(SMALL "--filter faulty --plugin '%s'", g_getenv("FOVKIT_FAULTY_PLUGIN"));
        assert_contains(result->err, faults[i].message);
        assert_int_equal(result->status, faults[i].status);
    }
    assert_int_equal(
        command_run(BRIEF_CHECK "--plugin '%s'", g_getenv("FOVKIT_FAULTY_PLUGIN"))->status, 1);
}

static void check_passes_and_gives_figures(void **)
{
    const char *printed = command_output(command_run("check --quick --suite fov --map rooms-64"));
    assert_contains(printed, "Agreement");
    assert_contains(printed, "checks passed");
    g_autoptr(json_t) root =
        json_loads(command_output(command_run(BRIEF_CHECK "--format json")), 0, nullptr);
    assert_true(fact_flag(root, "passed"));
    assert_true(json_array_size(json_object_get(root, "checks")) > FOVKIT_ALGORITHM_COUNT);
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(results_hold_the_facts_and_the_repetitions),
        COMMAND_TEST(quick_drops_no_case),
        COMMAND_TEST(every_form_passes_its_check),
        COMMAND_TEST(only_references_that_are_no_rival_get_fewer_viewers),
        COMMAND_TEST(a_scene_of_the_users_is_timed_and_chosen_on),
        COMMAND_TEST(bad_usage_is_refused_and_results_are_left_alone),
        COMMAND_TEST(a_wrong_variant_fails_and_is_not_timed),
        COMMAND_TEST(ctrl_c_keeps_a_partial_result),
        COMMAND_TEST(a_plugin_is_checked_timed_and_studied),
        COMMAND_TEST(faulty_plugins_are_caught),
        COMMAND_TEST(check_passes_and_gives_figures),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
