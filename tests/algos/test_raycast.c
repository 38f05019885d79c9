/* `raycast` at every setting: its polygon, its cells, and how near it comes to `mesh`. */
#include <math.h>
#include <stdlib.h>

#include "support/scene.h"

constexpr double TURN = 6.283185307179586;

static fovkit_context *context;

static fovkit_view_def raycast_from(double x, double y)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_RAYCAST;
    def.output = FOVKIT_OUTPUT_BOTH;
    assert_ok(fovkit_view_def_set_position(&def, x, y));
    return def;
}

static fovkit_grid *random_grid(uint64_t *seed, int32_t most)
{
    int32_t width = random_between(seed, 1, most);
    return scene_random_grid(context, seed, width, random_between(seed, 1, most));
}

static fovkit_view_def random_raycast(const fovkit_grid *grid, uint64_t *seed)
{
    static const int32_t bisections[] = {0, 1, 3, 6, 6, FOVKIT_MAX_BISECTIONS};
    static const float lengths[] = {0, 0.1f, 0.5f, 3, 1.0f / FOVKIT_SUBCELLS, 1e-30f};
    fovkit_view_def def = scene_random_viewer(grid, seed, FOVKIT_ALGORITHM_RAYCAST);
    scene_random_options(&def, seed);
    def.output = FOVKIT_OUTPUT_BOTH;
    if (random_between(seed, 0, 1))
        def.raycast.rays = random_between(seed, FOVKIT_MIN_RAYS, random_between(seed, 12, 500));
    def.raycast.bisections = bisections[random_between(seed, 0, COUNT_OF(bisections) - 1)];
    def.raycast.threshold = lengths[random_between(seed, 0, 3)];
    if (random_between(seed, 0, 3) == 0)
        def.raycast.wall_depth = lengths[random_between(seed, 1, COUNT_OF(lengths) - 1)];
    return def;
}

static fovkit_polygon outline_of(const fovkit_view *view)
{
    fovkit_polygon polygon;
    assert_ok(fovkit_view_polygon(view, &polygon));
    return polygon;
}

/* The way from `from` to a vertex, counted round and round. */
static fovkit_vertex way_to(fovkit_polygon polygon, size_t i, fovkit_vertex from)
{
    fovkit_vertex to = polygon.vertices[i % polygon.count];
    return (fovkit_vertex){to.x - from.x, to.y - from.y};
}

static double angle_between(fovkit_vertex a, fovkit_vertex b)
{
    return atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
}

static bool is_zero(fovkit_vertex way)
{
    return way.x == 0 && way.y == 0;
}

/* An outline that only ever moves onward round the viewer, once at most, cannot cross itself. */
static bool is_valid(const fovkit_grid *grid, const fovkit_view_def *def, fovkit_polygon polygon)
{
    double turned = 0;
    bool valid = polygon.count == 0 ? def->cone.angle < 360 : polygon.count >= 3;
    for (size_t i = 0; i < polygon.count; i++) {
        fovkit_vertex at = polygon.vertices[i], here = way_to(polygon, i, polygon.viewer);
        fovkit_vertex next = way_to(polygon, i + 1, polygon.viewer);
        fovkit_vertex back = way_to(polygon, i + polygon.count - 1, at);
        fovkit_vertex forth = way_to(polygon, i + 1, at);
        double step = is_zero(here) || is_zero(next) ? 0 : angle_between(here, next);
        turned += step;
        valid = valid && at.x >= 0 && at.x <= fovkit_grid_width(grid) && at.y >= 0 &&
                at.y <= fovkit_grid_height(grid) &&
                fmax(fabs(here.x), fabs(here.y)) <= def->radius + 0.5 && step > -1e-12 &&
                !is_zero(forth) && fabs(angle_between(back, forth)) > 1e-12;
    }
    return valid && turned < def->cone.angle / 360 * TURN + 1e-7;
}

static void expect_same_in_every_variant(const fovkit_grid *grid, const fovkit_view_def *def,
                                         const fovkit_view *expected)
{
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        if (!fovkit_routine_has_variant(FOVKIT_ROUTINE_VIEW, variant)) continue;
        fovkit_context *other = context_for(variant, 1);
        fovkit_view *view = scene_view(other, grid, def);
        fovkit_polygon a = outline_of(view), b = outline_of(expected);
        bool same = a.count == b.count;
        for (size_t i = 0; same && i < a.count; i++)
            same = is_zero(way_to(a, i, b.vertices[i]));
        scene_expect("same polygon", grid, def, def->origin, same, true);
        scene_expect_same(fovkit_variant_name(variant), grid, def, view, expected);
        fovkit_view_destroy(view);
        fovkit_context_destroy(other);
    }
}

static void polygons_are_valid_and_the_same_in_every_variant(void **)
{
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        fovkit_grid *grid = random_grid(&seed, round % 30 ? 24 : 200);
        fovkit_view_def def = random_raycast(grid, &seed);
        fovkit_view *view = scene_view(context, grid, &def);
        scene_expect("valid", grid, &def, def.origin, is_valid(grid, &def, outline_of(view)), true);
        expect_same_in_every_variant(grid, &def, view);
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void the_longest_map_is_no_different(void **)
{
    uint64_t seed = 7;
    for (int round = 0; round < 8; round++) {
        fovkit_point size = {round & 1 ? FOVKIT_MAX_SIDE : 7, round & 1 ? 7 : FOVKIT_MAX_SIDE};
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(context, size.x, size.y, &grid));
        for (int walls = 0; walls < 10; walls++) {
            fovkit_point wall = scene_random_cell(grid, &seed);
            assert_ok(fovkit_grid_set_wall(grid, wall.x, wall.y, true));
        }
        double inset = 2 + round * (127.0 / FOVKIT_SUBCELLS);
        fovkit_view_def def =
            round & 2 ? raycast_from(size.x - inset, size.y - inset) : raycast_from(inset, inset);
        def.raycast.bisections = FOVKIT_MAX_BISECTIONS;
        fovkit_view *view = scene_view(context, grid, &def);
        assert_true(is_valid(grid, &def, outline_of(view)));
        expect_same_in_every_variant(grid, &def, view);
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

/* Whether a point is inside the polygon, or within `reach` of it along both axes. */
static bool is_near(fovkit_polygon polygon, fovkit_vertex point, double reach)
{
    double winding = 0;
    for (size_t i = 0; i < polygon.count; i++) {
        fovkit_vertex a = way_to(polygon, i, point), b = way_to(polygon, i + 1, point);
        if (fmin(a.x, b.x) <= reach && fmax(a.x, b.x) >= -reach && fmin(a.y, b.y) <= reach &&
            fmax(a.y, b.y) >= -reach &&
            fabs(a.x * b.y - a.y * b.x) <= reach * (fabs(b.x - a.x) + fabs(b.y - a.y)))
            return true;
        winding += angle_between(a, b);
    }
    return winding > TURN / 2;
}

static void cells_follow_the_polygon(void **)
{
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        fovkit_grid *grid = random_grid(&seed, round % 20 ? 20 : 80);
        fovkit_view_def def = random_raycast(grid, &seed);
        def.radius = FOVKIT_RADIUS_UNLIMITED;
        def.walls = FOVKIT_WALLS_SEEN;
        def.cone.angle = 360;
        fovkit_view *view = scene_view(context, grid, &def);
        FOR_EACH_CELL (cell, grid) {
            fovkit_vertex centre = {cell.x + 0.5, cell.y + 0.5};
            double reach = fovkit_grid_is_wall(grid, cell.x, cell.y) * 0.5 + 1.0 / FOVKIT_SUBCELLS;
            bool seen = fovkit_view_is_seen(view, cell.x, cell.y);
            scene_expect("polygon", grid, &def, cell, seen,
                         is_near(outline_of(view), centre, reach + (seen ? 1e-9 : -1e-9)));
        }
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void cones_and_queries_agree_with_the_full_view(void **)
{
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        fovkit_grid *grid = random_grid(&seed, 16);
        fovkit_view_def def = random_raycast(grid, &seed), full = def;
        full.cone.angle = 360;
        /* On a map with no walls, the view is the mask. */
        fovkit_grid *open;
        assert_ok(
            fovkit_grid_create(context, fovkit_grid_width(grid), fovkit_grid_height(grid), &open));
        fovkit_view *cone = scene_view(context, grid, &def),
                    *whole = scene_view(context, grid, &full);
        fovkit_view *mask = scene_view(context, open, &def);
        bool on_boundary = abs(def.offset.x) == 128 || abs(def.offset.y) == 128;
        FOR_EACH_CELL (cell, grid) {
            bool seen = fovkit_view_is_seen(cone, cell.x, cell.y), answer;
            assert_ok(fovkit_query_sees(context, grid, &def, cell, &answer));
            scene_expect("sees", grid, &def, cell, answer, seen);
            /* There the viewer's own cell depends on the walls. */
            if (on_boundary && abs(cell.x - def.origin.x) < 2 && abs(cell.y - def.origin.y) < 2)
                continue;
            scene_expect("cone", grid, &def, cell, seen,
                         fovkit_view_is_seen(whole, cell.x, cell.y) &&
                             fovkit_view_is_seen(mask, cell.x, cell.y));
        }
        fovkit_view_destroy(mask);
        fovkit_view_destroy(whole);
        fovkit_view_destroy(cone);
        fovkit_grid_destroy(open);
        fovkit_grid_destroy(grid);
    }
}

static void an_open_map_is_seen_whole(void **)
{
    static const fovkit_point sizes[] = {
        {1, 1}, {1, 40}, {65, 63}, {FOVKIT_MAX_SIDE, 1}, {1500, 1100}, {3, FOVKIT_MAX_SIDE}};
    static const double places[] = {0, 0.5, 0.77, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(context, sizes[i].x, sizes[i].y, &grid));
        for (int place = 0; place < 32; place++) {
            fovkit_view_def def =
                raycast_from(sizes[i].x * places[place % 4], sizes[i].y * places[place / 4 % 4]);
            if (place >= 16) def.raycast.rays = place - 7;
            fovkit_view *view = scene_view(context, grid, &def);
            assert_int_equal(fovkit_view_count(view), sizes[i].x * sizes[i].y);
            assert_true(is_valid(grid, &def, outline_of(view)));
            fovkit_view_destroy(view);
        }
        fovkit_grid_destroy(grid);
    }
}

/* The cells that `raycast` and `mesh` disagree on, as a share of those that `mesh` sees. */
static double error_at(int32_t rays, int32_t bisections)
{
    uint64_t seed = 3;
    size_t wrong = 0, seen = 0;
    for (int round = 0; round < 120; round++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, 40, 40);
        fovkit_view_def def = raycast_from(random_between(&seed, 0, 80) / 2.0, 20.5);
        def.raycast.rays = rays;
        def.raycast.bisections = bisections;
        fovkit_view *sampled = scene_view(context, grid, &def);
        def.algorithm = FOVKIT_ALGORITHM_MESH;
        fovkit_view *exact = scene_view(context, grid, &def);
        seen += fovkit_view_count(exact);
        FOR_EACH_CELL (cell, grid)
            wrong += fovkit_view_is_seen(sampled, cell.x, cell.y) !=
                     fovkit_view_is_seen(exact, cell.x, cell.y);
        fovkit_view_destroy(exact);
        fovkit_view_destroy(sampled);
        fovkit_grid_destroy(grid);
    }
    return (double)wrong / (double)seen;
}

static void it_converges_on_mesh(void **)
{
    double before = 1;
    for (int32_t rays = 45; rays <= 45 << 6; rays *= 4) {
        double plain = error_at(rays, 0), some = error_at(rays, 2), more = error_at(rays, 6);
        assert_true(plain < before && some < plain && more < some);
        before = plain;
    }
    assert_true(error_at(360, 6) < 0.002);
    assert_true(error_at(FOVKIT_MAX_RAYS, 8) == 0);
}

/* Marks the floor that can be walked to, and the cells round it. */
static void flood(const fovkit_grid *grid, bool *walked, bool *bordered, fovkit_point from)
{
    int32_t width = fovkit_grid_width(grid);
    walked[from.y * width + from.x] = true;
    for (int i = 0; i < 9; i++) {
        fovkit_point to = {from.x + i % 3 - 1, from.y + i / 3 - 1};
        if (to.x < 0 || to.y < 0 || to.x >= width || to.y >= fovkit_grid_height(grid)) continue;
        if (fovkit_grid_is_wall(grid, to.x, to.y))
            bordered[to.y * width + to.x] = true;
        else if (i % 2 && !walked[to.y * width + to.x])
            flood(grid, walked, bordered, to);
    }
}

/* The default rays are less than a cell apart out to 57 cells. */
static void a_closed_room_leaks_nothing_while_the_rays_are_dense(void **)
{
    constexpr int SIDE = 41;
    uint64_t seed = 4;
    for (int round = 0; round < 1500; round++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, SIDE, SIDE);
        fovkit_view_def def = scene_random_viewer(grid, &seed, FOVKIT_ALGORITHM_RAYCAST);
        def.radius = FOVKIT_RADIUS_UNLIMITED;
        def.offset.x = random_between(&seed, -127, 127) * (round & 1);
        bool walked[SIDE * SIDE] = {}, bordered[SIDE * SIDE] = {};
        flood(grid, walked, bordered, def.origin);
        fovkit_view *view = scene_view(context, grid, &def);
        FOR_EACH_CELL (cell, grid)
            if (!walked[cell.y * SIDE + cell.x] && !bordered[cell.y * SIDE + cell.x])
                scene_expect("leak", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                             false);
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static const char *const room[] = {".......", ".#####.", ".#...#.", ".#...#.",
                                   ".#####.", ".......", nullptr};

static void a_room_has_four_corners_and_depth_pushes_them_out(void **)
{
    fovkit_grid *grid = scene_draw(context, room);
    fovkit_view_def def = raycast_from(2.75, 2.5);
    fovkit_view *view = scene_view(context, grid, &def);
    static const fovkit_vertex corners[] = {{5, 4}, {2, 4}, {2, 2}, {5, 2}};
    assert_int_equal(outline_of(view).count, COUNT_OF(corners));
    assert_memory_equal(outline_of(view).vertices, corners, sizeof corners);

    def.raycast.wall_depth = 0.25f;
    assert_ok(fovkit_view_compute(context, grid, &def, view));
    fovkit_polygon pushed = outline_of(view);
    assert_true(pushed.count > 360);
    for (size_t i = 0; i < pushed.count; i++) {
        fovkit_vertex way = way_to(pushed, i, pushed.viewer);
        double share = fmax(fmax(way.x / 2.25, way.x / -0.75), fmax(way.y / 1.5, way.y / -0.5));
        assert_true(fabs(hypot(way.x, way.y) * (1 - 1 / share) - 0.25) < 1e-9);
    }
    assert_int_equal(fovkit_view_count(view), 20);
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

static void vertices_are_the_same_on_every_cpu(void **)
{
    uint64_t seed = 6, hash = 0;
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, 90, 70, &grid));
    FOR_EACH_CELL (cell, grid)
        assert_ok(fovkit_grid_set_wall(grid, cell.x, cell.y, random_between(&seed, 0, 19) == 0));
    for (int i = 0; i < 60; i++) {
        fovkit_view_def def = raycast_from(i * 1.375, 70 - i * 1.125);
        def.cone = (fovkit_cone){i * 47.0, i % 2 ? 360 : 5.0 * i};
        def.raycast.rays += i;
        def.raycast.wall_depth = i % 3 ? 0 : 0.3f;
        fovkit_view *view = scene_view(context, grid, &def);
        fovkit_polygon polygon = outline_of(view);
        const uint8_t *bytes = (const uint8_t *)polygon.vertices;
        for (size_t k = 0; k < polygon.count * sizeof *polygon.vertices; k++)
            hash = hash * 1000003 + bytes[k];
        hash += fovkit_view_count(view);
        fovkit_view_destroy(view);
    }
    assert_int_equal(hash, UINT64_C(0x48bc9fa07ae22997));
    fovkit_grid_destroy(grid);
}

static void bad_settings_are_refused(void **)
{
    static const struct {
        fovkit_raycast_def settings;
        fovkit_status status;
    } cases[] = {
        {{FOVKIT_MAX_RAYS, FOVKIT_MAX_BISECTIONS, 3e38f, 3e38f}, FOVKIT_OK},
        {{FOVKIT_MIN_RAYS, 0, 0, 0}, FOVKIT_OK},
        {{FOVKIT_MIN_RAYS - 1, 0, 0, 0}, FOVKIT_ERROR_SETTING},
        {{FOVKIT_MAX_RAYS + 1, 0, 0, 0}, FOVKIT_ERROR_SETTING},
        {{360, -1, 0, 0}, FOVKIT_ERROR_SETTING},
        {{360, FOVKIT_MAX_BISECTIONS + 1, 0, 0}, FOVKIT_ERROR_SETTING},
        {{360, 0, -1, 0}, FOVKIT_ERROR_SETTING},
        {{360, 0, 0, -1}, FOVKIT_ERROR_SETTING},
        {{360, 0, NAN, 0}, FOVKIT_ERROR_NOT_FINITE},
        {{360, 0, 0, INFINITY}, FOVKIT_ERROR_NOT_FINITE},
    };
    fovkit_grid *grid = scene_draw(context, room);
    fovkit_view_def def = raycast_from(3, 3);
    fovkit_view *view = scene_view(context, grid, &def);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        def.raycast = cases[i].settings;
        assert_int_equal(fovkit_view_compute(context, grid, &def, view), cases[i].status);
        if (cases[i].status == FOVKIT_OK) assert_true(is_valid(grid, &def, outline_of(view)));
    }
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_are_valid_and_the_same_in_every_variant),
        cmocka_unit_test(the_longest_map_is_no_different),
        cmocka_unit_test(cells_follow_the_polygon),
        cmocka_unit_test(cones_and_queries_agree_with_the_full_view),
        cmocka_unit_test(an_open_map_is_seen_whole),
        cmocka_unit_test(it_converges_on_mesh),
        cmocka_unit_test(a_closed_room_leaks_nothing_while_the_rays_are_dense),
        cmocka_unit_test(a_room_has_four_corners_and_depth_pushes_them_out),
        cmocka_unit_test(vertices_are_the_same_on_every_cpu),
        cmocka_unit_test(bad_settings_are_refused),
    };
    context = context_for(FOVKIT_VARIANT_AUTO, 1);
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    fovkit_context_destroy(context);
    return failures;
}
