/* The `grid` suite: loading a grid from bytes. */
#include "check/cells.h"
#include "timing/site.h"

typedef struct load_state {
    const kit_map *map;
    fovkit_grid *grid;
} load_state;

static bool set_up(timing_trial *trial, GError **error)
{
    timing_site *site = *(timing_site *const *)trial->of->data;
    load_state *state = trial->state;
    if (!timing_site_open(site, trial, error)) return false;
    state->map = site->map;
    timing_count(trial, "bytes", (double)(map_cells(site->map) + site->grid_bytes));
    timing_count(trial, "grid_bytes", (double)site->grid_bytes);
    return kit_ok(
        fovkit_grid_create(trial->context, site->map->width, site->map->height, &state->grid),
        error);
}

static void run(void *pointer, size_t)
{
    const load_state *state = pointer;
    fovkit_grid_load(state->grid, state->map->walls, state->map->width);
}

static bool check(timing_trial *trial, GError **error)
{
    const load_state *state = trial->state;
    run(trial->state, 0);
    fovkit_rect whole = {0, 0, state->map->width, state->map->height};
    CHECK_EACH_CELL (cell, whole)
        if (fovkit_grid_is_wall(state->grid, cell.x, cell.y) != map_row(state->map, cell.y)[cell.x])
            return kit_failed(error, "cell %d,%d is not as on the map", cell.x, cell.y);
    return true;
}

static void tear_down(timing_trial *trial)
{
    fovkit_grid_destroy(((load_state *)trial->state)->grid);
}

static void add_site(timing_plan *plan, timing_site *site)
{
    static const timing_steps steps = {sizeof(load_state), set_up, check, nullptr, run, tear_down};
    timing_case load = {"grid",          "load",        site->name,
                        .steps = &steps, .data = &site, .data_size = sizeof(timing_site *)};
    timing_add_variants(plan, &load, FOVKIT_ROUTINE_VIEW);
}

static bool plan_loads(timing_plan *plan, const timing_request *request, GError **)
{
    for (guint i = 0; i < request->maps->len; i++) {
        const kit_map *map = request->maps->pdata[i];
        add_site(plan, timing_site_get(plan, map->name, map));
    }
    if (!request->maps->len && !request->sizes)
        add_site(plan, timing_site_get(plan, "caves-1024", nullptr));
    for (guint i = 0; request->sizes && i < request->sizes->len; i++) {
        g_autofree char *name =
            g_strdup_printf("caves-%d", g_array_index(request->sizes, int32_t, i));
        add_site(plan, timing_site_get(plan, name, nullptr));
    }
    return true;
}

const timing_suite grid_suite = {"grid", nullptr, plan_loads};
