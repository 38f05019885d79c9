#include "results/speedup.h"

#include "results/units.h"

/* One of our jobs against a rival. */
typedef struct contest {
    const char *suite, *job;
    double target;
    const char *workload;    /* the end of the workload's name; default: any */
    const char *variant;     /* ours; default: auto */
    int32_t threads;         /* ours; default: 1 */
    const char *rival_job;   /* default: the same job */
    const char *rival;       /* a peer, or a variant of ours; default: every peer */
    const char *rival_title; /* default: its name */
} contest;

static const contest contests[] = {
    {"fov", "line", .target = 20},
    {"fov", "shadow", .target = 10},
    {"fov", "symmetric", .target = 10},
    {"fov", "shadow+copy", .target = 6, .rival_job = "shadow"},
    {"fov", "symmetric+copy", .target = 6, .rival_job = "symmetric"},
    {"fov", "permissive", .target = 8},
    {"fov", "mesh", .target = 3},
    {"fov", "mesh+polygon", .target = 20},
    {"fov", "raycast+polygon", .target = 4, .rival = "reference", .rival_title = "its reference"},
    {"fov", "symmetric+sees", .target = 5, .workload = "r32", .rival_job = "symmetric",
     .rival = "auto", .rival_title = "a whole view"},
    {"fov", "symmetric+batch", .target = 1.8, .threads = 2, .rival = "auto",
     .rival_title = "one thread"},
    {"kernel", "blur", .target = 4},
    {"kernel", "blur", .target = 2.5, .variant = "sse41"},
    {"kernel", "box-blur", .target = 2},
    {"kernel", "upsample4", .target = 2.5, .rival = "libyuv"},
    {"kernel", "composite", .target = 1.3},
    {"kernel", "lerp", .target = 1},
    {"kernel", "height-fog", .target = 4},
    {"kernel", "cloak", .target = 3},
    {"kernel", "water", .target = 3},
    {"kernel", "fire", .target = 3},
    {"fog", "update", .target = 15, .workload = "all-moving"},
    {"fog", "update", .target = 10, .workload = "tenth-moving"},
    {"fog", "render", .target = 8, .workload = "units8"},
    {"fog", "render", .target = 4, .workload = "units64"},
    {"fog", "render", .target = 2.5, .workload = "noise"},
    {"fog", "frame", .target = 8, .workload = "units8"},
    {"fog", "frame", .target = 8, .workload = "units64"},
    {"fog", "frame", .target = 8, .workload = "all-moving"},
};

typedef struct tally {
    const results *run;
    GPtrArray *speedups;
    GHashTable *by_title;
    GPtrArray *main_maps;
} tally;

static void speedup_free(gpointer data)
{
    speedup *freed = data;
    g_free(freed->ours);
    g_free(freed->rival);
    g_free(freed);
}

/* memcpy is a limit, not a rival. */
static bool is_rival(const contest *rule, const benchmark *other)
{
    return other->threads == 1 &&
           benchmark_is(other, rule->suite, rule->rival_job ? rule->rival_job : rule->job) &&
           (!rule->workload || g_str_has_suffix(other->workload, rule->workload)) &&
           (rule->rival ? g_str_equal(other->variant, rule->rival)
                        : other->peer && !g_str_equal(other->variant, "memcpy"));
}

static speedup *speedup_for(tally *found, const contest *rule, const benchmark *rival)
{
    g_autoptr(GString) ours = g_string_new(rule->job);
    /* Fog scenes differ in kind, so a mean over them would say nothing. */
    const char *workload = benchmark_is(rival, "fog", nullptr) ? rival->workload : rule->workload;
    if (workload) g_string_append_printf(ours, " %s", workload);
    if (rule->variant) g_string_append_printf(ours, " %s", rule->variant);
    if (rule->threads) g_string_append_printf(ours, " %d threads", rule->threads);
    const char *title = rule->rival_title ? rule->rival_title : rival->variant;

    g_autofree char *key = g_strjoin("/", rival->suite, ours->str, title, nullptr);
    speedup *entry = g_hash_table_lookup(found->by_title, key);
    if (entry) return entry;
    entry = g_new(speedup, 1);
    *entry = (speedup){g_strdup(ours->str), g_strdup(title),      rival->suite,
                       rival->peer,         .least = G_MAXDOUBLE, .target = rule->target};
    g_hash_table_insert(found->by_title, g_steal_pointer(&key), entry);
    g_ptr_array_add(found->speedups, entry);
    return entry;
}

/* Maps that only sweep the size or the density are all at one radius, and would tilt the mean. */
static bool is_sweep(const tally *found, const benchmark *rival)
{
    return benchmark_is_view(rival, "") && !g_ptr_array_find(found->main_maps, rival->map, nullptr);
}

/* Returns whether there was one to hold. */
static bool hold_contest(tally *found, const contest *rule, const benchmark *rival)
{
    if (!is_rival(rule, rival) || is_sweep(found, rival)) return false;
    const benchmark *ours =
        results_sibling(found->run, rival, rule->job, rule->variant ? rule->variant : "auto",
                        MAX(rule->threads, 1));
    if (!ours) return false;
    speedup *entry = speedup_for(found, rule, rival);
    spread ratio = spread_ratio(rival->time, ours->time);
    spread_mean_add(&entry->mean, ratio, 1);
    if (ratio.middle < entry->least) entry->worst = ours;
    entry->least = MIN(entry->least, ratio.middle);
    entry->most = MAX(entry->most, ratio.middle);
    return true;
}

GPtrArray *speedups_find(const results *run)
{
    g_autoptr(GHashTable) by_title =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) counted = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) main_maps = results_main_maps(run, "", nullptr);
    tally found = {run, g_ptr_array_new_with_free_func(speedup_free), by_title, main_maps};
    if (fact_flag(run->facts, "emulated")) return found.speedups;

    for (const contest *rule = contests; rule < contests + G_N_ELEMENTS(contests); rule++)
        for (guint i = 0; i < run->timed->len; i++)
            if (hold_contest(&found, rule, run->timed->pdata[i]) && !rule->variant &&
                !rule->rival_job)
                g_hash_table_add(counted, run->timed->pdata[i]);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *rival = run->timed->pdata[i];
        if (!g_hash_table_contains(counted, rival))
            hold_contest(&found, &(contest){.suite = rival->suite, .job = rival->job}, rival);
    }
    return found.speedups;
}

void speedups_print(const results *run, FILE *stream)
{
    g_autoptr(GPtrArray) speedups = speedups_find(run);
    if (speedups->len == 0) return;
    fprintf(stream, "%-28s %-14s %8s  %-14s %5s %7s\n", "Ours", "Rival", "Speed-up", "Least, most",
            "Cases", "Target");
    for (guint i = 0; i < speedups->len; i++) {
        const speedup *entry = speedups->pdata[i];
        double mean = spread_mean_get(&entry->mean).middle;
        fprintf(stream, "%-28s %-14s %8s  %6s, %-6s %5.0f", entry->ours, entry->rival,
                units_ratio(mean).text, units_ratio(entry->least).text,
                units_ratio(entry->most).text, entry->mean.weight);
        if (entry->target > 0)
            fprintf(stream, " %6gx  %s", entry->target, mean >= entry->target ? "met" : "missed");
        fputc('\n', stream);
    }
}
