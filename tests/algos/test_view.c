/* Grids and views as objects: loading, reading, copying, batches, errors and memory. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/heap.h"
#include "support/scene.h"

static void a_loaded_grid_equals_one_set_cell_by_cell(void **)
{
    constexpr int STRIDE = 140;
    static uint8_t bytes[STRIDE * STRIDE];
    uint64_t seed = 1;
    for (int round = 0; round < 210; round++) {
        fovkit_context *context = context_for(round % FOVKIT_VARIANT_COUNT, 1);
        if (!context) continue;
        int32_t width = 64 * random_between(&seed, 0, 2) + random_between(&seed, -3, 3);
        width = abs(width) + !width;
        int32_t height = random_between(&seed, 1, 135);
        fovkit_grid *set = scene_random_grid(context, &seed, width, height);
        fovkit_grid *loaded = scene_random_grid(context, &seed, width, height);
        ptrdiff_t stride = round & 1 ? STRIDE : -STRIDE;
        uint8_t *first = round & 1 ? bytes + 1 : bytes + sizeof bytes - width;
        memset(bytes, round, sizeof bytes);
        FOR_EACH_CELL (cell, set)
            first[cell.y * stride + cell.x] =
                (uint8_t)(fovkit_grid_is_wall(set, cell.x, cell.y) << round % 8);
        assert_ok(fovkit_grid_load(loaded, first, stride));
        FOR_EACH_CELL (cell, set)
            assert_true(fovkit_grid_is_wall(loaded, cell.x, cell.y) ==
                        fovkit_grid_is_wall(set, cell.x, cell.y));
        /* A view reads the walls by columns too. */
        fovkit_view_def def = fovkit_view_def_default();
        def.origin = scene_random_cell(set, &seed);
        fovkit_view *views[] = {scene_view(context, loaded, &def), scene_view(context, set, &def)};
        scene_expect_same("loaded", set, &def, views[0], views[1]);
        fovkit_view_destroy(views[0]);
        fovkit_view_destroy(views[1]);
        fovkit_grid_destroy(set);
        fovkit_grid_destroy(loaded);
        fovkit_context_destroy(context);
    }
}

static void check_spans(const fovkit_view *view)
{
    fovkit_rect bounds = fovkit_view_bounds(view);
    size_t count = 0;
    for (fovkit_span span = {}; fovkit_view_next_span(view, &span); count += span.length) {
        for (int32_t i = -1; i <= span.length; i++)
            assert_true(fovkit_view_is_seen(view, span.x + i, span.y) ==
                        (i >= 0 && i < span.length));
        assert_in_range(span.y - bounds.y, 0, bounds.height - 1);
        assert_in_range(span.x - bounds.x, 0, bounds.width - span.length);
    }
    assert_int_equal(count, fovkit_view_count(view));
}

static double exact_brightness(const fovkit_view_def *def, fovkit_falloff falloff, int32_t x,
                               int32_t y)
{
    double dx = fabs(x - def->origin.x - def->offset.x / 256.0),
           dy = fabs(y - def->origin.y - def->offset.y / 256.0);
    double distance = def->range == FOVKIT_RANGE_SQUARE    ? fmax(dx, dy)
                      : def->range == FOVKIT_RANGE_DIAMOND ? dx + dy
                                                           : hypot(dx, dy);
    double t = falloff == FOVKIT_FALLOFF_NONE ? 0 : distance / (def->radius + 1.0);
    return fmax(1, 255 * (1 - (falloff == FOVKIT_FALLOFF_SMOOTH ? t * t * (3 - 2 * t) : t)));
}

static void check_copy(fovkit_context *context, const fovkit_view *view, const fovkit_view_def *def,
                       uint64_t *seed)
{
    constexpr int STRIDE = 112;
    constexpr int UNTOUCHED = 77;
    static uint8_t pixels[STRIDE * STRIDE];
    memset(pixels, UNTOUCHED, sizeof pixels);
    int32_t width = random_between(seed, 1, STRIDE), height = random_between(seed, 1, STRIDE);
    fovkit_point corner = {def->origin.x - random_between(seed, -9, width + 9),
                           def->origin.y - height / 2};
    fovkit_falloff falloff = random_between(seed, FOVKIT_FALLOFF_NONE, FOVKIT_FALLOFF_SMOOTH);
    fovkit_image image = {pixels, width, height, STRIDE, FOVKIT_FORMAT_GRAY};
    assert_ok(fovkit_view_copy(context, view, corner, falloff, &image));
    for (int32_t i = 0; i < STRIDE * STRIDE; i++) {
        int32_t x = corner.x + i % STRIDE, y = corner.y + i / STRIDE;
        double expected = i % STRIDE >= width || i / STRIDE >= height ? UNTOUCHED
                          : fovkit_view_is_seen(view, x, y) ? exact_brightness(def, falloff, x, y)
                                                            : 0;
        if (fabs(pixels[i] - expected) > 0.501)
            fail_msg("cell %d,%d is %d, not %g", x, y, pixels[i], expected);
    }
}

static void spans_and_copies_hold_the_seen_cells(void **)
{
    uint64_t seed = 2;
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        fovkit_context *context = context_for(variant, 1);
        for (int round = 0; context && round < 40; round++) {
            fovkit_grid *grid = scene_random_grid(context, &seed, 60 + 2 * round, 90 - 2 * round);
            fovkit_view_def def = scene_random_viewer(
                grid, &seed, round % 4 ? FOVKIT_ALGORITHM_SHADOW : FOVKIT_ALGORITHM_MESH);
            scene_random_options(&def, &seed);
            fovkit_view *view = scene_view(context, grid, &def);
            check_spans(view);
            for (int copies = 0; copies < 3; copies++)
                check_copy(context, view, &def, &seed);
            fovkit_view_destroy(view);
            fovkit_grid_destroy(grid);
        }
        fovkit_context_destroy(context);
    }
}

constexpr int CROWD = 420;

/* A hash of many views, with every algorithm and option, computed as one batch. */
static uint64_t hash_crowd(fovkit_context *context)
{
    uint64_t seed = 7, hash = 0;
    fovkit_grid *grid = scene_random_grid(context, &seed, 90, 70);
    static fovkit_view_def defs[CROWD];
    fovkit_view *views[CROWD];
    for (int i = 0; i < CROWD; i++) {
        defs[i] = scene_random_viewer(grid, &seed, i % (FOVKIT_ALGORITHM_DISC + 1));
        scene_random_options(&defs[i], &seed);
        assert_ok(fovkit_view_create(context, &views[i]));
    }
    assert_ok(fovkit_view_compute_batch(context, grid, defs, views, CROWD));
    for (int i = 0; i < CROWD; i++) {
        for (fovkit_span span = {}; fovkit_view_next_span(views[i], &span);) {
            hash ^= (uint64_t)span.x << 40 | (uint64_t)span.y << 20 | (uint64_t)span.length;
            hash = random_next(&hash);
        }
    }
    defs[CROWD - 1].radius = -1;
    defs[CROWD / 2].origin.x = -1;
    assert_int_equal(fovkit_view_compute_batch(context, grid, defs, views, CROWD),
                     FOVKIT_ERROR_OFF_MAP);
    for (int i = 0; i < CROWD; i++) {
        assert_true((fovkit_view_count(views[i]) == 0) == (i == CROWD / 2 || i == CROWD - 1));
        fovkit_view_destroy(views[i]);
    }
    fovkit_grid_destroy(grid);
    return hash;
}

static void a_batch_has_one_hash_on_every_cpu_and_thread_count(void **)
{
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        fovkit_context *context = context_for(variant, 1 + (int32_t)variant % 3);
        if (context) assert_int_equal(hash_crowd(context), UINT64_C(0x6243ed4b4f86c7f8));
        fovkit_context_destroy(context);
    }
}

static void bad_arguments_name_their_cause(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    fovkit_grid *grid;
    assert_int_equal(fovkit_grid_create(context, 0, 5, &grid), FOVKIT_ERROR_SIZE);
    assert_int_equal(fovkit_grid_create(context, 5, FOVKIT_MAX_SIDE + 1, &grid), FOVKIT_ERROR_SIZE);
    assert_ok(fovkit_grid_create(context, 4, 1, &grid));
    assert_int_equal(fovkit_grid_set_wall(grid, 4, 0, true), FOVKIT_ERROR_OFF_MAP);
    assert_int_equal(fovkit_grid_load(grid, (uint8_t[4]){}, 3), FOVKIT_ERROR_STRIDE);
    assert_int_equal(fovkit_grid_load(grid, (uint8_t[4]){}, PTRDIFF_MIN), FOVKIT_ERROR_STRIDE);
    fovkit_image vast = {(uint8_t[4]){}, 4, 3, PTRDIFF_MAX / 2, FOVKIT_FORMAT_GRAY};
    assert_int_equal(fovkit_blur(context, &vast, nullptr, &vast), FOVKIT_ERROR_STRIDE);

    static const fovkit_status causes[] = {
        FOVKIT_ERROR_OFF_MAP, FOVKIT_ERROR_RADIUS,     FOVKIT_ERROR_ALGORITHM,
        FOVKIT_ERROR_OFFSET,  FOVKIT_ERROR_NOT_FINITE, FOVKIT_ERROR_NOT_FINITE,
        FOVKIT_ERROR_ANGLE,   FOVKIT_ERROR_NO_POLYGON, FOVKIT_ERROR_SETTING};
    fovkit_view_def good = fovkit_view_def_default(), defs[COUNT_OF(causes)];
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        defs[i] = good;
    defs[0].origin.y = 1;
    defs[1].radius = -1;
    defs[2].algorithm = FOVKIT_ALGORITHM_COUNT;
    defs[3].offset.x = 1;
    defs[4].cone.direction = INFINITY;
    defs[5].cone.angle = NAN;
    defs[6].cone.angle = 361;
    defs[7].output = FOVKIT_OUTPUT_BOTH;
    defs[8].range = FOVKIT_RANGE_DIAMOND + 1;
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        fovkit_view *view = scene_view(context, grid, &good);
        bool seen = true;
        assert_int_equal(fovkit_view_compute(context, grid, &defs[i], view), causes[i]);
        assert_int_equal(fovkit_view_count(view), 0);
        assert_int_equal(fovkit_query_sees(context, grid, &defs[i], good.origin, &seen), causes[i]);
        assert_false(seen);
        fovkit_view_destroy(view);
    }
    assert_int_equal(fovkit_view_def_set_position(&good, NAN, 0), FOVKIT_ERROR_NOT_FINITE);
    assert_int_equal(fovkit_view_def_set_position(&good, -0.01, 0), FOVKIT_ERROR_OFF_MAP);
    assert_ok(fovkit_view_def_set_position(&good, 4, 0.25));
    assert_true(good.origin.x == 3 && good.origin.y == 0 && good.offset.x == 128 &&
                good.offset.y == -64);
    fovkit_grid_destroy(grid);
    fovkit_context_destroy(context);
}

static void nothing_is_allocated_once_reserved(void **)
{
    uint64_t seed = 3;
    for (int round = 0; round < 12 * FOVKIT_ALGORITHM_COUNT; round++) {
        test_heap heap = {};
        fovkit_context_def context_def = heap_context_def(&heap, 1);
        if (round % 5 == 0) context_def.variant = FOVKIT_VARIANT_REFERENCE;
        fovkit_context *context;
        assert_ok(fovkit_context_create(&context_def, &context));
        fovkit_grid *grid = scene_random_grid(context, &seed, 20 + round, 100 - round);
        fovkit_view_def most = scene_random_viewer(grid, &seed, round % FOVKIT_ALGORITHM_COUNT);
        if (scene_promises(most.algorithm, FOVKIT_PROMISE_POLYGON))
            most.output = FOVKIT_OUTPUT_BOTH;
        fovkit_view *view;
        assert_ok(fovkit_view_create(context, &view));
        assert_ok(fovkit_view_reserve(context, grid, &most, view));
        size_t calls = heap.calls;
        for (int i = 0; i < (round % 5 ? 30 : 3); i++) {
            fovkit_view_def def = scene_random_viewer(grid, &seed, most.algorithm);
            scene_random_options(&def, &seed);
            def.output = most.output;
            if (def.radius > most.radius) def.radius = most.radius;
            bool seen;
            assert_ok(fovkit_view_compute(context, grid, &def, view));
            assert_ok(
                fovkit_query_sees(context, grid, &def, scene_random_cell(grid, &seed), &seen));
        }
        if (heap.calls != calls)
            fail_msg("%s allocated in round %d", fovkit_algorithm_describe(most.algorithm)->name,
                     round);
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
        fovkit_context_destroy(context);
        assert_int_equal(heap.bytes, 0);
    }
}

static void a_failed_allocation_is_reported_and_the_next_call_works(void **)
{
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
        fovkit_status status = FOVKIT_ERROR_MEMORY;
        for (size_t failing = 1; status != FOVKIT_OK; failing++) {
            uint64_t seed = 4;
            test_heap heap = {};
            fovkit_context_def context_def = heap_context_def(&heap, 1);
            fovkit_context *context, *sound = context_for(FOVKIT_VARIANT_AUTO, 1);
            assert_ok(fovkit_context_create(&context_def, &context));
            fovkit_grid *grid = scene_random_grid(sound, &seed, 70, 70);
            fovkit_view_def def = fovkit_view_def_default();
            def.algorithm = algorithm;
            def.origin = (fovkit_point){30, 40};
            def.walls = FOVKIT_WALLS_FACING;
            fovkit_view *view, *expected = scene_view(sound, grid, &def);
            assert_ok(fovkit_view_create(context, &view));
            heap.fail_at = heap.calls + failing;
            status = fovkit_view_compute(context, grid, &def, view);
            assert_int_equal(status, heap.calls >= heap.fail_at ? FOVKIT_ERROR_MEMORY : FOVKIT_OK);
            heap.fail_at = 0;
            assert_ok(fovkit_view_compute(context, grid, &def, view));
            scene_expect_same("after a failure", grid, &def, view, expected);
            fovkit_view_destroy(view);
            fovkit_view_destroy(expected);
            fovkit_grid_destroy(grid);
            fovkit_context_destroy(context);
            fovkit_context_destroy(sound);
            assert_int_equal(heap.bytes, 0);
        }
    }
}

static void memory_follows_the_radius_and_not_the_map(void **)
{
    constexpr int SIDE = 2048;
    test_heap heap = {};
    fovkit_context_def context_def = heap_context_def(&heap, 1);
    fovkit_context *context;
    assert_ok(fovkit_context_create(&context_def, &context));
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, SIDE, SIDE, &grid));
    size_t for_grid = heap.bytes;
    assert_in_range(for_grid * 8, 2 * SIDE * SIDE, 3 * SIDE * SIDE);
    fovkit_view_def def = fovkit_view_def_default();
    def.origin = (fovkit_point){1000, 1000};
    def.radius = 40;
    for (def.algorithm = 0; def.algorithm < FOVKIT_ALGORITHM_COUNT; def.algorithm++)
        fovkit_view_destroy(scene_view(context, grid, &def));
    assert_in_range(heap.bytes - for_grid, 1, 1 << 20); /* every algorithm's tables and scratch */
    fovkit_grid_destroy(grid);
    fovkit_context_destroy(context);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_grid_equals_one_set_cell_by_cell),
        cmocka_unit_test(spans_and_copies_hold_the_seen_cells),
        cmocka_unit_test(a_batch_has_one_hash_on_every_cpu_and_thread_count),
        cmocka_unit_test(bad_arguments_name_their_cause),
        cmocka_unit_test(nothing_is_allocated_once_reserved),
        cmocka_unit_test(a_failed_allocation_is_reported_and_the_next_call_works),
        cmocka_unit_test(memory_follows_the_radius_and_not_the_map),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
