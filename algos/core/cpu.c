/* Which instruction sets this CPU runs. Compiled with no instruction-set flags. */
#include <fovkit/context.h>

#include "core/compiler.h"

bool fovkit_variant_supported(fovkit_variant variant)
{
    switch (variant) {
    case FOVKIT_VARIANT_AUTO:
    case FOVKIT_VARIANT_REFERENCE:
    case FOVKIT_VARIANT_PORTABLE:
#if defined(__aarch64__)
    case FOVKIT_VARIANT_NEON:
#endif
        return true;
#if defined(__x86_64__)
    case FOVKIT_VARIANT_SSE41:
        return FOVKIT_CPU_HAS("sse4.1");
    case FOVKIT_VARIANT_AVX2:
        /* Every CPU with BMI2 has LZCNT, which not every compiler can ask about. */
        return FOVKIT_CPU_HAS("avx2") && FOVKIT_CPU_HAS("bmi") && FOVKIT_CPU_HAS("bmi2") &&
               FOVKIT_CPU_HAS("popcnt");
    case FOVKIT_VARIANT_AVX512:
        return fovkit_variant_supported(FOVKIT_VARIANT_AVX2) && FOVKIT_CPU_HAS("avx512f") &&
               FOVKIT_CPU_HAS("avx512bw") && FOVKIT_CPU_HAS("avx512dq") &&
               FOVKIT_CPU_HAS("avx512vl") && FOVKIT_CPU_HAS("avx512vbmi");
#endif
    default:
        return false;
    }
}
