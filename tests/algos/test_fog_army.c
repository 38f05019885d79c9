/* The fog under armies: the same state on every variant and thread count, and bounded memory. */
#include <stdlib.h>

#include "support/heap.h"
#include "support/test.h"

typedef struct army_def {
    int32_t side, teams, units, greatest_radius;
    bool varied; /* every algorithm, cones, levels and brush */
} army_def;

typedef struct soldier {
    fovkit_viewer viewer;
    fovkit_target target;
    fovkit_point cell;
} soldier;

typedef struct army {
    army_def def;
    fovkit_context *context;
    fovkit_fog *fog;
    uint64_t seed;
    soldier *soldiers;
} army;

static fovkit_point any_cell(army *at)
{
    int32_t x = random_between(&at->seed, 0, at->def.side - 1);
    return (fovkit_point){x, random_between(&at->seed, 0, at->def.side - 1)};
}

static fovkit_rect footprint(const soldier *unit)
{
    return (fovkit_rect){unit->cell.x, unit->cell.y, 1, 1};
}

static void lay_terrain(army *at)
{
    for (int32_t i = 0; i < 3000; i++) {
        fovkit_point cell = any_cell(at);
        if (i % 3 == 0) assert_ok(fovkit_fog_set_wall(at->fog, cell.x, cell.y, true));
        if (i % 9 == 1 && at->def.varied)
            assert_ok(fovkit_fog_set_level(at->fog, cell.x, cell.y, i % 16));
        if (i % 9 == 2 && at->def.varied)
            assert_ok(fovkit_fog_set_brush(at->fog, cell.x, cell.y, i % 4));
    }
}

static void enlist(army *at, int32_t index)
{
    soldier *unit = &at->soldiers[index];
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = index % at->def.teams;
    def.view.origin = unit->cell = any_cell(at);
    def.view.radius =
        random_between(&at->seed, at->def.greatest_radius / 3, at->def.greatest_radius);
    if (at->def.varied && index % 3 == 0) def.view.algorithm = index % FOVKIT_ALGORITHM_COUNT;
    if (at->def.varied && index % 5 == 0) def.view.cone = (fovkit_cone){index, 100};
    assert_ok(fovkit_fog_add_viewer(at->fog, &def, &unit->viewer));
    assert_ok(fovkit_fog_add_target(at->fog, footprint(unit), index, &unit->target));
}

static army raise_army(fovkit_context *context, army_def def)
{
    army made = {def, context, .seed = 5, .soldiers = calloc(def.units, sizeof(soldier))};
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, def.side, def.side, &grid));
    fovkit_fog_def fog_def = fovkit_fog_def_default();
    fog_def.teams = def.teams;
    assert_ok(fovkit_fog_create(context, grid, &fog_def, &made.fog));
    fovkit_grid_destroy(grid);
    assert_ok(fovkit_fog_set_allies(made.fog, 0, 1 << 1));
    lay_terrain(&made);
    for (int32_t i = 0; i < def.units; i++)
        enlist(&made, i);
    assert_ok(fovkit_fog_update(context, made.fog, nullptr));
    return made;
}

static void disband(army *at)
{
    fovkit_fog_destroy(at->fog);
    fovkit_context_destroy(at->context);
    free(at->soldiers);
}

/* The first `movers` units step, and round the map's edge. */
static fovkit_fog_report march(army *at, int32_t movers)
{
    int32_t side = at->def.side;
    for (soldier *unit = at->soldiers; unit < at->soldiers + movers; unit++) {
        unit->cell.x = (unit->cell.x + random_between(&at->seed, 0, 2)) % side;
        unit->cell.y = (unit->cell.y + 1) % side;
        assert_ok(fovkit_fog_move_viewer(at->fog, unit->viewer, unit->cell));
        assert_ok(fovkit_fog_move_target(at->fog, unit->target, footprint(unit)));
    }
    fovkit_fog_report report;
    assert_ok(fovkit_fog_update(at->context, at->fog, &report));
    return report;
}

static void toggle_door(army *at)
{
    fovkit_point door = any_cell(at);
    bool closed = fovkit_grid_is_wall(fovkit_fog_grid(at->fog), door.x, door.y);
    assert_ok(fovkit_fog_set_wall(at->fog, door.x, door.y, !closed));
}

static void every_variant_and_thread_count_gives_the_pinned_hash(void **)
{
    for (int32_t run = 0; run < 2 * FOVKIT_VARIANT_COUNT; run++) {
        fovkit_context *context = context_for(run / 2, run % 2 ? 2 + run % 3 : 1);
        if (!context) continue;
        army at = raise_army(context, (army_def){200, 3, 400, 15, true});
        size_t events = 0;
        for (int tick = 0; tick < 4; tick++) {
            toggle_door(&at);
            events += march(&at, tick % 2 ? 40 : 400).event_count;
        }
        assert_int_equal(fovkit_fog_hash(at.fog), UINT64_C(0x8a362abb7077f235));
        assert_int_equal(events, 179);
        disband(&at);
    }
}

static fovkit_context *counted_context(test_heap *heap, int32_t threads)
{
    fovkit_context_def def = heap_context_def(heap, threads);
    fovkit_context *context;
    assert_ok(fovkit_context_create(&def, &context));
    return context;
}

/* Dense enough for counts to stick and be made afresh, and for most units to span two threads. */
static uint64_t hash_of_dense_army(int32_t threads, int32_t teams, size_t fail_after)
{
    test_heap heap = {};
    army at = raise_army(counted_context(&heap, threads), (army_def){330, teams, 2500, 24, false});
    for (int tick = 0; tick < 6; tick++)
        march(&at, 2500);
    /* Polygons take memory as they are computed, so one thread fails while the others succeed. */
    for (int32_t i = 0; i < 2500; i++) {
        fovkit_viewer_def def;
        assert_ok(fovkit_fog_get_viewer(at.fog, at.soldiers[i].viewer, &def));
        def.view.radius = 12;
        if (i % 50 == 0) def.view.algorithm = FOVKIT_ALGORITHM_MESH;
        if (i % 50 == 0) def.view.output = FOVKIT_OUTPUT_BOTH;
        assert_ok(fovkit_fog_set_viewer(at.fog, at.soldiers[i].viewer, &def));
    }
    if (fail_after) {
        uint64_t before = fovkit_fog_hash(at.fog);
        heap.fail_at = heap.calls + fail_after;
        assert_int_equal(fovkit_fog_update(at.context, at.fog, nullptr), FOVKIT_ERROR_MEMORY);
        assert_int_equal(fovkit_fog_hash(at.fog), before);
    }
    march(&at, 100);
    uint64_t hash = fovkit_fog_hash(at.fog);
    disband(&at);
    return hash;
}

static void threads_agree_on_a_dense_army_even_after_a_failure(void **)
{
    for (int32_t teams = 2; teams <= 3; teams++) {
        uint64_t expected = hash_of_dense_army(1, teams, 0);
        assert_int_equal(hash_of_dense_army(5 - teams, teams, 0), expected);
        assert_int_equal(hash_of_dense_army(5, teams, 45), expected);
    }
}

static void a_steady_tick_allocates_nothing(void **)
{
    for (int32_t threads = 1; threads <= 3; threads += 2) {
        test_heap heap = {};
        army at = raise_army(counted_context(&heap, threads), (army_def){150, 2, 300, 36, true});
        size_t calls = heap.calls;
        for (int tick = 0; tick < 12; tick++) {
            toggle_door(&at);
            march(&at, 300);
        }
        assert_int_equal(heap.calls, calls);
        disband(&at);
    }
}

static void a_huge_game_fits_in_256_mib_and_idle_units_cost_nothing(void **)
{
    test_heap heap = {};
    army at = raise_army(counted_context(&heap, 2), (army_def){4096, 8, 10000, 24, true});
    assert_in_range(heap.bytes, 1, 256 << 20);
    assert_int_equal(march(&at, 3).recomputed, 3);
    disband(&at);
    assert_int_equal(heap.bytes, 0);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_and_thread_count_gives_the_pinned_hash),
        cmocka_unit_test(threads_agree_on_a_dense_army_even_after_a_failure),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_huge_game_fits_in_256_mib_and_idle_units_cost_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
