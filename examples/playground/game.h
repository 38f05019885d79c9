/* The playground's world: walls, a player, wandering enemies, and their fog. No SDL here. */
#ifndef PLAYGROUND_GAME_H
#define PLAYGROUND_GAME_H

#include <fovkit/fovkit.h>

constexpr int MAP_WIDTH = 60;
constexpr int MAP_HEIGHT = 34;
constexpr int ENEMIES = 24;

typedef struct game_enemy {
    fovkit_point cell, heading;
    fovkit_target target;
    bool seen;
} game_enemy;

typedef struct game {
    /* Change these at will: the next game_update and game_cover follow them. */
    fovkit_point player;
    double aim; /* degrees */
    fovkit_algorithm algorithm;
    float blur;

    fovkit_context *context;
    fovkit_fog *fog;
    fovkit_renderer *renderer;
    fovkit_viewer torch, glow;
    game_enemy enemies[ENEMIES];
    int enemies_seen;
    double since_step; /* seconds since the enemies moved */
    uint32_t seed;
} game;

void game_open(game *world);
void game_close(game *world);

bool game_is_wall(const game *world, fovkit_point cell);

/* Leaves alone the player's cell, and any off the map. */
void game_set_wall(game *world, fovkit_point cell, bool wall);

void game_walk(game *world, int32_t dx, int32_t dy);
void game_update(game *world, double seconds);

/* Lays the fog over a picture of the whole map. */
void game_cover(game *world, double seconds, const fovkit_image *frame);

#endif
