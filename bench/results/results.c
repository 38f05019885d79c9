/* Looking things up in results that have been loaded. */
#include "results/results.h"

#include <math.h>

constexpr double NOISY_SCATTER = 1.15;

const char *fact_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double fact_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool fact_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool fact_lists(const json_t *object, const char *key, const char *text)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(json_string_value(json_array_get(list, i)), text) == 0) return true;
    return false;
}

double benchmark_counter(const benchmark *of, const char *name, double absent)
{
    const json_t *counter = json_object_get(of->counters, name);
    return json_is_number(counter) ? json_number_value(counter) : absent;
}

double benchmark_pixels(const benchmark *of)
{
    char *rest;
    double width = (double)g_ascii_strtoull(of->workload, &rest, 10);
    return *rest == 'x' ? width * (double)g_ascii_strtoull(rest + 1, nullptr, 10) : 0;
}

bool benchmark_is(const benchmark *of, const char *suite, const char *job)
{
    return g_str_equal(of->suite, suite) && (!job || g_str_equal(of->job, job));
}

bool benchmark_is_view(const benchmark *of, const char *form)
{
    return of->map && of->threads == 1 && g_str_equal(of->form, form);
}

bool benchmark_is_frame(const benchmark *of, const char *scene)
{
    if (!benchmark_is(of, "fog", nullptr) || !g_str_equal(of->subject, "frame")) return false;
    if (!scene) return true;
    return g_str_equal(scene, RESULTS_CUSTOM_SCENE) ? g_str_has_prefix(of->workload, scene)
                                                    : g_str_equal(of->workload, scene);
}

const char *benchmark_frame_algorithm(const benchmark *frame)
{
    return *frame->form ? frame->form
                        : fovkit_algorithm_describe(fovkit_view_def_default().algorithm)->name;
}

const benchmark *results_find(const results *run, const char *name)
{
    const benchmark *found = g_hash_table_lookup(run->by_name, name);
    return found && !found->failure ? found : nullptr;
}

const benchmark *results_sibling(const results *run, const benchmark *of, const char *job,
                                 const char *variant, int32_t threads)
{
    g_autoptr(GString) name = g_string_new(nullptr);
    g_string_printf(name, "%s/%s/%s/%s", of->suite, job, variant, of->workload);
    if (threads != 1) g_string_append_printf(name, "/threads:%d", threads);
    return results_find(run, name->str);
}

GPtrArray *results_main_maps(const results *run, const char *form, GHashTable *among)
{
    g_autoptr(GHashTable) workloads = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) radii = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *maps = g_ptr_array_new();
    guint most = 0;
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!benchmark_is_view(view, form) || (among && !g_hash_table_contains(among, view->map)) ||
            !g_hash_table_add(workloads, (char *)view->workload))
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(radii, view->map)) + 1;
        g_hash_table_insert(radii, (char *)view->map, GUINT_TO_POINTER(count));
        if (count > most) g_ptr_array_set_size(maps, 0);
        most = MAX(most, count);
        if (count == most) g_ptr_array_add(maps, (char *)view->map);
    }
    return maps;
}

json_t *results_map(const results *run, const char *name)
{
    return json_object_get(json_object_get(run->facts, "maps"), name);
}

json_t *results_algorithm(const results *run, const char *name)
{
    return json_object_get(json_object_get(run->facts, "algorithms"), name);
}

double results_error(const results *run, const char *algorithm)
{
    const json_t *figures = json_object_get(json_object_get(run->facts, "study"), "figures");
    const json_t *error = json_object_get(json_object_get(figures, algorithm), "error");
    return json_is_number(error) ? json_number_value(error) : NAN;
}

/* The upper quartile over the lower, for the median benchmark. Slices differ in their work. */
static double typical_scatter(const results *run)
{
    g_autoptr(GArray) ratios = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *next = run->timed->pdata[i];
        double ratio = next->time.high / next->time.low;
        if (benchmark_counter(next, "sliced", 0) == 0) g_array_append_val(ratios, ratio);
    }
    return ratios->len ? spread_of(ratios).middle : 1;
}

void results_caveats(const results *run, GPtrArray *sentences)
{
    const json_t *drift = json_object_get(run->facts, "drift");
    if (fact_flag(run->facts, "emulated"))
        g_ptr_array_add(sentences,
                        g_strdup_printf("%s was emulated: its checks count, but its times say "
                                        "nothing of speed and are left out.",
                                        run->label));
    else if (fact_flag(drift, "drifted"))
        g_ptr_array_add(
            sentences,
            g_strdup_printf("%s drifted: the first benchmark took %.2f times as long when repeated "
                            "last. It may have throttled or been busy; run again with --cpu.",
                            run->label, fact_number(drift, "ratio")));
    double scatter = fact_flag(run->facts, "emulated") ? 1 : typical_scatter(run);
    if (scatter > NOISY_SCATTER)
        g_ptr_array_add(sentences,
                        g_strdup_printf("%s was noisy: the repetitions of a typical benchmark "
                                        "differ by %.0f%%. Run again while it is idle.",
                                        run->label, 100 * (scatter - 1)));
    if (fact_flag(run->facts, "partial"))
        g_ptr_array_add(sentences,
                        g_strdup_printf("The run on %s is partial: %.0f of %.0f benchmarks.",
                                        run->label, fact_number(run->facts, "measured"),
                                        fact_number(run->facts, "planned")));
    if (run->failed->len > 0)
        g_ptr_array_add(sentences,
                        g_strdup_printf("Failed checks on %s: %u, the first being %s.", run->label,
                                        run->failed->len,
                                        ((const benchmark *)run->failed->pdata[0])->name));
}
