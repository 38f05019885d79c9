/* The tuned engine behind line, shadow and symmetric.
 *
 * All three are one process. Light is a set of slopes; each row of cells, from the viewer outward,
 * is seen by the light that enters it, and its walls then take their slopes out. They differ only
 * in which slopes a cell covers and in who gets a tie. Small views keep the light as bits
 * (sieve.c), and large ones as intervals (beams.c, large.c).
 */
#ifndef FOVKIT_FOV_ENGINE_ENGINE_H
#define FOVKIT_FOV_ENGINE_ENGINE_H

#include "fov/caster.h"

typedef enum fovkit_rule {
    /* Walls block across their middle line, ties going away from the axis. Centres are seen. */
    FOVKIT_RULE_LINE,
    /* Walls block between their corners. Any part of a cell is seen. */
    FOVKIT_RULE_SHADOW,
    /* Walls block across their middle line, and are seen by any of it. Floor is seen by its centre.
     */
    FOVKIT_RULE_SYMMETRIC
} fovkit_rule;

/* Slopes are columns over depth, in fixed point. Two slopes that differ at all differ by 2^14 units
 * or more, and each is computed to within 2^9, so ties are told from near misses exactly. */
constexpr int FOVKIT_SLOPE_BITS = 46;
constexpr int64_t FOVKIT_SLOPE_ONE = INT64_C(1) << FOVKIT_SLOPE_BITS;
constexpr int64_t FOVKIT_SLOPE_TIE = INT64_C(1) << 12;
/* The same for a slope times a depth, which is within 2^24 of right, and 2^29 from any near miss.
 */
constexpr int64_t FOVKIT_COLUMN_TIE = INT64_C(1) << 27;

constexpr int FOVKIT_RECIPROCALS = 1024;
constexpr int FOVKIT_SIEVE_RADIUS = FOVKIT_PLANE_MARGIN;

/* The rays in a word, which leave its sign bit clear. */
constexpr int FOVKIT_SIEVE_RAYS = 31;

/* One cell's share of a word of rays. */
typedef struct fovkit_sieve_step {
    uint32_t blocks; /* the rays that it stops, if it is a wall */
    uint32_t shows;  /* the rays that it is seen by; under the symmetric rule, if it is floor */
} fovkit_sieve_step;

/* The cells of one row that share in a word. Their steps follow each other in the table. */
typedef struct fovkit_sieve_row {
    uint8_t first, end;
} fovkit_sieve_row;

/* Enough for the 490 rays of the largest square. */
constexpr int FOVKIT_SIEVE_WORDS = 17;

/* The sieve for one radius and range shape: word by word, row by row. */
typedef struct fovkit_sieve_plan {
    uint32_t first_step, first_row;
    uint8_t words;
    uint8_t depths[FOVKIT_SIEVE_WORDS]; /* how many rows each word has */
} fovkit_sieve_plan;

/* For crowds (crowd.c): a bundle is a run of rays that no row so far has told apart. */
typedef struct fovkit_bundle {
    uint16_t parent;                   /* its bundle on entering the row */
    uint8_t first_column, last_column; /* the one or two cells of the row that can stop it */
} fovkit_bundle;

typedef struct fovkit_bundle_range {
    uint16_t first, last;
} fovkit_bundle_range;

/* As a sieve's step, in bundles that enter the cell's row. */
typedef struct fovkit_bundle_cell {
    fovkit_bundle_range blocks, shows;
} fovkit_bundle_cell;

constexpr int FOVKIT_BUNDLES_A_ROW = FOVKIT_SIEVE_RAYS * FOVKIT_SIEVE_WORDS;
constexpr int FOVKIT_BUNDLES = 4608;

typedef struct fovkit_bundle_plan {
    fovkit_rule rule;
    uint16_t firsts[FOVKIT_SIEVE_RADIUS + 1]; /* where the bundles that leave each row start */
    fovkit_bundle bundles[FOVKIT_BUNDLES];
    fovkit_bundle_cell cells[FOVKIT_SIEVE_RADIUS + 1][FOVKIT_SIEVE_RADIUS + 1];
    /* By range shape, radius and |dy|: the cells in range, with the viewer's column at bit 31. */
    uint64_t in_range[FOVKIT_RANGE_DIAMOND + 1][FOVKIT_SIEVE_RADIUS + 1][FOVKIT_SIEVE_RADIUS + 1];
} fovkit_bundle_plan;

/* A large view starts with a sieve of this square, the largest whose rays fit in two words. */
constexpr int FOVKIT_CORE_RADIUS = 11;

typedef struct fovkit_core {
    fovkit_rect rect;
    uint64_t seen[2 * FOVKIT_CORE_RADIUS + 1]; /* a word a row */
    /* The rays that leave it: left and right of the way up, then of the way down; then the left and
     * the right octant just above the viewer's row, and those just below it. */
    uint64_t light[8];
} fovkit_core;

typedef struct fovkit_engine_tables {
    /* The slope of each ray of the core; under the symmetric rule, the one at which it begins. */
    int64_t core_slopes[2 * FOVKIT_SIEVE_RAYS + 1];
    uint64_t core_rays; /* a bit for each; none under the line rule, which has no core */
    int64_t reciprocals[FOVKIT_RECIPROCALS]; /* FOVKIT_SLOPE_ONE / i */
    fovkit_sieve_plan plans[FOVKIT_RANGE_DIAMOND + 1][FOVKIT_SIEVE_RADIUS + 1];
    fovkit_sieve_step *steps;
    fovkit_sieve_row *rows;
    fovkit_bundle_plan crowd;
} fovkit_engine_tables;

/* A registry entry's `build_tables`. */
void *fovkit_engine_tables_build(const fovkit_allocator *allocator, fovkit_rule rule);

FOVKIT_DECLARE_TUNED(fovkit_caster, fovkit_engine);

#ifdef FOVKIT_ISA
/* Between the engine's own sources, within one instruction set. */
fovkit_status FOVKIT_TUNED(fovkit_sieve_cast)(const fovkit_sight *sight, fovkit_view *view,
                                              fovkit_rule rule);
void FOVKIT_TUNED(fovkit_sieve_core)(const fovkit_sight *sight, fovkit_rule rule,
                                     fovkit_core *core);
fovkit_status FOVKIT_TUNED(fovkit_large_cast)(const fovkit_sight *sight, fovkit_worker *worker,
                                              fovkit_view *view, fovkit_rule rule);
fovkit_status FOVKIT_TUNED(fovkit_large_reserve)(const fovkit_sight *sight, fovkit_worker *worker,
                                                 fovkit_view *view);
bool FOVKIT_TUNED(fovkit_probe_sees)(const fovkit_sight *sight, fovkit_point target,
                                     fovkit_rule rule);
#endif

#endif
