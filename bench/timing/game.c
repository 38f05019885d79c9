#include "timing/game.h"

#include <math.h>
#include <zlib.h>

#include "base/cleanup.h"
#include "peers/fog_chain.h"
#include "peers/libtcod_fog.h"

constexpr double FRAME_SECONDS = 1.0 / 60;
constexpr double FADE_SECONDS = 0.25;

constexpr int SCREEN_WIDTH = 1920;
constexpr int SCREEN_HEIGHT = 1080;
constexpr int LARGEST_SIDE = 2048;
constexpr int NOISE_PATTERNS = 3;
constexpr int TICKS_BEFORE_PATROL = 256;

struct fog_game {
    game_def def;
    fovkit_context *context;
    fovkit_status status; /* the first error */
    uint64_t frames;

    fog_scene *scene;
    fovkit_fog *fog;
    libtcod_fog *peer_fog;
    fovkit_point *trail; /* of a patrol: every unit's cell at each tick of half a lap */

    fovkit_renderer_def look;
    fovkit_renderer *renderer;
    fog_chain *chain;
    fovkit_viewport viewport;
    fovkit_image *frame, *background; /* the second is one row of the first */
    fovkit_image picture;
};

static void note(fog_game *game, fovkit_status status)
{
    if (game->status == FOVKIT_OK) game->status = status;
}

/* Team 0 has no sight of its own. Each other team sees a random half of the cells for good. */
static fovkit_fog *noise_fog(fog_game *game, GError **error)
{
    const kit_map *map = game->def.map;
    g_autoptr(fovkit_grid) grid = map_grid(map, game->context, error);
    g_autoptr(GRand) random = g_rand_new_with_seed(game->def.scene.seed);
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = 1 + NOISE_PATTERNS;
    fovkit_fog *fog;
    if (!grid || !kit_ok(fovkit_fog_create(game->context, grid, &def, &fog), error)) return nullptr;
    for (int32_t team = 1; team < def.teams; team++) {
        for (int32_t y = 0; y < map->height; y++) {
            for (fovkit_rect run = {0, y, 0, 1}; run.x < map->width; run.x += run.width + 1) {
                for (run.width = 0; g_rand_boolean(random);)
                    run.width++;
                if (run.width)
                    note(game, fovkit_fog_reveal_rect(fog, team, run, FOVKIT_FOREVER, nullptr));
            }
        }
    }
    return fog;
}

static void update_state(fog_game *game, fovkit_context *context)
{
    if (game->fog)
        note(game, game->scene ? fog_scene_apply(game->scene, context, game->fog)
                               : fovkit_fog_update(context, game->fog, nullptr));
#if GAME_HAS_PEERS
    if (game->peer_fog) libtcod_fog_update(game->peer_fog);
#endif
}

/* On a context of its own, since the game's may be a slow one. The trail is the last of the way. */
static bool lay_trail(fog_game *game, GError **error)
{
    fovkit_context_def def = fovkit_context_def_default();
    def.threads = 1;
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(&def, &context), error)) return false;
    int32_t units = game->def.scene.units;
    game->trail = g_new(fovkit_point, (size_t)units * (GAME_LAP_FRAMES / 2 + 1));
    for (int32_t left = TICKS_BEFORE_PATROL - 1; left >= 0; left--) {
        fog_scene_step(game->scene);
        update_state(game, context);
        for (int32_t i = 0; left <= GAME_LAP_FRAMES / 2 && i < units; i++)
            game->trail[left * units + i] = game->scene->units[i].cell;
    }
    return true;
}

static void follow_trail(fog_game *game)
{
    fog_scene *scene = game->scene;
    int32_t tick = (int32_t)((game->frames + 1) % GAME_LAP_FRAMES);
    const fovkit_point *cells = game->trail + MIN(tick, GAME_LAP_FRAMES - tick) * scene->def.units;
    scene->moved_count = scene->def.units;
    for (int32_t i = 0; i < scene->def.units; i++) {
        scene->units[i].cell = cells[i];
        scene->moved[i] = i;
    }
}

static bool make_state(fog_game *game, GError **error)
{
    if (game->def.noise) return (game->fog = noise_fog(game, error)) != nullptr;
    game->scene = fog_scene_new(game->def.map, &game->def.scene, error);
    if (!game->scene) return false;
#if GAME_HAS_PEERS
    if (game->def.peer_update) game->peer_fog = libtcod_fog_new(game->scene);
#endif
    if (!game->peer_fog) game->fog = fog_scene_fog(game->scene, game->context, error);
    return (game->peer_fog || game->fog) && (!game->def.patrol || lay_trail(game, error));
}

static bool make_frame(fog_game *game, GError **error)
{
    const game_def *def = &game->def;
    int32_t cell = def->zoom ? def->zoom : def->upsample;
    int32_t width = MIN(def->map->width * cell, def->zoom ? SCREEN_WIDTH : LARGEST_SIDE);
    int32_t height = MIN(def->map->height * cell, def->zoom ? SCREEN_HEIGHT : LARGEST_SIDE);
    game->viewport =
        (fovkit_viewport){floor((def->map->width - (double)width / cell) / 2),
                          floor((def->map->height - (double)height / cell) / 2), cell, cell};
    game->frame = image_new(width, height, FOVKIT_FORMAT_RGBA, error);
    if (!game->frame) return false;
    game->background = image_new(width, 1, FOVKIT_FORMAT_RGBA, error);
    if (!game->background) return false;
    for (int32_t i = 0; i < 4 * width; i++)
        game->background->pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : 64 + i * 37 % 192);
    game->picture = *game->frame;
    return true;
}

static bool make_renderer(fog_game *game, GError **error)
{
    game->look = fovkit_renderer_def_default();
    game->look.upsample = game->def.upsample;
    game->look.reveal_seconds = game->look.hide_seconds = FADE_SECONDS;
#if GAME_HAS_PEERS
    if (game->def.peer_render) {
        const kit_map *map = game->def.map;
        game->chain = fog_chain_new(map->width, map->height, &game->look, game->frame, error);
        return game->chain != nullptr;
    }
#endif
    return kit_ok(fovkit_renderer_create(game->context, game->fog, &game->look, &game->renderer),
                  error);
}

fog_game *game_new(const game_def *def, fovkit_context *context, GError **error)
{
    fog_game *game = g_new0(fog_game, 1);
    game->def = *def;
    game->context = context;
    if (make_state(game, error) && make_frame(game, error) && make_renderer(game, error))
        return game;
    game_free(game);
    return nullptr;
}

void game_free(fog_game *game)
{
    if (!game) return;
#if GAME_HAS_PEERS
    fog_chain_free(game->chain);
    libtcod_fog_free(game->peer_fog);
#endif
    fovkit_renderer_destroy(game->renderer);
    fovkit_fog_destroy(game->fog);
    fog_scene_free(game->scene);
    g_free(game->trail);
    image_free(game->frame);
    image_free(game->background);
    g_free(game);
}

void game_plan(fog_game *game)
{
    if (game->trail)
        follow_trail(game);
    else if (game->scene)
        fog_scene_step(game->scene);
    else
        note(game, fovkit_fog_set_allies(game->fog, 0, 2U << game->frames % NOISE_PATTERNS));
}

#if GAME_HAS_PEERS
/* Gives the chain its bytes, from whichever keeps the state. */
static void feed_chain(fog_game *game)
{
    const fovkit_image *cells = fog_chain_cells(game->chain);
    uint8_t *restrict bytes = cells->pixels, dim = game->look.explored;
    size_t count = map_cells(game->def.map);
    if (game->peer_fog) {
        const uint16_t *restrict counts = libtcod_fog_counts(game->peer_fog, 0);
        const uint8_t *restrict explored = libtcod_fog_explored(game->peer_fog, 0);
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)((counts[i] ? 255 : 0) | explored[i] * dim);
        return;
    }
    note(game, fovkit_fog_copy(game->fog, 0, (fovkit_point){0, 0}, cells));
    for (size_t i = 0; i < count; i++)
        bytes[i] = bytes[i] == FOVKIT_FOG_VISIBLE ? 255 : bytes[i] ? dim : 0;
}
#endif

void game_update(fog_game *game)
{
    update_state(game, game->context);
#if GAME_HAS_PEERS
    if (game->chain) feed_chain(game);
#endif
}

void game_redraw(fog_game *game)
{
    if (game->def.output != GAME_COMPOSITE) return;
    for (int32_t y = 0; y < game->frame->height; y++)
        memcpy(image_pixel(game->frame, 0, y), game->background->pixels, game->frame->stride);
}

void game_render(fog_game *game)
{
    double seconds = game->frames++ ? FRAME_SECONDS : INFINITY;
#if GAME_HAS_PEERS
    if (game->chain) {
        fog_chain_draw(game->chain, seconds, &game->viewport);
        return;
    }
#endif
    if (game->def.output == GAME_COMPOSITE) {
        note(game, fovkit_renderer_composite(game->context, game->renderer, seconds,
                                             &game->viewport, game->frame));
        return;
    }
    fovkit_texture texture = {.image = game->picture};
    bool gray = game->def.output == GAME_GRAY_TEXTURE;
    note(game, fovkit_renderer_texture(game->context, game->renderer, seconds,
                                       gray ? FOVKIT_FORMAT_GRAY : FOVKIT_FORMAT_RGBA, &texture));
    game->picture = texture.image;
}

uint32_t game_play(fog_game *game, int32_t frames)
{
    uLong sum = 0;
    for (; frames > 0; frames--) {
        game_plan(game);
        game_update(game);
        game_redraw(game);
        game_render(game);
        const fovkit_image *picture = &game->picture;
        for (int32_t y = 0; y < picture->height; y++)
            sum = crc32(sum, image_pixel(picture, 0, y), picture->width * image_channels(picture));
    }
    return (uint32_t)sum;
}

const fovkit_image *game_picture(const fog_game *game)
{
    return &game->picture;
}

bool game_ok(const fog_game *game, GError **error)
{
    return kit_ok(game->status, error);
}
