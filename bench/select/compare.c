#include "select/compare.h"

#include <math.h>
#include <string.h>

#include "results/units.h"

/* A change below these never counts, for several benchmarks and for one. */
constexpr double LEAST_CHANGE = 1.15;
constexpr double LEAST_LONE_CHANGE = 1.18;
/* Where an image's pages land in the cache is settled once a process, and now and then slows every
 * repetition of one benchmark by this much. */
constexpr double WORST_PLACEMENT = 1.5;

/* What chance can do to one benchmark, in logarithms. */
typedef struct noise {
    double usual, extreme;
} noise;

typedef struct pair {
    const benchmark *old, *now;
    double change;  /* the logarithm of new over old, for the fastest repetitions */
    double certain; /* the smaller change that those and the medians agree on */
    double lead;    /* how much more it sped up than others of its code */
    bool reported;
} pair;

/* From the widest to the narrowest, so that one cause is reported once. */
typedef enum scope {
    SCOPE_CODE,   /* a job in one variant, on every workload */
    SCOPE_RADIUS, /* the same at one radius, since the method may depend on it */
    SCOPE_ALONE,
    SCOPE_ALL /* last, to catch what is too faint in any part */
} scope;

static double fastest(const benchmark *of)
{
    return g_array_index(of->times, double, 0);
}

static GArray *pair_up(const results *old, const results *now, compare_kind kind)
{
    GArray *pairs = g_array_new(false, false, sizeof(pair));
    for (guint i = 0; i < now->timed->len; i++) {
        const benchmark *after = now->timed->pdata[i], *before = results_find(old, after->name);
        if (!before || after->peer || (after->map ? COMPARE_VIEWS : COMPARE_IMAGES) != kind)
            continue;
        double change = log(fastest(after) / fastest(before));
        double middle = log(after->time.middle / before->time.middle);
        pair made = {before, after, change, CLAMP(middle, MIN(change, 0), MAX(change, 0)),
                     .reported = false};
        g_array_append_val(pairs, made);
    }
    return pairs;
}

static char *group_name(const benchmark *of, scope width)
{
    if (width == SCOPE_ALL) return g_strdup(of->map ? "all the views" : "all but the views");
    if (width == SCOPE_ALONE) return g_strdup(of->name);
    GString *name = g_string_new(nullptr);
    g_string_printf(name, "%s/%s/%s/*", of->suite, of->job, of->variant);
    if (width == SCOPE_RADIUS && of->map) g_string_append(name, strrchr(of->workload, '/'));
    if (of->threads != 1) g_string_append_printf(name, "/threads:%d", of->threads);
    return g_string_free(name, false);
}

/* An array of arrays of the pairs that are not yet reported. */
static GPtrArray *group(GArray *pairs, scope width)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < pairs->len; i++) {
        pair *next = &g_array_index(pairs, pair, i);
        if (next->reported) continue;
        char *name = group_name(next->now, width);
        GPtrArray *members = g_hash_table_lookup(by_name, name);
        if (!members) g_ptr_array_add(groups, members = g_ptr_array_new());
        g_hash_table_replace(by_name, name, members);
        g_ptr_array_add(members, next);
    }
    return groups;
}

/* The value that this share of the members are at or below. */
static double rank(const GPtrArray *members, double (*value)(const pair *), double share)
{
    g_autoptr(GArray) values = g_array_sized_new(false, false, sizeof(double), members->len);
    for (guint i = 0; i < members->len; i++)
        g_array_append_vals(values, &(double){value(members->pdata[i])}, 1);
    spread_of(values);
    return g_array_index(values, double, (guint)(share * (values->len - 1)));
}

static double change_of(const pair *of)
{
    return of->change;
}

static double slowdown_of(const pair *of)
{
    return of->certain;
}

static double speedup_of(const pair *of)
{
    return -of->certain;
}

static double jitter_of(const pair *of)
{
    return log(MAX(of->old->time.high / fastest(of->old), of->now->time.high / fastest(of->now)));
}

static double lead_of(const pair *of)
{
    return of->lead;
}

static double scatter_of(const pair *of)
{
    return fabs(of->lead);
}

/* Noise is as likely to speed a benchmark up as to slow it, and no regression does the former. So
 * how far benchmarks ran ahead of others of their code shows how far noise reaches. The more there
 * are, the further the unluckiest may be beyond the luckiest. */
static noise measure_noise(GArray *pairs, const GPtrArray *everything, compare_kind kind)
{
    g_autoptr(GPtrArray) groups = group(pairs, SCOPE_CODE);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *members = groups->pdata[i];
        double usual = rank(members, change_of, 0.5);
        for (guint j = 0; j < members->len; j++) {
            pair *member = members->pdata[j];
            member->lead = usual - member->change;
        }
    }
    double usual = 2.5 * MAX(rank(everything, jitter_of, 0.9), rank(everything, lead_of, 0.97));
    double extreme = (1.5 + 0.3 * log(pairs->len)) * rank(everything, lead_of, 1);
    if (kind == COMPARE_IMAGES)
        extreme = MAX(extreme, MIN(log(WORST_PLACEMENT), 12 * rank(everything, scatter_of, 0.9)));
    return (noise){usual, MAX(usual, extreme)};
}

/* Disturbances are rare and large, so a median sheds them faster than by the square root. */
static double threshold(noise reach, guint count)
{
    return count == 1 ? MAX(log(LEAST_LONE_CHANGE), reach.extreme)
                      : MAX(log(LEAST_CHANGE), reach.usual / pow(count, 0.75));
}

static char *describe(const GPtrArray *members, scope width, double change)
{
    const pair *first = members->pdata[0];
    if (members->len == 1)
        return g_strdup_printf("%7s  %s: %s, was %s", units_ratio(exp(change)).text,
                               first->now->name, units_time(first->now->time.middle).text,
                               units_time(first->old->time.middle).text);
    g_autofree char *name = group_name(first->now, width);
    return g_strdup_printf("%7s  %s: the median of %u", units_ratio(exp(change)).text, name,
                           members->len);
}

static void find_changes(GArray *pairs, noise reach, double (*value)(const pair *),
                         GPtrArray *lines)
{
    for (scope width = SCOPE_CODE; width <= SCOPE_ALL; width++) {
        g_autoptr(GPtrArray) groups = group(pairs, width);
        for (guint i = 0; i < groups->len; i++) {
            const GPtrArray *members = groups->pdata[i];
            double size = rank(members, value, 0.5);
            if (size <= threshold(reach, members->len)) continue;
            g_ptr_array_add(lines, describe(members, width, value == speedup_of ? -size : size));
            for (guint j = 0; j < members->len; j++) {
                pair *member = members->pdata[j];
                member->reported = value(member) > 0;
            }
        }
    }
}

static void compare_times(const results *old, const results *now, compare_kind kind,
                          comparison *found)
{
    g_autoptr(GArray) pairs = pair_up(old, now, kind);
    if (pairs->len == 0) return;
    g_autoptr(GPtrArray) all = group(pairs, SCOPE_ALL);
    noise reach = measure_noise(pairs, all->pdata[0], kind);
    found->kinds[kind] = (compare_summary){pairs->len, exp(rank(all->pdata[0], change_of, 0.5)),
                                           exp(threshold(reach, 1))};
    find_changes(pairs, reach, slowdown_of, found->slower);
    find_changes(pairs, reach, speedup_of, found->faster);
    find_changes(pairs, (noise){}, slowdown_of, found->doubtful);
}

static void compare_checks(const results *old, const results *now, comparison *found)
{
    for (guint i = 0; i < now->failed->len; i++) {
        const benchmark *after = now->failed->pdata[i];
        const benchmark *before = g_hash_table_lookup(old->by_name, after->name);
        if (!before || !before->failure)
            g_ptr_array_add(found->failures,
                            g_strdup_printf("%s: %s", after->name, after->failure));
    }
}

static void compare_machines(const results *old, const results *now, GPtrArray *notes)
{
    static const char *const facts[][2] = {
        {"cpu", "machines"},      {"architecture", "machines"}, {"core_type", "machines"},
        {"governor", "machines"}, {"pinned", "CPUs used"},      {"compiler", "builds"},
        {"flags", "builds"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        const char *before = fact_text(old->facts, facts[i][0]),
                   *after = fact_text(now->facts, facts[i][0]);
        if (!g_str_equal(before, after))
            g_ptr_array_add(notes, g_strdup_printf("The %s differ: %s was '%s', and is '%s'.",
                                                   facts[i][1], facts[i][0], before, after));
    }
    double before = fact_number(old->context, "num_cpus"),
           after = fact_number(now->context, "num_cpus");
    if (before != after)
        g_ptr_array_add(
            notes, g_strdup_printf("The machines differ: %.0f CPUs, and now %.0f.", before, after));
}

comparison compare_runs(const results *old, const results *now)
{
    comparison found = {.slower = g_ptr_array_new_with_free_func(g_free),
                        .faster = g_ptr_array_new_with_free_func(g_free),
                        .doubtful = g_ptr_array_new_with_free_func(g_free),
                        .failures = g_ptr_array_new_with_free_func(g_free),
                        .notes = g_ptr_array_new_with_free_func(g_free)};
    compare_machines(old, now, found.notes);
    results_caveats(old, found.notes);
    results_caveats(now, found.notes);
    compare_checks(old, now, &found);
    found.emulated = fact_flag(old->facts, "emulated") || fact_flag(now->facts, "emulated");
    for (compare_kind kind = 0; !found.emulated && kind < COMPARE_KINDS; kind++)
        compare_times(old, now, kind, &found);
    return found;
}

void comparison_clear(comparison *found)
{
    g_ptr_array_unref(found->slower);
    g_ptr_array_unref(found->faster);
    g_ptr_array_unref(found->doubtful);
    g_ptr_array_unref(found->failures);
    g_ptr_array_unref(found->notes);
}
