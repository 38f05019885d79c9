#include "game.h"

#include "../must.h"

static const double step_seconds = 0.25;

static int32_t random_below(game *world, int32_t limit)
{
    world->seed = world->seed * 1664525 + 1013904223;
    return (int32_t)(world->seed >> 16) % limit;
}

static fovkit_point random_cell(game *world)
{
    int32_t x = random_below(world, MAP_WIDTH);
    return (fovkit_point){x, random_below(world, MAP_HEIGHT)};
}

static fovkit_rect footprint(fovkit_point cell)
{
    return (fovkit_rect){cell.x, cell.y, 1, 1};
}

static fovkit_renderer_def look_of(const game *world)
{
    fovkit_renderer_def def = fovkit_renderer_def_default();
    def.spread = world->blur;
    return def;
}

static fovkit_viewer_def sight_of(const game *world, int32_t radius, double angle)
{
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.view.origin = world->player;
    def.view.radius = radius;
    def.view.algorithm = world->algorithm;
    def.view.cone = (fovkit_cone){world->aim, angle};
    /* With a polygon, shadows have straight edges that do not follow the cells. */
    if (fovkit_algorithm_describe(world->algorithm)->promises & FOVKIT_PROMISE_POLYGON)
        def.view.output = FOVKIT_OUTPUT_BOTH;
    return def;
}

static void build_ruins(game *world)
{
    for (int i = 0; i < 60; i++) {
        fovkit_point cell = random_cell(world);
        int32_t *along = i % 2 ? &cell.x : &cell.y;
        for (int32_t length = i % 3 ? 1 : 6; length > 0; length--, ++*along)
            game_set_wall(world, cell, true);
    }
}

void game_open(game *world)
{
    *world = (game){.player = {20, 17}, .algorithm = FOVKIT_ALGORITHM_SYMMETRIC, .blur = 1};
    fovkit_context_def context = fovkit_context_def_default();
    context.threads = 1; /* plenty for one screen */
    MUST(fovkit_context_create(&context, &world->context));
    fovkit_grid *plain;
    MUST(fovkit_grid_create(world->context, MAP_WIDTH, MAP_HEIGHT, &plain));
    MUST(fovkit_fog_create(world->context, plain, nullptr, &world->fog));
    fovkit_grid_destroy(plain);
    build_ruins(world);

    fovkit_renderer_def look = look_of(world);
    MUST(fovkit_renderer_create(world->context, world->fog, &look, &world->renderer));
    fovkit_viewer_def blind = sight_of(world, 0, 0);
    MUST(fovkit_fog_add_viewer(world->fog, &blind, &world->torch));
    MUST(fovkit_fog_add_viewer(world->fog, &blind, &world->glow));
    for (size_t i = 0; i < ENEMIES; i++) {
        game_enemy *enemy = &world->enemies[i];
        do
            enemy->cell = random_cell(world);
        while (game_is_wall(world, enemy->cell));
        MUST(fovkit_fog_add_target(world->fog, footprint(enemy->cell), i, &enemy->target));
    }
}

void game_close(game *world)
{
    fovkit_renderer_destroy(world->renderer);
    fovkit_fog_destroy(world->fog);
    fovkit_context_destroy(world->context);
}

bool game_is_wall(const game *world, fovkit_point cell)
{
    return fovkit_grid_is_wall(fovkit_fog_grid(world->fog), cell.x, cell.y);
}

void game_set_wall(game *world, fovkit_point cell, bool wall)
{
    if (cell.x == world->player.x && cell.y == world->player.y) return;
    fovkit_status status = fovkit_fog_set_wall(world->fog, cell.x, cell.y, wall);
    if (status != FOVKIT_ERROR_OFF_MAP) MUST(status);
}

static bool step(const game *world, fovkit_point *cell, fovkit_point heading)
{
    fovkit_point to = {cell->x + heading.x, cell->y + heading.y};
    if (game_is_wall(world, to)) return false;
    *cell = to;
    return true;
}

void game_walk(game *world, int32_t dx, int32_t dy)
{
    step(world, &world->player, (fovkit_point){dx, dy});
}

static void move_enemies(game *world)
{
    static const fovkit_point headings[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (game_enemy *enemy = world->enemies; enemy < world->enemies + ENEMIES; enemy++) {
        if (!step(world, &enemy->cell, enemy->heading) || random_below(world, 5) == 0)
            enemy->heading = headings[random_below(world, 4)];
        MUST(fovkit_fog_move_target(world->fog, enemy->target, footprint(enemy->cell)));
    }
}

void game_update(game *world, double seconds)
{
    world->since_step += seconds;
    if (world->since_step >= step_seconds) {
        world->since_step = 0;
        move_enemies(world);
    }
    /* Setting a viewer to what it already is causes no work. */
    fovkit_viewer_def torch = sight_of(world, 28, 100), glow = sight_of(world, 4, 360);
    MUST(fovkit_fog_set_viewer(world->fog, world->torch, &torch));
    MUST(fovkit_fog_set_viewer(world->fog, world->glow, &glow));

    fovkit_fog_report report;
    MUST(fovkit_fog_update(world->context, world->fog, &report));
    for (size_t i = 0; i < report.event_count; i++) {
        world->enemies[report.events[i].user].seen = report.events[i].appeared;
        world->enemies_seen += report.events[i].appeared ? 1 : -1;
    }
}

void game_cover(game *world, double seconds, const fovkit_image *frame)
{
    fovkit_renderer_def look = look_of(world);
    MUST(fovkit_renderer_configure(world->renderer, &look));
    MUST(fovkit_renderer_composite(world->context, world->renderer, seconds, nullptr, frame));
}
