/* Units that walk smoothly from one far place to the next, drawn to what is unexplored. */
#ifndef KIT_FILM_WALK_H
#define KIT_FILM_WALK_H

#include <fovkit/fog.h>
#include <fovkit/polygon.h>

#include "maps/map.h"

typedef struct walk_party walk_party;

/* The map must outlive the party. Units look for places a little beyond `sight` cells. */
walk_party *walk_party_new(const kit_map *map, const fovkit_point *starts, int32_t count,
                           int32_t sight, uint32_t seed);
void walk_party_free(walk_party *party);

/* Moves every unit so many cells. Units keep off walls, and climb one level at a step. */
void walk_advance(walk_party *party, const fovkit_fog *fog, double cells);

fovkit_vertex walk_position(const walk_party *party, int32_t unit);

/* In degrees, as a cone's direction is. */
double walk_heading(const walk_party *party, int32_t unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(walk_party, walk_party_free)

#endif
