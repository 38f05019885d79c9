/* Every variant of the fog's renderer against the reference, over short games. */
#include "base/cleanup.h"
#include "check/check.h"
#include "timing/game.h"

constexpr int GAMES = 24;
constexpr int QUICK_GAMES = 12;
constexpr int FRAMES = 8;

/* The games go through every upsampling and every output. */
static game_def nth_game(const kit_map *map, int32_t index, uint32_t seed)
{
    game_def def = {map, fog_scene_def_default(), .upsample = 1 + index % FOVKIT_MAX_UPSAMPLE,
                    .zoom = index % 3 == 1 ? 1 + index % 7 : 0};
    if (index % 3 == 2) def.output = index % 2 ? GAME_GRAY_TEXTURE : GAME_RGBA_TEXTURE;
    def.scene.units = 12;
    def.scene.seed = seed + index;
    def.scene.polygons = index % 5 == 0;
    if (def.scene.polygons) def.scene.algorithm = FOVKIT_ALGORITHM_MESH;
    return def;
}

static bool play(const game_def *def, fovkit_variant variant, uint32_t *checksum, GError **error)
{
    fovkit_context_def settings = fovkit_context_def_default();
    settings.threads = 1;
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(&settings, &context), error) ||
        !kit_ok(fovkit_context_set_variant(context, FOVKIT_ROUTINE_FOG_RENDER, variant), error))
        return false;
    g_autoptr(fog_game) game = game_new(def, context, error);
    if (game) *checksum = game_play(game, FRAMES);
    return game && game_ok(game, error);
}

static bool run(check_log *log, const check_request *request, GError **error)
{
    g_autoptr(kit_map) map = map_generate("pillars-75x37", (uint32_t)request->seed, error);
    if (!map) return false;
    int32_t games = request->quick ? QUICK_GAMES : GAMES;
    uint32_t expected[GAMES] = {};
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        if (!fovkit_routine_has_variant(FOVKIT_ROUTINE_FOG_RENDER, variant)) continue;
        g_autofree char *failure = nullptr;
        for (int32_t i = 0; i < games && !failure; i++) {
            game_def def = nth_game(map, i, (uint32_t)request->seed);
            uint32_t checksum = 0;
            if (!play(&def, variant, &checksum, error)) return false;
            if (variant == FOVKIT_VARIANT_REFERENCE) expected[i] = checksum;
            if (checksum != expected[i])
                failure = g_strdup_printf("game %d of seed %" G_GUINT64_FORMAT " differs", i,
                                          request->seed);
        }
        if (variant != FOVKIT_VARIANT_REFERENCE)
            check_verdict(log, "fog/render", fovkit_variant_name(variant), "reference",
                          (size_t)games * FRAMES, failure);
    }
    return true;
}

const check_suite picture_checks = {"fog-render", run};
