/* A game with fog of war, played a frame at a time by the library or by its peers. */
#ifndef KIT_TIMING_GAME_H
#define KIT_TIMING_GAME_H

#include <fovkit/render.h>

#include "image/image.h"
#include "timing/scene.h"

#if defined(KIT_HAVE_LIBTCOD) && defined(KIT_HAVE_LIBYUV) && defined(KIT_HAVE_OPENCV)
#define GAME_HAS_PEERS 1
#else
#define GAME_HAS_PEERS 0
#endif

constexpr int GAME_LAP_FRAMES = 64;

typedef enum game_output {
    GAME_COMPOSITE,
    GAME_GRAY_TEXTURE,
    GAME_RGBA_TEXTURE
} game_output;

typedef struct game_def {
    const kit_map *map; /* must outlive the game */
    fog_scene_def scene;
    bool noise; /* in place of the scene, every cell is seen or not at random in every frame */
    /* A few units take long to explore a map, and the work grows as they do. With this the game
     * starts part way through, and they walk to and fro, so that every lap is the same work. */
    bool patrol;
    int32_t upsample;
    /* Pixels a cell on a screen of 1920x1080, in the middle of the map. With 0 the frame shows the
     * fog's image pixel for pixel, up to 2048 a side. */
    int32_t zoom;
    game_output output;
    bool peer_update, peer_render;
} game_def;

typedef struct fog_game fog_game;

/* The context must outlive the game. */
fog_game *game_new(const game_def *def, fovkit_context *context, GError **error);
void game_free(fog_game *game);

/* A frame is these steps in order. The first and the third are the game's own work. */
void game_plan(fog_game *game);
void game_update(fog_game *game);
void game_redraw(fog_game *game);
void game_render(fog_game *game);

/* Plays whole frames, and returns a checksum of all their pictures. */
uint32_t game_play(fog_game *game, int32_t frames);

/* What the last render made. */
const fovkit_image *game_picture(const fog_game *game);

/* Fails if any step so far has. */
bool game_ok(const fog_game *game, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fog_game, game_free)

#endif
