/* A film of units that explore a map, and of strangers who show only while they are seen. */
#ifndef KIT_FILM_FILM_H
#define KIT_FILM_FILM_H

#include <fovkit/render.h>

#include "film/palette.h"
#include "maps/map.h"

/* Pixels a side. Of a map that would take more, only the part round its viewer is filmed. */
constexpr int FILM_LARGEST_SIDE = 1280;

/* A negative count, radius or scale is chosen to suit the map. */
typedef struct film_def {
    int32_t units, strangers;
    int32_t radius;
    fovkit_algorithm algorithm;
    double cone;   /* degrees */
    bool cells;    /* draws cells even if the algorithm has a polygon */
    int32_t scale; /* pixels a cell */
    int32_t frames_per_second;
    int32_t seed;
    fovkit_renderer_def look;
} film_def;

typedef struct fog_film fog_film;

/* It keeps no pointer to the map. */
fog_film *film_new(const kit_map *map, const film_def *def, GError **error);
void film_free(fog_film *film);

/* The cells of the map that are filmed. */
fovkit_rect film_area(const fog_film *film);

/* A new palette that suits every frame. */
film_palette *film_make_palette(const fog_film *film);

/* The next frame, which lasts until the one after it. */
const fovkit_image *film_next(fog_film *film, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fog_film, film_free)

#endif
