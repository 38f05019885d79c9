/* A roguelike's loop: a torch, remembered cells, doors, and a goblin that hunts by sight.
 * Type w, a, s or d to move, then Enter; q ends it. Walking into a door opens it. */
#include <fovkit/fovkit.h>
#include <string.h>

#include "must.h"

enum {
    WIDTH = 32,
    HEIGHT = 9,
    TORCH = 8
};

static const char level[HEIGHT][WIDTH + 1] = {
    "################################", //
    "#........#.....................#", //
    "#........#...#....#....#.......#", //
    "#........#.....................#", //
    "#........+.....................#", //
    "#........#.....................#", //
    "#..#.....#...#....#....####+####", //
    "#........#.............#.......#", //
    "################################",
};

typedef struct dungeon {
    fovkit_context *context;
    fovkit_grid *grid;
    fovkit_view *sight;
    fovkit_point hero, goblin;
    bool remembered[HEIGHT][WIDTH];
} dungeon;

static bool same_cell(fovkit_point a, fovkit_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* The default algorithm is symmetric, so the goblin sees the hero exactly when it is seen. */
static fovkit_view_def eyes_at(fovkit_point cell)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.origin = cell;
    def.radius = TORCH;
    return def;
}

static void look(dungeon *game)
{
    fovkit_view_def eyes = eyes_at(game->hero);
    MUST(fovkit_view_compute(game->context, game->grid, &eyes, game->sight));
    for (fovkit_span span = {0}; fovkit_view_next_span(game->sight, &span);)
        memset(&game->remembered[span.y][span.x], true, (size_t)span.length);
}

static void move_hero(dungeon *game, int key)
{
    fovkit_point to = {game->hero.x + (key == 'd') - (key == 'a'),
                       game->hero.y + (key == 's') - (key == 'w')};
    if (!fovkit_grid_is_wall(game->grid, to.x, to.y)) {
        if (!same_cell(to, game->goblin)) game->hero = to;
    } else if (level[to.y][to.x] == '+') {
        MUST(fovkit_grid_set_wall(game->grid, to.x, to.y, false));
    }
}

static void move_goblin(dungeon *game)
{
    fovkit_point from = game->goblin, hero = game->hero;
    fovkit_view_def eyes = eyes_at(from);
    bool sees_hero;
    MUST(fovkit_query_sees(game->context, game->grid, &eyes, hero, &sees_hero));
    if (!sees_hero) return;
    puts("The goblin sees you.");
    fovkit_point to = {from.x + (hero.x > from.x) - (hero.x < from.x),
                       from.y + (hero.y > from.y) - (hero.y < from.y)};
    if (!same_cell(to, hero) && !fovkit_grid_is_wall(game->grid, to.x, to.y)) game->goblin = to;
}

static int glyph(const dungeon *game, fovkit_point cell)
{
    bool seen = fovkit_view_is_seen(game->sight, cell.x, cell.y);
    if (!game->remembered[cell.y][cell.x]) return ' ';
    if (same_cell(cell, game->hero)) return '@';
    if (seen && same_cell(cell, game->goblin)) return 'g';
    if (fovkit_grid_is_wall(game->grid, cell.x, cell.y)) return level[cell.y][cell.x];
    return seen ? '.' : ':';
}

static void draw(const dungeon *game)
{
    for (int32_t y = 0; y < HEIGHT; y++, putchar('\n'))
        for (int32_t x = 0; x < WIDTH; x++)
            putchar(glyph(game, (fovkit_point){x, y}));
}

int main(void)
{
    dungeon game = {.hero = {6, 4}, .goblin = {15, 4}};
    MUST(fovkit_context_create(NULL, &game.context));
    MUST(fovkit_grid_create(game.context, WIDTH, HEIGHT, &game.grid));
    MUST(fovkit_view_create(game.context, &game.sight));
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            MUST(fovkit_grid_set_wall(game.grid, x, y, level[y][x] != '.'));

    look(&game);
    draw(&game);
    for (int key; (key = getchar()) != EOF && key != 'q';) {
        if (key == '\n') draw(&game);
        if (!strchr("wasd", key)) continue;
        move_hero(&game, key);
        move_goblin(&game);
        look(&game);
    }

    fovkit_view_destroy(game.sight);
    fovkit_grid_destroy(game.grid);
    fovkit_context_destroy(game.context);
}
