/* Effects that games pair with fog of war: height fog, cloaks, water and fire.
 *
 * They follow the rules of kernels.h for strides, errors, overlap, threads and scratch memory.
 * Colour images are RGBA or BGRA, and those of one call are alike; noise may be either. Channels
 * count from 0 to 1 in the formulas, and on smooth textures a result is within two levels of them.
 * A scene keeps its alpha, and the output may be the scene itself.
 *
 * `time` is in seconds, and any finite value moves as smoothly as a double can count it. A NaN or
 * infinite setting is FOVKIT_ERROR_NOT_FINITE, and a negative density, power or emission is
 * FOVKIT_ERROR_SETTING. An image that is sampled spans less than 2 GiB, or it is FOVKIT_ERROR_SPAN.
 */
#ifndef FOVKIT_EFFECTS_H
#define FOVKIT_EFFECTS_H

#include "context.h"

typedef struct fovkit_xy {
    double x, y;
} fovkit_xy;

typedef struct fovkit_xyz {
    float x, y, z;
} fovkit_xyz;

/* An image of floats that the caller owns. Any value is safe, NaN included. */
typedef struct fovkit_field {
    const float *values;
    int32_t width, height; /* 1 to FOVKIT_MAX_SIDE */
    ptrdiff_t stride;      /* floats from a row to the next; may be negative */
    int32_t channels;      /* 1, or 3 for x, y and z side by side */
} fovkit_field;

/* Textures. */

typedef enum fovkit_edge {
    FOVKIT_EDGE_WRAP,
    FOVKIT_EDGE_CLAMP
} fovkit_edge;

/* Reads an image bilinearly at uv * tiling + offset. (0,0) is its top left corner, and (1,1) its
 * bottom right. */
typedef struct fovkit_sampler {
    fovkit_image image;
    fovkit_edge edge;
    fovkit_xy tiling, offset; /* defaults: (1,1) and (0,0) */
} fovkit_sampler;

#define FOVKIT_MAX_NOISE_CELLS 1024
#define FOVKIT_MAX_NOISE_OCTAVES 12

typedef struct fovkit_noise_def {
    uint32_t seed;   /* default: 0 */
    int32_t cells;   /* bumps along a side, 1 to FOVKIT_MAX_NOISE_CELLS. Default: 4 */
    int32_t octaves; /* layers of ever finer detail, 1 to FOVKIT_MAX_NOISE_OCTAVES. Default: 3 */
} fovkit_noise_def;

FOVKIT_API fovkit_noise_def fovkit_noise_def_default(void);

/* Fills an image of any size and format with smooth noise that tiles, the same on every machine.
 * Each channel, alpha too, gets its own; gray gets red's. `def` may be NULL, for the defaults. */
FOVKIT_API fovkit_status fovkit_noise(fovkit_context *context, const fovkit_noise_def *def,
                                      const fovkit_image *output);

/* Height fog. y is up, and lengths are in the world's units. */

/* One of these serves a whole scene. */
typedef struct fovkit_height_fog_def {
    bool enabled;       /* default: true */
    fovkit_color color; /* its alpha is not used. Default: a pale gray-blue */
    float density;      /* a unit of length, 0 or more. Default: 0.1 */
    float ceiling;      /* the fog lies below this y. Default: 0 */
    /* Its red, at the world's xz and times `strength`, is added to x, y and z of each position.
     * Default: no image, and so no noise. */
    fovkit_sampler noise;
    float strength;  /* default: 1 */
    fovkit_xy speed; /* added to the noise's offset each second. Default: (0.02,0.01) */
} fovkit_height_fog_def;

FOVKIT_API fovkit_height_fog_def fovkit_height_fog_def_default(void);

/* What each pixel of a scene shows, and from where. */
typedef struct fovkit_surface {
    /* Of the scene's size: positions in 3 channels, or a heightmap in 1. */
    fovkit_field points;
    /* A heightmap's pixel (i,j) lies at x = origin.x + i * step.x, z = origin.y + j * step.y. */
    fovkit_xy origin, step;
    fovkit_xyz camera;
} fovkit_surface;

/* lerp(color, scene, exp(-density * d)), where d is the length of the part of the segment from the
 * camera to the point that lies under the ceiling. A NaN position leaves its pixel as it was. */
FOVKIT_API fovkit_status fovkit_height_fog(fovkit_context *context, const fovkit_image *scene,
                                           const fovkit_surface *surface,
                                           const fovkit_height_fog_def *def, double time,
                                           const fovkit_image *output);

/* Cloaks. */

typedef struct fovkit_cloak_def {
    fovkit_point at;   /* the sprite's top left pixel, on the scene or off it */
    fovkit_image mask; /* gray: 255 is cloaked, 0 is not, and levels between blend */
    /* 3 channels, of the mask's size, in view space: x to the right, y down and z to the viewer.
     * They need not have length 1. One that is zero, infinite or NaN leaves its pixel as it was. */
    fovkit_field normals;
    /* In fractions of the scene's width and height. Negate y for normals whose y is up.
     * Default: (0.02,0.02) */
    fovkit_xy warp;
    float power;        /* 0 or more; higher makes the rim thinner. Default: 2 */
    fovkit_color color; /* of the rim; its alpha is not used. Default: a light blue */
    float depth;        /* the sprite's, in the units of the depth image. Default: 0 */
} fovkit_cloak_def;

FOVKIT_API fovkit_cloak_def fovkit_cloak_def_default(void);

/* scene(pixel + n.xy * warp) * lerp(white, color, (1 - saturate(n.z))^power), with n normalised.
 * Later cloaks cover earlier ones, and all read the untouched scene, clamped at its edges.
 *
 * `depth` is NULL, or 1 channel of the scene's size. A pixel of less depth than a cloak is in
 * front: it hides the cloak, and a sample that would touch it is taken without the warp.
 *
 * In place, this takes scratch memory of the scene's size, and writes only under the sprites. */
FOVKIT_API fovkit_status fovkit_cloak(fovkit_context *context, const fovkit_image *scene,
                                      const fovkit_field *depth, const fovkit_cloak_def *cloaks,
                                      size_t count, const fovkit_image *output);

/* Water. */

typedef struct fovkit_water_def {
    fovkit_sampler texture, noise; /* both need an image. Default: they wrap */
    float strength;                /* in widths and heights of the texture. Default: 0.05 */
    fovkit_xy speed; /* added to the noise's offset each second. Default: (0.05,0.03) */
} fovkit_water_def;

FOVKIT_API fovkit_water_def fovkit_water_def_default(void);

/* Fills the output, over which uv runs from 0 to 1, with all four channels of the texture at
 * uv * tiling + offset + noise.r * strength. */
FOVKIT_API fovkit_status fovkit_water(fovkit_context *context, const fovkit_water_def *def,
                                      double time, const fovkit_image *output);

/* Fire. */

typedef struct fovkit_fire_def {
    /* Both need an image. The flame's alpha is not premultiplied. Default: the flame is clamped,
     * and the noise wraps. */
    fovkit_sampler flame, noise;
    float strength; /* in widths and heights of the flame. Default: 0.15 */
    float emission; /* 0 or more. Default: 1.5 */
    double speed;   /* heights of the noise by which it rises each second. Default: 0.5 */
} fovkit_fire_def;

FOVKIT_API fovkit_fire_def fovkit_fire_def_default(void);

/* lerp(scene, saturate(flame * emission), flame.a * noise.a), with the flame displaced as water's
 * texture is. uv runs from 0 to 1 over `area`, which may reach off the scene or be empty, but has
 * no negative side. NULL is the whole scene. */
FOVKIT_API fovkit_status fovkit_fire(fovkit_context *context, const fovkit_image *scene,
                                     const fovkit_rect *area, const fovkit_fire_def *def,
                                     double time, const fovkit_image *output);

#endif
