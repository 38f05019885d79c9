/* Fog of war: what each team sees now, and what it has seen.
 *
 * Change viewers, terrain, allies and targets at any time, then call fovkit_fog_update once a tick.
 * Queries answer as of the last update. A call that returns an error has changed nothing.
 * Any number of threads may use the calls that take a const fog, while none changes it.
 */
#ifndef FOVKIT_FOG_H
#define FOVKIT_FOG_H

#include "view.h"

typedef struct fovkit_fog fovkit_fog;

#define FOVKIT_MAX_TEAMS 32
#define FOVKIT_MAX_LEVEL 15

/* Handles are plain values, and all zeros is never valid. The same calls give the same handles on
 * every machine, and a save keeps them. */
typedef struct fovkit_viewer {
    uint32_t slot, generation;
} fovkit_viewer;

typedef struct fovkit_target {
    uint32_t slot, generation;
} fovkit_target;

typedef struct fovkit_fog_def {
    int32_t teams; /* 1 to FOVKIT_MAX_TEAMS, numbered from 0. Default: 1 */
    /* Bytes. fovkit_fog_load refuses a save whose viewers, targets, levels and brush would take
     * more, with FOVKIT_ERROR_LIMIT. Default: 256 MiB, or some 200,000 viewers of radius 24. */
    size_t load_limit;
} fovkit_fog_def;

FOVKIT_API fovkit_fog_def fovkit_fog_def_default(void);

/* Makes a fog with nothing explored, over its own copy of `walls`. `def` may be NULL, for the
 * defaults. The fog may outlive the context and the grid. */
FOVKIT_API fovkit_status fovkit_fog_create(const fovkit_context *context, const fovkit_grid *walls,
                                           const fovkit_fog_def *def, fovkit_fog **fog);
FOVKIT_API void fovkit_fog_destroy(fovkit_fog *fog);

FOVKIT_API int32_t fovkit_fog_teams(const fovkit_fog *fog);

/* The fog's walls, for their size and for views of your own. Valid as long as the fog. */
FOVKIT_API const fovkit_grid *fovkit_fog_grid(const fovkit_fog *fog);

/* `team` sees what its own viewers see, and those of each team whose bit is set in `allies`. This
 * works one way, and does not pass on to allies of allies. What was explored stays explored. */
FOVKIT_API fovkit_status fovkit_fog_set_allies(fovkit_fog *fog, int32_t team, uint32_t allies);

/* Terrain. Each call marks the viewers within reach of the cell for the next update. */

FOVKIT_API fovkit_status fovkit_fog_set_wall(fovkit_fog *fog, int32_t x, int32_t y, bool wall);

/* Ground is at level 0 to FOVKIT_MAX_LEVEL, and at 0 at first. Cells higher than a viewer's own
 * block its sight and are not seen. */
FOVKIT_API fovkit_status fovkit_fog_set_level(fovkit_fog *fog, int32_t x, int32_t y, int32_t level);

/* `patch` is 1 to 255, or 0 for no brush. Brush is seen only from a cell with the same number, and
 * does not block sight. Patches out of each other's range may share a number. */
FOVKIT_API fovkit_status fovkit_fog_set_brush(fovkit_fog *fog, int32_t x, int32_t y, int32_t patch);

/* Viewers. */

typedef struct fovkit_viewer_def {
    /* Any algorithm and options. Ask for a polygon in `output` to have the viewer drawn at the
     * resolution of the fog's image. Memory follows the radius, so set one. */
    fovkit_view_def view;
    int32_t team;
    /* Ignores the levels of the ground. To see over walls too, use FOVKIT_ALGORITHM_DISC. */
    bool flying;
} fovkit_viewer_def;

FOVKIT_API fovkit_viewer_def fovkit_viewer_def_default(void);

FOVKIT_API fovkit_status fovkit_fog_add_viewer(fovkit_fog *fog, const fovkit_viewer_def *def,
                                               fovkit_viewer *viewer);

/* `view.output` always has the cells, and `view.raycast` is kept only for that algorithm. */
FOVKIT_API fovkit_status fovkit_fog_get_viewer(const fovkit_fog *fog, fovkit_viewer viewer,
                                               fovkit_viewer_def *def);

/* Changes anything about a viewer. Setting what it already has causes no work. */
FOVKIT_API fovkit_status fovkit_fog_set_viewer(fovkit_fog *fog, fovkit_viewer viewer,
                                               const fovkit_viewer_def *def);

/* Changes `view.origin` alone. To move between cell centres, use fovkit_fog_set_viewer. */
FOVKIT_API fovkit_status fovkit_fog_move_viewer(fovkit_fog *fog, fovkit_viewer viewer,
                                                fovkit_point cell);

/* Also ends a reveal. One that has run out is gone already, and its handle stale. */
FOVKIT_API fovkit_status fovkit_fog_remove_viewer(fovkit_fog *fog, fovkit_viewer viewer);

/* Reveals and explored memory. Areas may reach off the map, but no side may be negative. */

#define FOVKIT_FOREVER INT32_MAX

/* Shows an area to a team, whatever the terrain, in each of the next `updates` updates (1 or more,
 * or FOVKIT_FOREVER). `reveal` may be NULL; it serves only for fovkit_fog_remove_viewer. */
FOVKIT_API fovkit_status fovkit_fog_reveal_rect(fovkit_fog *fog, int32_t team, fovkit_rect area,
                                                int32_t updates, fovkit_viewer *reveal);

/* The same for the cells with dx² + dy² <= radius² round a cell of the map. */
FOVKIT_API fovkit_status fovkit_fog_reveal_circle(fovkit_fog *fog, int32_t team,
                                                  fovkit_point centre, int32_t radius,
                                                  int32_t updates, fovkit_viewer *reveal);

/* Marks an area as explored, or forgets it, at once. Visible cells stay explored. */
FOVKIT_API fovkit_status fovkit_fog_set_explored(fovkit_fog *fog, int32_t team, fovkit_rect area,
                                                 bool explored);

/* Targets: footprints that raise an event when a team gains or loses sight of them. A footprint is
 * seen when any of its cells is. It follows the rules for areas. */

FOVKIT_API fovkit_status fovkit_fog_add_target(fovkit_fog *fog, fovkit_rect footprint,
                                               uint64_t user, fovkit_target *target);
FOVKIT_API fovkit_status fovkit_fog_move_target(fovkit_fog *fog, fovkit_target target,
                                                fovkit_rect footprint);

/* Raises no event. */
FOVKIT_API fovkit_status fovkit_fog_remove_target(fovkit_fog *fog, fovkit_target target);

typedef struct fovkit_fog_event {
    fovkit_target target;
    uint64_t user; /* as given to fovkit_fog_add_target */
    int32_t team;
    bool appeared; /* or else disappeared */
} fovkit_fog_event;

typedef struct fovkit_fog_report {
    /* In order of the target's slot, then of team. They belong to the fog, and last until its next
     * update or load. */
    const fovkit_fog_event *events;
    size_t event_count;
    size_t recomputed; /* viewers and reveals */
} fovkit_fog_report;

/* Applies the changes since the last update, over the context's threads. `report` may be NULL.
 * If memory runs out, every query answers as before and the changes wait for the next update. */
FOVKIT_API fovkit_status fovkit_fog_update(fovkit_context *context, fovkit_fog *fog,
                                           fovkit_fog_report *report);

/* Queries. Cells off the map are unexplored, as is all for a team that does not exist. */

typedef enum fovkit_fog_state {
    FOVKIT_FOG_UNEXPLORED,
    FOVKIT_FOG_EXPLORED,
    FOVKIT_FOG_VISIBLE
} fovkit_fog_state;

FOVKIT_API fovkit_fog_state fovkit_fog_at(const fovkit_fog *fog, int32_t team, int32_t x,
                                          int32_t y);

/* The highest state of any cell in the footprint. */
FOVKIT_API fovkit_fog_state fovkit_fog_within(const fovkit_fog *fog, int32_t team,
                                              fovkit_rect footprint);

/* Fills a gray image with one fovkit_fog_state a cell. Its top left pixel is the cell `corner`. */
FOVKIT_API fovkit_status fovkit_fog_copy(const fovkit_fog *fog, int32_t team, fovkit_point corner,
                                         const fovkit_image *image);

/* Saves. They hold the whole state, terrain, handles and waiting changes included. */

/* Sets `*size` to the size of the save. Pass a NULL buffer to learn only that. A buffer that is too
 * small gives FOVKIT_ERROR_CAPACITY. */
FOVKIT_API fovkit_status fovkit_fog_save(const fovkit_fog *fog, void *buffer, size_t capacity,
                                         size_t *size);

/* Replaces the state. The save must be of a fog with the same size and number of teams, or the
 * result is FOVKIT_ERROR_MISMATCH. The next update recomputes every viewer. */
FOVKIT_API fovkit_status fovkit_fog_load(fovkit_fog *fog, const void *buffer, size_t size);

/* A hash of all that a save holds, the same on any CPU and thread count. It reads the whole map. */
FOVKIT_API uint64_t fovkit_fog_hash(const fovkit_fog *fog);

#endif
