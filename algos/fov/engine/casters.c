/* The engine as the tuned variants of its three algorithms. */
#include "fov/engine/engine.h"

static fovkit_rule rule_of(const fovkit_sight *sight)
{
    return sight->def->algorithm == FOVKIT_ALGORITHM_LINE     ? FOVKIT_RULE_LINE
           : sight->def->algorithm == FOVKIT_ALGORITHM_SHADOW ? FOVKIT_RULE_SHADOW
                                                              : FOVKIT_RULE_SYMMETRIC;
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    if (sight->eye.radius <= FOVKIT_SIEVE_RADIUS)
        return FOVKIT_TUNED(fovkit_sieve_cast)(sight, view, rule_of(sight));
    return FOVKIT_TUNED(fovkit_large_cast)(sight, worker, view, rule_of(sight));
}

static fovkit_status sees(const fovkit_sight *sight, fovkit_worker *, fovkit_point target,
                          bool *seen)
{
    *seen = FOVKIT_TUNED(fovkit_probe_sees)(sight, target, rule_of(sight));
    return FOVKIT_OK;
}

const fovkit_caster FOVKIT_TUNED(fovkit_engine) = {
    .cast = cast, .sees = sees, .reserve = FOVKIT_TUNED(fovkit_large_reserve), .keeps_range = true};
