/* The kernels in their textbook form. These define the answers, rounding included. */
#include "kernels/kernel.h"

static int32_t pixel_at(const fovkit_image *image, int32_t x, int32_t y)
{
    return fovkit_clamped_row(image, y)[fovkit_clamp(x, 0, image->width - 1)];
}

/* Both blurs filter down each column, and then along the row of those results. */
static size_t column_results_size(const fovkit_kernel_job *job)
{
    return job->source.width * sizeof(int32_t);
}

static int32_t blur_down(const fovkit_kernel_job *job, int32_t x, int32_t y)
{
    const fovkit_blur_filter *filter = &job->filter;
    int32_t sum = pixel_at(&job->source, x, y) * filter->gain;
    for (int32_t d = 1; d <= filter->reach; d++) {
        int32_t pair = pixel_at(&job->source, x, y - d) + pixel_at(&job->source, x, y + d);
        sum += fovkit_mul_q15(pair * filter->gain, filter->sides[d]);
    }
    return sum;
}

static uint8_t blur_along(const fovkit_kernel_job *job, const int32_t *columns, int32_t x)
{
    const fovkit_blur_filter *filter = &job->filter;
    int32_t sum = columns[x], last = job->source.width - 1;
    for (int32_t d = 1; d <= filter->reach; d++) {
        int32_t pair = columns[fovkit_max(x - d, 0)] + columns[fovkit_min(x + d, last)];
        sum += fovkit_mul_q15(pair, filter->sides[d]);
    }
    return (uint8_t)fovkit_mul_q15(sum, filter->scale);
}

static void blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    int32_t *columns = scratch;
    for (int32_t y = begin; y < end; y++) {
        uint8_t *output = fovkit_image_row(&job->output, y);
        for (int32_t x = 0; x < job->source.width; x++)
            columns[x] = blur_down(job, x, y);
        for (int32_t x = 0; x < job->source.width; x++)
            output[x] = blur_along(job, columns, x);
    }
}

/* As the box moves by a pixel, one line of it leaves and one enters. */
static void box_blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    int32_t *columns = scratch, radius = job->radius, last = job->source.width - 1;
    for (int32_t x = 0; x <= last; x++) {
        columns[x] = 0;
        for (int32_t y = begin - radius; y <= begin + radius; y++)
            columns[x] += pixel_at(&job->source, x, y);
    }
    for (int32_t y = begin; y < end; y++) {
        uint8_t *output = fovkit_image_row(&job->output, y);
        int32_t sum = fovkit_box_bias(radius);
        for (int32_t x = -radius; x <= radius; x++)
            sum += columns[fovkit_clamp(x, 0, last)];
        for (int32_t x = 0; x <= last; x++) {
            output[x] = (uint8_t)((float)sum * fovkit_box_scale(radius));
            sum += columns[fovkit_min(x + radius + 1, last)] - columns[fovkit_max(x - radius, 0)];
        }
        for (int32_t x = 0; x <= last; x++)
            columns[x] +=
                pixel_at(&job->source, x, y + radius + 1) - pixel_at(&job->source, x, y - radius);
    }
}

static void lerp_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    int32_t bytes = job->source.width * fovkit_format_channels(job->source.format);
    for (int32_t y = begin; y < end; y++) {
        const uint8_t *from = fovkit_image_row(&job->source, y);
        const uint8_t *to = fovkit_image_row(&job->second, y);
        uint8_t *output = fovkit_image_row(&job->output, y);
        for (int32_t x = 0; x < bytes; x++)
            output[x] = fovkit_lerp_pixel(from[x], to[x], job->weight);
    }
}

static uint8_t upsample_pixel(const fovkit_image *source, int32_t factor, int32_t x, int32_t y)
{
    fovkit_phase across = fovkit_upsample_phase(x, factor), down = fovkit_upsample_phase(y, factor);
    int32_t rows[2], whole = 2 * factor;
    for (int32_t i = 0; i < 2; i++)
        rows[i] = pixel_at(source, across.first, down.first + i) * (whole - across.weight) +
                  pixel_at(source, across.first + 1, down.first + i) * across.weight;
    int32_t sum = rows[0] * (whole - down.weight) + rows[1] * down.weight;
    return (uint8_t)fovkit_mul_q15(sum, fovkit_upsample_scale(factor));
}

static void upsample_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    for (int32_t y = begin; y < end; y++)
        for (int32_t x = 0; x < job->output.width; x++)
            fovkit_image_row(&job->output, y)[x] = upsample_pixel(&job->source, job->factor, x, y);
}

static void downsample_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    for (int32_t y = begin; y < end; y++)
        for (int32_t x = 0; x < job->output.width; x++) {
            int32_t sum = 0;
            for (int32_t i = 0; i < 4; i++)
                sum += pixel_at(&job->source, 2 * x + i % 2, 2 * y + i / 2);
            fovkit_image_row(&job->output, y)[x] = (uint8_t)((sum + 2) / 4);
        }
}

static void composite_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    for (int32_t y = begin; y < end; y++) {
        const uint8_t *frame = fovkit_image_row(&job->source, y);
        const uint8_t *fog = fovkit_image_row(&job->second, y);
        uint8_t *output = fovkit_image_row(&job->output, y);
        for (int32_t x = 0; x < job->output.width; x++)
            fovkit_tint_pixel(&job->tint, frame + 4 * x, fog[x], output + 4 * x);
    }
}

const fovkit_kernel fovkit_blur_reference = {blur_rows, column_results_size};
const fovkit_kernel fovkit_box_blur_reference = {box_blur_rows, column_results_size};
const fovkit_kernel fovkit_lerp_reference = {lerp_rows, nullptr};
const fovkit_kernel fovkit_upsample_reference = {upsample_rows, nullptr};
const fovkit_kernel fovkit_downsample_reference = {downsample_rows, nullptr};
const fovkit_kernel fovkit_composite_reference = {composite_rows, nullptr};
