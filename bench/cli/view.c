/* fovkit view: what one viewer sees. */
#include "cli/view.h"

#include "base/cleanup.h"
#include "cli/commands.h"

static void answer_clear(view_answer *answer)
{
    map_free(answer->map);
    fovkit_view_destroy(answer->view);
    fovkit_view_destroy(answer->entered);
    fovkit_view_destroy(answer->left);
    fovkit_context_destroy(answer->context);
    g_free(answer->target_seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(view_answer, answer_clear)

/* A position on the map's far edge belongs to the last cell. */
static void step_onto_map(int32_t *cell, int32_t *offset, int32_t side)
{
    if (*cell != side || *offset != -FOVKIT_SUBCELLS / 2) return;
    *cell = side - 1;
    *offset = FOVKIT_SUBCELLS / 2;
}

static bool place_viewer(const kit_map *map, fovkit_view_def *def, GError **error)
{
    fovkit_point *cell = &def->origin;
    step_onto_map(&cell->x, &def->offset.x, map->width);
    step_onto_map(&cell->y, &def->offset.y, map->height);
    return (cell->x >= 0 && cell->x < map->width && cell->y >= 0 && cell->y < map->height) ||
           kit_bad_input(error, "the viewer at %d,%d is off the map, whose cells are 0,0 to %d,%d",
                         cell->x, cell->y, map->width - 1, map->height - 1);
}

/* With --by-level, the ground above the viewer's is wall too. */
static fovkit_grid *make_grid(const view_request *request, const view_answer *answer,
                              fovkit_point viewer, GError **error)
{
    const kit_map *map = answer->map;
    if (!request->by_level) return map_grid(map, answer->context, error);
    if (!map->levels) {
        kit_bad_input(error,
                      "--by-level needs a map with heights; an image gets them from --levels");
        return nullptr;
    }
    g_autoptr(kit_map) raised = map_new(map->width, map->height, error);
    if (!raised) return nullptr;
    const uint8_t level = map->levels[(size_t)viewer.y * map->width + viewer.x];
    for (size_t i = 0; i < map_cells(map); i++)
        raised->walls[i] = map->walls[i] | (map->levels[i] > level);
    return map_grid(raised, answer->context, error);
}

static bool compute(const view_answer *answer, const fovkit_grid *grid, const fovkit_view_def *def,
                    fovkit_view **view, GError **error)
{
    return kit_ok(fovkit_view_create(answer->context, view), error) &&
           kit_ok(fovkit_view_compute(answer->context, grid, def, *view), error);
}

static bool find_changes(view_request *request, view_answer *answer, GError **error)
{
    if (!place_viewer(answer->map, &request->earlier, error)) return false;
    g_autoptr(fovkit_grid) grid = make_grid(request, answer, request->earlier.origin, error);
    g_autoptr(fovkit_view) before = nullptr;
    return grid && compute(answer, grid, &request->earlier, &before, error) &&
           kit_ok(fovkit_view_create(answer->context, &answer->entered), error) &&
           kit_ok(fovkit_view_create(answer->context, &answer->left), error) &&
           kit_ok(fovkit_query_changes(before, answer->view, answer->entered, answer->left), error);
}

static fovkit_rect shown_area(const view_request *request, const kit_map *map)
{
    const fovkit_point at = request->def.origin;
    const int32_t reach =
        request->crop ? MIN(request->def.radius, FOVKIT_MAX_SIDE) : FOVKIT_MAX_SIDE;
    const int32_t left = MAX(at.x - reach, 0), top = MAX(at.y - reach, 0);
    return (fovkit_rect){left, top, MIN(at.x + reach + 1, map->width) - left,
                         MIN(at.y + reach + 1, map->height) - top};
}

static bool find_answer(view_request *request, view_answer *answer, GError **error)
{
    fovkit_view_def *def = &request->def;
    if (!request->has_position) def->origin = map_default_viewer(answer->map);
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = request->variant;
    if (!place_viewer(answer->map, def, error) ||
        !kit_ok(fovkit_context_create(&settings, &answer->context), error))
        return false;
    g_autoptr(fovkit_grid) grid = make_grid(request, answer, def->origin, error);
    if (!grid || !compute(answer, grid, def, &answer->view, error)) return false;
    answer->area = shown_area(request, answer->map);

    const GArray *targets = request->targets;
    answer->target_seen = g_new0(bool, targets->len);
    if (targets->len &&
        !kit_ok(fovkit_query_targets(answer->context, grid, def, (void *)targets->data,
                                     targets->len, answer->target_seen),
                error))
        return false;
    return !request->has_earlier || find_changes(request, answer, error);
}

static void mark_cells(GArray *marks, const fovkit_view *view, bool good)
{
    for (fovkit_span span = {}; view && fovkit_view_next_span(view, &span);)
        for (draw_mark mark = {{span.x, span.y}, good}; mark.cell.x < span.x + span.length;
             mark.cell.x++)
            g_array_append_val(marks, mark);
}

static bool draw(const view_request *request, const view_answer *answer, GError **error)
{
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(draw_mark));
    mark_cells(marks, answer->entered, true);
    mark_cells(marks, answer->left, false);
    for (unsigned i = 0; i < request->targets->len; i++) {
        draw_mark mark = {g_array_index(request->targets, fovkit_point, i), answer->target_seen[i]};
        g_array_append_val(marks, mark);
    }
    draw_def picture = request->picture;
    picture.map = answer->map;
    picture.view = answer->view;
    picture.viewer = &request->def;
    picture.area = answer->area;
    picture.marks = (void *)marks->data;
    picture.mark_count = marks->len;
    return draw_file(answer->context, &picture, request->out, error);
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    g_auto(view_request) request = {};
    if (!view_parse(options, argv, &request, error)) return false;
    g_auto(view_answer) answer = {.map = map_load(**argv, &request.reading, error)};
    if (!answer.map || !find_answer(&request, &answer, error)) return false;
    if (request.out && !draw(&request, &answer, error)) return false;
    return (request.format == VIEW_JSON ? view_print_json : view_print_text)(&request, &answer,
                                                                             error);
}

const cli_command view_command = {
    .name = "view",
    .operands = "MAP",
    .summary = "Show what one viewer sees, as text, JSON or a picture",
    .examples = "  fovkit view data/keep.txt --radius 12\n"
                "  fovkit view caves-64 --at 30,30 --cone 45,90 --style fog --out cone.png\n"
                "  fovkit view data/keep.txt --at 20.25,12.5 --algo mesh --format json\n\n"
                "Without --at, the viewer is the map's @, or else the floor nearest its middle.\n",
    .run = run,
};
