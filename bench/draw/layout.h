/* What the pixel and the vector drawing share: the colours, and what goes where. */
#ifndef KIT_DRAW_LAYOUT_H
#define KIT_DRAW_LAYOUT_H

#include <fovkit/polygon.h>

#include "draw/draw.h"

typedef struct draw_dot {
    fovkit_vertex centre;
    double radius; /* cells */
    fovkit_color color;
} draw_dot;

typedef struct draw_layout {
    draw_def def;           /* with its area and scale filled in */
    fovkit_image *light;    /* a grey pixel for each cell of the area */
    fovkit_polygon polygon; /* of no vertices if none is to be drawn */
    GArray *dots;           /* of draw_dot, the lowest first */
} draw_layout;

#define DRAW_OUTLINE_COLOR ((fovkit_color){255, 106, 61, 255})
constexpr double DRAW_OUTLINE_PIXELS = 1.6;
constexpr double DRAW_SPOKE_PIXELS = 0.6;

/* Cells drawn this large are parted by faint black lines. */
constexpr int DRAW_RULED_SCALE = 8;
constexpr int DRAW_RULE_OPACITY = 22;

bool draw_layout_init(draw_layout *layout, fovkit_context *context, const draw_def *def,
                      GError **error);
void draw_layout_clear(draw_layout *layout);

/* The colour of a cell of the area, in light from 0 to 255. */
fovkit_color draw_cell_color(const draw_layout *layout, int32_t x, int32_t y, uint8_t light);

/* From `from` at 0 to `to` at 255. */
fovkit_color draw_mix(fovkit_color from, fovkit_color to, uint8_t amount);

/* The picture without its lines and dots. */
fovkit_image *draw_ground(fovkit_context *context, const draw_layout *layout, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(draw_layout, draw_layout_clear)

#endif
