/* What a renderer reads of a fog. Nothing here changes the fog, so any number may watch one. */
#ifndef FOVKIT_FOG_WATCH_H
#define FOVKIT_FOG_WATCH_H

#include <fovkit/fog.h>

#include "fov/view.h"

/* Cells are kept in upright strips, one 64-bit word wide, and each strip is cut into blocks of one
 * cache line. */
constexpr int FOVKIT_STRIP_WIDTH = 64;
constexpr int FOVKIT_BLOCK_ROWS = 8;

/* What one team knows, its allies' sight included. */
typedef struct fovkit_chart {
    int32_t strips; /* across the map */
    int32_t blocks; /* down a strip */
    /* Cell (x, y) is bit x % 64 of word fovkit_chart_word(chart, x / 64, y). Bits off the map are
     * 0, and every visible cell is explored. */
    uint64_t *visible, *explored;
    /* The fog's revision when a block last changed, at [strip * blocks + y / 8], and the latest in
     * each strip. The blocks under a polygon count as changed whenever it is recomputed. */
    uint64_t *block_revisions, *strip_revisions;
} fovkit_chart;

static inline size_t fovkit_chart_word(const fovkit_chart *chart, int32_t strip, int32_t y)
{
    return (size_t)strip * chart->blocks * FOVKIT_BLOCK_ROWS + y;
}

/* The team must exist. Ask again each time: a load moves the chart. */
const fovkit_chart *fovkit_fog_chart(const fovkit_fog *fog, int32_t team);

/* Starts at 1, and grows with each update, load and change to what is explored. A watcher keeps the
 * value that it last saw, 0 at first, and reads the blocks whose revision is greater. */
uint64_t fovkit_fog_revision(const fovkit_fog *fog);

/* Whether any viewer whose sight reaches the team has a polygon. */
bool fovkit_fog_has_polygons(const fovkit_fog *fog, int32_t team);

/* What one viewer or reveal gives. */
typedef struct fovkit_gaze {
    const fovkit_view *view; /* `cells` always; a polygon too if `vertex_count` is not 0 */
    int32_t level, patch;    /* of the ground that it looks from */
} fovkit_gaze;

typedef void fovkit_gaze_visitor(void *data, const fovkit_gaze *gaze);

/* Visits, once each and in no fixed order, the gazes of the team and its allies whose windows come
 * within a cell of `area`. Just after an update their cells add up to the chart's `visible`.
 * Between updates some may be missing: those removed, loaded, or in an update that failed. */
void fovkit_fog_visit_gazes(const fovkit_fog *fog, int32_t team, fovkit_rect area,
                            fovkit_gaze_visitor *visit, void *data);

/* The cells in row y of a strip that high ground and brush hide from a gaze. They are already gone
 * from its cells, but not from its polygon. */
uint64_t fovkit_fog_hidden(const fovkit_fog *fog, const fovkit_gaze *gaze, int32_t strip,
                           int32_t y);

#endif
