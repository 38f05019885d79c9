/* A fog's life, its teams and its terrain. */
#include <stdlib.h>

#include "fog/state.h"

constexpr size_t DEFAULT_LOAD_LIMIT = (size_t)256 << 20;

/* Whatever blocks a view lies within this many cells of its range, under any range shape. */
constexpr int RANGE_MARGIN = 4;

fovkit_fog_def fovkit_fog_def_default()
{
    return (fovkit_fog_def){.teams = 1, .load_limit = DEFAULT_LOAD_LIMIT};
}

const fovkit_tally_routines *fovkit_fog_routines(const fovkit_context *context)
{
    static const fovkit_tally_routines *const variants[FOVKIT_VARIANT_COUNT] = {
        [FOVKIT_VARIANT_REFERENCE] = &fovkit_tally_reference,
        FOVKIT_TUNED_ENTRIES(fovkit_tally),
        FOVKIT_AVX512_ENTRY(fovkit_tally)};
    return variants[context->variants[FOVKIT_ROUTINE_FOG_UPDATE]];
}

/* A team's memory is one block, which starts with its counts. */
static bool init_team(fovkit_fog *fog, int32_t index)
{
    size_t blocks = (size_t)fog->strips * fog->blocks, plane = blocks * FOVKIT_BLOCK_ROWS;
    size_t words = 2 * plane + blocks + (size_t)fog->strips * (1 + fog->dirty_words);
    fovkit_team *team = &fog->teams[index];
    team->counts =
        fovkit_allocate(&fog->allocator, blocks * sizeof *team->counts + words * sizeof(uint64_t));
    if (!team->counts) return false;
    fovkit_chart *chart = &team->chart;
    *chart = (fovkit_chart){.strips = fog->strips, .blocks = fog->blocks};
    chart->visible = (uint64_t *)(team->counts + blocks);
    chart->explored = chart->visible + plane;
    chart->block_revisions = chart->explored + plane;
    chart->strip_revisions = chart->block_revisions + blocks;
    team->dirty = chart->strip_revisions + fog->strips;
    team->sight = UINT32_C(1) << index;
    return true;
}

fovkit_fog *fovkit_fog_new(const fovkit_allocator *allocator, const fovkit_tally_routines *routines,
                           const fovkit_grid *walls, const fovkit_fog_def *def)
{
    fovkit_fog *fog = fovkit_allocate(allocator, sizeof *fog);
    if (!fog) return nullptr;
    fovkit_rect map = fovkit_grid_rect(walls);
    fog->allocator = *allocator;
    fog->routines = routines;
    fog->def = *def;
    fog->revision = 1;
    fog->strips = fovkit_strip_count(map.width);
    fog->blocks = fovkit_block_count(map.height);
    fog->dirty_words = (fog->blocks + 63) / 64;
    fog->states = fovkit_allocate(allocator, fog->strips * sizeof *fog->states);
    fog->terrain = (fovkit_terrain){.map = map, .walls = fovkit_grid_clone(allocator, walls)};
    bool made = fog->states && fog->terrain.walls &&
                fovkit_roster_init(allocator, &fog->sources, sizeof(fovkit_source), map) &&
                fovkit_roster_init(allocator, &fog->targets, sizeof(fovkit_tracked), map);
    for (int32_t team = 0; made && team < def->teams; team++)
        made = init_team(fog, team);
    if (made) return fog;
    fovkit_fog_destroy(fog);
    return nullptr;
}

fovkit_status fovkit_fog_create(const fovkit_context *context, const fovkit_grid *walls,
                                const fovkit_fog_def *def, fovkit_fog **fog)
{
    if (fog) *fog = nullptr;
    if (!context || !walls || !fog) return FOVKIT_ERROR_NULL;
    fovkit_fog_def chosen = def ? *def : fovkit_fog_def_default();
    if (chosen.teams < 1 || chosen.teams > FOVKIT_MAX_TEAMS) return FOVKIT_ERROR_SETTING;
    *fog = fovkit_fog_new(&context->allocator, fovkit_fog_routines(context), walls, &chosen);
    return *fog ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

void fovkit_fog_destroy(fovkit_fog *fog)
{
    if (!fog) return;
    const fovkit_allocator *allocator = &fog->allocator;
    for (uint32_t slot = 0; slot < fog->sources.slots; slot++)
        fovkit_source_release(allocator, fovkit_fog_source(fog, slot));
    for (size_t i = 0; i < fog->scratch.capacity / sizeof(fovkit_scratch); i++)
        fovkit_view_release(fovkit_fog_scratch(fog, i));
    for (int32_t team = 0; team < fog->def.teams; team++)
        fovkit_release(allocator, fog->teams[team].counts);
    fovkit_terrain_release(allocator, &fog->terrain);
    fovkit_roster_release(allocator, &fog->sources);
    fovkit_roster_release(allocator, &fog->targets);
    fovkit_buffer_release(allocator, &fog->timed.words);
    fovkit_buffer_release(allocator, &fog->plan);
    fovkit_buffer_release(allocator, &fog->scratch);
    fovkit_buffer_release(allocator, &fog->events);
    fovkit_release(allocator, fog->states);
    fovkit_release(allocator, fog);
}

int32_t fovkit_fog_teams(const fovkit_fog *fog)
{
    return fog->def.teams;
}

const fovkit_grid *fovkit_fog_grid(const fovkit_fog *fog)
{
    return fog->terrain.walls;
}

fovkit_status fovkit_fog_set_allies(fovkit_fog *fog, int32_t team, uint32_t allies)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_fog_has_team(fog, team) || allies & ~fovkit_low_bits(fog->def.teams))
        return FOVKIT_ERROR_TEAM;
    uint32_t sight = allies | UINT32_C(1) << team;
    if (sight != fog->teams[team].sight) fovkit_fog_touch(fog, team, fog->terrain.map);
    fog->teams[team].sight = sight;
    return FOVKIT_OK;
}

/* A cell that has changed for the viewers on some levels. */
typedef struct cell_change {
    fovkit_fog *fog;
    fovkit_point cell;
    fovkit_interval levels;
} cell_change;

static bool is_in_range(const fovkit_view_def *view, int64_t dx, int64_t dy)
{
    /* Polygons fill the square, and cells that come from sampled rays may depend on all of it. */
    if (view->output != FOVKIT_OUTPUT_CELLS || view->algorithm == FOVKIT_ALGORITHM_RAYCAST)
        return true;
    int32_t radius = fovkit_min(view->radius, FOVKIT_RADIUS_CAP) + RANGE_MARGIN;
    return fovkit_range_contains(view->range, radius, dx * FOVKIT_SUBCELLS, dy * FOVKIT_SUBCELLS);
}

/* A viewer that is not pending stands where its imprint was made, so these tests suit it. */
static void mark_if_affected(void *data, uint32_t slot, const void *item)
{
    const cell_change *change = data;
    const fovkit_source *source = item;
    const fovkit_view_def *view = &source->def.viewer.view;
    int32_t dx = change->cell.x - view->origin.x, dy = change->cell.y - view->origin.y;
    int32_t level = source->imprints[source->side].level;
    bool on_level = fovkit_interval_holds(change->levels, level);
    bool underfoot = fovkit_max(abs(dx), abs(dy)) <= (fovkit_is_centred(view->offset) ? 0 : 1);
    if (source->def.kind == FOVKIT_SOURCE_VIEWER &&
        (underfoot || (on_level && is_in_range(view, dx, dy))))
        fovkit_marks_add(&change->fog->sources.pending, slot);
}

static fovkit_status refresh(fovkit_fog *fog, fovkit_point cell, int32_t lowest, int32_t highest)
{
    cell_change change = {fog, cell, {lowest, highest}};
    fovkit_roster_visit(&fog->sources, (fovkit_rect){cell.x, cell.y, 1, 1}, mark_if_affected,
                        &change);
    return FOVKIT_OK;
}

static fovkit_status check_cell(const fovkit_fog *fog, fovkit_point cell, int32_t value,
                                int32_t greatest)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_rect_contains(fog->terrain.map, cell.x, cell.y)) return FOVKIT_ERROR_OFF_MAP;
    return value >= 0 && value <= greatest ? FOVKIT_OK : FOVKIT_ERROR_SETTING;
}

fovkit_status fovkit_fog_set_wall(fovkit_fog *fog, int32_t x, int32_t y, bool wall)
{
    fovkit_point cell = {x, y};
    fovkit_status status = check_cell(fog, cell, wall, 1);
    if (status != FOVKIT_OK || wall == fovkit_grid_wall(fog->terrain.walls, x, y)) return status;
    fovkit_terrain_set_wall(&fog->terrain, cell, wall);
    return refresh(fog, cell, fovkit_terrain_level(&fog->terrain, cell), FOVKIT_MAX_LEVEL);
}

fovkit_status fovkit_fog_set_level(fovkit_fog *fog, int32_t x, int32_t y, int32_t level)
{
    fovkit_point cell = {x, y};
    fovkit_status status = check_cell(fog, cell, level, FOVKIT_MAX_LEVEL);
    if (status != FOVKIT_OK) return status;
    int32_t old = fovkit_terrain_level(&fog->terrain, cell);
    if (level == old) return FOVKIT_OK;
    if (!fovkit_terrain_set_level(&fog->allocator, &fog->terrain, cell, level))
        return FOVKIT_ERROR_MEMORY;
    return refresh(fog, cell, fovkit_min(old, level), fovkit_max(old, level) - 1);
}

fovkit_status fovkit_fog_set_brush(fovkit_fog *fog, int32_t x, int32_t y, int32_t patch)
{
    fovkit_point cell = {x, y};
    fovkit_status status = check_cell(fog, cell, patch, UINT8_MAX);
    if (status != FOVKIT_OK || patch == fovkit_terrain_patch(&fog->terrain, cell)) return status;
    if (!fovkit_terrain_set_patch(&fog->allocator, &fog->terrain, cell, patch))
        return FOVKIT_ERROR_MEMORY;
    return refresh(fog, cell, fovkit_terrain_level(&fog->terrain, cell), FOVKIT_MAX_LEVEL);
}
