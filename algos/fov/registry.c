/* The list of algorithms. Tests, the harness and the report discover them here. */
#include <string.h>

#include "fov/caster.h"

extern const fovkit_registry_entry fovkit_line_entry;
extern const fovkit_registry_entry fovkit_shadow_entry;
extern const fovkit_registry_entry fovkit_symmetric_entry;
extern const fovkit_registry_entry fovkit_permissive_entry;
extern const fovkit_registry_entry fovkit_mesh_entry;
extern const fovkit_registry_entry fovkit_raycast_entry;
extern const fovkit_registry_entry fovkit_disc_entry;

const fovkit_registry_entry *const fovkit_registry[FOVKIT_ALGORITHM_COUNT] = {
    [FOVKIT_ALGORITHM_LINE] = &fovkit_line_entry,
    [FOVKIT_ALGORITHM_SHADOW] = &fovkit_shadow_entry,
    [FOVKIT_ALGORITHM_SYMMETRIC] = &fovkit_symmetric_entry,
    [FOVKIT_ALGORITHM_PERMISSIVE] = &fovkit_permissive_entry,
    [FOVKIT_ALGORITHM_MESH] = &fovkit_mesh_entry,
    [FOVKIT_ALGORITHM_RAYCAST] = &fovkit_raycast_entry,
    [FOVKIT_ALGORITHM_DISC] = &fovkit_disc_entry,
};

const fovkit_algorithm_info *fovkit_algorithm_describe(fovkit_algorithm algorithm)
{
    return (unsigned)algorithm < FOVKIT_ALGORITHM_COUNT ? &fovkit_registry[algorithm]->info
                                                        : nullptr;
}

fovkit_status fovkit_algorithm_find(const char *name, fovkit_algorithm *algorithm)
{
    if (!name || !algorithm) return FOVKIT_ERROR_NULL;
    for (fovkit_algorithm candidate = 0; candidate < FOVKIT_ALGORITHM_COUNT; candidate++) {
        if (strcmp(fovkit_registry[candidate]->info.name, name) != 0) continue;
        *algorithm = candidate;
        return FOVKIT_OK;
    }
    return FOVKIT_ERROR_ALGORITHM;
}

const char *fovkit_promise_name(fovkit_promise promise)
{
    static const char *const names[FOVKIT_PROMISE_COUNT] = {
        "symmetric", "exact", "no-leaks", "no-wall-gaps", "sealed", "polygon",
    };
    for (int bit = 0; bit < FOVKIT_PROMISE_COUNT; bit++)
        if ((int)promise == 1 << bit) return names[bit];
    return nullptr;
}
