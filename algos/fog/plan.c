/* Sharing the pending sources among threads, in an order that suits crowds. */
#include <assert.h>
#include <string.h>

#include "fog/update.h"

/* Work is measured in members of crowds, of some 100 ns. This much is worth a thread. */
constexpr int WORK_A_BAND = 400;

/* Jobs are sorted by column only as finely as this. */
constexpr int BINS = 256;

constexpr int RANKS = FOVKIT_ALONE * (FOVKIT_CROWD_RADIUS + 1) + 1;

/* The plan's memory, in one buffer. */
typedef struct plan_memory {
    fovkit_band *bands;
    fovkit_job *jobs, *unsorted;
    uint32_t *keys;   /* of each unsorted job: at first its slot */
    uint32_t *starts; /* of each key */
} plan_memory;

bool fovkit_plan_reserve(const fovkit_context *context, fovkit_fog *fog)
{
    size_t bytes = context->threads * (sizeof(fovkit_band) + RANKS * sizeof(uint32_t)) +
                   fog->sources.slots * (2 * sizeof(fovkit_job) + sizeof(uint32_t));
    if (!fovkit_buffer_reserve(&fog->allocator, &fog->plan, bytes) ||
        !fovkit_buffer_reserve(&fog->allocator, &fog->scratch,
                               context->threads * sizeof(fovkit_scratch)))
        return false;
    for (int32_t i = 0; i < context->threads; i++)
        fovkit_fog_scratch(fog, i)->allocator = fog->allocator;
    return true;
}

static plan_memory memory_of(const fovkit_context *context, const fovkit_fog *fog)
{
    plan_memory memory = {.bands = fog->plan.data};
    memory.jobs = (fovkit_job *)(memory.bands + context->threads);
    memory.unsorted = memory.jobs + fog->sources.pending.count;
    memory.keys = (uint32_t *)(memory.unsorted + fog->sources.pending.count);
    memory.starts = memory.keys + fog->sources.pending.count;
    return memory;
}

/* Any worker may be given any source, so all get its memory at once and later ticks need none. */
static fovkit_status reserve_for(fovkit_context *context, fovkit_fog *fog, fovkit_source *source)
{
    const fovkit_view_def *def = &source->def.viewer.view;
    const fovkit_crowd_caster *caster = fovkit_fog_crowds(context);
    fovkit_status status = FOVKIT_OK;
    source->in_crowds = source->def.kind == FOVKIT_SOURCE_VIEWER && fovkit_crowd_admits(def);
    if (source->in_crowds && caster)
        status = fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH, caster->scratch_bytes);
    for (int32_t i = 0; i < context->threads && status == FOVKIT_OK; i++)
        status = fovkit_view_reserve(context, fog->terrain.walls, def, fovkit_fog_scratch(fog, i));
    source->reserved = status == FOVKIT_OK;
    return status;
}

static fovkit_status prepare(fovkit_context *context, fovkit_fog *fog, fovkit_source *source)
{
    fovkit_algorithm algorithm = source->def.viewer.view.algorithm;
    if (!source->reserved) return reserve_for(context, fog, source);
    return context->tables[algorithm] ? FOVKIT_OK : fovkit_view_prepare(context, algorithm);
}

static void take_job(fovkit_fog *fog, uint32_t slot, fovkit_job *job)
{
    fovkit_source *source = fovkit_fog_source(fog, slot);
    const fovkit_viewer_def *def = &source->def.viewer;
    if (source->drawn) fovkit_source_set_drawn(fog, source, false);
    source->side ^= 1;
    *job = (fovkit_job){.imprints = source->imprints,
                        .slot = slot,
                        .x = (uint16_t)def->view.origin.x,
                        .y = (uint16_t)def->view.origin.y,
                        .team = (uint8_t)def->team,
                        .side = source->side,
                        .crowd = source->in_crowds ? (uint8_t)def->view.algorithm : FOVKIT_ALONE,
                        .radius = source->in_crowds ? (uint8_t)def->view.radius : 0,
                        .range = (uint8_t)def->view.range,
                        .flying = def->flying,
                        .has_polygon = def->view.output & FOVKIT_OUTPUT_POLYGON};
    fovkit_roster_place(&fog->sources, slot, fovkit_source_reach(fog, &source->def));
}

static int32_t column_of(const fovkit_fog *fog, const fovkit_job *job)
{
    return job->team * fog->strips + job->x / FOVKIT_STRIP_WIDTH;
}

/* Gives each band an equal run of the jobs, in order of column, and sets each key to its band. A
 * bin that two bands share belongs to the one that has its middle. */
static void cut_bands(const fovkit_plan *plan, const plan_memory *memory)
{
    assert(plan->job_count > 0);
    const fovkit_fog *fog = plan->fog;
    int32_t columns = fog->def.teams * fog->strips, shift = 0;
    while ((columns - 1) >> shift >= BINS)
        shift++;
    uint32_t places[BINS] = {}, before = 0;
    for (size_t i = 0; i < plan->job_count; i++)
        places[column_of(fog, &memory->unsorted[i]) >> shift]++;
    uint64_t scale = ((uint64_t)plan->band_count << 32) / plan->job_count + 1;
    int32_t band = 0;
    for (int32_t bin = 0; bin <= (columns - 1) >> shift; bin++) {
        uint32_t count = places[bin];
        int32_t owner =
            fovkit_min((int32_t)((before + count / 2) * scale >> 32), plan->band_count - 1);
        for (; band < owner; band++) {
            plan->bands[band].columns.last = (bin << shift) - 1;
            plan->bands[band + 1].columns.first = bin << shift;
        }
        places[bin] = before;
        before += count;
    }
    for (band++; band < plan->band_count; band++)
        plan->bands[band].columns.first = columns;
    for (size_t i = 0; i < plan->job_count; i++) {
        uint32_t place = places[column_of(fog, &memory->unsorted[i]) >> shift]++;
        memory->keys[i] = fovkit_min((int32_t)(place * scale >> 32), plan->band_count - 1);
    }
}

/* A counting sort, by band and then by crowd and radius. */
static void sort_jobs(const fovkit_plan *plan, const plan_memory *memory)
{
    size_t count = plan->job_count;
    uint32_t *starts = memset(memory->starts, 0, plan->band_count * RANKS * sizeof *starts);
    uint32_t *keys = memory->keys, before = 0;
    const fovkit_job *jobs = memory->unsorted;
    for (size_t i = 0; i < count; i++) {
        uint32_t band = plan->band_count > 1 ? keys[i] : 0;
        keys[i] = band * RANKS + jobs[i].crowd * (FOVKIT_CROWD_RADIUS + 1) + jobs[i].radius;
        starts[keys[i]]++;
    }
    for (int32_t band = 0; band < plan->band_count; band++) {
        uint32_t first = before;
        for (int32_t key = band * RANKS; key < (band + 1) * RANKS; key++) {
            before += starts[key];
            starts[key] = before - starts[key];
        }
        plan->bands[band].jobs = plan->jobs + first;
        plan->bands[band].job_count = before - first;
    }
    for (size_t i = 0; i < count; i++)
        plan->jobs[starts[keys[i]]++] = jobs[i];
}

fovkit_status fovkit_plan_make(fovkit_context *context, fovkit_fog *fog, fovkit_plan *plan)
{
    plan_memory memory = memory_of(context, fog);
    size_t pending = fovkit_marks_take(&fog->sources.pending, memory.keys), count = 0, work = 0;
    fovkit_status status = FOVKIT_OK;
    bool has_polygons = false;
    for (; count < pending; count++) {
        fovkit_source *source = fovkit_fog_source(fog, memory.keys[count]);
        status = prepare(context, fog, source);
        if (status != FOVKIT_OK) break;
        take_job(fog, memory.keys[count], &memory.unsorted[count]);
        work += source->in_crowds ? 1 : 1 + source->room.y / 4;
        has_polygons |= memory.unsorted[count].has_polygon;
    }
    for (size_t i = count; i < pending; i++)
        fovkit_marks_add(&fog->sources.pending, memory.keys[i]);

    size_t bands = work / WORK_A_BAND < count ? work / WORK_A_BAND : count;
    *plan = (fovkit_plan){fog,
                          memory.jobs,
                          count,
                          memory.bands,
                          fovkit_clamp((int32_t)bands, 1, context->threads),
                          has_polygons};
    for (int32_t band = 0; band < plan->band_count; band++)
        plan->bands[band] = (fovkit_band){.columns = {0, fog->def.teams * fog->strips - 1}};
    if (count > 0 && plan->band_count > 1) cut_bands(plan, &memory);
    sort_jobs(plan, &memory);
    return status;
}
