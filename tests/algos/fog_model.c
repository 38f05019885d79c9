#include "algos/fog_model.h"

#include <stdlib.h>
#include <string.h>

#include "support/scene.h"

static int32_t between(fog_model *model, int32_t low, int32_t high)
{
    return random_between(&model->seed, low, high);
}

static bool one_in(fog_model *model, int32_t odds)
{
    return between(model, 1, odds) == 1;
}

static size_t cell_count(const fog_model *model)
{
    return (size_t)model->width * model->height;
}

static size_t index_of(const fog_model *model, fovkit_point cell)
{
    return (size_t)cell.y * model->width + cell.x;
}

static fovkit_point cell_at(const fog_model *model, size_t index)
{
    return (fovkit_point){(int32_t)(index % model->width), (int32_t)(index / model->width)};
}

static int32_t clamp(int32_t value, int32_t last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

static fovkit_point near(fog_model *model, fovkit_point cell, int32_t reach)
{
    int32_t x = clamp(cell.x + between(model, -reach, reach), model->width - 1);
    return (fovkit_point){x, clamp(cell.y + between(model, -reach, reach), model->height - 1)};
}

static fovkit_point any_cell(fog_model *model)
{
    if (model->crowded && !one_in(model, 4))
        return near(model, (fovkit_point){model->width * 4 / 5, model->height / 2}, 5);
    return cell_at(model, between(model, 0, (int32_t)cell_count(model) - 1));
}

static fovkit_rect any_area(fog_model *model, int32_t longest)
{
    fovkit_rect area;
    area.x = between(model, -longest, model->width);
    area.y = between(model, -longest, model->height);
    area.width = between(model, 0, longest);
    area.height = between(model, 0, longest);
    return area;
}

static int32_t any_team(fog_model *model)
{
    return model->crowded && !one_in(model, 8) ? 0 : between(model, 0, MODEL_TEAMS - 1);
}

static bool contains(fovkit_rect area, fovkit_point cell)
{
    return cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y &&
           cell.y < area.y + area.height;
}

fog_model *model_new(fovkit_context *context, uint64_t seed, int32_t width, int32_t height)
{
    fog_model *model = malloc(sizeof *model);
    assert_non_null(model);
    *model = (fog_model){.context = context, .seed = seed, .width = width, .height = height};
    model->own_context = context_for(FOVKIT_VARIANT_AUTO, 1);
    size_t cells = cell_count(model);
    model->walls = calloc(3 + MODEL_TEAMS, cells);
    assert_non_null(model->walls);
    model->levels = model->walls + cells;
    model->patches = model->levels + cells;
    for (int team = 0; team < MODEL_TEAMS; team++)
        model->states[team] = model->patches + (1 + team) * cells;
    for (size_t i = 0; i < cells; i++)
        model->walls[i] = one_in(model, 12);
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, width, height, &grid));
    assert_ok(fovkit_grid_load(grid, model->walls, width));
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = MODEL_TEAMS;
    assert_ok(fovkit_fog_create(context, grid, &def, &model->fog));
    fovkit_grid_destroy(grid);
    return model;
}

void model_free(fog_model *model)
{
    fovkit_fog_destroy(model->fog);
    fovkit_context_destroy(model->own_context);
    free(model->walls);
    free(model);
}

static fovkit_viewer_def any_viewer(fog_model *model)
{
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = any_team(model);
    def.flying = one_in(model, 6);
    def.view.origin = any_cell(model);
    def.view.radius = between(model, 0, one_in(model, 12) ? 45 : 12);
    if (one_in(model, 100)) def.view.radius = FOVKIT_RADIUS_UNLIMITED;
    /* Enough of one kind to be computed together. */
    if (model->crowded && !one_in(model, 4)) return def;
    def.view.algorithm = between(model, 0, FOVKIT_ALGORITHM_COUNT - 1);
    if (one_in(model, 2)) scene_random_options(&def.view, &model->seed);
    if (scene_promises(def.view.algorithm, FOVKIT_PROMISE_POLYGON))
        def.view.output = between(model, FOVKIT_OUTPUT_CELLS, FOVKIT_OUTPUT_BOTH);
    return def;
}

static fovkit_status add_source(fog_model *model, model_source *source)
{
    model_source added = {
        .kind = MODEL_VIEWER, .def = any_viewer(model), .updates = FOVKIT_FOREVER};
    if (one_in(model, 6)) {
        added.kind = between(model, MODEL_CIRCLE, MODEL_RECT);
        added.area = any_area(model, one_in(model, 8) ? 100 : 12);
        added.def.view.radius = between(model, 0, 10);
        if (!one_in(model, 4)) added.updates = between(model, 1, 4);
    }
    fovkit_fog *fog = model->fog;
    int32_t team = added.def.team;
    fovkit_status status =
        added.kind == MODEL_VIEWER ? fovkit_fog_add_viewer(fog, &added.def, &added.handle)
        : added.kind == MODEL_RECT
            ? fovkit_fog_reveal_rect(fog, team, added.area, added.updates, &added.handle)
            : fovkit_fog_reveal_circle(fog, team, added.def.view.origin, added.def.view.radius,
                                       added.updates, &added.handle);
    if (status == FOVKIT_OK) *source = added;
    return status;
}

static fovkit_status change_source(fog_model *model)
{
    model_source *source = &model->sources[between(model, 0, MODEL_SOURCES - 1)];
    if (source->kind == MODEL_VACANT) {
        assert_int_equal(fovkit_fog_remove_viewer(model->fog, source->handle),
                         FOVKIT_ERROR_STALE_HANDLE);
        return add_source(model, source);
    }
    if (one_in(model, 8)) {
        source->kind = MODEL_VACANT;
        return fovkit_fog_remove_viewer(model->fog, source->handle);
    }
    if (source->kind != MODEL_VIEWER) return FOVKIT_OK;
    fovkit_viewer_def def = source->def;
    fovkit_status status;
    if (one_in(model, 4)) {
        fovkit_viewer_def other = any_viewer(model);
        if (one_in(model, 3)) def = other;
        if (one_in(model, 3)) def.view.radius = other.view.radius;
        if (one_in(model, 3)) def.view.cone.direction = between(model, 0, 359);
        if (one_in(model, 3)) def.team = other.team;
        if (one_in(model, 3)) def.flying = other.flying;
        status = fovkit_fog_set_viewer(model->fog, source->handle, &def);
    } else {
        def.view.origin = one_in(model, 8) ? any_cell(model) : near(model, def.view.origin, 1);
        status = fovkit_fog_move_viewer(model->fog, source->handle, def.view.origin);
    }
    if (status == FOVKIT_OK) source->def = def;
    return status;
}

/* Often at the very edge of some viewer's range, where it is hardest to say who is affected. */
static fovkit_status change_terrain(fog_model *model)
{
    const fovkit_view_def *view = &model->sources[between(model, 0, MODEL_SOURCES - 1)].def.view;
    fovkit_point cell = near(model, view->origin, clamp(view->radius, 50) + 4);
    size_t i = index_of(model, cell);
    int32_t kind = between(model, 0, 2);
    int32_t value = one_in(model, kind ? 3 : 8) ? between(model, 1, kind ? 3 : 1) : 0;
    fovkit_status status = kind == 0   ? fovkit_fog_set_wall(model->fog, cell.x, cell.y, value)
                           : kind == 1 ? fovkit_fog_set_level(model->fog, cell.x, cell.y, value)
                                       : fovkit_fog_set_brush(model->fog, cell.x, cell.y, value);
    uint8_t *plane = kind == 0 ? model->walls : kind == 1 ? model->levels : model->patches;
    if (status == FOVKIT_OK) plane[i] = (uint8_t)value;
    return status;
}

static fovkit_status change_target(fog_model *model)
{
    int32_t slot = between(model, 0, MODEL_TARGETS - 1);
    model_target *target = &model->targets[slot];
    fovkit_rect footprint = any_area(model, one_in(model, 10) ? 70 : 3);
    if (target->used && one_in(model, 4)) {
        target->used = false;
        return fovkit_fog_remove_target(model->fog, target->handle);
    }
    if (target->used) {
        target->footprint = footprint;
        return fovkit_fog_move_target(model->fog, target->handle, footprint);
    }
    for (slot = 0; model->targets[slot].used;)
        slot++;
    fovkit_target handle;
    fovkit_status status = fovkit_fog_add_target(model->fog, footprint, ~(uint64_t)slot, &handle);
    if (status == FOVKIT_OK)
        model->targets[slot] = (model_target){true, handle, footprint, {false}};
    return status;
}

static fovkit_status change_explored(fog_model *model)
{
    int32_t team = any_team(model);
    fovkit_rect area = any_area(model, 80);
    bool explored = one_in(model, 4);
    for (size_t i = 0; i < cell_count(model); i++)
        if (contains(area, cell_at(model, i)) && model->states[team][i] != FOVKIT_FOG_VISIBLE)
            model->states[team][i] = explored ? FOVKIT_FOG_EXPLORED : FOVKIT_FOG_UNEXPLORED;
    return fovkit_fog_set_explored(model->fog, team, area, explored);
}

static fovkit_status change_allies(fog_model *model)
{
    int32_t team = between(model, 0, MODEL_TEAMS - 1);
    model->allies[team] = one_in(model, 2) ? 0 : between(model, 0, (1 << MODEL_TEAMS) - 1);
    return fovkit_fog_set_allies(model->fog, team, model->allies[team]);
}

uint8_t *save_of(const fovkit_fog *fog, size_t *size)
{
    assert_ok(fovkit_fog_save(fog, nullptr, 0, size));
    uint8_t *save = malloc(*size);
    assert_ok(fovkit_fog_save(fog, save, *size, size));
    return save;
}

static fovkit_status save_and_load(fog_model *model)
{
    size_t size;
    uint8_t *save = save_of(model->fog, &size);
    uint64_t hash = fovkit_fog_hash(model->fog);
    fovkit_status status = fovkit_fog_load(model->fog, save, size);
    free(save);
    assert_int_equal(fovkit_fog_hash(model->fog), hash);
    return status;
}

fovkit_status model_change(fog_model *model)
{
    int32_t choice = between(model, 0, 999);
    if (choice < 2) return save_and_load(model);
    if (choice < 8) return change_allies(model);
    if (choice < 20) return change_explored(model);
    if (choice < 120) return change_target(model);
    return choice < 550 ? change_terrain(model) : change_source(model);
}

/* What one recomputation works with. */
typedef struct model_tools {
    fovkit_context *context;
    fovkit_grid *grids[FOVKIT_MAX_LEVEL + 1];
    fovkit_view *view;
    uint8_t *teams; /* for each cell, a bit for each team whose own sources see it */
} model_tools;

static const fovkit_grid *grid_for(const fog_model *model, model_tools *tools, int32_t level)
{
    if (tools->grids[level]) return tools->grids[level];
    uint8_t *blocks = malloc(cell_count(model));
    assert_non_null(blocks);
    for (size_t i = 0; i < cell_count(model); i++)
        blocks[i] = model->walls[i] || model->levels[i] > level;
    assert_ok(
        fovkit_grid_create(tools->context, model->width, model->height, &tools->grids[level]));
    assert_ok(fovkit_grid_load(tools->grids[level], blocks, model->width));
    free(blocks);
    return tools->grids[level];
}

/* The origin; or if that is a wall, the last floor whose square holds the viewer. */
static size_t ground_under(const fog_model *model, const fovkit_view_def *view)
{
    size_t origin = index_of(model, view->origin), ground = origin;
    for (int32_t i = 0; i < 9 && model->walls[origin]; i++) {
        int32_t dx = i % 3 - 1, dy = i / 3 - 1;
        fovkit_point cell = {view->origin.x + dx, view->origin.y + dy};
        if (abs(256 * dx - view->offset.x) <= 128 && abs(256 * dy - view->offset.y) <= 128 &&
            !fovkit_grid_is_wall(fovkit_fog_grid(model->fog), cell.x, cell.y))
            ground = index_of(model, cell);
    }
    return ground;
}

static void look(const fog_model *model, model_tools *tools, fovkit_viewer_def def)
{
    size_t own = ground_under(model, &def.view);
    int32_t level = def.flying ? FOVKIT_MAX_LEVEL : model->levels[own];
    def.view.output = FOVKIT_OUTPUT_CELLS;
    assert_ok(
        fovkit_view_compute(tools->context, grid_for(model, tools, level), &def.view, tools->view));
    for (fovkit_span span = {}; fovkit_view_next_span(tools->view, &span);)
        for (int32_t x = span.x; x < span.x + span.length; x++) {
            size_t i = index_of(model, (fovkit_point){x, span.y});
            bool in_other_brush = model->patches[i] && model->patches[i] != model->patches[own];
            if (model->levels[i] <= level && !in_other_brush)
                tools->teams[i] |= (uint8_t)(1 << def.team);
        }
}

static void reveal(const fog_model *model, model_tools *tools, const model_source *source)
{
    fovkit_point centre = source->def.view.origin;
    int32_t radius = source->def.view.radius;
    fovkit_rect box = {centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1};
    if (source->kind == MODEL_RECT) box = source->area;
    for (int32_t y = clamp(box.y, model->height); y < clamp(box.y + box.height, model->height); y++)
        for (int32_t x = clamp(box.x, model->width); x < clamp(box.x + box.width, model->width);
             x++) {
            int32_t dx = x - centre.x, dy = y - centre.y;
            if (source->kind == MODEL_RECT || dx * dx + dy * dy <= radius * radius)
                tools->teams[index_of(model, (fovkit_point){x, y})] |=
                    (uint8_t)(1 << source->def.team);
        }
}

static void recompute_states(fog_model *model)
{
    size_t cells = cell_count(model);
    model_tools tools = {model->own_context, .teams = calloc(cells, 1)};
    assert_non_null(tools.teams);
    assert_ok(fovkit_view_create(tools.context, &tools.view));
    for (model_source *source = model->sources; source < model->sources + MODEL_SOURCES; source++) {
        if (source->updates == 0) source->kind = MODEL_VACANT;
        if (source->updates != FOVKIT_FOREVER) source->updates--;
        if (source->kind == MODEL_VIEWER) look(model, &tools, source->def);
        if (source->kind >= MODEL_CIRCLE) reveal(model, &tools, source);
    }
    for (int team = 0; team < MODEL_TEAMS; team++) {
        uint8_t *states = model->states[team], sight = (uint8_t)(model->allies[team] | 1 << team);
        for (size_t i = 0; i < cells; i++)
            states[i] = tools.teams[i] & sight ? FOVKIT_FOG_VISIBLE : states[i] > 0;
    }
    for (int level = 0; level <= FOVKIT_MAX_LEVEL; level++)
        fovkit_grid_destroy(tools.grids[level]);
    fovkit_view_destroy(tools.view);
    free(tools.teams);
}

static fovkit_fog_state highest_state(const fog_model *model, int32_t team, fovkit_rect area)
{
    uint8_t highest = FOVKIT_FOG_UNEXPLORED;
    for (int32_t y = clamp(area.y, model->height); y < clamp(area.y + area.height, model->height);
         y++)
        for (int32_t x = clamp(area.x, model->width); x < clamp(area.x + area.width, model->width);
             x++) {
            uint8_t state = model->states[team][index_of(model, (fovkit_point){x, y})];
            if (state > highest) highest = state;
        }
    return highest;
}

static void compare_events(fog_model *model, const fovkit_fog_report *report)
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < MODEL_TARGETS; slot++) {
        model_target *target = &model->targets[slot];
        for (int32_t team = 0; target->used && team < MODEL_TEAMS; team++) {
            fovkit_fog_state state = highest_state(model, team, target->footprint);
            assert_int_equal(fovkit_fog_within(model->fog, team, target->footprint), state);
            if (target->seen[team] == (state == FOVKIT_FOG_VISIBLE)) continue;
            target->seen[team] = !target->seen[team];
            assert_true(count < report->event_count);
            const fovkit_fog_event *event = &report->events[count++];
            assert_memory_equal(&event->target, &target->handle, sizeof event->target);
            assert_int_equal(event->user, ~(uint64_t)slot);
            assert_int_equal(event->team, team);
            assert_int_equal(event->appeared, target->seen[team]);
        }
    }
    assert_int_equal(count, report->event_count);
}

void model_compare(const fog_model *model)
{
    uint8_t *states = malloc(cell_count(model));
    fovkit_image image = {states, model->width, model->height, model->width, FOVKIT_FORMAT_GRAY};
    for (int team = 0; team < MODEL_TEAMS; team++) {
        assert_ok(fovkit_fog_copy(model->fog, team, (fovkit_point){0, 0}, &image));
        if (memcmp(states, model->states[team], cell_count(model)) == 0) continue;
        size_t i = 0;
        while (states[i] == model->states[team][i])
            i++;
        fail_msg("team %d has state %d at %d,%d, and the model %d", team, states[i],
                 cell_at(model, i).x, cell_at(model, i).y, model->states[team][i]);
    }
    free(states);
}

fovkit_status model_update(fog_model *model)
{
    fovkit_fog_report report;
    fovkit_status status = fovkit_fog_update(model->context, model->fog, &report);
    if (status == FOVKIT_OK) {
        recompute_states(model);
        compare_events(model, &report);
    }
    model_compare(model);
    return status;
}
