/* Reading results.json, and gathering its rows into benchmarks. */
#include <string.h>

#include "base/files.h"
#include "results/results.h"

static void benchmark_free(gpointer data)
{
    benchmark *freed = data;
    g_array_unref(freed->times);
    g_free(freed);
}

void results_free(results *run)
{
    if (!run) return;
    g_free(run->path);
    g_free(run->label);
    json_decref(run->root);
    g_ptr_array_unref(run->timed);
    g_ptr_array_unref(run->failed);
    g_hash_table_unref(run->by_name);
    g_string_chunk_free(run->strings);
    g_free(run);
}

/* Whether `text` is the prefix and then a whole number of at least `least`. */
static bool read_number(const char *text, const char *prefix, int32_t least, int32_t *value)
{
    gint64 number;
    if (!g_str_has_prefix(text, prefix) ||
        !g_ascii_string_to_signed(text + strlen(prefix), 10, least, INT32_MAX, &number, nullptr))
        return false;
    *value = (int32_t)number;
    return true;
}

static bool split_name(GStringChunk *strings, const char *name, benchmark *made)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", 16);
    guint count = g_strv_length(parts);
    bool is_view = count > 0 && g_str_equal(parts[0], "fov");
    guint fixed = is_view ? 5 : 4;
    if (count < fixed) return false;
    made->threads = 1;
    for (guint i = fixed; i < count; i++)
        read_number(parts[i], "threads:", 1, &made->threads);
    made->radius = FOVKIT_RADIUS_UNLIMITED;
    if (is_view && !g_str_equal(parts[4], "rinf") && !read_number(parts[4], "r", 0, &made->radius))
        return false;

    g_autofree char *workload = g_strjoin("/", parts[3], is_view ? parts[4] : nullptr, nullptr);
    made->name = g_string_chunk_insert(strings, name);
    made->suite = g_string_chunk_insert_const(strings, parts[0]);
    made->job = g_string_chunk_insert_const(strings, parts[1]);
    made->variant = g_string_chunk_insert_const(strings, parts[2]);
    made->workload = g_string_chunk_insert_const(strings, workload);
    made->map = is_view ? g_string_chunk_insert_const(strings, parts[3]) : nullptr;
    size_t plus = strcspn(made->job, "+");
    made->subject = g_string_chunk_insert_len(strings, made->job, (gssize)plus);
    made->form = made->job + plus + (made->job[plus] == '+');
    return true;
}

/* The benchmark of that name, which is made if it is new. */
static benchmark *benchmark_for(results *run, const char *name, GPtrArray *order, GError **error)
{
    benchmark *found = g_hash_table_lookup(run->by_name, name), made = {};
    if (found) return found;
    if (!split_name(run->strings, name, &made)) {
        kit_bad_input(error, "%s is damaged: '%s' is not the name of a benchmark", run->path, name);
        return nullptr;
    }
    made.times = g_array_new(false, false, sizeof(double));
    found = g_memdup2(&made, sizeof made);
    g_hash_table_insert(run->by_name, (char *)found->name, found);
    g_ptr_array_add(order, found);
    return found;
}

static bool read_row(results *run, json_t *row, GPtrArray *order, GError **error)
{
    if (g_str_equal(fact_text(row, "run_type"), "aggregate")) return true;
    benchmark *of = benchmark_for(run, fact_text(row, "name"), order, error);
    if (!of) return false;
    if (fact_flag(row, "error_occurred")) {
        of->failure = fact_text(row, "error_message");
        return true;
    }
    double time = fact_number(row, "real_time");
    if (!g_str_equal(fact_text(row, "time_unit"), "ns") || time < 1e-6 || time > 1e15)
        return kit_bad_input(error, "%s is damaged: '%s' has no time in nanoseconds", run->path,
                             of->name);
    g_array_append_val(of->times, time);
    of->counters = row;
    of->peer = fact_number(row, "peer") != 0;
    return true;
}

static bool read_benchmarks(results *run, GError **error)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(run->root, "benchmarks"), index, item)
        if (!read_row(run, item, order, error)) return false;
    json_array_foreach (json_object_get(run->facts, "failed_checks"), index, item) {
        benchmark *failed = benchmark_for(run, fact_text(item, "name"), order, error);
        if (!failed) return false;
        failed->failure = fact_text(item, "reason");
    }
    for (guint i = 0; i < order->len; i++) {
        benchmark *done = order->pdata[i];
        if (!done->failure) done->time = spread_of(done->times);
        g_ptr_array_add(done->failure ? run->failed : run->timed, done);
    }
    return true;
}

results *results_from_json(json_t *root, const char *path, GError **error)
{
    json_t *context = json_object_get(root, "context"), *facts = json_object_get(context, "fovkit");
    double version = fact_number(facts, "version");
    if (version < 1 || !json_is_array(json_object_get(root, "benchmarks"))) {
        kit_bad_input(error, "%s is JSON, but not results from 'fovkit bench'", path);
        return nullptr;
    }
    if (version > RESULTS_VERSION) {
        kit_bad_input(error, "%s holds results of version %g; this fovkit reads up to version %d",
                      path, version, RESULTS_VERSION);
        return nullptr;
    }
    const char *cpu = fact_text(facts, "cpu");
    results *run = g_new(results, 1);
    *run = (results){
        .path = g_filename_display_name(path),
        .label = g_strdup(*cpu ? cpu : "an unknown CPU"),
        .root = json_incref(root),
        .context = context,
        .facts = facts,
        .timed = g_ptr_array_new(),
        .failed = g_ptr_array_new(),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, benchmark_free),
        .strings = g_string_chunk_new(4096),
    };
    if (read_benchmarks(run, error)) return run;
    results_free(run);
    return nullptr;
}

static json_t *parse(GBytes *contents, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(contents, &size);
    if (size == 0 || size > RESULTS_MAX_BYTES) {
        kit_bad_input(error, "the file is %s", size ? "over 256 MiB" : "empty");
        return nullptr;
    }
    size_t mark = size > 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t problem;
    json_t *root = json_loadb(text + mark, size - mark, 0, &problem);
    if (root) return root;
    if (text[0] == '\xff' || text[0] == '\xfe')
        kit_bad_input(error, "the file is UTF-16, and results are UTF-8");
    else if (text[mark] == '{' && (json_error_code(&problem) == json_error_premature_end_of_input ||
                                   (size_t)problem.position >= size - mark))
        kit_bad_input(error, "the file is truncated: it stops at line %d", problem.line);
    else
        kit_bad_input(error, "not results from 'fovkit bench': bad JSON at line %d", problem.line);
    return nullptr;
}

results *results_load(const char *path, GError **error)
{
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(path, "results.json", nullptr)
                                : g_strdup(path);
    g_autoptr(GBytes) contents = files_read(file, error);
    g_autoptr(json_t) root = contents ? parse(contents, error) : nullptr;
    if (root) return results_from_json(root, file, error);
    files_blame(error, file);
    return nullptr;
}

GPtrArray *results_load_all(char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    for (char *const *path = paths; *path; path++) {
        results *run = results_load(*path, error);
        if (!run) return nullptr;
        g_ptr_array_add(runs, run);
    }
    /* A number goes first, where it survives the shortening of a long label. */
    for (guint i = 0; runs->len > 1 && i < runs->len; i++) {
        results *run = runs->pdata[i];
        g_autofree char *cpu = run->label;
        run->label = g_strdup_printf("#%u %s", i + 1, cpu);
    }
    return g_steal_pointer(&runs);
}
