/* Ken Perlin's gradient noise, in octaves, on a lattice that wraps round the image. */
#include <fovkit/effects.h>

#include "core/image.h"
#include "core/numbers.h"
#include "core/parallel.h"

constexpr int BAND_PIXELS = 1024;

typedef struct noise_job {
    fovkit_noise_def def;
    fovkit_image output;
} noise_job;

/* Where a pixel lies along one axis of a lattice. */
typedef struct lattice_place {
    uint32_t lines[2];
    float offset, eased;
} lattice_place;

/* The finaliser of Austin Appleby's MurmurHash3. */
static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

/* `key` shifts the lattice, so that the zeros at its points differ between layers. */
static lattice_place place_of(int32_t pixel, int32_t size, uint32_t cells, uint32_t key)
{
    double along = (pixel + 0.5) * cells / size + key % 256 / 256.0;
    uint32_t line = (uint32_t)along;
    float t = (float)(along - line);
    return (lattice_place){
        {line % cells, (line + 1) % cells}, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

static float gradient_noise(uint32_t key, lattice_place x, lattice_place y)
{
    static const float directions[8][2] = {{0.92F, 0.38F},  {0.38F, 0.92F},   {-0.38F, 0.92F},
                                           {-0.92F, 0.38F}, {-0.92F, -0.38F}, {-0.38F, -0.92F},
                                           {0.38F, -0.92F}, {0.92F, -0.38F}};
    float rows[2];
    for (int32_t j = 0; j < 2; j++) {
        float ends[2];
        uint32_t row_key = scramble(key + y.lines[j]);
        for (int32_t i = 0; i < 2; i++) {
            const float *slope = directions[scramble(row_key + x.lines[i]) % 8];
            ends[i] = slope[0] * (x.offset - (float)i) + slope[1] * (y.offset - (float)j);
        }
        rows[j] = ends[0] + (ends[1] - ends[0]) * x.eased;
    }
    return rows[0] + (rows[1] - rows[0]) * y.eased;
}

static uint8_t level_at(const noise_job *job, int32_t x, int32_t y, int32_t channel)
{
    float sum = 0, amplitude = 176;
    uint32_t key = scramble(job->def.seed) + channel;
    for (int32_t octave = 0; octave < job->def.octaves; octave++) {
        uint32_t cells = (uint32_t)job->def.cells << octave;
        key = scramble(key + 0x9e3779b9U);
        sum += amplitude * gradient_noise(key, place_of(x, job->output.width, cells, key),
                                          place_of(y, job->output.height, cells, key >> 8));
        amplitude /= 2;
    }
    return (uint8_t)fovkit_clamp((int32_t)(128 + sum), 0, 255);
}

static void fill_rows(void *data, fovkit_worker *, size_t begin, size_t end)
{
    const noise_job *job = data;
    int32_t channels = fovkit_format_channels(job->output.format);
    bool swapped = job->output.format == FOVKIT_FORMAT_BGRA;
    for (int32_t y = (int32_t)begin; y < (int32_t)end; y++) {
        uint8_t *row = fovkit_image_row(&job->output, y);
        for (int32_t x = 0; x < job->output.width; x++)
            for (int32_t c = 0; c < channels; c++)
                row[x * channels + c] = level_at(job, x, y, swapped && c % 2 == 0 ? 2 - c : c);
    }
}

fovkit_noise_def fovkit_noise_def_default()
{
    return (fovkit_noise_def){.cells = 4, .octaves = 3};
}

fovkit_status fovkit_noise(fovkit_context *context, const fovkit_noise_def *def,
                           const fovkit_image *output)
{
    if (!context || !output) return FOVKIT_ERROR_NULL;
    fovkit_status status = fovkit_image_check(output, fovkit_format_channels(output->format));
    if (status != FOVKIT_OK) return status;
    noise_job job = {def ? *def : fovkit_noise_def_default(), *output};
    if (job.def.cells < 1 || job.def.cells > FOVKIT_MAX_NOISE_CELLS || job.def.octaves < 1 ||
        job.def.octaves > FOVKIT_MAX_NOISE_OCTAVES)
        return FOVKIT_ERROR_SETTING;
    fovkit_parallel_for(context, output->height, BAND_PIXELS / output->width + 1, fill_rows, &job);
    return FOVKIT_OK;
}
