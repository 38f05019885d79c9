#include "select/model.h"

#include <assert.h>

enum {
    WORK_CALL,
    WORK_WINDOW_ROWS,
    WORK_WINDOW_CELLS,
    WORK_CELLS,
    WORK_WALLS,
    WORK_SPANS,
    WORK_EXTENT,
    WORK_KINDS
};

/* How much each kind of work counts toward the distance between two settings. */
static const double likeness[WORK_KINDS] = {
    [WORK_WINDOW_ROWS] = 2, [WORK_CELLS] = 0.25, [WORK_WALLS] = 0.5,
    [WORK_SPANS] = 0.5,     [WORK_EXTENT] = 0.5,
};

/* Settings nearer than this squared distance count much alike, which averages their noise. */
constexpr double NEIGHBOURHOOD = 0.25;
/* Shares the cost evenly between kinds of work that the timings cannot tell apart. */
constexpr double RIDGE = 0.003;
/* Work beyond this factor of anything timed is extrapolation. */
constexpr double MARGIN = 1.25;
constexpr double OTHER_METHOD = 1e-9;
constexpr int FIT_SWEEPS = 200;

typedef struct sample {
    const benchmark *timing;
    setting setting;
    double work[WORK_KINDS]; /* relative to the wanted setting's */
    bool same_method;
    double weight; /* they add up to 1 */
} sample;

typedef struct samples {
    sample *at;
    guint count;
    const sample *nearest;
} samples;

static void count_work(const setting *of, double *work)
{
    double side = 2 * setting_reach(of) + 1;
    work[WORK_CALL] = 1;
    work[WORK_WINDOW_ROWS] = MIN(side, of->height);
    work[WORK_WINDOW_CELLS] = MIN(side, of->height) * MIN(side, of->width);
    work[WORK_CELLS] = MAX(of->sight.cells, 1);
    /* Even an open view has a few corners to handle; this keeps 0 walls from being far from 1. */
    work[WORK_WALLS] = MAX(of->sight.walls, 0) + 4;
    work[WORK_SPANS] = MAX(of->sight.spans, 1);
    work[WORK_EXTENT] = MAX(of->sight.extent, 1);
}

/* Timings on one side of an algorithm's table radius say next to nothing about the other. */
static bool uses_tables(const benchmark *timing, int32_t radius)
{
    fovkit_algorithm algorithm;
    return fovkit_algorithm_find(timing->subject, &algorithm) == FOVKIT_OK &&
           MAX(radius, 1) <= fovkit_algorithm_describe(algorithm)->table_radius;
}

static sample sample_of(const results *run, const benchmark *timing, const setting *wanted)
{
    sample made = {.timing = timing, .setting = setting_of(run, timing)};
    double wanted_work[WORK_KINDS], distance = NEIGHBOURHOOD;
    count_work(wanted, wanted_work);
    count_work(&made.setting, made.work);
    bool both_sighted = wanted->sight.cells > 0 && made.setting.sight.cells > 0;
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        made.work[kind] =
            kind < WORK_CELLS || both_sighted ? made.work[kind] / wanted_work[kind] : 1;
        distance += likeness[kind] * pow(log(made.work[kind]), 2);
    }
    made.same_method = uses_tables(timing, timing->radius) == uses_tables(timing, wanted->radius);
    made.weight = (made.same_method ? 1 : OTHER_METHOD) / (distance * distance);
    return made;
}

static bool is_of(const benchmark *timing, const setting *wanted)
{
    return timing->radius == wanted->radius && g_strcmp0(timing->map, wanted->map) == 0;
}

/* Only the timings of the very setting, if there are any. */
static samples samples_for(const results *run, const GPtrArray *timings, const setting *wanted)
{
    assert(timings->len > 0);
    samples all = {g_new(sample, timings->len), 0, nullptr};
    for (guint i = 0; i < timings->len; i++)
        if (is_of(timings->pdata[i], wanted))
            all.at[all.count++] = sample_of(run, timings->pdata[i], wanted);
    if (all.count == 0)
        for (; all.count < timings->len; all.count++)
            all.at[all.count] = sample_of(run, timings->pdata[all.count], wanted);
    double total = 0;
    for (guint i = 0; i < all.count; i++)
        total += all.at[i].weight;
    all.nearest = all.at;
    for (guint i = 0; i < all.count; i++) {
        all.at[i].weight /= total;
        if (all.at[i].weight > all.nearest->weight) all.nearest = &all.at[i];
    }
    return all;
}

static model_basis basis_of(const samples *all, const setting *wanted)
{
    if (is_of(all->nearest->timing, wanted)) return MODEL_MEASURED;
    bool shorter = false, longer = false;
    for (guint i = 0; i < all->count; i++) {
        shorter |= all->at[i].setting.radius <= wanted->radius;
        longer |= all->at[i].setting.radius >= wanted->radius;
    }
    if (!shorter || !longer || !all->nearest->same_method) return MODEL_EXTRAPOLATED;
    for (int kind = WORK_CELLS; kind < WORK_KINDS; kind++) {
        bool less = false, more = false;
        for (guint i = 0; i < all->count; i++) {
            less |= all->at[i].work[kind] < MARGIN;
            more |= all->at[i].work[kind] > 1 / MARGIN;
        }
        if (!less || !more) return MODEL_EXTRAPOLATED;
    }
    return MODEL_INTERPOLATED;
}

/* Least squares on relative errors, by coordinate descent. The wanted setting has one unit of each
 * kind of work, so its cost is the sum of the prices. */
static double fit_cost(const samples *all)
{
    double unit = all->nearest->timing->time.middle;
    double products[WORK_KINDS][WORK_KINDS] = {{0}}, targets[WORK_KINDS] = {};
    for (const sample *next = all->at; next < all->at + all->count; next++) {
        double scale = unit / next->timing->time.middle;
        for (int a = 0; a < WORK_KINDS; a++) {
            targets[a] += next->weight * next->work[a] * scale;
            for (int b = 0; b < WORK_KINDS; b++)
                products[a][b] += next->weight * next->work[a] * next->work[b] * scale * scale;
        }
    }
    double prices[WORK_KINDS] = {}, sum = 0;
    for (int sweep = 0; sweep < FIT_SWEEPS; sweep++)
        for (int a = 0; a < WORK_KINDS; a++) {
            double rest = targets[a];
            for (int b = 0; b < WORK_KINDS; b++)
                if (b != a) rest -= products[a][b] * prices[b];
            prices[a] = MAX(rest, 0) / (products[a][a] * (1 + RIDGE));
        }
    for (int a = 0; a < WORK_KINDS; a++)
        sum += prices[a];
    return sum * unit;
}

/* Memory follows the window, and for polygons the walls too, so the nearest timing is scaled. */
static void estimate_memory(const sample *nearest, const setting *wanted, model_estimate *made)
{
    const benchmark *timing = nearest->timing;
    double area =
        wanted->width * wanted->height / (nearest->setting.width * nearest->setting.height);
    double window = nearest->work[WORK_WINDOW_CELLS];
    made->shared_bytes = area * benchmark_counter(timing, "grid_bytes", 0) +
                         benchmark_counter(timing, "table_bytes", 0);
    made->view_bytes = benchmark_counter(timing, "view_bytes", 0) / window;
}

static model_estimate estimate(const results *run, const GPtrArray *timings, const setting *wanted)
{
    samples all = samples_for(run, timings, wanted);
    model_estimate made = {.basis = basis_of(&all, wanted)};
    spread_mean times = {}, tails = {};
    for (const sample *next = all.at; next < all.at + all.count; next++) {
        spread time = next->timing->time;
        double slow = MAX(benchmark_counter(next->timing, "p99_ns", 0), time.high);
        spread_mean_add(&times, time, next->weight);
        spread_mean_add(&tails, spread_exact(slow / time.middle), next->weight);
    }
    made.time = spread_mean_get(&times);
    if (made.basis != MODEL_MEASURED)
        made.time = spread_scale(made.time, fit_cost(&all) / made.time.middle);
    made.slow_ns = made.time.middle * spread_mean_get(&tails).middle;
    estimate_memory(all.nearest, wanted, &made);
    g_free(all.at);
    return made;
}

/* The time of one variant over another's, in the nearest settings that have both; or 0. */
static double variant_ratio(const results *run, const GPtrArray *timings, const GPtrArray *usual,
                            const setting *wanted)
{
    g_autoptr(GHashTable) by_workload = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < usual->len; i++)
        g_hash_table_insert(by_workload, (char *)((benchmark *)usual->pdata[i])->workload,
                            usual->pdata[i]);
    spread_mean ratio = {};
    for (guint i = 0; i < timings->len; i++) {
        const benchmark *timing = timings->pdata[i];
        const benchmark *other = g_hash_table_lookup(by_workload, timing->workload);
        if (other)
            spread_mean_add(&ratio, spread_ratio(timing->time, other->time),
                            sample_of(run, timing, wanted).weight);
    }
    return ratio.weight > 0 ? spread_mean_get(&ratio).middle : 0;
}

model_estimate model_estimate_view(const results *run, const GPtrArray *timings,
                                   const GPtrArray *usual, const setting *wanted)
{
    model_estimate own = estimate(run, timings, wanted);
    if (own.basis == MODEL_MEASURED || timings == usual) return own;
    double ratio = variant_ratio(run, timings, usual, wanted);
    if (ratio == 0) return own;
    model_estimate lent = estimate(run, usual, wanted);
    double factor = lent.time.middle * ratio / own.time.middle;
    own.time = spread_scale(own.time, factor);
    own.slow_ns *= factor;
    own.basis = MAX(lent.basis, MODEL_INTERPOLATED);
    return own;
}
