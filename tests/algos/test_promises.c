/* Holds each algorithm to what it promises, and shows that it does not keep the rest by luck. */
#include <stdlib.h>

#include "support/scene.h"

/* Tries one random scene, and returns whether the promise held. */
typedef bool trial(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed);

static fovkit_grid *small_grid(const fovkit_context *context, uint64_t *seed)
{
    int32_t width = random_between(seed, 1, 44);
    return scene_random_grid(context, seed, width, random_between(seed, 1, 44));
}

static bool sight_is_mutual(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed)
{
    fovkit_grid *grid = small_grid(context, seed);
    fovkit_view_def def = scene_random_viewer(grid, seed, algorithm), back;
    def.sealed = random_between(seed, 0, 1);
    assert_ok(fovkit_grid_set_wall(grid, def.origin.x, def.origin.y, false));
    fovkit_view *view = scene_view(context, grid, &def);
    bool held = true;
    FOR_EACH_CELL (cell, grid) {
        if (fovkit_grid_is_wall(grid, cell.x, cell.y)) continue;
        back = def;
        back.origin = cell;
        bool seen;
        assert_ok(fovkit_query_sees(context, grid, &back, def.origin, &seen));
        held = held && seen == fovkit_view_is_seen(view, cell.x, cell.y);
    }
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
    return held;
}

/* One of the eight symmetries of a square. */
static fovkit_point turn(const fovkit_grid *grid, int32_t symmetry, fovkit_point cell)
{
    if (symmetry & 1) cell.x = fovkit_grid_width(grid) - 1 - cell.x;
    if (symmetry & 2) cell.y = fovkit_grid_height(grid) - 1 - cell.y;
    return symmetry & 4 ? (fovkit_point){cell.y, cell.x} : cell;
}

/* Turns the map and lifts the radius at once: neither may change a cell within the old radius. */
static bool nothing_is_sampled(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed)
{
    fovkit_grid *grid = small_grid(context, seed), *turned;
    int32_t symmetry = random_between(seed, 0, 7);
    fovkit_point size =
        turn(grid, symmetry & 4, (fovkit_point){fovkit_grid_width(grid), fovkit_grid_height(grid)});
    assert_ok(fovkit_grid_create(context, size.x, size.y, &turned));
    FOR_EACH_CELL (cell, grid) {
        fovkit_point image = turn(grid, symmetry, cell);
        fovkit_grid_set_wall(turned, image.x, image.y, fovkit_grid_is_wall(grid, cell.x, cell.y));
    }
    fovkit_view_def def = scene_random_viewer(grid, seed, algorithm);
    def.sealed = random_between(seed, 0, 1);
    def.walls = random_between(seed, FOVKIT_WALLS_SEEN, FOVKIT_WALLS_FACING);
    def.range = random_between(seed, 0, 1) ? FOVKIT_RANGE_SQUARE : FOVKIT_RANGE_CIRCLE;
    fovkit_view_def other = def, disc = def;
    other.origin = turn(grid, symmetry, def.origin);
    if (def.radius < 1000) other.radius += random_between(seed, 0, 30);
    disc.algorithm = FOVKIT_ALGORITHM_DISC;
    disc.walls = FOVKIT_WALLS_SEEN;
    fovkit_view *views[] = {scene_view(context, grid, &def), scene_view(context, turned, &other),
                            scene_view(context, grid, &disc)};
    bool held = true;
    FOR_EACH_CELL (cell, grid) {
        fovkit_point image = turn(grid, symmetry, cell);
        held = held && fovkit_view_is_seen(views[0], cell.x, cell.y) ==
                           (fovkit_view_is_seen(views[1], image.x, image.y) &&
                            fovkit_view_is_seen(views[2], cell.x, cell.y));
    }
    for (size_t i = 0; i < COUNT_OF(views); i++)
        fovkit_view_destroy(views[i]);
    fovkit_grid_destroy(turned);
    fovkit_grid_destroy(grid);
    return held;
}

/* How far a cell is outside a room's ring of wall: 0 on it, and below 0 within. */
typedef int32_t room_shape(fovkit_point from_centre, fovkit_point size);

static int32_t rectangle(fovkit_point at, fovkit_point size)
{
    int32_t x = abs(at.x) - size.x, y = abs(at.y) - size.y;
    return x > y ? x : y;
}

/* Its walls touch only at their corners. */
static int32_t lozenge(fovkit_point at, fovkit_point size)
{
    return abs(at.x) + abs(at.y) - size.x;
}

typedef struct room_survey {
    bool leaks, has_gaps;
} room_survey;

static room_survey survey_room(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed,
                               room_shape *shape, bool sealed)
{
    constexpr int SIDE = 201;
    constexpr int CENTRE = SIDE / 2;
    fovkit_point size = {random_between(seed, 1, 95), 0}, at;
    size.y = random_between(seed, 1, random_between(seed, 0, 1) ? 3 : 95);
    do {
        at.x = random_between(seed, -size.x, size.x);
        at.y = random_between(seed, -size.y, size.y);
    } while (shape(at, size) >= 0);
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, SIDE, SIDE, &grid));
    FOR_EACH_CELL (cell, grid)
        if (shape((fovkit_point){cell.x - CENTRE, cell.y - CENTRE}, size) == 0)
            fovkit_grid_set_wall(grid, cell.x, cell.y, true);
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = algorithm;
    def.origin = (fovkit_point){at.x + CENTRE, at.y + CENTRE};
    def.sealed = sealed;
    fovkit_view *view = scene_view(context, grid, &def);
    room_survey survey = {};
    FOR_EACH_CELL (cell, grid) {
        at = (fovkit_point){cell.x - CENTRE, cell.y - CENTRE};
        bool seen = fovkit_view_is_seen(view, cell.x, cell.y);
        bool corner = abs(at.x) == size.x && abs(at.y) == size.y;
        survey.leaks |= seen && shape(at, size) > 0;
        survey.has_gaps |= !seen && shape(at, size) == 0 && !corner;
    }
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
    return survey;
}

static bool rooms_leak_nothing(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed)
{
    bool sealed = random_between(seed, 0, 1);
    return !survey_room(context, algorithm, seed, sealed ? lozenge : rectangle, sealed).leaks;
}

static bool walls_have_no_gaps(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed)
{
    return !survey_room(context, algorithm, seed, rectangle, false).has_gaps;
}

static bool diagonals_are_sealed(fovkit_context *context, fovkit_algorithm algorithm,
                                 uint64_t *seed)
{
    return !survey_room(context, algorithm, seed, lozenge, false).leaks;
}

static bool a_polygon_is_given(fovkit_context *context, fovkit_algorithm algorithm, uint64_t *seed)
{
    fovkit_grid *grid = small_grid(context, seed);
    fovkit_view_def def = scene_random_viewer(grid, seed, algorithm);
    fovkit_view *view = scene_view(context, grid, &def);
    def.output = FOVKIT_OUTPUT_BOTH;
    def.offset = (fovkit_point){17, -90};
    bool held = fovkit_view_compute(context, grid, &def, view) == FOVKIT_OK;
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
    return held;
}

static void promises_are_kept_and_none_is_missing(void **)
{
    static const struct {
        trial *run;
        int rounds;
    } trials[FOVKIT_PROMISE_COUNT] = {{sight_is_mutual, 150},     {nothing_is_sampled, 600},
                                      {rooms_leak_nothing, 60},   {walls_have_no_gaps, 60},
                                      {diagonals_are_sealed, 40}, {a_polygon_is_given, 5}};
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++)
        for (int bit = 0; bit < FOVKIT_PROMISE_COUNT; bit++) {
            bool promised = scene_promises(algorithm, 1 << bit), held = true;
            /* A sampled algorithm may pass here by its default settings and fail by others. */
            if (!promised && !scene_promises(algorithm, FOVKIT_PROMISE_EXACT)) continue;
            if (!promised && fovkit_algorithm_describe(algorithm)->baseline) continue;
            uint64_t seed = 0;
            int round = 0;
            while (held && round < trials[bit].rounds) {
                seed = (uint64_t)round++;
                held = trials[bit].run(context, algorithm, &seed);
            }
            if (held != promised)
                fail_msg("%s %s '%s' (seed %d)", fovkit_algorithm_describe(algorithm)->name,
                         held ? "could promise" : "breaks", fovkit_promise_name(1 << bit),
                         round - 1);
        }
    fovkit_context_destroy(context);
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(promises_are_kept_and_none_is_missing)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
