/* The effects' own exp and pow. They are made of operations that round alike on every CPU, which
 * libm's are not, and are good to a tenth of a level. */
#ifndef FOVKIT_EFFECTS_CURVES_H
#define FOVKIT_EFFECTS_CURVES_H

#include <float.h>
#include <stdint.h>
#include <string.h>

/* Both give weights, in which this stands for 1. */
constexpr int32_t FOVKIT_FULL_WEIGHT = 32767;

/* After this many halvings, nothing is left of a byte. */
constexpr float FOVKIT_MOST_HALVINGS = 24.0F;

/* The weight of 2^-f is full + f (a + f (b + f c)) from 0 to 1, within 0.01%. */
constexpr float FOVKIT_HALVE_A = -22657.53F;
constexpr float FOVKIT_HALVE_B = 7568.36F;
constexpr float FOVKIT_HALVE_C = -1294.33F;

/* log2(1 + r) = r (a + r (b + r (c + r d))) for 1 + r from 1/sqrt 2 to sqrt 2, within 0.04%. */
constexpr float FOVKIT_LOG_A = 1.442270F;
constexpr float FOVKIT_LOG_B = -0.724297F;
constexpr float FOVKIT_LOG_C = 0.511273F;
constexpr float FOVKIT_LOG_D = -0.327771F;
constexpr int FOVKIT_ROOT_HALF_BITS = 0x3f3504f3;

/* Whole powers up to this are multiplied out, from a base that keeps them clear of denormals. */
constexpr float FOVKIT_MOST_FACTORS = 8;
constexpr float FOVKIT_LEAST_FACTOR = 0x1p-15F;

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

/* 2^-halvings. It is the full weight for none, for fewer and for NaN. */
static inline int32_t fovkit_halve(float halvings)
{
    halvings = fovkit_at_most(fovkit_at_least(halvings, 0), FOVKIT_MOST_HALVINGS);
    int32_t whole = (int32_t)halvings;
    float f = halvings - (float)whole;
    float part =
        ((f * FOVKIT_HALVE_C + FOVKIT_HALVE_B) * f + FOVKIT_HALVE_A) * f + FOVKIT_FULL_WEIGHT;
    return (int32_t)fovkit_float_from_bits(fovkit_float_bits(part) - (whole << 23));
}

static inline bool fovkit_power_is_small(float power)
{
    return power <= FOVKIT_MOST_FACTORS && power == (float)(int32_t)power;
}

/* For a base from 0 to 1 and a power of 0 or more. 0^0 is 1. */
static inline int32_t fovkit_power(float base, float power)
{
    if (fovkit_power_is_small(power)) {
        float product = FOVKIT_FULL_WEIGHT;
        for (int32_t i = 0; i < (int32_t)power; i++)
            product *= fovkit_at_least(base, FOVKIT_LEAST_FACTOR);
        return (int32_t)product;
    }
    if (base < FLT_MIN) return 0;
    int32_t bits = fovkit_float_bits(base) - FOVKIT_ROOT_HALF_BITS;
    float r = fovkit_float_from_bits((bits & 0x7fffff) + FOVKIT_ROOT_HALF_BITS) - 1;
    float part = (((r * FOVKIT_LOG_D + FOVKIT_LOG_C) * r + FOVKIT_LOG_B) * r + FOVKIT_LOG_A) * r;
    return fovkit_halve((part + (float)(bits >> 23)) * -power);
}

#endif
