/* The effects' own exp and pow. They are made of operations that round alike on every CPU, which
 * libm's are not, and are good to a tenth of a level. */
#ifndef FOVKIT_EFFECTS_CURVES_H
#define FOVKIT_EFFECTS_CURVES_H

#include <float.h>
#include <stdint.h>
#include <string.h>

/* After this many halvings, nothing is left of a byte. */
constexpr float FOVKIT_MOST_HALVINGS = 24.0F;

/* 2^-f = 1 + f (a + f (b + f c)) from 0 to 1, within 1e-4. */
constexpr float FOVKIT_HALVE_A = -0.691474F;
constexpr float FOVKIT_HALVE_B = 0.230975F;
constexpr float FOVKIT_HALVE_C = -0.039501F;

/* log2(1 + r) = r (a + r (b + r (c + r d))) for 1 + r from 1/sqrt 2 to sqrt 2, within 0.04%. */
constexpr float FOVKIT_LOG_A = 1.442270F;
constexpr float FOVKIT_LOG_B = -0.724297F;
constexpr float FOVKIT_LOG_C = 0.511273F;
constexpr float FOVKIT_LOG_D = -0.327771F;
constexpr int FOVKIT_ROOT_HALF_BITS = 0x3f3504f3;

/* Both give the bound for NaN. */
static inline float fovkit_at_most(float value, float bound)
{
    return value < bound ? value : bound;
}

static inline float fovkit_at_least(float value, float bound)
{
    return value > bound ? value : bound;
}

static inline int32_t fovkit_float_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float fovkit_float_from_bits(int32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* 2^-halvings. It is exactly 1 for none, for fewer and for NaN. */
static inline float fovkit_halve(float halvings)
{
    halvings = fovkit_at_most(fovkit_at_least(halvings, 0), FOVKIT_MOST_HALVINGS);
    int32_t whole = (int32_t)halvings;
    float f = halvings - (float)whole;
    float part = ((f * FOVKIT_HALVE_C + FOVKIT_HALVE_B) * f + FOVKIT_HALVE_A) * f + 1;
    return fovkit_float_from_bits(fovkit_float_bits(part) - (whole << 23));
}

/* For a base from 0 to 1 and a power of 0 or more. 0^0 is 1. */
static inline float fovkit_power(float base, float power)
{
    if (base < FLT_MIN) return fovkit_halve(power > 0 ? FOVKIT_MOST_HALVINGS : 0);
    int32_t bits = fovkit_float_bits(base) - FOVKIT_ROOT_HALF_BITS;
    float r = fovkit_float_from_bits((bits & 0x7fffff) + FOVKIT_ROOT_HALF_BITS) - 1;
    float part = (((r * FOVKIT_LOG_D + FOVKIT_LOG_C) * r + FOVKIT_LOG_B) * r + FOVKIT_LOG_A) * r;
    return fovkit_halve((part + (float)(bits >> 23)) * -power);
}

#endif
