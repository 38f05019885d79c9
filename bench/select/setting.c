#include "select/setting.h"

constexpr int SAMPLED_VIEWERS = 256;
/* Generated maps are alike at every size, so a modest one stands for a huge one. */
constexpr int USUAL_SIDE = 512;
constexpr int LARGEST_SAMPLE_SIDE = 1024;

setting setting_of(const results *run, const benchmark *view)
{
    const json_t *map = results_map(run, view->map);
    return (setting){
        .map = view->map,
        .radius = view->radius,
        .width = MAX(fact_number(map, "width"), 1),
        .height = MAX(fact_number(map, "height"), 1),
        .sight = {benchmark_counter(view, "sight_cells", 0),
                  benchmark_counter(view, "sight_walls", 0),
                  benchmark_counter(view, "sight_spans", 0),
                  benchmark_counter(view, "sight_extent", 0)},
    };
}

double setting_reach(const setting *of)
{
    return MIN(of->radius, MAX(of->width, of->height));
}

/* One setting for each radius at which the map was timed. A nullptr map stands for any. */
static GArray *timed_settings(const results *run, const char *form, const char *map)
{
    GArray *settings = g_array_new(false, false, sizeof(setting));
    g_autoptr(GHashTable) radii = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!benchmark_is_view(view, form) || (map && !g_str_equal(view->map, map)) ||
            !g_hash_table_add(radii, GINT_TO_POINTER(view->radius)))
            continue;
        setting timed = setting_of(run, view);
        g_array_append_val(settings, timed);
    }
    return settings;
}

static double reach_gap(const setting *from, const setting *to)
{
    return log((setting_reach(to) + 1) / (setting_reach(from) + 1));
}

static int nearer_in_reach(gconstpointer first, gconstpointer second, gpointer wanted)
{
    double a = fabs(reach_gap(first, wanted)), b = fabs(reach_gap(second, wanted));
    return (a > b) - (a < b);
}

/* Follows the power law through two timed radii, or a usual one if there is no second. */
static double follow(double near, double far, double step, double gap, double usual_power)
{
    double power = step != 0 && near > 0 && far > 0 ? log(far / near) / step : usual_power;
    return near * exp(CLAMP(power, 0, 2) * gap);
}

/* The map itself may be gone, so its sight at a new radius comes from the radii that were timed. */
static setting at_radius(GArray *timed, int32_t radius)
{
    setting wanted = g_array_index(timed, setting, 0);
    wanted.radius = radius;
    g_array_sort_with_data(timed, nearer_in_reach, &wanted);
    const setting *near = &g_array_index(timed, setting, 0), *far = near + (timed->len > 1);
    double step = reach_gap(near, far), gap = reach_gap(near, &wanted);
    wanted.sight = (sight){follow(near->sight.cells, far->sight.cells, step, gap, 1.5),
                           follow(near->sight.walls, far->sight.walls, step, gap, 1),
                           follow(near->sight.spans, far->sight.spans, step, gap, 1),
                           follow(near->sight.extent, far->sight.extent, step, gap, 0.8)};
    return wanted;
}

static void add_timed_map(const results *run, const char *form, const char *map, int32_t radius,
                          GArray *settings)
{
    g_autoptr(GArray) timed = timed_settings(run, form, map);
    if (radius == SELECT_EVERY_RADIUS) {
        g_array_append_vals(settings, timed->data, timed->len);
        return;
    }
    setting wanted = at_radius(timed, radius);
    g_array_append_val(settings, wanted);
}

/* The results' own copy of the map's name, if it is the same map and not only the same name. */
static const char *timed_name(const results *run, const kit_map *map)
{
    const json_t *facts = results_map(run, map->name);
    double share = (double)map_wall_count(map) / (double)map_cells(map);
    bool same = fact_number(facts, "width") == map->width &&
                fact_number(facts, "height") == map->height &&
                fabs(fact_number(facts, "wall_share") - share) < 1e-4;
    return same ? g_string_chunk_insert_const(run->strings, map->name) : nullptr;
}

static bool add_real_map(const results *run, const char *form, const kit_map *map, int32_t radius,
                         GArray *settings, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(nullptr, &context), error)) return false;
    g_autoptr(fovkit_grid) grid = map_grid(map, context, error);
    g_autofree fovkit_point *viewers = grid ? map_viewers(map, 1, SAMPLED_VIEWERS, error) : nullptr;
    if (!viewers) return false;

    g_autoptr(GArray) timed = timed_settings(run, form, nullptr);
    bool every = radius == SELECT_EVERY_RADIUS;
    for (guint i = 0; i < (every ? timed->len : 1); i++) {
        setting made = {timed_name(run, map),
                        every ? g_array_index(timed, setting, i).radius : radius,
                        map->width,
                        map->height,
                        {.cells = 0}};
        if (!sight_measure(grid, viewers, SAMPLED_VIEWERS, made.radius, &made.sight, error))
            return false;
        g_array_append_val(settings, made);
    }
    return true;
}

static GPtrArray *matching_maps(const results *run, const char *form, const select_request *request)
{
    g_autoptr(GHashTable) matching = g_hash_table_new(g_str_hash, g_str_equal);
    const char *name;
    json_t *facts;
    json_object_foreach (json_object_get(run->facts, "maps"), name, facts) {
        if (request->map && !g_str_equal(name, request->map)) continue;
        if (request->kind &&
            (!g_str_equal(fact_text(facts, "kind"), request->kind) || *fact_text(facts, "sweep")))
            continue;
        if (request->size && fact_number(facts, "width") != request->size) continue;
        g_hash_table_add(matching, (char *)name);
    }
    GPtrArray *maps = results_main_maps(run, form, matching);
    if (maps->len > 0 || request->map || request->kind) return maps;
    g_ptr_array_unref(maps);
    return results_main_maps(run, form, nullptr);
}

static kit_map *requested_map(const select_request *request, GError **error)
{
    if (request->map) return map_load(request->map, request->map_options, error);
    int32_t side = request->size ? request->size : USUAL_SIDE;
    g_autofree char *name = g_strdup_printf(
        "%s-%d", request->kind, CLAMP(side, MAP_GENERATED_MIN_SIDE, LARGEST_SAMPLE_SIDE));
    return map_load(name, request->map_options, error);
}

GArray *settings_for(const results *run, const select_request *request, const char *form,
                     GError **error)
{
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(setting));
    g_autoptr(GPtrArray) timed = matching_maps(run, form, request);
    if (timed->len == 0 || (request->map && g_file_test(request->map, G_FILE_TEST_IS_REGULAR))) {
        g_autoptr(kit_map) map = requested_map(request, error);
        if (!map || !add_real_map(run, form, map, request->radius, settings, error)) return nullptr;
    } else {
        for (guint i = 0; i < timed->len; i++)
            add_timed_map(run, form, timed->pdata[i], request->radius, settings);
    }
    for (guint i = 0; request->size && i < settings->len; i++) {
        setting *resized = &g_array_index(settings, setting, i);
        if (resized->width == request->size) continue;
        resized->map = nullptr;
        resized->width = resized->height = request->size;
    }
    return g_steal_pointer(&settings);
}
