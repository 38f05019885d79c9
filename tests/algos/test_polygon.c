/* The polygons of `mesh` and their fans. */
#include <math.h>

#include "check/oracle_mesh.h"
#include "support/heap.h"
#include "support/scene.h"

constexpr double PI = 3.14159265358979323846;
constexpr double TINY = 1e-9;

static fovkit_context *contexts[FOVKIT_VARIANT_COUNT], *context;

static fovkit_view_def polygon_at(double x, double y)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.output = FOVKIT_OUTPUT_POLYGON;
    assert_ok(fovkit_view_def_set_position(&def, x, y));
    return def;
}

static fovkit_polygon polygon_of(const fovkit_view *view)
{
    fovkit_polygon polygon;
    assert_ok(fovkit_view_polygon(view, &polygon));
    return polygon;
}

static fovkit_vertex vertex(fovkit_polygon polygon, size_t i)
{
    return polygon.vertices[i % polygon.count];
}

/* The distance of c from the line through a and b; positive on its clockwise side. */
static double side(fovkit_vertex a, fovkit_vertex b, fovkit_vertex c)
{
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / hypot(b.x - a.x, b.y - a.y);
}

static bool same(fovkit_vertex a, fovkit_vertex b)
{
    return a.x == b.x && a.y == b.y;
}

static bool straddles(fovkit_vertex a, fovkit_vertex b, fovkit_vertex c, fovkit_vertex d)
{
    return fmin(side(a, b, c), side(a, b, d)) < -TINY && fmax(side(a, b, c), side(a, b, d)) > TINY;
}

static void expect_simple(fovkit_polygon polygon)
{
    for (size_t i = 0; i < polygon.count; i++) {
        fovkit_vertex a = vertex(polygon, i), b = vertex(polygon, i + 1),
                      c = vertex(polygon, i + 2);
        assert_false(same(a, b));
        bool onward = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
        /* No spike, and no vertex in a straight edge but the viewer. */
        assert_true(fabs(side(a, b, c)) > TINY || (onward && same(b, polygon.viewer)));
        for (size_t j = 0; j < i; j++) {
            fovkit_vertex d = vertex(polygon, j), e = vertex(polygon, j + 1);
            assert_false(straddles(a, b, d, e) && straddles(d, e, a, b));
            assert_true(!same(a, d) || same(a, polygon.viewer));
        }
    }
}

/* An edge follows a line of sight, or faces the viewer with a wall or the square behind it. */
static void expect_edges_on_walls(const fovkit_grid *grid, const fovkit_view_def *def,
                                  fovkit_polygon polygon)
{
    for (size_t i = 0; i < polygon.count; i++) {
        fovkit_vertex a = vertex(polygon, i), b = vertex(polygon, i + 1), eye = polygon.viewer;
        assert_true(a.x >= 0 && a.x <= fovkit_grid_width(grid));
        assert_true(a.y >= 0 && a.y <= fovkit_grid_height(grid));
        assert_true(fmax(fabs(a.x - eye.x), fabs(a.y - eye.y)) <= def->radius + 0.5);
        if (fabs(side(a, b, eye)) < 1e-6) continue;
        assert_true(side(a, b, eye) > 0 && (a.x == b.x || a.y == b.y));
        double length = hypot(b.x - a.x, b.y - a.y);
        for (int step = 0; step < 5; step++) {
            double t = (step + 0.37) / 5;
            double x = a.x + t * (b.x - a.x) + TINY * (b.y - a.y) / length;
            double y = a.y + t * (b.y - a.y) - TINY * (b.x - a.x) / length;
            assert_true(fovkit_grid_is_wall(grid, (int32_t)floor(x), (int32_t)floor(y)) ||
                        fmax(fabs(x - eye.x), fabs(y - eye.y)) > def->radius + 0.5);
        }
    }
}

static bool fan_holds(const fovkit_triangle *fan, size_t count, fovkit_vertex point)
{
    for (size_t i = 0; i < count; i++) {
        const fovkit_vertex *c = fan[i].corners;
        if (side(c[0], c[1], point) > -TINY && side(c[1], c[2], point) > -TINY &&
            side(c[2], c[0], point) > -TINY)
            return true;
    }
    return false;
}

/* The fan holds just the centres that the definition sees within the square and the cone. */
static void expect_fan(const fovkit_grid *grid, const fovkit_view_def *def, const fovkit_view *view)
{
    static fovkit_triangle fan[1024];
    size_t count;
    assert_ok(fovkit_view_fan(view, fan, COUNT_OF(fan), &count));
    fovkit_vertex eye = polygon_of(view).viewer;
    FOR_EACH_CELL (cell, grid) {
        fovkit_vertex centre = {cell.x + 0.5, cell.y + 0.5};
        double dx = centre.x - eye.x, dy = centre.y - eye.y;
        double turn = fabs(remainder(atan2(dy, dx) * 180 / PI - def->cone.direction, 360));
        bool on_cone = def->cone.angle < 360 && fabs(turn - def->cone.angle / 2) < 1e-4;
        bool by_viewer = fmax(fabs(dx), fabs(dy)) <= 0.5;
        if (on_cone || by_viewer) continue;
        bool expected = !fovkit_grid_is_wall(grid, cell.x, cell.y) && turn <= def->cone.angle / 2 &&
                        fmax(fabs(dx), fabs(dy)) <= def->radius + 0.5 &&
                        oracle_mesh_sees(grid, def, cell);
        scene_expect("fan", grid, def, cell, fan_holds(fan, count, centre), expected);
    }
}

static void expect_same_everywhere(const fovkit_grid *grid, fovkit_view_def def,
                                   fovkit_polygon expected)
{
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        if (!contexts[variant]) continue;
        fovkit_view *view = scene_view(contexts[variant], grid, &def);
        assert_int_equal(polygon_of(view).count, expected.count);
        if (expected.count)
            assert_memory_equal(polygon_of(view).vertices, expected.vertices,
                                expected.count * sizeof(fovkit_vertex));
        fovkit_view_destroy(view);
    }
}

static fovkit_view_def random_polygon(const fovkit_grid *grid, uint64_t *seed)
{
    fovkit_view_def def = scene_random_viewer(grid, seed, FOVKIT_ALGORITHM_MESH);
    scene_random_options(&def, seed);
    def.output = random_between(seed, FOVKIT_OUTPUT_POLYGON, FOVKIT_OUTPUT_BOTH);
    return def;
}

static void polygons_are_valid_and_exact(void **)
{
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        int32_t width = random_between(&seed, 1, 18), height = random_between(&seed, 1, 18);
        fovkit_grid *grid = scene_random_grid(context, &seed, width, height);
        fovkit_view_def def = random_polygon(grid, &seed);
        if (i % 2) def.radius = random_between(&seed, 0, 6);
        fovkit_view *view = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
        expect_simple(polygon_of(view));
        expect_edges_on_walls(grid, &def, polygon_of(view));
        expect_fan(grid, &def, view);
        expect_same_everywhere(grid, def, polygon_of(view));
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void large_polygons_are_the_same_everywhere(void **)
{
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        int32_t width = random_between(&seed, 40, 300), height = random_between(&seed, 40, 300);
        fovkit_grid *grid = scene_random_grid(context, &seed, width, height);
        fovkit_view_def def = random_polygon(grid, &seed);
        if (i % 4) def.radius = FOVKIT_RADIUS_UNLIMITED;
        fovkit_view *view = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
        expect_edges_on_walls(grid, &def, polygon_of(view));
        expect_same_everywhere(grid, def, polygon_of(view));
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void the_far_end_of_the_longest_map_is_valid(void **)
{
    uint64_t seed = 3;
    for (int i = 0; i < 8; i++) {
        int32_t width = i % 2 ? FOVKIT_MAX_SIDE : 9, height = i % 2 ? 9 : FOVKIT_MAX_SIDE;
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(context, width, height, &grid));
        for (int walls = 0; walls < 12; walls++) {
            fovkit_point cell = scene_random_cell(grid, &seed);
            assert_ok(fovkit_grid_set_wall(grid, cell.x, cell.y, true));
        }
        fovkit_view_def def = polygon_at(width - 3 - i / 256.0, height - 4 + i / 256.0);
        fovkit_view *view = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
        expect_simple(polygon_of(view));
        expect_same_everywhere(grid, def, polygon_of(view));
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void expect_vertices(const char *const *rows, fovkit_view_def def,
                            const fovkit_vertex *expected, size_t count)
{
    fovkit_grid *grid = scene_draw(context, rows);
    expect_same_everywhere(grid, def, (fovkit_polygon){.vertices = expected, .count = count});
    fovkit_grid_destroy(grid);
}

#define MAP(...) ((const char *const[]){__VA_ARGS__, nullptr})
#define VERTICES(...) \
    (const fovkit_vertex[]){__VA_ARGS__}, COUNT_OF(((const fovkit_vertex[]){__VA_ARGS__}))

static void known_polygons(void **)
{
    expect_vertices(MAP("#"), polygon_at(0.5, 0.5), VERTICES({1, 1}, {0, 1}, {0, 0}, {1, 0}));
    expect_vertices(MAP(".#..", "....", "...."), polygon_at(0.5, 0.5),
                    VERTICES({1, 1}, {3, 3}, {0, 3}, {0, 0}, {1, 0}));
    /* On a corner, and in line with a row of corners. */
    expect_vertices(MAP("#.#.", "...."), polygon_at(1, 1),
                    VERTICES({2, 1}, {4, 1}, {4, 2}, {0, 2}, {0, 1}, {1, 1}, {1, 0}, {2, 0}));

    fovkit_view_def def = polygon_at(1.5, 1.25);
    def.radius = 0;
    expect_vertices(MAP("...", "...", "..."), def,
                    VERTICES({2, 1.75}, {1, 1.75}, {1, 0.75}, {2, 0.75}));
    def = polygon_at(0.5, 1.5);
    def.cone = (fovkit_cone){360, 90};
    expect_vertices(MAP("...", "...", "..."), def,
                    VERTICES({2, 0}, {3, 0}, {3, 3}, {2, 3}, {0.5, 1.5}));
    def.cone.angle = 0;
    expect_vertices(MAP("...", "...", "..."), def, nullptr, 0);
}

static void a_fan_reports_its_size(void **)
{
    fovkit_grid *grid = scene_draw(context, MAP(".#..", "....", "...."));
    fovkit_view_def def = polygon_at(0.5, 0.5);
    fovkit_view *view = scene_view(context, grid, &def);
    fovkit_triangle fan[4];
    size_t count;
    assert_int_equal(fovkit_view_fan(view, nullptr, 0, &count), FOVKIT_ERROR_CAPACITY);
    assert_int_equal(count, 4);
    assert_int_equal(fovkit_view_fan(view, fan + 1, 3, &count), FOVKIT_ERROR_CAPACITY);
    assert_ok(fovkit_view_fan(view, fan, 4, &count));
    assert_int_equal(fovkit_view_fan(view, nullptr, 4, &count), FOVKIT_ERROR_NULL);

    def.output = FOVKIT_OUTPUT_CELLS;
    assert_ok(fovkit_view_compute(context, grid, &def, view));
    assert_int_equal(fovkit_view_fan(view, fan, 4, &count), FOVKIT_ERROR_NO_POLYGON);
    assert_int_equal(count, 0);
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

/* Fails each allocation in turn; once reserved, there are none. */
static void memory_is_asked_for_with_care(void **)
{
    uint64_t seed = 6;
    fovkit_grid *grid = scene_random_grid(context, &seed, 90, 90);
    fovkit_view_def def = polygon_at(45.25, 45.75);
    def.radius = 40;
    def.cone.angle = 350;
    fovkit_status status = FOVKIT_ERROR_MEMORY;
    for (size_t failing = 1; status != FOVKIT_OK; failing++) {
        test_heap heap = {};
        fovkit_context_def counted_def = heap_context_def(&heap, 1);
        fovkit_context *counted;
        fovkit_view *view;
        assert_ok(fovkit_context_create(&counted_def, &counted));
        assert_ok(fovkit_view_create(counted, &view));
        heap.fail_at = heap.calls + failing;
        status = fovkit_view_compute(counted, grid, &def, view);
        assert_int_equal(status, heap.calls >= heap.fail_at ? FOVKIT_ERROR_MEMORY : FOVKIT_OK);

        heap.fail_at = 0;
        assert_ok(fovkit_view_reserve(counted, grid, &def, view));
        size_t calls = heap.calls;
        for (int i = 0; i < 20; i++) {
            fovkit_view_def other = def;
            other.origin = scene_random_cell(grid, &seed);
            assert_ok(fovkit_view_compute(counted, grid, &other, view));
        }
        assert_int_equal(heap.calls, calls);
        fovkit_view_destroy(view);
        fovkit_context_destroy(counted);
        assert_int_equal(heap.bytes, 0);
    }
    fovkit_grid_destroy(grid);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_polygons),
        cmocka_unit_test(polygons_are_valid_and_exact),
        cmocka_unit_test(large_polygons_are_the_same_everywhere),
        cmocka_unit_test(the_far_end_of_the_longest_map_is_valid),
        cmocka_unit_test(a_fan_reports_its_size),
        cmocka_unit_test(memory_is_asked_for_with_care),
    };
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        contexts[variant] = context_for(variant, 1);
    context = contexts[FOVKIT_VARIANT_AUTO];
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        fovkit_context_destroy(contexts[variant]);
    return failures;
}
