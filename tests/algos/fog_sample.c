#include "algos/fog_sample.h"

const uint8_t sample_save[] = {
#embed "fog_sample_v1.bin"
};
const size_t sample_save_size = sizeof sample_save;

fovkit_fog *sample_blank(const fovkit_context *context, size_t load_limit)
{
    fovkit_grid *grid = nullptr;
    fovkit_fog *fog = nullptr;
    fovkit_fog_def def = {.teams = 2, .load_limit = load_limit};
    if (fovkit_grid_create(context, 70, 6, &grid) == FOVKIT_OK)
        fovkit_fog_create(context, grid, &def, &fog);
    fovkit_grid_destroy(grid);
    return fog;
}

void sample_seal(uint8_t *save, size_t size)
{
    if (size < 8) return;
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t unit = 0; unit + 4 <= size - 8; unit += 4) {
        for (int i = 0; i < 4; i++)
            sum ^= (uint64_t)save[unit + i] << 8 * i;
        sum *= UINT64_C(0x9e3779b97f4a7c15);
        sum ^= sum >> 32;
    }
    for (int i = 0; i < 8; i++)
        save[size - 8 + i] = (uint8_t)(sum >> 8 * i);
}
