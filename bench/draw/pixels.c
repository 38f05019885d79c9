/* Drawing in pixels: the light, the map's colours under it, then lines and dots on top. */
#include <fovkit/kernels.h>
#include <math.h>
#include <string.h>

#include "draw/layout.h"

static fovkit_image *new_canvas(const draw_layout *layout, fovkit_format format, GError **error)
{
    const int64_t scale = layout->def.scale;
    return image_new(layout->def.area.width * scale, layout->def.area.height * scale, format,
                     error);
}

static fovkit_image *enlarged(fovkit_context *context, const fovkit_image *image, int32_t factor,
                              GError **error)
{
    g_autoptr(fovkit_image) large =
        image_new(image->width * factor, image->height * factor, FOVKIT_FORMAT_GRAY, error);
    if (!large || !kit_ok(fovkit_upsample(context, image, factor, large), error)) return nullptr;
    return g_steal_pointer(&large);
}

/* Stretches `from` over `to`, each pixel taking the nearest. */
static void stretch(const fovkit_image *from, const fovkit_image *to)
{
    for (int32_t y = 0; y < to->height; y++) {
        const uint8_t *row = image_pixel(from, 0, y * from->height / to->height);
        for (int32_t x = 0; x < to->width; x++)
            *image_pixel(to, x, y) = row[x * from->width / to->width];
    }
}

/* As a game does it: upsample and blur, and let the screen's own filter do the rest. */
static bool light_fog(fovkit_context *context, const draw_layout *layout, const fovkit_image *light,
                      GError **error)
{
    int32_t first = MIN(layout->def.scale, FOVKIT_MAX_UPSAMPLE);
    int32_t second = MIN(layout->def.scale / first, FOVKIT_MAX_UPSAMPLE);
    g_autoptr(fovkit_image) fog = enlarged(context, layout->light, first, error);
    if (!fog || !kit_ok(fovkit_blur(context, fog, nullptr, fog), error)) return false;
    g_autoptr(fovkit_image) screen = enlarged(context, fog, second, error);
    if (screen) stretch(screen, light);
    return screen != nullptr;
}

static bool light_polygon(fovkit_context *context, const draw_layout *layout,
                          const fovkit_image *light, GError **error)
{
    fovkit_raster_def raster = fovkit_raster_def_default();
    raster.corner = (fovkit_vertex){layout->def.area.x, layout->def.area.y};
    raster.scale_x = raster.scale_y = layout->def.scale;
    raster.antialias = !layout->def.jagged;
    return kit_ok(fovkit_view_rasterize(context, layout->def.view, &raster, light), error);
}

static bool is_lit_by_polygon(const draw_def *def)
{
    fovkit_polygon polygon;
    if (def->style == DRAW_MASK)
        return def->view && def->falloff == FOVKIT_FALLOFF_NONE &&
               fovkit_view_polygon(def->view, &polygon) == FOVKIT_OK;
    return def->style == DRAW_POLYGON || def->style == DRAW_FAN;
}

static bool fill_light(fovkit_context *context, const draw_layout *layout,
                       const fovkit_image *light, GError **error)
{
    if (layout->def.style == DRAW_FOG) return light_fog(context, layout, light, error);
    if (is_lit_by_polygon(&layout->def)) return light_polygon(context, layout, light, error);
    stretch(layout->light, light);
    return true;
}

static void paint_cell(const draw_layout *layout, const fovkit_image *light,
                       const fovkit_image *canvas, int32_t column, int32_t row)
{
    const draw_def *def = &layout->def;
    const fovkit_color dark = draw_cell_color(layout, column, row, 0);
    const fovkit_color lit = draw_cell_color(layout, column, row, 255);
    /* The polygon stops at a wall's face, so a wall takes the light of its cell. */
    const bool whole =
        def->style != DRAW_FOG && map_row(def->map, def->area.y + row)[def->area.x + column];
    const bool ruled = def->style == DRAW_CELLS && def->scale >= DRAW_RULED_SCALE;
    for (int32_t y = row * def->scale; y < (row + 1) * def->scale; y++)
        for (int32_t x = column * def->scale; x < (column + 1) * def->scale; x++) {
            uint8_t amount =
                whole ? *image_pixel(layout->light, column, row) : *image_pixel(light, x, y);
            fovkit_color color = draw_mix(dark, lit, amount);
            if (ruled && (x == column * def->scale || y == row * def->scale))
                color = draw_mix(color, (fovkit_color){}, DRAW_RULE_OPACITY);
            memcpy(image_pixel(canvas, x, y), &color, sizeof color);
        }
}

fovkit_image *draw_ground(fovkit_context *context, const draw_layout *layout, GError **error)
{
    g_autoptr(fovkit_image) light = new_canvas(layout, FOVKIT_FORMAT_GRAY, error);
    if (!light || !fill_light(context, layout, light, error)) return nullptr;
    if (layout->def.style == DRAW_MASK) return g_steal_pointer(&light);
    fovkit_image *canvas = new_canvas(layout, FOVKIT_FORMAT_RGBA, error);
    for (int32_t row = 0; canvas && row < layout->def.area.height; row++)
        for (int32_t column = 0; column < layout->def.area.width; column++)
            paint_cell(layout, light, canvas, column, row);
    return canvas;
}

static fovkit_vertex to_pixels(const draw_layout *layout, fovkit_vertex at)
{
    const draw_def *def = &layout->def;
    return (fovkit_vertex){(at.x - def->area.x) * def->scale, (at.y - def->area.y) * def->scale};
}

static double distance_to_segment(fovkit_vertex p, fovkit_vertex a, fovkit_vertex b)
{
    double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    double t = square > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / square : 0;
    t = CLAMP(t, 0, 1);
    return hypot(p.x - a.x - t * dx, p.y - a.y - t * dy);
}

/* An anti-aliased stroke with round ends, `width` pixels wide. One of no length is a dot. */
static void stroke(const draw_layout *layout, const fovkit_image *canvas, fovkit_vertex from,
                   fovkit_vertex to, double width, fovkit_color color)
{
    const fovkit_vertex a = to_pixels(layout, from), b = to_pixels(layout, to);
    const double reach = width / 2 + 0.5;
    const int32_t top = (int32_t)fmax(fmin(a.y, b.y) - reach, 0);
    const int32_t bottom = (int32_t)fmin(fmax(a.y, b.y) + reach, canvas->height - 1);
    const int32_t left = (int32_t)fmax(fmin(a.x, b.x) - reach, 0);
    const int32_t right = (int32_t)fmin(fmax(a.x, b.x) + reach, canvas->width - 1);
    for (int32_t y = top; y <= bottom; y++)
        for (int32_t x = left; x <= right; x++) {
            double cover = reach - distance_to_segment((fovkit_vertex){x + 0.5, y + 0.5}, a, b);
            if (cover <= 0) {
                x += (int32_t)-cover; /* no nearer pixel can touch the stroke */
                continue;
            }
            fovkit_color pixel;
            memcpy(&pixel, image_pixel(canvas, x, y), sizeof pixel);
            pixel = draw_mix(pixel, color, (uint8_t)(255 * fmin(cover, fmin(width, 1))));
            memcpy(image_pixel(canvas, x, y), &pixel, sizeof pixel);
        }
}

fovkit_image *draw_image(fovkit_context *context, const draw_def *def, GError **error)
{
    g_auto(draw_layout) layout = {};
    if (!draw_layout_init(&layout, context, def, error)) return nullptr;
    fovkit_image *canvas = draw_ground(context, &layout, error);
    if (!canvas) return nullptr;
    const fovkit_polygon polygon = layout.polygon;
    for (size_t i = 0; i < polygon.count; i++) {
        const fovkit_vertex vertex = polygon.vertices[i];
        if (def->style == DRAW_FAN)
            stroke(&layout, canvas, polygon.viewer, vertex, DRAW_SPOKE_PIXELS, DRAW_OUTLINE_COLOR);
        stroke(&layout, canvas, vertex, polygon.vertices[(i + 1) % polygon.count],
               DRAW_OUTLINE_PIXELS, DRAW_OUTLINE_COLOR);
    }
    for (unsigned i = 0; i < layout.dots->len; i++) {
        const draw_dot dot = g_array_index(layout.dots, draw_dot, i);
        stroke(&layout, canvas, dot.centre, dot.centre, 2 * dot.radius * layout.def.scale,
               dot.color);
    }
    return canvas;
}
