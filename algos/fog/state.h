/* The inside of a fog.
 *
 * Each viewer keeps an imprint of what it gives, and each team a tally of its viewers' imprints.
 * Those are private and may change at any time. Queries read only the charts, which the last step
 * of an update fills from the tallies. That step cannot fail, so no update is ever half applied.
 */
#ifndef FOVKIT_FOG_STATE_H
#define FOVKIT_FOG_STATE_H

#include <stdatomic.h>

#include "fog/roster.h"
#include "fog/terrain.h"
#include "fov/crowd.h"

/* Saves store these values. */
typedef enum fovkit_source_kind {
    FOVKIT_SOURCE_VIEWER,
    FOVKIT_SOURCE_CIRCLE,
    FOVKIT_SOURCE_RECT
} fovkit_source_kind;

/* A viewer or a reveal, as the caller described it. */
typedef struct fovkit_source_def {
    fovkit_viewer_def viewer; /* a circle is a `disc`; a rectangle uses only the team */
    fovkit_source_kind kind;
    int32_t updates;  /* left to show in, or FOVKIT_FOREVER */
    fovkit_rect area; /* of a rectangle; within the map */
} fovkit_source_def;

typedef struct fovkit_kept_polygon {
    fovkit_eye eye;
    size_t vertex_count;
    fovkit_buffer vertices;
} fovkit_kept_polygon;

typedef struct fovkit_source {
    fovkit_entry entry; /* its place is its reach at its last update */
    uint8_t side;       /* of the imprint that the tally holds. An update fills the other */
    bool reserved;      /* the workers have the memory that its settings need */
    bool in_crowds;     /* known once it is reserved */
    bool drawn;         /* its polygon is counted in its team's `polygons` */
    fovkit_point room;  /* the words across and the rows that an imprint may have */
    /* Two, followed by their words. They are apart from the source so that its band's thread has
     * their cache lines to itself. */
    fovkit_imprint *imprints;
    fovkit_kept_polygon *polygons; /* one a side; nullptr until it asks for a polygon */
    fovkit_source_def def;
} fovkit_source;

typedef struct fovkit_tracked {
    fovkit_entry entry; /* its place is its footprint, within the map */
    uint64_t user;
    uint32_t seen_by; /* a bit a team */
} fovkit_tracked;

typedef struct fovkit_team {
    fovkit_chart chart;
    fovkit_count_block *counts; /* in the order of the chart's blocks */
    uint64_t *dirty;            /* a bit for each block counted since the last update */
    uint32_t sight;             /* the teams that it sees by, itself included */
    uint32_t polygons;
} fovkit_team;

/* Where one worker computes views. */
typedef struct fovkit_scratch {
    alignas(FOVKIT_ALIGNMENT) fovkit_view view;
} fovkit_scratch;

/* A bit a team. */
typedef struct fovkit_strip_state {
    _Atomic uint32_t dirty;    /* some of its blocks are */
    _Atomic uint32_t doubtful; /* some of its counts may be */
} fovkit_strip_state;

struct fovkit_fog {
    fovkit_allocator allocator;
    const fovkit_tally_routines *routines;
    fovkit_fog_def def;
    uint64_t revision;
    int32_t strips, blocks;
    int32_t dirty_words; /* a strip, in each team's `dirty` */
    fovkit_strip_state *states;
    fovkit_terrain terrain;
    fovkit_roster sources, targets;
    fovkit_marks timed; /* the sources that will run out */
    fovkit_buffer plan;
    fovkit_buffer scratch; /* of fovkit_scratch */
    fovkit_buffer events;
    fovkit_team teams[FOVKIT_MAX_TEAMS];
};

static inline bool fovkit_fog_has_team(const fovkit_fog *fog, int32_t team)
{
    return (uint32_t)team < (uint32_t)fog->def.teams;
}

static inline bool fovkit_area_is_valid(fovkit_rect area)
{
    return area.width >= 0 && area.height >= 0;
}

static inline fovkit_source *fovkit_fog_source(const fovkit_fog *fog, uint32_t slot)
{
    return (fovkit_source *)fog->sources.items.data + slot;
}

/* A viewer on a boundary may stand a cell from its origin, and the walls that shape the edge of its
 * view may lie one more beyond it. */
static inline int32_t fovkit_reach_of(const fovkit_view_def *view)
{
    return fovkit_min(view->radius, FOVKIT_MAX_SIDE) + 2;
}

/* The cells that a source could see, and those whose terrain could change what it sees. */
static inline fovkit_rect fovkit_source_reach(const fovkit_fog *fog, const fovkit_source_def *def)
{
    if (def->kind == FOVKIT_SOURCE_RECT) return def->area;
    const fovkit_view_def *view = &def->viewer.view;
    return fovkit_square_within(view->origin, fovkit_reach_of(view), fog->terrain.map);
}

static inline fovkit_view *fovkit_fog_scratch(const fovkit_fog *fog, size_t worker)
{
    return &((fovkit_scratch *)fog->scratch.data)[worker].view;
}

/* fog.c */

/* An empty fog over a copy of `walls`, or nullptr. */
fovkit_fog *fovkit_fog_new(const fovkit_allocator *allocator, const fovkit_tally_routines *routines,
                           const fovkit_grid *walls, const fovkit_fog_def *def);

/* The routines of the context's variant. */
const fovkit_tally_routines *fovkit_fog_routines(const fovkit_context *context);

/* sources.c */

/* Checks a definition, and puts it in the form in which it is kept. */
fovkit_status fovkit_source_check(const fovkit_fog *fog, fovkit_source_def *def);

/* Roughly the bytes that a source needs beyond its slot. */
size_t fovkit_source_bytes(const fovkit_fog *fog, const fovkit_source_def *def);

/* A reveal of the single cell (0,0), or of no area. */
fovkit_source_def fovkit_reveal_def(fovkit_source_kind kind, int32_t team, int32_t updates);

/* Adds a checked source: in the lowest vacant slot or, given a `generation`, in a new one. */
fovkit_status fovkit_source_add(fovkit_fog *fog, const fovkit_source_def *def,
                                const uint32_t *generation, fovkit_viewer *handle);

/* Shows renderers the polygon of its counted side, or takes it from them. */
void fovkit_source_set_drawn(fovkit_fog *fog, fovkit_source *source, bool drawn);

void fovkit_source_remove(fovkit_fog *fog, uint32_t slot);
void fovkit_source_release(const fovkit_allocator *allocator, fovkit_source *source);

/* counting.c */

/* Has the next update publish an area, which must lie within the map. */
void fovkit_fog_touch(fovkit_fog *fog, int32_t team, fovkit_rect area);

/* Takes an imprint out of its team's tally. */
void fovkit_fog_uncount(fovkit_fog *fog, const fovkit_imprint *imprint);

/* The dirty blocks of some teams among the 64 that start at block 64 * `word` of a strip. */
uint64_t fovkit_fog_dirty_blocks(const fovkit_fog *fog, uint32_t teams, int32_t strip,
                                 int32_t word);

/* chart.c */

/* Whether any cell of an area within the map is set in a plane of the chart. */
bool fovkit_chart_any(const fovkit_chart *chart, const uint64_t *plane, fovkit_rect area);

/* Tells watchers that an area within the map has changed. */
void fovkit_chart_stamp(const fovkit_chart *chart, fovkit_rect area, uint64_t revision);

/* targets.c */

/* Makes room for an event from every target to every team. */
bool fovkit_targets_reserve_events(fovkit_fog *fog);

/* Marks the targets on a strip's dirty blocks as pending. */
void fovkit_targets_notice(fovkit_fog *fog, int32_t strip);

/* Writes the events of the pending targets, and returns how many there are. */
size_t fovkit_targets_settle(fovkit_fog *fog);

#endif
