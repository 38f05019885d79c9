#include "timing/site.h"

#include <string.h>

#include "base/cleanup.h"
#include "timing/plan.h"

static void site_free(void *pointer)
{
    timing_site *site = pointer;
    g_free(site->viewers);
    fovkit_grid_destroy(site->grid);
    if (site->generated) map_free(site->generated);
    g_free(site);
}

timing_site *timing_site_get(timing_plan *plan, const char *name, const kit_map *map)
{
    timing_site *site = g_hash_table_lookup(plan->sites, name);
    if (site) return site;
    char *kept_name = g_string_chunk_insert(plan->strings, name);
    site = timing_keep(plan, g_new(timing_site, 1), site_free);
    *site = (timing_site){
        .name = kept_name, .series = kept_name, .map = map, .plan = plan, .sight_radius = -1};
    g_hash_table_insert(plan->sites, kept_name, site);
    return site;
}

static json_t *describe(const timing_site *site)
{
    const kit_map *map = site->map;
    bool generated = g_str_equal(map->format, "generated");
    g_autofree char *kind =
        generated ? g_strndup(map->name, strcspn(map->name, "-0123456789")) : g_strdup("file");
    return json_pack("{ss si si sf ss?}", "kind", kind, "width", map->width, "height", map->height,
                     "wall_share", (double)map_wall_count(map) / (double)map_cells(map), "sweep",
                     site->in_density_sweep ? "density" : nullptr);
}

/* The shared grid outlives every trial, so it cannot come from a trial's counting allocator. */
static bool weigh_grid(timing_site *site, timing_trial *trial, GError **error)
{
    size_t before = timing_allocated(trial);
    g_autoptr(fovkit_grid) grid = map_grid(site->map, trial->context, error);
    site->grid_bytes = timing_allocated(trial) - before;
    return grid != nullptr;
}

bool timing_site_open(timing_site *site, timing_trial *trial, GError **error)
{
    if (site->grid) return true;
    if (!site->map) site->map = site->generated = map_generate(site->name, site->plan->seed, error);
    if (!site->map) return false;
    site->viewers = map_viewers(site->map, site->plan->seed, TIMING_VIEWERS, error);
    g_autoptr(fovkit_context) context = nullptr;
    if (!site->viewers || !weigh_grid(site, trial, error) ||
        !kit_ok(fovkit_context_create(nullptr, &context), error))
        return false;
    json_object_set_new(site->plan->maps, site->name, describe(site));
    site->grid = map_grid(site->map, context, error);
    return site->grid != nullptr;
}

bool timing_site_count(timing_site *site, timing_trial *trial, int32_t radius, GError **error)
{
    if (site->sight_radius != radius &&
        !sight_measure(site->grid, site->viewers, TIMING_VIEWERS, radius, &site->sight, error))
        return false;
    site->sight_radius = radius;
    timing_count(trial, "grid_bytes", (double)site->grid_bytes);
    timing_count(trial, "sight_cells", site->sight.cells);
    timing_count(trial, "sight_walls", site->sight.walls);
    timing_count(trial, "sight_spans", site->sight.spans);
    timing_count(trial, "sight_extent", site->sight.extent);
    return true;
}
