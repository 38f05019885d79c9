/* The fog under random changes, against a model that starts from scratch at every update. */
#include "algos/fog_model.h"
#include "support/heap.h"

static void play(fog_model *model, int32_t changes, int32_t changes_an_update)
{
    for (int32_t i = 0; i < changes; i++) {
        assert_ok(model_change(model));
        if (random_between(&model->seed, 1, changes_an_update) == 1) assert_ok(model_update(model));
    }
    assert_ok(model_update(model));
}

static void a_hundred_thousand_changes_match_the_model(void **)
{
    static const fovkit_point sizes[] = {{70, 41}, {129, 20}, {64, 64}, {9, 530}, {200, 75}};
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        fog_model *model = model_new(context, i, sizes[i / 2].x, sizes[i / 2].y);
        model->crowded = i % 2;
        play(model, 10000, i % 4 == 1 ? 100 : 30);
        model_free(model);
    }
    fovkit_context_destroy(context);
}

static void every_variant_matches_the_model(void **)
{
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        fovkit_context *context = context_for(variant, 2);
        if (!context) continue;
        fog_model *model = model_new(context, 100 + variant, 135, 30);
        model->crowded = true;
        play(model, 2000, 100);
        model_free(model);
        fovkit_context_destroy(context);
    }
}

static void tiny_maps_match_the_model(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (int32_t side = 1; side <= 9; side++) {
        fog_model *model = model_new(context, side, side, 1 + side % 3);
        play(model, 300, 10);
        model_free(model);
    }
    fovkit_context_destroy(context);
}

/* Makes the step's first allocation fail, then its second and so on, until it succeeds. */
static size_t fail_in_turn(fog_model *model, test_heap *heap, fovkit_status (*step)(fog_model *))
{
    uint64_t seed = model->seed, hash = fovkit_fog_hash(model->fog);
    for (size_t failures = 0;; failures++) {
        /* What earlier attempts took is often kept, so each allocation is reached from there. */
        size_t held = heap->bytes;
        for (size_t turn = 1; heap->bytes == held; turn++, failures++) {
            heap->fail_at = heap->calls + turn;
            model->seed = seed;
            fovkit_status status = step(model);
            bool failed = heap->calls >= heap->fail_at;
            heap->fail_at = 0;
            assert_int_equal(status, failed ? FOVKIT_ERROR_MEMORY : FOVKIT_OK);
            if (!failed) return failures;
            assert_int_equal(fovkit_fog_hash(model->fog), hash);
        }
    }
}

static void a_failed_allocation_changes_nothing(void **)
{
    for (int32_t threads = 1; threads <= 2; threads++) {
        test_heap heap = {};
        fovkit_context_def def = heap_context_def(&heap, threads);
        fovkit_context *context;
        assert_ok(fovkit_context_create(&def, &context));
        fog_model *model = model_new(context, threads, 70, 24);
        size_t in_changes = 0, in_updates = 0;
        for (int i = 1; i <= 1200; i++) {
            in_changes += fail_in_turn(model, &heap, model_change);
            if (i % 150 == 0) in_updates += fail_in_turn(model, &heap, model_update);
        }
        assert_true(in_changes > 100 && in_updates > 10);
        model_free(model);
        fovkit_context_destroy(context);
        assert_int_equal(heap.bytes, 0);
    }
}

static void a_failed_creation_leaks_nothing(void **)
{
    test_heap heap = {};
    fovkit_context_def def = heap_context_def(&heap, 1);
    fovkit_context *context;
    fovkit_grid *grid;
    assert_ok(fovkit_context_create(&def, &context));
    assert_ok(fovkit_grid_create(context, 20, 20, &grid));
    fovkit_fog_def fog_def = fovkit_fog_def_default();
    fog_def.teams = 3;
    size_t held = heap.bytes;
    fovkit_fog *fog = nullptr;
    for (size_t turn = 1; !fog; turn++) {
        assert_int_equal(heap.bytes, held);
        heap.fail_at = heap.calls + turn;
        fovkit_status status = fovkit_fog_create(context, grid, &fog_def, &fog);
        assert_int_equal(status, heap.calls >= heap.fail_at ? FOVKIT_ERROR_MEMORY : FOVKIT_OK);
    }
    fovkit_grid_destroy(grid);
    fovkit_context_destroy(context);
    fovkit_fog_destroy(fog);
    assert_int_equal(heap.bytes, 0);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_changes_match_the_model),
        cmocka_unit_test(every_variant_matches_the_model),
        cmocka_unit_test(tiny_maps_match_the_model),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(a_failed_creation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
