/* Pictures of a map, and of what is seen on it. Zeros are the defaults:
 *
 *     draw_def picture = {.map = map, .view = view, .viewer = &def};
 *     draw_file(context, &picture, "view.svg", error);
 */
#ifndef KIT_DRAW_DRAW_H
#define KIT_DRAW_DRAW_H

#include <fovkit/view.h>

#include "image/image.h"
#include "maps/map.h"

constexpr int DRAW_MAX_SCALE = 256;

typedef enum draw_style {
    DRAW_CELLS,   /* seen cells are lit, under the polygon's outline if the view has one */
    DRAW_POLYGON, /* the floor is lit by the rasterised polygon */
    DRAW_FAN,     /* as DRAW_POLYGON, with the edges of the triangle fan */
    DRAW_FOG,     /* the cells, upsampled and blurred by the kernels */
    DRAW_MASK     /* the light alone, in grey: the polygon if the view has one, or else the cells */
} draw_style;

/* A dot on a cell: green, or red to point out a miss or a fault. */
typedef struct draw_mark {
    fovkit_point cell;
    bool good;
} draw_mark;

typedef struct draw_def {
    const kit_map *map;
    const fovkit_view *view; /* optional */
    /* In place of a view: the brightness of each cell, laid out as the map's walls are. With
     * neither, the whole map is lit. */
    const uint8_t *light;
    const fovkit_view_def *viewer; /* optional; its position gets a dot */
    fovkit_rect area;              /* the cells to draw, within the map. Default: all */
    int32_t scale;                 /* pixels a cell. Default: about 800 pixels in all */
    draw_style style;
    fovkit_falloff falloff; /* of a view's cells */
    bool jagged;            /* rasterise the polygon without anti-aliasing */
    const draw_mark *marks;
    size_t mark_count;
} draw_def;

/* A new image: RGBA, or grey for DRAW_MASK. */
fovkit_image *draw_image(fovkit_context *context, const draw_def *def, GError **error);

/* One <svg> element, fit for a file or a page, in which a unit is a cell. Free it with g_free. */
char *draw_svg(fovkit_context *context, const draw_def *def, GError **error);

/* Writes a .png or .svg file, as the path says. */
bool draw_file(fovkit_context *context, const draw_def *def, const char *path, GError **error);

#endif
