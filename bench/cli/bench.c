/* fovkit bench: checks and times the suites, and writes results.json. */
#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "check/study.h"
#include "check/subject.h"
#include "cli/arguments.h"
#include "cli/module.h"
#include "results/speedup.h"
#include "results/units.h"
#include "timing/interrupt.h"
#include "timing/machine.h"
#include "timing/output.h"

/* With no more benchmarks than this, their times are printed too. */
constexpr int MOST_LISTED = 100;

typedef struct bench_run {
    char *command, *out, *filter, *size_list, *radius_list, *thread_list, *cpus;
    char **map_paths, **plugins;
    gboolean quick, list, no_study, emulated;
    map_options reading;

    GArray *sizes, *radii, *threads;
    GPtrArray *maps, *subjects;
    timing_plan *plan;
} bench_run;

static void bench_run_clear(bench_run *run)
{
    if (run->plan) timing_plan_free(run->plan);
    if (run->subjects) g_ptr_array_unref(run->subjects);
    if (run->maps) g_ptr_array_unref(run->maps);
    if (run->sizes) g_array_unref(run->sizes);
    if (run->radii) g_array_unref(run->radii);
    if (run->threads) g_array_unref(run->threads);
    map_options_clear(&run->reading);
    g_strfreev(run->map_paths);
    g_strfreev(run->plugins);
    char *texts[] = {run->out,         run->filter, run->size_list, run->radius_list,
                     run->thread_list, run->cpus,   run->command};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench_run, bench_run_clear)

/* As it could be typed again. */
static char *command_line(char *const *argv)
{
    g_autoptr(GString) line = g_string_new("fovkit");
    for (; *argv; argv++) {
        g_autofree char *word = g_utf8_make_valid(*argv, -1);
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append_printf(line, " %s",
                               g_regex_match_simple("^[\\w,./=-]+$", word, 0, 0) ? word : quoted);
    }
    return g_strdup(line->str);
}

static bool parse(bench_run *run, GOptionContext *options, char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &run->out, "Write DIR/results.json", "DIR"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &run->quick, "Time each benchmark for less long",
         nullptr},
        {"map", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run->map_paths,
         "A map or a folder of maps, in place of the generated ones; may be repeated", "MAP"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &run->size_list, "Sides of the generated maps", "N,N"},
        {"radius", 0, 0, G_OPTION_ARG_STRING, &run->radius_list, "Radii (8,16,32,64,128)", "R,R"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &run->thread_list,
         "Thread counts to time beside 1 (2, 4 and so on, up to the CPUs)", "N,N"},
        {"filter", 0, 0, G_OPTION_ARG_STRING, &run->filter, "Run the names that match", "REGEX"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &run->list, "Print the names and run nothing", nullptr},
        {"no-study", 0, 0, G_OPTION_ARG_NONE, &run->no_study,
         "Do not measure how the algorithms differ, which report and select use", nullptr},
        {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run->plugins,
         "Add an algorithm of your own; may be repeated", "FILE.so"},
        {"cpu", 0, 0, G_OPTION_ARG_STRING, &run->cpus, "Run on these CPUs, as in 0,4-7", "LIST"},
        {"emulated", 0, 0, G_OPTION_ARG_NONE, &run->emulated,
         "Mark the times as emulated, for an emulator that is not detected", nullptr},
        {0},
    };
    run->command = command_line(*argv);
    g_option_context_add_main_entries(options, entries, nullptr);
    for (const timing_suite *const *suite = timing_suites; *suite; suite++)
        if ((*suite)->options)
            g_option_context_add_main_entries(options, (*suite)->options, nullptr);
    g_option_context_add_group(options, map_options_group(&run->reading));
    return cli_parse(options, nullptr, argv, 0, 0, error);
}

static bool read_list(const char *option, const char *text, int32_t low, int32_t high,
                      GArray **values, GError **error)
{
    if (text) *values = cli_integers(option, text, low, high, error);
    return !text || *values;
}

static GArray *default_threads()
{
    GArray *threads = g_array_new(false, false, sizeof(int32_t));
    int32_t most = MIN(machine_cpu_count(), FOVKIT_MAX_THREADS);
    for (int32_t count = 2; count < most; count *= 2)
        g_array_append_val(threads, count);
    return g_array_append_val(threads, most);
}

static bool read_maps(bench_run *run, GError **error)
{
    if (run->map_paths && run->sizes)
        return kit_bad_input(error, "--size is for the generated maps, which --map replaces");
    run->maps = check_maps_load(run->map_paths, &run->reading, error);
    return run->maps != nullptr;
}

static bool make_plan(bench_run *run, GError **error)
{
    if (!read_list("--size", run->size_list, MAP_GENERATED_MIN_SIDE, MAP_GENERATED_MAX_SIDE,
                   &run->sizes, error) ||
        !read_list("--radius", run->radius_list, 0, FOVKIT_MAX_SIDE, &run->radii, error) ||
        !read_list("--threads", run->thread_list, 1, FOVKIT_MAX_THREADS, &run->threads, error) ||
        (run->cpus && !machine_pin(run->cpus, error)) || !read_maps(run, error))
        return false;
    if (!run->threads) run->threads = default_threads();
    run->subjects = check_subjects_load(run->plugins, error);
    if (!run->subjects) return false;
    run->plan = timing_plan_new(run->filter, run->threads, run->reading.seed, error);
    if (!run->plan) return false;

    timing_request request = {run->maps, run->sizes, run->radii, run->subjects, run->quick};
    for (const timing_suite *const *suite = timing_suites; *suite; suite++)
        if (!(*suite)->plan(run->plan, &request, error)) return false;
    return run->plan->entries->len > 0 ||
           kit_bad_input(error, "no benchmark matches '%s'; --list prints their names",
                         run->filter);
}

/* Finds out now, and not after minutes of timing, that the results cannot be saved. */
static bool prepare_folder(const char *folder, const char *path, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0 || g_access(folder, W_OK) != 0)
        return kit_bad_input(error, "cannot write to %s: %s", folder, g_strerror(errno));
    return !g_file_test(path, G_FILE_TEST_IS_DIR) || kit_bad_input(error, "%s is a folder", path);
}

static json_t *describe_run(const bench_run *run, double start)
{
    return json_pack("{ss sb ss? ss? sb sb sf so}", "command", run->command, "quick", run->quick,
                     "filter", run->filter, "pinned", run->cpus, "emulated",
                     run->emulated || machine_is_emulated(), "partial", timing_interrupted != 0,
                     "seconds", (timing_now() - start) * 1e-9, "algorithms",
                     check_subjects_describe(run->subjects));
}

static bool add_study(const bench_run *run, json_t *facts, GError **error)
{
    bool has_views = false;
    for (guint i = 0; i < run->plan->entries->len; i++)
        has_views |=
            g_str_equal(((const timing_entry *)run->plan->entries->pdata[i])->of.suite, "fov");
    json_t *study = json_null();
    if (has_views && !run->no_study) study = study_run(run->subjects, run->maps, error);
    return json_object_set_new(facts, "study", study) == 0;
}

/* A run that is cut short or fails a check takes the usual name, since that is where `report` and
 * `compare` look, but it never destroys the results of a sound one. */
static bool set_aside_earlier(const char *folder, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    g_autofree char *aside = g_build_filename(folder, "results.previous.json", nullptr);
    g_autoptr(results) earlier = results_load(path, nullptr);
    bool sound = earlier && !fact_flag(earlier->facts, "partial") && earlier->failed->len == 0;
    if (!sound && g_file_test(aside, G_FILE_TEST_EXISTS)) return true;
    g_printerr("The earlier results are kept as %s\n", aside);
    return g_rename(path, aside) == 0 ||
           kit_bad_input(error, "cannot write %s: %s", aside, g_strerror(errno));
}

/* The scene that the user described, a tick at a time. */
static void print_ticks(const results *saved)
{
    bool any = false;
    for (guint i = 0; i < saved->timed->len; i++) {
        const benchmark *timed = saved->timed->pdata[i];
        if (!benchmark_is_frame(timed, RESULTS_CUSTOM_SCENE) || timed->peer) continue;
        if (!any) printf("%-60s %9s %9s %9s\n", "Ticks of your scene", "Median", "99%", "Worst");
        any = true;
        printf("%-60s", timed->name);
        for (const char *const *key = (const char *[]){"p50_ns", "p99_ns", "worst_ns", nullptr};
             *key; key++) {
            units_text time = units_time(benchmark_counter(timed, *key, 0));
            printf("%*s%s", 10 - (int)g_utf8_strlen(time.text, -1), "", time.text);
        }
        putchar('\n');
    }
    if (any) putchar('\n');
}

static bool summarise(json_t *root, const char *path, GError **error)
{
    g_autoptr(results) saved = results_from_json(root, path, error);
    if (!saved) return false;
    bool listed = saved->timed->len <= MOST_LISTED && !fact_flag(saved->facts, "emulated");
    for (guint i = 0; listed && i < saved->timed->len; i++) {
        const benchmark *timed = saved->timed->pdata[i];
        printf("%-60s %9s  ±%.0f%%\n", timed->name, units_time(timed->time.middle).text,
               50 * (timed->time.high - timed->time.low) / timed->time.middle);
    }
    if (listed) putchar('\n');
    if (!fact_flag(saved->facts, "emulated")) print_ticks(saved);
    speedups_print(saved, stdout);
    g_autoptr(GPtrArray) caveats = g_ptr_array_new_with_free_func(g_free);
    results_caveats(saved, caveats);
    for (guint i = 0; i < caveats->len; i++)
        puts(caveats->pdata[i]);
    printf("Wrote %u benchmarks to %s\n", saved->timed->len, path);
    return true;
}

static bool report_interruption(const char *outcome, GError **error)
{
    g_set_error(error, KIT_ERROR, KIT_ERROR_SIGNAL + timing_interrupted, "interrupted; %s",
                outcome);
    return false;
}

static bool measure(const bench_run *run, const char *path, GError **error)
{
    double start = timing_now();
    timing_catch_interrupts();
    timing_pace pace = timing_pace_for(run->plan->entries->len, run->quick);
    timing_drift drift;
    if (!timing_run(run->plan, &pace, &drift, error)) return false;
    size_t failed = timing_failed(run->plan);
    if (!failed && !timing_measured(run->plan))
        return report_interruption("nothing had been measured", error);

    g_autoptr(json_t) facts = describe_run(run, start);
    if (!add_study(run, facts, error)) return false;
    bool partial = fact_flag(facts, "partial");
    g_autoptr(json_t) root = timing_results(run->plan, &drift, facts);
    if (((partial || failed) && !set_aside_earlier(run->out, path, error)) ||
        !timing_results_save(root, path, error) || !summarise(root, path, error))
        return false;
    if (partial) return report_interruption("the results are marked as partial", error);
    return !failed ||
           kit_failed(error, "%zu of the benchmarks failed a check and went untimed", failed);
}

bool cli_run_bench(GOptionContext *options, char ***argv, GError **error)
{
    g_auto(bench_run) run = {};
    if (!parse(&run, options, argv, error) || !make_plan(&run, error)) return false;
    if (run.list) {
        for (guint i = 0; i < run.plan->entries->len; i++)
            puts(((const timing_entry *)run.plan->entries->pdata[i])->name);
        return true;
    }
    if (!run.out || !*run.out) return kit_bad_input(error, "--out DIR is missing");
    g_autofree char *path = g_build_filename(run.out, "results.json", nullptr);
    return prepare_folder(run.out, path, error) && measure(&run, path, error);
}
