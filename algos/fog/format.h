/* What saving and loading share. docs/fog.md describes the format. */
#ifndef FOVKIT_FOG_FORMAT_H
#define FOVKIT_FOG_FORMAT_H

#include <stdint.h>

constexpr uint32_t FOVKIT_SAVE_MAGIC = 0x474f4646; /* "FFOG" */
constexpr int FOVKIT_SAVE_VERSION = 1;

constexpr uint64_t FOVKIT_CHECKSUM_START = 0xcbf29ce484222325;

/* A step can be undone, so changing any one unit always changes the checksum. */
static inline uint64_t fovkit_checksum_step(uint64_t checksum, uint32_t unit)
{
    checksum = (checksum ^ unit) * UINT64_C(0x9e3779b97f4a7c15);
    return checksum ^ checksum >> 32;
}

/* A save is a row of 32-bit units, each with its lowest byte first. */
static inline uint32_t fovkit_unit_load(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void fovkit_unit_store(uint8_t *bytes, uint32_t unit)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(unit >> 8 * i);
}

#endif
