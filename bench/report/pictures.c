/* The study's maps, drawn: what each algorithm sees, and the gallery of artefacts. */
#include <string.h>

#include "draw/draw.h"
#include "report/sections.h"

constexpr int MOST_SIDE = 256;
constexpr int SCENE_SCALE = 6;
constexpr int GALLERY_SCALE = 24;

/* A map of the rows' size, with a wall at each character that is among `walls`. nullptr if they are
 * not a rectangle of text. */
static kit_map *read_rows(const json_t *rows, const char *walls)
{
    size_t height = json_array_size(rows), width = json_string_length(json_array_get(rows, 0));
    for (size_t y = 0; y < height; y++)
        if (json_string_length(json_array_get(rows, y)) != width) return nullptr;
    if (width == 0 || MAX(width, height) > MOST_SIDE) return nullptr;
    kit_map *map = map_new((int64_t)width, (int64_t)height, nullptr);
    for (int32_t y = 0; map && y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            map_row(map, y)[x] =
                strchr(walls, json_string_value(json_array_get(rows, y))[x]) != nullptr;
    return map;
}

/* `seen` is a map of the same size, whose walls are the cells to light. */
static void add_picture(page *report, draw_def picture, const kit_map *seen, fovkit_point origin)
{
    g_autoptr(fovkit_context) context = nullptr;
    if (report->error || !kit_ok(fovkit_context_create(nullptr, &context), &report->error)) return;
    g_autofree uint8_t *light = g_malloc(map_cells(seen));
    for (size_t i = 0; i < map_cells(seen); i++)
        light[i] = seen->walls[i] ? 255 : 0;
    fovkit_view_def viewer = fovkit_view_def_default();
    viewer.origin = origin;
    picture.light = light;
    picture.viewer = &viewer;
    g_autofree char *svg = draw_svg(context, &picture, &report->error);
    if (svg) g_string_append(report->html, svg);
}

static int32_t coordinate(const json_t *point, size_t index)
{
    json_int_t value = json_integer_value(json_array_get(point, index));
    return (int32_t)CLAMP(value, 0, MOST_SIDE);
}

static void add_scenes(page *report, bool of_peers)
{
    json_t *scene = json_object_get(page_study(report), "scene"), *rows;
    g_autoptr(kit_map) map = read_rows(json_object_get(scene, "map"), "1");
    if (!map) return;
    const json_t *viewer = json_object_get(scene, "viewer");
    fovkit_point origin = {coordinate(viewer, 0), coordinate(viewer, 1)};
    const char *algorithm;
    json_object_foreach (json_object_get(scene, "views"), algorithm, rows) {
        const json_t *facts = results_algorithm(report->runs->pdata[0], algorithm);
        if (g_str_equal(fact_text(facts, "origin"), "peer") != of_peers) continue;
        g_autoptr(kit_map) seen = read_rows(rows, "1");
        if (!seen || seen->width != map->width || seen->height != map->height) continue;
        text_html(report->html, "<figure><h3>%s</h3><div class=\"pair\">\n", algorithm);
        add_picture(report, (draw_def){.map = map, .scale = SCENE_SCALE}, seen, origin);
        add_picture(report, (draw_def){.map = map, .scale = SCENE_SCALE, .style = DRAW_FOG}, seen,
                    origin);
        text_html(report->html, "</div><figcaption>%s</figcaption></figure>\n",
                  fact_text(facts, "summary"));
    }
}

void section_pictures(page *report)
{
    add_scenes(report, false);
    size_t start = report->html->len;
    add_scenes(report, true);
    page_fold(report, start, "The same, as the peers see it");
}

static GArray *cells_of(const json_t *rows, const char *characters)
{
    GArray *marks = g_array_new(false, false, sizeof(draw_mark));
    g_autoptr(kit_map) found = read_rows(rows, characters);
    for (int32_t y = 0; y < found->height; y++)
        for (int32_t x = 0; x < found->width; x++)
            if (map_row(found, y)[x]) g_array_append_vals(marks, &(draw_mark){.cell = {x, y}}, 1);
    return marks;
}

static void add_exhibit(page *report, const json_t *exhibit)
{
    const json_t *rows = json_object_get(exhibit, "rows");
    g_autoptr(kit_map) map = read_rows(rows, "#%Ww"), seen = read_rows(rows, "@#.!W");
    if (!map) return;
    g_autoptr(GArray) marks = cells_of(rows, "!?Ww"), viewers = cells_of(rows, "@");
    if (viewers->len == 0) return;
    draw_def picture = {.map = map,
                        .scale = GALLERY_SCALE,
                        .marks = (draw_mark *)(void *)marks->data,
                        .mark_count = marks->len};
    text_html(report->html, "<div><h4>%s</h4>\n", fact_text(exhibit, "algorithm"));
    add_picture(report, picture, seen, g_array_index(viewers, draw_mark, 0).cell);
    g_string_append(report->html, "</div>\n");
}

void section_gallery(page *report)
{
    json_t *study = page_study(report), *measure, *exhibit;
    size_t index, other;
    json_array_foreach (json_object_get(study, "measures"), index, measure) {
        size_t start = report->html->len;
        const char *caption = "";
        json_array_foreach (json_object_get(study, "gallery"), other, exhibit) {
            if (!g_str_equal(fact_text(exhibit, "measure"), fact_text(measure, "name"))) continue;
            add_exhibit(report, exhibit);
            caption = fact_text(exhibit, "caption");
        }
        g_autofree char *opening =
            g_markup_printf_escaped("<figure class=\"wide\"><h3>%s</h3><div class=\"exhibits\">\n",
                                    fact_text(measure, "title"));
        g_autofree char *closing =
            g_markup_printf_escaped("</div><figcaption>%s</figcaption></figure>\n", caption);
        page_wrap(report, start, opening, closing);
    }
}
