/* Timing libtcod at its best: each viewer gets a map cropped to the radius, filled outside the
 * timed region and still in the cache. Small crops are filled several at a time, as many as the
 * first-level cache holds, so that the clock is read once for all of them. */
#include "peers/libtcod.h"
#include "timing/views.h"

typedef struct crop_ring {
    const view_job *job;
    libtcod_crop **crops;
    size_t count, next_filled, next_cast;
} crop_ring;

static bool set_up(timing_trial *trial, GError **error)
{
    const view_job *job = trial->of->data;
    crop_ring *ring = trial->state;
    *ring = (crop_ring){job, g_new(libtcod_crop *, trial->of->ahead), trial->of->ahead, 0, 0};
    for (size_t i = 0; i < ring->count; i++)
        ring->crops[i] = libtcod_crop_new(libtcod_rival(job->def.algorithm));
    return timing_site_open(job->site, trial, error);
}

static bool check(timing_trial *trial, GError **error)
{
    const view_job *job = trial->of->data;
    fovkit_view *const *answers = view_job_answers(trial, error);
    if (!answers) return false;
    check_subject rival = check_subject_foreign(libtcod_rival(job->def.algorithm), CHECK_PEER);
    g_autoptr(check_seer) seer = check_seer_new(&rival, nullptr, job->site->map);
    g_auto(check_cells) cells = {};
    size_t differing = 0, seen = 0;
    for (size_t i = 0; i < view_job_checked(job); i++) {
        check_seer_look(seer, job->site->viewers[i], job->def.radius, &cells);
        seen += fovkit_view_count(answers[i]);
        CHECK_EACH_CELL (cell, cells.window)
            differing +=
                check_sees(&cells, cell) != fovkit_view_is_seen(answers[i], cell.x, cell.y);
    }
    timing_count(trial, "difference", (double)differing / (double)seen);
    return differing == 0;
}

static void fill(void *state, size_t viewer)
{
    crop_ring *ring = state;
    const kit_map *map = ring->job->site->map;
    fovkit_plugin_view view = {.origin = ring->job->site->viewers[viewer],
                               .radius = ring->job->def.radius};
    view.window = check_window(map, view.origin, view.radius);
    libtcod_crop_fill(ring->crops[ring->next_filled],
                      &(fovkit_plugin_map){map->width, map->height, map->walls, nullptr}, &view);
    if (++ring->next_filled == ring->count) ring->next_filled = 0;
}

static void cast(void *state, size_t)
{
    crop_ring *ring = state;
    libtcod_crop_cast(ring->crops[ring->next_cast]);
    if (++ring->next_cast == ring->count) ring->next_cast = 0;
}

static void tear_down(timing_trial *trial)
{
    crop_ring *ring = trial->state;
    for (size_t i = 0; i < ring->count; i++)
        libtcod_crop_free(ring->crops[i]);
    g_free(ring->crops);
}

const timing_steps libtcod_steps = {sizeof(crop_ring), set_up, check, fill, cast, tear_down};
