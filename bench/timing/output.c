#include "timing/output.h"

#include <fovkit/fovkit.h>
#include <math.h>

#include "base/files.h"
#include "results/results.h"
#include "timing/build_facts.h"
#include "timing/commit.h"
#include "timing/machine.h"

constexpr double DRIFT_LIMIT = 1.1;

size_t timing_measured(const timing_plan *plan)
{
    size_t count = 0;
    for (guint i = 0; i < plan->entries->len; i++)
        count += ((const timing_entry *)plan->entries->pdata[i])->times->len > 0;
    return count;
}

size_t timing_failed(const timing_plan *plan)
{
    size_t count = 0;
    for (guint i = 0; i < plan->entries->len; i++)
        count += ((const timing_entry *)plan->entries->pdata[i])->failure != nullptr;
    return count;
}

static json_t *new_row(const timing_entry *entry, const char *run_type, size_t iterations,
                       shim_time time)
{
    return json_pack("{ss ss ss si si sI sf sf ss}", "name", entry->name, "run_name", entry->name,
                     "run_type", run_type, "repetitions", (int)entry->times->len, "threads",
                     entry->of.threads, "iterations", (json_int_t)iterations, "real_time",
                     time.wall, "cpu_time", time.cpu, "time_unit", "ns");
}

static json_t *median_row(const timing_entry *entry)
{
    guint count = entry->times->len;
    g_autofree double *walls = g_new(double, count);
    g_autofree double *cpus = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        walls[i] = g_array_index(entry->times, shim_time, i).wall;
        cpus[i] = g_array_index(entry->times, shim_time, i).cpu;
    }
    shim_time median = {timing_quantile(walls, count, 0.5), timing_quantile(cpus, count, 0.5)};
    json_t *row = new_row(entry, "aggregate", count, median);
    json_object_update_new(row, json_pack("{ss+ ss ss}", "name", entry->name, "_median",
                                          "aggregate_name", "median", "aggregate_unit", "time"));
    return row;
}

static json_t *benchmark_rows(const timing_plan *plan)
{
    json_t *rows = json_array();
    for (guint i = 0; i < plan->entries->len; i++) {
        const timing_entry *entry = plan->entries->pdata[i];
        for (guint repetition = 0; repetition < entry->times->len; repetition++) {
            json_t *row = new_row(entry, "iteration", entry->calls * entry->of.items,
                                  g_array_index(entry->times, shim_time, repetition));
            json_object_set_new(row, "repetition_index", json_integer(repetition));
            json_object_update_missing(row, entry->counters);
            json_array_append_new(rows, row);
        }
        if (entry->times->len) json_array_append_new(rows, median_row(entry));
    }
    return rows;
}

static json_t *failed_checks(const timing_plan *plan)
{
    json_t *failures = json_array();
    for (guint i = 0; i < plan->entries->len; i++) {
        const timing_entry *entry = plan->entries->pdata[i];
        if (entry->failure)
            json_array_append_new(
                failures, json_pack("{ss ss}", "name", entry->name, "reason", entry->failure));
    }
    return failures;
}

static json_t *describe_drift(const timing_drift *drift)
{
    if (!drift->name) return json_null();
    double ratio = drift->last_ns / drift->first_ns;
    return json_pack("{ss sf sf sf sb}", "name", drift->name, "first_ns", drift->first_ns,
                     "last_ns", drift->last_ns, "ratio", ratio, "drifted",
                     fmax(ratio, 1 / ratio) > DRIFT_LIMIT);
}

static void describe_build(json_t *facts)
{
    json_t *variants = json_array(), *chosen = json_object();
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++)
        if (fovkit_variant_supported(variant))
            json_array_append_new(variants, json_string(fovkit_variant_name(variant)));
    fovkit_context *context;
    if (fovkit_context_create(nullptr, &context) == FOVKIT_OK) {
        for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
            json_object_set_new(
                chosen, fovkit_routine_name(routine),
                json_string(fovkit_variant_name(fovkit_context_variant(context, routine))));
        fovkit_context_destroy(context);
    }
    json_object_update_new(facts, json_pack("{ss ss ss ss so so so}", "library", fovkit_version(),
                                            "commit", BUILD_COMMIT, "compiler", BUILD_COMPILER,
                                            "flags", BUILD_FLAGS, "variants", variants, "auto",
                                            chosen, "peers", json_loads(BUILD_PEERS, 0, nullptr)));
}

json_t *timing_results(const timing_plan *plan, const timing_drift *drift, json_t *facts)
{
    json_t *ours = json_pack("{si}", "version", RESULTS_VERSION);
    describe_build(ours);
    machine_describe(ours);
    json_object_update_new(ours, json_pack("{si sI so so sO}", "planned", (int)plan->entries->len,
                                           "measured", (json_int_t)timing_measured(plan),
                                           "failed_checks", failed_checks(plan), "drift",
                                           describe_drift(drift), "maps", plan->maps));
    json_object_update(ours, facts);

    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S%:z");
    shim_machine machine = shim_describe_machine();
    return json_pack("{s{ss ss ss si si sb s[] so} so}", "context", "date", date, "host_name",
                     g_get_host_name(), "executable", "fovkit", "num_cpus", machine.cpus,
                     "mhz_per_cpu", (int)machine.megahertz, "cpu_scaling_enabled", machine.scaling,
                     "caches", "fovkit", ours, "benchmarks", benchmark_rows(plan));
}

static int append_text(const char *text, size_t size, void *string)
{
    g_string_append_len(string, text, (gssize)size);
    return 0;
}

/* A row a line keeps the file small, and lets grep find a benchmark. */
bool timing_results_save(const json_t *root, const char *path, GError **error)
{
    const size_t digits = JSON_REAL_PRECISION(6);
    g_autoptr(GString) text = g_string_new("{\"context\": ");
    json_dump_callback(json_object_get(root, "context"), append_text, text,
                       digits | JSON_INDENT(1));
    g_string_append(text, ",\n\"benchmarks\": [");
    const json_t *rows = json_object_get(root, "benchmarks");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_string_append(text, i ? ",\n" : "\n");
        json_dump_callback(json_array_get(rows, i), append_text, text, digits | JSON_COMPACT);
    }
    g_string_append(text, "\n]}\n");
    g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
    return files_write(path, bytes, error);
}
