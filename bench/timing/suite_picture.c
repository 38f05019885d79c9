/* fog/render and fog/frame: the picture alone, and the whole way from units to pixels. */
#include "cli/arguments.h"
#include "peers/libtcod.h"
#include "results/results.h"
#include "timing/game_steps.h"

constexpr int TICKS = 200;
constexpr int CUSTOM_TICKS = 500;
constexpr int USUAL_ZOOM = 32;

static struct {
    char *units, *teams, *sight, *moving, *cones, *doors, *upsample, *zoom;
} asked;

static const GOptionEntry options[] = {
    {"units", 0, 0, G_OPTION_ARG_STRING, &asked.units,
     "Time fog/frame on a scene of your own, with so many units (2000)", "N"},
    {"teams", 0, 0, G_OPTION_ARG_STRING, &asked.teams, "Teams in that scene (4)", "N"},
    {"sight", 0, 0, G_OPTION_ARG_STRING, &asked.sight,
     "Its units' radius, or the least and the greatest (8,24)", "R[,R]"},
    {"moving", 0, 0, G_OPTION_ARG_STRING, &asked.moving,
     "The share of its units that step each tick, 0 to 1 (1)", "SHARE"},
    {"cones", 0, 0, G_OPTION_ARG_STRING, &asked.cones,
     "The share that see a quarter turn ahead (0)", "SHARE"},
    {"doors", 0, 0, G_OPTION_ARG_STRING, &asked.doors,
     "Its doors, each of which opens or shuts every 30 ticks (0)", "N"},
    {"upsample", 0, 0, G_OPTION_ARG_STRING, &asked.upsample,
     "Pixels a cell in its fog image, 1 to 4 (4)", "N"},
    {"zoom", 0, 0, G_OPTION_ARG_STRING, &asked.zoom,
     "Draw it on a 1920x1080 screen, at so many pixels a cell", "N"},
    {0},
};

typedef struct planner {
    timing_plan *plan;
    size_t ticks;
    game_case data;
} planner;

static timing_case case_of(const planner *with, const char *job, const char *workload)
{
    return (timing_case){.suite = "fog",
                         .job = job,
                         .workload = workload,
                         .steps = g_str_has_prefix(job, "frame") ? &game_frame_steps
                                                                 : &game_render_steps,
                         .data = &with->data,
                         .data_size = sizeof with->data,
                         .inputs = with->data.game.patrol ? GAME_LAP_FRAMES : 1,
                         .ticks = with->ticks};
}

static void add_peers(planner with, const char *job, const char *workload)
{
    if (!GAME_HAS_PEERS) return;
    timing_case added = case_of(&with, job, workload);
    with.data.game.peer_render = true;
    with.data.game.peer_update = added.steps == &game_frame_steps;
    added.peer = "peers";
    added.ticks = 0;
    timing_add(with.plan, &added);
}

static void add_render(planner with, const char *workload)
{
    with.data.standard = FOVKIT_VARIANT_REFERENCE;
    with.ticks = 0;
    timing_case added = case_of(&with, "render", workload);
    timing_add_threads(with.plan, &added);
    timing_case slow = added;
    slow.variant = FOVKIT_VARIANT_REFERENCE;
    slow.inputs = 1;
    timing_add(with.plan, &slow);
    timing_add_variants(with.plan, &added, FOVKIT_ROUTINE_FOG_RENDER);
    add_peers(with, "render", workload);
}

static void add_auto(planner with, const char *job, const char *workload)
{
    timing_case added = case_of(&with, job, workload);
    timing_add(with.plan, &added);
}

static void add_render_forms(planner with, const char *workload)
{
    with.ticks = 0;
    planner form = with;
    form.data.game.zoom = USUAL_ZOOM;
    add_auto(form, "render+zoom", workload);
    add_peers(form, "render+zoom", workload);
    form = with;
    form.data.game.output = GAME_GRAY_TEXTURE;
    add_auto(form, "render+texture", workload);
    form.data.game.output = GAME_RGBA_TEXTURE;
    add_auto(form, "render+rgba-texture", workload);
    form = with;
    form.data.game.scene.algorithm = FOVKIT_ALGORITHM_MESH;
    form.data.game.scene.polygons = true;
    add_auto(form, "render+polygons", workload);
}

static void add_frame(planner with, const char *workload)
{
    timing_case added = case_of(&with, "frame", workload);
    timing_add_threads(with.plan, &added);
    add_peers(with, "frame", workload);
}

/* Plain `frame` is the default algorithm, and the others are forms of it. */
static void add_frame_forms(planner with, const char *workload, bool threaded)
{
    fovkit_algorithm plain = with.data.game.scene.algorithm;
    for (fovkit_algorithm each = 0; each < FOVKIT_ALGORITHM_COUNT; each++) {
        if (each == plain) continue;
        g_autofree char *job =
            g_strconcat("frame+", fovkit_algorithm_describe(each)->name, nullptr);
        with.data.game.scene.algorithm = each;
        timing_case added = case_of(&with, job, workload);
        (threaded ? timing_add_threads : timing_add)(with.plan, &added);
#if GAME_HAS_PEERS
        if (libtcod_rival(each)) add_peers(with, job, workload);
#endif
    }
}

static const kit_map *keep_map(timing_plan *plan, const char *name, GError **error)
{
    kit_map *map = map_generate(name, 0, error);
    return map ? timing_keep(plan, map, (GDestroyNotify)map_free) : nullptr;
}

static bool plan_standard(planner with, bool frames, GError **error)
{
    planner battle = with;
    with.data.game.map = keep_map(with.plan, "caves-256", error);
    if (!with.data.game.map) return false;
    fog_scene_def *scene = &with.data.game.scene;
    with.data.game.patrol = true;
    scene->teams = 1;
    scene->least_radius = scene->most_radius = 16;
    scene->units = 8;
    add_render(with, "units8");
    if (frames) add_frame(with, "units8");
    scene->units = 64;
    add_render(with, "units64");
    planner noise = with;
    noise.data.game.noise = true;
    noise.data.game.patrol = false;
    add_render(noise, "noise");
    add_render_forms(with, "units64");
    if (!frames) return true;

    add_frame(with, "units64");
    add_frame_forms(with, "units64", false);
    battle.data.game.map = keep_map(with.plan, "caves-512", error);
    battle.data.game.zoom = USUAL_ZOOM;
    battle.ticks /= 2;
    if (battle.data.game.map) add_frame(battle, "all-moving");
    return battle.data.game.map != nullptr;
}

static bool read_sight(fog_scene_def *scene, GError **error)
{
    if (!asked.sight) return true;
    g_autoptr(GArray) radii = cli_integers("--sight", asked.sight, 1, FOVKIT_MAX_SIDE, error);
    if (!radii) return false;
    if (radii->len > 2) return kit_bad_input(error, "--sight takes one radius or two");
    int32_t first = g_array_index(radii, int32_t, 0);
    int32_t last = g_array_index(radii, int32_t, radii->len - 1);
    scene->least_radius = MIN(first, last);
    scene->most_radius = MAX(first, last);
    return true;
}

static bool read_options(game_def *game, GError **error)
{
    fog_scene_def *scene = &game->scene;
    return cli_optional_integer("--units", asked.units, 1, FOG_SCENE_MAX_UNITS, &scene->units,
                                error) &&
           cli_optional_integer("--teams", asked.teams, 1, FOVKIT_MAX_TEAMS, &scene->teams,
                                error) &&
           read_sight(scene, error) &&
           cli_optional_reals("--moving", asked.moving, 1, 1, &scene->moving, error) &&
           cli_optional_reals("--cones", asked.cones, 1, 1, &scene->cones, error) &&
           cli_optional_integer("--doors", asked.doors, 0, FOG_SCENE_MAX_UNITS, &scene->doors,
                                error) &&
           cli_optional_integer("--upsample", asked.upsample, 1, FOVKIT_MAX_UPSAMPLE,
                                &game->upsample, error) &&
           cli_optional_integer("--zoom", asked.zoom, 1, 1024, &game->zoom, error);
}

static bool add_custom(planner with, const kit_map *map, GError **error)
{
    if (MAX(map->width, map->height) * with.data.game.upsample > FOVKIT_MAX_SIDE)
        return kit_bad_input(error, "%s: its fog would be over %d pixels a side; lower --upsample",
                             map->name, FOVKIT_MAX_SIDE);
    g_autofree char *workload = g_strconcat(RESULTS_CUSTOM_SCENE, map->name, nullptr);
    with.data.game.map = map;
    add_frame(with, workload);
    add_frame_forms(with, workload, true);
    return true;
}

static bool plan_custom(planner with, const timing_request *request, GError **error)
{
    if (!read_options(&with.data.game, error)) return false;
    with.ticks = request->quick ? TICKS : CUSTOM_TICKS;
    for (guint i = 0; i < request->maps->len; i++)
        if (!add_custom(with, request->maps->pdata[i], error)) return false;
    if (request->maps->len > 0) return true;
    const kit_map *map = keep_map(with.plan, "caves-512", error);
    return map && add_custom(with, map, error);
}

static bool is_custom()
{
    for (const GOptionEntry *entry = options; entry->long_name; entry++)
        if (*(char **)entry->arg_data) return true;
    return false;
}

static bool plan(timing_plan *cases, const timing_request *request, GError **error)
{
    GHashTable *checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    /* The reference renderer is slow, so it vouches for `portable`, which does for the rest. */
    planner with = {cases,
                    request->quick ? TICKS / 2 : TICKS,
                    {{.scene = fog_scene_def_default(), .upsample = 4},
                     FOVKIT_VARIANT_PORTABLE,
                     timing_keep(cases, checksums, (GDestroyNotify)g_hash_table_unref)}};
    return plan_standard(with, !is_custom(), error) &&
           (!is_custom() || plan_custom(with, request, error));
}

const timing_suite picture_suite = {"picture", options, plan};
