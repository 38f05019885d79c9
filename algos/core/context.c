#include "core/context.h"

#include "core/isa.h"
#include "core/parallel.h"

fovkit_context_def fovkit_context_def_default()
{
    return (fovkit_context_def){.variant = FOVKIT_VARIANT_AUTO};
}

static fovkit_status check_def(const fovkit_context_def *def)
{
    if (!def->allocator.allocate != !def->allocator.release) return FOVKIT_ERROR_NULL;
    if (def->threads < (def->jobs.run ? 1 : 0) || def->threads > FOVKIT_MAX_THREADS)
        return FOVKIT_ERROR_SETTING;
    return fovkit_variant_supported(def->variant) ? FOVKIT_OK : FOVKIT_ERROR_VARIANT;
}

fovkit_status fovkit_context_create(const fovkit_context_def *def, fovkit_context **context)
{
    if (!context) return FOVKIT_ERROR_NULL;
    *context = nullptr;
    fovkit_context_def chosen = def ? *def : fovkit_context_def_default();
    fovkit_status status = check_def(&chosen);
    if (status != FOVKIT_OK) return status;
    if (!chosen.allocator.allocate) chosen.allocator = fovkit_allocator_default();
    if (!chosen.jobs.run) chosen.jobs = fovkit_jobs_default(&chosen.threads);

    size_t size = sizeof(fovkit_context) + chosen.threads * sizeof(fovkit_worker);
    fovkit_context *made = fovkit_allocate(&chosen.allocator, size);
    if (!made) return FOVKIT_ERROR_MEMORY;
    made->allocator = chosen.allocator;
    made->jobs = chosen.jobs;
    made->threads = chosen.threads;
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        made->variants[routine] = fovkit_variant_resolve(routine, chosen.variant);
    for (int32_t i = 0; i < made->threads; i++)
        made->workers[i] = (fovkit_worker){.context = made, .index = i};
    *context = made;
    return FOVKIT_OK;
}

void fovkit_context_destroy(fovkit_context *context)
{
    if (!context) return;
    for (int32_t i = 0; i < context->threads; i++)
        for (fovkit_slot slot = 0; slot < FOVKIT_SLOT_COUNT; slot++)
            fovkit_buffer_release(&context->allocator, &context->workers[i].slots[slot]);
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++)
        fovkit_release(&context->allocator, context->tables[algorithm]);
    fovkit_release(&context->allocator, context);
}

fovkit_status fovkit_context_set_variant(fovkit_context *context, fovkit_routine routine,
                                         fovkit_variant variant)
{
    if (!context) return FOVKIT_ERROR_NULL;
    if (!fovkit_routine_has_variant(routine, variant)) return FOVKIT_ERROR_VARIANT;
    context->variants[routine] = fovkit_variant_resolve(routine, variant);
    return FOVKIT_OK;
}

fovkit_variant fovkit_context_variant(const fovkit_context *context, fovkit_routine routine)
{
    return (unsigned)routine < FOVKIT_ROUTINE_COUNT ? context->variants[routine]
                                                    : FOVKIT_VARIANT_REFERENCE;
}

int32_t fovkit_context_threads(const fovkit_context *context)
{
    return context->threads;
}

fovkit_status fovkit_context_reserve(fovkit_context *context, fovkit_slot slot, size_t size)
{
    for (int32_t i = 0; i < context->threads; i++)
        if (!fovkit_worker_reserve(&context->workers[i], slot, size)) return FOVKIT_ERROR_MEMORY;
    return FOVKIT_OK;
}
