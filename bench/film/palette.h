/* A palette of ramps. An animation in few colours takes a fraction of the bytes. */
#ifndef KIT_FILM_PALETTE_H
#define KIT_FILM_PALETTE_H

#include "image/image.h"

constexpr int PALETTE_MAX_COLORS = 255;

typedef struct film_palette {
    fovkit_color colors[PALETTE_MAX_COLORS];
    int32_t count;
    uint8_t nearest[1 << 24]; /* by colour: the index plus 1, or 0 until it is needed */
} film_palette;

film_palette *palette_new();

/* Adds `count` colours, 2 or more, at even steps from one colour to another. They must fit. */
void palette_add_ramp(film_palette *palette, fovkit_color from, fovkit_color to, int32_t count);

/* A new gray image of the index nearest to each pixel of an RGBA one. */
fovkit_image *palette_apply(film_palette *palette, const fovkit_image *image, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(film_palette, g_free)

#endif
