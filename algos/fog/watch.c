#include "fog/watch.h"

#include "fog/state.h"

const fovkit_chart *fovkit_fog_chart(const fovkit_fog *fog, int32_t team)
{
    return &fog->teams[team].chart;
}

uint64_t fovkit_fog_revision(const fovkit_fog *fog)
{
    return fog->revision;
}

bool fovkit_fog_has_polygons(const fovkit_fog *fog, int32_t team)
{
    for (uint32_t teams = fog->teams[team].sight; teams; teams &= teams - 1)
        if (fog->teams[fovkit_lowest_bit(teams)].polygons > 0) return true;
    return false;
}

typedef struct gaze_search {
    uint32_t teams;
    fovkit_gaze_visitor *visit;
    void *data;
} gaze_search;

static void show_gaze(void *data, uint32_t, const void *item)
{
    const gaze_search *search = data;
    const fovkit_source *source = item;
    const fovkit_imprint *imprint = &source->imprints[source->side];
    if (!(search->teams >> imprint->team & 1)) return;
    fovkit_view view = {
        .cells = {.rect = imprint->rect, .stride = imprint->stride, .words.data = imprint->words}};
    if (source->drawn) {
        const fovkit_kept_polygon *kept = &source->polygons[source->side];
        view.eye = kept->eye;
        view.vertex_count = kept->vertex_count;
        view.vertices = kept->vertices;
    }
    search->visit(search->data, &(fovkit_gaze){&view, imprint->level, imprint->patch});
}

void fovkit_fog_visit_gazes(const fovkit_fog *fog, int32_t team, fovkit_rect area,
                            fovkit_gaze_visitor *visit, void *data)
{
    gaze_search search = {fog->teams[team].sight, visit, data};
    fovkit_rect around = fovkit_area_clip(fovkit_rect_bordered(area), fog->terrain.map);
    fovkit_roster_visit(&fog->sources, around, show_gaze, &search);
}

uint64_t fovkit_fog_hidden(const fovkit_fog *fog, const fovkit_gaze *gaze, int32_t strip, int32_t y)
{
    return fovkit_terrain_hidden(&fog->terrain, gaze->level, gaze->patch, strip, y);
}
