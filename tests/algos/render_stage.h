/* A small fog to draw, for the tests of the renderer. */
#ifndef TESTS_ALGOS_RENDER_STAGE_H
#define TESTS_ALGOS_RENDER_STAGE_H

#include "support/test.h"

constexpr int STAGE_VIEWERS = 6;

typedef struct stage {
    fovkit_context *context;
    fovkit_fog *fog; /* two teams */
    int32_t width, height;
    fovkit_viewer viewers[STAGE_VIEWERS]; /* those that stage_change has made */
} stage;

/* With scattered walls, or with none if `seed` is nullptr. */
stage stage_open(int32_t width, int32_t height, uint64_t *seed);
void stage_close(stage *on);

/* Makes a few random changes of the kinds that show in a picture, and updates the fog. */
void stage_change(stage *on, uint64_t *seed, bool polygons);

/* Shows team 0 an area in the next update alone, and updates the fog. */
void stage_flash(const stage *on, fovkit_rect area);

fovkit_renderer_def stage_random_settings(uint64_t *seed);
fovkit_renderer *stage_renderer(const stage *on, const fovkit_renderer_def *def);

/* The gray texture, after that much time. */
fovkit_texture stage_draw(const stage *on, fovkit_renderer *renderer, double seconds);

/* Random bytes, padding included. Release the pixels with free. */
fovkit_image random_image(int32_t width, int32_t height, fovkit_format format, uint64_t seed);

static inline uint8_t *pixel_at(const fovkit_image *image, int32_t x, int32_t y)
{
    return image->pixels + y * image->stride + x * (image->format == FOVKIT_FORMAT_GRAY ? 1 : 4);
}

/* In any channel of two images of one size. */
int32_t greatest_difference(const fovkit_image *a, const fovkit_image *b);

/* Copies the dirty rectangles, as an upload to a GPU does, and checks their bounds and overlap. */
void upload(const fovkit_image *from, fovkit_dirty dirty, const fovkit_image *to);

#endif
