#include "film/walk.h"

#include <math.h>

#include "timing/scene.h"

constexpr int GOAL_TRIES = 12;
constexpr int HEADINGS = 8;

/* How many cells a unit walks while most of a turn happens. */
constexpr double TURNING_CELLS = 1.5;

typedef struct walker {
    fovkit_vertex at;
    double heading;
    GArray *path; /* of fovkit_point, the next cell last */
} walker;

typedef struct visit {
    fovkit_point cell;
    int32_t from; /* the visit before it */
} visit;

struct walk_party {
    const kit_map *map;
    GRand *random;
    int32_t count;
    walker *walkers;
    uint8_t *reached; /* a cell each; all 0 between searches */
    visit *visits;
    int32_t most_visits; /* of a search */
};

walk_party *walk_party_new(const kit_map *map, const fovkit_point *starts, int32_t count,
                           int32_t sight, uint32_t seed)
{
    int32_t side = 3 * CLAMP(sight, 12, 80);
    walk_party party = {map,
                        g_rand_new_with_seed(seed),
                        count,
                        g_new(walker, count),
                        g_malloc0(map_cells(map)),
                        g_new(visit, side * side),
                        side * side};
    for (int32_t i = 0; i < count; i++)
        party.walkers[i] = (walker){{starts[i].x + 0.5, starts[i].y + 0.5},
                                    .path = g_array_new(false, false, sizeof(fovkit_point))};
    return g_memdup2(&party, sizeof party);
}

void walk_party_free(walk_party *party)
{
    if (!party) return;
    for (int32_t i = 0; i < party->count; i++)
        g_array_unref(party->walkers[i].path);
    g_free(party->walkers);
    g_free(party->reached);
    g_free(party->visits);
    g_rand_free(party->random);
    g_free(party);
}

static size_t index_of(const kit_map *map, fovkit_point cell)
{
    return (size_t)cell.y * map->width + cell.x;
}

static bool can_enter(const kit_map *map, fovkit_point from, fovkit_point to)
{
    if (to.x < 0 || to.y < 0 || to.x >= map->width || to.y >= map->height) return false;
    return !map->walls[index_of(map, to)] &&
           (!map->levels ||
            ABS(map->levels[index_of(map, to)] - map->levels[index_of(map, from)]) <= 1);
}

/* Breadth first. Straight steps are tried before diagonal ones, which cut no corner. */
static int32_t search(walk_party *party, fovkit_point start)
{
    visit *visits = party->visits;
    const kit_map *map = party->map;
    int32_t count = 1;
    visits[0] = (visit){start, -1};
    party->reached[index_of(map, start)] = true;
    for (int32_t i = 0; i < count; i++) {
        for (int turn = 0; turn < HEADINGS && count < party->most_visits; turn++) {
            fovkit_point step = fog_scene_heading(2 * turn + 2 * turn / HEADINGS);
            fovkit_point from = visits[i].cell, to = {from.x + step.x, from.y + step.y};
            if (!can_enter(map, from, to) || party->reached[index_of(map, to)] ||
                !can_enter(map, from, (fovkit_point){to.x, from.y}) ||
                !can_enter(map, from, (fovkit_point){from.x, to.y}))
                continue;
            party->reached[index_of(map, to)] = true;
            visits[count++] = (visit){to, i};
        }
    }
    for (int32_t i = 0; i < count; i++)
        party->reached[index_of(map, visits[i].cell)] = false;
    return count;
}

/* The path stays empty if the unit is shut in. */
static void choose_path(walk_party *party, const fovkit_fog *fog, walker *unit)
{
    const visit *visits = party->visits;
    int32_t count = search(party, (fovkit_point){(int32_t)unit->at.x, (int32_t)unit->at.y});
    int32_t goal = 0;
    for (int tries = 0; tries < GOAL_TRIES; tries++) {
        goal = g_rand_int_range(party->random, count / 2, count);
        fovkit_point cell = visits[goal].cell;
        if (fovkit_fog_at(fog, 0, cell.x, cell.y) == FOVKIT_FOG_UNEXPLORED) break;
    }
    for (; goal > 0; goal = visits[goal].from)
        g_array_append_val(unit->path, visits[goal].cell);
}

static void advance(walk_party *party, const fovkit_fog *fog, walker *unit, double cells)
{
    while (cells > 0) {
        if (unit->path->len == 0) choose_path(party, fog, unit);
        if (unit->path->len == 0) return;
        fovkit_point next = g_array_index(unit->path, fovkit_point, unit->path->len - 1);
        double dx = next.x + 0.5 - unit->at.x, dy = next.y + 0.5 - unit->at.y;
        double distance = hypot(dx, dy), gone = fmin(distance, cells);
        double turn = remainder(atan2(dy, dx) * 180 / G_PI - unit->heading, 360);
        unit->heading += turn * (1 - exp(-gone / TURNING_CELLS));
        double share = gone < distance ? gone / distance : 1;
        unit->at = (fovkit_vertex){unit->at.x + dx * share, unit->at.y + dy * share};
        if (share == 1) g_array_set_size(unit->path, unit->path->len - 1);
        cells -= gone;
    }
}

void walk_advance(walk_party *party, const fovkit_fog *fog, double cells)
{
    for (int32_t i = 0; i < party->count; i++)
        advance(party, fog, &party->walkers[i], cells);
}

fovkit_vertex walk_position(const walk_party *party, int32_t unit)
{
    return party->walkers[unit].at;
}

double walk_heading(const walk_party *party, int32_t unit)
{
    return party->walkers[unit].heading;
}
