/* Crowds of viewers, against their reference views one by one. */
#include "fov/crowd.h"
#include "support/scene.h"

constexpr int MOST = FOVKIT_CROWD_MOST;
constexpr int ROWS = 2 * FOVKIT_CROWD_RADIUS + 1;

constexpr uint64_t GUARD = 0x5a5a5a5a5a5a5a5a;

static void check_member(fovkit_context *reference, const fovkit_view_def *def,
                         const fovkit_crowd_member *member)
{
    fovkit_view *view = scene_view(reference, member->grid, def);
    fovkit_rect box = member->box;
    for (int32_t y = 0; y < box.height; y++)
        for (int32_t x = 0; x < 64; x++) {
            fovkit_point cell = {box.x + x, box.y + y};
            scene_expect("crowd", member->grid, def, cell, member->rows[y] >> x & 1,
                         fovkit_view_is_seen(view, cell.x, cell.y));
        }
    assert_int_equal(member->rows[-1], GUARD);
    assert_int_equal(member->rows[box.height], GUARD);
    fovkit_view_destroy(view);
}

static void check_crowd(fovkit_context *context, fovkit_context *reference, uint64_t seed)
{
    const fovkit_crowd_caster *caster =
        fovkit_crowd_caster_for(fovkit_context_variant(context, FOVKIT_ROUTINE_FOG_UPDATE));
    fovkit_algorithm algorithm = seed % FOVKIT_CROWD_ALGORITHMS;
    fovkit_grid *grids[2];
    for (int i = 0; i < 2; i++) {
        int32_t width = random_between(&seed, 1, 130);
        grids[i] = scene_random_grid(context, &seed, width, random_between(&seed, 1, 90));
    }
    int32_t count = random_between(&seed, 1, caster->capacity),
            ranges = random_between(&seed, 1, 4);
    int32_t greatest = fovkit_min(random_between(&seed, 0, 36), FOVKIT_CROWD_RADIUS);
    static uint64_t rows[MOST][ROWS + 2];
    fovkit_view_def defs[MOST];
    fovkit_crowd_member members[MOST];
    for (int32_t i = 0; i < count; i++) {
        const fovkit_grid *grid = grids[i % 2];
        fovkit_view_def *def = &defs[i];
        *def = scene_random_viewer(grid, &seed, algorithm);
        int32_t radius = def->radius = random_between(&seed, greatest * (i % 2), greatest);
        def->range = (greatest + i % ranges) % 4;
        assert_true(fovkit_crowd_admits(def));
        fovkit_rect box = fovkit_square_within(def->origin, radius, fovkit_grid_rect(grid));
        members[i] = (fovkit_crowd_member){grid, def->origin, radius, def->range, box, rows[i] + 1};
        rows[i][0] = rows[i][1 + box.height] = GUARD;
    }
    void *scratch =
        fovkit_worker_reserve(context->workers, FOVKIT_SLOT_SCRATCH, caster->scratch_bytes);
    assert_ok(fovkit_view_prepare(context, algorithm));
    caster->cast(context->tables[algorithm], scratch, members, count);
    for (int32_t i = 0; i < count; i++)
        check_member(reference, &defs[i], &members[i]);
    fovkit_grid_destroy(grids[0]);
    fovkit_grid_destroy(grids[1]);
}

static void every_member_sees_what_it_would_alone(void **)
{
    fovkit_context *reference = context_for(FOVKIT_VARIANT_REFERENCE, 1);
    for (fovkit_variant variant = FOVKIT_VARIANT_PORTABLE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        fovkit_context *context = context_for(variant, 1);
        for (uint64_t seed = 0; context && seed < 120; seed++)
            check_crowd(context, reference, 1000 * (uint64_t)variant + seed);
        fovkit_context_destroy(context);
    }
    fovkit_context_destroy(reference);
}

static void a_batch_of_small_views_equals_them_one_by_one(void **)
{
    constexpr int VIEWERS = 900;
    constexpr int BAD = 500;
    static fovkit_view_def defs[VIEWERS];
    static fovkit_view *views[VIEWERS];
    uint64_t seed = 3;
    for (int32_t threads = 1; threads <= 2; threads++) {
        fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, threads);
        fovkit_grid *grid = scene_random_grid(context, &seed, 80, 50);
        for (int i = 0; i < VIEWERS; i++) {
            defs[i] =
                scene_random_viewer(grid, &seed, i % 5 < 2 ? i % 5 : FOVKIT_ALGORITHM_SYMMETRIC);
            if (i % 10 == 9) scene_random_options(&defs[i], &seed);
            defs[i].radius = i == BAD ? -1 : random_between(&seed, 0, FOVKIT_CROWD_RADIUS + 1);
            assert_ok(fovkit_view_create(context, &views[i]));
        }
        assert_int_equal(fovkit_view_compute_batch(context, grid, defs, views, VIEWERS),
                         FOVKIT_ERROR_RADIUS);
        for (int i = 0; i < VIEWERS; i++) {
            fovkit_view *alone = i == BAD ? nullptr : scene_view(context, grid, &defs[i]);
            if (alone) {
                scene_expect_same("batch", grid, &defs[i], views[i], alone);
                assert_memory_equal(&views[i]->eye, &alone->eye, sizeof alone->eye);
            }
            fovkit_view_destroy(alone);
            fovkit_view_destroy(views[i]);
        }
        fovkit_grid_destroy(grid);
        fovkit_context_destroy(context);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_sees_what_it_would_alone),
        cmocka_unit_test(a_batch_of_small_views_equals_them_one_by_one),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
