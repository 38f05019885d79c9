#include "effects/props.h"

#include <fovkit/kernels.h>
#include <math.h>
#include <string.h>

#include "draw/layout.h"

constexpr int32_t TEXTURE_SIDE = 256;

static float saturate(float value)
{
    return CLAMP(value, 0, 1);
}

static uint8_t to_level(float value)
{
    return (uint8_t)lroundf(255 * saturate(value));
}

/* The colour at `along`, from 0 to 1, of evenly spaced stops. */
static fovkit_color gradient(const fovkit_color *stops, int32_t count, float along)
{
    along = saturate(along) * (float)(count - 1);
    int32_t stop = MIN((int32_t)along, count - 2);
    return draw_mix(stops[stop], stops[stop + 1], to_level(along - (float)stop));
}

static void paint(const fovkit_image *image, int32_t x, int32_t y, fovkit_color color, float light,
                  float alpha)
{
    light /= 255;
    color = (fovkit_color){to_level(color.r * light), to_level(color.g * light),
                           to_level(color.b * light), to_level(alpha)};
    memcpy(image_pixel(image, x, y), &color, sizeof color);
}

static float level_near(const fovkit_image *image, int32_t x, int32_t y)
{
    return *image_pixel(image, CLAMP(x, 0, image->width - 1), CLAMP(y, 0, image->height - 1));
}

fovkit_field props_hills(effect_stage *stage, fovkit_point size, uint32_t seed)
{
    fovkit_image noise =
        stage_noise(stage, size, FOVKIT_FORMAT_GRAY, (fovkit_noise_def){seed, 3, 6});
    fovkit_field hills = stage_field(stage, size.x, size.y, 1);
    for (int32_t y = 0; y < size.y; y++)
        for (int32_t x = 0; x < size.x; x++)
            *stage_values(&hills, x, y) = level_near(&noise, x, y) / 255;
    return hills;
}

static float height_near(const fovkit_field *points, int32_t x, int32_t y)
{
    return stage_values(points, CLAMP(x, 0, points->width - 1),
                        CLAMP(y, 0, points->height - 1))[points->channels / 2];
}

fovkit_image props_terrain(effect_stage *stage, const fovkit_field *points)
{
    static const fovkit_color belts[] = {
        {24, 62, 44, 255},   {34, 82, 48, 255},    {56, 108, 52, 255},  {104, 132, 66, 255},
        {132, 112, 84, 255}, {150, 140, 132, 255}, {250, 250, 250, 255}};
    fovkit_image image = stage_image(stage, points->width, points->height, FOVKIT_FORMAT_RGBA);
    int32_t reach = 1 + image.width / 512;
    float relief = 0.05F * (float)image.width / (float)reach;
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++) {
            float rise = height_near(points, x + reach, y + reach) -
                         height_near(points, x - reach, y - reach);
            paint(&image, x, y, gradient(belts, G_N_ELEMENTS(belts), height_near(points, x, y)),
                  1 + 0.6F * tanhf(relief * rise), 1);
        }
    return image;
}

fovkit_image props_tiles(effect_stage *stage, fovkit_point size, props_masonry kind, uint32_t seed)
{
    static const struct {
        fovkit_color shades[2], joint;
        float aspect, stagger;
    } kinds[] = {
        [PROPS_PAVING] = {{{196, 168, 128, 255}, {246, 232, 204, 255}}, {96, 80, 66, 255}, 1, 0},
        [PROPS_POOL] = {{{8, 96, 168, 255}, {72, 200, 224, 255}}, {214, 244, 250, 255}, 1, 0},
        [PROPS_DARK_BRICKS] = {{{34, 24, 26, 255}, {78, 48, 40, 255}}, {14, 12, 16, 255}, 2, 0.5F},
    };
    const float rows = 12, joint = 0.05F;
    const float aspect = kinds[kind].aspect, pixels = (float)size.y / rows;
    const float columns = fmaxf(roundf((float)size.x / pixels / aspect), 1);
    fovkit_image stains =
        stage_noise(stage, size, FOVKIT_FORMAT_GRAY, (fovkit_noise_def){seed, 5, 3});
    fovkit_image image = stage_image(stage, size.x, size.y, FOVKIT_FORMAT_RGBA);
    for (int32_t y = 0; y < size.y; y++)
        for (int32_t x = 0; x < size.x; x++) {
            float v = ((float)y + 0.5F) / pixels;
            float u = ((float)x + 0.5F) / (float)size.x * columns + floorf(v) * kinds[kind].stagger;
            float inside = fminf(fabsf(u - roundf(u)) * aspect, fabsf(v - roundf(v))) - joint;
            fovkit_color face = gradient(kinds[kind].shades, 2, level_near(&stains, x, y) / 255);
            paint(&image, x, y, draw_mix(kinds[kind].joint, face, to_level(inside * pixels + 0.5F)),
                  1, 1);
        }
    return image;
}

fovkit_image props_figure(effect_stage *stage, int32_t side)
{
    fovkit_image mask = stage_image(stage, side, side, FOVKIT_FORMAT_GRAY);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            float u = ((float)x + 0.5F) / (float)side - 0.5F, v = ((float)y + 0.5F) / (float)side;
            float head = 0.14F - hypotf(u, v - 0.2F);
            float robe = fminf(0.21F + 0.2F * fmaxf(v - 0.52F, 0) - hypotf(u, fminf(v - 0.52F, 0)),
                               0.94F - 0.5F * u * u - v);
            *image_pixel(&mask, x, y) = to_level(fmaxf(head, robe) * (float)side + 0.5F);
        }
    return mask;
}

fovkit_field props_inflate(effect_stage *stage, const fovkit_image *mask)
{
    /* Three boxes are nearly a Gaussian, and about this much of it is within a radius of its peak.
     */
    constexpr float steepest = 0.62F * 255;
    int32_t radius = CLAMP(MIN(mask->width, mask->height) / 16, 1, FOVKIT_MAX_BOX_RADIUS);
    fovkit_image soft = stage_image(stage, mask->width, mask->height, FOVKIT_FORMAT_GRAY);
    for (int32_t pass = 0; pass < 3; pass++)
        fovkit_box_blur(stage->context, pass == 0 ? mask : &soft, radius, &soft);
    fovkit_field normals = stage_field(stage, mask->width, mask->height, 3);
    for (int32_t y = 0; y < mask->height; y++)
        for (int32_t x = 0; x < mask->width; x++) {
            float *n = stage_values(&normals, x, y);
            n[0] = (level_near(&soft, x - radius, y) - level_near(&soft, x + radius, y)) / steepest;
            n[1] = (level_near(&soft, x, y - radius) - level_near(&soft, x, y + radius)) / steepest;
            n[2] = sqrtf(saturate(1 - n[0] * n[0] - n[1] * n[1]));
        }
    return normals;
}

fovkit_image props_flame(effect_stage *stage, float strength)
{
    static const fovkit_color heats[] = {
        {150, 16, 0, 255}, {230, 60, 4, 255}, {255, 120, 16, 255}, {255, 200, 120, 255}};
    fovkit_image image = stage_image(stage, TEXTURE_SIDE, TEXTURE_SIDE, FOVKIT_FORMAT_RGBA);
    float shift = CLAMP(strength / 2, -0.1F, 0.1F);
    for (int32_t y = 0; y < TEXTURE_SIDE; y++)
        for (int32_t x = 0; x < TEXTURE_SIDE; x++) {
            float u = ((float)x + 0.5F) / TEXTURE_SIDE - 0.5F - shift;
            float up = 0.7F + shift - ((float)y + 0.5F) / TEXTURE_SIDE;
            /* A disc, drawn out to a point above its centre. */
            float taper = 1 + 1.5F * fmaxf(up, 0);
            float heat = 1 - hypotf(u * taper / 0.27F, up / (up > 0 ? 0.6F : 0.19F));
            paint(&image, x, y, gradient(heats, G_N_ELEMENTS(heats), 1.1F * heat), 1, 4 * heat);
        }
    return image;
}

fovkit_image props_noise(effect_stage *stage, uint32_t seed)
{
    fovkit_routine routine = stage->call.routine;
    fovkit_noise_def def = {~seed, routine == FOVKIT_ROUTINE_FIRE ? 5 : 4,
                            routine == FOVKIT_ROUTINE_WATER ? 2 : 3};
    fovkit_image noise =
        stage_noise(stage, (fovkit_point){TEXTURE_SIDE, TEXTURE_SIDE}, FOVKIT_FORMAT_RGBA, def);
    /* As it comes, its alpha would leave a flame half transparent. */
    for (size_t i = 3; i < image_size(&noise); i += 4)
        noise.pixels[i] = (uint8_t)MIN(noise.pixels[i] + 144, 255);
    return noise;
}
