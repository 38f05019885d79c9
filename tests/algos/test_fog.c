/* The rules of the fog, each on a small example, and its refusals. */
#include <string.h>

#include "support/scene.h"

typedef struct game {
    fovkit_context *context;
    fovkit_fog *fog;
    fovkit_fog_report report;
} game;

/* Three teams in one corridor of 12 cells. */
static int set_up(void **state)
{
    static game made;
    made.context = context_for(FOVKIT_VARIANT_AUTO, 1);
    fovkit_grid *grid = scene_draw(made.context, (const char *[]){"............", nullptr});
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = 3;
    assert_ok(fovkit_fog_create(made.context, grid, &def, &made.fog));
    fovkit_grid_destroy(grid);
    *state = &made;
    return 0;
}

static int tear_down(void **state)
{
    game *at = *state;
    fovkit_fog_destroy(at->fog);
    fovkit_context_destroy(at->context);
    return 0;
}

static fovkit_viewer_def viewer_at(int32_t team, int32_t x, int32_t radius)
{
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = team;
    def.view.origin.x = x;
    def.view.radius = radius;
    return def;
}

static fovkit_viewer add(game *at, fovkit_viewer_def def)
{
    fovkit_viewer viewer;
    assert_ok(fovkit_fog_add_viewer(at->fog, &def, &viewer));
    return viewer;
}

static void move(game *at, fovkit_viewer viewer, int32_t x)
{
    assert_ok(fovkit_fog_move_viewer(at->fog, viewer, (fovkit_point){x, 0}));
}

static game *update(game *at)
{
    assert_ok(fovkit_fog_update(at->context, at->fog, &at->report));
    return at;
}

/* The corridor as a team knows it: `.` is unexplored, `e` explored and `V` visible. */
static const char *known(const game *at, int32_t team)
{
    static char row[13];
    for (int32_t x = 0; x < 12; x++)
        row[x] = ".eV"[fovkit_fog_at(at->fog, team, x, 0)];
    return row;
}

static void cells_stay_explored_until_forgotten(void **state)
{
    game *at = *state;
    fovkit_viewer scout = add(at, viewer_at(0, 1, 1));
    assert_string_equal(known(at, 0), "............");
    assert_string_equal(known(update(at), 0), "VVV.........");
    move(at, scout, 9);
    move(at, scout, 5);
    assert_string_equal(known(update(at), 0), "eee.VVV.....");
    assert_string_equal(known(at, 1), "............");
    fovkit_rect everything = {-5, -5, INT32_MAX, INT32_MAX};
    assert_ok(fovkit_fog_set_explored(at->fog, 0, everything, false));
    assert_string_equal(known(at, 0), "....VVV.....");
    assert_ok(fovkit_fog_set_explored(at->fog, 0, (fovkit_rect){10, 0, INT32_MAX, 1}, true));
    assert_ok(fovkit_fog_remove_viewer(at->fog, scout));
    assert_string_equal(known(update(at), 0), "....eee...ee");
}

static void sight_is_shared_one_way_and_not_passed_on(void **state)
{
    game *at = *state;
    for (int32_t team = 0; team < 3; team++)
        add(at, viewer_at(team, 4 * team, 0));
    assert_ok(fovkit_fog_set_allies(at->fog, 0, 1 << 1));
    assert_ok(fovkit_fog_set_allies(at->fog, 1, 1 << 2));
    assert_string_equal(known(update(at), 0), "V...V.......");
    assert_string_equal(known(at, 1), "....V...V...");
    assert_string_equal(known(at, 2), "........V...");
    assert_ok(fovkit_fog_set_allies(at->fog, 0, 0));
    assert_string_equal(known(update(at), 0), "V...e.......");
    assert_int_equal(at->report.recomputed, 0);
}

static void only_what_changed_is_recomputed(void **state)
{
    game *at = *state;
    fovkit_viewer_def def = viewer_at(0, 0, 3);
    fovkit_viewer west = add(at, def), east = add(at, viewer_at(0, 11, 3));
    assert_int_equal(update(at)->report.recomputed, 2);
    move(at, east, 11);
    assert_ok(fovkit_fog_set_viewer(at->fog, west, &def));
    assert_ok(fovkit_fog_set_wall(at->fog, 1, 0, false));
    assert_int_equal(update(at)->report.recomputed, 0);
    assert_ok(fovkit_fog_set_wall(at->fog, 1, 0, true));
    assert_string_equal(known(update(at), 0), "VVee....VVVV");
    assert_int_equal(at->report.recomputed, 1);
    assert_true(fovkit_grid_is_wall(fovkit_fog_grid(at->fog), 1, 0));

    assert_ok(fovkit_fog_set_wall(at->fog, 1, 0, false));
    assert_ok(fovkit_fog_remove_viewer(at->fog, west));
    assert_string_equal(known(update(at), 0), "eeee....VVVV");
}

static void high_ground_blocks_from_below_but_not_flyers(void **state)
{
    game *at = *state;
    assert_ok(fovkit_fog_set_level(at->fog, 4, 0, 1));
    assert_ok(fovkit_fog_set_level(at->fog, 8, 0, FOVKIT_MAX_LEVEL));
    assert_ok(fovkit_fog_set_wall(at->fog, 10, 0, true));
    add(at, viewer_at(0, 1, 20));
    add(at, viewer_at(1, 4, 20));
    fovkit_viewer_def flyer = viewer_at(2, 1, 20);
    flyer.flying = true;
    add(at, flyer);
    assert_string_equal(known(update(at), 0), "VVVV........");
    assert_string_equal(known(at, 1), "VVVVVVVV....");
    assert_string_equal(known(at, 2), "VVVVVVVVVVV.");
}

static void brush_is_seen_only_from_its_own_patch(void **state)
{
    game *at = *state;
    for (int32_t x = 0; x < 2; x++) {
        assert_ok(fovkit_fog_set_brush(at->fog, 3 + x, 0, 1));
        assert_ok(fovkit_fog_set_brush(at->fog, 7 + x, 0, 255));
    }
    add(at, viewer_at(0, 0, 20));
    add(at, viewer_at(1, 3, 20));
    assert_string_equal(known(update(at), 0), "VVV..VV..VVV");
    assert_string_equal(known(at, 1), "VVVVVVV..VVV");
}

static void a_viewer_against_a_wall_stands_on_the_floor_beside_it(void **state)
{
    game *at = *state;
    assert_ok(fovkit_fog_set_wall(at->fog, 3, 0, true));
    assert_ok(fovkit_fog_set_level(at->fog, 4, 0, 1));
    assert_ok(fovkit_fog_set_brush(at->fog, 4, 0, 1));
    assert_ok(fovkit_fog_set_level(at->fog, 6, 0, 2));
    fovkit_viewer_def def = viewer_at(0, 0, 20);
    def.view.algorithm = FOVKIT_ALGORITHM_MESH;
    assert_ok(fovkit_view_def_set_position(&def.view, 4, 0.5));
    add(at, def);
    assert_string_equal(known(update(at), 0), "...VVV......");
    assert_ok(fovkit_fog_set_level(at->fog, 4, 0, 2));
    assert_string_equal(known(update(at), 0), "...VVVVVVVVV");
    assert_ok(fovkit_fog_set_level(at->fog, 4, 0, 0));
    assert_string_equal(known(update(at), 0), "...VVVeeeeee");
}

static void a_viewer_keeps_only_what_a_save_does(void **state)
{
    game *at = *state;
    fovkit_viewer_def def = viewer_at(0, 0, 3);
    def.view.raycast.rays = 90;
    assert_ok(fovkit_fog_get_viewer(at->fog, add(at, def), &def));
    assert_int_equal(def.view.raycast.rays, fovkit_view_def_default().raycast.rays);
}

static void reveals_last_as_long_as_asked(void **state)
{
    game *at = *state;
    fovkit_viewer brief, lasting;
    assert_ok(fovkit_fog_set_brush(at->fog, 0, 0, 1));
    assert_ok(fovkit_fog_reveal_rect(at->fog, 0, (fovkit_rect){-3, 0, 5, 9}, 2, &brief));
    assert_ok(
        fovkit_fog_reveal_circle(at->fog, 0, (fovkit_point){8, 0}, 1, FOVKIT_FOREVER, &lasting));
    assert_string_equal(known(update(at), 0), "VV.....VVV..");
    assert_string_equal(known(update(at), 0), "VV.....VVV..");
    assert_string_equal(known(update(at), 0), "ee.....VVV..");
    assert_int_equal(fovkit_fog_remove_viewer(at->fog, brief), FOVKIT_ERROR_STALE_HANDLE);
    assert_int_equal(fovkit_fog_move_viewer(at->fog, lasting, (fovkit_point){0, 0}),
                     FOVKIT_ERROR_STALE_HANDLE);
    assert_ok(fovkit_fog_remove_viewer(at->fog, lasting));
    assert_string_equal(known(update(at), 0), "ee.....eee..");
}

static void expect_event(const game *at, size_t index, uint64_t user, int32_t team, bool appeared)
{
    assert_int_equal(at->report.events[index].user, user);
    assert_int_equal(at->report.events[index].team, team);
    assert_int_equal(at->report.events[index].appeared, appeared);
}

static void events_come_by_target_then_by_team(void **state)
{
    game *at = *state;
    fovkit_target tower, thief;
    assert_ok(fovkit_fog_add_target(at->fog, (fovkit_rect){6, 0, 3, 3}, 70, &tower));
    assert_ok(fovkit_fog_add_target(at->fog, (fovkit_rect){3, 0, 1, 1}, 71, &thief));
    add(at, viewer_at(2, 4, 2));
    add(at, viewer_at(1, 9, 1));
    assert_int_equal(update(at)->report.event_count, 3);
    expect_event(at, 0, 70, 1, true);
    expect_event(at, 1, 70, 2, true);
    expect_event(at, 2, 71, 2, true);
    assert_int_equal(update(at)->report.event_count, 0);
    assert_ok(fovkit_fog_move_target(at->fog, thief, (fovkit_rect){10, 0, 1, 1}));
    assert_ok(fovkit_fog_remove_target(at->fog, tower));
    assert_int_equal(update(at)->report.event_count, 2);
    expect_event(at, 0, 71, 1, true);
    expect_event(at, 1, 71, 2, false);
    assert_int_equal(fovkit_fog_remove_target(at->fog, tower), FOVKIT_ERROR_STALE_HANDLE);
}

static void no_count_wraps_under_a_crowd(void **state)
{
    constexpr int CROWD = 65536;
    static fovkit_viewer crowd[CROWD];
    game *at = *state;
    for (int32_t i = 0; i < CROWD; i++)
        crowd[i] = add(at, viewer_at(0, 5, 1));
    assert_string_equal(known(update(at), 0), "....VVV.....");
    for (int32_t left = CROWD; left > 0; left--) {
        if (left <= 20 || (left & (left - 1)) == 0)
            assert_string_equal(known(update(at), 0), "....VVV.....");
        assert_ok(fovkit_fog_remove_viewer(at->fog, crowd[left - 1]));
    }
    assert_string_equal(known(update(at), 0), "....eee.....");
}

static void a_reused_slot_does_not_revive_its_handle(void **state)
{
    game *at = *state;
    fovkit_viewer_def def = viewer_at(0, 0, 1);
    fovkit_viewer old = add(at, def);
    assert_ok(fovkit_fog_remove_viewer(at->fog, old));
    assert_int_equal(add(at, viewer_at(1, 7, 2)).slot, old.slot);
    fovkit_viewer stale[] = {old, {0, 0}, {old.slot, old.generation + 1}, {99, 1}, {UINT32_MAX, 1}};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        assert_int_equal(fovkit_fog_get_viewer(at->fog, stale[i], &def), FOVKIT_ERROR_STALE_HANDLE);
        assert_int_equal(fovkit_fog_set_viewer(at->fog, stale[i], &def), FOVKIT_ERROR_STALE_HANDLE);
        assert_int_equal(fovkit_fog_remove_viewer(at->fog, stale[i]), FOVKIT_ERROR_STALE_HANDLE);
    }
}

static void bad_arguments_change_nothing(void **state)
{
    game *at = *state;
    fovkit_fog *fog = at->fog, *other;
    fovkit_viewer viewer = add(at, viewer_at(0, 2, 1)), none;
    uint64_t hash = fovkit_fog_hash(update(at)->fog);
    const struct {
        fovkit_viewer_def def;
        fovkit_status status;
    } bad[] = {{viewer_at(3, 0, 1), FOVKIT_ERROR_TEAM},
               {viewer_at(-1, 0, 1), FOVKIT_ERROR_TEAM},
               {viewer_at(0, 12, 1), FOVKIT_ERROR_OFF_MAP},
               {viewer_at(0, 0, -1), FOVKIT_ERROR_RADIUS}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(fovkit_fog_add_viewer(fog, &bad[i].def, &none), bad[i].status);
        assert_int_equal(fovkit_fog_set_viewer(fog, viewer, &bad[i].def), bad[i].status);
    }
    fovkit_rect cell = {0, 0, 1, 1}, negative = {5, 0, -1, 1};
    fovkit_target target;
    assert_int_equal(fovkit_fog_move_viewer(fog, viewer, (fovkit_point){0, 1}),
                     FOVKIT_ERROR_OFF_MAP);
    assert_int_equal(fovkit_fog_set_wall(fog, -1, 0, true), FOVKIT_ERROR_OFF_MAP);
    assert_int_equal(fovkit_fog_set_level(fog, 0, 0, FOVKIT_MAX_LEVEL + 1), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_fog_set_brush(fog, 0, 0, 256), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_fog_set_allies(fog, 0, 1 << 3), FOVKIT_ERROR_TEAM);
    assert_int_equal(fovkit_fog_reveal_rect(fog, 0, cell, 0, nullptr), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_fog_reveal_rect(fog, 0, negative, 1, nullptr), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_fog_set_explored(fog, 3, cell, true), FOVKIT_ERROR_TEAM);
    assert_int_equal(fovkit_fog_add_target(fog, negative, 0, &target), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_fog_update(nullptr, fog, nullptr), FOVKIT_ERROR_NULL);
    assert_int_equal(fovkit_fog_hash(fog), hash);

    fovkit_fog_def def = {.teams = FOVKIT_MAX_TEAMS + 1};
    assert_int_equal(fovkit_fog_create(at->context, fovkit_fog_grid(fog), &def, &other),
                     FOVKIT_ERROR_SETTING);
}

static void queries_may_reach_off_the_map(void **state)
{
    game *at = *state;
    add(at, viewer_at(0, 0, 1));
    const fovkit_fog *fog = update(at)->fog;
    assert_int_equal(fovkit_fog_at(fog, 0, -1, 0), FOVKIT_FOG_UNEXPLORED);
    assert_int_equal(fovkit_fog_at(fog, 3, 0, 0), FOVKIT_FOG_UNEXPLORED);
    assert_int_equal(fovkit_fog_within(fog, 0, (fovkit_rect){1, -9, INT32_MAX, INT32_MAX}),
                     FOVKIT_FOG_VISIBLE);
    assert_int_equal(fovkit_fog_within(fog, 0, (fovkit_rect){INT32_MIN, 0, INT32_MAX, 1}),
                     FOVKIT_FOG_UNEXPLORED);
    uint8_t pixels[8];
    memset(pixels, 9, sizeof pixels);
    fovkit_image upside_down = {pixels + 4, 4, 2, -4, FOVKIT_FORMAT_GRAY};
    assert_ok(fovkit_fog_copy(fog, 0, (fovkit_point){-1, -1}, &upside_down));
    assert_memory_equal(pixels, "\0\2\2\0\0\0\0\0", sizeof pixels);
}

#define IN_CORRIDOR(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main()
{
    const struct CMUnitTest tests[] = {
        IN_CORRIDOR(cells_stay_explored_until_forgotten),
        IN_CORRIDOR(sight_is_shared_one_way_and_not_passed_on),
        IN_CORRIDOR(only_what_changed_is_recomputed),
        IN_CORRIDOR(high_ground_blocks_from_below_but_not_flyers),
        IN_CORRIDOR(brush_is_seen_only_from_its_own_patch),
        IN_CORRIDOR(a_viewer_against_a_wall_stands_on_the_floor_beside_it),
        IN_CORRIDOR(a_viewer_keeps_only_what_a_save_does),
        IN_CORRIDOR(reveals_last_as_long_as_asked),
        IN_CORRIDOR(events_come_by_target_then_by_team),
        IN_CORRIDOR(no_count_wraps_under_a_crowd),
        IN_CORRIDOR(a_reused_slot_does_not_revive_its_handle),
        IN_CORRIDOR(bad_arguments_change_nothing),
        IN_CORRIDOR(queries_may_reach_off_the_map),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
