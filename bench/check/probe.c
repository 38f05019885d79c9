#include "check/probe.h"

check_probe probe_start(const check_subject *subject, fovkit_context *context,
                        check_setting *setting)
{
    check_probe probe = {.setting = setting,
                         .seer = check_seer_new(subject, context, setting->map),
                         .hits = g_array_new(false, false, sizeof(fovkit_point))};
    check_seer_look(probe.seer, setting->origin, setting->radius, &probe.view);
    return probe;
}

void probe_clear(check_probe *probe)
{
    check_cells_clear(&probe->view);
    check_seer_free(probe->seer);
    g_array_unref(probe->hits);
}

size_t probe_run(check_probe *probe, probe_test *test)
{
    probe->chances = 0;
    g_array_set_size(probe->hits, 0);
    test(probe);
    return probe->hits->len;
}

static inline void chance(check_probe *probe, fovkit_point cell, bool hit)
{
    probe->chances++;
    if (hit) g_array_append_val(probe->hits, cell);
}

static bool in_range(const check_setting *setting, fovkit_point cell)
{
    return check_in_range(setting->origin, setting->radius, cell);
}

/* Against exact geometry, which is `mesh`. */

static void look_exactly(const check_probe *probe, fovkit_point origin, check_cells *cells)
{
    check_subject mesh = check_subject_ours(FOVKIT_ALGORITHM_MESH);
    g_autoptr(check_seer) seer = check_seer_new(&mesh, probe->seer->context, probe->setting->map);
    check_seer_look(seer, origin, probe->setting->radius, cells);
}

static const check_cells *exact_view(const check_probe *probe)
{
    check_setting *setting = probe->setting;
    if (!setting->exact.seen) look_exactly(probe, setting->origin, &setting->exact);
    return &setting->exact;
}

static void compare_exactly(check_probe *probe, bool count_shown, bool count_hidden)
{
    const check_cells *exact = exact_view(probe);
    CHECK_EACH_CELL (cell, exact->window) {
        bool seen = *check_cell(&probe->view, cell), right = *check_cell(exact, cell);
        if (seen || right)
            chance(probe, cell, seen != right && (seen ? count_shown : count_hidden));
    }
}

void probe_error(check_probe *probe)
{
    compare_exactly(probe, true, true);
}

void probe_wrongly_shown(check_probe *probe)
{
    compare_exactly(probe, true, false);
}

void probe_wrongly_hidden(check_probe *probe)
{
    compare_exactly(probe, false, true);
}

void probe_pillar_shadow(check_probe *probe)
{
    const check_cells *exact = exact_view(probe);
    CHECK_EACH_CELL (cell, exact->window) {
        bool seen = check_sees(&probe->view, cell), right = check_sees(exact, cell);
        if (in_range(probe->setting, cell) && !(seen && right)) chance(probe, cell, seen != right);
    }
}

void probe_corner_peek(check_probe *probe)
{
    const check_cells *exact = exact_view(probe);
    CHECK_EACH_CELL (cell, exact->window)
        if (in_range(probe->setting, cell) && setting_is_floor(probe->setting, cell) &&
            !check_sees(exact, cell))
            chance(probe, cell, check_sees(&probe->view, cell));
}

void probe_flicker(check_probe *probe)
{
    const check_setting *setting = probe->setting;
    fovkit_point step = {setting->origin.x + 1, setting->origin.y};
    if (!setting_is_floor(setting, step)) return;
    g_auto(check_cells) after = {};
    g_auto(check_cells) exact_after = {};
    check_seer_look(probe->seer, step, setting->radius, &after);
    look_exactly(probe, step, &exact_after);
    const check_cells *exact = exact_view(probe);
    CHECK_EACH_CELL (cell, exact->window) {
        bool was = check_sees(&probe->view, cell), is = check_sees(&after, cell);
        if ((was || is) && in_range(setting, cell) && check_in_range(step, setting->radius, cell))
            chance(probe, cell,
                   was != is && check_sees(exact, cell) == check_sees(&exact_after, cell));
    }
}

/* Against the algorithm's own other views. */

void probe_one_way(check_probe *probe)
{
    constexpr int SAMPLED = 23; /* a prime, so that the sample does not fall into columns */
    const check_setting *setting = probe->setting;
    g_auto(check_cells) back = {};
    size_t pairs = 0;
    CHECK_EACH_CELL (cell, probe->view.window) {
        if (!check_sees(&probe->view, cell) || *setting_wall(setting, cell) ||
            (cell.x == setting->origin.x && cell.y == setting->origin.y) ||
            (!probe->thorough && ++pairs % SAMPLED != SAMPLED / 2))
            continue;
        check_seer_look(probe->seer, cell, setting->radius, &back);
        chance(probe, cell, !check_sees(&back, setting->origin));
    }
}

typedef enum mirror {
    ACROSS,
    DOWN,
    DIAGONAL,
    MIRRORS
} mirror;

static fovkit_point reflect(const kit_map *map, mirror axis, fovkit_point cell)
{
    if (axis == ACROSS) return (fovkit_point){map->width - 1 - cell.x, cell.y};
    if (axis == DOWN) return (fovkit_point){cell.x, map->height - 1 - cell.y};
    return (fovkit_point){cell.y, cell.x};
}

void probe_mirror(check_probe *probe)
{
    const check_setting *setting = probe->setting;
    const kit_map *map = setting->map;
    for (mirror axis = 0; axis < MIRRORS; axis++) {
        g_autoptr(check_setting) image =
            setting_new(axis == DIAGONAL ? map->height : map->width,
                        axis == DIAGONAL ? map->width : map->height,
                        reflect(map, axis, setting->origin), setting->radius);
        CHECK_EACH_CELL (cell, setting_bounds(setting))
            *setting_wall(image, reflect(map, axis, cell)) = *setting_wall(setting, cell);
        g_auto(check_probe) other = probe_start(&probe->seer->subject, probe->seer->context, image);
        CHECK_EACH_CELL (cell, probe->view.window) {
            bool seen = *check_cell(&probe->view, cell);
            bool mirrored = *check_cell(&other.view, reflect(map, axis, cell));
            if (seen || mirrored) chance(probe, cell, seen != mirrored);
        }
    }
}

void probe_radius(check_probe *probe)
{
    const check_setting *setting = probe->setting;
    g_auto(check_cells) shorter = {};
    for (int32_t radius = 1; radius < setting->radius; radius += 3) {
        check_seer_look(probe->seer, setting->origin, radius, &shorter);
        CHECK_EACH_CELL (cell, shorter.window)
            if (check_in_range(setting->origin, radius, cell))
                chance(probe, cell, check_sees(&shorter, cell) != check_sees(&probe->view, cell));
    }
}

/* Against what the shape of the map makes plain. */

static bool is_all_floor(const check_setting *setting, fovkit_point a, fovkit_point b)
{
    fovkit_rect between = {MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x) + 1, ABS(a.y - b.y) + 1};
    CHECK_EACH_CELL (cell, between)
        if (*setting_wall(setting, cell)) return false;
    return true;
}

/* A wall belongs to the viewer's room if a rectangle of floor reaches from the viewer to its face.
 */
void probe_wall_gaps(check_probe *probe)
{
    const check_setting *setting = probe->setting;
    fovkit_point viewer = setting->origin;
    CHECK_EACH_CELL (cell, probe->view.window) {
        if (!*setting_wall(setting, cell) || !in_range(setting, cell)) continue;
        fovkit_point beside = {cell.x + CLAMP(viewer.x - cell.x, -1, 1), cell.y};
        fovkit_point above = {cell.x, cell.y + CLAMP(viewer.y - cell.y, -1, 1)};
        if (is_all_floor(setting, beside, viewer) || is_all_floor(setting, above, viewer))
            chance(probe, cell, !check_sees(&probe->view, cell));
    }
}

typedef bool passable(const check_probe *probe, fovkit_point cell);

static bool is_floor(const check_probe *probe, fovkit_point cell)
{
    return setting_is_floor(probe->setting, cell);
}

static bool is_seen(const check_probe *probe, fovkit_point cell)
{
    return check_sees(&probe->view, cell);
}

/* The cells that can be walked to from the viewer, with the first 4 steps or with all 8. */
static check_cells flood(const check_probe *probe, passable *passes, size_t step_count)
{
    static const fovkit_point steps[] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                         {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    check_cells reached = {};
    check_cells_reset(&reached, setting_bounds(probe->setting));
    g_autofree fovkit_point *pending = g_new(fovkit_point, check_area(reached.window));
    pending[0] = probe->setting->origin;
    *check_cell(&reached, pending[0]) = 1;
    for (size_t count = 1; count > 0;) {
        fovkit_point from = pending[--count];
        for (size_t i = 0; i < step_count; i++) {
            fovkit_point next = {from.x + steps[i].x, from.y + steps[i].y};
            if (!passes(probe, next) || *check_cell(&reached, next)) continue;
            *check_cell(&reached, next) = 1;
            pending[count++] = next;
        }
    }
    return reached;
}

static void find_leaks(check_probe *probe, size_t step_count)
{
    g_auto(check_cells) reached = flood(probe, is_floor, step_count);
    CHECK_EACH_CELL (cell, probe->view.window)
        if (is_floor(probe, cell) && in_range(probe->setting, cell) && !check_sees(&reached, cell))
            chance(probe, cell, is_seen(probe, cell));
}

void probe_leaks(check_probe *probe)
{
    find_leaks(probe, 8);
}

void probe_diagonal_leaks(check_probe *probe)
{
    find_leaks(probe, 4);
}

void probe_cut_off(check_probe *probe)
{
    g_auto(check_cells) reached = flood(probe, is_seen, 8);
    CHECK_EACH_CELL (cell, probe->view.window)
        if (is_seen(probe, cell)) chance(probe, cell, !check_sees(&reached, cell));
}
