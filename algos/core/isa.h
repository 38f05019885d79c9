/* How one tuned source becomes a variant per instruction set.
 *
 * The build compiles each tuned source several times, with FOVKIT_ISA set to `portable`, `avx2`
 * and so on. The source exports one constant table of functions:
 *
 *     const fovkit_caster FOVKIT_TUNED(fovkit_permissive) = {...};
 *
 * and plain code gathers the tables into an array, indexed by fovkit_variant:
 *
 *     FOVKIT_DECLARE_TUNED(fovkit_caster, fovkit_permissive);
 *     ... = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_permissive)};
 */
#ifndef FOVKIT_CORE_ISA_H
#define FOVKIT_CORE_ISA_H

#include <fovkit/context.h>

#define FOVKIT_JOIN_EXPANDED(name, isa) name##_##isa
#define FOVKIT_JOIN(name, isa) FOVKIT_JOIN_EXPANDED(name, isa)
#define FOVKIT_TUNED(name) FOVKIT_JOIN(name, FOVKIT_ISA)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define FOVKIT_DECLARE_TUNED(type, name) \
    extern const type name##_portable, name##_sse41, name##_avx2, name##_avx512, name##_neon

/* A source in the build's `avx512_sources` adds FOVKIT_AVX512_ENTRY after its other entries, and
 * its routine says so in variant.c. */
#if defined(__x86_64__)
#define FOVKIT_TUNED_ENTRIES(name)                                                        \
    [FOVKIT_VARIANT_PORTABLE] = &name##_portable, [FOVKIT_VARIANT_SSE41] = &name##_sse41, \
    [FOVKIT_VARIANT_AVX2] = &name##_avx2
#define FOVKIT_AVX512_ENTRY(name) [FOVKIT_VARIANT_AVX512] = &name##_avx512
#elif defined(__aarch64__)
#define FOVKIT_TUNED_ENTRIES(name) \
    [FOVKIT_VARIANT_PORTABLE] = &name##_portable, [FOVKIT_VARIANT_NEON] = &name##_neon
#define FOVKIT_AVX512_ENTRY(name)
#else
#define FOVKIT_TUNED_ENTRIES(name) [FOVKIT_VARIANT_PORTABLE] = &name##_portable
#define FOVKIT_AVX512_ENTRY(name)
#endif
// NOLINTEND(bugprone-macro-parentheses)

/* The fastest variant of a routine that is no wider than `variant`, which must be supported. */
fovkit_variant fovkit_variant_resolve(fovkit_routine routine, fovkit_variant variant);

#endif
