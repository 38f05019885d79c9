/* Crowds: many small views of one algorithm at once, several times faster than one by one. */
#ifndef FOVKIT_FOV_CROWD_H
#define FOVKIT_FOV_CROWD_H

#include "fov/engine/engine.h"

constexpr int FOVKIT_CROWD_RADIUS = FOVKIT_SIEVE_RADIUS;
/* The algorithms below this have crowds. */
constexpr int FOVKIT_CROWD_ALGORITHMS = FOVKIT_ALGORITHM_SYMMETRIC + 1;
/* Fewer viewers than this are faster one by one. */
constexpr int FOVKIT_CROWD_LEAST = 18;
/* No variant's `capacity` is greater. */
constexpr int FOVKIT_CROWD_MOST = 128;

typedef struct fovkit_crowd_member {
    const fovkit_grid *grid;
    fovkit_point origin;
    int32_t radius;
    fovkit_range range;
    fovkit_rect box; /* the cells of the map within the radius, across and down */
    uint64_t *rows;  /* gets a word for each row of the box */
} fovkit_crowd_member;

typedef struct fovkit_crowd_caster {
    int32_t capacity; /* members */
    size_t scratch_bytes;
    /* A crowd takes as long as if all had its greatest radius, so sort them by radius. */
    void (*cast)(const fovkit_engine_tables *tables, void *scratch,
                 const fovkit_crowd_member *members, int32_t count);
} fovkit_crowd_caster;

FOVKIT_DECLARE_TUNED(fovkit_crowd_caster, fovkit_crowd);

/* nullptr for the reference variant. */
static inline const fovkit_crowd_caster *fovkit_crowd_caster_for(fovkit_variant variant)
{
    static const fovkit_crowd_caster *const casters[FOVKIT_VARIANT_COUNT] = {
        FOVKIT_TUNED_ENTRIES(fovkit_crowd), FOVKIT_AVX512_ENTRY(fovkit_crowd)};
    return casters[variant];
}

/* Whether a viewer can be part of a crowd, provided that its definition is valid. */
static inline bool fovkit_crowd_admits(const fovkit_view_def *def)
{
    return def->algorithm < FOVKIT_CROWD_ALGORITHMS && def->radius <= FOVKIT_CROWD_RADIUS &&
           def->walls == FOVKIT_WALLS_SEEN && !def->sealed && def->cone.angle == 360;
}

#endif
