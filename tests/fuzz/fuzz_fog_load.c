/* Fuzzes fovkit_fog_load. Each input is tried as a save and as changes to a real one, both as it is
 * and with its checksum made right. So it needs no corpus. */
#include <stdlib.h>
#include <string.h>

#include "algos/fog_sample.h"

constexpr int LOAD_LIMIT = 1 << 20;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition) abort();
}

/* What was loaded must save, load again as the same state, and play on. */
static void use(fovkit_context *context, fovkit_fog *fog)
{
    uint64_t hash = fovkit_fog_hash(fog);
    size_t size;
    require(fovkit_fog_save(fog, nullptr, 0, &size) == FOVKIT_OK);
    uint8_t *save = malloc(size);
    require(fovkit_fog_save(fog, save, size, &size) == FOVKIT_OK);
    require(fovkit_fog_load(fog, save, size) == FOVKIT_OK && fovkit_fog_hash(fog) == hash);
    free(save);
    for (int tick = 0; tick < 2; tick++)
        require(fovkit_fog_update(context, fog, nullptr) == FOVKIT_OK);
}

static void try_save(fovkit_context *context, uint8_t *save, size_t size)
{
    fovkit_fog *fog = sample_blank(context, LOAD_LIMIT);
    for (int sealed = 0; sealed < 2; sealed++) {
        if (sealed) sample_seal(save, size);
        uint64_t hash = fovkit_fog_hash(fog);
        if (fovkit_fog_load(fog, save, size) == FOVKIT_OK)
            use(context, fog);
        else
            require(fovkit_fog_hash(fog) == hash);
    }
    fovkit_fog_destroy(fog);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static fovkit_context *context;
    fovkit_context_def def = fovkit_context_def_default();
    def.threads = 1;
    if (!context) require(fovkit_context_create(&def, &context) == FOVKIT_OK);
    if (size == 0) return 0;

    uint8_t *whole = malloc(size), *changed = malloc(sample_save_size);
    require(whole && changed);
    try_save(context, memcpy(whole, data, size), size);
    /* A change is three bytes: a place, and its new value. */
    memcpy(changed, sample_save, sample_save_size);
    for (size_t i = 0; i + 3 <= size; i += 3)
        changed[(size_t)(data[i] | data[i + 1] << 8) % sample_save_size] = data[i + 2];
    try_save(context, changed, sample_save_size);
    free(whole);
    free(changed);
    return 0;
}
