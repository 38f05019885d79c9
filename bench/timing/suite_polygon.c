/* The `polygon` suite: `mesh` at unlimited range, beside CGAL. */
#include <string.h>

#include "base/cleanup.h"
#include "check/cells.h"
#include "timing/polygons.h"

constexpr int USUAL_SIZE = 256;
constexpr int CHECKED_VIEWERS = 16;

typedef struct polygon_state {
    fovkit_context *context;
    const timing_site *site;
    fovkit_view *view;
    fovkit_view_def def;
} polygon_state;

static fovkit_view_def polygon_def()
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.output = FOVKIT_OUTPUT_POLYGON;
    return def;
}

bool polygons_check(timing_trial *trial, polygon_judge *judge, GError **error)
{
    const timing_site *site = ((const polygon_job *)trial->of->data)->site;
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = FOVKIT_VARIANT_REFERENCE;
    g_autoptr(fovkit_context) context = nullptr;
    g_autoptr(fovkit_view) view = nullptr;
    if (!kit_ok(fovkit_context_create(&settings, &context), error) ||
        !kit_ok(fovkit_view_create(context, &view), error))
        return false;
    fovkit_view_def def = polygon_def();
    for (size_t i = 0; i < CHECKED_VIEWERS; i++) {
        fovkit_polygon reference;
        def.origin = site->viewers[i];
        if (!kit_ok(fovkit_view_compute(context, site->grid, &def, view), error) ||
            !kit_ok(fovkit_view_polygon(view, &reference), error))
            return false;
        if (judge(trial->state, i, reference)) continue;
        kit_failed(error, "the polygon is not the reference's");
        return check_blame_viewer(def.origin, def.radius, error);
    }
    return true;
}

static bool set_up(timing_trial *trial, GError **error)
{
    const polygon_job *job = trial->of->data;
    polygon_state *state = trial->state;
    *state = (polygon_state){trial->context, job->site, .def = polygon_def()};
    return timing_site_open(job->site, trial, error) &&
           kit_ok(fovkit_view_create(state->context, &state->view), error);
}

/* A failure leaves the view without a polygon, which the check notices. */
static void look(void *pointer, size_t viewer)
{
    polygon_state *state = pointer;
    state->def.origin = state->site->viewers[viewer];
    fovkit_view_compute(state->context, state->site->grid, &state->def, state->view);
}

static bool has_same_vertices(void *state, size_t viewer, fovkit_polygon reference)
{
    fovkit_polygon polygon;
    look(state, viewer);
    return fovkit_view_polygon(((polygon_state *)state)->view, &polygon) == FOVKIT_OK &&
           polygon.count == reference.count &&
           memcmp((const void *)polygon.vertices, (const void *)reference.vertices,
                  polygon.count * sizeof *polygon.vertices) == 0;
}

static bool check(timing_trial *trial, GError **error)
{
    return polygons_check(trial, has_same_vertices, error);
}

static void tear_down(timing_trial *trial)
{
    polygon_state *state = trial->state;
    if (state->site)
        timing_count(trial, "memory_bytes",
                     (double)(timing_allocated(trial) + state->site->grid_bytes));
    fovkit_view_destroy(state->view);
}

static const timing_steps steps = {sizeof(polygon_state), set_up, check, nullptr, look, tear_down};

static void add_site(timing_plan *plan, timing_site *site, [[maybe_unused]] bool with_peer)
{
    g_autofree char *workload = g_strconcat(site->name, "/rinf", nullptr);
    polygon_job job = {site};
    timing_case added = {"fov",
                         "mesh+polygon",
                         workload,
                         .steps = &steps,
                         .data = &job,
                         .data_size = sizeof job,
                         .inputs = TIMING_VIEWERS};
    timing_add(plan, &added);
#ifdef KIT_HAVE_CGAL
    added.peer = "cgal";
    added.steps = &cgal_steps;
    if (with_peer) timing_add(plan, &added);
#endif
}

/* CGAL needs nearly 2 KB a segment, so it is left out of maps that could take it far past a
 * gigabyte. A map has about two segments for each change between wall and floor along its rows. */
static bool suits_peer(const kit_map *map)
{
    size_t changes = 0;
    for (size_t i = 1; i < map_cells(map); i++)
        changes += map->walls[i] != map->walls[i - 1];
    return changes <= 400000;
}

static void add_generated(timing_plan *plan, int32_t size)
{
    for (const map_generator *kind = map_generators; kind->name; kind++) {
        g_autofree char *name = g_strdup_printf("%s-%d", kind->name, size);
        add_site(plan, timing_site_get(plan, name, nullptr), size <= 1024);
    }
}

static bool plan_polygons(timing_plan *plan, const timing_request *request, GError **)
{
    if (request->radii) return true;
    for (guint i = 0; i < request->maps->len; i++) {
        const kit_map *map = request->maps->pdata[i];
        add_site(plan, timing_site_get(plan, map->name, map), suits_peer(map));
    }
    if (request->maps->len) return true;
    for (guint i = 0; request->sizes && i < request->sizes->len; i++)
        add_generated(plan, g_array_index(request->sizes, int32_t, i));
    if (!request->sizes) add_generated(plan, USUAL_SIZE);
    return true;
}

const timing_suite polygon_suite = {"polygon", nullptr, plan_polygons};
