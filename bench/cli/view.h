/* The parts of `fovkit view`: what was asked, and printing the answer. */
#ifndef KIT_CLI_VIEW_H
#define KIT_CLI_VIEW_H

#include "draw/draw.h"

typedef enum view_format {
    VIEW_TEXT,
    VIEW_MASK,
    VIEW_JSON,
    VIEW_NOTHING
} view_format;

typedef struct view_request {
    map_options reading;
    fovkit_view_def def;
    fovkit_variant variant;
    bool has_position;
    bool has_earlier; /* --since: the same viewer, at an earlier place */
    fovkit_view_def earlier;
    GArray *targets; /* of fovkit_point */
    gboolean by_level, crop;
    view_format format;
    char *out;
    draw_def picture; /* its style, scale and falloff */
} view_request;

/* Leaves the map's name in `argv`. Clear the request even if this fails. */
bool view_parse(GOptionContext *options, char ***argv, view_request *request, GError **error);
void view_request_clear(view_request *request);

/* The names of the library's values, each list ending in nullptr. */
extern const char *const view_range_names[], *const view_wall_names[], *const view_falloff_names[];

typedef struct view_answer {
    kit_map *map;
    fovkit_context *context;
    fovkit_view *view;
    fovkit_view *entered, *left; /* with --since */
    bool *target_seen;
    fovkit_rect area; /* the cells that text and pictures show */
} view_answer;

bool view_print_text(const view_request *request, const view_answer *answer, GError **error);
bool view_print_json(const view_request *request, const view_answer *answer, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(view_request, view_request_clear)

#endif
