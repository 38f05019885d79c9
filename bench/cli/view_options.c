/* The options of `fovkit view`. */
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "cli/arguments.h"
#include "cli/view.h"

const char *const view_range_names[] = {"circle", "round", "square", "diamond", nullptr};
const char *const view_wall_names[] = {"seen", "none", "facing", nullptr};
const char *const view_falloff_names[] = {"none", "linear", "smooth", nullptr};
static const char *const format_names[] = {"text", "mask", "json", nullptr};
static const char *const style_names[] = {"cells", "polygon", "fan", "fog", "mask", nullptr};

/* The options as typed. */
typedef struct typed {
    char *at, *radius, *algorithm, *variant, *range, *cone, *walls, *falloff, *since;
    char *rays, *bisections, *threshold, *depth, *format, *style, *scale;
    char **targets;
    gboolean sealed, jagged;
} typed;

/* Leaves the index as it is if the option was not given. */
static bool choose(const char *what, const char *const *names, const char *text, int *index,
                   GError **error)
{
    return !text || names_find(what, names, text, index, error);
}

static bool has_polygon(const fovkit_view_def *def)
{
    return fovkit_algorithm_describe(def->algorithm)->promises & FOVKIT_PROMISE_POLYGON;
}

static bool parse_cell(const char *option, const char *text, fovkit_point *cell, GError **error)
{
    double xy[2];
    if (!cli_reals(option, text, 2, xy, error)) return false;
    if (xy[0] != floor(xy[0]) || xy[1] != floor(xy[1]))
        return kit_bad_input(error, "%s takes a cell, in whole numbers, not '%s'", option, text);
    if (fabs(xy[0]) > INT32_MAX || fabs(xy[1]) > INT32_MAX)
        return kit_bad_input(error, "%s %s is off the map", option, text);
    *cell = (fovkit_point){(int32_t)xy[0], (int32_t)xy[1]};
    return true;
}

/* Whole numbers name a cell. With a decimal point they are a position, as polygons have them. */
static bool parse_place(const char *option, const char *text, fovkit_view_def *def, GError **error)
{
    if (!strchr(text, '.')) return parse_cell(option, text, &def->origin, error);
    double xy[2];
    if (!cli_reals(option, text, 2, xy, error)) return false;
    if (fovkit_view_def_set_position(def, xy[0], xy[1]) != FOVKIT_OK)
        return kit_bad_input(error, "%s %s is off the map", option, text);
    if (has_polygon(def) || (def->offset.x == 0 && def->offset.y == 0)) return true;
    return kit_bad_input(error,
                         "%s %s is between cell centres, which needs --algo mesh or raycast; "
                         "its cell is %d,%d",
                         option, text, def->origin.x, def->origin.y);
}

static bool parse_cone(const char *text, fovkit_cone *cone, GError **error)
{
    double values[2];
    if (!cli_reals("--cone", text, 2, values, error)) return false;
    *cone = (fovkit_cone){values[0], values[1]};
    return (cone->angle >= 0 && cone->angle <= 360) ||
           kit_bad_input(error, "the angle of --cone is 0 to 360 degrees, not %g", cone->angle);
}

static bool parse_distance(const char *option, const char *text, float *distance, GError **error)
{
    double value;
    if (!text) return true;
    if (!cli_reals(option, text, 1, &value, error)) return false;
    if (value < 0 || value > FOVKIT_MAX_SIDE)
        return kit_bad_input(error, "%s takes 0 to %d cells, not '%s'", option, FOVKIT_MAX_SIDE,
                             text);
    *distance = (float)value;
    return true;
}

static bool parse_raycast(const typed *given, fovkit_view_def *def, GError **error)
{
    if (!given->rays && !given->bisections && !given->threshold && !given->depth) return true;
    if (def->algorithm != FOVKIT_ALGORITHM_RAYCAST)
        return kit_bad_input(
            error, "--rays, --bisections, --edge-threshold and --wall-depth need --algo raycast");
    fovkit_raycast_def *raycast = &def->raycast;
    return cli_optional_integer("--rays", given->rays, FOVKIT_MIN_RAYS, FOVKIT_MAX_RAYS,
                                &raycast->rays, error) &&
           cli_optional_integer("--bisections", given->bisections, 0, FOVKIT_MAX_BISECTIONS,
                                &raycast->bisections, error) &&
           parse_distance("--edge-threshold", given->threshold, &raycast->threshold, error) &&
           parse_distance("--wall-depth", given->depth, &raycast->wall_depth, error);
}

static bool parse_sight(const typed *given, fovkit_view_def *def, GError **error)
{
    int range = def->range, walls = def->walls;
    if ((given->algorithm && !names_algorithm(given->algorithm, &def->algorithm, error)) ||
        !cli_optional_radius(given->radius, &def->radius, error) ||
        (given->cone && !parse_cone(given->cone, &def->cone, error)) ||
        !choose("range", view_range_names, given->range, &range, error) ||
        !choose("wall rule", view_wall_names, given->walls, &walls, error))
        return false;
    def->range = range;
    def->walls = walls;
    def->sealed = given->sealed;
    return parse_raycast(given, def, error);
}

static bool parse_places(const typed *given, view_request *request, GError **error)
{
    request->earlier = request->def;
    request->has_earlier = given->since;
    request->has_position = given->at;
    for (char **text = given->targets; text && *text; text++) {
        fovkit_point target;
        if (!parse_cell("--target", *text, &target, error)) return false;
        g_array_append_val(request->targets, target);
    }
    return (!given->at || parse_place("--at", given->at, &request->def, error)) &&
           (!given->since || parse_place("--since", given->since, &request->earlier, error));
}

static bool parse_output(const typed *given, view_request *request, GError **error)
{
    int format = request->out || given->targets ? VIEW_NOTHING : VIEW_TEXT, style = 0, falloff = 0;
    draw_def *picture = &request->picture;
    if (!choose("format", format_names, given->format, &format, error) ||
        !choose("style", style_names, given->style, &style, error) ||
        !choose("falloff", view_falloff_names, given->falloff, &falloff, error) ||
        !cli_optional_integer("--scale", given->scale, 1, DRAW_MAX_SCALE, &picture->scale, error))
        return false;
    request->format = format;
    picture->style = style;
    picture->falloff = falloff;
    picture->jagged = given->jagged;
    if (has_polygon(&request->def) && (request->out || format == VIEW_JSON))
        request->def.output = FOVKIT_OUTPUT_BOTH;

    if (!request->out && (given->style || given->scale || given->jagged))
        return kit_bad_input(error, "--style, --scale and --no-antialias need --out");
    if (style != DRAW_POLYGON && style != DRAW_FAN) return true;
    if (!has_polygon(&request->def))
        return kit_bad_input(error, "--style %s needs --algo mesh or raycast", style_names[style]);
    return falloff == FOVKIT_FALLOFF_NONE ||
           kit_bad_input(error, "--falloff dims cells, so it does not go with --style %s",
                         style_names[style]);
}

#define TEXT(name, field, help, value) {name, 0, 0, G_OPTION_ARG_STRING, &(field), help, value}
#define FLAG(name, field, help) {name, 0, 0, G_OPTION_ARG_NONE, &(field), help, nullptr}

bool view_parse(GOptionContext *options, char ***argv, view_request *request, GError **error)
{
    request->def = fovkit_view_def_default();
    request->targets = g_array_new(false, false, sizeof(fovkit_point));
    typed given = {};
    const GOptionEntry entries[] = {
        TEXT("at", given.at, "The viewer's cell, as 3,4, or position: its centre is 3.5,4.5",
             "X,Y"),
        TEXT("radius", given.radius, "How far the viewer sees, in cells (unlimited)", "R"),
        TEXT("algo", given.algorithm, "An algorithm from 'fovkit list' (symmetric)", "NAME"),
        TEXT("variant", given.variant, "A variant from 'fovkit list' (auto)", "NAME"),
        TEXT("range", given.range, "The shape of the range: circle, round, square or diamond",
             "SHAPE"),
        TEXT("cone", given.cone, "In degrees: where it points (0 right, 90 down), and how wide",
             "DIR,ANGLE"),
        TEXT("show-walls", given.walls, "Which walls are in the view: seen, none or facing",
             "RULE"),
        FLAG("sealed", given.sealed, "Walls that touch at a corner block sight"),
        FLAG("by-level", request->by_level, "Ground higher than the viewer's blocks sight"),
        TEXT("falloff", given.falloff, "Brightness by distance: none, linear or smooth", "KIND"),
        TEXT("rays", given.rays, "raycast: rays round the full circle", "N"),
        TEXT("bisections", given.bisections, "raycast: steps spent on finding each edge", "N"),
        TEXT("edge-threshold", given.threshold,
             "raycast: rays that differ by more have an edge between", "CELLS"),
        TEXT("wall-depth", given.depth, "raycast: how far the outline goes into walls", "CELLS"),
        {"target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.targets,
         "Say whether this cell is seen; may be repeated", "X,Y"},
        TEXT("since", given.since, "Show what came into view and left it since standing here",
             "X,Y"),
        TEXT("format", given.format, "Print text, a mask of 1 for seen and 0 for not, or json",
             "FORMAT"),
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &request->out, "Draw a picture, as .png or .svg",
         "FILE"},
        TEXT("style", given.style, "Of the picture: cells, polygon, fan, fog or mask", "STYLE"),
        TEXT("scale", given.scale, "Pixels a cell", "N"),
        FLAG("no-antialias", given.jagged, "Rasterise the polygon with hard edges"),
        FLAG("crop", request->crop, "Keep text and pictures to the square of the radius"),
        {0},
    };
    g_option_context_add_group(options, map_options_group(&request->reading));
    bool good = cli_parse(options, entries, argv, 1, 1, error) &&
                cli_spare_input(**argv, request->out, error) &&
                (!given.variant || names_variant(given.variant, &request->variant, error)) &&
                parse_sight(&given, &request->def, error) && parse_places(&given, request, error) &&
                parse_output(&given, request, error);
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if (entry->arg == G_OPTION_ARG_STRING) g_free(*(char **)entry->arg_data);
    g_strfreev(given.targets);
    return good;
}

void view_request_clear(view_request *request)
{
    map_options_clear(&request->reading);
    if (request->targets) g_array_unref(request->targets);
    g_free(request->out);
}
