/* `fovkit view` as JSON. */
#include <fovkit/polygon.h>
#include <stdio.h>

#include "base/cleanup.h"
#include "cli/view.h"

constexpr int JSON_VERSION = 1;

static json_t *point_json(fovkit_point point)
{
    return json_pack("[ii]", point.x, point.y);
}

static json_t *vertex_json(fovkit_vertex vertex)
{
    return json_pack("[ff]", vertex.x, vertex.y);
}

static json_t *spans_json(const fovkit_view *view)
{
    json_t *spans = json_array();
    for (fovkit_span span = {}; fovkit_view_next_span(view, &span);)
        json_array_append_new(spans, json_pack("[iii]", span.x, span.y, span.length));
    return spans;
}

static json_t *question_json(const view_request *request, const kit_map *map)
{
    const fovkit_view_def *def = &request->def;
    json_t *root = json_pack(
        "{si ss si si ss so so ss s{sf sf} ss sb}", "version", JSON_VERSION, "map", map->name,
        "width", map->width, "height", map->height, "algorithm",
        fovkit_algorithm_describe(def->algorithm)->name, "origin", point_json(def->origin),
        "radius", def->radius == FOVKIT_RADIUS_UNLIMITED ? json_null() : json_integer(def->radius),
        "range", view_range_names[def->range], "cone", "direction", def->cone.direction, "angle",
        def->cone.angle, "walls", view_wall_names[def->walls], "sealed", def->sealed);
    const fovkit_raycast_def raycast = def->raycast;
    if (def->algorithm == FOVKIT_ALGORITHM_RAYCAST)
        json_object_set_new(root, "raycast",
                            json_pack("{si si sf sf}", "rays", raycast.rays, "bisections",
                                      raycast.bisections, "threshold", raycast.threshold,
                                      "wall_depth", raycast.wall_depth));
    return root;
}

static bool add_polygon(json_t *root, const fovkit_view *view, GError **error)
{
    fovkit_polygon polygon;
    if (!kit_ok(fovkit_view_polygon(view, &polygon), error)) return false;
    size_t count;
    g_autofree fovkit_triangle *triangles = g_new(fovkit_triangle, polygon.count);
    if (!kit_ok(fovkit_view_fan(view, triangles, polygon.count, &count), error)) return false;
    json_t *outline = json_array(), *fan = json_array();
    for (size_t i = 0; i < polygon.count; i++)
        json_array_append_new(outline, vertex_json(polygon.vertices[i]));
    for (size_t i = 0; i < MIN(count, polygon.count); i++) {
        const fovkit_vertex *corners = triangles[i].corners;
        json_array_append_new(fan, json_pack("[ooo]", vertex_json(corners[0]),
                                             vertex_json(corners[1]), vertex_json(corners[2])));
    }
    json_object_set_new(root, "position", vertex_json(polygon.viewer));
    json_object_set_new(root, "polygon", outline);
    json_object_set_new(root, "fan", fan);
    return true;
}

/* A list of bytes for each span. */
static bool add_brightness(json_t *root, const view_answer *answer, fovkit_falloff falloff,
                           GError **error)
{
    json_t *rows = json_array();
    json_object_set_new(root, "falloff", json_string(view_falloff_names[falloff]));
    json_object_set_new(root, "brightness", rows);
    uint8_t light[FOVKIT_MAX_SIDE];
    for (fovkit_span span = {}; fovkit_view_next_span(answer->view, &span);) {
        const fovkit_image image = {light, span.length, 1, span.length, FOVKIT_FORMAT_GRAY};
        if (!kit_ok(fovkit_view_copy(answer->context, answer->view, (fovkit_point){span.x, span.y},
                                     falloff, &image),
                    error))
            return false;
        json_t *row = json_array();
        for (int32_t x = 0; x < span.length; x++)
            json_array_append_new(row, json_integer(light[x]));
        json_array_append_new(rows, row);
    }
    return true;
}

static json_t *targets_json(const GArray *targets, const bool *seen)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < targets->len; i++)
        json_array_append_new(list, json_pack("{so sb}", "cell",
                                              point_json(g_array_index(targets, fovkit_point, i)),
                                              "seen", seen[i]));
    return list;
}

bool view_print_json(const view_request *request, const view_answer *answer, GError **error)
{
    g_autoptr(json_t) root = question_json(request, answer->map);
    json_object_set_new(root, "count", json_integer((json_int_t)fovkit_view_count(answer->view)));
    json_object_set_new(root, "spans", spans_json(answer->view));
    const fovkit_falloff falloff = request->picture.falloff;
    if (falloff != FOVKIT_FALLOFF_NONE && !add_brightness(root, answer, falloff, error))
        return false;
    if (request->def.output & FOVKIT_OUTPUT_POLYGON && !add_polygon(root, answer->view, error))
        return false;
    if (request->targets->len)
        json_object_set_new(root, "targets", targets_json(request->targets, answer->target_seen));
    if (answer->entered) {
        json_object_set_new(root, "entered", spans_json(answer->entered));
        json_object_set_new(root, "left", spans_json(answer->left));
    }
    json_dumpf(root, stdout, 0);
    putchar('\n');
    return true;
}
