/* Small maps with their right answers. */
#include <string.h>

#include "support/scene.h"

/* Each row shows the map, then what line, shadow, symmetric and permissive see: `?` is not seen. */
static const struct drawn_case {
    const char *name;
    fovkit_point viewer;
    int32_t radius;
    const char *rows[8];
} cases[] = {
    // clang-format off
    {"junction from the side passage", {5, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"#####@#  ????#@#  ????#@#  ????#@#  ????#@#",
      ".......  ????...  ???....  ???....  .......",
      "#######  ??#####  ???####  ??#####  #######"}},
    {"junction from the corridor", {0, 1}, FOVKIT_RADIUS_UNLIMITED,
     {"#####.#  ###????  #####.#  #####?#  #####.#",
      "@......  @......  @......  @......  @......",
      "#######  ###????  #######  #######  #######"}},
    {"diagonal gap", {0, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"@#...  @#???  @#???  @#???  @#???",
      "#....  #.???  #..??  #..??  #....",
      ".....  ??..?  ?...?  ?....  ?....",
      ".....  ??...  ??...  ??...  ?....",
      ".....  ???..  ???..  ??...  ?...."}},
    {"corridor walls", {7, 1}, FOVKIT_RADIUS_UNLIMITED,
     {"###############  ?????#####?????  ###############  ###############  ###############",
      ".......@.......  .......@.......  .......@.......  .......@.......  .......@.......",
      "###############  ?????#####?????  ###############  ###############  ###############"}},
    {"pillar next to the viewer", {0, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"@#.....  @#?????  @#?????  @#?????  @#?????",
      ".......  ..?????  ...????  ...????  .......",
      ".......  ....???  ....???  .....??  .......",
      ".......  ......?  .....??  .......  ......."}},
    {"pillar further off", {0, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"@......  @......  @......  @......  @......",
      "..#....  ..#?...  ..#....  ..#?...  ..#....",
      ".......  ...????  ....???  ...????  ....?..",
      ".......  ....???  .....??  .....??  ......?"}},
    {"radius 3", {3, 3}, 3,
     {".......  ???.???  ???.???  ???.???  ???.???",
      ".......  ?.....?  ?.....?  ?.....?  ?.....?",
      ".......  ?.....?  ?.....?  ?.....?  ?.....?",
      "...@...  ...@...  ...@...  ...@...  ...@...",
      ".......  ?.....?  ?.....?  ?.....?  ?.....?",
      ".......  ?.....?  ?.....?  ?.....?  ?.....?",
      ".......  ???.???  ???.???  ???.???  ???.???"}},
    {"radius 0", {1, 1}, 0,
     {"...  ???  ???  ???  ???",
      ".@.  ?@?  ?@?  ?@?  ?@?",
      "...  ???  ???  ???  ???"}},
    {"largest radius", {0, 0}, 2147483647,
     {"@....  @....  @....  @....  @....",
      ".....  .....  .....  .....  .....",
      ".....  .....  .....  .....  ....."}},
    {"viewer inside a wall", {2, 1}, FOVKIT_RADIUS_UNLIMITED,
     {".....  .....  .....  .....  .....",
      "..#..  ..@..  ..@..  ..@..  ..@..",
      ".....  .....  .....  .....  ....."}},
    {"tie on a floor", {4, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"...#@  ???#@  ???#@  ???#@  ???#@",
      ".....  ???..  ??...  ??...  .....",
      ".#...  ?#...  ?#...  ?#...  .#...",
      ".....  ?....  .....  ?....  ....."}},
    {"tie on a wall", {1, 0}, FOVKIT_RADIUS_UNLIMITED,
     {".@..  .@..  .@..  .@..  .@..",
      ".#..  .#..  .#..  .#..  .#..",
      "....  ???.  .?..  .?..  .?..",
      "#...  ???.  ???.  ???.  #?.."}},
    {"open door", {0, 0}, FOVKIT_RADIUS_UNLIMITED,
     {"@.#..  @.#??  @.#??  @.#??  @.#??",
      ".....  ....?  .....  .....  .....",
      "..#..  ..#..  ..#..  ..#..  ..#.."}},
    // clang-format on
};

static void check_case(fovkit_context *context, const struct drawn_case *drawn)
{
    static const fovkit_algorithm columns[] = {FOVKIT_ALGORITHM_LINE, FOVKIT_ALGORITHM_SHADOW,
                                               FOVKIT_ALGORITHM_SYMMETRIC,
                                               FOVKIT_ALGORITHM_PERMISSIVE};
    fovkit_grid *grid = scene_draw(context, drawn->rows);
    int32_t width = fovkit_grid_width(grid);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        fovkit_view_def def = fovkit_view_def_default();
        def.origin = drawn->viewer;
        def.radius = drawn->radius;
        def.algorithm = columns[i];
        fovkit_view *view = scene_view(context, grid, &def);
        for (int32_t y = 0; drawn->rows[y]; y++)
            for (int32_t x = 0; x < width; x++) {
                bool expected = drawn->rows[y][(i + 1) * (width + 2) + x] != '?';
                scene_expect(drawn->name, grid, &def, (fovkit_point){x, y},
                             fovkit_view_is_seen(view, x, y), expected);
            }
        fovkit_view_destroy(view);
    }
    fovkit_grid_destroy(grid);
}

static void every_variant_gives_the_drawn_answers(void **)
{
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        fovkit_context *context = context_for(variant, 1);
        for (size_t i = 0; context && i < COUNT_OF(cases); i++)
            check_case(context, &cases[i]);
        fovkit_context_destroy(context);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_variant_gives_the_drawn_answers)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
