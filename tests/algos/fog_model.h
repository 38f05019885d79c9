/* A fog beside a model of it, which keeps only definitions and works everything out from scratch.
 * Random changes go to both. */
#ifndef TESTS_ALGOS_FOG_MODEL_H
#define TESTS_ALGOS_FOG_MODEL_H

#include "support/test.h"

constexpr int MODEL_TEAMS = 3;
constexpr int MODEL_SOURCES = 48;
constexpr int MODEL_TARGETS = 12;

typedef enum model_kind {
    MODEL_VACANT,
    MODEL_VIEWER,
    MODEL_CIRCLE,
    MODEL_RECT
} model_kind;

typedef struct model_source {
    model_kind kind;
    fovkit_viewer handle;
    fovkit_viewer_def def; /* a reveal uses the team, and a circle the origin and radius too */
    fovkit_rect area;
    int32_t updates;
} model_source;

typedef struct model_target {
    bool used;
    fovkit_target handle;
    fovkit_rect footprint;
    bool seen[MODEL_TEAMS];
} model_target;

typedef struct fog_model {
    fovkit_context *context;
    fovkit_context *own_context; /* for the model, so that no test makes it fail */
    fovkit_fog *fog;
    uint64_t seed;
    int32_t width, height;
    uint8_t *walls, *levels, *patches;
    uint8_t *states[MODEL_TEAMS];
    uint32_t allies[MODEL_TEAMS];
    model_source sources[MODEL_SOURCES];
    model_target targets[MODEL_TARGETS]; /* the fog gives out the same slots */
    bool crowded;                        /* most viewers are in team 0, near one cell */
} fog_model;

/* The same seed gives the same map and changes on any context. */
fog_model *model_new(fovkit_context *context, uint64_t seed, int32_t width, int32_t height);
void model_free(fog_model *model);

/* One random change of any kind. If memory runs out, the model does not make it either. */
fovkit_status model_change(fog_model *model);

/* Updates both, and fails the test if any cell or event differs. */
fovkit_status model_update(fog_model *model);

/* Fails the test if any cell differs. */
void model_compare(const fog_model *model);

/* A save of any fog, from malloc. */
uint8_t *save_of(const fovkit_fog *fog, size_t *size);

#endif
