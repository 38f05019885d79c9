/* The fog's update, in each variant, against reference views computed from scratch. */
#include "base/cleanup.h"
#include "check/check.h"
#include "timing/scene.h"

constexpr int TICKS = 4;
constexpr int QUICK_TICKS = 1;
constexpr int THREADS = 2;

/* With small radii the views go in crowds, and with larger ones they span several words. */
static fog_scene_def scene_for(fovkit_algorithm algorithm, uint32_t seed)
{
    bool small = algorithm <= FOVKIT_ALGORITHM_SYMMETRIC;
    fog_scene_def def = fog_scene_def_default();
    def.algorithm = algorithm;
    def.units = small ? 200 : 12;
    def.least_radius = 1;
    def.most_radius = small ? 26 : 40;
    def.moving = 0.7;
    def.cones = 0.2;
    def.doors = 40;
    def.door_ticks = 8;
    def.seed = seed;
    return def;
}

static bool check_variant(check_log *log, const check_request *request, const kit_map *map,
                          fovkit_variant variant, GError **error)
{
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = variant;
    settings.threads = THREADS;
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(&settings, &context), error)) return false;
    int ticks = request->quick ? QUICK_TICKS : TICKS;
    g_autoptr(GError) failure = nullptr;
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT && !failure;
         algorithm++) {
        fog_scene_def def = scene_for(algorithm, (uint32_t)request->seed);
        g_autoptr(fog_scene) scene = fog_scene_new(map, &def, error);
        g_autoptr(fovkit_fog) fog = scene ? fog_scene_fog(scene, context, error) : nullptr;
        if (!fog) return false;
        if (!fog_scene_check(scene, context, fog, ticks, &failure))
            g_prefix_error(&failure, "%s: ", fovkit_algorithm_describe(algorithm)->name);
    }
    check_verdict(log, "fog/update", fovkit_variant_name(variant), "views",
                  (size_t)FOVKIT_ALGORITHM_COUNT * (ticks + 1),
                  failure ? failure->message : nullptr);
    return true;
}

static bool run(check_log *log, const check_request *request, GError **error)
{
    g_autoptr(kit_map) map = map_generate("caves-200x90", (uint32_t)request->seed, error);
    if (!map) return false;
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++)
        if (fovkit_routine_has_variant(FOVKIT_ROUTINE_FOG_UPDATE, variant) &&
            !check_variant(log, request, map, variant, error))
            return false;
    return true;
}

const check_suite update_checks = {"fog-update", run};
