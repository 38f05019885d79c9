/* The rival of the fog's update, composed from libtcod: cropped maps, a count for each team and
 * cell, and only the units that moved recomputed. Built in if KIT_HAVE_LIBTCOD is defined. */
#ifndef KIT_PEERS_LIBTCOD_FOG_H
#define KIT_PEERS_LIBTCOD_FOG_H

#include "timing/scene.h"

typedef struct libtcod_fog libtcod_fog;

/* The fog of the scene as it stands. The scene must outlive it. */
libtcod_fog *libtcod_fog_new(const fog_scene *scene);
void libtcod_fog_free(libtcod_fog *fog);

/* Catches up with the scene's last step. */
void libtcod_fog_update(libtcod_fog *fog);

/* A cell each, row by row: how many of the team's units see it, and 1 if any ever has. */
const uint16_t *libtcod_fog_counts(const libtcod_fog *fog, int32_t team);
const uint8_t *libtcod_fog_explored(const libtcod_fog *fog, int32_t team);

#endif
