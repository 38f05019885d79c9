/* The `fog/update` benchmarks: one tick of a scene, from moving its units to knowing who sees what.
 */
#include "base/cleanup.h"
#include "timing/case.h"
#include "timing/scene.h"

#ifdef KIT_HAVE_LIBTCOD
#include "peers/libtcod_fog.h"
#endif

#define DEFAULT_MAP "caves-512"

constexpr int CHECKED_TICKS = 2;
constexpr int TIMED_TICKS = 200;
constexpr int QUICK_TIMED_TICKS = 50;

/* The state of the first of a scene's cases to agree with the reference's views. */
typedef struct sound_state {
    bool known;
    uint64_t hash;
} sound_state;

typedef struct update_case {
    const kit_map *map; /* nullptr for the default */
    double moving;
    sound_state *sound;
} update_case;

typedef struct update_state {
    fog_scene *scene;
    fovkit_context *context;
    fovkit_fog *fog;
    struct libtcod_fog *peer;
} update_state;

static bool set_up_scene(timing_trial *trial, GError **error)
{
    const update_case *data = trial->of->data;
    update_state *state = trial->state;
    fog_scene_def def = fog_scene_def_default();
    def.moving = data->moving;
    g_autoptr(kit_map) generated = data->map ? nullptr : map_generate(DEFAULT_MAP, def.seed, error);
    const kit_map *map = data->map ? data->map : generated;
    state->scene = map ? fog_scene_new(map, &def, error) : nullptr;
    if (!state->scene) return false;
    state->context = trial->context;
    timing_count(trial, "units", def.units);
    timing_count(trial, "moving", def.moving);
    timing_count(trial, "width", map->width);
    timing_count(trial, "height", map->height);
    return true;
}

static void prepare(void *state, size_t)
{
    fog_scene_step(((update_state *)state)->scene);
}

static bool set_up(timing_trial *trial, GError **error)
{
    update_state *state = trial->state;
    if (!set_up_scene(trial, error)) return false;
    state->fog = fog_scene_fog(state->scene, state->context, error);
    return state->fog != nullptr;
}

static void run(void *pointer, size_t)
{
    const update_state *state = pointer;
    fog_scene_apply(state->scene, state->context, state->fog);
}

static bool check(timing_trial *trial, GError **error)
{
    const update_state *state = trial->state;
    sound_state *sound = ((const update_case *)trial->of->data)->sound;
    if (!sound->known) {
        sound->known =
            fog_scene_check(state->scene, state->context, state->fog, CHECKED_TICKS, error);
        sound->hash = fovkit_fog_hash(state->fog);
        return sound->known;
    }
    for (int tick = 0; tick < CHECKED_TICKS; tick++) {
        fog_scene_step(state->scene);
        if (!kit_ok(fog_scene_apply(state->scene, state->context, state->fog), error)) return false;
    }
    return fovkit_fog_hash(state->fog) == sound->hash ||
           kit_failed(error, "its state after %d ticks is not the reference's", CHECKED_TICKS);
}

static void tear_down(timing_trial *trial)
{
    update_state *state = trial->state;
    fovkit_fog_destroy(state->fog);
    fog_scene_free(state->scene);
}

#ifdef KIT_HAVE_LIBTCOD
static bool set_up_peer(timing_trial *trial, GError **error)
{
    update_state *state = trial->state;
    if (!set_up_scene(trial, error)) return false;
    state->peer = libtcod_fog_new(state->scene);
    return true;
}

static void run_peer(void *state, size_t)
{
    libtcod_fog_update(((update_state *)state)->peer);
}

static bool check_peer(timing_trial *trial, GError **error)
{
    update_state *state = trial->state;
    fog_scene *scene = state->scene;
    fog_scene_step(scene);
    libtcod_fog_update(state->peer);
    size_t cells = (size_t)scene->width * scene->height, ours = 0, differing = 0;
    g_autoptr(GByteArray) seen = g_byte_array_set_size(g_byte_array_new(), (guint)cells);
    for (int32_t team = 0; team < scene->def.teams; team++) {
        if (!fog_scene_look(scene, state->context, team, seen->data, error)) return false;
        const uint16_t *counts = libtcod_fog_counts(state->peer, team);
        for (size_t cell = 0; cell < cells; cell++) {
            ours += seen->data[cell];
            differing += seen->data[cell] != (counts[cell] > 0);
        }
    }
    timing_count(trial, "difference", (double)differing / (double)ours);
    return differing == 0 || kit_failed(error, "%zu cells differ", differing);
}

static void tear_down_peer(timing_trial *trial)
{
    libtcod_fog_free(((update_state *)trial->state)->peer);
    tear_down(trial);
}
#endif

static void add_scene(timing_plan *plan, const timing_request *request, const kit_map *map,
                      const char *name, double moving)
{
    static const timing_steps steps = {
        sizeof(update_state), set_up, check, prepare, run, tear_down};
    g_autofree char *workload = map ? g_strconcat(map->name, "-", name, nullptr) : g_strdup(name);
    update_case data = {map, moving, timing_keep(plan, g_new0(sound_state, 1), g_free)};
    timing_case update = {"fog",           "update",      workload,
                          .steps = &steps, .data = &data, .data_size = sizeof data};
    timing_case plain = update;
    update.ticks = request->quick ? QUICK_TIMED_TICKS : TIMED_TICKS;
    timing_add_threads(plan, &update);
    timing_add_variants(plan, &plain, FOVKIT_ROUTINE_FOG_UPDATE);
#ifdef KIT_HAVE_LIBTCOD
    static const timing_steps peer_steps = {
        sizeof(update_state), set_up_peer, check_peer, prepare, run_peer, tear_down_peer};
    plain.peer = "peers";
    plain.steps = &peer_steps;
    timing_add(plan, &plain);
#endif
}

static bool plan_updates(timing_plan *plan, const timing_request *request, GError **)
{
    for (guint i = 0; i < MAX(request->maps->len, 1); i++) {
        const kit_map *map = request->maps->len ? request->maps->pdata[i] : nullptr;
        add_scene(plan, request, map, "all-moving", 1);
        add_scene(plan, request, map, "tenth-moving", 0.1);
    }
    return true;
}

const timing_suite update_suite = {"fog update", nullptr, plan_updates};
