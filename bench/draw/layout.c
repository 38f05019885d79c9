#include "draw/layout.h"

#include <string.h>

constexpr int USUAL_PIXELS = 800;
constexpr int LARGEST_USUAL_SCALE = 32;

fovkit_color draw_mix(fovkit_color from, fovkit_color to, uint8_t amount)
{
    const int rest = 255 - amount;
    return (fovkit_color){(uint8_t)((from.r * rest + to.r * amount + 127) / 255),
                          (uint8_t)((from.g * rest + to.g * amount + 127) / 255),
                          (uint8_t)((from.b * rest + to.b * amount + 127) / 255), 255};
}

fovkit_color draw_cell_color(const draw_layout *layout, int32_t x, int32_t y, uint8_t light)
{
    static const fovkit_color dark_floor = {24, 28, 40, 255}, lit_floor = {250, 232, 176, 255};
    static const fovkit_color dark_wall = {62, 70, 92, 255}, lit_wall = {158, 110, 58, 255};
    static const fovkit_color dark_high = {76, 74, 84, 255}, lit_low = {118, 172, 116, 255};
    const kit_map *map = layout->def.map;
    size_t cell = (size_t)(layout->def.area.y + y) * map->width + layout->def.area.x + x;
    if (map->walls[cell]) return draw_mix(dark_wall, lit_wall, light);
    if (map->level_count < 2) return draw_mix(dark_floor, lit_floor, light);
    uint8_t height = (uint8_t)(map->levels[cell] * 255 / (map->level_count - 1));
    return draw_mix(draw_mix(dark_floor, dark_high, height), draw_mix(lit_low, lit_floor, height),
                    light);
}

static bool fill_light(draw_layout *layout, fovkit_context *context, GError **error)
{
    const draw_def *def = &layout->def;
    const fovkit_rect area = def->area;
    layout->light = image_new(area.width, area.height, FOVKIT_FORMAT_GRAY, error);
    if (!layout->light) return false;
    if (def->view)
        return kit_ok(fovkit_view_copy(context, def->view, (fovkit_point){area.x, area.y},
                                       def->falloff, layout->light),
                      error);
    for (int32_t y = 0; y < area.height; y++) {
        uint8_t *row = image_pixel(layout->light, 0, y);
        if (def->light)
            memcpy(row, def->light + (size_t)(area.y + y) * def->map->width + area.x, area.width);
        else
            memset(row, 255, area.width);
    }
    return true;
}

/* A white rim keeps a dot plain on any ground, and a least size keeps it plain on any map. */
static void add_dot(draw_layout *layout, fovkit_vertex centre, double radius, fovkit_color color)
{
    radius = MAX(radius, 3.5 / layout->def.scale);
    const draw_dot dots[] = {{centre, radius, {255, 255, 255, 255}},
                             {centre, radius * 0.75, color}};
    g_array_append_vals(layout->dots, dots, G_N_ELEMENTS(dots));
}

static void add_dots(draw_layout *layout)
{
    static const fovkit_color green = {24, 158, 84, 255}, red = {220, 44, 60, 255};
    for (size_t i = 0; i < layout->def.mark_count; i++) {
        const draw_mark mark = layout->def.marks[i];
        add_dot(layout, (fovkit_vertex){mark.cell.x + 0.5, mark.cell.y + 0.5}, 0.36,
                mark.good ? green : red);
    }
    const fovkit_view_def *viewer = layout->def.viewer;
    if (!viewer) return;
    fovkit_vertex position = {viewer->origin.x + 0.5 + viewer->offset.x / (double)FOVKIT_SUBCELLS,
                              viewer->origin.y + 0.5 + viewer->offset.y / (double)FOVKIT_SUBCELLS};
    add_dot(layout, position, 0.46, (fovkit_color){28, 100, 228, 255});
}

bool draw_layout_init(draw_layout *layout, fovkit_context *context, const draw_def *def,
                      GError **error)
{
    *layout = (draw_layout){.def = *def, .dots = g_array_new(false, false, sizeof(draw_dot))};
    fovkit_rect *area = &layout->def.area;
    if (area->width == 0) *area = (fovkit_rect){0, 0, def->map->width, def->map->height};
    if (def->scale == 0)
        layout->def.scale =
            CLAMP(USUAL_PIXELS / MAX(area->width, area->height), 1, LARGEST_USUAL_SCALE);
    if (def->style != DRAW_MASK) add_dots(layout);
    if (def->view && def->style != DRAW_MASK && def->style != DRAW_FOG &&
        fovkit_view_polygon(def->view, &layout->polygon) != FOVKIT_OK)
        layout->polygon.count = 0;
    return fill_light(layout, context, error);
}

void draw_layout_clear(draw_layout *layout)
{
    image_free(layout->light);
    if (layout->dots) g_array_unref(layout->dots);
}
