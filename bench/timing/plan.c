#include "timing/plan.h"

#include <math.h>
#include <stdlib.h>

typedef struct kept_item {
    void *item;
    GDestroyNotify destroy;
} kept_item;

static void entry_free(void *pointer)
{
    timing_entry *entry = pointer;
    g_array_unref(entry->times);
    json_decref(entry->counters);
    g_free(entry->failure);
    g_free(entry);
}

timing_plan *timing_plan_new(const char *filter, GArray *threads, uint32_t seed, GError **error)
{
    GRegex *regex = g_regex_new(filter ? filter : "", 0, 0, error);
    if (!regex) {
        g_prefix_error(error, "--filter: ");
        return nullptr;
    }
    timing_plan *plan = g_new(timing_plan, 1);
    *plan = (timing_plan){
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .maps = json_object(),
        .filter = regex,
        .threads = g_array_ref(threads),
        .names = g_hash_table_new(g_str_hash, g_str_equal),
        .groups_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .sites = g_hash_table_new(g_str_hash, g_str_equal),
        .seed = seed,
        .strings = g_string_chunk_new(4096),
        .kept = g_array_new(false, false, sizeof(kept_item)),
    };
    return plan;
}

void timing_plan_free(timing_plan *plan)
{
    /* Last first, since a later item may refer to an earlier one. */
    for (guint i = plan->kept->len; i-- > 0;) {
        const kept_item *kept = &g_array_index(plan->kept, kept_item, i);
        kept->destroy(kept->item);
    }
    g_array_unref(plan->kept);
    g_string_chunk_free(plan->strings);
    g_hash_table_unref(plan->groups_by_name);
    g_hash_table_unref(plan->names);
    g_hash_table_unref(plan->sites);
    g_array_unref(plan->threads);
    g_regex_unref(plan->filter);
    json_decref(plan->maps);
    g_ptr_array_unref(plan->groups);
    g_ptr_array_unref(plan->entries);
    g_free(plan);
}

void *timing_keep(timing_plan *plan, void *shared, GDestroyNotify destroy)
{
    kept_item kept = {shared, destroy};
    g_array_append_val(plan->kept, kept);
    return shared;
}

static char *keep_string(timing_plan *plan, const char *text)
{
    return text ? g_string_chunk_insert_const(plan->strings, text) : nullptr;
}

static char *name_of(const timing_case *of)
{
    const char *ours = of->plugin ? "plugin" : fovkit_variant_name(of->variant);
    GString *name = g_string_new(nullptr);
    g_string_printf(name, "%s/%s/%s/%s", of->suite, of->job, of->peer ? of->peer : ours,
                    of->workload);
    if (of->threads > 1) g_string_append_printf(name, "/threads:%d", of->threads);
    return g_string_free(name, false);
}

static timing_case copy_case(timing_plan *plan, const timing_case *added)
{
    g_autofree char *group = g_strjoin("/", added->suite, added->job, added->workload, nullptr);
    timing_case copy = *added;
    copy.suite = keep_string(plan, added->suite);
    copy.job = keep_string(plan, added->job);
    copy.workload = keep_string(plan, added->workload);
    copy.peer = keep_string(plan, added->peer);
    copy.group = keep_string(plan, added->group ? added->group : group);
    copy.threads = MAX(added->threads, 1);
    copy.inputs = MAX(added->inputs, 1);
    copy.items = MAX(added->items, 1);
    copy.ahead = MAX(added->ahead, 1);
    if (added->data_size)
        copy.data = timing_keep(plan, g_memdup2(added->data, added->data_size), g_free);
    return copy;
}

static GPtrArray *group_named(timing_plan *plan, const char *name)
{
    GPtrArray *group = g_hash_table_lookup(plan->groups_by_name, name);
    if (group) return group;
    group = g_ptr_array_new();
    g_ptr_array_add(plan->groups, group);
    g_hash_table_insert(plan->groups_by_name, keep_string(plan, name), group);
    return group;
}

void timing_add(timing_plan *plan, const timing_case *added)
{
    g_autofree char *name = name_of(added);
    if (!g_regex_match(plan->filter, name, 0, nullptr) || g_hash_table_contains(plan->names, name))
        return;
    g_hash_table_add(plan->names, keep_string(plan, name));

    timing_entry *entry = g_new(timing_entry, 1);
    *entry = (timing_entry){
        .of = copy_case(plan, added),
        .name = keep_string(plan, name),
        .times = g_array_new(false, false, sizeof(shim_time)),
        .counters = json_object(),
    };
    g_ptr_array_add(plan->entries, entry);
    g_ptr_array_add(group_named(plan, entry->of.group), entry);
}

void timing_add_variants(timing_plan *plan, const timing_case *added, fovkit_routine routine)
{
    timing_case each = *added;
    for (each.variant = 0; each.variant < FOVKIT_VARIANT_COUNT; each.variant++)
        if (fovkit_routine_has_variant(routine, each.variant)) timing_add(plan, &each);
}

void timing_add_threads(timing_plan *plan, const timing_case *added)
{
    timing_case each = *added;
    each.threads = 1;
    timing_add(plan, &each);
    for (guint i = 0; i < plan->threads->len; i++) {
        each.threads = g_array_index(plan->threads, int32_t, i);
        timing_add(plan, &each);
    }
}

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double timing_quantile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare_reals);
    double rank = share * (double)(count - 1), below = floor(rank);
    double low = values[(size_t)below], high = values[(size_t)ceil(rank)];
    return low + (high - low) * (rank - below);
}
