/* The arithmetic of lerp and composite, a pixel at a time. It defines their answers, for the
 * kernels and for the fog renderer; blend_simd.h gives the same a vector at a time. */
#ifndef FOVKIT_KERNELS_BLEND_H
#define FOVKIT_KERNELS_BLEND_H

#include <fovkit/kernels.h>

constexpr int FOVKIT_LERP_ONE = 256;

/* a * b / 32768, with halves rounded up. */
static inline int32_t fovkit_mul_q15(int32_t a, int32_t b)
{
    return (a * b + 16384) >> 15;
}

/* The weight, from 0 to FOVKIT_LERP_ONE, for an amount that is not NaN. */
static inline int32_t fovkit_lerp_weight(float amount)
{
    if (amount <= 0) return 0;
    return amount >= 1 ? FOVKIT_LERP_ONE : (int32_t)((double)amount * FOVKIT_LERP_ONE + 0.5);
}

static inline uint8_t fovkit_lerp_pixel(uint8_t from, uint8_t to, int32_t weight)
{
    return (uint8_t)((from * (FOVKIT_LERP_ONE - weight) + to * weight + 128) >> 8);
}

/* How much work a tint takes. */
typedef enum fovkit_tint_kind {
    FOVKIT_TINT_BLACK,  /* all the way to black: a channel is just scaled by the visibility */
    FOVKIT_TINT_DARKEN, /* every target is 0 */
    FOVKIT_TINT_COLOR
} fovkit_tint_kind;

/* Both blends pull each channel toward a target, the harder the less it is seen. Alpha blending
 * pulls toward the colour, by its alpha. Multiplying pulls toward 0, by what the colour lacks. */
typedef struct fovkit_tint {
    fovkit_tint_kind kind;
    uint8_t target[4]; /* in the frame's channel order */
    int16_t pull[4];   /* where nothing is seen; 32767 is all the way */
} fovkit_tint;

/* Whether only the target remains where nothing is seen. */
static inline bool fovkit_tint_is_opaque(const fovkit_tint *tint)
{
    return (tint->pull[0] & tint->pull[1] & tint->pull[2]) == INT16_MAX;
}

static inline fovkit_tint fovkit_tint_make(fovkit_blend blend, fovkit_color color,
                                           fovkit_format format)
{
    bool swapped = format == FOVKIT_FORMAT_BGRA, alpha = blend == FOVKIT_BLEND_ALPHA;
    uint8_t channels[3] = {swapped ? color.b : color.r, color.g, swapped ? color.r : color.b};
    fovkit_tint tint = {};
    for (int32_t i = 0; i < 3; i++) {
        tint.target[i] = alpha ? channels[i] : 0;
        tint.pull[i] = (int16_t)((alpha ? color.a : 255 - channels[i]) * 257 / 2);
    }
    if (tint.target[0] | tint.target[1] | tint.target[2])
        tint.kind = FOVKIT_TINT_COLOR;
    else
        tint.kind = fovkit_tint_is_opaque(&tint) ? FOVKIT_TINT_BLACK : FOVKIT_TINT_DARKEN;
    return tint;
}

/* One pixel of four channels. `output` may be `frame`. */
static inline void fovkit_tint_pixel(const fovkit_tint *tint, const uint8_t *frame,
                                     uint8_t visibility, uint8_t *output)
{
    int32_t seen = visibility * 257 / 2;
    for (int32_t i = 0; i < 3; i++) {
        int32_t pull = fovkit_mul_q15(INT16_MAX - seen, tint->pull[i]);
        output[i] = (uint8_t)(tint->kind == FOVKIT_TINT_BLACK
                                  ? fovkit_mul_q15(frame[i], seen)
                                  : frame[i] - fovkit_mul_q15(frame[i] - tint->target[i], pull));
    }
    output[3] = frame[3];
}

#endif
