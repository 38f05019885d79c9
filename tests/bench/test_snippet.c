/* The build has `fovkit select` write chosen.h, so this compiles only if the snippet does. */
#include "support/test.h"

#include "chosen.h"

static void the_snippet_sets_the_library_up_as_chosen(void **)
{
    fovkit_context *context;
    assert_int_equal(COUNT_OF(chosen_profiles), 2);
    assert_ok(chosen_context_create(1, &context));
    if (fovkit_variant_supported(FOVKIT_VARIANT_SSE41))
        for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
            assert_int_equal(fovkit_context_variant(context, routine), FOVKIT_VARIANT_SSE41);
    fovkit_context_destroy(context);

    fovkit_view_def def = chosen_view_def();
    assert_int_equal(def.algorithm, FOVKIT_ALGORITHM_SYMMETRIC);
    assert_int_equal(def.radius, 8);
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_snippet_sets_the_library_up_as_chosen)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
