#include "select/cost.h"

#include "select/variants.h"

/* Fewer viewers than this are more like the timed batch of 4 than that of 1,000. */
constexpr int SMALL_BATCH = 64;

/* How many times faster a batch is over the threads. Between and beyond the counts that were timed,
 * this follows Gene Amdahl's law. Another algorithm's batches stand in if this one has none. */
static double thread_gain(const results *run, const select_request *request, const char *algorithm,
                          bool *timed)
{
    double threads = MIN(request->threads, request->viewers);
    threads = MIN(threads, MAX(fact_number(run->context, "num_cpus"), 1));
    *timed = request->threads == 1 || request->viewers == 1;
    if (*timed) return 1;

    const char *form = request->viewers < SMALL_BATCH ? "small-batch" : "batch";
    double serial = 0, weights = 0;
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *many = run->timed->pdata[i];
        if (!many->map || many->threads == 1 || !g_str_equal(many->form, form)) continue;
        const benchmark *one = results_sibling(run, many, many->job, many->variant, 1);
        if (!one) continue;
        bool same = many->threads == request->threads;
        double weight = (same ? 100 : 1) * (g_str_equal(many->subject, algorithm) ? 100 : 1);
        double share = many->time.middle / one->time.middle;
        serial += weight * (share * many->threads - 1) / (many->threads - 1);
        weights += weight;
        *timed |= same;
    }
    serial = weights > 0 ? CLAMP(serial / weights, 0, 1) : 1;
    return 1 / (serial + (1 - serial) / threads);
}

static select_cost cost_of_variant(const results *run, const select_request *request,
                                   const GPtrArray *timings, const GPtrArray *usual,
                                   const GArray *settings)
{
    select_cost cost = {};
    spread_mean view = {};
    double viewers = request->viewers;
    for (guint i = 0; i < settings->len; i++) {
        model_estimate one =
            model_estimate_view(run, timings, usual, &g_array_index(settings, setting, i));
        spread_mean_add(&view, one.time, 1);
        /* Viewers are independent, so their excesses over the mean add in quadrature. */
        double slow = viewers * one.time.high + sqrt(viewers) * MAX(one.slow_ns - one.time.high, 0);
        cost.frame_p99_ns = MAX(cost.frame_p99_ns, slow);
        cost.bytes = MAX(cost.bytes, one.shared_bytes + viewers * one.view_bytes);
        cost.basis = MAX(cost.basis, one.basis);
    }
    cost.view = spread_mean_get(&view);
    cost.frame_ns = viewers * cost.view.middle;
    return cost;
}

/* Sorts the algorithm's timings by variant, and returns those of the most timed. */
static const GPtrArray *gather(const results *run, const char *algorithm, const char *form,
                               GPtrArray **by_variant)
{
    const GPtrArray *usual = by_variant[0];
    for (guint i = 0; i < run->timed->len; i++) {
        benchmark *view = run->timed->pdata[i];
        if (!benchmark_is_view(view, form) || !g_str_equal(view->subject, algorithm)) continue;
        fovkit_variant variant = variants_ran(run, view, FOVKIT_ROUTINE_VIEW);
        if (!variant && !g_str_equal(view->variant, "plugin")) continue;
        g_ptr_array_add(by_variant[variant], view);
        if (by_variant[variant]->len > usual->len) usual = by_variant[variant];
    }
    return usual;
}

static select_cost no_cost(bool failed, bool timed)
{
    if (failed) return (select_cost){.missing = "failed its check"};
    return (select_cost){.missing =
                             timed ? "was not timed within the instruction set" : "was not timed"};
}

select_cost select_cost_of(const results *run, const select_request *request, const char *algorithm,
                           const char *form, const GArray *settings)
{
    GPtrArray *by_variant[FOVKIT_VARIANT_COUNT];
    for (int variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        by_variant[variant] = g_ptr_array_new();
    const GPtrArray *usual = gather(run, algorithm, form, by_variant);
    uint32_t failed = variants_failed(run, FOVKIT_ROUTINE_VIEW, algorithm);

    select_cost best = no_cost(failed, usual->len > 0);
    for (int variant = FOVKIT_VARIANT_COUNT - 1; variant >= 0; variant--) {
        if (!by_variant[variant]->len || !((request->variants & ~failed) >> variant & 1)) continue;
        select_cost cost = cost_of_variant(run, request, by_variant[variant], usual, settings);
        cost.variant = variant;
        if (best.missing || cost.view.middle * VARIANTS_MARGIN < best.view.middle) best = cost;
    }
    for (int variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        g_ptr_array_unref(by_variant[variant]);

    double gain = thread_gain(run, request, algorithm, &best.threads_timed);
    best.frame_ns /= gain;
    best.frame_p99_ns /= gain;
    return best;
}

select_cost select_cost_of_scene(const results *run, const select_request *request,
                                 const char *algorithm, const char *scene)
{
    uint32_t failed = variants_failed(run, FOVKIT_ROUTINE_VIEW, algorithm);
    select_cost cost = {.threads_timed = true};
    spread_mean mean = {};
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *alone = run->timed->pdata[i];
        if (!benchmark_is_frame(alone, scene) || alone->threads != 1 ||
            !g_str_equal(alone->variant, "auto") ||
            !g_str_equal(benchmark_frame_algorithm(alone), algorithm))
            continue;
        const benchmark *threaded =
            results_sibling(run, alone, alone->job, "auto", request->threads);
        const benchmark *frame = threaded ? threaded : alone;
        spread_mean_add(&mean, frame->time, 1);
        cost.variant = variants_ran(run, frame, FOVKIT_ROUTINE_VIEW);
        cost.frame_p99_ns =
            fmax(cost.frame_p99_ns, benchmark_counter(frame, "p99_ns", frame->time.high));
        cost.bytes = fmax(cost.bytes, benchmark_counter(frame, "memory_bytes", 0));
        cost.threads_timed &= threaded != nullptr;
    }
    if (mean.weight == 0 || !((request->variants & ~failed) >> cost.variant & 1))
        return no_cost(failed, mean.weight > 0);
    cost.view = spread_mean_get(&mean);
    cost.frame_ns = cost.view.middle;
    return cost;
}
