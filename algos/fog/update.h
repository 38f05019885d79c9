/* The parts of an update.
 *
 * The tallies are cut into columns, one for each team and strip, and each thread gets a band of
 * columns with the sources that stand in them. A band is much the same from tick to tick, so its
 * counts and imprints stay in one core's cache.
 */
#ifndef FOVKIT_FOG_UPDATE_H
#define FOVKIT_FOG_UPDATE_H

#include "fog/state.h"

/* The `crowd` of a job that is computed on its own. Otherwise that is its algorithm. */
constexpr int FOVKIT_ALONE = FOVKIT_CROWD_ALGORITHMS;

/* A pending source. A thread need read no more of it than this, unless it is alone. */
typedef struct fovkit_job {
    fovkit_imprint *imprints;
    uint32_t slot;
    uint16_t x, y;
    uint8_t team, side; /* the side that is to be filled */
    uint8_t crowd, radius, range;
    bool flying : 1, has_polygon : 1;
    bool failed;
    bool spills; /* it has counts in the columns of another band */
} fovkit_job;

typedef struct fovkit_band {
    fovkit_interval columns; /* team * strips + strip */
    fovkit_job *jobs;
    size_t job_count;
    bool failed, spills; /* some job did */
} fovkit_band;

/* The strips of one team that are in a band. They may reach beyond the map. */
static inline fovkit_interval fovkit_band_strips(const fovkit_fog *fog, fovkit_interval columns,
                                                 int32_t team)
{
    return (fovkit_interval){columns.first - team * fog->strips, columns.last - team * fog->strips};
}

typedef struct fovkit_plan {
    fovkit_fog *fog;
    fovkit_job *jobs; /* band after band, and in each by crowd and radius */
    size_t job_count;
    fovkit_band *bands;
    int32_t band_count;
    bool has_polygons;
} fovkit_plan;

/* nullptr in the reference variant, which computes every view alone. */
static inline const fovkit_crowd_caster *fovkit_fog_crowds(const fovkit_context *context)
{
    return fovkit_crowd_caster_for(context->variants[FOVKIT_ROUTINE_FOG_UPDATE]);
}

/* plan.c */

/* Takes all the memory that a plan could need. */
bool fovkit_plan_reserve(const fovkit_context *context, fovkit_fog *fog);

/* Turns the pending sources into jobs, and moves each to its new place and side. After an error
 * the plan holds only some of them, and must still be carried out. */
fovkit_status fovkit_plan_make(fovkit_context *context, fovkit_fog *fog, fovkit_plan *plan);

/* jobs.c */

/* Computes a band's jobs and counts them within its columns. Marks those that fail. */
void fovkit_band_run(fovkit_fog *fog, fovkit_worker *worker, fovkit_band *band);

/* counting.c. Threads may work on different columns at once. */

/* Replaces a job's old imprint by its new one. Returns whether either reaches other columns. */
bool fovkit_job_count(fovkit_fog *fog, fovkit_interval columns, const fovkit_job *job);

/* Brings the charts up to date with the tallies, in the dirty strips or only the doubtful ones.
 * Returns whether any count was in doubt. */
bool fovkit_fog_publish(fovkit_fog *fog, fovkit_interval columns, bool only_doubtful);

/* Makes afresh the counts that are in doubt. */
void fovkit_fog_settle_doubts(fovkit_fog *fog, fovkit_interval columns);

/* Makes a strip neither dirty nor doubtful. */
void fovkit_fog_clean(fovkit_fog *fog, int32_t strip);

#endif
