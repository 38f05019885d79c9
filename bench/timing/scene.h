/* A seeded scene for fog of war: units that walk a map, and doors that open and close.
 *
 * Planning a tick is apart from applying it, so that only the second is timed, and so that a peer
 * can replay it. The same definition gives the same ticks on every machine.
 */
#ifndef KIT_TIMING_SCENE_H
#define KIT_TIMING_SCENE_H

#include <fovkit/fog.h>

#include "maps/map.h"

constexpr int FOG_SCENE_MAX_UNITS = 1000000;
constexpr int FOG_SCENE_CONE_ANGLE = 90;

typedef struct fog_scene_def {
    int32_t units, teams;              /* unit i is in team i % teams */
    int32_t least_radius, most_radius; /* from 1 */
    double moving;                     /* the share of units that step each tick, drawn afresh */
    double cones;                      /* the share that look only the way that they walk */
    int32_t doors;                     /* in narrow places, if the map has any */
    int32_t door_ticks;                /* each door changes once in so many ticks */
    fovkit_algorithm algorithm;
    bool polygons; /* needs an algorithm that has them */
    uint32_t seed;
} fog_scene_def;

/* 2,000 units of radius 8 to 24 in 4 teams, all moving. */
fog_scene_def fog_scene_def_default();

typedef struct fog_unit {
    fovkit_point cell;
    int32_t radius;
    uint8_t team;
    uint8_t heading; /* in eighths of a turn, from +x toward +y */
    bool cone;
    fovkit_viewer handle;
} fog_unit;

typedef struct fog_scene {
    fog_scene_def def;
    int32_t width, height;
    uint8_t *walls; /* as a map's, with the doors as they now stand */
    fog_unit *units;
    fovkit_point *doors;

    /* What the last step changed. */
    int32_t *moved; /* indices of units, rising */
    fovkit_point *toggled;
    int32_t moved_count, toggled_count;

    uint64_t tick;
    GRand *random;
} fog_scene;

/* It keeps no pointer to the map. A setting out of range, or a map without floor, is an error. */
fog_scene *fog_scene_new(const kit_map *map, const fog_scene_def *def, GError **error);
void fog_scene_free(fog_scene *scene);

/* The step that a heading takes. Headings from 8 on go round again. */
fovkit_point fog_scene_heading(int heading);

fovkit_viewer_def fog_scene_viewer(const fog_scene *scene, const fog_unit *unit);

/* A new fog of the scene as it stands, updated once. Every such fog has the same handles. */
fovkit_fog *fog_scene_fog(fog_scene *scene, fovkit_context *context, GError **error);

/* Plans the next tick. */
void fog_scene_step(fog_scene *scene);

/* Tells the fog what the last step changed, and updates it. */
fovkit_status fog_scene_apply(const fog_scene *scene, fovkit_context *context, fovkit_fog *fog);

/* Sets `seen`, a byte a cell, to 1 where a team's units see and 0 elsewhere, from plain views. */
bool fog_scene_look(const fog_scene *scene, fovkit_context *context, int32_t team, uint8_t *seen,
                    GError **error);

/* Plays some ticks on a fog fresh from fog_scene_fog. Before and after each, it compares every cell
 * with the reference's views, and says how they differ with kit_failed. */
bool fog_scene_check(fog_scene *scene, fovkit_context *context, fovkit_fog *fog, int ticks,
                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fog_scene, fog_scene_free)

#endif
