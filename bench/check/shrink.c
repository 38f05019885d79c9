/* Shrinking is Andreas Zeller's delta debugging: take away large pieces, then smaller ones, and
 * keep each loss after which the artefact remains. */
#include "check/shrink.h"

static check_probe look_for(const shrink_hunt *hunt, check_setting *setting)
{
    check_probe probe = probe_start(hunt->subject, hunt->context, setting);
    probe.thorough = true;
    probe_run(&probe, hunt->test);
    return probe;
}

bool shrink_shows(const shrink_hunt *hunt, check_setting *setting)
{
    g_auto(check_probe) probe = look_for(hunt, setting);
    return probe.hits->len > 0;
}

/* A copy without `gap.width` columns from `gap.x` on, and `gap.height` rows from `gap.y` on. */
static check_setting *without(const check_setting *setting, fovkit_rect gap)
{
    fovkit_point origin = setting->origin;
    if (origin.x >= gap.x) origin.x -= gap.width;
    if (origin.y >= gap.y) origin.y -= gap.height;
    check_setting *rest = setting_new(setting->map->width - gap.width,
                                      setting->map->height - gap.height, origin, setting->radius);
    CHECK_EACH_CELL (cell, setting_bounds(rest)) {
        fovkit_point source = {cell.x + (cell.x >= gap.x ? gap.width : 0),
                               cell.y + (cell.y >= gap.y ? gap.height : 0)};
        *setting_wall(rest, cell) = *setting_wall(setting, source);
    }
    return rest;
}

/* Takes the candidate, which replaces the best if it shows the artefact. */
static bool try_instead(const shrink_hunt *hunt, check_setting **best, check_setting *candidate)
{
    bool shows = shrink_shows(hunt, candidate);
    setting_free(shows ? *best : candidate);
    if (shows) *best = candidate;
    return shows;
}

static bool drop_lines(const shrink_hunt *hunt, check_setting **best, bool rows, int32_t count)
{
    bool dropped = false;
    for (int32_t first = 0; first + count <= (rows ? (*best)->map->height : (*best)->map->width);) {
        int32_t viewer = rows ? (*best)->origin.y : (*best)->origin.x;
        fovkit_rect gap =
            rows ? (fovkit_rect){0, first, 0, count} : (fovkit_rect){first, 0, count, 0};
        if (viewer >= first && viewer < first + count)
            first = viewer + 1;
        else if (try_instead(hunt, best, without(*best, gap)))
            dropped = true;
        else
            first += count;
    }
    return dropped;
}

/* A diagonal of walls stays closed only if it loses a row and a column at once. */
static bool drop_cross(const shrink_hunt *hunt, check_setting **best)
{
    fovkit_rect bounds = setting_bounds(*best);
    CHECK_EACH_CELL (cell, bounds)
        if (cell.x != (*best)->origin.x && cell.y != (*best)->origin.y &&
            try_instead(hunt, best, without(*best, (fovkit_rect){cell.x, cell.y, 1, 1})))
            return true;
    return false;
}

/* The viewer's own row and column can go only if the viewer steps out of them. */
static bool step_inward(const shrink_hunt *hunt, check_setting **best)
{
    fovkit_point from = (*best)->origin;
    fovkit_rect around = check_window((*best)->map, from, 1);
    CHECK_EACH_CELL (cell, around) {
        fovkit_rect gap = {from.x, from.y, cell.x != from.x, cell.y != from.y};
        check_setting moved = {.map = (*best)->map, .origin = cell, .radius = (*best)->radius};
        if (gap.width + gap.height > 0 && setting_is_floor(*best, cell) &&
            try_instead(hunt, best, without(&moved, gap)))
            return true;
    }
    return false;
}

static bool drop_walls(const shrink_hunt *hunt, check_setting **best)
{
    bool dropped = false;
    fovkit_rect bounds = setting_bounds(*best);
    CHECK_EACH_CELL (cell, bounds) {
        if (!*setting_wall(*best, cell)) continue;
        check_setting *candidate = without(*best, (fovkit_rect){});
        *setting_wall(candidate, cell) = 0;
        dropped |= try_instead(hunt, best, candidate);
    }
    return dropped;
}

check_setting *shrink(const shrink_hunt *hunt, const check_setting *setting)
{
    check_setting *best = without(setting, (fovkit_rect){});
    for (bool smaller = true; smaller;) {
        smaller = false;
        for (int32_t count = 16; count > 0; count /= 2) {
            smaller |= drop_lines(hunt, &best, false, count);
            smaller |= drop_lines(hunt, &best, true, count);
        }
        if (!smaller && !hunt->keeps_walls) smaller = drop_walls(hunt, &best);
        if (!smaller) smaller = drop_cross(hunt, &best) || step_inward(hunt, &best);
    }
    return best;
}

static bool is_smaller(const kit_map *a, const kit_map *b)
{
    if (map_cells(a) != map_cells(b)) return map_cells(a) < map_cells(b);
    return map_wall_count(a) < map_wall_count(b);
}

void shrink_among(const shrink_hunt *hunt, const GPtrArray *settings, check_setting **smallest)
{
    constexpr int STARTS =
        8; /* shrinking stops at a local minimum, so it is tried from several maps */
    for (guint i = 0, starts = 0; i < settings->len && starts < STARTS; i++) {
        if (!shrink_shows(hunt, settings->pdata[i])) continue;
        starts++;
        check_setting *found = shrink(hunt, settings->pdata[i]);
        bool better = !*smallest || is_smaller(found->map, (*smallest)->map);
        check_setting *loser = better ? *smallest : found;
        if (better) *smallest = found;
        if (loser) setting_free(loser);
    }
}

json_t *shrink_draw(const shrink_hunt *hunt, check_setting *setting)
{
    static const char symbols[2][2][3] = {{"-.", "%#"}, {"?!", "wW"}}; /* by hit, wall, seen */
    g_auto(check_probe) probe = look_for(hunt, setting);
    g_auto(check_cells) hits = {};
    check_cells_reset(&hits, setting_bounds(setting));
    for (guint i = 0; i < probe.hits->len; i++)
        *check_cell(&hits, g_array_index(probe.hits, fovkit_point, i)) = 1;

    json_t *rows = json_array();
    char *row = g_malloc(hits.window.width);
    CHECK_EACH_CELL (cell, hits.window) {
        row[cell.x] = symbols[check_sees(&hits, cell)][*setting_wall(setting, cell)]
                             [check_sees(&probe.view, cell)];
        if (cell.x == setting->origin.x && cell.y == setting->origin.y) row[cell.x] = '@';
        if (cell.x == hits.window.width - 1)
            json_array_append_new(rows, json_stringn(row, hits.window.width));
    }
    g_free(row);
    return rows;
}
