/* The names of variants and routines, and which variant `auto` means. */
#include "core/isa.h"

static const char *const variant_names[FOVKIT_VARIANT_COUNT] = {
    [FOVKIT_VARIANT_AUTO] = "auto",         [FOVKIT_VARIANT_REFERENCE] = "reference",
    [FOVKIT_VARIANT_PORTABLE] = "portable", [FOVKIT_VARIANT_SSE41] = "sse41",
    [FOVKIT_VARIANT_AVX2] = "avx2",         [FOVKIT_VARIANT_AVX512] = "avx512",
    [FOVKIT_VARIANT_NEON] = "neon",
};

static const struct {
    const char *name;
    bool has_avx512;
} routines[FOVKIT_ROUTINE_COUNT] = {
    [FOVKIT_ROUTINE_VIEW] = {"view", false},
    [FOVKIT_ROUTINE_BLUR] = {"blur", true},
    [FOVKIT_ROUTINE_BOX_BLUR] = {"box-blur", true},
    [FOVKIT_ROUTINE_LERP] = {"lerp", true},
    [FOVKIT_ROUTINE_UPSAMPLE] = {"upsample", true},
    [FOVKIT_ROUTINE_DOWNSAMPLE] = {"downsample", false},
    [FOVKIT_ROUTINE_COMPOSITE] = {"composite", true},
    [FOVKIT_ROUTINE_FOG_UPDATE] = {"fog-update", true},
    [FOVKIT_ROUTINE_FOG_RENDER] = {"fog-render", true},
    [FOVKIT_ROUTINE_HEIGHT_FOG] = {"height-fog", true},
    [FOVKIT_ROUTINE_CLOAK] = {"cloak", true},
    [FOVKIT_ROUTINE_WATER] = {"water", true},
    [FOVKIT_ROUTINE_FIRE] = {"fire", true},
};

const char *fovkit_variant_name(fovkit_variant variant)
{
    return (unsigned)variant < FOVKIT_VARIANT_COUNT ? variant_names[variant] : nullptr;
}

const char *fovkit_routine_name(fovkit_routine routine)
{
    return (unsigned)routine < FOVKIT_ROUTINE_COUNT ? routines[routine].name : nullptr;
}

bool fovkit_routine_has_variant(fovkit_routine routine, fovkit_variant variant)
{
    return (unsigned)routine < FOVKIT_ROUTINE_COUNT && fovkit_variant_supported(variant) &&
           (variant != FOVKIT_VARIANT_AVX512 || routines[routine].has_avx512);
}

fovkit_variant fovkit_variant_resolve(fovkit_routine routine, fovkit_variant variant)
{
    /* The enum lists each architecture's variants from the slowest to the fastest. */
    if (variant == FOVKIT_VARIANT_AUTO) variant = FOVKIT_VARIANT_COUNT - 1;
    while (!fovkit_routine_has_variant(routine, variant))
        variant--;
    return variant;
}
