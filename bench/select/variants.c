#include "select/variants.h"

uint32_t variants_within(fovkit_variant widest)
{
    if (widest == FOVKIT_VARIANT_NEON)
        return variants_within(FOVKIT_VARIANT_PORTABLE) | 1U << FOVKIT_VARIANT_NEON;
    return (2U << widest) - 1;
}

static fovkit_variant variant_named(const char *name)
{
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        if (g_str_equal(name, fovkit_variant_name(variant))) return variant;
    return FOVKIT_VARIANT_AUTO;
}

static fovkit_variant auto_variant(const results *run, fovkit_routine routine)
{
    return variant_named(
        fact_text(json_object_get(run->facts, "auto"), fovkit_routine_name(routine)));
}

fovkit_variant variants_ran(const results *run, const benchmark *of, fovkit_routine routine)
{
    return g_str_equal(of->variant, "auto") ? auto_variant(run, routine)
                                            : variant_named(of->variant);
}

/* A kernel's jobs start with its routine's name, as "upsample4" and "composite-alpha" do. */
bool variants_exercises(const benchmark *of, fovkit_routine routine)
{
    if (routine == FOVKIT_ROUTINE_FOG_UPDATE || routine == FOVKIT_ROUTINE_FOG_RENDER)
        return benchmark_is(of, "fog", nullptr) &&
               g_str_has_suffix(fovkit_routine_name(routine), of->subject);
    return benchmark_is(of, "kernel", nullptr) &&
           g_str_has_prefix(of->job, fovkit_routine_name(routine));
}

static bool uses_algorithm(const benchmark *of, const char *algorithm)
{
    if (of->map) return g_strcmp0(of->subject, algorithm) == 0;
    return benchmark_is_frame(of, nullptr) &&
           g_strcmp0(benchmark_frame_algorithm(of), algorithm) == 0;
}

uint32_t variants_failed(const results *run, fovkit_routine routine, const char *algorithm)
{
    uint32_t failed = 0;
    for (guint i = 0; i < run->failed->len; i++) {
        const benchmark *check = run->failed->pdata[i];
        if (routine == FOVKIT_ROUTINE_VIEW ? uses_algorithm(check, algorithm)
                                           : variants_exercises(check, routine))
            failed |= 1U << variants_ran(run, check, routine);
    }
    return failed & ~(1U << FOVKIT_VARIANT_AUTO);
}

static bool times(const results *run, const benchmark *of, fovkit_routine routine,
                  fovkit_variant variant)
{
    return of->threads == 1 && variants_exercises(of, routine) &&
           variants_ran(run, of, routine) == variant;
}

/* The variant's timing of the plain job, which is timed in every variant and not only as `auto`, on
 * the largest workload. May be nullptr. */
static const benchmark *showcase(const results *run, fovkit_routine routine, fovkit_variant variant)
{
    const benchmark *best = nullptr;
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *next = run->timed->pdata[i];
        if (!times(run, next, routine, variant)) continue;
        bool plainer =
            best && g_str_equal(best->variant, "auto") && !g_str_equal(next->variant, "auto");
        if (!best || plainer ||
            (g_str_equal(next->job, best->job) && benchmark_pixels(next) > benchmark_pixels(best)))
            best = next;
    }
    return best;
}

static bool beats(const results *run, fovkit_routine routine, fovkit_variant challenger,
                  fovkit_variant holder)
{
    spread_mean gain = {};
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *held = run->timed->pdata[i];
        if (!times(run, held, routine, holder)) continue;
        const benchmark *other =
            results_sibling(run, held, held->job, fovkit_variant_name(challenger), 1);
        if (other) spread_mean_add(&gain, spread_ratio(held->time, other->time), 1);
    }
    return gain.weight > 0 && spread_mean_get(&gain).middle > VARIANTS_MARGIN;
}

variants_pick variants_choose(const results *run, fovkit_routine routine, uint32_t allowed)
{
    allowed &= ~variants_failed(run, routine, nullptr);
    variants_pick pick = {FOVKIT_VARIANT_AUTO, nullptr};
    fovkit_variant usual = auto_variant(run, routine), widest = FOVKIT_VARIANT_AUTO;
    for (fovkit_variant variant = FOVKIT_VARIANT_COUNT - 1; variant > FOVKIT_VARIANT_AUTO;
         variant--) {
        if (!(allowed >> variant & 1)) continue;
        if (!widest && variant <= usual &&
            fact_lists(run->facts, "variants", fovkit_variant_name(variant)))
            widest = variant;
        const benchmark *timing = showcase(run, routine, variant);
        if (timing && (!pick.timing || beats(run, routine, variant, pick.variant)))
            pick = (variants_pick){variant, timing};
    }
    if (!pick.timing && widest != usual) pick.variant = widest;
    return pick;
}
