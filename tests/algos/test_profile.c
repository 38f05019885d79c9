/* Loading profiles: good ones, foreign ones and damaged ones. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

static const char profile[] = "fovkit-profile 1\nview reference\nbox-blur portable\nend";

/* Loads from a block of exactly that size, so that the sanitizers see any read past its end. */
static fovkit_status load(fovkit_context *context, const char *text, size_t size)
{
    char *copy = malloc(size ? size : 1);
    memcpy(copy, text, size);
    fovkit_status status = fovkit_context_load_profile(context, copy, size);
    free(copy);
    return status;
}

static void assert_untouched(const fovkit_context *context)
{
    fovkit_context *fresh = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        assert_int_equal(fovkit_context_variant(context, routine),
                         fovkit_context_variant(fresh, routine));
    fovkit_context_destroy(fresh);
}

static void every_spelling_reads_the_same(void **)
{
    static const char *const spellings[] = {
        profile,
        "\xef\xbb\xbf# For the handheld\r\n\r\nFOVKIT-Profile 1\r\n\tView  REFERENCE # why\r\n"
        "box-blur portable#\r\n\r\nEND\r\n\r\n",
        "fovkit-profile 1\rview portable\rview reference\rbox-blur portable\rend\r# after\r",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        for (size_t nul = 0; nul <= 1; nul++) {
            fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
            fovkit_variant lerp = fovkit_context_variant(context, FOVKIT_ROUTINE_LERP);
            assert_ok(load(context, spellings[i], strlen(spellings[i]) + nul));
            assert_int_equal(fovkit_context_variant(context, FOVKIT_ROUTINE_VIEW),
                             FOVKIT_VARIANT_REFERENCE);
            assert_int_equal(fovkit_context_variant(context, FOVKIT_ROUTINE_BOX_BLUR),
                             FOVKIT_VARIANT_PORTABLE);
            assert_int_equal(fovkit_context_variant(context, FOVKIT_ROUTINE_LERP), lerp);
            fovkit_context_destroy(context);
        }
}

static void only_variants_that_run_here_are_taken(void **)
{
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
             variant++) {
            char text[80];
            snprintf(text, sizeof text, "fovkit-profile 1\n%s %s\nend\n",
                     fovkit_routine_name(routine), fovkit_variant_name(variant));
            fovkit_context *context = context_for(FOVKIT_VARIANT_PORTABLE, 1);
            assert_ok(load(context, text, strlen(text)));
            assert_int_equal(
                fovkit_context_variant(context, routine),
                fovkit_routine_has_variant(routine, variant) ? variant : FOVKIT_VARIANT_PORTABLE);
            fovkit_context_destroy(context);
        }
}

static void a_bad_profile_changes_nothing(void **)
{
    static const char *const damaged[] = {
        "view reference\nend\n",
        "fovkit-profile\nend\n",
        "fovkit-profile 0\nend\n",
        "fovkit-profile 1 2\nend\n",
        "fovkit-profile 1\nview reference\nblur\nend\n",
        "fovkit-profile 1\nview reference\nblur fast\nend\n",
        "fovkit-profile 1\nview reference\nalgorithm line\nend\n",
        "fovkit-profile 1\nview reference portable\nend\n",
        "fovkit-profile 1\nview reference\nend\nblur portable\n",
    };
    static const char newer[] = "fovkit-profile 99999999999999999999\nview reference\nend\n";
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (size_t i = 0; i < COUNT_OF(damaged); i++)
        assert_int_equal(load(context, damaged[i], strlen(damaged[i])), FOVKIT_ERROR_DAMAGED);
    for (size_t size = 0; size < strlen(profile); size++)
        assert_int_equal(load(context, profile, size), FOVKIT_ERROR_DAMAGED);
    assert_int_equal(load(context, newer, sizeof newer), FOVKIT_ERROR_VERSION);
    assert_int_equal(fovkit_context_load_profile(context, nullptr, 0), FOVKIT_ERROR_NULL);
    assert_int_equal(load(nullptr, profile, sizeof profile), FOVKIT_ERROR_NULL);
    assert_untouched(context);
    fovkit_context_destroy(context);
}

static void mutated_profiles_load_whole_or_not_at_all(void **)
{
    uint64_t seed = 7;
    for (int round = 0; round < 5000; round++) {
        char text[sizeof profile];
        memcpy(text, profile, sizeof text);
        for (int edits = random_between(&seed, 1, 3); edits > 0; edits--)
            text[random_next(&seed) % sizeof text] = (char)random_next(&seed);
        fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
        if (load(context, text, sizeof text) != FOVKIT_OK) assert_untouched(context);
        fovkit_context_destroy(context);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_the_same),
        cmocka_unit_test(only_variants_that_run_here_are_taken),
        cmocka_unit_test(a_bad_profile_changes_nothing),
        cmocka_unit_test(mutated_profiles_load_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
