/* A strategy game's loop: two armies march at each other under fog of war. Each tick moves the
 * units, updates the fog, hears of sightings, and finds which part of the fog's texture changed. */
#include <fovkit/fovkit.h>

#include "must.h"

enum {
    WIDTH = 128,
    HEIGHT = 64,
    TEAMS = 2,
    UNITS = 8,
    TICKS = 110
};

typedef struct unit {
    int32_t team;
    fovkit_point cell;
    fovkit_viewer eyes; /* what it sees */
    fovkit_target body; /* what others see of it */
} unit;

/* The fog copies the grid, which can then go. Later changes go through fovkit_fog_set_wall. */
static fovkit_fog *make_battlefield(const fovkit_context *context)
{
    fovkit_grid *grid;
    MUST(fovkit_grid_create(context, WIDTH, HEIGHT, &grid));
    for (int32_t y = 1; y < HEIGHT; y += 4)
        for (int32_t x = y % 7; x < WIDTH; x += 11)
            MUST(fovkit_grid_set_wall(grid, x, y, true));
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = TEAMS;
    fovkit_fog *fog;
    MUST(fovkit_fog_create(context, grid, &def, &fog));
    fovkit_grid_destroy(grid);
    return fog;
}

static fovkit_rect footprint(const unit *soldier)
{
    return (fovkit_rect){soldier->cell.x, soldier->cell.y, 1, 1};
}

static unit enlist(fovkit_fog *fog, int32_t number)
{
    unit soldier = {.team = number % TEAMS};
    soldier.cell = (fovkit_point){soldier.team ? WIDTH - 5 : 4, 8 + 6 * number};
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = soldier.team;
    def.view.origin = soldier.cell;
    def.view.radius = 10;
    MUST(fovkit_fog_add_viewer(fog, &def, &soldier.eyes));
    MUST(fovkit_fog_add_target(fog, footprint(&soldier), (uint64_t)number, &soldier.body));
    return soldier;
}

static void march(fovkit_fog *fog, unit *soldier)
{
    soldier->cell.x += soldier->team ? -1 : 1;
    MUST(fovkit_fog_move_viewer(fog, soldier->eyes, soldier->cell));
    MUST(fovkit_fog_move_target(fog, soldier->body, footprint(soldier)));
}

/* Events are for every team, and for its own units too. */
static void announce(const fovkit_fog_report *report, const unit *units, int32_t player, int tick)
{
    for (size_t i = 0; i < report->event_count; i++) {
        const fovkit_fog_event *event = &report->events[i];
        if (event->team == player && units[event->user].team != player)
            printf("tick %d: enemy %d %s\n", tick, (int)event->user,
                   event->appeared ? "sighted" : "lost");
    }
}

/* Here a game would pass each rectangle to glTexSubImage2D or SDL_UpdateTexture. */
static int upload(const fovkit_texture *texture)
{
    int pixels = 0;
    for (size_t i = 0; i < texture->dirty.count; i++)
        pixels += texture->dirty.rects[i].width * texture->dirty.rects[i].height;
    return pixels;
}

int main(void)
{
    fovkit_context *context;
    MUST(fovkit_context_create(NULL, &context));
    fovkit_fog *fog = make_battlefield(context);
    unit units[UNITS];
    for (int32_t i = 0; i < UNITS; i++)
        units[i] = enlist(fog, i);
    fovkit_renderer_def look = fovkit_renderer_def_default();
    fovkit_renderer *renderer;
    MUST(fovkit_renderer_create(context, fog, &look, &renderer));

    int uploaded = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int32_t i = 0; i < UNITS; i++)
            march(fog, &units[i]);
        fovkit_fog_report report;
        MUST(fovkit_fog_update(context, fog, &report));
        announce(&report, units, look.team, tick);
        fovkit_texture texture;
        MUST(fovkit_renderer_texture(context, renderer, 0.1, FOVKIT_FORMAT_GRAY, &texture));
        uploaded += upload(&texture);
    }
    printf("%d pixels uploaded a tick\n", uploaded / TICKS);
    /* Players in lockstep compare this. */
    printf("hash %016llx\n", (unsigned long long)fovkit_fog_hash(fog));

    fovkit_renderer_destroy(renderer);
    fovkit_fog_destroy(fog);
    fovkit_context_destroy(context);
}
