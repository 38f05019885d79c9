/* Drawing in SVG. Cells, lines and dots are vectors; light finer than a cell is an embedded PNG. */
#include "draw/layout.h"

static unsigned rgb(fovkit_color color)
{
    return (unsigned)color.r << 16 | (unsigned)color.g << 8 | color.b;
}

static unsigned cell_rgb(const draw_layout *layout, int32_t x, int32_t y)
{
    return rgb(draw_cell_color(layout, x, y, *image_pixel(layout->light, x, y)));
}

static int compare_colors(const void *a, const void *b, void *)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void free_path(void *path)
{
    g_string_free(path, true);
}

static gboolean append_path(void *color, void *path, void *svg)
{
    g_string_append_printf(svg, "<path fill=\"#%06x\" d=\"%s\"/>\n", GPOINTER_TO_UINT(color),
                           ((GString *)path)->str);
    return false;
}

/* One path for each colour, made of the runs of that colour along the rows. */
static void append_cells(GString *svg, const draw_layout *layout)
{
    const fovkit_rect area = layout->def.area;
    g_autoptr(GTree) paths = g_tree_new_full(compare_colors, nullptr, nullptr, free_path);
    for (int32_t y = 0; y < area.height; y++)
        for (int32_t x = 0, length; x < area.width; x += length) {
            unsigned color = cell_rgb(layout, x, y);
            for (length = 1; x + length < area.width && cell_rgb(layout, x + length, y) == color;)
                length++;
            GString *path = g_tree_lookup(paths, GUINT_TO_POINTER(color));
            if (!path) g_tree_insert(paths, GUINT_TO_POINTER(color), path = g_string_new(nullptr));
            g_string_append_printf(path, "M%d %dh%dv1h-%dz", area.x + x, area.y + y, length,
                                   length);
        }
    g_string_append(svg, "<g shape-rendering=\"crispEdges\">\n");
    g_tree_foreach(paths, append_path, svg);
    g_string_append(svg, "</g>\n");
}

static void append_rules(GString *svg, const draw_layout *layout)
{
    const fovkit_rect area = layout->def.area;
    g_string_append_printf(
        svg, "<path stroke=\"#000\" stroke-opacity=\"%.3g\" stroke-width=\"%.3g\" d=\"",
        DRAW_RULE_OPACITY / 255.0, 1.0 / layout->def.scale);
    for (int32_t x = 1; x < area.width; x++)
        g_string_append_printf(svg, "M%d %dv%d", area.x + x, area.y, area.height);
    for (int32_t y = 1; y < area.height; y++)
        g_string_append_printf(svg, "M%d %dh%d", area.x, area.y + y, area.width);
    g_string_append(svg, "\"/>\n");
}

static bool append_pixels(GString *svg, fovkit_context *context, const draw_layout *layout,
                          GError **error)
{
    g_autoptr(fovkit_image) ground = draw_ground(context, layout, error);
    g_autoptr(GBytes) png = ground ? image_encode(ground, error) : nullptr;
    if (!png) return false;
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
    const fovkit_rect area = layout->def.area;
    g_string_append_printf(svg,
                           "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                           "href=\"data:image/png;base64,%s\"/>\n",
                           area.x, area.y, area.width, area.height, data);
    return true;
}

static void append_polygon(GString *svg, const draw_layout *layout)
{
    const fovkit_polygon polygon = layout->polygon;
    g_string_append_printf(svg, "<g fill=\"none\" stroke=\"#%06x\" stroke-linejoin=\"round\">\n",
                           rgb(DRAW_OUTLINE_COLOR));
    if (layout->def.style == DRAW_FAN) {
        g_string_append_printf(svg, "<path stroke-width=\"%.3g\" d=\"",
                               DRAW_SPOKE_PIXELS / layout->def.scale);
        for (size_t i = 0; i < polygon.count; i++)
            g_string_append_printf(svg, "M%.8g %.8gL%.8g %.8g", polygon.viewer.x, polygon.viewer.y,
                                   polygon.vertices[i].x, polygon.vertices[i].y);
        g_string_append(svg, "\"/>\n");
    }
    g_string_append_printf(svg, "<polygon stroke-width=\"%.3g\" points=\"",
                           DRAW_OUTLINE_PIXELS / layout->def.scale);
    for (size_t i = 0; i < polygon.count; i++)
        g_string_append_printf(svg, "%s%.8g,%.8g", i ? " " : "", polygon.vertices[i].x,
                               polygon.vertices[i].y);
    g_string_append(svg, "\"/>\n</g>\n");
}

char *draw_svg(fovkit_context *context, const draw_def *def, GError **error)
{
    g_auto(draw_layout) layout = {};
    if (!draw_layout_init(&layout, context, def, error)) return nullptr;
    const fovkit_rect area = layout.def.area;
    g_autoptr(GString) svg = g_string_new(nullptr);
    g_string_printf(svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                    "viewBox=\"%d %d %d %d\">\n",
                    area.width * layout.def.scale, area.height * layout.def.scale, area.x, area.y,
                    area.width, area.height);
    if (def->style == DRAW_CELLS) {
        append_cells(svg, &layout);
        if (layout.def.scale >= DRAW_RULED_SCALE) append_rules(svg, &layout);
    } else if (!append_pixels(svg, context, &layout, error))
        return nullptr;
    if (layout.polygon.count > 0) append_polygon(svg, &layout);
    for (unsigned i = 0; i < layout.dots->len; i++) {
        const draw_dot dot = g_array_index(layout.dots, draw_dot, i);
        g_string_append_printf(svg, "<circle cx=\"%.8g\" cy=\"%.8g\" r=\"%.3g\" fill=\"#%06x\"/>\n",
                               dot.centre.x, dot.centre.y, dot.radius, rgb(dot.color));
    }
    g_string_append(svg, "</svg>\n");
    return g_string_free(g_steal_pointer(&svg), false);
}
