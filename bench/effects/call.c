#include "effects/call.h"

effect_call effect_call_default(fovkit_routine routine)
{
    effect_call call = {routine, .fog = fovkit_height_fog_def_default(), .cloak_count = 1,
                        .water = fovkit_water_def_default(), .fire = fovkit_fire_def_default()};
    for (size_t i = 0; i < EFFECT_MAX_CLOAKS; i++)
        call.cloaks[i] = fovkit_cloak_def_default();
    return call;
}

fovkit_status effect_run(fovkit_context *context, const effect_call *call,
                         const fovkit_image *output)
{
    switch (call->routine) {
    case FOVKIT_ROUTINE_HEIGHT_FOG:
        return fovkit_height_fog(context, &call->scene, &call->surface, &call->fog, call->time,
                                 output);
    case FOVKIT_ROUTINE_CLOAK:
        return fovkit_cloak(context, &call->scene, call->depth.values ? &call->depth : nullptr,
                            call->cloaks, call->cloak_count, output);
    case FOVKIT_ROUTINE_WATER:
        return fovkit_water(context, &call->water, call->time, output);
    default:
        return fovkit_fire(context, &call->scene, &call->area, &call->fire, call->time, output);
    }
}
