/* Sources of sight: viewers and reveals. */
#include <fovkit/polygon.h>

#include <string.h>

#include "fog/state.h"

fovkit_viewer_def fovkit_viewer_def_default()
{
    return (fovkit_viewer_def){.view = fovkit_view_def_default()};
}

fovkit_status fovkit_source_check(const fovkit_fog *fog, fovkit_source_def *def)
{
    if (!fovkit_fog_has_team(fog, def->viewer.team)) return FOVKIT_ERROR_TEAM;
    if (def->updates < 0 || !fovkit_area_is_valid(def->area)) return FOVKIT_ERROR_SETTING;
    def->area = fovkit_area_clip(def->area, fog->terrain.map);
    fovkit_status status = fovkit_view_def_check(fog->terrain.walls, &def->viewer.view);
    def->viewer.view.output |= FOVKIT_OUTPUT_CELLS;
    /* A save lacks these, so a fog that kept them would differ from one that loaded it. */
    if (def->viewer.view.algorithm != FOVKIT_ALGORITHM_RAYCAST)
        def->viewer.view.raycast = fovkit_view_def_default().raycast;
    return status;
}

/* The words across and the rows that an imprint could have, anywhere on the map. */
static fovkit_point room_for(const fovkit_fog *fog, const fovkit_source_def *def)
{
    int32_t side = 2 * fovkit_reach_of(&def->viewer.view) + 1;
    fovkit_rect size =
        def->kind == FOVKIT_SOURCE_RECT
            ? def->area
            : fovkit_rect_intersect((fovkit_rect){0, 0, side, side}, fog->terrain.map);
    return (fovkit_point){fovkit_max(fovkit_strip_count(size.width), 1), size.height};
}

/* Each imprint has its own margins, since an algorithm may leave anything in the lower one. */
static size_t imprint_words(fovkit_point room)
{
    return (size_t)room.x * (room.y + 2 * FOVKIT_IMPRINT_MARGIN);
}

static size_t storage_bytes(fovkit_point room)
{
    return 2 * (sizeof(fovkit_imprint) + imprint_words(room) * sizeof(uint64_t));
}

size_t fovkit_source_bytes(const fovkit_fog *fog, const fovkit_source_def *def)
{
    const fovkit_view_def *view = &def->viewer.view;
    fovkit_point room = room_for(fog, def);
    size_t vertices = 0;
    if (view->algorithm == FOVKIT_ALGORITHM_RAYCAST)
        vertices = (size_t)view->raycast.rays * 3;
    else if (view->output & FOVKIT_OUTPUT_POLYGON)
        vertices = (size_t)(room.x * 64 + room.y) * 4;
    return storage_bytes(room) + 2 * vertices * sizeof(fovkit_vertex);
}

/* Moves the imprints to larger storage, keeping the one that is counted. */
static bool enlarge(const fovkit_allocator *allocator, fovkit_source *source, fovkit_point room)
{
    fovkit_imprint *imprints = fovkit_allocate(allocator, storage_bytes(room));
    if (!imprints) return false;
    if (source->imprints) imprints[source->side] = source->imprints[source->side];
    imprints[0].words = (uint64_t *)(imprints + 2) + (size_t)room.x * FOVKIT_IMPRINT_MARGIN;
    imprints[1].words = imprints[0].words + imprint_words(room);
    const fovkit_imprint *counted = &imprints[source->side];
    if (source->imprints)
        memcpy(counted->words, source->imprints[source->side].words,
               (size_t)counted->stride * counted->rect.height * sizeof(uint64_t));
    fovkit_release(allocator, source->imprints);
    source->imprints = imprints;
    source->room = room;
    return true;
}

/* Gives a source the memory that `def` needs. */
static bool equip(fovkit_fog *fog, fovkit_source *source, const fovkit_source_def *def)
{
    if (def->viewer.view.output & FOVKIT_OUTPUT_POLYGON && !source->polygons) {
        source->polygons = fovkit_allocate(&fog->allocator, 2 * sizeof *source->polygons);
        if (!source->polygons) return false;
    }
    fovkit_point room = room_for(fog, def);
    if (room.x <= source->room.x && room.y <= source->room.y) return true;
    room = (fovkit_point){fovkit_max(room.x, source->room.x), fovkit_max(room.y, source->room.y)};
    return enlarge(&fog->allocator, source, room);
}

void fovkit_source_release(const fovkit_allocator *allocator, fovkit_source *source)
{
    for (int side = 0; source->polygons && side < 2; side++)
        fovkit_buffer_release(allocator, &source->polygons[side].vertices);
    fovkit_release(allocator, source->polygons);
    fovkit_release(allocator, source->imprints);
}

fovkit_status fovkit_source_add(fovkit_fog *fog, const fovkit_source_def *def,
                                const uint32_t *generation, fovkit_viewer *handle)
{
    /* The slot is taken last, since giving it back would change its generation. */
    fovkit_source made = {.def = *def};
    uint32_t slot = FOVKIT_NO_SLOT;
    if (equip(fog, &made, def) &&
        fovkit_marks_reserve(&fog->allocator, &fog->timed, fog->sources.slots + 1))
        slot = generation ? fovkit_roster_append(&fog->allocator, &fog->sources, *generation)
                          : fovkit_roster_add(&fog->allocator, &fog->sources);
    if (slot == FOVKIT_NO_SLOT) {
        fovkit_source_release(&fog->allocator, &made);
        return FOVKIT_ERROR_MEMORY;
    }
    fovkit_source *source = fovkit_fog_source(fog, slot);
    made.entry = source->entry;
    *source = made;
    if (def->updates != FOVKIT_FOREVER) fovkit_marks_add(&fog->timed, slot);
    if (handle) *handle = (fovkit_viewer){slot, source->entry.generation};
    return FOVKIT_OK;
}

void fovkit_source_set_drawn(fovkit_fog *fog, fovkit_source *source, bool drawn)
{
    int32_t team = source->imprints[source->side].team;
    if (source->drawn == drawn) return;
    source->drawn = drawn;
    fog->teams[team].polygons += drawn ? 1 : -1;
    /* A polygon may cover cells that its viewer does not see. */
    fovkit_fog_touch(fog, team, source->entry.place);
}

void fovkit_source_remove(fovkit_fog *fog, uint32_t slot)
{
    fovkit_source *source = fovkit_fog_source(fog, slot);
    fovkit_fog_uncount(fog, &source->imprints[source->side]);
    fovkit_source_set_drawn(fog, source, false);
    fovkit_source_release(&fog->allocator, source);
    fovkit_marks_remove(&fog->timed, slot);
    fovkit_roster_remove(&fog->sources, slot);
}

static fovkit_status add_checked(fovkit_fog *fog, fovkit_source_def *def, fovkit_viewer *handle)
{
    if (handle) *handle = (fovkit_viewer){};
    if (!fog) return FOVKIT_ERROR_NULL;
    if (def->updates < 1) return FOVKIT_ERROR_SETTING;
    fovkit_status status = fovkit_source_check(fog, def);
    return status == FOVKIT_OK ? fovkit_source_add(fog, def, nullptr, handle) : status;
}

fovkit_status fovkit_fog_add_viewer(fovkit_fog *fog, const fovkit_viewer_def *def,
                                    fovkit_viewer *viewer)
{
    if (!def || !viewer) return FOVKIT_ERROR_NULL;
    fovkit_source_def added = {.viewer = *def, .updates = FOVKIT_FOREVER};
    return add_checked(fog, &added, viewer);
}

fovkit_source_def fovkit_reveal_def(fovkit_source_kind kind, int32_t team, int32_t updates)
{
    fovkit_source_def def = {
        .viewer = fovkit_viewer_def_default(), .kind = kind, .updates = updates};
    def.viewer.team = team;
    def.viewer.view.algorithm = FOVKIT_ALGORITHM_DISC;
    def.viewer.view.radius = 0;
    return def;
}

fovkit_status fovkit_fog_reveal_rect(fovkit_fog *fog, int32_t team, fovkit_rect area,
                                     int32_t updates, fovkit_viewer *reveal)
{
    fovkit_source_def added = fovkit_reveal_def(FOVKIT_SOURCE_RECT, team, updates);
    added.area = area;
    return add_checked(fog, &added, reveal);
}

fovkit_status fovkit_fog_reveal_circle(fovkit_fog *fog, int32_t team, fovkit_point centre,
                                       int32_t radius, int32_t updates, fovkit_viewer *reveal)
{
    fovkit_source_def added = fovkit_reveal_def(FOVKIT_SOURCE_CIRCLE, team, updates);
    added.viewer.view.origin = centre;
    added.viewer.view.radius = radius;
    return add_checked(fog, &added, reveal);
}

/* nullptr for a stale handle, and for a reveal's. */
static fovkit_source *find_viewer(const fovkit_fog *fog, fovkit_viewer viewer)
{
    fovkit_source *source = fovkit_roster_find(&fog->sources, viewer.slot, viewer.generation);
    return source && source->def.kind == FOVKIT_SOURCE_VIEWER ? source : nullptr;
}

fovkit_status fovkit_fog_get_viewer(const fovkit_fog *fog, fovkit_viewer viewer,
                                    fovkit_viewer_def *def)
{
    if (!fog || !def) return FOVKIT_ERROR_NULL;
    const fovkit_source *source = find_viewer(fog, viewer);
    if (!source) return FOVKIT_ERROR_STALE_HANDLE;
    *def = source->def.viewer;
    return FOVKIT_OK;
}

/* Whether they agree in all that decides how much memory a view needs. */
static bool same_settings(const fovkit_view_def *a, const fovkit_view_def *b)
{
    return a->radius == b->radius && a->algorithm == b->algorithm && a->range == b->range &&
           a->walls == b->walls && a->output == b->output && a->sealed == b->sealed &&
           a->cone.angle == b->cone.angle &&
           (a->algorithm != FOVKIT_ALGORITHM_RAYCAST ||
            (a->raycast.rays == b->raycast.rays && a->raycast.bisections == b->raycast.bisections &&
             a->raycast.threshold == b->raycast.threshold &&
             a->raycast.wall_depth == b->raycast.wall_depth));
}

static bool same_stance(const fovkit_viewer_def *a, const fovkit_viewer_def *b)
{
    return fovkit_point_equal(a->view.origin, b->view.origin) &&
           fovkit_point_equal(a->view.offset, b->view.offset) &&
           a->view.cone.direction == b->view.cone.direction && a->team == b->team &&
           a->flying == b->flying;
}

fovkit_status fovkit_fog_set_viewer(fovkit_fog *fog, fovkit_viewer viewer,
                                    const fovkit_viewer_def *def)
{
    if (!fog || !def) return FOVKIT_ERROR_NULL;
    fovkit_source *source = find_viewer(fog, viewer);
    if (!source) return FOVKIT_ERROR_STALE_HANDLE;
    fovkit_source_def changed = {.viewer = *def, .updates = FOVKIT_FOREVER};
    fovkit_status status = fovkit_source_check(fog, &changed);
    if (status != FOVKIT_OK) return status;
    bool settled = same_settings(&source->def.viewer.view, &changed.viewer.view);
    if (!settled && !equip(fog, source, &changed)) return FOVKIT_ERROR_MEMORY;
    if (!settled || !same_stance(&source->def.viewer, def))
        fovkit_marks_add(&fog->sources.pending, viewer.slot);
    source->reserved &= settled;
    source->def = changed;
    return FOVKIT_OK;
}

fovkit_status fovkit_fog_move_viewer(fovkit_fog *fog, fovkit_viewer viewer, fovkit_point cell)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    fovkit_source *source = find_viewer(fog, viewer);
    if (!source) return FOVKIT_ERROR_STALE_HANDLE;
    if (!fovkit_rect_contains(fog->terrain.map, cell.x, cell.y)) return FOVKIT_ERROR_OFF_MAP;
    fovkit_point *origin = &source->def.viewer.view.origin;
    if ((origin->x ^ cell.x) | (origin->y ^ cell.y))
        fovkit_marks_add(&fog->sources.pending, viewer.slot);
    *origin = cell;
    return FOVKIT_OK;
}

fovkit_status fovkit_fog_remove_viewer(fovkit_fog *fog, fovkit_viewer viewer)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_roster_find(&fog->sources, viewer.slot, viewer.generation))
        return FOVKIT_ERROR_STALE_HANDLE;
    fovkit_source_remove(fog, viewer.slot);
    return FOVKIT_OK;
}
