/* The algorithms under study: ours, libtcod's and those of plugins, behind one call. */
#ifndef KIT_CHECK_SUBJECT_H
#define KIT_CHECK_SUBJECT_H

#include <fovkit/plugin.h>
#include <jansson.h>

#include "check/cells.h"

typedef enum check_origin {
    CHECK_OURS,
    CHECK_PEER,
    CHECK_PLUGIN
} check_origin;

typedef struct check_subject {
    fovkit_algorithm_info info;
    check_origin origin;
    fovkit_algorithm algorithm;   /* if it is ours */
    const fovkit_plugin *foreign; /* if not */
} check_subject;

/* Ours in their order, then the peers', then those of the nullptr-terminated `plugins`, which may
 * be nullptr. Plugins stay loaded. */
GPtrArray *check_subjects_load(char *const *plugins, GError **error);

/* The maps that --map names, if any. One with no floor is an error. */
GPtrArray *check_maps_load(char *const *paths, const map_options *options, GError **error);

check_subject check_subject_ours(fovkit_algorithm algorithm);
check_subject check_subject_foreign(const fovkit_plugin *foreign, check_origin origin);

/* context.fovkit.algorithms of docs/results.md. */
json_t *check_subjects_describe(const GPtrArray *subjects);

/* A subject at work on a map. The map and the context must outlive it. */
typedef struct check_seer {
    check_subject subject;
    const kit_map *map;
    fovkit_context *context;
    fovkit_grid *grid;
    fovkit_view *view;
    fovkit_plugin_map foreign;
    char *fault; /* the first thing that went wrong in a look, or nullptr */
} check_seer;

/* Never fails; a failure to start is a fault, and nothing is then seen. */
check_seer *check_seer_new(const check_subject *subject, fovkit_context *context,
                           const kit_map *map);
void check_seer_free(check_seer *seer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(check_seer, check_seer_free)

/* The view with default options, under our range mask. */
void check_seer_look(check_seer *seer, fovkit_point origin, int32_t radius, check_cells *cells);

/* Turns a fault into an error. */
bool check_seer_is_sound(const check_seer *seer, GError **error);

#endif
