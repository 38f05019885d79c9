/* What an algorithm implements. The options are applied around it, the same for all. */
#ifndef FOVKIT_FOV_CASTER_H
#define FOVKIT_FOV_CASTER_H

#include "core/isa.h"
#include "fov/view.h"

/* One variant of one algorithm. */
typedef struct fovkit_caster {
    /* Places `view->cells` within `sight->box`, around the viewer's own cell, and sets the cells
     * seen, walls and own cell included. It honours `sealed`, and need only be right within
     * `wedge.octants`: the cone and the wall rule are applied afterwards. An algorithm with
     * polygons gives what `def->output` asks for, and cuts its polygon to the cone itself. */
    fovkit_status (*cast)(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view);
    /* Whether `cast` sets a cell of `sight->box` other than the viewer's own. */
    fovkit_status (*sees)(const fovkit_sight *sight, fovkit_worker *worker, fovkit_point target,
                          bool *seen);
    /* Optional. Takes all the memory beyond `view->cells` that `cast` and `sees` could need for any
     * viewer whose box is no larger. `view` may be nullptr. */
    fovkit_status (*reserve)(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view);
    /* Whether `cast` keeps to `sight->extents`. If not, the range is applied afterwards. */
    bool keeps_range;
} fovkit_caster;

/* An algorithm's line in the registry. */
typedef struct fovkit_registry_entry {
    fovkit_algorithm_info info;
    /* Optional. Checks the settings that only this algorithm reads. */
    fovkit_status (*check)(const fovkit_grid *grid, const fovkit_view_def *def);
    /* Optional. Tables for every variant, as one block from fovkit_allocate, or nullptr. */
    void *(*build_tables)(const fovkit_allocator *allocator);
    const fovkit_caster *casters[FOVKIT_VARIANT_COUNT];
} fovkit_registry_entry;

extern const fovkit_registry_entry *const fovkit_registry[FOVKIT_ALGORITHM_COUNT];

static inline const fovkit_caster *fovkit_caster_for(const fovkit_context *context,
                                                     fovkit_algorithm algorithm)
{
    return fovkit_registry[algorithm]->casters[context->variants[FOVKIT_ROUTINE_VIEW]];
}

#endif
