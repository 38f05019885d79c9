/* CGAL is a second, independent judge of the polygons of `mesh`. */
#include "base/cleanup.h"
#include "command.h"

static void cgal_sees_the_same_area(void **)
{
    command_output(command_run("bench --quick --size 32 --filter cgal --out run"));
    g_autoptr(json_t) results = json_load_file("run/results.json", 0, nullptr);
    const json_t *rows = json_object_get(results, "benchmarks");
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++)
        assert_true(json_number_value(json_object_get(json_array_get(rows, i), "differs")) == 0);
}

int main()
{
    const struct CMUnitTest tests[] = {COMMAND_TEST(cgal_sees_the_same_area)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
